#include "passes/symbol_uses.h"
#include "ir/symbol.h"

typedef struct {
  Context *ctx;
  Terms references;
  PointerMap visited; // deep terms, by the op that last held each: aliases can share parts exponentially
} Collector;

static void collect(Collector *collector, const Op *op, Term term) {
  enum { SHALLOW = 4 };
  if (!term || !term->count || (term->kind > ATTR_OPAQUE) || term->kind == ATTR_AFFINE_MAP) return;
  if (term->kind == ATTR_SYMBOL) {
    PUSH(collector->ctx, collector->references, term);
    return;
  }
  if (term->depth > SHALLOW) {
    if (map_get(&collector->visited, term) == op) return;
    map_put(&collector->ctx->memory, &collector->visited, term, op);
  }
  for (uint32_t i = 0; i < term->count; i++) collect(collector, op, term->items[i]);
}

Terms symbol_references(Op *root) {
  Collector collector = {op_context(root)};
  for (Op *op = root; op; op = op_has(op, SYMBOL_TABLE) ? walk_skip(root, op) : walk_next(root, op)) {
    collect(&collector, op, op->attributes);
    for (uint32_t i = 0; i < op->info->slots[SLOT_PROPERTY].count; i++) collect(&collector, op, op->props[i]);
  }
  map_free(&collector.ctx->memory, &collector.visited);
  return collector.references;
}

static bool is_symbol(const Op *op) { return op_has(op, SYMBOL) && symbol_name(op); }

bool symbol_is_discardable(const Op *op, bool table_is_hidden) {
  if (!is_symbol(op)) return false;
  Str visibility = symbol_visibility(op);
  return str_is(visibility, "private") || (table_is_hidden && !str_is(visibility, "public"));
}

bool table_is_hidden(const Op *table, bool outer_is_hidden) {
  return outer_is_hidden || !table->block || !is_symbol(table) || str_is(symbol_visibility(table), "private");
}
