#include "dialects/arith/arith.h"
#include "index/math.h"
#include "kernels/kernel.h"

DIALECT(math, "Mathematical functions on scalars, vectors and tensors.", .uses = &arith_dialect,
        .materialize = arith_materialize);

#define MAPPED(operation) .traits = PURE | ELEMENTWISE, .kernel = KERNEL_##operation
#define FLOATS(operation, operands, first, syntax)                                                                     \
  .signature = operands " -> result: =" first "; " FASTMATH_PROPERTY,                                                  \
  .format = syntax FASTMATH_FORMAT "%attrs : %type(result)", MAPPED(operation)
#define UNARY(operation) FLOATS(operation, "operand: floats", "operand", " $operand")
#define BINARY(operation) FLOATS(operation, "lhs: floats, rhs: =lhs", "lhs", " $lhs, $rhs")
#define INTEGER(operation)                                                                                             \
  .signature = "operand: ints -> result: =operand", .format = " $operand%attrs : %type(result)",                       \
  MAPPED(operation | KERNEL_SIGNED)
#define TEST(operation)                                                                                                \
  .signature = "operand: floats -> result: bool(operand); " FASTMATH_PROPERTY,                                         \
  .format = " $operand%attrs : %type(operand)", MAPPED(operation)

// clang-format off
OP(math, absf,      "A float without its sign.",                        UNARY(ABS));
OP(math, floor,     "Rounds down to an integer.",                       UNARY(FLOOR));
OP(math, ceil,      "Rounds up to an integer.",                         UNARY(CEIL));
OP(math, trunc,     "Rounds towards zero to an integer.",               UNARY(TRUNC));
OP(math, round,     "Rounds to the nearest integer, ties away from 0.", UNARY(ROUND_AWAY));
OP(math, roundeven, "Rounds to the nearest integer, ties to even.",     UNARY(ROUND_EVEN));
OP(math, sqrt,      "The square root.",                                 UNARY(SQRT));
OP(math, rsqrt,     "One over the square root.",                        UNARY(RSQRT));
OP(math, cbrt,      "The cube root.",                                   UNARY(CBRT));
OP(math, exp,       "e to the power x.",                                UNARY(EXP));
OP(math, exp2,      "2 to the power x.",                                UNARY(EXP2));
OP(math, expm1,     "exp(x) - 1, accurate near 0.",                     UNARY(EXPM1));
OP(math, log,       "The logarithm to base e.",                         UNARY(LOG));
OP(math, log2,      "The logarithm to base 2.",                         UNARY(LOG2));
OP(math, log10,     "The logarithm to base 10.",                        UNARY(LOG10));
OP(math, log1p,     "log(1 + x), accurate near 0.",                     UNARY(LOG1P));
OP(math, sin,       "The sine.",                                        UNARY(SIN));
OP(math, cos,       "The cosine.",                                      UNARY(COS));
OP(math, tan,       "The tangent.",                                     UNARY(TAN));
OP(math, asin,      "The inverse sine.",                                UNARY(ASIN));
OP(math, acos,      "The inverse cosine.",                              UNARY(ACOS));
OP(math, atan,      "The inverse tangent.",                             UNARY(ATAN));
OP(math, sinh,      "The hyperbolic sine.",                             UNARY(SINH));
OP(math, cosh,      "The hyperbolic cosine.",                           UNARY(COSH));
OP(math, tanh,      "The hyperbolic tangent.",                          UNARY(TANH));
OP(math, asinh,     "The inverse hyperbolic sine.",                     UNARY(ASINH));
OP(math, acosh,     "The inverse hyperbolic cosine.",                   UNARY(ACOSH));
OP(math, atanh,     "The inverse hyperbolic tangent.",                  UNARY(ATANH));
OP(math, erf,       "Gauss's error function.",                          UNARY(ERF));
OP(math, erfc,      "1 - erf(x), accurate for a large x.",              UNARY(ERFC));
OP(math, atan2,     "The angle of the point (rhs, lhs).",               BINARY(ATAN2));
OP(math, copysign,  "The first float with the sign of the second.",     BINARY(COPYSIGN));
OP(math, powf,      "A float to the power of another.",                 BINARY(POW));
OP(math, absi,      "A signed integer without its sign.",               INTEGER(ABS));
OP(math, ctlz,      "Counts the zeros above the highest set bit.",      INTEGER(LEADING_ZEROS));
OP(math, cttz,      "Counts the zeros below the lowest set bit.",       INTEGER(TRAILING_ZEROS));
OP(math, ctpop,     "Counts the set bits.",                             INTEGER(POPCOUNT));
OP(math, isnan,     "Whether a float is NaN.",                          TEST(IS_NAN));
OP(math, isinf,     "Whether a float is an infinity.",                  TEST(IS_INF));
OP(math, isfinite,  "Whether a float is neither NaN nor an infinity.",  TEST(IS_FINITE));
OP(math, isnormal,  "Whether a float is finite, not 0 and not subnormal.", TEST(IS_NORMAL));
// clang-format on

OP(math, fma, "a * b + c, rounded once.", FLOATS(FMA, "a: floats, b: =a, c: =a", "a", " $a, $b, $c"));
OP(math, clampf, "Brings a float within two bounds.",
   FLOATS(CLAMP, "value: floats, min: =value, max: =value", "value", " $value to [$min, $max]"));
OP(math, sincos, "The sine and the cosine together.",
   .signature = "operand: floats -> sin: =operand, cos: =operand; " FASTMATH_PROPERTY,
   .format = " $operand" FASTMATH_FORMAT "%attrs : %type(operand)", .result_name = "*", MAPPED(SINCOS));
OP(math, ipowi, "A signed integer to the power of another.", .signature = "lhs: ints, rhs: =lhs -> result: =lhs",
   .format = " $lhs, $rhs%attrs : %type(result)", MAPPED(POW | KERNEL_SIGNED));
OP(math, fpowi, "A float to the power of a signed integer.",
   .signature = "lhs: floats, rhs: ints -> result: =lhs; " FASTMATH_PROPERTY,
   .format = " $lhs, $rhs" FASTMATH_FORMAT "%attrs : %type(lhs), %type(rhs)", .traits = PURE | ELEMENTWISE | SAME_SHAPE,
   .kernel = KERNEL_POW | KERNEL_SIGNED);
