import type { Core } from "./core.js";

export interface RunVerbs {}

export const runVerbs = (_core: Core): RunVerbs => ({});
