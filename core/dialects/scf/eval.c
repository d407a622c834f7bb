#include "run/eval.h"
#include "dialects/scf/scf.h"

static Span operands_from(const Op *op, uint32_t first) { return (Span){first, op->operand_count - first}; }

// The counter is exact: it does not wrap past the upper bound.
static bool count_trips(Interpreter *in, int64_t lower, int64_t upper, int64_t stride, bool is_unsigned,
                        uint64_t *trips) {
  *trips = 0;
  if (is_unsigned ? (uint64_t)lower >= (uint64_t)upper : lower >= upper) return true;
  if (is_unsigned ? !stride : stride <= 0)
    return undefined_behaviour(in, "has the step %D, which is not positive", stride);
  *trips = ((uint64_t)upper - (uint64_t)lower - 1) / (uint64_t)stride + 1;
  return true;
}

EVAL(scf_for, scf_for) {
  Type counter = operand_type(step->op, FOR_LOWER);
  bool is_unsigned = step->op->props[0];
  uint32_t width = type_width(counter);
  if (width > 64) return unsupported(in, "its counter is wider than 64 bits");
  int64_t bounds[FOR_FIRST_INIT];
  for (uint32_t i = 0; i < FOR_FIRST_INIT; i++) {
    if (!input_int(in, i, &bounds[i])) return false;
    bounds[i] = is_unsigned ? (int64_t)zero_extend(bounds[i], width) : sign_extend(bounds[i], width);
  }
  uint64_t trips;
  Carried values = take_inputs(in, operands_from(step->op, FOR_FIRST_INIT));
  return count_trips(in, bounds[FOR_LOWER], bounds[FOR_UPPER], bounds[FOR_STEP], is_unsigned, &trips) &&
         run_loop(in, 0, counter, bounds[FOR_LOWER], bounds[FOR_STEP], trips, &values) && give_results(in, &values);
}

EVAL(scf_while, scf_while) {
  Carried values = take_inputs(in, operands_from(step->op, 0));
  skip_scalar_while_trips(in, &values);
  for (;;) {
    Temporaries scope = open_temporaries(in);
    int64_t continues;
    if (!run_region(in, 0, (Datums){0}, &values) || !read_int_value(in, take_first(in, &values), &continues))
      return false;
    close_temporaries(in, scope);
    if (!continues) return give_results(in, &values);
    if (!run_region(in, 1, (Datums){0}, &values)) return false;
  }
}

EVAL(scf_if, scf_if) {
  int64_t condition;
  return input_int(in, 0, &condition) && run_chosen_region(in, !condition);
}

EVAL(scf_execute_region, scf_execute_region) { return run_chosen_region(in, 0); }

EVAL(scf_index_switch, scf_index_switch) {
  int64_t index;
  if (!input_int(in, 0, &index)) return false;
  Ints cases = term_ints(step->op->props[0]);
  for (uint32_t i = 0; i < cases.count; i++)
    if (cases.items[i] == index) return run_chosen_region(in, i + 1);
  return run_chosen_region(in, 0);
}

// The iterations of an scf.parallel or scf.forall, which run in row-major order.
typedef struct {
  Ints lowers, strides, trips;
  int64_t *at;
  bool is_done;
} Grid;

static bool read_bounds(Interpreter *in, const Op *op, const char *operands, const char *fixed, Ints *bounds) {
  Span span = op_span(op, operands);
  return op_is(op, &scf_forall) ? input_mixed(in, term_ints(op_prop(op, fixed)), span, bounds)
                                : input_ints(in, span, bounds);
}

static bool read_grid(Interpreter *in, const Op *op, Grid *grid) {
  if (!read_bounds(in, op, "lowers", "staticLowerBound", &grid->lowers) ||
      !read_bounds(in, op, "uppers", "staticUpperBound", &grid->trips) ||
      !read_bounds(in, op, "steps", "staticStep", &grid->strides))
    return false;
  grid->at = TEMP(run_context(in), int64_t, grid->trips.count);
  grid->is_done = false;
  for (uint32_t i = 0; i < grid->trips.count; i++) {
    uint64_t trips;
    if (!count_trips(in, grid->lowers.items[i], grid->trips.items[i], grid->strides.items[i], false, &trips))
      return false;
    grid->trips.items[i] = (int64_t)MIN(trips, INT64_MAX);
    grid->is_done |= !trips;
  }
  return true;
}

static Datums grid_counters(Interpreter *in, const Grid *grid) {
  Datums counters = {0};
  for (uint32_t i = 0; i < grid->trips.count; i++) {
    uint64_t value = (uint64_t)grid->lowers.items[i] + (uint64_t)grid->at[i] * (uint64_t)grid->strides.items[i];
    PUSH(run_context(in), counters, new_index(in, (int64_t)value));
  }
  return counters;
}

// Each total goes from the front of the list, through its reduction, to the back.
static bool reduce_iteration(Interpreter *in, Carried *totals, Carried *parts) {
  for (uint32_t i = 0; parts->count; i++) {
    Datum *total = take_first(in, totals), *part = take_first(in, parts);
    Carried sum = {0};
    if (!run_terminator_region(in, i, DATUMS(total, part), &sum)) return false;
    if (!carry(in, totals, take_first(in, &sum))) return false;
  }
  return true;
}

EVAL(scf_parallel, scf_parallel) {
  Grid grid;
  if (!read_grid(in, step->op, &grid)) return false;
  Carried totals = take_inputs(in, op_span(step->op, "inits")), parts = {0};
  for (; !grid.is_done; grid.is_done = !next_indices(grid.at, grid.trips)) {
    Temporaries scope = open_temporaries(in);
    if (!run_region(in, 0, grid_counters(in, &grid), &parts) || !reduce_iteration(in, &totals, &parts)) return false;
    close_temporaries(in, scope);
  }
  return give_results(in, &totals);
}

// The shared tensors are this op's own, and the ops in its terminator write straight into them.
EVAL(scf_forall, scf_forall) {
  Grid grid;
  if (!read_grid(in, step->op, &grid)) return false;
  Span inits = op_span(step->op, "inits");
  Datums shared = {0};
  for (uint32_t i = 0; i < inits.count; i++) PUSH(run_context(in), shared, writable_input(in, inits.start + i));
  for (Carried none = {0}; !grid.is_done; grid.is_done = !next_indices(grid.at, grid.trips)) {
    Temporaries scope = open_temporaries(in);
    Datums arguments = grid_counters(in, &grid);
    PUSH_ALL(run_context(in), arguments, shared);
    if (!run_region(in, 0, arguments, &none)) return false;
    close_temporaries(in, scope);
  }
  return set_results(in, shared);
}

EVAL(scf_in_parallel, scf_forall__in_parallel) { return run_region(in, 0, (Datums){0}, &(Carried){0}); }
