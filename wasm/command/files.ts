// The command's input and output. "-" stands for standard input or output.
import { chmodSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync, writeSync } from "node:fs";

/** A mistake in how the command was called, or a file that it cannot use. */
export class CommandError extends Error {}

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;
const reasonOf = (error: unknown) => (error as Error).message.replace(/^\w+: |, \w+( '.*)?$/g, "");

export const sourceName = (path: string): string => (path === "-" ? "<stdin>" : path);

export async function readInput(path: string): Promise<Uint8Array> {
  try {
    if (path !== "-") return readFileSync(path);
    const chunks: Uint8Array[] = [];
    for await (const chunk of process.stdin) chunks.push(chunk as Uint8Array);
    return Buffer.concat(chunks);
  } catch (error) {
    throw new CommandError(`cannot read '${path}': ${reasonOf(error)}`);
  }
}

// Synchronous, because the bytes may lie in the module's memory.
function writeStandardOutput(bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(1, bytes, done);
    } catch (error) {
      if (codeOf(error) === "EPIPE") return;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

// A file is replaced whole or not at all.
function replaceFile(path: string, bytes: Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return writeFileSync(path, bytes);
  const target = existing ? realpathSync(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  try {
    writeFileSync(partial, bytes, { flag: "wx", mode: existing?.mode });
    if (existing) chmodSync(partial, existing.mode);
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}

export function writeOutput(path: string, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  try {
    if (path === "-") writeStandardOutput(bytes);
    else replaceFile(path, bytes);
  } catch (error) {
    throw new CommandError(`cannot write '${path}': ${reasonOf(error)}`);
  }
}
