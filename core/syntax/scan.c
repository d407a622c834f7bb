// Spaces, words, numbers and strings.
#include "syntax/scan.h"

#define WORD (CHAR_WORD | CHAR_NAME)
const uint8_t char_classes[256] = {
    ['a' ... 'z'] = WORD,  ['A' ... 'Z'] = WORD,  ['0' ... '9'] = WORD,
    ['_'] = WORD,          ['$'] = WORD,          ['.'] = WORD,
    ['-'] = CHAR_NAME,     [' '] = CHAR_SKIPPED,  ['\t' ... '\r'] = CHAR_SKIPPED,
    ['/'] = CHAR_SKIPPED,  [0xC2] = CHAR_SKIPPED, [0xE2 ... 0xE3] = CHAR_SKIPPED,
    [0xEF] = CHAR_SKIPPED,
};

// The length of a no-break, typographic or zero-width space, or of a byte-order mark. Web pages and editors add these.
static uint32_t unicode_space_size(const uint8_t *at) {
  if (at[0] == 0xC2) return at[1] == 0xA0 ? 2 : 0;
  if (at[0] < 0xE0 || !at[1]) return 0;
  uint32_t code = (at[0] & 15u) << 12 | (at[1] & 63u) << 6 | (at[2] & 63u);
  bool is_space = (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x205F || code == 0x2060 ||
                  code == 0x3000 || code == 0xFEFF;
  return is_space && at[2] ? 3 : 0;
}

void advance_to(Parser *p, const char *to) {
  p->previous_end = to;
  for (;;) {
    while (*to == ' ' || *to == '\n') to++;
    if (!char_is(*to, CHAR_SKIPPED)) break;
    uint32_t size = (uint8_t)*to < ' ' ? 1 : unicode_space_size((const uint8_t *)to);
    if (to[0] == '/' && to[1] == '/')
      while (to + size < p->end && to[size] != '\n' && to[size] != '\r') size++;
    if (!size) break;
    to += size;
  }
  p->at = to;
}

Location location_at(const Parser *p, const char *at) {
  uintptr_t offset = (uintptr_t)at - (uintptr_t)p->ctx->source.text.data;
  return (Location){offset <= p->ctx->source.text.size ? (uint32_t)offset + 1 : 0};
}

bool parse_error(Parser *p, const char *at, const char *format, ...) {
  const char *cause = explain_stray_text(p, p->at);
  if (cause && (at == p->at || at == p->previous_end))
    return report(p->ctx, SEVERITY_ERROR, location_at(p, p->at), "%s", cause);
  va_list arguments;
  va_start(arguments, format);
  report_list(p->ctx, SEVERITY_ERROR, location_at(p, at), format, arguments);
  va_end(arguments);
  return false;
}

bool expected(Parser *p, const char *what) { return parse_error(p, p->previous_end, "expected %s", what); }

static COLD bool too_deep(Parser *p) {
  return limit_error(p->ctx, location_at(p, p->at), "nesting is deeper than the limit of %d levels", MAX_NESTING);
}

// The few levels past the limit are for the module, the function and the types of the innermost op.
enum { DEEPEST = MAX_NESTING + 8 };

bool enter_nesting(Parser *p) { return ++p->depth <= DEEPEST || too_deep(p); }
bool check_term_size(Parser *p, Term term) {
  if (term->weight > MAX_TERM_PARTS)
    return limit_error(p->ctx, location_at(p, p->previous_end),
                       "with its aliases written out, this has more than the limit of %d parts", MAX_TERM_PARTS);
  return term->depth <= DEEPEST || too_deep(p);
}

// Null if the token does not come next.
ALWAYS_INLINE const char *token_end(const char *at, const char *token) {
  while (*token)
    if (*at++ != *token++) return NULL;
  if (at[-1] == '{') return at[0] == '-' && at[1] == '#' ? NULL : at;
  return char_is(at[-1], CHAR_WORD) && char_is(*at, CHAR_WORD) ? NULL : at;
}

bool at_token(const Parser *p, const char *token) { return token_end(p->at, token); }

bool take(Parser *p, const char *token) {
  const char *end = token_end(p->at, token);
  if (end) advance(p, end);
  return end;
}

bool expect(Parser *p, const char *token) {
  return take(p, token) || parse_error(p, is_letter(*token) ? p->at : p->previous_end, "expected '%s'", token);
}

Str peek_word(const Parser *p) {
  const char *end = p->at;
  if (is_letter(*end) || *end == '_')
    while (char_is(*end, CHAR_WORD)) end++;
  return str_between(p->at, end);
}

Str take_word(Parser *p) {
  Str word = peek_word(p);
  if (word.size) advance(p, word.data + word.size);
  return word;
}

const char *name_end(const char *start) {
  const char *end = start;
  if (is_digit(*end))
    while (is_digit(*end)) end++;
  else
    while (char_is(*end, CHAR_NAME)) end++;
  return end;
}

ALWAYS_INLINE const char *scan_digits(const char *at, uint64_t *value) {
  uint64_t sum = *value;
  for (; is_digit(*at); at++) sum = sum * 10 + (uint64_t)(*at - '0');
  *value = sum;
  return at;
}

bool scan_number(Parser *p, Number *number) {
  *number = (Number){.at = p->at, .negative = *p->at == '-'};
  if (number->negative) advance(p, p->at + 1);
  const char *start = p->at, *at = start;
  if (!is_digit(*at)) return expected(p, "an integer or floating point value");
  if (at[0] == '0' && at[1] == 'x' && hex_value(at[2]) >= 0) {
    number->is_hex = number->fits = true;
    for (at += 2; hex_value(*at) >= 0; at++) {
      number->fits &= number->value >> 60 == 0;
      number->value = number->value << 4 | (uint64_t)hex_value(*at);
    }
  } else {
    at = scan_digits(at, &number->value);
    number->is_float = *at == '.';
    if (number->is_float) {
      const char *fraction = at + 1;
      at = scan_digits(fraction, &number->value);
      number->exponent = (int32_t)(fraction - at);
    }
    number->fits = at - start - number->is_float <= 19;
    if (number->is_float && (*at | 32) == 'e') {
      const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
      uint64_t exponent = 0;
      if (is_digit(*digits)) at = scan_digits(digits, &exponent);
      number->fits &= at - digits <= 6;
      if (number->fits) number->exponent += digits[-1] == '-' ? -(int32_t)exponent : (int32_t)exponent;
    }
  }
  number->digits = str_between(start, at);
  advance(p, at);
  return true;
}

bool parse_int(Parser *p, int64_t *value) {
  Number number;
  if (!at_number(p)) return parse_error(p, p->at, "expected integer value");
  if (!scan_number(p, &number)) return false;
  if (number.is_float) return parse_error(p, number.at, "expected integer value");
  if (!number.fits || number.value > (uint64_t)INT64_MAX + number.negative)
    return parse_error(p, number.at, "integer value too large");
  *value = (int64_t)(number.negative ? -number.value : number.value);
  return true;
}

bool parse_ints(Parser *p, Ints *values) {
  if (!at_number(p) && *p->at != '?') return true;
  do {
    int64_t value = DYNAMIC;
    if (!take_char(p, '?') && !parse_int(p, &value)) return false;
    PUSH(p->ctx, *values, value);
  } while (take_char(p, ','));
  return true;
}

bool parse_bracketed_ints(Parser *p, Ints *values) { return expect(p, "[") && parse_ints(p, values) && expect(p, "]"); }

const char *string_end(const char *quote) {
  for (const char *at = quote + 1;; at++) {
    if (*at == '"') return at;
    if (*at == '\\' && at[1]) at++;
    else if (!*at || (*at >= '\n' && *at <= '\f')) return NULL;
  }
}

static bool unescape(Parser *p, Str raw, Str *text) {
  char *start = NEW(p->ctx, char, raw.size), *out = start;
  for (const char *at = raw.data; at < raw.data + raw.size; at++) {
    if (*at != '\\') {
      *out++ = *at;
    } else if (hex_value(at[1]) >= 0 && hex_value(at[2]) >= 0) {
      *out++ = (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
      at += 2;
    } else {
      if (!strchr("\"\\nt", *++at)) return parse_error(p, at - 1, "unknown escape in string literal");
      *out++ = (char)(*at == 'n' ? '\n' : *at == 't' ? '\t' : *at);
    }
  }
  *text = str_between(start, out);
  return true;
}

bool parse_string(Parser *p, Str *text) {
  if (*p->at != '"') return parse_error(p, p->at, "expected string");
  const char *end = string_end(p->at);
  if (!end) {
    for (const char *at = p->at; *at && *at != '\n'; at++)
      if (*at & 0x80 && explain_stray_text(p, at)) return parse_error(p, at, "%s", explain_stray_text(p, at));
    return parse_error(p, p->at, "expected '\"' in string literal");
  }
  *text = str_between(p->at + 1, end);
  advance(p, end + 1);
  return !memchr(text->data, '\\', text->size) || unescape(p, *text, text);
}

bool parse_word_or_string(Parser *p, Str *text) {
  if (*p->at == '"') return parse_string(p, text);
  *text = take_word(p);
  return text->size || parse_error(p, p->at, "expected valid keyword or string");
}

bool parse_symbol_name(Parser *p, Attr *name) {
  if (*p->at != '@') return parse_error(p, p->at, "expected valid '@'-identifier for symbol name");
  Str text;
  p->at++;
  if (*p->at != '"' && !peek_word(p).size)
    return parse_error(p, p->at, "@ identifier expected to start with letter or '_'");
  if (!parse_word_or_string(p, &text)) return false;
  *name = string_attr(p->ctx, text);
  return true;
}

bool parse_enum(Parser *p, const Enum *enumeration, int64_t *value) {
  *value = 0;
  do {
    const char *at = p->at;
    Str word = {0};
    if ((*at == '"' || peek_word(p).size) && !parse_word_or_string(p, &word)) return false;
    EnumCase option = {0};
    do
      if (!enum_next(enumeration, &option)) {
        Text cases = {.memory = &p->ctx->memory};
        for (option = (EnumCase){0}; enum_next(enumeration, &option);)
          text_format(&cases, cases.size ? ", %S" : "%S", option.name);
        return parse_error(p, at, "expected one of: %S", text_view(&cases));
      }
    while (!str_equal(option.name, word));
    *value |= option.value;
  } while (enumeration->separator && take_char(p, str_trim(str(enumeration->separator)).data[0]));
  return true;
}

const char *brackets_end(const Parser *p, const char *open) {
  uint32_t depth = 0;
  for (const char *at = open; at && at < p->end; at = at ? at + 1 : NULL) {
    if (char_is(*at, CHAR_WORD)) continue;
    if (*at == '<' || *at == '(' || *at == '[' || *at == '{') depth++;
    else if (*at == '"') at = string_end(at);
    else if ((*at == '-' && at[1] == '>') || (*at == '>' && at[1] == '=' && depth > 1)) at++;
    else if ((*at == '>' || *at == ')' || *at == ']' || *at == '}') && --depth == 0) return at + 1;
  }
  return NULL;
}
