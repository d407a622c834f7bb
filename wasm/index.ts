import { type DialectInfo, dialects, passes, type PassInfo } from "./catalog.js";
import type { Source } from "./core.js";
import { rejectUnknownOptions } from "./error.js";
import { loadCore, type WasmSource } from "./module.js";
import { opt, type OptResult, type SourceOptions } from "./opt.js";
import { type RunVerbs, runVerbs } from "./run.js";
import { type TraceVerbs, traceVerbs } from "./trace.js";
import { type TosaVerbs, tosaVerbs } from "./tosa.js";
import { type Bf16Verbs, bf16Verbs } from "./bf16.js";

export type { DialectInfo, OpInfo, PassInfo, PassOption } from "./catalog.js";
export type { Source } from "./core.js";
export { type Diagnostic, type ErrorCode, type Note, PasslabError } from "./error.js";
export type { WasmSource } from "./module.js";
export type { OptResult, SourceOptions } from "./opt.js";
export type * from "./run.js";
export type * from "./trace.js";
export { isTosaFile, type ToTosaOptions, type TosaVerbs } from "./tosa.js";
export type * from "./bf16.js";

/** Every method is synchronous, and throws a PasslabError on failure. */
export interface Lab extends RunVerbs, TraceVerbs, TosaVerbs, Bf16Verbs {
  /** Reads, verifies, transforms and prints. `flags` are as for mlir-opt: `["--canonicalize", "--cse"]`. */
  opt(source: Source, flags?: readonly string[], options?: SourceOptions): OptResult;
  passes(): PassInfo[];
  dialects(): DialectInfo[];
}

export async function load(options: { wasm?: WasmSource } = {}): Promise<Lab> {
  rejectUnknownOptions(options, ["wasm"]);
  const core = await loadCore(options.wasm);
  return {
    opt: opt.bind(null, core),
    passes: () => passes(core),
    dialects: () => dialects(core),
    ...bf16Verbs(core),
    ...tosaVerbs(core),
    ...traceVerbs(core),
    ...runVerbs(core),
  };
}
