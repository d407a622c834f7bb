// A sequence of versions of one program: from a pipeline, from two pasted texts, or from a log.
import { type Diagnostic, type Lab, PasslabError, type Trace } from "passlab";
import { flagsOf } from "../pipeline/flags.js";
import type { Project } from "../project.js";

export interface Step {
  name: string;
  changed: boolean;
  opCount: number;
  milliseconds?: number;
  rewriteCount: number;
}

export interface Line {
  text: string;
  op?: number;
  sources?: number[];
}

/** What the page needs to draw a timeline. The first step is the input. */
export interface Outline {
  kind: "pipeline" | "comparison" | "log";
  steps: Step[];
  diagnostics: Diagnostic[];
  afterDiagnostics?: Diagnostic[];
}

export interface Timeline {
  outline: Outline;
  text(step: number): string;
  trace?: Trace;
}

export const linesOf = (text: string): Line[] =>
  text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => ({ text: line }));

/** For text in any dialect: the lines that start as an op does. */
export const countOps = (text: string): number =>
  text.match(/^[ \t]*(?:%[^=\n]*= *["a-zA-Z]|"?[a-zA-Z_]\w*\.[\w.]+|return\b|call\b)/gm)?.length ?? 0;

/** A pass that fails ends the timeline, and its errors are reported with the steps before it. */
export function traceTimeline(lab: Lab, project: Project, dataflow = false): Timeline {
  const stages = project.stages.filter(({ isOn }) => isOn);
  for (let errors: Diagnostic[] | undefined; ; stages.pop()) {
    try {
      const trace = lab.trace(project.source, flagsOf({ ...project, stages }), { dataflow });
      const steps = trace.steps.map(({ pass, changed, opCount, milliseconds, rewrites }) => ({
        name: pass || "input",
        changed,
        opCount,
        milliseconds,
        rewriteCount: rewrites.length,
      }));
      const outline: Outline = { kind: "pipeline", steps, diagnostics: errors ?? trace.diagnostics };
      return { outline, trace, text: (step) => trace.steps[step]?.text ?? "" };
    } catch (error) {
      if (!(error instanceof PasslabError) || error.code !== "pass-failed" || !stages.length) throw error;
      errors ??= error.diagnostics;
    }
  }
}

/** Either text may be in a dialect that passlab cannot read. They are then compared all the same. */
export function comparisonTimeline(lab: Lab, before: string, after: string): Timeline {
  const problemsOf = (text: string) => {
    try {
      return lab.opt(text).diagnostics;
    } catch (error) {
      if (error instanceof PasslabError) return error.diagnostics;
      throw error;
    }
  };
  const steps = [
    { name: "before", changed: false, opCount: countOps(before), rewriteCount: 0 },
    { name: "after", changed: before !== after, opCount: countOps(after), rewriteCount: 0 },
  ];
  return {
    outline: { kind: "comparison", steps, diagnostics: problemsOf(before), afterDiagnostics: problemsOf(after) },
    text: (step) => (step ? after : before),
  };
}
