// The bf16 kernels on typed arrays. A bf16 array is a Uint16Array of bit patterns.
import type { Core } from "./core.js";
import { failure } from "./error.js";

// Sums of 1 (less), 2 (equal), 4 (greater) and 8 (unordered), in that order.
const PREDICATES = [
  ...(["false", "olt", "oeq", "ole", "ogt", "one", "oge", "ord"] as const),
  ...(["uno", "ult", "ueq", "ule", "ugt", "une", "uge", "true"] as const),
];

/** A predicate of `arith.cmpf`. */
export type FloatPredicate = (typeof PREDICATES)[number];

type Numbers = ArrayLike<number>;
type Binary = (a: Numbers, b: Numbers) => Uint16Array;

export interface Bf16 {
  /** Rounds to nearest, ties to even. A NaN stays a NaN. Numbers that are not in a Float32Array round to f32 first. */
  fromF32(floats: Numbers): Uint16Array;
  toF32(bits: Numbers): Float32Array;
  add: Binary;
  sub: Binary;
  mul: Binary;
  div: Binary;
  /** As `arith.minimumf`: NaN if either is, and -0 is below +0. */
  min: Binary;
  /** As `arith.maximumf`. */
  max: Binary;
  /** 1 where the predicate holds, else 0. */
  compare(predicate: FloatPredicate, a: Numbers, b: Numbers): Uint8Array;
  /** Takes from `a` where the condition is not 0. */
  select(condition: Numbers, a: Numbers, b: Numbers): Uint16Array;
}

export interface Bf16Verbs {
  bf16: Bf16;
}

type Elements = Uint8Array | Uint16Array | Float32Array;

interface ElementsClass<T extends Elements> {
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): T;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  from(numbers: Numbers): T;
}

// Arrays of any length pass through this many elements of the module's memory, which stay in the cache.
const CHUNK = 1 << 14;

function typed<T extends Elements>(Class: ElementsClass<T>, numbers: Numbers): T {
  if (Array.isArray(numbers)) return Class.from(numbers);
  // By name, since an array from another realm has another class.
  if (ArrayBuffer.isView(numbers) && (numbers as T)[Symbol.toStringTag] === Class.name) return numbers as T;
  if (Class.name === Float32Array.name && numbers instanceof Float64Array) return Class.from(numbers);
  throw failure("bad-option", `expected a ${Class.name} or an array of numbers`);
}

const bytesOf = (array: Elements, start: number, count: number): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset + start * array.BYTES_PER_ELEMENT, count * array.BYTES_PER_ELEMENT);

export function bf16Verbs(core: Core): Bf16Verbs {
  function map<T extends Elements>(name: string, Result: ElementsClass<T>, inputs: Elements[], ...more: number[]): T {
    const length = inputs[0]?.length ?? 0;
    if (inputs.some((input) => input.length !== length)) throw failure("bad-option", "the arrays differ in length");
    const result = new Result(length);
    core.frame((frame) => {
      const room = (array: Elements) => frame.allocate(Math.min(length, CHUNK) * array.BYTES_PER_ELEMENT);
      const [out, addresses] = [room(result), inputs.map(room)];
      const memory = new Uint8Array(frame.buffer);
      for (let start = 0; start < length; start += CHUNK) {
        const count = Math.min(CHUNK, length - start);
        inputs.forEach((input, index) => memory.set(bytesOf(input, start, count), addresses[index]));
        frame.invoke(`bf16_${name}`, out, ...addresses, count, ...more);
        result.set(new Result(frame.buffer, out, count), start);
      }
    });
    return result;
  }

  const bits = (numbers: Numbers) => typed(Uint16Array, numbers);
  const binary =
    (name: string): Binary =>
    (a, b) =>
      map(name, Uint16Array, [bits(a), bits(b)]);

  return {
    bf16: {
      fromF32: (floats) => map("from_f32", Uint16Array, [typed(Float32Array, floats)]),
      toF32: (numbers) => map("to_f32", Float32Array, [bits(numbers)]),
      add: binary("add"),
      sub: binary("sub"),
      mul: binary("mul"),
      div: binary("div"),
      min: binary("min"),
      max: binary("max"),
      compare(predicate, a, b) {
        if (!PREDICATES.includes(predicate))
          throw failure("bad-option", `'${predicate}' is no predicate of arith.cmpf`);
        return map("compare", Uint8Array, [bits(a), bits(b)], PREDICATES.indexOf(predicate));
      },
      select: (condition, a, b) => map("select", Uint16Array, [typed(Uint8Array, condition), bits(a), bits(b)]),
    },
  };
}
