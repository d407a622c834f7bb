// Jumping to a definition. It reads the text, so it also works in IR that does not parse yet.
import type { Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tokenPattern } from "./tokens.js";

const REACH = 300;

/** The token that touches a position. */
export function tokenAt(doc: Text, position: number): { text: string; from: number; to: number } | undefined {
  const line = doc.lineAt(position);
  const start = Math.max(line.from, position - REACH);
  for (const { 0: text, index } of doc.sliceString(start, Math.min(line.to, position + REACH)).matchAll(tokenPattern()))
    if (start + index <= position && position <= start + index + text.length)
      return { text, from: start + index, to: start + index + text.length };
  return undefined;
}

function definitionPattern(name: string): RegExp {
  const exact = `${name.replace(/[$.^*+?()[\]{}|\\]/g, "\\$&")}(?![\\w$.-])`;
  if (name.startsWith("%")) return new RegExp(`${exact}(?=(?::\\d+)?(?:, *%[\\w$.:-]+)*(?: *=|\\) in )|:)`);
  if (name.startsWith("@")) return new RegExp(`(?<=(?:func|global|module|mesh)(?: [\\w"]+)* )${exact}`);
  return new RegExp(`(?<=^\\s*)${exact}(?=[:(]| =)`);
}

/** Names are reused between functions and regions, so the nearest definition above wins. A block may lie below. */
function findDefinition(doc: Text, name: string, position: number): number | undefined {
  const pattern = definitionPattern(name);
  const isLocal = /^[%^]/.test(name);
  for (const direction of [-1, 1]) {
    for (let number = doc.lineAt(position).number; number >= 1 && number <= doc.lines; number += direction) {
      const { text, from } = doc.line(number);
      const column = text.includes(name) ? text.search(pattern) : -1;
      if (column >= 0) return from + column;
      if (isLocal && direction < 0 && /^\s*\w+\.func /.test(text)) break;
    }
  }
  return undefined;
}

function jump(view: EditorView, position: number | null): boolean {
  const name = position === null ? undefined : tokenAt(view.state.doc, position)?.text.replace(/(?<=.)#\d+$/, "");
  const found = name && /^[%@^#!]/.test(name) ? findDefinition(view.state.doc, name, position ?? 0) : undefined;
  if (!name || found === undefined) return false;
  view.dispatch({ selection: { anchor: found, head: found + name.length }, scrollIntoView: true });
  view.focus();
  return true;
}

export const jumpToDefinition = [
  keymap.of(["F12", "Mod-b"].map((key) => ({ key, run: (view) => jump(view, view.state.selection.main.head) }))),
  EditorView.domEventHandlers({
    mousedown: (event, view) => (event.ctrlKey || event.metaKey) && jump(view, view.posAtCoords(event)),
  }),
];
