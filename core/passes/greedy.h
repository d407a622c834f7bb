// The greedy rewrite driver: folds and patterns, applied until nothing changes.
//
// The order of its worklist and the way it hoists constants are MLIR's, because both show in the output. Rewriting ends
// because each pattern moves towards a normal form, and at the latest after `max_iterations` sweeps of bounded length.
#pragma once

#include "ir/rewriter.h"

typedef enum { SIMPLIFY_NOTHING, SIMPLIFY_NORMAL, SIMPLIFY_AGGRESSIVE } Simplification;

typedef struct {
  // Tried on each op that does not fold, with the rewriter at the op. It calls rw_done to name what it did.
  bool (*rewrite)(Rewriter *rw, Op *op, void *state);
  void *state;
  bool top_down;
  Simplification simplification;
  int64_t max_iterations, max_rewrites; // below 0 for no limit
} GreedyOptions;

// The defaults of MLIR's applyPatternsGreedily, and of its canonicalizer.
#define GREEDY_DEFAULTS .simplification = SIMPLIFY_AGGRESSIVE, .max_iterations = 10, .max_rewrites = -1
#define CANONICAL_DEFAULTS                                                                                             \
  .rewrite = apply_canonical_patterns, .top_down = true, .simplification = SIMPLIFY_NORMAL, .max_iterations = 10,      \
  .max_rewrites = -1

// Rewrites inside `root`. Gives whether it reached a fixed point.
bool rewrite_greedily(Rewriter *rw, Op *root, const GreedyOptions *options);

// Tries the op's PATTERNs in order. `state` is null, or a PatternFilter.
typedef struct {
  bool (*allows)(const void *state, const Pattern *pattern);
  const void *state;
} PatternFilter;
bool apply_canonical_patterns(Rewriter *rw, Op *op, void *state);

// The region at whose start the constants of `block` gather.
Region *constant_home(const Block *block);

// A function or module inside a module. Each is rewritten to its own fixed point, while its ops are in cache.
static inline bool is_own_scope(const Op *op) {
  return op_has(op, ISOLATED) && op_has(op, SYMBOL) && op_has(op_parent(op), SYMBOL_TABLE);
}

// Region simplification. It also works on the regions nested in `region`, up to those that are their own scopes.
void erase_unreachable_blocks(Rewriter *rw, Region *region);
// Erases dead ops, and arguments of blocks other than the entry that feed nothing but each other.
void erase_dead_code(Rewriter *rw, Region *region);
// Merges blocks that differ only in values, then drops arguments that always get one value.
void merge_identical_blocks(Rewriter *rw, Region *region);
// Erases an argument and the operand that each predecessor passes to it.
void erase_forwarded_argument(Rewriter *rw, Block *block, uint32_t index);
