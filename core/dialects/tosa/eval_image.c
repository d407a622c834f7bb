// Resizing and Fourier transforms. Both compute in f64, which also holds resize's integer sums exactly.
#include "dialects/tosa/eval.h"

#include <math.h>

// An output row or column lies between two of the input, `past` of `unit` parts beyond the first.
typedef struct {
  size_t before, after;
  int64_t past, unit;
} Sample;

static Sample *samples_along(Interpreter *in, const ShapeQuery *q, uint32_t i) {
  int64_t count = q->out[0].sizes.items[i + 1], unit = size_in(q, 1, 2 * i);
  TosaRange image = {0, size_in(q, 0, i + 1) - 1};
  Sample *samples = TEMP(run_context(in), Sample, count);
  for (int64_t at = 0; at < count; at++) {
    int64_t position = either_size(static_add(static_mul(at, size_in(q, 1, 2 * i + 1)), size_in(q, 2, i)), 0);
    int64_t before = MIN(floor_div(position, unit), image.high);
    samples[at] = (Sample){tosa_clip(before, image), tosa_clip(before + 1, image), floor_mod(position, unit), unit};
  }
  return samples;
}

static size_t nearest(Sample sample) { return sample.past >= sample.unit - sample.past ? sample.after : sample.before; }

static bool resize_nearest(Interpreter *in, Datum *out, Datum *image, const Sample *rows, const Sample *columns) {
  const int64_t *sizes = out->shape.items, *strides = image->strides.items;
  int64_t count = out->count / sizes[3], *pixels = TEMP(run_context(in), int64_t, count), *pixel = pixels;
  for (int64_t batch = 0; batch < sizes[0]; batch++)
    for (const Sample *y = rows; y < rows + sizes[1]; y++)
      for (const Sample *x = columns; x < columns + sizes[2]; x++)
        *pixel++ = batch * strides[0] + nearest(*y) * strides[1] + nearest(*x) * strides[2];
  return move_elements(in, out, NULL, image, pixels, count, sizes[3]);
}

// Integer results are left scaled by both units.
static void resize_bilinear(Datum *out, const Datum *image, const Sample *rows, const Sample *columns, bool is_scaled) {
  const int64_t *sizes = out->shape.items;
  size_t channels = sizes[3], row = image->shape.items[2] * channels;
  double *to = (double *)out->data, whole = is_scaled ? 1 : 1 / ((double)rows->unit * columns->unit);
  for (int64_t batch = 0; batch < sizes[0]; batch++) {
    const double *from = (const double *)image->data + batch * image->shape.items[1] * row;
    for (const Sample *y = rows; y < rows + sizes[1]; y++) {
      const double *above = from + y->before * row, *below = from + y->after * row;
      double up = (y->unit - y->past) * whole, down = y->past * whole;
      for (const Sample *x = columns; x < columns + sizes[2]; x++) {
        double left = x->unit - x->past, right = x->past;
        for (size_t a = x->before * channels, b = x->after * channels, end = a + channels; a < end; a++, b++)
          *to++ = (above[a] * left + above[b] * right) * up + (below[a] * left + below[b] * right) * down;
      }
    }
  }
}

EVAL(tosa_resize, tosa_resize) {
  ShapeQuery q;
  if (!tosa_run_shapes(in, step->op, &q)) return false;
  bool is_bilinear = tosa_int_prop(step->op, "mode") == TOSA_BILINEAR;
  Datum *image = is_bilinear ? tosa_converted(in, input(in, 0), tosa_float(in, FLOAT_F64)) : input(in, 0);
  if (image && !image->is_dense) image = dense_copy(in, image);
  Datum *out = image ? new_array(in, image->element, q.out[0].sizes) : NULL;
  if (!out || !out->count) return tosa_give(in, step->op, out);
  const Sample *rows = samples_along(in, &q, 0), *columns = samples_along(in, &q, 1);
  if (!is_bilinear) return resize_nearest(in, out, image, rows, columns) && tosa_give(in, step->op, out);
  resize_bilinear(out, image, rows, columns, !is_float(input(in, 0)->element));
  return tosa_give(in, step->op, inherit_poison(in, out, DATUMS(image)));
}

static void swap_runs(double *a, double *b, size_t count) {
  for (size_t i = 0; i < count; i++) {
    double kept = a[i];
    a[i] = b[i], b[i] = kept;
  }
}

// The points of the unit circle that a transform of `length` turns by. Those on the axes are exact.
typedef struct {
  double cosine, sine;
} Turn;

static Turn *turns_for(Interpreter *in, size_t length, bool is_inverse) {
  Turn *turns = TEMP(run_context(in), Turn, length / 2);
  for (size_t i = 0; i < length / 2; i++) {
    double angle = (is_inverse ? 2 : -2) * M_PI * i / length;
    turns[i] = (Turn){4 * i == length ? 0 : cos(angle), sin(angle)};
  }
  return turns;
}

// The radix-2 transform of `length` points, each a run of `run` independent numbers.
static void transform(double *real, double *imaginary, size_t length, size_t run, const Turn *turns) {
  for (size_t i = 1, mirrored = 0; i < length; i++) {
    // Counts with the bits in reverse order.
    for (size_t bit = length / 2; !((mirrored ^= bit) & bit);) bit /= 2;
    if (i >= mirrored) continue;
    swap_runs(real + i * run, real + mirrored * run, run);
    swap_runs(imaginary + i * run, imaginary + mirrored * run, run);
  }
  for (size_t half = 1, spacing = length / 2; half < length; half *= 2, spacing /= 2) {
    for (size_t i = 0; i < length; i = (i + half + 1) & ~half) {
      Turn turn = turns[(i & (half - 1)) * spacing];
      for (size_t a = i * run, b = a + half * run, end = a + run; a < end; a++, b++) {
        double x = real[b] * turn.cosine - imaginary[b] * turn.sine,
               y = real[b] * turn.sine + imaginary[b] * turn.cosine;
        real[b] = real[a] - x, imaginary[b] = imaginary[a] - y;
        real[a] += x, imaginary[a] += y;
      }
    }
  }
}

// The inverse is not divided by the size.
EVAL(tosa_fft, tosa_fft2d, tosa_rfft2d) {
  Op *op = step->op;
  Type f64 = tosa_float(in, FLOAT_F64), element = input(in, 0)->element;
  Ints sizes, shape = input(in, 0)->shape;
  if (!tosa_result_sizes(in, op, &sizes)) return false;
  bool is_real = op_is(op, &tosa_rfft2d), is_inverse = !is_real && tosa_int_prop(op, "inverse");
  Datum *parts[] = {dense_copy(in, tosa_converted(in, input(in, 0), f64)),
                    dense_copy(in, is_real ? new_splat(in, f64, shape, NULL) : tosa_converted(in, input(in, 1), f64))};
  if (!parts[0] || !parts[1]) return false;
  size_t height = shape.items[1], width = shape.items[2], count = parts[0]->count;
  double *real = (double *)parts[0]->data, *imaginary = (double *)parts[1]->data;
  const Turn *across = turns_for(in, count ? width : 0, is_inverse),
             *down = turns_for(in, count ? height : 0, is_inverse);
  for (size_t row = 0; row < count; row += width) transform(real + row, imaginary + row, width, 1, across);
  for (size_t image = 0; image < count; image += height * width)
    transform(real + image, imaginary + image, height, width, down);
  for (uint32_t i = 0; i < 2; i++) {
    Datum *kept = view_slice(in, inherit_poison(in, parts[i], all_inputs(in)), INTS(0, 0, 0), sizes, (Ints){0});
    if (!set_result(in, i, tosa_converted(in, kept, element))) return false;
  }
  return true;
}
