// Large inputs, each of a size that `count` sets.
import { random } from "../lab.js";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const INTEGER_OPS = ["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minui", "ceildivsi"];

/** Arithmetic, selects and loops on %v0 and %v1; the result is %v{count + 1}. */
function scalarBody(count, seed) {
  const { below, pick } = random(seed);
  return lines(count, (index) => {
    const [value, last, other] = [`%v${index + 2}`, `%v${index + 1}`, `%v${Math.max(0, index - below(12))}`];
    if (index % 16 === 15)
      return `  ${value} = scf.for %i = ${other} to %v1 step %one iter_args(%sum = ${last}) -> (i32) : i32 {
    %next = arith.addi %sum, %i : i32
    scf.yield %next : i32
  }`;
    if (index % 4 === 3)
      return `  %t${index} = arith.cmpi slt, ${last}, ${other} : i32\n  ${value} = arith.select %t${index}, ${last}, %v0 : i32`;
    if (index % 4 === 1)
      return `  %c${index} = arith.constant ${below(9) + 1} : i32\n  ${value} = arith.${pick(INTEGER_OPS)} ${last}, %c${index} : i32`;
    return `  ${value} = arith.${pick(INTEGER_OPS)} ${last}, ${other} : i32`;
  });
}

const scalarFunction = (name, count, seed) =>
  `func.func @${name}(%v0: i32, %v1: i32) -> i32 {\n  %one = arith.constant 1 : i32\n${scalarBody(count, seed)}\n  return %v${count + 1} : i32\n}`;

export const byFunctions = (count) => lines(count / 50, (index) => scalarFunction(`f${index}`, 50, index));
export const byOps = (count) => scalarFunction("f", count, 1);

export const byCalls = (count) =>
  lines(
    count / 4,
    (index) => `func.func private @f${index}(%x: i32) -> i32 {\n  %y = arith.muli %x, %x : i32\n  return %y : i32\n}`,
  ) +
  `\nfunc.func @main(%v0: i32) -> i32 {\n${lines(count / 4, (index) => `  %v${index + 1} = call @f${index}(%v${index}) : (i32) -> i32`)}\n  return %v${count / 4} : i32\n}`;

export const byBlocks = (count) => `func.func @f(%x: i32, %limit: i32) -> i32 {
  cf.br ^b0(%x : i32)
${lines(
  count / 4,
  (index) => `^b${index}(%a${index}: i32):
  %s${index} = arith.muli %a${index}, %x : i32
  %t${index} = arith.cmpi slt, %s${index}, %limit : i32
  cf.cond_br %t${index}, ^b${index + 1}(%s${index} : i32), ^b${Math.min(index + 2, count / 4)}(%a${index} : i32)`,
)}
^b${count / 4}(%last: i32):
  return %last : i32
}`;

export const byUses = (count) => `func.func @f(%x: i32, %flag: i1, %v0: i32) -> i32 {
${lines(
  count / 4,
  (index) => `  %k${index} = arith.constant 7 : i32
  %m${index} = arith.muli %x, %k${index} : i32
  %s${index} = arith.select %flag, %m${index}, %v${index} : i32
  %v${index + 1} = arith.maxsi %s${index}, %x : i32`,
)}
  return %v${count / 4} : i32
}`;

/** Counted StableHLO loops, as JAX writes them. */
export const hloLoops = (count) =>
  lines(
    count,
    (index) => `func.func @f${index}(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %sum = %x) : tensor<i32>, tensor<4xf32>
  cond {
    %limit = stablehlo.constant dense<${index + 1}> : tensor<i32>
    %more = stablehlo.compare LT, %i, %limit, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %next = stablehlo.add %i, %one : tensor<i32>
    %added = stablehlo.add %sum, %x : tensor<4xf32>
    stablehlo.return %next, %added : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}`,
  );

function floats(count) {
  const { bits } = random(7);
  return Float32Array.from({ length: count }, () => (bits() / 2 ** 32 - 0.5) * 4);
}

const constant = (literal, count) => `%w = arith.constant dense<${literal}> : tensor<${count}xf32>\n`;
export const decimalFloats = (count) =>
  constant(`[${Array.from(floats(count), (value) => value.toExponential(8)).join(", ")}]`, count);
export const hexFloats = (count) =>
  constant(`"0x${Buffer.from(floats(count).buffer).toString("hex").toUpperCase()}"`, count);
