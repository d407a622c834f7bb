#include "syntax/print_state.h"

// There is one for every term that is or holds something with an alias.
typedef struct Alias {
  Term term;
  const char *name; // null if the term only holds aliases
  uint32_t suffix, depth;
  bool is_used, is_deferrable, was_printed_in_full;
} Alias;

static const char *alias_name(Term term) {
  if (term->def) return term->def->alias;
  switch (term->kind) {
  case ATTR_AFFINE_MAP: return "map";
  case ATTR_INTEGER_SET: return "set";
  case ATTR_DISTINCT: return term->items[0]->kind == ATTR_UNIT ? NULL : "distinct";
  case TYPE_TUPLE: return term->count > 16 ? "tuple" : NULL;
  default: return is_location(term) ? "loc" : NULL;
  }
}

static Alias *record_of(Printer *p, Term term) {
  Alias *alias = map_get(&p->aliases->by_term, term);
  if (alias) return alias;
  alias = NEW(p->ctx, Alias, 1);
  *alias = (Alias){.term = term, .name = alias_name(term)};
  map_put(&p->ctx->memory, &p->aliases->by_term, term, alias);
  return alias;
}

static uint32_t next_suffix(Printer *p, const char *name) {
  StrEntry *entry = str_entry(&p->ctx->memory, &p->aliases->counts, str(name));
  if (!entry->value) entry->value = NEW(p->ctx, uint32_t, 1);
  return (*(uint32_t *)entry->value)++;
}

// Gives the term's depth among aliases.
static uint32_t visit(Printer *p, Term term, bool is_deferrable) {
  if (!term || !term->needs_printer) return 0;
  Alias *alias = record_of(p, term);
  if (alias->is_used && (is_deferrable || !alias->is_deferrable)) return alias->depth;
  if (!alias->is_used && alias->name) {
    alias->suffix = next_suffix(p, alias->name);
    HEAP_PUSH(p->ctx, p->aliases->in_order, alias);
    p->aliases->must_reprint |= alias->was_printed_in_full;
  }
  alias->is_used = true;
  alias->is_deferrable = is_deferrable;
  // Parts go in the order that they print in: an element type comes first, an attribute's type last.
  bool type_first = is_type(term) || is_location(term);
  uint32_t deepest = type_first ? visit(p, term->type, is_deferrable) : 0;
  for (uint32_t i = 0; i < term->count + !type_first; i++) {
    Term part = i < term->count ? term->items[i] : term->type;
    if (term->kind == LOC_NAME && term_is(part, LOC_UNKNOWN)) continue;
    uint32_t depth = visit(p, part, is_deferrable);
    deepest = MAX(deepest, depth);
  }
  return alias->depth = deepest ? deepest + 1 : alias->name != NULL;
}

void use_term(Printer *p, Term term, bool is_deferrable) {
  if (p->aliases && !p->aliases->is_final && !p->aliases->only_looks_up) visit(p, term, is_deferrable);
}

static void print_name(Printer *p, const Alias *alias) {
  text_char(&p->out, is_type(alias->term) ? '!' : '#');
  print_text(p, alias->name);
  if (alias->suffix) text_uint(&p->out, alias->suffix);
}

bool print_alias(Printer *p, Term term) {
  if (!p->aliases) return false;
  Alias *alias = record_of(p, term);
  if (alias->name && alias->is_used) print_name(p, alias);
  else alias->was_printed_in_full = true;
  return alias->name && alias->is_used;
}

static int compare_aliases(const void *first, const void *second) {
  const Alias *a = *(Alias *const *)first, *b = *(Alias *const *)second;
  if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
  if (is_type(a->term) != is_type(b->term)) return is_type(a->term) ? -1 : 1;
  return strcmp(a->name, b->name);
}

bool finish_aliases(Printer *p) {
  Aliases *aliases = p->aliases;
  sort_items(&p->ctx->memory, aliases->in_order.items, aliases->in_order.count, sizeof(Alias *), compare_aliases);
  table_free(&p->ctx->memory, &aliases->counts);
  for (uint32_t i = 0; i < aliases->in_order.count; i++) {
    Alias *alias = aliases->in_order.items[i];
    uint32_t suffix = next_suffix(p, alias->name);
    // Definitions print first, so they also come first in the numbering of distinct attributes and resources.
    aliases->must_reprint |= suffix != alias->suffix || alias->term->kind == ATTR_DISTINCT;
    alias->suffix = suffix;
  }
  aliases->is_final = true;
  return !aliases->must_reprint;
}

void print_alias_definitions(Printer *p, bool deferred) {
  for (uint32_t i = 0; i < p->aliases->in_order.count; i++) {
    const Alias *alias = p->aliases->in_order.items[i];
    if (alias->is_deferrable != deferred) continue;
    print_name(p, alias);
    print_text(p, " = ");
    print_term_itself(p, alias->term, SHOW_TYPE);
    print_text(p, "\n");
  }
}

void free_aliases(Printer *p) {
  map_free(&p->ctx->memory, &p->aliases->by_term);
  table_free(&p->ctx->memory, &p->aliases->counts);
  HEAP_FREE(p->ctx, p->aliases->in_order);
}
