// Numbers, and constants of many elements.
#include "ir/packed.h"
#include "number/float_text.h"
#include "number/wide.h"
#include "syntax/print_state.h"

enum { MOST_DECIMAL_ELEMENTS = 100 };

bool print_scalar(Printer *p, Type type, const void *stored) {
  if (is_float(type)) return float_to_text(&p->out, type->variant, load_float_bits(type, stored));
  if (type_width(type) > 64) wide_to_text(&p->out, stored, element_size(type) / 4, stores_signed(type));
  else if (is_int(type, 1)) print_text(p, load_int(type, stored) ? "true" : "false");
  else if (is_unsigned(type)) text_uint(&p->out, (uint64_t)load_int(type, stored));
  else text_int(&p->out, load_int(type, stored));
  return true;
}

// Unlike a lone number, an element of any 1-bit integer type is true or false.
static void print_part(Printer *p, Type type, const void *stored) {
  if (is_integer(type) && type_width(type) == 1) print_text(p, load_int(type, stored) ? "true" : "false");
  else print_scalar(p, type, stored);
}

void print_array_items(Printer *p, Attr array) {
  uint32_t count = (uint32_t)array->number;
  for (uint32_t i = 0; i < count; i++) {
    print_separator(p, i);
    print_part(p, array->type, (const char *)array->data + (size_t)i * (array->size / count));
  }
}

static void print_element(Printer *p, Attr dense, int64_t index) {
  if (dense->kind == ATTR_DENSE_STRINGS) {
    print_string(p, term_text(dense->items[index]));
    return;
  }
  Type element = dense->type->type;
  const char *stored = dense_element(dense, index);
  if (!is_complex(element)) {
    print_part(p, element, stored);
    return;
  }
  print_text(p, "(");
  print_part(p, element->type, stored);
  print_text(p, ",");
  print_part(p, element->type, stored + element_size(element->type));
  print_text(p, ")");
}

static void print_nested(Printer *p, Attr dense, uint32_t dimension, int64_t *next) {
  if (dimension == type_rank(dense->type)) {
    print_element(p, dense, (*next)++);
    return;
  }
  text_char(&p->out, '[');
  for (int64_t i = 0; i < type_dim(dense->type, dimension); i++) {
    if (i) print_text(p, ", ");
    print_nested(p, dense, dimension + 1, next);
  }
  text_char(&p->out, ']');
}

static void print_hex(Printer *p, Attr dense, int64_t count) {
  Type element = dense->type->type;
  uint64_t size = packed_size(element, count, true);
  uint8_t *packed = is_packed_as_stored(element) ? NULL : heap_alloc(&p->ctx->memory, size);
  if (packed) pack_elements(element, dense->data, count, true, packed);
  print_text(p, "\"0x");
  text_hex(&p->out, packed ? packed : dense->data, (size_t)size);
  print_text(p, "\"");
  heap_free(&p->ctx->memory, packed);
}

static void print_literal(Printer *p, Attr dense, bool allows_hex) {
  int64_t count = element_count(dense->type), next = 0;
  if (dense->variant) print_element(p, dense, 0);
  else if (allows_hex && !p->options.never_hex && count > MOST_DECIMAL_ELEMENTS && dense->kind == ATTR_DENSE)
    print_hex(p, dense, count);
  else if (count) print_nested(p, dense, 0, &next);
}

static bool is_elided(const Printer *p, Attr attr) {
  return p->options.elides && !attr->variant && element_count(attr->type) > p->options.elide_above;
}

void print_elements(Printer *p, Attr attr) {
  if (attr->kind == ATTR_DENSE_RESOURCE) {
    list_once(p, &p->resources, string_attr(p->ctx, term_text(attr)));
    print_text(p, "dense_resource<");
    print_word_or_string(p, term_text(attr));
  } else if (attr->kind == ATTR_SPARSE ? is_elided(p, attr->items[0]) || is_elided(p, attr->items[1])
                                       : is_elided(p, attr)) {
    print_text(p, "dense_resource<__elided__");
  } else if (attr->kind == ATTR_SPARSE) {
    print_text(p, "sparse<");
    if (element_count(attr->items[0]->type)) {
      print_literal(p, attr->items[0], false);
      print_text(p, ", ");
      print_literal(p, attr->items[1], true);
    }
  } else {
    print_text(p, "dense<");
    print_literal(p, attr, true);
  }
  print_text(p, ">");
}
