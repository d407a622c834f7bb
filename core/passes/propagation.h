// What constant propagation finds, and putting it into the IR.
#pragma once

#include "passes/pass.h"

typedef struct {
  Attr constant;        // null if the value varies
  const OpInfo *source; // the op that folded to it, whose dialect can build it
  bool is_reached;
} Fact;
// By each value's mark.
typedef LIST(Fact) Facts;

void replace_known_values(Rewriter *rw, Op *root, Facts facts);
