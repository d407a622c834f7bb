// Folds and patterns of the ops that make views of memrefs.
#include "dialects/arith/arith.h"
#include "dialects/common/rewrite.h"
#include "dialects/memref/memref.h"
#include "ir/affine.h"

static bool use_source(Op *op, Value *source) {
  use_set(&op->operands[0], source);
  return true;
}

FOLD(cast_of_memref_cast, memref_cast) {
  const Op *inner = defined_by(operand(op, 0), &memref_cast);
  return inner && is_ranked(operand_type(inner, 0)) &&
         memref_cast_is_valid(folder->ctx, operand_type(inner, 0), result_type(op, 0)) &&
         use_source(op, operand(inner, 0));
}

FOLD(space_cast_of_space_cast, memref_memory_space_cast) {
  const Op *inner = defined_by(operand(op, 0), &memref_memory_space_cast);
  return inner && use_source(op, operand(inner, 0));
}

FOLD(repeated_alignment, memref_assume_alignment) {
  const Op *inner = defined_by(operand(op, 0), &memref_assume_alignment);
  return inner && inner->props[0] == op->props[0] && fold_to_value(folder, operand(op, 0));
}

FOLD(redundant_transpose, memref_transpose) {
  if (map_is_identity(op->props[0]) &&
      fold_to_value(folder, operand_type(op, 0) == result_type(op, 0) ? operand(op, 0) : NULL))
    return true;
  const Op *inner = defined_by(operand(op, 0), &memref_transpose);
  if (!inner) return false;
  op_set_attr(op, "permutation", map_compose(folder->ctx, op->props[0], inner->props[0]));
  return use_source(op, operand(inner, 0));
}

FOLD(view_of_same_bytes, memref_view) {
  return has_static_shape(result_type(op, 0)) && folded_is(folded_value(operand(op, 1)), 0) &&
         fold_to_value(folder, operand(op, 0));
}

PATTERN(view_of_cast, "A view is taken of the allocation behind a cast.", memref_view) {
  const Op *cast = defined_by(operand(op, 0), &memref_cast);
  if (!cast || !defined_by(operand(cast, 0), &memref_alloc) || has_custom_layout(operand_type(cast, 0))) return false;
  Op *copy = rebuild_as(rw, op, NULL);
  return use_source(copy, operand(cast, 0)) && rw_replace_op(rw, op, copy);
}

static bool starts_with_unit_steps(Slice slice) {
  return mixed_all_are(slice.offsets, 0) && mixed_all_are(slice.strides, 1);
}

FOLD(redundant_subview, memref_subview) {
  Value *source = operand(op, 0);
  Type type = result_type(op, 0);
  if (source->type != type) return false;
  if (has_static_shape(type) && !layout_symbol_count(type)) return fold_to_value(folder, source);
  const Op *inner = defined_by(source, &memref_subview);
  Slice slice = op_slice(op);
  return inner && starts_with_unit_steps(slice) && mixed_equal(slice.sizes, op_mixed(inner, "sizes")) &&
         fold_to_value(folder, source);
}

static bool replace_subview(Rewriter *rw, Op *op, Value *source, Slice slice) {
  Context *ctx = rw->ctx;
  StaticSlice statics = static_slice(ctx, slice);
  Type type = subview_type(ctx, source->type, statics, subview_op_dropped_dims(ctx, op));
  return slice_overrun(type_shape(source->type), statics) < 0 && memref_cast_is_valid(ctx, type, result_type(op, 0)) &&
         replace_with_cast(rw, op, build_subview(rw, source, slice, type));
}

PATTERN(static_subview, "Constant offsets, sizes and strides move into the op and its type.", memref_subview) {
  if (!has_constant_index_operand(op)) return false;
  Slice slice = op_slice(op);
  return fold_slice_constants(rw->ctx, slice, operand_type(op, 0)) && replace_subview(rw, op, operand(op, 0), slice);
}

PATTERN(subview_of_cast, "A cast that forgets sizes or strides moves after the subview.", memref_subview) {
  Value *source = more_static_source(operand(op, 0));
  return source && !has_constant_index_operand(op) && replace_subview(rw, op, source, op_slice(op));
}

PATTERN(whole_subview, "A subview of a whole buffer only changes its type.", memref_subview) {
  Type source = operand_type(op, 0);
  return has_static_shape(source) && memref_cast_is_valid(rw->ctx, source, result_type(op, 0)) &&
         slice_is_whole(op_slice(op), source) && replace_with_cast(rw, op, operand(op, 0));
}

FOLD(redundant_reinterpretation, memref_reinterpret_cast) {
  Value *source = operand(op, 0);
  const Op *inner = defining_op(source);
  if (op_is(inner, &memref_reinterpret_cast) || op_is(inner, &memref_cast) ||
      (op_is(inner, &memref_subview) && mixed_all_are(op_mixed(inner, "offsets"), 0)))
    return use_source(op, operand(inner, 0));
  return has_static_shape(source->type) && !layout_symbol_count(source->type) &&
         !op_static_slice(op).offsets.items[0] && fold_to_value(folder, source);
}

static void take_known_entries(Context *ctx, FoldedList list, Ints known, int64_t least) {
  fold_mixed_constants(ctx, list, least);
  for (uint32_t i = 0; i < list.count; i++)
    if (known.items[i] != DYNAMIC) list.items[i] = folded_index(ctx, known.items[i]);
}

// Puts constants in the offset, sizes and strides of a view wherever they are constant ops or its type has them.
static Slice with_known_entries(Context *ctx, Slice slice, Type type) {
  Layout layout;
  strided_layout(ctx, type, &layout);
  take_known_entries(ctx, slice.offsets, INTS(layout.offset), 0);
  take_known_entries(ctx, slice.sizes, type_shape(type), 0);
  take_known_entries(ctx, slice.strides, layout.strides, INT64_MIN);
  return slice;
}

// The results after the base buffer, as one list.
static FoldedList metadata_list(Context *ctx, const Op *metadata, Slice *parts) {
  FoldedList list = {0};
  for (uint32_t i = 1; i < metadata->result_count; i++) PUSH(ctx, list, folded_value(result(metadata, i)));
  uint32_t rank = list.count / 2;
  *parts = with_known_entries(ctx, (Slice){SLICE(list, 0, 1), SLICE(list, 1, rank), SLICE(list, 1 + rank, rank)},
                              operand_type(metadata, 0));
  return list;
}

PATTERN(static_metadata, "The offset, sizes and strides that a type has are constants, and a cast changes none.",
        memref_extract_strided_metadata) {
  Slice parts;
  FoldedList known = metadata_list(rw->ctx, op, &parts);
  uint64_t before = rw->changes;
  for (uint32_t i = 0; i < known.count; i++)
    if (known.items[i].constant && result(op, 1 + i)->uses)
      rw_replace_uses(rw, result(op, 1 + i), folded_to_value(rw, known.items[i]));
  const Op *cast = defined_by(operand(op, 0), &memref_cast);
  if (cast && memref_is_strided(operand_type(cast, 0))) rw_set_operand(rw, op, 0, operand(cast, 0));
  return rw->changes != before;
}

PATTERN(reinterpret_own_metadata, "A view that is made from the metadata of another starts from that one.",
        memref_reinterpret_cast) {
  const Op *metadata = defined_by(operand(op, 0), &memref_extract_strided_metadata);
  if (!metadata) return false;
  Value *source = operand(metadata, 0);
  Slice parts;
  metadata_list(rw->ctx, metadata, &parts);
  if (slices_equal(parts, with_known_entries(rw->ctx, op_slice(op), result_type(op, 0))) &&
      memref_cast_is_valid(rw->ctx, source->type, result_type(op, 0)))
    return replace_with_cast(rw, op, source);
  rw_set_operand(rw, op, 0, source);
  return true;
}

PATTERN(static_reinterpretation, "Constant offsets, sizes and strides move into the op and its type.",
        memref_reinterpret_cast) {
  Context *ctx = rw->ctx;
  if (!has_constant_index_operand(op)) return false;
  Slice slice = with_known_entries(ctx, op_slice(op), result_type(op, 0));
  StaticSlice known = static_slice(ctx, slice);
  if (1 + dynamic_count(known.offsets) + dynamic_count(known.sizes) + dynamic_count(known.strides) == op->operand_count)
    return false;
  Type type =
      strided_memref_type(ctx, result_type(op, 0), known.sizes, (Layout){known.offsets.items[0], known.strides});
  return replace_with_cast(rw, op, result(build_slice_op(rw, op->info->def, VALUES(operand(op, 0)), slice, type), 0));
}
