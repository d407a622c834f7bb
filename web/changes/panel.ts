// The diff of the selected steps.
import { Cell, onChange, rounds } from "../cell.js";
import { checkbox, fill, h } from "../dom.js";
import type { Session } from "../session.js";
import { verdictLine } from "../verdict.js";
import type { Changes } from "../worker/changes.js";
import { Rows } from "./rows.js";
import { linkToSource } from "./sources.js";
import { stepper } from "./stepper.js";

export function changesPanel(session: Session): HTMLElement {
  const [isSplit, isExact, position] = [new Cell(false), new Cell(false), new Cell(0)];
  const changes = new Cell<Changes | undefined>(undefined);
  const nextRequest = rounds();
  const steps = stepper(position);
  const summary = h("p", { class: "summary" });
  const verdict = h("p", { class: "verdict-line" });
  const scroller = h("div", { class: "scroll diff", tabindex: 0, role: "group", "aria-label": "Diff" });
  const exactSwitch = checkbox("Exact text", false, (checked) => (isExact.value = checked));
  exactSwitch.title = "As mlir-opt prints it, with its own names for the values";
  let rows: Rows | undefined;

  for (const cell of [session.outline, session.selection]) cell.watch(() => (position.value = 0));
  onChange([session.outline, session.selection, isExact, position], async () => {
    const [isLatest, outline, range] = [nextRequest(), session.outline.value, session.range];
    const answer =
      outline && (await session.tracer.call("changes", range, position.value, isExact.value).catch(() => undefined));
    if (!isLatest()) return;
    const chosen = outline?.steps.slice(range.from + 1, range.to + 1) ?? [];
    steps.show(
      chosen.reduce((sum, { rewriteCount }) => sum + rewriteCount, 0),
      answer?.rewrite,
    );
    exactSwitch.hidden = outline?.kind !== "pipeline";
    // mlir-opt has no text for the middle of a pass.
    exactSwitch.control?.toggleAttribute("disabled", position.value > 0);
    changes.value = answer;
  });

  onChange([changes, isSplit], () => {
    rows?.dispose();
    rows = changes.value && new Rows(changes.value, isSplit.value, scroller);
    fill(scroller, rows?.element);
    const { from, to } = session.range;
    const names = session.outline.value?.steps.map(({ name }) => name) ?? [];
    const counts =
      rows?.added || rows?.removed
        ? [h("span", { class: "plus" }, `+${rows.added}`), h("span", { class: "minus" }, `−${rows.removed}`)]
        : [rows && to > from && h("span", { class: "quiet" }, "no change")];
    fill(summary, h("code", {}, to - from > 1 ? `${names[from + 1]} … ${names[to]}` : names[to]), ...counts);
    if (position.value) scroller.querySelector("ins, del")?.scrollIntoView({ block: "nearest" });
  });
  onChange([session.outline, session.selection, session.verdicts], () => fill(verdict, ...verdictLine(session)));
  linkToSource(session, scroller);

  const splitSwitch = checkbox("Side by side", false, (checked) => (isSplit.value = checked));
  return h(
    "div",
    {},
    h("div", { class: "tools" }, summary, h("div", { class: "switches" }, splitSwitch, exactSwitch)),
    verdict,
    steps.element,
    scroller,
  );
}
