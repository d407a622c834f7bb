// Reductions and pooling.
#include "dialects/tosa/eval.h"

#include <math.h>

static bool prepare_combiner(Interpreter *in, const Op *op, Type element, KernelCall *call) {
  return kernel_prepare(call, run_context(in), &(KernelSpec){tosa_combiner(op), element, {element}}) ||
         unsupported(in, "it has no meaning for '%T'", element);
}

// Reducing the poison too keeps it to the results that it reaches.
static Datum *reduce_poison(Interpreter *in, Datum *reduced, Datum *source, int64_t axis) {
  Type truth = int_type(run_context(in), 1);
  const uint8_t *poison = poison_mask(in, source);
  KernelCall any;
  if (poison && kernel_prepare(&any, run_context(in), &(KernelSpec){KERNEL_OR, truth, {truth}}))
    reduce_axes(&any, writable_poison(in, reduced), poison, source->shape, INTS(axis), true);
  return reduced;
}

// A sum starts from 0 and a product from 1. The others may meet their first element twice, so they start from that.
EVAL(tosa_reduce, tosa_reduce_all, tosa_reduce_any, tosa_reduce_max, tosa_reduce_min, tosa_reduce_product,
     tosa_reduce_sum) {
  Op *op = step->op;
  Ints sizes;
  KernelCall combine;
  bool is_sum = op_is(op, &tosa_reduce_sum), is_product = op_is(op, &tosa_reduce_product);
  Type element = input(in, 0)->element;
  if (is_sum && is_float_kind(element, FLOAT_BF16)) element = tosa_float(in, FLOAT_F32);
  Datum *source = tosa_converted(in, input(in, 0), element);
  if (!source || !tosa_result_sizes(in, op, &sizes) || !prepare_combiner(in, op, element, &combine)) return false;
  Ints origin = {TEMP(run_context(in), int64_t, sizes.count), sizes.count};
  Datum *reduced = new_array(in, element, sizes);
  if (!copy_into(in, reduced,
                 is_sum || is_product ? tosa_converted(in, new_int(in, tosa_i64(in), is_product), element)
                                      : view_slice(in, source, origin, sizes, (Ints){0})))
    return false;
  int64_t axis = tosa_int_prop(op, "axis");
  reduce_axes(&combine, reduced->data, elements(in, source), source->shape, INTS(axis), false);
  return tosa_give(in, op, reduce_poison(in, reduced, source, axis));
}

// An integer that ranks as the f64 with these bits does.
static int64_t float_rank(int64_t bits, int64_t rank_of_nan) {
  int64_t magnitude = bits & INT64_MAX;
  return magnitude > 0x7FFll << 52 ? rank_of_nan : bits < 0 ? -magnitude : magnitude;
}

EVAL(tosa_argmax, tosa_argmax) {
  Ints sizes;
  if (!tosa_result_sizes(in, step->op, &sizes)) return false;
  bool is_real = is_float(input(in, 0)->element);
  Datum *source = tosa_converted(in, input(in, 0), is_real ? tosa_float(in, FLOAT_F64) : tosa_i64(in));
  Datum *found = source ? new_array(in, tosa_i64(in), sizes) : NULL;
  if (!found) return false;
  int64_t axis = tosa_int_prop(step->op, "axis"), *out = (int64_t *)found->data;
  int64_t rank_of_nan = tosa_int_prop(step->op, "nan_mode") == TOSA_IGNORE ? INT64_MIN : INT64_MAX;
  size_t length = source->shape.items[axis], inner = shape_size(SLICE(sizes, axis, sizes.count - axis));
  const int64_t *values = elements(in, source);
  int64_t *best = TEMP(run_context(in), int64_t, inner);
  for (int64_t *end = out + found->count; out < end; out += inner) {
    for (size_t i = 0; i < length; i++, values += inner) {
      for (size_t j = 0; j < inner; j++) {
        int64_t rank = is_real ? float_rank(values[j], rank_of_nan) : values[j];
        if (!i || rank > best[j]) best[j] = rank, out[j] = i;
      }
    }
  }
  return tosa_give(in, step->op, reduce_poison(in, found, source, axis));
}

// The windows along one axis of an image.
typedef struct {
  int64_t size, count, window, stride, padding;
} PoolAxis;

static PoolAxis pool_axis(const Op *op, Ints input, Ints output, uint32_t i) {
  return (PoolAxis){input.items[i + 1], output.items[i + 1], tosa_ints_prop(op, "kernel").items[i],
                    tosa_ints_prop(op, "stride").items[i], tosa_ints_prop(op, "pad").items[2 * i]};
}

// The positions of the image that a window covers, from `low` up to `high`.
static TosaRange covered(const PoolAxis *axis, int64_t window) {
  int64_t start = window * axis->stride - axis->padding;
  return (TosaRange){MAX(start, 0), MIN(start + axis->window, axis->size)};
}

// Combines one row of the image into one row of windows: a kernel run for each place in the window.
static void pool_row(const KernelCall *combine, const PoolAxis *x, int64_t channels, char *out, const char *row,
                     char *spare) {
  size_t pixel = channels * combine->result.size;
  for (int64_t shift = -x->padding; shift < x->window - x->padding; shift++) {
    int64_t first = MAX(ceil_div(-shift, x->stride), 0), end = MIN(ceil_div(x->size - shift, x->stride), x->count);
    if (first >= end) continue;
    const char *from = row + (first * x->stride + shift) * pixel;
    if (x->stride > 1 && end - first > 1) {
      copy_strided(spare, NULL, from, INTS(x->stride * channels, 1).items, INTS(end - first, channels),
                   combine->result.size);
      from = spare;
    }
    char *to = out + first * pixel;
    kernel_run(combine, to, &(KernelInputs){{to, from}}, (end - first) * channels, NULL);
  }
}

// Combines each window, in row-major order, into `initial`, whose type the image is converted to.
static Datum *pool(Interpreter *in, Op *op, Datum *initial) {
  Ints sizes;
  KernelCall combine;
  if (!initial || !tosa_result_sizes(in, op, &sizes) || !prepare_combiner(in, op, initial->element, &combine))
    return NULL;
  Datum *image = tosa_converted(in, input(in, 0), initial->element);
  Datum *pooled = image ? new_array(in, initial->element, sizes) : NULL;
  if (!copy_into(in, pooled, initial)) return NULL;
  if (!pooled->count) return pooled;
  PoolAxis y = pool_axis(op, image->shape, sizes, 0), x = pool_axis(op, image->shape, sizes, 1);
  if (!spend_steps(in, x.window) || !tosa_spend(in, pooled->count, static_mul(MIN(y.window, y.size), x.window)))
    return NULL;
  int64_t channels = sizes.items[3];
  size_t image_row = x.size * channels * image->size, pooled_row = x.count * channels * image->size;
  const char *rows = elements(in, image);
  char *out = pooled->data, *spare = TEMP(run_context(in), char, pooled_row);
  for (int64_t batch = 0; batch < sizes.items[0]; batch++, rows += y.size * image_row)
    for (int64_t window = 0; window < y.count; window++, out += pooled_row)
      for (TosaRange span = covered(&y, window); span.low < span.high; span.low++)
        pool_row(&combine, &x, channels, out, rows + span.low * image_row, spare);
  return inherit_poison(in, pooled, DATUMS(image));
}

// Narrow floats are compared as f32, since not all of them have an infinity to start from.
EVAL(tosa_max_pool2d, tosa_max_pool2d) {
  Type element = input(in, 0)->element;
  Datum *lowest = NULL;
  if (is_float(element))
    lowest = new_float(in, type_width(element) < 32 ? tosa_float(in, FLOAT_F32) : element,
                       tosa_int_prop(step->op, "nan_mode") == TOSA_IGNORE ? NAN : -INFINITY);
  else if (tosa_expect_integers(in, element, 64))
    lowest =
        new_int(in, element, stores_signed(element) && type_width(element) ? 1ull << (type_width(element) - 1) : 0);
  return tosa_give(in, step->op, pool(in, step->op, lowest));
}

// How many elements of the image each window holds, in the shape [1, OH, OW, 1].
static Datum *count_covered(Interpreter *in, const Op *op, Ints sizes) {
  PoolAxis y = pool_axis(op, input(in, 0)->shape, sizes, 0), x = pool_axis(op, input(in, 0)->shape, sizes, 1);
  Datum *counts = new_array(in, tosa_i64(in), INTS(1, y.count, x.count, 1));
  for (size_t i = 0; counts && i < (size_t)counts->count; i++) {
    TosaRange rows = covered(&y, i / (size_t)x.count), columns = covered(&x, i % (size_t)x.count);
    ((int64_t *)counts->data)[i] = MAX((rows.high - rows.low) * (columns.high - columns.low), 1);
  }
  return counts;
}

// Integers are divided by multiplying with a 31-bit reciprocal.
static void average_integers(Datum *sums, const Datum *counts, int64_t from_zero, int64_t to_zero, TosaRange range) {
  int32_t *sum = (int32_t *)sums->data, *end = sum + sums->count;
  for (size_t window = 0; sum < end; window = (window + 1) % (size_t)counts->count) {
    int64_t count = ((const int64_t *)counts->data)[window];
    uint32_t bits = bit_length_128(count - 1);
    int64_t reciprocal = (((1ll << 30) + 1) << bits) / count;
    for (int32_t *last = sum + sums->shape.items[3]; sum < last; sum++)
      *sum = (int32_t)tosa_clip(tosa_scale(*sum - count * from_zero, reciprocal, 30 + bits, false) + to_zero, range);
  }
}

EVAL(tosa_avg_pool2d, tosa_avg_pool2d) {
  Op *op = step->op;
  Type accumulator = op_prop(op, "acc_type"), element = stored_element(result_type(op, 0));
  int64_t from_zero, to_zero;
  if (!tosa_read_zero_point(in, 1, &from_zero) || !tosa_read_zero_point(in, 2, &to_zero)) return false;
  if (is_float_kind(input(in, 0)->element, FLOAT_F64)) accumulator = input(in, 0)->element;
  Datum *sums = pool(in, op, new_splat(in, accumulator, (Ints){0}, NULL));
  Datum *counts = sums ? count_covered(in, op, sums->shape) : NULL;
  if (!counts) return false;
  if (is_float(accumulator))
    return tosa_give(in, op,
                     apply_kernel(in, KERNEL_DIV, accumulator, DATUMS(sums, tosa_converted(in, counts, accumulator))));
  if (!tosa_expect_integers(in, accumulator, 32) || !tosa_expect_integers(in, input(in, 0)->element, 32) ||
      !tosa_expect_integers(in, element, 32))
    return false;
  average_integers(sums, counts, from_zero, to_zero, tosa_range(type_width(element), is_unsigned(element)));
  return tosa_give(in, op, sums);
}
