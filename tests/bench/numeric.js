// What the benchmarks of kernels and runs share: inputs, timing, and the references in Python.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { lab, random } from "../lab.js";
import { fastest } from "./measure.js";

const python = process.env.PASSLAB_PYTHON ?? "python3";
const script = fileURLToPath(new URL("reference.py", import.meta.url));
const { bits } = random(0);

// Waiting for a busy machine inflates the clock's time, and the engine's other threads the processor's.
function timeOnce(action) {
  const before = process.cpuUsage();
  const elapsed = fastest(1, action);
  const { user, system } = process.cpuUsage(before);
  return elapsed < 0.5 ? elapsed : Math.min(elapsed, (user + system) / 1000);
}

/** The fastest of as many runs as fit in `budget` milliseconds, and at least five. */
export function settled(action, budget = 300) {
  let best = Infinity;
  for (let runs = 0, end = performance.now() + budget; runs < 5 || performance.now() < end; runs++)
    best = Math.min(best, timeOnce(action));
  return best;
}

export const askPython = (request) => spawnSync(python, [script], { input: JSON.stringify(request), encoding: "utf8" });

/** The reference's answer; or undefined, after saying why. */
export function reference(request) {
  const { status, stdout, stderr, error } = askPython(request);
  if (status === 0) return JSON.parse(stdout);
  const reason = stderr?.trim().split("\n").at(-1) || error?.message;
  console.log(`${request.reference} was not timed (${reason}); PASSLAB_PYTHON names a Python with jax and ml_dtypes.`);
  return undefined;
}

export const ratio = (theirs, ours) => (theirs ? `${figure(theirs / ours)}x` : "-");
export const figure = (value) => value?.toPrecision(3).replace(/.*e\+.*/, () => value.toFixed(0)) ?? "-";

/** The element type and shape of "tensor<2x3xf32>" or "f32". */
export function splitType(type) {
  const [, dimensions, element] = /^(?:\w+<(?=\d|\w+>$|complex))?((?:\d+x)*)(complex<\w+>|\w+)>?$/.exec(type);
  return [element, dimensions.split("x").filter(Boolean).map(Number)];
}

/** Floats lie between `low` and 1, and integers from 1 to 7. */
export function randomTensor(type, low = -1) {
  const [element, shape] = splitType(type);
  const count = shape.reduce((product, size) => product * size, element.startsWith("complex") ? 2 : 1);
  const floats = new Float32Array(count).map(() => low + ((1 - low) * bits()) / 2 ** 32);
  const integer = () => (element === "i1" ? bits() % 2 : 1 + (bits() % 7));
  const makers = {
    f32: () => floats,
    "complex<f32>": () => floats,
    f64: () => Float64Array.from(floats),
    bf16: () => lab.bf16.fromF32(floats),
    f16: () => new Uint16Array(count).map(() => 0x3000 + (bits() % 0xc00)),
    f8E4M3FN: () => new Uint8Array(count).map(() => bits() % 0x40),
    i1: () => new Uint8Array(count).map(integer),
    i8: () => new Int8Array(count).map(integer),
    i32: () => new Int32Array(count).map(integer),
    i64: () => new BigInt64Array(count).map(() => BigInt(integer())),
  };
  return { type: element, shape, data: makers[element]() };
}

/** A function of `%a`, `%b`... whose body ends by defining `%r`. */
export const program = (types, result, body) =>
  `func.func @main(${types.map((type, i) => `%${"abcd"[i]}: ${type}`)}) -> ${result} {\n${body}\nreturn %r : ${result}\n}`;

/** Milliseconds for lab.run, with parsing and copies counted. */
export function timeRun(source, budget, low) {
  const main = lab.functions(source).find(({ name }) => name === "main");
  const inputs = main.inputs.map((type) => randomTensor(type, low));
  return settled(() => lab.run(source, { inputs, maxSteps: Infinity }), budget);
}
