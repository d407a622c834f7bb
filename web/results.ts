// The right-hand side: tabs for the diff, the run and the graph, and ways to take the result away.
import { onChange } from "./cell.js";
import { changesPanel } from "./changes/panel.js";
import { graphPanel } from "./changes/graph.js";
import { button, copy, h, menu, menuItem, notify } from "./dom.js";
import { download } from "./keep/files.js";
import { runPanel } from "./run/panel.js";
import type { Session, Tab } from "./session.js";
import { asFailure } from "./worker/client.js";

function exportItems({ tracer, range, project, outline }: Session): HTMLElement[] {
  if (!outline.value) return [h("p", { class: "quiet" }, "There is no result yet.")];
  const stem = project.value.title.replace(/\.\w+$/, "");
  const item = (title: string, detail: string, action: (text: string) => unknown) =>
    menuItem(title, detail, () =>
      tracer
        .call("text", range.to)
        .then(action)
        .catch((error: unknown) => notify(asFailure(error).message)),
    );
  return [
    item("Copy", "The IR after the selection, as mlir-opt prints it", (text) => copy(text, "the IR")),
    item("Download .mlir", "The same, as a file", (text) => download(`${stem}.out.mlir`, text)),
    item("Download .tosa", "A TOSA graph as a FlatBuffer", async (text) =>
      download(`${stem}.tosa`, await tracer.call("toTosa", text)),
    ),
  ];
}

export function resultsPanel(session: Session): HTMLElement {
  const panels = new Map<Tab, HTMLElement>([
    ["Changes", changesPanel(session)],
    ["Run", runPanel(session)],
    ["Graph", graphPanel(session)],
  ]);
  const names = [...panels.keys()];
  const tabs = names.map((name) => button(name, () => (session.tab.value = name), { role: "tab", id: `tab-${name}` }));
  const onkeydown = ({ key }: KeyboardEvent) => {
    const direction = { ArrowLeft: names.length - 1, ArrowRight: 1 }[key];
    const next = direction && tabs[(names.indexOf(session.tab.value) + direction) % names.length];
    if (!next) return;
    next.click();
    next.focus();
  };
  for (const [name, panel] of panels) {
    panel.role = "tabpanel";
    panel.setAttribute("aria-labelledby", `tab-${name}`);
  }
  const status = h("span", { class: "status quiet" });
  const bar = h(
    "div",
    { class: "bar" },
    h("div", { role: "tablist", onkeydown }, ...tabs),
    status,
    menu("Export", () => exportItems(session), { class: "small" }),
  );
  const element = h("section", { class: "results", "aria-label": "Results" }, bar, ...panels.values());

  onChange([session.tab], () => {
    for (const [name, panel] of panels) panel.hidden = name !== session.tab.value;
    for (const tab of tabs) {
      tab.ariaSelected = String(tab.textContent === session.tab.value);
      tab.tabIndex = tab.textContent === session.tab.value ? 0 : -1;
    }
  });
  onChange([session.isBusy, session.failure, session.outline], () => {
    const isStale = Boolean(session.failure.value && session.outline.value);
    element.ariaBusy = String(session.isBusy.value);
    status.textContent = session.isBusy.value ? "Working…" : isStale ? "From the last valid text" : "";
  });
  return element;
}
