// The types that views of a memref have.
#include "dialects/memref/memref.h"

Type subview_type(Context *ctx, Type source, StaticSlice slice, const bool *dropped) {
  Layout layout;
  strided_layout(ctx, source, &layout);
  for (uint32_t i = 0; i < layout.strides.count; i++) {
    layout.offset = static_add(layout.offset, static_mul(slice.offsets.items[i], layout.strides.items[i]));
    layout.strides.items[i] = static_mul(layout.strides.items[i], slice.strides.items[i]);
  }
  if (dropped) layout.strides = without_dropped(ctx, layout.strides, dropped);
  return strided_memref_type(ctx, source, dropped ? without_dropped(ctx, slice.sizes, dropped) : slice.sizes, layout);
}

static int64_t occurrences(Ints values, int64_t value, const bool *ignored) {
  int64_t count = 0;
  for (uint32_t i = 0; i < values.count; i++) count += values.items[i] == value && !(ignored && ignored[i]);
  return count;
}

bool *subview_dropped_dims(Context *ctx, Type full, Ints sizes, Type reduced) {
  bool *dropped = TEMP(ctx, bool, sizes.count);
  int64_t excess = (int64_t)sizes.count - type_rank(reduced);
  if (!excess) return dropped;
  // Where only some sizes of 1 go, they are those whose strides the result lacks.
  bool all_go = occurrences(sizes, 1, NULL) == excess;
  Layout before, after;
  if (!all_go && (!strided_layout(ctx, full, &before) || !strided_layout(ctx, reduced, &after))) return NULL;
  for (uint32_t i = 0; i < sizes.count; i++) {
    if (sizes.items[i] != 1) continue;
    int64_t surplus = all_go ? 1
                             : occurrences(before.strides, before.strides.items[i], dropped) -
                                   occurrences(after.strides, before.strides.items[i], NULL);
    if (surplus < 0) return NULL;
    excess -= dropped[i] = surplus > 0;
  }
  return excess ? NULL : dropped;
}

bool *subview_op_dropped_dims(Context *ctx, const Op *subview) {
  StaticSlice slice = op_static_slice(subview);
  return subview_dropped_dims(ctx, subview_type(ctx, operand_type(subview, 0), slice, NULL), slice.sizes,
                              result_type(subview, 0));
}

Type expanded_memref_type(Context *ctx, Type source, Ints shape, Ints groups) {
  if (!memref_layout(source)) return memref_type(ctx, shape, source->type, NULL, memref_space(source));
  Layout from;
  strided_layout(ctx, source, &from);
  Layout to = {from.offset, ints_filled(ctx, shape.count, 1)};
  for (uint32_t group = groups.count, dim = shape.count; group--;)
    for (int64_t left = groups.items[group], stride = from.strides.items[group]; left--;) {
      to.strides.items[--dim] = stride;
      stride = static_mul(stride, shape.items[dim]);
    }
  return strided_memref_type(ctx, source, shape, to);
}

Type collapsed_memref_type(Context *ctx, Type source, Ints groups) {
  Ints sizes = type_shape(source), shape = collapsed_shape(ctx, sizes, groups);
  if (!memref_layout(source)) return memref_type(ctx, shape, source->type, NULL, memref_space(source));
  Layout from;
  strided_layout(ctx, source, &from);
  Layout to = {from.offset};
  for (uint32_t group = 0, first = 0; group < groups.count; first += groups.items[group++]) {
    // The innermost size above 1 gives the stride. A dynamic size may be 1.
    uint32_t last = first + groups.items[group] - 1, inner = last;
    while (inner > first && sizes.items[inner] == 1) inner--;
    int64_t stride = inner == first || sizes.items[inner] != DYNAMIC ? from.strides.items[inner] : DYNAMIC;
    PUSH(ctx, to.strides, stride);
    for (uint32_t dim = last; dim > first; dim--) {
      stride = static_mul(stride, sizes.items[dim]);
      if (sizes.items[dim - 1] != 1 && !dims_compatible(stride, from.strides.items[dim - 1])) return NULL;
    }
  }
  return strided_memref_type(ctx, source, shape, to);
}

Type transposed_memref_type(Context *ctx, Type source, Attr permutation) {
  Layout from;
  strided_layout(ctx, source, &from);
  Layout to = {from.offset};
  Ints shape = {0};
  for (uint32_t i = 0; i < permutation->count; i++) {
    PUSH(ctx, shape, type_dim(source, permutation->items[i]->number));
    PUSH(ctx, to.strides, from.strides.items[permutation->items[i]->number]);
  }
  return strided_memref_type(ctx, source, shape, to);
}

bool memref_cast_is_valid(Context *ctx, Type from, Type to) {
  if (from->type != to->type || memref_space(from) != memref_space(to)) return false;
  if (!is_ranked(from) || !is_ranked(to)) return is_ranked(from) || is_ranked(to);
  if (!shapes_compatible(type_shape(from), type_shape(to))) return false;
  if (memref_layout(from) == memref_layout(to)) return true;
  Layout a, b;
  return strided_layout(ctx, from, &a) && strided_layout(ctx, to, &b) && shapes_compatible(a.strides, b.strides) &&
         dims_compatible(a.offset, b.offset);
}
