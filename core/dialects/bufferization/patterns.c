// Folds and patterns of the ops that convert between tensors and buffers, and copy them.
#include "dialects/common/rewrite.h"
#include "dialects/memref/memref.h"
#include "dialects/tensor/tensor.h"
#include "index/bufferization.h"

PATTERN(static_alloc_tensor, "Constant sizes move into the type, and a cast restores the old one.",
        bufferization_alloc_tensor) {
  Op *copy = op_value(op, "copy") ? NULL : rebuild_with_static_sizes(rw, op, "dynamic_sizes");
  if (!copy) return false;
  op_set_group(copy, "size_hint", (Values){0});
  return replace_with_cast(rw, op, result(copy, 0));
}

PATTERN(materialize_casts, "Casts that forget sizes move after the op.", bufferization_materialize_in_destination) {
  Value *source = more_static_source(operand(op, 0)), *dest = more_static_source(operand(op, 1));
  return types_have_compatible_shapes(source ? source->type : operand_type(op, 0),
                                      dest ? dest->type : operand_type(op, 1)) &&
         absorb_tensor_casts(rw, op, 1);
}

// Nothing can write the buffer between adjacent ops.
FOLD(tensor_of_buffer, bufferization_to_tensor) {
  const Op *inner = defined_by(operand(op, 0), &bufferization_to_buffer);
  return inner && inner->next == op && fold_to_value(folder, operand(inner, 0));
}

FOLD(buffer_of_tensor, bufferization_to_buffer) {
  const Op *inner = defined_by(operand(op, 0), &bufferization_to_tensor);
  return inner && fold_to_value(folder, operand(inner, 0));
}

PATTERN(load_from_tensor, "An element of a tensor's buffer is read from the tensor.", memref_load) {
  const Op *buffer = defined_by(operand(op, 0), &bufferization_to_buffer);
  return buffer && is_ranked(operand_type(buffer, 0)) &&
         rw_replace_one(rw, op, build_tensor_extract(rw, operand(buffer, 0), op_group(op, "indices")));
}

PATTERN(buffer_of_cast, "A cast of a tensor becomes a cast of its buffer.", bufferization_to_buffer) {
  const Op *cast = defined_by(operand(op, 0), &tensor_cast);
  if (!cast || !is_ranked(operand_type(cast, 0))) return false;
  Type old = result_type(op, 0);
  if (is_ranked(old) && type_rank(old) != type_rank(operand_type(cast, 0))) return false;
  Type type = memref_type(rw->ctx, type_shape(operand_type(cast, 0)), old->type, memref_layout(old), memref_space(old));
  if (!memref_cast_is_valid(rw->ctx, type, old)) return false;
  Op *copy = rebuild_as(rw, op, type);
  use_set(&copy->operands[0], operand(cast, 0));
  return replace_with_cast(rw, op, result(copy, 0));
}

// Whether a cast holds for every buffer: it claims no offset or stride that its source's type lacks.
static bool cast_always_holds(Context *ctx, Type from, Type to) {
  Layout known, claimed;
  if (!memref_cast_is_valid(ctx, from, to) || !strided_layout(ctx, from, &known) || !strided_layout(ctx, to, &claimed))
    return false;
  for (uint32_t i = 0; i < known.strides.count; i++)
    if (known.strides.items[i] == DYNAMIC && claimed.strides.items[i] != DYNAMIC) return false;
  return known.offset != DYNAMIC || claimed.offset == DYNAMIC;
}

PATTERN(buffer_round_trip, "The buffer of a buffer's tensor is that buffer, cast or copied to the layout.",
        bufferization_to_buffer) {
  const Op *inner = defined_by(operand(op, 0), &bufferization_to_tensor);
  if (!inner || !is_ranked(operand_type(inner, 0))) return false;
  Value *buffer = operand(inner, 0);
  Type type = result_type(op, 0);
  if (is_ranked(type) ? cast_always_holds(rw->ctx, buffer->type, type)
                      : memref_cast_is_valid(rw->ctx, buffer->type, type))
    return replace_with_cast(rw, op, buffer);
  if (!is_ranked(type) || layout_symbol_count(type) || !types_have_compatible_shapes(buffer->type, type)) return false;
  Values sizes = {0};
  for (uint32_t i = 0; i < type_rank(type); i++)
    if (type_dim(type, i) == DYNAMIC) PUSH(rw->ctx, sizes, build_dim(rw, buffer, i));
  Value *copy = build_memref_alloc(rw, type, sizes);
  BUILD(rw, &memref_copy, .operands = VALUES(buffer, copy));
  return rw_replace_one(rw, op, copy);
}

FOLD(clone_through_cast, bufferization_clone) { return fold_memref_cast_operands(op, NULL); }

static Value *viewed_buffer(Value *view) {
  static const OpDef *const views[] = {&memref_cast,
                                       &memref_memory_space_cast,
                                       &memref_assume_alignment,
                                       &memref_subview,
                                       &memref_reinterpret_cast,
                                       &memref_view,
                                       &memref_reshape,
                                       &memref_expand_shape,
                                       &memref_collapse_shape,
                                       &memref_extract_strided_metadata};
  // The views may form a cycle, in a region without dominance.
  for (uint32_t i = 0, left = MAX_NESTING; i < COUNT_OF(views) && left;) {
    const Op *op = defined_by(view, views[i++]);
    if (!op) continue;
    left--;
    view = operand(op, 0);
    i = 0;
  }
  return view;
}

// Finds the op that frees `buffer`, or null. False if several do.
static bool find_dealloc(const Value *buffer, Op **dealloc) {
  *dealloc = NULL;
  FOR_EACH_USE (use, buffer) {
    if (!op_has(use->owner, FREES)) continue;
    if (*dealloc) return false;
    *dealloc = use->owner;
  }
  return true;
}

PATTERN(needless_clone, "Where a clone or its source is freed right away, one buffer serves as both.",
        bufferization_clone) {
  Value *source = operand(op, 0);
  Op *of_clone, *of_source;
  if ((source->type != result_type(op, 0) && !memref_cast_is_valid(rw->ctx, source->type, result_type(op, 0))) ||
      !find_dealloc(result(op, 0), &of_clone) || !find_dealloc(viewed_buffer(source), &of_source) ||
      (of_clone && of_source && of_clone->block == of_source->block))
    return false;
  Op *redundant = of_clone && of_clone->block == op->block ? of_clone : of_source;
  if (!op_is(redundant, &memref_dealloc) || redundant->block != op->block) return false;
  // Another buffer that is freed in between may be the same one.
  for (const Op *between = op->next; between != redundant; between = between->next)
    if (!between || op_has(between, FREES)) return false;
  return replace_with_cast(rw, op, source) && rw_erase(rw, redundant);
}
