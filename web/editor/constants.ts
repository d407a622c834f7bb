// Folds huge constants as they arrive, by opening or pasting. A click unfolds one.
import { codeFolding, foldEffect } from "@codemirror/language";
import { EditorState, type StateEffect } from "@codemirror/state";
import { button, counted } from "../dom.js";

const LONG = 400;
const SHOWN = 16;

function findConstants(text: string, offset: number, folds: StateEffect<unknown>[]): void {
  const opening = /(?:dense|sparse)<|"0x/g;
  for (let match; (match = opening.exec(text));) {
    const end = text.indexOf(match[0].endsWith("<") ? ">" : '"', opening.lastIndex);
    if (end < 0) return;
    if (end - opening.lastIndex > LONG)
      folds.push(foldEffect.of({ from: offset + opening.lastIndex + SHOWN, to: offset + end - 1 }));
    opening.lastIndex = end;
  }
}

export const foldHugeConstants = [
  codeFolding({
    preparePlaceholder: (_, { from, to }) => to - from,
    placeholderDOM: (_, unfold, size: number) => button(`… ${counted(size, "character")}`, unfold, { class: "folded" }),
  }),
  EditorState.transactionExtender.of(({ changes }) => {
    const effects: StateEffect<unknown>[] = [];
    changes.iterChanges((_from, _to, start, _end, inserted) => {
      if (inserted.length > LONG) findConstants(inserted.toString(), start, effects);
    });
    return effects.length ? { effects } : null;
  }),
];
