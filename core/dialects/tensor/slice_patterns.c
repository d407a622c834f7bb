// Folds and patterns of extract_slice, insert_slice and parallel_insert_slice.
#include "dialects/common/rewrite.h"
#include "dialects/tensor/tensor.h"

// Whether both ops state their slices with the same constants and values.
static bool same_slice(const Op *a, const Op *b) {
  for (uint32_t i = 0; i < 3; i++)
    if (a->props[i] != b->props[i]) return false;
  uint32_t count = a->operand_count - op_span(a, "offsets").start;
  for (uint32_t i = 1; i <= count; i++)
    if (operand(a, a->operand_count - i) != operand(b, b->operand_count - i)) return false;
  return true;
}

FOLD(redundant_extract_slice, tensor_extract_slice) {
  Type type = result_type(op, 0);
  if (operand_type(op, 0) == type && slice_is_whole(op_slice(op), type)) return fold_to_value(folder, operand(op, 0));
  const Op *insert = defined_by(operand(op, 0), &tensor_insert_slice);
  return insert && same_slice(op, insert) && fold_to_value(folder, operand(insert, 0));
}

FOLD(redundant_insert_slice, tensor_insert_slice) {
  Value *source = operand(op, 0), *dest = operand(op, 1);
  if (source->type == dest->type && has_static_shape(dest->type) && slice_is_whole(op_slice(op), dest->type))
    return fold_to_value(folder, source);
  const Op *earlier = defined_by(dest, &tensor_insert_slice), *extract = defined_by(source, &tensor_extract_slice);
  if (earlier && operand_type(earlier, 0) == source->type && same_slice(op, earlier)) {
    use_set(&op->operands[1], operand(earlier, 1));
    return true;
  }
  if (extract && operand(extract, 0) == dest && same_slice(op, extract)) return fold_to_value(folder, dest);
  FoldedList sizes = op_mixed(op, "sizes");
  for (uint32_t i = 0; i < sizes.count; i++)
    if (folded_is(sizes.items[i], 0)) return fold_to_value(folder, dest);
  return false;
}

static const bool *dropped_dims(const Op *op, Type part) {
  return slice_dropped_dims(op_context(op), op_static_slice(op).sizes, part);
}

// The type of the op's slice, `part`, once it has the sizes of `slice`.
static Type resized_part(Context *ctx, const Op *op, Type part, Slice slice) {
  return with_shape(ctx, part, without_dropped(ctx, mixed_statics(ctx, slice.sizes), dropped_dims(op, part)));
}

// The op's slice, whose type is `part`, with each size that the type `refined` knows.
static Slice refined_slice(const Op *op, Type part, Type refined) {
  Slice slice = op_slice(op);
  const bool *dropped = dropped_dims(op, part);
  for (uint32_t i = 0, dim = 0; i < slice.sizes.count; dim += !dropped[i++])
    if (!dropped[i] && type_dim(refined, dim) != DYNAMIC)
      slice.sizes.items[i] = folded_index(op_context(op), type_dim(refined, dim));
  return slice;
}

PATTERN(cast_of_extract_slice, "A slice takes the sizes that a cast of it knows.", tensor_cast) {
  Op *extract = defined_by(operand(op, 0), &tensor_extract_slice);
  Type part = operand_type(op, 0), type = result_type(op, 0);
  if (!extract || !keeps_static_sizes(part, type)) return false;
  Slice slice = refined_slice(extract, part, type);
  return slice_overrun(type_shape(operand_type(extract, 0)), static_slice(rw->ctx, slice)) < 0 &&
         rw_replace_one(rw, op, build_extract_slice(rw, operand(extract, 0), slice, type));
}

PATTERN(static_extract_slice, "Constant offsets, sizes and strides move into the op.", tensor_extract_slice) {
  if (!has_constant_index_operand(op)) return false;
  Slice slice = op_slice(op);
  if (!fold_slice_constants(rw->ctx, slice, operand_type(op, 0))) return false;
  Type type = resized_part(rw->ctx, op, result_type(op, 0), slice);
  return replace_with_cast(rw, op, build_extract_slice(rw, operand(op, 0), slice, type));
}

PATTERN(extract_slice_of_cast, "A slice is taken from the source of a cast that forgets sizes.", tensor_extract_slice) {
  Value *source = more_static_source(operand(op, 0));
  return source && !has_constant_index_operand(op) &&
         slice_overrun(type_shape(source->type), op_static_slice(op)) < 0 &&
         rw_replace_one(rw, op, build_extract_slice(rw, source, op_slice(op), result_type(op, 0)));
}

// Only insertions may stand in scf.forall.in_parallel, so a cast for one goes before that.
static Value *cast_source(Rewriter *rw, Op *insert, Type type) {
  if (!insert->result_count) rw_before(rw, op_parent(insert));
  Value *cast = cast_shaped(rw, operand(insert, 0), type);
  rw_before(rw, insert);
  return cast;
}

static bool replace_insert(Rewriter *rw, Op *op, Value *source, Value *dest, Slice slice) {
  Op *insert = build_slice_op(rw, op->info->def, VALUES(source, dest), slice, op->result_count ? dest->type : NULL);
  return op->result_count ? replace_with_cast(rw, op, result(insert, 0)) : rw_erase(rw, op);
}

PATTERN(static_insert_slice, "Constant offsets, sizes and strides move into the op.", tensor_insert_slice,
        tensor_parallel_insert_slice) {
  if (!has_constant_index_operand(op)) return false;
  Slice slice = op_slice(op);
  if (!fold_slice_constants(rw->ctx, slice, operand_type(op, 1))) return false;
  Value *source = cast_source(rw, op, resized_part(rw->ctx, op, operand_type(op, 0), slice));
  return replace_insert(rw, op, source, operand(op, 1), slice);
}

PATTERN(insert_slice_of_cast, "An insertion uses the sources of casts that forget sizes.", tensor_insert_slice,
        tensor_parallel_insert_slice) {
  Context *ctx = rw->ctx;
  Value *source = more_static_source(operand(op, 0)), *dest = more_static_source(operand(op, 1));
  if ((!source && !dest) || has_constant_index_operand(op)) return false;
  if (!source) source = operand(op, 0);
  if (!dest) dest = operand(op, 1);
  // As in MLIR, sizes are taken over only up to the source's first dynamic one.
  Ints known = type_shape(source->type), stated = type_shape(operand_type(op, 0));
  for (uint32_t i = 0, has_gap = false; i < known.count; has_gap |= known.items[i++] == DYNAMIC)
    if (has_gap && known.items[i] != stated.items[i]) return false;
  Slice slice = refined_slice(op, operand_type(op, 0), source->type);
  return slice_overrun(type_shape(dest->type), static_slice(ctx, slice)) < 0 &&
         replace_insert(rw, op, source, dest, slice);
}
