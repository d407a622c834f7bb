// bf16 is the upper half of an f32.
#pragma once

#include "kernels/simd.h"

ALWAYS_INLINE float bf16_value(uint16_t bits) { return ((F32x4)(U32x4){(uint32_t)bits << 16})[0]; }

// Leaves the nearest bf16, ties to even, in the upper half of each lane. Not for a NaN with bits in its lower half.
ALWAYS_INLINE U32x4 bf16_round(F32x4 value) { return (U32x4)value + 0x7FFF + (((U32x4)value >> 16) & 1); }
ALWAYS_INLINE uint16_t bf16_nearest(float number) { return (uint16_t)(bf16_round((F32x4){number})[0] >> 16); }

// Any count. A NaN keeps its sign and the top of its payload; narrowing also makes it quiet.
void bf16_from_f32(uint16_t *out, const float *in, size_t count);
void bf16_to_f32(float *out, const uint16_t *in, size_t count);
