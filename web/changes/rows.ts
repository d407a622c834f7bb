// The rows of a diff. They are made a page at a time as they scroll near, so a diff of any size costs the same.
import { button, counted, h } from "../dom.js";
import type { Changes } from "../worker/changes.js";
import { changedWords, lineElement } from "./line.js";

const PAGE = 40;
const CONTEXT = 3;
/** A program of no more rows is shown whole. */
const SHORT = 60;

/** A row's number, or a run of unchanged rows that is left out. */
type Item = number | { from: number; to: number };

export class Rows {
  readonly element: HTMLElement;
  readonly added: number = 0;
  readonly removed: number = 0;
  private readonly before: string[];
  private readonly after: string[];
  private readonly sources: string[];
  private readonly isChanged: boolean[] = [];
  private readonly observer: IntersectionObserver;
  private readonly onSight = new WeakMap<Element, () => void>();

  constructor(
    private readonly changes: Changes,
    private readonly isSplit: boolean,
    scroller: HTMLElement,
  ) {
    this.before = changes.before.split("\n");
    this.after = changes.after.split("\n");
    this.sources = changes.sources.split("\n");
    for (let row = 0; row < changes.rows.length / 2; row++) {
      const [before, after] = this.texts(row);
      this.isChanged.push(before !== after);
      if (before !== after && before !== undefined) this.removed++;
      if (before !== after && after !== undefined) this.added++;
    }
    this.observer = new IntersectionObserver(
      (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && this.onSight.get(target)?.()),
      { root: scroller, rootMargin: "600px" },
    );
    this.element = h("div", { class: isSplit ? "rows split" : "rows" }, ...this.page(this.items(), 0, SHORT));
  }

  dispose(): void {
    this.observer.disconnect();
  }

  private texts(row: number): [before: string | undefined, after: string | undefined] {
    const { rows } = this.changes;
    return [this.before[rows[2 * row] as number], this.after[rows[2 * row + 1] as number]];
  }

  private items(): Item[] {
    const count = this.isChanged.length;
    const isWhole = count <= SHORT || !(this.added || this.removed);
    const items: Item[] = [];
    for (let row = 0; row < count;) {
      const change = this.isChanged.indexOf(true, row);
      const end = change < 0 ? count : change;
      const gap = { from: row && row + CONTEXT, to: change < 0 ? end : end - CONTEXT };
      if (!isWhole && gap.to - gap.from > CONTEXT) {
        while (row < gap.from) items.push(row++);
        items.push(gap);
        row = gap.to;
      }
      while (row <= end && row < count) items.push(row++);
    }
    return items;
  }

  /** Some rows, then a placeholder that turns into the next page. */
  private page(items: Item[], start: number, size = PAGE): HTMLElement[] {
    const rows = items
      .slice(start, start + size)
      .map((item) => (typeof item === "number" ? this.row(item) : this.gap(item)));
    const page = h("div", { class: "page" }, ...rows);
    if (start + size >= items.length) return [page];
    const rest = h("div", { class: "rest" });
    this.onSight.set(rest, () => {
      this.observer.unobserve(rest);
      rest.replaceWith(...this.page(items, start + size));
    });
    this.observer.observe(rest);
    return [page, rest];
  }

  private gap({ from, to }: Exclude<Item, number>): HTMLElement {
    const open = () => {
      const end = Math.min(from + SHORT, to);
      const rest = end < to ? this.gap({ from: end, to }) : undefined;
      element.replaceWith(...Array.from({ length: end - from }, (_, index) => this.row(from + index)), rest ?? "");
      rest?.focus({ preventScroll: true });
    };
    const element = button(counted(to - from, "unchanged line"), open, { class: "gap" });
    return element;
  }

  private row(row: number): HTMLElement {
    const [before, after] = this.texts(row);
    const element = h("div", { class: "row", "data-sources": this.sources[row] || undefined });
    if (before === after) {
      for (let side = this.isSplit ? 2 : 1; side--;) element.append(lineElement("kept", after ?? ""));
      return element;
    }
    const [removed, added] = before !== undefined && after !== undefined ? changedWords(before, after) : [];
    if (before !== undefined) element.append(lineElement("removed", before, removed));
    if (after !== undefined) element.append(lineElement("added", after, added));
    return element;
  }
}
