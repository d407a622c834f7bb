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
