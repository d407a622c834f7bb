// TOSA's canonicalization patterns.
#include "dialects/tosa/shapes.h"
#include "index/tensor.h"
#include "run/constant_fold.h"

#include <math.h>

static bool replace_if_same_type(Rewriter *rw, Op *op, Value *value) {
  return value->type == result_type(op, 0) && rw_replace_one(rw, op, value);
}

static bool replace_with_slice(Rewriter *rw, Op *op, Value *input, Value *start, Value *size) {
  return rw_replace_op(rw, op, rw_rebuild(rw, op, VALUES(input, start, size), op_result_types(op)));
}

PATTERN(tosa_concat_of_one, "A concat of one tensor is that tensor.", tosa_concat) {
  return op->operand_count == 1 &&
         (replace_if_same_type(rw, op, operand(op, 0)) ||
          rw_replace_one(rw, op, build_cast(rw, &tensor_cast, operand(op, 0), result_type(op, 0))));
}

PATTERN(tosa_select_not, "select(not c, a, b) is select(c, b, a).", tosa_select) {
  Op *negation = defined_by(operand(op, 0), &tosa_logical_not);
  if (negation) rw_set_operands(rw, op, VALUES(operand(negation, 0), operand(op, 2), operand(op, 1)));
  return negation;
}

PATTERN(tosa_merge_transposes, "Two transposes in a row are one.", tosa_transpose) {
  Op *inner = defined_by(operand(op, 0), &tosa_transpose);
  Ints order = ints_copy(rw->ctx, tosa_ints_prop(op, "perms"));
  if (!inner || !order.count || tosa_ints_prop(inner, "perms").count != order.count) return false;
  for (uint32_t i = 0; i < order.count; i++) order.items[i] = tosa_ints_prop(inner, "perms").items[order.items[i]];
  return rw_replace_op(rw, op,
                       BUILD(rw, &tosa_transpose, .operands = VALUES(operand(inner, 0)), .types = op_result_types(op),
                             .attrs = ATTRS(NAMED("perms", ints_attr(rw->ctx, int_type(rw->ctx, 32), order)))));
}

// Transposes next to others are left to merge first.
PATTERN(tosa_transpose_is_reshape, "A transpose that moves only axes of size 1 is a reshape.", tosa_transpose) {
  Type type = operand_type(op, 0);
  if (defined_by(operand(op, 0), &tosa_transpose) || !is_ranked(type) || dynamic_count(type_shape(type)) > 1)
    return false;
  FOR_EACH_USE (use, result(op, 0))
    if (op_is(use->owner, &tosa_transpose)) return false;
  Ints order = tosa_ints_prop(op, "perms"), sizes = {0};
  for (int64_t i = 0, last = -1; i < order.count; i++) {
    int64_t size = type_dim(type, order.items[i]);
    if (size != 1 && order.items[i] < last) return false;
    if (size != 1) last = order.items[i];
    PUSH(rw->ctx, sizes, size == DYNAMIC ? -1 : size);
  }
  Value *shape = tosa_build_shape(rw, sizes);
  return rw_replace_op(
      rw, op, BUILD(rw, &tosa_reshape, .operands = VALUES(operand(op, 0), shape), .types = op_result_types(op)));
}

static bool ignores_nan(const Op *op) { return tosa_int_prop(op, "nan_mode") == TOSA_IGNORE; }

static Attr lowest_integer(Context *ctx, Type type) {
  return int_attr(ctx, type, stores_signed(type) ? 1ull << (type_width(type) - 1) : 0);
}

static bool is_plain_integer(Type type) { return is_integer(type) && type_width(type) && type_width(type) <= 64; }

// Ignoring NaN turns it into the lower bound, which is a change.
PATTERN(tosa_clamp_nothing, "A clamp to the whole range of its type does nothing.", tosa_clamp) {
  Attr low = op_prop(op, "min_val"), high = op_prop(op, "max_val");
  Type element = element_type(operand_type(op, 0));
  bool is_whole = is_float(element) ? attr_double(low) == -INFINITY && attr_double(high) == INFINITY && !ignores_nan(op)
                                    : is_plain_integer(element) && low == lowest_integer(rw->ctx, element) &&
                                          high == int_attr(rw->ctx, element, ~attr_int(low));
  return is_whole && is_ranked(result_type(op, 0)) && replace_if_same_type(rw, op, operand(op, 0));
}

static Attr tighter_bound(Context *ctx, uint16_t kernel, const Op *a, const Op *b, const char *name) {
  return compute_constant(ctx, kernel, op_prop(a, name)->type, TERMS(op_prop(a, name), op_prop(b, name)));
}

PATTERN(tosa_merge_clamps, "Two clamps whose ranges overlap are one clamp to the overlap.", tosa_clamp) {
  Context *ctx = rw->ctx;
  Op *inner = defined_by(operand(op, 0), &tosa_clamp);
  if (!inner || (ignores_nan(op) && !ignores_nan(inner))) return false;
  Attr low = tighter_bound(ctx, KERNEL_MAX, op, inner, "min_val"),
       high = tighter_bound(ctx, KERNEL_MIN, op, inner, "max_val");
  if (compute_constant(ctx, KERNEL_GREATER, int_type(ctx, 1), TERMS(high, low)) != bool_attr(ctx, true)) return false;
  return rw_replace_op(rw, op,
                       BUILD(rw, &tosa_clamp, .operands = VALUES(operand(inner, 0)), .types = op_result_types(op),
                             .attrs = ATTRS(NAMED("min_val", low), NAMED("max_val", high),
                                            NAMED("nan_mode", op_prop(inner, "nan_mode")))));
}

static bool constant_box(Context *ctx, const Op *slice, Ints *start, Ints *size) {
  if (!is_ranked(operand_type(slice, 0)) || !tosa_constant_shape(operand(slice, 1), start) ||
      !tosa_constant_shape(operand(slice, 2), size))
    return false;
  *start = ints_copy(ctx, *start);
  return true;
}

PATTERN(tosa_slice_of_concat, "A slice within one part of a concat is a slice of that part.", tosa_slice) {
  Op *concat = defined_by(operand(op, 0), &tosa_concat);
  Ints start, size;
  if (!concat || !has_static_shape(result_type(concat, 0)) || !constant_box(rw->ctx, op, &start, &size)) return false;
  int64_t axis = tosa_int_prop(concat, "axis");
  for (uint32_t i = 0; i < concat->operand_count; i++) {
    Type part = operand_type(concat, i);
    if (!has_static_shape(part) || start.items[axis] < 0 || size.items[axis] < 0) return false;
    if (size.items[axis] <= type_dim(part, axis) - start.items[axis]) {
      Value *first = tosa_build_shape(rw, start);
      return replace_with_slice(rw, op, operand(concat, i), first, tosa_build_shape(rw, size));
    }
    start.items[axis] -= type_dim(part, axis);
  }
  return false;
}

// Leaves in `pad` and `start` only the padding that the slice reaches, and gives the new padded size.
static bool trim_padding(int64_t whole, int64_t *pad, int64_t *start, int64_t size, int64_t *padded) {
  int64_t total = static_add(static_add(whole, pad[0]), pad[1]), end = size == -1 ? total : static_add(*start, size);
  if (total == DYNAMIC || MIN(pad[0], pad[1]) < 0 || *start < 0 || end <= *start || end > total) return false;
  int64_t low = MAX(pad[0] - *start, 0), high = MAX(end - pad[0] - whole, 0);
  *start = MAX(*start - pad[0], 0);
  pad[0] = low, pad[1] = high, *padded = low + whole + high;
  return true;
}

PATTERN(tosa_slice_of_pad, "Padding that a slice cuts off again is left out.", tosa_slice) {
  Op *pad = defined_by(operand(op, 0), &tosa_pad);
  Ints start, size, given;
  if (!pad || !has_one_use(result(pad, 0)) || !is_ranked(operand_type(pad, 0)) ||
      !constant_box(rw->ctx, op, &start, &size) || !tosa_constant_shape(operand(pad, 1), &given))
    return false;
  Ints padding = ints_copy(rw->ctx, given), sizes = ints_copy(rw->ctx, type_shape(operand_type(pad, 0)));
  for (uint32_t i = 0; i < sizes.count; i++)
    if (sizes.items[i] == DYNAMIC
            ? start.items[i] != 0 || size.items[i] != -1
            : !trim_padding(sizes.items[i], &padding.items[2 * i], &start.items[i], size.items[i], &sizes.items[i]))
      return false;
  if (ints_equal(padding, given)) return false;
  Value *amounts = tosa_build_shape(rw, padding);
  Op *trimmed = BUILD(rw, &tosa_pad, .operands = VALUES(operand(pad, 0), amounts, operand(pad, 2)),
                      .types = TERMS(tensor_type(rw->ctx, sizes, element_type(operand_type(pad, 0)), NULL)));
  return replace_with_slice(rw, op, result(trimmed, 0), tosa_build_shape(rw, start), operand(op, 2));
}

PATTERN(tosa_slice_known_size, "A slice's size of -1 is taken from its result type.", tosa_slice) {
  Ints given, shape = type_shape(result_type(op, 0));
  if (!tosa_constant_shape(operand(op, 2), &given) || given.count != shape.count) return false;
  Ints size = ints_copy(rw->ctx, given);
  for (uint32_t i = 0; i < size.count; i++)
    if (size.items[i] == -1) size.items[i] = either_size(shape.items[i], -1);
  return !ints_equal(size, given) &&
         replace_with_slice(rw, op, operand(op, 0), operand(op, 1), tosa_build_shape(rw, size));
}

PATTERN(tosa_pool_of_one, "Pooling an image of one pixel into one pixel does nothing.", tosa_max_pool2d) {
  Type type = result_type(op, 0);
  return has_static_shape(type) && type_dim(type, 1) == 1 && type_dim(type, 2) == 1 &&
         replace_if_same_type(rw, op, operand(op, 0));
}

// Whether the op treats its own padding as if it held `filler`. No float is so for max_pool2d, given NaN and -inf.
static bool pads_with(const Op *op, const Value *filler) {
  Context *ctx = op_context(op);
  Attr value = uniform_value(ctx, constant_of(filler));
  if (!value) return false;
  if (op_is(op, &tosa_max_pool2d)) return is_plain_integer(value->type) && value == lowest_integer(ctx, value->type);
  Attr zero_point = uniform_value(ctx, constant_of(op_value(op, "input_zp")));
  return compute_constant(ctx, KERNEL_EQUAL, int_type(ctx, 1), TERMS(value, zero_point)) == bool_attr(ctx, true);
}

PATTERN(tosa_absorb_pad, "Padding an image before a window op is done by the op's own padding.", tosa_conv2d,
        tosa_depthwise_conv2d, tosa_max_pool2d) {
  enum { MOST_PADDING = 8192 }; // at TOSA's level 8K
  Op *pad = defined_by(operand(op, 0), &tosa_pad);
  Ints added, total = ints_copy(rw->ctx, tosa_ints_prop(op, "pad")), window = tosa_ints_prop(op, "kernel");
  if (!pad || !tosa_constant_shape(operand(pad, 1), &added) || added.count != 8 || !pads_with(op, operand(pad, 2)) ||
      (is_ranked(operand_type(pad, 0)) && type_rank(operand_type(pad, 0)) != 4))
    return false;
  if (added.items[0] || added.items[1] || added.items[6] || added.items[7]) return false;
  for (uint32_t i = 0; i < total.count; i++) {
    total.items[i] = static_add(total.items[i], added.items[i + 2]);
    if (added.items[i + 2] < 0 || total.items[i] < 0 || total.items[i] > MOST_PADDING ||
        (window.count && total.items[i] >= window.items[i / 2]))
      return false;
  }
  Op *merged = rw_rebuild(rw, op, op_operands(op), op_result_types(op));
  rw_set_operand(rw, merged, 0, operand(pad, 0));
  rw_set_attr(rw, merged, "pad", i64s_attr(rw->ctx, total));
  return rw_replace_op(rw, op, merged);
}
