#include "dialects/arith/arith.h"
#include "dialects/cf/cf.h"
#include "index/ub.h"
#include "ir/fold.h"

static bool branch_instead(Rewriter *rw, Op *op, Target target) {
  build_br(rw, target);
  return rw_erase(rw, op);
}

// The branch of a block that does nothing else, and whose arguments only it uses.
static Op *lone_branch(const Block *block) {
  Op *branch = block->first;
  if (!op_is(branch, &cf_br)) return NULL;
  for (uint32_t i = 0; i < block->arguments.count; i++)
    FOR_EACH_USE (use, argument(block, i))
      if (use->owner != branch) return NULL;
  return branch;
}

// Following lone branches round a cycle would never end. The tortoise and hare find one in constant space.
static bool ends_in_cycle(const Block *block) {
  enum { FURTHEST = 64 };
  const Block *slow = block;
  for (uint32_t steps = 1; op_is(block->first, &cf_br) && steps < FURTHEST; steps++) {
    block = block->first->successors[0].block;
    if (block == slow) return true;
    if (steps % 2 == 0) slow = slow->first->successors[0].block;
  }
  return false;
}

static bool skip_lone_branch(Target *target) {
  const Op *branch = lone_branch(target->block);
  if (!branch || ends_in_cycle(target->block)) return false;
  Target next = branch_target(branch, 0);
  for (uint32_t i = 0; i < next.operands.count; i++) {
    const Value *value = next.operands.items[i];
    if (value->is_argument && value->block == target->block)
      next.operands.items[i] = target->operands.items[value->index];
  }
  *target = next;
  return true;
}

PATTERN(assertion_holds, "An assertion of true does nothing.", cf_assert) {
  return is_constant_int(operand(op, 0), 1) && rw_erase(rw, op);
}

PATTERN(merge_with_only_successor, "A block that only this branch leads to joins this block.", cf_br) {
  Target target = branch_target(op, 0);
  Block *block = op->block;
  if (target.block == block || !single_predecessor(target.block)) return false;
  for (uint32_t i = 0; i < target.operands.count; i++)
    if (value_block(target.operands.items[i]) == target.block) return false;
  rw_erase(rw, op);
  rw_inline_block(rw, target.block, (InsertPoint){block, NULL}, target.operands);
  return true;
}

PATTERN(branch_past_empty_block, "A branch to a block that only branches goes straight on.", cf_br) {
  Target target = branch_target(op, 0);
  return target.block != op->block && skip_lone_branch(&target) && branch_instead(rw, op, target);
}

PATTERN(branch_on_constant, "A branch on a constant always goes one way.", cf_cond_br) {
  int64_t holds;
  return match_constant_int(operand(op, 0), &holds) && branch_instead(rw, op, branch_target(op, !holds));
}

PATTERN(cond_branch_past_empty_block, "A branch to a block that only branches goes straight on.", cf_cond_br) {
  Target if_true = branch_target(op, 0), if_false = branch_target(op, 1);
  bool skips_true = skip_lone_branch(&if_true), skips_false = skip_lone_branch(&if_false);
  if (!skips_true && !skips_false) return false;
  op_set_attr(build_cond_br(rw, operand(op, 0), if_true, if_false), "branch_weights", op_prop(op, "branch_weights"));
  return rw_erase(rw, op);
}

PATTERN(both_ways_to_one_block, "A branch with one block for both ways selects the values that it passes.",
        cf_cond_br) {
  Target target = branch_target(op, 0), other = branch_target(op, 1);
  if (target.block != other.block) return false;
  for (const Edge *edge = target.block->predecessors; edge && !values_equal(target.operands, other.operands);
       edge = edge->next)
    if (edge->owner != op) return false;
  for (uint32_t i = 0; i < target.operands.count; i++)
    if (target.operands.items[i] != other.operands.items[i])
      target.operands.items[i] = build_select(rw, operand(op, 0), target.operands.items[i], other.operands.items[i]);
  return branch_instead(rw, op, target);
}

// The only edge into the op's block, if it comes from an earlier op of the same kind on the same value.
static const Edge *deciding_edge(const Op *op) {
  const Edge *edge = single_predecessor(op->block) ? op->block->predecessors : NULL;
  return edge && edge->owner != op && edge->owner->info == op->info && operand(edge->owner, 0) == operand(op, 0) ? edge
                                                                                                                 : NULL;
}

PATTERN(branch_already_decided, "The only branch that leads here tested the same condition.", cf_cond_br) {
  const Edge *edge = deciding_edge(op);
  return edge && branch_instead(rw, op, branch_target(op, edge_index(edge)));
}

PATTERN(condition_known_in_block, "In a block that one way leads to, the condition is known.", cf_cond_br) {
  uint64_t changes = rw->changes;
  for (uint32_t side = 0; side < 2; side++) {
    const Block *block = op->successors[side].block;
    Value *known = NULL;
    if (!single_predecessor(block) || block == op->block) continue;
    FOR_EACH_OP (user, block)
      for (uint32_t i = 0; i < user->operand_count; i++) {
        if (operand(user, i) != operand(op, 0)) continue;
        if (!known) known = build_int(rw, operand_type(op, 0), !side);
        rw_set_operand(rw, user, i, known);
      }
  }
  return rw->changes != changes;
}

PATTERN(avoid_unreachable, "A way that leads straight to ub.unreachable is never taken.", cf_cond_br) {
  for (uint32_t side = 0; side < 2; side++)
    if (op_is(op->successors[side].block->first, &ub_unreachable))
      return branch_instead(rw, op, branch_target(op, 1 - side));
  return false;
}

PATTERN(switch_without_cases, "A switch with only a default is a branch.", cf_switch) {
  return op->successor_count == 1 && branch_instead(rw, op, branch_target(op, 0));
}

// Rebuilds the switch without the cases for which `drop` holds, if there are any.
static bool drop_cases(Rewriter *rw, Op *op, bool (*drop)(const Op *op, Attr value, Target target)) {
  Terms cases = switch_cases(op), kept = {0};
  Targets targets = {0};
  PUSH(rw->ctx, targets, branch_target(op, 0));
  for (uint32_t i = 0; i < cases.count; i++) {
    Target target = branch_target(op, i + 1);
    if (drop(op, cases.items[i], target)) continue;
    PUSH(rw->ctx, kept, cases.items[i]);
    PUSH(rw->ctx, targets, target);
  }
  return kept.count < cases.count && build_switch(rw, operand(op, 0), kept, targets) && rw_erase(rw, op);
}

static bool equals_default(const Op *op, Attr value, Target target) {
  return target.block == op->successors[0].block && values_equal(target.operands, branch_target(op, 0).operands);
}

PATTERN(drop_cases_like_default, "A case that does what the default does is not needed.", cf_switch) {
  return drop_cases(rw, op, equals_default);
}

PATTERN(switch_on_known_value, "A switch on a constant always goes one way.", cf_switch) {
  Attr value = constant_of(operand(op, 0));
  return term_is(value, ATTR_INTEGER) && branch_instead(rw, op, branch_target(op, switch_successor(op, value)));
}

PATTERN(switch_past_empty_block, "A case that leads to a block that only branches goes straight on.", cf_switch) {
  Targets targets = {0};
  bool skips = false;
  for (uint32_t i = 0; i < op->successor_count; i++) {
    PUSH(rw->ctx, targets, branch_target(op, i));
    skips |= skip_lone_branch(&targets.items[i]);
  }
  return skips && build_switch(rw, operand(op, 0), switch_cases(op), targets) && rw_erase(rw, op);
}

static bool was_ruled_out(const Op *op, Attr value, Target target) {
  return switch_successor(deciding_edge(op)->owner, value);
}

PATTERN(switch_already_decided, "The only switch that leads here tested the same value.", cf_switch) {
  const Edge *edge = deciding_edge(op);
  if (!edge) return false;
  if (!edge_index(edge)) return drop_cases(rw, op, was_ruled_out);
  return branch_instead(rw, op,
                        branch_target(op, switch_successor(op, switch_cases(edge->owner).items[edge_index(edge) - 1])));
}
