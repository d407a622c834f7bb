import { parseArgs } from "node:util";
import { loadCore } from "../module.js";
import { asText, isTosaFile, readTosa, type ToTosaOptions, writeTosa } from "../tosa.js";
import { CommandError, readInput, sourceName, writeOutput } from "./files.js";

const USAGE = `usage: passlab translate [INPUT] [-o OUTPUT] [OPTIONS]

Turns a .tosa file into MLIR text, and MLIR text into a .tosa file.

  -o, --output FILE       Where to write. The default is standard output.
  --to mlir|tosa          What to write. The default is the form that the input is not.
  --entry NAME            The function to write. The default is main, or else the only public one.
  --tosa-version 1.0|1.1  The default is 1.0, unless the graph needs 1.1.
`;

export async function main(args: string[]): Promise<void> {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      output: { ...text, short: "o" },
      to: text,
      entry: text,
      "tosa-version": text,
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return writeOutput("-", USAGE);
  if (positionals.length > 1)
    throw new CommandError(`translate takes one input, but got '${positionals.join("' and '")}'`);
  const [input = "-", output = "-"] = [positionals[0], values.output];
  const [core, bytes] = await Promise.all([loadCore(), readInput(input)]);
  const isFile = isTosaFile(bytes) || input.endsWith(".tosa");
  const to = values.to ?? (isFile && !output.endsWith(".tosa") ? "mlir" : "tosa");
  if (to === "mlir") return core.frame((frame) => writeOutput(output, readTosa(frame, bytes)));
  if (to !== "tosa") throw new CommandError(`--to takes mlir or tosa, not '${to}'`);
  if (output === "-" && process.stdout.isTTY) throw new CommandError("a .tosa file is binary; name an output with -o");
  const version = values["tosa-version"] as ToTosaOptions["version"];
  const source = asText(core, bytes);
  core.frame((frame) =>
    writeOutput(output, writeTosa(frame, source, { entry: values.entry, version, name: sourceName(input) })),
  );
}
