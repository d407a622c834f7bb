#include "run/eval.h"
#include "dialects/func/func.h"
#include "ir/symbol.h"

static Op *referenced_function(Step *step) {
  if (!step->prepared) step->prepared = lookup_symbol(step->op, step->op->props[0]);
  return step->prepared;
}

static bool call_with_operands(Interpreter *in, const Op *op, Op *function, uint32_t first) {
  Carried values = take_inputs(in, (Span){first, op->operand_count - first});
  return call_function(in, function, &values) && give_results(in, &values);
}

EVAL(func_call, func_call) { return call_with_operands(in, step->op, referenced_function(step), 0); }

EVAL(func_call_indirect, func_call_indirect) { return call_with_operands(in, step->op, input(in, 0)->function, 1); }

EVAL(func_constant, func_constant) {
  Datum *value = new_tuple(in, (Datums){0});
  value->kind = DATUM_FUNCTION;
  value->function = referenced_function(step);
  return set_result(in, 0, value);
}
