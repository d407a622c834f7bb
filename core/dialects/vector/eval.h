// What the evaluators of the vector and affine dialects share. vscale is 1, so a scalable vector has its stated shape.
#pragma once

#include "dialects/vector/vector.h"
#include "run/eval.h"

// The mask of the vector.mask around the op, or null if there is none.
Datum *vector_enclosing_mask(Interpreter *in, const Op *op);
// The lanes of a mask, a byte each. Null after an error, as for a poison lane.
const uint8_t *vector_mask_lanes(Interpreter *in, Datum *mask);
// A transfer's mask in the shape of its vector.
Datum *vector_spread_mask(Interpreter *in, const Op *transfer, Datum *mask);
// The part of a memref that a vector of `shape` covers from `indices` on. A row may run on into the next one.
Datum *vector_window(Interpreter *in, Datum *memref, Ints indices, Ints shape);
