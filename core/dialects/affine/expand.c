// Affine expressions as arith ops. Divisors are positive, and arith's division rounds towards zero.
#include "dialects/affine/affine.h"
#include "dialects/arith/arith.h"

static bool has_positive_divisors(Expr expr) {
  if (!expr_is_binary(expr)) return true;
  Expr right = expr->items[1];
  return (expr->kind < EXPR_MOD || right->kind != EXPR_CONSTANT || right->number > 0) &&
         has_positive_divisors(expr->items[0]) && has_positive_divisors(right);
}

bool affine_is_expandable(Attr map) {
  for (uint32_t i = 0; i < map->count; i++)
    if (!has_positive_divisors(map->items[i])) return false;
  return true;
}

// r = a rem b; r < 0 ? r + b : r
static Value *expand_mod(Rewriter *rw, Value *a, Value *b) {
  Value *rest = build_binary(rw, &arith_remsi, a, b);
  Value *is_negative = build_cmpi(rw, CMPI_SLT, rest, build_index(rw, 0));
  return build_select(rw, is_negative, build_binary(rw, &arith_addi, rest, b), rest);
}

// a < 0 ? -1 - (-1 - a) / b : a / b
static Value *expand_floordiv(Rewriter *rw, Value *a, Value *b) {
  Value *zero = build_index(rw, 0), *minus_one = build_index(rw, -1);
  Value *is_negative = build_cmpi(rw, CMPI_SLT, a, zero);
  Value *dividend = build_select(rw, is_negative, build_binary(rw, &arith_subi, minus_one, a), a);
  Value *quotient = build_binary(rw, &arith_divsi, dividend, b);
  return build_select(rw, is_negative, build_binary(rw, &arith_subi, minus_one, quotient), quotient);
}

// a <= 0 ? -(-a / b) : (a - 1) / b + 1
static Value *expand_ceildiv(Rewriter *rw, Value *a, Value *b) {
  Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
  Value *is_low = build_cmpi(rw, CMPI_SLE, a, zero), *negated = build_binary(rw, &arith_subi, zero, a);
  Value *dividend = build_select(rw, is_low, negated, build_binary(rw, &arith_subi, a, one));
  Value *quotient = build_binary(rw, &arith_divsi, dividend, b);
  negated = build_binary(rw, &arith_subi, zero, quotient);
  return build_select(rw, is_low, negated, build_binary(rw, &arith_addi, quotient, one));
}

Value *affine_expand_expr(Rewriter *rw, Expr expr, Values operands, uint32_t dim_count) {
  if (expr->kind == EXPR_CONSTANT) return build_index(rw, expr->number);
  if (!expr_is_binary(expr)) return operands.items[expr->number + (expr->kind == EXPR_SYMBOL ? dim_count : 0)];
  Value *a = affine_expand_expr(rw, expr->items[0], operands, dim_count);
  Value *b = affine_expand_expr(rw, expr->items[1], operands, dim_count);
  switch (expr->kind) {
  case EXPR_ADD: return build_binary(rw, &arith_addi, a, b);
  case EXPR_MOD: return expand_mod(rw, a, b);
  case EXPR_FLOORDIV: return expand_floordiv(rw, a, b);
  case EXPR_CEILDIV: return expand_ceildiv(rw, a, b);
  default: {
    Attr flags = enum_attr(rw->ctx, &arith_overflow_term, OVERFLOW_NSW, false);
    return result(BUILD(rw, &arith_muli, .operands = VALUES(a, b), .attrs = ATTRS(NAMED("overflowFlags", flags))), 0);
  }
  }
}

Values affine_expand_map(Rewriter *rw, AppliedMap applied) {
  Values values = {0};
  for (uint32_t i = 0; i < applied.map->count; i++)
    PUSH(rw->ctx, values, affine_expand_expr(rw, applied.map->items[i], applied.operands, map_dim_count(applied.map)));
  return values;
}
