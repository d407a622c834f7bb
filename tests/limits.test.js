import assert from "node:assert/strict";
import { test } from "node:test";
import { loadCore } from "../dist/module.js";
import { opt } from "../dist/opt.js";
import { runVerbs } from "../dist/run.js";
import { failureOf, lab } from "./lab.js";

const attribute = (text) => `"t.t"() {a = ${text}} : () -> ()`;
const nested = (depth, open, middle, close) => open.repeat(depth) + middle + close.repeat(depth);
const deep = {
  regions: (depth) =>
    `func.func @main(%c: i1) { ${nested(depth, "scf.if %c { ", "vector.print %c : i1", " }")} return }`,
  "generic regions": (depth) => nested(depth, '"t.t"() ({ ', "", " }) : () -> ()"),
  arrays: (depth) => attribute(nested(depth, "[", "", "]")),
  types: (depth) => attribute(nested(depth, "tuple<", "i1", ">")),
  locations: (depth) => attribute(`loc(${nested(depth, '"a"(', "unknown", ")")})`),
  parentheses: (depth) => attribute(`affine_map<(i) -> (${nested(depth, "(", "i", ")")})>`),
  sums: (depth) => attribute(`affine_map<(i, j) -> (i${" + j + i".repeat(depth / 2)})>`),
};

for (const [name, make] of Object.entries(deep)) {
  test(`${name} nest 1,000 deep, and far deeper is a limit error`, () => {
    assert.match(lab.opt(make(1000), ["--cse", "--sccp", "--canonicalize", "--inline"]).text, /module/);
    const error = failureOf(() => lab.opt(make(100_000)));
    assert.deepEqual([error.code, /limit of 1000 levels/.test(error.message)], ["limit", true]);
  });
}

test("1,000 nested regions run", () => assert.equal(lab.run(deep.regions(1000), { inputs: ["true"] }).printed, "1\n"));

const doubling = Array.from({ length: 60 }, (_, level) => `#a${level + 1} = [#a${level}, #a${level}]`).join("\n");
for (const [name, source] of Object.entries({
  "input size": new Uint8Array((256 << 20) + 1),
  rank: attribute(`tensor<${"1x".repeat(65)}f32>`),
  "a constant's width": attribute("1 : i100000"),
  "aliases that double": `#a0 = 1\n${doubling}\n${attribute("#a60")}`,
})) {
  test(`past the limit on ${name}`, () => assert.equal(failureOf(() => lab.opt(source)).code, "limit"));
}

test("a splat of 10^12 elements folds without being expanded", () => {
  const type = "tensor<1000000x1000000xf32>";
  const source = `func.func @main() -> ${type} { %a = arith.constant dense<1.5> : ${type}\n %b = arith.mulf %a, %a : ${type}\n return %b : ${type} }`;
  assert.match(lab.opt(source, ["--canonicalize"]).text, /dense<2\.250000e\+00>/);
  assert.equal(failureOf(() => lab.run(source)).code, "limit");
});

test("running out of memory is an error, after which the instance works", () => {
  const wide = "x".repeat(1 << 20);
  const error = failureOf(() =>
    lab.opt(`#a = "${wide}"\n#b = [${Array(64).fill("#a")}]\n${attribute(`[${Array(64).fill("#b")}]`)}`),
  );
  assert.deepEqual([error.code, error.message], ["limit", "ran out of memory"]);
  assert.equal(lab.opt("").text, "module {\n}\n\n");
});

test("ten thousand good and bad calls leave memory flat", async () => {
  const core = await loadCore();
  const { run } = runVerbs(core);
  const good = "func.func @main(%a: i8) -> i8 { %b = arith.divui %a, %a : i8\n return %b : i8 }";
  const calls = [
    () => opt(core, good, ["--canonicalize", "--cse"]),
    () => run(good, { inputs: [3] }),
    () => failureOf(() => opt(core, good.slice(0, 50))),
    () => failureOf(() => opt(core, good, ["--nothing"])),
    () => failureOf(() => run(good, { inputs: [0] })),
  ];
  const state = (rounds) => {
    for (let round = 0; round < rounds; round++) for (const call of calls) call();
    // A leak would push a large block further up long before it grew the memory.
    return core.frame((frame) => [frame.allocate(1 << 20), frame.buffer.byteLength]);
  };
  state(10);
  assert.deepEqual(state(10), state(2000));
});
