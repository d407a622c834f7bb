// Compares passlab's text with mlir-opt-22's on generated programs. usage: node differential.js [SEEDS]
// Where the texts differ, lab.check says whose meaning changed. It fails only if passlab's did.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { affineFunction } from "./affine-programs.js";
import { printTable } from "./bench/measure.js";
import { FAMILIES, generateProgram } from "./generate.js";
import { lab, random, root } from "./lab.js";
import { shapedProgram } from "./shaped-programs.js";
import { vectorFunction } from "./vector-programs.js";

const GENERATORS = {
  ...Object.fromEntries(
    FAMILIES.filter((family) => family !== "stablehlo").map((family) => [
      family,
      (seed) => generateProgram(family, seed),
    ]),
  ),
  "affine maps": (seed) => affineFunction(random(seed), "main"),
  "vector shuffles": (seed) => vectorFunction(random(seed), "main"),
  "tensor views": (seed) => shapedProgram(seed, "tensor"),
  "memref views": (seed) => shapedProgram(seed, "memref"),
};
const PASSES = [
  "--canonicalize",
  "--cse",
  "--sccp",
  "--inline",
  "--loop-invariant-code-motion",
  "--lower-affine",
  "--convert-scf-to-cf",
];
const MARKER = "// -----\n";

/** mlir-opt's output for each program; empty where it fails, crashes or hangs. */
function reference(programs, flag) {
  const env = { ...process.env, LLVM_DISABLE_SYMBOLIZATION: "1" };
  const { stdout, signal } = spawnSync("mlir-opt-22", ["--split-input-file", "--mlir-disable-threading", flag], {
    input: programs.join(`\n${MARKER}`),
    encoding: "utf8",
    maxBuffer: 1 << 30,
    timeout: 20_000,
    env,
  });
  if (!signal) return stdout.split(MARKER);
  const half = programs.length >> 1;
  return half ? [...reference(programs.slice(0, half), flag), ...reference(programs.slice(half), flag)] : [""];
}

function changesMeaning(source, text) {
  try {
    return lab.check(source, text).verdict === "differs";
  } catch (error) {
    if (error.code !== "invalid-ir") throw error;
    return true;
  }
}

function judge(source, flag, expected) {
  if (!expected) return "mlir-opt fails";
  const { text } = lab.opt(source, [flag]);
  if (text === expected) return "same";
  if (changesMeaning(source, text)) return "passlab wrong";
  return changesMeaning(source, expected) ? "mlir-opt wrong" : "other text";
}

const folder = join(root, "build/differential");
mkdirSync(folder, { recursive: true });
const seeds = Array.from({ length: Number(process.argv[2] ?? 300) }, (_, seed) => seed);
const programs = Object.entries(GENERATORS).flatMap(([family, generate]) =>
  seeds.map((seed) => ({ name: `${family}-${seed}`.replace(" ", "-"), source: generate(seed) })),
);

const rows = PASSES.map((flag) => {
  const counts = { same: 0, "other text": 0, "mlir-opt wrong": 0, "mlir-opt fails": 0, "passlab wrong": 0 };
  const expected = reference(
    programs.map(({ source }) => source),
    flag,
  );
  programs.forEach(({ name, source }, index) => {
    const outcome = judge(source, flag, expected[index]);
    counts[outcome]++;
    if (outcome !== "same") writeFileSync(join(folder, `${name}${flag}.mlir`), `// ${outcome}\n${source}`);
  });
  if (counts["passlab wrong"]) process.exitCode = 1;
  return {
    pass: flag,
    ...Object.fromEntries(Object.entries(counts).map(([outcome, count]) => [outcome, String(count)])),
  };
});
printTable(`${programs.length} programs; those that differ are in build/differential`, rows);
