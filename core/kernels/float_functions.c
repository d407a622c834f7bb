// The transcendental functions that neural networks lean on, for f32 lanes. They are computed in f64 to about 36 bits,
// so that all but a few results in ten thousand are the correctly rounded ones, and none is off by more than one unit.
#include "kernels/lanes.h"

// Adding it leaves the nearest integer in the low bits.
static const double rounder = 0x1.8p52;

ALWAYS_INLINE F64x2 polynomial(F64x2 x, const double *terms, uint32_t count) {
  F64x2 square = x * x, sum = SPLAT(F64x2, 0.0);
  _Pragma("GCC unroll 8") for (uint32_t i = count; i > 0; i -= 2) {
    F64x2 pair = terms[i - 2] + terms[i - 1] * x;
    sum = i == count ? pair : pair + square * sum;
  }
  return sum;
}
#define POLYNOMIAL(x, ...) polynomial(x, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

// e^x = scale * (1 + excess), for |x| up to 700.
typedef struct {
  F64x2 scale, excess;
} Exponential;

ALWAYS_INLINE Exponential exponential(F64x2 x) {
  F64x2 shifted = x * M_LOG2E + (rounder + 1023), r = x - (shifted - (rounder + 1023)) * M_LN2;
  F64x2 rest = POLYNOMIAL(r, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880);
  return (Exponential){(F64x2)((U64x2)shifted << 52), r + r * r * rest};
}

ALWAYS_INLINE F64x2 exp_of(F64x2 x) {
  Exponential e = exponential(x);
  return e.scale + e.scale * e.excess;
}

ALWAYS_INLINE F64x2 expm1_of(F64x2 x) {
  Exponential e = exponential(x);
  return (e.scale - 1.0) + e.scale * e.excess;
}

ALWAYS_INLINE F64x2 logistic_of(F64x2 x) { return 1.0 / (1.0 + exp_of(-x)); }

ALWAYS_INLINE F64x2 tanh_of(F64x2 x) {
  F64x2 e = expm1_of(x + x);
  return e / (e + 2.0);
}

// For a positive, finite x = 2^k * m, with m within a factor of the root of 2 from 1.
ALWAYS_INLINE F64x2 log_of(F64x2 x) {
  const uint64_t one = 0x3FF0000000000000, root_of_half = 0x3FE6A09E667F3BCD;
  U64x2 biased_k = ((U64x2)x + (one - root_of_half)) >> 52;
  F64x2 m = (F64x2)((U64x2)x - (biased_k << 52) + one);
  F64x2 k = (F64x2)(biased_k | (U64x2)SPLAT(F64x2, rounder)) - (rounder + 1023);
  F64x2 s = (m - 1.0) / (m + 1.0), square = s * s;
  return k * M_LN2 + s * (2.0 + square * POLYNOMIAL(square, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13));
}

ALWAYS_INLINE F64x2 log1p_of(F64x2 x) { return log_of(x + 1.0); }

// sin(x + phase * pi), for |x| below 2^19 and a phase of 0 or 1/2.
ALWAYS_INLINE F64x2 shifted_sine(F64x2 x, double phase) {
  const double pi_high = 0x1.921FB544p1, pi_low = 0x1.0B4611A626331p-33;
  F64x2 shifted = (x * M_1_PI + phase) + rounder, turns = (shifted - rounder) - phase;
  F64x2 r = (x - turns * pi_high) - turns * pi_low;
  F64x2 sine = r * POLYNOMIAL(r * r, 1.0, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
                              1.0 / 6227020800, -1.0 / 1307674368000);
  return (F64x2)((U64x2)sine ^ ((U64x2)shifted << 63));
}

#define IN_F64(function, x, ...)                                                                                       \
  demote(function(promote_low(x), ##__VA_ARGS__), function(promote_high(x), ##__VA_ARGS__))

// Beyond it, the exponential functions have reached their limits in f32. A NaN stays.
ALWAYS_INLINE F32x4 bounded(F32x4 x) { return lesser_f32(greater_f32(x, SPLAT(F32x4, -120.0f)), SPLAT(F32x4, 120.0f)); }
ALWAYS_INLINE F32x4 size_of(F32x4 x) { return (F32x4)((U32x4)x & 0x7FFFFFFF); }
ALWAYS_INLINE F32x4 with_sign_of(F32x4 value, F32x4 x) { return (F32x4)((U32x4)value | ((U32x4)x & 0x80000000)); }

// Gives the lanes that the formulas above do not cover to the C library.
static void finish_lanes(const KernelCall *call, float *values, const float *inputs, const int32_t *is_covered) {
  AS_WRITTEN for (uint32_t lane = 0; lane < 4; lane++) {
    if (!is_covered[lane]) values[lane] = (float)real_function(call, inputs[lane], 0, 0);
  }
}

#define MAP(expression)                                                                                                \
  FOR_EACH_VECTOR(i, lanes, 4) {                                                                                       \
    F32x4 x = a[i];                                                                                                    \
    out[i] = repair_f32(expression, x, x);                                                                             \
  }                                                                                                                    \
  return true

static bool exponential_lanes(const KernelCall *call, const Lanes *lanes) {
  const F32x4 *a = lanes->a;
  F32x4 *out = lanes->out;
  switch (call->kernel) {
  case KERNEL_EXP: MAP(IN_F64(exp_of, bounded(x)));
  case KERNEL_EXPM1: MAP(with_sign_of(IN_F64(expm1_of, bounded(x)), x));
  case KERNEL_LOGISTIC: MAP(IN_F64(logistic_of, bounded(x)));
  default: MAP(with_sign_of(IN_F64(tanh_of, bounded(x)), x));
  }
}

// Computes a whole block first, so that the loop makes no calls.
static bool partial_lanes(const KernelCall *call, const Lanes *lanes) {
  const F32x4 *a = lanes->a;
  F32x4 *out = lanes->out, values[BLOCK_LANES / 4];
  float low = -0x1p19f, high = 0x1p19f;
  if (call->kernel == KERNEL_LOG) {
    low = 0, high = INFINITY;
    FOR_EACH_VECTOR(i, lanes, 4) values[i] = IN_F64(log_of, a[i]);
  } else if (call->kernel == KERNEL_LOG1P) {
    low = -1, high = INFINITY;
    FOR_EACH_VECTOR(i, lanes, 4) values[i] = PICK(size_of(a[i]) < 0x1p-28f, a[i], IN_F64(log1p_of, a[i]));
  } else {
    double phase = call->kernel == KERNEL_COS ? 0.5 : 0;
    FOR_EACH_VECTOR(i, lanes, 4) values[i] = IN_F64(shifted_sine, a[i], phase);
  }
  FOR_EACH_VECTOR(i, lanes, 4) {
    I32x4 is_covered = (a[i] > low) & (a[i] < high);
    if (UNLIKELY(ANY(~is_covered))) {
      finish_lanes(call, (float *)&values[i], (const float *)&a[i], (const int32_t *)&(I32x4[]){is_covered});
      values[i] = repair_f32(values[i], a[i], a[i]);
    }
    out[i] = values[i];
  }
  return true;
}

LaneKernel *approximated_lanes(Kernel kernel) {
  switch (kernel) {
  case KERNEL_EXP:
  case KERNEL_EXPM1:
  case KERNEL_LOGISTIC:
  case KERNEL_TANH: return exponential_lanes;
  case KERNEL_LOG:
  case KERNEL_LOG1P:
  case KERNEL_SIN:
  case KERNEL_COS: return partial_lanes;
  default: return NULL;
  }
}
