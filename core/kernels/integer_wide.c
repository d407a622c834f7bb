// The meaning of the operations on integers of more than 64 bits. Operands are extended to over twice their width, so
// that every result but a power is exact until it is stored.
#include "kernels/lanes.h"
#include "number/wide.h"

typedef struct {
  const KernelCall *call;
  uint32_t count, width;
  Limb *a, *b, *c; // the result replaces `a`
  Faults faults;
} Operands;

static Limb *zero(const Operands *in) {
  return arena_zeroed(in->call->memory, &in->call->memory->scratch, in->count, sizeof(Limb));
}
static Limb *small(const Operands *in, int32_t value) {
  Limb *limbs = zero(in);
  limbs[0] = (Limb)value;
  wide_extend(limbs, in->count, 32, true);
  return limbs;
}
static bool is_negative(const Operands *in, const Limb *value) { return value[in->count - 1] >> 31; }
static int compare(const Operands *in, const Limb *a, const Limb *b) {
  if (is_negative(in, a) != is_negative(in, b)) return is_negative(in, a) ? -1 : 1;
  return wide_compare_unsigned(a, b, in->count);
}
static Limb *product_of(const Operands *in, const Limb *a, const Limb *b) {
  Limb *product = zero(in);
  wide_multiply(product, a, b, in->count);
  return product;
}
static uint32_t trailing_zeros(const Operands *in) {
  uint32_t bit = 0;
  while (bit < in->width && !wide_bit(in->a, bit)) bit++;
  return bit;
}
static void invert(const Operands *in, Limb *value) {
  for (uint32_t i = 0; i < in->count; i++) value[i] = ~value[i];
}

static void divide(Operands *in) {
  Kernel kernel = in->call->kernel;
  bool is_a_negative = is_negative(in, in->a), is_below_zero = is_a_negative != is_negative(in, in->b);
  Faults undefined = in->call->is_total ? 0 : FAULT_UNDEFINED;
  if (wide_is_zero(in->b, in->count)) {
    in->faults = undefined;
    if (kernel != KERNEL_REM) in->a = small(in, -1);
    return;
  }
  if (is_a_negative) wide_negate(in->a, in->count);
  if (is_negative(in, in->b)) wide_negate(in->b, in->count);
  Limb *quotient = zero(in), *remainder = zero(in);
  wide_divide(quotient, remainder, in->a, in->b, in->count / 2 + 1);
  if (!wide_is_zero(remainder, in->count)) {
    if (in->call->promises & PROMISE_EXACT) in->faults = FAULT_POISON;
    if (kernel == (is_below_zero ? KERNEL_FLOOR_DIV : KERNEL_CEIL_DIV)) wide_multiply_add(quotient, in->count, 1, 1);
  }
  if (is_below_zero) wide_negate(quotient, in->count);
  if (is_a_negative) wide_negate(remainder, in->count);
  if (kernel != KERNEL_REM && !limbs_fit(quotient, in->count, in->width, in->call->result.is_signed))
    in->faults = undefined;
  in->a = kernel == KERNEL_REM ? remainder : quotient;
}

static void shift(Operands *in) {
  Kernel kernel = in->call->kernel;
  uint32_t amount = in->b[0];
  if (wide_bit_length(in->b, in->count) > 32 || amount >= in->width) {
    in->faults = in->call->is_total ? 0 : FAULT_POISON;
    amount = in->width;
  }
  if (kernel == KERNEL_SHL) return wide_shift_left(in->a, in->count, amount);
  if ((in->call->promises & PROMISE_EXACT) && trailing_zeros(in) < amount) in->faults = FAULT_POISON;
  bool rounds_up = kernel == KERNEL_SHR_ROUND && amount && wide_bit(in->a, amount - 1);
  wide_shift_right(in->a, in->count, amount);
  wide_multiply_add(in->a, in->count, 1, rounds_up);
}

static void power(Operands *in) {
  Limb *base = in->a, *spare = zero(in), *value = in->a = small(in, 1);
  if (is_negative(in, in->b) && compare(in, base, value) && compare(in, base, small(in, -1))) {
    if (wide_is_zero(base, in->count) && !in->call->is_total) in->faults = FAULT_UNDEFINED;
    value[0] = 0;
    return;
  }
  uint32_t count = limb_count(&in->call->result);
  for (uint32_t bit = wide_bit_length(in->b, count); bit-- > 0;) {
    wide_multiply(spare, value, value, count);
    if (wide_bit(in->b, bit)) wide_multiply(value, spare, base, count);
    else memcpy(value, spare, count * sizeof(Limb));
  }
}

static void combine_bits(Operands *in, Kernel kernel) {
  for (uint32_t i = 0; i < in->count; i++) {
    Limb a = in->a[i], b = in->b[i];
    in->a[i] = kernel == KERNEL_AND ? a & b : kernel == KERNEL_OR ? a | b : a ^ b;
  }
}

static int32_t count_bits(Operands *in, Kernel kernel) {
  wide_extend(in->a, in->count, in->width, false);
  if (kernel == KERNEL_LEADING_ZEROS) return (int32_t)(in->width - wide_bit_length(in->a, in->count));
  if (kernel == KERNEL_TRAILING_ZEROS) return (int32_t)trailing_zeros(in);
  int32_t ones = 0;
  for (uint32_t i = 0; i < in->count; i++) ones += __builtin_popcount(in->a[i]);
  return ones;
}

static void apply(Operands *in) {
  Kernel kernel = in->call->kernel;
  int order = compare(in, in->a, in->b);
  switch (kernel) {
  case KERNEL_ADD: return wide_add(in->a, in->b, in->count);
  case KERNEL_SUB: return wide_subtract(in->a, in->b, in->count);
  case KERNEL_ADD_CARRY:
  case KERNEL_MUL_HIGH:
    if (kernel == KERNEL_ADD_CARRY) wide_add(in->a, in->b, in->count);
    else in->a = product_of(in, in->a, in->b);
    return wide_shift_right(in->a, in->count, in->width);
  case KERNEL_SQUARE: in->a = product_of(in, in->a, in->a); return;
  case KERNEL_MUL:
  case KERNEL_FMA: in->a = product_of(in, in->a, in->b); return wide_add(in->a, in->c, in->count);
  case KERNEL_AND:
  case KERNEL_OR:
  case KERNEL_XOR: return combine_bits(in, kernel);
  case KERNEL_NOT: return invert(in, in->a);
  case KERNEL_ABS:
  case KERNEL_NEG:
    if (kernel == KERNEL_NEG || order < 0) wide_negate(in->a, in->count);
    return;
  case KERNEL_SIGN: in->a = small(in, (order > 0) - (order < 0)); return;
  case KERNEL_MAX: in->a = order < 0 ? in->b : in->a; return;
  case KERNEL_MIN: in->a = order > 0 ? in->b : in->a; return;
  case KERNEL_CLAMP:
  case KERNEL_CLAMP_BETWEEN:
    if (order < 0) in->a = in->b;
    if (compare(in, in->a, in->c) > 0) in->a = in->c;
    return;
  case KERNEL_POPCOUNT:
  case KERNEL_LEADING_ZEROS:
  case KERNEL_TRAILING_ZEROS: in->a = small(in, count_bits(in, kernel)); return;
  case KERNEL_COMPARE:
    in->a = small(in, !!(in->call->orders & (order < 0 ? ORDER_LESS : order ? ORDER_GREATER : ORDER_EQUAL)));
    return;
  case KERNEL_POW: return power(in);
  case KERNEL_SHL:
  case KERNEL_SHR:
  case KERNEL_SHR_ROUND: return shift(in);
  default: return divide(in);
  }
}

static Operands evaluate(const KernelCall *call, bool is_signed, const void *a, const void *b, const void *c) {
  const NumberType *type = &call->operands[0];
  Operands in = {call, 2 * limb_count(type) + 2, type->width};
  in.a = load_limbs(call->memory, type, a, in.count, is_signed);
  in.b = call->arity > 1 ? load_limbs(call->memory, type, b, in.count, is_signed) : zero(&in);
  in.c = call->arity > 2 ? load_limbs(call->memory, type, c, in.count, is_signed) : zero(&in);
  apply(&in);
  return in;
}

static bool overflows(const KernelCall *call, bool is_signed, const void *a, const void *b) {
  Operands exact = evaluate(call, is_signed, a, b, b);
  return !limbs_fit(exact.a, exact.count, exact.width, is_signed);
}

Faults run_wide_integer(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  Arena mark = scratch_mark(call->memory);
  Operands done = evaluate(call, call->operands[0].is_signed && call->kernel != KERNEL_ADD_CARRY, a, b, c);
  if (((call->promises & PROMISE_NSW) && overflows(call, true, a, b)) ||
      ((call->promises & PROMISE_NUW) && overflows(call, false, a, b)))
    done.faults |= FAULT_POISON;
  store_limbs(&call->result, out, done.a);
  scratch_release(call->memory, mark);
  return done.faults;
}
