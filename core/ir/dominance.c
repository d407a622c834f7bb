#include "ir/dominance.h"

bool region_has_dominance(const Region *region) {
  if (region->first != region->last || !region->op) return true;
  return op_is_registered(region->op) && !op_has(region->op, GRAPH_REGIONS);
}

// Leaves each reachable block's mark at 1 + its place in the order, and the others at 0.
Blocks blocks_postorder(Context *ctx, const Region *region) {
  Blocks order = {0};
  LIST(struct Visit {
    Block *block;
    uint32_t next_successor;
  })
  stack = {0};
  FOR_EACH_BLOCK (block, region) block->mark = block == region->first;
  if (region->first) PUSH(ctx, stack, {region->first, 0});
  while (stack.count) {
    struct Visit *top = &stack.items[stack.count - 1];
    const Op *last = top->block->last;
    if (!last || top->next_successor == last->successor_count) {
      PUSH(ctx, order, top->block);
      top->block->mark = order.count;
      stack.count--;
      continue;
    }
    Block *successor = last->successors[top->next_successor++].block;
    if (successor->mark || successor->region != region) continue;
    successor->mark = 1;
    PUSH(ctx, stack, {successor, 0});
  }
  return order;
}

static Block *common_dominator(Block *a, Block *b) {
  while (a != b) {
    if (a->mark < b->mark) a = a->dominator;
    else b = b->dominator;
  }
  return a;
}

// Numbers the tree so that a block's interval holds those of the blocks it dominates.
static void number_tree(Blocks order) {
  for (uint32_t i = 0; i < order.count; i++) {
    Block *block = order.items[i];
    block->dominance_exit++; // for now, the size of its subtree
    if (block->dominator) block->dominator->dominance_exit += block->dominance_exit;
  }
  for (uint32_t i = order.count; i--;) {
    Block *block = order.items[i];
    uint32_t size = block->dominance_exit;
    block->dominance_enter = block->dominator ? block->dominator->dominance_exit : 1;
    if (block->dominator) block->dominator->dominance_exit += size;
    block->dominance_exit = block->dominance_enter + 1; // grows as its children are placed
  }
}

// Iterates to a fixed point in reverse postorder (Cooper, Harvey and Kennedy).
static void compute_dominators(Context *ctx, Region *region) {
  if (region->has_dominators) return;
  Arena mark = scratch_mark(&ctx->memory);
  Blocks order = blocks_postorder(ctx, region);
  FOR_EACH_BLOCK (block, region) {
    block->dominator = NULL;
    block->dominance_enter = block->dominance_exit = 0;
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t i = order.count - 1; i--;) {
      Block *block = order.items[i], *dominator = NULL;
      for (const Edge *edge = block->predecessors; edge && dominator != region->first; edge = edge->next) {
        Block *from = edge->owner->block;
        if (!from || from->region != region || (!from->dominator && from != region->first)) continue;
        dominator = dominator ? common_dominator(dominator, from) : from;
      }
      changed |= block->dominator != dominator;
      block->dominator = dominator;
    }
  }
  number_tree(order);
  region->has_dominators = true;
  scratch_release(&ctx->memory, mark);
}

Block *immediate_dominator(Context *ctx, Block *block) {
  if (!block->prev) return NULL;
  compute_dominators(ctx, block->region);
  return block->dominator;
}

bool block_is_reachable(Context *ctx, Block *block) { return !block->prev || immediate_dominator(ctx, block); }

bool block_dominates(Context *ctx, Block *a, Block *b) {
  if (a == b || !a->prev || !block_is_reachable(ctx, b)) return true;
  compute_dominators(ctx, a->region);
  return a->dominance_enter && a->dominance_enter <= b->dominance_enter && b->dominance_enter < a->dominance_exit;
}

static Op *ancestor_in_region(const Region *region, Op *op) {
  while (op && (!op->block || op->block->region != region)) op = op_parent(op);
  return op;
}

bool value_dominates(const Value *value, Op *user) {
  Block *block = value_block(value);
  Op *peer = block ? ancestor_in_region(block->region, user) : NULL;
  if (!peer) return false;
  if (peer->block != block) return block_dominates(op_context(user), block, peer->block);
  if (value->is_argument) return true;
  if (peer == value->op) return peer == user && !region_has_dominance(block->region);
  return op_is_before(value->op, peer) || !region_has_dominance(block->region);
}
