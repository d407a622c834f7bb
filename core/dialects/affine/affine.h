// What other dialects and the passes use of affine.
#pragma once

#include "index/affine.h"
#include "ir/affine.h"
#include "ir/fold.h"

// A map or set with the values of its dimensions, then of its symbols.
typedef struct {
  Attr map;
  Values operands;
} AppliedMap;

// The region of the nearest op around `op` that is an affine scope, or null.
const Region *affine_scope(const Op *op);
// A symbol is fixed throughout the scope. A dimension may also vary with the affine loops in it.
bool affine_is_symbol(Context *ctx, Value *value, const Region *scope);
bool affine_is_dim(Context *ctx, Value *value, const Region *scope);
// The affine.for or affine.parallel that counts with `value`, else null.
Op *affine_loop_of(const Value *value);

// The map of an apply, min, max, load, store or prefetch, or the set of an affine.if.
AppliedMap affine_applied_map(const Op *op);
// The lower or upper bound of an affine.for; all those of an affine.parallel, in one map.
AppliedMap affine_bound(const Op *loop, bool is_upper);
// How many results of that map belong to each dimension of an affine.parallel.
Ints affine_bound_groups(const Op *loop, bool is_upper);
// Whether an affine.for has one constant for that bound.
bool affine_constant_bound(const Op *loop, bool is_upper, int64_t *value);
static inline uint64_t affine_trip_count(int64_t start, int64_t end, int64_t step) {
  return end > start ? ((uint64_t)end - (uint64_t)start - 1) / (uint64_t)step + 1 : 0;
}
// A DMA op names its memrefs in turn, each followed by the operands of its map. These are the attributes that hold
// the maps; the list ends with null.
const char *const *affine_dma_maps(const OpDef *def);
// Whether it is a linearize_index that promises each digit to be within its size.
bool affine_is_disjoint(const Op *op);
// The results of a linearize_index or delinearize_index from all its operands. False if they are poison.
bool affine_convert_digits(const Op *op, const int64_t *inputs, int64_t *outputs);

// Rewriting a map or set with its operands. These build no ops.
// Drops unused and repeated operands, takes in constant symbols, and makes a symbol of each operand that can be one.
AppliedMap affine_canonicalize(Context *ctx, AppliedMap applied);
// Also takes in the affine.apply ops that define operands, and simplifies.
AppliedMap affine_compose(Context *ctx, AppliedMap applied);
// The results of both maps, over the operands of both.
AppliedMap affine_concatenate(Context *ctx, AppliedMap first, AppliedMap second);
// Simplifies divisions by what is known of the counters of affine.for loops.
Attr affine_simplify_by_ranges(Context *ctx, AppliedMap applied);
// Drops the results that can never be the largest, or the smallest.
Attr affine_prune_extremum(Context *ctx, AppliedMap applied, bool is_max);

// `def` is affine_apply, affine_min or affine_max. The first builds the op as it is given.
Value *build_affine(Rewriter *rw, const OpDef *def, AppliedMap applied);
// Composes the map with its operands first. Where the op would fold, builds nothing and gives what it folds to.
Folded build_folded_affine(Rewriter *rw, const OpDef *def, Attr map, FoldedList operands);
// What such an op folds to; neither part is set if it does not. A min or max may still get a simpler `applied->map`.
Folded affine_fold_map(Context *ctx, const OpDef *def, AppliedMap *applied, const Attr *constants);

// Whether no expression of a map or set divides by a constant below 1, which has no meaning.
bool affine_is_expandable(Attr map);
// Computes with arith ops. `operands` holds the dimensions, then the symbols.
Value *affine_expand_expr(Rewriter *rw, Expr expr, Values operands, uint32_t dim_count);
Values affine_expand_map(Rewriter *rw, AppliedMap applied);
// The results of a linearize_index or delinearize_index, computed with arith ops.
Values affine_expand_digits(Rewriter *rw, Op *op);
