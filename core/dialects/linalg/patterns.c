// Structured ops that do nothing, and chains of transposes and broadcasts.
#include "dialects/common/rewrite.h"
#include "dialects/linalg/linalg.h"
#include "dialects/tensor/tensor.h"
#include "ir/affine.h"

FOLD(only_iteration, linalg_index) {
  const Op *loops = op_parent(op);
  if (!linalg_is_structured(loops)) return false;
  LoopSource source =
      linalg_loop_sources(folder->ctx, linalg_maps(loops), linalg_loop_count(loops))[attr_int(op->props[0])];
  return type_dim(operand_type(loops, source.operand), source.dimension) == 1 &&
         fold_to_constant(folder, index_attr(folder->ctx, 0));
}

PATTERN(erase_identity, "A body that only yields its arguments, at the same positions, changes nothing.",
        linalg_generic, linalg_broadcast) {
  const Block *body = op_body(op, 0);
  if (body->first != body->last || !body->last->operand_count) return false;
  Attr maps = linalg_maps(op);
  for (uint32_t i = 1; i < maps->count; i++)
    if (maps->items[i] != maps->items[0]) return false;
  Values yielded = op_operands(body->last);
  for (uint32_t i = 0; i < yielded.count; i++) {
    if (!yielded.items[i]->is_argument || yielded.items[i]->block != body) return false;
    yielded.items[i] = operand(op, yielded.items[i]->index);
  }
  if (!op->result_count) return op->operand_count == 2 && operand(op, 0) == operand(op, 1) && rw_erase(rw, op);
  // Any other map leaves some elements of the init as they were.
  for (uint32_t i = 0; i < yielded.count; i++) {
    Type from = yielded.items[i]->type, to = result_type(op, i);
    if (!is_tensor(from) || !types_have_compatible_shapes(from, to) || tensor_encoding(from) != tensor_encoding(to) ||
        (!map_is_permutation(maps->items[0]) && yielded.items[i] != linalg_tied_init(result(op, i))))
      return false;
  }
  for (uint32_t i = 0; i < yielded.count; i++) yielded.items[i] = cast_shaped(rw, yielded.items[i], result_type(op, i));
  return rw_replace(rw, op, yielded);
}

PATTERN(erase_self_copy, "A copy of something onto itself does nothing.", linalg_copy) {
  // As in MLIR, a copy of a fill becomes a fill first.
  if (defined_by(operand(op, 0), &linalg_fill)) return false;
  return operand(op, 0) == operand(op, 1) &&
         rw_replace(rw, op, (Values){VALUES(operand(op, 0)).items, op->result_count});
}

FOLD(identity_transpose, linalg_transpose) {
  Ints permutation = term_ints(op->props[0]);
  for (uint32_t i = 0; i < permutation.count; i++)
    if (permutation.items[i] != i) return false;
  return op->result_count && operand_type(op, 0) == result_type(op, 0) && fold_to_value(folder, operand(op, 0));
}

static Op *build_rearrangement(Rewriter *rw, const OpDef *def, Value *input, Value *init, Ints dims) {
  const char *name = def == &linalg_transpose ? "permutation" : "dimensions";
  return linalg_build_named(rw, def, VALUES(input), init, ATTRS(NAMED(name, i64s_attr(rw->ctx, dims))));
}

PATTERN(merge_transposes, "Two transposes are one.", linalg_transpose) {
  const Op *first = defined_by(operand(op, 0), &linalg_transpose);
  if (!first) return false;
  Ints merged = ints_copy(rw->ctx, term_ints(op->props[0]));
  for (uint32_t i = 0; i < merged.count; i++) merged.items[i] = term_ints(first->props[0]).items[merged.items[i]];
  return rw_replace_op(rw, op, build_rearrangement(rw, &linalg_transpose, operand(first, 0), operand(op, 1), merged));
}

// For each dimension of a broadcast's result, its dimension in the input, or -1 if it is new.
static Ints broadcast_origins(const Op *broadcast) {
  Attr map = linalg_maps(broadcast)->items[0];
  Ints origins = ints_filled(op_context(broadcast), map_dim_count(map), -1);
  for (uint32_t i = 0; i < map->count; i++) origins.items[map->items[i]->number] = i;
  return origins;
}

PATTERN(transpose_before_broadcast, "A transpose moves before a broadcast, where there are fewer elements.",
        linalg_transpose) {
  const Op *broadcast = defined_by(operand(op, 0), &linalg_broadcast);
  if (!broadcast || !has_one_use(operand(op, 0))) return false;
  Context *ctx = rw->ctx;
  Value *input = operand(broadcast, 0);
  Ints origins = broadcast_origins(broadcast), permutation = term_ints(op->props[0]), inner = {0};
  Ints added = ints_copy(ctx, term_ints(broadcast->props[0])), places = ints_copy(ctx, permutation);
  FoldedList input_sizes = build_sizes(rw, input), sizes = {0};
  for (uint32_t i = 0; i < permutation.count; i++) {
    int64_t origin = origins.items[permutation.items[i]];
    places.items[permutation.items[i]] = i;
    if (origin < 0) continue;
    PUSH(ctx, inner, origin);
    PUSH(ctx, sizes, input_sizes.items[origin]);
  }
  for (uint32_t i = 0; i < added.count; i++) added.items[i] = places.items[added.items[i]];
  Value *init = build_tensor_empty(rw, sizes, input->type->type, NULL);
  Value *transposed = result(build_rearrangement(rw, &linalg_transpose, input, init, inner), 0);
  return rw_replace_op(rw, op, build_rearrangement(rw, &linalg_broadcast, transposed, operand(op, 1), added));
}

PATTERN(merge_broadcasts, "Two broadcasts are one.", linalg_broadcast) {
  const Op *first = defined_by(operand(op, 0), &linalg_broadcast);
  if (!first) return false;
  Ints outer = broadcast_origins(op), inner = broadcast_origins(first), added = {0};
  for (uint32_t dim = 0; dim < outer.count; dim++)
    if (outer.items[dim] < 0 || inner.items[outer.items[dim]] < 0) PUSH(rw->ctx, added, dim);
  return rw_replace_op(rw, op, build_rearrangement(rw, &linalg_broadcast, operand(first, 0), operand(op, 1), added));
}
