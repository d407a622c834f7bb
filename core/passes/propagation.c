#include "passes/propagation.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/location.h"
#include "passes/greedy.h"

enum { BUILT_HERE = INT32_MAX }; // the mark of a new constant

typedef struct {
  Rewriter *rw;
  Facts facts;
  Table constants; // of Constant
} Replacer;

typedef struct {
  const Dialect *dialect;
  Attr attr;
  Value *value;
} Constant;

static TableSlot *find_constant(Replacer *replacer, const Block *entry, Constant wanted, Type type, uint32_t *hash) {
  *hash = hash_pointer(wanted.attr->hash, entry);
  TableSlot *slot = table_first(&replacer->rw->ctx->memory, &replacer->constants, *hash);
  for (const Constant *known; (known = slot->item); slot = table_next(&replacer->constants, slot))
    if (known->attr == wanted.attr && known->dialect == wanted.dialect && known->value->type == type &&
        known->value->op->block == entry)
      break;
  return slot;
}

// Gives the value that holds `constant` from now on.
static Value *remember(Replacer *replacer, Constant constant) {
  uint32_t hash;
  Memory *memory = &replacer->rw->ctx->memory;
  TableSlot *slot = find_constant(replacer, constant.value->op->block, constant, constant.value->type, &hash);
  if (!slot->item)
    table_fill(&replacer->constants, slot, hash, arena_copy(memory, &memory->lasting, &constant, sizeof constant));
  return ((Constant *)slot->item)->value;
}

// One op for each constant, at the start of its function. Null if the value is not a constant that can be built.
static Value *constant_for(Replacer *replacer, const Value *value) {
  Rewriter *rw = replacer->rw;
  Fact fact = value->mark == BUILT_HERE ? (Fact){0} : replacer->facts.items[value->mark];
  if (!fact.constant) return NULL;
  Block *entry = constant_home(value_block(value))->first;
  Constant wanted = {fact.source->dialect, fact.constant};
  uint32_t hash;
  const Constant *known = find_constant(replacer, entry, wanted, value->type, &hash)->item;
  if (known) return known->value;
  rw_at_start(rw, entry);
  rw->location = value_location(value);
  forget_location(rw->ctx, &rw->location);
  rw->is_twin = fact.source->is_twin;
  Value *built = materialize_constant(rw, wanted.dialect, wanted.attr, value->type);
  if (!built) return NULL;
  built->mark = BUILT_HERE;
  // One dialect may build its constants with another's op, which may be there already.
  wanted.value = remember(replacer, (Constant){built->op->info->dialect, wanted.attr, built});
  if (wanted.value != built) rw_erase(rw, built->op);
  return remember(replacer, wanted);
}

static void name_step(Rewriter *rw) {
  rw_done(rw, "propagate-constant", "On every path that can run, this value is the same constant.");
}

// True if the op is gone.
static bool replace_results(Replacer *replacer, Op *op) {
  Values constants = op_results(op);
  uint32_t known = 0;
  for (uint32_t i = 0; i < op->result_count; i++) {
    Value *constant = constant_for(replacer, result(op, i));
    if (constant) constants.items[i] = constant;
    known += constant != NULL;
  }
  if (!known) return false;
  rw_replace_results(replacer->rw, op, constants);
  bool is_gone = known == op->result_count && op_would_be_dead(op) && rw_erase(replacer->rw, op);
  name_step(replacer->rw);
  return is_gone;
}

static void push_blocks(Context *ctx, Blocks *pending, const Op *op) {
  for (uint32_t i = 0; i < op->region_count; i++)
    for (Block *block = op->regions[i].last; block; block = block->prev) HEAP_PUSH(ctx, *pending, block);
}

// The order of the walk is MLIR's, since it decides the order of the constants.
void replace_known_values(Rewriter *rw, Op *root, Facts facts) {
  Context *ctx = rw->ctx;
  Replacer replacer = {rw, facts};
  Blocks pending = {0};
  push_blocks(ctx, &pending, root);
  while (pending.count) {
    Block *block = pending.items[--pending.count];
    FOR_EACH_OP (op, block) {
      Arena mark = scratch_mark(&ctx->memory);
      if (!replace_results(&replacer, op)) push_blocks(ctx, &pending, op);
      scratch_release(&ctx->memory, mark);
    }
    for (uint32_t i = 0; i < block->arguments.count; i++) {
      Value *constant = constant_for(&replacer, argument(block, i));
      if (constant) rw_replace_uses(rw, argument(block, i), constant);
      name_step(rw);
    }
  }
  HEAP_FREE(ctx, pending);
  table_free(&ctx->memory, &replacer.constants);
}
