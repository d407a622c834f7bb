// Folds and patterns of the ops that apply one map: apply, min, max and the memory accesses.
#include "dialects/affine/affine.h"
#include "dialects/common/shaped.h"
#include "dialects/ub/ub.h"
#include "index/memref.h"
#include "ir/symbol.h"

typedef enum { VALUE_UNKNOWN, VALUE_KNOWN, VALUE_POISON } Outcome;

static Outcome evaluate(Expr expr, const Attr *constants, uint32_t dim_count, int64_t *value) {
  if (!expr_is_binary(expr)) {
    Attr known =
        expr->kind == EXPR_CONSTANT ? expr : constants[expr->number + (expr->kind == EXPR_SYMBOL ? dim_count : 0)];
    if (known != expr && !term_is(known, ATTR_INTEGER)) return VALUE_UNKNOWN;
    *value = known->number;
    return VALUE_KNOWN;
  }
  int64_t sides[2];
  for (int i = 0; i < 2; i++) {
    Outcome outcome = evaluate(expr->items[i], constants, dim_count, &sides[i]);
    if (outcome != VALUE_KNOWN) return outcome;
  }
  if (expr_apply(expr->kind, sides[0], sides[1], value)) return VALUE_KNOWN;
  return expr->kind >= EXPR_MOD ? VALUE_POISON : VALUE_UNKNOWN;
}

Folded affine_fold_map(Context *ctx, const OpDef *def, AppliedMap *applied, const Attr *constants) {
  Attr map = applied->map;
  uint32_t dim_count = map_dim_count(map), known = 0;
  Expr first = map->items[0];
  bool is_identity =
      def == &affine_apply || (map->count == 1 && !dim_count && map_symbol_count(map) == 1 && !constants[0]);
  if (is_identity && first->kind >= EXPR_DIM)
    return (Folded){.value = applied->operands.items[first->number + (first->kind == EXPR_SYMBOL ? dim_count : 0)]};
  Terms exprs = {0};
  int64_t best = 0, value;
  for (uint32_t i = 0; i < map->count; i++) {
    Outcome outcome = evaluate(map->items[i], constants, dim_count, &value);
    if (outcome == VALUE_POISON && def != &affine_apply) return (Folded){0};
    if (outcome == VALUE_POISON) return (Folded){poison_attr(ctx)};
    PUSH(ctx, exprs, outcome == VALUE_KNOWN ? expr_constant(ctx, value) : map->items[i]);
    if (outcome == VALUE_KNOWN && (!known++ || (value > best) == (def == &affine_max))) best = value;
  }
  if (known == map->count) return (Folded){index_attr(ctx, best)};
  if (known) applied->map = affine_map(ctx, dim_count, map_symbol_count(map), exprs);
  return (Folded){0};
}

FOLD(affine_constant_map, affine_apply, affine_min, affine_max) {
  AppliedMap applied = affine_applied_map(op);
  Folded folded = affine_fold_map(folder->ctx, op->info->def, &applied, folder->constants);
  if (fold_to_constant(folder, folded.constant) || fold_to_value(folder, folded.value)) return true;
  if (applied.map == op->props[0]) return false;
  op_set_attr(op, "map", applied.map);
  return true;
}

FOLD(affine_access_of_cast, affine_load, affine_store, affine_prefetch, affine_dma_start, affine_dma_wait) {
  return fold_memref_cast_operands(op, op_is(op, &affine_store) ? operand(op, 0) : NULL);
}

FOLD(affine_load_of_constant, affine_load) {
  Op *reference = defined_by(operand(op, 0), &memref_get_global);
  const Op *global = reference ? lookup_symbol(reference, reference->props[0]) : NULL;
  Attr contents =
      op_is(global, &memref_global) && op_prop(global, "constant") ? op_prop(global, "initial_value") : NULL;
  if (!term_is(contents, ATTR_DENSE)) return false;
  int64_t position = 0;
  for (uint32_t i = 0; i < op->props[0]->count && !is_splat(contents); i++) {
    Expr index = op->props[0]->items[i];
    if (index->kind != EXPR_CONSTANT || index->number < 0 || index->number >= type_dim(contents->type, i)) return false;
    position = position * type_dim(contents->type, i) + index->number;
  }
  return fold_to_constant(folder, element_attr(folder->ctx, result_type(op, 0), dense_element(contents, position)));
}

static bool rebuild(Rewriter *rw, Op *op, const OpDef *def, AppliedMap applied) {
  Values operands = op_operands_in(op, (Span){0, op_span(op, "indices").start});
  PUSH_ALL(rw->ctx, operands, applied.operands);
  OpState state = op_state_of(op);
  state.info = op_info(rw->ctx, def, false);
  state.operands = operands;
  state.attributes = (NamedAttrs){0};
  state_set_prop(&state, "map", applied.map);
  return rw_replace_op(rw, op, build_state(rw, &state));
}

// Rebuilds a min or max with other results over the same operands, unless they are those it has.
static bool rebuild_with_results(Rewriter *rw, Op *op, Terms exprs) {
  Attr old = op->props[0], map = affine_map(rw->ctx, map_dim_count(old), map_symbol_count(old), exprs);
  return map != old && rebuild(rw, op, op->info->def, (AppliedMap){map, op_operands(op)});
}

PATTERN(affine_extremum_of_one, "The minimum or maximum of one expression is that expression.", affine_min,
        affine_max) {
  return op->props[0]->count == 1 && rebuild(rw, op, &affine_apply, affine_applied_map(op));
}

PATTERN(affine_repeated_result, "A repeated expression adds nothing to a minimum or maximum.", affine_min, affine_max) {
  Terms exprs = term_items(op->props[0]), kept = {0};
  for (uint32_t i = 0; i < exprs.count; i++) {
    uint32_t first = 0;
    while (exprs.items[first] != exprs.items[i]) first++;
    if (first == i) PUSH(rw->ctx, kept, exprs.items[i]);
  }
  return rebuild_with_results(rw, op, kept);
}

PATTERN(affine_nested_extremum, "A minimum of minimums is one minimum, and likewise for maximums.", affine_min,
        affine_max) {
  enum { MOST_RESULTS = 64 }; // past which a chain of n would take time in the square of n
  Context *ctx = rw->ctx;
  Attr map = op->props[0];
  Terms kept = {0};
  Ops nested = {0};
  for (uint32_t i = 0; i < map->count; i++) {
    Expr expr = map->items[i];
    uint32_t position = (uint32_t)expr->number + (expr->kind == EXPR_SYMBOL ? map_dim_count(map) : 0);
    Op *inner = expr->kind >= EXPR_DIM ? defined_by(operand(op, position), op->info->def) : NULL;
    if (inner && inner->props[0]->count + map->count <= MOST_RESULTS) PUSH(ctx, nested, inner);
    else PUSH(ctx, kept, expr);
  }
  if (!nested.count) return false;
  AppliedMap merged = {affine_map(ctx, map_dim_count(map), map_symbol_count(map), kept), op_operands(op)};
  for (uint32_t i = 0; i < nested.count; i++)
    merged = affine_concatenate(ctx, merged, affine_applied_map(nested.items[i]));
  return rebuild(rw, op, op->info->def, merged);
}

PATTERN(affine_simplify_map, "Takes constants and affine.apply ops into the map, and simplifies it.", affine_apply,
        affine_min, affine_max, affine_load, affine_store, affine_vector_load, affine_vector_store, affine_prefetch) {
  AppliedMap old = affine_applied_map(op), applied = affine_canonicalize(rw->ctx, affine_compose(rw->ctx, old));
  if (applied.operands.count) applied.map = affine_simplify_by_ranges(rw->ctx, applied);
  return (applied.map != old.map || !values_equal(applied.operands, old.operands)) &&
         rebuild(rw, op, op->info->def, applied);
}

typedef struct {
  Ints form;
  Expr expr;
} LinearResult;

// By coefficient, with the constant last.
static int compare_forms(const void *first, const void *second) {
  Ints a = ((const LinearResult *)first)->form, b = ((const LinearResult *)second)->form;
  for (uint32_t i = 1; i <= a.count; i++)
    if (a.items[i % a.count] != b.items[i % a.count]) return a.items[i % a.count] < b.items[i % a.count] ? -1 : 1;
  return 0;
}

PATTERN(affine_sort_results, "Puts the expressions of a minimum or maximum in a fixed order.", affine_min, affine_max) {
  Context *ctx = rw->ctx;
  Attr map = op->props[0];
  LinearResult *results = TEMP(ctx, LinearResult, map->count);
  for (uint32_t i = 0; i < map->count; i++) {
    results[i].expr = map->items[i];
    if (!expr_linear_form(ctx, map->items[i], map_dim_count(map), map_symbol_count(map), &results[i].form))
      return false;
  }
  sort_items(&ctx->memory, results, map->count, sizeof *results, compare_forms);
  Terms exprs = {0};
  for (uint32_t i = 0; i < map->count; i++) PUSH(ctx, exprs, results[i].expr);
  return rebuild_with_results(rw, op, exprs);
}
