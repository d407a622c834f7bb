// Ops of tensor, linalg, vector, memref and affine.
import { ARITH_OPS, indexBelow } from "./arith.js";
import { elementOf, isFloat, isShaped, shapeOf, tensorOf } from "./builder.js";
import { assignments } from "./control.js";

const isTensor = (type) => type.startsWith("tensor");
const isMatrix = (type) => isTensor(type) && shapeOf(type).length === 2;
const indices = (b, type) =>
  shapeOf(type)
    .map((size) => indexBelow(b, size))
    .join(", ");

/** Fills a region of scalars, which sees no arrays and makes none. */
function scalarBody(b, types, terminator, type, prologue = () => {}) {
  b.nested("", () => {
    const { scope, family } = b;
    b.scope = scope.filter((value) => !isShaped(value.type));
    b.family = { ...family, type: () => b.pick([type, "f32", "i32"]) };
    b.line(`^bb0(${types.map((given) => `${b.bind(given)}: ${given}`).join(", ")}):`);
    prologue();
    b.ops(1 + b.below(3), ARITH_OPS);
    b.terminator(terminator, [type]);
    Object.assign(b, { scope, family });
  });
}

function element(b) {
  const type = b.type(isTensor);
  const place = `${b.value(type)}[${indices(b, type)}] : ${type}`;
  if (b.chance(0.5)) b.op(elementOf(type), `tensor.extract ${place}`);
  else b.op(type, `tensor.insert ${b.value(elementOf(type))} into ${place}`);
}

function slice(b) {
  const whole = b.type(isTensor);
  const sizes = shapeOf(whole).map((size) => 1 + b.below(size));
  const offsets = shapeOf(whole).map((size, i) =>
    b.chance(0.5) ? b.below(size - sizes[i] + 1) : indexBelow(b, size - sizes[i] + 1),
  );
  const part = tensorOf(sizes, elementOf(whole));
  const place = `${b.value(whole)}[${offsets}] [${sizes}] [${sizes.map(() => 1)}]`;
  if (b.chance(0.5)) b.op(part, `tensor.extract_slice ${place} : ${whole} to ${part}`);
  else b.op(whole, `tensor.insert_slice ${b.value(part)} into ${place} : ${part} into ${whole}`);
}

function reshape(b) {
  const matrix = b.type(isMatrix);
  const [rows, columns] = shapeOf(matrix);
  const flat = tensorOf([rows * columns], elementOf(matrix));
  const joined = b.op(flat, `tensor.collapse_shape ${b.value(matrix)} [[0, 1]] : ${matrix} into ${flat}`);
  const shape = b.pick([
    [rows, columns],
    [columns, rows],
  ]);
  const type = tensorOf(shape, elementOf(matrix));
  if (b.chance(0.7))
    b.op(type, `tensor.expand_shape ${joined} [[0, 1]] output_shape [${shape}] : ${flat} into ${type}`);
}

function throughDynamic(b) {
  const type = b.type(isTensor);
  const dynamic = tensorOf(
    shapeOf(type).map(() => "?"),
    elementOf(type),
  );
  const [cast, sum] = [b.fresh(), b.fresh()];
  b.line(`${cast} = tensor.cast ${b.value(type)} : ${type} to ${dynamic}`);
  b.line(
    `${sum} = arith.${b.pick(isFloat(type) ? ["addf", "maximumf"] : ["subi", "xori", "maxsi"])} ${cast}, ${cast} : ${dynamic}`,
  );
  b.op("index", `tensor.dim ${sum}, ${b.constant("index", 0)} : ${dynamic}`);
  b.op(type, `tensor.cast ${b.pick([cast, sum])} : ${dynamic} to ${type}`);
}

function pad(b) {
  const type = b.type(isTensor);
  const [low, high] = [0, 1].map(() => shapeOf(type).map((size) => (size > 4 ? 0 : b.below(2))));
  const padded = tensorOf(
    shapeOf(type).map((size, i) => size + low[i] + high[i]),
    elementOf(type),
  );
  const [source, filler] = b.values([type, elementOf(type)]);
  const counters = low.map(() => `${b.fresh()}: index`);
  b.op(
    padded,
    `tensor.pad ${source} low[${low}] high[${high}] { ^bb0(${counters}): tensor.yield ${filler} : ${elementOf(type)} } : ${type} to ${padded}`,
  );
}

function fill(b) {
  const type = b.type(isTensor);
  const [value, empty] = [b.value(elementOf(type)), b.fresh()];
  if (b.chance(0.3)) return b.op(type, `tensor.splat ${value} : ${type}`);
  b.line(`${empty} = tensor.empty() : ${type}`);
  b.op(type, `linalg.fill ins(${value} : ${elementOf(type)}) outs(${empty} : ${type}) -> ${type}`);
}

/** The operands of a linalg op, with the last as its output. */
const insOuts = (values, types) =>
  `ins(${values.slice(0, -1)} : ${types.slice(0, -1)}) outs(${values.at(-1)} : ${types.at(-1)})`;

function named(b, operate) {
  const [m, n, k] = [1 + b.below(3), 2 + b.below(2), 1 + b.below(4)];
  const [name, shapes, suffix] = b.pick([
    [
      "matmul",
      [
        [m, k],
        [k, n],
        [m, n],
      ],
    ],
    ["matvec", [[m, k], [k], [m]]],
    ["conv_1d", [[m + k - 1], [k], [m]]],
    [
      b.pick(["add", "sub", "mul", "max"]),
      [
        [m, n],
        [m, n],
        [m, n],
      ],
    ],
    [
      "copy",
      [
        [m, n],
        [m, n],
      ],
    ],
    [
      "transpose",
      [
        [m, n],
        [n, m],
      ],
      " permutation = [1, 0]",
    ],
    ["broadcast", [[m], [m, n]], " dimensions = [1]"],
  ]);
  const part = b.pick(["f32", "i32", "bf16"]);
  operate(
    b,
    shapes.map((shape) => tensorOf(shape, part)),
    (operands, arrow) => b.line(`linalg.${name} ${operands}${suffix ?? arrow}`),
  );
}

function generic(b, operate) {
  const matrix = b.type(isMatrix);
  const sizes = { i: shapeOf(matrix)[0], j: shapeOf(matrix)[1] };
  const maps = [["i", "j"], b.pick([["j", "i"], ["j"], ["i", "j"]]), b.pick([["i", "j"], ["j", "i"], ["i"]])];
  const parts = [elementOf(matrix), elementOf(b.type(isTensor)), elementOf(matrix)];
  const iterators = `["parallel", "${maps[2].length === 2 ? "parallel" : "reduction"}"]`;
  const traits = `{indexing_maps = [${maps.map((map) => `affine_map<(i, j) -> (${map})>`)}], iterator_types = ${iterators}}`;
  operate(
    b,
    maps.map((map, i) =>
      tensorOf(
        map.map((loop) => sizes[loop]),
        parts[i],
      ),
    ),
    (operands, arrow) => {
      b.line(`linalg.generic ${traits} ${operands} {`);
      scalarBody(
        b,
        parts,
        "linalg.yield",
        parts[2],
        () => b.chance(0.3) && b.op("index", `linalg.index ${b.below(2)} : index`),
      );
      b.line(`}${arrow}`);
    },
  );
}

function onTensors(b, types, write) {
  const values = b.values(types);
  b.results([types.at(-1)], "", () => write(insOuts(values, types), ` -> ${types.at(-1)}`));
}

/** A new memref with the contents of a tensor. */
function buffer(b, type) {
  const [memref, name] = [type.replace("tensor", "memref"), b.fresh()];
  const source = b.value(type);
  b.line(`${name} = memref.alloc() : ${memref}`);
  b.line(`bufferization.materialize_in_destination ${source} in writable ${name} : (${type}, ${memref}) -> ()`);
  return { name, memref };
}

function onMemrefs(b, types, write) {
  const buffers = types.map((type) => buffer(b, type));
  write(
    insOuts(
      buffers.map(({ name }) => name),
      buffers.map(({ memref }) => memref),
    ),
    "",
  );
  const { name, memref } = buffers.at(-1);
  b.op(types.at(-1), `bufferization.to_tensor ${name} : ${memref} to ${types.at(-1)}`);
}

const onEither = (b, types, write) => (b.chance(0.7) ? onTensors : onMemrefs)(b, types, write);
export const TENSOR_OPS = [
  element,
  slice,
  slice,
  reshape,
  throughDynamic,
  pad,
  fill,
  (b) => named(b, onEither),
  (b) => generic(b, onEither),
];

function vectorOp(b) {
  const type = b.type((candidate) => candidate.startsWith("vector"));
  const [part, [size]] = [elementOf(type), shapeOf(type)];
  const [x, y] = b.values([type, type]);
  b.pick([
    () => b.op(part, `vector.extract ${x}[${b.below(size)}] : ${part} from ${type}`),
    () => b.op(type, `vector.insert ${b.value(part)}, ${x}[${b.below(size)}] : ${part} into ${type}`),
    () => b.op(type, `vector.broadcast ${b.value(part)} : ${part} to ${type}`),
    () => b.op(type, `vector.from_elements ${b.values(Array(size).fill(part))} : ${type}`),
    () =>
      b.op(
        type,
        `vector.shuffle ${x}, ${y} [${Array.from({ length: size }, () => b.below(2 * size))}] : ${type}, ${type}`,
      ),
    () =>
      b.op(
        part,
        `vector.reduction <${isFloat(type) ? "maximumf" : b.pick(["add", "xor", "minsi"])}>, ${x} : ${type} into ${part}`,
      ),
  ])();
}
export const VECTOR_OPS = [vectorOp];

/** The memref that the functions of the affine family take. */
export const MEMORY = "memref<8xi32>";

function expression(b, depth = 2) {
  if (!depth) return b.pick(["d0", "d0", "s0", b.below(9) - 3]);
  const left = expression(b, depth - 1);
  if (b.chance(0.4)) return `(${left} ${b.pick(["+", "-"])} ${expression(b, depth - 1)})`;
  return `(${left} ${b.pick(["*", "mod", "floordiv", "ceildiv"])} ${1 + b.below(4)})`;
}

// Only loop counters, constants and what affine.apply makes of them are valid, and they are too small to overflow.
function mapOperands(b) {
  const counters = b.scope.filter(({ name }) => name.startsWith("%d"));
  const dimension = counters.length ? b.pick(counters).name : b.constant("index", b.below(5));
  return [dimension, b.constant("index", b.below(9) - 3)];
}

function apply(b) {
  const [dimension, symbol] = mapOperands(b);
  const name = b.pick(["apply", "apply", "min", "max"]);
  const results = name === "apply" ? expression(b) : `${expression(b)}, ${expression(b)}`;
  const value = b.bind("index", b.fresh(name === "apply" ? "%d" : "%v"));
  b.line(`${value} = affine.${name} affine_map<(d0)[s0] -> (${results})>(${dimension})[${symbol}]`);
}

function access(b) {
  const memory = b.scope.find(({ type }) => type === MEMORY)?.name;
  if (!memory) return;
  const [dimension, symbol] = mapOperands(b);
  const dialect = b.pick(["affine", "affine", "memref"]);
  const index =
    dialect === "memref"
      ? indexBelow(b, 8)
      : `${expression(b).replaceAll("d0", dimension).replaceAll("s0", `symbol(${symbol})`)} mod 8`;
  if (b.chance(0.5)) b.op("i32", `${dialect}.load ${memory}[${index}] : ${MEMORY}`);
  else b.line(`${dialect}.store ${b.value("i32")}, ${memory}[${index}] : ${MEMORY}`);
}

function affineBody(b, end, types) {
  b.nested(end, () => {
    b.body();
    b.terminator("affine.yield", types);
  });
}

function affineLoop(b) {
  const [types, counter] = [b.types(0, 2), b.fresh("%d")];
  const [dimension, symbol] = mapOperands(b);
  const upper = b.chance(0.6)
    ? b.below(6)
    : `min affine_map<(d0)[s0] -> (${expression(b)}, 5)>(${dimension})[${symbol}]`;
  const names = types.map(() => b.fresh());
  const carried = types.length ? ` iter_args(${assignments(names, b.values(types))}) -> (${types})` : "";
  b.results(types, `affine.for ${counter} = ${b.below(3) - 1} to ${upper} step ${1 + b.below(2)}${carried} {`, () =>
    b.nested("}", () => {
      b.bind("index", counter);
      names.forEach((name, i) => b.bind(types[i], name));
      b.body();
      b.terminator("affine.yield", types);
    }),
  );
}

function affineIf(b) {
  const [types, [dimension, symbol]] = [b.types(0, 2), mapOperands(b)];
  const set = `affine_set<(d0)[s0] : (${expression(b)} ${b.pick([">=", ">=", "=="])} 0)>`;
  b.results(types, `affine.if ${set}(${dimension})[${symbol}]${types.length ? ` -> (${types})` : ""} {`, () => {
    affineBody(b, "} else {", types);
    affineBody(b, "}", types);
  });
}

export const AFFINE_OPS = [apply, apply, access, access, access, affineLoop, affineLoop, affineIf];
