#include "index/builtin.h"
#include "run/interpreter.h"

// Lowerings use it between types that are stored alike, such as ui8 and i8, or index and i64.
static Datum *cast_value(Interpreter *in, Datum *value, Type type) {
  if (type->kind < TYPE_DIALECT && datum_fits(value, type)) return value;
  Type from = value->element, to = stored_element(type);
  if (value->kind == DATUM_ARRAY && !is_memref(type) && is_integer_or_index(from) && is_integer_or_index(to) &&
      type_width(from) == type_width(to))
    return apply_kernel(in, KERNEL_CONVERT, to, DATUMS(value));
  unsupported(in, "no conversion to '%T' is known", type);
  return NULL;
}

EVAL(builtin_cast, builtin_unrealized_conversion_cast) {
  const Op *op = step->op;
  if (op->operand_count != op->result_count) return unsupported(in, "it does not map each operand to a result");
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!set_result(in, i, cast_value(in, input(in, i), result_type(op, i)))) return false;
  return true;
}
