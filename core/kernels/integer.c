// The meaning of the operations on integers of up to 64 bits.
#include "kernels/lanes.h"

// Past these widths, one operation would take seconds.
enum { MAX_PRODUCT_WIDTH = 1 << 14, MAX_POWER_WIDTH = 1 << 11 };

ALWAYS_INLINE bool is_less(const NumberType *type, uint64_t a, uint64_t b) {
  return type->is_signed ? (int64_t)a < (int64_t)b : a < b;
}
ALWAYS_INLINE uint64_t larger(const NumberType *type, uint64_t a, uint64_t b) { return is_less(type, a, b) ? b : a; }
ALWAYS_INLINE uint64_t smaller(const NumberType *type, uint64_t a, uint64_t b) { return is_less(type, a, b) ? a : b; }
ALWAYS_INLINE bool is_negative(const NumberType *type, uint64_t a) { return is_less(type, a, 0); }

// Whether the exact sum, difference, product or left shift is out of range.
static bool overflows(Kernel kernel, uint32_t width, bool is_signed, uint64_t a, uint64_t b) {
  a = extend(a, width, is_signed);
  if (kernel == KERNEL_SHL) {
    uint64_t shifted = extend(a << (b & 63), width, is_signed);
    return (is_signed ? (uint64_t)((int64_t)shifted >> (b & 63)) : shifted >> (b & 63)) != a;
  }
  b = extend(b, width, is_signed);
  uint64_t exact;
  int64_t *signed_exact = (int64_t *)&exact, x = (int64_t)a, y = (int64_t)b;
  bool is_lost;
  if (kernel == KERNEL_ADD)
    is_lost = is_signed ? !checked_add(x, y, signed_exact) : __builtin_add_overflow(a, b, &exact);
  else if (kernel == KERNEL_SUB)
    is_lost = is_signed ? !checked_sub(x, y, signed_exact) : __builtin_sub_overflow(a, b, &exact);
  else is_lost = is_signed ? !checked_mul(x, y, signed_exact) : __builtin_mul_overflow(a, b, &exact);
  return is_lost || extend(exact, width, is_signed) != exact;
}

ALWAYS_INLINE Faults check_wrapping(const KernelCall *call, uint64_t a, uint64_t b) {
  if (!call->promises) return 0;
  uint32_t width = call->result.width;
  bool is_broken = ((call->promises & PROMISE_NSW) && overflows(call->kernel, width, true, a, b)) ||
                   ((call->promises & PROMISE_NUW) && overflows(call->kernel, width, false, a, b));
  return is_broken ? FAULT_POISON : 0;
}

static uint64_t divide(const KernelCall *call, uint64_t a, uint64_t b, Faults *faults) {
  const NumberType *type = &call->result;
  bool wants_remainder = call->kernel == KERNEL_REM;
  if (!b || (type->is_signed && b == UINT64_MAX && a && extend(-a, type->width, true) == a)) {
    *faults = call->is_total || (b && wants_remainder) ? 0 : FAULT_UNDEFINED;
    if (b) return wants_remainder ? 0 : a;
    return wants_remainder ? a : UINT64_MAX;
  }
  uint64_t quotient = type->is_signed ? (uint64_t)((int64_t)a / (int64_t)b) : a / b, remainder = a - quotient * b;
  if (wants_remainder) return remainder;
  if (!remainder) return quotient;
  if (call->promises & PROMISE_EXACT) *faults = FAULT_POISON;
  bool is_below_zero = is_negative(type, a) != is_negative(type, b);
  return quotient + (call->kernel == KERNEL_CEIL_DIV && !is_below_zero) -
         (call->kernel == KERNEL_FLOOR_DIV && is_below_zero);
}

static uint64_t shift(const KernelCall *call, uint64_t a, uint64_t amount, Faults *faults) {
  const NumberType *type = &call->result;
  if (zero_extend(amount, type->width) >= type->width) {
    *faults = call->is_total || !type->width ? 0 : FAULT_POISON;
    return call->kernel == KERNEL_SHR && is_negative(type, a) ? UINT64_MAX : 0;
  }
  amount = zero_extend(amount, type->width);
  if (call->kernel == KERNEL_SHL) {
    *faults = check_wrapping(call, a, amount);
    return a << amount;
  }
  uint64_t shifted = type->is_signed ? (uint64_t)((int64_t)a >> amount) : a >> amount;
  if ((call->promises & PROMISE_EXACT) && shifted << amount != a) *faults = FAULT_POISON;
  return shifted + (call->kernel == KERNEL_SHR_ROUND && amount && ((a >> (amount - 1)) & 1));
}

static uint64_t power(const KernelCall *call, uint64_t base, uint64_t exponent, Faults *faults) {
  if (is_negative(&call->result, exponent) && base != 1 && base != UINT64_MAX) {
    if (!base && !call->is_total) *faults = FAULT_UNDEFINED;
    return 0;
  }
  uint64_t product = 1;
  for (; exponent; exponent >>= 1, base *= base)
    if (exponent & 1) product *= base;
  return product;
}

static uint64_t upper_product(const NumberType *type, uint64_t a, uint64_t b) {
  if (type->width <= 32) return a * b >> type->width;
  uint128 product = type->is_signed ? (uint128)((__int128)(int64_t)a * (int64_t)b) : (uint128)a * b;
  return (uint64_t)(product >> type->width);
}

static Faults run_integer(const KernelCall *call, void *out, const void *first, const void *second, const void *third) {
  const NumberType *type = &call->operands[0];
  uint64_t a = load_integer(type, first), b = call->arity > 1 ? load_integer(type, second) : 0, value;
  Faults faults = 0;
  // clang-format off
  switch (call->kernel) {
  case KERNEL_ADD:            value = a + b, faults = check_wrapping(call, a, b); break;
  case KERNEL_SUB:            value = a - b, faults = check_wrapping(call, a, b); break;
  case KERNEL_MUL:            value = a * b, faults = check_wrapping(call, a, b); break;
  case KERNEL_NOT:            value = ~a; break;
  case KERNEL_NEG:            value = -a; break;
  case KERNEL_ABS:            value = is_negative(type, a) ? -a : a; break;
  case KERNEL_SIGN:           value = is_negative(type, a) ? UINT64_MAX : a != 0; break;
  case KERNEL_SQUARE:         value = a * a; break;
  case KERNEL_MAX:            value = larger(type, a, b); break;
  case KERNEL_MIN:            value = smaller(type, a, b); break;
  case KERNEL_CLAMP:
  case KERNEL_CLAMP_BETWEEN:  value = smaller(type, larger(type, a, b), load_integer(type, third)); break;
  case KERNEL_FMA:            value = a * b + load_integer(type, third); break;
  case KERNEL_POPCOUNT:       value = (uint64_t)__builtin_popcountll(zero_extend(a, type->width)); break;
  case KERNEL_LEADING_ZEROS:  value = type->width - bit_length_128(zero_extend(a, type->width)); break;
  case KERNEL_TRAILING_ZEROS: value = a ? (uint32_t)__builtin_ctzll(a) : type->width; break;
  case KERNEL_MUL_HIGH:       value = upper_product(type, a, b); break;
  case KERNEL_ADD_CARRY:      value = overflows(KERNEL_ADD, type->width, false, a, b); break;
  case KERNEL_POW:            value = power(call, a, b, &faults); break;
  case KERNEL_SHL:
  case KERNEL_SHR:
  case KERNEL_SHR_ROUND:      value = shift(call, a, b, &faults); break;
  default:                    value = divide(call, a, b, &faults); break;
  }
  // clang-format on
  store_integer(&call->result, out, value);
  return faults;
}

static Faults run_comparison(const KernelCall *call, void *out, const void *left, const void *right, const void *c) {
  const NumberType *type = &call->operands[0];
  uint64_t a = load_integer(type, left), b = load_integer(type, right);
  *(bool *)out = call->orders & (a == b ? ORDER_EQUAL : is_less(type, a, b) ? ORDER_LESS : ORDER_GREATER);
  return 0;
}

// The stored form of every width is closed under these.
static Faults run_bitwise(const KernelCall *call, void *out, const void *left, const void *right, const void *c) {
  uint64_t a = load_word(left, call->result.size), b = load_word(right, call->result.size);
  store_word(out, call->result.size, call->kernel == KERNEL_AND ? a & b : call->kernel == KERNEL_OR ? a | b : a ^ b);
  return 0;
}

// What a loop's counter and addresses spend their time on.
#define WRAPPING_KERNEL(name, Word, operator)                                                                          \
  static Faults name(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {                 \
    *(Word *)out = *(const Word *)a operator*(const Word *) b;                                                         \
    return 0;                                                                                                          \
  }
WRAPPING_KERNEL(add_32, uint32_t, +)
WRAPPING_KERNEL(subtract_32, uint32_t, -)
WRAPPING_KERNEL(multiply_32, uint32_t, *)
WRAPPING_KERNEL(add_64, uint64_t, +)
WRAPPING_KERNEL(subtract_64, uint64_t, -)
WRAPPING_KERNEL(multiply_64, uint64_t, *)

static bool is_integer_kernel(Kernel kernel) {
  return (kernel >= KERNEL_NEG && kernel <= KERNEL_TRAILING_ZEROS) || (kernel >= KERNEL_ADD && kernel <= KERNEL_POW) ||
         kernel == KERNEL_COMPARE || kernel > KERNEL_SELECT;
}

static bool is_affordable(Kernel kernel, uint32_t width) {
  if (kernel == KERNEL_POW) return width <= MAX_POWER_WIDTH;
  bool is_quadratic = (kernel >= KERNEL_MUL && kernel <= KERNEL_FLOOR_DIV) || kernel == KERNEL_MUL_HIGH ||
                      kernel == KERNEL_SQUARE || kernel == KERNEL_FMA;
  return !is_quadratic || width <= MAX_PRODUCT_WIDTH;
}

bool choose_integer_kernel(KernelCall *call) {
  static ElementKernel *const wrapping[][3] = {{add_32, subtract_32, multiply_32}, {add_64, subtract_64, multiply_64}};
  uint32_t width = call->operands[0].width;
  if (!is_integer_kernel(call->kernel) || !is_affordable(call->kernel, width)) return false;
  if (call->kernel == KERNEL_MAX_NUM) call->kernel = KERNEL_MAX;
  if (call->kernel == KERNEL_MIN_NUM) call->kernel = KERNEL_MIN;
  if (call->kernel == KERNEL_ADD && call->is_total && width == 1) call->kernel = KERNEL_OR;
  if (width > 64) call->meaning = run_wide_integer;
  else if (call->kernel == KERNEL_COMPARE) call->meaning = run_comparison;
  else call->meaning = call->kernel >= KERNEL_AND && call->kernel <= KERNEL_XOR ? run_bitwise : run_integer;
  if ((width == 32 || width == 64) && call->kernel >= KERNEL_ADD && call->kernel <= KERNEL_MUL && !call->promises)
    call->meaning = wrapping[width == 64][call->kernel - KERNEL_ADD];
  if (width && width <= 64) choose_integer_lanes(call);
  return true;
}
