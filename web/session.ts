// The page's state, and the work that keeps it up to date. Panels watch its cells and know nothing of each other.
import type { DialectInfo, PassInfo, RecordedValue } from "passlab";
import { Cell, rounds } from "./cell.js";
import { type Project, project } from "./project.js";
import type { Range } from "./worker/changes.js";
import { asFailure, Client, type Failure, Stopped } from "./worker/client.js";
import type { Checked, Counterexample } from "./worker/runs.js";
import type { Outline } from "./worker/timeline.js";

/** A job that has taken this many milliseconds is dropped, with its worker, when its answer is no longer wanted. */
const PATIENCE = 3000;
/** A larger program is checked only on request. */
const MAX_OPS_TO_CHECK = 2000;
/** Likewise the later steps of a long log. */
const MAX_STEPS_TO_CHECK = 200;
const MAX_DEATHS = 2;

export type Tab = "Changes" | "Run" | "Graph";
export type Verdict = Checked | "checking";

export class Session {
  readonly tracer = new Client("worker");
  private readonly checker = new Client("checker");

  readonly catalog = new Cell<{ passes: PassInfo[]; dialects: DialectInfo[] }>({ passes: [], dialects: [] });
  readonly project = new Cell(project("", ""));
  /** Counts the projects that were opened, as opposed to edited. */
  readonly opened = new Cell(0);
  /** Of the last version that could be read. */
  readonly outline = new Cell<Outline | undefined>(undefined);
  readonly failure = new Cell<Failure | undefined>(undefined);
  readonly isBusy = new Cell(false);
  /** Undefined selects the whole timeline, however it grows. */
  readonly selection = new Cell<Range | undefined>(undefined);
  readonly verdicts = new Cell<ReadonlyMap<number, Verdict>>(new Map());
  readonly tab = new Cell<Tab>("Changes");
  /** The counterexample that Run was last asked to load. */
  readonly counterexample = new Cell<Counterexample | undefined>(undefined);
  /** From the last run, for the text of each editor. */
  readonly values = new Cell<RecordedValue[][]>([]);
  /** The source line under the pointer or the caret, or 0. */
  readonly pointedLine = new Cell(0);
  /** The source lines of the output op under the pointer. */
  readonly litLines = new Cell<number[]>([]);
  /** A source line to scroll to. */
  readonly shownLine = new Cell({ line: 0 });

  private readonly nextAnalysis = rounds();
  private timer = 0;
  private deaths = 0;

  constructor() {
    this.tracer.onDeath = () => {
      if (++this.deaths <= MAX_DEATHS) this.refresh(0);
    };
  }

  open(opened: Project): void {
    this.outline.value = this.selection.value = undefined;
    this.values.value = [];
    this.tab.value = "Changes";
    this.project.value = opened;
    this.opened.value++;
    this.refresh(0);
  }

  edit(change: Partial<Project>): void {
    this.project.value = { ...this.project.value, ...change };
    this.deaths = 0;
    const typed = change.source ?? change.after;
    if (typed !== undefined) this.values.value = [];
    this.refresh(typed === undefined ? 0 : 120);
  }

  /** The selection, within the timeline as it now is. */
  get range(): Range {
    const last = (this.outline.value?.steps.length ?? 1) - 1;
    const { from = 0, to = last } = this.selection.value ?? {};
    return to <= last ? { from, to } : { from: 0, to: last };
  }

  private refresh(delay: number): void {
    const isLatest = this.nextAnalysis();
    this.isBusy.value = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.analyze(isLatest), delay);
  }

  private async analyze(isLatest: () => boolean): Promise<void> {
    // Only the newest text is worth reading, so requests do not queue up behind a slow one.
    if (this.tracer.waiting > PATIENCE) {
      this.tracer.stop();
    } else if (this.tracer.waiting) {
      this.timer = setTimeout(() => this.analyze(isLatest), 30);
      return;
    }
    try {
      const outline = await this.tracer.call("analyze", this.project.value);
      if (!isLatest()) return;
      this.failure.value = undefined;
      this.outline.value = outline;
      this.verdicts.value = new Map();
      void this.checkAll(outline);
    } catch (error) {
      if (!isLatest()) return;
      this.failure.value = asFailure(error);
    }
    this.isBusy.value = false;
    if (!this.catalog.value.passes.length)
      this.catalog.value = await this.tracer.call("catalog").catch(() => this.catalog.value);
  }

  private async checkAll(outline: Outline): Promise<void> {
    if (this.checker.waiting) this.checker.stop();
    for (const [index, { changed, opCount }] of outline.steps.slice(0, MAX_STEPS_TO_CHECK).entries())
      if (changed && opCount <= MAX_OPS_TO_CHECK && outline === this.outline.value) await this.check(index);
  }

  /** Finds out whether a step kept the program's meaning. */
  async check(step: number): Promise<void> {
    const outline = this.outline.value;
    const record = (verdict: Verdict | undefined) => {
      if (outline !== this.outline.value) return;
      const verdicts = new Map(this.verdicts.value);
      if (verdict) verdicts.set(step, verdict);
      else verdicts.delete(step);
      this.verdicts.value = verdicts;
    };
    record("checking");
    try {
      const [before, after] = await Promise.all([this.tracer.call("text", step - 1), this.tracer.call("text", step)]);
      if (outline === this.outline.value) record(await this.checker.call("check", before, after));
    } catch (error) {
      const reason = asFailure(error).message;
      record(error instanceof Stopped ? undefined : { verdict: "not-runnable", reason, tried: 0, skipped: 0 });
    }
  }

  cancelCheck(): void {
    this.checker.stop();
  }
}
