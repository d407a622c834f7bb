// The pipeline as mlir-opt's flags: to type or paste, and to copy as a command.
import { rounds } from "../cell.js";
import { button, copy, h } from "../dom.js";
import type { Session } from "../session.js";
import { asFailure } from "../worker/client.js";
import { flagsOf, joinWords, splitFlags } from "./flags.js";

export function commandField(session: Session): HTMLElement {
  const nextReading = rounds();
  const problem = h("p", { class: "error", role: "alert" });
  const field = h("textarea", {
    id: "flags",
    rows: 3,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "--canonicalize --cse",
    onchange: read,
    onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      void read();
    },
  });
  const currentText = () => joinWords(flagsOf(session.project.value));

  async function read(): Promise<void> {
    const isLatest = nextReading();
    problem.textContent = "";
    if (field.value === currentText()) return;
    try {
      const pipeline = await session.tracer.call("readFlags", splitFlags(field.value));
      if (isLatest()) session.edit(pipeline);
    } catch (error) {
      if (isLatest()) problem.textContent = asFailure(error).message;
    }
  }

  session.project.watch(({ stages }, previous) => {
    if (stages === previous.stages) return;
    field.value = currentText();
    problem.textContent = "";
  });
  const copyCommand = () =>
    copy(`mlir-opt ${joinWords([...flagsOf(session.project.value), "input.mlir"])}`, "the command");
  return h(
    "div",
    { class: "command" },
    h("div", {}, h("label", { for: "flags" }, "Flags"), button("Copy as command", copyCommand, { class: "link" })),
    field,
    problem,
  );
}
