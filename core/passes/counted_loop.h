// Recognizing a StableHLO while that counts: `for (i = start; i < limit; i += step)`.
#pragma once

#include "ir/op.h"

typedef struct {
  uint32_t counter;    // its place among the carried values
  Value *limit;        // defined outside the loop; null if the limit is `fixed_limit`
  int64_t fixed_limit; // exclusive
  int64_t step;
} CountedLoop;

// True only if the step is positive, the limit never changes, the counter cannot wrap, and testing has no effect.
// The loop carries no tuple.
bool match_counted_loop(Op *loop, CountedLoop *counted);
