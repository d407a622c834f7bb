// Folds and patterns that find the sizes of tensors and memrefs.
#include "dialects/arith/arith.h"
#include "dialects/common/rewrite.h"
#include "dialects/memref/memref.h"
#include "dialects/tensor/tensor.h"
#include "index/bufferization.h"
#include "index/scf.h"
#include "index/vector.h"
#include "ir/dominance.h"

FOLD(known_rank, tensor_rank, memref_rank) {
  Type type = operand_type(op, 0);
  return is_ranked(type) && fold_to_constant(folder, index_attr(folder->ctx, type_rank(type)));
}

// The dimension that a dim op asks for, if it is a constant within the rank.
static bool constant_dimension(Op *op, int64_t *dimension) {
  return dim_is_speculatable(op) && match_constant_int(operand(op, 1), dimension);
}

static Value *subview_size(Context *ctx, const Op *subview, int64_t dimension) {
  FoldedList sizes = op_mixed(subview, "sizes");
  const bool *dropped = subview_op_dropped_dims(ctx, subview);
  for (uint32_t i = 0; i < sizes.count; i++)
    if (!dropped[i] && !dimension--) return sizes.items[i].value;
  return NULL;
}

// The operand that gave a dynamic dimension its size, or null.
static Value *given_size(Context *ctx, const Op *source, int64_t dimension) {
  if (op_is(source, &memref_subview)) return subview_size(ctx, source, dimension);
  if (op_is(source, &tensor_extract_slice) && type_rank(operand_type(source, 0)) == type_rank(result_type(source, 0)))
    return op_mixed(source, "sizes").items[dimension].value;
  const char *group = op_is(source, &tensor_generate)                                 ? "dynamicExtents"
                      : op_is(source, &memref_alloc) || op_is(source, &memref_alloca) ? "dynamicSizes"
                      : op_is(source, &memref_view)                                   ? "sizes"
                                                                                      : NULL;
  return group ? allocated_sizes(source, group).items[dimension].value : NULL;
}

FOLD(known_dim, tensor_dim, memref_dim) {
  int64_t dimension;
  if (!constant_dimension(op, &dimension)) return false;
  int64_t size = type_dim(operand_type(op, 0), dimension);
  if (size != DYNAMIC) return fold_to_constant(folder, index_attr(folder->ctx, size));
  return fold_to_value(folder, given_size(folder->ctx, defining_op(operand(op, 0)), dimension)) ||
         fold_tensor_cast_operands(op) || fold_memref_cast_operands(op, NULL);
}

static bool replace_with_dim_of(Rewriter *rw, Op *op, Value *source) {
  if (is_ranked(source->type) && !type_rank(source->type)) return false;
  return rw_replace_one(rw, op,
                        build_binary(rw, is_tensor(source->type) ? &tensor_dim : &memref_dim, source, operand(op, 1)));
}

PATTERN(dim_of_conversion, "A cast or conversion keeps sizes, so the size comes from its source.", tensor_dim,
        memref_dim) {
  Op *source = defining_op(operand(op, 0));
  return (op_is(source, &tensor_cast) || op_is(source, &bufferization_to_tensor) ||
          op_is(source, &bufferization_to_buffer)) &&
         replace_with_dim_of(rw, op, operand(source, 0));
}

Value *tied_destination(const Value *value) {
  const Op *op = defining_op(value);
  if (op_is(op, &scf_forall)) return operand(op, op->operand_count - op->result_count + value->index);
  bool writes_second = op_is(op, &tensor_insert) || op_is(op, &tensor_insert_slice) ||
                       op_is(op, &bufferization_materialize_in_destination) || op_is(op, &vector_transfer_write);
  return writes_second ? operand(op, 1) : NULL;
}

PATTERN(dim_of_destination, "A result has the sizes of the destination that it starts from.", tensor_dim) {
  Value *destination = tied_destination(operand(op, 0));
  if (!destination || !is_tensor(destination->type) || type_rank(destination->type) != type_rank(operand_type(op, 0)))
    return false;
  // A chain of insertions is passed in long strides. It may be a cycle, in a region without dominance.
  for (uint32_t left = 1000;
       left-- && (defined_by(destination, &tensor_insert) || defined_by(destination, &tensor_insert_slice));)
    destination = tied_destination(destination);
  if (destination == operand(op, 0)) return false;
  rw_set_operand(rw, op, 0, destination);
  return true;
}

PATTERN(dim_of_new_tensor, "The size of a new tensor is the one that it was made with.", tensor_dim) {
  Op *source = defining_op(operand(op, 0));
  bool is_empty = op_is(source, &tensor_empty);
  int64_t dimension;
  if ((!is_empty && !op_is(source, &bufferization_alloc_tensor)) || !constant_dimension(op, &dimension)) return false;
  Value *copy = is_empty ? NULL : op_value(source, "copy");
  Value *size = copy ? build_dim(rw, copy, dimension)
                     : allocated_sizes(source, is_empty ? "dynamicSizes" : "dynamic_sizes").items[dimension].value;
  return size && rw_replace_one(rw, op, size);
}

PATTERN(dim_of_reshape, "The size after a reshape is read from its shape operand.", tensor_dim, memref_dim) {
  Op *reshape = defining_op(operand(op, 0));
  Value *index = operand(op, 1), *size;
  if (op_is(reshape, &tensor_reshape)) {
    size = build_tensor_extract(rw, operand(reshape, 1), VALUES(index));
  } else if (op_is(reshape, &memref_reshape) && value_dominates(index, reshape)) {
    // The shape's buffer may change later.
    rw_after(rw, reshape);
    size = build_memref_load(rw, operand(reshape, 1), VALUES(index));
  } else {
    return false;
  }
  return rw_replace_one(rw, op, is_index(size->type) ? size : build_cast(rw, &arith_index_cast, size, index->type));
}

PATTERN(static_result_sizes, "Constant sizes move into the type, and a cast restores the old one.", tensor_empty,
        tensor_generate, memref_alloc, memref_alloca, memref_view) {
  const char *group = op_is(op, &tensor_generate) ? "dynamicExtents"
                      : op_is(op, &memref_view)   ? "sizes"
                                                  : "dynamicSizes";
  Op *copy = rebuild_with_static_sizes(rw, op, group);
  return copy && replace_with_cast(rw, op, result(copy, 0));
}
