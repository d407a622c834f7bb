// What other dialects and the passes use of scf.
#pragma once

#include "index/scf.h"
#include "ir/fold.h"

// scf.for: the operands are the bounds, the step, then the initial values. The body's arguments are the counter, then
// the carried values. scf.while: regions 0 and 1 are "before" and "after". scf.index_switch: region 0 is the default.
enum { FOR_LOWER, FOR_UPPER, FOR_STEP, FOR_FIRST_INIT };

// These leave the bodies empty, for the caller to fill and end with a terminator, and the rewriter where it was.
Op *build_for(Rewriter *rw, Value *lower, Value *upper, Value *step, Values inits);
Op *build_if(Rewriter *rw, Value *condition, Terms types, bool has_else);
Op *build_while(Rewriter *rw, Values inits, Terms types);
Op *build_index_switch(Rewriter *rw, Value *index, Ints cases, Terms types);
// The terminator is an scf.reduce.
Op *build_parallel(Rewriter *rw, Values lowers, Values uppers, Values steps, Values inits);
Op *build_yield(Rewriter *rw, Values values);

// The bounds and steps of an scf.forall or scf.parallel: each a value or, for a forall, an index attribute.
typedef struct {
  FoldedList lowers, uppers, steps;
} LoopBounds;
LoopBounds parallel_loop_bounds(const Op *op);
