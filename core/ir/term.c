#include "ir/term.h"
#include "ir/dialect.h"

static uint32_t hash_term(const struct Term *term) {
  uint32_t hash = hash_mix(term->kind | term->variant << 8, (uint64_t)term->number);
  hash = hash_mix(hash, (uintptr_t)term->type ^ (uint64_t)(uintptr_t)term->def << 20);
  for (uint32_t i = 0; i < term->count; i++) hash = hash_pointer(hash, term->items[i]);
  return term->size && term->kind != ATTR_INTEGER ? hash ^ hash_bytes(term->data, term->size) : hash;
}

static bool same_term(Term a, Term b) {
  return a->kind == b->kind && a->variant == b->variant && a->number == b->number && a->type == b->type &&
         a->def == b->def && a->size == b->size && terms_equal(term_items(a), term_items(b)) &&
         bytes_equal(a->data, b->data, a->size);
}

static bool prints_with_state(Term term) {
  switch (term->kind) {
  case ATTR_AFFINE_MAP:
  case ATTR_INTEGER_SET:
  case ATTR_DISTINCT:
  case ATTR_DENSE_RESOURCE: return true;
  case TYPE_TUPLE: return term->count > 16;
  default: return is_location(term) || (term->def && term->def->alias);
  }
}

static void inherit(struct Term *term, Term part) {
  if (!part) return;
  term->needs_printer |= part->needs_printer;
  if (!is_location(term)) term->weight = MIN(term->weight + part->weight, INT32_MAX);
  term->depth = MAX(term->depth, MIN(part->depth + 1, UINT16_MAX));
}

static Term add_term(Context *ctx, const struct Term *prototype, uint32_t hash, bool adopts) {
  size_t item_bytes = (prototype->count * sizeof(Term) + 7) & ~(size_t)7;
  uint64_t size = sizeof(struct Term) + item_bytes + (adopts ? 0 : (uint64_t)prototype->size + 1);
  struct Term *term = arena_take(&ctx->memory, &ctx->memory.lasting, size);
  Term *items = (Term *)(term + 1);
  char *data = adopts ? (char *)prototype->data : (char *)items + item_bytes;
  *term = *prototype;
  if (!adopts && term->size) memcpy(data, prototype->data, term->size);
  data[term->size] = '\0';
  term->items = items;
  term->data = data;
  term->hash = hash;
  term->spelling = (Str){0};
  term->depth = 0;
  term->weight = 1;
  term->needs_printer = prints_with_state(term);
  inherit(term, term->type);
  for (uint32_t i = 0; i < term->count; i++) {
    items[i] = prototype->items[i];
    inherit(term, items[i]);
  }
  return term;
}

static Term find_or_add(Context *ctx, const struct Term *prototype, bool adopts) {
  uint32_t hash = hash_term(prototype);
  for (TableSlot *slot = table_first(&ctx->memory, &ctx->terms, hash);; slot = table_next(&ctx->terms, slot)) {
    if (!slot->item) return table_fill(&ctx->terms, slot, hash, (void *)add_term(ctx, prototype, hash, adopts));
    if (slot->hash != hash || !same_term(slot->item, prototype)) continue;
    if (adopts) heap_free(&ctx->memory, (void *)prototype->data);
    return slot->item;
  }
}

Term intern(Context *ctx, const struct Term *prototype) { return find_or_add(ctx, prototype, false); }
Term intern_adopting(Context *ctx, const struct Term *prototype) { return find_or_add(ctx, prototype, true); }

Term term_map(Context *ctx, Term term, Term (*replace)(void *state, Term part), void *state) {
  struct Term changed = *term;
  Terms items = {0};
  for (uint32_t i = 0; i < term->count; i++) PUSH(ctx, items, term->items[i] ? replace(state, term->items[i]) : NULL);
  changed.items = items.items;
  if (term->type) changed.type = replace(state, term->type);
  return changed.type == term->type && terms_equal(items, term_items(term)) ? term : intern(ctx, &changed);
}
