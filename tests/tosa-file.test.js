import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, failureOf, lab, random, root, scratchFolder } from "./lab.js";
import { constant, program, shape } from "./tosa-programs.js";

const sample = readFileSync(join(root, "tests/dialects/tosa.mlir"), "utf8");
const ENTRIES = ["elementwise", "tensors", "layout", "control"];
const printed = (source) => lab.opt(source).text.trim();
const roundTrip = (source, options) => lab.fromTosa(lab.toTosa(source, options)).trim();
const refusal = (action) => {
  const error = failureOf(action);
  assert.equal(error.code, "invalid-ir");
  return error.message;
};

/**
 * A FlatBuffer made without passlab's builder. A table is `{ fields }`; a field is a number, a string, a table, an
 * array of these, bytes, or undefined.
 */
function flatBuffer(root) {
  const bytes = [0, 0, 0, 0, ...Buffer.from("TOSA")];
  const set = (at, word) => bytes.splice(at, 4, ...new Uint8Array(Int32Array.of(word).buffer));
  const add = (word) => set(bytes.length, word);
  const addWords = (items) => {
    const first = bytes.length;
    items.forEach((item) => add(typeof item === "number" ? item : 0));
    items.forEach((item, index) => item !== undefined && typeof item !== "number" && link(first + 4 * index, item));
  };
  function link(reference, part) {
    while (bytes.length % 4) bytes.push(0);
    if (part.fields) {
      const offsets = part.fields.map((field, index) => (field === undefined ? 0 : 4 + 4 * index));
      const layout = [4 + 2 * offsets.length, 4 + 4 * offsets.length, ...offsets, ...(offsets.length % 2 ? [0] : [])];
      bytes.push(...new Uint8Array(Uint16Array.from(layout).buffer));
      set(reference, bytes.length - reference);
      add(2 * layout.length);
      return addWords(part.fields);
    }
    set(reference, bytes.length - reference);
    add(part.length);
    if (Array.isArray(part)) addWords(part);
    else bytes.push(...Buffer.from(part), 0);
  }
  link(0, root);
  return Uint8Array.from(bytes);
}

const table = (...fields) => ({ fields });
const CODES = { abs: 32, reshape: 57, const: 67, identity: 68, if: 70, const_shape: 75, assert_equal_shape: 93 };
const [BOOL, INT4, INT8, SHAPE] = [1, 2, 3, 10];
const operator = (name, inputs, outputs, ...fields) =>
  table(CODES[name], CODES[name], table(...fields), inputs, outputs);
const tensor = (name, sizes = [2], type = INT8, ...more) => table(name, sizes, type, ...more);
const graph = (name, ...fields) => table(name, [table(name, ...fields)]);
const file = (regions, version = [1, 0, 0]) => flatBuffer(table(table(...version), regions));
const fromXToY = (operators, tensors = [tensor("x"), tensor("t"), tensor("y")]) =>
  file([graph("main", operators, tensors, ["x"], ["y"])]);

test("every operator comes back with its attributes", () => {
  for (const entry of ENTRIES) {
    const body = new RegExp(`^  func.func @${entry}\\([^]*?^  }`, "m").exec(sample)[0].replace(entry, "main");
    const variables = sample.match(/^ {2}tosa.variable .*/gm).join("\n");
    assert.equal(roundTrip(sample, { entry }), printed(`${variables}\n${body}`));
  }
});

test("constants of every element type come back", () => {
  const floats = ["f32", "f16", "bf16", "f8E4M3FN", "f8E5M2", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN"];
  for (const [element, ...items] of [
    ["i1", true, false, true],
    ["i48", -(2 ** 47), 5, 2 ** 47 - 1],
    ["f8E8M0FNU", "0.5", "1.0", "4.0"],
    ["!tosa.mxint8", '"0x7F"', '"0x80"', '"0x00"'],
    ...["i4", "i8", "i16", "i32", "i64"].map((type) => [type, -8, 7, -1]),
    ...floats.map((type) => [type, "-1.5", "0.5", "3.0"]),
  ])
    for (const value of [`[${items}]`, items[0]]) {
      const source = program("identity", [constant(value, `3x${element}`)], `3x${element}`);
      assert.equal(roundTrip(source), printed(source));
    }
});

test("dynamic and unranked tensors, and shapes of rank 0, come back", () => {
  for (const source of [program("abs", ["?x3xf32"], "*xf32"), program("reshape", ["1xi8", shape()], "i8")])
    assert.equal(roundTrip(source), printed(source));
});

test("weights in a resource are written", () => {
  const source = program("abs", [constant(0, "2xi16")], "2xi16").replace("dense<0>", "dense_resource<w>");
  assert.match(
    roundTrip(`${source}\n{-# dialect_resources: {builtin: {w: "0x020000000100FEFF"}} #-}`),
    /dense<\[1, -2\]>/,
  );
  assert.match(
    refusal(() => lab.toTosa(source)),
    /elided/,
  );
});

test("a region's values from outside are passed in or repeated", () => {
  const T = "tensor<1xi32>";
  const source = `func.func @main(%x: ${T}, %limit: ${T}) -> ${T} {
    %one = ${constant(1, "1xi32").text}
    %size = tosa.dim %limit {axis = 0 : i32} : (${T}) -> !tosa.shape<1>
    %0 = tosa.while_loop (%a = %x) : (${T}) -> ${T} {
      %go = tosa.greater %limit, %a : (${T}, ${T}) -> tensor<1xi1>
      tosa.yield %go : tensor<1xi1>
    } do {
    ^bb0(%a: ${T}):
      %first = tosa.equal %a, %x : (${T}, ${T}) -> tensor<1xi1>
      %step = tosa.cond_if %first : tensor<1xi1> -> ${T} {
        tosa.yield %one : ${T}
      } else {
        %same = tosa.reshape %a, %size : (${T}, !tosa.shape<1>) -> ${T}
        tosa.yield %same : ${T}
      }
      %next = tosa.add %a, %step : (${T}, ${T}) -> ${T}
      tosa.yield %next : ${T}
    }
    return %0 : ${T}
  }`;
  assert.deepEqual([...lab.run(roundTrip(source), { inputs: ["[2]", "[20]"] }).results[0].data], [24]);
});

test("the version is 1.0 unless the graph or the caller needs 1.1", () => {
  const dynamic = `func.func @main(%x: tensor<3xi8>) -> tensor<9xi8> {
    %0 = tosa.dim %x {axis = 0 : i32} : (tensor<3xi8>) -> !tosa.shape<1>
    %1 = tosa.tile %x, %0 : (tensor<3xi8>, !tosa.shape<1>) -> tensor<9xi8>
    return %1 : tensor<9xi8>
  }`;
  const folded = lab.opt(dynamic, ["--tosa-fold-shapes"]).text;
  assert.deepEqual(lab.toTosa(dynamic), lab.toTosa(dynamic, { version: "1.1" }));
  assert.deepEqual(lab.toTosa(folded), lab.toTosa(folded, { version: "1.0" }));
  assert.notDeepEqual(lab.toTosa(folded), lab.toTosa(folded, { version: "1.1" }));
  assert.match(
    refusal(() => lab.toTosa(dynamic, { version: "1.0" })),
    /^2:10: .*--tosa-fold-shapes/,
  );
  assert.equal(failureOf(() => lab.toTosa(folded, { version: "0.80" })).code, "bad-option");
});

test("what the format cannot hold is refused", () => {
  for (const [source, message] of [
    [program("abs", ["2xf64"], "2xf64"), /'f64'/],
    [program("cast", ["2xui8"], "2xf32"), /signless/],
    [program("abs", ["3000000000xi8"], "*xi8"), /32 bits/],
    ["func.func @main(%x: i32) { return }", /'i32'/],
    ["func.func @main(%x: tensor<i8>) { %0 = arith.addi %x, %x : tensor<i8>  return }", /'arith.addi'/],
    ["func.func @a() { return } func.func @b() { return }", /@main/],
  ])
    assert.match(
      refusal(() => lab.toTosa(source)),
      message,
    );
  const huge = "100000x100000xf32";
  assert.equal(failureOf(() => lab.toTosa(program("abs", [constant("1.0", huge)], huge))).code, "limit");
});

test("a dynamic size reads from -1 and from 0", () => {
  const bytes = fromXToY([operator("abs", ["x"], ["y"])], [tensor("x", [-1, 2]), tensor("y", [0, 2])]);
  assert.match(lab.fromTosa(bytes), /\(tensor<\?x2xi8>\) -> tensor<\?x2xi8>/);
});

test("int4 is packed low half first", () => {
  const tensors = [tensor("x"), tensor("y", [3], INT4, Uint8Array.of(0xf1, 0x08))];
  assert.match(lab.fromTosa(fromXToY([operator("const", [], ["y"])], tensors)), /dense<\[1, -1, -8\]>/);
});

test("operators may come in any order, and a shape may be a tensor", () => {
  const size = tensor("s", [1], SHAPE, new Uint8Array(BigInt64Array.of(2n).buffer));
  const operators = [operator("reshape", ["x", "s"], ["y"]), operator("const_shape", [], ["s"])];
  const bytes = fromXToY(operators, [tensor("x"), size, tensor("y")]);
  assert.equal(lab.fromTosa(bytes).trim(), printed(program("reshape", ["2xi8", shape(2)], "2xi8")));
});

test("copies to and from a variable's tensor write and read it", () => {
  const variable = tensor("t", [2], INT8, Uint8Array.of(1, 2), 1, 0, "state");
  const operators = [operator("identity", ["t"], ["y"]), operator("abs", ["x"], ["t"])];
  const text = lab.fromTosa(fromXToY(operators, [tensor("x"), variable, tensor("y")]));
  assert.match(
    text,
    /variable @state = dense<\[1, 2\]>[^]*%0 = tosa.variable_read[^]*variable_write @state, %1[^]*return %0/,
  );
});

test("a malformed graph is refused by name", () => {
  const branch = (name, inner) =>
    graph(name, [operator("if", ["c"], [], inner, inner)], [tensor("c", [], BOOL, "\x01")]);
  const doubling = Array.from({ length: 60 }, (_, depth) => branch(`g${depth}`, `g${depth + 1}`));
  for (const [bytes, message] of [
    [fromXToY([operator("abs", ["t"], ["y"]), operator("abs", ["y"], ["t"])]), /cycle through 'y'/],
    [fromXToY([operator("abs", ["z"], ["y"])]), /'z' is undefined/],
    [fromXToY([operator("abs", ["t"], ["y"])]), /gives 't' a value/],
    [fromXToY([operator("abs", ["y"], ["x"])]), /'x' is given twice/],
    [fromXToY([operator("abs", ["x", "x"], ["y"])]), /expected 1 operands/],
    [fromXToY([operator("const", [], ["y"])]), /0 bytes of data/],
    [fromXToY([operator("assert_equal_shape", [], [])]), /ASSERT_EQUAL_SHAPE/],
    [fromXToY([], [tensor("x", [2], 99)]), /element type 99/],
    [file([branch("main", "main")]), /contains itself/],
    [file([branch("main", "other")]), /'other' is undefined/],
    [file([...doubling, graph("g60")]), /corrupt/],
    [file([graph("main")], [0, 80, 0]), /version 0\.80\.0/],
    [Buffer.from("func.func @main()"), /not a \.tosa file/],
  ])
    assert.match(
      refusal(() => lab.fromTosa(bytes)),
      message,
    );
});

test("a truncated file is refused", () => {
  const bytes = lab.toTosa(sample, { entry: "control" });
  // The last byte ends a string, and is never read.
  for (let size = 8; size < bytes.length - 1; size++)
    assert.match(
      refusal(() => lab.fromTosa(bytes.subarray(0, size))),
      /truncated/,
    );
});

test("a corrupt file is refused, or reads as valid IR", () => {
  const { below } = random(6);
  for (const bytes of ENTRIES.map((entry) => lab.toTosa(sample, { entry })))
    for (let round = 0; round < 400; round++) {
      const damaged = bytes.with(below(bytes.length), below(256));
      let text = "";
      try {
        text = lab.fromTosa(damaged);
      } catch (error) {
        assert.equal(error.code, "invalid-ir");
      }
      lab.opt(text);
    }
});

test("the reader stays in bounds under the sanitizers", () => {
  for (const entry of ENTRIES) {
    const input = lab.toTosa(sample, { entry });
    const counts = execFileSync(join(root, "build/sanitized/fuzz_tosa"), ["1", "1500"], { input, encoding: "utf8" });
    assert.match(counts, /^[1-9]\d* read, [1-9]\d* refused/);
  }
});

test("passlab translate goes both ways, and leaves no file after a failure", (context) => {
  const folder = scratchFolder(context);
  const passlab = (...words) => command(words, { cwd: folder });
  const source = program("abs", ["2xi8"], "2xi8");
  writeFileSync(join(folder, "good.mlir"), source);
  writeFileSync(join(folder, "bad.mlir"), source.replaceAll("i8", "i7"));
  assert.equal(passlab("translate", "good.mlir", "-o", "good.tosa").status, 0);
  assert.equal(passlab("translate", "good.tosa").stdout.trim(), printed(source));
  assert.equal(passlab("opt", "good.tosa").stdout.trim(), printed(source));
  const { status, stderr } = passlab("translate", "bad.mlir", "-o", "bad.tosa");
  assert.equal(status, 1);
  assert.match(stderr, /^bad.mlir:1:1: error: .*'i7'/);
  assert.deepEqual(readdirSync(folder).sort(), ["bad.mlir", "good.mlir", "good.tosa"]);
});
