import { type Core, decode, type Frame, type Source } from "./core.js";
import { failure, rejectUnknownOptions } from "./error.js";
import type { SourceOptions } from "./opt.js";

export interface ToTosaOptions extends SourceOptions {
  /** The function to write. The default is `main`, or else the only public function. */
  entry?: string | undefined;
  /** The default is 1.0, unless the graph needs 1.1. */
  version?: "1.0" | "1.1" | undefined;
}

export interface TosaVerbs {
  /** The MLIR text of a .tosa file. */
  fromTosa(bytes: Uint8Array | ArrayBuffer): string;
  /** A function of TOSA ops as a .tosa file. */
  toTosa(source: Source, options?: ToTosaOptions): Uint8Array;
}

/** Whether bytes are a .tosa file rather than text. Text may spell TOSA at the same place, but has no zero byte. */
export function isTosaFile(bytes: Uint8Array): boolean {
  return decode(bytes.subarray(4, 8)) === "TOSA" && bytes.subarray(0, 64).includes(0);
}

/** UTF-8 text, which lasts until the frame ends. */
export function readTosa(frame: Frame, file: Uint8Array | ArrayBuffer): Uint8Array {
  const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!ArrayBuffer.isView(bytes)) throw failure("bad-option", "a .tosa file is given as bytes");
  return frame.call("from_tosa", frame.putBytes(bytes), bytes.byteLength).bytes;
}

/** A file's bytes, which last until the frame ends. */
export function writeTosa(frame: Frame, source: Source, options: ToTosaOptions): Uint8Array {
  rejectUnknownOptions(options, ["entry", "version", "name"]);
  const put = (text?: string) => (text === undefined ? 0 : frame.putString(text));
  return frame.call("to_tosa", frame.putSource(source, options.name), put(options.entry), put(options.version)).bytes;
}

/** The input as MLIR text: translated if it is a .tosa file, else as it is. */
export function asText(core: Core, input: Uint8Array): Uint8Array {
  return isTosaFile(input) ? core.frame((frame) => readTosa(frame, input).slice()) : input;
}

export const tosaVerbs = (core: Core): TosaVerbs => ({
  fromTosa: (bytes) => core.frame((frame) => decode(readTosa(frame, bytes))),
  toTosa: (source, options = {}) => core.frame((frame) => writeTosa(frame, source, options).slice()),
});
