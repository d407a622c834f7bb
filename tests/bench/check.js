// Proves the bf16 expansion on all 2^32 inputs, beside the plain conversion of as many values.
import assert from "node:assert/strict";
import { lab } from "../lab.js";
import { fastest, printTable } from "./measure.js";

const INPUTS = 2 ** 32;
const source = "func.func @f(%x: f32) -> bf16 { %y = arith.truncf %x : f32 to bf16  return %y : bf16 }";

function timeCheck(rounding, expected) {
  const { text } = lab.opt(source, [`--arith-expand=include-bf16=true bf16-rounding=${rounding}`]);
  return fastest(1, () => assert.equal(lab.check(source, text, { exhaustiveBits: 32 }).verdict, expected));
}

const floats = Float32Array.from({ length: 2 ** 20 }, (_, i) => Math.sin(i));
const conversion = (fastest(200, () => lab.bf16.fromF32(floats)) * INPUTS) / floats.length;
printTable(
  "Checking every f32 input",
  [
    ["nearest-even", "equivalent"],
    ["ties-up-saturate", "differs"],
  ].map(([rounding, verdict]) => {
    const time = timeCheck(rounding, verdict);
    return { rounding, verdict, "check, s": time / 1000, "fromF32, s": conversion / 1000, ratio: time / conversion };
  }),
);
