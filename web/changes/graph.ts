// The dataflow graph of the selected steps.
import { onChange, rounds } from "../cell.js";
import { counted, fill, h, svg } from "../dom.js";
import type { Session } from "../session.js";
import { asFailure } from "../worker/client.js";
import type { Fate, Graph } from "../worker/graph.js";
import { linkToSource } from "./sources.js";

const SIGNS: Record<Fate, string> = { kept: "", added: "+", removed: "−", changed: "~" };

/** A curve that leaves and meets the ends of the polyline, and rounds its corners. */
function curve(points: Graph["edges"][number]["points"]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (!index || !next) return `${index ? "L" : "M"}${x},${y}`;
      return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
    })
    .join("");
}

function drawing({ left, width, height, nodes, edges }: Graph): Element {
  const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" };
  return svg(
    "svg",
    {
      viewBox: `${left} 0 ${width} ${height}`,
      width,
      style: `min-width: ${0.8 * width}px`,
      role: "img",
      "aria-label": `A graph of ${counted(nodes.length, "node")}`,
    },
    svg("marker", arrow, svg("path", { d: "M0,0L8,4L0,8z" })),
    ...edges.map(({ fate, points }) =>
      svg("path", { class: `edge ${fate}`, d: curve(points), "marker-end": "url(#arrow)" }),
    ),
    ...nodes.map(({ x, y, width, height, label, text, fate, sources, isArgument }) =>
      svg(
        "g",
        { class: `node ${fate}`, transform: `translate(${x},${y})`, "data-sources": sources.join(" ") || undefined },
        svg("title", {}, `${SIGNS[fate]} ${text.slice(0, 300)}`),
        svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: isArgument ? height / 2 : 5 }),
        svg("text", {}, label),
      ),
    ),
  );
}

export function graphPanel(session: Session): HTMLElement {
  const nextRequest = rounds();
  const note = h("p", { class: "summary quiet" });
  const canvas = h("div", { class: "scroll graph", tabindex: 0, role: "group", "aria-label": "Dataflow graph" });
  onChange([session.tab, session.outline, session.selection], async () => {
    const isLatest = nextRequest();
    if (session.tab.value !== "Graph" || !session.outline.value) return fill(canvas);
    try {
      const graph = await session.tracer.call("graph", session.range);
      if (!isLatest()) return;
      fill(canvas, drawing(graph));
      fill(note, graph.omitted > 0 && `${counted(graph.omitted, "more node")} not shown`);
    } catch (error) {
      if (isLatest()) fill(canvas, h("p", { class: "error" }, asFailure(error).message));
    }
  });
  linkToSource(session, canvas);
  const legend = (["added", "changed", "removed"] as const).map((fate) => h("span", { class: `key ${fate}` }, fate));
  return h("div", {}, h("div", { class: "tools" }, note, ...legend), canvas);
}
