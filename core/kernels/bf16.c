// bf16 in SIMD, eight lanes at a time. Arithmetic needs no shuffles: the odd lanes are f32 once the even ones are
// masked away, and the even ones once they are shifted up.
#include "kernels/bf16.h"
#include "kernels/lanes.h"

enum { BF16_INFINITY = 0x7F80, BF16_QUIET_NAN = 0x7FC0, BF16_MAGNITUDE = 0x7FFF };

ALWAYS_INLINE I16x8 is_nan(I16x8 bits) { return (bits & BF16_MAGNITUDE) > BF16_INFINITY; }
ALWAYS_INLINE F32x4 even_lanes(I16x8 bits) { return (F32x4)((U32x4)bits << 16); }
ALWAYS_INLINE F32x4 odd_lanes(I16x8 bits) { return (F32x4)((U32x4)bits & 0xFFFF0000); }
ALWAYS_INLINE I16x8 join_lanes(U32x4 even, U32x4 odd) {
  return SHUFFLE((I16x8)(even >> 16), (I16x8)odd, 0, 9, 2, 11, 4, 13, 6, 15);
}

ALWAYS_INLINE I16x8 narrow_eight(F32x4 low, F32x4 high) {
  I16x8 rounded = upper_halves(bf16_round(low), bf16_round(high));
  I16x8 nans = pack_32(NAN_LANES(low), NAN_LANES(high));
  if (!UNLIKELY(ANY(nans))) return rounded;
  return PICK(nans, upper_halves((U32x4)low, (U32x4)high) | BF16_QUIET_NAN, rounded);
}

void bf16_from_f32(uint16_t *out, const float *in, size_t count) {
  const F32x4 *from = (const F32x4 *)in;
  I16x8 *to = (I16x8 *)out;
  AS_WRITTEN for (size_t left = count / 8; left; left--, from += 2) *to++ = narrow_eight(from[0], from[1]);
  AS_WRITTEN for (size_t i = count & ~(size_t)7; i < count; i++) out[i] = narrow_eight((F32x4){in[i]}, (F32x4){0})[0];
}

void bf16_to_f32(float *out, const uint16_t *in, size_t count) {
  const U16x8 *from = (const U16x8 *)in;
  U32x4 *to = (U32x4 *)out;
  AS_WRITTEN for (size_t left = count / 8; left; left--, from++, to += 2) {
    U16x8 bits = *from;
    to[0] = zip_low_16((U16x8){0}, bits);
    to[1] = zip_high_16((U16x8){0}, bits);
  }
  AS_WRITTEN for (size_t i = count & ~(size_t)7; i < count; i++)((uint32_t *)out)[i] = (uint32_t)in[i] << 16;
}

// Close enough to e^x that every bf16 input rounds to the right bf16.
ALWAYS_INLINE F32x4 exponential(F32x4 x) {
  const float rounder = 0x1.8p23f; // adding it leaves the nearest integer in the low bits
  x = lesser_f32(greater_f32(x, SPLAT(F32x4, -100.0f)), SPLAT(F32x4, 90.0f));
  F32x4 shifted = x * (float)M_LOG2E + rounder, k = shifted - rounder;
  F32x4 r = x - k * 0x1.62E4p-1f - k * 0x1.7F7D1Cp-20f;
  F32x4 power =
      1.0f + r * (1.0f + r * (1 / 2.0f + r * (1 / 6.0f + r * (1 / 24.0f + r * (1 / 120.0f + r * (1 / 720.0f))))));
  // 2^k goes in as two factors, since it may be out of range on its own.
  U32x4 half = (U32x4)shifted >> 1 << 23, rest = ((U32x4)shifted << 23) - half;
  return (F32x4)((U32x4)power + half) * (F32x4)(rest + 0x3F800000);
}

ALWAYS_INLINE F32x4 apply(Kernel kernel, F32x4 a, F32x4 b) {
  switch (kernel) {
  case KERNEL_ADD: return a + b;
  case KERNEL_SUB: return a - b;
  case KERNEL_MUL: return a * b;
  case KERNEL_DIV: return a / b;
  default: return exponential(a);
  }
}

// Integers in the order of the floats, with -0 below +0.
ALWAYS_INLINE I16x8 ranks(I16x8 bits) { return bits ^ (I16x8)((U16x8)(bits >> 15) >> 1); }

ALWAYS_INLINE I16x8 compute(Kernel kernel, I16x8 a, I16x8 b) {
  if (kernel == KERNEL_MAX) return PICK(ranks(a) < ranks(b), b, a);
  if (kernel == KERNEL_MIN) return PICK(ranks(b) < ranks(a), b, a);
  return join_lanes(bf16_round(apply(kernel, even_lanes(a), even_lanes(b))),
                    bf16_round(apply(kernel, odd_lanes(a), odd_lanes(b))));
}

// Above BF16_INFINITY in the lanes whose result is NaN.
ALWAYS_INLINE I16x8 nan_evidence(Kernel kernel, I16x8 value, I16x8 a, I16x8 b) {
  if (kernel == KERNEL_MAX || kernel == KERNEL_MIN) return larger_16(a & BF16_MAGNITUDE, b & BF16_MAGNITUDE);
  return (kernel == KERNEL_EXP ? a : value) & BF16_MAGNITUDE;
}

ALWAYS_INLINE I16x8 repair(I16x8 value, I16x8 evidence, I16x8 a, I16x8 b) {
  return PICK(evidence > BF16_INFINITY, PICK(is_nan(a), a, b & is_nan(b)) | BF16_QUIET_NAN, value);
}

// Two vectors share one test for NaN.
ALWAYS_INLINE bool map_lanes(Kernel kernel, const Lanes *lanes) {
  const I16x8 *a = lanes->a, *b = lanes->b;
  I16x8 *out = lanes->out;
  AS_WRITTEN for (const I16x8 *end = a + (lanes->count + 15) / 16 * 2; a != end; a += 2, b += 2, out += 2) {
    I16x8 first = compute(kernel, a[0], b[0]), first_evidence = nan_evidence(kernel, first, a[0], b[0]);
    I16x8 second = compute(kernel, a[1], b[1]), second_evidence = nan_evidence(kernel, second, a[1], b[1]);
    if (UNLIKELY(ANY(excess_16(larger_16(first_evidence, second_evidence), SPLAT(I16x8, BF16_INFINITY))))) {
      first = repair(first, first_evidence, a[0], b[0]);
      second = repair(second, second_evidence, a[1], b[1]);
    }
    out[0] = first, out[1] = second;
  }
  return true;
}

static bool add_lanes(const KernelCall *call, const Lanes *lanes) { return map_lanes(KERNEL_ADD, lanes); }
static bool subtract_lanes(const KernelCall *call, const Lanes *lanes) { return map_lanes(KERNEL_SUB, lanes); }
static bool multiply_lanes(const KernelCall *call, const Lanes *lanes) { return map_lanes(KERNEL_MUL, lanes); }
static bool divide_lanes(const KernelCall *call, const Lanes *lanes) { return map_lanes(KERNEL_DIV, lanes); }
static bool maximum_lanes(const KernelCall *call, const Lanes *lanes) { return map_lanes(KERNEL_MAX, lanes); }
static bool minimum_lanes(const KernelCall *call, const Lanes *lanes) { return map_lanes(KERNEL_MIN, lanes); }
static bool exponential_lanes(const KernelCall *call, const Lanes *lanes) { return map_lanes(KERNEL_EXP, lanes); }

// The ORDER_ bit of each lane.
ALWAYS_INLINE I16x8 order_of(I16x8 a, I16x8 b) {
  I16x8 x = ranks(a) - (a >> 15), y = ranks(b) - (b >> 15); // which makes the zeros equal
  I16x8 order = ORDER_EQUAL + (x < y) + ((x > y) & (ORDER_GREATER - ORDER_EQUAL));
  return PICK(is_nan(a) | is_nan(b), SPLAT(I16x8, ORDER_UNORDERED), order);
}

static bool compare_lanes(const KernelCall *call, const Lanes *lanes) {
  const I16x8 *a = lanes->a, *b = lanes->b;
  I8x16 *out = lanes->out, wanted = SPLAT(I8x16, (int8_t)call->orders);
  FOR_EACH_VECTOR(i, lanes, 1) {
    I8x16 orders = pack_16(order_of(a[2 * i], b[2 * i]), order_of(a[2 * i + 1], b[2 * i + 1]));
    out[i] = -((orders & wanted) != 0);
  }
  return true;
}

LaneKernel *bf16_lanes(Kernel kernel) {
  switch (kernel) {
  case KERNEL_ADD: return add_lanes;
  case KERNEL_SUB: return subtract_lanes;
  case KERNEL_MUL: return multiply_lanes;
  case KERNEL_DIV: return divide_lanes;
  case KERNEL_MAX: return maximum_lanes;
  case KERNEL_MIN: return minimum_lanes;
  case KERNEL_EXP: return exponential_lanes;
  case KERNEL_COMPARE: return compare_lanes;
  default: return NULL;
  }
}
