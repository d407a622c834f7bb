#include "dialects/arith/hooks.h"
#include "ir/fold.h"

bool arith_verify_constant(Op *op) {
  Attr value = op->props[0];
  Type type = result_type(op, 0);
  if (is_integer(type) && !is_signless(type)) return op_error(op, "integer return type must be signless");
  if (value->kind != ATTR_INTEGER && value->kind != ATTR_FLOAT && !is_elements(value))
    return op_error(op, "value must be an integer, float, or elements attribute");
  return !scalable_mask(type) || is_splat(value) ||
         op_error(op,
                  "initializing scalable vectors with elements attribute is not supported unless it's a vector splat");
}

bool arith_verify_select(Op *op) {
  Type condition = operand_type(op, 0), type = result_type(op, 0);
  if (is_int(condition, 1)) return true;
  if (!is_tensor(type) && !is_vector(type))
    return op_error(op, "expected condition to be a signless i1, but got '%T'", condition);
  Type wanted = with_element(op_context(op), type, condition->type);
  return condition == wanted ||
         op_error(op, "expected condition type to have the same shape as the result type, expected '%T', but got '%T'",
                  wanted, condition);
}

static bool incompatible(Op *op) {
  return op_error(op, "operand type '%T' and result type '%T' are cast incompatible", operand_type(op, 0),
                  result_type(op, 0));
}

// Tensors must agree in their very sizes and encodings, where other ops take compatible shapes.
bool arith_verify_cast(Op *op) {
  Type from = operand_type(op, 0), to = result_type(op, 0);
  if (term_is(from, TYPE_TENSOR) && term_is(to, TYPE_TENSOR) &&
      (!ints_equal(type_shape(from), type_shape(to)) || tensor_encoding(from) != tensor_encoding(to)))
    return op_error(op, "failed to verify that input and output have the same tensor dimensions");
  return (is_memref(from) == is_memref(to) && types_have_compatible_shapes(from, to)) || incompatible(op);
}

static int64_t width_change(const Op *op) {
  return (int64_t)type_width(element_type(result_type(op, 0))) - type_width(element_type(operand_type(op, 0)));
}

bool arith_verify_extension(Op *op) { return arith_verify_cast(op) && (width_change(op) > 0 || incompatible(op)); }
bool arith_verify_truncation(Op *op) { return arith_verify_cast(op) && (width_change(op) < 0 || incompatible(op)); }
bool arith_verify_bitcast(Op *op) { return arith_verify_cast(op) && (width_change(op) == 0 || incompatible(op)); }

bool arith_verify_index_cast(Op *op) {
  return arith_verify_cast(op) &&
         (is_index(element_type(operand_type(op, 0))) != is_index(element_type(result_type(op, 0))) ||
          incompatible(op));
}

bool arith_unsigned_division_is_safe(Op *op) {
  int64_t divisor;
  return match_constant_int(operand(op, 1), &divisor) && divisor != 0;
}

// The minimum divided by -1 overflows. In i1, -1 is true.
bool arith_signed_division_is_safe(Op *op) {
  int64_t divisor;
  return match_constant_int(operand(op, 1), &divisor) && divisor != 0 &&
         sign_extend(divisor, type_width(element_type(result_type(op, 0)))) != -1;
}
