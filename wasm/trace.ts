import { type Core, decode, type Source } from "./core.js";
import { type Diagnostic, failure, rejectUnknownOptions } from "./error.js";
import { callWithFlags, type SourceOptions } from "./opt.js";
import { type Edit, Replay, type ViewLine } from "./replay.js";

export type { Edit, ViewLine };

export interface Rewrite {
  name: string;
  explanation: string;
  edits: Edit[];
}

export interface DataflowOp {
  /** As in a ViewLine. */
  op: number;
  name: string;
  /** The op whose region holds it; 0 is the module. */
  parent: number;
  /** For a block argument, `op` is the op that has the block. */
  operands: { op: number; name: string; isArgument: boolean }[];
}

export interface TraceStep {
  /** Empty for the first step, which reads the input. */
  pass: string;
  /** The ops that it ran on, outermost first, such as `["func.func"]`. Empty for the module. */
  anchors: string[];
  /** Those that differ from their defaults. */
  options: Record<string, string>;
  /** The IR afterwards, exactly as `opt` prints it. */
  text: string;
  changed: boolean;
  opCount: number;
  milliseconds: number;
  rewrites: Rewrite[];
  /** Only with the option `dataflow`. */
  dataflow?: DataflowOp[];
}

export interface Trace {
  /** The input, then one step for each pass. */
  steps: TraceStep[];
  diagnostics: Diagnostic[];
  /** The IR after a step, or after its first `rewrites` rewrites, with names that stay the same throughout. */
  view(step: number, rewrites?: number): ViewLine[];
}

export interface TraceOptions extends SourceOptions {
  /** Also record each step's dataflow graph. */
  dataflow?: boolean;
}

export interface TraceVerbs {
  /** As `opt`, but keeps the IR after each pass and each rewrite within it. */
  trace(source: Source, flags?: readonly string[], options?: TraceOptions): Trace;
  /** The passes that, with their default options, would change the IR that `flags` leave. */
  applicablePasses(source: Source, flags?: readonly string[]): string[];
}

type RecordedStep = Omit<TraceStep, "text" | "rewrites"> & {
  edits: (Edit | [kind: "rewrite", name: string, explanation: string])[];
};

function assemble(recorded: RecordedStep[], textOf: (step: number) => string, diagnostics: Diagnostic[]): Trace {
  const steps: TraceStep[] = [];
  const allEdits: Edit[] = [];
  // For each step, how many edits have been made after 0, 1, ... of its rewrites.
  const marks: number[][] = [];
  for (const { edits, ...step } of recorded) {
    const [previous, ends, rewrites] = [steps.at(-1), [allEdits.length], [] as Rewrite[]];
    for (const edit of edits) {
      if (edit[0] !== "rewrite") {
        allEdits.push(edit);
        continue;
      }
      rewrites.push({ name: edit[1], explanation: edit[2], edits: allEdits.slice(ends.at(-1)) });
      ends.push(allEdits.length);
    }
    // The edits that catch up at the end of a pass count toward its last rewrite.
    for (const edit of allEdits.slice(ends.at(-1))) rewrites.at(-1)?.edits.push(edit);
    ends[rewrites.length] = allEdits.length;
    marks.push(ends);
    if (previous?.dataflow) step.dataflow ??= previous.dataflow;
    steps.push({ ...step, rewrites, text: previous && !step.changed ? previous.text : textOf(steps.length) });
  }
  const replay = new Replay(allEdits);
  return {
    steps,
    diagnostics,
    view(step, rewrites = steps[step]?.rewrites.length ?? 0) {
      const count = marks[step]?.[rewrites];
      if (count === undefined) throw failure("bad-option", `the trace has no step ${step} with ${rewrites} rewrites`);
      return replay.linesAfter(count);
    },
  };
}

export const traceVerbs = (core: Core): TraceVerbs => ({
  trace(source, flags = [], options = {}) {
    rejectUnknownOptions(options, ["name", "dataflow"]);
    return core.frame((frame) => {
      const verb = options.dataflow ? "trace_dataflow" : "trace";
      const { bytes, details, diagnostics } = callWithFlags(frame, verb, source, flags, options.name);
      const textOf = (step: number) => decode(frame.bytesAt(details, 2 * step));
      return assemble(JSON.parse(decode(bytes)) as RecordedStep[], textOf, diagnostics);
    });
  },
  applicablePasses: (source, flags = []) =>
    core.frame(
      (frame) => JSON.parse(decode(callWithFlags(frame, "applicable_passes", source, flags).bytes)) as string[],
    ),
});
