#include "index/builtin.h"
#include "ir/fold.h"

static bool verify_module(Op *op) {
  for (uint32_t i = 0; op->attributes && i < op->attributes->count; i += 2) {
    Str name = term_text(op->attributes->items[i]);
    if (str_find(name, str(".")) < 0)
      return op_error(op, "can only contain attributes with dialect-prefixed names, found: '%S'", name);
  }
  return true;
}

DIALECT(builtin, "Modules, and casts between type systems.");

OP(builtin, module, "A container for functions and other top-level ops.",
   .signature = "; sym_name?: name, sym_visibility?: string; body!", .format = "{{ $sym_name}}%attributes $body",
   .traits = ISOLATED | NO_TERMINATOR | SINGLE_BLOCK | GRAPH_REGIONS | NO_REGION_ARGUMENTS | SYMBOL | SYMBOL_TABLE |
             AFFINE_SCOPE,
   .default_dialect = "builtin", .verify = verify_module);

static bool verify_cast(Op *op) {
  return op->result_count || op_error(op, "expected at least one result for cast operation");
}

OP(builtin, unrealized_conversion_cast, "Stands for a conversion that a later pass will provide.",
   .signature = "inputs*: any -> outputs*: any", .format = "{{ $inputs : %type(inputs)}} to %type(outputs)%attrs",
   .traits = PURE | CAST, .verify = verify_cast);

// cast(cast(x)) = x, where the two undo each other
FOLD(cast_round_trip, builtin_unrealized_conversion_cast) {
  Op *inner = op->operand_count ? defined_by(operand(op, 0), &builtin_unrealized_conversion_cast) : NULL;
  if (!inner || terms_equal(op_operand_types(op), op_result_types(op)) ||
      !values_equal(op_results(inner), op_operands(op)) || !terms_equal(op_operand_types(inner), op_result_types(op)))
    return false;
  for (uint32_t i = 0; i < inner->operand_count; i++) fold_to_value(folder, operand(inner, i));
  return true;
}
