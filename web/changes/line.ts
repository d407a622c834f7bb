// One line of a diff: highlighted, with the words that changed marked.
import { diff } from "@codemirror/merge";
import { button, counted, h } from "../dom.js";
import { classOf, tokenPattern } from "../editor/tokens.js";

/** A longer line is cut, and grows by a click. */
const SHOWN = 600;
const STEP = 20_000;

export type Marks = [from: number, to: number][];

/** The changed words on each side. Lines with little in common have none, since all of them changed. */
export function changedWords(before: string, after: string): [Marks, Marks] {
  const codes = new Map<string, string>();
  const [a = [], b = []] = [before, after].map((text) => [...text.slice(0, SHOWN).matchAll(/[\w%@^#$.]+|\s+|./g)]);
  const encode = (words: RegExpExecArray[]) =>
    words
      .map(([word]) => codes.get(word) ?? codes.set(word, String.fromCharCode(0x100 + codes.size)).get(word))
      .join("");
  const changes = diff(encode(a), encode(b));
  const removed = changes.reduce((sum, { fromA, toA }) => sum + toA - fromA, 0);
  if (removed > 0.6 * a.length) return [[], []];
  const offset = (words: RegExpExecArray[], index: number) => words[index]?.index ?? SHOWN;
  return [
    changes.map(({ fromA, toA }) => [offset(a, fromA), offset(a, toA)]),
    changes.map(({ fromB, toB }) => [offset(b, fromB), offset(b, toB)]),
  ];
}

function highlighted(text: string, marks: Marks): (Node | string)[] {
  const classes = new Array<string>(text.length).fill("");
  for (const match of text.matchAll(tokenPattern()))
    classes.fill(classOf(match), match.index, match.index + match[0].length);
  for (const [from, to] of marks) for (let at = from; at < Math.min(to, text.length); at++) classes[at] += " word";
  const pieces: (Node | string)[] = [];
  for (let start = 0, end = 1; start < text.length; start = end++) {
    while (end < text.length && classes[end] === classes[start]) end++;
    pieces.push(classes[start] ? h("span", { class: classes[start] }, text.slice(start, end)) : text.slice(start, end));
  }
  return pieces;
}

function moreButton(rest: string): HTMLElement {
  const grow = () => more.replaceWith(rest.slice(0, STEP), rest.length > STEP ? moreButton(rest.slice(STEP)) : "");
  const more = button(`… ${counted(rest.length, "character")}`, grow, { class: "folded" });
  return more;
}

const TAGS = { kept: "div", removed: "del", added: "ins" } as const;

export function lineElement(kind: keyof typeof TAGS, text: string, marks: Marks = []): HTMLElement {
  const element = h(TAGS[kind], { class: "line" }, ...highlighted(text.slice(0, SHOWN), marks));
  // A wrapped line hangs below its own start.
  element.style.setProperty("--indent", `${Math.min(text.search(/\S|$/), 24) + 4}ch`);
  if (text.length > SHOWN) element.append(moreButton(text.slice(SHOWN)));
  return element;
}
