// The common integer operations, a block of lanes at a time.
#include "kernels/lanes.h"

// Sets each vector of the result to `expression`, and returns.
#define MAP(lane_size, expression)                                                                                     \
  FOR_EACH_VECTOR(i, lanes, lane_size) out[i] = (__typeof__(*out))(expression);                                        \
  return true
// The same lane by lane, for what wasm has no vector form of.
#define MAP_SCALARS(Word, expression)                                                                                  \
  AS_WRITTEN for (uint32_t i = 0, end = lanes->count; i < end; i++) {                                                  \
    Word x = ((const Word *)a)[i], y = ((const Word *)b)[i];                                                           \
    ((Word *)out)[i] = (Word)(expression);                                                                             \
  }                                                                                                                    \
  return true

// The stored form of every width is closed under these.
static bool bitwise_lanes(const KernelCall *call, const Lanes *lanes) {
  const U8x16 *a = lanes->a, *b = lanes->b;
  U8x16 *out = lanes->out;
  uint32_t size = call->result.size;
  switch (call->kernel) {
  case KERNEL_AND: MAP(size, a[i] & b[i]);
  case KERNEL_OR: MAP(size, a[i] | b[i]);
  default: MAP(size, a[i] ^ b[i]);
  }
}

// Added to a lane, it turns the kernel's order into the signed one.
static uint32_t order_bias(const KernelCall *call) { return call->operands[0].is_signed ? 0 : 1u << 31; }

ALWAYS_INLINE U32x4 larger(U32x4 a, U32x4 b, uint32_t bias) {
  I32x4 x = (I32x4)(a ^ bias), y = (I32x4)(b ^ bias);
  return (U32x4)PICK(x < y, y, x) ^ bias;
}
ALWAYS_INLINE U32x4 smaller(U32x4 a, U32x4 b, uint32_t bias) { return larger(a, b, ~bias); }

// Whether the second operand has one value in every lane. May say no wrongly.
static bool is_uniform(const Lanes *lanes) {
  if (lanes->splats & 2) return true;
  const U32x4 *b = lanes->b;
  U32x4 first = SPLAT(U32x4, b[0][0]), differences = {0};
  FOR_EACH_VECTOR(i, lanes, 4) differences |= b[i] ^ first;
  return !ANY(differences);
}

// Whether each of `count` lanes is in [low, high), which may wrap around.
static bool all_within(const uint32_t *values, uint32_t count, uint32_t low, uint32_t high) {
  AS_WRITTEN for (uint32_t i = 0; i < count; i++) {
    if (values[i] - low >= high - low) return false;
  }
  return true;
}

static bool shift_lanes(const KernelCall *call, const Lanes *lanes) {
  const U32x4 *a = lanes->a, *b = lanes->b;
  U32x4 *out = lanes->out;
  bool has_one_amount = is_uniform(lanes);
  if (!all_within(lanes->b, has_one_amount ? 1 : lanes->count, 0, call->result.width)) return false;
  bool is_left = call->kernel == KERNEL_SHL, is_signed = call->result.is_signed;
  uint32_t amount = *(const uint32_t *)b & 31; // read as a scalar, or the compiler shifts lane by lane
  // clang-format off
  if (has_one_amount) {
    if (is_left)   { MAP(4, a[i] << amount); }
    if (is_signed) { MAP(4, (I32x4)a[i] >> amount); }
    MAP(4, a[i] >> amount);
  }
  if (is_left)   { MAP_SCALARS(uint32_t, x << y); }
  if (is_signed) { MAP_SCALARS(int32_t, x >> y); }
  MAP_SCALARS(uint32_t, x >> y);
  // clang-format on
}

static bool divide_lanes(const KernelCall *call, const Lanes *lanes) {
  const void *a = lanes->a, *b = lanes->b;
  void *out = lanes->out;
  if (!all_within(b, lanes->count, 1, UINT32_MAX)) return false; // a divisor of -1 or 0
  bool wants_remainder = call->kernel == KERNEL_REM;
  if (call->result.is_signed) {
    MAP_SCALARS(int32_t, wants_remainder ? x % y : x / y);
  }
  MAP_SCALARS(uint32_t, wants_remainder ? x % y : x / y);
}

static bool arithmetic_lanes_32(const KernelCall *call, const Lanes *lanes) {
  const U32x4 *a = lanes->a, *b = lanes->b, *c = lanes->c;
  U32x4 *out = lanes->out;
  uint32_t bias = order_bias(call);
  switch (call->kernel) {
  case KERNEL_ADD: MAP(4, a[i] + b[i]);
  case KERNEL_SUB: MAP(4, a[i] - b[i]);
  case KERNEL_SQUARE:
  case KERNEL_MUL: MAP(4, a[i] * b[i]);
  case KERNEL_NEG: MAP(4, -a[i]);
  case KERNEL_NOT: MAP(4, ~a[i]);
  case KERNEL_ABS: MAP(4, bias ? a[i] : larger(a[i], -a[i], 0));
  case KERNEL_MAX: MAP(4, larger(a[i], b[i], bias));
  case KERNEL_MIN: MAP(4, smaller(a[i], b[i], bias));
  default: MAP(4, smaller(larger(a[i], b[i], bias), c[i], bias));
  }
}

// With nsw or nuw. Narrow lanes hold the exact result only as the kernel extends them, so this is for i32 alone.
static bool promised_sum_lanes(const KernelCall *call, const Lanes *lanes) {
  const U32x4 *a = lanes->a, *b = lanes->b;
  uint32_t flip = call->kernel == KERNEL_SUB ? UINT32_MAX : 0; // a - b wraps just where ~a + b does
  U32x4 signed_wraps = {0}, unsigned_wraps = {0};
  FOR_EACH_VECTOR(i, lanes, 4) {
    U32x4 x = a[i] ^ flip, y = b[i], sum = x + y;
    signed_wraps |= (sum ^ x) & (sum ^ y);
    unsigned_wraps |= (x & y) | ((x | y) & ~sum);
  }
  if ((call->promises & PROMISE_NSW) && ANY(signed_wraps >> 31)) return false;
  return !((call->promises & PROMISE_NUW) && ANY(unsigned_wraps >> 31)) && arithmetic_lanes_32(call, lanes);
}

static bool arithmetic_lanes_64(const KernelCall *call, const Lanes *lanes) {
  const U64x2 *a = lanes->a, *b = lanes->b;
  U64x2 *out = lanes->out;
  uint64_t bias = (uint64_t)order_bias(call) << 32;
  if (call->kernel == KERNEL_MIN) bias = ~bias;
  switch (call->kernel) {
  case KERNEL_ADD: MAP(8, a[i] + b[i]);
  case KERNEL_SUB: MAP(8, a[i] - b[i]);
  case KERNEL_MUL: MAP_SCALARS(uint64_t, x * y);
  default: MAP(8, PICK((I64x2)(a[i] ^ bias) < (I64x2)(b[i] ^ bias), b[i], a[i]));
  }
}

// Shifts, divisions and remainders.
static bool partial_lanes_64(const KernelCall *call, const Lanes *lanes) {
  const uint64_t *a = lanes->a, *b = lanes->b;
  void *out = lanes->out;
  bool divides = call->kernel <= KERNEL_REM, is_signed = call->result.is_signed;
  AS_WRITTEN for (uint32_t i = 0; i < lanes->count; i++) {
    if (divides ? b[i] + 1 < 2 : b[i] >= 64) return false;
  }
  switch (call->kernel) {
  case KERNEL_SHL: MAP_SCALARS(uint64_t, x << y);
  case KERNEL_SHR: MAP_SCALARS(uint64_t, is_signed ? (uint64_t)((int64_t)x >> y) : x >> y);
  case KERNEL_DIV: MAP_SCALARS(uint64_t, is_signed ? (uint64_t)((int64_t)x / (int64_t)y) : x / y);
  default: MAP_SCALARS(uint64_t, is_signed ? (uint64_t)((int64_t)x % (int64_t)y) : x % y);
  }
}

static bool compare_lanes(const KernelCall *call, const Lanes *lanes) {
  Comparison plan = plan_comparison(call->orders, false);
  if (plan.test == TEST_NEVER) return false;
  const U32x4 *a = plan.swaps ? lanes->b : lanes->a, *b = plan.swaps ? lanes->a : lanes->b;
  I32x4 masks[BLOCK_LANES / 4];
  uint32_t bias = order_bias(call);
  if (call->operands[0].size == 8) {
    U32x4 high_bias = {0, bias, 0, bias};
    FOR_EACH_VECTOR(i, lanes, 4) {
      I64x2 w = (I64x2)(a[2 * i] ^ high_bias), x = (I64x2)(a[2 * i + 1] ^ high_bias);
      I64x2 y = (I64x2)(b[2 * i] ^ high_bias), z = (I64x2)(b[2 * i + 1] ^ high_bias);
      masks[i] = (I32x4)(plan.test == TEST_EQUAL ? even_32((U32x4)(w == y), (U32x4)(x == z))
                                                 : even_32((U32x4)(w < y), (U32x4)(x < z)));
    }
  } else if (plan.test == TEST_EQUAL) {
    FOR_EACH_VECTOR(i, lanes, 4) masks[i] = a[i] == b[i];
  } else {
    FOR_EACH_VECTOR(i, lanes, 4) masks[i] = (I32x4)(a[i] ^ bias) < (I32x4)(b[i] ^ bias);
  }
  store_masks(lanes->out, masks, lanes->count, plan.negates);
  return true;
}

static LaneKernel *lanes_32(const KernelCall *call) {
  Kernel kernel = call->kernel;
  if (call->promises)
    return call->result.width == 32 && (kernel == KERNEL_ADD || kernel == KERNEL_SUB) ? promised_sum_lanes : NULL;
  switch (kernel) {
  case KERNEL_ADD:
  case KERNEL_SUB:
  case KERNEL_MUL:
  case KERNEL_SQUARE:
  case KERNEL_NEG:
  case KERNEL_NOT:
  case KERNEL_ABS:
  case KERNEL_MAX:
  case KERNEL_MIN:
  case KERNEL_CLAMP:
  case KERNEL_CLAMP_BETWEEN: return arithmetic_lanes_32;
  case KERNEL_SHL:
  case KERNEL_SHR: return shift_lanes;
  case KERNEL_DIV:
  case KERNEL_REM: return divide_lanes;
  case KERNEL_COMPARE: return compare_lanes;
  default: return NULL;
  }
}

static LaneKernel *lanes_64(Kernel kernel) {
  if (kernel == KERNEL_COMPARE) return compare_lanes;
  if (kernel == KERNEL_DIV || kernel == KERNEL_REM || kernel == KERNEL_SHL || kernel == KERNEL_SHR)
    return partial_lanes_64;
  bool is_simple = (kernel >= KERNEL_ADD && kernel <= KERNEL_MUL) || kernel == KERNEL_MAX || kernel == KERNEL_MIN;
  return is_simple ? arithmetic_lanes_64 : NULL;
}

void choose_integer_lanes(KernelCall *call) {
  uint32_t width = call->operands[0].width;
  if (call->kernel >= KERNEL_AND && call->kernel <= KERNEL_XOR) call->compute = bitwise_lanes;
  else if (width <= 32) compute_widened(call, lanes_32(call), call->kernel == KERNEL_COMPARE);
  else if (width == 64 && !call->promises) call->compute = lanes_64(call->kernel);
}
