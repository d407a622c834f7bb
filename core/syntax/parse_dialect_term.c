// Aliases, the types and attributes of dialects, and the cache of spellings already read.
#include "syntax/scan.h"

Str bracketed_spelling(const Parser *p, Str word) {
  enum { LONGEST = 400 };
  const char *at = word.data + word.size, *last = at + MIN(p->end - at, LONGEST);
  if (*at != '<') return (Str){0};
  for (uint32_t depth = 0; at < last; at++) {
    if (*at == '<') depth++;
    else if (*at == '>' && at[-1] != '-' && --depth == 0) return str_between(word.data, at + 1);
  }
  return (Str){0};
}

bool take_known_term(Parser *p, Str spelling, Term *term) {
  *term = spelling.size ? str_lookup(&p->known_terms, spelling) : NULL;
  if (*term) advance(p, spelling.data + spelling.size);
  return *term;
}

bool remember_term(Parser *p, Str spelling, Term term) {
  if (spelling.size && p->previous_end == spelling.data + spelling.size)
    str_entry(&p->ctx->memory, &p->known_terms, spelling)->value = (void *)term;
  return true;
}

static bool parse_body(Parser *p, const TermDef *def, Term *term) {
  struct Term prototype = {
      .kind = def->is_type ? TYPE_DIALECT : ATTR_DIALECT, .def = def, .variant = p->is_twin && def->dialect->twin};
  if (def->enumeration.cases) {
    bool is_bracketed = !def->is_bare && !def->integer_width;
    if ((is_bracketed && !expect(p, "<")) || !parse_enum(p, &def->enumeration, &prototype.number)) return false;
    *term = enum_attr(p->ctx, def, prototype.number, p->is_twin);
    return !is_bracketed || expect(p, ">");
  }
  if (!enter_nesting(p) || (def->parse && !def->parse(p, &prototype))) return false;
  p->depth--;
  *term = intern(p->ctx, &prototype);
  return check_term_size(p, *term);
}

bool parse_dialect_term(Parser *p, const TermDef *def, Term *term) {
  const char *start = p->at;
  if (*start != (def->is_type ? '!' : '#')) return parse_body(p, def, term);
  return parse_extended_term(p, term) &&
         ((*term)->def == def || parse_error(p, start, "expected %c%s.%s", *start, def->dialect->name, def->name));
}

// `name` is "#dialect.mnemonic", or "#dialect" when the mnemonic stands inside the brackets.
static bool parse_opaque(Parser *p, Str name, Str dialect, Term *term) {
  if (is_digit(*dialect.data)) return parse_error(p, name.data, "invalid dialect namespace '%S'", dialect);
  const char *end = name.data + name.size, *body = dialect.data + dialect.size + 1;
  if (*end == '<' && !(end = brackets_end(p, end)))
    return parse_error(p, name.data, "unbalanced '<' character in pretty dialect name");
  Str text = str_between(body, body[-1] == '<' ? end - 1 : end);
  Attr owner = string_attr(p->ctx, dialect);
  struct Term opaque = {.kind = *name.data == '!' ? TYPE_OPAQUE : ATTR_OPAQUE, .items = &owner, .count = 1};
  // Line ends inside the body are kept, so those of Windows must not be.
  Text kept = {.memory = &p->ctx->memory};
  for (uint32_t i = 0; i < text.size; i++)
    if (text.data[i] != '\r' || text.data[i + 1] != '\n') text_char(&kept, text.data[i]);
  opaque.data = kept.data;
  opaque.size = kept.size;
  advance(p, end);
  *term = intern(p->ctx, &opaque);
  text_free(&kept);
  return true;
}

static bool parse_spelt_out(Parser *p, Str name, int64_t dot, Term *term) {
  bool is_type = *name.data == '!', is_twin, was_twin = p->is_twin;
  Str prefix = {name.data + 1, (dot < 0 ? name.size : (uint32_t)dot) - 1};
  const Dialect *dialect = find_dialect(p->ctx, prefix, &is_twin);
  if (!dialect) return parse_opaque(p, name, prefix, term);
  advance(p, name.data + name.size + (dot < 0));
  Str mnemonic = dot < 0 ? take_word(p) : str_skip(name, (uint32_t)dot + 1);
  const TermDef *def = find_term_def(dialect, mnemonic, is_type);
  if (!def && (dialect->is_partial || is_twin)) return parse_opaque(p, name, prefix, term);
  if (!def || def->integer_width)
    return parse_error(p, name.data, "unknown %s '%S' in dialect '%S'", is_type ? "type" : "attribute", mnemonic,
                       prefix);
  p->is_twin = is_twin;
  bool parsed = parse_body(p, def, term) && (dot >= 0 || expect(p, ">"));
  p->is_twin = was_twin;
  return parsed;
}

bool parse_extended_term(Parser *p, Term *term) {
  Str name = str_between(p->at, name_end(p->at + 1));
  if (name.size == 1) return parse_error(p, p->at, "invalid %s name", *p->at == '!' ? "type" : "attribute");
  int64_t dot = str_find(name, str("."));
  if (dot < 0 && name.data[name.size] != '<') {
    *term = str_lookup(&p->aliases, name);
    advance(p, name.data + name.size);
    return *term || parse_error(p, name.data, "undefined symbol alias id '%S'", str_skip(name, 1));
  }
  Str spelling = bracketed_spelling(p, name);
  return take_known_term(p, spelling, term) ||
         (parse_spelt_out(p, name, dot, term) && remember_term(p, spelling, *term));
}
