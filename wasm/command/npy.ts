// NumPy's .npy files. Types that NumPy lacks are stored as raw bytes, as ml_dtypes saves them.
import { arrayClass, type Tensor } from "../tensor.js";
import { CommandError } from "./files.js";

const MAGIC = Buffer.from("\x93NUMPY", "latin1");
const HEADER_ALIGNMENT = 64;
const TYPES: Record<string, string> = {
  b1: "i1",
  i1: "i8",
  i2: "i16",
  i4: "i32",
  i8: "i64",
  u1: "ui8",
  u2: "ui16",
  u4: "ui32",
  u8: "ui64",
  f2: "f16",
  f4: "f32",
  f8: "f64",
  c8: "complex<f32>",
  c16: "complex<f64>",
};

const countOf = (shape: number[]) => shape.reduce((a, b) => a * b, 1);

function readHeader(file: Buffer) {
  if (file.length < 12 || !file.subarray(0, MAGIC.length).equals(MAGIC)) return undefined;
  const start = file[6] === 1 ? 10 : 12;
  const end = start + file.readUIntLE(8, start - 8);
  const text = file.toString("latin1", start, end);
  const [, order, code, size] = /'descr':\s*'([<>|=]?)([a-zA-Z](\d+))'/.exec(text) ?? [];
  const sizes = /'shape':\s*\(([\d\s,]*)\)/.exec(text)?.[1];
  if (!code || sizes === undefined) return undefined;
  const shape = Array.from(sizes.match(/\d+/g) ?? [], Number);
  return {
    code,
    size: Number(size),
    shape,
    isSwapped: order === ">",
    isFortran: /'fortran_order':\s*True/.test(text),
    end,
  };
}

function fromColumnMajor(bytes: Uint8Array, shape: number[], size: number): Uint8Array {
  const rows = new Uint8Array(bytes.length);
  for (let from = 0; from * size < bytes.length; from++) {
    let [to, rest] = [0, from];
    for (const length of shape) [to, rest] = [to * length + (rest % length), Math.floor(rest / length)];
    rows.set(bytes.subarray(from * size, (from + 1) * size), to * size);
  }
  return rows;
}

/** `wanted` is the element type that the file is meant for, which raw bytes and same-sized integers take on. */
export function readNpy(path: string, contents: Uint8Array, wanted: string): Tensor {
  const file = Buffer.from(contents.buffer, contents.byteOffset, contents.length);
  const header = readHeader(file);
  if (!header) throw new CommandError(`'${path}' is not a .npy file of numbers`);
  const { code, size, shape, end } = header;
  if (file.length - end !== countOf(shape) * size)
    throw new CommandError(`'${path}' does not hold the data of its shape`);
  const isBits =
    /^[iu]/.test(code) && !Object.values(TYPES).includes(wanted) && arrayClass(wanted).BYTES_PER_ELEMENT === size;
  const type = code.startsWith("V") || isBits ? wanted : TYPES[code];
  const part = type ? arrayClass(type).BYTES_PER_ELEMENT : 0;
  if (!type || size % part) throw new CommandError(`'${path}' holds the type '${code}', which is not ${wanted}`);
  let bytes: Uint8Array = new Uint8Array(file.subarray(end));
  if (header.isFortran) bytes = fromColumnMajor(bytes, shape, size);
  for (let at = 0; header.isSwapped && at < bytes.length; at += part) bytes.subarray(at, at + part).reverse();
  return { type, shape, data: new (arrayClass(type))(bytes.buffer as ArrayBuffer) };
}

export function writeNpy({ type, shape, data }: Tensor): Uint8Array {
  const size = countOf(shape) ? data.byteLength / countOf(shape) : data.BYTES_PER_ELEMENT;
  const kind = /^(s?i|ui)/.test(type) && size === data.BYTES_PER_ELEMENT ? type.replace(/^s/, "")[0] : "V";
  const code = Object.keys(TYPES).find((key) => TYPES[key] === type) ?? `${kind}${size}`;
  const sizes = shape.join(", ") + (shape.length === 1 ? "," : "");
  const fields = `{'descr': '${size === 1 || code.startsWith("V") ? "|" : "<"}${code}', 'fortran_order': False, 'shape': (${sizes}), }`;
  const length = Math.ceil((fields.length + 11) / HEADER_ALIGNMENT) * HEADER_ALIGNMENT - 10;
  return Buffer.concat([
    MAGIC,
    Uint8Array.of(1, 0, length % 256, length >> 8),
    Buffer.from(`${fields.padEnd(length - 1)}\n`),
    new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
  ]);
}
