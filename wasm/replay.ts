// Plays back the edits of a trace. core/api/recorder.h describes them.

/** One small change to a tree of ops, each of which has a number and its own text. */
export type Edit =
  | [kind: "place", op: number, block: number, after: number, line: number]
  | [kind: "text", op: number, head: number, tail: number, middle: string]
  | [kind: "replace", op: number, by: number]
  | [kind: "erase", op: number];

export interface ViewLine {
  text: string;
  /** The op that the line belongs to. An op keeps its number throughout the trace. */
  op: number;
  /** The source lines, from 1, that the op came from. */
  sources: number[];
}

/** A block is the head of a ring of its ops. */
class Node {
  previous: Node = this;
  next: Node = this;
  text = "";
  line = 0;
  replaced: Node[] | undefined;

  constructor(readonly id: number) {}

  unlink(): void {
    this.previous.next = this.next;
    this.next.previous = this.previous;
    this.previous = this.next = this;
  }

  linkAfter(previous: Node): void {
    this.unlink();
    this.previous = previous;
    this.next = previous.next;
    previous.next = this.next.previous = this;
  }

  sources(): number[] {
    if (!this.replaced) return this.line ? [this.line] : [];
    const found = new Set<Node>([this]);
    for (const node of found) for (const other of node.replaced ?? []) found.add(other);
    return [...new Set([...found].map(({ line }) => line))].filter(Boolean).sort((a, b) => a - b);
  }
}

export class Replay {
  private ops: Node[] = [];
  private blocks: Node[] = [];
  private done = 0;

  constructor(private readonly edits: readonly Edit[]) {}

  /** The lines of the IR after the first `count` edits. */
  linesAfter(count: number): ViewLine[] {
    if (count < this.done) [this.ops, this.blocks, this.done] = [[], [], 0];
    while (this.done < count) this.apply(this.edits[this.done++] as Edit);
    const lines: ViewLine[] = [];
    this.write(this.op(0), "", lines);
    return lines;
  }

  private op(id: number): Node {
    return (this.ops[id] ??= new Node(id));
  }

  private block(id: number): Node {
    return (this.blocks[id] ??= new Node(-1));
  }

  private apply(edit: Edit): void {
    const node = this.op(edit[1]);
    if (edit[0] === "place") {
      node.linkAfter(edit[3] < 0 ? this.block(edit[2]) : this.op(edit[3]));
      node.line = edit[4];
    } else if (edit[0] === "text") {
      node.text = node.text.slice(0, edit[2]) + edit[4] + node.text.slice(node.text.length - edit[3]);
    } else if (edit[0] === "replace") {
      (this.op(edit[2]).replaced ??= []).push(node);
    } else {
      node.unlink();
    }
  }

  private write(node: Node, indent: string, lines: ViewLine[]): void {
    const sources = node.sources();
    node.text.split("\0").forEach((piece, index) => {
      if (index % 2 === 0) {
        // The text after a hole starts with a line end.
        for (const text of piece.split("\n").slice(index ? 1 : 0))
          lines.push({ text: indent + text, op: node.id, sources });
        return;
      }
      const [id = 0, depth = 0, hidesTerminator] = piece.split(",").map(Number);
      const [block, inner] = [this.block(id), indent + " ".repeat(depth)];
      const end = hidesTerminator ? block.previous : block;
      for (let op = block.next; op !== end; op = op.next) this.write(op, inner, lines);
    });
  }
}
