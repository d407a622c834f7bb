// Prints docs/passes.md from the pass table. A test fails when the page is out of date; `make docs` rewrites it.
import { load } from "passlab";

console.log(`# Passes

This page is made from the pass table by \`make docs\`. Give options as \`--pass='a=1 b=2'\`, or in a pipeline as
\`pass{a=1 b=2}\`. [Lowering HLO](lowering-hlo.md) and [TOSA](tosa.md) describe the passes that mlir-opt lacks, and
[Compatibility](compatibility.md) lists where the others differ from it.`);

for (const { name, alias, summary, options } of (await load()).passes()) {
  console.log(`\n## --${name}\n\n${summary}${alias ? ` Also \`--${alias}\`.` : ""}`);
  if (options.length) console.log("\n| Option | Default | Meaning |\n| --- | --- | --- |");
  for (const option of options) {
    const choices = option.choices.length
      ? ` One of ${option.choices.map((choice) => `\`${choice}\``).join(", ")}.`
      : "";
    console.log(`| \`${option.name}\` | ${option.default && `\`${option.default}\``} | ${option.summary}${choices} |`);
  }
}
