// Types, attributes and locations.
#include "syntax/print_state.h"
#include "syntax/scan.h"

static void print_part(Printer *p, Term term, TypeSuffix suffix) {
  if (!term->needs_printer || !print_alias(p, term)) print_term_itself(p, term, suffix);
}

void print_dialect_term(Printer *p, const TermDef *def, Term term) {
  bool is_bracketed = !def->is_bare && !def->integer_width;
  if (def->alias) {
    use_term(p, term, false);
    if (print_alias(p, term)) return;
  }
  if (def->print) def->print(p, term);
  if (!def->enumeration.cases) return;
  if (is_bracketed) print_text(p, "<");
  print_enum(p, &def->enumeration, term->number);
  if (is_bracketed) print_text(p, ">");
}

// "#dialect.body" where the body is a name with at most one <...>, else "#dialect<body>".
static void print_foreign(Printer *p, Term term) {
  print(p, "%c%S.", is_type(term) ? '!' : '#',
        term->def ? str(dialect_name(term->def->dialect, term->variant)) : term_text(term->items[0]));
  uint32_t start = p->out.size, end = start;
  if (term->def) {
    print(p, term->def->is_bare ? "%s " : "%s", term->def->name);
    if (term->def->print) term->def->print(p, term);
    else print_dialect_term(p, term->def, term);
  } else {
    text_str(&p->out, term_text(term));
  }
  const char *text = p->out.data;
  while (end < p->out.size && char_is(text[end], CHAR_WORD) && text[end] != '$') end++;
  if (end > start && is_letter(text[start]) &&
      (end == p->out.size || (text[end] == '<' && text[p->out.size - 1] == '>')))
    return;
  p->out.data[start - 1] = '<';
  print_text(p, ">");
}

static void print_shaped(Printer *p, Type type) {
  print_text(p, is_vector(type) ? "vector<" : is_tensor(type) ? "tensor<" : "memref<");
  Ints shape = type_shape(type);
  if (!is_ranked(type)) print_text(p, "*x");
  for (uint32_t i = 0; i < shape.count; i++) {
    if ((scalable_mask(type) >> i) & 1) print(p, "[%D]x", shape.items[i]);
    else print_dimensions(p, SLICE(shape, i, 1));
  }
  print_term(p, type->type);
  for (uint32_t i = 0; i < type->count; i++) {
    if (!type->items[i]) continue;
    print_text(p, ", ");
    print_part(p, type->items[i], is_tensor(type) ? SHOW_TYPE : HIDE_DEFAULT_TYPE);
  }
  print_text(p, ">");
}

static void print_type(Printer *p, Type type) {
  switch (type->kind) {
  case TYPE_INTEGER:
    print(p, "%si%D", type->variant == SIGNLESS ? "" : type->variant == SIGNED ? "s" : "u", type->number);
    break;
  case TYPE_INDEX: print_text(p, "index"); break;
  case TYPE_FLOAT: print_text(p, float_formats[type->variant].name); break;
  case TYPE_NONE: print_text(p, "none"); break;
  case TYPE_COMPLEX: print(p, "complex<%T>", type->type); break;
  case TYPE_FUNCTION: print_functional(p, function_inputs(type), function_results(type)); break;
  case TYPE_TUPLE:
    print_text(p, "tuple<");
    print_terms(p, term_items(type));
    print_text(p, ">");
    break;
  case TYPE_DIALECT:
  case TYPE_OPAQUE: print_foreign(p, type); break;
  default: print_shaped(p, type);
  }
}

static void print_location_body(Printer *p, Attr location, bool allows_alias) {
  if (allows_alias && print_alias(p, location)) return;
  const int64_t *range = location->data;
  switch (location->kind) {
  case LOC_FILE:
    print(p, "%T:%D:%D", location->items[0], range[0], range[1]);
    if (range[2] != range[0]) print(p, " to %D:%D", range[2], range[3]);
    else if (range[3] != range[1]) print(p, " to :%D", range[3]);
    break;
  case LOC_NAME:
    print_term(p, location->items[0]);
    if (location->items[1]->kind == LOC_UNKNOWN) break;
    print_text(p, "(");
    print_location_body(p, location->items[1], true);
    print_text(p, ")");
    break;
  case LOC_CALLSITE:
  case LOC_FUSED:
    print(p, location->kind == LOC_CALLSITE ? "callsite(" : location->type ? "fused<%T>[" : "fused[", location->type);
    for (uint32_t i = 0; i < location->count; i++) {
      if (i) print_text(p, location->kind == LOC_CALLSITE ? " at " : ", ");
      print_location_body(p, location->items[i], true);
    }
    print_text(p, location->kind == LOC_CALLSITE ? ")" : "]");
    break;
  default: print_text(p, "unknown");
  }
}

// Gives whether its type may follow.
static bool print_attr_body(Printer *p, Attr attr, TypeSuffix suffix) {
  switch (attr->kind) {
  case ATTR_INTEGER:
  case ATTR_FLOAT: {
    bool shows_its_kind = print_scalar(p, attr->type, attr->data);
    bool is_default = is_int(attr->type, 64) || is_float_kind(attr->type, FLOAT_F64);
    return !is_int(attr->type, 1) && !(suffix == HIDE_DEFAULT_TYPE && is_default && shows_its_kind);
  }
  case ATTR_UNIT: print_text(p, "unit"); return false;
  case ATTR_STRING: print_string(p, term_text(attr)); return true;
  case ATTR_DICTIONARY: print_dictionary(p, dictionary_entries(p->ctx, attr)); return false;
  case ATTR_DIALECT: print_foreign(p, attr); return false;
  case ATTR_OPAQUE: print_foreign(p, attr); return true;
  case ATTR_ARRAY:
    print_text(p, "[");
    for (uint32_t i = 0; i < attr->count; i++) {
      print_separator(p, i);
      print_part(p, attr->items[i], HIDE_DEFAULT_TYPE);
    }
    print_text(p, "]");
    return false;
  case ATTR_SYMBOL:
    for (uint32_t i = 0; i < attr->count; i++) {
      if (i) print_text(p, "::");
      print_symbol_name(p, term_text(attr->items[i]));
    }
    return false;
  case ATTR_DENSE_ARRAY:
    print(p, attr->number ? "array<%T: " : "array<%T", attr->type);
    print_array_items(p, attr);
    break;
  case ATTR_AFFINE_MAP:
  case ATTR_INTEGER_SET:
    print_text(p, attr->kind == ATTR_AFFINE_MAP ? "affine_map<" : "affine_set<");
    print_affine_structure(p, attr);
    break;
  case ATTR_STRIDED:
    print_text(p, "strided<");
    print_bracketed_ints(p, term_ints(attr));
    if (attr->number) print(p, attr->number == DYNAMIC ? ", offset: ?" : ", offset: %D", attr->number);
    break;
  case ATTR_DISTINCT:
    print(p, attr->items[0]->kind == ATTR_UNIT ? "distinct[%d]<" : "distinct[%d]<%T",
          list_once(p, &p->distinct_attrs, attr), attr->items[0]);
    break;
  default: print_elements(p, attr); return true;
  }
  print_text(p, ">");
  return false;
}

void print_term_itself(Printer *p, Term term, TypeSuffix suffix) {
  if (is_type(term)) {
    print_type(p, term);
  } else if (term->kind >= EXPR_ADD) {
    print_affine_expr(p, term, (Values){0}, (Values){0});
  } else if (is_location(term)) {
    print_text(p, "loc(");
    print_location_body(p, term, false);
    print_text(p, ")");
  } else if (print_attr_body(p, term, suffix) && term->type && suffix != HIDE_TYPE) {
    print_text(p, " : ");
    print_term(p, term->type);
  }
}

static __attribute__((noinline)) void print_uncached(Printer *p, Term term) {
  enum { LONGEST_CACHED = 256 };
  uint32_t start = p->out.size;
  use_term(p, term, false);
  print_part(p, term, SHOW_TYPE);
  uint32_t size = p->out.size - start;
  // What an option may change is not kept.
  if (term->needs_printer || size > LONGEST_CACHED || p->options.elides || p->options.never_hex) return;
  Memory *memory = &p->ctx->memory;
  ((struct Term *)term)->spelling = (Str){arena_copy(memory, &memory->lasting, p->out.data + start, size), size};
}

void print_term(Printer *p, Term term) {
  if (term->spelling.size && (is_type(term) || !p->options.elides)) text_str(&p->out, term->spelling);
  else print_uncached(p, term);
}

void print_attr_without_type(Printer *p, Attr attr) {
  if (!is_elements(attr)) use_term(p, attr, false);
  print_part(p, attr, HIDE_TYPE);
}

void write_term(void *ctx, Text *out, const void *term) {
  Printer printer = {.ctx = ctx, .out = *out};
  if (term) print_term(&printer, term);
  *out = printer.out;
}
