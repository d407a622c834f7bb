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
} LoopPlan;

LoopPlan *linalg_plan_loops(Op *op);
MUST_USE bool linalg_run_structured(Interpreter *in, Step *step);
MUST_USE bool linalg_run_winograd(Interpreter *in, const Op *op);
