// Identities of the arithmetic ops. Constants are on the right by now, or will be on the next try.
#include "dialects/arith/hooks.h"
#include "ir/fold.h"

static Value *lhs(const Op *op) { return operand(op, 0); }
static Value *rhs(const Op *op) { return operand(op, 1); }

static bool fold_to_int(Folder *folder, const Op *op, int64_t number) {
  return fold_to_constant(folder, uniform_int_attr(folder->ctx, result_type(op, folder->results.count), number));
}

// x - x = 0
FOLD(subtract_itself, arith_subi) { return lhs(op) == rhs(op) && fold_to_int(folder, op, 0); }

// x + 0 = x, and the like
FOLD(right_zero_is_neutral, arith_addi, arith_subi, arith_ori, arith_xori, arith_shli, arith_shrui, arith_shrsi,
     arith_maxui) {
  return attr_is_int(folder->constants[1], 0) && fold_to_value(folder, lhs(op));
}

// x * 0 = 0, and the like
FOLD(right_zero_absorbs, arith_muli, arith_andi, arith_minui) {
  return attr_is_int(folder->constants[1], 0) && fold_to_value(folder, rhs(op));
}

// x * 1 = x, x / 1 = x
FOLD(right_one_is_neutral, arith_muli, arith_divui, arith_divsi, arith_ceildivui, arith_ceildivsi, arith_floordivsi) {
  return attr_is_int(folder->constants[1], 1) && fold_to_value(folder, lhs(op));
}

// x % 1 = 0
FOLD(remainder_by_one, arith_remui, arith_remsi) {
  return attr_is_int(folder->constants[1], 1) && fold_to_int(folder, op, 0);
}

// x & -1 = x, x | -1 = -1, and the same for unsigned min and max
FOLD(right_all_ones, arith_andi, arith_minui, arith_ori, arith_maxui) {
  if (!attr_is_int(folder->constants[1], -1)) return false;
  if (op_is(op, &arith_ori)) return fold_to_constant(folder, folder->constants[1]);
  return fold_to_value(folder, op_is(op, &arith_maxui) ? rhs(op) : lhs(op));
}

// x ^ x = 0
FOLD(xor_with_itself, arith_xori) { return lhs(op) == rhs(op) && fold_to_int(folder, op, 0); }

// max(x, x) = x
FOLD(extreme_of_itself, arith_maxsi, arith_maxui, arith_minsi, arith_minui, arith_maximumf, arith_minimumf,
     arith_maxnumf, arith_minnumf) {
  return lhs(op) == rhs(op) && fold_to_value(folder, lhs(op));
}

// max(x, MAX) = MAX, max(x, MIN) = x
FOLD(signed_extreme_with_limit, arith_maxsi, arith_minsi) {
  uint32_t width = type_width(element_type(result_type(op, 0)));
  if (!folder->constants[1] || width == 0 || width > 64) return false;
  uint64_t lowest = 1ull << (width - 1);
  bool is_lowest = attr_is_int(folder->constants[1], (int64_t)lowest);
  if (!is_lowest && !attr_is_int(folder->constants[1], (int64_t)(lowest - 1))) return false;
  return fold_to_value(folder, is_lowest == op_is(op, &arith_maxsi) ? lhs(op) : rhs(op));
}

// (a - b) + b = a
FOLD(add_undoes_subtract, arith_addi) {
  for (uint32_t side = 0; side < 2; side++) {
    const Op *difference = defined_by(operand(op, side), &arith_subi);
    if (difference && rhs(difference) == operand(op, 1 - side)) return fold_to_value(folder, lhs(difference));
  }
  return false;
}

// The operand of `inner` beside `known`, or null.
static Value *other_operand(const Op *inner, const Value *known) {
  return !inner ? NULL : rhs(inner) == known ? lhs(inner) : lhs(inner) == known ? rhs(inner) : NULL;
}

// (a + b) - b = a
FOLD(subtract_undoes_add, arith_subi) {
  return fold_to_value(folder, other_operand(defined_by(lhs(op), &arith_addi), rhs(op)));
}

// (a ^ b) ^ b = a
FOLD(xor_undoes_xor, arith_xori) {
  return fold_to_value(folder, other_operand(defined_by(lhs(op), &arith_xori), rhs(op))) ||
         fold_to_value(folder, other_operand(defined_by(rhs(op), &arith_xori), lhs(op)));
}

// (a * b) / b = a, if the product does not overflow
FOLD(divide_undoes_multiply, arith_divui, arith_divsi) {
  const Op *product = defined_by(lhs(op), &arith_muli);
  return product && (attr_int(product->props[0]) & (op_is(op, &arith_divui) ? OVERFLOW_NUW : OVERFLOW_NSW)) &&
         fold_to_value(folder, other_operand(product, rhs(op)));
}

// x & ~x = 0, x | ~x = -1
FOLD(with_own_complement, arith_andi, arith_ori) {
  for (uint32_t side = 2; side--;) {
    const Op *complement = defined_by(operand(op, side), &arith_xori);
    if (complement && lhs(complement) == operand(op, 1 - side) && is_constant_int(rhs(complement), -1))
      return op_is(op, &arith_ori) ? fold_to_value(folder, rhs(complement)) : fold_to_int(folder, op, 0);
  }
  return false;
}

// a & (a & b) = a & b
FOLD(and_absorbs_and, arith_andi) {
  for (uint32_t side = 2; side--;)
    if (other_operand(defined_by(operand(op, side), &arith_andi), operand(op, 1 - side)))
      return fold_to_value(folder, operand(op, side));
  return false;
}

// x + 0 = x, with no carry
FOLD(carry_of_zero, arith_addui_extended) {
  return attr_is_int(folder->constants[1], 0) && fold_to_value(folder, lhs(op)) && fold_to_int(folder, op, 0);
}

// x * 0 = 0:0, and unsigned x * 1 = 0:x
FOLD(wide_product_by_unit, arith_mulsi_extended, arith_mului_extended) {
  if (attr_is_int(folder->constants[1], 0))
    return fold_to_constant(folder, folder->constants[1]) && fold_to_int(folder, op, 0);
  return op_is(op, &arith_mului_extended) && attr_is_int(folder->constants[1], 1) && fold_to_value(folder, lhs(op)) &&
         fold_to_int(folder, op, 0);
}

// -(-x) = x
FOLD(negation_of_negation, arith_negf) {
  const Op *inner = defined_by(lhs(op), &arith_negf);
  return inner && fold_to_value(folder, lhs(inner));
}

// x + -0 = x, x - 0 = x, x * 1 = x, x / 1 = x, maximum(x, -inf) = x, maxnum(x, NaN) = x
FOLD(float_neutral, arith_addf, arith_subf, arith_mulf, arith_divf, arith_maximumf, arith_minimumf, arith_maxnumf,
     arith_minnumf) {
  Attr number = folder->constants[1] ? uniform_value(folder->ctx, folder->constants[1]) : NULL;
  if (!number) return false;
  FloatParts parts = float_unpack(number->type->variant, load_float_bits(number->type, number->data));
  const OpDef *def = op->info->def;
  bool is_neutral;
  if (def == &arith_addf || def == &arith_subf)
    is_neutral = parts.category == CLASS_ZERO && parts.negative == (def == &arith_addf);
  else if (def == &arith_mulf || def == &arith_divf) is_neutral = number == float_attr(folder->ctx, number->type, 1);
  else if (def == &arith_maxnumf || def == &arith_minnumf) is_neutral = parts.category == CLASS_NAN;
  else is_neutral = parts.category == CLASS_INFINITE && parts.negative == (def == &arith_maximumf);
  if (is_neutral) return fold_to_value(folder, lhs(op));
  // x * 0 = 0, if neither NaN nor the sign of zero matters
  enum { RELAXED = FAST_NNAN | FAST_NSZ };
  return def == &arith_mulf && parts.category == CLASS_ZERO && (attr_int(op->props[0]) & RELAXED) == RELAXED &&
         fold_to_value(folder, rhs(op));
}
