#include "ir/packed.h"

static Type part_of(Type element, uint64_t *count) {
  if (!is_complex(element)) return element;
  *count *= 2;
  return element->type;
}

static bool takes_one_bit(Type element, bool packs_bits) {
  return packs_bits && is_integer(element) && type_width(element) == 1;
}

uint64_t packed_size(Type element, uint64_t count, bool packs_bits) {
  if (takes_one_bit(element, packs_bits)) return (count + 7) / 8;
  uint32_t bytes = (type_width(part_of(element, &count)) + 7) / 8;
  return count * bytes;
}

bool is_packed_as_stored(Type element) {
  Type part = is_complex(element) ? element->type : element;
  return type_width(part) == 8 * element_size(part);
}

void pack_elements(Type element, const void *stored, uint64_t count, bool packs_bits, uint8_t *packed) {
  const uint8_t *in = stored;
  if (takes_one_bit(element, packs_bits)) {
    memset(packed, 0, (size_t)(count + 7) / 8);
    for (size_t i = 0; i < count; i++) packed[i / 8] |= (in[i] & 1) << (i % 8);
    return;
  }
  Type part = part_of(element, &count);
  uint32_t width = type_width(part), bytes = (width + 7) / 8, stride = element_size(part);
  for (size_t i = 0; i < count; i++, in += stride, packed += bytes) {
    memcpy(packed, in, bytes);
    if (width % 8) packed[bytes - 1] &= (1u << (width % 8)) - 1;
  }
}

void unpack_elements(Type element, const uint8_t *packed, uint64_t count, bool packs_bits, void *stored) {
  uint8_t *out = stored;
  if (takes_one_bit(element, packs_bits)) {
    for (size_t i = 0; i < count; i++) store_int(element, out + i, (packed[i / 8] >> (i % 8)) & 1);
    return;
  }
  Type part = part_of(element, &count);
  uint32_t bytes = (type_width(part) + 7) / 8, stride = element_size(part);
  for (size_t i = 0; i < count; i++, out += stride, packed += bytes) {
    memset(out, 0, stride);
    memcpy(out, packed, bytes);
    normalize_element(part, out);
  }
}
