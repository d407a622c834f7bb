import type { Core } from "./core.js";

export interface Bf16Verbs {}

export const bf16Verbs = (_core: Core): Bf16Verbs => ({});
