#include "number/float_format.h"

// clang-format off
const FloatFormat float_formats[FLOAT_KIND_COUNT] = {
  //                        name            width exponent precision specials         bias
  [FLOAT_F32]           = {"f32",            32,   8,  24, SPECIALS_IEEE,           127},
  [FLOAT_F64]           = {"f64",            64,  11,  53, SPECIALS_IEEE,          1023},
  [FLOAT_F16]           = {"f16",            16,   5,  11, SPECIALS_IEEE,            15},
  [FLOAT_BF16]          = {"bf16",           16,   8,   8, SPECIALS_IEEE,           127},
  [FLOAT_TF32]          = {"tf32",           19,   8,  11, SPECIALS_IEEE,           127},
  [FLOAT_F80]           = {"f80",            80,  15,  64, SPECIALS_IEEE,         16383},
  [FLOAT_F128]          = {"f128",          128,  15, 113, SPECIALS_IEEE,         16383},
  [FLOAT_F8E5M2]        = {"f8E5M2",          8,   5,   3, SPECIALS_IEEE,            15},
  [FLOAT_F8E4M3]        = {"f8E4M3",          8,   4,   4, SPECIALS_IEEE,             7},
  [FLOAT_F8E4M3FN]      = {"f8E4M3FN",        8,   4,   4, SPECIALS_NAN_ALL_ONES,     7},
  [FLOAT_F8E5M2FNUZ]    = {"f8E5M2FNUZ",      8,   5,   3, SPECIALS_NAN_FOR_ZERO,    16},
  [FLOAT_F8E4M3FNUZ]    = {"f8E4M3FNUZ",      8,   4,   4, SPECIALS_NAN_FOR_ZERO,     8},
  [FLOAT_F8E4M3B11FNUZ] = {"f8E4M3B11FNUZ",   8,   4,   4, SPECIALS_NAN_FOR_ZERO,    11},
  [FLOAT_F8E3M4]        = {"f8E3M4",          8,   3,   5, SPECIALS_IEEE,             3},
  [FLOAT_F8E8M0FNU]     = {"f8E8M0FNU",       8,   8,   1, SPECIALS_NAN_ALL_ONES,   127},
  [FLOAT_F6E2M3FN]      = {"f6E2M3FN",        6,   2,   4, SPECIALS_NONE,             1},
  [FLOAT_F6E3M2FN]      = {"f6E3M2FN",        6,   3,   3, SPECIALS_NONE,             3},
  [FLOAT_F4E2M1FN]      = {"f4E2M1FN",        4,   2,   2, SPECIALS_NONE,             1},
};
// clang-format on

static uint128 ones(uint32_t count) { return ((uint128)1 << count) - 1; }

// f8E8M0FNU is a bare exponent: it has no sign, no zero and no subnormals.
static bool is_bare_exponent(FloatKind kind) { return kind == FLOAT_F8E8M0FNU; }

// f80 stores its leading bit. These two take it out and put it back, so that the rest treats all formats alike.
static uint128 hide_leading_bit(uint128 bits) { return (bits >> 64 << 63) | (bits & ones(63)); }
static uint128 show_leading_bit(uint128 bits) {
  bool is_normal = (bits >> 63) & 0x7FFF;
  return (bits >> 63 << 64) | ((uint128)is_normal << 63) | (bits & ones(63));
}

FloatParts float_unpack(FloatKind kind, uint128 bits) {
  const FloatFormat *format = &float_formats[kind];
  if (kind == FLOAT_F80) bits = hide_leading_bit(bits);
  uint32_t fraction_bits = format->precision - 1, magnitude_bits = fraction_bits + format->exponent_bits;
  uint128 magnitude = bits & ones(magnitude_bits), fraction = bits & ones(fraction_bits);
  uint32_t field = (uint32_t)(magnitude >> fraction_bits);
  FloatParts parts = {.negative = (bits >> magnitude_bits) & 1, .category = CLASS_NAN};
  if (format->specials == SPECIALS_IEEE && field == ones(format->exponent_bits)) {
    parts.category = fraction ? CLASS_NAN : CLASS_INFINITE;
    parts.significand = fraction << (128 - fraction_bits);
    return parts;
  }
  if (format->specials == SPECIALS_NAN_ALL_ONES && magnitude == ones(magnitude_bits)) return parts;
  if (format->specials == SPECIALS_NAN_FOR_ZERO && !magnitude && parts.negative)
    return (FloatParts){.category = CLASS_NAN};
  bool is_normal = field || is_bare_exponent(kind);
  parts.significand = fraction | ((uint128)is_normal << fraction_bits);
  parts.exponent = (int32_t)(is_normal ? field : 1) - format->bias - (int32_t)fraction_bits;
  parts.category = parts.significand ? CLASS_FINITE : CLASS_ZERO;
  return parts;
}

static bool rounds_outward(Rounding rounding, bool negative) { return rounding == (negative ? ROUND_DOWN : ROUND_UP); }
static bool rounds_to_nearest(Rounding rounding) {
  return rounding == ROUND_NEAREST_EVEN || rounding == ROUND_NEAREST_AWAY;
}

// The bits below the sign, as if the exponent field had no top.
static uint128 round_magnitude(FloatKind kind, FloatParts parts, Rounding rounding, bool *inexact) {
  const FloatFormat *format = &float_formats[kind];
  int32_t fraction_bits = format->precision - 1, lowest_field = is_bare_exponent(kind) ? 0 : 1;
  int32_t field = (int32_t)bit_length_128(parts.significand) - 1 + parts.exponent + format->bias;
  if (field >= 1 << format->exponent_bits) return ~(uint128)0;
  field = MAX(field, lowest_field);
  int32_t dropped = field - format->bias - fraction_bits - parts.exponent;
  uint128 kept = dropped <= 0 ? parts.significand << -dropped : dropped < 128 ? parts.significand >> dropped : 0;
  if (dropped > 0) {
    bool half = dropped <= 128 && ((parts.significand >> (dropped - 1)) & 1);
    bool rest = dropped > 128 || (parts.significand & ones(dropped - 1));
    *inexact = half || rest;
    if (rounds_to_nearest(rounding)) kept += half && (rest || (kept & 1) || rounding == ROUND_NEAREST_AWAY);
    else kept += *inexact && rounds_outward(rounding, parts.negative);
  }
  if (is_bare_exponent(kind)) return kept ? field + kept - 1 : 0;
  return ((uint128)(field - 1) << fraction_bits) + kept;
}

uint128 float_pack(FloatKind kind, FloatParts parts, Rounding rounding, bool *inexact) {
  const FloatFormat *format = &float_formats[kind];
  uint32_t fraction_bits = format->precision - 1, magnitude_bits = fraction_bits + format->exponent_bits;
  uint128 infinity = ones(format->exponent_bits) << fraction_bits, magnitude = 0;
  uint128 largest = format->specials == SPECIALS_IEEE
                        ? infinity - 1
                        : ones(magnitude_bits) - (format->specials == SPECIALS_NAN_ALL_ONES);
  bool lost = false;
  if (is_bare_exponent(kind) && parts.negative && parts.category != CLASS_ZERO) {
    lost = parts.category != CLASS_NAN;
    parts.category = CLASS_NAN;
  }
  if (parts.category == CLASS_FINITE && parts.significand) {
    magnitude = round_magnitude(kind, parts, rounding, &lost);
    if (magnitude > largest) {
      lost = true;
      magnitude = largest;
      if (rounds_to_nearest(rounding) || rounds_outward(rounding, parts.negative)) parts.category = CLASS_INFINITE;
    }
  }
  bool is_special = parts.category >= CLASS_INFINITE;
  if (is_special && format->specials == SPECIALS_IEEE) {
    magnitude = infinity;
    if (parts.category == CLASS_NAN) {
      magnitude |= (parts.significand >> (128 - fraction_bits)) | ((uint128)1 << (fraction_bits - 1));
      lost |= parts.significand << fraction_bits != 0;
    }
  } else if (is_special) {
    lost |= parts.category == CLASS_INFINITE || format->specials == SPECIALS_NONE;
    if (format->specials == SPECIALS_NAN_ALL_ONES) magnitude = largest + 1;
    else magnitude = format->specials == SPECIALS_NONE && parts.category == CLASS_INFINITE ? largest : 0;
  }
  bool negative = parts.negative && !is_bare_exponent(kind);
  if (format->specials == SPECIALS_NAN_FOR_ZERO && !magnitude) {
    lost |= negative && !is_special;
    negative = is_special;
  }
  if (inexact) *inexact = lost || (is_bare_exponent(kind) && parts.category == CLASS_ZERO);
  uint128 bits = magnitude | ((uint128)negative << magnitude_bits);
  return kind == FLOAT_F80 ? show_leading_bit(bits) : bits;
}

double float_to_double(FloatKind kind, uint128 bits) {
  if (kind != FLOAT_F64) bits = float_pack(FLOAT_F64, float_unpack(kind, bits), ROUND_NEAREST_EVEN, NULL);
  uint64_t word = (uint64_t)bits;
  double value;
  memcpy(&value, &word, sizeof value);
  return value;
}

uint128 float_from_double(FloatKind kind, double value) {
  uint64_t word;
  memcpy(&word, &value, sizeof word);
  return kind == FLOAT_F64 ? word : float_pack(kind, float_unpack(FLOAT_F64, word), ROUND_NEAREST_EVEN, NULL);
}
