// The elementwise kernels against independent models, in wasm; and their fast paths against their plain ones, natively.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { bitsOfFloats, floatFormat, floatsOfBits } from "./floats.js";
import { failureOf, lab, random } from "./lab.js";

const { bits, below, pick } = random(4);
const randomBits = (width) =>
  BigInt.asUintN(
    width,
    [0, 1, 2, 3, 4].reduce((sum) => (sum << 32n) | BigInt(bits()), 0n),
  );
const widthOf = (type) => Number(/\d+/.exec(type)[0]);
const sizeOf = (type) =>
  widthOf(type) > 64 ? Math.ceil(widthOf(type) / 64) * 8 : 2 ** Math.max(0, Math.ceil(Math.log2(widthOf(type) / 8)));

function tensorOf(type, patterns) {
  const [width, size] = [widthOf(type), sizeOf(type)];
  const isSigned = type[0] === "i" && width > 1;
  const bytes = new Uint8Array(patterns.length * size);
  patterns.forEach((pattern, i) => {
    const stored = isSigned ? BigInt.asIntN(width, BigInt(pattern)) : BigInt(pattern);
    for (let byte = 0; byte < size; byte++) bytes[i * size + byte] = Number((stored >> BigInt(8 * byte)) & 255n);
  });
  const integers = isSigned ? { 1: Int8Array, 2: Int16Array, 4: Int32Array, 8: BigInt64Array } : { 2: Uint16Array };
  const Class = { f32: Float32Array, f64: Float64Array }[type] ?? integers[size] ?? Uint8Array;
  return { type, shape: [patterns.length], data: new Class(bytes.buffer) };
}

/** Runs `op`, in which T stands for the operands' type and R for the result's. Gives bit patterns, or "poison". */
function run(op, type, columns, resultType = type) {
  const [T, R] = [type, resultType].map((element) => `tensor<?x${element}>`);
  const parameters = columns.map((_, i) => `%${"abc"[i]}: ${T}`);
  const source = `func.func @main(${parameters}) -> ${R} { %0 = ${op.replace(" T", ` ${T}`).replace(" R", ` ${R}`)} return %0 : ${R} }`;
  const [{ data, poison }] = lab.run(source, { inputs: columns.map((column) => tensorOf(type, column)) }).results;
  const [bytes, size] = [new Uint8Array(data.buffer, data.byteOffset, data.byteLength), sizeOf(resultType)];
  const patternAt = (i) =>
    bytes.subarray(i * size, (i + 1) * size).reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return columns[0].map((_, i) => (poison?.[i] ? "poison" : BigInt.asUintN(widthOf(resultType), patternAt(i))));
}

function assertModel(op, type, rows, model, resultType = type) {
  const columns = rows[0].map((_, i) => rows.map((row) => row[i]));
  run(op, type, columns, resultType).forEach((actual, i) => {
    const expected = model(...rows[i]);
    if (typeof expected === "function" ? !expected(actual) : actual !== expected)
      assert.fail(
        `${op} on ${type} ${rows[i].map((x) => x.toString(16))}: got ${actual.toString(16)}, not ${expected.toString(16)}`,
      );
  });
}

for (const width of [1, 5, 8, 16, 24, 32, 48, 64, 65, 128, 130])
  test(`integer operations on i${width} follow BigInt`, () => {
    const [type, W] = [`i${width}`, BigInt(width)];
    const [s, u] = [BigInt.asIntN, BigInt.asUintN].map((wrap) => (value) => wrap(width, value));
    const edges = [0n, 1n, 2n, 3n, -1n, -2n, W - 1n, W, 1n << (W - 1n), (1n << (W - 1n)) - 1n].map(u);
    const rows = edges.flatMap((a) => edges.map((b) => [a, b]));
    for (let i = 0; i < 101; i++) rows.push([randomBits(width), randomBits(1 + below(width))]);
    const check = (op, model, only = () => true, resultType = type) => {
      const wrapped = (a, b) => (model(a, b) === "poison" ? "poison" : u(BigInt(model(a, b))));
      const chosen = rows.filter(([a, b]) => only(a, b));
      assertModel(op.includes(":") ? op : `${op} : T`, type, chosen, wrapped, resultType);
    };
    const floor = (a, b) => a / b - (a % b && a < 0n !== b < 0n ? 1n : 0n);
    const [isNonzero, isDivisible] = [(a, b) => b, (a, b) => b && s(s(a) / s(b)) === s(a) / s(b)];
    for (const [name, exact] of [
      ["addi", (a, b) => a + b],
      ["subi", (a, b) => a - b],
      ["muli", (a, b) => a * b],
    ]) {
      check(`arith.${name} %a, %b`, exact);
      for (const [flag, view] of [
        ["nsw", s],
        ["nuw", u],
      ]) {
        const promised = (a, b) => (view(exact(a, b)) === exact(view(a), view(b)) ? exact(a, b) : "poison");
        check(`arith.${name} %a, %b overflow<${flag}>`, promised);
      }
    }
    check("arith.divui %a, %b", (a, b) => a / b, isNonzero);
    check("arith.divui %a, %b exact", (a, b) => (a % b ? "poison" : a / b), isNonzero);
    check("arith.ceildivui %a, %b", (a, b) => (a + b - 1n) / b, isNonzero);
    check("arith.remui %a, %b", (a, b) => a % b, isNonzero);
    check("arith.remsi %a, %b", (a, b) => s(a) % s(b), isNonzero);
    check("arith.divsi %a, %b", (a, b) => s(a) / s(b), isDivisible);
    check("arith.floordivsi %a, %b", (a, b) => floor(s(a), s(b)), isDivisible);
    check("arith.ceildivsi %a, %b", (a, b) => -floor(-s(a), s(b)), isDivisible);
    for (const only of [() => true, (a, b) => b < W]) {
      check("arith.shli %a, %b", (a, b) => (b < W ? a << b : "poison"), only);
      check("arith.shrui %a, %b", (a, b) => (b < W ? a >> b : "poison"), only);
      check("arith.shrsi %a, %b", (a, b) => (b < W ? s(a) >> b : "poison"), only);
    }
    check("arith.shli %a, %b overflow<nsw>", (a, b) => (b < W && s(a << b) === s(a) << b ? a << b : "poison"));
    check("arith.shrsi %a, %b exact", (a, b) => (b < W && a % (1n << b) === 0n ? s(a) >> b : "poison"));
    check("arith.xori %a, %b", (a, b) => a ^ b);
    check("arith.maxsi %a, %b", (a, b) => (s(a) > s(b) ? a : b));
    check("arith.minui %a, %b", (a, b) => (a < b ? a : b));
    check("arith.cmpi sle, %a, %b", (a, b) => s(a) <= s(b), undefined, "i1");
    check("arith.cmpi ugt, %a, %b", (a, b) => a > b, undefined, "i1");
    check("math.absi %a", (a) => (s(a) < 0n ? -a : a));
    check("math.ctlz %a", (a) => width - (a ? a.toString(2).length : 0));
    check("math.cttz %a", (a) => (a ? /0*$/.exec(a.toString(2))[0].length : width));
    check("math.ctpop %a", (a) => a.toString(2).replaceAll("0", "").length);
    check(
      "math.ipowi %a, %b",
      (a, b) => a ** b,
      (a, b) => s(b) >= 0n && b < 200n,
    );
    assert.equal(
      failureOf(() =>
        run("arith.divui %a, %b : T", type, [
          [1, 1, 1],
          [1, 0, 1],
        ]),
      ).code,
      "run-failed",
    );
  });

const SMALL_FORMATS = {
  f16: floatFormat(5, 10),
  f8E5M2: floatFormat(5, 2),
  f8E4M3: floatFormat(4, 3),
  f8E4M3FN: floatFormat(4, 3, "fn"),
  f8E4M3FNUZ: floatFormat(4, 3, "fnuz"),
  f8E5M2FNUZ: floatFormat(5, 2, "fnuz"),
  f6E2M3FN: floatFormat(2, 3, "none"),
  f4E2M1FN: floatFormat(2, 1, "none"),
};
const F32 = floatFormat(8, 23);
const rounded = (format, value) => (Number.isNaN(value) ? format.isNaN : BigInt(format.fromNumber(value)));

for (const [type, format] of Object.entries(SMALL_FORMATS))
  test(`${type} converts and computes as the model does`, () => {
    const codes = Array.from({ length: Math.min(format.count, 2000) }, (_, i) => (i * 1031) % format.count);
    assertModel(
      "arith.extf %a : T to R",
      type,
      codes.map((code) => [code]),
      (a) => rounded(F32, format.toNumber(a)),
      "f32",
    );
    const ties = codes.map((code) => (format.toNumber(code) + format.toNumber((code + 1) % format.count)) / 2);
    const near = [...bitsOfFloats([...ties.filter((tie) => Number.isFinite(tie) && tie), 1e30, -1e-30])].flatMap(
      (tie) => [[tie - 1], [tie], [tie + 1]],
    );
    assertModel("arith.truncf %a : T to R", "f32", near, (a) => rounded(format, F32.toNumber(a)), type);
    const pairs = codes.map((code) => [code, below(format.count)]);
    for (const [name, exact] of [
      ["addf", (a, b) => a + b],
      ["mulf", (a, b) => a * b],
      ["maximumf", Math.max],
    ])
      assertModel(`arith.${name} %a, %b : T`, type, pairs, (a, b) =>
        rounded(format, exact(format.toNumber(a), format.toNumber(b))),
      );
  });

for (const [type, exponentBits, fractionBits] of [
  ["f32", 8, 23],
  ["f64", 11, 52],
  ["f128", 15, 112],
])
  test(`${type} arithmetic is correctly rounded`, () => {
    const format = floatFormat(exponentBits, fractionBits);
    const number = () => {
      const field = BigInt(2 ** (exponentBits - 1) + below(pick([3, 60])) - 2 + below(2) * 2 ** exponentBits);
      return (field << BigInt(fractionBits)) | randomBits(fractionBits);
    };
    const rows = Array.from({ length: 203 }, () => [number(), number(), number()]);
    const check = (op, exact, chosen = rows) =>
      assertModel(`${op} : T`, type, chosen, (...row) => format.nearest(exact(...row.map(format.ratio))));
    const sum = ([a, b], [c, d]) => [a * d + c * b, b * d];
    const product = ([a, b], [c, d]) => [a * c, b * d];
    check("arith.addf %a, %b", sum);
    check("arith.mulf %a, %b", product);
    check("arith.divf %a, %b", (x, [c, d]) => product(x, c < 0n ? [-d, -c] : [d, c]));
    check("arith.remf %a, %b", ([a, b], [c, d]) => [(a * d) % (c * b), b * d]);
    check("math.fma %a, %b, %c", (x, y, z) => sum(product(x, y), z));
    check("math.floor %a", ([a, b]) => [a / b - (a % b < 0n ? 1n : 0n), 1n]);
    const squares = rows.map(([a]) => [format.nearest(product(format.ratio(a), format.ratio(a))), a]);
    check("math.sqrt %a", (_, [c, d]) => [c < 0n ? -c : c, d], squares);
    const integers = rows.map(() => [randomBits(1 + below(130))]);
    assertModel("arith.sitofp %a : T to R", "i130", integers, (a) => format.nearest([BigInt.asIntN(130, a), 1n]), type);
    const truncated = ([a, b]) => (BigInt.asIntN(32, a / b) === a / b ? BigInt.asUintN(32, a / b) : "poison");
    assertModel("arith.fptosi %a : T to R", type, rows, (a) => truncated(format.ratio(a)), "i32");
  });

test("f32 functions are within one unit, and nearly always correctly rounded", () => {
  const edges = [0, -0, 1, -1, 1e-45, 1e-20, -1e-9, 88.7, 89, -103.9, -105, 1e6, 3e38, Infinity, -Infinity, NaN];
  const inputs = Float32Array.from([
    ...edges,
    ...Array.from({ length: 4000 }, (_, i) =>
      i % 4 ? (bits() / 2 ** 31 - 1) * 2 ** (below(12) - 4) : floatsOfBits([bits()])[0],
    ),
  ]);
  const round = (x) => Math.sign(x) * Math.round(Math.abs(x));
  const { exp, expm1, log, log1p, log2, tanh, sin, cos, tan, sqrt, cbrt, atan, floor } = Math;
  for (const [name, exact] of Object.entries({
    exp,
    expm1,
    log,
    log1p,
    log2,
    tanh,
    sin,
    cos,
    tan,
    sqrt,
    cbrt,
    atan,
    floor,
    round,
  })) {
    const expected = bitsOfFloats(inputs.map(exact));
    const actual = run(`math.${name} %a : T`, "f32", [[...new Uint32Array(inputs.buffer)]]).map(Number);
    const errors = actual.map((got, i) => (F32.isNaN(got) && F32.isNaN(expected[i]) ? 0 : Math.abs(got - expected[i])));
    assert.equal(inputs[errors.findIndex((error) => error > 1)], undefined, name);
    assert.ok(errors.filter(Boolean).length <= 8, name);
  }
});

/** Runs an op on f64 numbers, or on [real, imaginary] pairs. */
function applyToNumbers(op, ...operands) {
  const type = Array.isArray(operands[0]) ? "complex<f64>" : "f64";
  const [names, T] = [operands.map((_, i) => `%x${i}`), `tensor<${type}>`];
  const source = `func.func @main(${names.map((name) => `${name}: ${T}`)}) -> ${T} {
    %0 = "${op}"(${names}) : (${names.map(() => T)}) -> ${T} return %0 : ${T} }`;
  const inputs = operands.map((operand) => ({ type, shape: [], data: Float64Array.from([operand].flat()) }));
  return [...lab.run(source, { inputs }).results[0].data];
}

const assertNear = (actual, expected, name) =>
  expected.forEach((value, i) =>
    assert.ok(Math.abs(actual[i] - value) <= 1e-13 * Math.abs(value), `${name}: ${actual}`),
  );

test("special functions take their known values", () => {
  const [GAMMA, APERY, { PI, LN2 }] = [0.5772156649015329, 1.2020569031595942, Math];
  const known = [
    ["digamma", [1], -GAMMA],
    ["digamma", [-0.5], 2 - GAMMA - 2 * LN2],
    ["zeta", [2, 1], PI ** 2 / 6],
    ["zeta", [3, -0.5], 7 * APERY - 8],
    ["polygamma", [1, 0.5], PI ** 2 / 2],
    ["polygamma", [2, 1], -2 * APERY],
    ["lgamma", [0.5], Math.log(PI) / 2],
    ["bessel_i1e", [-1], -0.565159103992485 / Math.E],
    ["erf_inv", applyToNumbers("chlo.erf", 1.25), 1.25],
  ];
  for (const [name, operands, value] of known) assertNear(applyToNumbers(`chlo.${name}`, ...operands), [value], name);
});

test("complex functions undo their inverses, also near zero", () => {
  const inverses = {
    "chlo.asin": "stablehlo.sine",
    "chlo.atan": "stablehlo.tan",
    "chlo.asinh": "chlo.sinh",
    "chlo.atanh": "stablehlo.tanh",
    "stablehlo.log_plus_one": "stablehlo.exponential_minus_one",
    "stablehlo.sqrt": "chlo.square",
  };
  const away = { "chlo.acos": "stablehlo.cosine", "chlo.acosh": "chlo.cosh", "stablehlo.log": "stablehlo.exponential" };
  for (const [z, pairs] of [
    [[-1.5, 0.75], { ...inverses, ...away }],
    [[3e-9, -2e-9], inverses],
  ])
    for (const [inverse, op] of Object.entries(pairs))
      assertNear(applyToNumbers(op, applyToNumbers(inverse, z)), z, op);
  assert.deepEqual(applyToNumbers("stablehlo.sqrt", [-4, -0]), [0, -2]);
  assert.deepEqual(applyToNumbers("stablehlo.divide", [2 ** 1000, 2 ** 1000], [2 ** 1000, -(2 ** 1000)]), [0, 1]);
});

test("f32 powers and error functions agree with f64's", () => {
  const inF32 = (op, ...columns) =>
    floatsOfBits(
      run(
        op,
        "f32",
        columns.map((column) => [...bitsOfFloats(column)]),
      ).map(Number),
    );
  const bases = Float32Array.from({ length: 2000 }, (_, i) => (i % 2 ? -4097 - i : bits() / 2 ** 28));
  const exponents = bases.map((_, i) => (i % 2 ? 2 + below(2) : bits() / 2 ** 27 - 16));
  assert.deepEqual(
    inF32("math.powf %a, %b : T", bases, exponents),
    bases.map((x, i) => (x < 0 ? [x * x, x * x * x][exponents[i] - 2] : x ** exponents[i])),
  );
  const points = Float32Array.of(0, -0, 1e-30, 0.01, -0.3, 0.75, 0.999, 0.99999994, 1, -1);
  for (const [name, inputs] of [
    ["erf", points.map((x) => 5 * x)],
    ["erf_inv", points],
  ])
    assert.deepEqual(
      inF32(`chlo.${name} %a : T -> R`, inputs),
      inputs.map((x) => applyToNumbers(`chlo.${name}`, x)[0]),
    );
});

test("a computed NaN has MLIR's bits", () => {
  const rows = [
    [0, 0, 0x7fc00000],
    [0xff800001, 0x7fc00002, 0xffc00001],
    [0x3f800000, 0x7f800003, 0x7fc00003],
  ];
  for (const chosen of [rows, rows.slice(0, 1)])
    assertModel("arith.divf %a, %b : T", "f32", chosen, (a, b, nan) => BigInt(nan));
});

test("nnan and ninf make poison of just the lanes that break them", () => {
  const [one, huge, infinity, nan] = bitsOfFloats([1, 3e38, Infinity, NaN]);
  const column = [one, huge, infinity, nan, ...Array(12).fill(one)];
  const poisoned = (flag, a) =>
    run(`arith.addf %a, %a fastmath<${flag}> : T`, "f32", [a]).flatMap((got, i) => (got === "poison" ? [i] : []));
  assert.deepEqual(poisoned("nnan", column), [3]);
  assert.deepEqual(poisoned("ninf", column), [1, 2]);
  assert.deepEqual(poisoned("ninf", [one, one, huge, one]), [2]);
});

test("blocks agree with single lanes, and array kernels with loop nests, under the sanitizers", () => {
  const report = execFileSync(fileURLToPath(new URL("../build/sanitized/kernels", import.meta.url)), {
    encoding: "utf8",
  });
  assert.ok(Number(/^(\d+) compared\n$/.exec(report)[1]) > 20_000, report);
});
