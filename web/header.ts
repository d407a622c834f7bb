// The bar at the top: opening, learning, sharing, and the theme.
import { button, type Child, copy, h, iconButton, menu, menuItem } from "./dom.js";
import { deleteDraft, type Draft, listDrafts } from "./keep/drafts.js";
import { chooseFile } from "./keep/files.js";
import type { Library } from "./keep/library.js";
import { linkTo } from "./keep/link.js";
import { EXAMPLES } from "./lessons/examples.js";
import { LESSONS } from "./lessons/lessons.js";
import { project } from "./project.js";
import type { Session } from "./session.js";
import { toggleTheme } from "./theme.js";

function draftItem(library: Library, { id, savedAt, project: { title, source } }: Draft): HTMLElement {
  const when = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = () => confirm(`Delete the draft "${title}"?`) && deleteDraft(id).then(() => row.remove());
  const row = h(
    "div",
    { class: "draft" },
    menuItem(title, `${when} · ${/@[\w$.-]+/.exec(source.slice(0, 2000))?.[0] ?? "no function"}`, () =>
      library.go(`draft=${id}`),
    ),
    id !== library.openDraft && iconButton("close", `Delete ${title}`, remove),
  );
  return row;
}

async function openItems(session: Session, library: Library): Promise<Child[]> {
  const { source, stages } = session.project.value;
  const drafts = await listDrafts();
  return [
    menuItem("New", "An empty editor, to paste into", () => library.start(project("Untitled", "", stages))),
    menuItem("File…", ".mlir, .tosa or a log; or drop one on the page", () =>
      chooseFile((file) => library.openFile(file)),
    ),
    menuItem("Compare two versions", "Paste both before and after", () =>
      library.start({ ...project("Comparison", source), after: source }),
    ),
    drafts.length > 0 && h("h3", {}, "Your drafts"),
    ...drafts.map((draft) => draftItem(library, draft)),
    h("h3", {}, "Examples"),
    ...EXAMPLES.map(({ id, project: { title } }) => menuItem(title, undefined, () => library.go(`example=${id}`))),
  ];
}

const brand = () => h("h1", {}, "passlab");

export function header(session: Session, library: Library, flush: () => void): HTMLElement {
  const lessons = () =>
    LESSONS.map(({ id, title, summary }) => menuItem(title, summary, () => library.go(`lesson=${id}`)));
  const share = async () => {
    flush();
    await copy(await linkTo(session.project.value), "the link");
  };
  return h(
    "header",
    {},
    brand(),
    menu("Open", () => openItems(session, library)),
    menu("Learn", lessons),
    h("span", { class: "spacer" }),
    button("Share", share),
    iconButton("theme", "Switch between light and dark", toggleTheme),
  );
}

/** In someone else's page there is only a way out to the whole playground. */
export function embeddedHeader(session: Session): HTMLElement {
  const link = h("a", { target: "_blank", rel: "noopener" }, "Open in the playground");
  session.project.watch(async (current) => {
    const href = await linkTo(current);
    if (current === session.project.value) link.href = href;
  });
  return h("header", {}, brand(), h("span", { class: "spacer" }), link);
}
