#include "dialects/common/slice.h"

Slice op_slice(const Op *op) {
  return (Slice){op_mixed(op, "offsets"), op_mixed(op, "sizes"), op_mixed(op, "strides")};
}

StaticSlice static_slice(Context *ctx, Slice slice) {
  return (StaticSlice){mixed_statics(ctx, slice.offsets), mixed_statics(ctx, slice.sizes),
                       mixed_statics(ctx, slice.strides)};
}

Slice leading_slice(Context *ctx, FoldedList sizes) {
  return (Slice){mixed_list(ctx, ints_filled(ctx, sizes.count, 0), (Values){0}), sizes,
                 mixed_list(ctx, ints_filled(ctx, sizes.count, 1), (Values){0})};
}

bool slices_equal(Slice a, Slice b) {
  return mixed_equal(a.offsets, b.offsets) && mixed_equal(a.sizes, b.sizes) && mixed_equal(a.strides, b.strides);
}

Op *build_slice_op(Rewriter *rw, const OpDef *def, Values leading, Slice slice, Type type) {
  Context *ctx = rw->ctx;
  OpState state = op_state(op_info(ctx, def, false), rw->location);
  Ints segments = ints_filled(ctx, leading.count, 1);
  PUSH_ALL(ctx, state.operands, leading);
  const FoldedList lists[] = {slice.offsets, slice.sizes, slice.strides};
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
    Values dynamics = mixed_dynamics(ctx, lists[i]);
    PUSH_ALL(ctx, state.operands, dynamics);
    PUSH(ctx, segments, dynamics.count);
    state.props[i] = i64s_attr(ctx, mixed_statics(ctx, lists[i]));
  }
  state_set_segments(&state, segments);
  if (type) PUSH(ctx, state.types, type);
  return build_state(rw, &state);
}

int64_t slice_overrun(Ints shape, StaticSlice slice) {
  for (uint32_t i = 0; i < shape.count; i++) {
    int64_t offset = slice.offsets.items[i], size = slice.sizes.items[i], stride = slice.strides.items[i];
    if (shape.items[i] == DYNAMIC || offset == DYNAMIC) continue;
    if (offset >= shape.items[i]) return i;
    if (size == DYNAMIC || stride == DYNAMIC) continue;
    int64_t last = static_add(offset, static_mul(size - 1, stride));
    if (last == DYNAMIC || last >= shape.items[i]) return i;
  }
  return -1;
}

bool find_dropped_dims(Context *ctx, Ints full, Ints reduced, bool **dropped) {
  if (dropped) *dropped = TEMP(ctx, bool, full.count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < full.count; i++) {
    if (kept < reduced.count && full.items[i] == reduced.items[kept]) kept++;
    else if (full.items[i] != 1) return false;
    else if (dropped) (*dropped)[i] = true;
  }
  return kept == reduced.count;
}

bool *slice_dropped_dims(Context *ctx, Ints sizes, Type reduced) {
  bool *dropped = TEMP(ctx, bool, sizes.count);
  for (uint32_t i = sizes.count, left = type_rank(reduced); i--;) {
    dropped[i] = !left || (sizes.items[i] == 1 && type_dim(reduced, left - 1) != 1);
    left -= !dropped[i];
  }
  return dropped;
}

Ints without_dropped(Context *ctx, Ints values, const bool *dropped) {
  Ints kept = {0};
  for (uint32_t i = 0; i < values.count; i++)
    if (!dropped[i]) PUSH(ctx, kept, values.items[i]);
  return kept;
}

static bool verify_not_negative(Op *op, Ints values, const char *name) {
  for (uint32_t i = 0; i < values.count; i++)
    if (values.items[i] < 0 && values.items[i] != DYNAMIC)
      return op_error(op, "expected %s to be non-negative, but got %D", name, values.items[i]);
  return true;
}

bool verify_slice_lists(Op *op, uint32_t offset_count, uint32_t rank) {
  StaticSlice slice = op_static_slice(op);
  return verify_mixed(op, "offsets", offset_count) && verify_mixed(op, "sizes", rank) &&
         verify_mixed(op, "strides", rank) && verify_not_negative(op, slice.offsets, "offsets") &&
         verify_not_negative(op, slice.sizes, "sizes");
}

bool verify_slice(Op *op, Type whole, Type part) {
  Context *ctx = op_context(op);
  if (!verify_slice_lists(op, type_rank(whole), type_rank(whole))) return false;
  StaticSlice slice = op_static_slice(op);
  if (part->type != whole->type) return op_error(op, "expected element type to be '%T'", whole->type);
  if (!find_dropped_dims(ctx, slice.sizes, type_shape(part), NULL))
    return op_error(op, "expected the shape of '%T' or a rank-reduced version, but got '%T'",
                    tensor_type(ctx, slice.sizes, whole->type, NULL), part);
  int64_t overrun = slice_overrun(type_shape(whole), slice);
  return overrun < 0 || op_error(op, "slice along dimension %D runs out-of-bounds", overrun);
}
