// The bf16 kernels, on arrays of bit patterns. Results round to nearest even. `out` may be an operand of its own type.
#pragma once

#include "passlab.h"

// A NaN keeps its sign and the top of its payload. Narrowing makes it quiet.
PASSLAB_API void passlab_bf16_from_f32(uint16_t *out, const float *in, size_t count);
PASSLAB_API void passlab_bf16_to_f32(float *out, const uint16_t *in, size_t count);

PASSLAB_API void passlab_bf16_add(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
PASSLAB_API void passlab_bf16_sub(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
PASSLAB_API void passlab_bf16_mul(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
PASSLAB_API void passlab_bf16_div(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
// As arith.minimumf and arith.maximumf: NaN if either operand is, and -0 is below +0.
PASSLAB_API void passlab_bf16_min(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
PASSLAB_API void passlab_bf16_max(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
// Gives 1 where the operands stand in one of `orders`, a sum of 1 (less), 2 (equal), 4 (greater) and 8 (unordered).
PASSLAB_API void passlab_bf16_compare(uint8_t *out, const uint16_t *a, const uint16_t *b, size_t count,
                                      unsigned orders);
// Takes from `a` where the condition is not 0.
PASSLAB_API void passlab_bf16_select(uint16_t *out, const uint8_t *condition, const uint16_t *a, const uint16_t *b,
                                     size_t count);
