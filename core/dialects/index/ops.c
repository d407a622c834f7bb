#include "index/index.h"
#include "ir/rewriter.h"
#include "kernels/kernel.h"

static Op *materialize(Rewriter *rw, Attr value, Type type) {
  if (value->kind != ATTR_INTEGER || value->type != type || (!is_index(type) && !is_int(type, 1))) return NULL;
  return BUILD(rw, is_index(type) ? &index_constant : &index_bool__constant, .attrs = ATTRS(NAMED("value", value)));
}

static void name_constant(Op *op, Value *value, Text *name) {
  int64_t number = attr_int(op->props[0]);
  text_add(name, is_index(value->type) ? "idx" : number ? "true" : "false");
  if (is_index(value->type)) text_int(name, number);
}

static bool verify_cast(Op *op) {
  return is_index(operand_type(op, 0)) != is_index(result_type(op, 0)) ||
         op_error(op, "operand type %T and result type %T are cast incompatible", operand_type(op, 0),
                  result_type(op, 0));
}

DIALECT(index, "Arithmetic on index values, whose folds hold on 32-bit and 64-bit targets alike.",
        .materialize = materialize);

TERM(index, cmp_predicate, .enumeration = {"eq ne slt sle sgt sge ult ule ugt uge"}, .is_bare = true);

#define BINARY(operation, signedness, op_traits)                                                                       \
  .signature = "lhs: index, rhs: index -> result: index", .format = " $lhs, $rhs%attrs", .traits = (op_traits),        \
  .kernel = KERNEL_##operation | KERNEL_##signedness
#define CONVERSION(signedness)                                                                                         \
  .signature = "input: integer|index -> output: integer|index",                                                        \
  .format = " $input%attrs : %type(input) to %type(output)", .traits = PURE, .verify = verify_cast,                    \
  .kernel = KERNEL_CONVERT | KERNEL_##signedness

// clang-format off
OP(index, add,       "Adds indices.",                                  BINARY(ADD,       SIGNED,   PURE | COMMUTATIVE));
OP(index, sub,       "Subtracts indices.",                             BINARY(SUB,       SIGNED,   PURE));
OP(index, mul,       "Multiplies indices.",                            BINARY(MUL,       SIGNED,   PURE | COMMUTATIVE));
OP(index, divs,      "Divides signed indices, rounding towards zero.", BINARY(DIV,       SIGNED,   NO_EFFECT));
OP(index, divu,      "Divides unsigned indices.",                      BINARY(DIV,       UNSIGNED, NO_EFFECT));
OP(index, ceildivs,  "Divides signed indices, rounding up.",           BINARY(CEIL_DIV,  SIGNED,   NO_EFFECT));
OP(index, ceildivu,  "Divides unsigned indices, rounding up.",         BINARY(CEIL_DIV,  UNSIGNED, NO_EFFECT));
OP(index, floordivs, "Divides signed indices, rounding down.",         BINARY(FLOOR_DIV, SIGNED,   NO_EFFECT));
OP(index, rems,      "The remainder of signed division.",              BINARY(REM,       SIGNED,   NO_EFFECT));
OP(index, remu,      "The remainder of unsigned division.",            BINARY(REM,       UNSIGNED, NO_EFFECT));
OP(index, maxs,      "The larger of two signed indices.",              BINARY(MAX,       SIGNED,   PURE | COMMUTATIVE));
OP(index, maxu,      "The larger of two unsigned indices.",            BINARY(MAX,       UNSIGNED, PURE | COMMUTATIVE));
OP(index, mins,      "The smaller of two signed indices.",             BINARY(MIN,       SIGNED,   PURE | COMMUTATIVE));
OP(index, minu,      "The smaller of two unsigned indices.",           BINARY(MIN,       UNSIGNED, PURE | COMMUTATIVE));
OP(index, shl,       "Shifts left.",                                   BINARY(SHL,       UNSIGNED, PURE));
OP(index, shrs,      "Shifts right, filling with the sign.",           BINARY(SHR,       SIGNED,   PURE));
OP(index, shru,      "Shifts right, filling with zeros.",              BINARY(SHR,       UNSIGNED, PURE));
OP(index, and,       "Bitwise and.",                                   BINARY(AND,       UNSIGNED, PURE | COMMUTATIVE));
OP(index, or,        "Bitwise or.",                                    BINARY(OR,        UNSIGNED, PURE | COMMUTATIVE));
OP(index, xor,       "Bitwise exclusive or.",                          BINARY(XOR,       UNSIGNED, PURE | COMMUTATIVE));
OP(index, casts,     "Converts to or from index, keeping the sign.",   CONVERSION(SIGNED));
OP(index, castu,     "Converts to or from index, filling with zeros.", CONVERSION(UNSIGNED));
// clang-format on

OP(index, cmp, "Compares indices.", .signature = "lhs: index, rhs: index -> result: i1; pred: #index.cmp_predicate",
   .format = " $pred($lhs, $rhs)%attrs", .traits = PURE, .kernel = KERNEL_COMPARE);
OP(index, sizeof, "The width of index on the target, in bits.", .signature = "-> result: index", .format = "%attrs",
   .traits = PURE);
OP(index, constant, "An index.", .signature = "-> result: index; value: index", .format = "%attrs $value",
   .traits = PURE | CONSTANT, .name_value = name_constant);
OP(index, bool__constant, "True or false, as a comparison folds to.", .signature = "-> result: i1; value: bool",
   .format = "%attrs $value", .traits = PURE | CONSTANT, .name_value = name_constant);
