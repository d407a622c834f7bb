import { check, type CheckOptions, type CheckResult } from "./check.js";
import { type Core, decode, type Frame, type Source } from "./core.js";
import { rejectUnknownOptions } from "./error.js";
import { countOption, nameOption, splitWords } from "./options.js";
import { type Input, putTensors, readTensors, type Tensor } from "./tensor.js";

export type { CheckOptions, CheckResult, Counterexample, FunctionVerdict, Outcome, Verdict } from "./check.js";
export type { Input, Literal, Tensor, TensorData } from "./tensor.js";

export interface RunOptions {
  /** The function to run: "main", or else the only public one. */
  entry?: string;
  /** One for each argument. With none, they are random; so is one that is null or undefined. */
  inputs?: readonly Input[];
  /** Of the random inputs; 0 by default. */
  seed?: number;
  /** The run fails with `limit` after this many steps: 250 million by default. */
  maxSteps?: number;
  /** Whether to give `values`. */
  record?: boolean;
  /** The source's name in messages. */
  name?: string;
}

/** A result of an op, or an argument of a block. */
export interface RecordedValue {
  line: number;
  column: number;
  /** Such as "%sum" or "%0#1". */
  name: string;
  type: string;
  /** How often it was computed. */
  count: number;
  /** The last value, as a literal cut to 16 elements. */
  text: string;
  /** The last value. One of more than 64 elements is cut to a list of its first 64. */
  value: Tensor;
}

export interface RunResult {
  results: Tensor[];
  printed: string;
  /** As they were given or made up. */
  inputs: Tensor[];
  /** What each memref argument holds afterwards. */
  memrefs: Tensor[];
  values?: RecordedValue[];
}

export interface FunctionInfo {
  name: string;
  inputs: string[];
  results: string[];
  isPublic: boolean;
  line: number;
}

export interface RunVerbs {
  /** Runs a function. If that fails, the error's `text` is what it had printed. */
  run(source: Source, options?: RunOptions): RunResult;
  /** Runs two versions of each function on the same inputs, and compares what they do. */
  check(before: Source, after: Source, options?: CheckOptions): CheckResult;
  /** The functions that have a body. */
  functions(source: Source): FunctionInfo[];
  /** A value as a literal, with "..." after `most` elements. */
  format(tensor: Tensor, most?: number): string;
  /** The elements of any type as numbers; of a complex type, the real parts. */
  numbers(tensor: Tensor): Float64Array;
}

function readRecords(frame: Frame, details: number): RecordedValue[] {
  const places = JSON.parse(decode(frame.bytesAt(details, 6))) as RecordedValue[];
  return readTensors(frame, details, 8).map((value, i) => ({ ...(places[i] as RecordedValue), value }));
}

function run(core: Core, source: Source, options: RunOptions = {}): RunResult {
  rejectUnknownOptions(options, ["entry", "inputs", "seed", "maxSteps", "record", "name"]);
  const { inputs = [], record = false } = options;
  return core.frame((frame) => {
    const settings = frame.putWords([
      nameOption(frame, "entry", options.entry),
      ...putTensors(frame, inputs),
      countOption("seed", options.seed, 0),
      Number(Boolean(record)),
      0,
      ...splitWords(countOption("maxSteps", options.maxSteps, 1, Infinity)),
    ]);
    const { bytes, details } = frame.call("run", frame.putSource(source, options.name), settings);
    return {
      results: readTensors(frame, details, 0),
      printed: decode(bytes),
      inputs: readTensors(frame, details, 2, inputs),
      memrefs: readTensors(frame, details, 4),
      ...(record && { values: readRecords(frame, details) }),
    };
  });
}

export const runVerbs = (core: Core): RunVerbs => ({
  run: run.bind(null, core),
  check: check.bind(null, core),
  functions: (source) =>
    core.frame((frame) => JSON.parse(decode(frame.call("functions", frame.putSource(source)).bytes)) as FunctionInfo[]),
  numbers: (tensor) =>
    core.frame((frame) => new Float64Array(frame.call("numbers", putTensors(frame, [tensor])[0]).bytes.slice().buffer)),
  format: (tensor, most = Infinity) =>
    core.frame((frame) => {
      const limit = Math.min(countOption("most", most, 1, Infinity), 2 ** 31 - 1);
      return decode(frame.call("format", putTensors(frame, [tensor])[0], limit).bytes);
    }),
});
