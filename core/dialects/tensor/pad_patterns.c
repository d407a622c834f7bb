// Folds and patterns of tensor.pad.
#include "dialects/affine/affine.h"
#include "dialects/common/rewrite.h"
#include "dialects/tensor/tensor.h"

static bool may_fold(const Op *pad) { return pad && !op_prop(pad, "nofold"); }
static bool pads_low(const Op *pad) { return !mixed_all_are(op_mixed(pad, "low"), 0); }

FOLD(pad_to_same_shape, tensor_pad) {
  return may_fold(op) && has_static_shape(result_type(op, 0)) && fold_to_value(folder, operand(op, 0));
}

PATTERN(pad_by_nothing, "Padding by nothing only changes the type.", tensor_pad) {
  return may_fold(op) && !pads_low(op) && mixed_all_are(op_mixed(op, "high"), 0) &&
         operand_type(op, 0)->type == result_type(op, 0)->type &&
         types_have_compatible_shapes(operand_type(op, 0), result_type(op, 0)) &&
         replace_with_cast(rw, op, operand(op, 0));
}

// The pad's result type, with the sizes that follow from another source or other amounts. Null if they contradict it.
static Type refined_type(Context *ctx, const Op *pad, Type source, Ints low, Ints high) {
  Type type = result_type(pad, 0);
  Ints shape = padded_shape(ctx, source, low, high);
  if (!are_sizes(shape) || !shapes_compatible(shape, type_shape(type))) return NULL;
  for (uint32_t i = 0; i < shape.count; i++)
    if (shape.items[i] == DYNAMIC) shape.items[i] = type_dim(type, i);
  return with_shape(ctx, type, shape);
}

static Op *rebuild_pad(Rewriter *rw, Op *pad, Type type) {
  Op *copy = rebuild_as(rw, pad, type);
  copy->attributes = pad->attributes;
  return copy;
}

PATTERN(pad_of_cast, "A cast that forgets sizes moves after the padding.", tensor_pad) {
  Value *source = more_static_source(operand(op, 0));
  Type type = source ? refined_type(rw->ctx, op, source->type, term_ints(op->props[0]), term_ints(op->props[1])) : NULL;
  if (!type) return false;
  if (type == result_type(op, 0)) {
    rw_set_operand(rw, op, 0, source);
    return true;
  }
  Op *copy = rebuild_pad(rw, op, type);
  use_set(&copy->operands[0], source);
  return replace_with_cast(rw, op, result(copy, 0));
}

PATTERN(pad_into_cast, "A pad takes the sizes that its only user, a cast, knows.", tensor_pad) {
  Op *cast = has_one_use(result(op, 0)) ? result(op, 0)->uses->owner : NULL;
  if (!op_is(cast, &tensor_cast) || !keeps_static_sizes(result_type(op, 0), result_type(cast, 0))) return false;
  return rw_replace_op(rw, cast, rebuild_pad(rw, op, result_type(cast, 0))) && rw_erase(rw, op);
}

static Attr padding_constant(const Op *pad) {
  const Value *value = pad_constant_value(pad);
  return value ? constant_of(value) : NULL;
}

// The slice that a pad at the high end pads, if it has unit strides and the pad's rank.
static Op *high_padded_slice(const Op *pad) {
  Op *slice = defined_by(operand(pad, 0), &tensor_extract_slice);
  return slice && !pads_low(pad) && type_rank(operand_type(slice, 0)) == type_rank(operand_type(pad, 0)) &&
                 mixed_all_are(op_mixed(slice, "strides"), 1)
             ? slice
             : NULL;
}

PATTERN(merge_orthogonal_pads, "Slicing and padding twice, in different dimensions, becomes doing so once.",
        tensor_pad) {
  Context *ctx = rw->ctx;
  Op *second = high_padded_slice(op), *pad = second ? defined_by(operand(second, 0), &tensor_pad) : NULL;
  Op *first = may_fold(pad) ? high_padded_slice(pad) : NULL;
  if (!first || !padding_constant(op) || padding_constant(op) != padding_constant(pad)) return false;
  Slice slice = op_slice(second), earlier = op_slice(first);
  FoldedList high = op_mixed(op, "high"), earlier_high = op_mixed(pad, "high");
  for (uint32_t i = 0; i < high.count; i++) {
    bool pads_now = !folded_is(high.items[i], 0), padded_before = !folded_is(earlier_high.items[i], 0);
    if (!pads_now && folded_is(slice.offsets.items[i], 0)) slice.offsets.items[i] = earlier.offsets.items[i];
    else if (padded_before || !folded_is(earlier.offsets.items[i], 0)) return false;
    if (!pads_now) high.items[i] = padded_before ? earlier_high.items[i] : folded_index(ctx, 0);
    if (!padded_before) continue;
    if (!folded_is(slice.sizes.items[i], type_dim(result_type(pad, 0), i))) return false;
    slice.sizes.items[i] = earlier.sizes.items[i];
  }
  Type source = operand_type(first, 0), part = with_shape(ctx, source, mixed_statics(ctx, slice.sizes));
  if (slice_overrun(type_shape(source), static_slice(ctx, slice)) >= 0 ||
      refined_type(ctx, op, part, term_ints(op->props[0]), mixed_statics(ctx, high)) != result_type(op, 0))
    return false;
  Value *extracted = build_extract_slice(rw, operand(first, 0), slice, part);
  Op *copy = rebuild_pad(rw, op, result_type(op, 0));
  use_set(&copy->operands[0], extracted);
  op_set_mixed(copy, "high", high);
  return rw_replace_op(rw, op, copy);
}

PATTERN(static_padding, "Constant amounts of padding move into the op, where they make its type more static.",
        tensor_pad) {
  Context *ctx = rw->ctx;
  if (has_static_shape(result_type(op, 0))) return false;
  FoldedList low = op_mixed(op, "low"), high = op_mixed(op, "high");
  fold_mixed_constants(ctx, low, INT64_MIN);
  fold_mixed_constants(ctx, high, INT64_MIN);
  Type type = refined_type(ctx, op, operand_type(op, 0), mixed_statics(ctx, low), mixed_statics(ctx, high));
  if (!type || type == result_type(op, 0)) return false;
  Op *copy = rebuild_pad(rw, op, type);
  op_set_mixed(copy, "low", low);
  op_set_mixed(copy, "high", high);
  return replace_with_cast(rw, op, result(copy, 0));
}

static FoldedList build_total_padding(Rewriter *rw, const Op *pad, const Op *earlier, const char *side) {
  Context *ctx = rw->ctx;
  Attr sum = affine_map(ctx, 2, 0, TERMS(expr_add(ctx, expr_dim(ctx, 0), expr_dim(ctx, 1))));
  FoldedList total = op_mixed(pad, side), more = op_mixed(earlier, side);
  for (uint32_t i = 0; i < total.count; i++)
    total.items[i] = build_folded_affine(rw, &affine_apply, sum, FOLDEDS(total.items[i], more.items[i]));
  return total;
}

PATTERN(merge_pads, "Padding twice with one value becomes padding once.", tensor_pad) {
  Op *earlier = defined_by(operand(op, 0), &tensor_pad);
  if (!may_fold(op) || !may_fold(earlier) || !pad_constant_value(op) ||
      pad_constant_value(op) != pad_constant_value(earlier))
    return false;
  FoldedList high = build_total_padding(rw, op, earlier, "high"), low = build_total_padding(rw, op, earlier, "low");
  Type type =
      refined_type(rw->ctx, op, operand_type(earlier, 0), mixed_statics(rw->ctx, low), mixed_statics(rw->ctx, high));
  if (!type) return false;
  Op *copy = rebuild_pad(rw, op, type);
  use_set(&copy->operands[0], operand(earlier, 0));
  op_set_mixed(copy, "low", low);
  op_set_mixed(copy, "high", high);
  return replace_with_cast(rw, op, result(copy, 0));
}
