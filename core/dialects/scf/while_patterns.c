#include "dialects/arith/arith.h"
#include "dialects/scf/scf.h"

enum { BEFORE, AFTER };

static Op *condition_of(const Op *loop) { return op_body(loop, BEFORE)->last; }
static Value *forwarded(const Op *loop, uint32_t index) { return operand(condition_of(loop), 1 + index); }
static Value *after_argument(const Op *loop, uint32_t index) { return argument(op_body(loop, AFTER), index); }

PATTERN(while_condition_holds, "The body of a while runs only when its condition is true.", scf_while) {
  Value *truth = NULL;
  for (uint32_t i = 0; i < op->result_count; i++) {
    if (forwarded(op, i) != operand(condition_of(op), 0) || !after_argument(op, i)->uses) continue;
    if (!truth) truth = build_int(rw, int_type(rw->ctx, 1), 1);
    rw_replace_uses(rw, after_argument(op, i), truth);
  }
  return truth;
}

PATTERN(while_comparison_holds, "A comparison in the body that repeats the loop's condition has a known result.",
        scf_while) {
  const Op *test = defined_by(operand(condition_of(op), 0), &arith_cmpi);
  uint64_t changes = rw->changes;
  for (uint32_t i = 0; test && i < op->result_count; i++)
    for (uint32_t side = 0; side < 2; side++) {
      if (forwarded(op, i) != operand(test, side)) continue;
      IntPredicate predicate = attr_int(test->props[0]);
      FOR_EACH_USE (use, after_argument(op, i)) {
        Op *again = use->owner;
        if (!op_is(again, &arith_cmpi) || operand(again, 1 - side) != operand(test, 1 - side)) continue;
        IntPredicate other = attr_int(again->props[0]);
        if (other == predicate || other == negated_predicate(predicate))
          rw_replace_one(rw, again, build_int(rw, result_type(again, 0), other == predicate));
      }
    }
  return rw->changes != changes;
}

PATTERN(while_align_arguments, "A while that forwards its own arguments in another order forwards them in order.",
        scf_while) {
  Context *ctx = rw->ctx;
  Block *before = op_body(op, BEFORE), *after = op_body(op, AFTER);
  uint32_t count = op->result_count;
  if (count != before->arguments.count) return false;
  bool *is_seen = TEMP(ctx, bool, count), is_aligned = true;
  for (uint32_t i = 0; i < count; i++) {
    const Value *value = forwarded(op, i);
    if (!value->is_argument || value->block != before || is_seen[value->index]) return false;
    is_seen[value->index] = true;
    is_aligned &= value->index == i;
  }
  if (is_aligned) return false;
  Op *aligned = BUILD(rw, &scf_while, .operands = op_operands(op), .types = op_operand_types(op));
  Block *body = rw_add_block(rw, &aligned->regions[AFTER], NULL, op_operand_types(op));
  Values results = {0}, arguments = {0};
  for (uint32_t i = 0; i < count; i++) {
    PUSH(ctx, results, result(aligned, forwarded(op, i)->index));
    PUSH(ctx, arguments, argument(body, forwarded(op, i)->index));
  }
  rw_set_group(rw, condition_of(op), "values", before->arguments);
  rw_move_blocks(rw, &op->regions[BEFORE], &aligned->regions[BEFORE], NULL);
  rw_inline_block(rw, after, (InsertPoint){body, NULL}, arguments);
  return rw_replace(rw, op, results);
}

// The values of the first region that `branch` uses, in order of use.
static Values captured_values(Context *ctx, const Op *branch) {
  Values captured = {0};
  PointerMap seen = {0};
  Ops inside = ops_postorder(branch);
  for (uint32_t i = 0; i < inside.count; i++)
    for (uint32_t j = 0; j < inside.items[i]->operand_count && inside.items[i]->block != op_body(branch, 1); j++) {
      Value *value = operand(inside.items[i], j);
      if (value_block(value) != branch->block || map_get(&seen, value)) continue;
      map_put(&ctx->memory, &seen, value, value);
      PUSH(ctx, captured, value);
    }
  map_free(&ctx->memory, &seen);
  return captured;
}

PATTERN(while_sink_if, "Work that is done only when the loop goes on moves into its body.", scf_while) {
  Context *ctx = rw->ctx;
  Op *condition = condition_of(op), *branch = condition->prev;
  if (!op_is(branch, &scf_if) || operand(branch, 0) != operand(condition, 0)) return false;
  Block *then = op_body(branch, 0), *otherwise = op_body(branch, 1), *after = op_body(op, AFTER);
  if (otherwise && otherwise->first != otherwise->last) return false;
  // Each place on its own, since one result may be forwarded twice.
  for (uint32_t i = 0; i < op->result_count; i++) {
    const Value *value = forwarded(op, i);
    if (defining_op(value) != branch) continue;
    rw_set_operand(rw, condition, 1 + i, operand(otherwise->last, value->index));
    rw_replace_uses(rw, after_argument(op, i), operand(then->last, value->index));
  }
  Values captured = captured_values(ctx, branch), values = op_group(condition, "values");
  PUSH_ALL(ctx, values, captured);
  Op *loop = rw_rebuild(rw, op, op_operands(op), types_of(ctx, values));
  rw_notify(rw, CHANGE_MODIFIED, loop);
  rw_set_group(rw, condition, "values", values);
  for (uint32_t i = 0; i < captured.count; i++) {
    Value *passed = rw_add_argument(rw, after, captured.items[i]->type);
    rw_replace_uses_in(rw, captured.items[i], passed, then->region);
    rw_replace_uses_in(rw, captured.items[i], passed, after->region);
  }
  rw_erase(rw, then->last);
  rw_inline_block(rw, then, (InsertPoint){after, after->first}, (Values){0});
  rw_erase(rw, branch);
  return rw_replace(rw, op, SLICE(op_results(loop), 0, op->result_count));
}
