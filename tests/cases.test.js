// Each tests/cases/NAME.mlir starts with `// flags: ...` and must give NAME.out, in wasm and natively under the
// sanitizers. A case that only checks its expected-error comments has no .out file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { lab } from "./lab.js";

const folder = new URL("cases/", import.meta.url);
const sanitized = fileURLToPath(new URL("../build/sanitized/opt", import.meta.url));

for (const name of readdirSync(folder).filter((file) => file.endsWith(".mlir"))) {
  const source = readFileSync(new URL(name, folder), "utf8");
  const flags = (/^\/\/ flags:(.*)/.exec(source)[1].match(/(?:[^\s']|'[^']*')+/g) ?? []).map((flag) =>
    flag.replaceAll("'", ""),
  );
  const expected = new URL(name.replace(/mlir$/, "out"), folder);
  const holds = (text) => {
    if (existsSync(expected)) assert.equal(text.trimEnd(), readFileSync(expected, "utf8").trimEnd());
    else assert.ok(flags.includes("--verify-diagnostics") && source.includes("expected-"), "the case checks nothing");
  };
  test(`${name} in wasm`, () => holds(lab.opt(source, flags).text));
  test(`${name} under the sanitizers`, () =>
    holds(execFileSync(sanitized, ["-", ...flags], { input: source, encoding: "utf8" })));
}
