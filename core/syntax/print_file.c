// A whole file: aliases, the IR, and the trailer of resources.
#include "syntax/print_state.h"

typedef struct {
  Printer *p;
  Attr section, owner; // of the entry before
} Trailer;

// Closes and opens braces as needed, then prints "key: ".
static void begin_entry(Trailer *trailer, Attr section, Attr owner, Attr key) {
  Printer *p = trailer->p;
  bool same_section = section == trailer->section, same_owner = same_section && owner == trailer->owner;
  print_text(p, !trailer->section ? "\n{-#\n" : same_owner ? ",\n" : same_section ? "\n    },\n" : "\n    }\n  },\n");
  if (!same_section) print(p, "  %S: {\n", term_text(section));
  if (!same_owner) print(p, "    %S: {\n", term_text(owner));
  print_text(p, "      ");
  print_word_or_string(p, term_text(key));
  print_text(p, ": ");
  *trailer = (Trailer){p, section, owner};
}

static void print_trailer(Printer *p) {
  Context *ctx = p->ctx;
  Trailer trailer = {p};
  for (uint32_t i = 0; i < p->resources.count; i++) {
    const Resource *blob = resource_named(ctx, term_text(p->resources.items[i]));
    if (!blob->data) continue;
    begin_entry(&trailer, string_attr(ctx, str("dialect_resources")), string_attr(ctx, str("builtin")),
                p->resources.items[i]);
    print_text(p, "\"0x");
    text_hex(&p->out, &blob->alignment, sizeof blob->alignment);
    text_hex(&p->out, blob->data, blob->size);
    print_text(p, "\"");
  }
  for (uint32_t i = 0; i < ctx->external_resources.count; i++) {
    const Term *entry = ctx->external_resources.items[i]->items;
    begin_entry(&trailer, entry[0], entry[1], entry[2]);
    print_term(p, entry[3]);
  }
  if (trailer.section) print_text(p, "\n    }\n  }\n#-}\n");
}

// Moves the text from `middle` on to `start`.
static void move_to_front(Printer *p, uint32_t start, uint32_t middle) {
  Memory *memory = &p->ctx->memory;
  uint32_t size = p->out.size - middle;
  if (!size) return;
  Arena mark = scratch_mark(memory);
  const char *moved = arena_copy(memory, &memory->scratch, p->out.data + middle, size);
  memmove(p->out.data + start + size, p->out.data + start, middle - start);
  memcpy(p->out.data + start, moved, size);
  scratch_release(memory, mark);
}

static void print_with_aliases(Printer *p, Op *op) {
  Aliases aliases = {0};
  uint32_t start = p->out.size;
  p->aliases = &aliases;
  print_op(p, op);
  if (finish_aliases(p)) {
    uint32_t middle = p->out.size;
    print_alias_definitions(p, false);
    move_to_front(p, start, middle);
  } else {
    p->out.size = start;
    p->resources.count = p->distinct_attrs.count = 0;
    map_free(&p->ctx->memory, &p->listed);
    print_alias_definitions(p, false);
    print_op(p, op);
  }
  print_text(p, "\n");
  print_alias_definitions(p, true);
  print_trailer(p);
  free_aliases(p);
  p->aliases = NULL;
}

void print_ir(Op *op, const PrintOptions *options, Text *out) {
  Context *ctx = op_context(op);
  Printer printer = {.ctx = ctx, .out = *out, .options = *options, .default_dialect = "builtin"}, *p = &printer;
  if (!options->write_name) {
    Op *scope = op_has(op, ISOLATED) ? NULL : enclosing_op(op, ISOLATED);
    name_values(p, scope ? scope : op);
  } else if (op_parent(op)) {
    p->default_dialect = op_parent(op)->info->def->default_dialect;
  }
  if (options->local_scope) {
    print_op(p, op);
    print_text(p, "\n");
  } else {
    print_with_aliases(p, op);
  }
  *out = p->out;
  HEAP_FREE(ctx, p->names);
  HEAP_FREE(ctx, p->resources);
  HEAP_FREE(ctx, p->distinct_attrs);
  map_free(&ctx->memory, &p->listed);
}
