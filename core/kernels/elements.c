// Reading and writing single stored elements.
#include "kernels/bf16.h"
#include "kernels/lanes.h"
#include "number/wide.h"

NumberType float_number_type(FloatKind format) {
  uint32_t width = float_formats[format].width;
  uint32_t size = width <= 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : width <= 64 ? 8 : 16;
  return (NumberType){.number_class = NUMBER_FLOAT, .format = format, .width = width, .size = size};
}

// The size is 0 for a type that is no number. A complex number of integers has the format FLOAT_KIND_COUNT.
NumberType number_type(Type element, uint16_t modifiers) {
  if (is_float(element)) return float_number_type(element->variant);
  if (is_complex(element))
    return (NumberType){.number_class = NUMBER_COMPLEX,
                        .format = is_float(element->type) ? element->type->variant : FLOAT_KIND_COUNT,
                        .width = type_width(element->type),
                        .size = element_size(element)};
  if (!is_integer_or_index(element)) return (NumberType){0};
  bool is_signed = modifiers & (KERNEL_SIGNED | KERNEL_UNSIGNED) ? modifiers & KERNEL_SIGNED : stores_signed(element);
  return (NumberType){NUMBER_INTEGER, 0, is_signed, stores_signed(element), type_width(element), element_size(element)};
}

Limb *load_limbs(Memory *memory, const NumberType *type, const void *stored, uint32_t count, bool is_signed) {
  Limb *limbs = arena_zeroed(memory, &memory->scratch, count, sizeof(Limb));
  memcpy(limbs, stored, type->size);
  wide_extend(limbs, count, type->width, is_signed);
  return limbs;
}

void store_limbs(const NumberType *type, void *stored, Limb *limbs) {
  wide_extend(limbs, limb_count(type), type->width, type->is_stored_signed);
  memcpy(stored, limbs, type->size);
}

bool limbs_fit(const Limb *limbs, uint32_t count, uint32_t width, bool is_signed) {
  bool is_negative = wide_bit(limbs, 32 * count - 1);
  if (!width) return wide_is_zero(limbs, count);
  if (is_negative && !is_signed) return false;
  for (uint32_t bit = width - is_signed; bit < 32 * count; bit++)
    if (wide_bit(limbs, bit) != is_negative) return false;
  return true;
}

uint128 load_bits(const NumberType *type, const void *stored) {
  if (type->size <= 8) return load_word(stored, type->size);
  const uint64_t *words = stored;
  return (uint128)words[1] << 64 | words[0];
}

void store_bits(const NumberType *type, void *stored, uint128 bits) {
  store_word(stored, MIN(type->size, 8), (uint64_t)bits);
  if (type->size > 8) ((uint64_t *)stored)[1] = (uint64_t)(bits >> 64);
}

FloatParts load_parts(const NumberType *type, const void *stored) {
  return float_unpack(type->format, load_bits(type, stored));
}

bool store_parts(const NumberType *type, void *stored, FloatParts parts, Rounding rounding) {
  bool inexact;
  store_bits(type, stored, float_pack(type->format, parts, rounding, &inexact));
  return inexact;
}

double load_real(const NumberType *type, const void *stored) {
  if (type->format == FLOAT_F32) return *(const float *)stored;
  if (type->format == FLOAT_F64) return *(const double *)stored;
  if (type->format == FLOAT_BF16) return bf16_value(*(const uint16_t *)stored);
  return float_to_double(type->format, load_bits(type, stored));
}

void store_real(const NumberType *type, void *stored, double value) {
  if (type->format == FLOAT_F32) *(float *)stored = (float)value;
  else if (type->format == FLOAT_F64) *(double *)stored = value;
  else if (type->format == FLOAT_BF16 && (float)value == value) *(uint16_t *)stored = bf16_nearest((float)value);
  else store_bits(type, stored, float_from_double(type->format, value));
}

void store_nan(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  const void *in[] = {a, b, c};
  FloatParts nan = {.category = CLASS_NAN};
  for (uint32_t i = call->arity; i-- > 0;) {
    if (call->operands[i].number_class != NUMBER_FLOAT) continue;
    FloatParts parts = load_parts(&call->operands[i], in[i]);
    if (parts.category == CLASS_NAN) nan = parts;
  }
  store_parts(&call->result, out, nan, ROUND_NEAREST_EVEN);
}
