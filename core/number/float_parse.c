#include "number/float_text.h"
#include "number/wide.h"

const uint64_t powers_of_five[LARGEST_POWER_OF_FIVE + 1] = {1,
                                                            5,
                                                            25,
                                                            125,
                                                            625,
                                                            3125,
                                                            15625,
                                                            78125,
                                                            390625,
                                                            1953125,
                                                            9765625,
                                                            48828125,
                                                            244140625,
                                                            1220703125,
                                                            6103515625,
                                                            30517578125,
                                                            152587890625,
                                                            762939453125,
                                                            3814697265625,
                                                            19073486328125,
                                                            95367431640625,
                                                            476837158203125,
                                                            2384185791015625,
                                                            11920928955078125,
                                                            59604644775390625,
                                                            298023223876953125,
                                                            1490116119384765625,
                                                            7450580596923828125};

static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// A tie between two f128 values has fewer significant digits than this, so later ones only break ties.
enum { DECISIVE_DIGITS = 11600, EXPONENT_BEYOND_ALL = 5000 };

static uint128 round_nearest(FloatKind kind, bool negative, uint128 significand, int32_t exponent) {
  FloatParts parts = {significand, exponent, significand ? CLASS_FINITE : CLASS_ZERO, negative};
  return float_pack(kind, parts, ROUND_NEAREST_EVEN, NULL);
}

// The slow path: scales the digits, which have no leading zero, as a wide integer.
static uint128 round_exactly(Memory *memory, FloatKind kind, bool negative, Str digits, int64_t exponent) {
  if (exponent + digits.size > EXPONENT_BEYOND_ALL) return round_nearest(kind, negative, 1, 1 << 20);
  if (exponent + digits.size < -EXPONENT_BEYOND_ALL) return round_nearest(kind, negative, 1, -(1 << 20));
  Arena mark = scratch_mark(memory);
  uint32_t fives = (uint32_t)(exponent < 0 ? -exponent : exponent), lift = exponent < 0 ? fives * 7 / 3 + 130 : 0;
  uint32_t count = (digits.size * 4 + fives * 3 + 130) / 32 + 5;
  Limb *value = arena_take(memory, &memory->scratch, count * sizeof(Limb));
  bool sticky = !wide_from_text(value, count, digits);
  wide_shift_left(value, count, lift);
  for (uint32_t step; fives; fives -= step) {
    step = MIN(fives, 13);
    if (exponent > 0) wide_multiply_add(value, count, (Limb)powers_of_five[step], 0);
    else sticky |= wide_divide_small(value, count, (Limb)powers_of_five[step]) != 0;
  }
  uint32_t dropped = MAX(wide_bit_length(value, count), 126) - 126;
  for (uint32_t bit = 0; bit < dropped && !sticky; bit++) sticky = wide_bit(value, bit);
  wide_shift_right(value, count, dropped);
  uint128 significand;
  memcpy(&significand, value, sizeof significand);
  scratch_release(memory, mark);
  return round_nearest(kind, negative, significand | sticky, (int32_t)(exponent + dropped - lift));
}

// Rounds both ends of an interval around the value. If they agree, so does everything between them.
static bool round_by_double(FloatKind kind, bool negative, uint64_t digits, int32_t exponent, uint128 *bits) {
  if (exponent < -66 || exponent > 66) return false;
  bool rounds_once = digits < 1ull << 53 && exponent >= -22 && exponent <= 22;
  double value = negative ? -(double)digits : (double)digits;
  for (; exponent < -22; exponent += 22) value /= 1e22;
  for (; exponent > 22; exponent -= 22) value *= 1e22;
  value = exponent < 0 ? value / powers_of_ten[-exponent] : value * powers_of_ten[exponent];
  double inner = value * (1 - 1e-15), outer = value * (1 + 1e-15);
  if (kind == FLOAT_F32) {
    float narrow = (float)inner;
    uint32_t word;
    memcpy(&word, &narrow, sizeof word);
    *bits = word;
    return narrow == (float)outer;
  }
  *bits = float_from_double(kind, kind == FLOAT_F64 ? value : inner);
  return kind == FLOAT_F64 ? rounds_once : *bits == float_from_double(kind, outer);
}

uint128 float_from_decimal(Memory *memory, FloatKind kind, bool negative, uint64_t digits, int32_t exponent) {
  uint128 bits;
  if (round_by_double(kind, negative, digits, exponent, &bits)) return bits;
  if (!digits) return round_nearest(kind, negative, 0, 0);
  if (exponent >= 0 && exponent <= LARGEST_POWER_OF_FIVE)
    return round_nearest(kind, negative, (uint128)digits * powers_of_five[exponent], exponent);
  if (exponent < 0 && exponent >= -LARGEST_POWER_OF_FIVE && float_formats[kind].precision <= 53) {
    int32_t lift = 63 + __builtin_clzll(digits);
    uint128 lifted = (uint128)digits << lift, quotient = lifted / powers_of_five[-exponent];
    return round_nearest(kind, negative, quotient | (quotient * powers_of_five[-exponent] != lifted), exponent - lift);
  }
  char spelt[20], *end = spelt + sizeof spelt, *start = end;
  for (; digits; digits /= 10) *--start = (char)('0' + digits % 10);
  return round_exactly(memory, kind, negative, str_between(start, end), exponent);
}

static uint128 from_many_digits(Memory *memory, FloatKind kind, bool negative, Str mantissa, int64_t exponent) {
  Text digits = {.memory = memory};
  bool dropped_nonzero = false;
  for (uint32_t i = 0; i < mantissa.size; i++) {
    char c = mantissa.data[i];
    if (c == '.' || (c == '0' && !digits.size)) continue;
    if (digits.size < DECISIVE_DIGITS) {
      text_char(&digits, c);
    } else {
      dropped_nonzero |= c != '0';
      exponent++;
    }
  }
  text_char(&digits, dropped_nonzero ? '1' : '0');
  uint128 bits = round_exactly(memory, kind, negative, text_view(&digits), exponent - 1);
  text_free(&digits);
  return bits;
}

uint128 float_from_text(Memory *memory, FloatKind kind, bool negative, Str literal) {
  const char *at = literal.data, *end = at + literal.size, *point = NULL;
  uint64_t digits = 0;
  bool fits = true;
  for (; at < end && (is_digit(*at) || *at == '.'); at++) {
    if (*at == '.') point = at;
    else if (digits < UINT64_MAX / 10 - 1) digits = digits * 10 + (uint64_t)(*at - '0');
    else fits = false;
  }
  Str mantissa = str_between(literal.data, at);
  int64_t exponent = 0;
  bool exponent_is_negative = at + 1 < end && at[1] == '-';
  for (; at < end; at++)
    if (is_digit(*at)) exponent = MIN(exponent * 10 + (*at - '0'), 1 << 30);
  if (exponent_is_negative) exponent = -exponent;
  if (point) exponent -= mantissa.data + mantissa.size - point - 1;
  if (fits) return float_from_decimal(memory, kind, negative, digits, (int32_t)exponent);
  return from_many_digits(memory, kind, negative, mantissa, exponent);
}
