// Helpers for ops on tensors and memrefs alike.
#pragma once

#include "dialects/common/mixed.h"

// Whether the ranked tensor type `to` knows every size that `from` knows, with the same element and encoding.
bool keeps_static_sizes(Type from, Type to);
// The source of `value` if it is a tensor.cast or memref.cast that only forgets what its source's type says, else null.
Value *more_static_source(const Value *value);
// In-place folds: each operand that a cast defines becomes that cast's source. They give whether any did.
// Only tensor.casts that forget sizes.
bool fold_tensor_cast_operands(Op *op);
// Any memref.cast of a ranked memref, except at operands that are `kept` (which may be null).
bool fold_memref_cast_operands(Op *op, const Value *kept);
// A tensor.cast or memref.cast, or `value` itself if it has that type.
Value *cast_shaped(Rewriter *rw, Value *value, Type type);

// tensor.dim or memref.dim, with its index constant, as they are.
Value *build_dim(Rewriter *rw, Value *shaped, int64_t dimension);
// The same after folding, which may leave the constant unused.
Value *build_folded_dim(Rewriter *rw, Value *shaped, int64_t dimension);
// A constant where the type has the size, else build_folded_dim.
Folded build_size(Rewriter *rw, Value *shaped, int64_t dimension);
FoldedList build_sizes(Rewriter *rw, Value *shaped);

// A dense constant in another static shape with as many elements, or a splat in any static shape; else null.
Attr reshaped_constant(Context *ctx, Attr constant, Type type);
// Whether each is DYNAMIC or not negative, so that a type can have them.
bool are_sizes(Ints shape);

// For op tables.
bool dim_is_speculatable(Op *op);
// Report unless there is an index for each dimension of `type`, or a size for each dynamic one.
MUST_USE bool verify_index_count(Op *op, Type type, uint32_t count);
MUST_USE bool verify_dynamic_size_count(Op *op, Type type, uint32_t count);
// For an op whose last operand group is `indices`, into the operand just before it.
bool verify_indexed_access(Op *op);
// For tensor.reshape and memref.reshape.
bool verify_reshape_by_shape(Op *op);
COLD bool incompatible_cast_error(Op *op);
