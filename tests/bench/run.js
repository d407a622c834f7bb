// lab.run, copies counted, beside tfjs's wasm backend, ml_dtypes, XLA and StableHLO's reference interpreter.
//
//   node tests/bench/run.js [FOLDER of StableHLO programs]
//
// ONLY is a regular expression that picks rows by name. The reference interpreter is cut short after a minute, or
// once it has taken 200 times as long as passlab; PATIENCE sets another number of seconds.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as tf from "@tensorflow/tfjs-core";
import { setThreadsCount } from "@tensorflow/tfjs-backend-wasm";
import { lab } from "../lab.js";
import { ELEMENT_COUNT, EXPLANATIONS, FAMILIES } from "./families.js";
import { printTable } from "./measure.js";
import { askPython, figure, program, randomTensor, ratio, reference, settled, splitType, timeRun } from "./numeric.js";

const only = new RegExp(process.env.ONLY ?? "");

function table(title, cases, toRow) {
  const chosen = cases.filter(([name]) => only.test(name));
  if (chosen.length) printTable(title, chosen.map(toRow));
}

const comparison = (name, ours, peer, theirs, target) => ({
  program: name,
  "passlab, ms": figure(ours),
  [`${peer}, ms`]: figure(theirs),
  ratio: ratio(theirs, ours),
  target,
});

// Like lab.run, it starts from typed arrays and ends with one.
function timeTfjs(types, operation) {
  const inputs = types.map((type) => randomTensor(type));
  // `tidy` would search a returned array for tensors, element by element.
  const compute = () => void operation(...inputs.map(({ data, shape }) => tf.tensor(data, shape))).dataSync();
  return settled(() => void tf.tidy(compute), 1000);
}

function matmuls() {
  const [F, B, BATCH] = ["512x512xf32", "512x512xbf16", "1x512x512xf32"].map((type) => `tensor<${type}>`);
  const dot = (T) =>
    program([T, T], T, `%r = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (${T}, ${T}) -> ${T}`);
  const linalg = (T, op) =>
    program(
      [T, T],
      F,
      `%z = arith.constant dense<0.0> : ${F} %r = ${op(`ins(%a, %b : ${T}, ${T}) outs(%z : ${F})`)} -> ${F}`,
    );
  const maps = ["i, k", "k, j", "i, j"].map((results) => `affine_map<(i, j, k) -> (${results})>`);
  const contraction = (
    operands,
  ) => `linalg.generic {indexing_maps = [${maps}], iterator_types = ["parallel", "parallel", "reduction"]}
    ${operands} { ^bb0(%x: f32, %y: f32, %s: f32):
    %p = arith.mulf %x, %y : f32 %t = arith.addf %s, %p : f32 linalg.yield %t : f32 }`;
  const tosa = `%z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
    %r = tosa.matmul %a, %b, %z, %z : (${BATCH}, ${BATCH}, tensor<1xf32>, tensor<1xf32>) -> ${BATCH}`;
  const peer = () => timeTfjs([F, F], (a, b) => tf.matMul(a, b));
  return [
    ["matmul: stablehlo.dot_general f32", dot(F)],
    ["matmul: stablehlo.dot_general bf16", dot(B)],
    ["matmul: tosa.matmul f32", program([BATCH, BATCH], BATCH, tosa)],
    ["matmul: linalg.matmul f32", linalg(F, (operands) => `linalg.matmul ${operands}`)],
    ["matmul: linalg.matmul bf16 into f32", linalg(B, (operands) => `linalg.matmul ${operands}`)],
    ["matmul: linalg.generic f32", linalg(F, contraction)],
  ].map((row) => [...row, peer, "1.3x"]);
}

function convolutions() {
  const [IMAGE, PADDED, WEIGHTS] = ["1x56x56x64", "1x58x58x64", "3x3x64x64"].map((shape) => `tensor<${shape}xf32>`);
  const stablehlo = `%r = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
    window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1, feature_group_count = 1} : (${IMAGE}, ${WEIGHTS}) -> ${IMAGE}`;
  const tosaTypes = [IMAGE, "tensor<64x3x3x64xf32>", "tensor<64xf32>"];
  const tosa = `%z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
    %r = tosa.conv2d %a, %b, %c, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>,
      stride = array<i64: 1, 1>} : (${tosaTypes}, tensor<1xf32>, tensor<1xf32>) -> ${IMAGE}`;
  const linalg = `%z = arith.constant dense<0.0> : ${IMAGE}
    %r = linalg.conv_2d_nhwc_hwcf ins(%a, %b : ${PADDED}, ${WEIGHTS}) outs(%z : ${IMAGE}) -> ${IMAGE}`;
  const peer = () => timeTfjs([IMAGE, WEIGHTS], (image, weights) => tf.conv2d(image, weights, 1, "same"));
  return [
    ["3x3 convolution: stablehlo", program([IMAGE, WEIGHTS], IMAGE, stablehlo)],
    ["3x3 convolution: tosa", program(tosaTypes, IMAGE, tosa)],
    ["3x3 convolution: linalg", program([PADDED, WEIGHTS], IMAGE, linalg)],
  ].map((row) => [...row, peer, "1x"]);
}

setThreadsCount(1);
await tf.setBackend("wasm");
table(
  "512x512 matmul, and 56x56x64 convolution to 64 features, beside tfjs's wasm backend in f32",
  [...matmuls(), ...convolutions()],
  ([name, source, peer, target]) => comparison(name, timeRun(source, 1000), "tfjs", peer(), target),
);

const MILLION = "tensor<1000000xbf16>";
const chain = `%0 = arith.addf %a, %b : ${MILLION} %1 = arith.mulf %0, %a : ${MILLION} %r = arith.addf %1, %b : ${MILLION}`;
table(
  "A million bf16 elements, beside native ml_dtypes",
  [
    ["million: (a + b) * a + b", program([MILLION, MILLION], MILLION, chain), "chain"],
    ["million: exp", program([MILLION], MILLION, `%r = math.exp %a : ${MILLION}`), "exp"],
  ],
  ([name, source, key]) => {
    const theirs = reference({ reference: "ml_dtypes", count: 1e6, names: [key] })?.[key];
    return comparison(name, timeRun(source, 1000), "ml_dtypes", theirs, "3x");
  },
);

/** Its milliseconds, and whether it was cut short. */
function timeInterpreter(request, ours) {
  const patience = Number(process.env.PATIENCE ?? Math.min(60, (200 * ours) / 1000));
  const { status, signal, stdout } = askPython({ ...request, reference: "interpreter", patience });
  return signal === "SIGPROF" ? [1000 * patience, true] : [status === 0 ? Number(stdout) : undefined, false];
}

const folder = process.argv[2];
table(
  "Whole programs, beside StableHLO's reference interpreter (target: 100x) and XLA on one core",
  (folder ? readdirSync(folder) : []).filter((name) => name.endsWith(".mlir")).map((name) => [name]),
  ([name]) => {
    const source = readFileSync(join(folder, name), "utf8");
    const ours = timeRun(source, 1000);
    const inputs = lab
      .functions(source)
      .find((each) => each.name === "main")
      .inputs.map(splitType);
    const xla = reference({ reference: "xla", source, inputs });
    const [interpreter, isCut] = xla ? timeInterpreter({ source, inputs }, ours) : [];
    return {
      program: name,
      "passlab, ms": figure(ours),
      "interpreter, ms": `${isCut ? "> " : ""}${figure(interpreter)}`,
      ratio: `${isCut ? "> " : ""}${ratio(interpreter, ours)}`,
      "XLA, ms": figure(xla),
      "ratio to XLA": ratio(xla, ours),
    };
  },
);

// The first results of this size pay for fresh pages.
timeRun(program(...FAMILIES[0].slice(1)), 500);
table(`Time per element, on ${ELEMENT_COUNT} elements`, FAMILIES, ([name, ...parts]) => ({
  family: name,
  ns: figure((timeRun(program(...parts), 60, 0.01) * 1e6) / ELEMENT_COUNT),
  "why it is slower": EXPLANATIONS.find(([rows]) => rows.test(name))?.[1] ?? "",
}));
