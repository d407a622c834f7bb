// One editor of MLIR text.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorState, type Extension, StateEffect, StateField, type Text, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, MatchDecorator, placeholder, ViewPlugin } from "@codemirror/view";
import type { Diagnostic, Note } from "passlab";
import { foldHugeConstants } from "./constants.js";
import { jumpToDefinition, tokenAt } from "./definition.js";
import { classOf, tokenPattern } from "./tokens.js";

/** A longer text is handed on only once typing pauses. */
const LONG_TEXT = 100_000;
const PAUSE = 400;
const MAX_MARKS = 200;

const tokens = new MatchDecorator({
  regexp: tokenPattern(),
  decoration: (match) => Decoration.mark({ class: classOf(match) }),
});

const highlighting = ViewPlugin.define(
  (view) => ({
    decorations: tokens.createDeco(view),
    update(update) {
      this.decorations = tokens.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

const light = StateEffect.define<number[]>();
const litLines = StateField.define({
  create: () => Decoration.none,
  update(lit, { effects, docChanged, newDoc }) {
    const lines = effects.find((effect) => effect.is(light))?.value as number[] | undefined;
    if (!lines) return docChanged ? Decoration.none : lit;
    const starts = lines.filter((line) => line <= newDoc.lines).map((line) => newDoc.line(line).from);
    return Decoration.set(
      starts.map((start) => Decoration.line({ class: "lit" }).range(start)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** MLIR counts columns in UTF-8 bytes. */
function positionOf(doc: Text, { line, column }: Note): number {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  return (
    from + new TextDecoder().decode(new TextEncoder().encode(text.slice(0, column)).subarray(0, column - 1)).length
  );
}

export class Editor {
  readonly view = new EditorView();
  private readonly extensions: Extension;
  private timer: number | undefined;
  private lint: Promise<typeof import("@codemirror/lint")> | undefined;

  constructor(
    label: string,
    extension: Extension,
    private readonly onEdit: (text: string) => void,
  ) {
    this.extensions = [
      extension,
      lineNumbers(),
      history(),
      highlighting,
      litLines,
      foldHugeConstants,
      jumpToDefinition,
      keymap.of([...defaultKeymap, ...historyKeymap]),
      placeholder("Paste MLIR or a --mlir-print-ir-after-all log, or drop a file."),
      EditorState.languageData.of(() => [{ commentTokens: { line: "//" } }]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      // A dropped file is opened by the page, not pasted in.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (!transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote))) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.flush(), PAUSE);
        if (state.doc.length < LONG_TEXT) this.flush();
      }),
    ];
  }

  /** Hands on an edit that was waiting for a pause. */
  flush(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.onEdit(this.view.state.doc.toString());
  }

  /** Starts afresh, with nothing to undo. */
  load(text: string): void {
    this.view.setState(EditorState.create({ extensions: this.extensions }));
    const annotations = [Transaction.addToHistory.of(false), Transaction.remote.of(true)];
    this.view.dispatch({ changes: { from: 0, insert: text }, annotations });
  }

  /** The code that draws the marks loads with the first one. */
  async mark(diagnostics: Diagnostic[]): Promise<void> {
    if (diagnostics.length) this.lint ??= import("@codemirror/lint");
    if (!this.lint) return;
    const { setDiagnostics } = await this.lint;
    const { doc } = this.view.state;
    const marks = diagnostics
      .filter(({ line }) => line)
      .slice(0, MAX_MARKS)
      .map((diagnostic) => {
        const from = positionOf(doc, diagnostic);
        const token = tokenAt(doc, Math.min(from + 1, doc.length));
        return {
          from,
          to: token && token.from <= from ? token.to : Math.min(from + 1, doc.lineAt(from).to),
          severity: diagnostic.severity === "remark" ? ("info" as const) : diagnostic.severity,
          message: [diagnostic, ...diagnostic.notes].map(({ message }) => message).join("\n"),
        };
      });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  light(lines: number[]): void {
    this.view.dispatch({ effects: light.of(lines) });
  }

  goTo(place: Note): void {
    const anchor = positionOf(this.view.state.doc, place);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }
}
