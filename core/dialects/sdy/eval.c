// On one device, sharding changes nothing.
#include "run/eval.h"

EVAL(sdy_identity, sdy_sharding_constraint, sdy_reshard, sdy_sharding_group) {
  return !step->op->result_count || set_result(in, 0, input(in, 0));
}

EVAL(sdy_manual_computation, sdy_manual_computation) {
  const Op *op = step->op;
  const Block *body = op_body(op, 0);
  if (!terms_equal(op_operand_types(op), types_of(run_context(in), body->arguments)) ||
      !terms_equal(op_result_types(op), op_operand_types(body->last)))
    return unsupported(in, "it needs more than one device");
  Carried values = take_inputs(in, (Span){0, op->operand_count});
  return run_region(in, 0, (Datums){0}, &values) && give_results(in, &values);
}
