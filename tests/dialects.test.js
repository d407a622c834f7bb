// tests/dialects/NAME.mlir holds a sample of every op of a dialect, exactly as it prints.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { lab } from "./lab.js";

for (const { name, ops } of lab.dialects()) {
  const sample = () => readFileSync(new URL(`dialects/${name}.mlir`, import.meta.url), "utf8").trimEnd();
  const generic = () => lab.opt(sample(), ["--mlir-print-op-generic"]).text;

  test(`${name}: the sample has every op of the table`, () => {
    const text = generic();
    assert.deepEqual(
      ops.map((op) => op.name).filter((op) => !text.includes(`"${op}"(`)),
      [],
    );
  });
  test(`${name}: the sample prints as it is written`, () => assert.equal(lab.opt(sample()).text.trimEnd(), sample()));
  test(`${name}: the generic form reads back`, () => assert.equal(lab.opt(generic()).text.trimEnd(), sample()));
}
