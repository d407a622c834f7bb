#include "dialects/arith/hooks.h"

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
OP(arith, addi,       "Adds integers.",                                          WRAPPING(COMMUTATIVE));
OP(arith, subi,       "Subtracts integers.",                                     WRAPPING(0));
OP(arith, muli,       "Multiplies integers.",                                    WRAPPING(COMMUTATIVE));
OP(arith, shli,       "Shifts left.",                                            WRAPPING(0));
OP(arith, shrui,      "Shifts right, filling with zeros.",                       EXACT(SPECULATABLE));
OP(arith, shrsi,      "Shifts right, filling with the sign.",                    EXACT(SPECULATABLE));
OP(arith, divui,      "Divides unsigned integers.",                              EXACT(0), UNLESS_BY_ZERO);
OP(arith, divsi,      "Divides signed integers, rounding towards zero.",         EXACT(0), UNLESS_OVERFLOWING);
OP(arith, ceildivui,  "Divides unsigned integers, rounding up.",                 DIVISION, UNLESS_BY_ZERO);
OP(arith, ceildivsi,  "Divides signed integers, rounding up.",                   DIVISION, UNLESS_OVERFLOWING);
OP(arith, floordivsi, "Divides signed integers, rounding down.",                 DIVISION, UNLESS_OVERFLOWING);
OP(arith, remui,      "The remainder of unsigned division.",                     DIVISION, UNLESS_BY_ZERO);
OP(arith, remsi,      "The remainder of signed division.",                       DIVISION, UNLESS_OVERFLOWING);
OP(arith, andi,       "Bitwise and.",                                            INTEGER(COMMUTATIVE | IDEMPOTENT));
OP(arith, ori,        "Bitwise or.",                                             INTEGER(COMMUTATIVE | IDEMPOTENT));
OP(arith, xori,       "Bitwise exclusive or.",                                   INTEGER(COMMUTATIVE));
OP(arith, maxsi,      "The larger of two signed integers.",                      INTEGER(COMMUTATIVE));
OP(arith, maxui,      "The larger of two unsigned integers.",                    INTEGER(COMMUTATIVE));
OP(arith, minsi,      "The smaller of two signed integers.",                     INTEGER(COMMUTATIVE));
OP(arith, minui,      "The smaller of two unsigned integers.",                   INTEGER(COMMUTATIVE));
OP(arith, addf,       "Adds floats.",                                            FLOAT(COMMUTATIVE));
OP(arith, subf,       "Subtracts floats.",                                       FLOAT(0));
OP(arith, mulf,       "Multiplies floats.",                                      FLOAT(COMMUTATIVE));
OP(arith, divf,       "Divides floats.",                                         FLOAT(0));
OP(arith, remf,       "The remainder of float division, with the dividend's sign.", FLOAT(0));
OP(arith, maximumf,   "The larger float; NaN if either is, and +0 above -0.",    FLOAT(COMMUTATIVE));
OP(arith, minimumf,   "The smaller float; NaN if either is, and -0 below +0.",   FLOAT(COMMUTATIVE));
OP(arith, maxnumf,    "The larger float, ignoring a NaN.",                       FLOAT(COMMUTATIVE));
OP(arith, minnumf,    "The smaller float, ignoring a NaN.",                      FLOAT(COMMUTATIVE));
OP(arith, mulsi_extended, "The low and high halves of a signed product.",        WIDE_PRODUCT);
OP(arith, mului_extended, "The low and high halves of an unsigned product.",     WIDE_PRODUCT);

OP(arith, extui,        "Widens an integer with zeros.",                 PLAIN_CONVERSION("fixed_ints", "fixed_ints", arith_verify_extension));
OP(arith, extsi,        "Widens an integer with its sign.",              PLAIN_CONVERSION("fixed_ints", "fixed_ints", arith_verify_extension));
OP(arith, uitofp,       "Converts an unsigned integer to a float.",      PLAIN_CONVERSION("fixed_ints", "floats", arith_verify_cast));
OP(arith, sitofp,       "Converts a signed integer to a float.",         PLAIN_CONVERSION("fixed_ints", "floats", arith_verify_cast));
OP(arith, fptoui,       "Converts a float to an unsigned integer.",      PLAIN_CONVERSION("floats", "fixed_ints", arith_verify_cast));
OP(arith, fptosi,       "Converts a float to a signed integer.",         PLAIN_CONVERSION("floats", "fixed_ints", arith_verify_cast));
OP(arith, index_cast,   "Converts between index and a signed integer.",  PLAIN_CONVERSION("index_castable", "index_castable", arith_verify_index_cast));
OP(arith, index_castui, "Converts between index and an unsigned one.",   PLAIN_CONVERSION("index_castable", "index_castable", arith_verify_index_cast));
OP(arith, bitcast,      "Reads the same bits as another type.",          PLAIN_CONVERSION("bit_castable", "bit_castable", arith_verify_bitcast));
// clang-format on

OP(arith, trunci, "Keeps the low bits of an integer.",
   CONVERSION("fixed_ints", "fixed_ints", OVERFLOW_PROPERTY, OVERFLOW_FORMAT, arith_verify_truncation));
OP(arith, extf, "Widens a float.",
   CONVERSION("floats", "floats", OPTIONAL_FASTMATH, FASTMATH_FORMAT, arith_verify_extension));
OP(arith, truncf, "Rounds a float to a narrower type.",
   CONVERSION("floats", "floats", ROUNDING_PROPERTY OPTIONAL_FASTMATH, "{{ $roundingmode}}" FASTMATH_FORMAT,
              arith_verify_truncation));
OP(arith, scaling_extf, "Widens a float and multiplies it by a power-of-two scale.",
   SCALING("", "", arith_verify_extension));
OP(arith, scaling_truncf, "Divides a float by a power-of-two scale and narrows it.",
   SCALING(ROUNDING_PROPERTY, "{{ $roundingmode}}", arith_verify_truncation));

OP(arith, negf, "Flips a float's sign.", .signature = "operand: floats -> result: =operand; " FASTMATH_PROPERTY,
   .format = " $operand" FASTMATH_FORMAT "%attrs : %type(operand)", .traits = PURE | ELEMENTWISE);
OP(arith, addui_extended, "Adds unsigned integers, and gives the carry too.",
   .signature = "lhs: ints, rhs: =lhs -> sum: =lhs, overflow: bool(lhs)",
   .format = " $lhs, $rhs%attrs : %type(lhs), %type(overflow)", .traits = PURE | ELEMENTWISE | COMMUTATIVE,
   .result_name = "*");
OP(arith, cmpi, "Compares integers.",
   .signature = "lhs: ints, rhs: =lhs -> result: bool(lhs); predicate: #arith.int_predicate",
   .format = " $predicate, $lhs, $rhs%attrs : %type(lhs)", .traits = PURE | ELEMENTWISE);
OP(arith, cmpf, "Compares floats; ordered predicates are false, and unordered ones true, for a NaN.",
   .signature = "lhs: floats, rhs: =lhs -> result: bool(lhs); predicate: #arith.float_predicate, " FASTMATH_PROPERTY,
   .format = " $predicate, $lhs, $rhs" FASTMATH_FORMAT "%attrs : %type(lhs)", .traits = PURE | ELEMENTWISE);
OP(arith, select, "Picks one of two values, whole or element by element.",
   .signature = "condition: like<i1>, true_value: any, false_value: =true_value -> result: =true_value",
   .parse = arith_parse_select, .print = arith_print_select, .traits = PURE | ELEMENTWISE,
   .verify = arith_verify_select);
