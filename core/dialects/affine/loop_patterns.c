// Folds and patterns of affine.for, affine.parallel and affine.if.
#include "dialects/affine/affine.h"

static bool set_for_bound(Op *op, bool is_upper, AppliedMap bound) {
  if (bound.map == op->props[is_upper]) return false;
  op_set_group(op, is_upper ? "upper" : "lower", bound.operands);
  op->props[is_upper] = bound.map;
  return true;
}

static bool fold_constant_bound(Context *ctx, Op *op, bool is_upper) {
  AppliedMap bound = affine_bound(op, is_upper);
  int64_t value;
  if (affine_constant_bound(op, is_upper, &value)) return false;
  Attr *constants = TEMP(ctx, Attr, bound.operands.count);
  for (uint32_t i = 0; i < bound.operands.count; i++) constants[i] = constant_of(bound.operands.items[i]);
  Attr known = affine_fold_map(ctx, is_upper ? &affine_min : &affine_max, &bound, constants).constant;
  return known &&
         set_for_bound(op, is_upper, (AppliedMap){affine_map(ctx, 0, 0, TERMS(expr_constant(ctx, attr_int(known))))});
}

static bool simplify_bound(Context *ctx, Op *op, bool is_upper) {
  AppliedMap bound = affine_bound(op, is_upper);
  int64_t value;
  if (!bound.operands.count && affine_constant_bound(op, is_upper, &value)) return false;
  if (is_upper) bound.map = affine_prune_extremum(ctx, bound, false);
  bound = affine_canonicalize(ctx, affine_compose(ctx, bound));
  if (!is_upper) bound.map = affine_prune_extremum(ctx, bound, true);
  Terms exprs = {0};
  for (uint32_t i = 0; i < bound.map->count; i++)
    if (!i || bound.map->items[i] != bound.map->items[i - 1]) PUSH(ctx, exprs, bound.map->items[i]);
  bound.map = affine_map(ctx, map_dim_count(bound.map), map_symbol_count(bound.map), exprs);
  return set_for_bound(op, is_upper, bound);
}

// The results of a loop that never runs, or whose body only yields. Empty if they are not known.
static Values trivial_results(Context *ctx, Op *op) {
  Block *body = op_body(op, 0);
  Values inits = op_group(op, "inits"), results = {0};
  int64_t start, end;
  bool is_counted = affine_constant_bound(op, false, &start) && affine_constant_bound(op, true, &end);
  uint64_t trips = is_counted ? affine_trip_count(start, end, attr_int(op_prop(op, "step"))) : 0;
  if (is_counted && !trips) return inits;
  for (uint32_t i = 0; i < op->result_count && body->first == body->last; i++) {
    Value *yielded = operand(body->last, i);
    bool is_carried = value_block(yielded) == body;
    if (yielded != argument(body, 1 + i) && (is_carried ? !yielded->index || trips != 1 : !is_counted))
      return (Values){0};
    PUSH(ctx, results, is_carried ? inits.items[yielded->index - 1] : yielded);
  }
  return results;
}

FOLD(affine_for, affine_for) {
  Context *ctx = folder->ctx;
  bool changed = false;
  for (int is_upper = 0; is_upper < 2; is_upper++) changed |= fold_constant_bound(ctx, op, is_upper);
  for (int is_upper = 0; is_upper < 2; is_upper++) changed |= simplify_bound(ctx, op, is_upper);
  Values results = trivial_results(ctx, op);
  for (uint32_t i = 0; i < results.count; i++) fold_to_value(folder, results.items[i]);
  return changed || results.count;
}

FOLD(affine_parallel, affine_parallel) {
  Values operands = {0};
  Attr maps[2];
  bool changed = false;
  for (int is_upper = 0; is_upper < 2; is_upper++) {
    AppliedMap old = affine_bound(op, is_upper), bound = affine_compose(folder->ctx, old);
    changed |= bound.map != old.map || !values_equal(bound.operands, old.operands);
    maps[is_upper] = bound.map;
    PUSH_ALL(folder->ctx, operands, bound.operands);
  }
  if (!changed) return false;
  op_set_operands(op, operands);
  op_set_attr(op, "lowerBoundsMap", maps[0]);
  op_set_attr(op, "upperBoundsMap", maps[1]);
  return true;
}

FOLD(affine_if, affine_if) {
  AppliedMap old = affine_applied_map(op), condition = old;
  for (uint32_t i = 0; i < op->operand_count && condition.map == old.map; i++)
    if (defined_by(operand(op, i), &affine_apply)) condition = affine_compose(folder->ctx, old);
  condition = affine_canonicalize(folder->ctx, condition);
  if (condition.map == old.map && values_equal(condition.operands, old.operands)) return false;
  op_set_operands(op, condition.operands);
  op_set_attr(op, "condition", condition.map);
  return true;
}

PATTERN(affine_empty_else, "An else region that does nothing goes.", affine_if) {
  Block *otherwise = op_body(op, 1);
  if (!otherwise || otherwise->first != otherwise->last || op->result_count) return false;
  rw_erase_block(rw, otherwise);
  rw_notify(rw, CHANGE_MODIFIED, op);
  return true;
}

PATTERN(affine_known_condition, "A condition of 0 == 0 or 1 == 0 leaves only the region that runs.", affine_if) {
  Attr set = op->props[0];
  Expr constraint = set->items[0];
  if (set->count != 1 || !set_is_equality(set, 0) || constraint->kind != EXPR_CONSTANT ||
      (uint64_t)constraint->number > 1)
    return false;
  Block *taken = op_body(op, (uint32_t)constraint->number);
  if (!taken) return rw_erase(rw, op);
  Op *yield = taken->last;
  rw_inline_block(rw, taken, rw->at, (Values){0});
  return rw_replace(rw, op, op_operands(yield)) && rw_erase(rw, yield);
}
