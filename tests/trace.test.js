import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { failureOf, lab } from "./lab.js";

const SOURCE = `func.func @f(%x: i32, %c: i1) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %same = arith.addi %b, %zero : i32
  %out = arith.select %c, %same, %x : i32
  return %out, %a : i32, i32
}`;

const textOf = (view) => view.map(({ text }) => text).join("\n");
const bodyOf = (view) => view.slice(2, -2).map(({ text }) => text.trim());
const lastView = (source, flags) => {
  const trace = lab.trace(source, flags);
  return trace.view(trace.steps.length - 1);
};
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

test("each step has the text that opt gives, and its op count", () => {
  const flags = ["--cse", "--cse", "--canonicalize"];
  const { steps } = lab.trace(SOURCE, flags);
  assert.deepEqual(
    steps.map(({ pass, changed, opCount }) => [pass, changed, opCount]),
    [
      ["", false, 7],
      ["cse", true, 6],
      ["cse", false, 6],
      ["canonicalize", true, 4],
    ],
  );
  steps.forEach(({ text, milliseconds }, index) => {
    assert.equal(text, lab.opt(SOURCE, flags.slice(0, index)).text);
    assert.ok(milliseconds >= 0 && milliseconds < 60_000);
  });
});

test("views keep the source's names, one rewrite at a time and in any order", () => {
  const trace = lab.trace(SOURCE, ["--cse", "--canonicalize"]);
  assert.deepEqual(
    trace.steps[2].rewrites.map(({ name }) => name),
    ["fold", "erase-dead"],
  );
  assert.match(trace.steps[2].rewrites[0].explanation, /existing value/);
  const rest = ["%a = arith.muli %x, %x : i32", "%out = arith.select %c, %a, %x : i32", "return %out, %a : i32, i32"];
  assert.deepEqual(bodyOf(trace.view(2)), rest);
  assert.deepEqual(bodyOf(trace.view(2, 1)), ["%zero = arith.constant 0 : i32", ...rest]);
  assert.deepEqual(trace.view(2, 0), trace.view(1));
  assert.equal(textOf(trace.view(0)), `module {\n${SOURCE.replace(/^/gm, "  ")}\n}`);
  assert.equal(failureOf(() => trace.view(2, 3)).code, "bad-option");
});

test("an op's sources include those of the ops that it replaced", () => {
  const view = lastView(SOURCE, ["--cse", "--canonicalize"]);
  assert.deepEqual(
    view.slice(2, -2).map(({ sources }) => sources),
    [[3, 4, 5], [6], [7]],
  );
});

test("numbers stay put, and a new op takes over the name of the one that it replaces", () => {
  const source = `func.func @f(%arg0: i8) -> i8 {
    %0 = arith.subi %arg0, %arg0 : i8
    %1 = arith.constant 2 : i8
    %2 = arith.muli %1, %1 : i8
    %3 = arith.xori %arg0, %2 : i8
    return %3 : i8
  }`;
  assert.deepEqual(bodyOf(lastView(source, ["--canonicalize"])), [
    "%2 = arith.constant 4 : i8",
    "%3 = arith.xori %arg0, %2 : i8",
    "return %3 : i8",
  ]);
});

test("values of one name that end up in one scope are told apart", () => {
  const branch = (value) => `{ %k = arith.constant ${value} : i8\n "use.it"(%k) : (i8) -> () }`;
  const source = `func.func private @g(%x: i8) -> i8 { %k = arith.muli %x, %x : i8\n return %k : i8 }
    func.func @f(%c: i1, %x: i8) -> i8 {
      scf.if %c ${branch(1)} else ${branch(2)}
      %y = call @g(%x) : (i8) -> i8
      %k = arith.addi %y, %x : i8
      return %k : i8
    }`;
  const flags = ["--inline", "--canonicalize"];
  assert.equal(lab.opt(textOf(lastView(source, flags))).text, lab.opt(source, flags).text);
});

test("a pass that is anchored on functions is one step", () => {
  const source = SOURCE + SOURCE.replace("@f", "@g");
  const flags = ["--pass-pipeline=builtin.module(func.func(cse,canonicalize{top-down=false max-iterations=10}))"];
  const { steps } = lab.trace(source, flags);
  assert.deepEqual(
    steps.slice(1).map(({ pass, anchors, options, opCount }) => [pass, anchors, options, opCount]),
    [
      ["cse", ["func.func"], {}, 12],
      ["canonicalize", ["func.func"], { "top-down": "false" }, 8],
    ],
  );
  assert.equal(steps[2].text, lab.opt(source, flags).text);
});

test("on every case with passes, the trace ends where opt does, and its last view is the same program", () => {
  const folder = new URL("cases/", import.meta.url);
  const canonical = (text) => lab.opt(text, ["--mlir-print-local-scope"]).text;
  let traced = 0;
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".mlir"))) {
    const source = readFileSync(new URL(name, folder), "utf8");
    const flags = /^\/\/ flags: (.*)/.exec(source)?.[1].split(/ +(?=--)/) ?? [];
    if (!flags.length || flags.some((flag) => /split-input|verify-diag|mlir-|['"]/.test(flag))) continue;
    const trace = lab.trace(source, flags);
    assert.equal(trace.steps.at(-1).text, lab.opt(source, flags).text, name);
    const view = textOf(trace.view(trace.steps.length - 1));
    assert.equal(canonical(view), canonical(trace.steps.at(-1).text), name);
    traced++;
  }
  assert.ok(traced >= 5);
});

test("text that is not ASCII survives an edit of its line", () => {
  const source = `func.func @f(%x: i8) {
    %zero = arith.constant 0 : i8
    %y = arith.addi %x, %zero : i8
    "other.op"(%y) {a = #other.note<"é😀">} : (i8) -> ()
    return
  }`;
  assert.equal(bodyOf(lastView(source, ["--canonicalize"]))[0], '"other.op"(%x) {a = #other.note<"é😀">} : (i8) -> ()');
});

const GROWING = {
  "ops in a block": (count) => `func.func @f(%v0: i32) -> i32 {
    %zero = arith.constant 0 : i32
    ${lines(count, (i) => `%v${i + 1} = arith.addi %v${i}, %zero : i32`)}
    return %v${count} : i32 }`,
  "operands of one op": (count) => `func.func @f(%x: i32) {
    %zero = arith.constant 0 : i32
    ${lines(count, (i) => `%v${i} = arith.addi %x, %zero : i32`)}
    "use.all"(${Array.from({ length: count }, (_, i) => `%v${i}`)}) : (${Array(count).fill("i32")}) -> ()
    return }`,
  blocks: (count) => `func.func @f() {
    ${lines(count, (i) => `"some.op"() : () -> ()\n cf.br ^b${i}\n^b${i}:`)}
    return }`,
};

for (const [shape, make] of Object.entries(GROWING)) {
  test(`the edits grow with the changes, not with the ${shape}`, () => {
    const [small, large] = [100, 1000].map((count) => lab.trace(make(count), ["--canonicalize"]).steps[1].rewrites);
    const bytesPerEdit = (rewrites) => {
      const edits = rewrites.flatMap((rewrite) => rewrite.edits);
      return JSON.stringify(edits).length / edits.length;
    };
    assert.ok(large.length >= 1000);
    assert.ok(bytesPerEdit(large) < 1.5 * bytesPerEdit(small), `${bytesPerEdit(small)} then ${bytesPerEdit(large)}`);
  });
}

test("the dataflow graph names each operand's producer", () => {
  assert.equal(lab.trace(SOURCE).steps[0].dataflow, undefined);
  const { steps } = lab.trace(SOURCE, ["--cse", "--canonicalize", "--cse"], { dataflow: true });
  const [func, multiply, select] = steps[3].dataflow;
  assert.deepEqual([func.name, multiply.name, select.parent], ["func.func", "arith.muli", func.op]);
  assert.deepEqual(select.operands, [
    { op: func.op, isArgument: true, name: "%c" },
    { op: multiply.op, isArgument: false, name: "%a" },
    { op: func.op, isArgument: true, name: "%x" },
  ]);
});

test("applicablePasses lists exactly the passes that change the text", () => {
  for (const flags of [[], ["--cse"], ["--cse", "--canonicalize"]]) {
    const before = lab.opt(SOURCE, flags).text;
    const changing = lab
      .passes()
      .map(({ name }) => name)
      .filter((name) => lab.opt(before, [`--${name}`]).text !== before);
    assert.deepEqual(lab.applicablePasses(SOURCE, flags), changing);
    assert.equal(changing.includes("cse"), !flags.length);
  }
});

test("failures are those of opt", () => {
  assert.equal(failureOf(() => lab.trace("func.func @f(")).code, "invalid-ir");
  assert.equal(failureOf(() => lab.trace(SOURCE, ["--cs"])).code, "bad-option");
  assert.equal(failureOf(() => lab.trace(SOURCE, ["--split-input-file"])).code, "bad-option");
  assert.equal(failureOf(() => lab.trace(SOURCE, [], { graph: true })).code, "bad-option");
  const flags = ["--canonicalize=max-iterations=1 test-convergence=true"];
  assert.equal(failureOf(() => lab.trace(SOURCE, flags)).code, "pass-failed");
});

test("a view reaches as deep as the IR may nest", () => {
  const source = `${'"some.op"() ({\n'.repeat(900)}"leaf.op"() : () -> ()${"}) : () -> ()\n".repeat(900)}`;
  assert.equal(lab.trace(source).view(0)[901].text, `${" ".repeat(1802)}"leaf.op"() : () -> ()`);
});
