// The searchable list of passes to add.
import { fill, h, menu, menuItem } from "../dom.js";
import { stage } from "../project.js";
import type { Session } from "../session.js";

function pickerContent(session: Session): HTMLElement[] {
  let applicable: string[] = [];
  const list = h("div", { class: "choices" });
  const search = h("input", {
    type: "search",
    autofocus: true,
    "aria-label": "Search passes",
    placeholder: "Search passes",
    oninput: show,
    onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector("button")?.click();
    },
  });

  function show(): void {
    const words = search.value.toLowerCase().split(/[\s-]+/);
    const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));
    const rank = (name: string) => 2 * Number(matches(name)) + Number(applicable.includes(name));
    const items = session.catalog.value.passes
      .filter(({ name, alias = "", summary }) => matches(`${name} ${alias} ${summary}`))
      .sort((a, b) => rank(b.name) - rank(a.name) || a.name.localeCompare(b.name))
      .map(({ name, summary }) => {
        const title = h(
          "code",
          {},
          name,
          applicable.includes(name) && h("span", { class: "badge" }, "changes this IR"),
        );
        const item = menuItem(title, summary, () =>
          session.edit({ stages: [...session.project.value.stages, stage(name)] }),
        );
        item.dataset.key = name;
        return item;
      });
    fill(list, ...items, !items.length && h("p", { class: "quiet" }, "No pass matches."));
  }

  show();
  // IR that cannot be read has no marks.
  session.tracer.call("applicablePasses").then((names) => {
    applicable = session.failure.value ? [] : names;
    show();
  }, show);
  return [search, list];
}

export const passPicker = (session: Session) => menu("Add pass", () => pickerContent(session), { class: "add" });
