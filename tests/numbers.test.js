// Numbers to and from text, against JavaScript's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lab, random } from "./lab.js";

/** How each literal prints. */
const printed = (literals, type) =>
  [
    ...lab
      .opt(literals.map((literal) => `"t.t"() {v = ${literal} : ${type}} : () -> ()`).join("\n"))
      .text.matchAll(/v = (\S+)/g),
  ].map(([, text]) => text);

/** The bits of each literal. Constants of over 100 elements print as hexadecimal. */
function bitsOf(literals, type, bytes) {
  const padded = [...literals, ...Array(101).fill("0x0"), "0x1"];
  const [, hex] = /"0x(\w+)"/.exec(
    lab.opt(`"t.t"() {v = dense<[${padded}]> : tensor<${padded.length}x${type}>} : () -> ()`).text,
  );
  return literals.map((_, index) =>
    BigInt(
      `0x${Buffer.from(hex, "hex")
        .subarray(index * bytes, (index + 1) * bytes)
        .reverse()
        .toString("hex")}`,
    ),
  );
}

const { bits, below } = random(1);
const randomBits = (width) =>
  BigInt.asUintN(
    width,
    [0, 0, 0, 0].reduce((sum) => (sum << 32n) | BigInt(bits()), 0n),
  );

for (const [type, width] of [
  ["f8E4M3FN", 8],
  ["f8E5M2FNUZ", 8],
  ["f8E8M0FNU", 8],
  ["bf16", 16],
  ["f16", 16],
  ["f32", 32],
  ["f64", 64],
  ["f128", 128],
]) {
  test(`any ${type} prints as text that reads back to its bits`, () => {
    const patterns = Array.from({ length: width > 64 ? 40 : 1500 }, () => randomBits(width));
    assert.deepEqual(
      bitsOf(
        printed(
          patterns.map((pattern) => `0x${pattern.toString(16)}`),
          type,
        ),
        type,
        width / 8,
      ),
      patterns,
    );
  });
}

test("decimals round to f64 as JavaScript rounds them", () => {
  const literals = Array.from(
    { length: 3000 },
    () => `${randomBits(1 + below(90))}.${bits()}e${below(2) ? below(60) - 40 : below(660) - 350}`,
  );
  assert.deepEqual(bitsOf(literals, "f64", 8), [...new BigUint64Array(Float64Array.from(literals, Number).buffer)]);
});

test("a decimal is rounded once, not through f64", () => {
  assert.deepEqual(bitsOf(["1.000000059604644775390625", "1.000000059604644775390626"], "f32", 4), [
    0x3f800000n,
    0x3f800001n,
  ]);
  assert.deepEqual(bitsOf(["0.1"], "f128", 16), [0x3ffb999999999999999999999999999an]);
  assert.deepEqual(bitsOf(["0.1"], "f80", 10), [0x3ffbcccccccccccccccdn]);
});

test("floats print with MLIR's digits", () => {
  assert.deepEqual(printed(["0.7", "0.1", "16777216.0", "1.17549435e-38", "-0.0"], "f32"), [
    "0.699999988",
    "1.000000e-01",
    "0x4B800000",
    "1.17549435E-38",
    "-0.000000e+00",
  ]);
});

test("integers of any width keep their value", () => {
  for (const width of [7, 33, 64, 65, 100, 128]) {
    const values = Array.from({ length: 50 }, () => randomBits(width));
    assert.deepEqual(printed(values, `ui${width}`), values.map(String));
    assert.deepEqual(
      printed(values, `i${width}`),
      values.map((value) => String(BigInt.asIntN(width, value))),
    );
  }
});
