// Seeded random programs, for testing passes against the interpreter and against other compilers.
import { ARITH_OPS, arithConstant, FLOATS, indexOp, INTEGERS } from "./generate/arith.js";
import { AFFINE_OPS, MEMORY, TENSOR_OPS, VECTOR_OPS } from "./generate/arrays.js";
import { Builder, tensorOf } from "./generate/builder.js";
import { branches, call, CONTROL_OPS } from "./generate/control.js";
import { HLO_OPS, TOSA_OPS } from "./generate/hlo.js";
import { random } from "./lab.js";

const scalar = (b) => b.pick([...INTEGERS, ...FLOATS]);
const arrayElement = (b) => b.pick(["i1", "i8", "i32", "i32", "f32", "f32", "bf16"]);
const repeat = (times, ops) => Array(times).fill(ops).flat();
const orScalar = (array) => (b) => (b.chance(0.7) ? array(b) : scalar(b));
const arith = (ops, type = scalar) => ({ ops: [...ARITH_OPS, ...ops], type, constant: arithConstant });

const DEFINITIONS = {
  arith: arith([indexOp]),
  control: { ...arith(CONTROL_OPS), topLevel: branches },
  vector: arith(
    repeat(12, VECTOR_OPS),
    orScalar((b) => `vector<${b.pick([2, 4])}x${arrayElement(b)}>`),
  ),
  tensor: arith(
    [...repeat(3, TENSOR_OPS), ...CONTROL_OPS.slice(1, 3)],
    orScalar((b) => tensorOf(b.pick([[4], [2, 3], [3, 3], [1, 2]]), arrayElement(b))),
  ),
  affine: { ...arith(repeat(3, AFFINE_OPS), (b) => b.pick(["i32", "i32", "index", "f32"])), inputs: [MEMORY] },
  stablehlo: {
    ops: [...HLO_OPS, call],
    type: (b) => tensorOf(b.pick([[], [], [3], [2, 2]]), b.pick(["i1", "i1", "i32", "i8", "f32"])),
    constant: (type, literal) => `stablehlo.constant dense<${literal}> : ${type}`,
  },
  tosa: {
    ops: TOSA_OPS,
    type: (b) =>
      tensorOf(
        b.pick([
          [2, 3],
          [1, 3],
          [2, 2],
        ]),
        b.pick(["i1", "i32", "f32", "f32"]),
      ),
    constant: (type, literal) => `"tosa.const"() <{values = dense<${literal}> : ${type}}> : () -> ${type}`,
  },
};

export const FAMILIES = Object.keys(DEFINITIONS);

/**
 * A valid module whose public function is @main, and always ends. Unless `mayBeUndefined`, it meets no poison or
 * undefined behaviour. With `takesInputs` false, it has no arguments other than memory.
 */
export function generateProgram(family, seed, { size = 12, mayBeUndefined = false, takesInputs = true } = {}) {
  const definition = DEFINITIONS[family];
  const b = Object.assign(new Builder(random(seed), definition), { mayBeUndefined, calls: 0 });
  b.function("@main", [...(definition.inputs ?? []), ...(takesInputs ? b.types(1, 3) : [])], () => {
    for (let i = 0; i < size; i++) {
      if (definition.topLevel && b.chance(0.1)) definition.topLevel(b);
      else b.ops(1);
    }
    return b.someResults();
  });
  return `${b.declarations.join("\n")}\n`;
}
