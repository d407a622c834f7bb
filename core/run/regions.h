// Running the current op's regions, and functions.
#pragma once

#include "run/datum.h"

// The values that a loop carries. The list owns them, so that a tensor that goes round a loop is updated in place.
// Start with `Carried values = {0}` or take_inputs; what is left in it is released when the op ends. Read
// `values.items` freely, but change it only through these functions.
typedef struct {
  Datum **items;
  uint32_t count, capacity;
} Carried;
static inline Datums carried_view(Carried values) { return (Datums){values.items, values.count, 0}; }

// The op's operands in `span`. They must not be read with `input` afterwards.
Carried take_inputs(Interpreter *in, Span span);
MUST_USE bool carry(Interpreter *in, Carried *values, Datum *value);
// Removes the first value, and gives it as a temporary.
Datum *take_first(Interpreter *in, Carried *values);
void drop_carried(Interpreter *in, Carried *values);
// Makes them the op's results.
MUST_USE bool give_results(Interpreter *in, Carried *values);

// Runs a region on the arguments `leading` followed by `values`, and leaves the operands of its terminator in `values`.
// Terminators with no successors need no EVAL; if one has an EVAL, it runs first. A region with no block gives nothing.
//
//   Carried values = take_inputs(in, all), test = {0};                        // a while loop
//   run_region(in, 0, carried_view(values), &test) ... take_first(in, &test) ... run_region(in, 1, (Datums){0},
//   &values)
MUST_USE bool run_region(Interpreter *in, uint32_t region, Datums leading, Carried *values);
// For an op that runs one region with no arguments, once, and gives what it gives: a conditional. A tensor from outside
// whose last use is in there can then be updated in place.
MUST_USE bool run_chosen_region(Interpreter *in, uint32_t region);
// As run_region, for a region of the terminator that ends the op's first region.
MUST_USE bool run_terminator_region(Interpreter *in, uint32_t region, Datums leading, Carried *values);
// Runs a region `trips` times, with a counter of type `counter` as its first argument.
MUST_USE bool run_loop(Interpreter *in, uint32_t region, Type counter, int64_t first, int64_t stride, uint64_t trips,
                       Carried *values);
// For a while loop whose regions are its test and its body, before its first trip: if it only computes on scalars, this
// takes most of its trips, several times faster, and leaves the rest to the caller.
void skip_scalar_while_trips(Interpreter *in, Carried *values);
// Replaces the arguments in `values` with the function's results. `function` is an op whose first region is its body.
MUST_USE bool call_function(Interpreter *in, Op *function, Carried *values);

// Runs a region of scalars, or of rank-0 tensors, once for each of `count` lanes, in order. Each argument is an array
// of any shape and layout that holds `count` elements in row-major order, or one for all lanes. `results` gets an array
// of shape [count] for each operand of the terminator, as temporaries. Any count will do: the lanes are cut into
// blocks.
//
// A block runs each op once, on the kernels, if every op that depends on the lane has a `.kernel`, is ELEMENTWISE or
// LANEWISE, or calls such a function. Otherwise the lanes run one by one. So the EVAL of such an op takes its shape
// from its operands, not its types: each has rank 0 or the shape [lanes].
MUST_USE bool run_lanes(Interpreter *in, uint32_t region, Datums arguments, int64_t count, Datums *results);
// Arguments past the region's own reach its ops here, from index 0, cut to the current lanes. This is how linalg.index
// gets its value. Null, after reporting, if there is no such argument.
Datum *extra_argument(Interpreter *in, uint32_t index);
// Whether the region has no effects, so that its lanes may run in any order.
bool region_is_effect_free(const Region *region);

// The op of a region that only gives `op(argument 0, argument 1)` by its kernel, else null. It may be
// `op(argument 1, argument 0)`, which `is_swapped` tells.
Op *sole_kernel_op(const Region *region, bool *is_swapped);
