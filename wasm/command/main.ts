#!/usr/bin/env node
// Each verb is a module of its own, loaded only when it is used, that exports `main(args)`.
import { readFileSync } from "node:fs";
import { PasslabError } from "../error.js";
import { CommandError, writeOutput } from "./files.js";

const VERBS: Record<string, string> = {
  opt: "Run passes on IR, with mlir-opt's flags.",
  run: "Run a function and print its results.",
  check: "Compare what two versions of a program compute.",
  translate: "Convert between MLIR and .tosa files.",
  serve: "Serve the playground on this machine.",
};

const USAGE = `usage: passlab VERB [ARGUMENTS]

${Object.entries(VERBS)
  .map(([verb, summary]) => `  ${verb.padEnd(11)}${summary}`)
  .join("\n")}

passlab VERB --help says more.
`;

function version(): string {
  return (JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")) as { version: string })
    .version;
}

const [verb = "", ...args] = process.argv.slice(2);
try {
  if (Object.hasOwn(VERBS, verb))
    await ((await import(`./${verb}.js`)) as { main(args: string[]): Promise<void> }).main(args);
  else if (/^--?version$/.test(verb)) writeOutput("-", `passlab ${version()}\n`);
  else if (/^(--?help|-h|help)$/.test(verb)) writeOutput("-", USAGE);
  else throw new CommandError(`${verb ? `unknown verb '${verb}'` : "no verb given"}\n\n${USAGE}`);
} catch (error) {
  const isUsage =
    error instanceof CommandError || (error as { code?: unknown }).code?.toString().startsWith("ERR_PARSE_ARGS");
  if (error instanceof PasslabError) process.stderr.write(error.log);
  else if (isUsage) process.stderr.write(`passlab: error: ${(error as Error).message}\n`);
  else throw error;
  process.exitCode = 1;
}
