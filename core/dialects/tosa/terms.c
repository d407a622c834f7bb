// TOSA's types and attributes.
#include "dialects/tosa/hooks.h"

static bool parse_shape_type(Parser *p, struct Term *type) {
  const char *at = p->at;
  type->type = index_type(p->ctx);
  return expect(p, "<") && parse_int(p, &type->number) && expect(p, ">") &&
         ((type->number >= 0 && type->number <= INT32_MAX) ||
          parse_error(p, at, "invalid rank (must be >= 0): %D", type->number));
}
static void print_shape_type(Printer *p, Term type) { print(p, "<%D>", type->number); }

Type tosa_shape_type(Context *ctx, uint32_t rank) {
  return intern(ctx,
                &(struct Term){.kind = TYPE_DIALECT, .def = &tosa_shape_term, .type = index_type(ctx), .number = rank});
}

// At run time it is an i8 that counts sixty-fourths.
static bool parse_mxint8(Parser *p, struct Term *type) { return (type->type = int_type(p->ctx, 8)); }

Type tosa_mxint8_type(Context *ctx) {
  return intern(ctx, &(struct Term){.kind = TYPE_DIALECT, .def = &tosa_mxint8_term, .type = int_type(ctx, 8)});
}

TERM(tosa, shape, .is_type = true, .parse = parse_shape_type, .print = print_shape_type);
TERM(tosa, mxint8, .is_type = true, .parse = parse_mxint8);

TERM(tosa, nan_mode, .enumeration = {"PROPAGATE=1 IGNORE"});
TERM(tosa, resize_mode, .enumeration = {"NEAREST_NEIGHBOR=1 BILINEAR"});
TERM(tosa, rounding_mode, .enumeration = {"SINGLE_ROUND=1 INEXACT_ROUND DOUBLE_ROUND"});
TERM(tosa, block_size, .enumeration = {"BLOCK_SIZE_32=32"});
TERM(tosa, prof, .enumeration = {"none pro_int pro_fp"});
TERM(tosa, ext,
     .enumeration = {"none int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround dynamic "
                     "mxfp int64 shape"});
TERM(tosa, level, .enumeration = {"none 8k"});
TERM(tosa, specification_version, .enumeration = {"1.0 1.1.draft"});

// "<a = 1, b = 2>", in any order. The definition's `data` names the fields, as an enumeration.
static bool parse_zero_points(Parser *p, struct Term *attr) {
  const Enum *fields = attr->def->data;
  uint32_t count = 0, seen = 0;
  for (EnumCase field = {0}; enum_next(fields, &field);) count++;
  int64_t *values = TEMP(p->ctx, int64_t, count), field;
  attr->data = values, attr->size = count * sizeof(int64_t);
  for (uint32_t i = 0; i < count; i++, seen |= 1u << field) {
    if (!expect(p, i ? "," : "<") || !parse_enum(p, fields, &field)) return false;
    if (seen >> field & 1) return parse_error(p, p->at, "duplicate struct parameter name");
    if (!expect(p, "=") || !parse_int(p, &values[field])) return false;
  }
  return expect(p, ">");
}

static void print_zero_points(Printer *p, Term attr) {
  for (EnumCase field = {0}; enum_next(attr->def->data, &field);)
    print(p, "%s%S = %D", field.value ? ", " : "<", field.name, term_ints(attr).items[field.value]);
  print_text(p, ">");
}

#define ZERO_POINTS(fields)                                                                                            \
  .parse = parse_zero_points, .print = print_zero_points, .data = &(const Enum) { fields }
TERM(tosa, unary_quant, ZERO_POINTS("input_zp output_zp"));
TERM(tosa, conv_quant, ZERO_POINTS("input_zp weight_zp"));
TERM(tosa, matmul_quant, ZERO_POINTS("a_zp b_zp"));
TERM(tosa, pad_quant, ZERO_POINTS("input_zp"));

// A target keeps the cases of each field as an array of integers.
static const struct {
  const char *name;
  const TermDef *cases;
  bool is_list;
} target_fields[] = {{"specification_version", &tosa_specification_version_term},
                     {"level", &tosa_level_term},
                     {"profiles", &tosa_prof_term, true},
                     {"extensions", &tosa_ext_term, true}};

static bool parse_target(Parser *p, struct Term *attr) {
  Term *items = TEMP(p->ctx, Term, COUNT_OF(target_fields));
  attr->items = items, attr->count = COUNT_OF(target_fields);
  for (uint32_t i = 0; i < attr->count; i++) {
    bool is_list = target_fields[i].is_list;
    Ints cases = {0};
    if (!expect(p, i ? "," : "<") || !expect(p, target_fields[i].name) || !expect(p, "=")) return false;
    if (is_list && !expect(p, "[")) return false;
    while (is_list ? !take(p, "]") : !cases.count) {
      int64_t value;
      if ((cases.count && !expect(p, ",")) || !parse_enum(p, &target_fields[i].cases->enumeration, &value))
        return false;
      PUSH(p->ctx, cases, value);
    }
    items[i] = i64s_attr(p->ctx, cases);
  }
  return expect(p, ">");
}

static void print_target(Printer *p, Term attr) {
  for (uint32_t i = 0; i < attr->count; i++) {
    Ints cases = term_ints(attr->items[i]);
    print(p, "%s%s = %s", i ? ", " : "<", target_fields[i].name, target_fields[i].is_list ? "[" : "");
    for (uint32_t j = 0; j < cases.count; j++) {
      print_separator(p, j);
      print_word_or_string(p, enum_case_name(&target_fields[i].cases->enumeration, cases.items[j]));
    }
    if (target_fields[i].is_list) print_text(p, "]");
  }
  print_text(p, ">");
}

TERM(tosa, target_env, .parse = parse_target, .print = print_target);
