// Rounding divisions, minima and maxima.
#include "dialects/arith/expand.h"
#include "dialects/tensor/tensor.h"

Type shaped_like_operand(const Expander *expander, Type element) {
  return with_element(expander->rw->ctx, operand_type(expander->op, 0), element);
}

// There are no constants of dynamic shape, so that takes a splat.
Value *constant_like_operand(Expander *expander, Attr number) {
  Rewriter *rw = expander->rw;
  Type type = shaped_like_operand(expander, number->type);
  Attr constant = uniform_attr(rw->ctx, type, number->data);
  if (constant) return build_constant(rw, constant);
  Values operands = VALUES(build_constant(rw, number));
  for (uint32_t i = 0; i < type_rank(type); i++)
    if (type_dim(type, i) == DYNAMIC) PUSH(rw->ctx, operands, build_dim(rw, operand(expander->op, 0), i));
  return result(BUILD(rw, &tensor_splat, .operands = operands, .types = TERMS(type)), 0);
}

Value *int_like_operand(Expander *expander, uint32_t width, int64_t number) {
  return constant_like_operand(expander, int_attr(expander->rw->ctx, int_type(expander->rw->ctx, width), number));
}

Value *cast_to_int(Expander *expander, const OpDef *def, Value *value, uint32_t width) {
  return build_cast(expander->rw, def, value, shaped_like_operand(expander, int_type(expander->rw->ctx, width)));
}

static Value *small_constant(Expander *expander, int64_t number) {
  return constant_like_operand(expander,
                               int_attr(expander->rw->ctx, element_type(operand_type(expander->op, 0)), number));
}

// a == 0 ? 0 : (a - 1) / b + 1
static Value *unsigned_ceiling(Expander *expander) {
  Rewriter *rw = expander->rw;
  Value *a = operand(expander->op, 0), *zero = small_constant(expander, 0), *is_zero = build_cmpi(rw, CMPI_EQ, a, zero);
  Value *one = small_constant(expander, 1), *less = build_binary(rw, &arith_subi, a, one);
  Value *quotient = build_binary(rw, &arith_divui, less, operand(expander->op, 1));
  return build_select(rw, is_zero, zero, build_binary(rw, &arith_addi, quotient, one));
}

// Division truncates, so an inexact quotient moves by one where truncation went the other way.
static Value *signed_rounding(Expander *expander) {
  Rewriter *rw = expander->rw;
  bool is_ceiling = op_is(expander->op, &arith_ceildivsi);
  Value *a = operand(expander->op, 0), *b = operand(expander->op, 1);
  Value *zero = is_ceiling ? small_constant(expander, 0) : NULL,
        *step = is_ceiling ? small_constant(expander, 1) : NULL;
  Value *quotient = build_binary(rw, &arith_divsi, a, b);
  Value *is_inexact = build_cmpi(rw, CMPI_NE, a, build_binary(rw, &arith_muli, quotient, b));
  if (!zero) zero = small_constant(expander, 0);
  Value *a_is_negative = build_cmpi(rw, CMPI_SLT, a, zero), *b_is_negative = build_cmpi(rw, CMPI_SLT, b, zero);
  Value *moves = build_binary(rw, &arith_andi, is_inexact,
                              build_cmpi(rw, is_ceiling ? CMPI_EQ : CMPI_NE, a_is_negative, b_is_negative));
  if (!step) step = small_constant(expander, -1);
  return build_select(rw, moves, build_binary(rw, &arith_addi, quotient, step), quotient);
}

static Value *integer_extreme(Expander *expander) {
  const Op *op = expander->op;
  IntPredicate predicate = op_is(op, &arith_maxsi)   ? CMPI_SGT
                           : op_is(op, &arith_maxui) ? CMPI_UGT
                           : op_is(op, &arith_minsi) ? CMPI_SLT
                                                     : CMPI_ULT;
  Value *a = operand(op, 0), *b = operand(op, 1);
  return build_select(expander->rw, build_cmpi(expander->rw, predicate, a, b), a, b);
}

// Equal floats differ at most in the sign of zero, which "and" clears for the larger and "or" sets for the smaller.
static Value *order_zeros(Expander *expander, bool is_maximum, Value *picked) {
  Rewriter *rw = expander->rw;
  Value *a = operand(expander->op, 0), *b = operand(expander->op, 1);
  uint32_t width = type_width(element_type(a->type));
  Value *a_bits = cast_to_int(expander, &arith_bitcast, a, width),
        *b_bits = cast_to_int(expander, &arith_bitcast, b, width);
  Value *merged =
      build_cast(rw, &arith_bitcast, build_binary(rw, is_maximum ? &arith_andi : &arith_ori, a_bits, b_bits), a->type);
  return build_select(rw, build_cmpf(rw, CMPF_OEQ, a, b), merged, picked);
}

// The unordered comparison picks `a` if either is a NaN.
static Value *float_extreme(Expander *expander) {
  Rewriter *rw = expander->rw;
  const Op *op = expander->op;
  bool keeps_nan = op_is(op, &arith_maximumf) || op_is(op, &arith_minimumf),
       is_maximum = op_is(op, &arith_maximumf) || op_is(op, &arith_maxnumf);
  Value *a = operand(op, 0), *b = operand(op, 1), *tested = keeps_nan ? b : a;
  Value *picked = build_select(rw, build_cmpf(rw, is_maximum ? CMPF_UGT : CMPF_ULT, a, b), a, b);
  if (keeps_nan && !(attr_int(op->props[0]) & FAST_NSZ)) picked = order_zeros(expander, is_maximum, picked);
  return build_select(rw, build_cmpf(rw, CMPF_UNO, tested, tested), b, picked);
}

const Expansion *find_expansion(const Expander *expander) {
  static const Expansion ceiling = {unsigned_ceiling, "expand-ceildivui",
                                    "Rounding up is one more than the quotient of one less."},
                         rounding = {signed_rounding, "expand-signed-division",
                                     "A truncating division is corrected by one where it is inexact."},
                         integers = {integer_extreme, "expand-min-max",
                                     "A minimum or maximum is a comparison and a select."},
                         floats = {float_extreme, "expand-float-min-max",
                                   "A comparison and a select, with more selects for NaN and for signed zeros."};
  const Op *op = expander->op;
  const OpDef *def = op->info->def;
  if (op->info->dialect != &arith_dialect || !op->operand_count) return NULL;
  if (def == &arith_maxsi || def == &arith_maxui || def == &arith_minsi || def == &arith_minui) return &integers;
  if (def == &arith_maximumf || def == &arith_minimumf || def == &arith_maxnumf || def == &arith_minnumf)
    return &floats;
  // The rest need constants in the operand's shape, and the result must have that shape too.
  Type type = operand_type(op, 0);
  if ((is_shaped(type) && !is_ranked(type)) ||
      with_element(op_context(op), type, element_type(result_type(op, 0))) != result_type(op, 0))
    return NULL;
  if (def == &arith_ceildivsi || def == &arith_floordivsi) return &rounding;
  return def == &arith_ceildivui ? &ceiling : find_conversion_expansion(expander);
}
