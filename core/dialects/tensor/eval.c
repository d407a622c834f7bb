// The meaning of tensor's ops. Those that memref has too are in dialects/common/eval.c.
#include "dialects/common/eval.h"
#include "dialects/tensor/tensor.h"
#include "kernels/kernel.h"

EVAL(tensor_empty, tensor_empty) {
  Ints shape;
  return input_result_shape(in, step->op, "dynamicSizes", &shape) &&
         set_result(in, 0, new_poison(in, result_type(step->op, 0), shape));
}

// A tensor of `shape` that holds the op's first `count` operands.
static Datum *array_of_inputs(Interpreter *in, const Op *op, uint32_t count, Ints shape) {
  Datum *array = new_array(in, result_type(op, 0), INTS(count));
  for (uint32_t i = 0; i < count; i++)
    if (!store_element(in, array, INTS(i), input(in, i))) return NULL;
  return view_reshaped(in, array, shape);
}

EVAL(tensor_from_elements, tensor_from_elements) {
  Op *op = step->op;
  return set_result(in, 0, array_of_inputs(in, op, op->operand_count, type_shape(result_type(op, 0))));
}

EVAL(tensor_splat, tensor_splat) {
  Ints shape;
  return input_result_shape(in, step->op, "dynamicSizes", &shape) &&
         set_result(in, 0, view_broadcast(in, array_of_inputs(in, step->op, 1, (Ints){0}), shape, (Ints){0}));
}

EVAL(tensor_bitcast, tensor_bitcast) {
  return set_result(in, 0, apply_kernel(in, KERNEL_BITCAST, result_type(step->op, 0)->type, DATUMS(input(in, 0))));
}

// The elements that the op's body gives for the box of `shape` at `origin`.
static Datum *generate_box(Interpreter *in, const Op *op, Ints origin, Ints shape) {
  Context *ctx = run_context(in);
  const Block *body = op_body(op, 0);
  int64_t count = shape_size(shape);
  if (count <= 0) return new_array(in, result_type(op, 0), shape);
  bool varies = !region_is_effect_free(body->region);
  Datums indices = {0}, results = {0};
  for (uint32_t d = 0; d < shape.count; d++) {
    bool is_used = argument(body, d)->uses;
    Datum *steps = new_array(in, index_type(ctx), INTS(is_used ? shape.items[d] : 1));
    for (int64_t i = 0; steps && i < steps->count; i++) ((int64_t *)steps->data)[i] = origin.items[d] + i;
    if (is_used) steps = view_broadcast(in, steps, shape, INTS(d));
    if (!steps) return NULL;
    PUSH(ctx, indices, steps);
    varies |= is_used;
  }
  if (!run_lanes(in, 0, indices, varies ? count : 1, &results)) return NULL;
  if (varies) return view_reshaped(in, results.items[0], shape);
  return view_broadcast(in, view_reshaped(in, results.items[0], (Ints){0}), shape, (Ints){0});
}

EVAL(tensor_generate, tensor_generate) {
  Ints shape;
  return input_result_shape(in, step->op, "dynamicExtents", &shape) &&
         set_result(in, 0, generate_box(in, step->op, ints_filled(run_context(in), shape.count, 0), shape));
}

static bool copy_into_box(Interpreter *in, Datum *target, Ints origin, Datum *source) {
  return source && (!source->count || copy_into(in, view_slice(in, target, origin, source->shape, (Ints){0}), source));
}

EVAL(tensor_pad, tensor_pad) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  Datum *source = input(in, 0);
  Ints low, high, shape = ints_copy(ctx, source->shape);
  if (!input_mixed(in, term_ints(op->props[0]), op_span(op, "low"), &low) ||
      !input_mixed(in, term_ints(op->props[1]), op_span(op, "high"), &high))
    return false;
  for (uint32_t d = 0; d < shape.count; d++) {
    if (low.items[d] < 0 || high.items[d] < 0) return undefined_behaviour(in, "pads by a negative amount");
    shape.items[d] = static_add(shape.items[d], static_add(low.items[d], high.items[d]));
  }
  if (source->element != stored_element(result_type(op, 0))) return unsupported(in, "it changes the element type");
  Datum *padded = new_array(in, source->element, shape);
  if (!padded) return false;
  // Each dimension fills the slabs before and after the source, then narrows the box to the source's range.
  Ints origin = ints_filled(ctx, shape.count, 0), box = ints_copy(ctx, shape);
  for (uint32_t d = 0; d < shape.count; d++) {
    for (int after = 0; after < 2; after++) {
      origin.items[d] = after ? low.items[d] + source->shape.items[d] : 0;
      box.items[d] = after ? high.items[d] : low.items[d];
      if (!copy_into_box(in, padded, origin, generate_box(in, op, origin, box))) return false;
    }
    origin.items[d] = low.items[d];
    box.items[d] = source->shape.items[d];
  }
  return copy_into_box(in, padded, origin, source) && set_result(in, 0, padded);
}

EVAL(tensor_concat, tensor_concat) {
  Context *ctx = run_context(in);
  Datums parts = all_inputs(in);
  int64_t axis = attr_int(step->op->props[0]), total = 0;
  Ints shape = ints_copy(ctx, parts.items[0]->shape), origin = ints_filled(ctx, shape.count, 0);
  for (uint32_t i = 0; i < parts.count; i++) {
    total = static_add(total, shape.items[axis] = parts.items[i]->shape.items[axis]);
    if (!ints_equal(shape, parts.items[i]->shape))
      return undefined_behaviour(in, "joins tensors whose other sizes differ");
  }
  shape.items[axis] = total;
  Datum *joined = new_array(in, parts.items[0]->element, shape);
  for (uint32_t i = 0; joined && i < parts.count; origin.items[axis] += parts.items[i++]->shape.items[axis])
    if (!copy_into_box(in, joined, origin, parts.items[i])) return false;
  return set_result(in, 0, joined);
}

static Datum *view_tensor_slice(Interpreter *in, const Op *op, Datum *whole, Type part) {
  return view_op_slice(in, op, whole, slice_dropped_dims(run_context(in), op_static_slice(op).sizes, part));
}

EVAL(tensor_extract_slice, tensor_extract_slice) {
  return set_result(in, 0, view_tensor_slice(in, step->op, input(in, 0), result_type(step->op, 0)));
}

// scf.forall owns the tensors that its iterations insert into.
EVAL(tensor_insert_slice, tensor_insert_slice, tensor_parallel_insert_slice) {
  bool is_parallel = !step->op->result_count;
  Datum *target = is_parallel ? input(in, 1) : writable_input(in, 1);
  return copy_same_shape(in, view_tensor_slice(in, step->op, target, operand_type(step->op, 0)), input(in, 0)) &&
         (is_parallel || set_result(in, 0, target));
}

static Datum *made_dense(Interpreter *in, Datum *array) { return array->is_dense ? array : dense_copy(in, array); }

// The shape of what the op gathers from `whole`, or scatters into it, whose type is `type`.
static Ints pieces_shape(Context *ctx, const Op *op, const Datum *whole, const Datum *indices, Type type) {
  Ints shape = ints_copy(ctx, SLICE(indices->shape, 0, indices->shape.count - 1));
  bool keeps_rank = type_rank(type) == shape.count + whole->shape.count;
  for (uint32_t d = 0; d < whole->shape.count; d++) {
    bool is_indexed = ints_contain(term_ints(op->props[0]), d);
    if (keeps_rank || !is_indexed) PUSH(ctx, shape, is_indexed ? 1 : whole->shape.items[d]);
  }
  return shape;
}

// Moves the pieces at the coordinates in `indices` out of `whole`, or into it. Both arrays are dense.
static bool move_pieces(Interpreter *in, const Op *op, Datum *whole, Datum *indices, Datum *pieces) {
  Context *ctx = run_context(in);
  Ints dims = term_ints(op->props[0]), coordinates;
  if (!whole || !pieces || !read_int_values(in, indices, &coordinates)) return false;
  if (!pieces->count) return true;
  // The dimensions after the last indexed one form a run, and the others before it are stepped through.
  uint32_t outer_rank = dims.items[dims.count - 1] + 1;
  int64_t run = shape_size(SLICE(whole->shape, outer_rank, whole->shape.count - outer_rank)),
          count = pieces->count / run;
  Ints outer = ints_copy(ctx, SLICE(whole->shape, 0, outer_rank)), at = ints_filled(ctx, whole->shape.count, 0);
  for (uint32_t i = 0; i < dims.count; i++) outer.items[dims.items[i]] = 1;
  int64_t *positions = TEMP(ctx, int64_t, count), *next = coordinates.items;
  for (int64_t done = 0; done < count; next += dims.count) do {
      for (uint32_t i = 0; i < dims.count; i++) at.items[dims.items[i]] = next[i];
      if (!position_of(in, whole, at, &positions[done++])) return false;
      for (uint32_t i = 0; i < dims.count; i++) at.items[dims.items[i]] = 0;
    } while (next_indices(at.items, outer));
  return op_is(op, &tensor_gather) ? move_elements(in, pieces, NULL, whole, positions, count, run)
                                   : move_elements(in, whole, positions, pieces, NULL, count, run);
}

EVAL(tensor_gather, tensor_gather) {
  Type type = result_type(step->op, 0);
  Datum *pieces = new_array(in, type, pieces_shape(run_context(in), step->op, input(in, 0), input(in, 1), type));
  return pieces && move_pieces(in, step->op, made_dense(in, input(in, 0)), input(in, 1), pieces) &&
         set_result(in, 0, pieces);
}

EVAL(tensor_scatter, tensor_scatter) {
  Op *op = step->op;
  Datum *target = writable_input(in, 1), *pieces = input(in, 0);
  if (!target) return false;
  if (!types_have_compatible_shapes(operand_type(op, 1), result_type(op, 0)) ||
      operand_type(op, 1)->type != result_type(op, 0)->type)
    return unsupported(in, "its result's type is not that of its destination");
  if (!ints_equal(pieces->shape, pieces_shape(run_context(in), op, target, input(in, 2), operand_type(op, 0))))
    return undefined_behaviour(in, "has a source whose shape does not fit its indices");
  return move_pieces(in, op, target, input(in, 2), made_dense(in, pieces)) && set_result(in, 0, target);
}
