import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "passlab";
import { failureOf, lab } from "./lab.js";

const SOURCE = `func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %b = arith.addi %a, %zero : i32
  return %b : i32
}`;
const FOLDED = "module {\n  func.func @f(%arg0: i32) -> i32 {\n    return %arg0 : i32\n  }\n}\n\n";

test("text and bytes give the same result", () => {
  assert.deepEqual(lab.opt(SOURCE, ["--canonicalize"]), { text: FOLDED, diagnostics: [], log: "" });
  assert.equal(lab.opt(new TextEncoder().encode(SOURCE), ["-canonicalize"]).text, FOLDED);
});

test("text with much that is not ASCII arrives whole", () => {
  assert.equal(lab.opt(`// ${"尺".repeat(9000)}\n${SOURCE}`, ["--canonicalize"]).text, FOLDED);
});

test("load takes a URL, bytes or a compiled module", async () => {
  const url = new URL(import.meta.resolve("passlab/passlab.wasm"));
  for (const wasm of [url, readFileSync(url), await WebAssembly.compile(readFileSync(url))])
    assert.equal((await load({ wasm })).opt(SOURCE, ["--canonicalize"]).text, FOLDED);
  await assert.rejects(load({ wams: url }), { code: "bad-option" });
});

test("an error has a place and notes, and leaves the instance usable", () => {
  const error = failureOf(() => lab.opt(SOURCE.replace("%a, %zero : i32", "%a, %zero : i64")));
  assert.equal(error.code, "invalid-ir");
  const [{ severity, line, column, notes }] = error.diagnostics;
  assert.deepEqual(
    [severity, line, column, notes],
    ["error", 3, 19, [{ message: "prior use here", line: 1, column: 14 }]],
  );
  assert.equal(lab.opt(SOURCE, ["--canonicalize"]).text, FOLDED);
});

test("a pipeline nests, and passes take options in it", () => {
  assert.equal(
    lab.opt(SOURCE, ["--pass-pipeline=builtin.module(func.func(cse, canonicalize{top-down=false}))"]).text,
    FOLDED,
  );
  assert.equal(
    lab.opt(SOURCE, ["--pass-pipeline", "builtin.module(any(canonicalize{max-iterations=0}))"]).text,
    lab.opt(SOURCE).text,
  );
});

for (const [flags, message] of [
  [["--canonicalise"], /did you mean 'canonicalize'/],
  [["--mlir-print-op-generik"], /did you mean 'mlir-print-op-generic'/],
  [["--one-shot-bufferize"], /does not have MLIR's pass 'one-shot-bufferize'/],
  [["--arith-expand=include-bf61"], /did you mean 'include-bf16'/],
  [["--arith-expand=bf16-rounding=up"], /one of: nearest-even ties-up-saturate/],
  [["--canonicalize=max-iterations=many"], /an integer/],
  [["--pass-pipeline=cse"], /builtin\.module\(cse\)/],
  [["--pass-pipeline=builtin.module(cse"], /lacks the '\)'/],
  [["--cse", "--pass-pipeline=builtin.module(cse)"], /cannot be used with other passes/],
  [["cse"], /start with a dash/],
]) {
  test(`${flags.join(" ")} is refused`, () => {
    const error = failureOf(() => lab.opt(SOURCE, flags));
    assert.equal(error.code, "bad-option");
    assert.match(error.message, message);
  });
}

test("dumps go to the log, after every pass or only after a change", () => {
  const banners = (flag) => lab.opt(SOURCE, ["--canonicalize", "--cse", flag]).log.match(/IR Dump.*\)/g);
  assert.deepEqual(banners("--mlir-print-ir-after-all"), [
    "IR Dump After Canonicalizer (canonicalize)",
    "IR Dump After CSE (cse)",
  ]);
  assert.deepEqual(banners("--mlir-print-ir-after-change"), ["IR Dump After Canonicalizer (canonicalize)"]);
  assert.match(lab.opt(SOURCE, ["--cse", "--mlir-timing"]).log, /Parser\n.*CSE\n.*Output\n.*100\.0%\) {2}Total/);
});

test("large constants are elided on request, but splats are not", () => {
  const { text } = lab.opt('"t.t"() {a = dense<[1, 2, 3]> : tensor<3xi8>, b = dense<1> : tensor<3xi8>} : () -> ()', [
    "--mlir-elide-elementsattrs-if-larger=2",
  ]);
  assert.match(text, /a = dense_resource<__elided__> : tensor<3xi8>, b = dense<1> : tensor<3xi8>/);
});

test("a split file goes on past a bad part, and reports lines of the whole file", () => {
  const error = failureOf(() =>
    lab.opt(`oops\n// -----\n${SOURCE}\n// -----\n%a = `, ["--split-input-file", "--canonicalize"]),
  );
  assert.deepEqual(
    error.diagnostics.map(({ line }) => line),
    [1, 9],
  );
  assert.equal(error.text, `// -----\n${FOLDED}// -----\n`);
});

test("--verify-diagnostics fails on a missing and on an unexpected diagnostic", () => {
  assert.match(
    failureOf(() => lab.opt(`${SOURCE} // expected-error {{boom}}`, ["--verify-diagnostics"])).message,
    /"boom" was not produced/,
  );
  assert.match(failureOf(() => lab.opt("oops", ["--verify-diagnostics"])).message, /unexpected error/);
});

test("passes() describes each option", () => {
  const { options } = lab.passes().find(({ name }) => name === "arith-expand");
  assert.deepEqual(options.find(({ name }) => name === "bf16-rounding").choices, ["nearest-even", "ties-up-saturate"]);
});
