// Pairs the lines of two versions. Lines that know their op are paired by it; the rest by their text.
import { diff } from "@codemirror/merge";
import type { Line } from "./timeline.js";

/** A line of each version, or -1 where it has none. */
type Pair = [before: number, after: number];
type Span = [fromBefore: number, toBefore: number, fromAfter: number, toAfter: number];
type Matcher = (before: Line[], after: Line[]) => Pair[];

/** The longest subsequence whose second members rise. */
function longestRising(pairs: Pair[]): Pair[] {
  type Chain = { pair: Pair; rest: Chain | undefined };
  const ends: Chain[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as Chain).pair[1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    ends[low] = { pair, rest: ends[low - 1] };
  }
  const rising: Pair[] = [];
  for (let chain = ends.at(-1); chain; chain = chain.rest) rising.push(chain.pair);
  return rising.reverse();
}

/** Matches the lines whose key occurs once on each side. */
const byUnique =
  (keyOf: (line: Line) => string | undefined): Matcher =>
  (before, after) => {
    const [left, right] = [before, after].map((lines) => {
      const places = new Map<string | undefined, number>();
      lines.map(keyOf).forEach((key, index) => places.set(key, key === undefined || places.has(key) ? -1 : index));
      return places;
    });
    const pairs = [...(left ?? [])].map(([key, index]): Pair => [index, right?.get(key) ?? -1]);
    return longestRising(pairs.filter(([a, b]) => a >= 0 && b >= 0));
  };

/** The usual shortest edit, with a character standing for each line. */
const byEqualText: Matcher = (before, after) => {
  const FIRST_CODE = 0x100;
  const SURROGATES = 0xd800;
  const codes = new Map<string, number>();
  const encode = ({ text, op }: Line) => {
    const key = `${op} ${text}`;
    if (!codes.has(key)) codes.set(key, FIRST_CODE + codes.size);
    return String.fromCharCode(codes.get(key) as number);
  };
  const [a, b] = [before.map(encode).join(""), after.map(encode).join("")];
  if (FIRST_CODE + codes.size > SURROGATES) return [];
  const pairs: Pair[] = [];
  let [i, j] = [0, 0];
  for (const change of [...diff(a, b, { scanLimit: 2000 }), { fromA: a.length, toA: 0, toB: 0 }]) {
    while (i < change.fromA) pairs.push([i++, j++]);
    [i, j] = [change.toA, change.toB];
  }
  return pairs;
};

const inOrder: Matcher = (before, after) => (before.length === after.length ? before.map((_, i) => [i, i]) : []);

// Each works on the gaps that those before it leave.
const MATCHERS: Matcher[] = [
  byUnique(({ op, text }) => (op === undefined ? text : `${op}${text.trimStart().startsWith("}") ? "}" : ""}`)),
  byEqualText,
  byUnique(({ text, op }) => (op === undefined ? text.replace(/%[\w$.-]+/g, "%") : undefined)),
  byUnique(({ text }) => /^\s*(%[\w$.-]+)/.exec(text)?.[1]),
  inOrder,
];

/** The pairs, flattened. Every line is in one of them, in order. */
export function align(before: Line[], after: Line[]): Int32Array {
  const rows: number[] = [];
  const visit = ([i, endI, j, endJ]: Span, level: number) => {
    const matcher = MATCHERS[level];
    if (!matcher || i === endI || j === endJ) {
      while (i < endI) rows.push(i++, -1);
      while (j < endJ) rows.push(-1, j++);
      return;
    }
    const [startI, startJ] = [i, j];
    for (const [a, b] of matcher(before.slice(i, endI), after.slice(j, endJ))) {
      visit([i, startI + a, j, startJ + b], level + 1);
      rows.push(startI + a, startJ + b);
      [i, j] = [startI + a + 1, startJ + b + 1];
    }
    visit([i, endI, j, endJ], level + 1);
  };
  visit([0, before.length, 0, after.length], 0);
  return Int32Array.from(rows);
}
