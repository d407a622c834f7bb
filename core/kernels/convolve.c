// A convolution is a contraction over its input, once that is dilated and padded.
#include "kernels/array.h"

// Sizes that overflow become one that no allocation can serve.
static int64_t saturating_multiply_add(int64_t a, int64_t b, int64_t c) {
  const int64_t too_large = (int64_t)1 << 40;
  int64_t value;
  return checked_mul(a, b, &value) && checked_add(value, c, &value) ? MIN(value, too_large) : too_large;
}

// How far the windows reach into the padded input.
static int64_t extent_of(const SpatialAxis *axis) {
  int64_t window = saturating_multiply_add(axis->window_size - 1, axis->window_dilation, 1);
  return saturating_multiply_add(axis->out_size - 1, axis->step, window);
}

static bool needs_padding(const Convolution *c) {
  bool needs = false;
  for (const SpatialAxis *axis = c->axes; c->axis_count && axis < c->axes + c->axis_count; axis++) {
    if (!axis->out_size || !axis->window_size) return false;
    needs |= axis->low_padding || axis->input_dilation != 1 || extent_of(axis) > axis->input_size;
  }
  return needs && c->batch && c->in_features && c->out_features;
}

// The strides of the input: its batch, its spatial axes, then its features.
static Ints input_strides(Context *ctx, const Convolution *c) {
  Ints strides = {0};
  PUSH(ctx, strides, c->input_batch_stride);
  for (uint32_t i = 0; i < c->axis_count; i++) PUSH(ctx, strides, c->axes[i].input_stride);
  PUSH(ctx, strides, c->input_feature_stride);
  return strides;
}

// Lays out the padded input with its features innermost only if they were so. Gives its size.
static int64_t padded_strides(const Convolution *c, int64_t *strides) {
  int64_t features = c->in_features * c->feature_groups, count = 1;
  bool has_features_last = c->input_feature_stride == 1;
  if (has_features_last) count = features;
  for (uint32_t i = c->axis_count; i-- > 0;) {
    strides[1 + i] = count;
    count = saturating_multiply_add(count, extent_of(&c->axes[i]), 0);
  }
  strides[1 + c->axis_count] = has_features_last ? 1 : count;
  strides[0] = has_features_last ? count : saturating_multiply_add(count, features, 0);
  return saturating_multiply_add(strides[0], c->batch * c->batch_groups, 0);
}

// A heap block. Sets `strides` to its own.
static void *padded_input(Context *ctx, const Factor *input, const Convolution *c, int64_t *strides) {
  uint32_t size = element_size(input->element), rank = c->axis_count + 2;
  Ints from_strides = input_strides(ctx, c), shape = {TEMP(ctx, int64_t, rank), rank, 0};
  int64_t count = padded_strides(c, strides), *to_strides = TEMP(ctx, int64_t, rank), from = 0, to = 0;
  char *padded = heap_alloc(&ctx->memory, (uint64_t)count * size), *zero = TEMP(ctx, char, size);
  convert_elements(ctx, input->element, zero, int_type(ctx, 64), &input->zero_point, 1);
  fill_elements(padded, zero, size, (size_t)count);
  memcpy(to_strides, strides, rank * sizeof(int64_t));
  shape.items[0] = c->batch * c->batch_groups;
  shape.items[rank - 1] = c->in_features * c->feature_groups;
  for (uint32_t i = 0; i < c->axis_count; i++) {
    // The elements from `first` to `last` land inside the extent.
    const SpatialAxis *axis = &c->axes[i];
    int64_t room;
    if (!checked_sub(extent_of(axis) - 1, axis->low_padding, &room)) return padded;
    int64_t first = MAX(ceil_div(-axis->low_padding, axis->input_dilation), 0);
    int64_t last = MIN(floor_div(room, axis->input_dilation), axis->input_size - 1);
    if (last < first) return padded;
    shape.items[1 + i] = last - first + 1;
    from += first * axis->input_stride;
    to += (first * axis->input_dilation + axis->low_padding) * strides[1 + i];
    if (last > first) to_strides[1 + i] *= axis->input_dilation;
  }
  copy_strided(padded + to * size, to_strides, (const char *)input->data + from * size, from_strides.items, shape,
               size);
  return padded;
}

// The stride of a loop that takes no step does not matter, and may be too large to compute.
static int64_t scaled_stride(int64_t size, int64_t stride, int64_t factor) {
  return size > 1 ? (int64_t)((uint64_t)stride * (uint64_t)factor) : 0;
}

void convolve(Context *ctx, const Products *given, const Convolution *c) {
  Arena mark = scratch_mark(&ctx->memory);
  Products products = *given;
  int64_t *strides = input_strides(ctx, c).items, weight_start = 0;
  void *padded = needs_padding(c) ? padded_input(ctx, &given->lhs, c, strides) : NULL;
  if (padded) products.lhs.data = padded;

  int64_t groups = c->feature_groups * c->batch_groups, per_group = c->out_features / groups;
  int64_t batch_stride = strides[0], feature_stride = strides[1 + c->axis_count];
  int64_t group_stride = c->batch_groups > 1 ? c->batch * batch_stride : c->in_features * feature_stride;
  ContractionLoops loops = {0};
  PUSH(ctx, loops, {c->batch, batch_stride, 0, c->out_batch_stride});
  PUSH(ctx, loops, {groups, group_stride, per_group * c->weight_out_stride, per_group * c->out_feature_stride});
  PUSH(ctx, loops, {per_group, 0, c->weight_out_stride, c->out_feature_stride});
  bool has_results = c->batch && per_group;
  for (uint32_t i = 0; i < c->axis_count; i++) {
    const SpatialAxis *axis = &c->axes[i];
    has_results &= axis->out_size > 0;
    if (axis->is_reversed && axis->window_size) weight_start += (axis->window_size - 1) * axis->window_stride;
    PUSH(ctx, loops, {axis->out_size, scaled_stride(axis->out_size, strides[1 + i], axis->step), 0, axis->out_stride});
    PUSH(ctx, loops,
         {axis->window_size, scaled_stride(axis->window_size, strides[1 + i], axis->window_dilation),
          axis->is_reversed ? -axis->window_stride : axis->window_stride, 0});
  }
  PUSH(ctx, loops, {c->in_features, feature_stride, c->weight_in_stride, 0});
  if (weight_start) products.rhs.data = (const char *)given->rhs.data + weight_start * element_size(given->rhs.element);
  if (has_results) contract(ctx, &products, loops);
  if (padded) heap_free(&ctx->memory, padded);
  scratch_release(&ctx->memory, mark);
}
