// Meshes and shardings. Nothing on one device depends on them, so each keeps only its text as it prints.
#include "dialects/sdy/sdy.h"
#include "syntax/format.h"

// Reads the grammar below while writing its usual spelling.
typedef struct {
  Parser *p;
  Printer out;
  uint32_t dimensions;
} Speller;

static bool copy_token(Speller *s, const char *token) {
  print_text(&s->out, token);
  return expect(s->p, token);
}

static bool copy_if(Speller *s, const char *token) { return at_token(s->p, token) && copy_token(s, token); }

static bool copy_comma(Speller *s) {
  if (!take(s->p, ",")) return false;
  print_text(&s->out, ", ");
  return true;
}

static bool copy_int(Speller *s) {
  int64_t value;
  if (!parse_int(s->p, &value)) return false;
  print(&s->out, "%D", value);
  return true;
}

static bool copy_string(Speller *s) {
  Str text;
  if (!parse_string(s->p, &text)) return false;
  print_string(&s->out, text);
  return true;
}

static bool copy_list(Speller *s, const char *open, bool (*item)(Speller *s), const char *close) {
  if (!copy_token(s, open)) return false;
  for (bool more = !at_token(s->p, close); more; more = copy_comma(s))
    if (!item(s)) return false;
  return copy_token(s, close);
}

// "x"=2
static bool copy_mesh_axis(Speller *s) { return copy_string(s) && copy_token(s, "=") && copy_int(s); }

// <["x"=2], device_ids=[1, 0]>
static bool copy_mesh(Speller *s) {
  return copy_token(s, "<") && copy_list(s, "[", copy_mesh_axis, "]") &&
         (!copy_comma(s) || (copy_token(s, "device_ids") && copy_token(s, "=") && copy_list(s, "[", copy_int, "]"))) &&
         copy_token(s, ">");
}

// "x", a part of it "x":(1)2, or ?
static bool copy_axis(Speller *s) {
  return copy_if(s, "?") ||
         (copy_string(s) &&
          (!copy_if(s, ":") || (copy_token(s, "(") && copy_int(s) && copy_token(s, ")") && copy_int(s))));
}

static bool copy_axes(Speller *s) { return copy_list(s, "{", copy_axis, "}"); }

// {"x", ?}p1, where the last word is a priority.
static bool copy_dimension(Speller *s) {
  s->dimensions++;
  if (!copy_axes(s)) return false;
  if (*s->p->at == 'p' && is_digit(s->p->at[1])) print(&s->out, "%S", take_word(s->p));
  return true;
}

// <@mesh, [{"x"}, {}], replicated={"y"}>
static bool copy_sharding(Speller *s) {
  Attr name = NULL;
  if (!copy_token(s, "<") || (copy_if(s, "mesh") ? !copy_mesh(s) : !parse_symbol_name(s->p, &name))) return false;
  if (name) print_symbol_name(&s->out, term_text(name));
  if (!(copy_comma(s) || expected(s->p, "','")) || !copy_list(s, "[", copy_dimension, "]")) return false;
  while (copy_comma(s))
    if (!(copy_if(s, "replicated") || copy_token(s, "unreduced")) || !copy_token(s, "=") || !copy_axes(s)) return false;
  return copy_token(s, ">");
}

static bool copy_shardings(Speller *s) { return copy_list(s, "[", copy_sharding, "]"); }
static bool copy_bracketed_shardings(Speller *s) {
  return copy_token(s, "<") && copy_shardings(s) && copy_token(s, ">");
}

typedef struct {
  bool (*copy)(Speller *s);
} Grammar;

static bool spell(Parser *p, bool (*copy)(Speller *s), const char *before, const char *after, struct Term *prototype) {
  Speller speller = {p, {p->ctx, {.memory = &p->ctx->memory}}};
  print_text(&speller.out, before);
  if (!copy(&speller)) return false;
  print_text(&speller.out, after);
  Str text = text_finish(&speller.out.out);
  prototype->data = text.data;
  prototype->size = text.size;
  prototype->number = speller.dimensions;
  return true;
}

static bool parse_spelt(Parser *p, struct Term *prototype) {
  return spell(p, ((const Grammar *)prototype->def->data)->copy, "", "", prototype);
}

static void print_spelt(Printer *p, Term term) { text_str(&p->out, term_text(term)); }

bool sdy_parse_shardings(Parser *p, Attr *attr) {
  struct Term prototype = {.kind = ATTR_DIALECT, .def = &sdy_sharding_per_value_term};
  return spell(p, copy_shardings, "<", ">", &prototype) && (*attr = intern(p->ctx, &prototype));
}

#define SPELT(copy)                                                                                                    \
  .parse = parse_spelt, .print = print_spelt, .data = &(const Grammar) { copy }

TERM(sdy, mesh, SPELT(copy_mesh));
TERM(sdy, sharding, SPELT(copy_sharding));
TERM(sdy, sharding_per_value, SPELT(copy_bracketed_shardings));
TERM(sdy, manual_axes, SPELT(copy_axes));
