// Every MLIR float format, and exact conversion between them. A value is its bit pattern, zero-extended.
#pragma once

#include "support/base.h"

typedef enum {
  FLOAT_F32,
  FLOAT_F64,
  FLOAT_F16,
  FLOAT_BF16,
  FLOAT_TF32,
  FLOAT_F80,
  FLOAT_F128,
  FLOAT_F8E5M2,
  FLOAT_F8E4M3,
  FLOAT_F8E4M3FN,
  FLOAT_F8E5M2FNUZ,
  FLOAT_F8E4M3FNUZ,
  FLOAT_F8E4M3B11FNUZ,
  FLOAT_F8E3M4,
  FLOAT_F8E8M0FNU,
  FLOAT_F6E2M3FN,
  FLOAT_F6E3M2FN,
  FLOAT_F4E2M1FN,
  FLOAT_KIND_COUNT
} FloatKind;

typedef enum {
  SPECIALS_IEEE,         // the top exponent holds the infinities and NaNs
  SPECIALS_NAN_ALL_ONES, // no infinity; one NaN of each sign
  SPECIALS_NAN_FOR_ZERO, // no infinity; the NaN takes the place of -0
  SPECIALS_NONE,
} FloatSpecials;

typedef struct {
  const char *name;
  uint8_t width, exponent_bits;
  uint8_t precision; // bits of significand, the leading one included
  uint8_t specials;
  int16_t bias;
} FloatFormat;

extern const FloatFormat float_formats[FLOAT_KIND_COUNT];

typedef enum { CLASS_ZERO, CLASS_FINITE, CLASS_INFINITE, CLASS_NAN } FloatClass;

// A finite value is significand * 2^exponent. A NaN keeps its payload at the top of `significand`.
typedef struct {
  uint128 significand;
  int32_t exponent;
  FloatClass category;
  bool negative;
} FloatParts;

// In the order of arith's rounding modes.
typedef enum { ROUND_NEAREST_EVEN, ROUND_DOWN, ROUND_UP, ROUND_TOWARD_ZERO, ROUND_NEAREST_AWAY } Rounding;

FloatParts float_unpack(FloatKind kind, uint128 bits);
// Rounds once. A caller that dropped nonzero bits sets the significand's lowest bit, keeping two more bits than the
// precision. Overflow gives infinity, else NaN, else the largest value. `inexact` may be null.
uint128 float_pack(FloatKind kind, FloatParts parts, Rounding rounding, bool *inexact);

double float_to_double(FloatKind kind, uint128 bits);
uint128 float_from_double(FloatKind kind, double value);

static inline uint32_t bit_length_128(uint128 value) {
  uint64_t high = (uint64_t)(value >> 64), low = (uint64_t)value;
  return high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
}
