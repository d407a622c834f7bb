// The float operations that work on the bits of any format.
#include "kernels/lanes.h"

// f8E8M0FNU has none.
static uint128 sign_bit(const NumberType *type) {
  return (uint128)(type->format != FLOAT_F8E8M0FNU) << (type->width - 1);
}

static uint128 with_sign(const NumberType *type, uint128 bits, bool negative) {
  uint128 magnitude = bits & ~sign_bit(type);
  if (!magnitude && float_formats[type->format].specials == SPECIALS_NAN_FOR_ZERO) return bits;
  return negative ? magnitude | sign_bit(type) : magnitude;
}

// Rises with the value, from -NaN to +NaN.
static __int128 rank(const NumberType *type, uint128 bits) {
  if (!(bits & sign_bit(type))) return (__int128)bits;
  __int128 magnitude = (__int128)(bits & ~sign_bit(type));
  return !magnitude && float_formats[type->format].specials == SPECIALS_NAN_FOR_ZERO ? INT64_MIN : -1 - magnitude;
}

static FloatClass class_of(const NumberType *type, uint128 bits) { return float_unpack(type->format, bits).category; }

static uint8_t order_of(const NumberType *type, uint128 a, uint128 b, bool is_total) {
  FloatClass first = class_of(type, a), second = class_of(type, b);
  if (!is_total && (first == CLASS_NAN || second == CLASS_NAN)) return ORDER_UNORDERED;
  if (a == b || (!is_total && first == CLASS_ZERO && second == CLASS_ZERO)) return ORDER_EQUAL;
  return rank(type, a) < rank(type, b) ? ORDER_LESS : ORDER_GREATER;
}

static uint128 quieted(const NumberType *type, uint128 bits) {
  return float_pack(type->format, float_unpack(type->format, bits), ROUND_NEAREST_EVEN, NULL);
}

static uint128 extreme(const NumberType *type, uint128 a, uint128 b, uint8_t wanted, bool ignores_nan) {
  if (class_of(type, a) == CLASS_NAN) return quieted(type, ignores_nan ? b : a);
  if (class_of(type, b) == CLASS_NAN) return quieted(type, ignores_nan ? a : b);
  return order_of(type, a, b, true) == wanted ? a : b;
}

static uint128 next_after(const NumberType *type, uint128 from, uint128 to) {
  uint8_t order = order_of(type, from, to, false);
  if (order == ORDER_UNORDERED) return extreme(type, from, to, 0, false);
  if (order == ORDER_EQUAL) return to;
  FloatParts parts = float_unpack(type->format, from);
  bool goes_down = order == ORDER_GREATER;
  if (parts.category == CLASS_ZERO) return with_sign(type, 1, goes_down);
  // Moves by a sliver of a unit, and lets rounding go the rest of the way.
  if (parts.category == CLASS_INFINITE) parts = (FloatParts){2, 1 << 20, CLASS_FINITE, parts.negative};
  parts.significand = (parts.significand << 4) + (goes_down == parts.negative ? 1 : -1);
  parts.exponent -= 4;
  return float_pack(type->format, parts, goes_down ? ROUND_DOWN : ROUND_UP, NULL);
}

// Rounds the fraction to nearest even, then flushes what the smaller exponent cannot hold to infinity or zero.
static uint128 reduce_precision(const KernelCall *call, uint128 bits) {
  const FloatFormat *format = &float_formats[call->result.format];
  FloatParts parts = float_unpack(call->result.format, bits);
  // With no fraction, nothing tells a NaN from infinity.
  if (parts.category == CLASS_NAN && !call->mantissa_bits && format->specials == SPECIALS_IEEE)
    return float_pack(call->result.format, (FloatParts){.category = CLASS_INFINITE}, ROUND_NEAREST_EVEN, NULL);
  if (parts.category != CLASS_FINITE) return bits;
  int32_t dropped = format->precision - 1 - MAX(call->mantissa_bits, 0);
  if (dropped > 0) {
    // With no fraction left, it is the exponent that must come out even.
    bool is_odd = ((call->mantissa_bits > 0 || is_extended(&call->result) ? parts.significand : bits) >> dropped) & 1;
    parts.significand = (parts.significand + ((uint128)1 << (dropped - 1)) - 1 + is_odd) >> dropped << dropped;
  }
  if (call->exponent_bits < format->exponent_bits) {
    int32_t largest = (1 << (MAX(call->exponent_bits, 1) - 1)) - 1;
    int32_t exponent = (int32_t)bit_length_128(parts.significand) - 1 + parts.exponent;
    if (exponent > largest) parts.category = CLASS_INFINITE;
    else if (exponent <= -largest) parts.category = CLASS_ZERO;
  }
  return float_pack(call->result.format, parts, ROUND_NEAREST_EVEN, NULL);
}

static bool classify(const KernelCall *call, uint128 bits) {
  FloatParts parts = float_unpack(call->operands[0].format, bits);
  switch (call->kernel) {
  case KERNEL_IS_NAN: return parts.category == CLASS_NAN;
  case KERNEL_IS_INF: return parts.category == CLASS_INFINITE;
  case KERNEL_IS_POS_INF: return parts.category == CLASS_INFINITE && !parts.negative;
  case KERNEL_IS_NEG_INF: return parts.category == CLASS_INFINITE && parts.negative;
  case KERNEL_IS_FINITE: return parts.category <= CLASS_FINITE;
  default:
    return parts.category == CLASS_FINITE &&
           bit_length_128(parts.significand) == float_formats[call->operands[0].format].precision;
  }
}

static uint128 apply(const KernelCall *call, uint128 a, uint128 b, uint128 c) {
  const NumberType *type = &call->operands[0];
  switch (call->kernel) {
  case KERNEL_NEG: return with_sign(type, a, !(a & sign_bit(type)));
  case KERNEL_ABS: return with_sign(type, a, false);
  case KERNEL_COPYSIGN: return with_sign(type, a, b & sign_bit(type));
  case KERNEL_NEXT_AFTER: return next_after(type, a, b);
  case KERNEL_REDUCE_PRECISION: return reduce_precision(call, a);
  case KERNEL_COMPARE: return (call->orders & order_of(type, a, b, call->orders & ORDER_TOTAL)) != 0;
  case KERNEL_MAX:
  case KERNEL_MAX_NUM: return extreme(type, a, b, ORDER_GREATER, call->kernel == KERNEL_MAX_NUM);
  case KERNEL_MIN:
  case KERNEL_MIN_NUM: return extreme(type, a, b, ORDER_LESS, call->kernel == KERNEL_MIN_NUM);
  case KERNEL_CLAMP:
  case KERNEL_CLAMP_BETWEEN: return extreme(type, extreme(type, a, b, ORDER_GREATER, false), c, ORDER_LESS, false);
  default: return classify(call, a);
  }
}

Faults run_float_bits(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  const NumberType *type = &call->operands[0];
  uint128 second = call->arity > 1 ? load_bits(type, b) : 0, third = call->arity > 2 ? load_bits(type, c) : 0;
  store_bits(&call->result, out, apply(call, load_bits(type, a), second, third));
  return 0;
}

bool is_float_bits_kernel(const KernelCall *call) {
  Kernel kernel = call->kernel;
  if (kernel == KERNEL_COMPARE) return (call->orders & ORDER_TOTAL) || is_extended(call->operands);
  if ((kernel >= KERNEL_MAX && kernel <= KERNEL_MIN_NUM) || kernel >= KERNEL_CLAMP) return is_extended(call->operands);
  return kernel == KERNEL_NEG || kernel == KERNEL_ABS || kernel == KERNEL_COPYSIGN || kernel == KERNEL_NEXT_AFTER ||
         (kernel >= KERNEL_REDUCE_PRECISION && kernel <= KERNEL_IS_NORMAL);
}
