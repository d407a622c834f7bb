// What the files of the vector dialect share.
#pragma once

#include "index/vector.h"
#include "ir/affine.h"
#include "ir/fold.h"

typedef enum {
  COMBINE_ADD,
  COMBINE_MUL,
  COMBINE_MINUI,
  COMBINE_MINSI,
  COMBINE_MINNUMF,
  COMBINE_MAXUI,
  COMBINE_MAXSI,
  COMBINE_MAXNUMF,
  COMBINE_AND,
  COMBINE_OR,
  COMBINE_XOR,
  COMBINE_MINIMUMF,
  COMBINE_MAXIMUMF,
} CombiningKind;

// As a position or in a shuffle's mask, it selects poison.
enum { POISON_INDEX = -1 };

// The arith op that combines two elements, or null if the kind does not suit their type.
const OpDef *vector_combiner(CombiningKind kind, Type element);

static inline bool is_scalable_dim(Type type, uint32_t dim) { return (scalable_mask(type) >> dim) & 1; }
static inline bool vector_is_unit_dim(Type type, uint32_t dim) {
  return type_dim(type, dim) == 1 && !is_scalable_dim(type, dim);
}
// The vector whose dimensions are those of `type` at the positions `dims`.
Type vector_of_dims(Context *ctx, Type type, Ints dims);
// What is left after indexing `count` leading dimensions: a smaller vector, or the element.
Type vector_inner_type(Context *ctx, Type type, uint32_t count);
// The dimensions of a multi_reduction's source that stay.
Ints vector_kept_dims(const Op *reduction);
// Whether a scalar or vector can be broadcast to `to`.
bool vector_broadcasts_to(Type from, Type to);
// Whether two vectors, or a vector and a scalar, have as many elements whatever vscale is.
bool vector_reshapes_to(Type from, Type to);
// Whether the memref has the rank and strides that a vector.load or vector.store needs.
bool vector_can_load(Context *ctx, Type memref, Type vector);
// The sizes of a contraction's loops, as a mask.
Type vector_iteration_space(const Op *contraction);

// Whether a transfer's map takes the last dimensions in order.
bool vector_is_minor_identity(Attr map);
// A transfer's mask has the dimensions that are not broadcast, in the order of the memory.
Ints vector_mask_dims(Context *ctx, Attr map);
Type vector_transfer_mask_type(Context *ctx, Type vector, Attr map);
// The vector that a load, store or transfer moves.
static inline Value *vector_moved(const Op *op) {
  return find_slot(op->info, SLOT_OPERAND, str("value")) ? op_value(op, "value") : result(op, 0);
}
