// The source: its editor, a second one when two versions are compared, and their errors.
import { EditorView } from "@codemirror/view";
import type { Diagnostic, Note } from "passlab";
import { onChange } from "../cell.js";
import { button, fill, h } from "../dom.js";
import { lessonCard } from "../lessons/card.js";
import type { Session } from "../session.js";
import { assistance } from "./assist.js";
import { Editor } from "./editor.js";

const MAX_PROBLEMS = 20;

function problemList(editor: Editor, diagnostics: Diagnostic[]): HTMLElement[] {
  const item = (note: Note, severity: string) =>
    h(
      "p",
      { class: severity },
      note.line > 0 && button(`${note.line}:${note.column}`, () => editor.goTo(note), { class: "link" }),
      ` ${severity}: ${note.message}`,
    );
  return diagnostics
    .slice(0, MAX_PROBLEMS)
    .flatMap((diagnostic) => [
      item(diagnostic, diagnostic.severity),
      ...diagnostic.notes.map((note) => item(note, "note")),
    ]);
}

/** Tells the session which line the pointer or the caret is on. */
const pointing = ({ pointedLine }: Session) => [
  EditorView.domEventObservers({
    mousemove(event, view) {
      const { from } = view.lineBlockAtHeight(event.clientY - view.documentTop);
      pointedLine.value = view.state.doc.lineAt(from).number;
    },
    mouseleave: () => void (pointedLine.value = 0),
  }),
  EditorView.updateListener.of(({ selectionSet, docChanged, state }) => {
    if (selectionSet) pointedLine.value = docChanged ? 0 : state.doc.lineAt(state.selection.main.head).number;
  }),
];

export function sourcePanel(session: Session) {
  const source = new Editor("Source", [assistance(session, 0), pointing(session)], (text) =>
    session.edit({ source: text }),
  );
  const after = new Editor("After", assistance(session, 1), (text) => session.edit({ after: text }));
  const title = h("h2");
  const sourcePart = h("div", { class: "editor" }, h("div", { class: "bar" }, title), source.view.dom);
  const afterPart = h("div", { class: "editor" }, h("div", { class: "bar" }, h("h2", {}, "After")), after.view.dom);
  const problems = h("div", { class: "problems", role: "log", "aria-label": "Problems", tabindex: 0 });

  session.opened.watch(() => {
    const project = session.project.value;
    source.load(project.source);
    after.load(project.after ?? "");
    afterPart.hidden = project.after === undefined;
    // Two editors share the height roughly as their texts need it.
    const share = ({ view }: Editor) => String(Math.min(view.state.doc.lines, 20) + 5);
    sourcePart.style.flexGrow = share(source);
    afterPart.style.flexGrow = share(after);
    title.textContent = !afterPart.hidden ? "Before" : project.lesson ? "Source" : project.title;
  });
  session.litLines.watch((lines) => source.light(lines));
  session.shownLine.watch(({ line }) => source.goTo({ line, column: 1, message: "" }));
  onChange([session.outline, session.failure], () => {
    const [{ value: failure }, { value: outline }] = [session.failure, session.outline];
    const [own, others] = [failure?.diagnostics ?? outline?.diagnostics ?? [], outline?.afterDiagnostics ?? []];
    void source.mark(own);
    void after.mark(others);
    fill(
      problems,
      failure && !own.length && h("p", { class: "error" }, failure.message),
      ...problemList(source, own),
      ...problemList(after, others),
    );
  });

  const element = h(
    "section",
    { class: "source", "aria-label": "Editor" },
    lessonCard(session),
    sourcePart,
    afterPart,
    problems,
  );
  return { element, flush: () => [source, after].forEach((editor) => editor.flush()) };
}
