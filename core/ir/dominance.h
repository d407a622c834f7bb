// Dominance. Each region's tree is computed when first asked for and dropped when its blocks or edges change.
#pragma once

#include "ir/op.h"

// Whether uses must follow definitions. They need not in a module, or in the one block of an unknown op's region.
bool region_has_dominance(const Region *region);
// The blocks that the entry reaches, each after its successors, in TEMP memory. Overwrites the blocks' marks.
Blocks blocks_postorder(Context *ctx, const Region *region);
// Null for the entry and for unreachable blocks.
Block *immediate_dominator(Context *ctx, Block *block);
bool block_is_reachable(Context *ctx, Block *block);
// Both are in one region. A block dominates itself and every unreachable block.
bool block_dominates(Context *ctx, Block *a, Block *b);
// Whether `user` may use `value`.
bool value_dominates(const Value *value, Op *user);
