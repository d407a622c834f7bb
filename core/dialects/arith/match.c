#include "dialects/arith/hooks.h"
#include "ir/fold.h"

IntPredicate negated_predicate(IntPredicate predicate) {
  static const uint8_t negated[] = {CMPI_NE,  CMPI_EQ,  CMPI_SGE, CMPI_SGT, CMPI_SLE,
                                    CMPI_SLT, CMPI_UGE, CMPI_UGT, CMPI_ULE, CMPI_ULT};
  return negated[predicate];
}

IntPredicate swapped_predicate(IntPredicate predicate) {
  static const uint8_t swapped[] = {CMPI_EQ,  CMPI_NE,  CMPI_SGT, CMPI_SGE, CMPI_SLT,
                                    CMPI_SLE, CMPI_UGT, CMPI_UGE, CMPI_ULT, CMPI_ULE};
  return swapped[predicate];
}

bool attr_is_int(Attr constant, int64_t number) {
  int64_t actual;
  return constant && match_uniform_int(constant, &actual) &&
         !zero_extend((uint64_t)actual ^ (uint64_t)number, type_width(element_type(constant->type)));
}

bool is_constant_int(const Value *value, int64_t number) { return attr_is_int(constant_of(value), number); }

bool float_fits_in(Type narrow, Type wide) {
  const FloatFormat *from = &float_formats[narrow->variant], *to = &float_formats[wide->variant];
  return narrow == wide ||
         (to->specials == SPECIALS_IEEE && from->precision <= to->precision &&
          from->exponent_bits <= to->exponent_bits &&
          (from->exponent_bits < to->exponent_bits || from->specials == SPECIALS_IEEE || from->precision == 1));
}

Value *negated_condition(const Value *value) {
  const Op *negation = defined_by(value, &arith_xori);
  return negation && is_int(element_type(value->type), 1) && is_constant_int(operand(negation, 1), 1)
             ? operand(negation, 0)
             : NULL;
}

static bool has_promise(const Op *op, const char *name, int64_t flags) {
  return op_prop(op, name) && (attr_int(op_prop(op, name)) & flags);
}

// A constant, or something masked by one, that is less than the width.
static bool is_safe_shift(const Value *amount) {
  const Op *mask = defined_by(amount, &arith_andi);
  int64_t largest;
  return match_constant_int(mask ? operand(mask, 1) : amount, &largest) &&
         (uint64_t)largest < type_width(element_type(amount->type));
}

static bool can_make_poison(const Op *op) {
  bool is_shift = op_is(op, &arith_shli) || op_is(op, &arith_shrui) || op_is(op, &arith_shrsi);
  return op_is(op, &ub_poison) || op_is(op, &arith_fptosi) || op_is(op, &arith_fptoui) || op_prop(op, "isExact") ||
         has_promise(op, "overflowFlags", OVERFLOW_NSW | OVERFLOW_NUW) ||
         has_promise(op, "fastmath", FAST_NNAN | FAST_NINF) || (is_shift && !is_safe_shift(operand(op, 1)));
}

bool may_carry_poison(const Value *value) {
  const Op *nearest[64] = {defining_op(value)};
  for (uint32_t next = 0, count = nearest[0] != NULL; next < count; next++) {
    if (can_make_poison(nearest[next])) return true;
    for (uint32_t i = 0; i < nearest[next]->operand_count && count < COUNT_OF(nearest); i++)
      if (defining_op(operand(nearest[next], i))) nearest[count++] = operand(nearest[next], i)->op;
  }
  return false;
}
