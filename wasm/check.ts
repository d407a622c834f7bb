import { type Core, decode, type Source } from "./core.js";
import { failure, rejectUnknownOptions } from "./error.js";
import { countOption, nameOption, splitWords } from "./options.js";
import { readTensors, type Tensor } from "./tensor.js";

/** "equivalent" means that every input was tried; "no-difference-found" that some were. */
export type Verdict = "equivalent" | "no-difference-found" | "differs" | "not-runnable";

export interface CheckOptions {
  /** The one function to compare. By default, each public one. */
  entry?: string;
  /** Every input is tried where a function's inputs have at most this many bits: 16 by default, and up to 32. */
  exhaustiveBits?: number;
  /** How many inputs to try otherwise. By default, as many as take a moment. */
  samples?: number;
  seed?: number;
  /** For one run of one version. */
  maxSteps?: number;
  /** Called now and then with counts of inputs of the current function. Giving false cancels the check. */
  onProgress?: (done: number, total: number) => boolean | void;
  /** The names of the two sources in messages. */
  names?: readonly [before: string, after: string];
}

export interface FunctionVerdict {
  name: string;
  verdict: Verdict;
  /** The inputs that were tried, skipped ones included. */
  tried: number;
  /** Those on which the original is undefined, or does not finish. */
  skipped: number;
  /** Why it is not runnable, or how it differs. */
  reason?: string;
}

/** What one version did. */
export interface Outcome {
  results: Tensor[];
  printed: string;
  /** Why it stopped early, if it did. */
  error?: string;
}

export interface Counterexample {
  function: string;
  inputs: Tensor[];
  before: Outcome;
  after: Outcome;
  /** The first difference, in words. */
  difference: string;
}

export interface CheckResult extends Omit<FunctionVerdict, "name"> {
  counterexample?: Counterexample;
  functions: FunctionVerdict[];
  cancelled?: true;
}

export function check(core: Core, before: Source, after: Source, options: CheckOptions = {}): CheckResult {
  rejectUnknownOptions(options, ["entry", "exhaustiveBits", "samples", "seed", "maxSteps", "onProgress", "names"]);
  const { onProgress, names = ["<before>", "<after>"] } = options;
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw failure("bad-option", "onProgress has to be a function");
  const outer = core.onProgress;
  // An exception must not unwind through the module, so it cancels the check and is thrown afterwards.
  const thrown: unknown[] = [];
  core.onProgress = (done, total) => {
    try {
      return onProgress?.(done, total) !== false;
    } catch (error) {
      return !thrown.push(error);
    }
  };
  try {
    const result = core.frame((frame) => {
      const settings = frame.putWords([
        nameOption(frame, "entry", options.entry),
        countOption("exhaustiveBits", options.exhaustiveBits, 1, 32),
        countOption("samples", options.samples, 1),
        countOption("seed", options.seed, 0),
        onProgress ? frame.invoke("progress_callback") : 0,
        0,
        ...splitWords(countOption("maxSteps", options.maxSteps, 1, Infinity)),
      ]);
      const sources = [frame.putSource(before, names[0]), frame.putSource(after, names[1])];
      const { bytes, details } = frame.call("check", ...sources, settings);
      const verdicts = JSON.parse(decode(bytes)) as CheckResult;
      const example = verdicts.counterexample;
      if (example) {
        example.inputs = readTensors(frame, details, 0);
        example.before.results = readTensors(frame, details, 2);
        example.after.results = readTensors(frame, details, 4);
      }
      return verdicts;
    });
    if (thrown.length) throw thrown[0];
    return result;
  } finally {
    core.onProgress = outer;
  }
}
