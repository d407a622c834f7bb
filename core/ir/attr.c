#include "ir/attr.h"
#include "number/wide.h"

Attr unit_attr(Context *ctx) { return intern(ctx, &(struct Term){.kind = ATTR_UNIT}); }

int64_t load_int(Type element, const void *stored) {
  uint32_t size = element_size(element);
  uint64_t word = 0;
  if (size >= 8) memcpy(&word, stored, 8);
  else if (size == 4) memcpy(&word, stored, 4);
  else if (size == 2) memcpy(&word, stored, 2);
  else word = *(const uint8_t *)stored;
  return !is_float(element) && stores_signed(element) ? sign_extend(word, 8 * size) : (int64_t)word;
}

void store_int(Type element, void *stored, int64_t value) {
  uint32_t size = element_size(element), width = type_width(element);
  bool is_signed = !is_float(element) && stores_signed(element);
  value = is_signed ? sign_extend(value, width) : (int64_t)zero_extend(value, width);
  if (size >= 8) memcpy(stored, &value, 8);
  else if (size == 4) memcpy(stored, &value, 4);
  else if (size == 2) memcpy(stored, &value, 2);
  else *(uint8_t *)stored = (uint8_t)value;
  if (size > 8) memset((char *)stored + 8, is_signed && value < 0 ? 0xFF : 0, size - 8);
}

uint128 load_float_bits(Type element, const void *stored) {
  if (type_width(element) <= 64) return (uint64_t)load_int(element, stored);
  uint128 bits;
  memcpy(&bits, stored, sizeof bits);
  return bits;
}

void normalize_element(Type element, void *stored) {
  uint32_t size = element_size(element);
  if (size <= 8) store_int(element, stored, load_int(element, stored));
  else wide_extend(stored, size / 4, type_width(element), !is_float(element) && stores_signed(element));
}

Attr element_attr(Context *ctx, Type element, const void *stored) {
  if (is_complex(element)) {
    Attr real = element_attr(ctx, element->type, stored);
    Attr imaginary = element_attr(ctx, element->type, (const char *)stored + real->size);
    return array_attr(ctx, TERMS(real, imaginary));
  }
  struct Term attr = {.kind = is_float(element) ? ATTR_FLOAT : ATTR_INTEGER,
                      .type = element,
                      .data = stored,
                      .size = element_size(element),
                      .number = load_int(element, stored)};
  return intern(ctx, &attr);
}

Attr int_attr(Context *ctx, Type type, int64_t value) {
  uint64_t word;
  void *stored = type_width(type) > 64 ? TEMP(ctx, char, element_size(type)) : (void *)&word;
  store_int(type, stored, value);
  return element_attr(ctx, type, stored);
}

Attr float_attr(Context *ctx, Type type, double value) {
  uint128 bits = float_from_double(type->variant, value);
  return element_attr(ctx, type, &bits);
}

double attr_double(Attr attr) { return float_to_double(attr->type->variant, load_float_bits(attr->type, attr->data)); }

Attr string_attr(Context *ctx, Str text) {
  return intern(ctx, &(struct Term){.kind = ATTR_STRING, .data = text.data, .size = text.size});
}

Attr array_attr(Context *ctx, Terms items) {
  return intern(ctx, &(struct Term){.kind = ATTR_ARRAY, .items = items.items, .count = items.count});
}

Attr symbol_attr(Context *ctx, Attr name) {
  return intern(ctx, &(struct Term){.kind = ATTR_SYMBOL, .items = &name, .count = 1});
}

Attr ints_attr(Context *ctx, Type element, Ints values) {
  struct Term attr = {.kind = ATTR_DENSE_ARRAY,
                      .type = element,
                      .data = values.items,
                      .size = values.count * 8,
                      .number = values.count};
  return intern(ctx, &attr);
}

Attr int_array_attr(Context *ctx, Ints values) {
  Terms items = {0};
  for (uint32_t i = 0; i < values.count; i++) PUSH(ctx, items, i64_attr(ctx, values.items[i]));
  return array_attr(ctx, items);
}

Ints attr_ints(Context *ctx, Attr attr) {
  if (!attr || attr->kind == ATTR_DENSE_ARRAY) return term_ints(attr);
  int64_t count = attr->kind == ATTR_DENSE ? element_count(attr->type) : attr->count;
  Ints values = {TEMP(ctx, int64_t, count), (uint32_t)count, 0};
  for (uint32_t i = 0; i < values.count; i++)
    values.items[i] =
        attr->kind == ATTR_DENSE ? load_int(attr->type->type, dense_element(attr, i)) : attr_int(attr->items[i]);
  return values;
}

Attr strided_attr(Context *ctx, int64_t offset, Ints strides) {
  struct Term attr = {.kind = ATTR_STRIDED, .data = strides.items, .size = strides.count * 8, .number = offset};
  return intern(ctx, &attr);
}

static int compare_entries(const void *a, const void *b) {
  return str_compare(term_text(*(const Term *)a), term_text(*(const Term *)b));
}

Attr dictionary_attr(Context *ctx, NamedAttrs entries) {
  Terms items = {0};
  for (uint32_t i = 0; i < entries.count; i++) {
    if (!entries.items[i].value) continue;
    PUSH(ctx, items, string_attr(ctx, entries.items[i].name));
    PUSH(ctx, items, entries.items[i].value);
  }
  sort_items(&ctx->memory, items.items, items.count / 2, 2 * sizeof(Term), compare_entries);
  return intern(ctx, &(struct Term){.kind = ATTR_DICTIONARY, .items = items.items, .count = items.count});
}

Attr dictionary_get(Attr dictionary, Str name) {
  for (uint32_t i = 0; dictionary && i < dictionary->count; i += 2)
    if (str_equal(term_text(dictionary->items[i]), name)) return dictionary->items[i + 1];
  return NULL;
}

NamedAttrs dictionary_entries(Context *ctx, Attr dictionary) {
  NamedAttrs entries = {0};
  for (uint32_t i = 0; dictionary && i < dictionary->count; i += 2)
    PUSH(ctx, entries, {term_text(dictionary->items[i]), dictionary->items[i + 1]});
  return entries;
}

Attr dictionary_set(Context *ctx, Attr dictionary, Str name, Attr value) {
  NamedAttrs entries = dictionary_entries(ctx, dictionary);
  for (uint32_t i = 0; i < entries.count; i++)
    if (str_equal(entries.items[i].name, name)) entries.items[i].value = NULL;
  PUSH(ctx, entries, {name, value});
  Attr changed = dictionary_attr(ctx, entries);
  return changed->count ? changed : NULL;
}

static struct Term dense_prototype(Type type, const void *elements, int64_t count) {
  uint32_t stride = element_size(type->type), size = (uint32_t)count * stride;
  bool is_uniform = count > 0 && bytes_equal(elements, (const char *)elements + stride, size - stride);
  return (struct Term){
      .kind = ATTR_DENSE, .variant = is_uniform, .type = type, .data = elements, .size = is_uniform ? stride : size};
}

Attr dense_attr(Context *ctx, Type type, const void *elements) {
  struct Term attr = dense_prototype(type, elements, element_count(type));
  return intern(ctx, &attr);
}

Attr dense_attr_adopting(Context *ctx, Type type, void *elements) {
  struct Term attr = dense_prototype(type, elements, element_count(type));
  if (attr.size > 4096) return intern_adopting(ctx, &attr);
  Attr copied = intern(ctx, &attr);
  heap_free(&ctx->memory, elements);
  return copied;
}

Attr splat_attr(Context *ctx, Type type, const void *element) {
  struct Term attr = dense_prototype(type, element, 1);
  return intern(ctx, &attr);
}

Attr dense_ints_attr(Context *ctx, Type type, Ints values) {
  size_t stride = element_size(type->type);
  char *elements = TEMP(ctx, char, (uint64_t)values.count *stride);
  for (uint32_t i = 0; i < values.count; i++) store_int(type->type, elements + i * stride, values.items[i]);
  return dense_attr(ctx, type, elements);
}

const void *dense_element(Attr dense, int64_t index) {
  return (const char *)dense->data + (dense->variant ? 0 : index * element_size(dense->type->type));
}

Attr uniform_attr(Context *ctx, Type type, const void *element) {
  if (!is_shaped(type)) return element_attr(ctx, type, element);
  return has_static_shape(type) ? splat_attr(ctx, type, element) : NULL;
}

static Attr spread(Context *ctx, Type type, Attr number) {
  return is_shaped(type) ? uniform_attr(ctx, type, number->data) : number;
}

Attr uniform_int_attr(Context *ctx, Type type, int64_t value) {
  return spread(ctx, type, int_attr(ctx, element_type(type), value));
}

Attr uniform_float_attr(Context *ctx, Type type, double value) {
  return spread(ctx, type, float_attr(ctx, element_type(type), value));
}

Attr uniform_value(Context *ctx, Attr attr) {
  if (is_splat(attr)) return element_attr(ctx, attr->type->type, attr->data);
  return term_is(attr, ATTR_INTEGER) || term_is(attr, ATTR_FLOAT) ? attr : NULL;
}

bool match_uniform_int(Attr attr, int64_t *value) {
  if (!term_is(attr, ATTR_INTEGER) && !(is_splat(attr) && is_integer_or_index(attr->type->type))) return false;
  Type element = element_type(attr->type);
  *value = attr->kind == ATTR_INTEGER ? attr->number : load_int(element, attr->data);
  const int8_t *bytes = attr->data;
  for (uint32_t i = 8; i < attr->size; i++)
    if (bytes[i] != (*value < 0 ? -1 : 0)) return false;
  return true;
}

Type attr_type(Attr attr) {
  if (!attr || is_type(attr) || attr->kind == ATTR_DENSE_ARRAY || is_location(attr)) return NULL;
  return attr->type;
}

Resource *resource_named(Context *ctx, Str name) {
  StrEntry *entry = str_entry(&ctx->memory, &ctx->resources, term_text(string_attr(ctx, name)));
  if (!entry->value) entry->value = NEW(ctx, Resource, 1);
  return entry->value;
}
