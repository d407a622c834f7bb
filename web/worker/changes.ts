// The difference between two points of a timeline.
import type { Trace } from "passlab";
import { align } from "./align.js";
import { type Line, linesOf, type Timeline } from "./timeline.js";

/** From the end of one step to the end of a later one, or the same. */
export interface Range {
  from: number;
  to: number;
}

/** Lines are joined, since a few long strings cross between threads much faster than many short ones. */
export interface Changes {
  before: string;
  after: string;
  /** Two numbers a row: its line in `before` and in `after`, or -1. */
  rows: Int32Array;
  /** A line for each row: the source lines that it came from, with spaces between. */
  sources: string;
  rewrite?: { pass: string; name: string; explanation: string };
}

/** mlir-opt's text has the same lines as the view, between its aliases and its trailer. */
function exactLines(trace: Trace, step: number): Line[] {
  const [lines, view] = [linesOf(trace.steps[step]?.text ?? ""), trace.view(step)];
  const aliases = lines.findIndex(({ text }) => !/^[#!]/.test(text));
  return lines.map(({ text }, index) => ({ ...view[index - aliases], text }));
}

function compare(before: Line[], after: Line[]): Changes {
  const rows = align(before, after);
  const sources = Array.from({ length: rows.length / 2 }, (_, row) =>
    (after[rows[2 * row + 1] as number] ?? before[rows[2 * row] as number])?.sources?.join(" "),
  );
  const join = (lines: Line[]) => lines.map(({ text }) => text).join("\n");
  return { before: join(before), after: join(after), rows, sources: sources.join("\n") };
}

/** `rewrite` counts from 1 through the whole range; 0 stands for all of them. */
export function changesIn({ trace, text }: Timeline, { from, to }: Range, rewrite: number, isExact: boolean): Changes {
  if (!trace) return compare(linesOf(text(from)), linesOf(text(to)));
  for (let step = from + 1; rewrite > 0 && step <= to; step++) {
    const { pass = "", rewrites = [] } = trace.steps[step] ?? {};
    const found = rewrites[rewrite - 1];
    if (found) {
      const changes = compare(trace.view(step, rewrite - 1), trace.view(step, rewrite));
      return { ...changes, rewrite: { pass, name: found.name, explanation: found.explanation } };
    }
    rewrite -= rewrites.length;
  }
  const lines = (step: number) => (isExact ? exactLines(trace, step) : trace.view(step));
  return compare(lines(from), lines(to));
}
