// The ops whose syntax no format can state: constant, reduce and while.
#include "dialects/stablehlo/hooks.h"

// A quantized constant holds integers, so its type is not its value's and it is written as in the generic form.
bool hlo_parse_constant(Parser *p, OpState *state) {
  if (*p->at == '(') return parse_generic_body(p, state);
  if (!parse_optional_attrs(p, state)) return false;
  const char *start = p->at;
  if (!parse_attr(p, state->props)) return false;
  if (!is_elements(state->props[0])) return parse_error(p, start, "expected a tensor of constants, such as dense<...>");
  PUSH(p->ctx, state->types, state->props[0]->type);
  return true;
}

void hlo_print_constant(Printer *p, Op *op) {
  if (op->props[0]->type != result_type(op, 0)) {
    print_generic_body(p, op);
    return;
  }
  if (op->attributes) print(p, " %T", op->attributes);
  print_text(p, " ");
  print_term(p, op->props[0]);
}

void hlo_name_constant(Op *op, Value *value, Text *name) {
  if (!op->info->is_twin) text_add(name, is_integer(element_type(value->type)) ? "c" : "cst");
}

static bool can_be_applied(const OpInfo *inner, const OpInfo *reduce) {
  const HloOp *hlo = inner && inner->dialect == reduce->dialect ? inner->def->data : NULL;
  return hlo && hlo->is_commutative && inner->is_twin == reduce->is_twin;
}

// The op of a body that only applies it to the two arguments, else null.
static const Op *applied_op(Op *op) {
  const Block *body = op_body(op, 0);
  const Op *inner = body->first, *last = body->last;
  if (inner->next != last || !can_be_applied(inner->info, op->info) || last->info->is_twin != op->info->is_twin ||
      !values_equal(op_operands(inner), body->arguments) || operand(last, 0) != result(inner, 0))
    return NULL;
  Type type = result_type(inner, 0);
  return type == operand_type(inner, 0) && type == operand_type(inner, 1) && !type_rank(type) &&
                 element_type(type) == element_type(operand_type(op, 0))
             ? inner
             : NULL;
}

static void add_op(Block *block, const OpInfo *info, Location location, Values operands, Terms types) {
  OpState state = op_state(info, location);
  state.operands = operands;
  state.types = types;
  block_insert(block, NULL, op_create(&state));
}

static void build_applied_body(const OpState *state, Region *region, const OpInfo *applied) {
  Context *ctx = state->info->ctx;
  Type type = scalar_tensor_type(ctx, element_type(state->operands.items[0]->type));
  Block *body = block_new(ctx);
  region_insert(region, NULL, body);
  for (uint32_t i = 0; i < 2; i++) block_add_argument(ctx, body, type, state->location);
  add_op(body, applied, state->location, body->arguments, TERMS(type));
  add_op(body, op_info(ctx, &stablehlo_return, applied->is_twin), state->location, VALUES(result(body->first, 0)),
         (Terms){0});
}

// "reducer(%a, %b) (%c, %d) {...}": each pair is an accumulator and an element.
static bool parse_reducer(Parser *p, Region *region) {
  Parameters firsts = {0}, seconds = {0};
  if (!expect(p, "reducer")) return false;
  while (at_token(p, "(")) {
    const char *start = p->at;
    Parameters pair = {0};
    if (!parse_parameters(p, WITH_TYPE, &pair)) return false;
    if (pair.count != 2) return parse_error(p, start, "expected a pair");
    PUSH(p->ctx, firsts, pair.items[0]);
    PUSH(p->ctx, seconds, pair.items[1]);
  }
  PUSH_ALL(p->ctx, firsts, seconds);
  return parse_region(p, region, firsts);
}

bool hlo_parse_reduce(Parser *p, OpState *state) {
  Context *ctx = p->ctx;
  Operands inputs = {0}, initial = {0};
  do {
    Operand input, value;
    if (!expect(p, "(") || !parse_operand(p, &input) || !expect(p, "init") || !expect(p, ":") ||
        !parse_operand(p, &value) || !expect(p, ")"))
      return false;
    PUSH(ctx, inputs, input);
    PUSH(ctx, initial, value);
  } while (take(p, ",") || at_token(p, "("));
  PUSH_ALL(ctx, inputs, initial);

  const OpInfo *applied = NULL;
  if (take(p, "applies")) {
    const char *start = p->at;
    applied = find_op_info(ctx, take_word(p));
    if (!can_be_applied(applied, state->info))
      return parse_error(p, start, "expected a commutative binary op of the same dialect");
  }
  Ints dimensions = {0};
  Terms types = {0};
  if (!expect(p, "across") || !expect(p, "dimensions") || !expect(p, "=") || !parse_bracketed_ints(p, &dimensions) ||
      !parse_optional_attrs(p, state) || !expect(p, ":") || !parse_functional(p, &types, &state->types) ||
      !resolve_operands(p, state, inputs, types))
    return false;
  state->props[0] = hlo_list_attr(ctx, int_type(ctx, 64), dimensions, p->is_twin);
  Region *region = state_add_region(state);
  if (!applied) return parse_reducer(p, region);
  if (!parse_optional_location(p, &state->location)) return false;
  build_applied_body(state, region, applied);
  return true;
}

void hlo_print_reduce(Printer *p, Op *op) {
  uint32_t count = op->operand_count / 2;
  for (uint32_t i = 0; i < count; i++) {
    print_separator(p, i);
    print(p, "(%V init: %V)", operand(op, i), operand(op, count + i));
  }
  const Op *applied = applied_op(op);
  if (applied) print(p, " applies %S", applied->info->name);
  print_by_format(p, op, " across dimensions = %dims(dimensions)%attrs : %functional");
  if (applied) return;
  print_newline(p);
  print_text(p, " reducer");
  for (uint32_t i = 0; i < count; i++) {
    print_text(p, "(");
    print_parameter(p, argument(op_body(op, 0), i), NULL);
    print_text(p, ", ");
    print_parameter(p, argument(op_body(op, 0), count + i), NULL);
    print_text(p, ") ");
  }
  print_text(p, " ");
  print_region(p, op->regions, HIDE_ARGUMENTS);
}

bool hlo_parse_while(Parser *p, OpState *state) {
  Parameters parameters = {0};
  Operands operands = {0};
  if (!parse_assignments(p, &parameters, &operands)) return false;
  if (operands.count && (!expect(p, ":") || !parse_types(p, &state->types))) return false;
  if (!resolve_operands(p, state, operands, state->types)) return false;
  for (uint32_t i = 0; i < parameters.count; i++) parameters.items[i].type = state->types.items[i];
  return parse_optional_keyword_attrs(p, state) && expect(p, "cond") &&
         parse_region(p, state_add_region(state), parameters) && expect(p, "do") &&
         parse_region(p, state_add_region(state), parameters);
}

void hlo_print_while(Printer *p, Op *op) {
  print_text(p, "(");
  for (uint32_t i = 0; i < op->operand_count; i++) {
    print_separator(p, i);
    print(p, "%V = %V", argument(op_body(op, 1), i), operand(op, i));
  }
  print_text(p, op->operand_count ? ") : " : ")");
  print_types_of(p, op_operands(op));
  print_keyword_attrs(p, op, "");
  print_newline(p);
  print_text(p, "cond ");
  print_region(p, &op->regions[0], HIDE_ARGUMENTS);
  print_text(p, " do ");
  print_region(p, &op->regions[1], HIDE_ARGUMENTS);
}

// The custom form has one list of types for the operands, the results and the arguments of both regions.
bool hlo_while_changes_types(Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Type type = operand_type(op, i);
    if (result_type(op, i) != type || argument(op_body(op, 0), i)->type != type ||
        argument(op_body(op, 1), i)->type != type)
      return true;
  }
  return false;
}

void hlo_name_loop_value(Op *op, Value *value, Text *name) {
  if (value->is_argument) text_add(name, "iterArg");
}
