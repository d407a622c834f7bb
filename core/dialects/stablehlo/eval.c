// Checking shapes at run time, and the ops that run regions or pass values on.
#include "dialects/stablehlo/eval.h"
#include "ir/symbol.h"

static bool is_fully_static(const Op *op) {
  for (uint32_t i = 0; i < op->operand_count + op->result_count; i++)
    if (!has_static_shape(i < op->operand_count ? operand_type(op, i) : result_type(op, i - op->operand_count)))
      return false;
  return true;
}

bool hlo_result_shape(Interpreter *in, const Step *step, uint32_t first_size, Ints *shape) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  *shape = type_shape(result_type(op, 0));
  if (first_size >= op->operand_count && is_fully_static(op)) return true;
  Ints *contents = TEMP(ctx, Ints, op->operand_count + 1);
  Shapes shapes = {ctx, op, .contents = contents};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    PUSH(ctx, shapes.operands, tensor_type(ctx, input(in, i)->shape, element_type(operand_type(op, i)), NULL));
    if (i >= first_size && !hlo_read_indices(in, input(in, i), &contents[i])) return false;
  }
  if (!hlo_infer(&shapes)) return undefined_behaviour(in, "has operands whose sizes do not fit");
  *shape = type_shape(shapes.results.items[0]);
  return true;
}

bool hlo_list_input(Interpreter *in, const Step *step, const char *name, uint32_t index, Ints *list) {
  if (index < step->op->operand_count) return hlo_read_indices(in, input(in, index), list);
  *list = hlo_ints(step->op, name);
  return true;
}

bool hlo_read_indices(Interpreter *in, Datum *array, Ints *indices) {
  if (is_int(array->element, 32) && !has_poison(in, array)) {
    const int32_t *narrow = elements(in, array);
    *indices = (Ints){TEMP(run_context(in), int64_t, array->count), (uint32_t)array->count};
    for (uint32_t i = 0, count = indices->count; i < count; i++) indices->items[i] = narrow[i];
    return true;
  }
  if (!read_int_values(in, array, indices)) return false;
  for (uint32_t i = 0; is_unsigned(array->element) && i < indices->count; i++)
    if (indices->items[i] < 0) indices->items[i] = INT64_MAX;
  return true;
}

EVAL(hlo_branch, stablehlo_if, stablehlo_case) {
  int64_t choice, last = step->op->region_count - 1;
  Carried values = {0};
  if (!input_int(in, 0, &choice)) return false;
  if (op_is(step->op, &stablehlo_if)) choice = !choice;
  return run_region(in, (uint32_t)(choice < 0 || choice > last ? last : choice), (Datums){0}, &values) &&
         give_results(in, &values);
}

EVAL(hlo_while, stablehlo_while) {
  Carried values = take_inputs(in, (Span){0, step->op->operand_count}), test = {0};
  skip_scalar_while_trips(in, &values);
  for (;;) {
    Temporaries scope = open_temporaries(in);
    int64_t holds;
    if (!run_region(in, 0, carried_view(values), &test) || !read_int_value(in, take_first(in, &test), &holds) ||
        !spend_steps(in, 1))
      return false;
    close_temporaries(in, scope);
    if (!holds) return give_results(in, &values);
    if (!run_region(in, 1, (Datums){0}, &values)) return false;
  }
}

EVAL(hlo_map, stablehlo_map) {
  Ints shape;
  Datums results;
  return hlo_result_shape(in, step, NO_SIZES, &shape) &&
         run_lanes(in, 0, all_inputs(in), input(in, 0)->count, &results) &&
         set_result(in, 0, view_reshaped(in, results.items[0], shape));
}

EVAL(hlo_composite, stablehlo_composite) {
  Op *function = lookup_symbol(step->op, op_prop(step->op, "decomposition"));
  Carried values = take_inputs(in, (Span){0, step->op->operand_count});
  return call_function(in, function, &values) && give_results(in, &values);
}

EVAL(hlo_tuple, stablehlo_tuple) { return set_result(in, 0, new_tuple(in, all_inputs(in))); }
EVAL(hlo_member, stablehlo_get_tuple_element) {
  return set_result(in, 0, input(in, 0)->members.items[attr_int(step->op->props[0])]);
}
EVAL(hlo_token, stablehlo_create_token, stablehlo_after_all) { return set_result(in, 0, new_tuple(in, (Datums){0})); }
EVAL(hlo_barrier, stablehlo_optimization_barrier) { return set_results(in, all_inputs(in)); }
EVAL(hlo_device_id, stablehlo_replica_id, stablehlo_partition_id) {
  return set_result(in, 0, new_int(in, result_type(step->op, 0), 0));
}

// The only device is number 0. It gets its own data back, or zeros if nothing is sent to it.
EVAL(hlo_collective, stablehlo_all_gather, stablehlo_all_reduce, stablehlo_reduce_scatter, stablehlo_all_to_all,
     stablehlo_collective_broadcast, stablehlo_collective_permute, stablehlo_cross___replica___sum) {
  const Op *op = step->op;
  bool permutes = op_is(op, &stablehlo_collective_permute);
  Ints devices = hlo_ints(op, permutes ? "source_target_pairs" : "replica_groups");
  bool is_alone = op->operand_count == op->result_count;
  for (uint32_t i = 0; i < devices.count; i++) is_alone &= devices.items[i] <= 0;
  if (!is_alone) return unsupported(in, "it needs more than one device");
  for (uint32_t i = 0; i < op->result_count; i++) {
    Datum *value = hlo_converted(in, input(in, i), result_type(op, i));
    if (value && permutes && !devices.count) value = new_splat(in, value->element, value->shape, NULL);
    if (!set_result(in, i, value)) return false;
  }
  return true;
}
