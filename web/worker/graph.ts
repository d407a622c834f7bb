// Lays out the dataflow graph of a range of steps. This file and the layout library load only when a graph is opened.
import dagre from "@dagrejs/dagre";
import type { DataflowOp, Trace } from "passlab";
import type { Range } from "./changes.js";

const MAX_NODES = 150;
const [CHARACTER_WIDTH, PADDING, NODE_HEIGHT] = [7.3, 20, 28];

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
  width: number;
  height: number;
  /** How many ops were left out to keep it readable. */
  omitted: number;
  nodes: (Vertex & Point & { width: number; height: number })[];
  edges: { fate: Fate; points: Point[] }[];
}

/** An op with regions depends on its terminators' operands. A function is shown only through its contents. */
function readStep(trace: Trace, step: number) {
  const [vertices, links] = [new Map<string, Vertex>(), new Map<string, Link>()];
  const lines = new Map(
    trace
      .view(step)
      .reverse()
      .map((line) => [line.op, line]),
  );
  const ops = trace.steps[step]?.dataflow ?? [];
  const lastInside = new Map(ops.map(({ parent, op }) => [parent, op]));
  const link = (from: string, to: string) => links.set(`${from} ${to}`, { from, to, fate: "kept" });
  const isShown = ({ op, parent }: DataflowOp) => parent !== 0 || !lastInside.has(op);
  for (const { op, name, parent, operands } of ops.filter(isShown)) {
    const { text = name, sources = [] } = lines.get(op) ?? {};
    const result = /^\s*(%[\w$.-]+)/.exec(text)?.[1];
    vertices.set(`${op}`, { label: result ? `${result} = ${name}` : name, text: text.trim(), fate: "kept", sources });
    for (const operand of operands) {
      const from = operand.isArgument ? `${operand.op}${operand.name}` : `${operand.op}`;
      if (operand.isArgument)
        vertices.set(from, { label: operand.name, text: operand.name, fate: "kept", sources: [], isArgument: true });
      link(from, `${op}`);
    }
    if (vertices.has(`${parent}`) && !result && /yield|return|condition/.test(name)) link(`${op}`, `${parent}`);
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
  const [before, after] = [readStep(trace, from), readStep(trace, to)];
  const vertices = merge(before.vertices, after.vertices);
  const links = [...merge(before.links, after.links).values()];
  const chosen = choose(vertices, links);
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ nodesep: 18, ranksep: 30, marginx: 16, marginy: 16 });
  for (const key of chosen) {
    const vertex = vertices.get(key) as Vertex;
    graph.setNode(key, { ...vertex, width: vertex.label.length * CHARACTER_WIDTH + PADDING, height: NODE_HEIGHT });
  }
  for (const { from, to, fate } of links) if (chosen.has(from) && chosen.has(to)) graph.setEdge(from, to, { fate });
  if (chosen.size) dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    omitted: vertices.size - chosen.size,
    nodes: graph.nodes().map((key) => graph.node(key) as Graph["nodes"][number]),
    edges: graph.edges().map((edge) => graph.edge(edge) as Graph["edges"][number]),
  };
}
