#include "syntax/scan.h"

static bool parse_number_attr(Parser *p, Type type, Attr *attr) {
  Context *ctx = p->ctx;
  Number number;
  if (!scan_number(p, &number) || (!type && take_char(p, ':') && !parse_type(p, &type))) return false;
  if (!type) type = number.is_float ? float_type(ctx, FLOAT_F64) : int_type(ctx, 64);
  if (number.is_float && !is_float(type))
    return parse_error(p, p->at, "floating point value not valid for type '%T'", type);
  if (!is_scalar_number(type)) return parse_error(p, number.at, "literal not valid for specified type '%T'", type);
  uint128 small;
  void *stored = &small;
  if (type_width(type) > 128) {
    if (!check_constant_width(p, number.at, type)) return false;
    stored = TEMP(ctx, char, element_size(type));
  }
  if (!store_number(p, &number, type, stored)) return false;
  *attr = element_attr(ctx, type, stored);
  return true;
}

// Strings and opaque attributes may carry a type.
static bool parse_type_suffix(Parser *p, Type type, Attr *attr) {
  if (!type && *p->at == ':' && p->at[1] != ':' && !parse_colon_type(p, &type)) return false;
  if (!type || type->kind == TYPE_NONE) return true;
  struct Term typed = **attr;
  typed.type = type;
  *attr = intern(p->ctx, &typed);
  return true;
}

static bool parse_array(Parser *p, Attr *attr) {
  Terms items = {0};
  advance(p, p->at + 1);
  if (*p->at != ']') do {
      if (!parse_attr(p, attr)) return false;
      PUSH(p->ctx, items, *attr);
    } while (take_char(p, ','));
  *attr = array_attr(p->ctx, items);
  return take_char(p, ']') || expected(p, "',' or ']'");
}

static bool is_repeated_key(Parser *p, NamedAttrs entries, Str name, Table *seen) {
  enum { SEARCHED_DIRECTLY = 16 };
  for (uint32_t i = 0; i < MIN(entries.count, SEARCHED_DIRECTLY); i++)
    if (str_equal(entries.items[i].name, name)) return true;
  uint32_t known = seen->count;
  return entries.count >= SEARCHED_DIRECTLY && str_entry(&p->ctx->memory, seen, name) && seen->count == known;
}

bool parse_dictionary(Parser *p, NamedAttrs *entries) {
  Table seen = {0};
  if (!expect(p, "{")) return false;
  if (*p->at != '}') do {
      const char *start = p->at;
      NamedAttr entry;
      if (*start != '"' && !peek_word(p).size) return expected(p, "attribute name");
      if (!parse_word_or_string(p, &entry.name)) return false;
      if (!entry.name.size) return parse_error(p, start, "expected valid attribute name");
      if (is_repeated_key(p, *entries, entry.name, &seen))
        return parse_error(p, start, "duplicate key '%S' in dictionary attribute", entry.name);
      if (!take_char(p, '=')) entry.value = unit_attr(p->ctx);
      else if (!parse_attr(p, &entry.value)) return false;
      PUSH(p->ctx, *entries, entry);
    } while (take_char(p, ','));
  table_free(&p->ctx->memory, &seen);
  return take_char(p, '}') || expected(p, "',' or '}' in attribute dictionary");
}

static bool parse_symbol_path(Parser *p, Attr *attr) {
  Terms path = {0};
  do {
    if (!parse_symbol_name(p, attr)) return false;
    PUSH(p->ctx, path, *attr);
  } while (take(p, "::"));
  *attr = intern(p->ctx, &(struct Term){.kind = ATTR_SYMBOL, .items = path.items, .count = path.count});
  return true;
}

static bool parse_strided(Parser *p, Attr *attr) {
  Ints strides = {0};
  int64_t offset = 0;
  if (!expect(p, "<") || !parse_bracketed_ints(p, &strides)) return false;
  if (take_char(p, ',')) {
    offset = DYNAMIC;
    if (!expect(p, "offset") || !expect(p, ":") || (!take_char(p, '?') && !parse_int(p, &offset))) return false;
  }
  *attr = strided_attr(p->ctx, offset, strides);
  return expect(p, ">");
}

static bool parse_distinct(Parser *p, Attr *attr) {
  Context *ctx = p->ctx;
  const char *start = p->at;
  int64_t id;
  Attr referenced = unit_attr(ctx);
  if (!expect(p, "[") || !parse_int(p, &id) || !expect(p, "]") || !expect(p, "<") ||
      (*p->at != '>' && !parse_attr(p, &referenced)) || !expect(p, ">"))
    return false;
  StrEntry *known = str_entry(&ctx->memory, &p->distinct_attrs, format_str(ctx, "%D", id));
  struct Term fresh = {.kind = ATTR_DISTINCT, .items = &referenced, .count = 1, .number = ctx->distinct_count++};
  if (!known->value) known->value = (void *)intern(ctx, &fresh);
  *attr = known->value;
  return (*attr)->items[0] == referenced ||
         parse_error(p, start, "referenced attribute does not match previous definition: %T", (*attr)->items[0]);
}

static bool parse_affine_attr(Parser *p, Str word, TermKind kind, Attr *attr) {
  Str spelling = bracketed_spelling(p, word);
  if (take_known_term(p, spelling, attr)) return true;
  take_word(p);
  return expect(p, "<") && parse_affine_structure(p, attr) && expect(p, ">") &&
         ((*attr)->kind == kind || parse_error(p, word.data, "this does not have the form of an %S", word)) &&
         remember_term(p, spelling, *attr);
}

static bool parse_keyword_attr(Parser *p, Type type, Attr *attr) {
  if (take(p, "dense")) return parse_dense(p, type, attr);
  bool is_true = take(p, "true");
  if (is_true || take(p, "false")) return (*attr = bool_attr(p->ctx, is_true));
  if (take(p, "array")) return parse_dense_array(p, attr);
  Str word = peek_word(p);
  if (str_is(word, "affine_map")) return parse_affine_attr(p, word, ATTR_AFFINE_MAP, attr);
  if (str_is(word, "affine_set")) return parse_affine_attr(p, word, ATTR_INTEGER_SET, attr);
  if (take(p, "unit")) return (*attr = unit_attr(p->ctx));
  if (take(p, "strided")) return parse_strided(p, attr);
  if (take(p, "dense_resource")) return parse_dense_resource(p, type, attr);
  if (take(p, "sparse")) return parse_sparse(p, type, attr);
  if (take(p, "distinct")) return parse_distinct(p, attr);
  if (take(p, "loc")) return expect(p, "(") && parse_location(p, attr) && expect(p, ")");
  return at_type(p) ? parse_type(p, attr) : expected(p, "attribute value");
}

static bool parse_any_attr(Parser *p, Type type, Attr *attr) {
  NamedAttrs entries = {0};
  Str text;
  switch (*p->at) {
  case '[': return parse_array(p, attr);
  case '@': return parse_symbol_path(p, attr);
  case '{': return parse_dictionary(p, &entries) && (*attr = dictionary_attr(p->ctx, entries));
  case '"': return parse_string(p, &text) && (*attr = string_attr(p->ctx, text)) && parse_type_suffix(p, type, attr);
  case '#':
    text = str_between(p->at, name_end(p->at + 1));
    if (!parse_extended_term(p, attr)) return false;
    return (*attr)->kind != ATTR_OPAQUE || str_lookup(&p->aliases, text) || parse_type_suffix(p, type, attr);
  default: return parse_keyword_attr(p, type, attr);
  }
}

bool parse_attr_of_type(Parser *p, Type type, Attr *attr) {
  if (at_number(p)) return parse_number_attr(p, type, attr);
  if (!enter_nesting(p) || !parse_any_attr(p, type, attr)) return false;
  p->depth--;
  return check_term_size(p, *attr);
}

bool parse_attr(Parser *p, Attr *attr) { return parse_attr_of_type(p, NULL, attr); }

Attr parse_attr_text(Context *ctx, Str text) {
  text = term_text(string_attr(ctx, text));
  Parser p = {.ctx = ctx, .end = text.data + text.size};
  Attr attr;
  advance_to(&p, text.data);
  return parse_attr(&p, &attr) && (p.at == p.end || expected(&p, "the end of the text")) ? attr : NULL;
}
