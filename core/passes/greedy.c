#include "passes/greedy.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/location.h"

typedef struct {
  Listener listener;
  Rewriter *rw;
  const GreedyOptions *options;
  Region *scope;
  Ops worklist; // a stack; an op that left it early leaves a null
  Table constants;
  bool is_hoisting;
} Driver;

ALWAYS_INLINE void push(Driver *driver, Op *op) {
  if (op->queued) return;
  HEAP_PUSH(driver->rw->ctx, driver->worklist, op);
  op->queued = driver->worklist.count;
}

// The ops around a changed op may now match too, and are tried first.
static void enqueue(Driver *driver, Op *op) {
  const Op *top = op;
  while (top && top->block && top->block->region != driver->scope) top = op_parent(top);
  if (!top || !top->block) return;
  for (; op != top; op = op_parent(op)) push(driver, op);
  push(driver, op);
}

// An op that is left with at most one user may be dead, or match a pattern that needs it to have one.
static void enqueue_operands(Driver *driver, const Op *erased) {
  for (uint32_t i = 0; i < erased->operand_count; i++) {
    const Value *value = operand(erased, i);
    if (!value || value->is_argument) continue;
    const Op *other = NULL;
    const Use *use = value->uses;
    for (; use && (use->owner == erased || !other || use->owner == other); use = use->next)
      if (use->owner != erased) other = use->owner;
    if (!use) enqueue(driver, value->op);
  }
}

static void on_change(Listener *listener, const Change *change) {
  Driver *driver = (Driver *)listener;
  Op *op = change->op;
  if (change->kind == CHANGE_ERASED) {
    enqueue_operands(driver, op);
    if (op->queued) driver->worklist.items[op->queued - 1] = NULL;
    op->queued = 0;
  } else if (change->kind == CHANGE_INSERTED || change->kind == CHANGE_MODIFIED ||
             (change->kind == CHANGE_MOVED && !driver->is_hoisting)) {
    enqueue(driver, op);
  }
}

Region *constant_home(const Block *block) {
  Region *region = block->region;
  while (!op_has(region->op, ISOLATED | HOLDS_CONSTANTS) && op_is_registered(region->op) && region->op->block)
    region = region->op->block->region;
  return region;
}

// Moves a constant to the start of its region, or replaces it by an equal one that is there. False if it is gone.
static bool hoist_constant(Driver *driver, Op *op) {
  Rewriter *rw = driver->rw;
  Attr value = constant_of(result(op, 0));
  if (!value) return true;
  Block *entry = constant_home(op->block)->first;
  uint32_t hash = hash_pointer(value->hash, entry);
  TableSlot *slot = table_first(&rw->ctx->memory, &driver->constants, hash);
  for (Op *known; (known = slot->item); slot = table_next(&driver->constants, slot)) {
    if (slot->hash != hash || known->block != entry || known->info->dialect != op->info->dialect ||
        known->info->is_twin != op->info->is_twin || result_type(known, 0) != result_type(op, 0) ||
        constant_of(result(known, 0)) != value)
      continue;
    rw_replace_one(rw, op, result(known, 0));
    forget_location(rw->ctx, &known->location);
    rw_done(rw, "merge-constants", "A constant equal to an earlier one is replaced by it.");
    return false;
  }
  table_fill(&driver->constants, slot, hash, op);
  if (op->block == entry && (!op->prev || op_has(op->prev, CONSTANT))) return true;
  driver->is_hoisting = true;
  rw_at_start(rw, entry);
  rw_move(rw, op);
  driver->is_hoisting = false;
  rw_done(rw, "hoist-constant", "Constants move to the start of their function.");
  return true;
}

static void seed(Driver *driver, Region *region) {
  FOR_EACH_BLOCK (block, region)
    FOR_EACH_OP (op, block) {
      if (op_has(op, CONSTANT) && !hoist_constant(driver, op)) continue;
      if (driver->options->top_down) push(driver, op);
      for (uint32_t i = 0; i < op->region_count && !is_own_scope(op); i++) seed(driver, &op->regions[i]);
      if (!driver->options->top_down) enqueue(driver, op);
    }
}

static void reverse_worklist(Driver *driver) {
  Op **items = driver->worklist.items;
  for (uint32_t low = 0, high = driver->worklist.count; low < high--; low++) {
    Op *first = items[low];
    items[low] = items[high];
    items[high] = first;
    if (items[low]) items[low]->queued = low + 1;
    if (first) first->queued = high + 1;
  }
}

// True if the op is gone.
static bool try_fold(Rewriter *rw, Op *op, bool *changed) {
  FoldedList folded;
  Values values;
  if (op_has(op, CONSTANT) || !fold_op(op, NULL, &folded)) return false;
  if (!folded.count) {
    rw_notify(rw, CHANGE_MODIFIED, op);
    rw_done(rw, "fold-in-place", "The op is rewritten to its normal form, such as with constants on the right.");
    *changed = true;
    return false;
  }
  rw_at(rw, op);
  if (!materialize_folded(rw, op, folded, &values)) return false;
  rw_replace(rw, op, values);
  if (folded.items[0].constant) rw_done(rw, "fold-constant", "The op's result is known, so it becomes a constant.");
  else rw_done(rw, "fold", "The op's result equals an existing value, which replaces it.");
  return true;
}

// Only a region without dominance allows this. A pattern could replace such an op by its own result.
static bool uses_itself(const Op *op) {
  const Op *parent = op_parent(op);
  if (op_is_registered(parent) && !op_has(parent, GRAPH_REGIONS)) return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    FOR_EACH_USE (use, result(op, i))
      if (op_contains(op, use->owner)) return true;
  return false;
}

static bool simplify_op(Driver *driver, Op *op) {
  Rewriter *rw = driver->rw;
  bool changed = false;
  if (op_is_dead(op)) {
    rw_erase(rw, op);
    rw_done(rw, "erase-dead", "The op has no effect and nothing uses its results.");
    return true;
  }
  if (uses_itself(op)) return false;
  if (try_fold(rw, op, &changed)) return true;
  if (!driver->options->rewrite) return changed;
  rw_at(rw, op);
  return driver->options->rewrite(rw, op, driver->options->state) || changed;
}

bool apply_canonical_patterns(Rewriter *rw, Op *op, void *state) {
  const PatternFilter *filter = state;
  const Pattern *const *patterns = op_is_registered(op) ? op->info->def->links->patterns : NULL;
  for (; patterns && *patterns; patterns++) {
    if (filter && !filter->allows(filter->state, *patterns)) continue;
    if ((*patterns)->apply(rw, op)) {
      rw_done(rw, (*patterns)->name, (*patterns)->explanation);
      return true;
    }
    rw_at(rw, op);
  }
  return false;
}

static bool drain_worklist(Driver *driver) {
  Memory *memory = &driver->rw->ctx->memory;
  // Ops that use each other's results, as a module's may, can send patterns round in circles.
  int64_t rewrites = 0, budget = driver->options->max_rewrites >= 0 ? driver->options->max_rewrites
                                                                    : 10000 + 100ll * driver->worklist.count;
  while (driver->worklist.count) {
    Op *op = driver->worklist.items[--driver->worklist.count];
    if (!op) continue;
    op->queued = 0;
    if (rewrites == budget) continue;
    Arena mark = scratch_mark(memory);
    rewrites += simplify_op(driver, op);
    scratch_release(memory, mark);
  }
  return rewrites > 0;
}

static bool sweep(Driver *driver) {
  Rewriter *rw = driver->rw;
  Simplification level = driver->options->simplification;
  Arena mark = scratch_mark(&rw->ctx->memory);
  rw->listeners = &driver->listener;
  seed(driver, driver->scope);
  table_free(&rw->ctx->memory, &driver->constants);
  if (driver->options->top_down) reverse_worklist(driver);
  uint64_t changes = rw->changes;
  erase_unreachable_blocks(rw, driver->scope);
  bool changed = rw->changes != changes;
  changed |= drain_worklist(driver);
  rw->listeners = driver->listener.next;
  changes = rw->changes;
  if (level != SIMPLIFY_NOTHING) {
    if (changed) erase_unreachable_blocks(rw, driver->scope);
    erase_dead_code(rw, driver->scope);
  }
  if (level == SIMPLIFY_AGGRESSIVE) merge_identical_blocks(rw, driver->scope);
  scratch_release(&rw->ctx->memory, mark);
  return changed || rw->changes != changes;
}

static bool rewrite_regions(Driver *driver, Op *root) {
  bool converged = true;
  for (Region *region = root->regions; region < root->regions + root->region_count; region++) {
    bool changed = true;
    driver->scope = region;
    for (int64_t round = 0; changed && round != driver->options->max_iterations; round++) changed = sweep(driver);
    converged &= !changed;
    if (!op_has(root, SYMBOL_TABLE) || !op_has(root, ISOLATED)) continue;
    FOR_EACH_BLOCK (block, region)
      FOR_EACH_OP (op, block)
        if (is_own_scope(op)) converged &= rewrite_regions(driver, op);
  }
  return converged;
}

bool rewrite_greedily(Rewriter *rw, Op *root, const GreedyOptions *options) {
  Driver driver = {.listener = {on_change, rw->listeners}, .rw = rw, .options = options};
  bool converged = rewrite_regions(&driver, root);
  HEAP_FREE(rw->ctx, driver.worklist);
  return converged;
}
