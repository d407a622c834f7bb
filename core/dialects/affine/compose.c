// Bringing a map and its operands into canonical form, and taking in the ops that compute those operands.
#include "dialects/affine/affine.h"

// The operands of a map while they are being rearranged: its dimensions, then its symbols. An unused one may be null.
typedef struct {
  Context *ctx;
  Attr map;
  Values inputs[2];
} Draft;
enum { DIMS, SYMBOLS };

static Draft draft_of(Context *ctx, AppliedMap applied) {
  Draft draft = {ctx, applied.map};
  for (uint32_t i = 0; i < applied.operands.count; i++)
    PUSH(ctx, draft.inputs[i >= map_dim_count(applied.map)], applied.operands.items[i]);
  return draft;
}

static AppliedMap draft_result(Draft draft) {
  PUSH_ALL(draft.ctx, draft.inputs[DIMS], draft.inputs[SYMBOLS]);
  return (AppliedMap){draft.map, draft.inputs[DIMS]};
}

static Expr leaf_at(Context *ctx, int side, uint32_t position) {
  return side == DIMS ? expr_dim(ctx, position) : expr_symbol(ctx, position);
}

static Expr add_input(Draft *draft, int side, Value *value) {
  PUSH(draft->ctx, draft->inputs[side], value);
  return leaf_at(draft->ctx, side, draft->inputs[side].count - 1);
}

static void replace_inputs(Draft *draft, const Terms replacements[2]) {
  draft->map = map_replace(draft->ctx, draft->map, replacements[DIMS], replacements[SYMBOLS], draft->inputs[DIMS].count,
                           draft->inputs[SYMBOLS].count);
}

// Appends the operands of another map, and gives its expressions over them.
static Terms adopt(Draft *draft, AppliedMap other) {
  Terms shifted[2] = {0}, exprs = {0};
  for (uint32_t i = 0; i < other.operands.count; i++) {
    int side = i >= map_dim_count(other.map);
    PUSH(draft->ctx, shifted[side], add_input(draft, side, other.operands.items[i]));
  }
  for (uint32_t i = 0; i < other.map->count; i++)
    PUSH(draft->ctx, exprs, expr_replace(draft->ctx, other.map->items[i], shifted[DIMS], shifted[SYMBOLS]));
  return exprs;
}

AppliedMap affine_concatenate(Context *ctx, AppliedMap first, AppliedMap second) {
  Draft draft = draft_of(ctx, first);
  Terms exprs = term_items(first.map);
  PUSH_ALL(ctx, exprs, adopt(&draft, second));
  draft.map = affine_map(ctx, draft.inputs[DIMS].count, draft.inputs[SYMBOLS].count, exprs);
  return draft_result(draft);
}

static bool map_uses(Attr map, Expr leaf) {
  for (uint32_t i = 0; i < map->count; i++)
    if (expr_uses(map->items[i], leaf)) return true;
  return false;
}

static bool belongs_on_other_side(Context *ctx, Value *value, int side) {
  const Op *parent = block_parent(value_block(value));
  if (parent && op_has(parent, AFFINE_SCOPE)) return side == DIMS;
  if (value->is_argument) return side == SYMBOLS && affine_loop_of(value);
  const Region *scope = affine_scope(value->op);
  return affine_is_symbol(ctx, value, scope) ? side == DIMS : side == SYMBOLS && affine_is_dim(ctx, value, scope);
}

// Moves the inputs that belong on the other side to the end of that side, leaving nulls.
static void move_inputs(Draft *draft, int side) {
  Terms replacements[2] = {0};
  bool any_moved = false;
  for (uint32_t i = 0; i < draft->inputs[side].count; i++) {
    Value *value = draft->inputs[side].items[i];
    bool moves = value && belongs_on_other_side(draft->ctx, value, side);
    PUSH(draft->ctx, replacements[side], moves ? add_input(draft, !side, value) : NULL);
    if (moves) draft->inputs[side].items[i] = NULL;
    any_moved |= moves;
  }
  if (any_moved) replace_inputs(draft, replacements);
}

static void compact_inputs(Draft *draft) {
  Context *ctx = draft->ctx;
  Terms replacements[2] = {0};
  bool changed = false;
  for (int side = DIMS; side <= SYMBOLS; side++) {
    Values old = draft->inputs[side], *kept = &draft->inputs[side];
    kept->count = 0;
    for (uint32_t i = 0; i < old.count; i++) {
      Value *value = old.items[i];
      Expr replacement = NULL;
      int64_t constant;
      if (value && map_uses(draft->map, leaf_at(ctx, side, i))) {
        if (side == SYMBOLS && match_constant_int(value, &constant)) replacement = expr_constant(ctx, constant);
        for (uint32_t j = 0; j < kept->count && !replacement; j++)
          if (kept->items[j] == value) replacement = leaf_at(ctx, side, j);
        if (!replacement) replacement = add_input(draft, side, value);
      }
      PUSH(ctx, replacements[side], replacement);
    }
    changed |= kept->count != old.count;
  }
  if (changed) replace_inputs(draft, replacements);
}

static void canonicalize(Draft *draft) {
  move_inputs(draft, DIMS);
  move_inputs(draft, SYMBOLS);
  compact_inputs(draft);
}

AppliedMap affine_canonicalize(Context *ctx, AppliedMap applied) {
  Draft draft = draft_of(ctx, applied);
  canonicalize(&draft);
  return draft_result(draft);
}

// Each composition can double an expression, so one with more nodes than `budget` takes in no more.
static bool is_small(Expr expr, int *budget) {
  return --*budget > 0 &&
         (!expr_is_binary(expr) || (is_small(expr->items[0], budget) && is_small(expr->items[1], budget)));
}

static bool take_in_apply(Draft *draft, int side, uint32_t position, const Op *apply) {
  enum { MOST_NODES = 500 };
  Context *ctx = draft->ctx;
  for (uint32_t i = 0; i <= draft->map->count; i++)
    if (!is_small(i < draft->map->count ? draft->map->items[i] : apply->props[0]->items[0], &(int){MOST_NODES}))
      return false;
  if (draft->inputs[DIMS].count + draft->inputs[SYMBOLS].count > MOST_NODES) return false;
  AppliedMap inner = affine_canonicalize(ctx, affine_applied_map(apply));
  Terms replacements[2] = {0};
  draft->inputs[side].items[position] = NULL;
  replacements[side] = (Terms){TEMP(ctx, Expr, position + 1), position + 1, 0};
  replacements[side].items[position] = adopt(draft, inner).items[0];
  replace_inputs(draft, replacements);
  return true;
}

// Puts `whole` in the place of `parts` in each sum that has them all as terms.
static Expr rejoin(Context *ctx, Expr expr, Terms parts, Expr whole) {
  if (!expr_is_binary(expr)) return expr;
  Terms others = {0};
  uint64_t found = 0;
  for (Expr rest = expr->kind == EXPR_ADD ? expr : NULL; rest; rest = rest->kind == EXPR_ADD ? rest->items[0] : NULL) {
    Expr term = rest->kind == EXPR_ADD ? rest->items[1] : rest;
    uint32_t part = 0;
    while (part < parts.count && (parts.items[part] != term || ((found >> part) & 1))) part++;
    if (part < parts.count) found |= 1ull << part;
    else PUSH(ctx, others, term);
  }
  if ((uint32_t)__builtin_popcountll(found) < parts.count)
    return expr_binary(ctx, expr->kind, rejoin(ctx, expr->items[0], parts, whole),
                       rejoin(ctx, expr->items[1], parts, whole));
  while (others.count) whole = expr_add(ctx, whole, others.items[--others.count]);
  return whole;
}

// A sum that weighs all the digits of a delinearize_index by their strides is the index that was split.
static bool take_in_digits(Draft *draft, const Op *split) {
  Context *ctx = draft->ctx;
  Ints basis = term_ints(split->props[0]);
  uint32_t count = split->result_count;
  if (split->operand_count > 1 || count > MAX_RANK) return false;
  Terms leaves = {TEMP(ctx, Expr, count), count, 0}, parts = {0}, exprs = {0};
  for (int side = DIMS; side <= SYMBOLS; side++)
    for (uint32_t i = 0; i < draft->inputs[side].count; i++) {
      Value *value = draft->inputs[side].items[i];
      if (value && defining_op(value) == split) leaves.items[value->index] = leaf_at(ctx, side, i);
    }
  int side = DIMS;
  int64_t stride = 1;
  for (uint32_t i = count; i--;) {
    if (!leaves.items[i]) return false;
    if (leaves.items[i]->kind == EXPR_SYMBOL) side = SYMBOLS;
    PUSH(ctx, parts, expr_scale(ctx, leaves.items[i], stride));
    if (i && !checked_mul(stride, basis.items[basis.count - (count - i)], &stride)) return false;
  }
  for (uint32_t i = 0; i < draft->map->count; i++)
    PUSH(ctx, exprs, rejoin(ctx, draft->map->items[i], parts, leaf_at(ctx, side, draft->inputs[side].count)));
  if (terms_equal(exprs, term_items(draft->map))) return false;
  add_input(draft, side, operand(split, 0));
  draft->map = map_with(ctx, draft->map, draft->inputs[DIMS].count, draft->inputs[SYMBOLS].count, exprs);
  return true;
}

static bool take_in_first(Draft *draft) {
  for (int side = DIMS; side <= SYMBOLS; side++)
    for (uint32_t i = 0; i < draft->inputs[side].count; i++) {
      const Value *value = draft->inputs[side].items[i];
      const Op *op = value ? defining_op(value) : NULL;
      if (op_is(op, &affine_apply) && take_in_apply(draft, side, i, op)) return true;
      if (op_is(op, &affine_delinearize_index) && value->index + 1u == op->result_count && take_in_digits(draft, op))
        return true;
    }
  return false;
}

AppliedMap affine_compose(Context *ctx, AppliedMap applied) {
  Draft draft = draft_of(ctx, applied);
  while (take_in_first(&draft)) {
  }
  canonicalize(&draft);
  draft.map = map_simplify(ctx, draft.map);
  return draft_result(draft);
}

// Each result is composed alone, so the operands come in the order that the results need them.
static AppliedMap compose_each(Context *ctx, AppliedMap applied) {
  AppliedMap all = {affine_map(ctx, 0, 0, (Terms){0})};
  for (uint32_t i = 0; i < applied.map->count; i++) {
    AppliedMap one = {
        affine_map(ctx, map_dim_count(applied.map), map_symbol_count(applied.map), TERMS(applied.map->items[i])),
        applied.operands};
    for (uint32_t j = 0; j < applied.operands.count; j++)
      if (defined_by(applied.operands.items[j], &affine_apply)) {
        one = affine_compose(ctx, one);
        break;
      }
    all = affine_concatenate(ctx, all, affine_canonicalize(ctx, one));
  }
  return affine_canonicalize(ctx, all);
}

static AppliedMap compose_mixed(Context *ctx, const OpDef *def, Attr map, FoldedList operands) {
  Draft draft = {ctx, map};
  Terms replacements[2] = {0};
  for (uint32_t i = 0; i < operands.count; i++) {
    int side = i >= map_dim_count(map);
    Folded input = operands.items[i];
    PUSH(ctx, replacements[side],
         input.value ? add_input(&draft, side, input.value) : expr_constant(ctx, attr_int(input.constant)));
  }
  replace_inputs(&draft, replacements);
  return (def == &affine_apply ? affine_compose : compose_each)(ctx, draft_result(draft));
}

Value *build_affine(Rewriter *rw, const OpDef *def, AppliedMap applied) {
  return result(BUILD(rw, def, .operands = applied.operands, .types = TERMS(index_type(rw->ctx)),
                      .attrs = ATTRS(NAMED("map", applied.map))),
                0);
}

Folded build_folded_affine(Rewriter *rw, const OpDef *def, Attr map, FoldedList operands) {
  AppliedMap applied = compose_mixed(rw->ctx, def, map, operands);
  Folded folded = affine_fold_map(rw->ctx, def, &applied, TEMP(rw->ctx, Attr, applied.operands.count));
  return folded.value || term_is(folded.constant, ATTR_INTEGER) ? folded
                                                                : (Folded){.value = build_affine(rw, def, applied)};
}
