import { parseArgs } from "node:util";
import { PasslabError } from "../error.js";
import { loadCore } from "../module.js";
import { type Input, type RunResult, type RunVerbs, runVerbs, type Tensor } from "../run.js";
import { asText } from "../tosa.js";
import { CommandError, readInput, sourceName, writeOutput } from "./files.js";
import { readNpy, writeNpy } from "./npy.js";
import { countFlag, given, showValue } from "./values.js";

const SHOWN_ELEMENTS = 1000;
const USAGE = `usage: passlab run [FILE] [FLAGS]

Runs a function, and writes what it prints and then its results.

  -e, --entry NAME     the function; by default main, or else the only public one
  -i, --input VALUE    the next argument: a literal such as -3 or "[[1.5, inf], [0, 2]]", a .npy file, or "random";
                       with no inputs, all are random
  -o, --output FILE    where the next result goes: a .npy file, or any other for its literal
      --seed N         for random inputs (0)
      --max-steps N    gives up after this many steps (250e6)
      --values         also shows the last value at each line
      --full           shows more than ${SHOWN_ELEMENTS} elements of a value
`;

function readFlags(args: string[]) {
  // parseArgs takes a negative number for a flag, unless it is joined to its own.
  const joined: string[] = [];
  for (const word of args) {
    if (/^(-i|--input)$/.test(joined.at(-1) ?? "")) joined.splice(-1, 1, `--input=${word}`);
    else joined.push(word);
  }
  return parseArgs({
    args: joined,
    allowPositionals: true,
    options: {
      entry: { type: "string", short: "e" },
      input: { type: "string", short: "i", multiple: true },
      output: { type: "string", short: "o", multiple: true },
      seed: { type: "string" },
      "max-steps": { type: "string" },
      values: { type: "boolean" },
      full: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
}

function elementOf(type = ""): string {
  return /(?:^|[<x])(complex<\w+>|(?:[su]?i|b?f|tf)\d\w*|index)/.exec(type)?.[1] ?? type;
}

function entryTypes(lab: RunVerbs, source: Uint8Array, entry = "main"): string[] {
  const functions = lab.functions(source);
  const named = functions.find(({ name }) => `::${name}`.endsWith(`::${entry.replace(/^@/, "")}`));
  return (named ?? functions.find(({ isPublic }) => isPublic) ?? functions[0])?.inputs ?? [];
}

async function readValues(words: string[], types: () => string[]): Promise<Input[]> {
  const wanted = words.some((word) => word.endsWith(".npy")) ? types() : [];
  const read = async (word: string, i: number) => {
    if (word.endsWith(".npy")) return readNpy(word, await readInput(word), elementOf(wanted[i]));
    return word === "random" ? null : word;
  };
  return Promise.all(words.map(read));
}

function save(lab: RunVerbs, path: string, tensor: Tensor): void {
  if (!path.endsWith(".npy")) return writeOutput(path, `${lab.format(tensor)}\n`);
  if (tensor.members) throw new CommandError(`a tuple cannot be saved in '${path}'`);
  if (tensor.poison) process.stderr.write(`passlab: warning: '${path}' cannot show that some elements are poison\n`);
  writeOutput(path, writeNpy(tensor));
}

function showRun(lab: RunVerbs, run: RunResult, inputs: Input[], saved: number, most: number): string {
  const lines = (noun: string, tensors: Tensor[], isShown: (i: number) => boolean) =>
    tensors.map((tensor, i) => (isShown(i) ? `${noun} ${i} = ${showValue(lab, tensor, most)}\n` : ""));
  return [
    run.printed && !run.printed.endsWith("\n") && (run.inputs.length || run.results.length)
      ? `${run.printed}\n`
      : run.printed,
    ...lines("input", run.inputs, (i) => !inputs[i]),
    ...(run.values ?? []).map(
      ({ line, name, text, count }) => `line ${line}: ${name} = ${text}${count > 1 ? ` (last of ${count})` : ""}\n`,
    ),
    ...lines("result", run.results, (i) => i >= saved),
    ...lines("memref", run.memrefs, () => true),
  ].join("");
}

export async function main(args: string[]): Promise<void> {
  const { values: flags, positionals } = readFlags(args);
  if (flags.help) return writeOutput("-", USAGE);
  if (positionals.length > 1)
    throw new CommandError("run takes one file; give each of the function's inputs after --input");
  const [path = "-"] = positionals;
  const counts = { seed: countFlag("seed", flags.seed), maxSteps: countFlag("max-steps", flags["max-steps"]) };
  const core = await loadCore();
  const lab = runVerbs(core);
  const source = asText(core, await readInput(path));
  const inputs = await readValues(flags.input ?? [], () => entryTypes(lab, source, flags.entry));
  const outputs = flags.output ?? [];
  try {
    const run = lab.run(
      source,
      given({ ...counts, entry: flags.entry, inputs, record: flags.values, name: sourceName(path) }),
    );
    if (outputs.length > run.results.length)
      throw new CommandError(`there are more outputs than the function's ${run.results.length} results`);
    outputs.forEach((output, i) => save(lab, output, run.results[i] as Tensor));
    writeOutput("-", showRun(lab, run, inputs, outputs.length, flags.full ? Infinity : SHOWN_ELEMENTS));
  } catch (error) {
    if (error instanceof PasslabError) writeOutput("-", error.text);
    throw error;
  }
}
