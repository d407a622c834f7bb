// Saying whether a step kept the program's meaning.
import { button, type Child, counted, h } from "./dom.js";
import type { Session, Verdict } from "./session.js";

const LABELS = {
  checking: "checking…",
  equivalent: "✓ equivalent",
  "no-difference-found": "✓ no difference found",
  differs: "✗ differs",
  "not-runnable": "not runnable",
};

export function verdictBadge(verdict: Verdict): HTMLElement {
  const kind = verdict === "checking" ? verdict : verdict.verdict;
  return h("span", { class: `verdict ${kind}` }, LABELS[kind]);
}

function details(session: Session, step: number, verdict: Verdict): Child[] {
  if (verdict === "checking") return [button("Cancel", () => session.cancelCheck(), { class: "link" })];
  const { counterexample, tried, skipped, reason } = verdict;
  const aside = skipped ? `, apart from ${skipped.toLocaleString("en")} on which the original is undefined` : "";
  if (verdict.verdict === "equivalent")
    return [`Every possible input was tried (${tried.toLocaleString("en")})${aside}.`];
  if (verdict.verdict === "no-difference-found") return [`Tried ${counted(tried, "sampled input")}${aside}.`];
  if (!counterexample) return [reason];
  const load = () => {
    session.selection.value = { from: step - 1, to: step };
    session.counterexample.value = { ...counterexample };
    session.tab.value = "Run";
  };
  return [counterexample.difference, " ", button("Run the counterexample", load, { class: "link" })];
}

/** For a selection of one step, its verdict. For more, only a step that went wrong. */
export function verdictLine(session: Session): Child[] {
  const { from, to } = session.range;
  const steps = session.outline.value?.steps ?? [];
  const isWrong = ([step, verdict]: [number, Verdict]) =>
    from < step && step <= to && verdict !== "checking" && verdict.verdict === "differs";
  const step = to - from === 1 ? to : [...session.verdicts.value].find(isWrong)?.[0];
  if (step === undefined || !steps[step]?.changed) return [];
  const verdict = session.verdicts.value.get(step);
  if (!verdict) return [button("Check that the meaning is kept", () => session.check(step), { class: "link" })];
  return [
    verdictBadge(verdict),
    to - from > 1 && ` after ${steps[step].name}`,
    " · ",
    ...details(session, step, verdict),
  ];
}
