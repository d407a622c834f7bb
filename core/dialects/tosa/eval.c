// Shapes, data movement, control flow and variables at run time.
#include "dialects/tosa/eval.h"

bool tosa_run_shapes(Interpreter *in, Op *op, ShapeQuery *query) {
  TosaShape *operands = TEMP(run_context(in), TosaShape, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Type type = operand_type(op, i);
    operands[i] = (TosaShape){input(in, i)->shape, true};
    if (tosa_wants_contents(op, i) && !read_int_values(in, input(in, i), &operands[i].sizes)) return false;
    if (is_tosa_shape(type)) operands[i].sizes.count = MIN(operands[i].sizes.count, type->number);
  }
  if (!tosa_operands_fit(op, operands)) return undefined_behaviour(in, "has an operand of a shape that it cannot take");
  *query = (ShapeQuery){op, SHAPES_RUN, operands};
  return tosa_apply_shape_rule(query) || undefined_behaviour(in, "%s", query->error);
}

bool tosa_result_sizes(Interpreter *in, Op *op, Ints *sizes) {
  ShapeQuery query;
  if (!tosa_run_shapes(in, op, &query)) return false;
  *sizes = query.out[0].sizes;
  return true;
}

Datum *tosa_converted(Interpreter *in, Datum *array, Type element) {
  if (!array || array->element == element) return array;
  return apply_kernel(in, tosa_cast.kernel, element, DATUMS(array));
}

bool tosa_give(Interpreter *in, Op *op, Datum *array) {
  return set_result(in, 0, tosa_converted(in, array, stored_element(result_type(op, 0))));
}

bool tosa_read_zero_point(Interpreter *in, uint32_t index, int64_t *value) {
  Datum *given = input(in, index);
  if (given->count != 1) return undefined_behaviour(in, "requires operand #%d to have one element", index);
  if (!is_float(given->element)) return read_int_value(in, given, value);
  return read_int_value(in, tosa_converted(in, given, int_type(run_context(in), 1)), value) &&
         (!*value || undefined_behaviour(in, "requires operand #%d to be zero", index));
}

bool tosa_expect_integers(Interpreter *in, Type element, uint32_t widest) {
  return (is_integer(element) && type_width(element) <= widest) ||
         unsupported(in, "it has no meaning for '%T'", element);
}

EVAL(tosa_shape_arithmetic, tosa_dim, tosa_add_shape, tosa_sub_shape, tosa_mul_shape, tosa_div_ceil_shape,
     tosa_div_floor_shape, tosa_mod_shape, tosa_max_shape, tosa_min_shape, tosa_exp2_shape, tosa_log2_ceil_shape,
     tosa_log2_floor_shape, tosa_concat_shape, tosa_slice_shape) {
  Ints sizes;
  return tosa_result_sizes(in, step->op, &sizes) && set_result(in, 0, new_ints(in, index_type(run_context(in)), sizes));
}

EVAL(tosa_identity, tosa_identity) { return tosa_give(in, step->op, input(in, 0)); }

EVAL(tosa_reshape, tosa_reshape) {
  Ints sizes;
  return tosa_result_sizes(in, step->op, &sizes) && set_result(in, 0, view_reshaped(in, input(in, 0), sizes));
}

EVAL(tosa_transpose, tosa_transpose) {
  Ints sizes;
  return tosa_result_sizes(in, step->op, &sizes) &&
         set_result(in, 0, view_transposed(in, input(in, 0), tosa_ints_prop(step->op, "perms")));
}

EVAL(tosa_slice, tosa_slice) {
  ShapeQuery q;
  return tosa_run_shapes(in, step->op, &q) &&
         set_result(in, 0, view_slice(in, input(in, 0), q.in[1].sizes, q.out[0].sizes, (Ints){0}));
}

EVAL(tosa_reverse, tosa_reverse) {
  Ints sizes;
  if (!tosa_result_sizes(in, step->op, &sizes)) return false;
  Ints offsets = ints_filled(run_context(in), sizes.count, 0), steps = ints_filled(run_context(in), sizes.count, 1);
  int64_t axis = tosa_int_prop(step->op, "axis");
  offsets.items[axis] = MAX(sizes.items[axis] - 1, 0), steps.items[axis] = -1;
  return set_result(in, 0, view_slice(in, input(in, 0), offsets, sizes, steps));
}

// Each axis gets one before it, along which the input repeats.
EVAL(tosa_tile, tosa_tile) {
  Context *ctx = run_context(in);
  ShapeQuery q;
  if (!tosa_run_shapes(in, step->op, &q)) return false;
  Ints sizes = {0}, strides = {0};
  Datum *source = input(in, 0);
  for (uint32_t i = 0; i < source->shape.count; i++) {
    PUSH_ALL(ctx, sizes, INTS(size_in(&q, 1, i), source->shape.items[i]));
    PUSH_ALL(ctx, strides, INTS(0, source->strides.items[i]));
  }
  return set_result(in, 0, view_reshaped(in, view_strided(in, source, source->offset, sizes, strides), q.out[0].sizes));
}

EVAL(tosa_concat, tosa_concat) {
  Ints sizes;
  if (!tosa_result_sizes(in, step->op, &sizes)) return false;
  Datum *joined = new_array(in, input(in, 0)->element, sizes);
  Ints offsets = ints_filled(run_context(in), sizes.count, 0);
  int64_t axis = tosa_int_prop(step->op, "axis");
  for (uint32_t i = 0; i < step->op->operand_count; i++) {
    Datum *part = input(in, i);
    if (!copy_into(in, view_slice(in, joined, offsets, part->shape, (Ints){0}), part)) return false;
    offsets.items[axis] += part->shape.items[axis];
  }
  return set_result(in, 0, joined);
}

EVAL(tosa_pad, tosa_pad) {
  ShapeQuery q;
  if (!tosa_run_shapes(in, step->op, &q)) return false;
  Datum *source = input(in, 0), *padded = new_array(in, source->element, q.out[0].sizes);
  Ints offsets = ints_filled(run_context(in), source->shape.count, 0);
  for (uint32_t i = 0; i < offsets.count; i++) offsets.items[i] = size_in(&q, 1, 2 * i);
  return copy_into(in, padded, view_reshaped(in, input(in, 2), (Ints){0})) &&
         copy_into(in, view_slice(in, padded, offsets, source->shape, (Ints){0}), source) && set_result(in, 0, padded);
}

// Turns the [N, W] indices into the positions of rows in a dense [N, K, C] array.
static bool read_rows(Interpreter *in, Ints shape, Ints *positions) {
  Ints indices;
  if (!tosa_expect_integers(in, input(in, 1)->element, 64) || !read_int_values(in, input(in, 1), &indices))
    return false;
  *positions = ints_filled(run_context(in), indices.count, 0);
  for (uint32_t batch = 0, i = 0, width = (uint32_t)input(in, 1)->shape.items[1]; i < indices.count; batch++) {
    for (uint32_t end = i + width; i < end; i++) {
      if (indices.items[i] < 0 || indices.items[i] >= shape.items[1])
        return undefined_behaviour(in, "has the index %D, which is out of bounds for %D rows", indices.items[i],
                                   shape.items[1]);
      positions->items[i] = (batch * shape.items[1] + indices.items[i]) * shape.items[2];
    }
  }
  return true;
}

static Datum *as_dense(Interpreter *in, Datum *array) { return array->is_dense ? array : dense_copy(in, array); }

EVAL(tosa_gather, tosa_gather) {
  Ints sizes, rows;
  if (!tosa_result_sizes(in, step->op, &sizes) || !read_rows(in, input(in, 0)->shape, &rows)) return false;
  Datum *picked = new_array(in, input(in, 0)->element, sizes);
  return move_elements(in, picked, NULL, as_dense(in, input(in, 0)), rows.items, rows.count, sizes.items[2]) &&
         set_result(in, 0, picked);
}

EVAL(tosa_scatter, tosa_scatter) {
  Ints sizes, rows;
  if (!tosa_result_sizes(in, step->op, &sizes) || !read_rows(in, sizes, &rows)) return false;
  Datum *target = writable_input(in, 0);
  return move_elements(in, target, rows.items, as_dense(in, input(in, 2)), NULL, rows.count, sizes.items[2]) &&
         set_result(in, 0, target);
}

static bool read_condition(Interpreter *in, Datum *condition, int64_t *holds) {
  return (!condition || condition->count == 1 || undefined_behaviour(in, "requires a condition of one element")) &&
         read_int_value(in, condition, holds);
}

EVAL(tosa_cond_if, tosa_cond_if) {
  int64_t holds;
  if (!read_condition(in, input(in, 0), &holds)) return false;
  Carried values = take_inputs(in, op_span(step->op, "input_list"));
  return run_region(in, !holds, (Datums){0}, &values) && give_results(in, &values);
}

EVAL(tosa_while_loop, tosa_while_loop) {
  Carried values = take_inputs(in, op_span(step->op, "input_list")), test = {0};
  for (;;) {
    Temporaries scope = open_temporaries(in);
    int64_t holds;
    if (!run_region(in, 0, carried_view(values), &test) || !read_condition(in, take_first(in, &test), &holds))
      return false;
    close_temporaries(in, scope);
    if (!holds) return give_results(in, &values);
    if (!run_region(in, 1, (Datums){0}, &values)) return false;
  }
}

static Op *variable_of(Step *step) {
  if (!step->prepared) step->prepared = tosa_find_variable(step->op);
  return step->prepared;
}

EVAL(tosa_variable_write, tosa_variable_write) { return set_variable(in, variable_of(step), input(in, 0)); }

EVAL(tosa_variable_read, tosa_variable_read) {
  Attr initial = op_prop(variable_of(step), "initial_value");
  Datum *value = get_variable(in, variable_of(step));
  if (!value && !initial)
    return undefined_behaviour(in, "reads @%S before it has been written", term_text(op_prop(step->op, "name")));
  return set_result(in, 0, value ? value : new_constant(in, initial));
}

EVAL(tosa_custom, tosa_custom) {
  return unsupported(in, "only the implementation of '%S' knows '%S'", term_text(op_prop(step->op, "domain_name")),
                     term_text(op_prop(step->op, "operator_name")));
}
