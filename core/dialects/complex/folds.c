// Identities of complex algebra that rounding, infinities or the sign of zero can break need the fast-math flags that
// waive those.
#include "dialects/arith/arith.h"
#include "index/complex.h"
#include "run/constant_fold.h"

static bool allows(const Op *op, int64_t flags) { return (attr_int(op_prop(op, "fastmath")) & flags) == flags; }

static bool is_pair(Attr constant, double real, double imaginary) {
  return term_is(constant, ATTR_ARRAY) && constant->count == 2 && attr_double(constant->items[0]) == real &&
         attr_double(constant->items[1]) == imaginary;
}

FOLD(complex_part, complex_re, complex_im) {
  uint32_t index = op_is(op, &complex_im);
  if (term_is(folder->constants[0], ATTR_ARRAY)) return fold_with_kernel(folder, op);
  Op *create = defined_by(operand(op, 0), &complex_create);
  return create && fold_to_value(folder, operand(create, index));
}

FOLD(complex_own_parts, complex_create) {
  Op *real = defined_by(operand(op, 0), &complex_re), *imaginary = defined_by(operand(op, 1), &complex_im);
  return real && imaginary && operand(real, 0) == operand(imaginary, 0) && fold_to_value(folder, operand(real, 0));
}

FOLD(complex_twice, complex_neg, complex_conj) {
  Op *inner = defined_by(operand(op, 0), op->info->def);
  return inner && fold_to_value(folder, operand(inner, 0));
}

// exp(log(z)) = z. The reverse holds only for an imaginary part within pi of 0.
FOLD(complex_exp_of_log, complex_exp) {
  Op *inner = defined_by(operand(op, 0), &complex_log);
  return inner && allows(op, FAST_REASSOC | FAST_AFN) && fold_to_value(folder, operand(inner, 0));
}

// (a - b) + b = b + (a - b) = (a + b) - b = a
FOLD(complex_cancel, complex_add, complex_sub) {
  bool is_sum = op_is(op, &complex_add);
  for (uint32_t side = 0; side <= is_sum && allows(op, FAST_REASSOC | FAST_NSZ); side++) {
    Op *inner = defined_by(operand(op, side), is_sum ? &complex_sub : &complex_add);
    if (inner && operand(inner, 1) == operand(op, !side)) return fold_to_value(folder, operand(inner, 0));
  }
  return false;
}

// Adding +0, or subtracting -0, turns -0 into +0.
FOLD(complex_zero, complex_add, complex_sub) {
  Attr zero = folder->constants[1];
  if (!is_pair(zero, 0, 0)) return false;
  for (uint32_t i = 0; i < 2 && !allows(op, FAST_NSZ); i++)
    if (!__builtin_signbit(attr_double(zero->items[i])) == op_is(op, &complex_add)) return false;
  return fold_to_value(folder, operand(op, 0));
}

// The imaginary 0 meets the other operand's parts, which may be infinite or -0.
FOLD(complex_one, complex_mul, complex_div) {
  Attr left = folder->constants[0], right = folder->constants[1];
  if (!is_pair(right, 1, 0)) return false;
  bool is_unchanged =
      allows(op, FAST_NNAN | FAST_NSZ) ||
      (left && compute_constant(folder->ctx, op->info->def->kernel, result_type(op, 0), TERMS(left, right)) == left);
  return is_unchanged && fold_to_value(folder, operand(op, 0));
}

PATTERN(complex_part_of_negation, "A part of -(a + bi) is -a or -b.", complex_re, complex_im) {
  Op *negation = defined_by(operand(op, 0), &complex_neg);
  Op *create = negation ? defined_by(operand(negation, 0), &complex_create) : NULL;
  return create && rw_replace_one(rw, op, build_unary(rw, &arith_negf, operand(create, op_is(op, &complex_im))));
}

PATTERN(complex_merge_bitcasts, "Two bitcasts in a row are one.", complex_bitcast, arith_bitcast) {
  Op *inner = defined_by(operand(op, 0), &complex_bitcast);
  if (!inner && op_is(op, &complex_bitcast)) inner = defined_by(operand(op, 0), &arith_bitcast);
  if (!inner) return false;
  Type from = operand_type(inner, 0), to = result_type(op, 0);
  bool has_complex = is_complex(from) != is_complex(to) || (is_complex(from) && from == to);
  bool suits_arith = (is_signless(from) || is_float(from)) && (is_signless(to) || is_float(to));
  return (has_complex || suits_arith) &&
         rw_replace_one(rw, op, build_cast(rw, has_complex ? &complex_bitcast : &arith_bitcast, operand(inner, 0), to));
}
