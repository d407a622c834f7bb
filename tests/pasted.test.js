// Text as editors, web pages, logs and old tutorials deliver it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failureOf, lab } from "./lab.js";

const CLEAN = `// naïve
func.func @f(%a: i32) -> i32 attributes {t.t = #t.long<1,
  2>} {
  %b = arith.muli %a, %a : i32
  return %b : i32
}
`;

for (const [name, text] of Object.entries({
  "a byte-order mark": `\uFEFF${CLEAN}`,
  CRLF: CLEAN.replaceAll("\n", "\r\n"),
  tabs: CLEAN.replace("  %b = ", "\t%b\t=\t"),
  "no-break and zero-width spaces": CLEAN.replace("  %b = ", "\u00A0\u200B%b\u202F=\u3000"),
  "no final newline": CLEAN.trimEnd(),
})) {
  test(`${name}: no change`, () => assert.equal(lab.opt(text).text, lab.opt(CLEAN).text));
}

for (const [name, text, line, message] of [
  ["a Markdown fence", `${CLEAN}\`\`\`\n`, 7, /Markdown/],
  ["an opening curly quote", CLEAN.replace("#t.long<1,\n  2>", "“x”"), 2, /curly quote/],
  ["a closing curly quote", CLEAN.replace("#t.long<1,\n  2>", '"x”'), 2, /curly quote/],
  ["an op without its dialect", CLEAN.replace("arith.muli", "muli"), 4, /write 'arith\.muli'/],
  ["a renamed op", CLEAN.replace("arith.muli", "arith.minf"), 4, /write 'arith\.minimumf'/],
  ["a misspelt op", CLEAN.replace("arith.muli", "arith.mulli"), 4, /did you mean 'arith\.muli'/],
  ["a misspelt dialect", CLEAN.replace("arith.muli", "arth.muli"), 4, /did you mean 'arith\.muli'/],
  ["another dialect's own syntax", CLEAN.replace("arith.muli", "llvm.mul"), 4, /--mlir-print-op-generic/],
  ["HTML escapes", CLEAN.replace("i32)", "tensor&lt;i32&gt;)"), 2, /HTML/],
  ["LLVM IR", "; ModuleID = 'a'\n", 1, /LLVM IR/],
  ["bytecode", Uint8Array.of(0x4d, 0x4c, 0xef, 0x52, 0x0d, 0), 1, /bytecode/],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), 1, /UTF-16/],
]) {
  test(`${name}: the message names the cause`, () => {
    const [first] = failureOf(() => lab.opt(text)).diagnostics;
    assert.match(first.message, message);
    assert.equal(first.line, line);
  });
}
