#pragma once

#include "dialects/stablehlo/shapes.h"
#include "index/chlo.h"

// Where the dimensions of an operand of a broadcasting op stand among the `rank` of its result.
Ints chlo_placement(const Op *op, uint32_t operand_rank, uint32_t rank);
bool chlo_placement_is_valid(Ints dims, uint32_t operand_rank, uint32_t rank);

// The value of a constant_like as a stored element of its result, or null if it is no such number.
const void *chlo_repeated_element(const Op *op);

// Which kind of dimension of ragged_dot's left operand is cut into groups.
typedef enum { RAGGED_ROWS, RAGGED_CONTRACTING, RAGGED_BATCH } RaggedMode;
RaggedMode chlo_ragged_mode(Attr numbers);

ShapeRule chlo_broadcast_rule, chlo_constant_like_rule, chlo_top_k_rule, chlo_ragged_dot_rule;
