import { describe } from "../catalog.js";
import { PasslabError } from "../error.js";
import { loadCore } from "../module.js";
import { callWithFlags } from "../opt.js";
import { asText } from "../tosa.js";
import { CommandError, readInput, sourceName, writeOutput } from "./files.js";

const USAGE = "usage: passlab opt [FLAGS] [PASSES] [INPUT] [-o OUTPUT]\n\n";
const TAKES_NEXT = /^--?(o|p|pass-pipeline|mlir-elide-elementsattrs-if-larger)$/;

/** Takes out the file names. The library reads the rest. */
function splitArguments(args: string[]) {
  const inputs: string[] = [];
  const flags: string[] = [];
  let output = "-";
  for (const rest = [...args]; rest.length;) {
    let word = rest.shift() as string;
    if (TAKES_NEXT.test(word)) {
      if (!rest.length) throw new CommandError(`${word} needs a value`);
      word += `=${rest.shift()}`;
    }
    if (/^--?o=/.test(word)) output = word.slice(word.indexOf("=") + 1);
    else if (word === "--") inputs.push(...rest.splice(0));
    else (word.startsWith("-") && word !== "-" ? flags : inputs).push(word);
  }
  if (inputs.length > 1) throw new CommandError(`opt takes one input, but got '${inputs.join("' and '")}'`);
  return { input: inputs[0] ?? "-", output, flags };
}

export async function main(args: string[]): Promise<void> {
  const { input, output, flags } = splitArguments(args);
  const core = await loadCore();
  if (flags.some((flag) => /^--?h(elp)?$/.test(flag))) return writeOutput("-", USAGE + describe(core, "help"));
  const source = asText(core, await readInput(input));
  try {
    core.frame((frame) => {
      const { bytes, log } = callWithFlags(frame, "opt", source, flags, sourceName(input));
      if (log) process.stderr.write(log);
      writeOutput(output, bytes);
    });
  } catch (error) {
    if (error instanceof PasslabError && output === "-") writeOutput(output, error.text);
    throw error;
  }
}
