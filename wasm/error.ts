export type ErrorCode = "invalid-ir" | "bad-option" | "pass-failed" | "run-failed" | "assertion-failed" | "limit";

export interface Note {
  message: string;
  /** From 1; 0 if it is not about a place in the source. */
  line: number;
  /** From 1, in UTF-8 bytes as in MLIR; 0 if it is not about a place in the source. */
  column: number;
}

export interface Diagnostic extends Note {
  severity: "error" | "warning" | "remark";
  notes: Note[];
}

/** Every failure of a call. The instance that threw it stays usable. */
export class PasslabError extends Error {
  override name = "PasslabError";

  constructor(
    readonly code: ErrorCode,
    readonly diagnostics: Diagnostic[],
    /** What the command writes to standard error. */
    readonly log = diagnostics.map(({ severity, message }) => `${severity}: ${message}\n`).join(""),
    /** The output up to the failure, such as the good parts of a split file. */
    readonly text = "",
  ) {
    const first = diagnostics.find(({ severity }) => severity === "error");
    super(first?.line ? `${first.line}:${first.column}: ${first.message}` : (first?.message ?? code));
  }
}

/** A failure that is not about a place in the source. */
export function failure(code: ErrorCode, message: string): PasslabError {
  return new PasslabError(code, [{ severity: "error", message, line: 0, column: 0, notes: [] }]);
}

/** Refuses an options object with a key that is not one of `known`. */
export function rejectUnknownOptions(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw failure("bad-option", `unknown option '${unknown}'; the options are ${known.join(", ")}`);
}
