// What a draft, a link or an example holds.

export interface Stage {
  pass: string;
  options: Record<string, string>;
  /** The ops that it is nested in, as in `func.func(cse)`. */
  anchors: string[];
  isOn: boolean;
}

export interface Project {
  title: string;
  /** IR, or a log of IR dumps. */
  source: string;
  /** A second version to compare the source with, in place of a pipeline. */
  after?: string | undefined;
  stages: Stage[];
  /** The flags that are not passes, such as `--mlir-print-op-generic`. */
  printFlags: string[];
  lesson?: string | undefined;
}

export const stage = (pass: string, options: Stage["options"] = {}): Stage => ({
  pass,
  options,
  anchors: [],
  isOn: true,
});

export const project = (title: string, source: string, stages: Stage[] = []): Project => ({
  title,
  source,
  stages,
  printFlags: [],
});

const isText = (value: unknown): value is string => typeof value === "string";
const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);
const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

const isStage = (value: unknown): value is Stage =>
  isRecord(value) &&
  isText(value.pass) &&
  isRecord(value.options) &&
  isTexts(Object.values(value.options)) &&
  isTexts(value.anchors) &&
  typeof value.isOn === "boolean";

/** Links and stored drafts come from outside. */
export const isProject = (value: unknown): value is Project =>
  isRecord(value) &&
  isText(value.title) &&
  isText(value.source) &&
  isText(value.after ?? "") &&
  isText(value.lesson ?? "") &&
  isTexts(value.printFlags) &&
  Array.isArray(value.stages) &&
  value.stages.every(isStage);
