// The rules of dot products, convolutions and the rest of linear algebra.
#include "dialects/stablehlo/shapes.h"

static bool check_precision(Shapes *s) {
  return require(s, term_items(op_prop(s->op, "precision_config")).count <= 2, "at most two precisions");
}

bool hlo_dot_rule(Shapes *s) {
  Ints left = input_shape(s, 0), right = input_shape(s, 1), shape = {0};
  if (!require(s, (left.count == 1 || left.count == 2) && (right.count == 1 || right.count == 2),
               "vectors or matrices") ||
      !require_sizes_fit(s, "contracting dimensions", left.items[left.count - 1], right.items[0]) ||
      !check_precision(s))
    return false;
  if (left.count == 2) PUSH(s->ctx, shape, left.items[0]);
  if (right.count == 2) PUSH(s->ctx, shape, right.items[1]);
  return yield_tensor(s, shape, output_element(s));
}

bool dot_shape(Shapes *s, Attr numbers, Ints rhs_group, Ints *shape) {
  Ints sides[] = {input_shape(s, 0), input_shape(s, 1)};
  bool *taken[] = {TEMP(s->ctx, bool, sides[0].count), TEMP(s->ctx, bool, sides[1].count)};
  *shape = (Ints){0};
  for (uint32_t field = DOT_LHS_BATCH; field <= DOT_LHS_CONTRACTING; field += 2) {
    const char *name = field == DOT_LHS_BATCH ? "batching dimensions" : "contracting dimensions";
    Ints left = field_ints(numbers, field), right = field_ints(numbers, field + 1);
    if (!require_count(s, name, right.count, left.count) || !claim_dims(s, name, left, sides[0].count, taken[0]) ||
        !claim_dims(s, name, right, sides[1].count, taken[1]))
      return false;
    for (uint32_t i = 0; i < left.count; i++) {
      int64_t size = sides[0].items[left.items[i]];
      if (!require_sizes_fit(s, name, size, sides[1].items[right.items[i]])) return false;
      if (field == DOT_LHS_BATCH) PUSH(s->ctx, *shape, size);
    }
  }
  if (!claim_dims(s, "group dimensions", rhs_group, sides[1].count, taken[1])) return false;
  for (uint32_t side = 0; side < 2; side++)
    for (uint32_t i = 0; i < sides[side].count; i++)
      if (!taken[side][i]) PUSH(s->ctx, *shape, sides[side].items[i]);
  return check_precision(s);
}

bool hlo_dot_general_rule(Shapes *s) {
  Terms precisions = term_items(op_prop(s->op, "precision_config"));
  for (uint32_t i = 0; i < precisions.count && op_prop(s->op, "algorithm"); i++)
    if (!require(s, !attr_int(precisions.items[i]), "the DEFAULT precision beside an algorithm")) return false;
  Ints shape;
  return dot_shape(s, s->op->props[0], (Ints){0}, &shape) && yield_tensor(s, shape, output_element(s));
}

static const char *const window_lists[] = {"window_strides", "lhs_dilation",     "base_dilations",
                                           "rhs_dilation",   "window_dilations", "window_reversal"};

static int64_t entry_or(Ints list, uint32_t index, int64_t otherwise) {
  return list.count ? list.items[index] : otherwise;
}

Window *hlo_windows(const Op *op, Ints sizes, Ints padding) {
  Ints lists[COUNT_OF(window_lists)];
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) lists[i] = hlo_ints(op, window_lists[i]);
  Window *windows = TEMP(op_context(op), Window, sizes.count);
  for (uint32_t i = 0; i < sizes.count; i++)
    windows[i] = (Window){.size = sizes.items[i],
                          .stride = entry_or(lists[0], i, 1),
                          .low = entry_or(padding, 2 * i, 0),
                          .high = entry_or(padding, 2 * i + 1, 0),
                          .base_dilation = entry_or(lists[1], i, entry_or(lists[2], i, 1)),
                          .dilation = entry_or(lists[3], i, entry_or(lists[4], i, 1)),
                          .is_reversed = entry_or(lists[5], i, 0)};
  return windows;
}

static bool dilate(int64_t size, int64_t dilation, int64_t *extent) {
  *extent = 0;
  return !size || (checked_mul(size - 1, dilation, extent) && checked_add(*extent, 1, extent));
}

static bool slide(Shapes *s, Window window, int64_t *size) {
  if (!require(s,
               (window.size > 0 || window.size == DYNAMIC) && window.stride > 0 && window.base_dilation > 0 &&
                   window.dilation > 0,
               "positive window sizes, strides and dilations"))
    return false;
  if (*size == DYNAMIC || window.size == DYNAMIC || window.low == DYNAMIC) {
    *size = DYNAMIC;
    return true;
  }
  int64_t padded = 0, extent = 0;
  if (!require(s,
               dilate(*size, window.base_dilation, &padded) && checked_add(padded, window.low, &padded) &&
                   checked_add(padded, window.high, &padded) && dilate(window.size, window.dilation, &extent),
               "sizes that are in range"))
    return false;
  *size = padded < extent ? 0 : (padded - extent) / window.stride + 1;
  return true;
}

bool slide_windows(Shapes *s, Ints sizes, Ints shape) {
  for (uint32_t i = 0; i < COUNT_OF(window_lists); i++) {
    uint32_t count = hlo_ints(s->op, window_lists[i]).count;
    if (count && !require_count(s, window_lists[i], count, shape.count)) return false;
  }
  Attr table = op_prop(s->op, "padding");
  Ints padding = attr_ints(s->ctx, table);
  bool is_computed = op_is(s->op, &stablehlo_dynamic_conv);
  Type pairs = is_computed ? input_type(s, 2) : attr_type(table);
  // MHLO also takes computed pairs as one flat list.
  if (is_computed && s->op->info->is_twin) pairs = NULL;
  if (!require_count(s, "window dimensions", sizes.count, shape.count) ||
      !require(s, !pairs || (type_rank(pairs) == 2 && type_dim(pairs, 1) == 2), "padding of shape Nx2") ||
      (is_computed ? !operand_sizes(s, 2, 2 * shape.count, &padding)
                   : padding.count && !require_count(s, "padding pairs", padding.count / 2, shape.count)))
    return false;
  const Window *windows = hlo_windows(s->op, sizes, padding);
  for (uint32_t i = 0; i < shape.count; i++)
    if (!slide(s, windows[i], &shape.items[i])) return false;
  return true;
}

static bool check_layout(Shapes *s, ConvLayout layout, uint32_t rank) {
  bool *taken = TEMP(s->ctx, bool, rank);
  return require_count(s, "spatial dimensions", layout.spatial.count, (int64_t)rank - 2) &&
         claim_dims(s, "dim_numbers", INTS(layout.outer, layout.feature), rank, taken) &&
         claim_dims(s, "dim_numbers", layout.spatial, rank, taken);
}

static bool divide_into_groups(Shapes *s, const char *what, int64_t groups, int64_t size, int64_t *share) {
  *share = size == DYNAMIC ? DYNAMIC : size / groups;
  return size == DYNAMIC || size % groups == 0 ||
         op_error(s->op, "cannot split %D %s into %D groups", size, what, groups);
}

bool hlo_convolution_rule(Shapes *s) {
  Attr numbers = op_prop(s->op, "dimension_numbers");
  ConvLayout input = hlo_conv_layout(numbers, CONV_INPUT), kernel = hlo_conv_layout(numbers, CONV_KERNEL),
             output = hlo_conv_layout(numbers, CONV_OUTPUT);
  Ints image = input_shape(s, 0), weights = input_shape(s, 1), places = {0}, sizes = {0};
  int64_t feature_groups = hlo_int(s->op, "feature_group_count"), batch_groups = hlo_int(s->op, "batch_group_count");
  int64_t batch, features, unused;
  if (!require_sizes_fit(s, "the ranks of the operands", image.count, weights.count) ||
      !require_fit(s, "a kernel element", hlo_expressed_type(input_element(s, 1)),
                   hlo_expressed_type(input_element(s, 0))) ||
      !check_layout(s, input, image.count) || !check_layout(s, kernel, image.count) ||
      !check_layout(s, output, image.count) || !check_precision(s) ||
      !require(s, feature_groups == 1 || batch_groups == 1, "feature_group_count or batch_group_count to be 1") ||
      !divide_into_groups(s, "batches", batch_groups, image.items[input.outer], &batch) ||
      !divide_into_groups(s, "input features", feature_groups, image.items[input.feature], &features) ||
      !divide_into_groups(s, "output features", feature_groups * batch_groups, weights.items[kernel.outer], &unused) ||
      !require_sizes_fit(s, "the input features of a group and of the kernel", features, weights.items[kernel.feature]))
    return false;
  for (uint32_t i = 0; i < input.spatial.count; i++) {
    PUSH(s->ctx, places, image.items[input.spatial.items[i]]);
    PUSH(s->ctx, sizes, weights.items[kernel.spatial.items[i]]);
  }
  if (!slide_windows(s, sizes, places)) return false;
  Ints shape = ints_copy(s->ctx, image);
  shape.items[output.outer] = batch;
  shape.items[output.feature] = weights.items[kernel.outer];
  for (uint32_t i = 0; i < places.count; i++) shape.items[output.spatial.items[i]] = places.items[i];
  return yield_tensor(s, shape, output_element(s));
}

bool hlo_fft_rule(Shapes *s) {
  HloFft kind = (HloFft)hlo_int(s->op, "fft_type");
  Ints lengths = hlo_ints(s->op, "fft_length"), shape = ints_copy(s->ctx, input_shape(s, 0));
  Type element = input_element(s, 0);
  if (!require(s, lengths.count >= 1 && lengths.count <= MIN(3, shape.count),
               "one to three lengths, within the rank") ||
      !require(s, is_complex(element) == (kind != HLO_RFFT), "real numbers for RFFT and complex ones otherwise"))
    return false;
  if (kind == HLO_FFT || kind == HLO_IFFT) return yield_type(s, input_type(s, 0));
  for (uint32_t i = 0; i < lengths.count; i++) {
    int64_t *size = &shape.items[shape.count - lengths.count + i], full = lengths.items[i];
    int64_t spectrum = i + 1 == lengths.count && full ? full / 2 + 1 : full;
    if (!require(s, full >= 0, "sizes that are in range") ||
        !require_sizes_fit(s, "the operand's size and fft_length", *size, kind == HLO_RFFT ? full : spectrum))
      return false;
    *size = kind == HLO_RFFT ? spectrum : full;
  }
  return yield_tensor(s, shape, kind == HLO_RFFT ? complex_type(s->ctx, element) : element->type);
}

static bool require_square(Shapes *s) {
  Ints shape = input_shape(s, 0);
  return require(s, shape.count >= 2 && dims_compatible(shape.items[shape.count - 2], shape.items[shape.count - 1]),
                 "square matrices");
}

bool hlo_cholesky_rule(Shapes *s) { return require_square(s) && yield_type(s, input_type(s, 0)); }

bool hlo_solve_rule(Shapes *s) {
  Ints a = input_shape(s, 0), b = input_shape(s, 1);
  return require_square(s) && require_same_elements(s, 0, 2) &&
         require_sizes_fit(s, "the ranks of the operands", a.count, b.count) &&
         require_sizes_fit(s, "contracting dimensions", a.items[a.count - 1],
                           b.items[b.count - 1 - hlo_int(s->op, "left_side")]) &&
         require(s, shapes_compatible(SLICE(a, 0, a.count - 2), SLICE(b, 0, b.count - 2)),
                 "operands of one batch shape") &&
         require(s, hlo_int(s->op, "transpose_a"), "a valid transpose_a") && yield_type(s, input_type(s, 1));
}

bool hlo_batch_norm_rule(Shapes *s) {
  Ints shape = input_shape(s, 0), features;
  int64_t axis = hlo_int(s->op, "feature_index");
  bool is_gradient = op_is(s->op, &stablehlo_batch_norm_grad);
  if (!require_same_elements(s, 0, s->operands.count) || !require_dim(s, "feature_index", axis, shape.count) ||
      !common_shape(s, 1, s->operands.count - 1 - is_gradient, &features) ||
      !require_sizes_fit(s, "the numbers of features", shape.items[axis], features.items[0]) ||
      (is_gradient && !require_fit(s, "a grad_output", input_type(s, 4), input_type(s, 0))))
    return false;
  yield_type(s, input_type(s, 0));
  while (s->results.count < s->op->result_count) yield_tensor(s, SLICE(shape, axis, 1), input_element(s, 0));
  return true;
}
