// Kernels on whole arrays. Strides count elements, and may be zero or negative. The caller has checked that every
// index stays inside its array. An empty shape is one element; a size of 0 is fine.
#pragma once

#include "kernels/kernel.h"

// Fills `strides` for a row-major array.
void row_major_strides(Ints shape, int64_t *strides);

void fill_elements(void *to, const void *element, uint32_t element_size, size_t count);

// Every transpose, broadcast, slice, reversal and insertion. Null strides are row-major. The arrays do not overlap.
void copy_strided(void *to, const int64_t *to_strides, const void *from, const int64_t *from_strides, Ints shape,
                  uint32_t element_size);

// out = combine(out, element), over the `axes` of a row-major array, in row-major order. `out` has the other axes and
// holds the initial values. Where the result depends on the order, `may_reorder` allows a faster one, which is the
// same on every host. All of `combine`'s types are the same.
Faults reduce_axes(const KernelCall *combine, void *out, const void *in, Ints shape, Ints axes, bool may_reorder);

// One loop of a contraction, with its stride in each array. A loop whose `out` stride is 0 is summed over.
typedef struct {
  int64_t size, lhs, rhs, out;
} ContractionLoop;
typedef LIST(ContractionLoop) ContractionLoops;

// One factor. Its elements are converted to the accumulator's type, and then lose `zero_point`.
typedef struct {
  Type element;
  const void *data;
  bool is_unsigned; // reads signless integers as unsigned
  int64_t zero_point;
} Factor;

// What contractions and convolutions have in common: out = sum of lhs * rhs.
typedef struct {
  Factor lhs, rhs;
  Type out_element;
  void *out;
  // Each product and each partial sum is rounded to this type, and the total is converted to `out_element`. Null picks
  // f32 for a narrower float, and otherwise `out_element`. On i1, the sum is "or".
  Type accumulator;
  bool adds_to_out; // sums start from what `out` holds rather than from zero
} Products;

// Any batched matrix product, in any layout. Sums run in the order of the loops, the last being innermost, so the
// result is bit for bit that of the plain loop nest. Strides of a factor may overlap, as in an unpadded convolution.
// Different points of the loops that are not summed name different elements of `out`.
void contract(Context *ctx, const Products *products, ContractionLoops loops);

// One spatial dimension of a convolution. The input is dilated, then padded with zeros (or cut, if that is negative)
// at the low end, and at the high end as far as `out_size` needs.
typedef struct {
  int64_t input_size, window_size, out_size;
  int64_t input_stride, window_stride, out_stride; // of the arrays
  int64_t step, input_dilation, window_dilation, low_padding;
  bool is_reversed; // the window
} SpatialAxis;

// The input is `lhs` and the weights are `rhs`.
typedef struct {
  int64_t batch;                        // of the output; the input has `batch_groups` times as many
  int64_t in_features;                  // of the weights; the input has `feature_groups` times as many
  int64_t out_features;                 // of all groups together
  int64_t feature_groups, batch_groups; // at least 1, and not both more
  int64_t input_batch_stride, input_feature_stride;
  int64_t weight_in_stride, weight_out_stride;
  int64_t out_batch_stride, out_feature_stride;
  const SpatialAxis *axes;
  uint32_t axis_count;
} Convolution;

// Sums over the window in row-major order, with the input features innermost.
void convolve(Context *ctx, const Products *products, const Convolution *convolution);
