// Unreachable blocks, dead ops and dead block arguments.
#include "ir/dominance.h"
#include "ir/effects.h"
#include "passes/greedy.h"

void erase_unreachable_blocks(Rewriter *rw, Region *region) {
  if (region->first != region->last) {
    blocks_postorder(rw->ctx, region);
    FOR_EACH_BLOCK (block, region)
      if (!block->mark) rw_erase_block(rw, block);
    rw_done(rw, "erase-unreachable", "No branch leads to these blocks.");
  }
  FOR_EACH_BLOCK (block, region)
    FOR_EACH_OP (op, block)
      for (uint32_t i = 0; i < op->region_count && !is_own_scope(op); i++)
        erase_unreachable_blocks(rw, &op->regions[i]);
}

static void name_dead_code(Rewriter *rw) { rw_done(rw, "erase-dead", "Nothing that has an effect depends on this."); }

// Values that something with an effect depends on, in a region with branches.
typedef struct {
  Context *ctx;
  const Region *region;
  PointerMap live; // ops and values
  Values pending;
} Liveness;

static void mark_value(Liveness *liveness, Value *value) {
  if (value_block(value)->region != liveness->region || map_get(&liveness->live, value)) return;
  map_put(&liveness->ctx->memory, &liveness->live, value, value);
  PUSH(liveness->ctx, liveness->pending, value);
}

static bool is_forwarded(Op *op, uint32_t index) {
  for (uint32_t i = 0; op->info->def->successor_operands && i < op->successor_count; i++) {
    Span span = op->info->def->successor_operands(op, i);
    if (index - span.start < span.count) return true;
  }
  return false;
}

static void mark_op(Liveness *liveness, Op *op) {
  if (map_get(&liveness->live, op)) return;
  map_put(&liveness->ctx->memory, &liveness->live, op, op);
  for (Op *inner = op; inner; inner = walk_next(op, inner))
    for (uint32_t i = 0; i < inner->operand_count; i++)
      if (inner != op || !is_forwarded(op, i)) mark_value(liveness, operand(inner, i));
  // Nothing is known of what an unknown branch passes.
  for (uint32_t i = 0; !op->info->def->successor_operands && i < op->successor_count; i++)
    for (uint32_t j = 0; j < op->successors[i].block->arguments.count; j++)
      mark_value(liveness, argument(op->successors[i].block, j));
}

void erase_forwarded_argument(Rewriter *rw, Block *block, uint32_t index) {
  for (const Edge *edge = block->predecessors; edge; edge = edge->next) {
    Op *branch = edge->owner;
    Values passed = edge_operands(edge);
    for (uint32_t i = index + 1; i < passed.count; i++) passed.items[i - 1] = passed.items[i];
    passed.count--;
    edge_set_operands(edge, passed);
    rw_notify(rw, CHANGE_MODIFIED, branch);
  }
  rw_erase_argument(rw, block, index);
}

static void erase_dead_cycles(Rewriter *rw, Region *region) {
  Liveness liveness = {.ctx = rw->ctx, .region = region};
  FOR_EACH_BLOCK (block, region)
    FOR_EACH_OP (op, block)
      if (!op_would_be_dead(op)) mark_op(&liveness, op);
  while (liveness.pending.count) {
    const Value *value = liveness.pending.items[--liveness.pending.count];
    if (!value->is_argument) mark_op(&liveness, value->op);
    for (const Edge *edge = value->is_argument ? value->block->predecessors : NULL; edge; edge = edge->next)
      if (edge->owner->info->def->successor_operands)
        mark_value(&liveness, operand(edge->owner, forwarded_operand(edge, value->index)));
  }
  FOR_EACH_BLOCK (block, region)
    for (uint32_t i = block->arguments.count; block->prev && i--;)
      if (!map_get(&liveness.live, argument(block, i))) erase_forwarded_argument(rw, block, i);
  FOR_EACH_BLOCK (block, region)
    FOR_EACH_OP (op, block)
      if (!map_get(&liveness.live, op)) rw_erase(rw, op);
  map_free(&rw->ctx->memory, &liveness.live);
  name_dead_code(rw);
}

void erase_dead_code(Rewriter *rw, Region *region) {
  for (Block *block = region->last; block; block = block->prev)
    for (Op *op = block->last, *earlier; op; op = earlier) {
      earlier = op->prev;
      if (op_is_dead(op)) {
        rw_erase(rw, op);
        name_dead_code(rw);
        continue;
      }
      for (uint32_t i = 0; i < op->region_count && !is_own_scope(op); i++) erase_dead_code(rw, &op->regions[i]);
    }
  if (region->first != region->last) erase_dead_cycles(rw, region);
}
