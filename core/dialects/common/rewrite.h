// Steps that the patterns of tensor, memref and other dialects share.
#pragma once

#include "dialects/common/shaped.h"
#include "dialects/common/slice.h"

// A copy of `op` with `type` for its result (null if it has none). It takes over the regions and leaves out the
// discardable attributes. The caller may go on to change its operands unobserved.
Op *rebuild_as(Rewriter *rw, Op *op, Type type);
// Replaces `op` by `value`, cast to its type where that differs.
bool replace_with_cast(Rewriter *rw, Op *op, Value *value);
// `group` holds a size for each dynamic dimension of the result. Where some are constants, gives a copy of the op with
// those in its type; else null.
Op *rebuild_with_static_sizes(Rewriter *rw, Op *op, const char *group);
// The sizes of such an op's result.
FoldedList allocated_sizes(const Op *op, const char *group);

// Moves the constants in the first of the slice's lists that has any into that list. False if none has, or if the slice
// would then leave `whole`.
bool fold_slice_constants(Context *ctx, Slice slice, Type whole);
bool has_constant_index_operand(const Op *op);
// Whether the slice is all of `type`, which then has a static shape.
bool slice_is_whole(Slice slice, Type type);

// The operand that a result starts from and shares its shape with, or null. It does not know linalg's ops.
Value *tied_destination(const Value *value);
// For a destination-style op whose results are tied to the operands from `first_init` on: uses the sources of the
// tensor.casts that only forget sizes, and casts the results back.
bool absorb_tensor_casts(Rewriter *rw, Op *op, uint32_t first_init);
