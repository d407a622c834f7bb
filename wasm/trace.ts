import type { Core } from "./core.js";

export interface TraceVerbs {}

export const traceVerbs = (_core: Core): TraceVerbs => ({});
