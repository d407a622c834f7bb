#include "number/float_text.h"
#include "number/wide.h"

// digits * 10^exponent, with no trailing zero.
typedef struct {
  char digits[44];
  int32_t count, exponent;
} Decimal;

// MLIR's digits come from writing the value exactly as N * 10^e, cutting off as many decimal places as N's bit length
// says are surely surplus, and only then rounding half up. The cut can leave nothing to round by, which is why f32 0.7
// comes out as 0.699999 in six digits.
static uint32_t surplus_places(uint32_t bit_length, uint32_t precision) {
  uint32_t needed = (precision * 196 + 58) / 59;
  return bit_length > needed ? (bit_length - needed) * 59 / 196 : 0;
}

// The common case, a fraction whose scaled digits fit 128 bits.
static bool cut_quickly(FloatParts parts, uint32_t precision, uint128 *kept, int32_t *exponent) {
  if (parts.exponent > 0 || parts.exponent < -300 || parts.significand >> 53) return false;
  uint32_t fives = (uint32_t)-parts.exponent;
  double estimate = (double)(uint64_t)parts.significand;
  for (uint32_t left = fives, step; left; left -= step) {
    step = MIN(left, LARGEST_POWER_OF_FIVE);
    estimate *= (double)powers_of_five[step];
  }
  uint64_t word;
  memcpy(&word, &estimate, sizeof word);
  bool near_power_of_two = ((word + 64) & ((1ull << 52) - 1)) < 128;
  if (near_power_of_two && word >> 52 >= 1023 + 53) return false;
  uint32_t places = surplus_places((uint32_t)(word >> 52) - 1022, precision);
  if (places > fives || places > 127 || fives - places > LARGEST_POWER_OF_FIVE) return false;
  *kept = (parts.significand * powers_of_five[fives - places]) >> places;
  *exponent = (int32_t)places - (int32_t)fives;
  return true;
}

static uint128 cut_exactly(Memory *memory, FloatParts parts, uint32_t precision, int32_t *exponent) {
  Arena mark = scratch_mark(memory);
  uint32_t fives = (uint32_t)MAX(-parts.exponent, 0), twos = (uint32_t)MAX(parts.exponent, 0);
  uint32_t count = (fives * 7 / 3 + twos) / 32 + 6;
  Limb *value = arena_zeroed(memory, &memory->scratch, count, sizeof(Limb));
  memcpy(value, &parts.significand, sizeof parts.significand);
  wide_shift_left(value, count, twos);
  for (uint32_t left = fives; left; left -= MIN(left, 13))
    wide_multiply_add(value, count, (Limb)powers_of_five[MIN(left, 13)], 0);
  uint32_t places = surplus_places(wide_bit_length(value, count), precision);
  wide_shift_right(value, count, places);
  for (uint32_t left = places; left; left -= MIN(left, 13))
    wide_divide_small(value, count, (Limb)powers_of_five[MIN(left, 13)]);
  *exponent = (int32_t)places - (int32_t)fives;
  uint128 kept;
  memcpy(&kept, value, sizeof kept);
  scratch_release(memory, mark);
  return kept;
}

static Decimal to_decimal(Memory *memory, FloatParts parts, int32_t precision) {
  if (parts.category == CLASS_ZERO) return (Decimal){"0", 1, 0};
  uint32_t zeros = bit_length_128(parts.significand & -parts.significand) - 1;
  parts.significand >>= zeros;
  parts.exponent += (int32_t)zeros;
  Decimal decimal;
  uint128 kept;
  if (!cut_quickly(parts, precision, &kept, &decimal.exponent))
    kept = cut_exactly(memory, parts, precision, &decimal.exponent);
  char reversed[sizeof decimal.digits];
  reversed[0] = 0; // always overwritten, since a nonzero value has a digit
  int32_t length = 0;
  for (; kept >> 64; kept /= 10) reversed[length++] = (char)(kept % 10);
  for (uint64_t rest = (uint64_t)kept; rest; rest /= 10) reversed[length++] = (char)(rest % 10);
  int32_t first = MAX(length - precision, 0);
  if (first && reversed[first - 1] >= 5) {
    while (first < length && reversed[first] == 9) first++;
    if (first == length) reversed[length++] = 0;
    reversed[first]++;
  }
  while (!reversed[first]) first++;
  decimal.exponent += first;
  decimal.count = length - first;
  for (int32_t i = 0; i < decimal.count; i++) decimal.digits[i] = (char)('0' + reversed[length - 1 - i]);
  return decimal;
}

static void write_scientific(Text *text, const Decimal *decimal, int32_t places, char marker, bool pad_exponent) {
  int32_t exponent = decimal->exponent + decimal->count - 1;
  text_char(text, decimal->digits[0]);
  text_char(text, '.');
  text_str(text, (Str){decimal->digits + 1, decimal->count - 1});
  text_repeat(text, '0', MAX(places - decimal->count + 1, 0));
  text_char(text, marker);
  text_char(text, exponent < 0 ? '-' : '+');
  if (pad_exponent && exponent > -10 && exponent < 10) text_char(text, '0');
  text_uint(text, exponent < 0 ? -exponent : exponent);
}

// False for a whole number, which would be written with no point.
static bool write_full(Text *text, const Decimal *decimal, int32_t precision) {
  int32_t whole = decimal->count + decimal->exponent;
  if (decimal->exponent >= 0 && decimal->exponent <= 3 && whole <= precision) return false;
  if (decimal->exponent >= 0 || whole < -2) {
    write_scientific(text, decimal, 1, 'E', false);
    return true;
  }
  uint32_t leading = MAX(whole, 0);
  text_str(text, leading ? (Str){decimal->digits, leading} : str("0"));
  text_char(text, '.');
  text_repeat(text, '0', MAX(-whole, 0));
  text_str(text, (Str){decimal->digits + leading, decimal->count - leading});
  return true;
}

bool float_to_text(Text *text, FloatKind kind, uint128 bits) {
  FloatParts parts = float_unpack(kind, bits);
  uint32_t start = text->size;
  if (parts.category <= CLASS_FINITE) {
    if (parts.negative) text_char(text, '-');
    Decimal decimal = to_decimal(text->memory, parts, 6);
    uint32_t digits = 0;
    for (int32_t i = 0; i < decimal.count; i++) digits = digits * 10 + (decimal.digits[i] - '0');
    if (float_from_decimal(text->memory, kind, parts.negative, digits, decimal.exponent) == bits) {
      write_scientific(text, &decimal, 6, 'e', true);
      return true;
    }
    int32_t precision = 2 + float_formats[kind].precision * 59 / 196;
    decimal = to_decimal(text->memory, parts, precision);
    if (write_full(text, &decimal, precision)) return true;
  }
  text->size = start;
  text_add(text, "0x");
  for (uint32_t digit = (MAX(bit_length_128(bits), 1) + 3) / 4; digit--;)
    text_char(text, "0123456789ABCDEF"[(bits >> (4 * digit)) & 15]);
  return false;
}
