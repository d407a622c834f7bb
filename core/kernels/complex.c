// The meaning of the operations on complex numbers. They are computed in f64, and each part is then rounded.
#include "kernels/lanes.h"

#include <complex.h>

typedef double _Complex Complex;

static Complex pair(double real, double imaginary) { return __builtin_complex(real, imaginary); }
static Complex times_i(Complex z) { return pair(-cimag(z), creal(z)); }
static Complex over_i(Complex z) { return pair(cimag(z), -creal(z)); }
static Complex plus(Complex z, double real) { return pair(creal(z) + real, cimag(z)); }
static Complex scaled(Complex z, double factor) { return pair(creal(z) * factor, cimag(z) * factor); }

static Complex times(Complex a, Complex b) {
  return pair(creal(a) * creal(b) - cimag(a) * cimag(b), creal(a) * cimag(b) + cimag(a) * creal(b));
}

// As the four products and two sums would be rounded in f32.
static Complex times_in_f32(Complex a, Complex b) {
  float w = (float)creal(a), x = (float)cimag(a), y = (float)creal(b), z = (float)cimag(b);
  return pair(w * y - x * z, w * z + x * y);
}

// log |1 + z|, without the cancellation near the unit circle's real end.
static double log_size_of_successor(double x, double y) {
  return fabs(x) < 0.5 && fabs(y) < 0.5 ? log1p(x * (2 + x) + y * y) / 2 : log(hypot(1 + x, y));
}

static Complex logarithm(Complex z) {
  double large = MAX(fabs(creal(z)), fabs(cimag(z))), small = MIN(fabs(creal(z)), fabs(cimag(z)));
  if (large > 1e300) return pair(log(cabs(scaled(z, 0.5))) + M_LN2, carg(z));
  return pair(large > 0.5 && large < 1.5 ? log_size_of_successor(large - 1, small) : log(cabs(z)), carg(z));
}

static Complex exponential_less_one(Complex z) {
  double x = creal(z), y = cimag(z), half_sine = sin(y / 2);
  return fabs(x) < 1 ? pair(expm1(x) * cos(y) - 2 * half_sine * half_sine, exp(x) * sin(y)) : plus(cexp(z), -1);
}

static Complex power(Complex base, Complex exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (base == 0 && creal(exponent) > 0) return 0;
  Complex log_base = logarithm(base);
  if (cimag(exponent) != 0) return cexp(times(exponent, log_base));
  double size = pow(cabs(base), creal(exponent)), angle = creal(exponent) * cimag(log_base);
  return pair(size * cos(angle), angle == 0 ? angle : size * sin(angle));
}

static Complex integer_power(Complex base, double exponent) {
  if (fabs(exponent) > 0x1p53) return power(base, exponent);
  Complex product = 1;
  for (uint64_t left = (uint64_t)fabs(exponent); left; left >>= 1, base = times(base, base))
    if (left & 1) product = times(product, base);
  return exponent < 0 ? pair(1, 0) / product : product;
}

// The inverse functions follow Kahan's "Branch Cuts for Complex Elementary Functions". This one gives the
// arcsine's real part or the arccosine's, with the arcsine's imaginary part.
static Complex arcsine_or_cosine(Complex z, bool is_cosine) {
  if (cabs(z) > 1e150) {
    double angle = is_cosine ? fabs(carg(z)) : atan2(creal(z), fabs(cimag(z)));
    return pair(angle, copysign(creal(logarithm(z)) + M_LN2, cimag(z)));
  }
  Complex below = csqrt(plus(-z, 1)), above = csqrt(plus(z, 1));
  double angle = is_cosine ? 2 * atan2(creal(below), creal(above)) : atan2(creal(z), creal(times(below, above)));
  return pair(angle, asinh(cimag(times(conj(below), above))));
}

static Complex hyperbolic_arccosine(Complex z) {
  Complex angle = arcsine_or_cosine(z, true);
  return pair(fabs(cimag(angle)), copysign(creal(angle), cimag(z)));
}

static Complex hyperbolic_arctangent(Complex z) {
  double x = fabs(creal(z)), y = cimag(z), size = cabs(z);
  if (size > 1e150) return pair(copysign(isinf(size) ? 0 : x / size / size, creal(z)), copysign(M_PI_2, y));
  double real =
      x == 1 && fabs(y) < 1e-150 ? (M_LN2 - log(fabs(y))) / 2 : log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
  return pair(copysign(real, creal(z)), atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2);
}

static uint8_t order_of(Complex a, Complex b) {
  bool by_real = creal(a) != creal(b);
  double x = by_real ? creal(a) : cimag(a), y = by_real ? creal(b) : cimag(b);
  return x < y ? ORDER_LESS : x > y ? ORDER_GREATER : x == y ? ORDER_EQUAL : ORDER_UNORDERED;
}

static Complex extreme(Complex a, Complex b, uint8_t wanted) { return order_of(a, b) == wanted ? a : b; }

// False if there is no such operation.
static bool apply(const KernelCall *call, Complex a, Complex b, Complex c, Complex *value) {
  double x = creal(a), y = cimag(a);
  // clang-format off
  switch (call->kernel) {
  case KERNEL_ADD:        *value = a + b; break;
  case KERNEL_SUB:        *value = a - b; break;
  case KERNEL_MUL:        *value = call->result.format == FLOAT_F32 ? times_in_f32(a, b) : times(a, b); break;
  case KERNEL_DIV:        *value = a / b; break;
  case KERNEL_NEG:        *value = -a; break;
  case KERNEL_CONJ:       *value = conj(a); break;
  case KERNEL_ABS:        *value = cabs(a); break;
  case KERNEL_ANGLE:      *value = carg(a); break;
  case KERNEL_SIGN:       *value = a == 0 ? a : pair(x / cabs(a), y / cabs(a)); break;
  case KERNEL_SQUARE:     *value = pair(fabs(x) == fabs(y) && isfinite(x) ? 0 : (x - y) * (x + y), 2 * (x * y)); break;
  case KERNEL_RECIPROCAL: *value = pair(1, 0) / a; break;
  case KERNEL_SQRT:       *value = csqrt(a); break;
  case KERNEL_RSQRT:      *value = pair(1, 0) / csqrt(a); break;
  case KERNEL_CBRT:       *value = power(a, 1.0 / 3); break;
  case KERNEL_EXP:        *value = cexp(a); break;
  case KERNEL_EXPM1:      *value = exponential_less_one(a); break;
  case KERNEL_LOG:        *value = logarithm(a); break;
  case KERNEL_LOG1P:      *value = cabs(a) < 0.5 ? pair(log_size_of_successor(x, y), atan2(y, 1 + x)) : logarithm(plus(a, 1)); break;
  case KERNEL_LOGISTIC:   *value = pair(1, 0) / plus(cexp(-a), 1); break;
  case KERNEL_SINH:       *value = csinh(a); break;
  case KERNEL_COSH:       *value = ccosh(a); break;
  case KERNEL_TANH:       *value = ctanh(a); break;
  case KERNEL_SIN:        *value = over_i(csinh(times_i(a))); break;
  case KERNEL_COS:        *value = ccosh(times_i(a)); break;
  case KERNEL_TAN:        *value = over_i(ctanh(times_i(a))); break;
  case KERNEL_ASIN:       *value = arcsine_or_cosine(a, false); break;
  case KERNEL_ACOS:       *value = conj(arcsine_or_cosine(a, true)); break;
  case KERNEL_ATAN:       *value = over_i(hyperbolic_arctangent(times_i(a))); break;
  case KERNEL_ASINH:      *value = over_i(arcsine_or_cosine(times_i(a), false)); break;
  case KERNEL_ACOSH:      *value = hyperbolic_arccosine(a); break;
  case KERNEL_ATANH:      *value = hyperbolic_arctangent(a); break;
  case KERNEL_ATAN2:      *value = over_i(logarithm((b + times_i(a)) / csqrt(times(a, a) + times(b, b)))); break;
  case KERNEL_POW:        *value = call->operands[1].number_class == NUMBER_INTEGER ? integer_power(a, creal(b)) : power(a, b); break;
  case KERNEL_MAX:        *value = extreme(a, b, ORDER_GREATER); break;
  case KERNEL_MIN:        *value = extreme(a, b, ORDER_LESS); break;
  case KERNEL_CLAMP:
  case KERNEL_CLAMP_BETWEEN: *value = extreme(extreme(a, b, ORDER_GREATER), c, ORDER_LESS); break;
  case KERNEL_COMPARE:    *value = (call->orders & order_of(a, b)) != 0; break;
  case KERNEL_IS_FINITE:  *value = isfinite(x) && isfinite(y); break;
  default: return false;
  }
  // clang-format on
  return true;
}

static Complex load_operand(const KernelCall *call, uint32_t index, const char *stored) {
  const NumberType *type = &call->operands[index];
  if (index >= call->arity) return 0;
  if (type->number_class == NUMBER_INTEGER) return load_integer_as_real(call, type, stored);
  NumberType part = part_type(type);
  return pair(load_real(&part, stored), load_real(&part, stored + part.size));
}

// A computed NaN is the positive one, on every host.
static void store_part(const KernelCall *call, const NumberType *part, void *out, double value) {
  store_real(part, out, isnan(value) && call->kernel != KERNEL_NEG && call->kernel != KERNEL_CONJ ? NAN : value);
}

static Faults run_complex(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  Complex value = 0;
  apply(call, load_operand(call, 0, a), load_operand(call, 1, b), load_operand(call, 2, c), &value);
  NumberType part = part_type(&call->result);
  if (part.number_class == NUMBER_INTEGER) *(bool *)out = creal(value) != 0;
  else store_part(call, &part, out, creal(value));
  if (call->result.number_class == NUMBER_COMPLEX) store_part(call, &part, (char *)out + part.size, cimag(value));
  return 0;
}

// Sums, differences and products of complex<f32>, two at a time.
static bool arithmetic_lanes(const KernelCall *call, const Lanes *lanes) {
  const F32x4 *a = lanes->a, *b = lanes->b, zero = {0};
  F32x4 *out = lanes->out;
  FOR_EACH_VECTOR(i, lanes, 8) {
    F32x4 x = a[i], y = b[i];
    if (call->kernel == KERNEL_MUL) {
      x = SHUFFLE(x, x, 0, 0, 2, 2) * y;
      y = SHUFFLE(a[i], a[i], 1, 1, 3, 3) * SHUFFLE(-y, y, 1, 4, 3, 6);
    }
    out[i] = repair_f32(call->kernel == KERNEL_SUB ? x - y : x + y, zero, zero);
  }
  return true;
}

bool choose_complex_kernel(KernelCall *call) {
  call->meaning = run_complex;
  if (call->kernel >= KERNEL_ADD && call->kernel <= KERNEL_MUL && call->result.format == FLOAT_F32)
    call->compute = arithmetic_lanes;
  return apply(call, 1, 1, 1, &(Complex){0});
}
