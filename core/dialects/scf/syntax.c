#include "dialects/scf/hooks.h"

static bool parse_body(Parser *p, OpState *state, Parameters parameters) {
  Region *region = state_add_region(state);
  if (!parse_region(p, region, parameters)) return false;
  ensure_terminator(state, region);
  return true;
}

// Gives the parameters from `first` on their types.
static bool assign_types(Parser *p, const OpState *state, Parameters parameters, uint32_t first, Terms types) {
  if (parameters.count - first != types.count)
    return report(p->ctx, SEVERITY_ERROR, state->location, "'%S' op has %d loop-carried values, but %d types for them",
                  state->info->name, parameters.count - first, types.count);
  for (uint32_t i = 0; i < types.count; i++) parameters.items[first + i].type = types.items[i];
  return true;
}

// "(%a = %x, %b = %y)", for the last arguments of the body.
static void print_assignments(Printer *p, const char *prefix, const Block *body, Values inits) {
  for (uint32_t i = 0; i < inits.count; i++)
    print(p, "%s%V = %V", i ? ", " : prefix, argument(body, body->arguments.count - inits.count + i), inits.items[i]);
  if (inits.count) print_text(p, ")");
}

static void print_body(Printer *p, const Op *op, uint32_t region, bool shows_terminator) {
  print_text(p, " ");
  print_region(p, &op->regions[region], HIDE_ARGUMENTS | (shows_terminator ? 0 : HIDE_TERMINATOR));
}

static void print_result_list(Printer *p, const Op *op) {
  if (!op->result_count) return;
  print_text(p, " -> (");
  print_terms(p, op_result_types(op));
  print_text(p, ")");
}

bool scf_parse_for(Parser *p, OpState *state) {
  Parameter counter;
  Operand bounds[3];
  Operands inits = {0};
  Type type = index_type(p->ctx);
  if (take(p, "unsigned")) state_set_prop(state, "unsignedCmp", unit_attr(p->ctx));
  if (!parse_parameter(p, 0, &counter) || !expect(p, "=") || !parse_operand(p, &bounds[0]) || !expect(p, "to") ||
      !parse_operand(p, &bounds[1]) || !expect(p, "step") || !parse_operand(p, &bounds[2]))
    return false;
  Parameters parameters = {&counter, 1, 0};
  if (take(p, "iter_args") &&
      (!parse_assignments(p, &parameters, &inits) || !parse_optional_arrow_types(p, &state->types)))
    return false;
  if (!assign_types(p, state, parameters, 1, state->types) || (take(p, ":") && !parse_type(p, &type))) return false;
  parameters.items[0].type = type;
  return parse_body(p, state, parameters) && resolve_operands_as(p, state, (Operands){bounds, 3, 0}, type) &&
         resolve_operands(p, state, inits, state->types) && parse_optional_attrs(p, state);
}

void scf_print_for(Printer *p, Op *op) {
  Type type = operand_type(op, FOR_STEP);
  print(p, "%s %V = %V to %V step %V", op->props[0] ? " unsigned" : "", argument(op_body(op, 0), 0),
        operand(op, FOR_LOWER), operand(op, FOR_UPPER), operand(op, FOR_STEP));
  print_assignments(p, " iter_args(", op_body(op, 0), op_group(op, "inits"));
  print_result_list(p, op);
  if (!is_index(type)) print(p, "  : %T", type);
  print_body(p, op, 0, op->result_count);
  print_attrs(p, op, "unsignedCmp");
}

bool scf_parse_if(Parser *p, OpState *state) {
  Operand condition;
  return parse_operand(p, &condition) && resolve_operand(p, state, condition, int_type(p->ctx, 1)) &&
         parse_optional_arrow_types(p, &state->types) && parse_body(p, state, (Parameters){0}) &&
         (take(p, "else") ? parse_body(p, state, (Parameters){0}) : state_add_region(state) != NULL) &&
         parse_optional_attrs(p, state);
}

void scf_print_if(Printer *p, Op *op) {
  print(p, " %V", operand(op, 0));
  print_result_list(p, op);
  print_body(p, op, 0, op->result_count);
  if (op_body(op, 1)) {
    print_text(p, " else");
    print_body(p, op, 1, op->result_count);
  }
  print_attrs(p, op, "");
}

bool scf_parse_while(Parser *p, OpState *state) {
  Parameters parameters = {0};
  Operands inits = {0};
  Terms types = {0};
  return (!at_token(p, "(") || parse_assignments(p, &parameters, &inits)) && expect(p, ":") &&
         parse_functional(p, &types, &state->types) && assign_types(p, state, parameters, 0, types) &&
         resolve_operands(p, state, inits, types) && parse_region(p, state_add_region(state), parameters) &&
         expect(p, "do") && parse_region(p, state_add_region(state), (Parameters){0}) &&
         parse_optional_keyword_attrs(p, state);
}

void scf_print_while(Printer *p, Op *op) {
  print_assignments(p, " (", op_body(op, 0), op_operands(op));
  print_text(p, " : ");
  print_functional(p, op_operand_types(op), op_result_types(op));
  print_body(p, op, 0, true);
  print_text(p, " do ");
  print_region(p, &op->regions[1], 0);
  print_keyword_attrs(p, op, "");
}

bool scf_parse_index_switch(Parser *p, OpState *state) {
  Operand index;
  Ints cases = {0};
  Region *fallback = state_add_region(state);
  if (!parse_operand(p, &index) || !resolve_operand(p, state, index, index_type(p->ctx)) ||
      !parse_optional_attrs(p, state) || (take(p, "->") && !parse_types(p, &state->types)))
    return false;
  while (take(p, "case")) {
    int64_t value;
    if (!parse_int(p, &value) || !parse_region(p, state_add_region(state), (Parameters){0})) return false;
    PUSH(p->ctx, cases, value);
  }
  state_set_prop(state, "cases", i64s_attr(p->ctx, cases));
  if (!expect(p, "default") || !parse_region(p, fallback, (Parameters){0})) return false;
  ensure_terminator(state, fallback);
  return true;
}

void scf_print_index_switch(Printer *p, Op *op) {
  print(p, " %V", operand(op, 0));
  print_attrs(p, op, "cases");
  if (op->result_count) print_text(p, " -> ");
  print_terms(p, op_result_types(op));
  print_text(p, " ");
  for (uint32_t i = 1; i < op->region_count; i++) {
    print_newline(p);
    print(p, "case %D", term_ints(op->props[0]).items[i - 1]);
    print_body(p, op, i, true);
  }
  print_newline(p);
  print_text(p, "default");
  print_body(p, op, 0, op->result_count || op_body(op, 0)->last->attributes);
}

static bool parse_counters(Parser *p, Parameters *counters) {
  if (!parse_parameters(p, 0, counters)) return false;
  for (uint32_t i = 0; i < counters->count; i++) counters->items[i].type = index_type(p->ctx);
  return true;
}

// "keyword (%a, 4)". Only a forall has a `property` for constants.
static bool parse_bounds(Parser *p, OpState *state, const char *keyword, const char *property, Ints *segments) {
  Operands operands = {0};
  Ints constants = {0};
  if (!expect(p, keyword) || !expect(p, "(") ||
      !(property ? parse_mixed_list(p, &operands, &constants) : parse_operands(p, &operands)) || !expect(p, ")"))
    return false;
  if (property) state_set_prop(state, property, i64s_attr(p->ctx, constants));
  PUSH(p->ctx, *segments, operands.count);
  return resolve_operands_as(p, state, operands, index_type(p->ctx));
}

static void print_bounds(Printer *p, const Op *op, const char *keyword, const char *group, const char *property) {
  print(p, " %s (", keyword);
  if (property) print_mixed_list(p, op_group(op, group), term_ints(op_prop(op, property)));
  else print_values(p, op_group(op, group));
  print_text(p, ")");
}

static void print_counters(Printer *p, const Op *op, uint32_t count) {
  print_text(p, " (");
  print_values(p, SLICE(op_body(op, 0)->arguments, 0, count));
  print_text(p, ")");
}

static bool parse_parallel_tail(Parser *p, OpState *state, Parameters parameters, Operands inits, Ints segments) {
  PUSH(p->ctx, segments, inits.count);
  state_set_segments(state, segments);
  return resolve_operands(p, state, inits, state->types) && parse_body(p, state, parameters) &&
         parse_optional_attrs(p, state);
}

bool scf_parse_parallel(Parser *p, OpState *state) {
  Parameters counters = {0};
  Operands inits = {0};
  Ints segments = {0};
  return parse_counters(p, &counters) && parse_bounds(p, state, "=", NULL, &segments) &&
         parse_bounds(p, state, "to", NULL, &segments) && parse_bounds(p, state, "step", NULL, &segments) &&
         (!take(p, "init") || (expect(p, "(") && parse_operands(p, &inits) && expect(p, ")"))) &&
         parse_optional_arrow_types(p, &state->types) && parse_parallel_tail(p, state, counters, inits, segments);
}

void scf_print_parallel(Printer *p, Op *op) {
  print_counters(p, op, op_body(op, 0)->arguments.count);
  print_bounds(p, op, "=", "lowers", NULL);
  print_bounds(p, op, "to", "uppers", NULL);
  print_bounds(p, op, "step", "steps", NULL);
  if (op->result_count) print_bounds(p, op, "init", "inits", NULL);
  print_optional_arrow_types(p, op_result_types(op));
  print_body(p, op, 0, true);
  print_attrs(p, op, "operandSegmentSizes");
}

static Attr repeated(Context *ctx, int64_t value, uint32_t count) {
  Ints values = {0};
  while (values.count < count) PUSH(ctx, values, value);
  return i64s_attr(ctx, values);
}

bool scf_parse_forall(Parser *p, OpState *state) {
  Parameters parameters = {0};
  Operands outputs = {0};
  Ints segments = {0};
  if (!parse_counters(p, &parameters)) return false;
  uint32_t rank = parameters.count;
  if (at_token(p, "in")) {
    PUSH(p->ctx, segments, 0);
    if (!parse_bounds(p, state, "in", "staticUpperBound", &segments)) return false;
    PUSH(p->ctx, segments, 0);
    state_set_prop(state, "staticLowerBound", repeated(p->ctx, 0, rank));
    state_set_prop(state, "staticStep", repeated(p->ctx, 1, rank));
  } else if (!parse_bounds(p, state, "=", "staticLowerBound", &segments) ||
             !parse_bounds(p, state, "to", "staticUpperBound", &segments) ||
             !parse_bounds(p, state, "step", "staticStep", &segments)) {
    return false;
  }
  return (!take(p, "shared_outs") ||
          (parse_assignments(p, &parameters, &outputs) && parse_optional_arrow_types(p, &state->types))) &&
         assign_types(p, state, parameters, rank, state->types) &&
         parse_parallel_tail(p, state, parameters, outputs, segments);
}

static bool are_all(FoldedList list, int64_t wanted) {
  int64_t value;
  for (uint32_t i = 0; i < list.count; i++)
    if (!match_uniform_int(list.items[i].value ? constant_of(list.items[i].value) : list.items[i].constant, &value) ||
        value != wanted)
      return false;
  return true;
}

void scf_print_forall(Printer *p, Op *op) {
  LoopBounds bounds = parallel_loop_bounds(op);
  bool is_normalized = are_all(bounds.lowers, 0) && are_all(bounds.steps, 1);
  print_counters(p, op, bounds.uppers.count);
  if (!is_normalized) print_bounds(p, op, "=", "lowers", "staticLowerBound");
  print_bounds(p, op, is_normalized ? "in" : "to", "uppers", "staticUpperBound");
  if (!is_normalized) print_bounds(p, op, "step", "steps", "staticStep");
  print_assignments(p, " shared_outs(", op_body(op, 0), op_group(op, "inits"));
  print_result_list(p, op);
  print_body(p, op, 0, op->result_count);
  print_attrs(p, op, "operandSegmentSizes staticLowerBound staticUpperBound staticStep");
}
