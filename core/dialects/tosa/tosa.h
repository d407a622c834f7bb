// What TOSA's files, its passes and its file format share.
#pragma once

#include "dialects/quant/quant.h"
#include "index/tosa.h"
#include "ir/fold.h"

// The enumerations have the numbers that the file format gives them.
enum { TOSA_PROPAGATE = 1, TOSA_IGNORE };
enum { TOSA_NEAREST_NEIGHBOR = 1, TOSA_BILINEAR };
enum { TOSA_SINGLE_ROUND = 1, TOSA_INEXACT_ROUND, TOSA_DOUBLE_ROUND };

// Longer shapes verify, but nothing is worked out from them: a splat could make them enormous.
enum { TOSA_LONGEST_SHAPE = 1 << 12 };

// The `number` of a !tosa.shape is how many sizes it holds.
static inline bool is_tosa_shape(Type type) { return term_has_def(type, &tosa_shape_term); }
Type tosa_shape_type(Context *ctx, uint32_t rank);
Type tosa_mxint8_type(Context *ctx);

static inline bool is_tosa_op(const Op *op) { return op && op->info->dialect == &tosa_dialect; }
// Whether it gives a !tosa.shape.
static inline bool is_tosa_shape_op(const Op *op) {
  return is_tosa_op(op) && op->result_count == 1 && is_tosa_shape(result_type(op, 0));
}

// What a value's elements are stored as.
static inline Type tosa_element(const Value *value) { return stored_type(element_type(value->type)); }
static inline int64_t tosa_int_prop(const Op *op, const char *name) { return attr_int(op_prop(op, name)); }
static inline Ints tosa_ints_prop(const Op *op, const char *name) { return term_ints(op_prop(op, name)); }

// The sizes in a constant shape, in TEMP memory. False if the value is no such constant.
bool tosa_constant_shape(const Value *shape, Ints *sizes);
Value *tosa_build_shape(Rewriter *rw, Ints sizes);
// Whether a zero point or shift is a constant, and its value. A float that is not zero counts as -1.
bool tosa_constant_scalar(const Value *tensor, int64_t *value);

// The kernel that a reduction or a pool combines its elements with.
uint16_t tosa_combiner(const Op *op);

// The product of two i32, or of an i48 and an i16, shifted right by 0 to 63 bits, rounding halves up. Double rounding
// first rounds away the lowest 31 bits.
ALWAYS_INLINE int64_t tosa_scale(int64_t value, int64_t multiplier, uint32_t shift, bool rounds_twice) {
  uint64_t half = (1ull << shift) >> 1;
  if (rounds_twice && shift > 31) half += value >= 0 ? 1 << 30 : -(1 << 30);
  return (int64_t)((uint64_t)value * multiplier + half) >> shift;
}

// The type of what a tosa.variable holds.
Type tosa_variable_type(const Op *variable);
void tosa_set_variable_type(OpState *variable, Type type);
// The tosa.variable that a read or write names, or null.
Op *tosa_find_variable(Op *access);
