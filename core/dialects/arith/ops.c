#include "dialects/arith/hooks.h"
#include "kernels/kernel.h"

static const NamedConstraint constraints[] = {
    {"ints", "like<signless|index>"},
    {"fixed_ints", "like<signless>"},
    {"floats", "like<float>"},
    {"index_castable", "like<signless|index>|memref<signless|index>"},
    {"bit_castable", "like<signless|float>|memref<signless|float>"},
    {0},
};

DIALECT(arith, "Integer and floating-point arithmetic on scalars, vectors and tensors.", .constraints = constraints,
        .materialize = arith_materialize);

TERM(arith, overflow, .enumeration = {"none nsw nuw", ", "});
TERM(arith, fastmath, .enumeration = {"none reassoc nnan ninf=4 nsz=8 arcp=16 contract=32 afn=64 fast=127", ","});
TERM(arith, int_predicate, .enumeration = {"eq ne slt sle sgt sge ult ule ugt uge"}, .integer_width = 64);
TERM(arith, float_predicate, .enumeration = {"false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"},
     .integer_width = 64);
TERM(arith, rounding, .enumeration = {"to_nearest_even downward upward toward_zero to_nearest_away"},
     .integer_width = 32);

#define OVERFLOW_PROPERTY "overflowFlags: #arith.overflow = none"
#define OVERFLOW_FORMAT "{{ overflow$overflowFlags}}"
#define OPTIONAL_FASTMATH "fastmath?: #arith.fastmath"
#define ROUNDING_PROPERTY "roundingmode?: #arith.rounding, "

#define BINARY(kind, properties, flags, more_traits)                                                                   \
  .signature = "lhs: " kind ", rhs: =lhs -> result: =lhs; " properties,                                                \
  .format = " $lhs, $rhs" flags "%attrs : %type(lhs)", .traits = NO_EFFECT | ELEMENTWISE | (more_traits)
#define INTEGER(traits) BINARY("ints", "", "", SPECULATABLE | (traits))
#define WRAPPING(traits) BINARY("ints", OVERFLOW_PROPERTY, OVERFLOW_FORMAT, SPECULATABLE | (traits))
#define EXACT(traits) BINARY("ints", "isExact?: unit", "{{ exact$isExact}}", traits)
#define DIVISION BINARY("ints", "", "", 0)
#define FLOAT(traits) BINARY("floats", FASTMATH_PROPERTY, FASTMATH_FORMAT, SPECULATABLE | (traits))
#define AS_SIGNED(kernel) ((kernel) | KERNEL_SIGNED)
#define AS_UNSIGNED(kernel) ((kernel) | KERNEL_UNSIGNED)
#define UNLESS_BY_ZERO .is_speculatable = arith_unsigned_division_is_safe
#define UNLESS_OVERFLOWING .is_speculatable = arith_signed_division_is_safe
#define WIDE_PRODUCT                                                                                                   \
  .signature = "lhs: ints, rhs: =lhs -> low: =lhs, high: =lhs", .format = " $lhs, $rhs%attrs : %type(lhs)",            \
  .traits = PURE | ELEMENTWISE | COMMUTATIVE, .result_name = "*"
#define CONVERSION(from, to, properties, flags, check)                                                                 \
  .signature = "in: " from " -> out: " to "; " properties, .format = " $in" flags "%attrs : %type(in) to %type(out)",  \
  .traits = PURE | ELEMENTWISE | CAST, .verify = (check)
#define PLAIN_CONVERSION(from, to, check) CONVERSION(from, to, "", "", check)
#define SCALING(properties, flags, check)                                                                              \
  .signature = "in: floats, scale: floats -> out: floats; " properties OPTIONAL_FASTMATH,                              \
  .format = " $in, $scale" flags FASTMATH_FORMAT "%attrs : %type(in), %type(scale) to %type(out)",                     \
  .traits = PURE | ELEMENTWISE | SAME_SHAPE, .verify = (check)

OP(arith, constant, "A number, or a tensor or vector of numbers.", .signature = "-> result: =value; value: typed",
   .format = "%attrs $value", .traits = PURE | CONSTANT, .name_value = arith_name_constant,
   .verify = arith_verify_constant);

// clang-format off
OP(arith, addi,           "Adds integers.",
   WRAPPING(COMMUTATIVE),                  .kernel = KERNEL_ADD);
OP(arith, subi,           "Subtracts integers.",
   WRAPPING(0),                            .kernel = KERNEL_SUB);
OP(arith, muli,           "Multiplies integers.",
   WRAPPING(COMMUTATIVE),                  .kernel = KERNEL_MUL, .name_value = arith_name_product);
OP(arith, shli,           "Shifts left.",
   WRAPPING(0),                            .kernel = KERNEL_SHL);
OP(arith, shrui,          "Shifts right, filling with zeros.",
   EXACT(SPECULATABLE),                    .kernel = AS_UNSIGNED(KERNEL_SHR));
OP(arith, shrsi,          "Shifts right, filling with the sign.",
   EXACT(SPECULATABLE),                    .kernel = AS_SIGNED(KERNEL_SHR));
OP(arith, divui,          "Divides unsigned integers.",
   EXACT(0), UNLESS_BY_ZERO,               .kernel = AS_UNSIGNED(KERNEL_DIV));
OP(arith, divsi,          "Divides signed integers, rounding towards zero.",
   EXACT(0), UNLESS_OVERFLOWING,           .kernel = AS_SIGNED(KERNEL_DIV));
OP(arith, ceildivui,      "Divides unsigned integers, rounding up.",
   DIVISION, UNLESS_BY_ZERO,               .kernel = AS_UNSIGNED(KERNEL_CEIL_DIV));
OP(arith, ceildivsi,      "Divides signed integers, rounding up.",
   DIVISION, UNLESS_OVERFLOWING,           .kernel = AS_SIGNED(KERNEL_CEIL_DIV));
OP(arith, floordivsi,     "Divides signed integers, rounding down.",
   DIVISION, UNLESS_OVERFLOWING,           .kernel = AS_SIGNED(KERNEL_FLOOR_DIV));
OP(arith, remui,          "The remainder of unsigned division.",
   DIVISION, UNLESS_BY_ZERO,               .kernel = AS_UNSIGNED(KERNEL_REM));
OP(arith, remsi,          "The remainder of signed division.",
   DIVISION, UNLESS_OVERFLOWING,           .kernel = AS_SIGNED(KERNEL_REM));
OP(arith, andi,           "Bitwise and.",
   INTEGER(COMMUTATIVE | IDEMPOTENT),      .kernel = KERNEL_AND);
OP(arith, ori,            "Bitwise or.",
   INTEGER(COMMUTATIVE | IDEMPOTENT),      .kernel = KERNEL_OR);
OP(arith, xori,           "Bitwise exclusive or.",
   INTEGER(COMMUTATIVE),                   .kernel = KERNEL_XOR);
OP(arith, maxsi,          "The larger of two signed integers.",
   INTEGER(COMMUTATIVE),                   .kernel = AS_SIGNED(KERNEL_MAX));
OP(arith, maxui,          "The larger of two unsigned integers.",
   INTEGER(COMMUTATIVE),                   .kernel = AS_UNSIGNED(KERNEL_MAX));
OP(arith, minsi,          "The smaller of two signed integers.",
   INTEGER(COMMUTATIVE),                   .kernel = AS_SIGNED(KERNEL_MIN));
OP(arith, minui,          "The smaller of two unsigned integers.",
   INTEGER(COMMUTATIVE),                   .kernel = AS_UNSIGNED(KERNEL_MIN));
OP(arith, addf,           "Adds floats.",
   FLOAT(COMMUTATIVE),                     .kernel = KERNEL_ADD);
OP(arith, subf,           "Subtracts floats.",
   FLOAT(0),                               .kernel = KERNEL_SUB);
OP(arith, mulf,           "Multiplies floats.",
   FLOAT(COMMUTATIVE),                     .kernel = KERNEL_MUL);
OP(arith, divf,           "Divides floats.",
   FLOAT(0),                               .kernel = KERNEL_DIV);
OP(arith, remf,           "The remainder of float division, with the dividend's sign.",
   FLOAT(0),                               .kernel = KERNEL_REM);
OP(arith, maximumf,       "The larger float; NaN if either is, and +0 above -0.",
   FLOAT(COMMUTATIVE),                     .kernel = KERNEL_MAX);
OP(arith, minimumf,       "The smaller float; NaN if either is, and -0 below +0.",
   FLOAT(COMMUTATIVE),                     .kernel = KERNEL_MIN);
OP(arith, maxnumf,        "The larger float, ignoring a NaN.",
   FLOAT(COMMUTATIVE),                     .kernel = KERNEL_MAX_NUM);
OP(arith, minnumf,        "The smaller float, ignoring a NaN.",
   FLOAT(COMMUTATIVE),                     .kernel = KERNEL_MIN_NUM);
OP(arith, mulsi_extended, "The low and high halves of a signed product.",
   WIDE_PRODUCT,                           .kernel = AS_SIGNED(KERNEL_MUL_HIGH));
OP(arith, mului_extended, "The low and high halves of an unsigned product.",
   WIDE_PRODUCT,                           .kernel = AS_UNSIGNED(KERNEL_MUL_HIGH));

OP(arith, extui,        "Widens an integer with zeros.",
   PLAIN_CONVERSION("fixed_ints", "fixed_ints", arith_verify_extension), .kernel = AS_UNSIGNED(KERNEL_CONVERT));
OP(arith, extsi,        "Widens an integer with its sign.",
   PLAIN_CONVERSION("fixed_ints", "fixed_ints", arith_verify_extension), .kernel = AS_SIGNED(KERNEL_CONVERT));
OP(arith, uitofp,       "Converts an unsigned integer to a float.",
   PLAIN_CONVERSION("fixed_ints", "floats", arith_verify_cast), .kernel = AS_UNSIGNED(KERNEL_CONVERT));
OP(arith, sitofp,       "Converts a signed integer to a float.",
   PLAIN_CONVERSION("fixed_ints", "floats", arith_verify_cast), .kernel = AS_SIGNED(KERNEL_CONVERT));
OP(arith, fptoui,       "Converts a float to an unsigned integer.",
   PLAIN_CONVERSION("floats", "fixed_ints", arith_verify_cast), .kernel = AS_UNSIGNED(KERNEL_CONVERT));
OP(arith, fptosi,       "Converts a float to a signed integer.",
   PLAIN_CONVERSION("floats", "fixed_ints", arith_verify_cast), .kernel = AS_SIGNED(KERNEL_CONVERT));
OP(arith, index_cast,   "Converts between index and a signed integer.",
   PLAIN_CONVERSION("index_castable", "index_castable", arith_verify_index_cast), .kernel = AS_SIGNED(KERNEL_CONVERT));
OP(arith, index_castui, "Converts between index and an unsigned one.",
   PLAIN_CONVERSION("index_castable", "index_castable", arith_verify_index_cast), .kernel = AS_UNSIGNED(KERNEL_CONVERT));
OP(arith, bitcast,      "Reads the same bits as another type.",
   PLAIN_CONVERSION("bit_castable", "bit_castable", arith_verify_bitcast), .kernel = KERNEL_BITCAST);
// clang-format on

OP(arith, trunci, "Keeps the low bits of an integer.",
   CONVERSION("fixed_ints", "fixed_ints", OVERFLOW_PROPERTY, OVERFLOW_FORMAT, arith_verify_truncation),
   .kernel = KERNEL_CONVERT);
OP(arith, extf, "Widens a float.",
   CONVERSION("floats", "floats", OPTIONAL_FASTMATH, FASTMATH_FORMAT, arith_verify_extension),
   .kernel = KERNEL_CONVERT);
OP(arith, truncf, "Rounds a float to a narrower type.",
   CONVERSION("floats", "floats", ROUNDING_PROPERTY OPTIONAL_FASTMATH, "{{ $roundingmode}}" FASTMATH_FORMAT,
              arith_verify_truncation),
   .kernel = KERNEL_CONVERT);
OP(arith, scaling_extf, "Widens a float and multiplies it by a power-of-two scale.",
   SCALING("", "", arith_verify_extension), .kernel = KERNEL_SCALE_UP);
OP(arith, scaling_truncf, "Divides a float by a power-of-two scale and narrows it.",
   SCALING(ROUNDING_PROPERTY, "{{ $roundingmode}}", arith_verify_truncation), .kernel = KERNEL_SCALE_DOWN);

OP(arith, negf, "Flips a float's sign.", .signature = "operand: floats -> result: =operand; " FASTMATH_PROPERTY,
   .format = " $operand" FASTMATH_FORMAT "%attrs : %type(operand)", .traits = PURE | ELEMENTWISE, .kernel = KERNEL_NEG);
OP(arith, addui_extended, "Adds unsigned integers, and gives the carry too.",
   .signature = "lhs: ints, rhs: =lhs -> sum: =lhs, overflow: bool(lhs)",
   .format = " $lhs, $rhs%attrs : %type(lhs), %type(overflow)", .traits = PURE | ELEMENTWISE | COMMUTATIVE,
   .result_name = "*", .kernel = AS_UNSIGNED(KERNEL_ADD_CARRY));
OP(arith, cmpi, "Compares integers.",
   .signature = "lhs: ints, rhs: =lhs -> result: bool(lhs); predicate: #arith.int_predicate",
   .format = " $predicate, $lhs, $rhs%attrs : %type(lhs)", .traits = PURE | ELEMENTWISE, .kernel = KERNEL_COMPARE);
OP(arith, cmpf, "Compares floats; ordered predicates are false, and unordered ones true, for a NaN.",
   .signature = "lhs: floats, rhs: =lhs -> result: bool(lhs); predicate: #arith.float_predicate, " FASTMATH_PROPERTY,
   .format = " $predicate, $lhs, $rhs" FASTMATH_FORMAT "%attrs : %type(lhs)", .traits = PURE | ELEMENTWISE,
   .kernel = KERNEL_COMPARE);
OP(arith, select, "Picks one of two values, whole or element by element.",
   .signature = "condition: like<i1>, true_value: any, false_value: =true_value -> result: =true_value",
   .parse = arith_parse_select, .print = arith_print_select, .traits = PURE | ELEMENTWISE,
   .verify = arith_verify_select, .kernel = KERNEL_SELECT);
