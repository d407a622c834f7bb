// The special functions that C's library lacks, in f64.
#include "kernels/lanes.h"

// B(2), B(4), ...
static const double bernoulli[] = {1.0 / 6,       -1.0 / 30, 1.0 / 42,      -1.0 / 30,     5.0 / 66,
                                   -691.0 / 2730, 7.0 / 6,   -3617.0 / 510, 43867.0 / 798, -174611.0 / 330};

// Halley's method, from Winitzki's estimate.
double inverse_erf(double x) {
  double target = fabs(x);
  if (!(target < 1)) return target == 1 ? x * INFINITY : NAN;
  if (target < 1e-9) return x / M_2_SQRTPI;
  const double shape = 0.147;
  double tail = -log((1 - target) * (1 + target)), middle = M_2_PI / shape - tail / 2;
  double y = target < 0.01 ? target / M_2_SQRTPI : sqrt(sqrt(middle * middle + tail / shape) - middle);
  for (int turn = 0; turn < 8; turn++) {
    double error = target < 0.5 ? erf(y) - target : (1 - target) - erfc(y);
    double step = error / (M_2_SQRTPI * exp(-y * y) + y * error);
    y -= step;
    if (fabs(step) < 1e-6 * y) break;
  }
  return copysign(y, x);
}

double digamma(double x) {
  double sum = 0;
  if (x <= 0) {
    if (x == floor(x)) return NAN;
    sum = -M_PI / tan(M_PI * (x - rint(x)));
    x = 1 - x;
  }
  for (; x < 12; x++) sum -= 1 / x;
  double series = 0;
  for (uint32_t k = COUNT_OF(bernoulli); k > 0; k--) series = (series + bernoulli[k - 1] / (2 * k)) / (x * x);
  return sum + log(x) - 0.5 / x - series;
}

// The sum of (q + n)^-s over n from 0, for a positive q: a few terms, then the Euler-Maclaurin formula.
static double zeta_series(double s, double q) {
  double sum = 0;
  for (int n = 0; n < 16; n++, q++) sum += pow(q, -s);
  double term = pow(q, -s), factor = s / (2 * q);
  if (term == 0) return s < 2 && isfinite(q) ? sum + pow(q, 1 - s) / (s - 1) : sum;
  double tail = q / (s - 1) + 0.5;
  for (uint32_t k = 1; k <= COUNT_OF(bernoulli); k++) {
    tail += bernoulli[k - 1] * factor;
    factor *= (s + 2 * k - 1) * (s + 2 * k) / ((2 * k + 1) * (2 * k + 2) * q * q);
  }
  return sum + term * tail;
}

double hurwitz_zeta(double s, double q) {
  if (s == 1) return INFINITY;
  if (!(s > 1) || isnan(q)) return NAN;
  if (q > 0) return zeta_series(s, q);
  if (s != floor(s)) return NAN;
  bool is_even = fmod(s, 2) == 0;
  if (q == floor(q)) return is_even ? INFINITY : NAN;
  // The negative terms are those from 1 - fraction up to -q, mirrored.
  double fraction = q - floor(q), mirrored = zeta_series(s, 1 - fraction) - zeta_series(s, 1 - q);
  return zeta_series(s, fraction) + (is_even ? mirrored : -mirrored);
}

double polygamma(double order, double x) {
  if (order == 0) return digamma(x);
  if (order < 0 || order != floor(order)) return NAN;
  double factorial = 1;
  for (double n = 2; n <= order && isfinite(factorial); n++) factorial *= n;
  return (fmod(order, 2) == 1 ? factorial : -factorial) * hurwitz_zeta(order + 1, x);
}

// I1(x) * exp(-|x|), by its power series or its asymptotic one.
double scaled_bessel_i1(double x) {
  double size = fabs(x), term = 1, sum = 1;
  bool is_small = size < 20;
  for (double k = 1; fabs(term) > 1e-17 * sum && k < (is_small ? 64 : 40); k++) {
    term *= is_small ? size * size / (4 * k * (k + 1)) : ((2 * k - 1) * (2 * k - 1) - 4) / (8 * k * size);
    sum += term;
  }
  return copysign(is_small ? sum * size / 2 * exp(-size) : sum / (sqrt(2 * M_PI) * sqrt(size)), x);
}
