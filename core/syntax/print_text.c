// The printer's small pieces: strings, names, lists and enumerations.
#include "syntax/print_state.h"
#include "syntax/scan.h"

static void write_with_printer(void *printer, Text *text, const void *term) { print_term(printer, term); }
static void write_value(void *printer, const void *value) { print_value(printer, value); }

void print(Printer *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_format_list(&p->out, (TermWriter){write_with_printer, p, write_value}, format, arguments);
  va_end(arguments);
}

void print_separator(Printer *p, uint32_t index) {
  if (index) print_text(p, ", ");
}

void print_newline(Printer *p) {
  text_char(&p->out, '\n');
  text_repeat(&p->out, ' ', p->indent);
}

void print_string(Printer *p, Str text) {
  text_char(&p->out, '"');
  for (uint32_t i = 0; i < text.size; i++) {
    uint8_t c = text.data[i];
    bool is_plain = c >= ' ' && c <= '~' && c != '"';
    if (!is_plain || c == '\\') text_char(&p->out, '\\');
    if (is_plain) text_char(&p->out, (char)c);
    else text_hex(&p->out, &c, 1);
  }
  text_char(&p->out, '"');
}

void print_word_or_string(Printer *p, Str text) {
  bool is_word = text.size && (is_letter(*text.data) || *text.data == '_');
  for (uint32_t i = 1; i < text.size; i++) is_word &= char_is(text.data[i], CHAR_WORD);
  if (is_word) text_str(&p->out, text);
  else print_string(p, text);
}

void print_symbol_name(Printer *p, Str name) {
  text_char(&p->out, '@');
  print_word_or_string(p, name);
}

static void print_size(Printer *p, int64_t size) {
  if (size == DYNAMIC) text_char(&p->out, '?');
  else text_int(&p->out, size);
}

void print_ints(Printer *p, Ints values) {
  for (uint32_t i = 0; i < values.count; i++) {
    print_separator(p, i);
    print_size(p, values.items[i]);
  }
}

void print_bracketed_ints(Printer *p, Ints values) {
  text_char(&p->out, '[');
  print_ints(p, values);
  text_char(&p->out, ']');
}

void print_dimensions(Printer *p, Ints shape) {
  for (uint32_t i = 0; i < shape.count; i++) {
    print_size(p, shape.items[i]);
    text_char(&p->out, 'x');
  }
}

void print_enum(Printer *p, const Enum *enumeration, int64_t value) {
  Str exact = enum_case_name(enumeration, value);
  text_str(&p->out, exact);
  uint32_t start = p->out.size;
  for (EnumCase option = {0}; !exact.size && enum_next(enumeration, &option);)
    if (option.value && (value & option.value) == option.value)
      print(p, "%s%S", p->out.size > start && enumeration->separator ? enumeration->separator : "", option.name);
}

void print_terms(Printer *p, Terms terms) {
  for (uint32_t i = 0; i < terms.count; i++) {
    print_separator(p, i);
    print_term(p, terms.items[i]);
  }
}

void print_values(Printer *p, Values values) {
  for (uint32_t i = 0; i < values.count; i++) {
    print_separator(p, i);
    print_value(p, values.items[i]);
  }
}

void print_types_of(Printer *p, Values values) { print_terms(p, types_of(p->ctx, values)); }

void print_mixed_list(Printer *p, Values values, Ints constants) {
  for (uint32_t i = 0, next = 0; i < constants.count; i++) {
    print_separator(p, i);
    if (constants.items[i] == DYNAMIC && next < values.count) print_value(p, values.items[next++]);
    else text_int(&p->out, constants.items[i]);
  }
}

void print_arrow_types(Printer *p, Terms types) {
  bool is_bare = types.count == 1 && types.items[0]->kind != TYPE_FUNCTION;
  print_text(p, is_bare ? " -> " : " -> (");
  print_terms(p, types);
  if (!is_bare) text_char(&p->out, ')');
}

void print_optional_arrow_types(Printer *p, Terms types) {
  if (types.count) print_arrow_types(p, types);
}

void print_functional(Printer *p, Terms inputs, Terms results) {
  text_char(&p->out, '(');
  print_terms(p, inputs);
  text_char(&p->out, ')');
  print_arrow_types(p, results);
}

void print_dictionary(Printer *p, NamedAttrs entries) {
  text_char(&p->out, '{');
  for (uint32_t i = 0, shown = 0; i < entries.count; i++) {
    Attr value = entries.items[i].value;
    if (!value) continue;
    print_separator(p, shown++);
    print_word_or_string(p, entries.items[i].name);
    if (value->kind == ATTR_UNIT) continue;
    print_text(p, " = ");
    print_term(p, value);
  }
  text_char(&p->out, '}');
}

uint32_t list_once(Printer *p, Terms *list, Term term) {
  uint32_t *place = map_get(&p->listed, term);
  if (place) return *place;
  place = NEW(p->ctx, uint32_t, 1);
  *place = list->count;
  map_put(&p->ctx->memory, &p->listed, term, place);
  HEAP_PUSH(p->ctx, *list, term);
  return *place;
}
