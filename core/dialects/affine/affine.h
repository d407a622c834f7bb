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
// Whether an affine.for has one constant for that bound.
bool affine_constant_bound(const Op *loop, bool is_upper, int64_t *value);
