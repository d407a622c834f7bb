// From a number's text to its stored form in a given type.
#include "number/float_text.h"
#include "number/wide.h"
#include "syntax/scan.h"

static bool out_of_range(Parser *p, const Number *number, Type type) {
  return parse_error(p, number->at, "integer constant out of range for type '%T'", type);
}

static bool store_float(Parser *p, const Number *number, Type type, void *stored) {
  Memory *memory = &p->ctx->memory;
  uint128 bits;
  if (number->is_float) {
    bits = number->fits ? float_from_decimal(memory, type->variant, number->negative, number->value, number->exponent)
                        : float_from_text(memory, type->variant, number->negative, number->digits);
  } else {
    if (!number->is_hex)
      return parse_error(p, number->at,
                         "unexpected decimal integer literal for a floating point value; "
                         "add a trailing dot to make the literal a float");
    if (number->negative)
      return parse_error(p, number->at, "hexadecimal float literal should not have a leading minus");
    Limb limbs[4];
    if (!wide_from_text(limbs, 4, number->digits) || wide_bit_length(limbs, 4) > type_width(type))
      return parse_error(p, number->at, "hexadecimal float constant out of range for type '%T'", type);
    memcpy(&bits, limbs, sizeof bits);
  }
  if (type_width(type) == 32) memcpy(stored, &bits, 4);
  else if (type_width(type) > 64) memcpy(stored, &bits, sizeof bits);
  else store_int(type, stored, (int64_t)bits);
  return true;
}

// A signless integer takes both the signed and the unsigned range.
static bool fits_width(const Number *number, Type type, uint32_t bit_length, bool is_power_of_two) {
  uint32_t width = type_width(type);
  if (number->negative) return bit_length < width + is_power_of_two || bit_length == 0;
  return bit_length + (bit_length && (is_index(type) || type->variant == SIGNED)) <= width;
}

static bool store_wide_integer(Parser *p, const Number *number, Type type, void *stored) {
  uint32_t size = element_size(type), count = MAX(size / 4, 2);
  Limb *limbs = size > 8 ? stored : (Limb[2]){0};
  if (!wide_from_text(limbs, count, number->digits)) return out_of_range(p, number, type);
  uint32_t set_bits = 0;
  for (uint32_t i = 0; i < count; i++) set_bits += __builtin_popcount(limbs[i]);
  if (!fits_width(number, type, wide_bit_length(limbs, count), set_bits == 1)) return out_of_range(p, number, type);
  if (number->negative) wide_negate(limbs, count);
  if (size > 8) normalize_element(type, stored);
  else store_int(type, stored, (int64_t)((uint64_t)limbs[1] << 32 | limbs[0]));
  return true;
}

bool check_constant_width(Parser *p, const char *at, Type type) {
  return !is_integer(type) || type_width(type) <= MAX_CONSTANT_WIDTH ||
         limit_error(p->ctx, location_at(p, at), "constants are limited to %d bits", MAX_CONSTANT_WIDTH);
}

bool store_number(Parser *p, const Number *number, Type type, void *stored) {
  if (is_float(type)) return store_float(p, number, type, stored);
  if (number->is_float) return parse_error(p, number->at, "floating point value not valid for type '%T'", type);
  if (number->negative && is_unsigned(type))
    return parse_error(p, number->at, "negative integer literal not valid for unsigned integer type");
  if (!number->fits || type_width(type) > 64) return store_wide_integer(p, number, type, stored);
  uint64_t value = number->value;
  if (!fits_width(number, type, value ? 64 - __builtin_clzll(value) : 0, !(value & (value - 1))))
    return out_of_range(p, number, type);
  store_int(type, stored, (int64_t)(number->negative ? -value : value));
  return true;
}

bool parse_scalar(Parser *p, Type type, void *stored) {
  const char *start = p->at;
  if (*start == 't' || *start == 'f') {
    bool value = take(p, "true");
    if (!value && !take(p, "false")) return parse_error(p, start, "expected element literal of primitive type");
    if (!is_integer(type) || type_width(type) != 1)
      return parse_error(p, start, "expected i1 type for 'true' or 'false' values");
    store_int(type, stored, value);
    return true;
  }
  Number number;
  return scan_number(p, &number) && store_number(p, &number, type, stored);
}

static bool decode_hex(uint8_t *bytes, const uint8_t *digits, size_t size) {
  typedef uint8_t Lanes __attribute__((vector_size(16)));
  typedef uint64_t Halves __attribute__((vector_size(16)));
  Lanes invalid = {0};
  for (; size >= 8; size -= 8, digits += 16, bytes += 8) {
    Lanes lanes;
    memcpy(&lanes, digits, sizeof lanes);
    Lanes is_letter = (Lanes)((Lanes)((lanes | 32) - 'a') < 6);
    invalid |= (Lanes)((Lanes)(lanes - '0') > 9) & ~is_letter;
    lanes = (lanes + (is_letter & 9)) & 15;
    typedef uint16_t Pairs __attribute__((vector_size(16)));
    lanes = (Lanes)((Pairs)lanes << 4 | (Pairs)lanes >> 8);
    lanes = __builtin_shufflevector(lanes, lanes, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14);
    memcpy(bytes, &lanes, 8);
  }
  for (; size; size--, digits += 2) {
    int high = hex_value((char)digits[0]), low = hex_value((char)digits[1]);
    if ((high | low) < 0) return false;
    *bytes++ = (uint8_t)(high << 4 | low);
  }
  return !(((Halves)invalid)[0] | ((Halves)invalid)[1]);
}

bool parse_hex_string(Parser *p, uint8_t **bytes, uint32_t *size) {
  const char *digits = p->at + 3;
  const char *end =
      str_starts_with(str_between(p->at, p->end), "\"0x") ? find_any(digits, p->end, '"', '"', '"') : p->end;
  if (end < p->end && (end - digits) % 2 == 0) {
    *size = (uint32_t)(end - digits) / 2;
    *bytes = heap_alloc(&p->ctx->memory, *size + 1);
    if (decode_hex(*bytes, (const uint8_t *)digits, *size)) {
      advance(p, end + 1);
      return true;
    }
  }
  return parse_error(p, p->at, "expected string containing hex digits starting with `0x`");
}
