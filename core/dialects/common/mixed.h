// Lists of indices that mix constants and values, such as the offsets of a slice. An op keeps one as an i64s property
// whose DYNAMIC entries stand for the operands of a group. Lists are in TEMP memory.
#pragma once

#include "ir/fold.h"

#define FOLDEDS(...) LIST_OF(FoldedList, Folded, __VA_ARGS__)

static inline Folded folded_index(Context *ctx, int64_t number) {
  return (Folded){.constant = index_attr(ctx, number)};
}
static inline Folded folded_value(Value *value) { return (Folded){.value = value}; }
// The constant that `value` is, else the value.
Folded as_folded(Value *value);

// These three see through constant ops.
bool folded_int(Folded folded, int64_t *number);
bool folded_is(Folded folded, int64_t number);
bool folded_equal(Folded a, Folded b);
bool mixed_equal(FoldedList a, FoldedList b);
bool mixed_all_are(FoldedList list, int64_t number);

FoldedList mixed_list(Context *ctx, Ints statics, Values dynamics);
// The list in the operand group `name` and the property `static_NAME`.
FoldedList op_mixed(const Op *op, const char *name);
// Replaces that list unobserved, for folds.
void op_set_mixed(Op *op, const char *name, FoldedList list);
// The two halves of a list. A constant op's result still counts as a value.
Ints mixed_statics(Context *ctx, FoldedList list);
Values mixed_dynamics(Context *ctx, FoldedList list);
// Turns each value that is a constant of at least `least` into that constant. Gives whether any was.
bool fold_mixed_constants(Context *ctx, FoldedList list, int64_t least);

// Builds an index constant where needed.
Value *folded_to_value(Rewriter *rw, Folded folded);
Values mixed_to_values(Rewriter *rw, FoldedList list);

// Reports unless the list `name` has `count` entries and an operand for each DYNAMIC one.
MUST_USE bool verify_mixed(Op *op, const char *name, uint32_t count);

// Arithmetic on sizes, strides and offsets: DYNAMIC where an input is, or on overflow. 0 times anything is 0.
int64_t static_add(int64_t a, int64_t b);
int64_t static_mul(int64_t a, int64_t b);
Ints ints_copy(Context *ctx, Ints values);
Ints ints_filled(Context *ctx, uint32_t count, int64_t value);
bool ints_contain(Ints values, int64_t value);
