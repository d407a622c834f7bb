// The rules of the ops that move elements about.
#include "dialects/stablehlo/shapes.h"

// The result's shape as operand `index` gives it, if the op has that operand, else as declared.
static bool requested_shape(Shapes *s, uint32_t index, Ints *shape) {
  *shape = output_shape(s);
  if (index >= s->operands.count) return true;
  if (!operand_sizes(s, index, shape->count, shape)) return false;
  if (dynamic_count(*shape)) *shape = output_shape(s);
  return true;
}

// A list with an entry for each dimension of the first operand: operand `index` if there is one, else the property.
static bool list_for_dims(Shapes *s, const char *name, uint32_t index, Ints *list) {
  uint32_t rank = input_shape(s, 0).count;
  if (index < s->operands.count) return operand_sizes(s, index, rank, list);
  *list = hlo_ints(s->op, name);
  return require_count(s, name, list->count, rank) && require(s, !dynamic_count(*list), "sizes that are in range");
}

bool hlo_iota_rule(Shapes *s) {
  Ints shape;
  return requested_shape(s, 0, &shape) &&
         require_dim(s, "iota_dimension", hlo_int(s->op, "iota_dimension"), shape.count) &&
         yield_tensor(s, shape, output_element(s));
}

bool hlo_broadcast_rule(Shapes *s) {
  Ints shape = ints_copy(s->ctx, hlo_ints(s->op, "broadcast_sizes"));
  PUSH_ALL(s->ctx, shape, input_shape(s, 0));
  return yield_tensor(s, shape, input_element(s, 0));
}

bool hlo_broadcast_in_dim_rule(Shapes *s) {
  Ints from = input_shape(s, 0), dims = attr_ints(s->ctx, s->op->props[0]), shape;
  if (!requested_shape(s, 1, &shape) || !require_count(s, "broadcast_dimensions", dims.count, from.count) ||
      !claim_dims(s, "broadcast_dimensions", dims, shape.count, NULL))
    return false;
  if (dynamic_count(shape)) shape = ints_copy(s->ctx, shape);
  for (uint32_t i = 0; i < from.count; i++) {
    int64_t *size = &shape.items[dims.items[i]];
    if (from.items[i] != 1 && !require_sizes_fit(s, "the sizes of a dimension that is kept", from.items[i], *size))
      return false;
    if (*size == DYNAMIC && s->contents) *size = from.items[i];
  }
  if (s->operands.count > 1) {
    bool *known = TEMP(s->ctx, bool, from.count);
    if (!claim_dims(s, "known_expanding_dimensions", attr_ints(s->ctx, s->op->props[1]), from.count, known) ||
        !claim_dims(s, "known_nonexpanding_dimensions", attr_ints(s->ctx, s->op->props[2]), from.count, known))
      return false;
  }
  return yield_tensor(s, shape, input_element(s, 0));
}

// The one open size of `shape` is whatever makes it hold `count` elements.
static Ints filled_shape(Context *ctx, Ints shape, int64_t count) {
  shape = ints_copy(ctx, shape);
  for (uint32_t i = 0; i < shape.count; i++) {
    if (shape.items[i] != DYNAMIC) continue;
    shape.items[i] = 1;
    shape.items[i] = count / MAX(shape_size(shape), 1);
  }
  return shape;
}

bool hlo_reshape_rule(Shapes *s) {
  Ints shape;
  int64_t count = element_count(input_type(s, 0));
  if (!requested_shape(s, 1, &shape)) return false;
  if (s->contents) shape = filled_shape(s->ctx, shape, count);
  return yield_tensor(s, shape, input_element(s, 0)) &&
         (count < 0 || dynamic_count(shape) ||
          require_sizes_fit(s, "the numbers of elements", count, shape_size(shape)));
}

bool hlo_transpose_rule(Shapes *s) {
  Ints from = input_shape(s, 0), order, shape = {0};
  if (!list_for_dims(s, "permutation", 1, &order) || !claim_dims(s, "permutation", order, from.count, NULL))
    return false;
  for (uint32_t i = 0; i < order.count; i++) PUSH(s->ctx, shape, from.items[order.items[i]]);
  return yield_tensor(s, shape, input_element(s, 0));
}

bool hlo_reverse_rule(Shapes *s) {
  return claim_dims(s, "dimensions", hlo_ints(s->op, "dimensions"), input_shape(s, 0).count, NULL) &&
         yield_type(s, input_type(s, 0));
}

bool hlo_slice_rule(Shapes *s) {
  Ints from = input_shape(s, 0), starts, limits, strides, shape = {0};
  if (!list_for_dims(s, "start_indices", 1, &starts) || !list_for_dims(s, "limit_indices", 2, &limits) ||
      !list_for_dims(s, "strides", 3, &strides))
    return false;
  // Computed ranges are checked when they are used.
  if (s->operands.count > 1 && !s->contents)
    return require_fit(s, "a result element", output_element(s), input_element(s, 0)) && yield_declared(s);
  for (uint32_t i = 0; i < from.count; i++) {
    int64_t start = starts.items[i], limit = limits.items[i], stride = strides.items[i];
    if (start < 0 || start > limit || (from.items[i] != DYNAMIC && limit > from.items[i]) || stride <= 0)
      return op_error(s->op, "cannot take the range %D:%D:%D of dimension %d of '%T'", start, limit, stride, i,
                      input_type(s, 0));
    PUSH(s->ctx, shape, ceil_div(limit - start, stride));
  }
  return yield_tensor(s, shape, input_element(s, 0));
}

// A block of `sizes` lies within the first operand, at the place that the operands from `first_index` on give.
static bool check_block(Shapes *s, Ints sizes, uint32_t first_index) {
  Ints from = input_shape(s, 0);
  if (!require_count(s, "the slice's dimensions", sizes.count, from.count) ||
      !require_count(s, "start indices", s->operands.count - first_index, from.count) ||
      !require_same_elements(s, first_index, from.count))
    return false;
  for (uint32_t i = 0; i < from.count; i++)
    if (from.items[i] != DYNAMIC && sizes.items[i] > from.items[i])
      return op_error(s->op, "has a slice of size %D in dimension %d of '%T'", sizes.items[i], i, input_type(s, 0));
  return true;
}

bool hlo_dynamic_slice_rule(Shapes *s) {
  Ints sizes;
  return list_for_dims(s, "slice_sizes", UINT32_MAX, &sizes) && check_block(s, sizes, 1) &&
         yield_tensor(s, sizes, input_element(s, 0));
}

bool hlo_update_slice_rule(Shapes *s) {
  return require_same_elements(s, 0, 2) && check_block(s, input_shape(s, 1), 2) && yield_type(s, input_type(s, 0));
}

bool hlo_pad_rule(Shapes *s) {
  Ints shape = ints_copy(s->ctx, input_shape(s, 0)), low, high, interior;
  if (!require_same_elements(s, 0, 2) || !list_for_dims(s, "edge_padding_low", 2, &low) ||
      !list_for_dims(s, "edge_padding_high", 3, &high) || !list_for_dims(s, "interior_padding", 4, &interior))
    return false;
  for (uint32_t i = 0; i < shape.count; i++) {
    int64_t *size = &shape.items[i], gaps, edges;
    if (!require(s, interior.items[i] >= 0 || interior.items[i] == DYNAMIC, "interior padding that is not negative"))
      return false;
    if (*size == DYNAMIC || low.items[i] == DYNAMIC || high.items[i] == DYNAMIC || interior.items[i] == DYNAMIC)
      *size = DYNAMIC;
    else if (!require(s,
                      checked_mul(MAX(*size - 1, 0), interior.items[i], &gaps) && checked_add(*size, gaps, size) &&
                          checked_add(low.items[i], high.items[i], &edges) && checked_add(*size, edges, size),
                      "sizes that are in range"))
      return false;
  }
  return yield_tensor(s, shape, input_element(s, 0));
}

bool hlo_concatenate_rule(Shapes *s) {
  int64_t axis = hlo_int(s->op, "dimension");
  if (!require(s, s->operands.count, "at least one input") || !require_same_elements(s, 0, s->operands.count))
    return false;
  Ints shape = ints_copy(s->ctx, input_shape(s, 0));
  if (!require_dim(s, "dimension", axis, shape.count)) return false;
  for (uint32_t i = 1; i < s->operands.count; i++) {
    Ints other = input_shape(s, i);
    if (!require_sizes_fit(s, "the ranks of the inputs", shape.count, other.count)) return false;
    for (uint32_t d = 0; d < shape.count; d++) {
      int64_t *size = &shape.items[d];
      if (d != axis && !require_sizes_fit(s, "the other dimensions of the inputs", *size, other.items[d])) return false;
      if (d != axis) *size = MAX(*size, other.items[d]);
      else if (*size == DYNAMIC || other.items[d] == DYNAMIC) *size = DYNAMIC;
      else if (!require(s, checked_add(*size, other.items[d], size), "sizes that are in range")) return false;
    }
  }
  return yield_tensor(s, shape, input_element(s, 0));
}

bool hlo_get_size_rule(Shapes *s) {
  return require_dim(s, "dimension", hlo_int(s->op, "dimension"), input_shape(s, 0).count) &&
         yield_tensor(s, (Ints){0}, int_type(s->ctx, 32));
}

bool hlo_set_size_rule(Shapes *s) {
  Ints shape = ints_copy(s->ctx, input_shape(s, 0));
  int64_t axis = hlo_int(s->op, "dimension");
  if (!require_dim(s, "dimension", axis, shape.count)) return false;
  shape.items[axis] = s->contents ? s->contents[1].items[0] : DYNAMIC;
  return yield_tensor(s, shape, input_element(s, 0));
}
