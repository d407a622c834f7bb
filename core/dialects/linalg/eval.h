// What the files that evaluate structured ops share.
#pragma once

#include "dialects/linalg/linalg.h"
#include "kernels/array.h"
#include "run/eval.h"

enum { NO_OPERAND = UINT32_MAX };

// One side of a product: an input, converted to the init's type, less a zero point.
typedef struct {
  uint32_t operand, zero_point; // the second may be NO_OPERAND
  bool is_unsigned;
} FactorPlan;

// An init that the body only combines with a term that depends on no init.
typedef struct {
  KernelCall combine;
  Attr identity; // null where combining a value twice is harmless, so that the init itself will do
  uint32_t term; // the input that the term is, or NO_OPERAND if the body computes it
} Accumulation;

// A body as a list of kernel calls.
typedef struct ScalarBody ScalarBody;
// Null if some op has no kernel.
ScalarBody *linalg_compile_scalars(Context *ctx, const Block *block, uint32_t loop_count);
// Runs all iterations in order, on a view over the loops for each operand, with no poison. `point` starts as zeros.
// False if an iteration gives poison or is undefined: `point` then names it, and it has written nothing.
bool linalg_run_scalars(ScalarBody *body, Datums views, uint32_t first_init, Ints extents, int64_t *point);

// What is worked out once for an op.
typedef struct {
  Attr maps;
  uint32_t loop_count, input_count;
  // For each operand and dimension: a constant, then a coefficient for each loop. Null where the index is not linear.
  const int64_t ***forms;
  bool *is_carried; // for each loop, whether two of its iterations may touch one element of an init
  bool *is_indexed; // for each loop, whether linalg.index reads it
  bool has_carried_loop, has_index, is_effect_free;
  bool only_moves;             // the body yields its arguments
  bool overwrites;             // each init has one iteration for each element
  FactorPlan *factors;         // two, if it is a sum of products; else null
  Accumulation *accumulations; // one for each init, if all have one; else null
  ScalarBody *scalars;         // null also where an index is not linear
} LoopPlan;

LoopPlan *linalg_plan_loops(Op *op);

// An init may share memory with another operand element for element, or in a way that ties all iterations together.
typedef enum { SHARES_NOTHING, SHARES_IN_PLACE, SHARES_ANYHOW } Sharing;
Sharing linalg_find_sharing(const LoopPlan *plan, Datums operands);

MUST_USE bool linalg_run_structured(Interpreter *in, Step *step);
MUST_USE bool linalg_run_winograd(Interpreter *in, const Op *op);
