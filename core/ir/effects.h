// What ops do besides computing their results.
#pragma once

#include "ir/op.h"

enum { UNKNOWN_EFFECTS = 1 << 30 };

// READS, WRITES, ALLOCATES, FREES and UNKNOWN_EFFECTS of `op` and, where it has them, of its regions. 0 for none.
uint32_t op_effects(Op *op);
// Whether running it where it would not have run can do no harm, effects aside.
bool op_is_speculatable(Op *op);
static inline bool op_is_pure(Op *op) { return !op_effects(op) && op_is_speculatable(op); }
// Whether it could be erased if its results were unused.
bool op_would_be_dead(Op *op);
static inline bool op_is_dead(Op *op) { return op_is_unused(op) && op_would_be_dead(op); }
