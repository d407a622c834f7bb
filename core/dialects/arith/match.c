#include "dialects/arith/arith.h"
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

bool is_constant_int(const Value *value, int64_t number) {
  int64_t actual;
  return match_constant_int(value, &actual) &&
         !zero_extend((uint64_t)actual ^ (uint64_t)number, type_width(element_type(value->type)));
}

Value *negated_condition(const Value *value) {
  const Op *negation = defined_by(value, &arith_xori);
  return negation && is_int(element_type(value->type), 1) && is_constant_int(operand(negation, 1), 1)
             ? operand(negation, 0)
             : NULL;
}
