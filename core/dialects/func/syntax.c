// func.func [visibility] @name(arguments) -> results attributes {...} {body}
#include "dialects/func/func.h"

typedef struct {
  Terms types, attributes;
  bool has_attributes;
} Side;

static void add(Context *ctx, Side *side, Type type, Attr attributes) {
  PUSH(ctx, side->types, type);
  PUSH(ctx, side->attributes, attributes);
  side->has_attributes |= attributes && attributes->count;
}

// "type {attributes} loc(...)"
static bool parse_unnamed(Parser *p, Side *side) {
  Type type;
  Attr attributes = NULL;
  Location unused;
  if (!parse_type(p, &type) || (at_token(p, "{") && !parse_attr(p, &attributes)) ||
      !parse_optional_location(p, &unused))
    return false;
  add(p->ctx, side, type, attributes);
  return true;
}

static bool parse_list(Parser *p, Side *side, Parameters *named) {
  if (!expect(p, "(")) return false;
  if (!at_token(p, ")")) do {
      Parameter parameter;
      bool is_named = named && at_value(p);
      if (named && side->types.count && is_named != (named->count > 0))
        return parse_error(p, p->at, is_named ? "expected type instead of SSA identifier" : "expected SSA identifier");
      if (!(is_named ? parse_parameter(p, WITH_TYPE | WITH_ATTRIBUTES, &parameter) : parse_unnamed(p, side)))
        return false;
      if (!is_named) continue;
      PUSH(p->ctx, *named, parameter);
      add(p->ctx, side, parameter.type, parameter.attributes);
    } while (take(p, ","));
  return expect(p, ")");
}

static bool parse_results(Parser *p, Side *side) {
  if (!take(p, "->")) return true;
  if (at_token(p, "(")) return parse_list(p, side, NULL);
  Type type;
  if (!parse_type(p, &type)) return false;
  add(p->ctx, side, type, NULL);
  return true;
}

static void set_attributes(OpState *state, const char *name, Side side) {
  Context *ctx = state->info->ctx;
  if (!side.has_attributes) return;
  for (uint32_t i = 0; i < side.attributes.count; i++)
    if (!side.attributes.items[i]) side.attributes.items[i] = dictionary_attr(ctx, (NamedAttrs){0});
  state_set_prop(state, name, array_attr(ctx, side.attributes));
}

bool parse_function(Parser *p, OpState *state) {
  Context *ctx = p->ctx;
  Str word = peek_word(p);
  if (take(p, "private") || take(p, "public") || take(p, "nested"))
    state_set_prop(state, "sym_visibility", string_attr(ctx, word));
  Attr name;
  Side inputs = {0}, results = {0};
  Parameters parameters = {0};
  if (!parse_symbol_name(p, &name) || !parse_list(p, &inputs, &parameters) || !parse_results(p, &results)) return false;
  const char *attributes_at = p->at;
  if (!parse_optional_keyword_attrs(p, state)) return false;
  if (state_prop(state, "sym_name") || state_prop(state, "function_type"))
    return parse_error(p, attributes_at, "a function's name and type should not be in its attribute dictionary");
  state_set_prop(state, "sym_name", name);
  state_set_prop(state, "function_type", function_type(ctx, inputs.types, results.types));
  set_attributes(state, "arg_attrs", inputs);
  set_attributes(state, "res_attrs", results);
  Region *body = state_add_region(state);
  const char *body_at = p->at;
  return !at_token(p, "{") || (parse_region(p, body, parameters) &&
                               (body->first || parse_error(p, body_at, "expected non-empty function body")));
}

static void print_list(Printer *p, Terms types, Attr attributes, const Block *entry) {
  for (uint32_t i = 0; i < types.count; i++) {
    Attr own = attributes ? attributes->items[i] : NULL;
    print_separator(p, i);
    if (entry) print_parameter(p, argument(entry, i), own);
    else if (own && own->count) print(p, "%T %T", types.items[i], own);
    else print_term(p, types.items[i]);
  }
}

void print_function(Printer *p, Op *op) {
  Attr visibility = op_prop(op, "sym_visibility"), result_attributes = op_prop(op, "res_attrs");
  Terms results = function_results(func_type(op));
  print(p, visibility ? " %S " : " ", term_text(visibility));
  print_symbol_name(p, term_text(op_prop(op, "sym_name")));
  print_text(p, "(");
  print_list(p, function_inputs(func_type(op)), op_prop(op, "arg_attrs"), op_body(op, 0));
  print_text(p, ")");
  if (results.count) {
    bool is_bare = results.count == 1 && results.items[0]->kind != TYPE_FUNCTION &&
                   !(result_attributes && result_attributes->items[0]->count);
    print_text(p, is_bare ? " -> " : " -> (");
    print_list(p, results, result_attributes, NULL);
    if (!is_bare) print_text(p, ")");
  }
  print_keyword_attrs(p, op, "sym_name sym_visibility function_type arg_attrs res_attrs");
  if (!op_body(op, 0)) return;
  print_text(p, " ");
  print_region(p, op->regions, HIDE_ARGUMENTS);
}
