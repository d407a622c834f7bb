#include "dialects/scf/hooks.h"
#include "ir/verifier.h"

static Terms argument_types(const Op *op, uint32_t region, uint32_t first) {
  Values arguments = op_body(op, region)->arguments;
  return types_of(op_context(op), SLICE(arguments, first, arguments.count - first));
}

static bool verify_inits(Op *op, uint32_t counters) {
  Terms inits = types_of(op_context(op), op_group(op, "inits"));
  return verify_same_types(op, inits, "initial values", op_result_types(op), "results") &&
         verify_same_types(op, argument_types(op, 0, counters), "loop-carried arguments", inits, "initial values");
}

bool scf_verify_for(Op *op) {
  return op->operand_count - FOR_FIRST_INIT == op->result_count ||
         op_error(op, "mismatch in number of loop-carried values and defined values");
}

bool scf_verify_yields(Op *op) {
  for (uint32_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op->regions[i])
      if (op_is(block->last, &scf_yield) &&
          !verify_same_types(op, op_operand_types(block->last), "yielded values", op_result_types(op), "results"))
        return report(op_context(op), SEVERITY_NOTE, block->last->location, "see the yield here");
  return true;
}

bool scf_verify_for_body(Op *op) {
  const Block *body = op_body(op, 0);
  if (!body->arguments.count || argument(body, 0)->type != operand_type(op, FOR_STEP))
    return op_error(op, "expected induction variable to be same type as bounds and step");
  return verify_inits(op, 1) && scf_verify_yields(op);
}

bool scf_verify_if(Op *op) {
  return !op->result_count || op_body(op, 1) || op_error(op, "must have an else block if defining values");
}

bool scf_verify_while(Op *op) {
  Op *condition = op_body(op, 0)->last, *yield = op_body(op, 1)->last;
  if (!op_is(condition, &scf_condition))
    return op_error(op, "expects the 'before' region to terminate with 'scf.condition'");
  if (!op_is(yield, &scf_yield)) return op_error(op, "expects the 'after' region to terminate with 'scf.yield'");
  if (!verify_op_alone(condition)) return false;
  Terms before = argument_types(op, 0, 0), forwarded = types_of(op_context(op), op_group(condition, "values"));
  return verify_same_types(op, op_operand_types(op), "initial values", before, "arguments of the 'before' region") &&
         verify_same_types(op, forwarded, "values in scf.condition", op_result_types(op), "results") &&
         verify_same_types(op, forwarded, "values in scf.condition", argument_types(op, 1, 0),
                           "arguments of the 'after' region") &&
         verify_same_types(op, op_operand_types(yield), "yielded values", before, "arguments of the 'before' region");
}

static int compare_ints(const void *a, const void *b) { return *(const int64_t *)a < *(const int64_t *)b ? -1 : 1; }

bool scf_verify_index_switch(Op *op) {
  Ints cases = {0};
  PUSH_ALL(op_context(op), cases, term_ints(op->props[0]));
  if (cases.count != op->region_count - 1)
    return op_error(op, "has %d case regions but %d case values", op->region_count - 1, cases.count);
  sort_items(&op_context(op)->memory, cases.items, cases.count, sizeof(int64_t), compare_ints);
  for (uint32_t i = 1; i < cases.count; i++)
    if (cases.items[i] == cases.items[i - 1]) return op_error(op, "has duplicate case value: %D", cases.items[i]);
  return scf_verify_yields(op);
}

bool scf_verify_execute_region(Op *op) {
  return op_body(op, 0) || op_error(op, "region needs to have at least one block");
}

static bool verify_counters(Op *op, uint32_t count, uint32_t others) {
  const Block *body = op_body(op, 0);
  if (body->arguments.count != count + others) return op_error(op, "region expects %d arguments", count + others);
  for (uint32_t i = 0; i < count; i++)
    if (!is_index(argument(body, i)->type))
      return op_error(op, "expects arguments for the induction variable to be of index type");
  return true;
}

bool scf_verify_parallel(Op *op) {
  Values steps = op_group(op, "steps");
  if (!steps.count || op_span(op, "lowers").count != steps.count || op_span(op, "uppers").count != steps.count)
    return op_error(op, "needs at least one, and equally many, lower bounds, upper bounds and steps");
  int64_t step;
  for (uint32_t i = 0; i < steps.count; i++)
    if (match_constant_int(steps.items[i], &step) && step <= 0)
      return op_error(op, "constant step operand must be positive");
  if (!verify_counters(op, steps.count, 0)) return false;
  Op *reduce = op_body(op, 0)->last;
  if (!op_is(reduce, &scf_reduce)) return op_error(op, "expects body to terminate with 'scf.reduce'");
  if (reduce->operand_count != op->result_count)
    return op_error(op, "has %d results, but %d reductions", op->result_count, reduce->operand_count);
  return verify_same_types(op, types_of(op_context(op), op_group(op, "inits")), "initial values", op_result_types(op),
                           "results") &&
         verify_same_types(reduce, op_operand_types(reduce), "operands", op_result_types(op), "results of the loop");
}

bool scf_verify_reduce(Op *op) {
  if (op->region_count != op->operand_count)
    return op_error(op, "has %d operands, but %d reduction regions", op->operand_count, op->region_count);
  for (uint32_t i = 0; i < op->region_count; i++) {
    if (!terms_equal(argument_types(op, i, 0), TERMS(operand_type(op, i), operand_type(op, i))))
      return op_error(op, "expected two block arguments with type '%T' in reduction region #%d", operand_type(op, i),
                      i);
    if (!op_is(op_body(op, i)->last, &scf_reduce__return))
      return op_error(op, "reduction bodies must be terminated with an 'scf.reduce.return' op");
  }
  return true;
}

bool scf_verify_reduce_return(Op *op) {
  return !op->block->arguments.count || operand_type(op, 0) == argument(op->block, 0)->type ||
         op_error(op, "must have type '%T' (the type of the reduction inputs)", argument(op->block, 0)->type);
}

bool scf_verify_forall(Op *op) {
  static const char *const lists[][2] = {
      {"lowers", "staticLowerBound"}, {"uppers", "staticUpperBound"}, {"steps", "staticStep"}};
  uint32_t rank = term_ints(op_prop(op, "staticUpperBound")).count;
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
    Ints constants = term_ints(op_prop(op, lists[i][1]));
    if (constants.count != rank || dynamic_count(constants) != op_span(op, lists[i][0]).count)
      return op_error(op, "expected %d entries in '%s', with an operand for each dynamic one", rank, lists[i][1]);
  }
  return verify_counters(op, rank, op_span(op, "inits").count) && verify_inits(op, rank);
}

bool scf_verify_in_parallel(Op *op) {
  const Op *forall = op_parent(op);
  FOR_EACH_OP (inner, op_body(op, 0)) {
    if (!op_is_registered(inner) || !str_is(inner->info->name, "tensor.parallel_insert_slice") ||
        inner->operand_count < 2)
      continue;
    const Value *destination = operand(inner, 1);
    if (!destination->is_argument || block_parent(destination->block) != forall || is_index(destination->type))
      return op_error(inner, "may only insert into an output block argument");
  }
  return true;
}
