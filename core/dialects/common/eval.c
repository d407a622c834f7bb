// The meaning of the ops that tensor and memref have in common.
#include "dialects/common/eval.h"
#include "dialects/memref/memref.h"
#include "dialects/tensor/tensor.h"

bool input_result_shape(Interpreter *in, const Op *op, const char *group, Ints *shape) {
  return input_mixed(in, type_shape(result_type(op, 0)), op_span(op, group), shape);
}

bool input_slice(Interpreter *in, const Op *op, Ints *offsets, Ints *sizes, Ints *strides) {
  StaticSlice fixed = op_static_slice(op);
  Ints *lists[] = {offsets, sizes, strides}, statics[] = {fixed.offsets, fixed.sizes, fixed.strides};
  Span span = {op->info->slots[SLOT_OPERAND].count - COUNT_OF(lists), 0};
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
    span = (Span){span.start + span.count, dynamic_count(statics[i])};
    if (!input_mixed(in, statics[i], span, lists[i])) return false;
  }
  return true;
}

Datum *view_op_slice(Interpreter *in, const Op *op, Datum *whole, const bool *dropped) {
  Context *ctx = run_context(in);
  Ints offsets, sizes, strides;
  Datum *part = input_slice(in, op, &offsets, &sizes, &strides) ? view_slice(in, whole, offsets, sizes, strides) : NULL;
  if (!part || !memchr(dropped, true, sizes.count)) return part;
  return view_strided(in, part, part->offset, without_dropped(ctx, sizes, dropped),
                      without_dropped(ctx, part->strides, dropped));
}

bool copy_same_shape(Interpreter *in, Datum *target, Datum *source) {
  if (!target || !source) return false;
  if (ints_equal(target->shape, source->shape)) return copy_into(in, target, source);
  Context *ctx = run_context(in);
  return undefined_behaviour(in, "writes the elements of shape %T where the shape is %T",
                             int_array_attr(ctx, source->shape), int_array_attr(ctx, target->shape));
}

Datum *allocate_memref(Interpreter *in, Type type, Ints shape, Ints symbols, BufferKind kind) {
  Context *ctx = run_context(in);
  Layout layout;
  if (!has_custom_layout(type) || !strided_layout(ctx, type, &layout) || shape_size(shape) < 0)
    return new_memref(in, type, shape, kind);
  // What neither the type nor a symbol gives is chosen: an offset of 0, and strides that step over all the rest.
  uint32_t next = memref_layout(type)->kind == ATTR_STRIDED ? 0 : symbols.count;
  if (layout.offset == DYNAMIC) layout.offset = next < symbols.count ? symbols.items[next++] : 0;
  int64_t below = 0, above = 0;
  for (uint32_t i = 0; i < shape.count; i++) {
    int64_t *stride = &layout.strides.items[i];
    if (*stride == DYNAMIC && next < symbols.count) *stride = symbols.items[next++];
    int64_t reach = *stride == DYNAMIC ? 0 : static_mul(MAX(shape.items[i] - 1, 0), *stride);
    if (reach < 0) below = static_add(below, reach);
    else above = static_add(above, reach);
  }
  for (uint32_t i = shape.count; i--;) {
    if (layout.strides.items[i] != DYNAMIC) continue;
    layout.strides.items[i] = static_add(static_add(above, static_mul(below, -1)), 1);
    above = static_add(above, static_mul(MAX(shape.items[i] - 1, 0), layout.strides.items[i]));
  }
  int64_t extent = static_add(static_add(layout.offset, above), 1);
  return view_strided(in, new_memref(in, type, INTS(extent == DYNAMIC ? INT64_MAX : extent), kind), layout.offset,
                      shape, layout.strides);
}

Datum *allocate_copy(Interpreter *in, Type type, Datum *source, BufferKind kind) {
  if (!source || !has_custom_layout(type) || type_rank(type) != source->shape.count)
    return memref_holding(in, source, kind);
  Datum *copy = allocate_memref(in, type, source->shape, (Ints){0}, kind);
  return copy_into(in, copy, source) ? copy : NULL;
}

EVAL(shaped_rank, tensor_rank, memref_rank) { return set_result(in, 0, new_index(in, input(in, 0)->shape.count)); }

EVAL(shaped_dim, tensor_dim, memref_dim) {
  Ints shape = input(in, 0)->shape;
  int64_t dimension;
  if (!input_int(in, 1, &dimension)) return false;
  if ((uint64_t)dimension >= shape.count)
    return undefined_behaviour(in, "asks for dimension %D of a value of rank %d", dimension, shape.count);
  return set_result(in, 0, new_index(in, shape.items[dimension]));
}

// The element for each of a block of lanes. An index is a scalar, or has one value for each lane.
static Datum *load_lanes(Interpreter *in, Datum *source, Ints lanes) {
  int64_t count = lanes.items[0], *positions = TEMP(run_context(in), int64_t, count);
  if (!check_access(in, source, false)) return NULL;
  for (uint32_t d = 0; d < source->shape.count; d++) {
    Ints indices;
    if (!read_int_values(in, input(in, 1 + d), &indices)) return NULL;
    for (int64_t lane = 0; lane < count; lane++) {
      int64_t index = indices.items[indices.count > 1 ? lane : 0];
      if ((uint64_t)index >= (uint64_t)source->shape.items[d]) {
        undefined_behaviour(in, "is out of bounds: index %D of %D in dimension %d", index, source->shape.items[d], d);
        return NULL;
      }
      positions[lane] += index * source->strides.items[d];
    }
  }
  return gather_elements(in, source, positions, lanes);
}

EVAL(shaped_load, tensor_extract, memref_load) {
  Datum *source = input(in, 0);
  Span span = {1, step->op->operand_count - 1};
  // A tensor of rank 0 can itself be a block of lanes.
  if (source->shape.count != span.count) return set_result(in, 0, source);
  for (uint32_t i = 1; i <= span.count; i++)
    if (input(in, i)->shape.count) return set_result(in, 0, load_lanes(in, source, input(in, i)->shape));
  Ints indices;
  return input_ints(in, span, &indices) && set_result(in, 0, load_element(in, source, indices));
}

EVAL(shaped_store, tensor_insert, memref_store) {
  Ints indices;
  Datum *target = writable_input(in, 1);
  return input_ints(in, (Span){2, step->op->operand_count - 2}, &indices) &&
         store_element(in, target, indices, input(in, 0)) && (!step->op->result_count || set_result(in, 0, target));
}

EVAL(shaped_forward, tensor_cast, memref_memory_space_cast, memref_assume_alignment, memref_distinct_objects) {
  return set_results(in, all_inputs(in));
}

EVAL(shaped_reshape, tensor_reshape, memref_reshape) {
  Ints shape;
  return check_access(in, input(in, 1), false) && read_int_values(in, input(in, 1), &shape) &&
         set_result(in, 0, view_reshaped(in, input(in, 0), shape));
}

EVAL(shaped_collapse, tensor_collapse_shape, memref_collapse_shape) {
  Datum *source = input(in, 0);
  return set_result(in, 0,
                    view_reshaped(in, source, collapsed_shape(run_context(in), source->shape, op_groups(step->op))));
}

EVAL(shaped_expand, tensor_expand_shape, memref_expand_shape) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  Ints shape;
  if (!input_mixed(in, term_ints(op->props[1]), op_span(op, "output_shape"), &shape)) return false;
  if (!ints_equal(collapsed_shape(ctx, shape, op_groups(op)), input(in, 0)->shape))
    return undefined_behaviour(in, "cannot expand the shape %T to %T", int_array_attr(ctx, input(in, 0)->shape),
                               int_array_attr(ctx, shape));
  return set_result(in, 0, view_reshaped(in, input(in, 0), shape));
}
