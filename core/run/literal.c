#include "run/literal.h"
#include "number/float_text.h"
#include "number/wide.h"

typedef struct {
  Interpreter *in;
  const char *at, *end, *problem;
  Type element;
  Text stored;
  int64_t shape[MAX_RANK]; // -1 until a list of that depth has ended
  uint32_t rank;
} Reader;

static bool expected(Reader *r, const char *what) {
  r->problem = what;
  return false;
}

static void skip_spaces(Reader *r) {
  while (r->at < r->end && (uint8_t)*r->at <= ' ') r->at++;
}

static bool accept_mark(Reader *r, char mark) {
  skip_spaces(r);
  if (r->at == r->end || *r->at != mark) return false;
  r->at++;
  return true;
}

static Str read_word(Reader *r) {
  skip_spaces(r);
  const char *start = r->at;
  while (r->at < r->end && (uint8_t)*r->at > ' ' && !strchr(",()[]", *r->at)) r->at++;
  return str_between(start, r->at);
}

static uint32_t skip_digits(Str word, uint32_t at) {
  while (at < word.size && is_digit(word.data[at])) at++;
  return at;
}

static bool is_decimal(Str word) {
  uint32_t at = skip_digits(word, 0);
  if (!at) return false;
  if (at < word.size && word.data[at] == '.') at = skip_digits(word, at + 1);
  if (at == word.size) return true;
  if ((word.data[at++] | 32) != 'e') return false;
  at += at < word.size && (word.data[at] == '-' || word.data[at] == '+');
  return at < word.size && skip_digits(word, at) == word.size;
}

static bool read_float(Reader *r, Type type, bool negative, Str word, void *stored) {
  uint128 bits;
  if (str_is(word, "nan") || str_is(word, "NaN")) bits = float_from_double(type->variant, __builtin_nan(""));
  else if (str_is(word, "inf") || str_is(word, "Infinity"))
    bits = float_from_double(type->variant, negative ? -__builtin_inf() : __builtin_inf());
  else if (is_decimal(word)) bits = float_from_text(r->stored.memory, type->variant, negative, word);
  else return expected(r, "a number");
  memcpy(stored, &bits, element_size(type));
  return true;
}

// Either the signed or the unsigned reading has to fit.
static bool read_integer(Reader *r, Type type, bool negative, Str word, void *stored) {
  uint32_t width = type_width(type), count = element_size(type) / sizeof(Limb) + 1;
  Limb *limbs = TEMP(run_context(r->in), Limb, count);
  if (width == 1 && (str_is(word, "true") || str_is(word, "false"))) word = str(*word.data == 't' ? "1" : "0");
  bool is_hex = str_starts_with(word, "0x") && word.size > 2;
  for (uint32_t i = is_hex ? 2 : 0; i < word.size; i++)
    if (is_hex ? hex_value(word.data[i]) < 0 : !is_digit(word.data[i])) return expected(r, "an integer");
  if (!word.size) return expected(r, "an integer");
  bool fits = wide_from_text(limbs, count, word) && wide_bit_length(limbs, count) <= width;
  if (fits && negative && !wide_is_zero(limbs, count)) {
    wide_negate(limbs, count);
    fits = !is_unsigned(type) && wide_bit(limbs, width - 1);
  }
  memcpy(stored, limbs, element_size(type));
  normalize_element(type, stored);
  return fits || expected(r, "a number in its type's range");
}

static bool read_number(Reader *r, Type type) {
  if (is_complex(type))
    return (accept_mark(r, '(') || expected(r, "'(' to start a complex number")) && read_number(r, type->type) &&
           (accept_mark(r, ',') || expected(r, "','")) && read_number(r, type->type) &&
           (accept_mark(r, ')') || expected(r, "')'"));
  bool negative = accept_mark(r, '-');
  Str word = read_word(r);
  void *stored = text_reserve(&r->stored, element_size(type));
  r->stored.size += element_size(type);
  bool is_bits = str_starts_with(word, "0x") && !negative;
  return (is_float(type) && !is_bits ? read_float : read_integer)(r, type, negative, word, stored);
}

static bool read_nested(Reader *r, uint32_t depth) {
  bool is_list = accept_mark(r, '[');
  if (is_list && depth == r->rank && !r->stored.size && depth < MAX_RANK) r->shape[r->rank++] = -1;
  if (is_list != (depth < r->rank)) return expected(r, "lists that are nested alike");
  if (!is_list) return read_number(r, r->element);
  int64_t count = 0;
  for (; !accept_mark(r, ']'); count++)
    if ((count && !accept_mark(r, ',') && !expected(r, "',' or ']'")) || !read_nested(r, depth + 1)) return false;
  if (r->shape[depth] < 0) r->shape[depth] = count;
  return r->shape[depth] == count || expected(r, "lists of equal length");
}

static Datum *read_array(Reader *r, Type type) {
  r->element = stored_element(type);
  r->rank = r->stored.size = 0;
  if (!element_size(r->element)) r->problem = "a type that holds numbers";
  if (r->problem || !read_nested(r, 0)) return NULL;
  if (!r->rank && has_static_shape(type)) return new_splat(r->in, type, type_shape(type), r->stored.data);
  Datum *array = new_array(r->in, type, (Ints){r->shape, r->rank});
  if (array && array->count * array->size != r->stored.size) return expected(r, "lists that are nested alike"), NULL;
  if (array && array->count) memcpy(array->data, r->stored.data, r->stored.size);
  return array;
}

static Datum *read_value(Reader *r, Type type) {
  if (type->kind != TYPE_TUPLE) return read_array(r, type);
  Datums members = {0};
  for (uint32_t i = 0; i < type->count && !r->problem; i++) {
    if (!accept_mark(r, i ? ',' : '(')) r->problem = "a value for each member of the tuple, in parentheses";
    else PUSH(run_context(r->in), members, read_value(r, type->items[i]));
  }
  if (!type->count) accept_mark(r, '(');
  if (!r->problem && !accept_mark(r, ')')) r->problem = "')'";
  return r->problem ? NULL : new_tuple(r->in, members);
}

Datum *read_literal(Interpreter *in, Str text, Type type, const char **problem) {
  Reader r = {in, text.data, text.data + text.size, .stored.memory = &run_context(in)->memory};
  Datum *value = read_value(&r, type);
  skip_spaces(&r);
  if (value && r.at != r.end) r.problem = "nothing after the value";
  text_free(&r.stored);
  *problem = r.problem;
  return r.problem ? NULL : value;
}
