// Simplifications that rest on the bounds and steps of the affine.for loops whose counters are a map's operands.
#include "dialects/affine/affine.h"

// Both ends are included. An end that is not known is DYNAMIC.
typedef struct {
  int64_t low, high;
} Range;

static const Op *counting_loop(const Value *value) {
  const Op *loop = affine_loop_of(value);
  return op_is(loop, &affine_for) ? loop : NULL;
}

static Range counter_range(const Value *value) {
  const Op *loop = counting_loop(value);
  Range range = {DYNAMIC, DYNAMIC};
  int64_t end, span;
  if (!loop) return range;
  bool has_start = affine_constant_bound(loop, false, &range.low);
  if (!affine_constant_bound(loop, true, &end) || end == INT64_MIN) return range;
  range.high = end - 1;
  if (has_start && checked_sub(range.high, range.low, &span)) range.high -= span % attr_int(op_prop(loop, "step"));
  return range;
}

static int64_t add_product(int64_t sum, int64_t factor, int64_t end) {
  return sum != DYNAMIC && end != DYNAMIC && checked_mul(factor, end, &end) && checked_add(sum, end, &sum) ? sum
                                                                                                           : DYNAMIC;
}

static Range expr_range(Context *ctx, Expr expr, AppliedMap applied) {
  Range range = {DYNAMIC, DYNAMIC};
  if (expr_is_binary(expr) && expr->kind >= EXPR_MOD) {
    int64_t divisor = expr->items[1]->number;
    if (expr->items[1]->kind != EXPR_CONSTANT || divisor < 1) return range;
    Range inner = expr_range(ctx, expr->items[0], applied);
    if (inner.low != DYNAMIC)
      range.low = expr->kind == EXPR_CEILDIV ? ceil_div(inner.low, divisor) : floor_div(inner.low, divisor);
    if (inner.high != DYNAMIC)
      range.high = expr->kind == EXPR_CEILDIV ? ceil_div(inner.high, divisor) : floor_div(inner.high, divisor);
    if (expr->kind != EXPR_MOD) return range;
    if (range.low == DYNAMIC || range.low != range.high) return (Range){0, divisor - 1};
    return (Range){floor_mod(inner.low, divisor), floor_mod(inner.high, divisor)};
  }
  Ints form;
  if (!expr_linear_form(ctx, expr, map_dim_count(applied.map), map_symbol_count(applied.map), &form)) return range;
  range = (Range){form.items[0], form.items[0]};
  for (uint32_t i = 0; i < applied.operands.count; i++) {
    int64_t factor = form.items[1 + i];
    if (!factor) continue;
    Range input = counter_range(applied.operands.items[i]);
    range.low = add_product(range.low, factor, factor > 0 ? input.low : input.high);
    range.high = add_product(range.high, factor, factor > 0 ? input.high : input.low);
  }
  return range;
}

static const Op *loop_of_dim(Expr expr, AppliedMap applied) {
  return expr->kind == EXPR_DIM ? counting_loop(applied.operands.items[expr->number]) : NULL;
}

static int64_t known_divisor(Expr expr, AppliedMap applied) {
  const Op *loop = loop_of_dim(expr, applied);
  if (!loop) return expr_largest_divisor(expr);
  int64_t divisor = attr_int(op_prop(loop, "step"));
  for (uint32_t i = 0; i < loop->props[0]->count; i++)
    divisor = greatest_common_divisor(divisor, expr_largest_divisor(loop->props[0]->items[i]));
  return divisor;
}

// Whether a constant or counter stays in [0, limit).
static bool stays_below(Expr expr, AppliedMap applied, int64_t limit) {
  if (expr->kind == EXPR_CONSTANT) return expr->number >= 0 && expr->number < limit;
  const Op *loop = loop_of_dim(expr, applied);
  int64_t start, end;
  return loop && affine_constant_bound(loop, false, &start) && affine_constant_bound(loop, true, &end) && start >= 0 &&
         end <= limit;
}

static Expr simplify_division(Context *ctx, Expr expr, AppliedMap applied) {
  Expr dividend = expr->items[0], right = expr->items[1];
  int64_t divisor = right->number;
  bool is_mod = expr->kind == EXPR_MOD;
  Range range = expr_range(ctx, is_mod ? dividend : expr, applied);
  if (is_mod && range.low >= 0 && range.low < divisor && range.high != DYNAMIC && range.high < divisor) return dividend;
  if (!is_mod && range.low != DYNAMIC && range.low == range.high) return expr_constant(ctx, range.low);
  // In k * x + r with r below k, r cannot reach the quotient by a multiple of k, nor k * x the remainder by a factor.
  for (int side = 0; side < 2 && dividend->kind == EXPR_ADD; side++) {
    int64_t unit = known_divisor(dividend->items[side], applied);
    if (!stays_below(dividend->items[!side], applied, unit)) continue;
    if (expr->kind == EXPR_FLOORDIV && divisor % unit == 0)
      return expr_binary(ctx, EXPR_FLOORDIV, dividend->items[side], right);
    return is_mod && unit % divisor == 0 ? expr_binary(ctx, EXPR_MOD, dividend->items[!side], right) : expr;
  }
  bool is_zero = is_mod ? known_divisor(dividend, applied) % divisor == 0
                        : expr->kind == EXPR_FLOORDIV && stays_below(dividend, applied, divisor);
  return is_zero ? expr_constant(ctx, 0) : expr;
}

static Expr simplify(Context *ctx, Expr expr, AppliedMap applied) {
  if (!expr_is_binary(expr)) return expr;
  expr = expr_binary(ctx, expr->kind, simplify(ctx, expr->items[0], applied), simplify(ctx, expr->items[1], applied));
  bool divides = expr_is_binary(expr) && expr->kind >= EXPR_MOD && expr->items[1]->kind == EXPR_CONSTANT;
  return divides && expr->items[1]->number > 0 ? simplify_division(ctx, expr, applied) : expr;
}

Attr affine_simplify_by_ranges(Context *ctx, AppliedMap applied) {
  Terms exprs = {0};
  for (uint32_t i = 0; i < applied.map->count; i++) PUSH(ctx, exprs, simplify(ctx, applied.map->items[i], applied));
  return affine_map(ctx, map_dim_count(applied.map), map_symbol_count(applied.map), exprs);
}

static bool is_fixed(Range range) { return range.low != DYNAMIC && range.low == range.high; }

Attr affine_prune_extremum(Context *ctx, AppliedMap applied, bool is_max) {
  Attr map = applied.map;
  if (!applied.operands.count) return map;
  Range *ranges = TEMP(ctx, Range, map->count);
  for (uint32_t i = 0; i < map->count; i++) ranges[i] = expr_range(ctx, map->items[i], applied);
  Terms kept = {0};
  for (uint32_t i = 0; i < map->count; i++) {
    bool is_beaten = false;
    for (uint32_t j = 0; j < map->count && !is_beaten; j++) {
      int64_t below = ranges[is_max ? i : j].high, above = ranges[is_max ? j : i].low;
      // Of two equal constants, the first stays.
      is_beaten = i != j && below != DYNAMIC && above != DYNAMIC &&
                  (below < above || (below == above && !(i < j && is_fixed(ranges[i]) && is_fixed(ranges[j]))));
    }
    if (!is_beaten) PUSH(ctx, kept, is_fixed(ranges[i]) ? expr_constant(ctx, ranges[i].low) : map->items[i]);
  }
  // The range of a loop that never runs is reversed, and can beat every result.
  return kept.count ? affine_map(ctx, map_dim_count(map), map_symbol_count(map), kept) : map;
}
