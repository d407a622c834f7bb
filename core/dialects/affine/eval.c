#include "dialects/vector/eval.h"

#include "dialects/affine/affine.h"
#include "dialects/common/identity.h"
#include "dialects/memref/memref.h"
#include "kernels/kernel.h"

static bool evaluate_extremum(Attr map, Span results, const int64_t *inputs, bool is_max, int64_t *best) {
  for (uint32_t i = 0; i < results.count; i++) {
    int64_t value;
    if (!expr_evaluate(map->items[results.start + i], inputs, map_dim_count(map), &value)) return false;
    if (!i || (value > *best) == is_max) *best = value;
  }
  return true;
}

// One lane of an op that computes indices from indices. False if its results are poison.
static bool compute_indices(const Op *op, const int64_t *inputs, int64_t *outputs) {
  if (op_is(op, &affine_delinearize_index) || op_is(op, &affine_linearize_index))
    return affine_convert_digits(op, inputs, outputs);
  return evaluate_extremum(op->props[0], (Span){0, op->props[0]->count}, inputs, op_is(op, &affine_max), outputs);
}

EVAL(affine_indices, affine_apply, affine_min, affine_max, affine_delinearize_index, affine_linearize_index) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  struct Column {
    const int64_t *values;
    const uint8_t *poison;
    bool varies;
  } *columns = TEMP(ctx, struct Column, op->operand_count);
  Ints shape = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Datum *column = input(in, i);
    columns[i] = (struct Column){elements(in, column), poison_mask(in, column), column->shape.count};
    if (column->shape.count) shape = column->shape;
  }
  Datums results = {TEMP(ctx, Datum *, op->result_count), op->result_count, 0};
  for (uint32_t i = 0; i < results.count; i++)
    if (!(results.items[i] = new_array(in, result_type(op, i), shape))) return false;
  int64_t *inputs = TEMP(ctx, int64_t, op->operand_count + results.count), *outputs = inputs + op->operand_count;
  for (int64_t lane = 0, count = shape.count ? shape.items[0] : 1; lane < count; lane++) {
    bool is_poison = false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
      inputs[i] = columns[i].values[lane * columns[i].varies];
      is_poison |= columns[i].poison && columns[i].poison[lane * columns[i].varies];
    }
    bool has_results = is_poison || compute_indices(op, inputs, outputs);
    if (!has_results && op_is(op, &affine_delinearize_index)) return undefined_behaviour(in, "has a basis below 1");
    is_poison |= !has_results;
    for (uint32_t i = 0; i < results.count; i++) {
      ((int64_t *)results.items[i]->data)[lane] = outputs[i];
      if (is_poison) writable_poison(in, results.items[i])[lane] = 1;
    }
  }
  return set_results(in, results);
}

static bool bad_map(Interpreter *in) { return undefined_behaviour(in, "overflows or divides by zero in its map"); }

// The results of a map or set whose operands start at `first`.
static bool evaluate_map(Interpreter *in, Attr map, uint32_t first, Ints *values) {
  Ints inputs;
  if (!input_ints(in, (Span){first, map_input_count(map)}, &inputs)) return false;
  *values = (Ints){TEMP(run_context(in), int64_t, map->count), map->count, 0};
  for (uint32_t i = 0; i < map->count; i++)
    if (!expr_evaluate(map->items[i], inputs.items, map_dim_count(map), &values->items[i])) return bad_map(in);
  return true;
}

static bool evaluate_bound(Interpreter *in, Attr map, Span results, uint32_t first, bool is_upper, int64_t *bound) {
  Ints inputs;
  return input_ints(in, (Span){first, map_input_count(map)}, &inputs) &&
         (evaluate_extremum(map, results, inputs.items, !is_upper, bound) || bad_map(in));
}

EVAL(affine_for, affine_for) {
  Op *op = step->op;
  Attr lower = op->props[0], upper = op->props[1];
  int64_t start, end, stride = attr_int(op->props[2]);
  if (!evaluate_bound(in, lower, (Span){0, lower->count}, 0, false, &start) ||
      !evaluate_bound(in, upper, (Span){0, upper->count}, map_input_count(lower), true, &end))
    return false;
  Carried values = take_inputs(in, (Span){op->operand_count - op->result_count, op->result_count});
  return run_loop(in, 0, index_type(run_context(in)), start, stride, affine_trip_count(start, end, stride), &values) &&
         give_results(in, &values);
}

EVAL(affine_if, affine_if) {
  Attr set = step->op->props[0];
  Ints values;
  bool holds = true;
  if (!evaluate_map(in, set, 0, &values)) return false;
  for (uint32_t i = 0; i < values.count; i++)
    holds &= set_is_equality(set, i) ? !values.items[i] : values.items[i] >= 0;
  Carried results = {0};
  return run_region(in, !holds, (Datums){0}, &results) && give_results(in, &results);
}

static bool parallel_bounds(Interpreter *in, const Op *op, bool is_upper, Ints *bounds) {
  Context *ctx = run_context(in);
  Attr lower = op_prop(op, "lowerBoundsMap"), map = affine_bound(op, is_upper).map;
  Ints groups = affine_bound_groups(op, is_upper);
  *bounds = ints_filled(ctx, groups.count, 0);
  for (uint32_t i = 0, start = 0; i < groups.count; start += groups.items[i++])
    if (!evaluate_bound(in, map, (Span){start, (uint32_t)groups.items[i]}, is_upper ? map_input_count(lower) : 0,
                        is_upper, &bounds->items[i]))
      return false;
  return true;
}

// Runs the body once, and combines what it yields with `totals`.
static bool run_point(Interpreter *in, const Op *op, Ints point, Carried *totals) {
  Datums counters = {0};
  Carried yielded = {0};
  for (uint32_t i = 0; i < point.count; i++) PUSH(run_context(in), counters, new_index(in, point.items[i]));
  if (!run_region(in, 0, counters, &yielded)) return false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    const OpDef *combiner = atomic_kind_op(attr_int(op->props[0]->items[i]));
    Datum *total = take_first(in, totals), *value = take_first(in, &yielded);
    if (!carry(in, totals, combiner ? apply_kernel(in, combiner->kernel, total->element, DATUMS(total, value)) : value))
      return false;
  }
  drop_carried(in, &yielded);
  return true;
}

EVAL(affine_parallel, affine_parallel) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  Ints starts, ends, steps = attr_ints(ctx, op_prop(op, "steps"));
  Carried totals = {0};
  if (!parallel_bounds(in, op, false, &starts) || !parallel_bounds(in, op, true, &ends)) return false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    const OpDef *combiner = atomic_kind_op(attr_int(op->props[0]->items[i]));
    Type type = result_type(op, i);
    if (!carry(in, &totals,
               combiner ? new_constant(in, reduction_identity(ctx, combiner, type))
                        : new_poison(in, type, type_shape(type))))
      return false;
  }
  Ints trips = {0}, at = ints_filled(ctx, steps.count, 0), point = ints_copy(ctx, starts);
  for (uint32_t i = 0; i < steps.count; i++) {
    if (steps.items[i] <= 0) return undefined_behaviour(in, "has a step that is not positive");
    PUSH(ctx, trips, (int64_t)MIN(affine_trip_count(starts.items[i], ends.items[i], steps.items[i]), INT64_MAX));
  }
  for (bool more = !ints_contain(trips, 0); more; more = next_indices(at.items, trips)) {
    Temporaries scope = open_temporaries(in);
    for (uint32_t i = 0; i < at.count; i++)
      point.items[i] = (int64_t)((uint64_t)starts.items[i] + (uint64_t)at.items[i] * steps.items[i]);
    if (!spend_steps(in, 1) || !run_point(in, op, point, &totals)) return false;
    close_temporaries(in, scope);
  }
  return give_results(in, &totals);
}

EVAL(affine_load, affine_load) {
  Ints indices;
  return evaluate_map(in, step->op->props[0], 1, &indices) &&
         set_result(in, 0, load_element(in, input(in, 0), indices));
}

EVAL(affine_store, affine_store) {
  Ints indices;
  return evaluate_map(in, step->op->props[0], 2, &indices) && store_element(in, input(in, 1), indices, input(in, 0));
}

EVAL(affine_vector_access, affine_vector_load, affine_vector_store) {
  Op *op = step->op;
  uint32_t stores = !op->result_count;
  Ints indices;
  if (!evaluate_map(in, op->props[0], stores + 1, &indices)) return false;
  Datum *window = vector_window(in, input(in, stores), indices, type_shape(vector_moved(op)->type));
  return stores ? copy_into(in, window, input(in, 0)) : set_result(in, 0, dense_copy(in, window));
}

// A copy is complete as soon as it starts, which leaves nothing to wait for.
EVAL(affine_hint, affine_prefetch, affine_dma_wait) { return in && step; }

EVAL(affine_dma_start, affine_dma_start) {
  Op *op = step->op;
  Datum *memrefs[3];
  int64_t starts[3], spaces[3];
  uint32_t next = 0;
  for (uint32_t i = 0; i < 3; i++) {
    Attr map = op_attribute(op, affine_dma_maps(&affine_dma_start)[i]), space = memref_space(operand_type(op, next));
    Ints indices;
    memrefs[i] = input(in, next);
    spaces[i] = term_is(space, ATTR_INTEGER) ? attr_int(space) : 0;
    if (map->count != memrefs[i]->shape.count) return unsupported(in, "a map does not match the rank of its memref");
    if (!evaluate_map(in, map, next + 1, &indices) || !position_of(in, memrefs[i], indices, &starts[i])) return false;
    next += 1 + map_input_count(map);
  }
  Ints counts;
  if (!input_ints(in, (Span){next, op->operand_count - next}, &counts)) return false;
  if (!counts.items[0]) return true;
  int64_t run = counts.items[counts.count - 1];
  if (counts.items[0] < 0 || run <= 0 || counts.items[0] % run)
    return undefined_behaviour(in, "copies a bad number of elements");
  if (memrefs[0]->element != memrefs[1]->element) return unsupported(in, "it changes the type of the elements");
  // The stride applies to the slower memory, which has the lower number.
  for (uint32_t i = 0; i < 2; i++) {
    int64_t stride = counts.count > 1 && i == (spaces[1] < spaces[0]) ? counts.items[1] : run;
    memrefs[i] =
        view_strided(in, memrefs[i], memrefs[i]->offset + starts[i], INTS(counts.items[0] / run, run), INTS(stride, 1));
  }
  return copy_into(in, memrefs[1], memrefs[0]);
}
