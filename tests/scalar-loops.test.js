// Loops of scalars run on registers, except while values are recorded. Both ways must do the same.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failureOf, lab } from "./lab.js";

function resultsOf(source, inputs) {
  const { results } = lab.run(source, { inputs });
  assert.deepEqual(results, lab.run(source, { inputs, record: true }).results);
  return results.map((tensor) => (tensor.poison?.[0] ? "poison" : Number(tensor.data[0])));
}

const counted = (body) => `
  func.func private @mix(%x: i8, %y: i8) -> i8 {
    %three = arith.constant 3 : i8
    %0 = arith.muli %x, %three : i8
    %1 = arith.addi %0, %y : i8
    return %1 : i8
  }
  func.func @main(%from: i8, %to: i8, %k: i8) -> (i8, i8) {
    %one = arith.constant 1 : i8
    %r:2 = scf.for %i = %from to %to step %one iter_args(%a = %one, %b = %k) -> (i8, i8) : i8 {
      ${body}
      scf.yield %next, %a : i8, i8
    }
    return %r#0, %r#1 : i8, i8
  }`;

test("a counted loop swaps its values, and calls one function twice", () => {
  const source = counted(`%t = func.call @mix(%b, %i) : (i8, i8) -> i8
    %next = func.call @mix(%t, %k) : (i8, i8) -> i8`);
  let [a, b] = [1, 5];
  for (let i = -100; i < 100; i++) [a, b] = [(((b * 3 + i) * 3 + 5) << 24) >> 24, a];
  assert.deepEqual(resultsOf(source, [-100, 100, 5]), [a, b]);
});

test("poison and undefined behaviour in a late trip are found", () => {
  const sum = counted("%next = arith.addi %a, %k overflow<nsw> : i8");
  assert.deepEqual(resultsOf(sum, [0, 12, 10]), [121, 111]);
  assert.deepEqual(resultsOf(sum, [0, 13, 10]), ["poison", 121]);
  const { code, diagnostics } = failureOf(() =>
    lab.run(counted("%next = arith.divsi %k, %i : i8"), { inputs: [-20, 9, 1] }),
  );
  assert.deepEqual([code, diagnostics[0].line], ["run-failed", 11]);
});

test("what a loop would compute from outside values is not computed if it takes no trip", () => {
  const source = `func.func @main(%n: i32, %d: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %r:2 = scf.while (%left = %n) : (i32) -> (i32, i32) {
      %more = arith.cmpi sgt, %left, %zero : i32
      %twice = arith.addi %left, %left : i32
      scf.condition(%more) %twice, %left : i32, i32
    } do {
    ^bb0(%unused: i32, %left: i32):
      %step = arith.divsi %n, %d : i32
      %less = arith.subi %left, %step : i32
      scf.yield %less : i32
    }
    return %r#0 : i32
  }`;
  assert.deepEqual(resultsOf(source, [-4, 0]), [-8]);
  assert.deepEqual(resultsOf(source, [100, 14]), [-10]);
  assert.equal(failureOf(() => lab.run(source, { inputs: [1, 2], maxSteps: 10_000 })).code, "limit");
});

test("a StableHLO loop carries scalars of several types", () => {
  const source = `func.func @main(%n: tensor<ui16>, %x: tensor<bf16>) -> tensor<bf16> {
    %zero = stablehlo.constant dense<0> : tensor<ui16>
    %r:2 = stablehlo.while(%i = %zero, %sum = %x) : tensor<ui16>, tensor<bf16> cond {
      %more = stablehlo.compare LT, %i, %n : (tensor<ui16>, tensor<ui16>) -> tensor<i1>
      stablehlo.return %more : tensor<i1>
    } do {
      %one = stablehlo.constant dense<1> : tensor<ui16>
      %j = stablehlo.add %i, %one : tensor<ui16>
      %grown = stablehlo.add %sum, %x : tensor<bf16>
      stablehlo.return %j, %grown : tensor<ui16>, tensor<bf16>
    }
    return %r#1 : tensor<bf16>
  }`;
  assert.deepEqual([...lab.bf16.toF32([9, 600].flatMap((n) => resultsOf(source, [n, 1])))], [10, 256]);
});
