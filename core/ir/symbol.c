#include "ir/symbol.h"

static Attr symbol_attribute(const Op *op, const char *name) {
  Attr attr = op_prop(op, name);
  if (!attr) attr = op_attribute(op, name);
  if (!attr && !op_is_registered(op) && term_is(op->props[0], ATTR_DICTIONARY))
    attr = dictionary_get(op->props[0], str(name));
  return term_is(attr, ATTR_STRING) ? attr : NULL;
}

Attr symbol_name(const Op *op) { return symbol_attribute(op, "sym_name"); }

Str symbol_visibility(const Op *op) {
  Attr visibility = symbol_attribute(op, "sym_visibility");
  return visibility ? term_text(visibility) : str("public");
}

// One index serves all tables. An entry counts only while its op is still in that table under that name, so erasing or
// moving a symbol needs no bookkeeping.
static TableSlot *find_entry(Op *table, Attr name, uint32_t *hash) {
  Context *ctx = op_context(table);
  *hash = hash_pointer(name->hash, table);
  TableSlot *slot = table_first(&ctx->memory, &ctx->symbols, *hash);
  while (slot->item && !(slot->hash == *hash && op_parent(slot->item) == table && symbol_name(slot->item) == name))
    slot = table_next(&ctx->symbols, slot);
  return slot;
}

// Gives the op that holds the name afterwards.
static Op *enter(Op *op, Attr name) {
  uint32_t hash;
  TableSlot *slot = find_entry(op_parent(op), name, &hash);
  return slot->item ? slot->item : table_fill(&op_context(op)->symbols, slot, hash, op);
}

void index_symbol(Op *op) {
  Attr name = symbol_name(op);
  if (name && op_parent(op)) enter(op, name);
}

Op *index_symbols(Op *table) {
  Op *repeated = NULL;
  if (!table->region_count || !op_body(table, 0)) return NULL;
  FOR_EACH_OP (op, op_body(table, 0)) {
    Attr name = symbol_name(op);
    if (name && enter(op, name) != op && !repeated) repeated = op;
  }
  table->regions->has_symbols = true;
  return repeated;
}

Op *symbol_in_table(Op *table, Attr name) {
  if (!table->region_count) return NULL;
  if (!table->regions->has_symbols) index_symbols(table);
  uint32_t hash;
  return find_entry(table, name, &hash)->item;
}

Op *lookup_symbol(Op *from, Attr reference) {
  // An unknown op with one region may itself be a symbol table, which hides the outer ones.
  while (from && !op_has(from, SYMBOL_TABLE)) {
    if (!op_is_registered(from) && from->region_count == 1) return NULL;
    from = op_parent(from);
  }
  for (uint32_t i = 0; from && i < reference->count; i++)
    from = op_has(from, SYMBOL_TABLE) ? symbol_in_table(from, reference->items[i]) : NULL;
  return from;
}
