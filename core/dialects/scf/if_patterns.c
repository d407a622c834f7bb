#include "dialects/arith/arith.h"
#include "dialects/scf/scf.h"

enum { THEN, ELSE };

static Value *yielded(const Op *op, uint32_t side, uint32_t index) { return operand(op_body(op, side)->last, index); }
static Values all_yielded(const Op *op, uint32_t side) {
  return op_body(op, side) ? op_operands(op_body(op, side)->last) : (Values){0};
}
static bool does_nothing(const Block *block) { return !block || block->first == block->last; }

static Op *build_bodiless_if(Rewriter *rw, Value *condition, Terms types) {
  return BUILD(rw, &scf_if, .operands = VALUES(condition), .types = types);
}

static void replace_yield(Rewriter *rw, Block *block, Values values) {
  Op *old = block->last;
  rw_at_end(rw, block);
  rw->location = old->location;
  build_yield(rw, values);
  rw_erase(rw, old);
}

// if (not c) a else b = if c b else a
FOLD(if_not, scf_if) {
  Value *condition = negated_condition(operand(op, 0));
  Block *then = op_body(op, THEN), *otherwise = op_body(op, ELSE);
  if (!condition || !otherwise) return false;
  use_set(&op->operands[0], condition);
  block_unlink(then);
  block_unlink(otherwise);
  region_insert(&op->regions[THEN], NULL, otherwise);
  region_insert(&op->regions[ELSE], NULL, then);
  return true;
}

static void append_branch(Rewriter *rw, Region *region, Block *added) {
  if (!added) return;
  if (!region->first) {
    rw_move_blocks(rw, added->region, region, NULL);
    return;
  }
  Op *first_yield = region->first->last, *second_yield = added->last;
  rw_inline_block(rw, added, (InsertPoint){region->first, NULL}, (Values){0});
  Values values = op_operands(first_yield);
  PUSH_ALL(rw->ctx, values, op_operands(second_yield));
  rw_at_end(rw, region->first);
  build_yield(rw, values);
  rw_erase(rw, first_yield);
  rw_erase(rw, second_yield);
}

PATTERN(merge_adjacent_ifs, "Two ifs in a row on one condition become one.", scf_if) {
  Op *earlier = op->prev;
  if (!op_is(earlier, &scf_if)) return false;
  Value *condition = operand(earlier, 0), *own = operand(op, 0);
  bool is_negated = negated_condition(own) == condition || negated_condition(condition) == own;
  if (own != condition && !is_negated) return false;
  Block *added[] = {op_body(op, is_negated ? ELSE : THEN), op_body(op, is_negated ? THEN : ELSE)};
  for (uint32_t i = 0; i < earlier->result_count; i++)
    for (uint32_t side = THEN; side <= ELSE; side++)
      if (added[side]) rw_replace_uses_in(rw, result(earlier, i), yielded(earlier, side, i), added[side]->region);
  Terms types = op_result_types(earlier);
  PUSH_ALL(rw->ctx, types, op_result_types(op));
  Op *merged = build_bodiless_if(rw, condition, types);
  for (uint32_t side = THEN; side <= ELSE; side++) {
    rw_move_blocks(rw, &earlier->regions[side], &merged->regions[side], NULL);
    append_branch(rw, &merged->regions[side], added[side]);
  }
  Values results = op_results(merged);
  uint32_t split = earlier->result_count;
  rw_replace(rw, earlier, SLICE(results, 0, split));
  return rw_replace(rw, op, SLICE(results, split, op->result_count));
}

PATTERN(merge_nested_ifs, "An if that holds only another if becomes one if on both conditions.", scf_if) {
  Block *then = op_body(op, THEN);
  Op *inner = then->first;
  if (!op_is(inner, &scf_if) || inner->next != then->last || !does_nothing(op_body(op, ELSE)) ||
      !does_nothing(op_body(inner, ELSE)))
    return false;
  Values if_true = all_yielded(op, THEN), if_false = all_yielded(op, ELSE);
  for (uint32_t i = 0; i < if_true.count; i++)
    if (defining_op(if_true.items[i]) == inner && yielded(inner, ELSE, if_true.items[i]->index) != if_false.items[i])
      return false;
  // The inner condition is now read even when the outer one is false, and "and" would let its poison through.
  Value *outer = operand(op, 0), *both = may_carry_poison(operand(inner, 0))
                                             ? build_select(rw, outer, operand(inner, 0), build_int(rw, outer->type, 0))
                                             : build_binary(rw, &arith_andi, outer, operand(inner, 0));
  Op *merged = build_if(rw, both, op_result_types(op), false);
  Values results = op_results(merged);
  rw_before(rw, merged);
  for (uint32_t i = 0; i < if_true.count; i++) {
    if (defining_op(if_true.items[i]) == inner) if_true.items[i] = yielded(inner, THEN, if_true.items[i]->index);
    else results.items[i] = build_select(rw, operand(op, 0), if_true.items[i], if_false.items[i]);
  }
  rw_inline_block(rw, op_body(inner, THEN), (InsertPoint){op_body(merged, THEN), NULL}, (Values){0});
  replace_yield(rw, op_body(merged, THEN), if_true);
  if (if_false.count) {
    rw_add_block(rw, &merged->regions[ELSE], NULL, (Terms){0});
    build_yield(rw, if_false);
  }
  return rw_replace(rw, op, results);
}

typedef LIST(Use *) Uses;

// Goes by the use list while that is short, and otherwise by the ops inside, so that many ifs on one value stay linear.
static Uses uses_inside(Context *ctx, const Op *op, const Value *value) {
  enum { SHORT_LIST = 64 };
  Uses uses = {0};
  Use *use = value->uses;
  for (uint32_t seen = 0; use && seen < SHORT_LIST; use = use->next, seen++)
    if (use->owner != op && op_contains(op, use->owner)) PUSH(ctx, uses, use);
  if (!use) return uses;
  uses.count = 0;
  for (Op *inner = walk_next(op, op); inner; inner = walk_next(op, inner))
    for (uint32_t i = 0; i < inner->operand_count; i++)
      if (operand(inner, i) == value) PUSH(ctx, uses, &inner->operands[i]);
  return uses;
}

PATTERN(condition_known_in_branch, "Inside a branch, the condition is known to be true or false.", scf_if) {
  Value *condition = operand(op, 0), *known[2] = {0};
  if (has_one_use(condition) || constant_of(condition)) return false;
  Uses uses = uses_inside(rw->ctx, op, condition);
  for (uint32_t i = 0; i < uses.count; i++) {
    bool holds = region_contains(&op->regions[THEN], uses.items[i]->owner->block->region);
    if (!known[holds]) known[holds] = build_int(rw, condition->type, holds);
    rw_set_operand(rw, uses.items[i]->owner, use_index(uses.items[i]), known[holds]);
  }
  return uses.count;
}

static bool needs_branch(const Op *op, uint32_t index) {
  return value_block(yielded(op, THEN, index)) == op_body(op, THEN) ||
         value_block(yielded(op, ELSE, index)) == op_body(op, ELSE);
}

PATTERN(if_to_select, "A result that only picks between values from outside becomes a select.", scf_if) {
  Context *ctx = rw->ctx;
  Values kept[2] = {0}, results = {0};
  for (uint32_t i = 0; i < op->result_count; i++)
    for (uint32_t side = THEN; side <= ELSE && needs_branch(op, i); side++) PUSH(ctx, kept[side], yielded(op, side, i));
  if (kept[THEN].count == op->result_count) return false;
  Op *smaller = build_bodiless_if(rw, operand(op, 0), types_of(ctx, kept[THEN]));
  rw_before(rw, smaller);
  for (uint32_t i = 0, next = 0; i < op->result_count; i++) {
    Value *if_true = yielded(op, THEN, i), *if_false = yielded(op, ELSE, i);
    PUSH(ctx, results,
         needs_branch(op, i)   ? result(smaller, next++)
         : if_true == if_false ? if_true
                               : build_select(rw, operand(op, 0), if_true, if_false));
  }
  for (uint32_t side = THEN; side <= ELSE; side++) {
    rw_move_blocks(rw, &op->regions[side], &smaller->regions[side], NULL);
    replace_yield(rw, op_body(smaller, side), kept[side]);
  }
  return rw_replace(rw, op, results);
}

PATTERN(remove_empty_else, "An else that does nothing is not needed.", scf_if) {
  if (op->result_count || !op_body(op, ELSE) || !does_nothing(op_body(op, ELSE))) return false;
  OpState state = op_state_of(op);
  rw_move_blocks(rw, &op->regions[THEN], &build_state(rw, &state)->regions[THEN], NULL);
  return rw_erase(rw, op);
}

PATTERN(if_on_constant, "An if on a constant is replaced by the branch that it takes.", scf_if) {
  int64_t holds;
  if (!match_constant_int(operand(op, 0), &holds)) return false;
  Block *taken = op_body(op, holds ? THEN : ELSE);
  return taken ? rw_replace_with_block(rw, op, taken, (Values){0}) : rw_erase(rw, op);
}

PATTERN(switch_on_constant, "A switch on a constant is replaced by the case that it takes.", scf_index_switch) {
  int64_t index;
  if (!match_constant_int(operand(op, 0), &index)) return false;
  return rw_replace_with_block(rw, op, op_body(op, index_switch_region(op, index)), (Values){0});
}
