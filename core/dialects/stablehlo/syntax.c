// The directives that StableHLO's formats use.
#include "dialects/stablehlo/hooks.h"

static Attr *parsed_prop(OpState *state, const Directive *directive, uint32_t argument) {
  return &state->props[directive->slots[argument]->index];
}

static Attr printed_prop(const Op *op, const Directive *directive, uint32_t argument) {
  return op->props[directive->slots[argument]->index];
}

static Attr dims_attr(Parser *p, Ints dims) { return hlo_list_attr(p->ctx, int_type(p->ctx, 64), dims, p->is_twin); }

// Each directive for types takes the operand groups and then the result, and falls back on "(a, b) -> c".
static bool parse_spelt_types(Parser *p, OpState *state, const Directive *directive) {
  const char *start = p->at;
  Terms inputs = {0};
  uint32_t groups = directive->count - 1;
  if (!parse_functional(p, &inputs, parsed_types(state, directive->slots[groups]))) return false;
  if (groups == 1) *parsed_types(state, directive->slots[0]) = inputs;
  else if (inputs.count != groups) return parse_error(p, start, "expected %d operand types", groups);
  for (uint32_t i = 0; i < groups && groups > 1; i++) *parsed_types(state, directive->slots[i]) = SLICE(inputs, i, 1);
  return true;
}

static void print_spelt_types(Printer *p, const Op *op) {
  print_functional(p, op_operand_types(op), op_result_types(op));
}

static void give_type(OpState *state, const Slot *slot, Type type) {
  uint32_t count = slot->arity == ARITY_MANY ? parsed_operands(state, slot)->count : 1;
  while (count--) PUSH(state->info->ctx, *parsed_types(state, slot), type);
}

static bool operands_have_type(const Op *op, uint32_t first, Type type) {
  for (uint32_t i = first; i < op->operand_count; i++)
    if (operand_type(op, i) != type) return false;
  return true;
}

// One type for all.
static bool parse_same(Parser *p, OpState *state, const Directive *directive) {
  Type type;
  if (*p->at == '(') return parse_spelt_types(p, state, directive);
  if (!parse_type(p, &type)) return false;
  for (uint32_t i = 0; i < directive->count; i++) give_type(state, directive->slots[i], type);
  return true;
}

static void print_same(Printer *p, Op *op, const Directive *directive) {
  if (operands_have_type(op, 0, result_type(op, 0))) print_term(p, result_type(op, 0));
  else print_spelt_types(p, op);
}

// The predicate's type and the result's.
static bool parse_select(Parser *p, OpState *state, const Directive *directive) {
  Type predicate, type;
  if (*p->at == '(') return parse_spelt_types(p, state, directive);
  if (!parse_type(p, &predicate) || !expect(p, ",") || !parse_type(p, &type)) return false;
  for (uint32_t i = 0; i < directive->count; i++) give_type(state, directive->slots[i], i ? type : predicate);
  return true;
}

static void print_select(Printer *p, Op *op, const Directive *directive) {
  if (operands_have_type(op, 1, result_type(op, 0))) print(p, "%T, %T", operand_type(op, 0), result_type(op, 0));
  else print_spelt_types(p, op);
}

static Type parts_type(Context *ctx, Type type) {
  return is_complex(element_type(type)) ? with_element(ctx, type, element_type(type)->type) : type;
}

// The complex type alone.
static bool parse_complex(Parser *p, OpState *state, const Directive *directive) {
  Type type;
  if (*p->at == '(') return parse_spelt_types(p, state, directive);
  if (!parse_type(p, &type)) return false;
  for (uint32_t i = 0; i < 3; i++) give_type(state, directive->slots[i], i < 2 ? parts_type(p->ctx, type) : type);
  return true;
}

static void print_complex(Printer *p, Op *op, const Directive *directive) {
  if (operands_have_type(op, 0, parts_type(p->ctx, result_type(op, 0)))) print_term(p, result_type(op, 0));
  else print_spelt_types(p, op);
}

// The tuple's type alone.
static bool parse_tuple(Parser *p, OpState *state, const Directive *directive) {
  const char *start = p->at;
  Type type;
  if (*p->at == '(') return parse_spelt_types(p, state, directive);
  if (!parse_type(p, &type)) return false;
  *parsed_types(state, directive->slots[0]) = term_items(type);
  give_type(state, directive->slots[1], type);
  return type->kind == TYPE_TUPLE || parse_error(p, start, "expected a tuple type");
}

static void print_tuple(Printer *p, Op *op, const Directive *directive) {
  if (terms_equal(op_operand_types(op), term_items(result_type(op, 0)))) print_term(p, result_type(op, 0));
  else print_spelt_types(p, op);
}

// "%a, %b, ", with a comma after each.
static bool parse_leading(Parser *p, OpState *state, const Directive *directive) {
  while (at_value(p)) {
    Operand operand;
    if (!parse_operand(p, &operand) || !expect(p, ",")) return false;
    PUSH(p->ctx, *parsed_operands(state, directive->slots[0]), operand);
  }
  return true;
}

static void print_leading(Printer *p, Op *op, const Directive *directive) {
  Values values = op_slot_values(op, directive->slots[0]);
  for (uint32_t i = 0; i < values.count; i++) print(p, "%V, ", values.items[i]);
}

static bool parse_dims(Parser *p, OpState *state, const Directive *directive) {
  Ints dims = {0};
  return parse_bracketed_ints(p, &dims) && (*parsed_prop(state, directive, 0) = dims_attr(p, dims));
}

static void print_dims(Printer *p, Op *op, const Directive *directive) {
  print_bracketed_ints(p, attr_ints(p->ctx, printed_prop(op, directive, 0)));
}

// "0:4, 1:8:2"
static bool parse_ranges(Parser *p, OpState *state, const Directive *directive) {
  Ints lists[3] = {0};
  for (bool more = !at_token(p, "]"); more; more = take(p, ",")) {
    int64_t range[3] = {0, 0, 1};
    if (!parse_int(p, range) || !expect(p, ":") || !parse_int(p, range + 1) ||
        (take(p, ":") && !parse_int(p, range + 2)))
      return false;
    for (uint32_t i = 0; i < 3; i++) PUSH(p->ctx, lists[i], range[i]);
  }
  for (uint32_t i = 0; i < 3; i++) *parsed_prop(state, directive, i) = dims_attr(p, lists[i]);
  return true;
}

static void print_ranges(Printer *p, Op *op, const Directive *directive) {
  Ints starts = hlo_ints(op, "start_indices"), limits = hlo_ints(op, "limit_indices"),
       strides = hlo_ints(op, "strides");
  for (uint32_t i = 0; i < starts.count; i++) {
    print_separator(p, i);
    print(p, strides.items[i] == 1 ? "%D:%D" : "%D:%D:%D", starts.items[i], limits.items[i], strides.items[i]);
  }
}

static bool parse_dims_pair(Parser *p, Ints *pair) {
  return expect(p, "=") && parse_bracketed_ints(p, pair) && expect(p, "x") && parse_bracketed_ints(p, pair + 1);
}

// "batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [...], algorithm = <...>"
static bool parse_dot(Parser *p, OpState *state, const Directive *directive) {
  Ints dims[4] = {0};
  Attr items[4];
  if (take(p, "batching_dims") && (!parse_dims_pair(p, dims + DOT_LHS_BATCH) || !expect(p, ","))) return false;
  if (!expect(p, "contracting_dims") || !parse_dims_pair(p, dims + DOT_LHS_CONTRACTING)) return false;
  for (uint32_t i = 0; i < 4; i++) items[i] = i64s_attr(p->ctx, dims[i]);
  struct Term numbers = {
      .kind = ATTR_DIALECT, .def = &stablehlo_dot_term, .variant = p->is_twin, .items = items, .count = 4};
  *parsed_prop(state, directive, 0) = intern(p->ctx, &numbers);
  for (uint32_t next = 1; next < 3 && take(p, ","); next++) {
    if (next == 1 && !take(p, "precision")) next++;
    if ((next == 2 && !expect(p, "algorithm")) || !expect(p, "=") ||
        !parse_property(p, directive->slots[next]->constraint, parsed_prop(state, directive, next)))
      return false;
  }
  return true;
}

static void print_dims_pair(Printer *p, const char *label, Attr numbers, uint32_t field) {
  print_text(p, label);
  print_bracketed_ints(p, field_ints(numbers, field));
  print_text(p, " x ");
  print_bracketed_ints(p, field_ints(numbers, field + 1));
}

static void print_dot(Printer *p, Op *op, const Directive *directive) {
  Attr numbers = printed_prop(op, directive, 0);
  if (field_ints(numbers, DOT_LHS_BATCH).count) {
    print_dims_pair(p, "batching_dims = ", numbers, DOT_LHS_BATCH);
    print_text(p, ", ");
  }
  print_dims_pair(p, "contracting_dims = ", numbers, DOT_LHS_CONTRACTING);
  for (uint32_t i = 1; i < 3; i++) {
    if (!printed_prop(op, directive, i)) continue;
    print_text(p, i == 1 ? ", precision = " : ", algorithm = ");
    print_property(p, directive->slots[i]->constraint, printed_prop(op, directive, i));
  }
}

// "e5m10"
static bool parse_float_format(Parser *p, OpState *state, const Directive *directive) {
  Str word = take_word(p);
  uint32_t at = 0;
  for (uint32_t i = 0; i < 2; i++) {
    if (at + 1 >= word.size || word.data[at] != "em"[i] || !is_digit(word.data[at + 1])) break;
    int64_t bits = 0;
    for (at++; at < word.size && is_digit(word.data[at]) && bits <= INT32_MAX; at++)
      bits = bits * 10 + (word.data[at] - '0');
    if (bits > INT32_MAX) break;
    *parsed_prop(state, directive, i) = int_attr(p->ctx, int_type(p->ctx, 32), bits);
  }
  return (at == word.size && *parsed_prop(state, directive, 1)) || expected(p, "a format such as e5m10");
}

static void print_float_format(Printer *p, Op *op, const Directive *directive) {
  print(p, "e%Dm%D", attr_int(printed_prop(op, directive, 0)), attr_int(printed_prop(op, directive, 1)));
}

const DirectiveDef hlo_directives[] = {
    {"same", parse_same, print_same},
    {"dims", parse_dims, print_dims},
    {"select_types", parse_select, print_select},
    {"complex_type", parse_complex, print_complex},
    {"tuple_type", parse_tuple, print_tuple},
    {"leading", parse_leading, print_leading},
    {"ranges", parse_ranges, print_ranges},
    {"dot", parse_dot, print_dot},
    {"float_format", parse_float_format, print_float_format},
    {"conv_dims", hlo_parse_conv_dims, hlo_print_conv_dims},
    {"window", hlo_parse_window, hlo_print_window},
    {0},
};
