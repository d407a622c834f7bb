#pragma once

#include "number/float_format.h"

// The largest finite value of a format; infinity if that is past f64's.
static inline double float_largest(FloatKind kind) {
  FloatParts huge = {.significand = 1, .exponent = 1 << 20, .category = CLASS_FINITE};
  return float_to_double(kind, float_pack(kind, huge, ROUND_TOWARD_ZERO, NULL));
}
