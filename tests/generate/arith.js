// Elementwise ops of arith, math and index, on whatever types the family has.
import { elementOf, isFloat, isShaped, widthOf, withElement } from "./builder.js";

const words = (text) => text.split(" ");
export const INTEGERS = words("i1 i8 i8 i16 i32 i32 i64 index");
export const FLOATS = words("f32 f32 f16 bf16 f64");

const isInteger = (type) => !isFloat(type);
const isFixed = (type) => isInteger(type) && elementOf(type) !== "index";
const isWiderThanBit = (type) => isInteger(type) && elementOf(type) !== "i1";
const binary = (b, name, type, left = b.value(type), right = b.value(type), flags = "") =>
  b.op(type, `${name} ${left}, ${right}${flags} : ${type}`);

export function arithConstant(type, literal) {
  if (isShaped(type)) return `arith.constant dense<${literal}> : ${type}`;
  return /true|false/.test(literal) ? `arith.constant ${literal}` : `arith.constant ${literal} : ${type}`;
}

function wrapping(b) {
  const type = b.type(isInteger);
  const flags = b.mayBeUndefined && b.chance(0.2) ? ` overflow<${b.pick(["nsw", "nuw", "nsw, nuw"])}>` : "";
  binary(b, `arith.${b.pick(words("addi addi subi subi muli"))}`, type, undefined, undefined, flags);
}

const logic = (b) =>
  binary(b, `arith.${b.pick(words("andi ori xori xori maxsi maxui minsi minui"))}`, b.type(isInteger));

// An operand that is masked, so that the op is always defined; or at times any value, where that is allowed.
function masked(b, type, keep, set) {
  if (b.mayBeUndefined && b.chance(0.4)) return b.value(type);
  const kept = binary(b, "arith.andi", type, b.value(type), b.constant(type, keep));
  return set ? binary(b, "arith.ori", type, kept, b.constant(type, set)) : kept;
}

function divide(b) {
  const type = b.type(isWiderThanBit);
  const name = b.pick(words("divsi divui remsi remui ceildivsi ceildivui floordivsi"));
  binary(
    b,
    `arith.${name}`,
    type,
    b.value(type),
    b.chance(0.3) ? b.constant(type, 1 + b.below(8)) : masked(b, type, -2, 2),
  );
}

function shift(b) {
  const type = b.type(isWiderThanBit);
  binary(b, `arith.${b.pick(words("shli shrsi shrui"))}`, type, b.value(type), masked(b, type, 7));
}

function extended(b) {
  const type = b.type(isFixed);
  const operands = b.values([type, type]).join(", ");
  const carry = withElement(type, "i1");
  if (b.chance(0.3)) b.results([type, carry], `arith.addui_extended ${operands} : ${type}, ${carry}`);
  else b.results([type, type], `arith.${b.pick(words("mulsi_extended mului_extended"))} ${operands} : ${type}`);
}

function float(b) {
  const type = b.type(isFloat);
  if (b.chance(0.7)) return binary(b, `arith.${b.pick(words("addf subf mulf divf remf maximumf minimumf"))}`, type);
  if (b.mayBeUndefined && b.chance(0.3)) return binary(b, `arith.${b.pick(words("maxnumf minnumf"))}`, type);
  b.op(
    type,
    `${b.pick(words("arith.negf arith.negf math.absf math.floor math.ceil math.sqrt"))} ${b.value(type)} : ${type}`,
  );
}

function compare(b) {
  const type = b.type();
  const predicates = isFloat(type)
    ? "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno"
    : "eq ne slt sle sgt sge ult ule ugt uge";
  const operands = b.values([type, type]).join(", ");
  b.op(
    withElement(type, "i1"),
    `arith.cmp${isFloat(type) ? "f" : "i"} ${b.pick(words(predicates))}, ${operands} : ${type}`,
  );
}

function select(b) {
  const type = b.type();
  const condition = b.chance(0.3) ? "i1" : withElement(type, "i1");
  b.op(
    type,
    `arith.select ${b.values([condition, type, type]).join(", ")} : ${isShaped(condition) ? `${condition}, ` : ""}${type}`,
  );
}

function conversionName(b, from, to) {
  const growth = widthOf(to) - widthOf(from);
  if (from === to) return undefined;
  if (from === "index" || to === "index")
    return isFloat(from) || isFloat(to) ? undefined : b.pick(words("index_cast index_castui"));
  if (isFloat(from) && isFloat(to)) return growth ? (growth > 0 ? "extf" : "truncf") : undefined;
  if (isFloat(to)) return !growth && b.chance(0.3) ? "bitcast" : b.pick(words("sitofp uitofp"));
  if (isFloat(from)) return b.mayBeUndefined ? b.pick(words("fptosi fptoui")) : undefined;
  return growth > 0 ? b.pick(words("extsi extui")) : "trunci";
}

function convert(b) {
  const from = b.type();
  const to = withElement(from, b.pick([...INTEGERS, ...FLOATS]));
  const name = conversionName(b, elementOf(from), elementOf(to));
  if (name) b.op(to, `arith.${name} ${b.value(from)} : ${from} to ${to}`);
}

export function indexOp(b) {
  const divides = b.chance(0.4);
  const name = b.pick(
    words(divides ? "divs divu rems remu ceildivs ceildivu floordivs" : "add sub mul maxs minu and or xor"),
  );
  b.op("index", `index.${name} ${b.value("index")}, ${divides ? masked(b, "index", -2, 2) : b.value("index")}`);
}

/** An index below `bound`. */
export function indexBelow(b, bound) {
  if (b.chance(0.5)) return b.constant("index", b.below(bound));
  return binary(b, "arith.remui", "index", b.value("index"), b.constant("index", bound));
}

export const ARITH_OPS = [
  wrapping,
  wrapping,
  logic,
  logic,
  divide,
  shift,
  extended,
  float,
  float,
  compare,
  compare,
  select,
  select,
  convert,
  convert,
  convert,
];
