// The transcendental functions that neural networks lean on, for f32 lanes. They are computed in f64 to 33 bits or
// more, so that all but a few results in a thousand are the correctly rounded ones, and none is off by more than one
// unit.
#include "kernels/lanes.h"

// Adding it leaves the nearest integer in the low bits.
static const double rounder = 0x1.8p52;

ALWAYS_INLINE F64x2 polynomial(F64x2 x, const double *terms, uint32_t count) {
  F64x2 square = x * x, sum = SPLAT(F64x2, 0.0);
  _Pragma("GCC unroll 8") for (uint32_t i = count; i > 0; i -= 2) {
    F64x2 pair = terms[i - 2] + terms[i - 1] * x;
    if (i == count) sum = pair;
    else sum = pair + square * sum;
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

// Polynomials in u = t / 8 - 1, lowest power first, that meet a function of t at the Chebyshev points of [0, 16].
// This one is erf(x) / x, for t = x^2.
static const double erf_terms[] = {
    0.353530995644097,     -0.176576233301576,   0.131675116727334,     -0.107710442477057,   0.0902090007939637,
    -0.0747278678172949,   0.05988680112271,     -0.0457650781026736,   0.0330614588274817,   -0.0224738260434975,
    0.0143457757532591,    -0.00860502712861862, 0.00486453906999238,   -0.00258165746795798, 0.00127244917476591,
    -0.000606643003679479, 0.000299074305654688, -0.000125078395905637, 3.11247986246599e-05, -1.3265510874176e-05,
    1.32454019463198e-05,  -4.46622553598982e-06};
// The inverse of erf at x, over x, for t = -log(1 - x^2).
static const double inverse_erf_terms[] = {
    2.66143864160805,     1.41085824838868,      -0.323547920671163,   0.125726562662607,    -0.0364792401604141,
    -0.0157995761700086,  0.0421431744997826,    -0.0456700109851459,  0.0329731356595661,   -0.013844649696684,
    -0.00299119512759679, 0.0120115506769025,    -0.011426226886897,   0.00615332223120883,  -0.00397095440788083,
    0.00261784824639714,  0.00428781129024477,   -0.00896654579749641, 0.00295958532418202,  0.00404980054978902,
    -0.00309753596472243, -0.000193429024269183, 0.000716086321820815, -0.000164685149987539};

static void error_function_lanes(F32x4 *out, const Lanes *lanes, bool is_inverse) {
  const double *terms = is_inverse ? inverse_erf_terms : erf_terms;
  const double *end = terms + (is_inverse ? COUNT_OF(inverse_erf_terms) : COUNT_OF(erf_terms));
  FOR_EACH_VECTOR(i, lanes, 4) {
    F32x4 x = lesser_f32(greater_f32(((const F32x4 *)lanes->a)[i], SPLAT(F32x4, -4.0f)), SPLAT(F32x4, 4.0f));
    F64x2 low = promote_low(x), high = promote_high(x), u = low * low, v = high * high, low_sum = {0}, high_sum = {0};
    if (is_inverse) u = -log_of(1.0 - u), v = -log_of(1.0 - v);
    u = u * 0.125 - 1.0, v = v * 0.125 - 1.0;
    AS_WRITTEN for (const double *term = end; term != terms; term -= 2) {
      low_sum = low_sum * (u * u) + (term[-2] + term[-1] * u);
      high_sum = high_sum * (v * v) + (term[-2] + term[-1] * v);
    }
    out[i] = demote(low * low_sum, high * high_sum);
  }
}

// Gives the lanes that a formula does not cover to the C library.
static COLD F32x4 finish_lanes(const KernelCall *call, F32x4 values, F32x4 a, F32x4 b, I32x4 is_covered) {
  AS_WRITTEN for (uint32_t lane = 0; lane < 4; lane++) {
    if (!is_covered[lane]) values[lane] = (float)real_function(call, a[lane], b[lane], 0);
  }
  return repair_f32(values, a, b);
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
  } else if (call->kernel == KERNEL_ERF || call->kernel == KERNEL_ERF_INV) {
    high = call->kernel == KERNEL_ERF ? INFINITY : 1, low = -high;
    error_function_lanes(values, lanes, call->kernel == KERNEL_ERF_INV);
  } else {
    double phase = call->kernel == KERNEL_COS ? 0.5 : 0;
    FOR_EACH_VECTOR(i, lanes, 4) values[i] = IN_F64(shifted_sine, a[i], phase);
  }
  FOR_EACH_VECTOR(i, lanes, 4) {
    I32x4 is_covered = (a[i] > low) & (a[i] < high);
    out[i] = UNLIKELY(ANY(~is_covered)) ? finish_lanes(call, values[i], a[i], a[i], is_covered) : values[i];
  }
  return true;
}

// A power is often exactly between two floats, so results too near such a tie to call are left to the C library, as are
// those outside f32's normal range. That makes these the very bits of the scalar meaning.
bool power_lanes(const KernelCall *call, const Lanes *lanes) {
  enum { DROPPED = 0x1FFFFFFF, TIE = 0x10000000, DOUBT = 1 << 21 };
  const F32x4 *a = lanes->a, *b = lanes->b;
  F32x4 *out = lanes->out, values[BLOCK_LANES / 4];
  I32x4 covered[BLOCK_LANES / 4];
  FOR_EACH_VECTOR(i, lanes, 4) {
    F32x4 size = size_of(a[i]), y = b[i], half = y * 0.5f;
    F64x2 low = log_of(promote_low(size)) * promote_low(y), high = log_of(promote_high(size)) * promote_high(y);
    I32x4 is_usual = (size > 0) & (size < INFINITY) & (size_of(demote(low, high)) < 87);
    low = exp_of(low), high = exp_of(high);
    I32x4 is_clear = (I32x4)((even_32((U32x4)low, (U32x4)high) + (DOUBT - TIE)) & DROPPED) > 2 * DOUBT;
    covered[i] = is_usual & is_clear & ((a[i] > 0) | (y == LANEWISE_F32(trunc, trunc, y)));
    values[i] = with_sign_of(demote(low, high), (F32x4)((I32x4)a[i] & (half != LANEWISE_F32(trunc, trunc, half))));
  }
  FOR_EACH_VECTOR(i, lanes, 4)
  out[i] = UNLIKELY(ANY(~covered[i])) ? finish_lanes(call, values[i], a[i], b[i], covered[i]) : values[i];
  return true;
}

Faults run_approximated(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  F32x4 x = SPLAT(F32x4, (float)load_real(&call->result, a)), value;
  approximated_lanes(call->kernel)(call, &(Lanes){&value, &x, .count = 1});
  if (isnan(value[0])) store_nan(call, out, a, b, c);
  else store_real(&call->result, out, value[0]);
  return 0;
}

LaneKernel *approximated_lanes(Kernel kernel) {
  switch (kernel) {
  case KERNEL_EXP:
  case KERNEL_EXPM1:
  case KERNEL_LOGISTIC:
  case KERNEL_TANH: return exponential_lanes;
  case KERNEL_LOG:
  case KERNEL_LOG1P:
  case KERNEL_ERF:
  case KERNEL_ERF_INV:
  case KERNEL_SIN:
  case KERNEL_COS: return partial_lanes;
  default: return NULL;
  }
}
