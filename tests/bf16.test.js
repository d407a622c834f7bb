import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import loadWabt from "wabt";
import { BF16, floatsOfBits } from "./floats.js";
import { failureOf, lab, random } from "./lab.js";

const EVERY = Uint16Array.from({ length: 1 << 16 }, (_, bits) => bits);
const VALUES = Array.from(EVERY, BF16.toNumber);
const hex = (bits) => bits.toString(16);

function assertEach(actual, expectedAt, describe) {
  for (let i = 0; i < actual.length; i++)
    if (!Object.is(actual[i], expectedAt(i))) assert.fail(`${describe(i)}: got ${actual[i]}, not ${expectedAt(i)}`);
}

test("toF32 gives the value of all 65,536 patterns", () => assertEach(lab.bf16.toF32(EVERY), (i) => VALUES[i], hex));

test("fromF32 rounds at, just below and just above every value and every tie", () => {
  const lowHalves = [0, 1, 0x7fff, 0x8000, 0x8001, 0xffff];
  const bits = Array.from(EVERY).flatMap((high) => lowHalves.map((low) => high * 0x10000 + low));
  const floats = floatsOfBits(bits);
  // The nearer neighbour, by distance. Infinity stands where the next value would.
  const size = (code) => Math.min(Math.abs(VALUES[code]), 2 ** 128);
  const expected = (i) => {
    const below = bits[i] >>> 16;
    if (Number.isNaN(floats[i])) return below | 0x40;
    if (floats[i] === VALUES[below]) return below;
    const bias = Math.abs(floats[i]) - size(below) - (size(below + 1) - Math.abs(floats[i]));
    return below + (bias > 0 || (bias === 0 && below % 2 === 1) ? 1 : 0);
  };
  assertEach(lab.bf16.fromF32(floats), expected, (i) => hex(bits[i]));
});

test("every length and offset converts alike", () => {
  const floats = Float32Array.from({ length: 40 }, (_, i) => (i % 7 ? i * 1.01 : NaN));
  const whole = lab.bf16.fromF32(floats);
  for (let start = 0; start <= floats.length; start++) {
    assert.deepEqual(lab.bf16.fromF32(floats.subarray(start)), whole.slice(start));
    assert.deepEqual(lab.bf16.toF32(whole.subarray(start)), lab.bf16.toF32(whole).slice(start));
  }
});

const EDGES = [0, 1, 0x7f, 0x80, 0x3f80, 0x3f81, 0x7f7f, 0x7f80, 0x7f81, 0x7fc5].flatMap((bits) => [
  bits,
  bits | 0x8000,
]);
const { below } = random(16);
const pairs = EDGES.flatMap((a) => EDGES.map((b) => [a, b]));
for (let i = 0; i < 20_003; i++) {
  const a = below(1 << 16);
  pairs.push([a, i % 2 ? below(1 << 16) : a ^ below(1 << 10) ^ (below(2) << 15)]);
}
const [left, right] = [0, 1].map((side) => Uint16Array.from(pairs, (pair) => pair[side]));
const describePair = (i) => pairs[i].map(hex).join(", ");

// A double holds more than twice bf16's precision, so rounding its result again is rounding once.
const ARITHMETIC = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
};
for (const [name, operation] of Object.entries(ARITHMETIC))
  test(`${name} is correctly rounded, and a NaN is the first operand's or the positive one`, () => {
    const expected = (i) => {
      const value = operation(VALUES[left[i]], VALUES[right[i]]);
      return Number.isNaN(value) ? (pairs[i].find(BF16.isNaN) ?? 0) | 0x7fc0 : BF16.fromNumber(value);
    };
    assertEach(lab.bf16[name](left, right), expected, describePair);
  });

test("compare knows all sixteen predicates", () => {
  const relations = {
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    lt: (a, b) => a < b,
    le: (a, b) => a <= b,
    gt: (a, b) => a > b,
    ge: (a, b) => a >= b,
  };
  const isOrdered = (a, b) => !Number.isNaN(a) && !Number.isNaN(b);
  const predicates = { false: () => false, true: () => true, ord: isOrdered, uno: (a, b) => !isOrdered(a, b) };
  for (const [name, holds] of Object.entries(relations)) {
    predicates[`o${name}`] = (a, b) => isOrdered(a, b) && holds(a, b);
    predicates[`u${name}`] = (a, b) => !isOrdered(a, b) || holds(a, b);
  }
  for (const [name, holds] of Object.entries(predicates)) {
    const expected = (i) => Number(holds(VALUES[left[i]], VALUES[right[i]]));
    assertEach(lab.bf16.compare(name, left, right), expected, (i) => `${name} ${describePair(i)}`);
  }
});

test("select keeps every bit", () => {
  const condition = Uint8Array.from(left, () => below(3));
  assertEach(lab.bf16.select(condition, left, right), (i) => (condition[i] ? left : right)[i], describePair);
});

test("exp is correctly rounded for every input", () => {
  const type = "tensor<65536xbf16>";
  const source = `func.func @main(%x: ${type}) -> ${type} { %0 = math.exp %x : ${type} return %0 : ${type} }`;
  const [{ data }] = lab.run(source, { inputs: [{ type: "bf16", shape: [1 << 16], data: EVERY }] }).results;
  assertEach(data, (i) => (BF16.isNaN(i) ? i | 0x40 : BF16.fromNumber(Math.exp(VALUES[i]))), hex);
});

test("a function of very many elements gives what it gives of few", () => {
  const many = Uint16Array.from({ length: 300_003 }, (_, i) => i * 7);
  for (const op of ["math.exp", "math.atan"]) {
    const type = "tensor<?xbf16>";
    const source = `func.func @main(%x: ${type}) -> ${type} { %0 = ${op} %x : ${type} return %0 : ${type} }`;
    const apply = (data) => lab.run(source, { inputs: [{ type: "bf16", shape: [data.length], data }] }).results[0].data;
    const few = apply(EVERY);
    assertEach(apply(many), (i) => few[many[i]], hex);
  }
});

test("exp in bf16 is exp in f32, rounded", () => {
  const body = (ops) => `func.func @main(%x: bf16) -> bf16 { ${ops} return %r : bf16 }`;
  const widened = "%0 = arith.extf %x : bf16 to f32 %1 = math.exp %0 : f32 %r = arith.truncf %1 : f32 to bf16";
  assert.equal(lab.check(body("%r = math.exp %x : bf16"), body(widened)).verdict, "equivalent");
});

test("wrong arguments are refused", () => {
  const { add, compare, fromF32, toF32 } = lab.bf16;
  const mistakes = [
    () => toF32(new Float32Array(2)),
    () => fromF32("1"),
    () => add([1], []),
    () => compare("lt", [], []),
  ];
  for (const mistake of mistakes) assert.equal(failureOf(mistake).code, "bad-option");
  assert.deepEqual(fromF32([1, -2]), Uint16Array.of(0x3f80, 0xc000));
});

test("the shipped kernels use v128 instructions", async () => {
  const wabt = await loadWabt();
  const module = wabt.readWasm(readFileSync(new URL(import.meta.resolve("passlab/passlab.wasm"))), {});
  module.validate();
  const text = module.toText({ inlineExport: false });
  // The module has no names, so functions are found by their numbers and their calls.
  const bodies = new Map(
    text.split(/^ {2}\((?=func |export |table )/m).map((body) => [/^func \(;(\d+);/.exec(body)?.[1], body]),
  );
  const reachedFrom = (name) => {
    const reached = new Set([new RegExp(`\\(export "passlab_bf16_${name}" \\(func (\\d+)`).exec(text)[1]]);
    for (const number of reached)
      for (const [, callee] of bodies.get(number)?.matchAll(/ call (\d+)/g) ?? []) reached.add(callee);
    return [...reached].map((number) => bodies.get(number)).join("");
  };
  for (const name of ["from_f32", "to_f32"]) assert.match(reachedFrom(name), /loop[^]*v128\.load[^]*v128\.store/, name);
  assert.match(reachedFrom("from_f32"), /i32x4\.add/);

  // The others are called through the table. Only bf16's kernels test 16-bit lanes for NaN against 0x7F80.
  const kernels = [...bodies.values()].filter(
    (body) => /0x7f8[01]7f8[01]/.test(body) && /i16x8\.[gl][te]_[su]/.test(body),
  );
  for (const instruction of ["f32x4.add", "f32x4.sub", "f32x4.mul", "f32x4.div", "i16x8.shr_s", "i8x16.narrow_i16x8_s"])
    assert.ok(
      kernels.some((body) => body.includes(instruction)),
      instruction,
    );
  assert.ok(kernels.length >= 7, "add, sub, mul, div, min, max and compare");
});
