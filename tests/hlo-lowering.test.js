// The loop pass and the i1 pass.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lab } from "./lab.js";

function transform(source, flag, verdict = "equivalent") {
  const { text } = lab.opt(source, [flag]);
  assert.equal(lab.check(source, text, { entry: "main", maxSteps: 5000 }).verdict, verdict);
  return text;
}

/** A loop over 8-bit integers that sums its counter. `limit` is a number, or %n for an argument. */
function loop({ element = "i8", direction = "LT", limit = 100, step = 1, start = "%x", nextLimit = "%l" }) {
  const type = `tensor<${element}>`;
  const constant = (name, value) =>
    String(value).startsWith("%")
      ? `${name} = stablehlo.convert ${value} : ${type}`
      : `${name} = stablehlo.constant dense<${value}> : ${type}`;
  return `func.func @main(%x: ${type}${limit === "%n" ? `, %n: ${type}` : ""}) -> (${type}, ${type}) {
  ${constant("%start", start)}\n${constant("%limit", limit)}
  %r:3 = stablehlo.while(%sum = %x, %i = %start, %l = %limit) : ${type}, ${type}, ${type}
  cond {
    %go = func.call @test(%i, %l) : (${type}, ${type}) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = func.call @advance(%i) : (${type}) -> ${type}
    %total = stablehlo.add %sum, %i : ${type}
    stablehlo.return %total, %next, ${nextLimit} : ${type}, ${type}, ${type}
  }
  return %r#0, %r#1 : ${type}, ${type}
}
func.func private @test(%a: ${type}, %b: ${type}) -> tensor<i1> {
  %go = stablehlo.compare ${direction}, %a, %b : (${type}, ${type}) -> tensor<i1>
  return %go : tensor<i1>
}
func.func private @advance(%a: ${type}) -> ${type} {
  ${constant("%step", step)}
  %b = stablehlo.add %step, %a : ${type}
  return %b : ${type}
}`;
}

for (const [name, options, expected] of [
  ["a unit step", {}, "for"],
  ["an uneven step", { step: 7 }, "for"],
  ["an inclusive limit", { direction: "LE", step: 5 }, "for"],
  ["an unsigned counter", { element: "ui8", limit: 200, step: 9 }, "for"],
  ["a limit known only at run time", { element: "i4", limit: "%n" }, "for"],
  ["a known start that just avoids wrapping", { start: 27, limit: 127, step: 50 }, "for"],
  ["a counter that can wrap", { limit: 120, step: 51 }, "while"],
  ["an unknown limit with a long step", { element: "i4", limit: "%n", step: 3 }, "while"],
  ["a negative step", { step: -1 }, "while"],
  ["a limit that moves", { nextLimit: "%total" }, "while"],
  ["a test for inequality", { direction: "NE" }, "while"],
]) {
  for (const dialect of ["stablehlo", "mhlo"]) {
    test(`${dialect}.while with ${name} becomes scf.${expected}`, () => {
      const text = transform(loop(options).replaceAll("stablehlo", dialect), "--mhlo-control-flow-to-scf");
      assert.deepEqual(text.match(/\w+\.(while|for)\b/g), [`scf.${expected}`]);
      assert.doesNotMatch(text, dialect === "mhlo" ? /stablehlo/ : /mhlo/);
    });
  }
}

test("a loop that carries one tuple becomes scf.for with no tuple", () => {
  const [one, pair] = ["tensor<i8>", "tuple<tensor<i8>, tensor<i8>>"];
  const members = (of) =>
    `%i = mhlo.get_tuple_element ${of}[0] : (${pair}) -> ${one}\n%s = mhlo.get_tuple_element ${of}[1] : (${pair}) -> ${one}`;
  const text = transform(
    `func.func @main(%x: ${one}) -> (${one}, ${one}) {
    %ten = mhlo.constant dense<10> : ${one}
    %t = mhlo.tuple %x, %x : ${pair}
    %r = "mhlo.while"(%t) ({ ^bb0(%a: ${pair}): ${members("%a")}
      %go = mhlo.compare GT, %ten, %i : (${one}, ${one}) -> tensor<i1>
      mhlo.return %go : tensor<i1>
    }, { ^bb0(%a: ${pair}): ${members("%a")}
      %j = mhlo.add %i, %ten : ${one}\n%u = mhlo.xor %s, %i : ${one}\n%b = mhlo.tuple %j, %u : ${pair}
      mhlo.return %b : ${pair}
    }) : (${pair}) -> ${pair}
    ${members("%r")}
    return %i, %s : ${one}, ${one} }`,
    "--mhlo-control-flow-to-scf",
  );
  assert.match(text, /scf\.for/);
  assert.doesNotMatch(text, /tuple/);
});

test("a case takes its last branch for any index out of range", () => {
  const branch = (value) =>
    `{ %k = stablehlo.constant dense<${value}> : tensor<i8>\n stablehlo.return %k : tensor<i8> }`;
  const text = transform(
    `func.func @main(%x: tensor<i8>, %p: tensor<i1>) -> (tensor<i8>, tensor<i8>) {
    %i = stablehlo.convert %x : (tensor<i8>) -> tensor<i32>
    %a = "stablehlo.case"(%i) (${[5, 6, 7].map(branch)}) : (tensor<i32>) -> tensor<i8>
    %b = "stablehlo.if"(%p) (${[1, 2].map(branch)}) : (tensor<i1>) -> tensor<i8>
    return %a, %b : tensor<i8>, tensor<i8> }`,
    "--mhlo-control-flow-to-scf",
  );
  assert.deepEqual(text.match(/scf\.(index_switch|if)/g), ["scf.index_switch", "scf.if"]);
});

const MASK = "tensor<3xi1>";
for (const [name, body, casts] of [
  ["not", `%r = stablehlo.not %a : ${MASK}`, 0],
  ["add", `%r = stablehlo.add %a, %b : ${MASK}`, 0],
  [
    "a constant",
    `%k = stablehlo.constant dense<[true, false, true]> : ${MASK}\n%r = stablehlo.xor %a, %k : ${MASK}`,
    0,
  ],
  ["select", `%r = stablehlo.select %a, %b, %a : ${MASK}, ${MASK}`, 1],
  [
    "comparisons in a row",
    `%c = stablehlo.compare LT, %a, %b : (${MASK}, ${MASK}) -> ${MASK}\n%r = stablehlo.compare EQ, %c, %a : (${MASK}, ${MASK}) -> ${MASK}`,
    3,
  ],
  ["arith.addi", `%r = arith.addi %a, %b : ${MASK}`, 3],
  [
    "a reduction",
    `%k = stablehlo.constant dense<false> : tensor<i1>
    %s = stablehlo.reduce(%a init: %k) applies stablehlo.or across dimensions = [0] : (${MASK}, tensor<i1>) -> tensor<i1>
    %r = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<i1>) -> ${MASK}`,
    undefined,
  ],
]) {
  test(`i1 to i8: ${name}`, () => {
    const text = transform(
      `func.func @main(%a: ${MASK}, %b: ${MASK}) -> ${MASK} {\n${body}\nreturn %r : ${MASK}\n}`,
      "--legalize-i1-types",
    );
    assert.match(text, /@main\(%arg0: tensor<3xi8>, %arg1: tensor<3xi8>\) -> tensor<3xi8>/);
    assert.doesNotMatch(text, /constant.*i1>/);
    if (casts !== undefined) assert.equal(text.match(/convert|extui|trunci/g)?.length ?? 0, casts);
  });
}

test("i1 to i8: unknown ops and their regions change, while scalars, vectors and unranked tensors stay", () => {
  const types = (element) => `tensor<?x${element}>, i1, vector<2xi1>, tensor<*xi1>`;
  const source = (element) =>
    `%0:4 = "t.t"() ({ ^bb0(%a: tensor<${element}>): "t.end"(%a) : (tensor<${element}>) -> () }) : () -> (${types(element)})`;
  assert.equal(lab.opt(source("i1"), ["--tf-jitrt-legalize-i1-types"]).text, lab.opt(source("i8")).text);
});
