// Holds the fast paths of core/kernels against the plain ones: blocks against single lanes, and array kernels against
// loop nests. Prints each difference, and last the number of comparisons.
#include "ir/attr.h"
#include "kernels/array.h"

#include <stdio.h>
#include <stdlib.h>

static Context context;
static Context *const ctx = &context;
static uint64_t state = 1, compared, failed;

static uint64_t random_bits(void) {
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}
static int64_t below(int64_t count) { return (int64_t)(random_bits() % (uint64_t)count); }

static const char *const type_names[] = {
    "i1",     "i3",     "ui4",      "i8",         "ui8",       "i16",      "i24",      "i32",  "ui32", "i48",
    "i64",    "ui64",   "i100",     "f32",        "f64",       "f16",      "bf16",     "tf32", "f80",  "f128",
    "f8E5M2", "f8E4M3", "f8E4M3FN", "f8E5M2FNUZ", "f8E8M0FNU", "f6E3M2FN", "f4E2M1FN", "cf32", "cf64"};

static Type type_named(const char *name) {
  return *name == 'c' ? complex_type(ctx, type_named(name + 1)) : scalar_type_named(ctx, str(name));
}

typedef enum { ANY_BITS, EDGES, SMALL, SMALL_POSITIVE, FLAVOUR_COUNT } Flavour;

static void random_element(Type type, char *stored, Flavour flavour) {
  static const double edges[] = {0,      -0.0,    1,     -1,   0.5,     2.5,      127.5,
                                 0x1p31, -0x1p31, 1e-40, 1e38, 1 / 0.0, -1 / 0.0, 0 / 0.0};
  if (is_complex(type)) {
    random_element(type->type, stored, flavour);
    return random_element(type->type, stored + element_size(type->type), flavour);
  }
  double value = flavour == EDGES ? edges[below(COUNT_OF(edges))] : (double)(below(48) + 8) / 8;
  if (flavour == SMALL && below(2)) value = -value;
  convert_elements(ctx, type, stored, float_type(ctx, FLOAT_F64), &value, 1);
  if (flavour != ANY_BITS) return;
  for (uint32_t i = 0; i < element_size(type); i++) stored[i] = (char)random_bits();
  normalize_element(type, stored);
}

// Exactly as long as it must be, so that the sanitizer sees any overrun.
static char *random_array(Type type, int64_t count, Flavour flavour) {
  char *array = malloc((size_t)MAX(count * element_size(type), 1));
  for (int64_t i = 0; i < count; i++) random_element(type, array + i * element_size(type), flavour);
  return array;
}

static char *copy_of(const char *array, size_t size) { return memcpy(malloc(MAX(size, 1)), array, size); }

static void expect(bool holds, const char *what, const char *type, const char *other_type, int detail) {
  compared++;
  if (!holds && failed++ < 60) printf("%s differs: %s %s %#x\n", what, type, other_type, detail);
}

static bool blocks_match_lanes(const KernelCall *call, const KernelSpec *spec, Flavour flavour) {
  size_t count = (size_t)(call->compute && !below(40) ? 1030 : 3 + below(call->compute ? 50 : 4));
  uint32_t size = call->result.size;
  KernelInputs in = {.splats = below(2) ? 0 : (uint32_t)below(8)};
  for (uint32_t i = 0; i < call->arity; i++)
    in.data[i] = random_array(spec->operands[i], in.splats >> i & 1 ? 1 : (int64_t)count, flavour);
  KernelInputs given = in;
  bool is_in_place = !(in.splats & 1) && call->operands[0].size == size && below(2);
  char *out = is_in_place ? copy_of(in.data[0], count * size) : malloc(count * size), *one = malloc(size);
  if (is_in_place) given.data[0] = out;
  Faults *lane_faults = calloc(count, 1), all = kernel_run(call, out, &given, count, lane_faults), seen = 0;
  bool matches = true;
  for (size_t lane = 0; lane < count; lane++) {
    const char *at[MAX_KERNEL_OPERANDS] = {0};
    for (uint32_t i = 0; i < call->arity; i++)
      at[i] = (const char *)in.data[i] + (in.splats >> i & 1 ? 0 : lane * call->operands[i].size);
    Faults faults = kernel_run_one(call, one, at[0], at[1], at[2]);
    matches &= faults == lane_faults[lane] && !memcmp(one, out + lane * size, size);
    if (!is_complex(spec->result)) normalize_element(spec->result, one);
    matches &= !memcmp(one, out + lane * size, size);
    seen |= faults;
  }
  for (uint32_t i = 0; i < call->arity; i++) free((void *)in.data[i]);
  free(out), free(one), free(lane_faults);
  return matches && seen == all;
}

static void check_kernel(Kernel kernel, const char *from, const char *to, int rounds) {
  static const uint16_t modifiers[] = {0, KERNEL_SIGNED, KERNEL_UNSIGNED, KERNEL_TOTAL};
  Type type = type_named(from);
  for (int round = 0; round < rounds; round++) {
    KernelSpec spec = {kernel | modifiers[below(4)], type_named(to), {type, type, type}};
    if (kernel == KERNEL_SELECT) spec.operands[0] = int_type(ctx, 1);
    if (kernel == KERNEL_COMPARE) spec.orders = (uint8_t)below(32);
    if (!below(4)) spec.promises = (uint8_t)below(32);
    spec.exponent_bits = (int32_t)below(9) + 1, spec.mantissa_bits = (int32_t)below(12);
    KernelCall call;
    if (!kernel_prepare(&call, ctx, &spec)) return;
    expect(blocks_match_lanes(&call, &spec, round % FLAVOUR_COUNT), "kernel", from, to, spec.kernel);
  }
}

static void check_elementwise(void) {
  for (Kernel kernel = KERNEL_COPY; kernel < KERNEL_COUNT; kernel++)
    for (uint32_t i = 0; i < COUNT_OF(type_names); i++) {
      const char *name = type_names[i];
      bool converts = kernel == KERNEL_CONVERT || kernel == KERNEL_CONVERT_NEAREST;
      for (uint32_t j = 0; converts && j < COUNT_OF(type_names); j++) check_kernel(kernel, name, type_names[j], 8);
      if (converts || kernel == KERNEL_BITCAST) continue;
      check_kernel(kernel, name, name, 8);
      if (kernel != KERNEL_COPY && kernel != KERNEL_REAL && kernel != KERNEL_CONJ && kernel != KERNEL_SELECT)
        check_kernel(kernel, name, "i1", kernel == KERNEL_COMPARE ? 96 : 8);
    }
}

enum { MOST_AXES = 5 };

// An array of this shape with its axes in a random order, perhaps reversed or with gaps.
typedef struct {
  int64_t strides[MOST_AXES], start, count;
} Layout;

static Layout random_layout(Ints shape, uint32_t unused_axes) {
  Layout layout = {.count = 1};
  uint32_t first = below(2) ? 0 : (uint32_t)below(shape.count);
  for (uint32_t turn = shape.count; turn-- > 0;) {
    uint32_t axis = (first + turn) % shape.count;
    if (unused_axes >> axis & 1) continue;
    layout.strides[axis] = layout.count;
    if (!below(8) && shape.items[axis]) {
      layout.start += layout.count * (shape.items[axis] - 1);
      layout.strides[axis] = -layout.count;
    }
    layout.count *= MAX(shape.items[axis], 1) + !below(8);
  }
  return layout;
}

static int64_t offset_at(const Layout *layout, Ints shape, int64_t point) {
  int64_t offset = layout->start;
  for (uint32_t i = shape.count; i-- > 0; point /= shape.items[i])
    offset += point % shape.items[i] * layout->strides[i];
  return offset;
}

static Ints random_shape(int64_t *sizes, int64_t most_elements) {
  Ints shape = {sizes, 1 + (uint32_t)below(MOST_AXES), 0};
  do
    for (uint32_t i = 0; i < shape.count; i++) sizes[i] = 1 + below(below(3) ? 9 : below(3) ? 40 : 700);
  while (shape_size(shape) > most_elements);
  if (!below(20)) sizes[below(shape.count)] = 0;
  return shape;
}

static void check_copy(const char *name) {
  Type type = type_named(name);
  uint32_t size = element_size(type);
  int64_t sizes[MOST_AXES];
  Ints shape = random_shape(sizes, 5000);
  Layout from = random_layout(shape, below(2) ? 0 : (uint32_t)random_bits()), to = random_layout(shape, 0);
  bool is_row_major = below(2);
  if (is_row_major) to = (Layout){.count = shape_size(shape)}, row_major_strides(shape, to.strides);
  char *in = random_array(type, from.count, ANY_BITS), *out = random_array(type, to.count, ANY_BITS);
  char *expected = copy_of(out, (size_t)to.count * size);
  for (int64_t i = 0; i < shape_size(shape); i++)
    memcpy(expected + offset_at(&to, shape, i) * size, in + offset_at(&from, shape, i) * size, size);
  copy_strided(out + to.start * size, is_row_major ? NULL : to.strides, in + from.start * size, from.strides, shape,
               size);
  expect(!memcmp(out, expected, (size_t)to.count * size), "copy", name, "", (int)shape.count);
  free(in), free(out), free(expected);
}

static KernelCall prepared(uint16_t kernel, Type type) {
  KernelCall call;
  if (!kernel_prepare(&call, ctx, &(KernelSpec){kernel | KERNEL_TOTAL, type})) abort();
  return call;
}

static void check_reduction(const char *name, Kernel kernel) {
  Type type = type_named(name);
  KernelCall call = prepared(kernel, type);
  uint32_t size = element_size(type);
  int64_t sizes[MOST_AXES], reduced[MOST_AXES];
  Ints shape = random_shape(sizes, 8000), axes = {reduced, 0, 0};
  Layout kept = {.count = 1};
  for (uint32_t i = shape.count; i-- > 0;)
    if (below(2)) reduced[axes.count++] = i;
    else kept.strides[i] = kept.count, kept.count *= sizes[i];
  if (kept.count > 8000) return;
  char *in = random_array(type, shape_size(shape), SMALL), *out = random_array(type, kept.count, SMALL);
  char *expected = copy_of(out, (size_t)kept.count * size);
  for (int64_t i = 0; i < shape_size(shape); i++) {
    char *sum = expected + offset_at(&kept, shape, i) * size;
    kernel_run_one(&call, sum, sum, in + i * size, NULL);
  }
  // Sums of these few eighths are exact in f32, in any order.
  reduce_axes(&call, out, in, shape, axes, is_float_kind(type, FLOAT_F32) && below(2));
  expect(!memcmp(out, expected, (size_t)kept.count * size), "reduction", name, "", kernel);
  free(in), free(out), free(expected);
}

static void check_contraction(const char *const names[3]) {
  Type factor = type_named(names[0]), sum = type_named(names[1]), result = type_named(names[2]);
  uint32_t factor_size = element_size(factor), sum_size = element_size(sum), size = element_size(result);
  int64_t sizes[MOST_AXES];
  Ints shape = random_shape(sizes, 12000);
  uint32_t unused[4] = {0};
  for (uint32_t i = 0; i < shape.count; i++) unused[below(8) / 2] |= 1u << i;
  Layout lhs = random_layout(shape, unused[0]), rhs = random_layout(shape, unused[1]),
         to = random_layout(shape, unused[2]);
  if (MAX(to.count, MAX(lhs.count, rhs.count)) > 20000) return;
  char *a = random_array(factor, lhs.count, SMALL), *b = random_array(factor, rhs.count, SMALL);
  char *out = random_array(result, to.count, SMALL), *expected = copy_of(out, (size_t)to.count * size);
  char *sums = malloc((size_t)to.count * sum_size), *terms = malloc(2 * sum_size);
  bool adds = below(2);
  convert_elements(ctx, sum, sums, result, out, (size_t)to.count);
  ContractionLoop loops[MOST_AXES];
  int64_t out_sizes[MOST_AXES];
  for (uint32_t i = 0; i < shape.count; i++) {
    loops[i] = (ContractionLoop){sizes[i], lhs.strides[i], rhs.strides[i], to.strides[i]};
    out_sizes[i] = to.strides[i] ? sizes[i] : 1;
  }
  Ints out_shape = {out_sizes, shape.count, 0};
  for (int64_t i = 0; i < shape_size(out_shape) && !adds; i++)
    memset(sums + offset_at(&to, out_shape, i) * sum_size, 0, sum_size);
  KernelCall add = prepared(KERNEL_ADD, sum), multiply = prepared(KERNEL_MUL, sum);
  for (int64_t i = 0; i < shape_size(shape); i++) {
    char *total = sums + offset_at(&to, shape, i) * sum_size;
    convert_elements(ctx, sum, terms, factor, a + offset_at(&lhs, shape, i) * factor_size, 1);
    convert_elements(ctx, sum, terms + sum_size, factor, b + offset_at(&rhs, shape, i) * factor_size, 1);
    kernel_run_one(&multiply, terms, terms, terms + sum_size, NULL);
    kernel_run_one(&add, total, total, terms, NULL);
  }
  convert_elements(ctx, result, expected, sum, sums, (size_t)to.count);
  Products products = {{factor, a + lhs.start * factor_size},
                       {factor, b + rhs.start * factor_size},
                       result,
                       out + to.start * size,
                       sum,
                       adds};
  contract(ctx, &products, (ContractionLoops){loops, shape.count, 0});
  expect(!memcmp(out, expected, (size_t)to.count * size), "contraction", names[0], names[1], (int)shape.count);
  free(a), free(b), free(out), free(expected), free(sums), free(terms);
}

// Where a window's element falls in the input, or -1 in the padding.
static int64_t input_position(const SpatialAxis *axis, int64_t out, int64_t window) {
  int64_t padded = out * axis->step + window * axis->window_dilation - axis->low_padding;
  bool is_inside =
      padded >= 0 && padded % axis->input_dilation == 0 && padded / axis->input_dilation < axis->input_size;
  return is_inside ? padded / axis->input_dilation : -1;
}

// `at` is the batch, the two positions and the feature.
static int32_t convolved_at(const Convolution *c, const Products *products, const int64_t at[4]) {
  const int8_t *input = products->lhs.data, *weights = products->rhs.data;
  int64_t group = at[3] / (c->out_features / (c->feature_groups * c->batch_groups));
  int64_t first =
      c->batch_groups > 1 ? group * c->batch * c->input_batch_stride : group * c->in_features * c->input_feature_stride;
  int32_t sum = 0;
  for (int64_t tap = 0; tap < c->axes[0].window_size * c->axes[1].window_size * c->in_features; tap++) {
    int64_t feature = tap % c->in_features, rest = tap / c->in_features;
    int64_t from = first + at[0] * c->input_batch_stride + feature * c->input_feature_stride;
    int64_t weight = feature * c->weight_in_stride + at[3] * c->weight_out_stride;
    bool is_inside = true;
    for (uint32_t i = 0; i < 2; rest /= c->axes[i++].window_size) {
      const SpatialAxis *axis = &c->axes[i];
      int64_t window = rest % axis->window_size, position = input_position(axis, at[1 + i], window);
      is_inside &= position >= 0;
      from += position * axis->input_stride;
      weight += (axis->is_reversed ? axis->window_size - 1 - window : window) * axis->window_stride;
    }
    if (is_inside) sum += (int32_t)((input[from] - products->lhs.zero_point) * weights[weight]);
  }
  return sum;
}

static void check_convolution(const char *sum_name) {
  SpatialAxis axes[2];
  for (uint32_t i = 0; i < 2; i++)
    axes[i] = (SpatialAxis){1 + below(7),
                            1 + below(3),
                            1 + below(6),
                            .step = 1 + below(2),
                            1 + !below(3),
                            1 + !below(3),
                            below(2) * (below(5) - 2),
                            below(2)};
  Convolution c = {1 + below(2), 1 + below(5), .feature_groups = 1, 1, .axes = axes, 2};
  *(below(2) ? &c.feature_groups : &c.batch_groups) = 1 + below(5);
  c.out_features = c.feature_groups * c.batch_groups * (below(2) ? 1 : 1 + below(9));
  Ints out_shape = INTS(c.batch, axes[0].out_size, axes[1].out_size, c.out_features);
  Layout in = random_layout(
      INTS(c.batch * c.batch_groups, axes[0].input_size, axes[1].input_size, c.in_features * c.feature_groups), 0);
  Layout weights = random_layout(INTS(c.in_features, axes[0].window_size, axes[1].window_size, c.out_features), 0);
  Layout to = random_layout(out_shape, 0);
  c.input_batch_stride = in.strides[0], c.input_feature_stride = in.strides[3];
  c.weight_in_stride = weights.strides[0], c.weight_out_stride = weights.strides[3];
  c.out_batch_stride = to.strides[0], c.out_feature_stride = to.strides[3];
  for (uint32_t i = 0; i < 2; i++)
    axes[i].input_stride = in.strides[1 + i], axes[i].window_stride = weights.strides[1 + i],
    axes[i].out_stride = to.strides[1 + i];
  Type i8 = int_type(ctx, 8), i32 = int_type(ctx, 32);
  char *a = random_array(i8, in.count, ANY_BITS), *b = random_array(i8, weights.count, ANY_BITS);
  int32_t *out = (int32_t *)random_array(i32, to.count, ANY_BITS);
  Products products = {{i8, a + in.start, .zero_point = below(3) - 1},
                       {i8, b + weights.start},
                       i32,
                       out + to.start,
                       type_named(sum_name)};
  convolve(ctx, &products, &c);
  bool matches = true;
  for (int64_t point = 0; point < shape_size(out_shape); point++) {
    int64_t at[4], rest = point;
    for (uint32_t i = 4; i-- > 0; rest /= out_shape.items[i]) at[i] = rest % out_shape.items[i];
    matches &= out[offset_at(&to, out_shape, point)] == convolved_at(&c, &products, at);
  }
  expect(matches, "convolution", sum_name, "", 0);
  free(a), free(b), free(out);
}

int main(void) {
  static const char *const moved[] = {"i8", "bf16", "f32", "f64", "cf32", "cf64", "i150"};
  static const char *const products[][3] = {{"f32", "f32", "f32"},    {"bf16", "f32", "bf16"},  {"f64", "f64", "f64"},
                                            {"i8", "i32", "i32"},     {"i16", "i48", "i48"},    {"i8", "i8", "i8"},
                                            {"bf16", "bf16", "bf16"}, {"cf32", "cf32", "cf32"}, {"i1", "i1", "i1"},
                                            {"f16", "f16", "f16"}};
  check_elementwise();
  for (uint32_t round = 0; round < 400; round++) {
    check_copy(moved[round % COUNT_OF(moved)]);
    check_reduction(moved[round % 4], below(2) ? KERNEL_ADD : below(2) ? KERNEL_MAX : KERNEL_SUB);
    check_contraction(products[round % COUNT_OF(products)]);
    if (round % 2) check_convolution(below(2) ? "i32" : "f32");
  }
  memory_free_all(&ctx->memory);
  printf("%llu compared\n", (unsigned long long)compared);
  return failed > 0;
}
