// The ops that move elements about. Most give a view and copy nothing.
#include "dialects/stablehlo/eval.h"

Datum *hlo_dense(Interpreter *in, Datum *array) { return array && !array->is_dense ? dense_copy(in, array) : array; }

Datum *hlo_positions(Interpreter *in, Ints shape) {
  Datum *array = new_array(in, int_type(run_context(in), 64), shape);
  for (int64_t i = 0; array && i < array->count; i++) ((int64_t *)array->data)[i] = i;
  return array;
}

Ints hlo_dims_last(Context *ctx, uint32_t rank, Ints dims) {
  Ints order = {0};
  for (uint32_t i = 0; i < rank; i++)
    if (!ints_contain(dims, i)) PUSH(ctx, order, i);
  PUSH_ALL(ctx, order, dims);
  return order;
}

Datum *hlo_untransposed(Interpreter *in, Datum *array, Ints permutation) {
  Ints inverse = ints_copy(run_context(in), permutation);
  for (uint32_t i = 0; i < permutation.count; i++) inverse.items[permutation.items[i]] = i;
  return view_transposed(in, array, inverse);
}

EVAL(hlo_iota, stablehlo_iota, stablehlo_dynamic_iota) {
  Ints shape;
  int64_t axis = attr_int(step->op->props[0]);
  if (!hlo_result_shape(in, step, 0, &shape)) return false;
  Datum *line = new_array(in, int_type(run_context(in), 32), SLICE(shape, axis, 1));
  for (int32_t i = 0; line && i < line->count; i++) ((int32_t *)line->data)[i] = i;
  line = hlo_converted(in, line, hlo_expressed_type(element_type(result_type(step->op, 0))));
  return hlo_set_real_result(in, step, 0, view_broadcast(in, line, shape, INTS(axis)));
}

EVAL(hlo_broadcast, stablehlo_broadcast, stablehlo_broadcast_in_dim, stablehlo_dynamic_broadcast_in_dim) {
  Ints shape, dims = op_is(step->op, &stablehlo_broadcast) ? (Ints){0} : attr_ints(run_context(in), step->op->props[0]);
  return hlo_result_shape(in, step, 1, &shape) && set_result(in, 0, view_broadcast(in, input(in, 0), shape, dims));
}

EVAL(hlo_reshape, stablehlo_reshape, stablehlo_dynamic_reshape) {
  Ints shape;
  return hlo_result_shape(in, step, 1, &shape) && set_result(in, 0, view_reshaped(in, input(in, 0), shape));
}

EVAL(hlo_transpose, stablehlo_transpose) {
  return set_result(in, 0, view_transposed(in, input(in, 0), hlo_ints(step->op, "permutation")));
}

EVAL(hlo_reverse, stablehlo_reverse) {
  Datum *array = input(in, 0);
  Ints dims = hlo_ints(step->op, "dimensions"), offsets = ints_filled(run_context(in), array->shape.count, 0),
       steps = ints_filled(run_context(in), array->shape.count, 1);
  for (uint32_t i = 0; i < dims.count && array->count; i++) {
    offsets.items[dims.items[i]] = array->shape.items[dims.items[i]] - 1;
    steps.items[dims.items[i]] = -1;
  }
  return set_result(in, 0, view_slice(in, array, offsets, array->shape, steps));
}

static Datum *slice_or_empty(Interpreter *in, Datum *array, Ints offsets, Ints sizes, Ints steps) {
  if (array && !shape_size(sizes)) return new_array(in, array->element, sizes);
  return view_slice(in, array, offsets, sizes, steps);
}

EVAL(hlo_slice, stablehlo_slice, stablehlo_real_dynamic_slice) {
  Ints shape, starts, strides;
  return hlo_result_shape(in, step, 1, &shape) && hlo_list_input(in, step, "start_indices", 1, &starts) &&
         hlo_list_input(in, step, "strides", 3, &strides) &&
         set_result(in, 0, slice_or_empty(in, input(in, 0), starts, shape, strides));
}

// The block of `sizes` at the operands from `first_index` on, moved so that it lies inside.
static Datum *clamped_block(Interpreter *in, Datum *array, uint32_t first_index, Ints sizes) {
  Ints offsets = ints_filled(run_context(in), sizes.count, 0), index;
  for (uint32_t i = 0; array && i < sizes.count; i++) {
    if (!hlo_read_indices(in, input(in, first_index + i), &index)) return NULL;
    offsets.items[i] = MAX(0, MIN(index.items[0], array->shape.items[i] - sizes.items[i]));
  }
  return slice_or_empty(in, array, offsets, sizes, (Ints){0});
}

EVAL(hlo_dynamic_slice, stablehlo_dynamic_slice) {
  Ints shape;
  return hlo_result_shape(in, step, NO_SIZES, &shape) && set_result(in, 0, clamped_block(in, input(in, 0), 1, shape));
}

EVAL(hlo_update_slice, stablehlo_dynamic_update_slice) {
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  Datum *target = writable_input(in, 0), *update = input(in, 1);
  return copy_into(in, clamped_block(in, target, 2, update->shape), update) && set_result(in, 0, target);
}

Datum *hlo_padded(Interpreter *in, Datum *array, Datum *filler, Ints low, Ints steps, Ints shape) {
  Context *ctx = run_context(in);
  if (!array) return NULL;
  Ints from = ints_copy(ctx, low), to = ints_copy(ctx, low), sizes = ints_copy(ctx, low);
  bool is_cut_only = true;
  for (uint32_t i = 0; i < shape.count; i++) {
    // Negative padding cuts off the elements that would land outside.
    int64_t stride = steps.items[i], skipped = low.items[i] < 0 ? ceil_div(-MAX(low.items[i], -INT64_MAX), stride) : 0;
    from.items[i] = skipped;
    to.items[i] = low.items[i] < 0 ? floor_mod(low.items[i], stride) : low.items[i];
    sizes.items[i] = MAX(0, MIN(array->shape.items[i] - skipped, ceil_div(shape.items[i] - to.items[i], stride)));
    is_cut_only &= sizes.items[i] == shape.items[i];
  }
  Datum *kept = slice_or_empty(in, array, from, sizes, (Ints){0});
  if (is_cut_only) return kept;
  Datum *padded = hlo_filled(in, filler, shape);
  return copy_into(in, slice_or_empty(in, padded, to, sizes, steps), kept) ? padded : NULL;
}

EVAL(hlo_pad, stablehlo_pad, stablehlo_dynamic_pad) {
  Ints shape, low, steps;
  if (!hlo_result_shape(in, step, 2, &shape) || !hlo_list_input(in, step, "edge_padding_low", 2, &low) ||
      !hlo_list_input(in, step, "interior_padding", 4, &steps))
    return false;
  steps = ints_copy(run_context(in), steps);
  for (uint32_t i = 0; i < steps.count; i++) steps.items[i] += steps.items[i] < INT64_MAX;
  return set_result(in, 0, hlo_padded(in, input(in, 0), input(in, 1), low, steps, shape));
}

EVAL(hlo_concatenate, stablehlo_concatenate) {
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  Datum *joined = new_array(in, result_type(step->op, 0), shape);
  Ints offsets = ints_filled(run_context(in), shape.count, 0);
  int64_t axis = attr_int(step->op->props[0]);
  for (uint32_t i = 0; i < step->op->operand_count; i++) {
    Datum *part = input(in, i);
    if (!copy_into(in, slice_or_empty(in, joined, offsets, part->shape, (Ints){0}), part)) return false;
    offsets.items[axis] += part->shape.items[axis];
  }
  return set_result(in, 0, joined);
}

EVAL(hlo_get_size, stablehlo_get_dimension_size) {
  return set_result(in, 0,
                    new_int(in, result_type(step->op, 0), input(in, 0)->shape.items[attr_int(step->op->props[0])]));
}

// What a longer dimension gains is unspecified, so it is poison.
EVAL(hlo_set_size, stablehlo_set_dimension_size) {
  Context *ctx = run_context(in);
  Datum *array = input(in, 0);
  Ints shape;
  return hlo_result_shape(in, step, 1, &shape) &&
         set_result(in, 0,
                    hlo_padded(in, array, new_poison(in, array->element, (Ints){0}), ints_filled(ctx, shape.count, 0),
                               ints_filled(ctx, shape.count, 1), shape));
}
