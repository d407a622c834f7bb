import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { load, PasslabError } from "passlab";

export const lab = await load();

export const root = fileURLToPath(new URL("..", import.meta.url));
export const commandPath = join(root, "dist/command/main.js");

/** Runs the command, and gives its status and both outputs as text. */
export const command = (args, options) =>
  spawnSync(process.execPath, [commandPath, ...args], { encoding: "utf8", ...options });

/** A folder that is removed when the test ends. */
export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "passlab-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The PasslabError that `action` throws. */
export function failureOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof PasslabError) return error;
    throw error;
  }
  return assert.fail("expected a PasslabError");
}

/** A seeded source of random choices (xorshift32). */
export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9) | 1;
  const bits = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
  const below = (count) => bits() % count;
  return { bits, below, pick: (items) => items[below(items.length)], chance: (odds) => bits() < odds * 2 ** 32 };
}
