// Random programs of tensor or memref ops that are free of undefined behaviour when @main gets 0. Each value's true
// shape is tracked, while its type and the operands that describe it hide or reveal sizes at random.
import { random } from "./lab.js";

const product = (sizes) => sizes.reduce((a, b) => a * b, 1);
const range = (count) => Array.from({ length: count }, (_, i) => i);
// null stands for a size, stride or offset that the type does not know.
const times = (a, b) => (a === 0 || b === 0 ? 0 : a === null || b === null ? null : a * b);
const plus = (a, b) => (a === null || b === null ? null : a + b);
const spelt = (number) => number ?? "?";
const rowMajor = (dims) => dims.map((_, i) => dims.slice(i + 1).reduce(times, 1));

class Program {
  lines = [];
  values = [];
  indices = [];

  constructor(seed, kind) {
    Object.assign(this, random(seed), { kind });
  }

  emit(text) {
    const name = `%v${this.lines.length}`;
    this.lines.push(`${name} = ${text}`);
    return name;
  }

  type({ dims, layout }) {
    const strided = layout
      ? `, strided<[${layout.strides.map(spelt).join(", ")}], offset: ${spelt(layout.offset)}>`
      : "";
    return `${this.kind}<${dims.map((size) => `${spelt(size)}x`).join("")}index${strided}>`;
  }

  define(text, value) {
    const defined = { ...value, name: this.emit(text) };
    this.values.push(defined);
    return defined;
  }

  /** An index value that folds to `number`, or one that does not. */
  index(number) {
    const constant = this.emit(`arith.constant ${number} : index`);
    return this.chance(0.6) ? constant : this.emit(`arith.addi %zero, ${constant} : index`);
  }

  /** A list in which each entry is a literal or a value. */
  mixed(numbers) {
    const known = numbers.map((number) => (this.chance(0.6) ? number : null));
    return { known, text: `[${numbers.map((number, i) => known[i] ?? this.index(number)).join(", ")}]` };
  }

  hide(shape) {
    return shape.map((size) => (this.chance(0.6) ? size : null));
  }

  dynamicSizes(shape, dims) {
    return shape
      .filter((_, i) => dims[i] === null)
      .map((size) => this.index(size))
      .join(", ");
  }

  point({ shape }) {
    return `[${shape.map((size) => this.index(this.below(size))).join(", ")}]`;
  }

  body(rank, result) {
    const parameters = range(rank).map((i) => `%i${i}: index`);
    return `{ ^bb0(${parameters.join(", ")}): tensor.yield ${result} : index }`;
  }

  slice({ shape }) {
    const isWhole = this.chance(0.2);
    const steps = shape.map(() => (isWhole || this.chance(0.7) ? 1 : 2));
    const starts = shape.map((size) => (isWhole || this.chance(0.5) ? 0 : this.below(size)));
    const counts = shape.map((size, i) => (isWhole ? size : 1 + this.below(Math.ceil((size - starts[i]) / steps[i]))));
    const [offsets, sizes, strides] = [starts, counts, steps].map((list) => this.mixed(list));
    // Only one size of 1 may exist where one is dropped, so that it is clear which.
    const drops = counts.filter((count) => count === 1).length === 1 && this.chance(0.5);
    const kept = (list) => list.filter((_, i) => !drops || sizes.known[i] !== 1);
    const text = `${offsets.text} ${sizes.text} ${strides.text}`;
    return { text, offsets, strides, kept, shape: kept(counts), dims: kept(sizes.known) };
  }

  fresh(shape = range(1 + this.below(3)).map(() => this.pick([1, 2, 3, 4, 6])), dims = this.hide(shape)) {
    const value = { shape, dims };
    const [sizes, type] = [this.dynamicSizes(shape, dims), this.type(value)];
    if (this.kind === "memref") {
      const buffer = this.define(`memref.alloc(${sizes}) : ${type}`, value);
      const tensor = `tensor<${shape.map((size) => `${size}x`).join("")}index>`;
      const nested = (sizes, first) =>
        sizes.length ? range(sizes[0]).map((i) => nested(sizes.slice(1), first * sizes[0] + i)) : first;
      const contents = this.emit(`arith.constant dense<${JSON.stringify(nested(shape, 0))}> : ${tensor}`);
      this.lines.push(
        `bufferization.materialize_in_destination ${contents} in writable ${buffer.name} : (${tensor}, ${type}) -> ()`,
      );
      return buffer;
    }
    if (this.chance(0.2)) return this.define(`tensor.splat ${this.index(7)}${sizes && `[${sizes}]`} : ${type}`, value);
    if (!sizes && this.chance(0.3)) return this.define(`arith.constant dense<${this.below(9)}> : ${type}`, value);
    if (!sizes && product(shape) < 7)
      return this.define(`tensor.from_elements ${range(product(shape)).map((i) => this.index(i))} : ${type}`, value);
    const element = shape.length ? `%i${this.below(shape.length)}` : "%zero";
    return this.define(`tensor.generate ${sizes} ${this.body(shape.length, element)} : ${type}`, value);
  }
}

function cast(p, source) {
  const value = { ...source, dims: p.hide(source.shape) };
  if (source.layout)
    value.layout = { strides: p.hide(source.layout.strides), offset: p.hide([source.layout.offset])[0] };
  p.define(`${p.kind}.cast ${source.name} : ${p.type(source)} to ${p.type(value)}`, value);
}

function dim(p, source) {
  if (source.shape.length)
    p.indices.push(
      p.emit(`${p.kind}.dim ${source.name}, ${p.index(p.below(source.shape.length))} : ${p.type(source)}`),
    );
}

function read(p, source) {
  const op = p.kind === "tensor" ? "tensor.extract" : "memref.load";
  p.indices.push(p.emit(`${op} ${source.name}${p.point(source)} : ${p.type(source)}`));
}

const merged = (dims) => (dims.includes(null) ? null : product(dims));

function collapse(p, source) {
  const groups = [];
  source.shape.forEach((_, i) => (i && p.chance(0.6) ? groups.at(-1).push(i) : groups.push([i])));
  if (source.layout || groups.length === source.shape.length) return;
  const [shape, dims] = [source.shape, source.dims].map((list) =>
    groups.map((group) => merged(group.map((i) => list[i]))),
  );
  const types = `${p.type(source)} into ${p.type({ dims })}`;
  p.define(`${p.kind}.collapse_shape ${source.name} ${JSON.stringify(groups)} : ${types}`, { shape, dims });
}

function expand(p, source) {
  const [shape, dims, groups] = [[], [], []];
  source.shape.forEach((size, i) => {
    const factor = p.pick([1, 2, 3, size].filter((candidate) => size % candidate === 0));
    const parts = p.chance(0.5) ? [size] : [factor, size / factor];
    const known = source.dims[i] === null ? p.hide(parts) : parts;
    if (source.dims[i] === null) known[p.below(parts.length)] = null;
    groups.push(parts.map((_, j) => shape.length + j));
    shape.push(...parts);
    dims.push(...known);
  });
  if (source.layout || shape.length === source.shape.length || shape.length > 5) return;
  const sizes = `output_shape [${shape.map((size, i) => dims[i] ?? p.index(size))}]`;
  const types = `${p.type(source)} into ${p.type({ dims })}`;
  p.define(`${p.kind}.expand_shape ${source.name} ${JSON.stringify(groups)} ${sizes} : ${types}`, { shape, dims });
}

function extractSlice(p, source, slice = p.slice(source)) {
  const { text, shape, dims } = slice;
  return p.define(`tensor.extract_slice ${source.name}${text} : ${p.type(source)} to ${p.type(slice)}`, {
    shape,
    dims,
  });
}

function insertSlice(p, dest) {
  const slice = p.slice(dest);
  let part = p.chance(0.3) ? extractSlice(p, dest, slice) : p.fresh(slice.shape);
  if (p.type(part) !== p.type(slice))
    part = p.define(`tensor.cast ${part.name} : ${p.type(part)} to ${p.type(slice)}`, { ...part, dims: slice.dims });
  do {
    const types = `${p.type(part)} into ${p.type(dest)}`;
    dest = p.define(`tensor.insert_slice ${part.name} into ${dest.name}${slice.text} : ${types}`, dest);
  } while (p.chance(0.2));
  if (p.chance(0.3)) extractSlice(p, dest, slice);
}

function insert(p, dest) {
  p.define(`tensor.insert ${p.index(7)} into ${dest.name}${p.point(dest)} : ${p.type(dest)}`, dest);
}

function pad(p, source) {
  const [low, high] = [0.2, 0.5].map((odds) => source.shape.map(() => (p.chance(odds) ? 1 + p.below(2) : 0)));
  const [before, after] = [low, high].map((list) => p.mixed(list));
  const shape = source.shape.map((size, i) => size + low[i] + high[i]);
  const dims = p.hide(shape).map((size, i) => plus(source.dims[i], plus(before.known[i], after.known[i])) ?? size);
  const body = p.body(shape.length, p.pick(["%zero", "%nine", "%nine"]));
  const amounts = `${p.chance(0.1) ? "nofold " : ""}low${before.text} high${after.text}`;
  p.define(`tensor.pad ${source.name} ${amounts} ${body} : ${p.type(source)} to ${p.type({ dims })}`, { shape, dims });
}

function concat(p, first) {
  if (!first.shape.length) return;
  const axis = p.below(first.shape.length);
  const parts = p.chance(0.2) ? [first] : [first, p.fresh(first.shape)];
  const shape = first.shape.map((size, i) => (i === axis ? size * parts.length : size));
  const dims = p.hide(shape);
  const types = `(${parts.map((part) => p.type(part))}) -> ${p.type({ dims })}`;
  p.define(`tensor.concat dim(${axis}) ${parts.map((part) => part.name)} : ${types}`, { shape, dims });
}

const layoutOf = ({ layout, dims }) => layout ?? { offset: 0, strides: rowMajor(dims) };

function subview(p, source) {
  const { text, offsets, strides, kept, shape, dims } = p.slice(source);
  const from = layoutOf(source);
  const offset = offsets.known.map((start, i) => times(start, from.strides[i])).reduce(plus, from.offset);
  const layout = { offset, strides: kept(strides.known.map((step, i) => times(step, from.strides[i]))) };
  const value = { shape, dims, layout };
  p.define(`memref.subview ${source.name}${text} : ${p.type(source)} to ${p.type(value)}`, value);
}

function transpose(p, source) {
  const order = range(source.shape.length);
  order.push(...order.splice(0, p.below(order.length || 1)));
  const permuted = (list) => order.map((i) => list[i]);
  const { offset, strides } = layoutOf(source);
  const value = {
    shape: permuted(source.shape),
    dims: permuted(source.dims),
    layout: { offset, strides: permuted(strides) },
  };
  const map = `(${order.map((_, i) => `d${i}`)}) -> (${order.map((i) => `d${i}`)})`;
  if (order.length) p.define(`memref.transpose ${source.name} ${map} : ${p.type(source)} to ${p.type(value)}`, value);
}

function reinterpret(p, source) {
  if (source.layout) return;
  const start = p.below(Math.min(2, product(source.shape)));
  const shape = [1 + p.below(product(source.shape) - start)];
  const [offset, sizes, strides] = [[start], shape, [1]].map((list) => p.mixed(list));
  const value = { shape, dims: sizes.known, layout: { offset: offset.known[0], strides: strides.known } };
  const lists = `offset: ${offset.text}, sizes: ${sizes.text}, strides: ${strides.text}`;
  p.define(`memref.reinterpret_cast ${source.name} to ${lists} : ${p.type(source)} to ${p.type(value)}`, value);
}

function metadata(p, source) {
  const count = 2 + 2 * source.shape.length;
  const name = `%v${p.lines.length}`;
  const types = `${p.type(source)} -> memref<index>${", index".repeat(count - 1)}`;
  p.lines.push(`${name}:${count} = memref.extract_strided_metadata ${source.name} : ${types}`);
  p.indices.push(`${name}#${1 + p.below(1 + source.shape.length)}`);
}

function store(p, dest) {
  p.lines.push(`memref.store ${p.index(p.below(9))}, ${dest.name}${p.point(dest)} : ${p.type(dest)}`);
}

function copy(p, source) {
  const target = p.fresh(source.shape);
  p.lines.push(`memref.copy ${source.name}, ${target.name} : ${p.type(source)} to ${p.type(target)}`);
}

const common = [cast, cast, dim, read, collapse, expand];
const steps = {
  tensor: [...common, extractSlice, insertSlice, insert, pad, pad, concat],
  memref: [...common, subview, subview, transpose, reinterpret, metadata, store, copy],
};

/** `kind` is "tensor" or "memref". */
export function shapedProgram(seed, kind) {
  const p = new Program(seed, kind);
  p.fresh();
  for (let left = 2 + p.below(5); left--;) p.pick(steps[kind])(p, p.chance(0.8) ? p.values.at(-1) : p.pick(p.values));
  const last = p.values.at(-1);
  const types = [p.type(last), ...p.indices.map(() => "index")].join(", ");
  const body = ["%nine = arith.constant 9 : index", ...p.lines, `return ${[last.name, ...p.indices]} : ${types}`];
  return `func.func @main(%zero: index) -> (${types}) {\n  ${body.join("\n  ")}\n}\n`;
}
