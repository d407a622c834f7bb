// Running structured ops. Each operand becomes a view over the loops, and the body runs on a box of iterations at a
// time: as large a box as leaves the result that of the plain loop nest.
#include "dialects/common/mixed.h"
#include "dialects/linalg/eval.h"
#include "ir/affine.h"
#include "run/reads.h"

enum {
  LANES_AT_ONCE = 1 << 15, // so that they stay in cache
  MANY_LANES = 128,        // enough to hide the cost of starting the body
  FEW_LANES = 32,          // cheaper to run one by one
  ITERATIONS_PER_STEP = 1024,
};

typedef struct {
  Interpreter *in;
  const LoopPlan *plan;
  const Block *body;
  Datums operands;  // the inits are writable, unless the results are made whole
  Datum **counters; // for each loop that linalg.index reads, all its positions
} Nest;

typedef struct {
  Ints origin, sizes;
} Box;

static Context *context_of(const Nest *nest) { return run_context(nest->in); }

static bool out_of_bounds(const Nest *nest, uint32_t index, uint32_t dim) {
  return undefined_behaviour(nest->in, "goes out of bounds in dimension %d of operand #%d, of size %D", dim, index,
                             nest->operands.items[index]->shape.items[dim]);
}

// Checks a dimension against the loops. A nonlinear index is checked where it is computed.
static bool check_dimension(const Nest *nest, Ints extents, uint32_t index, uint32_t dim, bool is_empty) {
  const int64_t *form = nest->plan->forms[index][dim];
  Expr expr = nest->plan->maps->items[index]->items[dim];
  int64_t size = nest->operands.items[index]->shape.items[dim];
  if (expr->kind == EXPR_DIM)
    return size == extents.items[expr->number] ||
           undefined_behaviour(nest->in, "has size %D in dimension %d of operand #%d, but loop d%D has %D iterations",
                               size, dim, index, expr->number, extents.items[expr->number]);
  if (!form || is_empty) return true;
  int64_t lowest = form[0], highest = form[0];
  for (uint32_t loop = 0; loop < extents.count; loop++) {
    int64_t *end = form[1 + loop] < 0 ? &lowest : &highest;
    *end = static_add(*end, static_mul(form[1 + loop], extents.items[loop] - 1));
  }
  return (lowest >= 0 && highest != DYNAMIC && highest < size) || out_of_bounds(nest, index, dim);
}

static bool find_extents(const Nest *nest, Ints *extents) {
  const LoopPlan *plan = nest->plan;
  const LoopSource *sources = linalg_loop_sources(context_of(nest), plan->maps, plan->loop_count);
  for (uint32_t loop = 0; loop < plan->loop_count; loop++)
    PUSH(context_of(nest), *extents, nest->operands.items[sources[loop].operand]->shape.items[sources[loop].dimension]);
  bool is_empty = ints_contain(*extents, 0);
  for (uint32_t i = 0; i < nest->operands.count; i++)
    for (uint32_t dim = 0; dim < plan->maps->items[i]->count; dim++)
      if (!check_dimension(nest, *extents, i, dim, is_empty)) return false;
  return true;
}

// What one dimension of an operand adds to the position of the element that an iteration touches.
static bool add_position(const Nest *nest, uint32_t index, uint32_t dim, const int64_t *point, int64_t *position) {
  const Datum *source = nest->operands.items[index];
  int64_t place;
  if (!expr_evaluate(nest->plan->maps->items[index]->items[dim], point, nest->plan->loop_count, &place))
    return undefined_behaviour(nest->in, "overflows or divides by zero in the indexing map of operand #%d", index);
  if (place < 0 || place >= source->shape.items[dim]) return out_of_bounds(nest, index, dim);
  *position += place * source->strides.items[dim];
  return true;
}

// The same over a box, with size 1 along the loops that the index does not use.
static Datum *position_table(const Nest *nest, uint32_t index, uint32_t dim, Box box) {
  Context *ctx = context_of(nest);
  Ints sizes = ints_copy(ctx, box.sizes), step = ints_filled(ctx, sizes.count, 0), point = ints_copy(ctx, step);
  for (uint32_t loop = 0; loop < sizes.count; loop++)
    if (!expr_uses(nest->plan->maps->items[index]->items[dim], expr_dim(ctx, loop))) sizes.items[loop] = 1;
  Datum *table = new_array(nest->in, index_type(ctx), sizes);
  if (!table) return NULL;
  int64_t *next = (int64_t *)table->data;
  do {
    for (uint32_t loop = 0; loop < point.count; loop++) point.items[loop] = box.origin.items[loop] + step.items[loop];
    *next = 0;
    if (!add_position(nest, index, dim, point.items, next++)) return NULL;
  } while (next_indices(step.items, sizes));
  return table;
}

static Datum *gather_box(const Nest *nest, uint32_t index, Box box) {
  Datum *source = nest->operands.items[index], *positions = position_table(nest, index, 0, box);
  for (uint32_t dim = 1; positions && dim < source->shape.count; dim++)
    positions = apply_kernel(nest->in, KERNEL_ADD, positions->element,
                             DATUMS(positions, position_table(nest, index, dim, box)));
  if (!positions) return NULL;
  Datum *gathered = gather_elements(nest->in, source, elements(nest->in, positions), positions->shape);
  return view_broadcast(nest->in, gathered, box.sizes, (Ints){0});
}

// An operand's element for each iteration in the box. It is a view, unless an index varies in a nonlinear way.
static Datum *over_box(const Nest *nest, uint32_t index, Box box) {
  Context *ctx = context_of(nest);
  Datum *source = nest->operands.items[index];
  Attr map = nest->plan->maps->items[index];
  Ints strides = ints_filled(ctx, box.sizes.count, 0);
  for (uint32_t dim = 0; dim < map->count; dim++) {
    const int64_t *form = nest->plan->forms[index][dim];
    for (uint32_t loop = 0; loop < strides.count; loop++) {
      if (box.sizes.items[loop] == 1) continue;
      if (form) strides.items[loop] += form[1 + loop] * source->strides.items[dim];
      else if (expr_uses(map->items[dim], expr_dim(ctx, loop))) return gather_box(nest, index, box);
    }
  }
  int64_t position = 0;
  for (uint32_t dim = 0; dim < map->count; dim++)
    if (!add_position(nest, index, dim, box.origin.items, &position)) return NULL;
  return view_strided(nest->in, source, source->offset + position, box.sizes, strides);
}

// The body's arguments over the box, then the positions for linalg.index.
static bool box_arguments(const Nest *nest, Box box, Datums *arguments) {
  Context *ctx = context_of(nest);
  for (uint32_t i = 0; i < nest->operands.count; i++) {
    Datum *operand = nest->operands.items[i];
    if (linalg_is_container(operand_type(block_parent(nest->body), i)))
      operand =
          argument(nest->body, i)->uses ? over_box(nest, i, box) : new_poison(nest->in, operand->element, (Ints){0});
    if (!operand) return false;
    PUSH(ctx, *arguments, operand);
  }
  for (uint32_t loop = 0; nest->plan->has_index && loop < box.sizes.count; loop++) {
    Datum *positions = nest->counters[loop];
    Ints strides = ints_filled(ctx, box.sizes.count, 0);
    strides.items[loop] = 1;
    positions = positions ? view_strided(nest->in, positions, box.origin.items[loop], box.sizes, strides)
                          : new_index(nest->in, 0);
    if (!positions) return false;
    PUSH(ctx, *arguments, positions);
  }
  return true;
}

// What the body yields for each iteration, in the shape of the box.
static bool run_body(const Nest *nest, Box box, Datums arguments, Datums *yielded) {
  const Op *yield = nest->body->last;
  bool moves = nest->plan->only_moves;
  if (!moves && !run_lanes(nest->in, 0, arguments, shape_size(box.sizes), yielded)) return false;
  for (uint32_t i = 0; i < yield->operand_count; i++) {
    if (moves) PUSH(context_of(nest), *yielded, arguments.items[operand(yield, i)->index]);
    Datum *value = yielded->items[i];
    yielded->items[i] =
        moves ? view_broadcast(nest->in, value, box.sizes, (Ints){0}) : view_reshaped(nest->in, value, box.sizes);
    if (!yielded->items[i]) return false;
  }
  return true;
}

// For a box whose iterations touch different elements of each init.
static bool run_independent(const Nest *nest, Box box) {
  Datums arguments = {0}, yielded = {0};
  if (!box_arguments(nest, box, &arguments) || !run_body(nest, box, arguments, &yielded)) return false;
  // Writing one init must not change what is yielded for the next.
  for (uint32_t i = 1; i < yielded.count; i++)
    for (uint32_t earlier = 0; yielded.items[i] && earlier < i; earlier++)
      if (yielded.items[i]->buffer == nest->operands.items[nest->plan->input_count + earlier]->buffer)
        yielded.items[i] = dense_copy(nest->in, yielded.items[i]);
  for (uint32_t i = 0; i < yielded.count; i++)
    if (!copy_into(nest->in, over_box(nest, nest->plan->input_count + i, box), yielded.items[i])) return false;
  return true;
}

// Cuts `whole` into boxes of at most `tile`, and runs them in row-major order.
static bool run_tiles(const Nest *nest, Box whole, Ints tile, bool (*run)(const Nest *nest, Box box)) {
  Context *ctx = context_of(nest);
  Ints counts = ints_copy(ctx, tile), place = ints_filled(ctx, tile.count, 0);
  Box box = {ints_copy(ctx, tile), ints_copy(ctx, tile)};
  for (uint32_t loop = 0; loop < tile.count; loop++)
    counts.items[loop] = ceil_div(whole.sizes.items[loop], tile.items[loop]);
  do {
    for (uint32_t loop = 0; loop < tile.count; loop++) {
      int64_t start = place.items[loop] * tile.items[loop];
      box.origin.items[loop] = whole.origin.items[loop] + start;
      box.sizes.items[loop] = MIN(tile.items[loop], whole.sizes.items[loop] - start);
    }
    Temporaries scope = open_temporaries(nest->in);
    if (!spend_steps(nest->in, 1) || !run(nest, box)) return false;
    close_temporaries(nest->in, scope);
  } while (next_indices(place.items, counts));
  return true;
}

// One iteration of each carried loop, and all of the others.
static Ints independent_tile(const Nest *nest, Ints sizes) {
  Ints tile = ints_copy(context_of(nest), sizes);
  for (uint32_t loop = 0; loop < tile.count; loop++)
    if (nest->plan->is_carried[loop]) tile.items[loop] = 1;
  return tile;
}

// The body computes all the terms of a box at once when it is given an identity for each init.
static bool compute_terms(const Nest *nest, Box box, Datums *terms) {
  const LoopPlan *plan = nest->plan;
  Datums arguments = {0};
  if (!box_arguments(nest, box, &arguments)) return false;
  uint32_t init_count = nest->operands.count - plan->input_count;
  for (uint32_t i = 0; i < init_count; i++) {
    const Accumulation *accumulation = &plan->accumulations[i];
    if (accumulation->identity) arguments.items[plan->input_count + i] = new_constant(nest->in, accumulation->identity);
    if (accumulation->term != NO_OPERAND)
      PUSH(context_of(nest), *terms,
           view_broadcast(nest->in, arguments.items[accumulation->term], box.sizes, (Ints){0}));
  }
  if (terms->count == init_count) return true;
  *terms = (Datums){0};
  return run_body(nest, box, arguments, terms);
}

static bool run_accumulating(const Nest *nest, Box box) {
  Interpreter *in = nest->in;
  Context *ctx = context_of(nest);
  Datums terms = {0}, targets = {0}, totals = {0};
  if (!compute_terms(nest, box, &terms)) return false;
  for (uint32_t i = 0; i < terms.count; i++) {
    uint32_t init = nest->plan->input_count + i;
    Attr map = nest->plan->maps->items[init];
    Ints axes = {0}, kept = ints_filled(ctx, box.sizes.count, 1);
    for (const Term *index = map->items; index < map->items + map->count; index++)
      if ((*index)->kind == EXPR_DIM) kept.items[(*index)->number] = box.sizes.items[(*index)->number];
    for (uint32_t loop = 0; loop < kept.count; loop++)
      if (kept.items[loop] != box.sizes.items[loop]) PUSH(ctx, axes, loop);
    PUSH(ctx, targets, over_box(nest, init, (Box){box.origin, kept}));
    PUSH(ctx, totals, dense_copy(in, targets.items[i]));
    if (!totals.items[i] || !terms.items[i]) return false;
    // Only the body itself follows poison from one iteration to the next.
    if (has_poison(in, totals.items[i]) || has_poison(in, terms.items[i]) ||
        reduce_axes(&nest->plan->accumulations[i].combine, totals.items[i]->data, elements(in, terms.items[i]),
                    box.sizes, axes, false))
      return run_tiles(nest, box, independent_tile(nest, box.sizes), run_independent);
  }
  for (uint32_t i = 0; i < terms.count; i++)
    if (!copy_into(in, targets.items[i], totals.items[i])) return false;
  return true;
}

// The innermost loops, as far as they hold no more than LANES_AT_ONCE iterations.
static Ints inner_tile(Context *ctx, Ints sizes) {
  Ints tile = ints_copy(ctx, sizes);
  int64_t room = LANES_AT_ONCE;
  for (uint32_t loop = tile.count; loop--;) {
    tile.items[loop] = MIN(tile.items[loop], room);
    room = tile.items[loop] < sizes.items[loop] ? 1 : room / tile.items[loop];
  }
  return tile;
}

static bool any_has_poison(const Nest *nest) {
  for (uint32_t i = 0; i < nest->operands.count; i++)
    if ((i >= nest->plan->input_count || argument(nest->body, i)->uses) &&
        has_poison(nest->in, nest->operands.items[i]))
      return true;
  return false;
}

// For the box of all iterations.
static bool run_one_by_one(const Nest *nest, Box whole) {
  Context *ctx = context_of(nest);
  Box one = {ints_copy(ctx, whole.origin), ints_filled(ctx, whole.sizes.count, 1)};
  if (!spend_steps(nest->in, shape_size(whole.sizes))) return false;
  if (nest->plan->scalars && !any_has_poison(nest)) {
    Datums views = {0};
    for (uint32_t i = 0; i < nest->operands.count; i++) {
      PUSH(ctx, views, over_box(nest, i, whole));
      if (!views.items[i]) return false;
    }
    if (linalg_run_scalars(nest->plan->scalars, views, nest->plan->input_count, whole.sizes, one.origin.items))
      return true;
  }
  do {
    Temporaries scope = open_temporaries(nest->in);
    if (!run_independent(nest, one)) return false;
    close_temporaries(nest->in, scope);
  } while (next_indices(one.origin.items, whole.sizes));
  return true;
}

static bool run_products(const Nest *nest, Box box) {
  const LoopPlan *plan = nest->plan;
  Datum *views[] = {over_box(nest, plan->factors[0].operand, box), over_box(nest, plan->factors[1].operand, box),
                    over_box(nest, plan->input_count, box)};
  if (!views[0] || !views[1] || !views[2]) return false;
  Factor factors[2];
  for (uint32_t side = 0; side < 2; side++) {
    const FactorPlan *factor = &plan->factors[side];
    factors[side] = (Factor){views[side]->element, views[side]->data, factor->is_unsigned};
    if (factor->zero_point != NO_OPERAND &&
        !read_int_value(nest->in, nest->operands.items[factor->zero_point], &factors[side].zero_point))
      return false;
  }
  ContractionLoops loops = {0};
  for (uint32_t loop = 0; loop < plan->loop_count; loop++)
    PUSH(context_of(nest), loops,
         {box.sizes.items[loop], views[0]->strides.items[loop], views[1]->strides.items[loop],
          views[2]->strides.items[loop]});
  Type type = views[2]->element;
  contract(context_of(nest), &(Products){factors[0], factors[1], type, views[2]->data, type, true}, loops);
  return true;
}

static bool run_in_place(const Nest *nest, Box box) {
  const LoopPlan *plan = nest->plan;
  Context *ctx = context_of(nest);
  Datums inits = SLICE(nest->operands, plan->input_count, nest->operands.count - plan->input_count);
  bool may_reorder = plan->is_effect_free || region_reads_elsewhere(nest->in, 0, inits);
  Sharing sharing = may_reorder ? linalg_find_sharing(plan, nest->operands) : SHARES_ANYHOW;
  if (sharing == SHARES_ANYHOW) return run_one_by_one(nest, box);
  if (!sharing && plan->factors && !any_has_poison(nest)) return run_products(nest, box);
  Ints tile = independent_tile(nest, box.sizes);
  uint32_t innermost = tile.count - 1;
  if (!sharing && plan->accumulations &&
      (shape_size(tile) < MANY_LANES || (plan->is_carried[innermost] && box.sizes.items[innermost] >= 16)))
    return run_tiles(nest, box, inner_tile(ctx, box.sizes), run_accumulating);
  if (plan->scalars && shape_size(tile) < FEW_LANES && !any_has_poison(nest)) return run_one_by_one(nest, box);
  return run_tiles(nest, box, inner_tile(ctx, tile), run_independent);
}

// Where every element of a tensor is computed once, what the body yields is the result.
static bool run_into_results(const Nest *nest, Box box) {
  Datums arguments = {0}, yielded = {0};
  if (!box_arguments(nest, box, &arguments) || !run_body(nest, box, arguments, &yielded)) return false;
  for (uint32_t i = 0; i < yielded.count; i++) {
    Attr map = nest->plan->maps->items[nest->plan->input_count + i];
    Ints order = {0};
    for (uint32_t dim = 0; dim < map->count; dim++) PUSH(context_of(nest), order, map->items[dim]->number);
    if (!set_result(nest->in, i, view_transposed(nest->in, yielded.items[i], order))) return false;
  }
  return true;
}

static bool make_counters(Nest *nest, Ints extents) {
  nest->counters = TEMP(context_of(nest), Datum *, extents.count);
  for (uint32_t loop = 0; loop < extents.count; loop++) {
    if (!nest->plan->is_indexed[loop]) continue;
    Datum *counter = nest->counters[loop] =
        new_array(nest->in, index_type(context_of(nest)), INTS(extents.items[loop]));
    if (!counter) return false;
    for (int64_t i = 0; i < counter->count; i++) ((int64_t *)counter->data)[i] = i;
  }
  return true;
}

bool linalg_run_structured(Interpreter *in, Step *step) {
  Op *op = step->op;
  if (!step->prepared) step->prepared = linalg_plan_loops(op);
  const LoopPlan *plan = step->prepared;
  Nest nest = {in, plan, op_body(op, 0), all_inputs(in)};
  Box box = {ints_filled(op_context(op), plan->loop_count, 0)};
  if (!find_extents(&nest, &box.sizes)) return false;
  Datums results = SLICE(nest.operands, plan->input_count, op->result_count);
  if (ints_contain(box.sizes, 0)) return set_results(in, results);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!check_access(in, nest.operands.items[i], i >= plan->input_count)) return false;
  int64_t iterations = shape_size(box.sizes);
  bool makes_results = op->result_count && plan->overwrites;
  if (iterations < 0) return unsupported(in, "it has more than 2^63 iterations");
  if (!(makes_results && plan->only_moves) && !spend_steps(in, iterations / ITERATIONS_PER_STEP)) return false;
  if (plan->has_index && !make_counters(&nest, box.sizes)) return false;
  if (makes_results) return run_into_results(&nest, box);
  for (uint32_t i = 0; i < results.count; i++)
    if (!(results.items[i] = writable_input(in, plan->input_count + i))) return false;
  return run_in_place(&nest, box) && set_results(in, results);
}
