// .tosa files with 50 MB of weights, beside native mlir-opt parsing and printing the same text, less its start-up.
import { lab, random } from "../lab.js";
import { fastest, mlirOpt, mlirOptStartUp, printTable, saved } from "./measure.js";

const WEIGHT_BYTES = 50e6;

/** A chain of matrix products, each with its own weights. */
function model(element, elementBytes, size) {
  const { bits } = random(1);
  const [type, scalar] = [`tensor<1x${size}x${size}x${element}>`, `tensor<1x${element}>`];
  const layers = Math.ceil(WEIGHT_BYTES / (size * size * elementBytes));
  const body = Array.from({ length: layers }, (_, layer) => {
    const weights = Uint32Array.from({ length: (size * size * elementBytes) / 4 }, () => bits() & 0xbfffbfff);
    const hex = Buffer.from(weights.buffer).toString("hex").toUpperCase();
    return `  %w${layer} = "tosa.const"() <{values = dense<"0x${hex}"> : ${type}}> : () -> ${type}
  %x${layer + 1} = tosa.matmul %x${layer}, %w${layer}, %zero, %zero : (${type}, ${type}, ${scalar}, ${scalar}) -> ${type}`;
  });
  return `func.func @main(%x0: ${type}, %zero: ${scalar}) -> ${type} {\n${body.join("\n")}\n  return %x${layers} : ${type}\n}`;
}

const startUp = mlirOptStartUp();
const rows = [
  ["f32", 4, 512],
  ["i8", 1, 128],
].flatMap(([element, elementBytes, size]) => {
  const text = lab.opt(model(element, elementBytes, size)).text;
  const [path, file] = [saved(text), lab.toTosa(text)];
  const reference = fastest(3, () => mlirOpt(path, [])) - startUp;
  return Object.entries({ fromTosa: () => lab.fromTosa(file), toTosa: () => lab.toTosa(text) }).map(
    ([call, action]) => {
      const own = fastest(5, action);
      return {
        weights: `${size}x${size} ${element}`,
        call,
        "passlab ms": own,
        "mlir-opt ms": reference,
        ratio: reference / own,
      };
    },
  );
});
printTable(".tosa files with 50 MB of weights", rows);
