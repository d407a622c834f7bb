// Expansions of arith ops into simpler ones, for --arith-expand.
#pragma once

#include "dialects/arith/arith.h"

typedef struct {
  Rewriter *rw;
  Op *op; // being expanded; the rewriter is at it
  bool bf16, f8e8m0, f4e2m1;
  bool rounds_ties_up;
} Expander;

// An expansion builds the value that replaces the op.
typedef struct {
  Value *(*build)(Expander *expander);
  const char *name, *explanation;
} Expansion;

// Null if the op stays as it is.
const Expansion *find_expansion(const Expander *expander);
const Expansion *find_conversion_expansion(const Expander *expander);

// For the expansions. Each gives a value in the shape of the op's first operand.
Type shaped_like_operand(const Expander *expander, Type element);
Value *constant_like_operand(Expander *expander, Attr number);
Value *int_like_operand(Expander *expander, uint32_t width, int64_t number);
// Converts to a signless integer of `width` bits.
Value *cast_to_int(Expander *expander, const OpDef *def, Value *value, uint32_t width);
