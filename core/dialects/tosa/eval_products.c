// Matrix products and convolutions, and the block-scaled formats that feed them.
#include "dialects/tosa/eval.h"
#include "number/float_largest.h"

#include <math.h>

static Factor factor_of(Interpreter *in, Datum *array, int64_t zero_point) {
  return (Factor){array->element, elements(in, array), .zero_point = zero_point};
}

// The first two operands, less the zero points at `first_zero_point`, with a new result to sum into.
static Datum *start_products(Interpreter *in, Op *op, uint32_t first_zero_point, Products *products) {
  Ints sizes;
  int64_t left, right;
  if (!tosa_result_sizes(in, op, &sizes) || !tosa_read_zero_point(in, first_zero_point, &left) ||
      !tosa_read_zero_point(in, first_zero_point + 1, &right))
    return NULL;
  Datum *out = new_array(in, result_type(op, 0), sizes);
  if (out)
    *products =
        (Products){factor_of(in, input(in, 0), left), factor_of(in, input(in, 1), right), out->element, out->data};
  return inherit_poison(in, out, DATUMS(input(in, 0), input(in, 1)));
}

// [N, H, C] times [N or 1, C, W], or times the transpose of [N or 1, W, C].
static bool multiply_batches(Interpreter *in, const Products *products, Ints out, Ints right, bool is_transposed) {
  int64_t height = out.items[1], width = out.items[2], depth = right.items[1 + is_transposed];
  if (!tosa_spend(in, shape_size(out), depth)) return false;
  contract(run_context(in), products,
           LIST_OF(ContractionLoops, ContractionLoop,
                   {out.items[0], height * depth, right.items[0] == 1 ? 0 : depth * width, height * width},
                   {height, depth, 0, width}, {width, 0, is_transposed ? depth : 1, 1},
                   {depth, 1, is_transposed ? 1 : width, 0}));
  return true;
}

// It sums in the result's type. TOSA has no bf16 result, so that one gets f32 sums, as in HLO.
EVAL(tosa_matmul, tosa_matmul) {
  Products products;
  Datum *out = start_products(in, step->op, 2, &products);
  if (!out) return false;
  if (!is_float_kind(out->element, FLOAT_BF16)) products.accumulator = out->element;
  return multiply_batches(in, &products, out->shape, input(in, 1)->shape, false) && set_result(in, 0, out);
}

// A transposed convolution is a plain one of the dilated input with the reversed window.
static void set_geometry(const Op *op, uint32_t i, SpatialAxis *axis) {
  int64_t stride = tosa_ints_prop(op, "stride").items[i];
  axis->is_reversed = op_is(op, &tosa_transpose_conv2d);
  axis->step = axis->is_reversed ? 1 : stride;
  axis->input_dilation = axis->is_reversed ? stride : 1;
  axis->window_dilation = axis->is_reversed ? 1 : tosa_ints_prop(op, "dilation").items[i];
  axis->low_padding = axis->is_reversed ? axis->window_size - 1 + tosa_ints_prop(op, "out_pad").items[2 * i]
                                        : tosa_ints_prop(op, "pad").items[2 * i];
}

EVAL(tosa_convolution, tosa_conv2d, tosa_conv3d, tosa_depthwise_conv2d, tosa_transpose_conv2d) {
  Context *ctx = run_context(in);
  Products products;
  Datum *out = start_products(in, step->op, 3, &products);
  if (!out) return false;
  if (!out->count) return set_result(in, 0, out);
  if (!tosa_spend(in, out->count, input(in, 1)->count / out->shape.items[out->shape.count - 1])) return false;
  Ints image = input(in, 0)->shape, weights = input(in, 1)->shape;
  const int64_t *image_strides = dense_strides(ctx, image).items, *weight_strides = dense_strides(ctx, weights).items;
  bool is_depthwise = op_is(step->op, &tosa_depthwise_conv2d);
  uint32_t last = image.count - 1;
  SpatialAxis axes[3];
  for (uint32_t i = 1; i < last; i++) {
    uint32_t window = i - is_depthwise;
    axes[i - 1] = (SpatialAxis){image.items[i],   weights.items[window],  out->shape.items[i],
                                image_strides[i], weight_strides[window], out->strides.items[i]};
    set_geometry(step->op, i - 1, &axes[i - 1]);
  }
  // No accumulator type is wide enough for f64, which only MLIR allows here.
  if (!is_float_kind(out->element, FLOAT_F64)) products.accumulator = op_prop(step->op, "acc_type");
  convolve(ctx, &products,
           &(Convolution){.batch = image.items[0],
                          .in_features = is_depthwise ? 1 : image.items[last],
                          .out_features = out->shape.items[last],
                          .feature_groups = is_depthwise ? image.items[last] : 1,
                          .batch_groups = 1,
                          .input_batch_stride = image_strides[0],
                          .input_feature_stride = 1,
                          .weight_in_stride = 1,
                          .weight_out_stride = is_depthwise ? 1 : weight_strides[0],
                          .out_batch_stride = out->strides.items[0],
                          .out_feature_stride = 1,
                          .axes = axes,
                          .axis_count = last - 1});
  return set_result(
      in, 0, apply_kernel(in, KERNEL_ADD, out->element, DATUMS(out, tosa_converted(in, input(in, 2), out->element))));
}

enum { MXINT8_ONE = 64 };

static bool holds_mxint8(const Value *value) { return term_has_def(element_type(value->type), &tosa_mxint8_term); }

// The array as f32, with a row for each block.
static Datum *as_blocks(Interpreter *in, Datum *array, int64_t block_size) {
  return view_reshaped(in, tosa_converted(in, array, tosa_float(in, FLOAT_F32)),
                       INTS(array->count / block_size, block_size));
}

// The f32 values of the operand at `index`, whose scales follow it.
static Datum *unscaled(Interpreter *in, const Op *op, uint32_t index) {
  Type f32 = tosa_float(in, FLOAT_F32);
  Datum *values = as_blocks(in, input(in, index), tosa_int_prop(op, "block_size"));
  if (holds_mxint8(operand(op, index)))
    values = apply_kernel(in, KERNEL_MUL, f32, DATUMS(values, new_float(in, f32, 1.0 / MXINT8_ONE)));
  values = apply_kernel(in, KERNEL_MUL, f32, DATUMS(values, as_blocks(in, input(in, index + 1), 1)));
  return view_reshaped(in, values, input(in, index)->shape);
}

EVAL(tosa_cast_from_block_scaled, tosa_cast_from_block_scaled) {
  Ints sizes;
  return tosa_result_sizes(in, step->op, &sizes) && tosa_give(in, step->op, unscaled(in, step->op, 0));
}

EVAL(tosa_matmul_t_block_scaled, tosa_matmul_t_block_scaled) {
  Ints sizes;
  if (!tosa_result_sizes(in, step->op, &sizes)) return false;
  Datum *left = unscaled(in, step->op, 0), *right = left ? unscaled(in, step->op, 2) : NULL;
  Datum *out = right ? new_array(in, right->element, sizes) : NULL;
  if (!out) return false;
  return multiply_batches(in, &(Products){factor_of(in, left, 0), factor_of(in, right, 0), out->element, out->data},
                          sizes, right->shape, true) &&
         tosa_give(in, step->op, inherit_poison(in, out, DATUMS(left, right)));
}

// Half way from an element's largest value to the next, where rounding starts to overflow.
static double overflow_threshold(Type element) {
  if (!is_float(element)) return 127.5 / MXINT8_ONE;
  double largest = float_largest(element->variant);
  return largest + ldexp(1, ilogb(largest) - float_formats[element->variant].precision);
}

// The least power of two that keeps the block from overflowing. In f8E4M3FN the threshold itself rounds down.
static float block_scale(const float *block, size_t size, Type element) {
  enum { WIDEST_EXPONENT = 127 };
  float largest = 0;
  for (size_t i = 0; i < size; i++) {
    if (!isfinite(block[i])) return NAN;
    largest = MAX(largest, fabsf(block[i]));
  }
  int exponent = -WIDEST_EXPONENT;
  if (largest && frexp(largest / overflow_threshold(element), &exponent) == 0.5)
    exponent -= is_float_kind(element, FLOAT_F8E4M3FN);
  return (float)ldexp(1, MAX(-WIDEST_EXPONENT, MIN(exponent, WIDEST_EXPONENT)));
}

EVAL(tosa_cast_to_block_scaled, tosa_cast_to_block_scaled) {
  Op *op = step->op;
  Type f32 = tosa_float(in, FLOAT_F32);
  ShapeQuery q;
  if (!tosa_run_shapes(in, op, &q)) return false;
  size_t size = tosa_int_prop(op, "block_size");
  Datum *blocks = as_blocks(in, input(in, 0), size), *scales = blocks ? new_array(in, f32, q.out[1].sizes) : NULL;
  if (!scales) return false;
  const float *values = elements(in, blocks);
  for (size_t i = 0; i < (size_t)scales->count; i++)
    ((float *)scales->data)[i] = block_scale(values + i * size, size, element_type(result_type(op, 0)));
  blocks =
      apply_kernel(in, KERNEL_DIV, f32, DATUMS(blocks, as_blocks(in, inherit_poison(in, scales, DATUMS(blocks)), 1)));
  if (holds_mxint8(result(op, 0)))
    blocks = apply_kernel(in, KERNEL_MUL, f32, DATUMS(blocks, new_float(in, f32, MXINT8_ONE)));
  return tosa_give(in, op, view_reshaped(in, blocks, q.out[0].sizes)) &&
         set_result(in, 1, tosa_converted(in, scales, element_type(result_type(op, 1))));
}
