import assert from "node:assert/strict";
import { load, PasslabError } from "passlab";

export const lab = await load();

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
