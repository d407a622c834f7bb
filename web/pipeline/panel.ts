// The pipeline and its timeline, in one list: each row is a pass to edit and a step to select.
import { Cell, onChange } from "../cell.js";
import { button, type Child, counted, fill, h, iconButton } from "../dom.js";
import type { Stage } from "../project.js";
import type { Session } from "../session.js";
import { verdictBadge } from "../verdict.js";
import { commandField } from "./command.js";
import { optionControl } from "./options.js";
import { passPicker } from "./picker.js";

const duration = (milliseconds: number) =>
  milliseconds < 0.1 ? "<0.1 ms" : `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;

class PipelinePanel {
  private readonly list = h("ol", { class: "steps", onkeydown: (event) => this.moveFocus(event) });
  private readonly whole = button("All passes", () => (this.session.selection.value = undefined), { class: "small" });
  private readonly stages = new Cell<Stage[]>([]);
  /** The outline's steps, when they come from pasted text rather than from the stages. */
  private readonly fixedSteps = new Cell<{ name: string }[] | undefined>(undefined);
  private readonly expanded = new Cell(-1);
  private anchor = 0;
  private dragged = -1;
  readonly element: HTMLElement;

  constructor(private readonly session: Session) {
    const [picker, command] = [passPicker(session), commandField(session)];
    const bar = h("div", { class: "bar" }, h("h2", {}, "Pipeline"), this.whole);
    const body = h("div", { class: "scroll" }, this.list, picker);
    this.element = h("section", { class: "pipeline", "aria-label": "Pipeline" }, bar, body, command);

    session.project.watch(({ stages }) => (this.stages.value = stages));
    session.opened.watch(() => (this.expanded.value = -1));
    session.outline.watch(
      (outline) => (this.fixedSteps.value = outline?.kind === "pipeline" ? undefined : outline?.steps),
    );
    onChange([this.stages, this.fixedSteps, this.expanded, session.catalog], () => {
      const fixed = this.fixedSteps.value;
      picker.hidden = command.hidden = Boolean(fixed);
      fill(this.list, ...(fixed?.map(({ name }, step) => this.plainRow(name, step)) ?? this.stageRows()));
      this.showResults();
    });
    onChange([session.outline, session.selection, session.verdicts], () => this.showResults());
  }

  private select(step: number, extend: boolean): void {
    if (!extend) this.anchor = step;
    const [first, last] = [Math.min(this.anchor, step), Math.max(this.anchor, step)];
    this.session.selection.value = { from: Math.max(first - 1, 0), to: last };
  }

  private moveFocus(event: KeyboardEvent): void {
    const from = (event.target as HTMLElement).dataset.step;
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (from === undefined || !direction) return;
    event.preventDefault();
    const target = this.list.querySelector<HTMLElement>(`[data-step="${Number(from) + direction}"]`);
    target?.focus();
    if (target) this.select(Number(from) + direction, event.shiftKey);
  }

  private stepButton(name: Child, step: number | undefined): HTMLElement {
    const onclick = ({ shiftKey }: MouseEvent) => step !== undefined && this.select(step, shiftKey);
    const props = { type: "button", class: "step", onclick, disabled: step === undefined };
    return h("button", { ...props, "data-step": step, "data-key": `step ${step}` }, h("code", {}, name), h("small"));
  }

  private plainRow(name: string, step: number): HTMLElement {
    return h("li", {}, h("span", { class: "dot" }), this.stepButton(name, step));
  }

  private stageRows(): HTMLElement[] {
    let step = 0;
    const rows = this.stages.value.map((stage, index) => this.stageRow(stage, index, stage.isOn ? ++step : undefined));
    return [this.plainRow("input", 0), ...rows];
  }

  private setStages(stages: Stage[], expanded: number): void {
    this.session.selection.value = undefined;
    this.expanded.value = expanded;
    this.session.edit({ stages });
  }

  private move(from: number, to: number): void {
    const stages = this.stages.value;
    if (!stages[from] || !stages[to]) return;
    this.setStages(stages.toSpliced(from, 1).toSpliced(to, 0, stages[from]), this.expanded.value === from ? to : -1);
  }

  private stageRow(stage: Stage, index: number, step: number | undefined): HTMLElement {
    const { pass, isOn, anchors } = stage;
    const isExpanded = this.expanded.value === index;
    return h(
      "li",
      {
        draggable: String(!isExpanded),
        ondragstart: () => (this.dragged = index),
        ondragend: () => (this.dragged = -1),
        ondragover: (event) => this.dragged >= 0 && event.preventDefault(),
        ondrop: () => this.move(this.dragged, index),
      },
      h("input", {
        type: "checkbox",
        checked: isOn,
        "aria-label": `Use ${pass}`,
        "data-key": `use ${index}`,
        onchange: () => this.setStages(this.stages.value.with(index, { ...stage, isOn: !isOn }), this.expanded.value),
      }),
      this.stepButton(
        anchors.reduceRight((inner, anchor) => `${anchor}(${inner})`, pass),
        step,
      ),
      iconButton("options", `Options of ${pass}`, () => (this.expanded.value = isExpanded ? -1 : index), {
        "aria-expanded": String(isExpanded),
        "data-key": `options ${index}`,
      }),
      isExpanded && this.stageControls(stage, index),
    );
  }

  private stageControls(stage: Stage, index: number): HTMLElement {
    const stages = this.stages.value;
    const info = this.session.catalog.value.passes.find(({ name }) => name === stage.pass);
    const setOptions = (options: Stage["options"]) =>
      this.session.edit({ stages: stages.with(index, { ...stage, options }) });
    return h(
      "div",
      { class: "controls" },
      h("p", {}, info?.summary),
      ...(info?.options ?? []).map((option) => optionControl(option, stage, setOptions)),
      h(
        "div",
        { class: "actions" },
        iconButton("up", "Move up", () => this.move(index, index - 1), { "data-key": "up" }),
        iconButton("down", "Move down", () => this.move(index, index + 1), { "data-key": "down" }),
        button("Remove", () => this.setStages(stages.toSpliced(index, 1), -1), { class: "small" }),
      ),
    );
  }

  /** Changes the rows in place, so that a result does not disturb an option that is being typed. */
  private showResults(): void {
    const { outline, selection, verdicts, range } = this.session;
    const steps = outline.value?.steps ?? [];
    const hasFailed = outline.value?.diagnostics.some(({ severity }) => severity === "error");
    this.whole.setAttribute("aria-pressed", String(!selection.value));
    for (const element of this.list.querySelectorAll<HTMLElement>("[data-step]")) {
      const index = Number(element.dataset.step);
      const [step, verdict] = [steps[index], verdicts.value.get(index)];
      const isIdle = index > 0 && !step?.changed;
      const isSelected = selection.value && index <= range.to && (index > range.from || index === range.to);
      const facts = step && [
        isIdle
          ? "no change"
          : `${index ? `${steps[index - 1]?.opCount.toLocaleString("en")} → ` : ""}${counted(step.opCount, "op")}`,
        ...(index && step.milliseconds !== undefined ? [duration(step.milliseconds)] : []),
      ];
      element.setAttribute("aria-pressed", String(Boolean(isSelected)));
      element.classList.toggle("idle", isIdle);
      const failed = hasFailed && index === steps.length && h("span", { class: "verdict differs" }, "✗ failed");
      fill(element.lastElementChild as Element, facts?.join(" · "), verdict && verdictBadge(verdict), failed);
    }
  }
}

export const pipelinePanel = (session: Session): HTMLElement => new PipelinePanel(session).element;
