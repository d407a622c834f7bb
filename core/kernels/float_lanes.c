// The common float operations, a block of lanes at a time.
#include "kernels/lanes.h"

// Sets each vector of the result to `expression` of the operands' vectors x and y, and returns.
#define MAP(Vector, repair, expression)                                                                                \
  FOR_EACH_VECTOR(i, lanes, sizeof(a[0][0])) {                                                                         \
    Vector x = a[i], y = b[i];                                                                                         \
    out[i] = repair(expression, x, y);                                                                                 \
  }                                                                                                                    \
  return true
#define MAP_F32(expression) MAP(F32x4, repair_f32, expression)
#define MAP_F64(expression) MAP(F64x2, repair_f64, expression)

ALWAYS_INLINE F64x2 repair_f64(F64x2 computed, F64x2 a, F64x2 b) {
  if (!UNLIKELY(ANY(NAN_LANES(computed)))) return computed;
  U64x2 source = (U64x2)PICK(NAN_LANES(a), a, (U64x2)b & (U64x2)NAN_LANES(b));
  return (F64x2)PICK(NAN_LANES(computed), source | 0x7FF8000000000000, computed);
}

ALWAYS_INLINE F32x4 or_if_nan(F32x4 value, F32x4 other) { return PICK(NAN_LANES(value), other, value); }

// The largest float below a half pushes a tie, and nothing short of one, up to the next integer.
ALWAYS_INLINE F32x4 toward_nearest_away(F32x4 x) { return x + (F32x4)(((U32x4)x & 0x80000000) | 0x3EFFFFFF); }

static bool call_function_f32(const KernelCall *call, const Lanes *lanes) {
  const float *left = lanes->a, *right = lanes->b;
  RealFunction *function = unary_function(call->kernel);
  float values[BLOCK_LANES];
  AS_WRITTEN for (uint32_t i = 0; i < lanes->count; i++) {
    values[i] = (float)(function ? function(left[i]) : real_function(call, left[i], right[i], 0));
  }
  const F32x4 *a = lanes->a, *b = lanes->b;
  F32x4 *out = lanes->out;
  MAP_F32(((F32x4 *)values)[i]);
}

static bool call_function_f64(const KernelCall *call, const Lanes *lanes) {
  RealFunction *function = unary_function(call->kernel);
  if (!function) return false;
  double values[BLOCK_LANES / 2];
  AS_WRITTEN for (uint32_t i = 0; i < lanes->count; i++) values[i] = function(((const double *)lanes->a)[i]);
  const F64x2 *a = lanes->a, *b = lanes->b;
  F64x2 *out = lanes->out;
  MAP_F64(((F64x2 *)values)[i]);
}

static bool arithmetic_f32(const KernelCall *call, const Lanes *lanes) {
  const F32x4 *a = lanes->a, *b = lanes->b, *c = lanes->c;
  F32x4 *out = lanes->out;
  switch (call->kernel) {
  case KERNEL_ADD: MAP_F32(x + y);
  case KERNEL_SUB: MAP_F32(x - y);
  case KERNEL_SQUARE:
  case KERNEL_MUL: MAP_F32(x * y);
  case KERNEL_DIV: MAP_F32(x / y);
  case KERNEL_RECIPROCAL: MAP_F32(1.0f / x);
  case KERNEL_SQRT: MAP_F32(LANEWISE_F32(sqrt, sqrt, x));
  case KERNEL_RSQRT: MAP_F32(1.0f / LANEWISE_F32(sqrt, sqrt, x));
  case KERNEL_FLOOR: MAP_F32(LANEWISE_F32(floor, floor, x));
  case KERNEL_CEIL: MAP_F32(LANEWISE_F32(ceil, ceil, x));
  case KERNEL_TRUNC: MAP_F32(LANEWISE_F32(trunc, trunc, x));
  case KERNEL_ROUND_EVEN: MAP_F32(LANEWISE_F32(nearest, rint, x));
  case KERNEL_ROUND_AWAY: MAP_F32(LANEWISE_F32(trunc, trunc, toward_nearest_away(x)));
  case KERNEL_SIGN: MAP_F32((F32x4)PICK((x < 0) | (x > 0), ((U32x4)x & 0x80000000) | 0x3F800000, x));
  case KERNEL_MAX: MAP_F32(maximum_f32(x, y));
  case KERNEL_MIN: MAP_F32(minimum_f32(x, y));
  case KERNEL_MAX_NUM: MAP_F32(maximum_f32(or_if_nan(x, y), or_if_nan(y, x)));
  case KERNEL_MIN_NUM: MAP_F32(minimum_f32(or_if_nan(x, y), or_if_nan(y, x)));
  case KERNEL_CLAMP:
  case KERNEL_CLAMP_BETWEEN:
    FOR_EACH_VECTOR(i, lanes, 4) {
      F32x4 raised = repair_f32(maximum_f32(a[i], b[i]), a[i], b[i]);
      out[i] = repair_f32(minimum_f32(raised, c[i]), raised, c[i]);
    }
    return true;
  default: return call_function_f32(call, lanes);
  }
}

static bool arithmetic_f64(const KernelCall *call, const Lanes *lanes) {
  const F64x2 *a = lanes->a, *b = lanes->b;
  F64x2 *out = lanes->out;
  switch (call->kernel) {
  case KERNEL_ADD: MAP_F64(x + y);
  case KERNEL_SUB: MAP_F64(x - y);
  case KERNEL_MUL: MAP_F64(x * y);
  case KERNEL_DIV: MAP_F64(x / y);
  case KERNEL_SQRT: MAP_F64(LANEWISE_F64(sqrt, sqrt, x));
  case KERNEL_MAX: MAP_F64(maximum_f64(x, y));
  case KERNEL_MIN: MAP_F64(minimum_f64(x, y));
  default: return call_function_f64(call, lanes);
  }
}

// Rounding the f64 sum to f32 is rounding once, unless that sum is an f32 tie or below f32's normal range.
ALWAYS_INLINE I32x4 may_round_twice(F64x2 low, F64x2 high, F32x4 rounded) {
  I32x4 is_tie = (even_32((U32x4)low, (U32x4)high) & 0x1FFFFFFF) == 0x10000000;
  F32x4 size = (F32x4)((U32x4)rounded & 0x7FFFFFFF);
  return is_tie | (~(size > 0x1p-126f) & (I32x4)even_32((U32x4)(low != 0), (U32x4)(high != 0)));
}

static bool fma_f32(const KernelCall *call, const Lanes *lanes) {
  const F32x4 *a = lanes->a, *b = lanes->b, *c = lanes->c;
  F32x4 *out = lanes->out;
  FOR_EACH_VECTOR(i, lanes, 4) {
    F64x2 low = promote_low(a[i]) * promote_low(b[i]) + promote_low(c[i]);
    F64x2 high = promote_high(a[i]) * promote_high(b[i]) + promote_high(c[i]);
    F32x4 rounded = demote(low, high);
    if (!ANY(may_round_twice(low, high, rounded))) out[i] = rounded;
    else AS_WRITTEN for (uint32_t at = 16 * i; at < 16 * i + 16; at += 4) {
        call->meaning(call, (char *)out + at, (const char *)a + at, (const char *)b + at, (const char *)c + at);
      }
  }
  return true;
}

// Negation, absolute value and copysign, on formats of up to 64 bits.
static bool sign_lanes(const KernelCall *call, const Lanes *lanes) {
  const U64x2 *a = lanes->a, *b = lanes->b;
  U64x2 *out = lanes->out;
  uint64_t signs = UINT64_MAX / zero_extend(UINT64_MAX, 8 * call->result.size) << (call->result.width - 1);
  uint64_t flipped = call->kernel == KERNEL_NEG ? signs : 0, copied = call->kernel == KERNEL_ABS ? 0 : signs;
  FOR_EACH_VECTOR(i, lanes, call->result.size) out[i] = (a[i] & ~signs) | ((b[i] & copied) ^ flipped);
  return true;
}

// Integers in the total order of the floats.
ALWAYS_INLINE I32x4 ranks(F32x4 x) { return (I32x4)x ^ (I32x4)((U32x4)((I32x4)x >> 31) >> 1); }

#define TEST_EACH(expression)                                                                                          \
  FOR_EACH_VECTOR(i, lanes, 4) masks[i] = (expression);                                                                \
  break

static bool compare_f32(const KernelCall *call, const Lanes *lanes) {
  bool is_total = call->orders & ORDER_TOTAL;
  Comparison plan = plan_comparison(call->orders, !is_total);
  const F32x4 *a = plan.swaps ? lanes->b : lanes->a, *b = plan.swaps ? lanes->a : lanes->b;
  I32x4 masks[BLOCK_LANES / 4];
  switch (plan.test) {
  case TEST_LESS: TEST_EACH(is_total ? ranks(a[i]) < ranks(b[i]) : a[i] < b[i]);
  case TEST_EQUAL: TEST_EACH(is_total ? (I32x4)a[i] == (I32x4)b[i] : a[i] == b[i]);
  case TEST_AT_MOST: TEST_EACH(a[i] <= b[i]);
  case TEST_APART: TEST_EACH((a[i] < b[i]) | (a[i] > b[i]));
  case TEST_ORDERED: TEST_EACH(~(NAN_LANES(a[i]) | NAN_LANES(b[i])));
  default: return false;
  }
  store_masks(lanes->out, masks, lanes->count, plan.negates);
  return true;
}

static bool compare_f64(const KernelCall *call, const Lanes *lanes) {
  const double *a = lanes->a, *b = lanes->b;
  uint8_t *out = lanes->out, orders = call->orders;
  AS_WRITTEN for (uint32_t i = 0, end = lanes->count; i < end; i++) {
    uint32_t order = (a[i] < b[i]) * ORDER_LESS | (a[i] == b[i]) * ORDER_EQUAL | (a[i] > b[i]) * ORDER_GREATER;
    out[i] = (orders & (order ? order : ORDER_UNORDERED)) != 0;
  }
  return true;
}

static bool classify_f32(const KernelCall *call, const Lanes *lanes) {
  enum { INFINITE = 0x7F800000 };
  const I32x4 *a = lanes->a;
  I32x4 masks[BLOCK_LANES / 4];
  int32_t low = call->kernel == KERNEL_IS_NAN ? INFINITE : INFINITE - 1;
  int32_t high = call->kernel == KERNEL_IS_INF ? INFINITE : INT32_MAX;
  FOR_EACH_VECTOR(i, lanes, 4) masks[i] = ((a[i] & INT32_MAX) > low) & ((a[i] & INT32_MAX) <= high);
  store_masks(lanes->out, masks, lanes->count, call->kernel == KERNEL_IS_FINITE);
  return true;
}

static LaneKernel *widened_lanes(const KernelCall *call) {
  const FloatFormat *format = &float_formats[call->operands[0].format];
  switch (call->kernel) {
  case KERNEL_COMPARE: return (call->orders & ORDER_TOTAL) && format->specials != SPECIALS_IEEE ? NULL : compare_f32;
  case KERNEL_IS_NAN:
  case KERNEL_IS_INF:
  case KERNEL_IS_FINITE: return classify_f32;
  case KERNEL_FMA: return format->width == 32 ? fma_f32 : NULL;
  default: break;
  }
  if (call->meaning == run_float_bits) return NULL;
  if (call->kernel == KERNEL_POW) return power_lanes;
  return call->meaning == run_approximated ? approximated_lanes(call->kernel) : arithmetic_f32;
}

void choose_float_lanes(KernelCall *call) {
  const NumberType *type = &call->operands[0];
  Kernel kernel = call->kernel;
  bool has_plain_sign =
      float_formats[type->format].specials != SPECIALS_NAN_FOR_ZERO && type->format != FLOAT_F8E8M0FNU;
  if (kernel == KERNEL_NEG || kernel == KERNEL_ABS || kernel == KERNEL_COPYSIGN)
    call->compute = has_plain_sign && !is_extended(type) ? sign_lanes : NULL;
  else if (type->format == FLOAT_BF16 && !(call->orders & ORDER_TOTAL) && bf16_lanes(kernel))
    call->compute = bf16_lanes(kernel), call->granule = 16;
  else if (fits_f32(type)) compute_widened(call, widened_lanes(call), is_test_kernel(kernel));
  else if (type->format == FLOAT_F64 && call->meaning != run_float_bits)
    call->compute = kernel == KERNEL_COMPARE ? compare_f64 : arithmetic_f64;
}
