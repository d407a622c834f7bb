import assert from "node:assert/strict";
import { test } from "node:test";
import { failureOf, lab } from "./lab.js";

const main = (signature, body, rest = "") => `func.func @main${signature} {\n${body}\n}\n${rest}`;
const identity = (type) => main(`(%x: ${type}) -> ${type}`, `return %x : ${type}`);
const results = (source, ...inputs) => lab.run(source, { inputs }).results.map((tensor) => lab.format(tensor));
const INDICES = "%c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c4 = arith.constant 4 : index";

function assertFails(source, inputs, code, line, message, options = {}) {
  const error = failureOf(() => lab.run(source, { inputs, ...options }));
  assert.deepEqual([error.code, error.diagnostics[0].line], [code, line], error.message);
  assert.match(error.message, message);
  return error;
}

test("each element type comes back in its typed array", () => {
  for (const [type, literal, data] of [
    ["i1", "true", Uint8Array.of(1)],
    ["i4", "-3", Int8Array.of(-3)],
    ["ui8", "200", Uint8Array.of(200)],
    ["i24", "-70000", Int32Array.of(-70000)],
    ["index", "-5000000000", BigInt64Array.of(-5000000000n)],
    ["ui64", "18446744073709551615", BigUint64Array.of(2n ** 64n - 1n)],
    ["i128", "-2", Uint8Array.of(254, ...Array(15).fill(255))],
    ["bf16", "1.5", Uint16Array.of(0x3fc0)],
    ["f16", "-inf", Uint16Array.of(0xfc00)],
    ["f8E4M3FN", "448", Uint8Array.of(0x7e)],
    ["f32", "0.1", Float32Array.of(0.1)],
    ["f64", "1e-300", Float64Array.of(1e-300)],
    ["complex<f32>", "(1, -0)", Float32Array.of(1, -0)],
  ]) {
    const tensor = { type, shape: [], data };
    assert.deepEqual(lab.run(identity(type), { inputs: [literal] }).results, [tensor]);
    assert.deepEqual(results(identity(type), tensor), [literal]);
  }
});

test("literals give dynamic shapes, fill static ones, and may be arrays or tuples", () => {
  assert.deepEqual(
    lab.run(identity("tensor<?x2xi8>"), {
      inputs: [
        [
          [1, 2],
          [3, 4],
          [5, 255],
        ],
      ],
    }).results,
    [{ type: "i8", shape: [3, 2], data: Int8Array.of(1, 2, 3, 4, 5, -1) }],
  );
  assert.deepEqual(results(identity("vector<3xf32>"), -0), ["[-0, -0, -0]"]);
  assert.deepEqual(results(identity("tensor<?xf32>"), "[]"), ["[]"]);
  assert.deepEqual(results(identity("f32"), "0x3F800001"), ["1.0000001"]);
  assert.deepEqual(results(identity("tuple<i1, tensor<2xf16>>"), "(false, [1, nan])"), ["(false, [1, nan])"]);
  assert.equal(lab.format({ type: "i8", shape: [2, 2], data: Int8Array.of(1, 2, 3, 4) }, 3), "[[1, 2], [3, ...]]");
  assert.deepEqual(lab.numbers({ type: "bf16", shape: [1], data: Uint16Array.of(0xc040) }), Float64Array.of(-3));
});

test("wrong inputs and options are refused", () => {
  const floats = (shape, count) => ({ type: "f32", shape, data: new Float32Array(count) });
  for (const [type, options, message] of [
    ["i8", { inputs: [256] }, /range/],
    ["ui8", { inputs: [-1] }, /range/],
    ["i8", { inputs: [1.5] }, /an integer/],
    ["f32", { inputs: ["1e"] }, /a number/],
    ["f32", { inputs: [1, 2] }, /takes 1 input, but got 2/],
    ["tensor<?x?xf32>", { inputs: ["[[1], [2, 3]]"] }, /equal length/],
    ["tensor<?x?xf32>", { inputs: ["[[], 2]"] }, /nested alike/],
    ["tensor<2xf32>", { inputs: [floats([3], 3)] }, /is a 'tensor<3xf32>', but has to be a 'tensor<2xf32>'/],
    ["tensor<2xf32>", { inputs: [floats([2], 1)] }, /4 bytes/],
    ["tensor<?x?xf32>", { inputs: [floats([2 ** 40, 2 ** 40], 0)] }, /0 bytes/],
    ["f32", { inputs: [{ type: "f32", shape: [], data: Int32Array.of(1) }] }, /Float32Array/],
    ["f32", { inputs: [{ type: "f32" }] }, /needs a type, a shape/],
    ["f32", { entry: "other" }, /no function @other with a body; the program has @main/],
    ["f32", { maxSteps: 0 }, /maxSteps/],
    ["f32", { input: [] }, /unknown option 'input'/],
  ]) {
    const error = failureOf(() => lab.run(identity(type), options));
    assert.equal(error.code, "bad-option");
    assert.match(error.message, message);
  }
});

test("unused bits of an input are ignored", () => {
  assert.deepEqual(results(identity("tensor<3xi4>"), { type: "i4", shape: [3], data: Int8Array.of(15, 23, -8) }), [
    "[-1, 7, -8]",
  ]);
  assert.deepEqual(results(identity("ui4"), { type: "ui4", shape: [], data: Uint8Array.of(255) }), ["15"]);
});

test("only a tensor can be formatted", () => {
  for (const value of [null, 3, "x"]) assert.equal(failureOf(() => lab.format(value)).code, "bad-option");
});

test("regions run as deeply as they parse", () => {
  const [open, close] = ["%r = scf.if %c -> i1 {", "scf.yield %r : i1 } else { scf.yield %c : i1 }"];
  const source = main(
    "(%c: i1) -> i1",
    `${open.repeat(990)} %r = arith.xori %c, %c : i1 ${close.repeat(990)} return %r : i1`,
  );
  assert.deepEqual(results(source, true), ["false"]);
});

test("missing inputs are random, and follow the seed", () => {
  const source = identity("tensor<?x3xf32>");
  const [first, again, other] = [1, 1, 2].map((seed) => lab.run(source, { seed }));
  assert.deepEqual(first.results, first.inputs);
  assert.deepEqual(first.inputs[0].shape, [4, 3]);
  assert.deepEqual(first, again);
  assert.notDeepEqual(first.inputs, other.inputs);
  assert.deepEqual(lab.run(source, { seed: 1, inputs: [null] }), first);
});

test("loops count their trips exactly", () => {
  const trips = (prefix, ...bounds) =>
    results(
      main(
        "(%lower: i8, %upper: i8, %step: i8) -> index",
        `${INDICES}
      %n = scf.for ${prefix} %i = %lower to %upper step %step iter_args(%k = %c0) -> index : i8 {
        %next = arith.addi %k, %c1 : index
        scf.yield %next : index
      }
      return %n : index`,
      ),
      ...bounds,
    )[0];
  assert.deepEqual([trips("", -100, 100, 100), trips("", 120, 127, 5), trips("", 5, 5, 0)], ["2", "2", "0"]);
  assert.equal(trips("unsigned", 100, 200, 10), "10");
  assert.match(failureOf(() => trips("", 0, 5, -1)).message, /step -1/);
});

test("branches, recursion and function values", () => {
  const source = main(
    "(%n: i32) -> i32",
    `
    %f = func.constant @factorial : (i32) -> i32
    %r = func.call_indirect %f(%n) : (i32) -> i32
    return %r : i32`,
    `
    func.func private @factorial(%n: i32) -> i32 {
      %one = arith.constant 1 : i32
      cf.switch %n : i32, [default: ^more, 0: ^done(%one : i32), 1: ^done(%n : i32)]
    ^more:
      %less = arith.subi %n, %one : i32
      %rest = func.call @factorial(%less) : (i32) -> i32
      %product = arith.muli %n, %rest : i32
      cf.br ^done(%product : i32)
    ^done(%r: i32):
      return %r : i32
    }`,
  );
  assert.deepEqual(
    [0, 10, 1000].flatMap((n) => results(source, n)),
    ["1", "3628800", "0"],
  );
  const { diagnostics } = assertFails(source, [-1], "limit", 13, /nests calls/);
  assert.equal(diagnostics[0].notes[0].message, "called from here");
});

test("parallel loops reduce, and write their parts of shared tensors", () => {
  const source = main(
    "(%t: tensor<4xindex>) -> (index, index, tensor<4xindex>, tensor<4xindex>)",
    `${INDICES}
    %sum, %top = scf.parallel (%i, %j) = (%c0, %c1) to (%c4, %c4) step (%c1, %c1) init (%c0, %c0) -> (index, index) {
      scf.reduce(%i, %j : index, index) {
      ^bb0(%a: index, %b: index):
        %r = arith.addi %a, %b : index
        scf.reduce.return %r : index
      }, {
      ^bb0(%a: index, %b: index):
        %r = arith.maxsi %a, %b : index
        scf.reduce.return %r : index
      }
    }
    %filled = scf.forall (%i) = (1) to (4) step (2) shared_outs(%out = %t) -> tensor<4xindex> {
      %part = tensor.splat %i : tensor<1xindex>
      scf.forall.in_parallel { tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xindex> into tensor<4xindex> }
    }
    return %sum, %top, %filled, %t : index, index, tensor<4xindex>, tensor<4xindex>`,
  );
  assert.deepEqual(results(source, 9), ["18", "3", "[9, 1, 9, 3]", "[9, 9, 9, 9]"]);
});

test("a tensor that goes round a loop is updated in place, also under a condition", () => {
  const type = "tensor<100000xindex>";
  const source = main(
    `(%t: ${type}, %n: index) -> (${type}, ${type})`,
    `${INDICES}
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%old = %t) -> ${type} {
      %odd = arith.index_cast %i : index to i1
      %new = scf.if %odd -> ${type} {
        %set = tensor.insert %i into %old[%i] : ${type}
        scf.yield %set : ${type}
      } else {
        scf.yield %old : ${type}
      }
      scf.yield %new : ${type}
    }
    return %r, %t : ${type}, ${type}`,
  );
  // A copy at each trip would take a thousand times this budget.
  const run = lab.run(source, { inputs: [7, 100000], maxSteps: 2e6 });
  assert.deepEqual(
    run.results.map((tensor) => lab.format(tensor, 4)),
    ["[7, 1, 7, 3, ...]", "[7, 7, 7, 7, ...]"],
  );
});

test("poison is marked by element, and a select passes over it", () => {
  const source = main(
    "(%a: vector<3xi8>, %c: vector<3xi1>) -> (vector<3xi8>, vector<3xi8>)",
    `
    %sum = arith.addi %a, %a overflow<nsw> : vector<3xi8>
    %picked = arith.select %c, %sum, %a : vector<3xi1>, vector<3xi8>
    return %sum, %picked : vector<3xi8>, vector<3xi8>`,
  );
  const inputs = [
    [1, 100, 100],
    [true, true, false],
  ];
  assert.deepEqual(results(source, ...inputs), ["[2, poison, poison]", "[2, poison, 100]"]);
  assert.deepEqual(lab.run(source, { inputs }).results[1].poison, Uint8Array.of(0, 1, 0));
});

test("undefined behaviour stops the run at its op", () => {
  const undefinedAt = (setup, op, message) =>
    assertFails(main("()", `${INDICES}  ${setup}\n${op}\nreturn`), [], "run-failed", 3, message);
  const memory = "%m = memref.alloc() : memref<4xindex>";
  undefinedAt("", "%q = arith.divui %c1, %c0 : index", /undefined behaviour.*zero/);
  undefinedAt("%p = ub.poison : index", "%q = arith.remsi %c1, %p : index", /divides by poison/);
  undefinedAt("%p = ub.poison : i1", "scf.if %p {}", /poison as a condition/);
  undefinedAt(memory, "%x = memref.load %m[%c4] : memref<4xindex>", /out of bounds/);
  undefinedAt(
    `${memory}  %i = memref.load %m[%c0] : memref<4xindex>`,
    "memref.store %i, %m[%i] : memref<4xindex>",
    /poison/,
  );
  undefinedAt(`${memory}  memref.dealloc %m : memref<4xindex>`, "%x = memref.load %m[%c0] : memref<4xindex>", /freed/);
  undefinedAt(
    "%a = tensor.empty(%c1) : tensor<?xi8>  %b = tensor.empty(%c4) : tensor<?xi8>",
    "%x = arith.ori %a, %b : tensor<?xi8>",
    /shapes/,
  );
});

test("what cannot be run is named", () => {
  assertFails(main("()", '"mine.op"() : () -> ()\nreturn'), [], "run-failed", 2, /'mine.op' op cannot be run/);
  assertFails(main("()", "call @far() : () -> ()\nreturn", "func.func private @far()"), [], "run-failed", 2, /'far'/);
  assertFails(main("(%c: i1)", 'cf.assert %c, "on purpose"\nreturn'), [false], "assertion-failed", 2, /on purpose/);
});

test("limits end a run, and leave the instance usable", () => {
  assertFails(main("()", "cf.br ^loop\n^loop: cf.br ^loop"), [], "limit", 3, /1000 steps/, { maxSteps: 1000 });
  const allocation = main("(%n: index)", "%m = memref.alloc(%n, %n) : memref<?x?xf32>\nreturn");
  for (const size of [2 ** 15, 2 ** 40]) assertFails(allocation, [size], "limit", 2, /1024 MB/);
  assertFails(allocation, [-1], "run-failed", 2, /negative/);
  assert.deepEqual(results(identity("i8"), 1), ["1"]);
});

test("the runner's helpers print as mlir-runner does", () => {
  const source = main(
    "(%t: tensor<2x2xf32>, %x: f64)",
    `
    %any = tensor.cast %t : tensor<2x2xf32> to tensor<*xf32>
    call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
    call @printF64(%x) : (f64) -> ()
    call @printNewline() : () -> ()
    return`,
    "func.func private @printMemrefF32(tensor<*xf32>)  func.func private @printF64(f64)  func.func private @printNewline()",
  );
  const printed = (x) => lab.run(source, { inputs: ["[[1, 0.5], [-inf, 1e10]]", x] }).printed;
  const header = "Unranked Memref base@ = 0x0 rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data = \n";
  assert.equal(printed(0), `${header}[[1,   0.5], \n [-inf,   1e+10]]\n0\n`);
  assert.deepEqual(
    [999999.5, 100000.5, 100001.5, 0.0001, 0.00001234567, 5e-324, 1.7976931348623157e308].map((x) =>
      printed(x).split("\n").at(-2),
    ),
    ["1e+06", "100000", "100002", "0.0001", "1.23457e-05", "4.94066e-324", "1.79769e+308"],
  );
});

test("a failed run keeps what it printed", () => {
  const source = main("(%x: i32)", "vector.print %x : i32\n%q = arith.divsi %x, %x : i32\nreturn");
  assert.equal(failureOf(() => lab.run(source, { inputs: [0] })).text, "0\n");
});

test("memref arguments take their layout, and show what was written", () => {
  const type = "memref<2xi32, strided<[3], offset: 2>>";
  const source = main(`(%m: ${type}, %x: i32)`, `${INDICES}  memref.store %x, %m[%c1] : ${type}  return`);
  const given = { type: "i32", shape: [2], data: Int32Array.of(1, 2) };
  assert.deepEqual(lab.run(source, { inputs: [given, 9] }).memrefs, [{ ...given, data: Int32Array.of(1, 9) }]);
  assert.deepEqual(given.data, Int32Array.of(1, 2));
});

test("sparse and resource constants", () => {
  const source = main(
    "() -> (tensor<2x2xi16>, tensor<2xi16>)",
    `
    %a = arith.constant sparse<[[1, 0]], [7]> : tensor<2x2xi16>
    %b = arith.constant dense_resource<blob> : tensor<2xi16>
    return %a, %b : tensor<2x2xi16>, tensor<2xi16>`,
  );
  const trailer = '{-# dialect_resources: { builtin: { blob: "0x020000000100FFFF" } } #-}';
  assert.deepEqual(results(source + trailer), ["[[0, 0], [7, 0]]", "[1, -1]"]);
  assertFails(source, [], "run-failed", 4, /resource 'blob'/);
});

test("values are recorded with their places", () => {
  const source = main(
    "(%x: i8) -> i8",
    `${INDICES}
    %both:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x, %b = %x) -> (i8, i8) {
      %twice = arith.addi %a, %a : i8
      scf.yield %twice, %a : i8, i8
    }
    return %both#1 : i8`,
  );
  const { values } = lab.run(source, { inputs: [3], record: true });
  const value = { type: "i8", shape: [], data: Int8Array.of(48) };
  assert.deepEqual(
    values.find(({ name }) => name === "%twice"),
    { line: 4, column: 7, name: "%twice", type: "i8", count: 4, text: "48", value },
  );
  assert.deepEqual(
    values.slice(-2).map(({ name, text }) => `${name} ${text}`),
    ["%both#0 48", "%both#1 24"],
  );
});

test("functions are listed, and the only public one is the default entry", () => {
  const source = `func.func private @helper() { return }\nmodule @inner { func.func @f(%x: i8) -> i8 { return %x : i8 } }`;
  assert.deepEqual(lab.functions(source), [
    { name: "helper", inputs: [], results: [], isPublic: false, line: 1 },
    { name: "inner::f", inputs: ["i8"], results: ["i8"], isPublic: true, line: 2 },
  ]);
  assert.deepEqual(results(source, 5), ["5"]);
});
