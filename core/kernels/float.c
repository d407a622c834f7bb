// The meaning of the float operations that can be computed in f64 and then rounded.
#include "kernels/lanes.h"

static double logistic(double x) { return x < 0 ? exp(x) / (1 + exp(x)) : 1 / (1 + exp(-x)); }
static double log_gamma(double x) { return lgamma_r(x, &(int){0}); }

// clang-format off
static RealFunction *const unary_functions[KERNEL_SINCOS] = {
  [KERNEL_FLOOR] = floor, [KERNEL_CEIL]  = ceil,  [KERNEL_TRUNC] = trunc,
  [KERNEL_ROUND_EVEN] = rint, [KERNEL_ROUND_AWAY] = round,
  [KERNEL_SQRT]  = sqrt,  [KERNEL_CBRT]  = cbrt,
  [KERNEL_EXP]   = exp,   [KERNEL_EXP2]  = exp2,  [KERNEL_EXPM1] = expm1, [KERNEL_LOGISTIC] = logistic,
  [KERNEL_LOG]   = log,   [KERNEL_LOG2]  = log2,  [KERNEL_LOG10] = log10, [KERNEL_LOG1P]    = log1p,
  [KERNEL_SIN]   = sin,   [KERNEL_COS]   = cos,   [KERNEL_TAN]   = tan,
  [KERNEL_ASIN]  = asin,  [KERNEL_ACOS]  = acos,  [KERNEL_ATAN]  = atan,
  [KERNEL_SINH]  = sinh,  [KERNEL_COSH]  = cosh,  [KERNEL_TANH]  = tanh,
  [KERNEL_ASINH] = asinh, [KERNEL_ACOSH] = acosh, [KERNEL_ATANH] = atanh,
  [KERNEL_ERF]   = erf,   [KERNEL_ERFC]  = erfc,  [KERNEL_ERF_INV] = inverse_erf,
  [KERNEL_LGAMMA] = log_gamma, [KERNEL_DIGAMMA] = digamma, [KERNEL_BESSEL_I1E] = scaled_bessel_i1,
};
// clang-format on

RealFunction *unary_function(Kernel kernel) { return kernel < KERNEL_SINCOS ? unary_functions[kernel] : NULL; }

static double maximum(double a, double b) { return maximum_f64((F64x2){a}, (F64x2){b})[0]; }
static double minimum(double a, double b) { return minimum_f64((F64x2){a}, (F64x2){b})[0]; }

// a * b + c for formats whose products are exact in f64. An inexact sum is made odd, so that rounding it again gives
// what rounding once would.
static double narrow_fma(double a, double b, double c) {
  double product = a * b, sum = product + c, from_c = sum - product;
  double error = (product - (sum - from_c)) + (c - from_c);
  if (!(error < 0 || error > 0)) return sum;
  U64x2 bits = (U64x2)(F64x2){sum};
  return ((F64x2)((bits - (uint64_t)((error < 0) != (sum < 0))) | 1))[0];
}

// The C library's goes a bit at a time. For floats this close, the quotient and its product are exact enough in f64.
static double float_remainder(const KernelCall *call, double a, double b) {
  double quotient = trunc(a / b);
  return call->result.width <= 32 && fabs(quotient) < 0x1p24 && isfinite(b) ? copysign(a - quotient * b, a)
                                                                            : fmod(a, b);
}

double real_function(const KernelCall *call, double a, double b, double c) {
  switch (call->kernel) {
  case KERNEL_ADD: return a + b;
  case KERNEL_SUB: return a - b;
  case KERNEL_MUL: return a * b;
  case KERNEL_DIV: return a / b;
  case KERNEL_REM: return float_remainder(call, a, b);
  case KERNEL_SQUARE: return a * a;
  case KERNEL_RECIPROCAL: return 1 / a;
  case KERNEL_RSQRT: return 1 / (fits_f32(&call->result) ? (float)sqrt(a) : sqrt(a));
  case KERNEL_SIGN: return a > 0 ? 1 : a < 0 ? -1 : a;
  case KERNEL_MAX: return maximum(a, b);
  case KERNEL_MIN: return minimum(a, b);
  case KERNEL_MAX_NUM: return isnan(a) ? b : isnan(b) ? a : maximum(a, b);
  case KERNEL_MIN_NUM: return isnan(a) ? b : isnan(b) ? a : minimum(a, b);
  case KERNEL_CLAMP:
  case KERNEL_CLAMP_BETWEEN: return minimum(maximum(a, b), c);
  case KERNEL_FMA: return call->result.width < 64 ? narrow_fma(a, b, c) : fma(a, b, c);
  case KERNEL_POW: return pow(a, b);
  case KERNEL_ATAN2: return atan2(a, b);
  case KERNEL_POLYGAMMA: return polygamma(a, b);
  case KERNEL_ZETA: return hurwitz_zeta(a, b);
  default: return unary_functions[call->kernel](a);
  }
}

static Faults run_real(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  const NumberType *type = &call->result;
  double value = real_function(call, load_real(type, a), call->arity > 1 ? load_real(type, b) : 0,
                               call->arity > 2 ? load_real(type, c) : 0);
  if (UNLIKELY(isnan(value))) store_nan(call, out, a, b, c);
  else store_real(type, out, fits_f32(type) && call->kernel != KERNEL_FMA ? (float)value : value);
  return 0;
}

static Faults run_comparison(const KernelCall *call, void *out, const void *left, const void *right, const void *c) {
  double a = load_real(call->operands, left), b = load_real(call->operands, right);
  *(bool *)out = call->orders & (a < b ? ORDER_LESS : a > b ? ORDER_GREATER : a == b ? ORDER_EQUAL : ORDER_UNORDERED);
  return 0;
}

// A huge exponent loses its low bits in f64, but its parity still gives the sign.
static Faults run_integer_power(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  double base = load_real(&call->result, a), exponent = load_integer_as_real(call, &call->operands[1], b);
  double value = pow(fabs(base), exponent);
  if (isnan(value)) store_nan(call, out, a, b, c);
  else store_real(&call->result, out, *(const uint8_t *)b & 1 ? copysign(value, base) : value);
  return 0;
}

// What scalar loops spend their time on.
#define ARITHMETIC_KERNEL(name, Real, operator)                                                                        \
  static Faults name(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {                 \
    Real value = *(const Real *)a operator*(const Real *) b;                                                           \
    if (UNLIKELY(isnan(value))) return run_real(call, out, a, b, c);                                                   \
    *(Real *)out = value;                                                                                              \
    return 0;                                                                                                          \
  }
ARITHMETIC_KERNEL(add_f32, float, +)
ARITHMETIC_KERNEL(subtract_f32, float, -)
ARITHMETIC_KERNEL(multiply_f32, float, *)
ARITHMETIC_KERNEL(add_f64, double, +)
ARITHMETIC_KERNEL(subtract_f64, double, -)
ARITHMETIC_KERNEL(multiply_f64, double, *)

static bool is_real_kernel(Kernel kernel) {
  return kernel == KERNEL_SIGN || kernel == KERNEL_SQUARE || (kernel >= KERNEL_FLOOR && kernel < KERNEL_SINCOS) ||
         (kernel >= KERNEL_ADD && kernel <= KERNEL_REM) || (kernel >= KERNEL_MAX && kernel <= KERNEL_MIN_NUM) ||
         (kernel >= KERNEL_POW && kernel <= KERNEL_ZETA) || kernel > KERNEL_SELECT;
}

static ElementKernel *float_meaning(const KernelCall *call) {
  static ElementKernel *const arithmetic[][3] = {
      [FLOAT_F32] = {add_f32, subtract_f32, multiply_f32}, [FLOAT_F64] = {add_f64, subtract_f64, multiply_f64}};
  const NumberType *type = &call->operands[0];
  Kernel kernel = call->kernel;
  if (is_float_bits_kernel(call)) return run_float_bits;
  if (kernel == KERNEL_COMPARE) return run_comparison;
  if (!is_real_kernel(kernel)) return NULL;
  if (call->operands[1].number_class == NUMBER_INTEGER) return run_integer_power;
  if (is_extended(type) && is_extended_float_kernel(kernel)) return run_extended_float;
  if (fits_f32(type) && approximated_lanes(kernel)) return run_approximated;
  if (type->format < COUNT_OF(arithmetic) && kernel >= KERNEL_ADD && kernel <= KERNEL_MUL)
    return arithmetic[type->format][kernel - KERNEL_ADD];
  return run_real;
}

bool choose_float_kernel(KernelCall *call) {
  if (call->kernel == KERNEL_SINCOS) call->kernel = KERNEL_COS;
  call->meaning = float_meaning(call);
  if (call->meaning && call->meaning != run_integer_power) choose_float_lanes(call);
  return call->meaning;
}
