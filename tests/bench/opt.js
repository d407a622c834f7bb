// Text to text through lab.opt, beside native mlir-opt less its start-up. usage: node opt.js [FILE...]
import { spawnSync } from "node:child_process";
import { lab } from "../lab.js";
import { byFunctions, byOps, decimalFloats, hexFloats, hloLoops } from "./inputs.js";
import { fastest, givenFiles, mlirOpt, mlirOptStartUp, printTable, saved } from "./measure.js";

const COMMON = ["", "--canonicalize --cse"];
const ALONE = [
  "--canonicalize",
  "--cse",
  "--sccp",
  "--inline",
  "--symbol-dce",
  "--loop-invariant-code-motion",
  "--strip-debuginfo",
  "--arith-expand=include-bf16=true",
  "--arith-emulate-unsupported-floats=source-types=bf16",
  "--convert-elementwise-to-linalg",
  "--linalg-generalize-named-ops",
  "--convert-linalg-to-loops",
  "--lower-affine",
  "--convert-scf-to-cf",
];

const JAXLIB = `
import sys, time
from jax._src.interpreters import mlir
from jaxlib.mlir import ir
text, times = open(sys.argv[1]).read(), []
for _ in range(5):
    with mlir.make_ir_context():
        start = time.perf_counter()
        ir.Module.parse(text).operation.get_asm(assume_verified=True)
        times.append(time.perf_counter() - start)
print(1000 * min(times))`;

function jaxlibTime(text) {
  const { stdout, stderr, error } = spawnSync(process.env.PASSLAB_PYTHON ?? "python3", ["-c", JAXLIB, saved(text)], {
    encoding: "utf8",
  });
  if (!Number(stdout)) throw new Error(`jaxlib did not run: ${error ?? stderr}`);
  return Number(stdout);
}

/** Drops the top-level modules on which mlir-opt's pass fails. */
function whereReferenceWorks(text, flags) {
  if (!mlirOpt(saved(text), flags).status) return text;
  const modules = text.split(/^(?=module\b)/m);
  const passed = spawnSync("mlir-opt-22", ["--allow-unregistered-dialect", "--split-input-file", ...flags], {
    input: modules.join("// -----\n"),
    maxBuffer: 1 << 30,
    encoding: "utf8",
  }).stdout.split("// -----\n");
  return modules.filter((_, index) => passed[index]?.trim()).join("");
}

const given = givenFiles();
const isHlo = ({ text }) => text.includes("stablehlo.");
const inputs = [
  { name: "generated: many functions", text: byFunctions(60_000), pipelines: COMMON },
  { name: "generated: one function", text: byOps(40_000), pipelines: COMMON },
  { name: "generated: a million floats, decimal", text: decimalFloats(1e6), pipelines: [""] },
  { name: "generated: a million floats, hex", text: hexFloats(1e6), pipelines: [""] },
  ...given.map((file) => ({
    ...file,
    pipelines: isHlo(file) ? [""] : process.env.COMMON_ONLY ? COMMON : [...COMMON, ...ALONE],
  })),
];

const startUp = mlirOptStartUp();
const rows = inputs.flatMap((input) =>
  input.pipelines.map((pipeline) => {
    const flags = pipeline.split(" ").filter(Boolean);
    const text = isHlo(input) ? input.text : whereReferenceWorks(input.text, flags);
    const path = saved(text);
    const reference = isHlo(input) ? jaxlibTime(text) : fastest(2, () => mlirOpt(path, flags)) - startUp;
    const own = fastest(7, () => lab.opt(text, flags));
    return {
      input: input.name + (isHlo(input) ? " (jaxlib)" : ""),
      passes: pipeline || "none",
      MB: text.length / 1e6,
      "passlab ms": own,
      "reference ms": reference,
      ratio: reference / own,
    };
  }),
);
printTable(`opt, text to text; mlir-opt's start-up of ${startUp.toFixed(0)} ms is subtracted`, rows);

/** Milliseconds in the parser and in the one pass, by --mlir-timing. */
function stepTimes({ name, text }, flag) {
  const steps = () =>
    [...lab.opt(text, [flag, "--mlir-timing"]).log.matchAll(/^ +([\d.]+) \(/gm)].map(([, seconds]) => 1000 * seconds);
  const runs = Array.from({ length: 7 }, steps);
  return {
    input: name,
    pass: flag,
    "parser ms": Math.min(...runs.map((run) => run[0])),
    "pass ms": Math.min(...runs.map((run) => run[1])),
  };
}

printTable("Passes that mlir-opt lacks, beside parsing; both include verifying", [
  stepTimes({ name: "generated: 5,000 loops", text: hloLoops(5000) }, "--mhlo-control-flow-to-scf"),
  ...given.filter(isHlo).map((file) => stepTimes(file, "--legalize-i1-types")),
]);
