// Running StableHLO, and renaming between it and MHLO.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { failureOf, lab, random } from "./lab.js";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const programs = read("hlo-programs.mlir");
for (const { name } of lab.functions(programs))
  test(`the assertions of ${name} hold`, () => assert.deepEqual(lab.run(programs, { entry: name }).results, []));

const SCALAR = "tensor<i32>";
const tensor = (...shape) => `tensor<${shape.join("x")}xi32>`;
const constant = (name, values, type) => `%${name} = stablehlo.constant dense<${JSON.stringify(values)}> : ${type}`;
const region = (body) => `({ ^bb0(%a: ${SCALAR}, %b: ${SCALAR}): ${body} })`;
const main = (type, ...lines) => `func.func @main() -> ${type} {\n${lines.join("\n")}\nreturn %result : ${type}\n}`;
const resultOf = (type, ...lines) => [...lab.run(main(type, ...lines)).results[0].data];
const numbers = (seed, length, range) => {
  const { below } = random(seed);
  return Array.from({ length }, () => below(range) - (range >> 2));
};

function sorted(rows, comparator) {
  const type = tensor(rows.length, rows[0].length);
  return resultOf(
    type,
    constant("x", rows, type),
    `%result = "stablehlo.sort"(%x) ${region(`${comparator} stablehlo.return %less : tensor<i1>`)} : (${type}) -> ${type}`,
  );
}
const compare = (direction, a, b) =>
  `%less = stablehlo.compare ${direction}, %${a}, %${b} : (${SCALAR}, ${SCALAR}) -> tensor<i1>`;
const keys = `%four = stablehlo.constant dense<4> : ${SCALAR}
  %p = stablehlo.shift_right_arithmetic %a, %four : ${SCALAR}
  %q = stablehlo.shift_right_arithmetic %b, %four : ${SCALAR}`;

for (const [count, length] of [
  [1, 2],
  [700, 5],
  [3, 129],
  [1, 20011],
]) {
  const rows = Array.from({ length: count }, (_, seed) => numbers(seed, length, 100000));
  const expected = rows.flatMap((row) => row.toSorted((a, b) => (a >> 4) - (b >> 4)));
  test(`${count} rows of ${length} sort stably, by keys and by merging`, () => {
    assert.deepEqual(sorted(rows, `${keys} ${compare("LT", "p", "q")}`), expected);
    assert.deepEqual(sorted(rows, `${keys} ${compare("GT", "q", "p")}`), expected);
  });
  test(`${count} rows of ${length} stay a permutation under a comparator that is no order`, () => {
    const erratic = `%p = stablehlo.xor %a, %b : ${SCALAR} ${compare("LT", "p", "b")}`;
    assert.deepEqual(sorted(rows, erratic).toSorted(), rows.flat().toSorted());
  });
}

// The last nonzero value: it associates, but does not commute.
const LAST_NONZERO = region(`%zero = stablehlo.constant dense<0> : ${SCALAR} ${compare("EQ", "b", "zero")}
  %c = stablehlo.select %less, %a, %b : tensor<i1>, ${SCALAR} stablehlo.return %c : ${SCALAR}`);
const SUM = region(`%c = stablehlo.add %a, %b : ${SCALAR} stablehlo.return %c : ${SCALAR}`);
const combiners = [
  ["a sum", SUM, (a, b) => a + b],
  ["a region that does not commute", LAST_NONZERO, (a, b) => b || a],
];

for (const [name, body, combine] of combiners) {
  test(`reduce keeps the order of elements in ${name}`, () => {
    for (const [count, length] of [
      [2, 7],
      [3, 333],
      [80, 90],
    ]) {
      const rows = Array.from({ length: count }, (_, seed) => numbers(seed, length, 50).map((x) => (x > 33 ? x : 0)));
      const type = tensor(count, length);
      const line = `%result = "stablehlo.reduce"(%x, %init) ${body} {dimensions = array<i64: 1>} : (${type}, ${SCALAR}) -> ${tensor(count)}`;
      assert.deepEqual(
        resultOf(tensor(count), constant("x", rows, type), constant("init", 0, SCALAR), line),
        rows.map((row) => row.reduce(combine, 0)),
      );
    }
  });

  test(`reduce_window slides ${name}`, () => {
    const values = numbers(1, 100, 9);
    for (const [size, stride, low, high, init] of [
      [3, 1, 1, 1, 0],
      [4, 3, -2, 5, 1],
      [100, 1, 99, 0, 0],
      [100, 1, 0, 99, 0],
      [100, 1, 99, 0, 2],
    ]) {
      const expected = [];
      for (let start = -low; start + size <= values.length + high; start += stride)
        expected.push(Array.from({ length: size }, (_, i) => values[start + i] ?? init).reduce(combine, init));
      const type = tensor(expected.length);
      const line = `%result = "stablehlo.reduce_window"(%x, %init) ${body} {window_dimensions = array<i64: ${size}>,
        window_strides = array<i64: ${stride}>, padding = dense<[[${low}, ${high}]]> : tensor<1x2xi64>} : (${tensor(100)}, ${SCALAR}) -> ${type}`;
      assert.deepEqual(
        resultOf(type, constant("x", values, tensor(100)), constant("init", init, SCALAR), line),
        expected,
      );
    }
  });

  test(`scatter applies ${name} to repeated indices in turn`, () => {
    const [indices, updates, expected] = [numbers(2, 300, 20), numbers(3, 300, 5), new Array(10).fill(0)];
    indices.forEach((index, i) => index in expected && (expected[index] = combine(expected[index], updates[i])));
    const line = `%result = "stablehlo.scatter"(%x, %at, %updates) ${body} {scatter_dimension_numbers = #stablehlo.scatter<
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (${tensor(10)}, ${tensor(300)}, ${tensor(300)}) -> ${tensor(10)}`;
    const inputs = [
      constant("x", 0, tensor(10)),
      constant("at", indices, tensor(300)),
      constant("updates", updates, tensor(300)),
    ];
    assert.deepEqual(resultOf(tensor(10), ...inputs, line), expected);
  });
}

test("rng draws every integer of its range and no other", () => {
  const inputs = [constant("a", -2, SCALAR), constant("b", 2, SCALAR), constant("shape", 200, tensor(1))];
  const line = `%result = stablehlo.rng %a, %b, %shape, distribution = UNIFORM : (${SCALAR}, ${SCALAR}, ${tensor(1)}) -> ${tensor(200)}`;
  assert.deepEqual(new Set(resultOf(tensor(200), ...inputs, line)), new Set([-2, -1, 0, 1]));
});

test("the check calls allow 3 ULP and 0.001", () => {
  const check = (target, value) =>
    lab.run(`func.func @main() {
      %a = stablehlo.constant dense<1.0> : tensor<f32>
      %b = stablehlo.constant dense<${value}> : tensor<f32>
      stablehlo.custom_call @check.${target}(%a, %b) : (tensor<f32>, tensor<f32>) -> ()
      return
    }`);
  for (const [target, near, far] of [
    ["expect_eq", "1.0", "0x3F800001"],
    ["expect_close", "0x3F800003", "0x3F800004"],
    ["expect_almost_eq", "1.0009", "1.0011"],
  ]) {
    check(target, near);
    assert.equal(failureOf(() => check(target, far)).code, "assertion-failed");
  }
});

test("sizes that do not fit at run time, and other devices, stop the run", () => {
  const failure = (line) =>
    failureOf(() =>
      lab.run(`func.func @main(%x: tensor<?x?xi32>) {\n%y = ${line}\nreturn }`, {
        inputs: [{ type: "i32", shape: [1, 2], data: new Int32Array(2) }],
      }),
    );
  const open = tensor("?", "?");
  const mismatch = failure(`stablehlo.dot %x, %x : (${open}, ${open}) -> ${open}`);
  assert.equal(mismatch.code, "run-failed");
  assert.match(mismatch.diagnostics[0].message, /contracting dimensions to match, but got 2 and 1/);
  const pairs = "{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}";
  assert.match(
    failure(`"stablehlo.collective_permute"(%x) ${pairs} : (${open}) -> ${open}`).message,
    /more than one device/,
  );
});

test("every MHLO op prints as written, and renames to StableHLO and back", () => {
  const mhlo = read("dialects/mhlo.mlir");
  const stablehlo = lab.opt(mhlo, ["--hlo-legalize-to-stablehlo"]).text;
  assert.equal(lab.opt(mhlo).text.trimEnd(), mhlo.trimEnd());
  assert.doesNotMatch(stablehlo, /mhlo/);
  assert.equal(lab.opt(stablehlo, ["--stablehlo-legalize-to-hlo"]).text.trimEnd(), mhlo.trimEnd());
});

test("renaming refuses what StableHLO lacks", () => {
  const failure = failureOf(() => lab.opt(`"mhlo.trace"() : () -> ()`, ["--hlo-legalize-to-stablehlo"]));
  assert.equal(failure.code, "pass-failed");
  assert.match(failure.message, /no counterpart in stablehlo/);
});
