// The shape rules of windows, products, transforms and resizing.
#include "dialects/tosa/hooks.h"

// Sets `count` to how many steps of `stride` cover `span`, and one.
static bool count_steps(ShapeQuery *q, int64_t span, int64_t stride, int64_t *count) {
  if (span == DYNAMIC || stride == DYNAMIC) return true;
  *count = static_add(span / stride, 1);
  return span % stride == 0 ||
         shape_error(q, "expected the extent %D to be wholly divisible by the stride %D", span, stride);
}

// Along spatial axis `i`, for a window that covers `reach` + 1 elements.
static bool count_windows(ShapeQuery *q, uint32_t i, int64_t reach, int64_t *count) {
  const int64_t *pad = tosa_ints_prop(q->op, "pad").items + 2 * i;
  int64_t padded = static_add(static_add(size_in(q, 0, i + 1), pad[0]), pad[1]);
  return count_steps(q, size_sub(size_sub(padded, 1), reach), tosa_ints_prop(q->op, "stride").items[i], count);
}

bool tosa_pool_shapes(ShapeQuery *q) {
  if (is_verifying_unranked(q)) return true;
  int64_t *out = ranked_result(q, 0, 4);
  Ints kernel = tosa_ints_prop(q->op, "kernel");
  out[0] = unchecked(q, size_in(q, 0, 0)), out[3] = unchecked(q, size_in(q, 0, 3));
  return count_windows(q, 0, kernel.items[0] - 1, &out[1]) && count_windows(q, 1, kernel.items[1] - 1, &out[2]);
}

// Along spatial axis `i` of a transposed convolution.
static bool spread_size(ShapeQuery *q, uint32_t i, int64_t window, int64_t *size) {
  const int64_t *pad = tosa_ints_prop(q->op, "out_pad").items + 2 * i;
  if (window != DYNAMIC && MIN(pad[0], pad[1]) <= -window)
    return shape_error(q, "expected out_pad to be greater than minus the kernel size %D", window);
  int64_t span = static_mul(size_sub(size_in(q, 0, i + 1), 1), tosa_ints_prop(q->op, "stride").items[i]);
  *size = static_add(static_add(span, static_add(pad[0], pad[1])), window);
  return true;
}

bool tosa_convolution_shapes(ShapeQuery *q) {
  bool is_depthwise = op_is(q->op, &tosa_depthwise_conv2d), is_transposed = op_is(q->op, &tosa_transpose_conv2d);
  uint32_t last = op_is(q->op, &tosa_conv3d) ? 4 : 3;
  if (is_verifying_unranked(q) && !is_transposed) return true;
  int64_t *out = ranked_result(q, 0, last + 1);
  for (uint32_t i = 0; i + 1 < last; i++) {
    int64_t window = size_in(q, 1, i + !is_depthwise);
    if (!at_run(q, window != 0, "a window that is not empty")) return false;
    if (is_transposed
            ? !spread_size(q, i, window, &out[i + 1])
            : !count_windows(q, i, static_mul(size_sub(window, 1), tosa_ints_prop(q->op, "dilation").items[i]),
                             &out[i + 1]))
      return false;
  }
  int64_t channels = size_in(q, 0, last), taken = size_in(q, 1, last - is_depthwise), bias = size_in(q, 2, 0);
  out[0] = unchecked(q, size_in(q, 0, 0));
  out[last] =
      unchecked(q, is_depthwise ? static_mul(either_size(channels, taken), size_in(q, 1, 3)) : size_in(q, 1, 0));
  // A bias of size 1 serves any number of channels.
  if (bias != 1) out[last] = either_size(out[last], bias);
  return at_run(q, channels == taken, "the input and the weights to have as many channels") &&
         at_run(q, bias == 1 || bias == out[last], "a bias for each output channel, or just one");
}

// [N, H, C] and [N, C, W] give [N, H, W].
bool tosa_matmul_shapes(ShapeQuery *q) {
  if (q->mode == SHAPES_VERIFY) return true;
  int64_t *out = ranked_result(q, 0, 3);
  out[0] = either_size(size_in(q, 0, 0), size_in(q, 1, 0)), out[1] = size_in(q, 0, 1), out[2] = size_in(q, 1, 2);
  return at_run(q, size_in(q, 0, 0) == size_in(q, 1, 0) && size_in(q, 0, 2) == size_in(q, 1, 1),
                "equal batch sizes and equal inner sizes");
}

// `blocks` is the last size of a tensor of scales, for `size` elements.
static bool count_blocks(ShapeQuery *q, int64_t size, int64_t *blocks) {
  int64_t block = tosa_int_prop(q->op, "block_size");
  if (size == DYNAMIC) return true;
  if (size % block) return shape_error(q, "expect the last size %D to be a multiple of the block size %D", size, block);
  return unify_size(q, blocks, size / block, "block count");
}

// [N, H, C] and [N or 1, W, C], each with its scales, give [N, H, W].
bool tosa_scaled_matmul_shapes(ShapeQuery *q) {
  int64_t *out = ranked_result(q, 0, 3), batch = size_in(q, 2, 0), depth = size_in(q, 0, 2), blocks = size_in(q, 1, 2);
  out[0] = size_in(q, 0, 0), out[1] = size_in(q, 0, 1), out[2] = size_in(q, 2, 1);
  return unify_size(q, &out[0], size_in(q, 1, 0), "batch") && unify_size(q, &batch, size_in(q, 3, 0), "batch") &&
         (batch == 1 || unify_size(q, &out[0], batch, "batch")) && unify_size(q, &out[1], size_in(q, 1, 1), "row") &&
         unify_size(q, &out[2], size_in(q, 3, 1), "column") && unify_size(q, &depth, size_in(q, 2, 2), "inner") &&
         unify_size(q, &blocks, size_in(q, 3, 2), "block count") && count_blocks(q, depth, &blocks);
}

bool tosa_block_cast_shapes(ShapeQuery *q) {
  q->out[0] = q->in[0];
  if (q->mode == SHAPES_VERIFY)
    q->out[0] = shape_of_type(
        tosa_refined_type(op_context(q->op), operand_type(q->op, 0), shape_of_type(result_type(q->op, 0))));
  Ints sizes = q->out[0].sizes;
  if (!q->out[0].is_ranked) return true;
  int64_t *scales = ranked_result(q, 1, sizes.count);
  if (q->op->operand_count == 2 && q->in[1].is_ranked) {
    if (q->in[1].sizes.count != sizes.count) return shape_error(q, "requires the data and the scales to have one rank");
    memcpy(scales, q->in[1].sizes.items, sizes.count * sizeof *scales);
  }
  for (uint32_t i = 0; i + 1 < sizes.count; i++)
    if (!unify_size(q, &scales[i], sizes.items[i], "data and scale")) return false;
  return count_blocks(q, sizes.items[sizes.count - 1], &scales[sizes.count - 1]);
}

bool tosa_fft_shapes(ShapeQuery *q) {
  bool is_real = op_is(q->op, &tosa_rfft2d);
  if (q->mode == SHAPES_VERIFY && !types_have_compatible_shapes(result_type(q->op, 0), result_type(q->op, 1)))
    return shape_error(q, "expected output shapes to match");
  if (!q->in[0].is_ranked) return true;
  int64_t *out = result_like(q, 0);
  for (uint32_t i = 1; i < 3; i++)
    if (out[i] != DYNAMIC && (!out[i] || out[i] & (out[i] - 1)))
      return shape_error(q, "expected height and width to be powers of two, got %D", out[i]);
  if (is_real && out[2] != DYNAMIC) out[2] = out[2] / 2 + 1;
  q->out[1] = is_real ? q->out[0] : q->in[1];
  return at_run(q, ints_equal(q->out[0].sizes, q->out[1].sizes), "real and imaginary parts of one shape");
}

// The scale is two fractions, for y and x.
bool tosa_resize_shapes(ShapeQuery *q) {
  Ints scale = q->in[1].sizes;
  for (uint32_t i = 0; i < scale.count; i++)
    if (scale.items[i] != DYNAMIC && scale.items[i] <= 0)
      return shape_error(q, "expect all scale values to be > 0, got %D", scale.items[i]);
  if (!q->in[0].is_ranked || is_verifying_unranked(q)) return true;
  int64_t *out = ranked_result(q, 0, 4);
  out[0] = unchecked(q, size_in(q, 0, 0)), out[3] = unchecked(q, size_in(q, 0, 3));
  for (uint32_t i = 0; i < 2; i++) {
    int64_t size = size_in(q, 0, i + 1), span = static_mul(size_sub(size, 1), scale.items[2 * i]);
    span = static_add(size_sub(span, size_in(q, 2, i)), size_in(q, 3, i));
    // A single row or column stretches to whatever size the result's type has.
    Type type = result_type(q->op, 0);
    if (size == 1 && is_ranked(type) && (q->mode == SHAPES_VERIFY || type_dim(type, i + 1) != DYNAMIC))
      out[i + 1] = type_dim(type, i + 1);
    else if (size == 1 && span != DYNAMIC && scale.items[2 * i + 1] != DYNAMIC)
      out[i + 1] = static_add(span / scale.items[2 * i + 1], 1);
    else if (!count_steps(q, span, scale.items[2 * i + 1], &out[i + 1])) return false;
    if (!at_run(q, size != 0, "an image that is not empty")) return false;
  }
  if (q->mode == SHAPES_INFER && (out[1] == DYNAMIC || out[2] == DYNAMIC)) q->out[0] = (TosaShape){0};
  return true;
}
