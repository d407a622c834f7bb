// What the ops with offsets, sizes and strides share: slices of tensors, and subviews and reinterpretations of memrefs.
#pragma once

#include "dialects/common/mixed.h"

#define SLICE_OPERANDS "offsets*: index, sizes*: index, strides*: index"
#define SLICE_PROPERTIES "static_offsets: i64s, static_sizes: i64s, static_strides: i64s"
#define SLICE_FORMAT                                                                                                   \
  "[%mixed(offsets, static_offsets)] [%mixed(sizes, static_sizes)] [%mixed(strides, static_strides)]%attrs"

typedef struct {
  FoldedList offsets, sizes, strides;
} Slice;

// The same with DYNAMIC for each value.
typedef struct {
  Ints offsets, sizes, strides;
} StaticSlice;

Slice op_slice(const Op *op);
static inline StaticSlice op_static_slice(const Op *op) {
  return (StaticSlice){term_ints(op->props[0]), term_ints(op->props[1]), term_ints(op->props[2])};
}
StaticSlice static_slice(Context *ctx, Slice slice);
// Offsets of 0 and strides of 1.
Slice leading_slice(Context *ctx, FoldedList sizes);
bool slices_equal(Slice a, Slice b);
// `leading` holds the operands before the offsets. `type` is null for an op without a result.
Op *build_slice_op(Rewriter *rw, const OpDef *def, Values leading, Slice slice, Type type);

// The first dimension in which the slice is known to leave `shape`, or -1.
int64_t slice_overrun(Ints shape, StaticSlice slice);
// Finds which dimensions of size 1 must go from `full` to leave `reduced`, keeping the earliest. `dropped` may be null;
// else it gets a flag for each dimension, in TEMP memory.
bool find_dropped_dims(Context *ctx, Ints full, Ints reduced, bool **dropped);
// The same for the sizes of a verified tensor slice and the type of the slice, keeping the latest.
bool *slice_dropped_dims(Context *ctx, Ints sizes, Type reduced);
Ints without_dropped(Context *ctx, Ints values, const bool *dropped);

MUST_USE bool verify_slice_lists(Op *op, uint32_t offset_count, uint32_t rank);
// Checks the lists, that they stay inside `whole`, and that `part` has their sizes, less some that are 1.
MUST_USE bool verify_slice(Op *op, Type whole, Type part);
