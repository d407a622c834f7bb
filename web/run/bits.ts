// The sign, exponent and mantissa of a float.
import type { Tensor } from "passlab";
import { h } from "../dom.js";

const LAYOUTS: Record<string, string> = {
  f16: "f16E5M10",
  bf16: "f16E8M7",
  tf32: "f19E8M10",
  f32: "f32E8M23",
  f64: "f64E11M52",
  f80: "f80E15M64",
  f128: "f128E15M112",
};

/** Undefined unless the element is a float with a value. */
export function bitsView({ type, shape, data, poison }: Tensor, index: number): HTMLElement | undefined {
  const [width, exponent = 0, mantissa = 0] =
    /^f(\d+)E(\d+)M(\d+)/
      .exec(LAYOUTS[type] ?? type)
      ?.slice(1)
      .map(Number) ?? [];
  const count = shape.reduce((a, b) => a * b, 1);
  if (!width || index >= count || poison?.[index]) return undefined;
  const size = data.byteLength / count;
  const bytes = new Uint8Array(data.buffer, data.byteOffset + index * size, size);
  const digits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0"))
    .reverse()
    .join("")
    .slice(-width);
  const sign = width - exponent - mantissa;
  const fields = {
    sign: digits.slice(0, sign),
    exponent: digits.slice(sign, sign + exponent),
    mantissa: digits.slice(sign + exponent),
  };
  const parts = Object.entries(fields).map(
    ([name, bits]) => bits && h("span", { class: name }, bits, h("small", {}, name)),
  );
  return h("div", { class: "bits" }, ...parts);
}
