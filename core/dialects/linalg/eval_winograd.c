// Winograd's transforms. Each multiplies tiles by a fixed matrix along the height and along the width. The matrices may
// be scaled in many ways that give the same convolution; these are scaled as in MLIR's decomposition.
#include "dialects/common/mixed.h"
#include "dialects/linalg/eval.h"

typedef enum { OF_FILTER, OF_INPUT, OF_OUTPUT } Transform;

typedef struct {
  int8_t denominator, rows[6][6];
} Matrix;

// clang-format off
// For F(2, 3), F(4, 3) and F(2, 5), by Transform.
static const Matrix matrices[3][3] = {
    {{2,  {{-2, 0, 0}, {1, -1, 1}, {1, 1, 1}, {0, 0, 2}}},
     {1,  {{-1, 0, 1, 0}, {0, -1, 1, 0}, {0, 1, 1, 0}, {0, -1, 0, 1}}},
     {1,  {{1, 1, 1, 0}, {0, -1, 1, 1}}}},
    {{12, {{12, 0, 0}, {-4, 4, -4}, {-4, -4, -4}, {1, -2, 4}, {1, 2, 4}, {0, 0, 12}}},
     {16, {{4, 0, -5, 0, 1, 0}, {0, 4, -4, -1, 1, 0}, {0, -4, -4, 1, 1, 0},
           {0, 4, -2, -4, 2, 0}, {0, -4, -2, 4, 2, 0}, {0, 4, 0, -5, 0, 1}}},
     {1,  {{4, 8, 8, 4, 4, 0}, {0, -8, 8, -8, 8, 0}, {0, 8, 8, 16, 16, 0}, {0, -8, 8, -32, 32, 16}}}},
    {{60, {{60, 0, 0, 0, 0}, {10, -10, 10, -10, 10}, {-10, -10, -10, -10, -10},
           {-16, 8, -4, 2, -1}, {1, 2, 4, 8, 16}, {0, 0, 0, 0, 60}}},
     {16, {{2, 3, -4, -3, 2, 0}, {0, 2, 1, -5, 2, 0}, {0, -2, -5, -1, 2, 0},
           {0, 4, -2, -4, 2, 0}, {0, -2, -4, 2, 4, 0}, {0, 2, 3, -4, -3, 2}}},
     {1,  {{8, 16, 16, 32, 16, 0}, {0, -16, 16, -16, 32, 8}}}},
};
// clang-format on

// Multiplies along `axis` by the first `row_count` rows of the matrix.
static Datum *multiply_along(Interpreter *in, const Matrix *matrix, int64_t row_count, Datum *source, uint32_t axis) {
  Context *ctx = run_context(in);
  Type type = source->element;
  Ints shape = ints_copy(ctx, source->shape);
  shape.items[axis] = row_count;
  Datum *weights = new_array(in, type, INTS(6, 6)), *product = new_array(in, type, shape);
  if (!weights || !product) return NULL;
  for (uint32_t i = 0; i < 36; i++) {
    const int8_t *row = matrix->rows[i / 6];
    Attr weight = float_attr(ctx, type, (double)row[i % 6] / matrix->denominator);
    memcpy(weights->data + i * weights->size, weight->data, weights->size);
  }
  ContractionLoops loops = {0};
  for (uint32_t dim = 0; dim < shape.count; dim++)
    PUSH(ctx, loops,
         {shape.items[dim], dim == axis ? 6 : 0, dim == axis ? 0 : source->strides.items[dim],
          product->strides.items[dim]});
  PUSH(ctx, loops, {source->shape.items[axis], 1, source->strides.items[axis], 0});
  if (product->count)
    contract(ctx, &(Products){{type, weights->data}, {type, source->data}, type, product->data, type}, loops);
  return inherit_poison(in, product, DATUMS(source));
}

// An NHWC image as `shape`: the place in a tile (2 dimensions), the tile (2), then batch and channel. Tiles lie `step`
// apart along an axis that is transformed.
static Datum *view_image_tiles(Interpreter *in, Datum *image, Ints shape, int64_t step) {
  if (!image) return NULL;
  const int64_t *sizes = shape.items, *from = image->strides.items;
  int64_t strides[] = {from[1], from[2], from[1], from[2], from[0], from[3]};
  bool fits = sizes[4] == image->shape.items[0] && sizes[5] == image->shape.items[3];
  for (uint32_t axis = 0; axis < 2; axis++) {
    int64_t distance = sizes[axis] == 1 ? 1 : step;
    strides[2 + axis] *= distance;
    fits &= !sizes[2 + axis] || (sizes[2 + axis] - 1) * distance + sizes[axis] <= image->shape.items[1 + axis];
  }
  if (!fits && !undefined_behaviour(in, "has tiles that do not fit its image")) return NULL;
  return view_strided(in, image, image->offset, shape, (Ints){strides, 6});
}

bool linalg_run_winograd(Interpreter *in, const Op *op) {
  Transform transform = op_is(op, &linalg_winograd_filter_transform)  ? OF_FILTER
                        : op_is(op, &linalg_winograd_input_transform) ? OF_INPUT
                                                                      : OF_OUTPUT;
  WinogradSize size = linalg_winograd_size(op);
  int64_t tile = size.m + size.r - 1;
  Datum *tiles = input(in, 0);
  if (!is_float(tiles->element)) return unsupported(in, "its elements are not floats");
  if (transform == OF_FILTER) tiles = view_transposed(in, tiles, INTS(1, 2, 3, 0));
  if (transform == OF_INPUT) tiles = view_image_tiles(in, tiles, input(in, 1)->shape, size.m);
  for (uint32_t axis = 0; tiles && axis < 2; axis++) {
    if (tiles->shape.items[axis] == 1) continue;
    if (tiles->shape.items[axis] != (transform == OF_FILTER ? size.r : tile))
      return undefined_behaviour(in, "has a tile of size %D", tiles->shape.items[axis]);
    tiles = multiply_along(in, &matrices[attr_int(op->props[0])][transform], transform == OF_OUTPUT ? size.m : tile,
                           tiles, axis);
  }
  if (!tiles || transform != OF_OUTPUT) return set_result(in, 0, tiles);
  Datum *image = writable_input(in, 1), *target = view_image_tiles(in, image, tiles->shape, size.m);
  return copy_into(in, target, apply_kernel(in, KERNEL_ADD, tiles->element, DATUMS(tiles, target))) &&
         set_result(in, 0, image);
}
