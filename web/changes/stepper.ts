// Steps through the selected passes one rewrite at a time.
import type { Cell } from "../cell.js";
import { counted, fill, h, iconButton } from "../dom.js";
import type { Changes } from "../worker/changes.js";

/** `position` counts rewrites from 1; at 0 they are shown all together. */
export function stepper(position: Cell<number>) {
  let count = 0;
  const go = (target: number) => (position.value = Math.max(0, Math.min(count, target)));
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Rewrite",
    oninput: () => go(slider.valueAsNumber),
  });
  const caption = h("p", { "aria-live": "polite" });
  const element = h(
    "div",
    { class: "stepper" },
    iconButton("left", "Previous rewrite", () => go(position.value - 1)),
    slider,
    iconButton("right", "Next rewrite", () => go(position.value + 1)),
    caption,
  );

  function show(total: number, rewrite: Changes["rewrite"]): void {
    count = total;
    element.hidden = !total;
    slider.max = String(total);
    slider.valueAsNumber = position.value;
    if (!rewrite)
      return fill(
        caption,
        h("span", { class: "quiet" }, `${counted(total, "rewrite")}. Step through to see why lines changed.`),
      );
    const place = h("span", { class: "quiet" }, `${position.value} of ${total} · ${rewrite.pass} · `);
    fill(caption, place, h("code", {}, rewrite.name), h("br"), rewrite.explanation);
  }

  return { element, show };
}
