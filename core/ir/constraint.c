#include "ir/constraint.h"
#include "ir/diagnostic.h"

#define KIND(kind) (1ull << (kind))
#define TENSORS (KIND(TYPE_TENSOR) | KIND(TYPE_UNRANKED_TENSOR))
#define MEMREFS (KIND(TYPE_MEMREF) | KIND(TYPE_UNRANKED_MEMREF))
#define DENSE (KIND(ATTR_DENSE) | KIND(ATTR_DENSE_STRINGS))

typedef struct {
  const char *name;
  MatchKind match;
  uint64_t kinds;
  int8_t low;
  const char *type;
} Word;

// clang-format off
static const Word type_words[] = {
  {"any",       MATCH_ANY},
  {"integer",   MATCH_KINDS, KIND(TYPE_INTEGER)},
  {"signless",  MATCH_SIGNEDNESS, .low = SIGNLESS},
  {"signed",    MATCH_SIGNEDNESS, .low = SIGNED},
  {"unsigned",  MATCH_SIGNEDNESS, .low = UNSIGNED},
  {"float",     MATCH_KINDS, KIND(TYPE_FLOAT)},
  {"none",      MATCH_KINDS, KIND(TYPE_NONE)},
  {"function",  MATCH_KINDS, KIND(TYPE_FUNCTION)},
  {"tuple",     MATCH_KINDS, KIND(TYPE_TUPLE)},
  {"complex",   MATCH_KINDS, KIND(TYPE_COMPLEX)},
  {"tensor",    MATCH_KINDS, TENSORS},
  {"memref",    MATCH_KINDS, KIND(TYPE_MEMREF)},
  {"anymemref", MATCH_KINDS, MEMREFS},
  {"vector",    MATCH_KINDS, KIND(TYPE_VECTOR)},
  {"shaped",    MATCH_KINDS, TENSORS | MEMREFS | KIND(TYPE_VECTOR)},
  {"ranked",    MATCH_KINDS, KIND(TYPE_TENSOR) | KIND(TYPE_MEMREF) | KIND(TYPE_VECTOR)},
  {"like",      MATCH_LIKE},
  {"static",    MATCH_STATIC},
  {0},
};

static const Word attribute_words[] = {
  {"any",         MATCH_ANY},
  {"unit",        MATCH_KINDS, KIND(ATTR_UNIT)},
  {"bool",        MATCH_NUMBER, .type = "i1"},
  {"string",      MATCH_KINDS, KIND(ATTR_STRING)},
  {"type",        MATCH_TYPE},
  {"dictionary",  MATCH_KINDS, KIND(ATTR_DICTIONARY)},
  {"map",         MATCH_KINDS, KIND(ATTR_AFFINE_MAP)},
  {"set",         MATCH_KINDS, KIND(ATTR_INTEGER_SET)},
  {"location",    MATCH_KINDS, KIND(LOC_FUSED + 1) - KIND(LOC_UNKNOWN)},
  {"integer",     MATCH_KINDS, KIND(ATTR_INTEGER)},
  {"float",       MATCH_KINDS, KIND(ATTR_FLOAT)},
  {"typed",       MATCH_TYPED},
  {"positive",    MATCH_AT_LEAST, .low = 1},
  {"nonnegative", MATCH_AT_LEAST, .low = 0},
  {"name",        MATCH_NAME},
  {"symbol",      MATCH_FLAT_SYMBOL},
  {"path",        MATCH_KINDS, KIND(ATTR_SYMBOL)},
  {"array",       MATCH_ARRAY},
  {"i64s",        MATCH_DENSE_ARRAY, .type = "i64"},
  {"i32s",        MATCH_DENSE_ARRAY, .type = "i32"},
  {"i8s",         MATCH_DENSE_ARRAY, .type = "i8"},
  {"bools",       MATCH_DENSE_ARRAY, .type = "i1"},
  {"f32s",        MATCH_DENSE_ARRAY, .type = "f32"},
  {"elements",    MATCH_KINDS, DENSE | KIND(ATTR_DENSE_RESOURCE) | KIND(ATTR_SPARSE)},
  {"dense",       MATCH_KINDS, DENSE},
  {0},
};
// clang-format on

typedef struct {
  Context *ctx;
  const Dialect *dialect;
  Str rest;
} Reader;

static bool take_char(Reader *reader, char c) {
  reader->rest = str_trim(reader->rest);
  if (!reader->rest.size || reader->rest.data[0] != c) return false;
  reader->rest = str_skip(reader->rest, 1);
  return true;
}

static Str take_word(Reader *reader) {
  Str word = {reader->rest.data, 0};
  for (; word.size < reader->rest.size; word.size++) {
    char c = word.data[word.size];
    if (!is_letter(c) && !is_digit(c) && c != '_') break;
  }
  reader->rest = str_skip(reader->rest, word.size);
  return word;
}

static int64_t take_digits(Str *word) {
  int64_t value = 0;
  for (; word->size && is_digit(word->data[0]); *word = str_skip(*word, 1)) value = value * 10 + (word->data[0] - '0');
  return value;
}

static Constraint *make(Context *ctx, Constraint constraint) {
  return arena_copy(&ctx->memory, &ctx->memory.lasting, &constraint, sizeof constraint);
}

static Constraint *read_dialect_term(Reader *reader, bool is_type) {
  bool is_twin;
  const Dialect *dialect = find_dialect(reader->ctx, take_word(reader), &is_twin);
  const TermDef *def = dialect && take_char(reader, '.') ? find_term_def(dialect, take_word(reader), is_type) : NULL;
  return def ? make(reader->ctx, (Constraint){MATCH_DEF, .def = def}) : NULL;
}

static Constraint *read_range(Context *ctx, MatchKind match, Str rest) {
  int64_t low = take_digits(&rest), high = low;
  if (str_starts_with(rest, "to")) {
    rest = str_skip(rest, 2);
    high = rest.size ? take_digits(&rest) : INT64_MAX;
  }
  return rest.size ? NULL : make(ctx, (Constraint){match, .low = low, .high = high});
}

static Constraint *read_either(Reader *reader, bool is_attribute);

static Constraint *read_builtin_word(Reader *reader, const Word *word, bool is_attribute) {
  Constraint constraint = {word->match, .kinds = word->kinds, .low = word->low};
  if (word->type) constraint.type = scalar_type_named(reader->ctx, str(word->type));
  if (take_char(reader, '<')) {
    constraint.first = read_either(reader, is_attribute && word->match == MATCH_ARRAY);
    if (!constraint.first || !take_char(reader, '>')) return NULL;
  }
  return make(reader->ctx, constraint);
}

static Constraint *read_atom(Reader *reader, bool is_attribute) {
  Context *ctx = reader->ctx;
  if (take_char(reader, '(')) {
    Constraint *inner = read_either(reader, is_attribute);
    return take_char(reader, ')') ? inner : NULL;
  }
  if (take_char(reader, is_attribute ? '#' : '!')) return read_dialect_term(reader, !is_attribute);
  Str name = take_word(reader);
  for (const Dialect *dialect = reader->dialect; dialect; dialect = dialect->uses)
    for (const NamedConstraint *named = dialect->constraints; named && named->name; named++) {
      if (!name.size || name.data[0] != named->name[0] || !str_is(name, named->name)) continue;
      if (named->test) return make(ctx, (Constraint){MATCH_TEST, .test = named->test, .text = str(named->text)});
      return compile_constraint(ctx, dialect, str(named->text), is_attribute);
    }
  for (const Word *word = is_attribute ? attribute_words : type_words; word->name && name.size; word++)
    if (name.data[0] == word->name[0] && str_is(name, word->name)) return read_builtin_word(reader, word, is_attribute);
  if (str_starts_with(name, is_attribute ? "size" : "rank"))
    return read_range(ctx, is_attribute ? MATCH_SIZE : MATCH_RANK, str_skip(name, 4));
  Type type = scalar_type_named(ctx, name);
  return type ? make(ctx, (Constraint){is_attribute ? MATCH_NUMBER : MATCH_EXACT, .type = type}) : NULL;
}

static Constraint *join(Context *ctx, MatchKind match, Constraint *first, Constraint *second) {
  return first && second ? make(ctx, (Constraint){match, first, second}) : NULL;
}

static Constraint *read_both(Reader *reader, bool is_attribute) {
  Constraint *first = read_atom(reader, is_attribute);
  return take_char(reader, '&') ? join(reader->ctx, MATCH_BOTH, first, read_both(reader, is_attribute)) : first;
}

static Constraint *read_either(Reader *reader, bool is_attribute) {
  Constraint *first = read_both(reader, is_attribute);
  return take_char(reader, '|') ? join(reader->ctx, MATCH_EITHER, first, read_either(reader, is_attribute)) : first;
}

typedef struct Compiled {
  const Dialect *dialect;
  bool is_attribute;
  Constraint *constraint;
  struct Compiled *next;
} Compiled;

Constraint *compile_constraint(Context *ctx, const Dialect *dialect, Str text, bool is_attribute) {
  StrEntry *entry = str_entry(&ctx->memory, &ctx->constraints, text);
  for (const Compiled *known = entry->value; known; known = known->next)
    if (known->dialect == dialect && known->is_attribute == is_attribute) return known->constraint;
  Reader reader = {ctx, dialect, text};
  Constraint *constraint = read_either(&reader, is_attribute);
  if (!constraint || str_trim(reader.rest).size) return NULL;
  if (!constraint->text.size) constraint->text = text;
  Compiled *compiled = NEW(ctx, Compiled, 1);
  *compiled = (Compiled){dialect, is_attribute, constraint, entry->value};
  entry->value = compiled;
  return constraint;
}

static bool inner_holds(Constraint *constraint, Term part) {
  return !constraint->first || (part && constraint_holds(constraint->first, part));
}

static bool is_def(const TermDef *def, Term term) {
  if (!def->integer_width) return term->def == def;
  if (term->kind != ATTR_INTEGER || !is_int(term->type, def->integer_width)) return false;
  return def->enumeration.separator || enum_case_name(&def->enumeration, term->number).size;
}

static bool evaluate(Constraint *constraint, Term term) {
  int64_t size;
  switch (constraint->match) {
  case MATCH_ANY: return true;
  case MATCH_EITHER: return constraint_holds(constraint->first, term) || constraint_holds(constraint->second, term);
  case MATCH_BOTH: return constraint_holds(constraint->first, term) && constraint_holds(constraint->second, term);
  case MATCH_KINDS: return (constraint->kinds & KIND(term->kind)) && inner_holds(constraint, term->type);
  case MATCH_EXACT: return term == constraint->type;
  case MATCH_SIGNEDNESS: return is_integer(term) && term->variant == constraint->low;
  case MATCH_LIKE: return inner_holds(constraint, is_vector(term) || is_tensor(term) ? term->type : term);
  case MATCH_STATIC: return has_static_shape(term);
  case MATCH_RANK: return is_ranked(term) && type_rank(term) >= constraint->low && type_rank(term) <= constraint->high;
  case MATCH_DEF: return is_def(constraint->def, term);
  case MATCH_TEST: return constraint->test(term);
  case MATCH_NUMBER: return (term->kind == ATTR_INTEGER || term->kind == ATTR_FLOAT) && term->type == constraint->type;
  case MATCH_TYPED: return attr_type(term) || term->kind == ATTR_STRING;
  case MATCH_AT_LEAST: return term->kind == ATTR_INTEGER && term->number >= constraint->low;
  case MATCH_NAME: return term->kind == ATTR_STRING;
  case MATCH_FLAT_SYMBOL: return term->kind == ATTR_SYMBOL && term->count == 1;
  case MATCH_DENSE_ARRAY: return term->kind == ATTR_DENSE_ARRAY && term->type == constraint->type;
  case MATCH_TYPE: return is_type(term) && inner_holds(constraint, term);
  case MATCH_SIZE:
    size = term->kind == ATTR_DENSE_ARRAY ? term->number : term->count;
    return size >= constraint->low && size <= constraint->high;
  case MATCH_ARRAY:
    for (uint32_t i = 0; i < term->count; i++)
      if (!inner_holds(constraint, term->items[i])) return false;
    return term->kind == ATTR_ARRAY;
  }
  return false;
}

bool constraint_check(Constraint *constraint, Term term) {
  if (!evaluate(constraint, term)) return false;
  constraint->accepted = term;
  return true;
}
