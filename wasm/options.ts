// Options as the fields of a C struct, in which 0 stands for the default.
import type { Frame } from "./core.js";
import { failure } from "./error.js";

export function countOption(name: string, value: number | undefined, least: number, most = 2 ** 32 - 1): number {
  if (value === undefined) return 0;
  if (typeof value === "number" && Math.floor(value) === value && value >= least && value <= most) return value;
  const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
  throw failure("bad-option", `${name} has to be a whole number ${range}`);
}

export function nameOption(frame: Frame, name: string, value: string | undefined): number {
  if (value !== undefined && typeof value !== "string") throw failure("bad-option", `${name} has to be a string`);
  return value === undefined ? 0 : frame.putString(value);
}

/** The two words of a uint64_t. */
export function splitWords(count: number): [low: number, high: number] {
  const finite = Math.min(count, 2 ** 62);
  return [finite % 2 ** 32, Math.floor(finite / 2 ** 32)];
}
