#include "dialects/arith/hooks.h"

// select(c, a, select(c, b, d)) = select(c, a, d)
PATTERN(select_on_same_condition, "Inside one arm of a select, its condition is known.", arith_select) {
  for (uint32_t arm = 2; arm > 0; arm--) {
    const Op *inner = defined_by(operand(op, arm), &arith_select);
    if (!inner || operand(inner, 0) != operand(op, 0)) continue;
    return rw_replace_one(
        rw, op, build_select(rw, operand(op, 0), operand(arm == 1 ? inner : op, 1), operand(arm == 2 ? inner : op, 2)));
  }
  return false;
}

// select(!c, a, b) = select(c, b, a)
PATTERN(select_on_negation, "A select on a negated condition swaps its arms.", arith_select) {
  Value *condition = negated_condition(operand(op, 0));
  return condition && !is_shaped(condition->type) &&
         rw_replace_one(rw, op, build_select(rw, condition, operand(op, 2), operand(op, 1)));
}

// select(c, 1, 0) = extui(c), select(c, 0, 1) = extui(!c)
PATTERN(select_of_one_and_zero, "Selecting between 1 and 0 is the condition, extended.", arith_select) {
  Value *condition = operand(op, 0);
  Type type = result_type(op, 0);
  if (!is_integer(type)) return false;
  bool is_negated = is_constant_int(operand(op, 1), 0);
  if (!is_constant_int(operand(op, 1), !is_negated) || !is_constant_int(operand(op, 2), is_negated) ||
      type_width(type) == 0)
    return false;
  if (is_negated)
    condition =
        build_binary(rw, &arith_xori, condition, is_int(type, 1) ? operand(op, 2) : build_int(rw, condition->type, 1));
  return rw_replace_one(rw, op, is_int(type, 1) ? condition : build_cast(rw, &arith_extui, condition, type));
}
