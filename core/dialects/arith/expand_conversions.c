// Conversions to and from the narrow float formats, as integer ops.
#include "dialects/arith/expand.h"

static Value *input(const Expander *expander) { return operand(expander->op, 0); }

static Value *with_constant(Expander *expander, const OpDef *def, Value *value, int64_t number) {
  return build_binary(expander->rw, def, value,
                      int_like_operand(expander, type_width(element_type(value->type)), number));
}

static Value *compare_with(Expander *expander, IntPredicate predicate, Value *value, int64_t number) {
  return build_cmpi(expander->rw, predicate, value,
                    int_like_operand(expander, type_width(element_type(value->type)), number));
}

static Value *as_result(Expander *expander, Value *bits) {
  return build_cast(expander->rw, &arith_bitcast, bits, result_type(expander->op, 0));
}

// extf or truncf with the op's own flags, or nothing if the element type is already right.
static Value *resize(Expander *expander, Value *value, Type element) {
  Type from = element_type(value->type);
  if (from == element) return value;
  bool widens = type_width(element) > type_width(from);
  Op *op = BUILD(expander->rw, widens ? &arith_extf : &arith_truncf, .operands = VALUES(value),
                 .types = TERMS(shaped_like_operand(expander, element)),
                 .attrs = ATTRS(NAMED("fastmath", op_prop(expander->op, "fastmath"))));
  return result(op, 0);
}

static Value *result_from_f32_bits(Expander *expander, Value *bits) {
  Rewriter *rw = expander->rw;
  Value *single = build_cast(rw, &arith_bitcast, bits, shaped_like_operand(expander, float_type(rw->ctx, FLOAT_F32)));
  return resize(expander, single, element_type(result_type(expander->op, 0)));
}

static Value *widened_bits(Expander *expander) {
  return cast_to_int(
      expander, &arith_extui,
      cast_to_int(expander, &arith_bitcast, input(expander), type_width(element_type(input(expander)->type))), 32);
}

static Value *from_bf16(Expander *expander) {
  return as_result(expander, with_constant(expander, &arith_shli, widened_bits(expander), 16));
}

enum { BF16_NAN = 0x7FC0, JUST_UNDER_HALF = 0x7FFF };

// Adding just under half a unit, plus the lowest bit that is kept, carries exactly when rounding to even goes up.
static Value *to_bf16_nearest_even(Expander *expander) {
  Rewriter *rw = expander->rw;
  Value *is_nan = build_cmpf(rw, CMPF_UNE, input(expander), input(expander));
  Value *half = int_like_operand(expander, 32, JUST_UNDER_HALF), *nan = int_like_operand(expander, 16, BF16_NAN);
  Value *sixteen = int_like_operand(expander, 32, 16), *one = int_like_operand(expander, 32, 1);
  Value *bits = cast_to_int(expander, &arith_bitcast, input(expander), 32);
  Value *lowest_kept = build_binary(rw, &arith_andi, build_binary(rw, &arith_shrui, bits, sixteen), one);
  Value *biased = build_binary(rw, &arith_addi, bits, build_binary(rw, &arith_addi, lowest_kept, half));
  Value *rounded = cast_to_int(expander, &arith_trunci, build_binary(rw, &arith_shrui, biased, sixteen), 16);
  return as_result(expander, build_select(rw, is_nan, nan, rounded));
}

// A positive value gets exactly half a unit and a negative one just under, so ties go towards +inf. Values from the
// largest bf16 up are only cut, so that a finite one stays finite.
static Value *to_bf16_ties_up(Expander *expander) {
  enum { LARGEST_BF16 = 0x7F7F0000 };
  Rewriter *rw = expander->rw;
  Value *is_nan = build_cmpf(rw, CMPF_UNE, input(expander), input(expander));
  Value *bits = cast_to_int(expander, &arith_bitcast, input(expander), 32),
        *sign = with_constant(expander, &arith_shrui, bits, 31);
  Value *biased = build_binary(rw, &arith_subi, with_constant(expander, &arith_addi, bits, JUST_UNDER_HALF + 1), sign);
  Value *is_top = compare_with(expander, CMPI_UGE, with_constant(expander, &arith_andi, bits, INT32_MAX), LARGEST_BF16);
  Value *rounded = cast_to_int(expander, &arith_trunci,
                               with_constant(expander, &arith_shrui, build_select(rw, is_top, bits, biased), 16), 16);
  return as_result(expander, build_select(rw, is_nan, int_like_operand(expander, 16, BF16_NAN), rounded));
}

static Value *select_constant(Expander *expander, Value *condition, int64_t number, Value *otherwise) {
  return build_select(expander->rw, condition,
                      int_like_operand(expander, type_width(element_type(otherwise->type)), number), otherwise);
}

// The byte is an f32's exponent, except that 0 is 2^-127, a subnormal, and 255 is NaN.
static Value *from_f8e8m0(Expander *expander) {
  Value *exponent = widened_bits(expander), *bits = with_constant(expander, &arith_shli, exponent, 23);
  bits = select_constant(expander, compare_with(expander, CMPI_EQ, exponent, 0), 1 << 22, bits);
  return result_from_f32_bits(expander,
                              select_constant(expander, compare_with(expander, CMPI_EQ, exponent, 255), -1, bits));
}

// Rounds to a power of two by adding half of the exponent's unit. Negative values, like too large ones, become NaN.
static Value *to_f8e8m0(Expander *expander) {
  Rewriter *rw = expander->rw;
  FloatKind kind = is_float_kind(element_type(input(expander)->type), FLOAT_F64) ? FLOAT_F64 : FLOAT_F32;
  const FloatFormat *format = &float_formats[kind];
  Value *bits = cast_to_int(expander, &arith_bitcast, resize(expander, input(expander), float_type(rw->ctx, kind)),
                            format->width);
  Value *code = with_constant(expander, &arith_addi, bits, 1ll << (format->precision - 2));
  code = with_constant(expander, &arith_shrui, code, format->precision - 1);
  if (kind == FLOAT_F64) code = with_constant(expander, &arith_subi, code, format->bias - 127);
  code = select_constant(expander, compare_with(expander, CMPI_UGE, bits, (int64_t)float_from_double(kind, 0x1.8p127)),
                         255, code);
  code = select_constant(expander, compare_with(expander, CMPI_ULT, bits, (int64_t)float_from_double(kind, 0x1.8p-127)),
                         0, code);
  code =
      select_constant(expander, compare_with(expander, CMPI_EQ, bits, (int64_t)float_from_double(kind, -0.0)), 0, code);
  return as_result(expander, cast_to_int(expander, &arith_trunci, code, 8));
}

// Codes from 2 up are normal: they are an f32's last exponent bits and first fraction bit. Code 1 is one half.
static Value *from_f4e2m1(Expander *expander) {
  Rewriter *rw = expander->rw;
  Value *code = widened_bits(expander), *magnitude = with_constant(expander, &arith_andi, code, 7);
  Value *bits = with_constant(expander, &arith_shli, with_constant(expander, &arith_addi, magnitude, 126 << 1), 22);
  bits = select_constant(expander, compare_with(expander, CMPI_EQ, magnitude, 1), 126 << 23, bits);
  bits = select_constant(expander, compare_with(expander, CMPI_EQ, magnitude, 0), 0, bits);
  Value *sign = with_constant(expander, &arith_shli, with_constant(expander, &arith_andi, code, 8), 28);
  return result_from_f32_bits(expander, build_binary(rw, &arith_ori, bits, sign));
}

// The code of a magnitude is the number of midpoints below it; a tie goes to the even code.
static Value *to_f4e2m1(Expander *expander) {
  static const double midpoints[] = {0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5};
  Rewriter *rw = expander->rw;
  FloatKind kind = is_float_kind(element_type(input(expander)->type), FLOAT_F64) ? FLOAT_F64 : FLOAT_F32;
  uint32_t width = float_formats[kind].width;
  Value *wide = resize(expander, input(expander), float_type(rw->ctx, kind)),
        *bits = cast_to_int(expander, &arith_bitcast, wide, width);
  Value *magnitude = with_constant(expander, &arith_andi, bits, (int64_t)zero_extend(UINT64_MAX, width - 1));
  Value *code = int_like_operand(expander, 4, 0), *zero = code;
  for (uint32_t i = 0; i < COUNT_OF(midpoints); i++)
    code = select_constant(
        expander,
        compare_with(expander, i % 2 ? CMPI_UGE : CMPI_UGT, magnitude, (int64_t)float_from_double(kind, midpoints[i])),
        i + 1, code);
  code = build_select(rw, build_cmpf(rw, CMPF_UNO, wide, wide), zero, code);
  return as_result(expander,
                   build_binary(rw, &arith_ori, code,
                                select_constant(expander, compare_with(expander, CMPI_SLT, bits, 0), 8, zero)));
}

// A scale counts only by its power of two.
static Value *apply_scale(Expander *expander) {
  Rewriter *rw = expander->rw;
  const Op *op = expander->op;
  bool widens = op_is(op, &arith_scaling_extf);
  Type wide = element_type(widens ? result_type(op, 0) : operand_type(op, 0));
  NamedAttr flags = NAMED("fastmath", op_prop(op, "fastmath"));
  Value *scale = resize(expander, resize(expander, operand(op, 1), float_type(rw->ctx, FLOAT_F8E8M0FNU)), wide);
  Op *scaled = BUILD(rw, widens ? &arith_mulf : &arith_divf,
                     .operands = VALUES(resize(expander, input(expander), wide), scale), .attrs = ATTRS(flags));
  if (widens) return result(scaled, 0);
  return result(BUILD(rw, &arith_truncf, .operands = op_results(scaled), .types = op_result_types(op),
                      .attrs = ATTRS(flags, NAMED("roundingmode", op_prop(op, "roundingmode")))),
                0);
}

static bool can_apply_scale(const Op *op) {
  Type scale = element_type(operand_type(op, 1)),
       wide = element_type(op_is(op, &arith_scaling_extf) ? result_type(op, 0) : operand_type(op, 0));
  return type_width(wide) > 8 && (type_width(scale) > 8 || is_float_kind(scale, FLOAT_F8E8M0FNU)) &&
         with_element(op_context(op), operand_type(op, 0), scale) == operand_type(op, 1);
}

const Expansion *find_conversion_expansion(const Expander *expander) {
  static const Expansion scaling = {apply_scale, "expand-scaling",
                                    "A scaled conversion is a conversion and a multiplication or division."},
                         bf16_up = {from_bf16, "expand-bf16-extf",
                                    "A bf16 is the top half of an f32, so widening is a shift."},
                         bf16_even = {to_bf16_nearest_even, "expand-bf16-truncf",
                                      "Add a bias that rounds to nearest even, and keep the top 16 bits."},
                         bf16_ties = {to_bf16_ties_up, "expand-bf16-truncf-ties-up",
                                      "Add a bias that rounds ties towards +inf, and keep the top 16 bits."},
                         e8m0_up = {from_f8e8m0, "expand-f8e8m0-extf", "The byte becomes the exponent of an f32."},
                         e8m0_down = {to_f8e8m0, "expand-f8e8m0-truncf",
                                      "Round to a power of two, and keep the exponent."},
                         e2m1_up = {from_f4e2m1, "expand-f4e2m1-extf",
                                    "The four bits move into their places in an f32."},
                         e2m1_down = {to_f4e2m1, "expand-f4e2m1-truncf",
                                      "Comparisons with the midpoints pick the nearest of eight magnitudes."};
  const Op *op = expander->op;
  if (op_is(op, &arith_scaling_extf) || op_is(op, &arith_scaling_truncf)) return can_apply_scale(op) ? &scaling : NULL;
  bool widens = op_is(op, &arith_extf);
  if (!widens && !op_is(op, &arith_truncf)) return NULL;
  Type narrow = element_type(widens ? operand_type(op, 0) : result_type(op, 0)),
       wide = element_type(widens ? result_type(op, 0) : operand_type(op, 0));
  Attr rounding = op_prop(op, "roundingmode");
  if ((rounding && attr_int(rounding) != ROUND_NEAREST_EVEN) || (!widens && type_width(wide) > 64)) return NULL;
  if (expander->f8e8m0 && is_float_kind(narrow, FLOAT_F8E8M0FNU)) return widens ? &e8m0_up : &e8m0_down;
  if (expander->f4e2m1 && is_float_kind(narrow, FLOAT_F4E2M1FN)) return widens ? &e2m1_up : &e2m1_down;
  if (!expander->bf16 || !is_float_kind(narrow, FLOAT_BF16) || !is_float_kind(wide, FLOAT_F32)) return NULL;
  return widens ? &bf16_up : expander->rounds_ties_up && !rounding ? &bf16_ties : &bf16_even;
}
