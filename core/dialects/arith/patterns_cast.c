#include "dialects/arith/hooks.h"

static uint32_t width_of(const Value *value) { return type_width(element_type(value->type)); }

static bool replace_with_cast(Rewriter *rw, Op *op, const OpDef *def, const Op *inner) {
  return rw_replace_one(rw, op, build_cast(rw, def, operand(inner, 0), result_type(op, 0)));
}

// Only if the type in between holds every bit.
PATTERN(index_round_trip, "A cast to or from index and back, that loses no bits, is the value itself.",
        arith_index_cast, arith_index_castui) {
  const Op *inner = defined_by(operand(op, 0), op->info->def);
  return inner && operand_type(inner, 0) == result_type(op, 0) && width_of(operand(op, 0)) >= width_of(result(op, 0)) &&
         rw_replace_one(rw, op, operand(inner, 0));
}

PATTERN(index_cast_of_extension, "A cast to index extends by itself.", arith_index_cast, arith_index_castui) {
  const Op *inner = defined_by(operand(op, 0), op_is(op, &arith_index_cast) ? &arith_extsi : &arith_extui);
  return inner && replace_with_cast(rw, op, op->info->def, inner);
}

PATTERN(bitcast_of_bitcast, "Two bitcasts in a row are one.", arith_bitcast) {
  const Op *inner = defined_by(operand(op, 0), &arith_bitcast);
  return inner && replace_with_cast(rw, op, &arith_bitcast, inner);
}

PATTERN(sign_extend_zero_extension, "A value that was extended with zeros has no sign to extend.", arith_extsi) {
  const Op *inner = defined_by(operand(op, 0), &arith_extui);
  return inner && replace_with_cast(rw, op, &arith_extui, inner);
}

PATTERN(shorten_extension, "Extending and then truncating less is one extension.", arith_trunci) {
  const Op *inner = defining_op(operand(op, 0));
  return (op_is(inner, &arith_extsi) || op_is(inner, &arith_extui)) &&
         width_of(result(op, 0)) > width_of(operand(inner, 0)) && replace_with_cast(rw, op, inner->info->def, inner);
}

// The bits that are dropped change from copies of the sign to zeros, so `nsw` cannot stay.
PATTERN(high_bits_need_no_sign, "When only the high bits are kept, it does not matter what the shift fills with.",
        arith_trunci) {
  const Op *shift = defined_by(operand(op, 0), &arith_shrsi);
  if (!shift || !is_constant_int(operand(shift, 1), width_of(operand(op, 0)) - width_of(result(op, 0)))) return false;
  Op *logical =
      BUILD(rw, &arith_shrui, .operands = op_operands(shift), .attrs = ATTRS(NAMED("isExact", shift->props[0])));
  Attr flags = enum_attr(rw->ctx, &arith_overflow_term, attr_int(op->props[0]) & OVERFLOW_NUW, false);
  return rw_replace_op(rw, op,
                       BUILD(rw, &arith_trunci, .operands = op_results(logical), .types = op_result_types(op),
                             .attrs = ATTRS(NAMED("overflowFlags", flags))));
}

// Rounding twice can differ from rounding once, so the first conversion must be exact.
PATTERN(convert_straight_to_narrow, "An exact conversion to a float that is then rounded is one conversion.",
        arith_truncf) {
  const Op *inner = defining_op(operand(op, 0));
  if ((!op_is(inner, &arith_sitofp) && !op_is(inner, &arith_uitofp)) || op_prop(op, "roundingmode")) return false;
  uint32_t magnitude_bits = width_of(operand(inner, 0)) - op_is(inner, &arith_sitofp);
  return magnitude_bits <= float_formats[element_type(operand_type(op, 0))->variant].precision &&
         replace_with_cast(rw, op, inner->info->def, inner);
}
