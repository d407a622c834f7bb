// Contractions in any types: brings the three arrays to the accumulator's type, and picks the way to multiply them.
#include "ir/attr.h"
#include "kernels/matmul.h"

// Some elements of an array as a kernel's operand.
typedef struct {
  const ptrdiff_t *offsets;
  bool is_splat, is_dense;
  char *buffer;
} Selection;

static Selection select_elements(const ptrdiff_t *offsets, uint32_t count, uint32_t size, char *buffer) {
  return (Selection){offsets, is_progression(offsets, count, 0), is_progression(offsets, count, size), buffer};
}

static char *selected(const Selection *selection, const char *array, uint32_t count, uint32_t size) {
  if (selection->is_splat || selection->is_dense) return (char *)array + selection->offsets[0];
  for (uint32_t i = 0; i < count; i++)
    fill_elements(selection->buffer + i * size, array + selection->offsets[i], size, 1);
  return selection->buffer;
}

// For any type: one step of the sum at a time, for a block of the results.
static void multiply_with_kernels(Context *ctx, Type type, const Nest *nest) {
  enum { LONG_ROW = 32 };
  KernelCall multiply, add;
  if (!kernel_prepare(&multiply, ctx, &(KernelSpec){KERNEL_MUL | KERNEL_TOTAL, type}) ||
      !kernel_prepare(&add, ctx, &(KernelSpec){KERNEL_ADD | KERNEL_TOTAL, type}))
    return;
  uint32_t size = nest->size, block = MAX_POINTS * size;
  uint64_t row = nest->kept.count ? (uint64_t)nest->kept.items[nest->kept.count - 1].size : 1;
  char *buffers = TEMP(ctx, char, 4 * (uint64_t)block), *products = buffers + 3 * block;
  Points lanes, depth;
  for (uint64_t k = 0; list_points(&depth, nest->summed, size, k, MAX_POINTS); k += depth.count)
    for (uint64_t i = 0;; i += lanes.count) {
      uint32_t limit = row < LONG_ROW ? MAX_POINTS : (uint32_t)MIN(MAX_POINTS, row - i % row);
      if (!list_points(&lanes, nest->kept, size, i, limit)) break;
      uint32_t count = lanes.count;
      Selection left = select_elements(lanes.lhs, count, size, buffers);
      Selection right = select_elements(lanes.rhs, count, size, buffers + block);
      Selection out = select_elements(lanes.out, count, size, buffers + 2 * block);
      char *sums = selected(&out, nest->out, count, size);
      if (!k && !nest->adds_to_out) memset(sums, 0, count * size);
      for (uint32_t step = 0; step < depth.count; step++) {
        KernelInputs factors = {{selected(&left, nest->lhs + depth.lhs[step], count, size),
                                 selected(&right, nest->rhs + depth.rhs[step], count, size)},
                                left.is_splat | (uint32_t)right.is_splat << 1};
        kernel_run(&multiply, products, &factors, count, NULL);
        kernel_run(&add, sums, &(KernelInputs){{sums, products}}, count, NULL);
      }
      for (uint32_t lane = 0; !out.is_dense && lane < count; lane++)
        memcpy(nest->out + lanes.out[lane], sums + lane * size, size);
    }
}

typedef enum { LHS, RHS, OUT } Side;

static int64_t *stride_of(ContractionLoop *loop, Side side) {
  return side == LHS ? &loop->lhs : side == RHS ? &loop->rhs : &loop->out;
}

// What the loops reach of one array.
typedef struct {
  Ints shape, strides; // of the loops that move in it
  int64_t low, high;   // its lowest and highest offset
} Reach;

static Reach reach_of(Context *ctx, ContractionLoops loops, Side side) {
  Reach reach = {0};
  for (uint32_t i = 0; i < loops.count; i++) {
    int64_t stride = *stride_of(&loops.items[i], side);
    if (!stride) continue;
    PUSH(ctx, reach.shape, loops.items[i].size);
    PUSH(ctx, reach.strides, stride);
    *(stride < 0 ? &reach.low : &reach.high) += stride * (loops.items[i].size - 1);
  }
  return reach;
}

// Points the loops at a row-major array of the reach's shape.
static void use_dense_strides(ContractionLoops loops, Side side) {
  int64_t dense = 1;
  for (uint32_t i = loops.count; i-- > 0;) {
    int64_t *stride = stride_of(&loops.items[i], side);
    if (*stride) *stride = dense, dense *= loops.items[i].size;
  }
}

// Heap blocks that last until the contraction ends.
typedef LIST(void *) Owned;

static char *own_array(Context *ctx, Owned *owned, Type element, int64_t count) {
  PUSH(ctx, *owned, heap_alloc(&ctx->memory, (uint64_t)count * element_size(element)));
  return owned->items[owned->count - 1];
}

static const char *in_working_type(Context *ctx, Factor factor, Type type, ContractionLoops loops, Side side,
                                   Owned *owned) {
  if (factor.element == type && !factor.zero_point) return factor.data;
  Reach reach = reach_of(ctx, loops, side);
  int64_t count = reach.high - reach.low + 1, reached = shape_size(reach.shape);
  uint32_t size = element_size(factor.element);
  const char *from = (const char *)factor.data + reach.low * size;
  if (reached >= 0 && reached < count) {
    char *dense = own_array(ctx, owned, factor.element, reached);
    copy_strided(dense, NULL, factor.data, reach.strides.items, reach.shape, size);
    use_dense_strides(loops, side);
    from = dense, count = reached, reach.low = 0;
  }
  char *converted = own_array(ctx, owned, type, count);
  KernelCall call;
  uint16_t conversion = KERNEL_CONVERT | KERNEL_TOTAL | (factor.is_unsigned ? KERNEL_UNSIGNED : 0);
  if (kernel_prepare(&call, ctx, &(KernelSpec){conversion, type, {factor.element}}))
    kernel_run(&call, converted, &(KernelInputs){{from}}, (size_t)count, NULL);
  if (factor.zero_point && kernel_prepare(&call, ctx, &(KernelSpec){KERNEL_SUB, type})) {
    char *zero_point = TEMP(ctx, char, element_size(type));
    convert_elements(ctx, type, zero_point, int_type(ctx, 64), &factor.zero_point, 1);
    kernel_run(&call, converted, &(KernelInputs){{converted, zero_point}, .splats = 2}, (size_t)count, NULL);
  }
  return converted - reach.low * element_size(type);
}

// A type that gives the same results as the accumulator, and is fast if one is. May set a Nest's `format`.
static Type working_type(Context *ctx, const Products *products, uint8_t *format) {
  Type out = products->out_element, type = products->accumulator;
  if (!type) type = is_float(out) && type_width(out) < 32 ? float_type(ctx, FLOAT_F32) : out;
  bool is_half = is_float_kind(type, FLOAT_F16) || is_float_kind(type, FLOAT_BF16);
  if (is_half && products->lhs.element == type && products->rhs.element == type && out == type) {
    *format = type->variant;
    return float_type(ctx, FLOAT_F32);
  }
  if (!is_integer(type) || !is_integer(out) || type_width(out) > type_width(type)) return type;
  uint32_t width = type_width(type);
  bool keeps_low_bits = is_integer(products->lhs.element) && is_integer(products->rhs.element) && type_width(out) > 1;
  return keeps_low_bits && width < 64 && width != 32 ? int_type(ctx, width < 32 ? 32 : 64) : type;
}

static int by_falling_out_stride(const void *a, const void *b) {
  int64_t left = ((const ContractionLoop *)a)->out, right = ((const ContractionLoop *)b)->out;
  left = left < 0 ? -left : left, right = right < 0 ? -right : right;
  return (left < right) - (left > right);
}

// Appends the loops that are summed, or else the others, merging neighbours that walk all three arrays as one.
static void take_loops(Context *ctx, ContractionLoops loops, bool summed, ContractionLoops *taken) {
  for (uint32_t i = 0; i < loops.count; i++) {
    ContractionLoop loop = loops.items[i], *outer = taken->count ? &taken->items[taken->count - 1] : NULL;
    if (!loop.out != summed || loop.size == 1) continue;
    int64_t size;
    if (outer && outer->lhs == loop.lhs * loop.size && outer->rhs == loop.rhs * loop.size &&
        outer->out == loop.out * loop.size && checked_mul(outer->size, loop.size, &size))
      *outer = (ContractionLoop){size, loop.lhs, loop.rhs, loop.out};
    else PUSH(ctx, *taken, loop);
  }
}

static void multiply(Context *ctx, Type type, Nest nest, ContractionLoops loops) {
  take_loops(ctx, loops, false, &nest.kept);
  take_loops(ctx, loops, true, &nest.summed);
  if (is_scalar_number(type) && (type_width(type) == 32 || type_width(type) == 64)) multiply_matrices(nest);
  else multiply_with_kernels(ctx, type, &nest);
}

static void contract_in_order(Context *ctx, const Products *products, ContractionLoops loops, Owned *owned) {
  uint8_t format = FLOAT_F32;
  Type type = working_type(ctx, products, &format), out_type = products->out_element;
  Nest nest = {&ctx->memory, .out = products->out, element_size(type), is_float(type), products->adds_to_out, format};
  nest.lhs = in_working_type(ctx, products->lhs, type, loops, LHS, owned);
  nest.rhs = in_working_type(ctx, products->rhs, type, loops, RHS, owned);
  if (type == out_type) return multiply(ctx, type, nest, loops);

  Reach reach = reach_of(ctx, loops, OUT);
  int64_t count = shape_size(reach.shape);
  bool is_dense = !reach.low && reach.high + 1 == count;
  char *dense = is_dense ? products->out : own_array(ctx, owned, out_type, count);
  nest.out = own_array(ctx, owned, type, count);
  use_dense_strides(loops, OUT);
  if (products->adds_to_out) {
    if (!is_dense) copy_strided(dense, NULL, products->out, reach.strides.items, reach.shape, element_size(out_type));
    convert_elements(ctx, type, nest.out, out_type, dense, (size_t)count);
  }
  multiply(ctx, type, nest, loops);
  convert_elements(ctx, out_type, dense, type, nest.out, (size_t)count);
  if (!is_dense) copy_strided(products->out, reach.strides.items, dense, NULL, reach.shape, element_size(out_type));
}

static void clear_out(Context *ctx, const Products *products, ContractionLoops loops) {
  Reach reach = reach_of(ctx, loops, OUT);
  uint32_t size = element_size(products->out_element);
  copy_strided(products->out, reach.strides.items, TEMP(ctx, char, size), TEMP(ctx, int64_t, reach.shape.count),
               reach.shape, size);
}

void contract(Context *ctx, const Products *products, ContractionLoops given) {
  Arena mark = scratch_mark(&ctx->memory);
  ContractionLoops loops = {0};
  bool is_empty = false;
  for (uint32_t i = 0; i < given.count; i++) {
    if (given.items[i].size != 1) PUSH(ctx, loops, given.items[i]);
    is_empty |= given.items[i].size <= 0;
  }
  sort_items(&ctx->memory, loops.items, loops.count, sizeof(ContractionLoop), by_falling_out_stride);
  Owned owned = {0};
  if (!is_empty) contract_in_order(ctx, products, loops, &owned);
  else if (!products->adds_to_out) clear_out(ctx, products, loops);
  for (uint32_t i = 0; i < owned.count; i++) heap_free(&ctx->memory, owned.items[i]);
  scratch_release(&ctx->memory, mark);
}
