#include "ir/symbol.h"
#include "passes/pass.h"
#include "passes/symbol_uses.h"

typedef struct {
  Op *op;
  Op *table; // the nearest around it
  bool table_is_hidden;
} Reached;

typedef struct {
  Context *ctx;
  PointerMap live; // ops directly in tables
  LIST(Reached) pending;
  Ops discardable;
} Liveness;

static void mark_live(Liveness *liveness, Reached reached) {
  if (map_get(&liveness->live, reached.op)) return;
  map_put(&liveness->ctx->memory, &liveness->live, reached.op, reached.op);
  HEAP_PUSH(liveness->ctx, liveness->pending, reached);
}

static void enter_table(Liveness *liveness, Op *table, bool is_hidden) {
  FOR_EACH_BLOCK (block, table->regions)
    FOR_EACH_OP (op, block) {
      if (symbol_is_discardable(op, is_hidden)) HEAP_PUSH(liveness->ctx, liveness->discardable, op);
      else mark_live(liveness, (Reached){op, table, is_hidden});
    }
}

// Keeps each symbol along the path of a reference.
static void follow(Liveness *liveness, Reached from, Attr reference) {
  Op *table = from.table;
  bool is_hidden = from.table_is_hidden;
  for (uint32_t i = 0; i < reference->count && op_has(table, SYMBOL_TABLE); i++) {
    Op *symbol = symbol_in_table(table, reference->items[i]);
    if (!symbol) return;
    mark_live(liveness, (Reached){symbol, table, is_hidden});
    table = symbol;
    is_hidden = i + 1 < reference->count && table_is_hidden(table, is_hidden);
  }
}

static void visit(Liveness *liveness, Reached reached) {
  Arena mark = scratch_mark(&liveness->ctx->memory);
  Terms references = symbol_references(reached.op);
  for (uint32_t i = 0; i < references.count; i++) follow(liveness, reached, references.items[i]);
  scratch_release(&liveness->ctx->memory, mark);
  for (Op *op = reached.op; op; op = op_has(op, SYMBOL_TABLE) ? walk_skip(reached.op, op) : walk_next(reached.op, op))
    if (op_has(op, SYMBOL_TABLE)) enter_table(liveness, op, table_is_hidden(op, reached.table_is_hidden));
}

static bool run(Pass *pass) {
  if (!op_has(pass->op, SYMBOL_TABLE))
    return op_error(pass->op, "was scheduled to run under SymbolDCE, but does not define a symbol table");
  Liveness liveness = {pass->ctx};
  enter_table(&liveness, pass->op, table_is_hidden(pass->op, false));
  while (liveness.pending.count) visit(&liveness, liveness.pending.items[--liveness.pending.count]);
  for (uint32_t i = 0; i < liveness.discardable.count; i++) {
    Op *op = liveness.discardable.items[i];
    if (map_get(&liveness.live, op) || !op_is_unused(op)) continue;
    rw_erase(pass->rw, op);
    rw_done(pass->rw, "erase-dead-symbol", "The symbol is not public, and nothing that is kept refers to it.");
  }
  map_free(&pass->ctx->memory, &liveness.live);
  HEAP_FREE(pass->ctx, liveness.pending);
  HEAP_FREE(pass->ctx, liveness.discardable);
  return true;
}

PASS(symbol_dce, .name = "symbol-dce", .title = "SymbolDCE",
     .summary = "Removes the private functions and globals that nothing uses.", .run = run);
