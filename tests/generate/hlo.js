// Ops of StableHLO and of TOSA.
import { elementOf, isFloat, shapeOf, tensorOf, withElement } from "./builder.js";
import { assignments } from "./control.js";

const words = (text) => text.split(" ");
const FLAG = "tensor<i1>";
const hasRank = (type) => shapeOf(type).length > 0;

/** Writes an op whose types follow it as a function's. */
const functional = (b, type, text, inputs, suffix = "") =>
  b.op(type, `${text} ${b.values(inputs).join(", ")}${suffix} : (${inputs}) -> ${type}`);

function combiners(type) {
  if (isFloat(type)) return words("add subtract multiply divide maximum minimum");
  const logic = words("add multiply and or xor maximum minimum");
  return elementOf(type) === "i1" ? logic : [...logic, ...words("subtract divide remainder shift_left")];
}

function elementwise(b) {
  const type = b.type();
  if (b.chance(0.8)) functional(b, type, `stablehlo.${b.pick(combiners(type))}`, [type, type]);
  else functional(b, type, `stablehlo.${isFloat(type) ? "negate" : "not"}`, [type]);
}

function compare(b) {
  const type = b.type();
  functional(b, withElement(type, "i1"), `stablehlo.compare ${b.pick(words("EQ NE LT LE GT GE"))},`, [type, type]);
}

function choose(b) {
  const type = b.type();
  if (b.chance(0.5)) functional(b, type, "stablehlo.select", [b.pick([FLAG, withElement(type, "i1")]), type, type]);
  else functional(b, withElement(type, elementOf(b.type())), "stablehlo.convert", [type]);
}

function move(b) {
  const type = b.type(hasRank);
  const [shape, part] = [shapeOf(type), elementOf(type)];
  const loops = shape.map((_, i) => i);
  b.pick([
    () => functional(b, type, "stablehlo.broadcast_in_dim", [tensorOf([], part)], ", dims = []"),
    () =>
      functional(
        b,
        tensorOf(shape.toReversed(), part),
        "stablehlo.transpose",
        [type],
        `, dims = [${loops.toReversed()}]`,
      ),
    () => functional(b, tensorOf([shape.reduce((x, y) => x * y)], part), "stablehlo.reshape", [type]),
    () =>
      functional(b, type, "stablehlo.dynamic_update_slice", [
        type,
        tensorOf(
          shape.map(() => 1),
          part,
        ),
        ...shape.map(() => "tensor<i32>"),
      ]),
  ])();
}

function reduce(b) {
  const type = b.type((candidate) => hasRank(candidate) && !isFloat(candidate));
  const [scalar, reduced] = [[], shapeOf(type).slice(1)].map((shape) => tensorOf(shape, elementOf(type)));
  const [source, start] = b.values([type, scalar]);
  const name = b.pick(words("add and or xor maximum"));
  b.op(
    reduced,
    `stablehlo.reduce(${source} init: ${start}) applies stablehlo.${name} across dimensions = [0] : (${type}, ${scalar}) -> ${reduced}`,
  );
}

// The counter moves towards the limit, and cannot step over it by wrapping.
function loop(b) {
  const counter = tensorOf([], b.pick(words("i32 i8 i64")));
  const types = b.types(0, 2);
  const at = b.below(types.length + 1);
  const [sign, direction] = b.chance(0.8) ? [1, b.pick(words("LT LT LT LE"))] : [-1, b.pick(words("GT GE"))];
  const masked = () => b.op(counter, `stablehlo.and ${b.value(counter)}, ${b.constant(counter, 7)} : ${counter}`);
  const bound = () => (b.chance(0.6) ? b.constant(counter, b.below(8) - 2) : masked());
  const [start, limit] = [bound(), bound()];
  const all = types.toSpliced(at, 0, counter);
  const names = all.map(() => b.fresh());
  const region = (end, fill) =>
    b.nested(end, () => {
      names.forEach((name, i) => b.bind(all[i], name));
      fill();
    });
  b.results(
    all,
    `stablehlo.while(${assignments(names, b.values(types).toSpliced(at, 0, start))}) : ${all} cond {`,
    () => {
      region("} do {", () =>
        b.terminator(
          "stablehlo.return",
          [FLAG],
          [b.op(FLAG, `stablehlo.compare ${direction}, ${names[at]}, ${limit} : (${counter}, ${counter}) -> ${FLAG}`)],
        ),
      );
      region("}", () => {
        b.body();
        const next = b.op(
          counter,
          `stablehlo.add ${names[at]}, ${b.constant(counter, sign * (1 + b.below(3)))} : ${counter}`,
        );
        b.terminator("stablehlo.return", all, b.values(types).toSpliced(at, 0, next));
      });
    },
  );
}

function branch(b) {
  const types = b.types(1, 2);
  const [name, selector, count] = b.chance(0.5) ? ["if", FLAG, 2] : ["case", "tensor<i32>", 1 + b.below(3)];
  b.results(types, `"stablehlo.${name}"(${b.value(selector)}) ({`, () => {
    for (let left = count; left--;)
      b.nested(left ? "}, {" : `}) : (${selector}) -> (${types})`, () => {
        b.body();
        b.terminator("stablehlo.return", types);
      });
  });
}

export const HLO_OPS = [
  elementwise,
  elementwise,
  elementwise,
  compare,
  compare,
  choose,
  choose,
  move,
  reduce,
  loop,
  branch,
];

function tosaElementwise(b) {
  const type = b.type();
  const other = tensorOf(
    shapeOf(type).map((size) => (b.chance(0.3) ? 1 : size)),
    elementOf(type),
  );
  const isBoolean = elementOf(type) === "i1";
  const names = isBoolean
    ? "logical_and logical_or logical_xor"
    : isFloat(type)
      ? "add sub maximum minimum"
      : "maximum minimum bitwise_and";
  if (!isBoolean && b.chance(0.3))
    functional(b, withElement(type, "i1"), `tosa.${b.pick(words("equal greater greater_equal"))}`, [type, other]);
  else if (b.chance(0.2)) functional(b, type, "tosa.select", [withElement(other, "i1"), type, other]);
  else functional(b, type, `tosa.${b.pick(words(names))}`, [other, type]);
}

function tosaUnary(b) {
  const type = b.type();
  const [shape, part] = [shapeOf(type), elementOf(type)];
  const axis = b.below(2);
  const [low, high] = [b.below(5) - 3, 1 + b.below(5)].map((limit) => `${limit}${isFloat(type) ? ".0" : ""} : ${part}`);
  const reduction = part === "i1" ? b.pick(words("any all")) : b.pick(words("max min"));
  b.pick([
    () => functional(b, withElement(type, b.pick(words("i8 i32 f32 i1"))), "tosa.cast", [type]),
    () => functional(b, tensorOf(shape.toReversed(), part), "tosa.transpose", [type], " {perms = array<i32: 1, 0>}"),
    () => functional(b, type, "tosa.reverse", [type], ` {axis = ${axis} : i32}`),
    () =>
      functional(b, tensorOf(shape.with(axis, 1), part), `tosa.reduce_${reduction}`, [type], ` {axis = ${axis} : i32}`),
    () =>
      shape[axis] < 5 &&
      functional(
        b,
        tensorOf(shape.with(axis, 2 * shape[axis]), part),
        "tosa.concat",
        [type, type],
        ` {axis = ${axis} : i32}`,
      ),
    () => part !== "i1" && functional(b, type, "tosa.clamp", [type], ` {min_val = ${low}, max_val = ${high}}`),
  ])();
}

export const TOSA_OPS = [tosaElementwise, tosaUnary];
