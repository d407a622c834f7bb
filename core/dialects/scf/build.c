#include "dialects/scf/scf.h"

static Op *with_body(Rewriter *rw, Op *op, uint32_t region, Terms arguments) {
  InsertPoint after = rw->at;
  rw_add_block(rw, &op->regions[region], NULL, arguments);
  rw->at = after;
  return op;
}

Op *build_for(Rewriter *rw, Value *lower, Value *upper, Value *step, Values inits) {
  Context *ctx = rw->ctx;
  Values operands = VALUES(lower, upper, step);
  Terms types = types_of(ctx, inits), arguments = TERMS(lower->type);
  PUSH_ALL(ctx, operands, inits);
  PUSH_ALL(ctx, arguments, types);
  return with_body(rw, BUILD(rw, &scf_for, .operands = operands, .types = types), 0, arguments);
}

Op *build_if(Rewriter *rw, Value *condition, Terms types, bool has_else) {
  Op *op = with_body(rw, BUILD(rw, &scf_if, .operands = VALUES(condition), .types = types), 0, (Terms){0});
  return has_else ? with_body(rw, op, 1, (Terms){0}) : op;
}

Op *build_while(Rewriter *rw, Values inits, Terms types) {
  Op *op = BUILD(rw, &scf_while, .operands = inits, .types = types);
  return with_body(rw, with_body(rw, op, 0, types_of(rw->ctx, inits)), 1, types);
}

Op *build_index_switch(Rewriter *rw, Value *index, Ints cases, Terms types) {
  Op *op = BUILD(rw, &scf_index_switch, .operands = VALUES(index), .types = types, .regions = cases.count + 1,
                 .attrs = ATTRS(NAMED("cases", i64s_attr(rw->ctx, cases))));
  for (uint32_t i = 0; i < op->region_count; i++) with_body(rw, op, i, (Terms){0});
  return op;
}

Op *build_parallel(Rewriter *rw, Values lowers, Values uppers, Values steps, Values inits) {
  Context *ctx = rw->ctx;
  Values operands = {0}, groups[] = {lowers, uppers, steps, inits};
  for (uint32_t i = 0; i < COUNT_OF(groups); i++) PUSH_ALL(ctx, operands, groups[i]);
  Op *op = BUILD(rw, &scf_parallel, .operands = operands, .types = types_of(ctx, inits),
                 .segments = INTS(lowers.count, uppers.count, steps.count, inits.count));
  return with_body(rw, op, 0, types_of(ctx, steps));
}

Op *build_yield(Rewriter *rw, Values values) { return BUILD(rw, &scf_yield, .operands = values); }

static FoldedList bound_list(const Op *op, const char *group, const char *property) {
  Context *ctx = op_context(op);
  Values values = op_group(op, group);
  Attr constants = op_prop(op, property);
  FoldedList list = {0};
  for (uint32_t i = 0, next = 0; i < (constants ? term_ints(constants).count : values.count); i++) {
    int64_t constant = constants ? term_ints(constants).items[i] : DYNAMIC;
    PUSH(ctx, list,
         constant == DYNAMIC ? (Folded){.value = values.items[next++]} : (Folded){index_attr(ctx, constant)});
  }
  return list;
}

LoopBounds parallel_loop_bounds(const Op *op) {
  return (LoopBounds){bound_list(op, "lowers", "staticLowerBound"), bound_list(op, "uppers", "staticUpperBound"),
                      bound_list(op, "steps", "staticStep")};
}
