// The custom syntax of TOSA's ops.
#include "dialects/tosa/hooks.h"

static bool is_bare_enum(const TermDef *def) {
  return def == &tosa_nan_mode_term || def == &tosa_resize_mode_term || def == &tosa_rounding_mode_term ||
         def == &tosa_block_size_term;
}

// A dictionary in which an enumeration is written as just its case.
static bool parse_bare_enums(Parser *p, OpState *state, const Directive *directive) {
  if (!take(p, "{")) return true;
  Table seen = {0};
  while (!take(p, "}")) {
    const char *at = p->at;
    Str name;
    Attr value = unit_attr(p->ctx);
    if ((seen.count && !expect(p, ",")) || !parse_word_or_string(p, &name)) return false;
    StrEntry *entry = str_entry(&p->ctx->memory, &seen, name);
    if (entry->value || !name.size) return parse_error(p, at, "duplicate or empty key '%S' in dictionary", name);
    entry->value = p;
    const Slot *slot = find_slot(state->info, SLOT_PROPERTY, name);
    const TermDef *def = slot ? slot->constraint->def : NULL;
    int64_t number;
    if (!expect(p, "=")) return false;
    if (def && peek_word(p).size) {
      if (!parse_enum(p, &def->enumeration, &number)) return false;
      value = enum_attr(p->ctx, def, number, false);
    } else if (!parse_attr(p, &value)) {
      return false;
    }
    state_set(state, name, value);
  }
  table_free(&p->ctx->memory, &seen);
  return true;
}

static void print_bare_enums(Printer *p, Op *op, const Directive *directive) {
  NamedAttrs entries = op_named_attrs(op, true);
  uint32_t shown = 0;
  for (const NamedAttr *entry = entries.items; entries.count--; entry++) {
    const Slot *slot = find_slot(op->info, SLOT_PROPERTY, entry->name);
    if (slot && slot->default_value == entry->value) continue;
    print_text(p, shown++ ? ", " : " {");
    print_word_or_string(p, entry->name);
    print_text(p, " = ");
    // Only a property's case could be read back.
    if (slot && is_bare_enum(entry->value->def)) print_enum(p, &entry->value->def->enumeration, entry->value->number);
    else print_term(p, entry->value);
  }
  if (shown) print_text(p, "}");
}

// "= initial value" or ": type", either of which gives a variable's shape and element type.
static bool parse_contents(Parser *p, OpState *state, const Directive *directive) {
  const char *at = p->at;
  Attr initial = NULL;
  Type type = NULL;
  if (!(take(p, "=") ? parse_attr(p, &initial) : parse_colon_type(p, &type))) return false;
  if (initial) type = attr_type(initial);
  if (!is_ranked(type)) return parse_error(p, at, "expected a ranked type");
  tosa_set_variable_type(state, type);
  state_set_prop(state, "initial_value", initial);
  return true;
}

static void print_contents(Printer *p, Op *op, const Directive *directive) {
  Attr initial = op_prop(op, "initial_value");
  print(p, initial ? "= %T" : ": %T", initial ? initial : tosa_variable_type(op));
}

const DirectiveDef tosa_directives[] = {
    {"bare_enums", parse_bare_enums, print_bare_enums},
    {"contents", parse_contents, print_contents},
    {0},
};

static bool parse_graph(Parser *p, OpState *state, Parameters parameters) {
  return parse_region(p, state_add_region(state), parameters);
}

// The names in "(%a = %x)" declare nothing: each region has its own label with its arguments.
bool tosa_parse_if(Parser *p, OpState *state) {
  Operand condition;
  Type condition_type;
  Parameters names = {0};
  Operands inputs = {0};
  Terms types = {0};
  if (!parse_operand(p, &condition)) return false;
  bool has_inputs = at_token(p, "(");
  return (!has_inputs || parse_assignments(p, &names, &inputs)) && parse_colon_type(p, &condition_type) &&
         resolve_operand(p, state, condition, condition_type) &&
         (has_inputs ? parse_functional(p, &types, &state->types) : parse_optional_arrow_types(p, &state->types)) &&
         resolve_operands(p, state, inputs, types) && parse_graph(p, state, (Parameters){0}) && expect(p, "else") &&
         parse_graph(p, state, (Parameters){0}) && parse_optional_attrs(p, state);
}

static void print_assignments(Printer *p, const Block *block, Values inputs) {
  for (uint32_t i = 0; i < inputs.count; i++)
    print(p, "%s%V = %V", i ? ", " : " (", argument(block, i), inputs.items[i]);
  if (inputs.count) print_text(p, ")");
}

void tosa_print_if(Printer *p, Op *op) {
  Values inputs = op_group(op, "input_list");
  print(p, " %V", operand(op, 0));
  print_assignments(p, op_body(op, 0), inputs);
  print(p, " : %T", operand_type(op, 0));
  if (inputs.count) {
    print_text(p, " (");
    print_types_of(p, inputs);
    print_text(p, ")");
  }
  print_arrow_types(p, op_result_types(op));
  print_text(p, " ");
  print_region(p, &op->regions[0], 0);
  print_text(p, " else ");
  print_region(p, &op->regions[1], 0);
  print_attrs(p, op, "");
}

bool tosa_parse_while(Parser *p, OpState *state) {
  Parameters parameters = {0};
  Operands inputs = {0};
  Terms types = {0};
  if ((at_token(p, "(") && !parse_assignments(p, &parameters, &inputs)) || !expect(p, ":") ||
      !parse_functional(p, &types, &state->types) || !resolve_operands(p, state, inputs, types))
    return false;
  for (uint32_t i = 0; i < parameters.count; i++) parameters.items[i].type = types.items[i];
  return parse_graph(p, state, parameters) && expect(p, "do") && parse_graph(p, state, (Parameters){0}) &&
         parse_optional_keyword_attrs(p, state);
}

// The custom form gives the condition's arguments the types of the inputs.
bool tosa_while_prints_generic(Op *op) {
  return !terms_equal(types_of(op_context(op), op_body(op, 0)->arguments), op_operand_types(op));
}

void tosa_print_while(Printer *p, Op *op) {
  print_assignments(p, op_body(op, 0), op_operands(op));
  print_text(p, " : ");
  print_functional(p, op_operand_types(op), op_result_types(op));
  print_text(p, " ");
  print_region(p, &op->regions[0], HIDE_ARGUMENTS);
  print_text(p, " do ");
  print_region(p, &op->regions[1], 0);
  print_keyword_attrs(p, op, "");
}
