// Constant data, between attributes and the bytes of a file.
#include "ir/packed.h"
#include "kernels/array.h"
#include "tosa_file/schema.h"

static bool is_mxint8(Type element) { return term_has_def(element, &tosa_mxint8_term); }
static bool takes_half_a_byte(Type element) { return !is_mxint8(element) && type_width(element) == 4; }

uint64_t tosa_data_size(Type element, uint64_t count) {
  return is_mxint8(element) ? count : takes_half_a_byte(element) ? (count + 1) / 2 : packed_size(element, count, false);
}

// MLIR has no numbers of this type, so each element is a string such as "0x7F".
static Attr decode_mxint8(Context *ctx, Type type, const char *bytes, uint32_t count) {
  Terms strings = {0};
  bool is_uniform = true;
  Text text = {.memory = &ctx->memory};
  for (uint32_t i = 0; i < count; i++, text.size = 0) {
    text_add(&text, "0x");
    text_hex(&text, bytes + i, 1);
    PUSH(ctx, strings, string_attr(ctx, text_view(&text)));
    is_uniform &= bytes[i] == bytes[0];
  }
  text_free(&text);
  return intern(ctx, &(struct Term){ATTR_DENSE_STRINGS, is_uniform, is_uniform ? 1 : count, .type = type,
                                    .items = strings.items});
}

Attr tosa_decode_data(Context *ctx, Type type, Str data) {
  Type element = element_type(type);
  if ((uint64_t)element_count(type) > 2ull * data.size) return NULL;
  size_t count = element_count(type);
  uint64_t size = tosa_data_size(element, count);
  if (data.size < size || data.size - size >= 8) return NULL;
  if (is_mxint8(element)) return decode_mxint8(ctx, type, data.data, (uint32_t)count);
  uint8_t *stored = heap_alloc(&ctx->memory, (uint64_t)count * element_size(element) + 1);
  const uint8_t *bytes = (const uint8_t *)data.data;
  if (is_packed_as_stored(element)) {
    memcpy(stored, bytes, size);
  } else if (takes_half_a_byte(element)) {
    uint8_t nibbles[16];
    for (uint8_t i = 0; i < 16; i++) unpack_elements(element, &i, 1, false, &nibbles[i]);
    for (size_t i = 0; i < count; i++) stored[i] = nibbles[bytes[i / 2] >> i % 2 * 4 & 15];
  } else if (is_int(element, 1)) {
    for (size_t i = 0; i < count; i++) stored[i] = bytes[i] != 0;
  } else {
    unpack_elements(element, bytes, count, false, stored);
  }
  return dense_attr_adopting(ctx, type, stored);
}

static bool encode_mxint8(Attr strings, uint8_t *data, size_t count) {
  for (size_t i = 0; i < count; i++) {
    Str text = term_text(strings->items[strings->variant ? 0 : i]);
    if (text.size != 4 || !str_starts_with(text, "0x") || (hex_value(text.data[2]) | hex_value(text.data[3])) < 0)
      return false;
    data[i] = (uint8_t)(hex_value(text.data[2]) << 4 | hex_value(text.data[3]));
  }
  return true;
}

bool tosa_encode_data(Context *ctx, Attr elements, uint8_t *data) {
  Type element = element_type(elements->type);
  size_t count = element_count(elements->type), size = tosa_data_size(element, count);
  bool is_resource = elements->kind == ATTR_DENSE_RESOURCE;
  const uint8_t *from = elements->data;
  if (elements->kind == ATTR_DENSE_STRINGS) return is_mxint8(element) && encode_mxint8(elements, data, count);
  if (is_resource) {
    const Resource *resource = resource_named(ctx, term_text(elements));
    if (!resource->data || resource->size != (takes_half_a_byte(element) ? count : size)) return false;
    from = resource->data;
  } else if (elements->kind != ATTR_DENSE && elements->kind != ATTR_INTEGER && elements->kind != ATTR_FLOAT) {
    return false;
  }
  if (takes_half_a_byte(element)) {
    size_t step = !is_splat(elements);
    for (size_t i = 0; i < count; i += 2)
      data[i / 2] = (from[i * step] & 15) | (i + 1 < count ? from[(i + 1) * step] << 4 : 0);
  } else if (is_splat(elements)) {
    uint64_t packed;
    pack_elements(element, from, 1, false, (uint8_t *)&packed);
    fill_elements(data, &packed, tosa_data_size(element, 1), count);
  } else if (is_resource || is_packed_as_stored(element)) {
    memcpy(data, from, size);
  } else {
    pack_elements(element, from, count, false, data);
  }
  return true;
}
