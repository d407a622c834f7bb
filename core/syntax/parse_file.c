// The top level of a file: aliases, ops, and the trailer of resources.
#include "ir/location.h"
#include "syntax/scan.h"

static bool parse_alias(Parser *p) {
  Str name = str_between(p->at, name_end(p->at + 1));
  const char *noun = *p->at == '!' ? "type" : "attribute";
  if (name.size == 1) return parse_error(p, p->at, "invalid %s name", noun);
  if (str_lookup(&p->aliases, name))
    return parse_error(p, p->at, "redefinition of %s alias id '%S'", noun, str_skip(name, 1));
  if (str_find(name, str(".")) >= 0)
    return parse_error(p, p->at, "%s names with a '.' are reserved for dialect-defined names", noun);
  advance(p, name.data + name.size);
  Arena mark = scratch_mark(&p->ctx->memory);
  Term term;
  if (!expect(p, "=") || !(*name.data == '!' ? parse_type(p, &term) : parse_attr(p, &term))) return false;
  scratch_release(&p->ctx->memory, mark);
  str_entry(&p->ctx->memory, &p->aliases, name)->value = (void *)term;
  return true;
}

static bool parse_blob(Parser *p, Str name) {
  const char *start = p->at;
  uint8_t *bytes;
  uint32_t size, alignment = 0;
  if (!parse_hex_string(p, &bytes, &size)) return false;
  if (size >= sizeof alignment) memcpy(&alignment, bytes, sizeof alignment);
  if (size < sizeof alignment || (alignment & (alignment - 1)))
    return parse_error(p, start, "expected the blob '%S' to start with its alignment, a power of two in 4 bytes", name);
  size -= sizeof alignment;
  *resource_named(p->ctx, name) = (Resource){memmove(bytes, bytes + sizeof alignment, size), size, alignment};
  return true;
}

// `path` gathers the section, the owner and the key, one level at a time.
static bool parse_resources(Parser *p, Attr path[4], uint32_t level, const char *close) {
  Context *ctx = p->ctx;
  if (!at_token(p, close)) do {
      const char *start = p->at;
      Str name;
      if (!parse_word_or_string(p, &name) || !expect(p, ":")) return false;
      if (level == 0 && !str_is(name, "dialect_resources") && !str_is(name, "external_resources"))
        return parse_error(p, start, "unknown key '%S' in file metadata dictionary", name);
      path[level] = string_attr(ctx, name);
      if (level < 2) {
        if (!expect(p, "{") || !parse_resources(p, path, level + 1, "}")) return false;
      } else if (str_is(term_text(path[0]), "dialect_resources") && str_is(term_text(path[1]), "builtin")) {
        if (!parse_blob(p, name)) return false;
      } else {
        if (!parse_attr(p, &path[3])) return false;
        HEAP_PUSH(ctx, ctx->external_resources, array_attr(ctx, (Terms){path, 4, 0}));
      }
    } while (take_char(p, ','));
  return expect(p, close);
}

static bool parse_top_level(Parser *p, Block *body) {
  while (p->at < p->end) {
    Attr path[4];
    bool parsed = *p->at == '#' || *p->at == '!' ? parse_alias(p)
                  : take(p, "{-#")               ? parse_resources(p, path, 0, "#-}")
                                                 : parse_op(p, body);
    if (!parsed) return false;
  }
  return check_all_values_defined(p) && close_scope(p);
}

Op *parse_module(Context *ctx, uint32_t start, uint32_t end) {
  Parser parser = {.ctx = ctx, .end = ctx->source.text.data + end, .default_dialect = "builtin"}, *p = &parser;
  advance_to(p, ctx->source.text.data + start);
  p->previous_end = p->at;
  Location nowhere = {.attr = file_loc(ctx, string_attr(ctx, ctx->source.name), 0, 0, 0, 0)};
  OpState state = op_state(find_op_info(ctx, str("builtin.module")), nowhere);
  ensure_terminator(&state, state_add_region(&state));
  Op *module = op_create(&state);
  Block *body = op_body(module, 0);
  RegionScope scope;
  open_scope(p, &scope);
  bool parsed = parse_top_level(p, body) && resolve_deferred_locations(p, module);
  Table *tables[] = {&p->values, &p->labels, &p->aliases, &p->known_terms, &p->distinct_attrs};
  for (uint32_t i = 0; i < COUNT_OF(tables); i++) table_free(&ctx->memory, tables[i]);
  HEAP_FREE(ctx, p->defined);
  HEAP_FREE(ctx, p->forward_uses);
  if (!parsed) return NULL;
  Op *only = body->first == body->last ? body->first : NULL;
  if (!only || only->info != module->info) return module;
  op_unlink(only);
  return only;
}
