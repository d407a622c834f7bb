// Common subexpression elimination, down the dominator tree.
#include "ir/dominance.h"
#include "ir/effects.h"
#include "ir/equivalence.h"
#include "passes/pass.h"

typedef struct {
  Op *op;
  uint32_t hash;
  Op *shadowed; // an equal read from before a write
} Known;

typedef struct {
  Rewriter *rw;
  Table available;
  LIST(Known) in_scope;
  Op *isolated; // only ops inside it are available
  Ops erased;   // nested ops stay until the end, as in MLIR, so they still count when regions are compared
} Eliminator;

static void leave_scope(Eliminator *cse, uint32_t count) {
  while (cse->in_scope.count > count) {
    Known known = cse->in_scope.items[--cse->in_scope.count];
    TableSlot *slot = &cse->available.slots[known.hash & (cse->available.capacity - 1)];
    while (known.shadowed && slot->item != known.op) slot = table_next(&cse->available, slot);
    if (known.shadowed) slot->item = known.shadowed;
    else table_remove(&cse->available, known.hash, known.op);
  }
}

static void replace(Eliminator *cse, Op *op, Op *existing) {
  Rewriter *rw = cse->rw;
  rw_replace_results(rw, op, op_results(existing));
  if (term_is(existing->location.attr, LOC_UNKNOWN)) existing->location.attr = op->location.attr;
}

// True if the op is left unused. `last_write` is the last op before it in its block that may write memory.
static bool eliminate(Eliminator *cse, Op *op, uint32_t effects, Op *last_write) {
  if (op_has(op, TERMINATOR)) return false;
  if (op_is_dead(op)) return true;
  if (effects && (effects != READS || op_has(op, RECURSIVE_EFFECTS))) return false;
  uint32_t hash = hash_op(op) + hash_pointer(0, cse->isolated);
  TableSlot *slot = table_first(&cse->rw->ctx->memory, &cse->available, hash);
  while (slot->item &&
         !(slot->hash == hash && ops_equivalent(slot->item, op) && op_contains(cse->isolated, slot->item)))
    slot = table_next(&cse->available, slot);
  Op *existing = slot->item;
  if (existing && (!effects || (existing->block == op->block && (!last_write || op_is_before(last_write, existing))))) {
    replace(cse, op, existing);
    return true;
  }
  if (existing) slot->item = op;
  else table_fill(&cse->available, slot, hash, op);
  HEAP_PUSH(cse->rw->ctx, cse->in_scope, {op, hash, existing});
  return false;
}

static void visit_regions(Eliminator *cse, Op *op);

static void visit_block(Eliminator *cse, Block *block) {
  Rewriter *rw = cse->rw;
  Op *last_write = NULL;
  FOR_EACH_OP (op, block) {
    Arena mark = scratch_mark(&rw->ctx->memory);
    if (op->region_count) visit_regions(cse, op);
    uint32_t effects = op_effects(op);
    uint64_t changes = rw->changes;
    if (eliminate(cse, op, effects, last_write)) {
      bool is_repeat = rw->changes != changes;
      if (op_has(block_parent(block), AFFINE_SCOPE) && !op->region_count && region_has_dominance(block->region))
        rw_erase(rw, op);
      else HEAP_PUSH(rw->ctx, cse->erased, op);
      if (is_repeat) rw_done(rw, "reuse-equal-op", "An earlier op already computes the same value.");
      else rw_done(rw, "erase-dead", "The op has no effect and nothing uses its results.");
    } else if (effects & (WRITES | UNKNOWN_EFFECTS)) {
      last_write = op;
    }
    scratch_release(&rw->ctx->memory, mark);
  }
}

static int compare_tree_order(const void *a, const void *b) {
  return (*(Block *const *)a)->dominance_enter < (*(Block *const *)b)->dominance_enter ? -1 : 1;
}

static void visit_dominator_tree(Eliminator *cse, Region *region) {
  Context *ctx = cse->rw->ctx;
  Blocks order = {0};
  LIST(struct Open {
    Block *block;
    uint32_t known;
  })
  path = {0};
  FOR_EACH_BLOCK (block, region)
    if (block_is_reachable(ctx, block)) PUSH(ctx, order, block);
  sort_items(&ctx->memory, order.items, order.count, sizeof(Block *), compare_tree_order);
  for (uint32_t i = 0; i < order.count; i++) {
    while (path.count && path.items[path.count - 1].block != order.items[i]->dominator)
      leave_scope(cse, path.items[--path.count].known);
    PUSH(ctx, path, {order.items[i], cse->in_scope.count});
    visit_block(cse, order.items[i]);
  }
}

static void visit_regions(Eliminator *cse, Op *op) {
  Op *outer = cse->isolated;
  if (op_has(op, ISOLATED) || !op_is_registered(op)) cse->isolated = op;
  for (Region *region = op->regions; region < op->regions + op->region_count; region++) {
    uint32_t known = cse->in_scope.count;
    if (region->first != region->last) visit_dominator_tree(cse, region);
    else if (region->first) visit_block(cse, region->first);
    leave_scope(cse, known);
  }
  cse->isolated = outer;
}

static bool run(Pass *pass) {
  Eliminator cse = {.rw = pass->rw, .isolated = pass->op};
  visit_regions(&cse, pass->op);
  for (uint32_t i = 0; i < cse.erased.count; i++)
    if (cse.erased.items[i]->block) rw_erase(pass->rw, cse.erased.items[i]);
  rw_done(pass->rw, "erase-dead", "Nothing uses these ops any more.");
  table_free(&pass->ctx->memory, &cse.available);
  HEAP_FREE(pass->ctx, cse.in_scope);
  HEAP_FREE(pass->ctx, cse.erased);
  return true;
}

PASS(cse, .name = "cse", .title = "CSE", .summary = "Replaces each op by an earlier one that computes the same value.",
     .run = run);
