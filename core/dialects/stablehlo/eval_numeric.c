// Fourier transforms and triangular matrices. They compute in f64 and round once, at the end.
#include "dialects/stablehlo/eval.h"

#include <math.h>

typedef struct {
  double re, im;
} Complex;

static Complex times(Complex a, Complex b) { return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
static Complex conjugate(Complex a) { return (Complex){a.re, -a.im}; }

// exp(-2 pi i * part / whole), exact on the axes.
static Complex root_of_unity(int64_t part, int64_t whole) {
  double angle = 1.5707963267948966 * (double)(4 * part % whole) / (double)whole;
  Complex root = {cos(angle), -sin(angle)};
  for (int64_t quarter = 4 * part / whole; quarter--;) root = (Complex){root.im, -root.re};
  return root;
}

// A dense array of its own. Parts are converted as plain floats, which the kernels do in bulk.
static Datum *as_complex(Interpreter *in, Datum *array) {
  Context *ctx = run_context(in);
  Type wide = float_type(ctx, FLOAT_F64);
  Datum *out = array ? new_array(in, complex_type(ctx, wide), array->shape) : NULL;
  if (!out) return NULL;
  bool has_parts = is_complex(array->element);
  size_t count = (size_t)out->count;
  double *parts = (double *)out->data;
  convert_elements(ctx, wide, parts, has_parts ? array->element->type : array->element, elements(in, array),
                   count << has_parts);
  while (!has_parts && count--) {
    parts[2 * count] = parts[count];
    parts[2 * count + 1] = 0;
  }
  return inherit_poison(in, out, DATUMS(array));
}

// Rounds what as_complex gave, or a view of it, to the result's type.
static bool give_rounded(Interpreter *in, const Step *step, Datum *array) {
  Type element = hlo_expressed_type(element_type(result_type(step->op, 0)));
  Datum *out = (array = hlo_dense(in, array)) ? new_array(in, element, array->shape) : NULL;
  if (!out) return false;
  bool has_parts = is_complex(element);
  size_t count = (size_t)out->count;
  double *parts = (double *)array->data;
  for (size_t i = 0; !has_parts && i < count; i++) parts[i] = parts[2 * i];
  convert_elements(run_context(in), has_parts ? element->type : element, out->data, array->element->type, parts,
                   count << has_parts);
  return hlo_set_real_result(in, step, 0, inherit_poison(in, out, DATUMS(array)));
}

// A length that is no power of two becomes a convolution with a chirp, of a length that is (Bluestein's method).
typedef struct {
  size_t length, padded;
  Complex *roots, *chirp, *filter, *work;
} FftPlan;

static void transform_padded(const FftPlan *plan, Complex *x) {
  size_t n = plan->padded;
  for (size_t i = 1, reversed = 0; i < n; i++) {
    size_t bit = n / 2;
    for (; reversed & bit; bit /= 2) reversed ^= bit;
    reversed |= bit;
    if (i >= reversed) continue;
    Complex moved = x[i];
    x[i] = x[reversed];
    x[reversed] = moved;
  }
  for (size_t half = 1, stride = n / 2; half < n; half *= 2, stride /= 2)
    for (Complex *block = x; block < x + n; block += 2 * half)
      for (size_t k = 0; k < half; k++) {
        Complex even = block[k], odd = k ? times(block[half + k], plan->roots[k * stride]) : block[half];
        block[k] = (Complex){even.re + odd.re, even.im + odd.im};
        block[half + k] = (Complex){even.re - odd.re, even.im - odd.im};
      }
}

static FftPlan plan_fft(Context *ctx, size_t length) {
  FftPlan plan = {length, 1};
  bool needs_chirp = length & (length - 1);
  while (plan.padded < (needs_chirp ? 2 * length : length)) plan.padded *= 2;
  plan.roots = TEMP(ctx, Complex, plan.padded / 2);
  for (size_t k = 0; k < plan.padded / 2; k++) plan.roots[k] = root_of_unity(k, plan.padded);
  if (!needs_chirp) return plan;
  plan.chirp = TEMP(ctx, Complex, length);
  plan.filter = TEMP(ctx, Complex, plan.padded);
  plan.work = TEMP(ctx, Complex, plan.padded);
  for (size_t k = 0; k < length; k++) {
    plan.chirp[k] = root_of_unity((int64_t)k * k % (2 * length), 2 * length);
    plan.filter[k] = plan.filter[(plan.padded - k) % plan.padded] =
        (Complex){plan.chirp[k].re / plan.padded, -plan.chirp[k].im / plan.padded};
  }
  transform_padded(&plan, plan.filter);
  return plan;
}

static void transform_row(const FftPlan *plan, Complex *row) {
  if (!plan->chirp) {
    transform_padded(plan, row);
    return;
  }
  for (size_t k = 0; k < plan->padded; k++)
    plan->work[k] = k < plan->length ? times(row[k], plan->chirp[k]) : (Complex){0};
  transform_padded(plan, plan->work);
  for (size_t k = 0; k < plan->padded; k++) plan->work[k] = conjugate(times(plan->work[k], plan->filter[k]));
  transform_padded(plan, plan->work);
  for (size_t k = 0; k < plan->length; k++) row[k] = times(conjugate(plan->work[k]), plan->chirp[k]);
}

static Datum *transform_axis(Interpreter *in, Datum *array, uint32_t axis, bool is_inverse) {
  if (!array) return NULL;
  Ints order = hlo_dims_last(run_context(in), array->shape.count, INTS(axis));
  Datum *rows = as_complex(in, view_transposed(in, array, order));
  if (!rows) return NULL;
  FftPlan plan = plan_fft(run_context(in), (size_t)array->shape.items[axis]);
  for (Complex *row = (Complex *)rows->data; row < (Complex *)rows->data + rows->count; row += plan.length) {
    for (size_t k = 0; is_inverse && k < plan.length; k++) row[k] = conjugate(row[k]);
    transform_row(&plan, row);
    for (size_t k = 0; is_inverse && k < plan.length; k++)
      row[k] = (Complex){row[k].re / plan.length, -row[k].im / plan.length};
  }
  return hlo_untransposed(in, rows, order);
}

// The spectrum of a real signal mirrors itself, so its first half says everything.
static Datum *whole_spectrum(Interpreter *in, Datum *half, Ints shape) {
  half = as_complex(in, half);
  Datum *whole = half ? new_array(in, half->element, shape) : NULL;
  int64_t length = shape.items[shape.count - 1], kept = length / 2 + 1;
  for (int64_t i = 0; whole && i < whole->count; i++) {
    const Complex *row = (Complex *)half->data + i / length * kept;
    int64_t k = i % length;
    ((Complex *)whole->data)[i] = k < kept ? row[k] : conjugate(row[length - k]);
  }
  return inherit_poison(in, whole, DATUMS(half));
}

EVAL(hlo_fft, stablehlo_fft) {
  HloFft kind = (HloFft)hlo_int(step->op, "fft_type");
  Datum *array = input(in, 0);
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  if (!array->count) return set_result(in, 0, new_splat(in, result_type(step->op, 0), shape, NULL));
  for (uint32_t axis = shape.count - hlo_ints(step->op, "fft_length").count; axis < shape.count; axis++) {
    if (kind == HLO_IRFFT && axis + 1 == shape.count) array = whole_spectrum(in, array, shape);
    array = transform_axis(in, array, axis, kind == HLO_IFFT || kind == HLO_IRFFT);
  }
  array = view_slice(in, array, ints_filled(run_context(in), shape.count, 0), shape, (Ints){0});
  return give_rounded(in, step, array);
}

// start - the sum of a[k] * b[k], with b conjugated if `b_sign` is -1. For real numbers it is 0.
static Complex minus_dot(Complex start, const Complex *a, const Complex *b, size_t count, double b_sign) {
  size_t k = 0;
  // Summing in groups keeps the additions from waiting for each other.
  for (; !b_sign && k + 4 <= count; k += 4)
    start.re -=
        (a[k].re * b[k].re + a[k + 1].re * b[k + 1].re) + (a[k + 2].re * b[k + 2].re + a[k + 3].re * b[k + 3].re);
  for (; !b_sign && k < count; k++) start.re -= a[k].re * b[k].re;
  for (; k < count; k++) {
    Complex product = times(a[k], (Complex){b[k].re, b_sign * b[k].im});
    start = (Complex){start.re - product.re, start.im - product.im};
  }
  return start;
}

static Complex over(Complex a, Complex b) {
  if (b.im == 0) return (Complex){a.re / b.re, a.im / b.re};
  Complex product = times(a, conjugate(b));
  double norm = b.re * b.re + b.im * b.im;
  return (Complex){product.re / norm, product.im / norm};
}

static Datum *swap_last_two(Interpreter *in, Datum *array, bool swaps) {
  if (!array || !swaps) return array;
  return view_transposed(in, array, hlo_dims_last(run_context(in), array->shape.count, INTS(array->shape.count - 2)));
}

// Factors in place, reading and keeping the lower triangle. A matrix that is not positive definite gives NaNs.
static void factor_matrix(Complex *matrix, size_t n, bool is_complex) {
  for (size_t i = 0; i < n; i++) {
    Complex *row = matrix + i * n;
    for (size_t j = 0; j <= i; j++) {
      Complex rest = minus_dot(row[j], row, matrix + j * n, j, -is_complex);
      row[j] = j < i ? over(rest, matrix[j * n + j]) : (Complex){rest.re > 0 ? sqrt(rest.re) : NAN};
    }
    for (size_t j = i + 1; j < n; j++) row[j] = (Complex){0};
  }
}

EVAL(hlo_cholesky, stablehlo_cholesky) {
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  bool is_upper = !hlo_int(step->op, "lower");
  Datum *a = as_complex(in, swap_last_two(in, hlo_real_input(in, step, 0), is_upper));
  size_t n = (size_t)shape.items[shape.count - 1];
  if (!a || !spend_steps(in, (uint64_t)a->count * n / 4096)) return false;
  for (int64_t first = 0; first < a->count; first += n * n)
    factor_matrix((Complex *)a->data + first, n, is_complex(input(in, 0)->element));
  return give_rounded(in, step, swap_last_two(in, a, is_upper));
}

// Every form becomes matrix * x = b, with each b in a row.
EVAL(hlo_solve, stablehlo_triangular_solve) {
  enum { NO_TRANSPOSE = 1, ADJOINT = 3 };
  const Op *op = step->op;
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  int64_t transposition = hlo_int(op, "transpose_a");
  bool is_left = hlo_int(op, "left_side"), is_flipped = (transposition != NO_TRANSPOSE) == is_left;
  bool is_lower = hlo_int(op, "lower") != is_flipped, has_unit_diagonal = hlo_int(op, "unit_diagonal");
  Datum *a = as_complex(in, swap_last_two(in, input(in, 0), is_flipped)),
        *x = as_complex(in, swap_last_two(in, input(in, 1), is_left));
  if (!a || !x) return false;
  size_t n = (size_t)x->shape.items[shape.count - 1], per_matrix = (size_t)x->shape.items[shape.count - 2];
  if (!spend_steps(in, (uint64_t)x->count * n / 2048)) return false;
  Complex *matrices = (Complex *)a->data;
  for (int64_t i = 0; transposition == ADJOINT && i < a->count; i++) matrices[i] = conjugate(matrices[i]);
  for (size_t row = 0; n && row * n < (size_t)x->count; row++)
    for (size_t known = 0; known < n; known++) {
      size_t i = is_lower ? known : n - 1 - known, first = is_lower ? 0 : i + 1;
      Complex *solution = (Complex *)x->data + row * n, *equation = matrices + (row / per_matrix * n + i) * n;
      Complex rest =
          minus_dot(solution[i], equation + first, solution + first, known, is_complex(input(in, 0)->element));
      solution[i] = has_unit_diagonal ? rest : over(rest, equation[i]);
    }
  return give_rounded(in, step, swap_last_two(in, inherit_poison(in, x, DATUMS(a)), is_left));
}
