// StableHLO's types and attributes, but for those of convolutions.
#include "dialects/stablehlo/hooks.h"

static bool parse_field(Parser *p, FieldKind kind, Attr *value) {
  Context *ctx = p->ctx;
  Ints dims = {0};
  switch (kind) {
  case FIELD_DIMS: return parse_bracketed_ints(p, &dims) && (*value = i64s_attr(ctx, dims));
  case FIELD_INT: return parse_attr_of_type(p, int_type(ctx, 64), value) && is_int((*value)->type, 64);
  case FIELD_FLOAT: return parse_attr_of_type(p, float_type(ctx, FLOAT_F64), value) && (*value)->kind == ATTR_FLOAT;
  case FIELD_BOOL: return parse_attr_of_type(p, int_type(ctx, 1), value) && is_int((*value)->type, 1);
  case FIELD_TYPE: return parse_type(p, value);
  case FIELD_ATTR: return parse_attr(p, value);
  }
  return false;
}

static Attr empty_field(Context *ctx, FieldKind kind) {
  if (kind == FIELD_DIMS) return i64s_attr(ctx, (Ints){0});
  return kind == FIELD_INT ? i64_attr(ctx, 0) : float_attr(ctx, float_type(ctx, FLOAT_F64), 0);
}

bool hlo_parse_fields(Parser *p, const Field *fields, struct Term *prototype) {
  uint32_t count = 0;
  while (fields[count].name) count++;
  Attr *items = TEMP(p->ctx, Attr, count);
  while (!at_token(p, ">")) {
    const char *start = p->at;
    uint32_t i = 0, reported = p->ctx->diagnostics.count;
    while (i < count && !take(p, fields[i].name)) i++;
    if (i == count)
      return parse_error(p, start, "expected a field of #%s, such as '%s'", prototype->def->name, fields->name);
    if (items[i]) return parse_error(p, start, "duplicated '%s' entry", fields[i].name);
    if (!expect(p, "=") || !parse_field(p, fields[i].kind, &items[i]))
      return reported == p->ctx->diagnostics.count && parse_error(p, start, "invalid value of '%s'", fields[i].name);
    if (!take(p, ",")) break;
  }
  for (uint32_t i = 0; i < count; i++) {
    if (!items[i] && fields[i].is_required) return parse_error(p, p->at, "expected the field '%s'", fields[i].name);
    if (!items[i]) items[i] = empty_field(p->ctx, fields[i].kind);
  }
  prototype->items = items;
  prototype->count = count;
  return expect(p, ">");
}

void hlo_print_fields(Printer *p, const Field *fields, Term record) {
  for (uint32_t i = 0, shown = 0; i < record->count; i++) {
    Attr value = record->items[i];
    if (!fields[i].is_required && !value->number) continue;
    print_separator(p, shown++);
    print(p, "%s = ", fields[i].name);
    if (fields[i].kind == FIELD_DIMS) print_bracketed_ints(p, term_ints(value));
    else print_attr_without_type(p, value);
  }
  print_text(p, ">");
}

bool hlo_parse_record(Parser *p, struct Term *prototype) {
  return expect(p, "<") && hlo_parse_fields(p, prototype->def->data, prototype);
}

void hlo_print_record(Printer *p, Term record) {
  print_text(p, "<");
  hlo_print_fields(p, record->def->data, record);
}

static bool parse_accuracy(Parser *p, struct Term *prototype) {
  enum { ATOL, RTOL, ULPS, MODE, TOLERANCE_MODE = 2 };
  const char *start = p->at;
  if (!hlo_parse_record(p, prototype)) return false;
  const Attr *items = prototype->items;
  if (items[MODE]->def != &stablehlo_result_accuracy_mode_term) return parse_error(p, start, "invalid value of 'mode'");
  if (attr_double(items[ATOL]) < 0 || attr_double(items[RTOL]) < 0 || attr_int(items[ULPS]) < 0)
    return parse_error(p, start, "tolerances cannot be negative");
  bool has_tolerance = attr_double(items[ATOL]) || attr_double(items[RTOL]) || attr_int(items[ULPS]);
  return has_tolerance == (attr_int(items[MODE]) == TOLERANCE_MODE) ||
         parse_error(p, start, "mode TOLERANCE needs a tolerance that is not zero, and no other mode takes one");
}

// The algorithms that some hardware has, as precision, accumulation and number of operations.
static bool is_known_algorithm(const Attr *items) {

  static const uint8_t known[][3] = {
      {FLOAT_F16, FLOAT_F16, 1},  {FLOAT_F16, FLOAT_F32, 1},  {FLOAT_BF16, FLOAT_BF16, 1}, {FLOAT_BF16, FLOAT_F32, 1},
      {FLOAT_BF16, FLOAT_F32, 3}, {FLOAT_BF16, FLOAT_F32, 6}, {FLOAT_BF16, FLOAT_F32, 9},  {FLOAT_TF32, FLOAT_F32, 1},
      {FLOAT_TF32, FLOAT_F32, 3}, {FLOAT_F32, FLOAT_F32, 1},  {FLOAT_F64, FLOAT_F64, 1}};
  if (!is_float(items[ALGORITHM_LHS]) || !is_float(items[ALGORITHM_RHS]) || attr_int(items[ALGORITHM_LHS_COUNT]) != 1 ||
      attr_int(items[ALGORITHM_RHS_COUNT]) != 1)
    return false;
  if (type_width(items[ALGORITHM_LHS]) == 8 && type_width(items[ALGORITHM_RHS]) == 8)
    return is_float_kind(items[ALGORITHM_ACCUMULATION], FLOAT_F32) && attr_int(items[ALGORITHM_OPERATIONS]) == 1;
  for (uint32_t i = 0; i < COUNT_OF(known); i++)
    if (items[ALGORITHM_LHS] == items[ALGORITHM_RHS] && items[ALGORITHM_LHS]->variant == known[i][0] &&
        is_float_kind(items[ALGORITHM_ACCUMULATION], known[i][1]) &&
        attr_int(items[ALGORITHM_OPERATIONS]) == known[i][2])
      return !attr_int(items[ALGORITHM_IMPRECISE]);
  return false;
}

static bool parse_algorithm(Parser *p, struct Term *prototype) {
  const char *start = p->at;
  return hlo_parse_record(p, prototype) &&
         (is_known_algorithm(prototype->items) || parse_error(p, start, "no known hardware has this dot algorithm"));
}

// StableHLO prints #stablehlo.bounds<1, ?> and MHLO #mhlo.type_extensions<bounds = [1, ?]>.
static bool parse_bounds(Parser *p, struct Term *prototype) {
  Ints bounds = {0};
  if (!expect(p, "<")) return false;
  if (prototype->def == &stablehlo_bounds_term
          ? !parse_ints(p, &bounds)
          : !expect(p, "bounds") || !expect(p, "=") || !parse_bracketed_ints(p, &bounds))
    return false;
  prototype->def = prototype->variant ? &stablehlo_type_extensions_term : &stablehlo_bounds_term;
  prototype->data = bounds.items;
  prototype->size = bounds.count * sizeof(int64_t);
  return expect(p, ">");
}

static void print_bounds(Printer *p, Term term) {
  print_text(p, term->variant ? "<bounds = [" : "<");
  print_ints(p, term_ints(term));
  print_text(p, term->variant ? "]>" : ">");
}

static const char *bounds_fault(Attr encoding, Ints shape) {
  Ints bounds = term_ints(encoding);
  if (bounds.count != shape.count) return "a tensor needs one bound, or ?, for each dimension";
  for (uint32_t i = 0; i < shape.count; i++)
    if (shape.items[i] != DYNAMIC && bounds.items[i] != DYNAMIC) return "a static dimension cannot have a bound";
  return NULL;
}

// An enumeration that StableHLO spells #stablehlo<name CASE> and MHLO #mhlo.name<CASE>. Its `data` is the Enum.
static bool parse_rng_case(Parser *p, struct Term *prototype) {
  bool is_bracketed = take(p, "<");
  return parse_enum(p, prototype->def->data, &prototype->number) && (!is_bracketed || expect(p, ">"));
}

static void print_rng_case(Printer *p, Term term) {
  print(p, term->variant ? "<%S>" : " %S", enum_case_name(term->def->data, term->number));
}

static const Field gather_fields[] = {{"offset_dims"},
                                      {"collapsed_slice_dims"},
                                      {"operand_batching_dims"},
                                      {"start_indices_batching_dims"},
                                      {"start_index_map"},
                                      {"index_vector_dim", FIELD_INT},
                                      {0}};
static const Field scatter_fields[] = {{"update_window_dims"},
                                       {"inserted_window_dims"},
                                       {"input_batching_dims"},
                                       {"scatter_indices_batching_dims"},
                                       {"scatter_dims_to_operand_dims"},
                                       {"index_vector_dim", FIELD_INT},
                                       {0}};
static const Field dot_fields[] = {{"lhs_batching_dimensions"},
                                   {"rhs_batching_dimensions"},
                                   {"lhs_contracting_dimensions"},
                                   {"rhs_contracting_dimensions"},
                                   {0}};
static const Field channel_fields[] = {{"handle", FIELD_INT, true}, {"type", FIELD_INT, true}, {0}};
static const Field alias_fields[] = {{"output_tuple_indices", FIELD_DIMS, true},
                                     {"operand_index", FIELD_INT, true},
                                     {"operand_tuple_indices", FIELD_DIMS, true},
                                     {0}};
static const Field accuracy_fields[] = {
    {"atol", FIELD_FLOAT}, {"rtol", FIELD_FLOAT}, {"ulps", FIELD_INT}, {"mode", FIELD_ATTR, true}, {0}};
static const Field algorithm_fields[] = {{"lhs_precision_type", FIELD_TYPE, true},
                                         {"rhs_precision_type", FIELD_TYPE, true},
                                         {"accumulation_type", FIELD_TYPE, true},
                                         {"lhs_component_count", FIELD_INT, true},
                                         {"rhs_component_count", FIELD_INT, true},
                                         {"num_primitive_operations", FIELD_INT, true},
                                         {"allow_imprecise_accumulation", FIELD_BOOL, true},
                                         {0}};

#define BARE(cases) .enumeration = {cases}, .is_bare = true
#define RNG_ENUM(cases)                                                                                                \
  .parse = parse_rng_case, .print = print_rng_case, .data = &(const Enum) { cases }

TERM(stablehlo, token, .is_type = true);
TERM(stablehlo, comparison_direction, BARE(HLO_DIRECTIONS));
TERM(stablehlo, comparison_type, BARE(HLO_COMPARISON_TYPES));
TERM(stablehlo, precision, BARE(HLO_PRECISIONS));
TERM(stablehlo, fft_type, BARE("FFT IFFT RFFT IRFFT"));
TERM(stablehlo, transpose, BARE("TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT"));
TERM(stablehlo, custom_call_schedule, BARE("NONE LATEST EARLIEST"));
TERM(stablehlo, rng_distribution, RNG_ENUM("UNIFORM=1 NORMAL"));
TERM(stablehlo, rng_algorithm, RNG_ENUM("DEFAULT THREE_FRY PHILOX"));
TERM(stablehlo, api_version, .enumeration = {"unspecified original status status_unified typed_ffi"},
     .integer_width = 32);
TERM(stablehlo, result_accuracy_mode, .enumeration = {"DEFAULT HIGHEST TOLERANCE"});
TERM(stablehlo, result_accuracy, .parse = parse_accuracy, .print = hlo_print_record, .data = accuracy_fields);
TERM(stablehlo, dot_algorithm, .parse = parse_algorithm, .print = hlo_print_record, .data = algorithm_fields);
TERM(stablehlo, gather, RECORD(gather_fields));
TERM(stablehlo, scatter, RECORD(scatter_fields));
TERM(stablehlo, dot, RECORD(dot_fields));
TERM(stablehlo, channel_handle, RECORD(channel_fields));
TERM(stablehlo, output_operand_alias, RECORD(alias_fields));
TERM(stablehlo, bounds, .parse = parse_bounds, .print = print_bounds, .encoding_fault = bounds_fault);
TERM(stablehlo, type_extensions, .parse = parse_bounds, .print = print_bounds, .encoding_fault = bounds_fault);
