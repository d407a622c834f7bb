// Correctly rounded arithmetic on f80 and f128, which f64 cannot hold.
#include "kernels/lanes.h"
#include "number/wide.h"

// Room for a product of two significands, and beside it for an addend that is not negligible.
enum { LIMBS = 16, SUM_TOP_BIT = 32 * LIMBS - 3, KEPT_BITS = 120 };

// magnitude * 2^exponent
typedef struct {
  Limb magnitude[LIMBS];
  int32_t exponent;
  bool negative;
} Exact;

static const FloatParts one = {.significand = 1, .category = CLASS_FINITE};

static Exact exact_of(FloatParts parts) {
  Exact exact = {.exponent = parts.exponent, .negative = parts.negative};
  memcpy(exact.magnitude, &parts.significand, sizeof parts.significand);
  return exact;
}

static int32_t length_of(const Exact *value) { return (int32_t)wide_bit_length(value->magnitude, LIMBS); }

// Bits that fall off the end set the lowest one.
static void set_exponent(Exact *value, int32_t exponent) {
  int32_t dropped = MIN(exponent - value->exponent, 32 * LIMBS - 1);
  bool is_inexact = false;
  for (int32_t bit = 0; bit < dropped; bit++) is_inexact |= wide_bit(value->magnitude, (uint32_t)bit);
  if (dropped > 0) wide_shift_right(value->magnitude, LIMBS, (uint32_t)dropped);
  else wide_shift_left(value->magnitude, LIMBS, (uint32_t)MIN(-dropped, 32 * LIMBS - 1));
  value->magnitude[0] |= is_inexact;
  value->exponent = exponent;
}

static FloatParts parts_of(Exact value) {
  set_exponent(&value, value.exponent + MAX(length_of(&value) - KEPT_BITS, 0));
  FloatParts parts = {0, value.exponent, length_of(&value) ? CLASS_FINITE : CLASS_ZERO, value.negative};
  memcpy(&parts.significand, value.magnitude, sizeof parts.significand);
  return parts;
}

static FloatParts multiply_add(FloatParts a, FloatParts b, FloatParts c) {
  Exact product = {.exponent = a.exponent + b.exponent, .negative = a.negative != b.negative}, addend = exact_of(c);
  wide_multiply(product.magnitude, exact_of(a).magnitude, exact_of(b).magnitude, LIMBS);
  if (c.category == CLASS_ZERO) return parts_of(product);
  int32_t top = MAX(product.exponent + length_of(&product), addend.exponent + length_of(&addend));
  set_exponent(&product, top - SUM_TOP_BIT);
  set_exponent(&addend, top - SUM_TOP_BIT);
  int order = wide_compare_unsigned(product.magnitude, addend.magnitude, LIMBS);
  Exact *larger = order < 0 ? &addend : &product, *smaller = order < 0 ? &product : &addend;
  if (product.negative == addend.negative) wide_add(larger->magnitude, smaller->magnitude, LIMBS);
  else wide_subtract(larger->magnitude, smaller->magnitude, LIMBS);
  larger->negative &= length_of(larger) > 0;
  return parts_of(*larger);
}

static FloatParts divide(FloatParts a, FloatParts b) {
  Exact dividend = exact_of(a), remainder, quotient = {.negative = a.negative != b.negative};
  set_exponent(&dividend, a.exponent - 2 * KEPT_BITS);
  wide_divide(quotient.magnitude, remainder.magnitude, dividend.magnitude, exact_of(b).magnitude, LIMBS);
  quotient.magnitude[0] |= length_of(&remainder) > 0;
  quotient.exponent = dividend.exponent - b.exponent;
  return parts_of(quotient);
}

// Unpacked values of one format are in the order of their exponents.
static FloatParts remainder_of(FloatParts a, FloatParts b) {
  if (a.exponent < b.exponent) return a;
  a.significand %= b.significand;
  for (; a.exponent > b.exponent; a.exponent--) {
    a.significand <<= 1;
    if (a.significand >= b.significand) a.significand -= b.significand;
  }
  return a;
}

static FloatParts square_root(FloatParts a) {
  Exact square = exact_of(a), guess_squared;
  set_exponent(&square, (a.exponent + length_of(&square) - 2 * KEPT_BITS + 2) & ~1);
  FloatParts root = {0, square.exponent / 2, CLASS_FINITE};
  for (uint32_t bit = KEPT_BITS; bit-- > 0;) {
    Exact guess = exact_of((FloatParts){root.significand | (uint128)1 << bit});
    wide_multiply(guess_squared.magnitude, guess.magnitude, guess.magnitude, LIMBS);
    int order = wide_compare_unsigned(guess_squared.magnitude, square.magnitude, LIMBS);
    if (order <= 0) root.significand |= (uint128)1 << bit;
    if (order == 0) return root;
  }
  root.significand |= 1;
  return root;
}

FloatParts round_to_integer(FloatParts a, Kernel kernel) {
  if (a.exponent >= 0 || a.category != CLASS_FINITE) return a;
  uint32_t dropped = (uint32_t)MIN(-a.exponent, KEPT_BITS);
  uint128 kept = a.significand >> dropped, rest = a.significand - (kept << dropped), half = (uint128)1 << (dropped - 1);
  bool grows = kernel == KERNEL_ROUND_EVEN   ? rest + (kept & 1) > half
               : kernel == KERNEL_ROUND_AWAY ? rest >= half
                                             : rest && kernel == (a.negative ? KERNEL_FLOOR : KERNEL_CEIL);
  return (FloatParts){kept + grows, 0, kept || grows ? CLASS_FINITE : CLASS_ZERO, a.negative};
}

// The operands are finite, and only an addend may be zero.
static FloatParts apply(Kernel kernel, FloatParts a, FloatParts b, FloatParts c) {
  switch (kernel) {
  case KERNEL_SUB: b.negative = !b.negative; // fallthrough
  case KERNEL_ADD: return multiply_add(a, one, b);
  case KERNEL_SQUARE: return multiply_add(a, a, c);
  case KERNEL_MUL:
  case KERNEL_FMA: return multiply_add(a, b, c);
  case KERNEL_DIV: return divide(a, b);
  case KERNEL_RECIPROCAL: return divide(one, a);
  case KERNEL_REM: return remainder_of(a, b);
  case KERNEL_SQRT: return square_root(a);
  case KERNEL_RSQRT: return divide(one, square_root(a));
  case KERNEL_SIGN: return (FloatParts){1, 0, CLASS_FINITE, a.negative};
  default: return round_to_integer(a, kernel);
  }
}

// An f64 of the same class and sign.
static double stand_in(FloatParts parts, double finite) {
  const double magnitudes[] = {
      [CLASS_ZERO] = 0, [CLASS_FINITE] = finite, [CLASS_INFINITE] = INFINITY, [CLASS_NAN] = NAN};
  return parts.negative ? -magnitudes[parts.category] : magnitudes[parts.category];
}

Faults run_extended_float(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  const NumberType *type = &call->result;
  const void *stored[] = {a, b, c};
  FloatParts in[MAX_KERNEL_OPERANDS] = {0};
  bool is_ordinary = true;
  for (uint32_t i = 0; i < call->arity; i++) {
    in[i] = load_parts(type, stored[i]);
    is_ordinary &= in[i].category == CLASS_FINITE || (i == 2 && in[i].category == CLASS_ZERO);
  }
  // Where an operand is zero or not finite, the result is such a value too, or one of the operands up to its sign.
  double outline = real_function(call, stand_in(in[0], 1), stand_in(in[1], 2), stand_in(in[2], 4));
  if (isnan(outline)) {
    store_nan(call, out, a, b, c);
  } else if (is_ordinary) {
    store_parts(type, out, apply(call->kernel, in[0], in[1], in[2]), ROUND_NEAREST_EVEN);
  } else if (outline == 0 || isinf(outline) || call->arity == 1) {
    store_real(type, out, outline);
  } else {
    FloatParts kept = in[fabs(outline) == 1 ? 0 : fabs(outline) == 2 ? 1 : 2];
    kept.negative = outline < 0;
    store_parts(type, out, kept, ROUND_NEAREST_EVEN);
  }
  return 0;
}

bool is_extended_float_kernel(Kernel kernel) {
  return kernel <= KERNEL_RSQRT || kernel == KERNEL_RECIPROCAL || (kernel >= KERNEL_ADD && kernel <= KERNEL_REM) ||
         kernel == KERNEL_FMA;
}
