// What the folds and patterns of the vector dialect share.
#pragma once

#include "dialects/arith/arith.h"
#include "dialects/common/mixed.h"
#include "dialects/ub/ub.h"
#include "dialects/vector/vector.h"

// A vector.mask holds one op, so no pattern may build others beside it.
static inline bool vector_is_masked(const Op *op) { return op_is(op_parent(op), &vector_mask); }

// How far a fold looks back along a chain of inserts or writes, which keeps the time linear in the chain's length.
enum { MOST_INSERTS = 1024, MOST_WRITES = 128 };

typedef enum { MASK_UNKNOWN, MASK_ALL, MASK_NONE } MaskContents;
MaskContents vector_mask_contents(const Value *mask);
// The scalar that `value` is a broadcast of, else null.
Value *vector_splat_source(const Value *value);
// Whether a transpose moves only dimensions of size 1, which leaves the elements in their order.
bool vector_keeps_order(const Op *transpose);
// The row-major number of the first element at a position, which may leave out the last dimensions.
int64_t vector_linear_position(Type type, Ints position);
// The row-major number in `whole` of each element of a block that starts at `start`. The block has `shape`, and lies
// along the dimensions `dims` of `whole`; a dimension of -1 repeats elements, and empty `dims` are the last ones.
Ints vector_block_lanes(Context *ctx, Type whole, int64_t start, Ints shape, Ints dims);
// A constant with `part` written over the block at `position`, or null if it cannot or should not be made.
Attr vector_patched_constant(Context *ctx, Attr whole, Ints position, Attr part, bool is_only_use);

Value *vector_build_extract(Rewriter *rw, Value *source, Ints position);
Values vector_build_elements(Rewriter *rw, Value *source);
// These replace `op` by an op of the same type.
bool vector_replace_by(Rewriter *rw, Op *op, const OpDef *def, Values operands);
bool vector_replace_by_constant_mask(Rewriter *rw, Op *op, Ints bounds);
// Replaces `op` by a vector of those of `elements` that `lanes` number.
bool vector_replace_by_lanes(Rewriter *rw, Op *op, Values elements, Ints lanes);
// For a fold: makes `source` the first operand, and gives true.
bool vector_set_source(Op *op, Value *source);
