// Affine expressions as arith ops. Divisors are positive, and arith's division rounds towards zero.
#include "dialects/affine/affine.h"
#include "dialects/arith/arith.h"
#include "index/scf.h"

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

static Value *build_flagged(Rewriter *rw, const OpDef *def, Value *a, Value *b, int64_t overflow) {
  Attr flags = enum_attr(rw->ctx, &arith_overflow_term, overflow, false);
  return result(BUILD(rw, def, .operands = VALUES(a, b), .attrs = ATTRS(NAMED("overflowFlags", flags))), 0);
}

// r = a rem b; r < 0 ? r + b : r. `zero` is null to build one.
static Value *expand_mod(Rewriter *rw, Value *a, Value *b, Value *zero, int64_t overflow) {
  Value *rest = build_binary(rw, &arith_remsi, a, b);
  Value *is_negative = build_cmpi(rw, CMPI_SLT, rest, zero ? zero : build_index(rw, 0));
  return build_select(rw, is_negative, build_flagged(rw, &arith_addi, rest, b, overflow), rest);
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
  case EXPR_MOD: return expand_mod(rw, a, b, NULL, 0);
  case EXPR_FLOORDIV: return expand_floordiv(rw, a, b);
  case EXPR_CEILDIV: return expand_ceildiv(rw, a, b);
  default: return build_flagged(rw, &arith_muli, a, b, OVERFLOW_NSW);
  }
}

Values affine_expand_map(Rewriter *rw, AppliedMap applied) {
  Values values = {0};
  for (uint32_t i = 0; i < applied.map->count; i++)
    PUSH(rw->ctx, values, affine_expand_expr(rw, applied.map->items[i], applied.operands, map_dim_count(applied.map)));
  return values;
}

// The weight of each of `count` digits but the last.
static Values expand_strides(Rewriter *rw, const Op *op, uint32_t count, int64_t overflow) {
  Ints basis = term_ints(op->props[0]);
  Values strides = {TEMP(rw->ctx, Value *, count - 1), count - 1, 0};
  Value *variable = NULL;
  uint64_t fixed = 1;
  for (uint32_t i = count - 1, next = op->operand_count; i--;) {
    int64_t size = basis.items[--basis.count];
    if (size != DYNAMIC) fixed *= (uint64_t)size;
    else if (!variable) variable = operand(op, --next);
    else variable = build_flagged(rw, &arith_muli, variable, operand(op, --next), overflow);
    Value *stride = variable && fixed == 1 ? variable : build_index(rw, (int64_t)fixed);
    strides.items[i] = variable && fixed != 1 ? build_flagged(rw, &arith_muli, variable, stride, overflow) : stride;
  }
  return strides;
}

static Values expand_split(Rewriter *rw, const Op *op) {
  Value *linear = operand(op, 0);
  Values digits = {0};
  if (op->result_count < 2) return op_operands_in(op, (Span){0, op->result_count});
  Values strides = expand_strides(rw, op, op->result_count, OVERFLOW_NSW | OVERFLOW_NUW);
  Value *zero = build_index(rw, 0);
  PUSH(rw->ctx, digits, build_binary(rw, &arith_floordivsi, linear, strides.items[0]));
  for (uint32_t i = 0; i < strides.count; i++) {
    Value *rest = expand_mod(rw, linear, strides.items[i], zero, OVERFLOW_NSW);
    PUSH(rw->ctx, digits, i + 1 < strides.count ? build_binary(rw, &arith_divsi, rest, strides.items[i + 1]) : rest);
  }
  return digits;
}

typedef struct {
  Value *value;
  int depth; // how many of the loops around the op leave the digit unchanged
} Addend;

static int invariant_depth(const Op *op, const Value *digit) {
  int depth = 0;
  for (const Op *around = op_parent(op), *home = block_parent(value_block(digit)); around != home;
       around = op_parent(around))
    depth += op_is(around, &scf_for) || op_is(around, &scf_while) || op_is(around, &scf_parallel) ||
             op_is(around, &scf_forall);
  return depth;
}

static int compare_depths(const void *a, const void *b) {
  return ((const Addend *)b)->depth - ((const Addend *)a)->depth;
}

// What varies least is added first, so that those sums can be hoisted.
static Value *expand_join(Rewriter *rw, const Op *op) {
  uint32_t count = op_span(op, "digits").count;
  if (!count) return build_index(rw, 0);
  Values strides = expand_strides(rw, op, count, OVERFLOW_NSW | (affine_is_disjoint(op) ? OVERFLOW_NUW : 0));
  Addend *addends = TEMP(rw->ctx, Addend, count);
  for (uint32_t i = 0; i < count; i++) {
    Value *digit = operand(op, i);
    addends[i] =
        (Addend){i < strides.count ? build_flagged(rw, &arith_muli, digit, strides.items[i], OVERFLOW_NSW) : digit,
                 invariant_depth(op, digit)};
  }
  sort_items(&rw->ctx->memory, addends, count, sizeof *addends, compare_depths);
  Value *sum = addends[0].value;
  for (uint32_t i = 1; i < count; i++) sum = build_flagged(rw, &arith_addi, sum, addends[i].value, OVERFLOW_NSW);
  return sum;
}

Values affine_expand_digits(Rewriter *rw, Op *op) {
  if (op_is(op, &affine_delinearize_index)) return expand_split(rw, op);
  Values sum = {0};
  PUSH(rw->ctx, sum, expand_join(rw, op));
  return sum;
}
