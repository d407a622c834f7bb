import type { Core } from "./core.js";

export interface TosaVerbs {}

export const tosaVerbs = (_core: Core): TosaVerbs => ({});
