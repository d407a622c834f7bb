#include "dialects/arith/arith.h"
#include "dialects/scf/scf.h"
#include "dialects/tensor/tensor.h"

static bool has_trips(LoopBounds bounds, uint32_t dimension, int64_t wanted) {
  int64_t trips;
  return loop_trip_count(bounds.lowers.items[dimension], bounds.uppers.items[dimension], bounds.steps.items[dimension],
                         false, &trips) &&
         trips == wanted;
}

static void append_dimension(Context *ctx, LoopBounds *to, LoopBounds from, uint32_t dimension) {
  PUSH(ctx, to->lowers, from.lowers.items[dimension]);
  PUSH(ctx, to->uppers, from.uppers.items[dimension]);
  PUSH(ctx, to->steps, from.steps.items[dimension]);
}

// A loop like `op`, with other bounds and initial values, and no body yet.
static Op *build_like(Rewriter *rw, const Op *op, LoopBounds bounds, Values inits) {
  static const char *const properties[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
  Context *ctx = rw->ctx;
  OpState state = op_state_of(op);
  FoldedList lists[] = {bounds.lowers, bounds.uppers, bounds.steps};
  Ints segments = {0};
  state.operands = (Values){0};
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
    Values values = mixed_dynamics(ctx, lists[i]);
    PUSH_ALL(ctx, state.operands, values);
    PUSH(ctx, segments, values.count);
    if (op_is(op, &scf_forall)) state_set_prop(&state, properties[i], i64s_attr(ctx, mixed_statics(ctx, lists[i])));
  }
  PUSH_ALL(ctx, state.operands, inits);
  PUSH(ctx, segments, inits.count);
  state_set_segments(&state, segments);
  state.types = types_of(ctx, inits);
  return build_state(rw, &state);
}

static Op *rebuild(Rewriter *rw, Op *op, LoopBounds bounds, Values inits) {
  Op *loop = build_like(rw, op, bounds, inits);
  rw_move_blocks(rw, op->regions, loop->regions, NULL);
  return loop;
}

static Value *shared_argument(const Op *forall, uint32_t index) {
  const Block *body = op_body(forall, 0);
  return argument(body, body->arguments.count - forall->result_count + index);
}

// The writes in its terminator, in order.
static Block *writes_of(const Op *forall) { return op_body(op_body(forall, 0)->last, 0); }

static bool is_write_to(const Op *forall, const Use *use) {
  return use->owner->block == writes_of(forall) && use_index(use) == 1;
}

static bool is_mapped(const Op *op) { return term_items(op_prop(op, "mapping")).count; }

PATTERN(dim_of_forall, "A forall's result has the sizes of its shared tensor.", tensor_dim) {
  const Op *forall = defined_by(operand(op, 0), &scf_forall);
  if (forall) rw_set_operand(rw, op, 0, op_group(forall, "inits").items[operand(op, 0)->index]);
  return forall;
}

PATTERN(forall_absorbs_cast, "A forall works on a shared tensor in its more exact type.", scf_forall) {
  Values inits = op_group(op, "inits"), sources = op_group(op, "inits");
  for (uint32_t i = 0; i < inits.count; i++)
    if (more_static_source(inits.items[i])) sources.items[i] = more_static_source(inits.items[i]);
  if (values_equal(inits, sources)) return false;
  Op *loop = rebuild(rw, op, parallel_loop_bounds(op), sources);
  Values results = op_results(loop);
  rw_at_start(rw, op_body(loop, 0));
  for (uint32_t i = 0; i < inits.count; i++) {
    Value *shared = shared_argument(loop, i);
    if (inits.items[i] == sources.items[i]) continue;
    rw_set_type(rw, shared, sources.items[i]->type);
    Value *cast = cast_shaped(rw, shared, inits.items[i]->type);
    FOR_EACH_USE (use, shared)
      if (use->owner != defining_op(cast) && !is_write_to(loop, use))
        rw_set_operand(rw, use->owner, use_index(use), cast);
  }
  rw_after(rw, loop);
  for (uint32_t i = 0; i < inits.count; i++) results.items[i] = cast_shaped(rw, results.items[i], inits.items[i]->type);
  return rw_replace(rw, op, results);
}

PATTERN(forall_constant_bounds, "Constant bounds and steps are written in the loop itself.", scf_forall) {
  LoopBounds bounds = parallel_loop_bounds(op);
  bool changed = fold_mixed_constants(rw->ctx, bounds.lowers, INT64_MIN + 1);
  changed |= fold_mixed_constants(rw->ctx, bounds.uppers, INT64_MIN + 1);
  changed |= fold_mixed_constants(rw->ctx, bounds.steps, INT64_MIN + 1);
  return changed && rw_replace_op(rw, op, rebuild(rw, op, bounds, op_group(op, "inits")));
}

static bool keeps_shared(const Op *forall, uint32_t index) {
  bool is_written = false;
  FOR_EACH_USE (use, shared_argument(forall, index)) is_written |= is_write_to(forall, use);
  return is_written && result(forall, index)->uses;
}

PATTERN(forall_drop_shared, "A shared tensor that is never written, or whose result is unused, need not be shared.",
        scf_forall) {
  Values inits = op_group(op, "inits"), kept = {0};
  bool *keeps = TEMP(rw->ctx, bool, inits.count);
  for (uint32_t i = 0; i < inits.count; i++)
    if ((keeps[i] = keeps_shared(op, i))) PUSH(rw->ctx, kept, inits.items[i]);
  if (kept.count == inits.count) return false;
  uint32_t rank = op_body(op, 0)->arguments.count - inits.count;
  for (uint32_t i = inits.count; i--;) {
    if (keeps[i]) continue;
    Value *shared = argument(op_body(op, 0), rank + i);
    FOR_EACH_OP (write, writes_of(op))
      if (write->operand_count > 1 && operand(write, 1) == shared) rw_erase(rw, write);
    rw_replace_uses(rw, shared, inits.items[i]);
    rw_erase_argument(rw, op_body(op, 0), rank + i);
  }
  const Op *loop = rebuild(rw, op, parallel_loop_bounds(op), kept);
  for (uint32_t i = 0, next = 0; i < inits.count; i++)
    if (keeps[i]) inits.items[i] = result(loop, next++);
  return rw_replace(rw, op, inits);
}

// Runs the one iteration's reductions, or its writes, on the initial values.
static bool inline_only_iteration(Rewriter *rw, Op *op) {
  Block *body = op_body(op, 0);
  Op *terminator = body->last;
  Values results = op_group(op, "inits"), arguments = op_is(op, &scf_forall) ? op_group(op, "inits") : (Values){0};
  while (body->first != terminator) rw_move(rw, body->first);
  for (uint32_t i = 0; op_is(op, &scf_parallel) && i < results.count; i++) {
    Op *last = op_body(terminator, i)->last;
    rw_inline_block(rw, op_body(terminator, i), rw->at, VALUES(results.items[i], operand(terminator, i)));
    results.items[i] = operand(last, 0);
    rw_erase(rw, last);
  }
  if (op_is(op, &scf_forall))
    FOR_EACH_OP (write, writes_of(op)) {
      Value **whole = &results.items[operand(write, 1)->index];
      rw->location = write->location;
      *whole = build_insert_slice(rw, operand(write, 0), *whole, op_slice(write));
    }
  for (uint32_t i = 0; i < arguments.count; i++) rw_replace_uses(rw, argument(body, i), arguments.items[i]);
  return rw_replace(rw, op, results);
}

static bool has_only_known_writes(const Op *op) {
  if (op_is(op, &scf_parallel)) return true;
  FOR_EACH_OP (write, writes_of(op))
    if (!op_is(write, &tensor_parallel_insert_slice)) return false;
  return true;
}

PATTERN(drop_trivial_dimensions, "A dimension with one iteration is dropped, and a loop with none is not needed.",
        scf_parallel, scf_forall) {
  if (is_mapped(op) || !has_only_known_writes(op)) return false;
  LoopBounds bounds = parallel_loop_bounds(op), kept = {0};
  for (uint32_t i = 0; i < bounds.steps.count; i++) {
    if (has_trips(bounds, i, 0)) return rw_replace(rw, op, op_group(op, "inits"));
    if (!has_trips(bounds, i, 1)) append_dimension(rw->ctx, &kept, bounds, i);
  }
  if (kept.steps.count && kept.steps.count == bounds.steps.count) return false;
  for (uint32_t i = 0, place = 0; i < bounds.steps.count; i++) {
    if (!has_trips(bounds, i, 1)) {
      place++;
      continue;
    }
    rw_replace_uses(rw, argument(op_body(op, 0), place), folded_to_value(rw, bounds.lowers.items[i]));
    rw_erase_argument(rw, op_body(op, 0), place);
  }
  return kept.steps.count ? rw_replace_op(rw, op, rebuild(rw, op, kept, op_group(op, "inits")))
                          : inline_only_iteration(rw, op);
}

PATTERN(forall_constant_counter, "The counter of a dimension with one iteration is its lower bound.", scf_forall) {
  LoopBounds bounds = parallel_loop_bounds(op);
  uint64_t changes = rw->changes;
  for (uint32_t i = 0; i < bounds.steps.count; i++) {
    Value *counter = argument(op_body(op, 0), i);
    if (counter->uses && has_trips(bounds, i, 1))
      rw_replace_uses(rw, counter, folded_to_value(rw, bounds.lowers.items[i]));
  }
  return rw->changes != changes;
}

PATTERN(merge_nested_parallel, "A parallel loop that holds only another becomes one loop over both ranges.",
        scf_parallel) {
  Block *body = op_body(op, 0);
  Op *inner = body->first;
  if (!op_is(inner, &scf_parallel) || inner->next != body->last || op->result_count || inner->result_count)
    return false;
  for (uint32_t i = 0; i < inner->operand_count; i++)
    if (value_block(operand(inner, i)) == body) return false;
  LoopBounds bounds = parallel_loop_bounds(op), added = parallel_loop_bounds(inner);
  Values counters = {0};
  for (uint32_t i = 0; i < added.steps.count; i++) {
    append_dimension(rw->ctx, &bounds, added, i);
    PUSH(rw->ctx, counters, rw_add_argument(rw, body, index_type(rw->ctx)));
  }
  rw_erase(rw, body->last);
  rw_inline_block(rw, op_body(inner, 0), (InsertPoint){body, inner}, counters);
  rw_erase(rw, inner);
  rebuild(rw, op, bounds, (Values){0});
  return rw_erase(rw, op);
}
