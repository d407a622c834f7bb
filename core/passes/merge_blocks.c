// Aggressive region simplification: blocks that differ only in the values they use become one.
#include "ir/equivalence.h"
#include "passes/greedy.h"

static bool has_only_known_branches(const Block *block) {
  for (const Edge *edge = block->predecessors; edge; edge = edge->next)
    if (!edge->owner->info->def->successor_operands) return false;
  return block->prev;
}

static bool is_mergeable(const Block *block) {
  for (uint32_t i = 0; i < block->arguments.count; i++)
    FOR_EACH_USE (use, argument(block, i))
      if (use->owner->block != block) return false;
  FOR_EACH_OP (op, block) {
    for (uint32_t i = 0; i < op->region_count; i++)
      if (op_body(op, i)) return false;
    for (uint32_t i = 0; i < op->result_count; i++)
      FOR_EACH_USE (use, result(op, i))
        if (use->owner->block != block) return false;
  }
  return has_only_known_branches(block);
}

// Numbers the values of a block, so that two blocks' can be compared.
static uint32_t number_and_hash(const Block *block) {
  uint32_t next = 0, hash = 0;
  for (uint32_t i = 0; i < block->arguments.count; i++) argument(block, i)->mark = next++;
  FOR_EACH_OP (op, block) {
    for (uint32_t i = 0; i < op->result_count; i++) result(op, i)->mark = next++;
    for (uint32_t i = 0; i < op->successor_count; i++) hash = hash_pointer(hash, op->successors[i].block);
    hash = hash_pointer(hash_pointer(hash, op->info), op->info->slots[SLOT_PROPERTY].count ? op->props[0] : NULL);
  }
  return hash;
}

static bool blocks_look_alike(Context *ctx, const Block *a, const Block *b) {
  const Op *x = a->first, *y = b->first;
  if (!terms_equal(types_of(ctx, a->arguments), types_of(ctx, b->arguments))) return false;
  for (; x && y && ops_look_alike(x, y); x = x->next, y = y->next) {
    for (uint32_t i = 0; i < x->successor_count; i++)
      if (x->successors[i].block != y->successors[i].block) return false;
    for (uint32_t i = 0; i < x->operand_count; i++) {
      const Value *u = operand(x, i), *v = operand(y, i);
      bool is_local = value_block(u) == a;
      if (u->type != v->type || is_local != (value_block(v) == b) || (is_local && u->mark != v->mark)) return false;
    }
  }
  return !x && !y;
}

static void pass_to_successor(Rewriter *rw, Edge *edge, Values added) {
  Op *branch = edge->owner;
  Values passed = edge_operands(edge);
  PUSH_ALL(rw->ctx, passed, added);
  edge_set_operands(edge, passed);
  rw_notify(rw, CHANGE_MODIFIED, branch);
}

// Each operand on which the blocks differ becomes an argument of the first.
static void merge_cluster(Rewriter *rw, Blocks cluster) {
  Context *ctx = rw->ctx;
  Block *leader = cluster.items[0];
  Values *passed = TEMP(ctx, Values, cluster.count);
  Op **ops = TEMP(ctx, Op *, cluster.count);
  uint32_t first_added = leader->arguments.count;
  for (uint32_t b = 0; b < cluster.count; b++) ops[b] = cluster.items[b]->first;
  while (ops[0]) {
    for (uint32_t i = 0; i < ops[0]->operand_count; i++) {
      bool differs = false;
      for (uint32_t b = 1; b < cluster.count; b++) differs |= operand(ops[b], i) != operand(ops[0], i);
      if (!differs || value_block(operand(ops[0], i)) == leader) continue;
      uint32_t column = 0;
      for (uint32_t b = 0; column < passed[0].count && b < cluster.count;) {
        bool same = passed[b].items[column] == operand(ops[b], i);
        b = same ? b + 1 : 0;
        column += !same;
      }
      if (column == passed[0].count) {
        for (uint32_t b = 0; b < cluster.count; b++) PUSH(ctx, passed[b], operand(ops[b], i));
        rw->location = value_location(operand(ops[0], i));
        rw_add_argument(rw, leader, operand_type(ops[0], i));
      }
      rw_set_operand(rw, ops[0], i, argument(leader, first_added + column));
    }
    for (uint32_t b = 0; b < cluster.count; b++) ops[b] = ops[b]->next;
  }
  for (uint32_t b = 0; b < cluster.count; b++)
    for (Edge *edge = cluster.items[b]->predecessors; edge; edge = edge->next) pass_to_successor(rw, edge, passed[b]);
  for (uint32_t b = 1; b < cluster.count; b++) {
    while (cluster.items[b]->predecessors) edge_set(cluster.items[b]->predecessors, leader);
    rw_erase_block(rw, cluster.items[b]);
  }
  rw_done(rw, "merge-blocks",
          "Blocks that differ only in the values they use become one, with those values as arguments.");
}

static bool merge_once(Rewriter *rw, Region *region) {
  Context *ctx = rw->ctx;
  Table known = {0};
  LIST(Blocks *) clusters = {0};
  FOR_EACH_BLOCK (block, region) {
    if (!is_mergeable(block)) continue;
    uint32_t hash = number_and_hash(block);
    TableSlot *slot = table_first(&ctx->memory, &known, hash);
    while (slot->item && !(slot->hash == hash && blocks_look_alike(ctx, ((Blocks *)slot->item)->items[0], block)))
      slot = table_next(&known, slot);
    if (!slot->item) PUSH(ctx, clusters, table_fill(&known, slot, hash, TEMP(ctx, Blocks, 1)));
    PUSH(ctx, *(Blocks *)slot->item, block);
  }
  table_free(&ctx->memory, &known);
  uint64_t changes = rw->changes;
  for (uint32_t i = 0; i < clusters.count; i++) {
    // An earlier merge may have added operands to these blocks' branches.
    Blocks cluster = *clusters.items[i];
    bool still_alike = cluster.count > 1;
    for (uint32_t b = 1; b < cluster.count; b++)
      still_alike &= blocks_look_alike(ctx, cluster.items[0], cluster.items[b]);
    if (still_alike) merge_cluster(rw, cluster);
  }
  return rw->changes != changes;
}

static void drop_redundant_arguments(Rewriter *rw, Block *block) {
  for (uint32_t i = block->arguments.count; block->predecessors && has_only_known_branches(block) && i--;) {
    Value *common = NULL;
    const Edge *edge = block->predecessors;
    for (; edge; edge = edge->next) {
      Value *passed = operand(edge->owner, forwarded_operand(edge, i));
      if (common && passed != common) break;
      common = passed;
    }
    if (edge || common == argument(block, i)) continue;
    rw_replace_uses(rw, argument(block, i), common);
    erase_forwarded_argument(rw, block, i);
    rw_done(rw, "drop-redundant-argument", "Every branch passes the same value to this argument.");
  }
}

void merge_identical_blocks(Rewriter *rw, Region *region) {
  while (region->first != region->last && merge_once(rw, region)) {
  }
  FOR_EACH_BLOCK (block, region) {
    drop_redundant_arguments(rw, block);
    FOR_EACH_OP (op, block)
      for (uint32_t i = 0; i < op->region_count && !is_own_scope(op); i++) merge_identical_blocks(rw, &op->regions[i]);
  }
}
