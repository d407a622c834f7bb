import { type Core, decode } from "./core.js";

export interface PassOption {
  name: string;
  type: "boolean" | "integer" | "text" | "choice";
  /** As it would be typed. */
  default: string;
  summary: string;
  choices: string[];
}

export interface PassInfo {
  name: string;
  alias?: string;
  summary: string;
  options: PassOption[];
}

export interface OpInfo {
  name: string;
  summary: string;
  /** Operands -> results; properties; regions. */
  signature: string;
  /** Whether it also exists under the dialect's twin name. */
  hasTwin: boolean;
}

export interface DialectInfo {
  name: string;
  twin?: string;
  summary: string;
  ops: OpInfo[];
}

export const describe = (core: Core, subject: string): string =>
  core.frame((frame) => decode(frame.call(subject).bytes));
export const passes = (core: Core) => JSON.parse(describe(core, "passes")) as PassInfo[];
export const dialects = (core: Core) => JSON.parse(describe(core, "dialects")) as DialectInfo[];
