// What the run and check commands share: counts among their flags, and values in their output.
import type { RunVerbs, Tensor } from "../run.js";
import { CommandError } from "./files.js";

export function countFlag(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+(e\d+)?$/.test(text)) throw new CommandError(`--${flag} takes a whole number, but got '${text}'`);
  return Number(text);
}

/** Without the entries that are undefined. */
export const given = <T extends object>(options: T) =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as {
    [Key in keyof T]?: Exclude<T[Key], undefined>;
  };

/** "[1, 2] : 2xi32" */
export function showValue(lab: RunVerbs, tensor: Tensor, most: number): string {
  return `${lab.format(tensor, most)} : ${[...tensor.shape, tensor.type].join("x")}`;
}
