#include "number/wide.h"

uint32_t wide_bit_length(const Limb *value, uint32_t count) {
  while (count && !value[count - 1]) count--;
  return count ? 32 * count - __builtin_clz(value[count - 1]) : 0;
}

bool wide_is_zero(const Limb *value, uint32_t count) { return wide_bit_length(value, count) == 0; }

int wide_compare_unsigned(const Limb *a, const Limb *b, uint32_t count) {
  while (count--)
    if (a[count] != b[count]) return a[count] < b[count] ? -1 : 1;
  return 0;
}

void wide_extend(Limb *value, uint32_t count, uint32_t width, bool is_signed) {
  Limb fill = is_signed && width && wide_bit(value, width - 1) ? ~0u : 0;
  for (uint32_t i = width / 32; i < count; i++) {
    Limb kept = i == width / 32 ? (1u << (width % 32)) - 1 : 0;
    value[i] = (value[i] & kept) | (fill & ~kept);
  }
}

void wide_negate(Limb *value, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) value[i] = ~value[i];
  wide_multiply_add(value, count, 1, 1);
}

void wide_add(Limb *value, const Limb *other, uint32_t count) {
  uint64_t carry = 0;
  for (uint32_t i = 0; i < count; i++, carry >>= 32) {
    carry += (uint64_t)value[i] + other[i];
    value[i] = (Limb)carry;
  }
}

void wide_subtract(Limb *value, const Limb *other, uint32_t count) {
  int64_t borrow = 0;
  for (uint32_t i = 0; i < count; i++, borrow >>= 32) {
    borrow += (int64_t)value[i] - other[i];
    value[i] = (Limb)borrow;
  }
}

void wide_shift_left(Limb *value, uint32_t count, uint32_t bits) {
  uint32_t limbs = bits / 32;
  for (uint32_t i = count; i--;) {
    uint64_t high = i >= limbs ? value[i - limbs] : 0, low = i > limbs ? value[i - limbs - 1] : 0;
    value[i] = (Limb)((high << 32 | low) << (bits % 32) >> 32);
  }
}

void wide_shift_right(Limb *value, uint32_t count, uint32_t bits) {
  uint32_t limbs = bits / 32;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t low = i + limbs < count ? value[i + limbs] : 0, high = i + limbs + 1 < count ? value[i + limbs + 1] : 0;
    value[i] = (Limb)((high << 32 | low) >> (bits % 32));
  }
}

Limb wide_multiply_add(Limb *value, uint32_t count, Limb factor, Limb addend) {
  uint64_t carry = addend;
  for (uint32_t i = 0; i < count; i++, carry >>= 32) {
    carry += (uint64_t)value[i] * factor;
    value[i] = (Limb)carry;
  }
  return (Limb)carry;
}

Limb wide_divide_small(Limb *value, uint32_t count, Limb divisor) {
  uint64_t remainder = 0;
  while (count--) {
    remainder = remainder << 32 | value[count];
    value[count] = (Limb)(remainder / divisor);
    remainder %= divisor;
  }
  return (Limb)remainder;
}

void wide_multiply(Limb *product, const Limb *a, const Limb *b, uint32_t count) {
  memset(product, 0, count * sizeof(Limb));
  for (uint32_t i = 0; i < count; i++) {
    uint64_t carry = 0;
    for (uint32_t j = 0; a[i] && i + j < count; j++, carry >>= 32) {
      carry += (uint64_t)a[i] * b[j] + product[i + j];
      product[i + j] = (Limb)carry;
    }
  }
}

void wide_divide(Limb *quotient, Limb *remainder, const Limb *a, const Limb *b, uint32_t count) {
  memset(quotient, 0, count * sizeof(Limb));
  memset(remainder, 0, count * sizeof(Limb));
  for (uint32_t bit = wide_bit_length(a, count); bit--;) {
    Limb carried = wide_multiply_add(remainder, count, 2, wide_bit(a, bit));
    if (!carried && wide_compare_unsigned(remainder, b, count) < 0) continue;
    wide_subtract(remainder, b, count);
    quotient[bit / 32] |= 1u << (bit % 32);
  }
}

bool wide_from_text(Limb *value, uint32_t count, Str digits) {
  bool is_hex = str_starts_with(digits, "0x");
  memset(value, 0, count * sizeof(Limb));
  uint32_t used = 0;
  for (uint32_t i = is_hex ? 2 : 0; i < digits.size; i++) {
    Limb carried = wide_multiply_add(value, used, is_hex ? 16 : 10, (Limb)hex_value(digits.data[i]));
    if (!carried) continue;
    if (used == count) return false;
    value[used++] = carried;
  }
  return true;
}

void wide_to_text(Text *text, const Limb *value, uint32_t count, bool is_signed) {
  Memory *memory = text->memory;
  Arena mark = scratch_mark(memory);
  Limb *rest = arena_copy(memory, &memory->scratch, value, count * sizeof(Limb));
  if (is_signed && wide_bit(rest, 32 * count - 1)) {
    text_char(text, '-');
    wide_negate(rest, count);
  }
  uint32_t room = 10 * count + 9;
  char *end = (char *)arena_take(memory, &memory->scratch, room) + room, *start = end;
  do {
    Limb group = wide_divide_small(rest, count, 1000000000);
    for (int i = 0; i < 9; i++, group /= 10) *--start = (char)('0' + group % 10);
    while (count && !rest[count - 1]) count--;
  } while (count);
  while (*start == '0' && start + 1 < end) start++;
  text_str(text, str_between(start, end));
  scratch_release(memory, mark);
}
