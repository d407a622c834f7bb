// The custom syntax of structured ops.
#include "dialects/linalg/hooks.h"
#include "ir/affine.h"
#include "ir/location.h"

#define UNPRINTED "operandSegmentSizes " RECORDED_MAPS

// "keyword(%a, %b : x, y)", if it comes next.
static bool parse_group(Parser *p, OpState *state, const char *keyword) {
  Operands operands = {0};
  Terms types = {0};
  return !take(p, keyword) || (expect(p, "(") && parse_operands(p, &operands) && expect(p, ":") &&
                               parse_types(p, &types) && expect(p, ")") && resolve_operands(p, state, operands, types));
}

// "<{...}> {...} ins(...) outs(...)". An op that does not spell its results has one for each tensor in `outs`.
static bool parse_ins_and_outs(Parser *p, OpState *state) {
  if (!parse_optional_props(p, state) || !parse_optional_attrs(p, state) || !parse_group(p, state, "ins")) return false;
  uint32_t input_count = state->operands.count;
  if (!parse_group(p, state, "outs")) return false;
  if (state->info->segments) state_set_segments(state, INTS(input_count, state->operands.count - input_count));
  for (uint32_t i = input_count; !state->info->segments && i < state->operands.count; i++)
    if (state->operands.items[i]->type->kind == TYPE_TENSOR) PUSH(p->ctx, state->types, state->operands.items[i]->type);
  return true;
}

static void print_group(Printer *p, const char *opening, const Op *op, uint32_t start, uint32_t end) {
  if (start == end) return;
  Values values = op_operands_in(op, (Span){start, end - start});
  print_text(p, opening);
  print_values(p, values);
  print_text(p, " : ");
  print_types_of(p, values);
  print_text(p, ")");
}

static void print_ins_and_outs(Printer *p, const Op *op) {
  uint32_t input_count = linalg_input_count(op);
  print_group(p, " ins(", op, 0, input_count);
  print_group(p, " outs(", op, input_count, op->operand_count);
}

// linalg.generic

// The custom form spells the kinds of loop as strings.
static bool parse_traits(Parser *p, OpState *state) {
  const char *start = p->at;
  NamedAttrs entries = {0};
  Attr aliased;
  if (at_token(p, "{")) {
    if (!parse_dictionary(p, &entries)) return false;
  } else {
    if (!parse_attr(p, &aliased)) return false;
    if (aliased->kind != ATTR_DICTIONARY) return parse_error(p, start, "expected a dictionary of attributes");
    entries = dictionary_entries(p->ctx, aliased);
  }
  for (uint32_t i = 0; i < entries.count; i++) state_set(state, entries.items[i].name, entries.items[i].value);
  Attr names = state->props[1];
  if (!term_is(names, ATTR_ARRAY)) return parse_error(p, start, "expected \"iterator_types\" array attribute");
  Terms iterators = {TEMP(p->ctx, Term, names->count), names->count};
  for (uint32_t i = 0; i < names->count; i++) {
    Attr name = names->items[i];
    bool is_reduction = str_is(term_text(name), "reduction");
    if (name->kind != ATTR_STRING || (!is_reduction && !str_is(term_text(name), "parallel")))
      return parse_error(p, p->at, "unexpected iterator_type (%T)", name);
    iterators.items[i] = i && name == names->items[i - 1]
                             ? iterators.items[i - 1]
                             : enum_attr(p->ctx, &linalg_iterator_type_term, is_reduction, false);
  }
  state->props[1] = array_attr(p->ctx, iterators);
  return true;
}

bool linalg_parse_generic(Parser *p, OpState *state) {
  return parse_traits(p, state) && parse_ins_and_outs(p, state) &&
         (!take(p, "attrs") || (expect(p, "=") && parse_optional_attrs(p, state))) &&
         parse_region(p, state_add_region(state), (Parameters){0}) && parse_optional_arrow_types(p, &state->types);
}

void linalg_print_generic(Printer *p, Op *op) {
  Attr maps = op->props[0], iterators = op->props[1], doc = op->props[2], library_call = op->props[3];
  print_text(p, " {");
  if (doc) print(p, "doc = %T, ", doc);
  print(p, "indexing_maps = %T, iterator_types = [", maps);
  for (uint32_t i = 0; i < iterators->count; i++) {
    print_separator(p, i);
    print_text(p, attr_int(iterators->items[i]) == ITERATOR_REDUCTION ? "\"reduction\"" : "\"parallel\"");
  }
  print(p, library_call ? "], library_call = %T}" : "]}", library_call);
  print_ins_and_outs(p, op);
  if (op->attributes) print(p, " attrs =  %T", op->attributes);
  print_text(p, " ");
  print_region(p, op->regions, 0);
  print_optional_arrow_types(p, op_result_types(op));
}

void linalg_name_value(Op *op, Value *value, Text *name) {
  const char *result_name = op->info->def->result_name;
  if (value->is_argument) text_add(name, value->index < linalg_input_count(op) ? "in" : result_name ? "init" : "out");
  else if (result_name && !value->index) text_add(name, result_name);
}

// Named ops

static bool add_body(Parser *p, OpState *state) {
  uint32_t arity = linalg_body_arity(state);
  if (state->operands.count != arity)
    return parse_error(p, p->at, "'%S' expects %d operands in ins and outs, but got %d", state->info->name, arity,
                       state->operands.count);
  return linalg_add_body(state) ||
         report(p->ctx, SEVERITY_ERROR, state->location, "'%S' op cannot compute with the elements of %T",
                state->info->name, array_attr(p->ctx, types_of(p->ctx, state->operands)));
}

static bool parse_named_parts(Parser *p, OpState *state) {
  return parse_ins_and_outs(p, state) && parse_optional_attrs(p, state) && parse_optional_arrow_types(p, &state->types);
}

bool linalg_parse_named(Parser *p, OpState *state) { return parse_named_parts(p, state) && add_body(p, state); }

static void print_named_parts(Printer *p, Op *op, const char *hidden) {
  print_attrs(p, op, hidden);
  print_ins_and_outs(p, op);
  print_optional_arrow_types(p, op_result_types(op));
}

void linalg_print_named(Printer *p, Op *op) { print_named_parts(p, op, UNPRINTED); }

// The maps that the text may leave out; null for an op that must state them.
static Attr default_maps(const OpInfo *info, Values operands) {
  const char *loops = linalg_form(info)->loops;
  if (loops) return linalg_maps_of_loops(info->ctx, loops, NULL, NULL);
  if (info->def != &linalg_elementwise || !operands.count) return NULL;
  return linalg_identity_maps(info->ctx, operands.count, type_rank(operands.items[operands.count - 1]->type));
}

// `kind` is null unless the op is linalg.elementwise.
static bool parse_maps_and_rest(Parser *p, OpState *state, Attr kind) {
  const char *start = p->at;
  Attr maps = NULL;
  if (take(p, "indexing_maps")) {
    if (!expect(p, "=") || !parse_attr(p, &maps)) return false;
  } else if (state->info->def == &linalg_contract) {
    return parse_error(p, start, "expected 'indexing_maps' attribute");
  }
  if (!parse_named_parts(p, state)) return false;
  if (state_prop(state, "kind") || ((maps || !kind) && state_prop(state, "indexing_maps")))
    return parse_error(p, start, "attribute '%s' occurs more than once in the attribute list",
                       state_prop(state, "kind") ? "kind" : "indexing_maps");
  if (kind) state_set_prop(state, "kind", kind);
  if (!state_prop(state, "indexing_maps"))
    state_set_prop(state, "indexing_maps", maps ? maps : default_maps(state->info, state->operands));
  return add_body(p, state);
}

bool linalg_parse_with_maps(Parser *p, OpState *state) { return parse_maps_and_rest(p, state, NULL); }

bool linalg_parse_elementwise(Parser *p, OpState *state) {
  Attr kind;
  if (!expect(p, "kind") || !expect(p, "=") || !parse_attr(p, &kind)) return false;
  if (kind->def != &linalg_elementwise_kind_term) return parse_error(p, p->at, "expected #linalg.elementwise_kind");
  return parse_maps_and_rest(p, state, kind);
}

void linalg_print_with_maps(Printer *p, Op *op) {
  Attr maps = linalg_maps(op);
  if (op_is(op, &linalg_elementwise)) print(p, " kind=%T", op->props[0]);
  if (maps != default_maps(op->info, op_operands(op))) print(p, " indexing_maps = %T", maps);
  print_named_parts(p, op,
                    op_is(op, &linalg_elementwise) ? UNPRINTED " indexing_maps kind" : UNPRINTED " indexing_maps");
}

// linalg.map, reduce, transpose and broadcast

// The property that holds a list of dimensions; null for linalg.map.
static const char *dims_keyword(const OpInfo *info) {
  return info->def == &linalg_map ? NULL : info->def == &linalg_transpose ? "permutation" : "dimensions";
}

static bool parse_operands_and_dims(Parser *p, OpState *state) {
  const char *keyword = dims_keyword(state->info);
  Ints dims = {0};
  if (!parse_ins_and_outs(p, state)) return false;
  if (keyword) {
    if (!expect(p, keyword) || !expect(p, "=") || !parse_bracketed_ints(p, &dims)) return false;
    state->props[0] = i64s_attr(p->ctx, dims);
  }
  return parse_optional_attrs(p, state);
}

bool linalg_parse_rearrangement(Parser *p, OpState *state) {
  if (!parse_operands_and_dims(p, state)) return false;
  if (state->operands.count == 2) return linalg_add_body(state);
  return report(p->ctx, SEVERITY_ERROR, state->location, "'%S' op expected 2 operands, but found %d", state->info->name,
                state->operands.count);
}

void linalg_print_rearrangement(Printer *p, Op *op) {
  const char *keyword = dims_keyword(op->info);
  print_ins_and_outs(p, op);
  if (keyword) {
    print(p, " %s = ", keyword);
    print_bracketed_ints(p, term_ints(op->props[0]));
    print_text(p, " ");
  }
  print_attrs(p, op, keyword ? keyword : "");
}

// In the short form, the body is one op: on the inputs' elements, after the init's if it reduces.
static Values payload_operands(const OpInfo *info, const Block *body) {
  Values operands = {0};
  if (!body->arguments.count) return operands;
  uint32_t last = body->arguments.count - 1;
  if (info->def == &linalg_reduce) PUSH(info->ctx, operands, argument(body, last));
  PUSH_ALL(info->ctx, operands, SLICE(body->arguments, 0, last));
  return operands;
}

static void add_payload_body(OpState *state, OpState *payload) {
  Context *ctx = state->info->ctx;
  Block *body = block_new(ctx);
  region_insert(state_add_region(state), NULL, body);
  Location unknown = {state->location.position, location_attr(ctx, (Location){0})};
  for (uint32_t i = 0; i < state->operands.count; i++)
    block_add_argument(ctx, body, element_type(state->operands.items[i]->type), unknown);
  if (!state->operands.count) return;
  payload->operands = payload_operands(state->info, body);
  PUSH(ctx, payload->types, argument(body, body->arguments.count - 1)->type);
  Rewriter rw = {.ctx = ctx, .location = state->location, .at = {body}};
  BUILD(&rw, &linalg_yield, .operands = op_results(build_state(&rw, payload)));
}

// Whether it is one word that names an op of an unknown dialect.
static bool is_foreign_name(const Context *ctx, Str name) {
  for (uint32_t i = 0; i < name.size; i++)
    if (!is_letter(name.data[i]) && name.data[i] != '_' &&
        !(i && (is_digit(name.data[i]) || name.data[i] == '.' || name.data[i] == '$')))
      return false;
  int64_t dot = str_find(name, str("."));
  bool is_twin;
  return dot >= 0 && !find_dialect(ctx, (Str){name.data, (uint32_t)dot}, &is_twin);
}

bool linalg_parse_with_payload(Parser *p, OpState *state) {
  if (!take(p, "{")) {
    Parameters parameters = {0};
    return parse_operands_and_dims(p, state) && parse_parameters(p, WITH_TYPE | WITH_ATTRIBUTES, &parameters) &&
           parse_region(p, state_add_region(state), parameters);
  }
  const char *start = p->at;
  Str name = take_word(p);
  if (!name.size) return expected(p, "the name of an op");
  const OpInfo *info = find_op_info(p->ctx, name);
  OpState payload = op_state(info ? info : unregistered_op_info(p->ctx, name), state->location);
  if (!info && !is_foreign_name(p->ctx, name)) return parse_error(p, start, "unknown op '%S'", name);
  if (!parse_optional_attrs(p, &payload) || !expect(p, "}") || !parse_operands_and_dims(p, state)) return false;
  add_payload_body(state, &payload);
  return true;
}

static Op *short_payload(const Op *op) {
  const Block *body = op_body(op, 0);
  Op *payload = body->first, *yield = body->last;
  bool is_short = payload->next == yield && payload->operand_count && !payload->region_count &&
                  payload->result_count == 1 && yield->operand_count == 1 && operand(yield, 0) == result(payload, 0) &&
                  values_equal(op_operands(payload), payload_operands(op->info, body));
  return is_short && (op_is_registered(payload) || is_foreign_name(op_context(op), payload->info->name)) ? payload
                                                                                                         : NULL;
}

void linalg_print_with_payload(Printer *p, Op *op) {
  const Op *payload = short_payload(op);
  if (payload) {
    Attr fastmath = op_prop(payload, "fastmath");
    print(p, " { %S", payload->info->name);
    print_attrs(p, payload, fastmath && !attr_int(fastmath) ? "fastmath" : "");
    print_text(p, " }");
  }
  linalg_print_rearrangement(p, op);
  if (payload) return;
  p->indent += 2;
  print_newline(p);
  print_parameters(p, op_body(op, 0)->arguments);
  print_text(p, " ");
  print_region(p, op->regions, HIDE_ARGUMENTS);
  p->indent -= 2;
}
