// Running a scalar region on many lanes at once: each light slot then holds a block of values.
#include "ir/effects.h"
#include "ir/symbol.h"
#include "run/machine.h"

enum { LANE_BLOCK = 1024, DEEPEST_LANEWISE_CALL = 16 };

static bool body_is_lanewise(Interpreter *in, Body *body, uint32_t depth);

static bool all_light(Values values) {
  for (uint32_t i = 0; i < values.count; i++)
    if (!is_light_type(values.items[i]->type)) return false;
  return true;
}

// Whether it gives the same in every lane.
static bool is_invariant(Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Op *source = defining_op(operand(op, i));
    if (value_block(operand(op, i)) == op->block && !(source && op_has(source, CONSTANT))) return false;
  }
  return op->operand_count && !op->region_count && !op_effects(op);
}

static bool op_is_lanewise(Interpreter *in, Op *op, uint32_t depth) {
  if (op_has(op, CONSTANT)) return true;
  if (op_has(op, LANEWISE)) return all_light(op_results(op));
  bool is_light = all_light(op_operands(op)) && all_light(op_results(op));
  if (op_has(op, TERMINATOR)) return is_light && op_has(op, NO_EFFECT) && !op->successor_count;
  if (is_light && (op->info->def->kernel || op_has(op, ELEMENTWISE))) return true;
  Attr callee = op_is_registered(op) ? op_prop(op, "callee") : NULL;
  if (!term_is(callee, ATTR_SYMBOL)) return is_invariant(op);
  Op *function = lookup_symbol(op, callee);
  return depth < DEEPEST_LANEWISE_CALL && function && function->region_count &&
         body_is_lanewise(in, compiled_function(in, function)->entry, depth + 1);
}

static bool body_is_lanewise(Interpreter *in, Body *body, uint32_t depth) {
  if (!body) return false;
  if (!body->lane_mode) {
    body->lane_mode = LANES_APART; // which a recursive call finds
    bool is_lanewise = all_light(body->block->arguments);
    for (uint32_t i = 0; is_lanewise && i < body->count; i++)
      is_lanewise = op_is_lanewise(in, body->instructions[i].step.op, depth);
    if (is_lanewise) body->lane_mode = LANES_TOGETHER;
  }
  return body->lane_mode == LANES_TOGETHER;
}

bool function_is_lanewise(Interpreter *in, Op *function) {
  return body_is_lanewise(in, compiled_function(in, function)->entry, 0);
}

bool run_function_on_lanes(Interpreter *in, Op *function, Datums arguments, uint32_t lanes, Datums *results) {
  in->lanes = lanes;
  bool ok = run_function(in, function, arguments, results);
  in->lanes = 0;
  return ok;
}

// A rank-1 view of all the lanes, or one value if they are alike.
static Datum *flattened(Interpreter *in, Datum *argument, int64_t count) {
  if (!check_access(in, argument, false)) return NULL;
  if (argument->count != count && argument->count != 1) {
    undefined_behaviour(in, "has operands of %D and %D elements", argument->count, count);
    return NULL;
  }
  Datum *view = make_view(in, argument, argument->offset, argument->shape, argument->strides.items);
  view->kind = DATUM_ARRAY;
  if (is_uniform(view)) return load_element(in, make_view(in, view, view->offset, (Ints){0}, NULL), (Ints){0});
  return view_reshaped(in, view, INTS(count));
}

static Datum *lane_block(Interpreter *in, Datum *lanes, int64_t start, int64_t count) {
  return make_view(in, lanes, lanes->offset + start * lanes->strides.items[0], INTS(count), lanes->strides.items);
}

static bool run_block(Interpreter *in, const Body *body, Datums sources, const bool *varies, int64_t start,
                      uint32_t count, Datums results, Carried *values) {
  Datums arguments = {TEMP(in->ctx, Datum *, sources.count), sources.count};
  for (uint32_t i = 0; i < sources.count; i++) {
    Datum *source = sources.items[i];
    if (varies[i]) source = count == 1 ? load_element(in, source, INTS(start)) : lane_block(in, source, start, count);
    if (source && varies[i] && !source->is_dense) source = dense_copy(in, source);
    if (!(arguments.items[i] = source)) return false;
  }
  uint32_t own = MIN(body->block->arguments.count, arguments.count);
  in->extras = SLICE(arguments, own, arguments.count - own);
  in->lanes = count == 1 ? 0 : count;
  if (!run_body(in, body, SLICE(arguments, 0, own), values)) return false;
  for (uint32_t i = 0; i < results.count; i++) {
    Datum *target = results.items[i], *value = values->items[i];
    if (!(count == 1 ? store_element(in, target, INTS(start), value)
                     : copy_into(in, lane_block(in, target, start, count), value)))
      return false;
  }
  drop_carried(in, values);
  return true;
}

static bool new_results(Interpreter *in, const Op *terminator, int64_t count, Datums *results) {
  *results = (Datums){TEMP(in->ctx, Datum *, terminator->operand_count), terminator->operand_count};
  for (uint32_t i = 0; i < results->count; i++) {
    Type type = operand_type(terminator, i);
    Datum model = {.element = is_vector(type) ? type : stored_element(type)};
    if (!(results->items[i] = new_array_like(in, &model, INTS(count)))) return false;
  }
  return true;
}

bool run_lanes(Interpreter *in, uint32_t region, Datums arguments, int64_t count, Datums *results) {
  Body *body = in->current->bodies[region];
  if (!body || !body->count || body->block->next) return unsupported(in, "its region is not one block");
  if (!new_results(in, body->block->last, count, results)) return false;
  if (!count) return true;
  Datums sources = {TEMP(in->ctx, Datum *, arguments.count), arguments.count};
  bool *varies = TEMP(in->ctx, bool, arguments.count);
  for (uint32_t i = 0; i < arguments.count; i++) {
    if (!(sources.items[i] = flattened(in, arguments.items[i], count))) return false;
    varies[i] = !is_uniform(arguments.items[i]);
  }
  int64_t width = body_is_lanewise(in, body, 0) ? LANE_BLOCK : 1;
  Datums outer_extras = in->extras;
  uint32_t outer_lanes = in->lanes;
  Carried values = {0};
  bool ok = true;
  for (int64_t start = 0; ok && start < count; start += width) {
    Temporaries scope = open_temporaries(in);
    ok = run_block(in, body, sources, varies, start, (uint32_t)MIN(width, count - start), *results, &values);
    close_temporaries(in, scope);
  }
  // The arguments are views that would keep the operands shared.
  for (uint32_t i = 0; i < body->block->arguments.count; i++) store_slot(in, body->first_argument + i, NULL);
  in->extras = outer_extras;
  in->lanes = outer_lanes;
  return ok;
}

Datum *extra_argument(Interpreter *in, uint32_t index) {
  return index < in->extras.count || unsupported(in, "it is outside the op that gives its value")
             ? in->extras.items[index]
             : NULL;
}

bool region_is_effect_free(const Region *region) {
  FOR_EACH_BLOCK (block, region) {
    FOR_EACH_OP (op, block) {
      if (op_effects(op)) return false;
    }
  }
  return true;
}

Op *sole_kernel_op(const Region *region, bool *is_swapped) {
  const Block *block = region->first;
  if (!block || block->next || block->arguments.count != 2 || !block->first) return NULL;
  Op *op = block->first, *end = block->last;
  if (op->next != end || !op->info->def->kernel || op->operand_count != 2 || op->result_count != 1 ||
      kernel_arity(op->info->def->kernel) != 2 || end->operand_count != 1 || operand(end, 0) != result(op, 0))
    return NULL;
  *is_swapped = operand(op, 0) == argument(block, 1);
  return operand(op, *is_swapped) == argument(block, 0) && operand(op, !*is_swapped) == argument(block, 1) ? op : NULL;
}
