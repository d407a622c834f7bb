// Comparisons and selects.
#include "dialects/arith/hooks.h"
#include "run/constant_fold.h"

// x <= x, and the like
FOLD(compare_with_itself, arith_cmpi) {
  enum { REFLEXIVE = 1 << CMPI_EQ | 1 << CMPI_SLE | 1 << CMPI_SGE | 1 << CMPI_ULE | 1 << CMPI_UGE };
  return operand(op, 0) == operand(op, 1) &&
         fold_to_constant(folder,
                          uniform_int_attr(folder->ctx, result_type(op, 0), (REFLEXIVE >> attr_int(op->props[0])) & 1));
}

// (b != false) = b, (ext(b) != 0) = b, (b == true) = b
FOLD(compare_boolean, arith_cmpi) {
  IntPredicate predicate = attr_int(op->props[0]);
  if (predicate > CMPI_NE || !attr_is_int(folder->constants[1], predicate == CMPI_EQ)) return false;
  Value *value = operand(op, 0);
  if (predicate == CMPI_NE && (defined_by(value, &arith_extsi) || defined_by(value, &arith_extui)))
    value = operand(value->op, 0);
  return is_int(element_type(value->type), 1) && fold_to_value(folder, value);
}

// (c < x) = (x > c)
FOLD(compare_constant_last, arith_cmpi) {
  if (!folder->constants[0] || folder->constants[1]) return false;
  op->props[0] = i64_attr(folder->ctx, swapped_predicate(attr_int(op->props[0])));
  op_set_operands(op, VALUES(operand(op, 1), operand(op, 0)));
  return true;
}

// Scalars only, as in MLIR. One NaN decides it, whatever the other operand is.
FOLD(compare_floats, arith_cmpf) {
  for (uint32_t side = 0; side < 2; side++) {
    Attr number = folder->constants[side];
    if (term_is(number, ATTR_FLOAT) && __builtin_isnan(attr_double(number)))
      return fold_to_constant(folder, bool_attr(folder->ctx, attr_int(op->props[0]) >= CMPF_UEQ));
  }
  return term_is(folder->constants[0], ATTR_FLOAT) && term_is(folder->constants[1], ATTR_FLOAT) &&
         fold_with_kernel(folder, op);
}

FOLD(select, arith_select) {
  Value *condition = operand(op, 0), *if_true = operand(op, 1), *if_false = operand(op, 2);
  const Attr *constants = folder->constants;
  if (if_true == if_false || attr_is_int(constants[0], 1)) return fold_to_value(folder, if_true);
  if (attr_is_int(constants[0], 0) || is_poison(constants[1])) return fold_to_value(folder, if_false);
  if (is_poison(constants[2])) return fold_to_value(folder, if_true);
  // select(c, true, false) = c
  if (is_int(if_true->type, 1) && attr_is_int(constants[1], 1) && attr_is_int(constants[2], 0))
    return fold_to_value(folder, condition);
  // select(a == b, a, b) = b
  const Op *test = defined_by(condition, &arith_cmpi);
  if (test && attr_int(test->props[0]) <= CMPI_NE &&
      ((operand(test, 0) == if_true && operand(test, 1) == if_false) ||
       (operand(test, 0) == if_false && operand(test, 1) == if_true)))
    return fold_to_value(folder, attr_int(test->props[0]) == CMPI_NE ? if_true : if_false);
  return term_is(constants[0], ATTR_DENSE) && fold_with_kernel(folder, op);
}
