import { parseArgs } from "node:util";
import { loadCore } from "../module.js";
import { type Counterexample, type FunctionVerdict, type Outcome, type RunVerbs, runVerbs } from "../run.js";
import { asText } from "../tosa.js";
import { CommandError, readInput, sourceName, writeOutput } from "./files.js";
import { countFlag, given, showValue } from "./values.js";

const SHOWN_ELEMENTS = 64;
const EXIT_CODES = { equivalent: 0, "no-difference-found": 0, differs: 1, "not-runnable": 2 };
const USAGE = `usage: passlab check BEFORE AFTER [FLAGS]

Runs two versions of each public function on the same inputs, and compares what they do. Either file may be "-".
Exits with 0 if it finds no difference, 1 if they differ or on an error, and 2 if they cannot be run.

  -e, --entry NAME          compares only this function
      --exhaustive-bits N   tries every input if they have at most N bits (16; up to 32)
      --samples N           how many inputs to try otherwise
      --seed N              for the samples (0)
      --max-steps N         for one run of one version
`;

function showVerdict({ name, verdict, tried, skipped, reason }: FunctionVerdict): string {
  const counts = `${tried} input${tried === 1 ? "" : "s"} tried${skipped ? `, ${skipped} skipped` : ""}`;
  return `@${name}: ${verdict}${reason ? `: ${reason}` : ` (${counts})`}\n`;
}

function showCounterexample(lab: RunVerbs, example: Counterexample): string {
  const outcome = (version: string, { results, printed, error }: Outcome) => [
    ...(printed ? [`${version}: prints ${JSON.stringify(printed.slice(0, 1000))}`] : []),
    ...(error ? [`${version}: ${error}`] : []),
    ...results.map((tensor, i) => `${version}: result ${i} = ${showValue(lab, tensor, SHOWN_ELEMENTS)}`),
  ];
  const lines = [
    ...example.inputs.map((tensor, i) => `input ${i} = ${showValue(lab, tensor, SHOWN_ELEMENTS)}`),
    ...outcome("before", example.before),
    ...outcome("after", example.after),
  ];
  return `\nA counterexample for @${example.function}:\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

const showProgress = (done: number, total: number) =>
  void process.stderr.write(`\r${((100 * done) / total).toFixed(1)}%\x1b[K`);

export async function main(args: string[]): Promise<void> {
  const text = { type: "string" } as const;
  const { values: flags, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      entry: { ...text, short: "e" },
      "exhaustive-bits": text,
      samples: text,
      seed: text,
      "max-steps": text,
      help: { type: "boolean", short: "h" },
    },
  });
  if (flags.help) return writeOutput("-", USAGE);
  const [before, after] = positionals;
  if (!before || !after || positionals.length > 2)
    throw new CommandError("check takes two files: the original and the new version");
  if (before === "-" && after === "-") throw new CommandError("only one version can come from standard input");
  const options = given({
    entry: flags.entry,
    exhaustiveBits: countFlag("exhaustive-bits", flags["exhaustive-bits"]),
    samples: countFlag("samples", flags.samples),
    seed: countFlag("seed", flags.seed),
    maxSteps: countFlag("max-steps", flags["max-steps"]),
    onProgress: process.stderr.isTTY ? showProgress : undefined,
    names: [sourceName(before), sourceName(after)] as const,
  });
  const core = await loadCore();
  const lab = runVerbs(core);
  const read = async (path: string) => asText(core, await readInput(path));
  const { verdict, reason, functions, counterexample } = lab.check(await read(before), await read(after), options);
  if (options.onProgress) process.stderr.write("\r\x1b[K");
  const verdicts = functions.map(showVerdict).join("") || `${verdict}: ${reason}\n`;
  writeOutput("-", verdicts + (counterexample ? showCounterexample(lab, counterexample) : ""));
  process.exitCode = EXIT_CODES[verdict];
}
