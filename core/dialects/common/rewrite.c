#include "dialects/common/rewrite.h"

static Op *build_with_regions_of(Rewriter *rw, const OpState *state, Op *op) {
  Op *copy = build_state(rw, state);
  for (uint32_t i = 0; i < op->region_count; i++) rw_move_blocks(rw, &op->regions[i], &copy->regions[i], NULL);
  return copy;
}

Op *rebuild_as(Rewriter *rw, Op *op, Type type) {
  OpState state = op_state_of(op);
  state.attributes.count = 0;
  if (type) state.types.items[0] = type;
  return build_with_regions_of(rw, &state, op);
}

bool replace_with_cast(Rewriter *rw, Op *op, Value *value) {
  return rw_replace_one(rw, op, cast_shaped(rw, value, result_type(op, 0)));
}

FoldedList allocated_sizes(const Op *op, const char *group) {
  return mixed_list(op_context(op), type_shape(result_type(op, 0)), op_group(op, group));
}

Op *rebuild_with_static_sizes(Rewriter *rw, Op *op, const char *group) {
  Context *ctx = rw->ctx;
  if (!has_constant_index_operand(op)) return NULL;
  FoldedList sizes = allocated_sizes(op, group);
  if (!fold_mixed_constants(ctx, sizes, 0)) return NULL;
  Type old = result_type(op, 0);
  Ints shape = mixed_statics(ctx, sizes);
  Op *copy = rebuild_as(rw, op,
                        is_memref(old) ? memref_type(ctx, shape, old->type, memref_layout(old), memref_space(old))
                                       : with_shape(ctx, old, shape));
  op_set_group(copy, group, mixed_dynamics(ctx, sizes));
  return copy;
}

bool fold_slice_constants(Context *ctx, Slice slice, Type whole) {
  return (fold_mixed_constants(ctx, slice.offsets, 0) || fold_mixed_constants(ctx, slice.sizes, 0) ||
          fold_mixed_constants(ctx, slice.strides, INT64_MIN)) &&
         slice_overrun(type_shape(whole), static_slice(ctx, slice)) < 0;
}

bool has_constant_index_operand(const Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (is_index(operand_type(op, i)) && as_folded(operand(op, i)).constant) return true;
  return false;
}

bool slice_is_whole(Slice slice, Type type) {
  for (uint32_t i = 0; i < slice.sizes.count; i++)
    if (type_dim(type, i) == DYNAMIC || !folded_is(slice.sizes.items[i], type_dim(type, i))) return false;
  return mixed_all_are(slice.offsets, 0) && mixed_all_are(slice.strides, 1);
}

bool absorb_tensor_casts(Rewriter *rw, Op *op, uint32_t first_init) {
  uint32_t first = 0;
  while (first < op->operand_count && !(is_tensor(operand_type(op, first)) && more_static_source(operand(op, first))))
    first++;
  if (first == op->operand_count) return false;
  OpState state = op_state_of(op);
  for (uint32_t i = first; i < op->operand_count; i++) {
    Value *source = is_tensor(operand_type(op, i)) ? more_static_source(operand(op, i)) : NULL;
    if (!source) continue;
    state.operands.items[i] = source;
    if (i - first_init < op->result_count) state.types.items[i - first_init] = source->type;
  }
  Values results = op_results(build_with_regions_of(rw, &state, op));
  for (uint32_t i = 0; i < results.count; i++) results.items[i] = cast_shaped(rw, results.items[i], result_type(op, i));
  return rw_replace(rw, op, results);
}
