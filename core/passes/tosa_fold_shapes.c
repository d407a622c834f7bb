// Replaces shape arithmetic on known sizes with constants. Sizes are followed through tensors whose types leave them
// dynamic, and through shapes of which only some are known.
#include "dialects/tosa/shapes.h"
#include "passes/pass.h"

// Notes in `known` the contents of the op's shape, or the sizes of its tensors.
static void follow(Context *ctx, PointerMap *known, Op *op) {
  TosaShape *operands = TEMP(ctx, TosaShape, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const TosaShape *noted = map_get(known, operand(op, i));
    bool is_other_view = tosa_wants_contents(op, i) && !is_tosa_shape(operand_type(op, i));
    operands[i] = noted && !is_other_view ? *noted : tosa_known_shape(op, i);
  }
  ShapeQuery query = {op, SHAPES_INFER, operands};
  if (!tosa_operands_fit(op, operands) || !tosa_apply_shape_rule(&query)) return;
  for (uint32_t i = 0; i < op->result_count; i++) {
    if (!query.out[i].is_ranked) continue;
    TosaShape *shape = TEMP(ctx, TosaShape, 1);
    *shape =
        is_tosa_shape_op(op) ? query.out[i] : shape_of_type(tosa_refined_type(ctx, result_type(op, i), query.out[i]));
    map_put(&ctx->memory, known, result(op, i), shape);
  }
}

// A user that the constant would show to be invalid keeps the arithmetic, and fails when it runs.
static void replace_with_constant(Rewriter *rw, Op *op, Ints sizes) {
  rw_at(rw, op);
  Value *constant = tosa_build_shape(rw, sizes);
  FOR_EACH_USE (use, result(op, 0)) {
    rw_set_operand(rw, use->owner, use_index(use), constant);
    if (tosa_has_shape_rule(use->owner) && tosa_shape_fault(use->owner))
      rw_set_operand(rw, use->owner, use_index(use), result(op, 0));
  }
  if (!constant->uses) rw_erase(rw, constant->op);
  if (op_is_unused(op)) rw_erase(rw, op);
  rw_done(rw, "fold-shape", "Shape arithmetic on known sizes becomes a constant.");
}

static bool is_used_only_by_shapes(const Value *value) {
  FOR_EACH_USE (use, value)
    if (!is_tosa_shape_op(use->owner)) return false;
  return value->uses;
}

// Works backwards, so that only the last op of a chain becomes a constant and the rest are unused by their turn.
static bool run(Pass *pass) {
  Context *ctx = pass->ctx;
  PointerMap known = {0};
  Ops all = ops_preorder(pass->op), candidates = {0};
  for (uint32_t i = 0; i < all.count; i++) {
    Op *op = all.items[i];
    if (tosa_has_shape_rule(op)) follow(ctx, &known, op);
    if (is_tosa_shape_op(op) || (op_is(op, &tosa_const) && is_used_only_by_shapes(result(op, 0))))
      PUSH(ctx, candidates, op);
  }
  while (candidates.count) {
    Op *op = candidates.items[--candidates.count];
    const TosaShape *shape = map_get(&known, result(op, 0));
    if (op_is_unused(op)) {
      rw_erase(pass->rw, op);
      rw_done(pass->rw, "erase-shape", "Nothing uses this any more.");
    } else if (shape && !dynamic_count(shape->sizes)) {
      replace_with_constant(pass->rw, op, shape->sizes);
    }
  }
  map_free(&ctx->memory, &known);
  return true;
}

PASS(tosa_fold_shapes, .name = "tosa-fold-shapes", .title = "TosaFoldShapes",
     .summary = "Folds TOSA's shape arithmetic on known sizes, which TOSA 1.0 does not have.", .run = run);
