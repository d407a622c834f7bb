// Structural equality of ops, ignoring locations.
#pragma once

#include "ir/op.h"

// All but which values the operands are, and the contents of regions.
bool ops_look_alike(const Op *a, const Op *b);
// Equal operands, in any order for a commutative op, and regions that match value for value.
bool ops_equivalent(const Op *a, const Op *b);
// Equivalent ops hash alike.
uint32_t hash_op(const Op *op);
