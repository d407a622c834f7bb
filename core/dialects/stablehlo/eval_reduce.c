// Reductions. The region runs on whole slices at a time; one that is a single kernel goes to reduce_axes.
#include "dialects/stablehlo/eval.h"
#include "run/constant_fold.h"

// With fewer lanes than this, the cost of running a region outweighs the work that it does.
enum { ENOUGH_LANES = 64 };

typedef struct {
  Interpreter *in;
  Op *commuting;  // the region's only op, if it is a kernel that commutes
  Datums inputs;  // in the region's element types
  Datums initial; // likewise
} Reduction;

static bool start_reduction(Interpreter *in, const Step *step, Reduction *r) {
  const Op *op = step->op;
  bool is_swapped;
  *r = (Reduction){in, sole_kernel_op(op->regions, &is_swapped)};
  if (r->commuting && !(is_hlo_op(r->commuting) && hlo_op(r->commuting)->is_commutative &&
                        !is_quantized(element_type(result_type(op, 0)))))
    r->commuting = NULL;
  for (uint32_t i = 0; i < op->result_count; i++) {
    Datum *array = hlo_converted(in, input(in, i), result_type(op, i));
    Datum *initial = hlo_converted(in, input(in, op->result_count + i), result_type(op, i));
    if (!array || !initial) return false;
    if (initial->shape.count) return unsupported(in, "its region works on more than scalars");
    PUSH(run_context(in), r->inputs, array);
    PUSH(run_context(in), r->initial, initial);
  }
  return true;
}

// `results` have the shape of the operands.
static bool combine(const Reduction *r, Datums left, Datums right, Datums *results) {
  Interpreter *in = r->in;
  Datums arguments = SLICE(left, 0, left.count);
  PUSH_ALL(run_context(in), arguments, right);
  for (uint32_t i = 0; i < arguments.count; i++)
    if (!arguments.items[i]) return false;
  if (r->commuting) {
    *results = (Datums){0};
    PUSH(run_context(in), *results, apply_op(in, r->commuting, arguments));
    return results->items[0];
  }
  if (!run_lanes(in, 0, arguments, left.items[0]->count, results)) return false;
  for (uint32_t i = 0; i < results->count; i++)
    if (!(results->items[i] = view_reshaped(in, results->items[i], left.items[0]->shape))) return false;
  return true;
}

// totals = region(totals, next), in place.
static bool accumulate(const Reduction *r, Datums totals, Datums next) {
  Datums results;
  if (!combine(r, totals, next, &results)) return false;
  for (uint32_t i = 0; i < totals.count; i++)
    if (!copy_into(r->in, totals.items[i], results.items[i])) return false;
  return true;
}

// Of each array, `count` entries of the last dimension.
static Datums columns(Interpreter *in, Datums arrays, int64_t first, int64_t count, int64_t stride) {
  Datums views = {0};
  for (uint32_t i = 0; i < arrays.count; i++) {
    Datum *array = arrays.items[i];
    PUSH(run_context(in), views,
         array ? view_slice(in, array, INTS(0, first), INTS(array->shape.items[0], count), INTS(1, stride)) : NULL);
  }
  return views;
}

// Combines neighbours until one column is left, which keeps the elements in order.
static bool reduce_in_pairs(const Reduction *r, Datums totals, Datums rows, int64_t width) {
  Datums halves;
  if (width > 1 &&
      (!combine(r, columns(r->in, rows, 0, width / 2, 2), columns(r->in, rows, 1, width / 2, 2), &halves) ||
       !reduce_in_pairs(r, totals, halves, width / 2)))
    return false;
  return width % 2 == 0 || accumulate(r, totals, columns(r->in, rows, width - 1, 1, 1));
}

static bool reduce_in_turn(const Reduction *r, Datums totals, Datums arrays, Ints kept, Ints reduced) {
  Interpreter *in = r->in;
  Ints index = ints_filled(run_context(in), reduced.count, 0);
  do {
    Temporaries scope = open_temporaries(in);
    Datums slices = {0};
    for (uint32_t i = 0; i < arrays.count; i++) {
      Datum *array = arrays.items[i];
      int64_t offset = array->offset;
      for (uint32_t d = 0; d < reduced.count; d++) offset += index.items[d] * array->strides.items[kept.count + d];
      PUSH(run_context(in), slices, view_strided(in, array, offset, kept, SLICE(array->strides, 0, kept.count)));
    }
    if (!accumulate(r, totals, slices) || !spend_steps(in, 1)) return false;
    close_temporaries(in, scope);
  } while (next_indices(index.items, reduced));
  return true;
}

// With `overlaps`, the inputs are views that repeat elements, and better not copied.
static bool reduce_inputs(const Reduction *r, Ints axes, Ints kept, bool overlaps) {
  Interpreter *in = r->in;
  Context *ctx = run_context(in);
  Datums totals = {0}, arrays = {0};
  Datum *first = r->inputs.items[0];
  for (uint32_t i = 0; i < r->inputs.count; i++) {
    PUSH(ctx, totals, hlo_filled(in, r->initial.items[i], kept));
    PUSH(ctx, arrays, view_transposed(in, r->inputs.items[i], hlo_dims_last(ctx, first->shape.count, axes)));
    if (!totals.items[i] || !arrays.items[i]) return false;
  }
  if (!first->count) return set_results(in, totals);
  int64_t lanes = totals.items[0]->count, width = first->count / lanes;
  KernelCall call;
  if (r->commuting && !(overlaps && lanes >= ENOUGH_LANES) && prepare_op_kernel(&call, r->commuting, 0)) {
    Datum *dense = hlo_dense(in, first);
    if (!dense) return false;
    if (!has_poison(in, dense) && !has_poison(in, totals.items[0])) {
      reduce_axes(&call, totals.items[0]->data, dense->data, first->shape, axes, true);
      return set_results(in, totals);
    }
  }
  if (lanes >= ENOUGH_LANES || width <= ENOUGH_LANES)
    return reduce_in_turn(r, totals, arrays, kept, SLICE(arrays.items[0]->shape, kept.count, axes.count)) &&
           set_results(in, totals);
  Datums rows = {0}, sums = {0};
  for (uint32_t i = 0; i < arrays.count; i++) {
    PUSH(ctx, rows, view_reshaped(in, arrays.items[i], INTS(lanes, width)));
    PUSH(ctx, sums, view_reshaped(in, totals.items[i], INTS(lanes, 1)));
  }
  return reduce_in_pairs(r, sums, rows, width) && set_results(in, totals);
}

EVAL(hlo_reduce, stablehlo_reduce) {
  Reduction r;
  Ints shape, listed = hlo_ints(step->op, "dimensions"), axes = {0};
  for (uint32_t i = 0; i < input(in, 0)->shape.count; i++)
    if (ints_contain(listed, i)) PUSH(run_context(in), axes, i);
  return hlo_result_shape(in, step, NO_SIZES, &shape) && start_reduction(in, step, &r) &&
         reduce_inputs(&r, axes, shape, false);
}

static const Window *op_windows(const Op *op) {
  return hlo_windows(op, hlo_ints(op, "window_dimensions"), hlo_ints(op, "padding"));
}

// A view of shape [places..., window...] on the padded array. There is at least one place.
static Datum *windows_of(Interpreter *in, Datum *array, Datum *filler, const Window *windows, Ints places) {
  Context *ctx = run_context(in);
  Ints low = {0}, steps = {0}, extents = {0}, shape = SLICE(places, 0, places.count);
  for (const Window *w = windows; w < windows + places.count; w++) {
    PUSH(ctx, low, w->low);
    PUSH(ctx, steps, w->base_dilation);
    int64_t reach =
        static_add(static_mul(places.items[w - windows] - 1, w->stride), static_mul(w->size - 1, w->dilation));
    PUSH(ctx, extents, (uint64_t)reach < INT64_MAX ? reach + 1 : INT64_MAX);
    PUSH(ctx, shape, w->size);
  }
  Datum *padded = hlo_padded(in, array, filler, low, steps, extents);
  Ints strides = ints_copy(ctx, shape);
  if (!padded) return NULL;
  for (uint32_t i = 0; i < places.count; i++) {
    strides.items[i] = places.items[i] > 1 ? padded->strides.items[i] * windows[i].stride : 0;
    strides.items[places.count + i] = windows[i].size > 1 ? padded->strides.items[i] * windows[i].dilation : 0;
  }
  return view_strided(in, padded, padded->offset, shape, strides);
}

// The dimension along which each window reaches from one end of the input to its own place, as in cumsum; else -1.
static int64_t scanned_axis(const Window *windows, Ints shape) {
  int64_t axis = -1;
  for (uint32_t i = 0; i < shape.count; i++) {
    Window w = windows[i];
    if (w.stride != 1 || w.base_dilation != 1 || w.dilation != 1 || MIN(w.low, w.high) ||
        MAX(w.low, w.high) != w.size - 1)
      return -1;
    if (w.size == 1) continue;
    if (axis >= 0 || w.size != shape.items[i]) return -1;
    axis = i;
  }
  return axis;
}

// Each place builds on the one before, where sliding the window would take quadratic time. Null if the initial value
// counts each time that it is combined, which the padding would show.
static Datum *scan(const Reduction *r, uint32_t axis, bool is_backward) {
  Interpreter *in = r->in;
  Datum *initial = r->initial.items[0], *twice = apply_op(in, r->commuting, DATUMS(initial, initial));
  KernelCall call;
  if (!twice || has_poison(in, initial) || !bytes_equal(twice->data, initial->data, initial->size) ||
      !prepare_op_kernel(&call, r->commuting, 0))
    return NULL;
  Datum *out = dense_copy(in, r->inputs.items[0]);
  if (!out || has_poison(in, out)) return NULL;
  int64_t length = out->shape.items[axis], run = shape_size(SLICE(out->shape, axis + 1, out->shape.count - axis - 1));
  int64_t line = run * out->size, stride = is_backward ? -line : line;
  for (char *block = out->data; block < out->data + out->count * out->size; block += length * line) {
    char *at = block + (is_backward ? (length - 1) * line : 0);
    kernel_run(&call, at, &(KernelInputs){{initial->data, at}, .splats = 1}, (size_t)run, NULL);
    for (int64_t i = 1; i < length; i++, at += stride)
      if (run == 1) kernel_run_one(&call, at + stride, at, at + stride, NULL);
      else kernel_run(&call, at + stride, &(KernelInputs){{at, at + stride}}, (size_t)run, NULL);
  }
  return out;
}

EVAL(hlo_reduce_window, stablehlo_reduce_window) {
  Reduction r;
  Ints places, axes = {0};
  if (!hlo_result_shape(in, step, NO_SIZES, &places) || !start_reduction(in, step, &r)) return false;
  const Window *windows = op_windows(step->op);
  bool is_empty = !shape_size(places);
  int64_t axis = r.commuting && !is_empty ? scanned_axis(windows, places) : -1;
  Datum *scanned = axis < 0 ? NULL : scan(&r, (uint32_t)axis, windows[axis].high);
  if (scanned) return set_result(in, 0, scanned);
  for (uint32_t i = 0; i < r.inputs.count; i++) {
    Datum **array = &r.inputs.items[i];
    *array = is_empty ? new_array(in, (*array)->element, places)
                      : windows_of(in, *array, r.initial.items[i], windows, places);
    if (!*array) return false;
  }
  for (uint32_t i = 0; i < places.count && !is_empty; i++) PUSH(run_context(in), axes, places.count + i);
  return reduce_inputs(&r, axes, places, true);
}

// Moves each window's choice to its candidate unless the select region keeps it. Padding is never chosen.
static bool offer_candidates(Interpreter *in, Datum *array, Datum *chosen, Datum *candidates) {
  const int64_t *offered = candidates ? elements(in, candidates) : NULL;
  if (!offered) return false;
  int64_t *held = (int64_t *)chosen->data, count = chosen->count;
  int64_t *lanes = TEMP(run_context(in), int64_t, 2 * count);
  for (int64_t i = 0; i < count; i++) {
    lanes[i] = MAX(held[i], 0);
    lanes[count + i] = MAX(offered[i], 0);
  }
  Datums pair = DATUMS(gather_elements(in, array, lanes, INTS(count)),
                       gather_elements(in, array, lanes + count, INTS(count))),
         verdict;
  if (!pair.items[0] || !pair.items[1] || !run_lanes(in, 0, pair, count, &verdict)) return false;
  if (has_poison(in, verdict.items[0])) return undefined_behaviour(in, "selects by poison");
  const uint8_t *keeps = elements(in, verdict.items[0]);
  for (int64_t i = 0; i < count; i++)
    if (offered[i] >= 0 && (held[i] < 0 || !keeps[i])) held[i] = offered[i];
  return true;
}

EVAL(hlo_select_and_scatter, stablehlo_select_and_scatter) {
  Context *ctx = run_context(in);
  Ints shape, places = input(in, 1)->shape, sizes = hlo_ints(step->op, "window_dimensions");
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  if (input(in, 2)->shape.count) return unsupported(in, "its region works on more than scalars");
  Datum *out = hlo_filled(in, hlo_converted(in, input(in, 2), result_type(step->op, 0)), shape);
  if (!out || !out->count || !input(in, 1)->count) return set_result(in, 0, out);
  Datum *array = hlo_dense(in, input(in, 0)), *nowhere = new_int(in, int_type(ctx, 64), NO_POSITION);
  Datum *positions = windows_of(in, hlo_positions(in, shape), nowhere, op_windows(step->op), places);
  Datum *chosen = hlo_filled(in, nowhere, places);
  if (!array || !positions || !chosen) return false;
  Ints index = ints_filled(ctx, sizes.count, 0);
  do {
    Temporaries scope = open_temporaries(in);
    int64_t offset = positions->offset;
    for (uint32_t d = 0; d < sizes.count; d++) offset += index.items[d] * positions->strides.items[sizes.count + d];
    Datum *candidates = view_strided(in, positions, offset, places, SLICE(positions->strides, 0, places.count));
    if (!offer_candidates(in, array, chosen, candidates) || !spend_steps(in, 1)) return false;
    close_temporaries(in, scope);
  } while (next_indices(index.items, sizes));
  return hlo_scatter_runs(in, step, 1, DATUMS(out), DATUMS(input(in, 1)),
                          (Runs){(int64_t *)chosen->data, chosen->count, 1}) &&
         set_result(in, 0, out);
}
