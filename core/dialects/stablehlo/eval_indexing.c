// Gather and scatter. Both list where each slice lies, as runs of adjacent elements, and then move whole runs.
#include "dialects/stablehlo/eval.h"
#include "run/constant_fold.h"

typedef struct {
  Attr numbers;
  const Datum *array;
  Ints sizes; // of a slice, in every dimension of the array
  bool clamps;
  Ints batch_shape, indices; // one index vector for each slice
} Slices;

static bool read_slices(Interpreter *in, Slices *x, Datum *indices) {
  Context *ctx = run_context(in);
  int64_t vector_dim = field_int(x->numbers, INDEXING_VECTOR_DIM);
  bool has_vector = vector_dim < indices->shape.count;
  if (has_vector) indices = view_transposed(in, indices, hlo_dims_last(ctx, indices->shape.count, INTS(vector_dim)));
  if (!indices) return false;
  x->batch_shape = SLICE(indices->shape, 0, indices->shape.count - has_vector);
  return hlo_read_indices(in, indices, &x->indices);
}

// Adds to each slice's position what its number says along the batching dimensions.
static void add_batches(const Slices *x, int64_t *corners, int64_t slices) {
  Ints batch = field_ints(x->numbers, INDEXING_BATCH), shape = x->batch_shape;
  for (uint32_t d = 0; d < batch.count; d++) {
    uint32_t paired = (uint32_t)field_ints(x->numbers, INDEXING_INDEX_BATCH).items[d];
    paired -= paired > field_int(x->numbers, INDEXING_VECTOR_DIM);
    int64_t inner = shape_size(SLICE(shape, paired + 1, shape.count - paired - 1));
    for (int64_t *corner = corners; corner < corners + slices;)
      for (int64_t index = 0; index < shape.items[paired]; index++)
        for (int64_t i = 0; i < inner; i++) *corner++ += index * x->array->strides.items[batch.items[d]];
  }
}

// Adds what each slice's index says, or marks a slice that lies wholly outside. Gives whether all others lie inside.
static bool add_starts(const Slices *x, int64_t *corners, int64_t slices) {
  Ints map = field_ints(x->numbers, INDEXING_MAP);
  bool are_inside = true, clamps = x->clamps;
  for (uint32_t d = 0; d < map.count; d++) {
    int64_t size = x->array->shape.items[map.items[d]], extent = x->sizes.items[map.items[d]];
    int64_t stride = x->array->strides.items[map.items[d]];
    const int64_t *index = x->indices.items + d;
    for (int64_t *corner = corners; corner < corners + slices; corner++, index += map.count) {
      int64_t start = *index;
      if (UNLIKELY((uint64_t)start > (uint64_t)(size - extent))) {
        if (clamps) start = start < 0 ? 0 : size - extent;
        else if (start >= size || start <= -extent) *corner = NO_POSITION;
        else are_inside = false;
      }
      if (*corner != NO_POSITION) *corner += start * stride;
    }
  }
  return are_inside;
}

// The distance of each run of a slice from its corner. With `merges`, runs are as long as the strides allow.
static Datum *run_offsets(Interpreter *in, const Slices *x, bool merges, int64_t *run) {
  Ints outer = x->sizes, strides = x->array->strides;
  for (*run = 1;
       merges && outer.count && (outer.items[outer.count - 1] == 1 || strides.items[outer.count - 1] == *run);)
    *run *= outer.items[--outer.count];
  Datum *offsets = new_array(in, int_type(run_context(in), 64), outer);
  Ints index = ints_filled(run_context(in), outer.count, 0);
  for (int64_t i = 0; offsets && i < offsets->count; i++, next_indices(index.items, outer)) {
    int64_t offset = 0;
    for (uint32_t d = 0; d < outer.count; d++) offset += index.items[d] * strides.items[d];
    ((int64_t *)offsets->data)[i] = offset;
  }
  return offsets;
}

// `starts` lists each element of one slice.
static void drop_outside(const Slices *x, int64_t slice, int64_t *starts, int64_t *index) {
  Ints map = field_ints(x->numbers, INDEXING_MAP);
  do {
    for (uint32_t d = 0; d < map.count; d++)
      if ((uint64_t)(x->indices.items[slice * map.count + d] + index[map.items[d]]) >=
          (uint64_t)x->array->shape.items[map.items[d]])
        *starts = NO_POSITION;
    starts++;
  } while (next_indices(index, x->sizes));
}

// There is at least one slice, and it is not empty.
static bool list_runs(Interpreter *in, const Slices *x, Runs *runs) {
  Context *ctx = run_context(in);
  Datum *listed = dense_copy(in, new_splat(in, int_type(ctx, 64), x->batch_shape, NULL));
  if (!listed) return false;
  int64_t slices = listed->count, *corners = (int64_t *)listed->data;
  add_batches(x, corners, slices);
  bool are_inside = add_starts(x, corners, slices);
  Datum *offsets = run_offsets(in, x, are_inside, &runs->run);
  if (!offsets || (offsets->count > 1 && !(listed = new_array(in, offsets->element, INTS(slices, offsets->count)))))
    return false;
  int64_t *starts = (int64_t *)listed->data, each = offsets->count, *index = TEMP(ctx, int64_t, x->sizes.count);
  runs->starts = starts;
  runs->count = listed->count;
  for (int64_t i = 0; each > 1 && i < slices; i++, starts += each) {
    for (int64_t j = 0; j < each; j++)
      starts[j] = corners[i] == NO_POSITION ? NO_POSITION : corners[i] + ((const int64_t *)offsets->data)[j];
    if (!are_inside && corners[i] != NO_POSITION) drop_outside(x, i, starts, index);
  }
  return true;
}

// The size of a slice in each of `rank` dimensions, from a shape that ends in the window dimensions.
static Ints slice_sizes(Context *ctx, Attr numbers, uint32_t rank, Ints shape) {
  Ints sizes = ints_filled(ctx, rank, 1);
  for (uint32_t d = rank, next = shape.count; d--;)
    if (!ints_contain(field_ints(numbers, INDEXING_COLLAPSED), d) &&
        !ints_contain(field_ints(numbers, INDEXING_BATCH), d))
      sizes.items[d] = shape.items[--next];
  return sizes;
}

EVAL(hlo_gather, stablehlo_gather, stablehlo_dynamic_gather) {
  Context *ctx = run_context(in);
  Datum *array = input(in, 0);
  Attr numbers = step->op->props[0];
  Ints shape, slices_last = {0};
  if (!hlo_result_shape(in, step, 2, &shape)) return false;
  Ints order = hlo_dims_last(ctx, shape.count, field_ints(numbers, INDEXING_WINDOW));
  for (uint32_t i = 0; i < order.count; i++) PUSH(ctx, slices_last, shape.items[order.items[i]]);
  Datum *out = new_array(in, array->element, slices_last);
  if (out && out->count) {
    Slices x = {numbers, array, slice_sizes(ctx, numbers, array->shape.count, slices_last), .clamps = true};
    Runs runs;
    if (!array->count) return undefined_behaviour(in, "reads from an empty tensor");
    if (!read_slices(in, &x, input(in, 1)) || !list_runs(in, &x, &runs) ||
        !move_elements(in, out, NULL, array, runs.starts, runs.count, runs.run))
      return false;
  }
  return set_result(in, 0, hlo_untransposed(in, out, order));
}

static bool only_overwrites(const Block *body) {
  uint32_t count = body->last->operand_count;
  return body->first == body->last && values_equal(op_operands(body->last), SLICE(body->arguments, count, count));
}

static bool scatter_by_kernel(Interpreter *in, const Region *region, Datum *target, Datum *update, Runs runs) {
  bool is_swapped;
  KernelCall call;
  const Op *combiner = sole_kernel_op(region, &is_swapped);
  if (!combiner || !(combiner->info->def->kernel & KERNEL_TOTAL) || has_poison(in, target) || has_poison(in, update) ||
      !prepare_op_kernel(&call, combiner, 0))
    return false;
  const char *next = update->data;
  for (int64_t i = 0; i < runs.count; i++, next += runs.run * update->size) {
    if (runs.starts[i] == NO_POSITION) continue;
    char *place = target->data + runs.starts[i] * target->size;
    const void *left = is_swapped ? next : place, *right = is_swapped ? place : next;
    if (runs.run == 1) kernel_run_one(&call, place, left, right, NULL);
    else kernel_run(&call, place, &(KernelInputs){{left, right}}, (size_t)runs.run, NULL);
  }
  return true;
}

static bool combine_round(Interpreter *in, uint32_t region, Datums targets, Datums updates, Ints places, Ints sources) {
  Datums arguments = {0}, results;
  for (uint32_t i = 0; i < 2 * targets.count; i++) {
    bool is_update = i >= targets.count;
    Datum *lanes = gather_elements(in, is_update ? updates.items[i - targets.count] : targets.items[i],
                                   is_update ? sources.items : places.items, INTS(places.count));
    if (!lanes) return false;
    PUSH(run_context(in), arguments, lanes);
  }
  if (!run_lanes(in, region, arguments, places.count, &results)) return false;
  for (uint32_t i = 0; i < targets.count; i++)
    if (!move_elements(in, targets.items[i], places.items, results.items[i], NULL, places.count, 1)) return false;
  return true;
}

// Updates run together as lanes until one comes to a place that the round has touched already.
static bool scatter_by_lanes(Interpreter *in, uint32_t region, Datums targets, Datums updates, Runs runs) {
  enum { ROUND = 1024 };
  Context *ctx = run_context(in);
  bool *is_touched = TEMP(ctx, bool, targets.items[0]->count);
  Ints places = ints_filled(ctx, ROUND, 0), sources = ints_filled(ctx, ROUND, 0);
  for (int64_t next = 0, total = runs.count * runs.run; next < total;) {
    for (places.count = 0; next < total && places.count < ROUND; next++) {
      int64_t start = runs.starts[next / runs.run], place = start + next % runs.run;
      if (start == NO_POSITION) continue;
      if (is_touched[place]) break;
      is_touched[place] = true;
      sources.items[places.count] = next;
      places.items[places.count++] = place;
    }
    Temporaries scope = open_temporaries(in);
    if (!combine_round(in, region, targets, updates, places, sources)) return false;
    close_temporaries(in, scope);
    for (uint32_t i = 0; i < places.count; i++) is_touched[places.items[i]] = false;
  }
  return true;
}

bool hlo_scatter_runs(Interpreter *in, const Step *step, uint32_t region, Datums targets, Datums updates, Runs runs) {
  bool overwrites = only_overwrites(op_body(step->op, region));
  for (uint32_t i = 0; i < targets.count; i++) {
    Datum **update = &updates.items[i];
    *update = hlo_dense(in, hlo_converted(in, *update, targets.items[i]->element));
    if (!*update ||
        (overwrites && !move_elements(in, targets.items[i], runs.starts, *update, NULL, runs.count, runs.run)))
      return false;
  }
  return overwrites || scatter_by_kernel(in, &step->op->regions[region], targets.items[0], updates.items[0], runs) ||
         scatter_by_lanes(in, region, targets, updates, runs);
}

EVAL(hlo_scatter, stablehlo_scatter) {
  Context *ctx = run_context(in);
  const Op *op = step->op;
  Attr numbers = op->props[0];
  Ints shape;
  Datums targets = {0}, updates = {0};
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    Datum *target = hlo_converted(in, writable_input(in, i), result_type(op, i)),
          *update = input(in, op->result_count + 1 + i);
    if (target && !target->is_dense) target = dense_copy(in, target);
    update = view_transposed(in, update, hlo_dims_last(ctx, update->shape.count, field_ints(numbers, INDEXING_WINDOW)));
    if (!target || !update) return false;
    PUSH(ctx, targets, target);
    PUSH(ctx, updates, update);
  }
  if (!targets.items[0]->count || !updates.items[0]->count) return set_results(in, targets);
  Slices x = {numbers, targets.items[0], slice_sizes(ctx, numbers, shape.count, updates.items[0]->shape)};
  Runs runs;
  return read_slices(in, &x, input(in, op->result_count)) && list_runs(in, &x, &runs) &&
         hlo_scatter_runs(in, step, 0, targets, updates, runs) && set_results(in, targets);
}

// The operand is [batch..., outer..., dim, inner...] and the index [batch..., picks...].
EVAL(hlo_index_select, stablehlo_torch_index_select) {
  Context *ctx = run_context(in);
  Datum *array = hlo_dense(in, input(in, 0)), *index = input(in, 1);
  Ints from = input(in, 0)->shape, picks;
  int64_t axis = hlo_int(step->op, "dim"), batch_rank = hlo_int(step->op, "batch_dims");
  if (axis < 0) axis += from.count;
  if (batch_rank < 0) batch_rank += index->shape.count;
  if (axis >= from.count || batch_rank < 0 || batch_rank > MIN(axis, index->shape.count) ||
      !is_integer(index->element) ||
      !ints_equal(SLICE(from, 0, (uint32_t)batch_rank), SLICE(index->shape, 0, (uint32_t)batch_rank)))
    return undefined_behaviour(in, "has operands whose sizes do not fit");
  Ints shape = SLICE(from, 0, (uint32_t)axis), inner = SLICE(from, axis + 1, from.count - (uint32_t)axis - 1);
  Ints picked = SLICE(index->shape, batch_rank, index->shape.count - (uint32_t)batch_rank);
  int64_t rows = shape_size(shape), per_row = shape_size(picked), run = shape_size(inner);
  int64_t rows_per_batch = shape_size(SLICE(from, batch_rank, (uint32_t)(axis - batch_rank)));
  PUSH_ALL(ctx, shape, picked);
  PUSH_ALL(ctx, shape, inner);
  Datum *out = array ? new_array(in, array->element, shape) : NULL;
  if (!out || !hlo_read_indices(in, index, &picks)) return false;
  int64_t count = out->count ? rows * per_row : 0, *starts = TEMP(ctx, int64_t, count);
  for (int64_t i = 0; i < count; i++) {
    int64_t row = i / per_row, pick = picks.items[row / rows_per_batch * per_row + i % per_row];
    if (pick < 0 || pick >= from.items[axis])
      return undefined_behaviour(in, "has the index %D, which is out of bounds", pick);
    starts[i] = (row * from.items[axis] + pick) * run;
  }
  return move_elements(in, out, NULL, array, starts, count, run) && set_result(in, 0, out);
}
