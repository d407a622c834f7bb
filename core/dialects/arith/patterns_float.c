#include "dialects/arith/hooks.h"
#include "ir/fold.h"

#include <math.h>

// -a * -b = a * b
PATTERN(negations_cancel, "The signs of two negated operands cancel.", arith_mulf, arith_divf) {
  const Op *left = defined_by(operand(op, 0), &arith_negf), *right = defined_by(operand(op, 1), &arith_negf);
  return left && right &&
         rw_replace_op(rw, op,
                       BUILD(rw, op->info->def, .operands = VALUES(operand(left, 0), operand(right, 0)),
                             .attrs = ATTRS(NAMED("fastmath", op->props[0]))));
}

// Neither side is a NaN, so ordered and unordered predicates agree. In the order of FloatPredicate.
typedef enum { NEVER, EQUAL, GREATER, GREATER_EQUAL, LESS, LESS_EQUAL, NOT_EQUAL, ALWAYS } Comparison;

static Comparison without_nan(FloatPredicate predicate) {
  if (predicate >= CMPF_UNO) return predicate == CMPF_UNO ? NEVER : ALWAYS;
  return (Comparison)(predicate >= CMPF_UEQ ? predicate - CMPF_UEQ + EQUAL : predicate);
}

// The comparison with `bound` cut to an integer that gives the same answers for every integer from `low` to `high`.
static Comparison for_integers(Comparison comparison, double bound, double low, double high) {
  bool is_less = comparison == LESS || comparison == LESS_EQUAL,
       is_greater = comparison == GREATER || comparison == GREATER_EQUAL;
  if (comparison == NEVER || comparison == ALWAYS) return comparison;
  if (bound > high || bound < low)
    return comparison == NOT_EQUAL || (bound > high ? is_less : is_greater) ? ALWAYS : NEVER;
  if (bound == trunc(bound)) return comparison;
  if (is_less) return bound < 0 ? LESS : LESS_EQUAL;
  if (is_greater) return bound < 0 ? GREATER_EQUAL : GREATER;
  return comparison == NOT_EQUAL ? ALWAYS : NEVER;
}

PATTERN(compare_as_integers, "A converted integer is compared with a constant as an integer.", arith_cmpf) {
  const Op *conversion = defining_op(operand(op, 0));
  bool is_signed = op_is(conversion, &arith_sitofp);
  Attr constant = is_signed || op_is(conversion, &arith_uitofp) ? constant_of(operand(op, 1)) : NULL;
  if (!term_is(constant, ATTR_FLOAT) || type_width(constant->type) > 64) return false;
  Value *integer = operand(conversion, 0);
  const FloatFormat *format = &float_formats[constant->type->variant];
  int width = (int)type_width(integer->type), magnitude_bits = width - is_signed;
  double bound = attr_double(constant);
  if (isnan(bound) || width == 0 || width > 64 || (format->specials != SPECIALS_IEEE && width > format->precision))
    return false;
  // Near such a bound the conversion's rounding, or its overflow, matters.
  int exponent = isinf(bound) ? format->bias : ilogb(bound);
  if (width > format->precision &&
      (isinf(bound) ? exponent < magnitude_bits : exponent >= format->precision && exponent <= magnitude_bits))
    return false;
  double span = ldexp(1, magnitude_bits);
  Comparison comparison = for_integers(without_nan(attr_int(op->props[0])), bound, is_signed ? -span : 0, span - 1);
  if (comparison == NEVER || comparison == ALWAYS)
    return rw_replace_one(rw, op, build_int(rw, result_type(op, 0), comparison == ALWAYS));
  static const uint8_t predicates[][2] = {
      [EQUAL] = {CMPI_EQ, CMPI_EQ},  [GREATER] = {CMPI_UGT, CMPI_SGT},    [GREATER_EQUAL] = {CMPI_UGE, CMPI_SGE},
      [LESS] = {CMPI_ULT, CMPI_SLT}, [LESS_EQUAL] = {CMPI_ULE, CMPI_SLE}, [NOT_EQUAL] = {CMPI_NE, CMPI_NE}};
  Value *limit = build_int(rw, integer->type, bound < 0 ? (int64_t)bound : (int64_t)(uint64_t)bound);
  return rw_replace_one(rw, op, build_cmpi(rw, predicates[comparison][is_signed], integer, limit));
}
