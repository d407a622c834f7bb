// Cold starts, memory and size. usage: node startup.js [FILE...]
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadCore } from "../../dist/module.js";
import { opt } from "../../dist/opt.js";
import { byFunctions } from "./inputs.js";
import { fastest, givenFiles, mlirOpt, mlirOptStartUp, printTable, saved } from "./measure.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const FLAGS = ["--canonicalize", "--cse"];
const inputs = [{ name: "generated", text: byFunctions(60_000) }, ...givenFiles()];

const FIRST_CALL = `
const { load } = await import("passlab"), start = performance.now();
(await load()).opt("func.func @f(%a: i32) -> i32 { %b = arith.subi %a, %a : i32 return %b : i32 }", ["--canonicalize"]);
console.log(performance.now() - start);`;
const firstCall = () => Number(execFileSync(process.execPath, ["--input-type=module", "-e", FIRST_CALL]));
printTable("Start-up", [
  {
    "load() and a first opt, ms": Math.min(...Array.from({ length: 9 }, firstCall)),
    "mlir-opt on an empty file, ms": mlirOptStartUp(),
  },
]);

printTable(
  "Whole processes, with --canonicalize --cse",
  inputs
    .filter(({ text }) => !text.includes("stablehlo."))
    .map(({ name, text }) => {
      const path = saved(text);
      const own = fastest(7, () =>
        spawnSync(process.execPath, [pathOf("../../dist/command/main.js"), "opt", path, "-o", "/dev/null", ...FLAGS]),
      );
      const reference = fastest(3, () => mlirOpt(path, FLAGS));
      return { input: name, "passlab opt ms": own, "mlir-opt ms": reference, ratio: reference / own };
    }),
);

async function measure(text) {
  const core = await loadCore();
  opt(core, text, FLAGS);
  const memory = core.frame((frame) => frame.buffer.byteLength);
  return { memory, time: fastest(3, () => opt(core, text, FLAGS)) };
}

const memory = [];
for (const { name, text } of inputs) {
  const [once, tenTimes] = [await measure(text), await measure(`module {\n${text}\n}\n`.repeat(10))];
  memory.push({
    input: name,
    "memory / text": once.memory / text.length,
    "time at 10x": tenTimes.time / once.time,
    "memory at 10x": tenTimes.memory / once.memory,
  });
}
printTable("Peak wasm memory, with --canonicalize --cse", memory);

const wasm = pathOf("../../dist/passlab.wasm");
const headers = execFileSync(pathOf("../../node_modules/.bin/wasm-objdump"), ["-h", wasm], { encoding: "utf8" });
const sections = [...headers.matchAll(/^ *(\w+) start=.*size=(\w+)/gm)].map(([, section, size]) => ({
  section,
  KB: Number(size) / 1000,
}));
const bytes = readFileSync(wasm);
printTable("The module", [
  ...sections.filter(({ KB }) => KB > 1),
  { section: "whole", KB: bytes.length / 1000 },
  { section: "gzipped", KB: gzipSync(bytes, { level: 9 }).length / 1000 },
]);
