// Changing a type throughout the IR.
//
// Each op either takes on the new types or keeps the old ones. A value gets one cast, and only if some user wants the
// other form, so no cast is ever followed by its inverse.
#pragma once

#include "ir/rewriter.h"

typedef struct {
  // The new form of a type, or the type itself. Tuples and function types are handled by the driver.
  Type (*convert)(Context *ctx, Type type);
  // Whether the op's operands, results and block arguments take the new types.
  bool (*converts)(const Op *op);
  // Whether an operand of such an op keeps its type all the same.
  bool (*keeps_operand)(const Op *op, uint32_t index);
  // Builds a cast in either direction, for `user`.
  Value *(*cast)(Rewriter *rw, Value *value, Type type, const Op *user);
  // Makes an op whose types have changed mean what it meant. The rewriter is at the op.
  void (*adapt)(Rewriter *rw, Op *op);
} TypeConverter;

void convert_types(Rewriter *rw, Op *root, const TypeConverter *converter);
