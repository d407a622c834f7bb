// Conversions of conversions.
#include "dialects/arith/hooks.h"
#include "ir/fold.h"

static uint32_t width_of(const Value *value) { return type_width(element_type(value->type)); }

static bool read_from(Op *op, Value *source) {
  use_set(&op->operands[0], source);
  return true;
}

// ext(ext(x)) = ext(x)
FOLD(extension_of_extension, arith_extui, arith_extsi) {
  const Op *inner = defined_by(operand(op, 0), op->info->def);
  return inner && read_from(op, operand(inner, 0));
}

// Narrows what was widened: to the source itself, or straight from it if that is still a narrowing.
static bool skip_extension(Folder *folder, Op *op, Value *source) {
  if (width_of(source) > width_of(result(op, 0))) return read_from(op, source);
  return source->type == result_type(op, 0) && fold_to_value(folder, source);
}

// trunc(ext(x)) and trunc(trunc(x)). A promise holds for the merged truncation only if both made it.
FOLD(truncation_of_cast, arith_trunci) {
  const Op *inner = defining_op(operand(op, 0));
  if (op_is(inner, &arith_extui) || op_is(inner, &arith_extsi)) return skip_extension(folder, op, operand(inner, 0));
  if (!op_is(inner, &arith_trunci)) return false;
  op->props[0] =
      enum_attr(folder->ctx, &arith_overflow_term, attr_int(op->props[0]) & attr_int(inner->props[0]), false);
  return read_from(op, operand(inner, 0));
}

// truncf(extf(x)), if the extension lost nothing
FOLD(rounding_of_extension, arith_truncf) {
  const Op *inner = defined_by(operand(op, 0), &arith_extf);
  return inner && float_fits_in(element_type(operand_type(inner, 0)), element_type(operand_type(op, 0))) &&
         skip_extension(folder, op, operand(inner, 0));
}

static bool may_contract(const Op *op) {
  return op_prop(op, "fastmath") && (attr_int(op_prop(op, "fastmath")) & FAST_CONTRACT);
}

// extf(truncf(x)) = x, if both allow contraction
FOLD(extension_of_rounding, arith_extf) {
  const Op *inner = defined_by(operand(op, 0), &arith_truncf);
  return inner && operand_type(inner, 0) == result_type(op, 0) && may_contract(op) && may_contract(inner) &&
         fold_to_value(folder, operand(inner, 0));
}
