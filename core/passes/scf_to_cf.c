#include "dialects/arith/arith.h"
#include "dialects/cf/cf.h"
#include "dialects/common/mixed.h"
#include "dialects/scf/scf.h"
#include "passes/legalize.h"
#include "passes/pass.h"

// Moves a region's blocks before `next`, turning each yield into a branch to `target`. Gives the entry.
static Block *inline_yielding(Rewriter *rw, Region *region, Block *next, Block *target) {
  Block *entry = region->first;
  FOR_EACH_BLOCK (block, region) {
    Op *yield = block->last;
    if (!op_is(yield, &scf_yield)) continue;
    rw_at_end(rw, block);
    build_br(rw, (Target){target, op_operands(yield)});
    rw_erase(rw, yield);
  }
  rw_move_blocks(rw, region, next->region, next);
  return entry;
}

// Whether the last increment could pass the type's largest value, as far as constants show.
static bool counter_wraps(const Op *op) {
  int64_t upper, step;
  uint32_t width = type_width(operand_type(op, FOR_STEP));
  if (width > 64 || width == 0 || !match_constant_int(operand(op, FOR_UPPER), &upper) ||
      !match_constant_int(operand(op, FOR_STEP), &step))
    return false;
  int64_t lower, trips;
  uint64_t largest = zero_extend(UINT64_MAX, width - !op->props[0]), stride = zero_extend(step, width);
  if (!for_trip_count(op, &trips) || !match_constant_int(operand(op, FOR_LOWER), &lower))
    return stride - 1 > zero_extend(largest - upper, width);
  return trips && stride > zero_extend(largest - (lower + (trips - 1) * stride), width);
}

static Value *next_counter(Rewriter *rw, const Op *op, Value *counter) {
  Value *upper = operand(op, FOR_UPPER), *step = operand(op, FOR_STEP),
        *next = build_binary(rw, &arith_addi, counter, step);
  if (!counter_wraps(op)) return next;
  return build_select(rw, build_cmpi(rw, CMPI_UGT, build_binary(rw, &arith_subi, upper, counter), step), next, upper);
}

static void lower_for(Rewriter *rw, Op *op, Block *start, Block *rest) {
  Block *header = op_body(op, 0), *body = rw_split_block(rw, header, header->first);
  Op *yield = op->regions->last->last;
  Value *counter = argument(header, 0);
  rw_at_end(rw, yield->block);
  Values carried = VALUES(next_counter(rw, op, counter)), inits = VALUES(operand(op, FOR_LOWER));
  PUSH_ALL(rw->ctx, carried, op_operands(yield));
  Op *back = build_br(rw, (Target){header, carried});
  rw_erase(rw, yield);
  // Annotations for LLVM belong to the branch that closes the loop.
  for (uint32_t i = 0; op->attributes && i < op->attributes->count; i += 2) {
    Attr value = op->attributes->items[i + 1];
    if (value->kind == ATTR_OPAQUE && str_is(term_text(value->items[0]), "llvm"))
      rw_set_attr(rw, back, op->attributes->items[i]->data, value);
  }
  rw_move_blocks(rw, op->regions, rest->region, rest);
  rw_at_end(rw, start);
  PUSH_ALL(rw->ctx, inits, op_group(op, "inits"));
  build_br(rw, (Target){header, inits});
  rw_at_end(rw, header);
  build_cond_br(rw, build_cmpi(rw, op->props[0] ? CMPI_ULT : CMPI_SLT, counter, operand(op, FOR_UPPER)), (Target){body},
                (Target){rest});
  rw_replace(rw, op, SLICE(header->arguments, 1, op->result_count));
}

static void lower_if(Rewriter *rw, Op *op, Block *start, Block *rest) {
  Block *join = rest;
  if (op->result_count) {
    join = rw_add_block(rw, rest->region, rest, op_result_types(op));
    build_br(rw, (Target){rest});
  }
  Block *then = inline_yielding(rw, &op->regions[0], join, join),
        *otherwise = inline_yielding(rw, &op->regions[1], join, join);
  rw_at_end(rw, start);
  build_cond_br(rw, operand(op, 0), (Target){then}, (Target){otherwise ? otherwise : join});
  rw_replace(rw, op, join->arguments);
}

static void lower_while(Rewriter *rw, Op *op, Block *start, Block *rest) {
  Block *before = op_body(op, 0), *after = op_body(op, 1);
  Op *condition = op->regions[0].last->last;
  // A body that only hands its arguments back needs no block.
  bool is_do_while = op_is(after->first, &scf_yield) && values_equal(op_operands(after->first), after->arguments);
  rw_move_blocks(rw, &op->regions[0], rest->region, rest);
  if (!is_do_while) inline_yielding(rw, &op->regions[1], rest, before);
  rw_at_end(rw, start);
  build_br(rw, (Target){before, op_operands(op)});
  Values forwarded = op_group(condition, "values");
  rw_at(rw, condition);
  build_cond_br(rw, operand(condition, 0), (Target){is_do_while ? before : after, forwarded}, (Target){rest});
  rw_erase(rw, condition);
  rw_replace(rw, op, forwarded);
}

static void replace_by_arguments(Rewriter *rw, Op *op, Block *rest) {
  for (uint32_t i = 0; i < op->result_count; i++) rw_add_argument(rw, rest, result_type(op, i));
  rw_replace(rw, op, rest->arguments);
}

static void lower_execute_region(Rewriter *rw, Op *op, Block *start, Block *rest) {
  Block *entry = inline_yielding(rw, op->regions, rest, rest);
  rw_at_end(rw, start);
  build_br(rw, (Target){entry});
  replace_by_arguments(rw, op, rest);
}

// MLIR switches on the low 32 bits, which sends an index of 2^32 to case 0.
static void lower_index_switch(Rewriter *rw, Op *op, Block *start, Block *rest) {
  Context *ctx = rw->ctx;
  Targets targets = {0};
  Terms cases = {0};
  PUSH(ctx, targets, {0});
  for (uint32_t i = 1; i < op->region_count; i++) {
    PUSH(ctx, targets, {inline_yielding(rw, &op->regions[i], rest, rest)});
    PUSH(ctx, cases, i64_attr(ctx, term_ints(op->props[0]).items[i - 1]));
  }
  targets.items[0].block = inline_yielding(rw, op->regions, rest, rest);
  rw_at_end(rw, start);
  build_switch(rw, build_cast(rw, &arith_index_cast, operand(op, 0), int_type(ctx, 64)), cases, targets);
  replace_by_arguments(rw, op, rest);
}

static void parallel_to_loops(Rewriter *rw, Op *op) {
  Context *ctx = rw->ctx;
  LoopBounds bounds = parallel_loop_bounds(op);
  Values lowers = mixed_to_values(rw, bounds.lowers), uppers = mixed_to_values(rw, bounds.uppers),
         steps = mixed_to_values(rw, bounds.steps);
  Values carried = op_group(op, "inits"), counters = {0}, results = carried;

  for (uint32_t i = 0; i < steps.count; i++) {
    Op *loop = build_for(rw, lowers.items[i], uppers.items[i], steps.items[i], carried);
    if (i) build_yield(rw, op_results(loop));
    else results = op_results(loop);
    carried = SLICE(op_body(loop, 0)->arguments, 1, carried.count);
    PUSH(ctx, counters, argument(op_body(loop, 0), 0));
    rw_at_end(rw, op_body(loop, 0));
  }
  Op *terminator = op->regions->last->last;
  Block *innermost = rw->at.block;
  Values reduced = {0};
  rw_inline_block(rw, op_body(op, 0), rw->at, counters);
  for (uint32_t i = 0; i < carried.count; i++) {
    Op *last = op_body(terminator, i)->last;
    rw_inline_block(rw, op_body(terminator, i), (InsertPoint){innermost, terminator},
                    VALUES(carried.items[i], operand(terminator, i)));
    PUSH(ctx, reduced, operand(last, 0));
    rw_erase(rw, last);
  }
  rw_before(rw, terminator);
  if (steps.count) build_yield(rw, reduced);
  rw_erase(rw, terminator);
  rw_replace(rw, op, results);
}

static bool is_parallel(void *state, Op *op) { return op_is(op, &scf_parallel) || op_is(op, &scf_forall); }

static bool lower_parallel(void *state, Rewriter *rw, Op *op) {
  if (op_is(op, &scf_forall) && op->result_count)
    return op_error(op, "has shared tensors; only a bufferized forall can become branches");
  if (op_body(op, 0)->arguments.count > MAX_NESTING)
    return limit_error(rw->ctx, op->location, "its loops would pass the limit of %d levels", MAX_NESTING);
  parallel_to_loops(rw, op);
  rw_done(rw, "parallel-to-loops", "A parallel loop becomes a nest of ordinary loops.");
  return true;
}

static const struct Lowering {
  const OpDef *def;
  void (*lower)(Rewriter *rw, Op *op, Block *start, Block *rest);
  const char *name, *explanation;
} lowerings[] = {
    {&scf_for, lower_for, "for-to-branches", "A block tests the counter; the body steps it and branches back."},
    {&scf_if, lower_if, "if-to-branches", "A conditional branch picks a block, and both branch to what follows."},
    {&scf_while, lower_while, "while-to-branches",
     "The condition becomes a conditional branch, and the body branches back."},
    {&scf_execute_region, lower_execute_region, "region-to-branches", "The region's blocks join those around it."},
    {&scf_index_switch, lower_index_switch, "switch-to-branches",
     "A switch picks a block, and each branches to what follows."},
};

static const struct Lowering *lowering_of(const Op *op) {
  for (uint32_t i = 0; i < COUNT_OF(lowerings); i++)
    if (op_is(op, lowerings[i].def)) return &lowerings[i];
  return NULL;
}

static bool is_structured(void *state, Op *op) { return lowering_of(op); }

static bool lower(void *state, Rewriter *rw, Op *op) {
  const Op *parent = op_parent(op);
  if (op_has(parent, SINGLE_BLOCK | GRAPH_REGIONS) && !lowering_of(parent))
    return op_error(op, "cannot become branches, because '%S' around it holds only one block", parent->info->name);
  const struct Lowering *lowering = lowering_of(op);
  Block *start = op->block;
  lowering->lower(rw, op, start, rw_split_block(rw, start, op));
  rw_done(rw, lowering->name, lowering->explanation);
  return true;
}

static bool run(Pass *pass) {
  if (!legalize_ops(pass->rw, ops_preorder(pass->op), &(Legalizer){is_parallel, lower_parallel})) return false;
  // Last op first, so that splitting a block moves each op only once.
  Ops ops = ops_preorder(pass->op), reversed = {0};
  while (ops.count--)
    if (ops.items[ops.count]->region_count) PUSH(pass->ctx, reversed, ops.items[ops.count]);
  return legalize_ops(pass->rw, reversed, &(Legalizer){is_structured, lower});
}

static const PassOption options[] = {
    {"allow-pattern-rollback", OPTION_BOOL, "true", "Accepted for MLIR's sake; the result is the same either way."},
    {0},
};

PASS(scf_to_cf, .name = "convert-scf-to-cf", .title = "SCFToControlFlowPass",
     .summary = "Turns loops and ifs into blocks and branches.", .options = options, .run = run);
