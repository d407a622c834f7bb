// CHLO: ops that broadcast by themselves, and special functions.
#include "dialects/chlo/chlo.h"
#include "dialects/stablehlo/hooks.h"
#include "ir/fold.h"

static Op *materialize(Rewriter *rw, Attr value, Type type) {
  if (!is_elements(value) || value->type != type) return NULL;
  return BUILD(rw, &chlo_constant, .types = TERMS(type), .attrs = ATTRS(NAMED("value", value)));
}

DIALECT(chlo, "Operations that expand into StableHLO: implicit broadcasts and special functions.",
        .uses = &stablehlo_dialect, .materialize = materialize);

static const Field ragged_fields[] = {{"lhs_batching_dimensions"},
                                      {"rhs_batching_dimensions"},
                                      {"lhs_contracting_dimensions"},
                                      {"rhs_contracting_dimensions"},
                                      {"lhs_ragged_dimensions"},
                                      {"rhs_group_dimensions"},
                                      {0}};

TERM(chlo, comparison_direction, .enumeration = {HLO_DIRECTIONS}, .is_bare = true);
TERM(chlo, comparison_type, .enumeration = {HLO_COMPARISON_TYPES}, .is_bare = true);
TERM(chlo, precision, .enumeration = {HLO_PRECISIONS}, .is_bare = true);
TERM(chlo, ragged_dot, RECORD(ragged_fields));

#define UNARY_OF(from, to, rule)                                                                                       \
  .signature = "operand: " from " -> result: " to, .format = " $operand%attrs : %type(operand) -> %type(result)",      \
  .traits = PURE, RULE(rule)
#define UNARY(kind) UNARY_OF(kind, kind, hlo_same_rule)
#define TEST UNARY_OF("any_floats", "tensor<i1>", hlo_cast_rule)
#define BINARY                                                                                                         \
  .signature = "lhs: any_floats, rhs: any_floats -> result: any_floats",                                               \
  .format = " $lhs, $rhs%attrs : %type(lhs), %type(rhs) -> %type(result)", .traits = PURE, RULE(hlo_same_rule)
#define BROADCASTING_WITH(kind, properties, more_traits)                                                               \
  .signature = "lhs: " kind ", rhs: " kind " -> result: any_hlo; broadcast_dimensions?: i64s" properties,              \
  .format = " $lhs, $rhs%attrs : %functional", .traits = PURE | (more_traits), RULE(chlo_broadcast_rule)
#define BROADCASTING(kind) BROADCASTING_WITH(kind, "", 0)
#define COMMUTING(kind) BROADCASTING_WITH(kind, "", COMMUTATIVE)

// clang-format off
OP(chlo, acos,       "The inverse cosine.",                               MEANS(ACOS),         UNARY("any_fields"));
OP(chlo, acosh,      "The inverse hyperbolic cosine.",                    MEANS(ACOSH),        UNARY("any_fields"));
OP(chlo, asin,       "The inverse sine.",                                 MEANS(ASIN),         UNARY("any_fields"));
OP(chlo, asinh,      "The inverse hyperbolic sine.",                      MEANS(ASINH),        UNARY("any_fields"));
OP(chlo, atan,       "The inverse tangent.",                              MEANS(ATAN),         UNARY("any_fields"));
OP(chlo, atanh,      "The inverse hyperbolic tangent.",                   MEANS(ATANH),        UNARY("any_fields"));
OP(chlo, cosh,       "The hyperbolic cosine.",                            MEANS(COSH),         UNARY("any_fields"));
OP(chlo, sinh,       "The hyperbolic sine.",                              MEANS(SINH),         UNARY("any_fields"));
OP(chlo, tan,        "The tangent.",                                      MEANS(TAN),          UNARY("any_fields"));
OP(chlo, square,     "x times x.",                                        MEANS(SQUARE),       UNARY("any_fields"));
OP(chlo, conj,       "The complex conjugate.",                            MEANS(CONJ),         UNARY("any_fields"));
OP(chlo, bessel_i1e, "The Bessel function I1, scaled by exp(-|x|).",      MEANS(BESSEL_I1E),   UNARY("any_fields"));
OP(chlo, erf,        "The error function.",                               MEANS(ERF),          UNARY("any_floats"));
OP(chlo, erfc,       "1 - erf(x), accurate for large x.",                 MEANS(ERFC),         UNARY("any_floats"));
OP(chlo, erf_inv,    "The inverse of erf.",                               MEANS(ERF_INV),      UNARY("any_floats"));
OP(chlo, lgamma,     "The logarithm of the gamma function's magnitude.",  MEANS(LGAMMA),       UNARY("any_floats"));
OP(chlo, digamma,    "The derivative of lgamma.",                         MEANS(DIGAMMA),      UNARY("any_floats"));
OP(chlo, is_inf,     "Whether a float is infinite.",                      MEANS(IS_INF),       TEST);
OP(chlo, is_neg_inf, "Whether a float is minus infinity.",                MEANS(IS_NEG_INF),   TEST);
OP(chlo, is_pos_inf, "Whether a float is plus infinity.",                 MEANS(IS_POS_INF),   TEST);
OP(chlo, next_after, "The next float from lhs towards rhs.",              MEANS(NEXT_AFTER),   BINARY);
OP(chlo, polygamma,  "The lhs-th derivative of digamma at rhs.",          MEANS(POLYGAMMA),    BINARY);
OP(chlo, zeta,       "The Hurwitz zeta function.",                        MEANS(ZETA),         BINARY);
OP(chlo, _asin_acos_kernel, "The part that complex asin and acos share.", UNARY("tensor<complex>"));

OP(chlo, broadcast_add,                    "add, broadcasting.",                    MEANS(ADD),          COMMUTING("any_hlo"));
OP(chlo, broadcast_subtract,               "subtract, broadcasting.",               MEANS(SUB),          BROADCASTING("any_hlo"));
OP(chlo, broadcast_multiply,               "multiply, broadcasting.",               MEANS(MUL),          COMMUTING("any_hlo"));
OP(chlo, broadcast_divide,                 "divide, broadcasting.",                 MEANS(DIV),          BROADCASTING("any_hlo"));
OP(chlo, broadcast_remainder,              "remainder, broadcasting.",              MEANS(REM),          BROADCASTING("any_hlo"));
OP(chlo, broadcast_power,                  "power, broadcasting.",                  MEANS(POW),          BROADCASTING("any_hlo"));
OP(chlo, broadcast_maximum,                "maximum, broadcasting.",                MEANS(MAX),          COMMUTING("any_hlo"));
OP(chlo, broadcast_minimum,                "minimum, broadcasting.",                MEANS(MIN),          COMMUTING("any_hlo"));
OP(chlo, broadcast_atan2,                  "atan2, broadcasting.",                  MEANS(ATAN2),        BROADCASTING("any_hlo"));
OP(chlo, broadcast_and,                    "and, broadcasting.",                    MEANS(AND),          COMMUTING("any_bits"));
OP(chlo, broadcast_or,                     "or, broadcasting.",                     MEANS(OR),           COMMUTING("any_bits"));
OP(chlo, broadcast_xor,                    "xor, broadcasting.",                    MEANS(XOR),          COMMUTING("any_bits"));
OP(chlo, broadcast_shift_left,             "shift_left, broadcasting.",             MEANS(SHL),          BROADCASTING("any_hlo"));
OP(chlo, broadcast_shift_right_arithmetic, "shift_right_arithmetic, broadcasting.", MEANS(SHR | KERNEL_SIGNED), BROADCASTING("any_hlo"));
OP(chlo, broadcast_shift_right_logical,    "shift_right_logical, broadcasting.",    MEANS(SHR | KERNEL_UNSIGNED), BROADCASTING("any_hlo"));
OP(chlo, broadcast_next_after,             "next_after, broadcasting.",             MEANS(NEXT_AFTER),   BROADCASTING("any_hlo"));
OP(chlo, broadcast_polygamma,              "polygamma, broadcasting.",              MEANS(POLYGAMMA),    BROADCASTING("any_hlo"));
OP(chlo, broadcast_zeta,                   "zeta, broadcasting.",                   MEANS(ZETA),         BROADCASTING("any_floats"));
OP(chlo, broadcast_complex,                "complex, broadcasting.",                MEANS(COMPLEX),      BROADCASTING("any_floats"));
// clang-format on

OP(chlo, broadcast_compare, "compare, broadcasting.", MEANS(COMPARE),
   BROADCASTING_WITH("any_hlo",
                     ", comparison_direction: #chlo.comparison_direction, compare_type?: #chlo.comparison_type", 0));
OP(chlo, broadcast_select, "select, broadcasting.", MEANS(SELECT),
   .signature = "pred: preds, on_true: any_hlo, on_false: any_hlo -> result: any_hlo",
   .format = " %operands%attrs : %functional", .traits = PURE, RULE(chlo_broadcast_rule));
OP(chlo, constant, "A tensor of constants.", .signature = "-> output: =value; value: elements<hlo>",
   .format = "%attrs $value", .traits = PURE | CONSTANT);
OP(chlo, constant_like, "One value in the shape of another tensor.",
   .signature = "operand: any_hlo -> result: any_hlo; value: any", .traits = PURE, RULE(chlo_constant_like_rule));
OP(chlo, top_k, "The k largest values of each row, and their places.",
   .signature = "operand: any_hlo -> values: any_hlo, indices: any_hlo; k: i64",
   .format = "($operand, k = $k)%attrs : %type(operand) -> (%type(values), %type(indices))", .result_name = "*",
   .traits = PURE, RULE(chlo_top_k_rule));
OP(chlo, ragged_dot, "dot_general with one dimension cut into groups of computed sizes.",
   .signature = "lhs: any_hlo, rhs: any_hlo, group_sizes: ints -> result: any_hlo; "
                "ragged_dot_dimension_numbers: #chlo.ragged_dot, precision_config?: array<#chlo.precision>",
   .traits = PURE, RULE(chlo_ragged_dot_rule));

FOLD(constant_like_static, chlo_constant_like) {
  const void *element = chlo_repeated_element(op);
  return element && has_static_shape(operand_type(op, 0)) &&
         fold_to_constant(folder, uniform_attr(folder->ctx, result_type(op, 0), element));
}
