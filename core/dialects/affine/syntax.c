#include "dialects/affine/hooks.h"
#include "dialects/memref/memref.h"

// "%i + 1, symbol(%n)", up to a closing bracket.
static bool parse_exprs(Parser *p, Operands *dims, Operands *symbols, Terms *exprs) {
  if (*p->at == ']' || *p->at == ')') return true;
  do {
    Expr expr;
    if (!parse_affine_expr_of_values(p, dims, symbols, &expr)) return false;
    PUSH(p->ctx, *exprs, expr);
  } while (take(p, ","));
  return true;
}

static void print_exprs(Printer *p, AppliedMap applied, uint32_t start, uint32_t count) {
  uint32_t dim_count = map_dim_count(applied.map);
  for (uint32_t i = 0; i < count; i++) {
    print_separator(p, i);
    print_affine_expr(p, applied.map->items[start + i], SLICE(applied.operands, 0, dim_count),
                      SLICE(applied.operands, dim_count, applied.operands.count - dim_count));
  }
}

// `operands` starts empty.
static bool parse_map_of_values(Parser *p, Operands *operands, Attr *map) {
  Operands symbols = {0};
  Terms exprs = {0};
  if (!parse_exprs(p, operands, &symbols, &exprs)) return false;
  *map = affine_map(p->ctx, operands->count, symbols.count, exprs);
  PUSH_ALL(p->ctx, *operands, symbols);
  return true;
}

// "(%i, %j)[%n]", after a map or set. `operands` starts empty.
static bool parse_inputs(Parser *p, Attr map, TermKind kind, bool checks_dims, Operands *operands) {
  const char *start = p->at;
  if (map->kind != kind) return parse_error(p, p->previous_end - 1, "invalid kind of attribute specified");
  if (!expect(p, "(") || !parse_operands(p, operands) || !expect(p, ")")) return false;
  uint32_t dim_count = operands->count;
  if (take(p, "[") && !(parse_operands(p, operands) && expect(p, "]"))) return false;
  return !checks_dims || (dim_count == map_dim_count(map) && operands->count == map_input_count(map)) ||
         parse_error(p, start, "expected %d dimension and %d symbol operands", map_dim_count(map),
                     map_symbol_count(map));
}

static void print_with_inputs(Printer *p, AppliedMap applied) {
  uint32_t dim_count = map_dim_count(applied.map);
  print(p, "%T(", applied.map);
  print_values(p, SLICE(applied.operands, 0, dim_count));
  print_text(p, ")");
  if (applied.operands.count == dim_count) return;
  print_text(p, "[");
  print_values(p, SLICE(applied.operands, dim_count, applied.operands.count - dim_count));
  print_text(p, "]");
}

static bool parse_subscripts(Parser *p, OpState *state, const Directive *directive) {
  return parse_map_of_values(p, parsed_operands(state, directive->slots[0]), &state->props[directive->slots[1]->index]);
}

static void print_subscripts(Printer *p, Op *op, const Directive *directive) {
  AppliedMap applied = {op->props[directive->slots[1]->index], op_slot_values(op, directive->slots[0])};
  print_exprs(p, applied, 0, applied.map->count);
}

static bool parse_applied(Parser *p, OpState *state, const Directive *directive) {
  return parse_attr(p, &state->props[0]) &&
         parse_inputs(p, state->props[0], ATTR_AFFINE_MAP, state->info->def == &affine_apply,
                      parsed_operands(state, directive->slots[0]));
}

static void print_applied(Printer *p, Op *op, const Directive *directive) {
  print_with_inputs(p, (AppliedMap){op->props[0], op_slot_values(op, directive->slots[0])});
}

static bool parse_disjoint(Parser *p, OpState *state, const Directive *directive) {
  if (take(p, "disjoint")) state->props[directive->slots[0]->index] = unit_attr(p->ctx);
  return true;
}

static void print_disjoint(Printer *p, Op *op, const Directive *directive) {
  if (op->props[directive->slots[0]->index] != directive->slots[0]->default_value) print_text(p, " disjoint");
}

const DirectiveDef affine_directives[] = {
    {"subscripts", parse_subscripts, print_subscripts},
    {"applied", parse_applied, print_applied},

    {"disjoint", parse_disjoint, print_disjoint},
    {0},
};

static bool resolve_indices(Parser *p, OpState *state, Operands operands) {
  return resolve_operands_as(p, state, operands, index_type(p->ctx));
}

static bool parse_body(Parser *p, OpState *state, Parameters parameters) {
  Region *body = state_add_region(state);
  if (!parse_region(p, body, parameters)) return false;
  ensure_terminator(state, body);
  return true;
}

static void print_body(Printer *p, Op *op, uint32_t region) {
  print_text(p, " ");
  print_region(p, &op->regions[region], HIDE_ARGUMENTS | (op->result_count ? 0 : HIDE_TERMINATOR));
}

// "%n", "4" or "max #map(%i)"
static bool parse_bound(Parser *p, OpState *state, bool is_upper) {
  Context *ctx = p->ctx;
  const char *prefix = is_upper ? "min" : "max";
  bool has_prefix = take(p, prefix);
  const char *start = p->at;
  Operands operands = {0};
  Attr *map = &state->props[is_upper];
  if (at_value(p)) {
    if (!parse_operands(p, &operands)) return false;
    if (operands.count > 1) return parse_error(p, start, "expected only one loop bound operand");
    *map = affine_map(ctx, 0, 1, TERMS(expr_symbol(ctx, 0)));
  } else if (!(at_number(p) ? parse_attr_of_type(p, index_type(ctx), map) : parse_attr(p, map))) {
    return false;
  } else if ((*map)->kind == ATTR_INTEGER) {
    *map = affine_map(ctx, 0, 0, TERMS(expr_constant(ctx, attr_int(*map))));
  } else if (!parse_inputs(p, *map, ATTR_AFFINE_MAP, true, &operands)) {
    return false;
  }
  if ((*map)->count > 1 && !has_prefix)
    return parse_error(p, start, "loop bound affine map with multiple results requires '%s' prefix", prefix);
  return resolve_indices(p, state, operands);
}

static void print_bound(Printer *p, Op *op, bool is_upper) {
  AppliedMap bound = affine_bound(op, is_upper);
  bool is_plain = bound.map->count == 1 && !map_dim_count(bound.map);
  Expr first = bound.map->items[0];
  if (is_plain && !bound.operands.count && first->kind == EXPR_CONSTANT) {
    print(p, "%D", first->number);
  } else if (is_plain && bound.operands.count == 1 && first->kind == EXPR_SYMBOL) {
    print_value(p, bound.operands.items[0]);
  } else {
    if (bound.map->count > 1) print_text(p, is_upper ? "min " : "max ");
    print_with_inputs(p, bound);
  }
}

bool affine_parse_for(Parser *p, OpState *state) {
  Context *ctx = p->ctx;
  Parameter counter;
  Parameters parameters = {0};
  Operands inits = {0};
  int64_t step = 1;
  if (!parse_parameter(p, 0, &counter) || !expect(p, "=") || !parse_bound(p, state, false)) return false;
  uint32_t lower_count = state->operands.count;
  if (!expect(p, "to") || !parse_bound(p, state, true) || (take(p, "step") && !parse_int(p, &step))) return false;
  uint32_t upper_count = state->operands.count - lower_count;
  counter.type = index_type(ctx);
  PUSH(ctx, parameters, counter);
  if (take(p, "iter_args") &&
      !(parse_assignments(p, &parameters, &inits) && parse_optional_arrow_types(p, &state->types) &&
        resolve_operands(p, state, inits, state->types)))
    return false;
  for (uint32_t i = 0; i < inits.count; i++) parameters.items[1 + i].type = state->types.items[i];
  state_set_prop(state, "step", index_attr(ctx, step));
  state_set_segments(state, INTS(lower_count, upper_count, inits.count));
  return parse_body(p, state, parameters) && parse_optional_attrs(p, state);
}

void affine_print_for(Printer *p, Op *op) {
  const Block *body = op_body(op, 0);
  int64_t step = attr_int(op_prop(op, "step"));
  print(p, " %V", argument(body, 0));
  print_argument_location(p, argument(body, 0));
  print_text(p, " = ");
  print_bound(p, op, false);
  print_text(p, " to ");
  print_bound(p, op, true);
  if (step != 1) print(p, " step %D", step);
  for (uint32_t i = 0; i < op->result_count; i++)
    print(p, i ? ", %V = %V" : " iter_args(%V = %V", argument(body, 1 + i),
          operand(op, op->operand_count - op->result_count + i));
  if (op->result_count) {
    print_text(p, ") -> (");
    print_terms(p, op_result_types(op));
    print_text(p, ")");
  }
  print_body(p, op, 0);
  if (op->attributes) print_attrs(p, op, "lowerBoundMap upperBoundMap step operandSegmentSizes");
}

bool affine_parse_if(Parser *p, OpState *state) {
  Operands operands = {0};
  if (!parse_attr(p, &state->props[0]) || !parse_inputs(p, state->props[0], ATTR_INTEGER_SET, true, &operands) ||
      !resolve_indices(p, state, operands) || !parse_optional_arrow_types(p, &state->types) ||
      !parse_body(p, state, (Parameters){0}))
    return false;
  if (!take(p, "else")) state_add_region(state);
  else if (!parse_body(p, state, (Parameters){0})) return false;
  return parse_optional_attrs(p, state);
}

void affine_print_if(Printer *p, Op *op) {
  print_text(p, " ");
  print_with_inputs(p, affine_applied_map(op));
  print_optional_arrow_types(p, op_result_types(op));
  print_body(p, op, 0);
  if (op_body(op, 1)) {
    print_text(p, " else");
    print_body(p, op, 1);
  }
  print_attrs(p, op, "condition");
}

// Adds the operands that `all` lacks, and gives the leaf that stands for each of `own` there.
static Terms merge_operands(Context *ctx, Operands *all, Operands own, Expr (*leaf)(Context *, uint32_t)) {
  Terms leaves = {0};
  for (const Operand *value = own.items; own.count--; value++) {
    uint32_t position = 0;
    while (position < all->count &&
           (all->items[position].binding != value->binding || all->items[position].number != value->number))
      position++;
    if (position == all->count) PUSH(ctx, *all, *value);
    PUSH(ctx, leaves, leaf(ctx, position));
  }
  return leaves;
}

// "(0, max(%i, 4))". Each bound decides for itself whether a value is a dimension or a symbol.
static bool parse_parallel_bounds(Parser *p, OpState *state, bool is_upper) {
  Context *ctx = p->ctx;
  Operands dims = {0}, symbols = {0};
  Terms exprs = {0};
  Ints sizes = {0};
  if (!expect(p, "(")) return false;
  if (*p->at != ')') do {
      Operands own_dims = {0}, own_symbols = {0};
      uint32_t start = exprs.count;
      if (take(p, is_upper ? "min" : "max")) {
        if (!expect(p, "(") || !parse_exprs(p, &own_dims, &own_symbols, &exprs) || !expect(p, ")")) return false;
      } else {
        PUSH(ctx, exprs, NULL);
        if (!parse_affine_expr_of_values(p, &own_dims, &own_symbols, &exprs.items[start])) return false;
      }
      Terms new_dims = merge_operands(ctx, &dims, own_dims, expr_dim);
      Terms new_symbols = merge_operands(ctx, &symbols, own_symbols, expr_symbol);
      for (uint32_t i = start; i < exprs.count; i++)
        exprs.items[i] = expr_replace(ctx, exprs.items[i], new_dims, new_symbols);
      PUSH(ctx, sizes, exprs.count - start);
    } while (take(p, ","));
  state_set_prop(state, is_upper ? "upperBoundsMap" : "lowerBoundsMap",
                 affine_map(ctx, dims.count, symbols.count, exprs));
  state_set_prop(state, is_upper ? "upperBoundsGroups" : "lowerBoundsGroups",
                 dense_ints_attr(ctx, tensor_type(ctx, INTS(sizes.count), int_type(ctx, 32), NULL), sizes));
  return expect(p, ")") && resolve_indices(p, state, dims) && resolve_indices(p, state, symbols);
}

static void print_parallel_bounds(Printer *p, Op *op, bool is_upper) {
  Ints sizes = affine_bound_groups(op, is_upper);
  AppliedMap bounds = affine_bound(op, is_upper);
  for (uint32_t i = 0, start = 0; i < sizes.count; start += sizes.items[i++]) {
    print_separator(p, i);
    if (sizes.items[i] > 1) print_text(p, is_upper ? "min(" : "max(");
    print_exprs(p, bounds, start, (uint32_t)sizes.items[i]);
    if (sizes.items[i] > 1) print_text(p, ")");
  }
}

static bool parse_steps(Parser *p, Ints *steps) {
  const char *start = p->at;
  Operands operands = {0};
  Attr map;
  if (!expect(p, "(") || !parse_map_of_values(p, &operands, &map)) return false;
  for (uint32_t i = 0; i < map->count; i++) {
    if (map->items[i]->kind != EXPR_CONSTANT) return parse_error(p, start, "steps must be constant integers");
    PUSH(p->ctx, *steps, map->items[i]->number);
  }
  return expect(p, ")");
}

static bool parse_reductions(Parser *p, Terms *reductions) {
  if (!expect(p, "(")) return false;
  do {
    const char *start = p->at;
    Str name;
    EnumCase option = {0};
    if (!parse_string(p, &name)) return false;
    do {
      if (!enum_next(&memref_atomic_kind_term.enumeration, &option))
        return parse_error(p, start, "invalid reduction value: \"%S\"", name);
    } while (!str_equal(option.name, name));
    PUSH(p->ctx, *reductions, i64_attr(p->ctx, option.value));
  } while (take(p, ","));
  return expect(p, ")");
}

bool affine_parse_parallel(Parser *p, OpState *state) {
  Context *ctx = p->ctx;
  Parameters counters = {0};
  Ints steps = {0};
  Terms reductions = {0};
  if (!parse_parameters(p, 0, &counters) || !expect(p, "=") || !parse_parallel_bounds(p, state, false) ||
      !expect(p, "to") || !parse_parallel_bounds(p, state, true))
    return false;
  bool has_steps = take(p, "step");
  if ((has_steps && !parse_steps(p, &steps)) || (take(p, "reduce") && !parse_reductions(p, &reductions))) return false;
  for (uint32_t i = 0; i < counters.count; i++) {
    counters.items[i].type = index_type(ctx);
    if (!has_steps) PUSH(ctx, steps, 1);
  }
  state_set_prop(state, "steps", int_array_attr(ctx, steps));
  state_set_prop(state, "reductions", array_attr(ctx, reductions));
  return parse_optional_arrow_types(p, &state->types) && parse_body(p, state, counters) &&
         parse_optional_attrs(p, state);
}

void affine_print_parallel(Printer *p, Op *op) {
  Ints steps = attr_ints(p->ctx, op_prop(op, "steps"));
  print_text(p, " (");
  print_values(p, op_body(op, 0)->arguments);
  print_text(p, ") = (");
  print_parallel_bounds(p, op, false);
  print_text(p, ") to (");
  print_parallel_bounds(p, op, true);
  for (uint32_t i = 0; i < steps.count; i++) {
    if (steps.items[i] == 1) continue;
    print_text(p, ") step (");
    print_ints(p, steps);
    break;
  }
  for (uint32_t i = 0; i < op->result_count; i++)
    print(p, i ? ", \"%S\"" : ") reduce (\"%S\"",
          enum_case_name(&memref_atomic_kind_term.enumeration, attr_int(op_prop(op, "reductions")->items[i])));
  if (op->result_count) print_text(p, ") -> (");
  print_terms(p, op_result_types(op));
  print_text(p, ")");
  print_body(p, op, 0);
  print_attrs(p, op, "reductions lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups steps");
}

// "%source[%i], %target[%j], %tag[0], %count, %stride, %run : types of the memrefs"
bool affine_parse_dma(Parser *p, OpState *state) {
  const char *const *names = affine_dma_maps(state->info->def), *start = p->at;
  Operand memrefs[3];
  Operands indices[3] = {0}, counts = {0};
  Terms types = {0};
  uint32_t count = 0;
  for (Attr map; names[count]; count++) {
    if (!parse_operand(p, &memrefs[count]) || !expect(p, "[") || !parse_map_of_values(p, &indices[count], &map) ||
        !expect(p, "]") || !expect(p, ","))
      return false;
    state_set_prop(state, names[count], map);
  }
  if (!parse_operands(p, &counts) || !expect(p, ":") || !parse_types(p, &types)) return false;
  if (types.count != count) return parse_error(p, start, "expected %d types", count);
  for (uint32_t i = 0; i < count; i++)
    if (!resolve_operand(p, state, memrefs[i], types.items[i]) || !resolve_indices(p, state, indices[i])) return false;
  return resolve_indices(p, state, counts);
}

void affine_print_dma(Printer *p, Op *op) {
  Terms types = {0};
  uint32_t next = 0;
  for (const char *const *name = affine_dma_maps(op->info->def); *name; name++) {
    Attr map = op_attribute(op, *name);
    PUSH(p->ctx, types, operand_type(op, next));
    print(p, " %V[", operand(op, next));
    print_exprs(p, (AppliedMap){map, op_operands_in(op, (Span){next + 1, map_input_count(map)})}, 0, map->count);
    print_text(p, "],");
    next += 1 + map_input_count(map);
  }
  print_text(p, " ");
  print_values(p, op_operands_in(op, (Span){next, op->operand_count - next}));
  print_text(p, " : ");
  print_terms(p, types);
}
