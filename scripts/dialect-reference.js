// Prints docs/dialects.md from the op tables. A test fails when the page is out of date; `make docs` rewrites it.
import { load } from "passlab";

const cell = (/** @type {string} */ text) => text.replaceAll("|", "\\|");
const dialects = (await load()).dialects();

console.log(`# Dialects

This page is made from the op tables by \`make docs\`. Ops, types and attributes of any other dialect are accepted in
generic form and kept as they are. A signature reads \`operands -> results; properties; regions\`, with \`?\` for optional
and \`*\` for variadic; [core/ir/constraint.h](../core/ir/constraint.h) explains the constraints.

${dialects.map(({ name, ops }) => `[${name}](#${name}) (${ops.length})`).join(", ")}`);

for (const { name, twin, summary, ops } of dialects) {
  const exceptions = ops.filter((op) => !op.hasTwin).map((op) => `\`${op.name}\``);
  const twinNote = twin
    ? ` Each op also exists as \`${twin}\`${exceptions.length ? `, except ${exceptions.join(", ")}` : ""}.`
    : "";
  console.log(`\n## ${name}\n\n${summary}${twinNote}\n\n| Op | What it does | Signature |\n| --- | --- | --- |`);
  for (const op of ops)
    console.log(`| \`${op.name}\` | ${cell(op.summary)} | ${op.signature && `\`${cell(op.signature)}\``} |`);
}
