// Runs the source, and the program before and after the selected steps, on the same inputs.
import { onChange, rounds } from "../cell.js";
import { button, counted, fill, h, notify, select } from "../dom.js";
import { download } from "../keep/files.js";
import { LESSONS } from "../lessons/lessons.js";
import type { Session } from "../session.js";
import { asFailure, Client } from "../worker/client.js";
import type { Outcome, RunReport } from "../worker/runs.js";
import { Inputs } from "./inputs.js";
import { valueView } from "./values.js";

const MAX_RESULTS = 8;
/** How many versions of the program stand in an editor. */
const EDITORS = { log: 0, pipeline: 1, comparison: 2 };

function outcomeView(title: string, { results, printed, error }: Outcome): HTMLElement {
  return h(
    "div",
    { class: "outcome" },
    h("h3", {}, title),
    ...results.slice(0, MAX_RESULTS).map(valueView),
    results.length > MAX_RESULTS && h("small", {}, `and ${counted(results.length - MAX_RESULTS, "more result")}`),
    printed && h("pre", {}, printed),
    error && h("p", { class: "error" }, error),
    !results.length && !printed && !error && h("p", { class: "quiet" }, "It ran, and has no results."),
  );
}

class RunPanel {
  private readonly runner = new Client("run");
  private readonly nextRun = rounds();
  private readonly inputs = new Inputs();
  private readonly chooser = h("span", { class: "summary" });
  private readonly outcomes = h("div", { class: "outcomes", "aria-live": "polite" });
  private readonly cancel = button("Cancel", () => this.runner.stop(), { hidden: true });
  private entry = "";
  private seed = 0;
  readonly element: HTMLElement;

  constructor(private readonly session: Session) {
    const shuffle = () => {
      this.seed++;
      this.inputs.set([]);
      void this.run(false);
    };
    const onsubmit = (event: Event) => {
      event.preventDefault();
      void this.run(true);
    };
    const tools = h(
      "div",
      { class: "tools" },
      this.chooser,
      button("Random inputs", shuffle, { class: "small" }),
      this.cancel,
      h("button", { class: "primary" }, "Run"),
    );
    const body = h(
      "div",
      { class: "scroll", tabindex: 0, role: "group", "aria-label": "Inputs and results" },
      this.inputs.element,
      this.outcomes,
    );
    this.element = h("div", {}, h("form", { class: "run", onsubmit }, tools, body));

    session.opened.watch(() => {
      const lesson = LESSONS.find(({ id }) => id === session.project.value.lesson);
      [this.entry, this.seed] = ["", 0];
      this.inputs.reset(lesson?.inputs?.map((text) => ({ text })) ?? []);
      fill(this.outcomes);
    });
    session.counterexample.watch((example) => {
      this.entry = example?.function ?? "";
      this.inputs.reset(example?.fields ?? []);
    });
    onChange([session.tab, session.outline, session.selection, session.counterexample], () => {
      if (session.tab.value === "Run" && session.outline.value) void this.run(false);
    });
  }

  /** Offers the source's functions, and makes sure that the entry is one of them. */
  private async chooseEntry(source: string, isLatest: () => boolean): Promise<void> {
    const functions = await this.runner.call("functions", source);
    if (!isLatest()) return;
    const named = (wanted: string) => functions.find(({ name }) => name === wanted);
    const chosen = named(this.entry) ?? named("main") ?? functions.find(({ isPublic }) => isPublic) ?? functions[0];
    if (!chosen) throw new Error("There is no function to run.");
    const pick = (name: string) => {
      this.entry = name.slice(1);
      void this.run(false);
    };
    this.entry = chosen.name;
    this.inputs.setTypes(chosen.inputs);
    const names = functions.map(({ name }) => `@${name}`);
    fill(this.chooser, select(names, `@${chosen.name}`, pick, { "aria-label": "Function", "data-key": "entry" }));
  }

  /** Only a run that the user asked for has no limit on its steps. */
  private async run(isUnbounded: boolean): Promise<void> {
    const { tracer, range, outline } = this.session;
    const { kind = "log", steps = [] } = outline.value ?? {};
    const isLatest = this.nextRun();
    const chosen = [...new Set([0, range.from, range.to])];
    const titles = chosen.map((step) => `${kind === "pipeline" && step ? "after " : ""}${steps[step]?.name}`);
    if (this.runner.waiting) this.runner.stop();
    this.setRunning(true);
    try {
      const versions = await Promise.all(chosen.map((step) => tracer.call("program", step)));
      if (isLatest()) await this.chooseEntry(versions[0] ?? "", isLatest);
      if (!isLatest()) return;
      const [{ entry, seed }, inputs] = [this, this.inputs.values];
      const report = await this.runner.call("run", {
        versions,
        recorded: EDITORS[kind],
        entry,
        inputs,
        seed,
        isUnbounded,
      });
      if (isLatest()) this.show(report, titles, versions.at(-1) ?? "");
    } catch (error) {
      if (isLatest()) fill(this.outcomes, h("p", { class: "error" }, asFailure(error).message));
    }
    if (isLatest()) this.setRunning(false);
  }

  private show({ inputs, outcomes }: RunReport, titles: string[], lastVersion: string): void {
    if (inputs) this.inputs.complete(inputs);
    this.session.values.value = outcomes.map(({ values = [] }) => values);
    const save = () =>
      this.runner.call("resultText", lastVersion, this.entry, inputs?.map(({ tensor }) => tensor) ?? []).then(
        (text) => download(`${this.entry}.results.txt`, text),
        (error: unknown) => notify(asFailure(error).message),
      );
    const footer = h(
      "p",
      { class: "quiet" },
      outcomes[0]?.values && "Point at a line in the editor to see its value. ",
      !outcomes.at(-1)?.error && button("Download the results", save, { class: "link" }),
    );
    fill(this.outcomes, ...outcomes.map((outcome, index) => outcomeView(titles[index] ?? "", outcome)), footer);
  }

  private setRunning(isRunning: boolean): void {
    this.cancel.hidden = !isRunning;
    this.outcomes.ariaBusy = String(isRunning);
  }
}

export const runPanel = (session: Session): HTMLElement => new RunPanel(session).element;
