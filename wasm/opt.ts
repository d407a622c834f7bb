import { type Core, decode, type Frame, type Outcome, type Source } from "./core.js";
import { type Diagnostic, failure, rejectUnknownOptions } from "./error.js";

export interface SourceOptions {
  /** The source's name in locations and messages. The default is `<stdin>`. */
  name?: string;
}

export interface OptResult {
  text: string;
  diagnostics: Diagnostic[];
  /** What mlir-opt writes to standard error: IR dumps, timings and warnings. */
  log: string;
}

/** Calls an export that takes a source and mlir-opt's flags. */
export function callWithFlags(
  frame: Frame,
  verb: string,
  source: Source,
  flags: readonly string[],
  name?: string,
): Outcome {
  if (!Array.isArray(flags)) throw failure("bad-option", 'flags are an array of strings, such as ["--cse"]');
  return frame.call(verb, frame.putSource(source, name), frame.putStrings(flags), flags.length);
}

export function opt(core: Core, source: Source, flags: readonly string[] = [], options: SourceOptions = {}): OptResult {
  rejectUnknownOptions(options, ["name"]);
  return core.frame((frame) => {
    const { bytes, diagnostics, log } = callWithFlags(frame, "opt", source, flags, options.name);
    return { text: decode(bytes), diagnostics, log };
  });
}
