// The verifier. It finds faults in the order that MLIR does, so that the first error is on the same line.
#pragma once

#include "ir/op.h"

// Checks `op` and everything inside it.
MUST_USE bool verify(Op *op);
// Checks an op's signature, traits and `verify` hook, but not the ops inside it.
MUST_USE bool verify_op_alone(Op *op);

// For `verify` hooks: reports unless the lists are equal, calling them `what` and `other`.
MUST_USE bool verify_same_types(Op *op, Terms types, const char *what, Terms others, const char *other);
