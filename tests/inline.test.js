import assert from "node:assert/strict";
import { test } from "node:test";
import { failureOf, lab } from "./lab.js";

/** Functions @f0 to @f(depth), where each adds 1 and then calls the next `calls` times. */
function nestedCalls(depth, calls, attributesOf = () => "") {
  const functions = Array.from({ length: depth + 1 }, (_, level) => {
    const count = level < depth ? calls : 0;
    const body = Array.from({ length: count }, (_, i) => `%v${i + 1} = call @f${level + 1}(%v${i}) : (i32) -> i32`);
    return `func.func ${level ? "private" : ""} @f${level}(%x: i32) -> i32 ${attributesOf(level)} {
      %one = arith.constant 1 : i32
      %v0 = arith.addi %x, %one : i32
      ${body.join("\n")}
      return %v${count} : i32
    }`;
  });
  return functions.join("\n");
}

test("a long chain of calls is inlined whole", () => {
  const { text } = lab.opt(nestedCalls(5000, 1), ["--inline"]);
  assert.doesNotMatch(text, /call|private/);
  assert.equal(lab.run(text, { inputs: [0] }).results[0].data[0], 5001);
});

test("a long chain is also inlined into a function that stays", () => {
  const source = nestedCalls(300, 1, (level) => (level === 1 ? "attributes {no_inline}" : ""));
  const { text } = lab.opt(source, ["--inline"]);
  assert.deepEqual(text.match(/call @\w+/g), ["call @f1"]);
  assert.equal(lab.run(text, { inputs: [0] }).results[0].data[0], 301);
});

test("inlining that doubles the program at each level ends at a limit", () => {
  const { code } = failureOf(() => lab.opt(nestedCalls(40, 2), ["--strip-debuginfo", "--inline=default-pipeline="]));
  assert.equal(code, "limit");
});

test("a callee that never returns ends its caller's block", () => {
  const source = `
    func.func private @stop() -> i32 { ub.unreachable }
    func.func @main() -> i32 {
      %0 = call @stop() : () -> i32
      return %0 : i32
    }`;
  assert.match(lab.opt(source, ["--inline"]).text, /@main\(\) -> i32 {\s+ub\.unreachable\s+}/);
});

test("symbols that an unknown op's region names are kept", () => {
  const source = `
    func.func private @used()
    func.func private @unused()
    "other.table"() ({ "other.use"() {name = @used} : () -> () }) : () -> ()`;
  assert.deepEqual(lab.opt(source, ["--symbol-dce"]).text.match(/private @\w+/g), ["private @used"]);
});
