// Lays out the dataflow graph of a range of steps. This file and the layout library load only when a graph is opened.
import dagre from "@dagrejs/dagre";
import type { DataflowOp, Trace, ViewLine } from "passlab";
import type { Range } from "./changes.js";

const MAX_NODES = 150;
const [CHARACTER_WIDTH, PADDING, NODE_HEIGHT, MARGIN] = [7.3, 20, 28, 16];

export type Fate = "kept" | "added" | "removed" | "changed";

interface Point {
  x: number;
  y: number;
}

interface Vertex {
  label: string;
  text: string;
  fate: Fate;
  sources: number[];
  isArgument?: boolean;
}

interface Link {
  from: string;
  to: string;
  fate: Fate;
}

export interface Graph {
  left: number;
  width: number;
  height: number;
  /** How many ops were left out to keep it readable. */
  omitted: number;
  nodes: (Vertex & Point & { width: number; height: number })[];
  edges: { fate: Fate; points: Point[] }[];
}

const resultOf = (text: string) => /^\s*(%[\w$.-]+)/.exec(text)?.[1];

/** The first line of each op. */
function firstLines(trace: Trace, step: number): Map<number, ViewLine> {
  const lines = trace.view(step).reverse();
  return new Map(lines.map((line) => [line.op, line]));
}

/** A new op that took over the name and a source line of one that is gone is drawn as that op, changed. */
function findHeirs(before: Map<number, ViewLine>, after: Map<number, ViewLine>): Map<number, number> {
  const keys = ({ text, sources }: ViewLine) =>
    resultOf(text) ? sources.map((line) => `${resultOf(text)} ${line}`) : [];
  const [gone, heirs] = [new Map<string, number>(), new Map<number, number>()];
  for (const [op, line] of before) if (!after.has(op)) gone.set(keys(line)[0] ?? "", op);
  for (const [op, line] of after) {
    const key = before.has(op) ? undefined : keys(line).find((key) => gone.has(key));
    if (key === undefined) continue;
    heirs.set(op, gone.get(key) as number);
    gone.delete(key);
  }
  return heirs;
}

/** An op with regions depends on its terminators. A function is shown only through its contents. */
function readStep(ops: DataflowOp[], lines: Map<number, ViewLine>, heirs: Map<number, number>) {
  const [vertices, links] = [new Map<string, Vertex>(), new Map<string, Link>()];
  const lastInside = new Map(ops.map(({ parent, op }) => [parent, op]));
  const keyOf = (op: number) => String(heirs.get(op) ?? op);
  const link = (from: string, to: string) => links.set(`${from} ${to}`, { from, to, fate: "kept" });
  for (const { op, name, parent, operands } of ops) {
    if (lastInside.has(op) && /\.(func|module)$/.test(name)) continue;
    const { text = name, sources = [] } = lines.get(op) ?? {};
    const result = resultOf(text);
    vertices.set(keyOf(op), { label: result ? `${result} = ${name}` : name, text: text.trim(), fate: "kept", sources });
    for (const operand of operands) {
      const from = keyOf(operand.op) + (operand.isArgument ? operand.name : "");
      if (operand.isArgument)
        vertices.set(from, { label: operand.name, text: operand.name, fate: "kept", sources: [], isArgument: true });
      link(from, keyOf(op));
    }
    if (vertices.has(keyOf(parent)) && /\.(yield|return|condition)$/.test(name)) link(keyOf(op), keyOf(parent));
  }
  return { vertices, links };
}

function merge<T extends { fate: Fate; text?: string }>(before: Map<string, T>, after: Map<string, T>): Map<string, T> {
  for (const [key, item] of after)
    item.fate = !before.has(key) ? "added" : before.get(key)?.text === item.text ? "kept" : "changed";
  for (const [key, item] of before) if (!after.has(key)) after.set(key, { ...item, fate: "removed" });
  return after;
}

/** In a large program: the first changes, and then what lies nearest to them. */
function choose(vertices: Map<string, Vertex>, links: Link[]): Set<string> {
  const keys = [...vertices.keys()];
  const changed = keys.filter((key) => vertices.get(key)?.fate !== "kept");
  if (keys.length <= MAX_NODES || !changed.length) return new Set(keys.slice(0, MAX_NODES));
  const chosen = new Set(changed.slice(0, MAX_NODES / 3));
  for (let distance = 0; distance < 2; distance++) {
    const near = links.filter(({ from, to }) => chosen.has(from) !== chosen.has(to));
    for (const { from, to } of near) if (chosen.size < MAX_NODES) chosen.add(from).add(to);
  }
  return chosen;
}

export function layOut(trace: Trace, { from, to }: Range): Graph {
  const [linesBefore, linesAfter] = [firstLines(trace, from), firstLines(trace, to)];
  const before = readStep(trace.steps[from]?.dataflow ?? [], linesBefore, new Map());
  const after = readStep(trace.steps[to]?.dataflow ?? [], linesAfter, findHeirs(linesBefore, linesAfter));
  const vertices = merge(before.vertices, after.vertices);
  const links = [...merge(before.links, after.links).values()];
  const chosen = choose(vertices, links);
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ nodesep: 18, ranksep: 30, marginx: MARGIN, marginy: MARGIN });
  for (const key of chosen) {
    const vertex = vertices.get(key) as Vertex;
    graph.setNode(key, { ...vertex, width: vertex.label.length * CHARACTER_WIDTH + PADDING, height: NODE_HEIGHT });
  }
  for (const { from, to, fate } of links) if (chosen.has(from) && chosen.has(to)) graph.setEdge(from, to, { fate });
  if (chosen.size) dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const nodes = graph.nodes().map((key) => graph.node(key) as Graph["nodes"][number]);
  const edges = graph.edges().map((edge) => graph.edge(edge) as Graph["edges"][number]);
  // The library's bounds leave out the edges.
  const xs = edges.flatMap(({ points }) => points.map(({ x }) => x));
  const left = xs.reduce((least, x) => Math.min(least, x - MARGIN), 0);
  const right = xs.reduce((most, x) => Math.max(most, x + MARGIN), width);
  return { left, width: right - left, height, omitted: vertices.size - chosen.size, nodes, edges };
}
