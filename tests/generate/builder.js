// Writes a random function one op at a time, keeping track of the values in scope.

export const widthOf = (type) => (type === "index" ? 64 : Number(/\d+/.exec(type)[0]));
export const isShaped = (type) => type.includes("<");
export const elementOf = (type) => /([a-z]+\d+|index)>?$/.exec(type.replace(/^\w+<([\d?]+x)*/, ""))[1];
export const shapeOf = (type) => Array.from(type.matchAll(/(?<=[<x])([\d?]+)x/g), ([, size]) => Number(size));
export const withElement = (type, element) => type.replace(new RegExp(`${elementOf(type)}(>?)$`), `${element}$1`);
export const tensorOf = (shape, element) => `tensor<${[...shape, element].join("x")}>`;
export const isFloat = (type) => /^b?f/.test(elementOf(type));

const FLOATS = ["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "0.1", "3.0", "-7.25", "255.0", "1.0e4"];
const SPECIAL_FLOATS = {
  f16: ["0x7C00", "0xFC00", "0x7E00"],
  bf16: ["0x7F80", "0xFF80", "0x7FC0"],
  f32: ["0x7F800000", "0xFF800000", "0x7FC00000"],
  f64: ["0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"],
};

export class Builder {
  lines = [];
  /** Functions and other ops for the top level. */
  declarations = [];
  /** @type {{ name: string, type: string }[]} */
  scope = [];
  depth = 0;
  count = 0;

  /** A family has `type()`, `constant(type, literal)` and a list of `ops`, each of which takes the builder. */
  constructor(random, family) {
    Object.assign(this, random);
    this.family = family;
  }

  fresh(prefix = "%v") {
    return `${prefix}${this.count++}`;
  }

  line(text) {
    this.lines.push(`${"  ".repeat(this.depth + 1)}${text}`);
  }

  bind(type, name = this.fresh()) {
    this.scope.push({ name, type });
    return name;
  }

  /** Writes an op with one result. */
  op(type, text) {
    const name = this.bind(type);
    this.line(`${name} = ${text}`);
    return name;
  }

  /** Writes the start of an op with any number of results, then runs `rest`, which cannot see them. */
  results(types, text, rest = () => {}) {
    const names = types.map(() => this.fresh());
    this.line(names.length ? `${names.join(", ")} = ${text}` : text);
    rest();
    return names.map((name, i) => this.bind(types[i], name));
  }

  number(element) {
    if (element === "i1") return this.pick(["true", "false"]);
    if (isFloat(element)) return this.pick(this.chance(0.1) ? SPECIAL_FLOATS[element] : FLOATS);
    const top = 1n << BigInt(widthOf(element) - 1);
    const power = top >> BigInt(1 + this.below(widthOf(element) - 1));
    return String(this.pick([0, 0, 1, 1, -1, -1, 2, 3, 7, this.below(100) - 50, power, -top, top - 1n]));
  }

  literal(type) {
    const nested = ([size, ...inner]) =>
      size === undefined ? this.number(elementOf(type)) : `[${Array.from({ length: size }, () => nested(inner))}]`;
    return nested(this.chance(0.5) ? [] : shapeOf(type));
  }

  constant(type, literal = this.literal(type)) {
    return this.op(type, this.family.constant(type, String(literal)));
  }

  /** Mostly a recent value, so that ops form the chains that rewrites look for. */
  value(type) {
    const found = this.scope.filter((value) => value.type === type);
    if (!found.length || this.chance(0.2)) return this.constant(type);
    return (this.chance(0.5) ? found.at(-1) : this.pick(found)).name;
  }

  values(types) {
    return types.map((type) => this.value(type));
  }

  /** The type of a value in scope, or a new one. */
  type(accepts = () => true) {
    const found = this.scope.map(({ type }) => type).filter((type) => !type.startsWith("memref") && accepts(type));
    if (found.length && this.chance(0.8)) return this.chance(0.5) ? found.at(-1) : this.pick(found);
    for (;;) {
      const type = this.family.type(this);
      if (accepts(type)) return type;
    }
  }

  types(least, most) {
    return Array.from({ length: least + this.below(most - least + 1) }, () => this.type());
  }

  ops(count, choices = this.family.ops) {
    for (let i = 0; i < count; i++) this.pick(choices)(this);
  }

  /** Runs `fill` in a scope of its own, then writes `end`. */
  nested(end, fill) {
    const outer = this.scope.length;
    this.depth++;
    fill();
    this.depth--;
    this.scope.length = outer;
    if (end) this.line(end);
  }

  /** A few ops, fewer the deeper it is. */
  body(choices) {
    this.ops(this.depth > 2 ? 0 : this.below(5 - this.depth), choices);
  }

  terminator(name, types, values = this.values(types)) {
    this.line(types.length ? `${name} ${values.join(", ")} : ${types.join(", ")}` : name);
  }

  /** Adds a function to the declarations. `fill` writes its ops and gives its results. */
  function(header, inputs, fill) {
    const outer = { lines: this.lines, scope: this.scope, depth: this.depth };
    Object.assign(this, { lines: [], scope: [], depth: 0 });
    const parameters = inputs.map((type) => `${this.bind(type)}: ${type}`);
    const results = fill();
    const types = results.map(({ type }) => type);
    this.terminator(
      "func.return",
      types,
      results.map(({ name }) => name),
    );
    this.declarations.push(
      `func.func ${header}(${parameters.join(", ")}) -> (${types.join(", ")}) {`,
      ...this.lines,
      "}",
    );
    Object.assign(this, outer);
    return types;
  }

  /** The last value and a few others. */
  someResults() {
    const values = this.scope.filter(({ type }) => !type.startsWith("memref"));
    return values.length ? [values.at(-1), ...Array.from({ length: this.below(4) }, () => this.pick(values))] : [];
  }
}
