// Runs several versions of a program on the same inputs, and formats what comes out.
import { type CheckResult, type Input, type Lab, PasslabError, type RecordedValue, type Tensor } from "passlab";
import type { Field } from "../run/inputs.js";

const MAX_CELLS = 4096;
const MAX_EDITABLE = 64;
const MAX_PRINTED = 20_000;
const MAX_VALUES = 5000;

export interface RunRequest {
  versions: string[];
  /** How many of them, from the first, are in an editor and have their values recorded. */
  recorded: number;
  entry: string;
  /** Undefined for a random one. */
  inputs: (Input | undefined)[];
  seed: number;
  isUnbounded: boolean;
}

/** A value with its first elements as text. */
export interface Shown {
  tensor: Tensor;
  cells: string[];
}

export interface Outcome {
  results: Shown[];
  printed: string;
  error?: string;
  values?: RecordedValue[];
}

export interface RunReport {
  inputs: Required<Field>[] | undefined;
  outcomes: Outcome[];
}

const sizeOf = ({ shape }: Tensor) => shape.reduce((a, b) => a * b, 1);

function show(lab: Lab, tensor: Tensor): Shown[] {
  if (tensor.members) return tensor.members.flatMap((member) => show(lab, member));
  const cells = lab.format(tensor, MAX_CELLS).match(/\([^)]*\)|[^[\], ]+/g) ?? [];
  return [{ tensor, cells: cells.slice(0, Math.min(MAX_CELLS, sizeOf(tensor))) }];
}

/** One that is too large to edit has no text. */
const editable = (lab: Lab, tensor: Tensor): Required<Field> => ({
  tensor,
  text: sizeOf(tensor) <= MAX_EDITABLE && !tensor.members ? lab.format(tensor) : "",
});

/** A pass may have turned tensors of i1 into tensors of i8. */
function fitInputs(lab: Lab, source: string, entry: string, inputs: Tensor[]): Tensor[] {
  const types = lab.functions(source).find(({ name }) => name === entry)?.inputs ?? [];
  return inputs.map((input, index) =>
    input.type === "i1" && types[index]?.endsWith("i8>")
      ? { ...input, type: "i8", data: Int8Array.from(input.data as Uint8Array) }
      : input,
  );
}

/** One version's results in full, a line each, after whatever it printed. */
export function resultText(lab: Lab, source: string, entry: string, inputs: Tensor[]): string {
  const { results, memrefs, printed } = lab.run(source, {
    entry,
    inputs: fitInputs(lab, source, entry, inputs),
    maxSteps: Infinity,
  });
  return printed + [...results, ...memrefs].map((tensor) => `${lab.format(tensor)}\n`).join("");
}

export function runVersions(lab: Lab, { versions, recorded, entry, inputs, seed, isUnbounded }: RunRequest): RunReport {
  let used: Tensor[] | undefined;

  const outcomes = versions.map((source, index): Outcome => {
    try {
      const result = lab.run(source, {
        entry,
        seed,
        inputs: used ? fitInputs(lab, source, entry, used) : inputs,
        record: index < recorded,
        ...(isUnbounded && { maxSteps: Infinity }),
      });
      used ??= result.inputs;

      const results = [...result.results, ...result.memrefs].flatMap((tensor) => show(lab, tensor));
      return { results, printed: result.printed.slice(0, MAX_PRINTED), values: result.values?.slice(0, MAX_VALUES) };
    } catch (error) {
      if (!(error instanceof PasslabError)) throw error;
      return { results: [], printed: error.text.slice(0, MAX_PRINTED), error: error.message };
    }
  });
  return { inputs: used?.map((tensor) => editable(lab, tensor)), outcomes };
}

export interface Counterexample {
  function: string;
  difference: string;
  fields: Field[];
}

export type Checked = Pick<CheckResult, "verdict" | "tried" | "skipped" | "reason"> & {
  counterexample?: Counterexample;
};

export function check(lab: Lab, before: string, after: string): Checked {
  const { verdict, tried, skipped, reason, counterexample: found } = lab.check(before, after);
  const fields = found?.inputs.map((tensor) => editable(lab, tensor)) ?? [];
  const counterexample = found && { function: found.function, difference: found.difference, fields };
  return { verdict, tried, skipped, reason, counterexample };
}
