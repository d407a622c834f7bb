// Values on their way into and out of the module. The layouts are those of PasslabTensor and PasslabTensors.
import type { Frame } from "./core.js";
import { failure } from "./error.js";

export type TensorData =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | BigUint64Array;

/** A scalar (of shape `[]`), vector, tensor or memref, or a tuple of them. */
export interface Tensor {
  /** Of an element, as MLIR spells it: "f32", "ui8", "complex<f64>". "tuple" for a tuple or a token. */
  type: string;
  shape: number[];
  /**
   * In row-major order. Floats other than f32 and f64 are their bits, an integer takes the next wider array, types past
   * 64 bits are little-endian bytes, and complex numbers are interleaved.
   */
  data: TensorData;
  /** 1 for each element that is poison. Absent if none is. */
  poison?: Uint8Array;
  /** Of a tuple. */
  members?: Tensor[];
}

/** A tensor, or a literal to be read as the argument's type: `3`, `"[[1.5, inf], [0, -2]]"`, `[1, 2, 3]`. */
export type Input = Tensor | Literal | null | undefined;
export type Literal = string | number | bigint | boolean | readonly Literal[];

const TENSOR_WORDS = 8;
const DEEPEST_TUPLE = 1000;
const SIGNED = [Int8Array, Int16Array, Int32Array, BigInt64Array];
const UNSIGNED = [Uint8Array, Uint16Array, Uint32Array, BigUint64Array];

export interface ArrayClass {
  new (buffer: ArrayBuffer): TensorData;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

/** The typed array that holds elements of this type. */
export function arrayClass(type: string): ArrayClass {
  const part = type.replace(/^complex<(.*)>$/, "$1");
  if (part === "f32") return Float32Array;
  if (part === "f64") return Float64Array;
  const width = part === "index" ? 64 : Number(/\d+/.exec(part)?.[0] ?? 8);
  const classes = /^s?i/.test(part) && part !== "i1" ? SIGNED : UNSIGNED;
  return classes[Math.max(0, Math.ceil(Math.log2(width / 8)))] ?? Uint8Array;
}

export const isTensor = (input: Input): input is Tensor =>
  typeof input === "object" && input !== null && !Array.isArray(input);

function literalText(literal: Literal): string {
  if (Array.isArray(literal)) return `[${literal.map(literalText).join(",")}]`;
  return Object.is(literal, -0) ? "-0" : String(literal);
}

function checkTensor({ type, shape, data, poison }: Tensor): void {
  const isShape = Array.isArray(shape) && shape.every((size) => Number.isSafeInteger(size) && size >= 0);
  if (typeof type !== "string" || !isShape || !ArrayBuffer.isView(data))
    throw failure("bad-option", "a tensor needs a type, a shape of whole numbers, and a typed array as its data");
  // Signed and unsigned arrays hold the same bits.
  const [wanted, given] = [arrayClass(type).name, data[Symbol.toStringTag]];
  if (wanted.replace("Uint", "Int") !== given?.replace("Uint", "Int"))
    throw failure("bad-option", `the data of a tensor of ${type} has to be a ${wanted}, but is a ${given}`);
  if (poison && !(poison instanceof Uint8Array && poison.length === shape.reduce((a, b) => a * b, 1)))
    throw failure("bad-option", "a tensor's poison has to be a Uint8Array with an entry for each element");
}

function tensorWords(frame: Frame, input: Input, depth: number): number[] {
  if (input === null || input === undefined) return Array<number>(TENSOR_WORDS).fill(0);
  if (!isTensor(input)) {
    const text = new TextEncoder().encode(literalText(input));
    return [0, 0, 0, frame.putBytes(text), text.length, 0, 0, 0];
  }
  if (input.type === "tuple")
    return [frame.putString("tuple"), 0, 0, 0, 0, 0, ...putTensors(frame, input.members ?? [], depth + 1)];
  checkTensor(input);
  const { type, shape, data, poison } = input;
  const sizes = frame.putBytes(BigInt64Array.from(shape, BigInt));
  const mask = poison ? frame.putBytes(poison) : 0;
  return [frame.putString(type), sizes, shape.length, frame.putBytes(data), data.byteLength, mask, 0, 0];
}

export function putTensors(frame: Frame, inputs: readonly Input[], depth = 0): [address: number, count: number] {
  if (!Array.isArray(inputs)) throw failure("bad-option", "inputs and a tuple's members have to be arrays");
  if (depth > DEEPEST_TUPLE) throw failure("limit", `tuples nest past the limit of ${DEEPEST_TUPLE}`);
  return [frame.putWords(Array.from(inputs, (input: Input) => tensorWords(frame, input, depth)).flat()), inputs.length];
}

function readTensor(frame: Frame, address: number): Tensor {
  const type = frame.stringAt(frame.word(address));
  if (type === "tuple") return { type, shape: [], data: new Uint8Array(), members: readTensors(frame, address, 6) };
  const copy = (index: number, size: number) =>
    frame.buffer.slice(frame.word(address, index), frame.word(address, index) + size);
  const shape = Array.from(new BigInt64Array(copy(1, 8 * frame.word(address, 2))), Number);
  const tensor: Tensor = { type, shape, data: new (arrayClass(type))(copy(3, frame.word(address, 4))) };
  if (frame.word(address, 5))
    tensor.poison = new Uint8Array(
      copy(
        5,
        shape.reduce((a, b) => a * b, 1),
      ),
    );
  return tensor;
}

/** The PasslabTensors whose fields start at word `index`. Those that are `known` are not copied out again. */
export function readTensors(frame: Frame, address: number, index: number, known: readonly Input[] = []): Tensor[] {
  return Array.from({ length: frame.word(address, index + 1) }, (_, i) => {
    const given = known[i];
    if (isTensor(given)) return given;
    return readTensor(frame, frame.word(address, index) + 4 * TENSOR_WORDS * i);
  });
}
