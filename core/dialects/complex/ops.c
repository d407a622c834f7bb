#include "dialects/arith/arith.h"
#include "index/complex.h"
#include "kernels/kernel.h"
#include "syntax/format.h"

// Whether `value` is [real, imaginary] for this type.
static bool is_pair_for(Attr value, Type type) {
  if (!term_is(value, ATTR_ARRAY) || value->count != 2 || !is_complex(type)) return false;
  for (uint32_t i = 0; i < 2; i++) {
    Attr part = value->items[i];
    if ((part->kind != ATTR_FLOAT && part->kind != ATTR_INTEGER) || part->type != type->type) return false;
  }
  return true;
}

static Op *materialize(Rewriter *rw, Attr value, Type type) {
  if (!is_pair_for(value, type)) return arith_materialize(rw, value, type);
  return BUILD(rw, &complex_constant, .types = TERMS(type), .attrs = ATTRS(NAMED("value", value)));
}

static bool verify_constant(Op *op) {
  return is_pair_for(op->props[0], result_type(op, 0)) ||
         op_error(op, "requires 'value' to be an array of two numbers of type %T", result_type(op, 0)->type);
}

// 0 for a type that cannot be cast.
static uint32_t castable_width(Type type) {
  if (is_complex(type)) return 2 * type_width(type->type);
  return is_integer(type) || is_float(type) ? type_width(type) : 0;
}

static bool verify_bitcast(Op *op) {
  Type from = operand_type(op, 0), to = result_type(op, 0);
  if (from == to) return true;
  if (!castable_width(from) || !castable_width(to))
    return op_error(op, "casts only integers, floats and complex numbers");
  if (is_complex(from) == is_complex(to))
    return op_error(op, "requires that either input or output has a complex type");
  return castable_width(from) == castable_width(to) || op_error(op, "casting bitwidths do not match");
}

static bool parse_part(Parser *p, Type part, Attr *value) {
  const char *start = p->at;
  return parse_attr_of_type(p, part, value) && ((term_is(*value, ATTR_FLOAT) && (*value)->type == part) ||
                                                parse_error(p, start, "expected a floating-point literal"));
}

// <:f32 1.0, 2.0>, and perhaps its type, which says nothing new.
static bool parse_number(Parser *p, struct Term *number) {
  Type part, stated;
  Attr *parts = TEMP(p->ctx, Attr, 2);
  const char *start = p->at;
  if (!expect(p, "<") || !parse_colon_type(p, &part)) return false;
  if (!is_float(part)) return parse_error(p, start, "the parts of a complex number attribute must be floats");
  number->type = complex_type(p->ctx, part);
  number->items = parts;
  number->count = 2;
  return parse_part(p, part, &parts[0]) && expect(p, ",") && parse_part(p, part, &parts[1]) && expect(p, ">") &&
         (!take(p, ":") || (parse_type(p, &stated) &&
                            (stated == number->type || parse_error(p, start, "expected the type %T", number->type))));
}

static void print_number(Printer *p, Term number) {
  print(p, "<:%T ", number->type->type);
  for (uint32_t i = 0; i < 2; i++) {
    print_separator(p, i);
    print_attr_without_type(p, number->items[i]);
  }
  print(p, "> : %T", number->type);
}

static bool verify_part(Op *op) {
  bool is_built = op_is(op, &complex_create);
  Type whole = is_built ? result_type(op, 0) : operand_type(op, 0),
       part = is_built ? operand_type(op, 0) : result_type(op, 0);
  return whole->type == part ||
         op_error(op, "requires the parts of %T to have type %T, not %T", whole, whole->type, part);
}

static bool infer_part(Context *ctx, OpState *state) {
  if (state->operands.count != 1 || !is_complex(state->operands.items[0]->type)) return false;
  PUSH(ctx, state->types, state->operands.items[0]->type->type);
  return true;
}

static bool parse_create(Parser *p, OpState *state) {
  Operands parts = {0};
  Type type;
  if (!parse_operands(p, &parts) || !parse_optional_attrs(p, state) || !expect(p, ":")) return false;
  const char *start = p->at;
  if (!parse_type(p, &type)) return false;
  if (!is_complex(type)) return parse_error(p, start, "expected a complex type, but got %T", type);
  PUSH(p->ctx, state->types, type);
  return resolve_operands(p, state, parts, TERMS(type->type, type->type));
}

DIALECT(complex, "Complex numbers with floating-point parts.", .uses = &arith_dialect, .materialize = materialize);

TERM(complex, number, .parse = parse_number, .print = print_number);

#define MAPPED(operation) .traits = PURE | ELEMENTWISE, .kernel = KERNEL_##operation
#define ONE_OPERAND(operation, result)                                                                                 \
  .signature = "complex: complex<float> -> result: " result "; " FASTMATH_PROPERTY,                                    \
  .format = " $complex" FASTMATH_FORMAT "%attrs : %type(complex)", MAPPED(operation)
#define UNARY(operation) ONE_OPERAND(operation, "=complex")
#define TO_REAL(operation) ONE_OPERAND(operation, "float"), .infer = infer_part, .verify = verify_part
#define BINARY(operation)                                                                                              \
  .signature = "lhs: complex<float>, rhs: =lhs -> result: =lhs; " FASTMATH_PROPERTY,                                   \
  .format = " $lhs, $rhs" FASTMATH_FORMAT "%attrs : %type(result)", MAPPED(operation)
#define TEST(operation)                                                                                                \
  .signature = "lhs: complex<float>, rhs: =lhs -> result: i1", .format = " $lhs, $rhs%attrs : %type(lhs)",             \
  MAPPED(operation)

// clang-format off
OP(complex, re,    "The real part.",                               TO_REAL(REAL));
OP(complex, im,    "The imaginary part.",                          TO_REAL(IMAG));
OP(complex, abs,   "The distance from zero.",                      TO_REAL(ABS));
OP(complex, angle, "The angle from the positive real axis.",       TO_REAL(ANGLE));
OP(complex, neg,   "Flips the sign of both parts.",                UNARY(NEG));
OP(complex, conj,  "Flips the sign of the imaginary part.",        UNARY(CONJ));
OP(complex, sign,  "The number over its distance from zero.",      UNARY(SIGN));
OP(complex, sqrt,  "The principal square root.",                   UNARY(SQRT));
OP(complex, rsqrt, "One over the principal square root.",          UNARY(RSQRT));
OP(complex, exp,   "e to the power z.",                            UNARY(EXP));
OP(complex, expm1, "exp(z) - 1, accurate near 0.",                 UNARY(EXPM1));
OP(complex, log,   "The principal logarithm.",                     UNARY(LOG));
OP(complex, log1p, "log(1 + z), accurate near 0.",                 UNARY(LOG1P));
OP(complex, sin,   "The sine.",                                    UNARY(SIN));
OP(complex, cos,   "The cosine.",                                  UNARY(COS));
OP(complex, tan,   "The tangent.",                                 UNARY(TAN));
OP(complex, tanh,  "The hyperbolic tangent.",                      UNARY(TANH));
OP(complex, add,   "Adds complex numbers.",                        BINARY(ADD));
OP(complex, sub,   "Subtracts complex numbers.",                   BINARY(SUB));
OP(complex, mul,   "Multiplies complex numbers.",                  BINARY(MUL));
OP(complex, div,   "Divides complex numbers.",                     BINARY(DIV));
OP(complex, pow,   "A complex number to the power of another.",    BINARY(POW));
OP(complex, atan2, "The two-argument inverse tangent, continued.", BINARY(ATAN2));
OP(complex, eq,    "Whether both parts are equal.",                TEST(EQUAL));
OP(complex, neq,   "Whether either part differs or is NaN.",       TEST(NOT_EQUAL));
// clang-format on

OP(complex, powi, "A complex number to the power of a signed integer.",
   .signature = "lhs: complex<float>, rhs: signless -> result: =lhs; fastmath?: #arith.fastmath",
   .format = " $lhs, $rhs" FASTMATH_FORMAT "%attrs : %type(result), %type(rhs)", MAPPED(POW | KERNEL_SIGNED));
OP(complex, create, "A complex number from its parts.",
   .signature = "real: float, imaginary: =real -> complex: complex<float>",
   .format = " $real, $imaginary%attrs : %type(complex)", .parse = parse_create, .traits = PURE,
   .kernel = KERNEL_COMPLEX, .verify = verify_part);
OP(complex, constant, "A complex number, written as its two parts.", .signature = "-> complex: complex; value: array",
   .format = " %full(value)%attrs : %type(complex)", .traits = PURE | CONSTANT, .result_name = "cst",
   .verify = verify_constant);
OP(complex, bitcast, "Reads a complex number's bits as an integer or float, or the reverse.",
   .signature = "operand: any -> result: any", .format = " $operand%attrs : %type(operand) to %type(result)",
   .traits = PURE | CAST, .kernel = KERNEL_BITCAST, .verify = verify_bitcast);
