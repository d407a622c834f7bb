// All that the page asks of the library. One worker keeps the timeline; others check and run, and can be cancelled.
import type { Lab } from "passlab";
import { flagsOf } from "../pipeline/flags.js";
import type { Project } from "../project.js";
import { changesIn, type Range } from "./changes.js";
import { isLog, logTimeline } from "./log.js";
import { check, resultText, runVersions } from "./runs.js";
import { comparisonTimeline, type Timeline, traceTimeline } from "./timeline.js";

export type Service = ReturnType<typeof makeService>;

function timelineOf(lab: Lab, project: Project): Timeline {
  if (project.after !== undefined) return comparisonTimeline(lab, project.source, project.after);
  return isLog(project.source) ? logTimeline(project.source) : traceTimeline(lab, project);
}

/** The library reads the flags, so its messages and its defaults are the page's. */
function readFlags(lab: Lab, flags: string[]): Pick<Project, "stages" | "printFlags"> {
  const isNested = flags.some((flag) => /^--?(p|pass-pipeline)=/.test(flag));
  const steps = lab.trace("", flags).steps.slice(1);
  return {
    stages: steps.map(({ pass, options, anchors }) => ({
      pass,
      options,
      anchors: isNested ? anchors : [],
      isOn: true,
    })),
    printFlags: flags.filter((flag) => /^--?mlir-/.test(flag)),
  };
}

export function makeService(lab: Lab) {
  let last: { project: Project; timeline: Timeline } | undefined;
  const current = () => {
    if (!last) throw new Error("There is no IR to show yet.");
    return last;
  };
  return {
    catalog: () => ({ passes: lab.passes(), dialects: lab.dialects() }),
    readFlags: readFlags.bind(null, lab),

    /** After a failure, the methods below go on answering for the last project that was read. */
    analyze(project: Project) {
      last = { project, timeline: timelineOf(lab, project) };
      return last.timeline.outline;
    },
    text: (step: number) => current().timeline.text(step),
    /** The same, except that the input is as it was written, with its own line numbers. */
    program: (step: number) =>
      !step && current().timeline.trace ? current().project.source : current().timeline.text(step),
    changes: (range: Range, rewrite: number, isExact: boolean) =>
      changesIn(current().timeline, range, rewrite, isExact),
    applicablePasses: () => lab.applicablePasses(current().project.source, flagsOf(current().project)),
    async graph(range: Range) {
      const { layOut } = await import("./graph.js");
      const state = current();
      if (state.timeline.trace && !state.timeline.trace.steps[0]?.dataflow)
        state.timeline = traceTimeline(lab, state.project, true);
      if (state.timeline.trace) return layOut(state.timeline.trace, range);
      // Plain texts have no ops in common, so the graph is of the later one alone.
      return layOut(lab.trace(state.timeline.text(range.to), [], { dataflow: true }), { from: 0, to: 0 });
    },

    check: check.bind(null, lab),
    functions: lab.functions,
    run: runVersions.bind(null, lab),
    resultText: resultText.bind(null, lab),
    toTosa: lab.toTosa,
    fromTosa: lab.fromTosa,
  };
}
