// What other dialects and the passes use of arith.
#pragma once

#include "index/arith.h"
#include "ir/rewriter.h"

// In the order of their numbers in MLIR.
typedef enum {
  CMPI_EQ,
  CMPI_NE,
  CMPI_SLT,
  CMPI_SLE,
  CMPI_SGT,
  CMPI_SGE,
  CMPI_ULT,
  CMPI_ULE,
  CMPI_UGT,
  CMPI_UGE
} IntPredicate;
typedef enum {
  CMPF_FALSE,
  CMPF_OEQ,
  CMPF_OGT,
  CMPF_OGE,
  CMPF_OLT,
  CMPF_OLE,
  CMPF_ONE,
  CMPF_ORD,
  CMPF_UEQ,
  CMPF_UGT,
  CMPF_UGE,
  CMPF_ULT,
  CMPF_ULE,
  CMPF_UNE,
  CMPF_UNO,
  CMPF_TRUE,
} FloatPredicate;
enum { OVERFLOW_NSW = 1, OVERFLOW_NUW = 2 };
enum {
  FAST_REASSOC = 1,
  FAST_NNAN = 2,
  FAST_NINF = 4,
  FAST_NSZ = 8,
  FAST_ARCP = 16,
  FAST_CONTRACT = 32,
  FAST_AFN = 64
};

// The predicate that holds exactly when this one does not, and the one that holds with the operands swapped.
IntPredicate negated_predicate(IntPredicate predicate);
IntPredicate swapped_predicate(IntPredicate predicate);
// Whether `value` is this integer, or a splat of it. Both are taken modulo 2^width, so true is 1 and also -1.
bool is_constant_int(const Value *value, int64_t number);
// x, if `value` is `xori x, true` of type i1 or a shape of it; else null.
Value *negated_condition(const Value *value);

// Whether poison can arise in the 64 nearest ops that compute `value`. Arguments count as well defined.
bool may_carry_poison(const Value *value);

// For the signature and format of an op with fast-math flags.
#define FASTMATH_PROPERTY "fastmath: #arith.fastmath = none"
#define FASTMATH_FORMAT "{{ fastmath$fastmath}}"

// An arith.constant, or a ub.poison for poison. Null if `value` is neither or is not of `type`. For
// Dialect.materialize.
Op *arith_materialize(Rewriter *rw, Attr value, Type type);

Value *build_constant(Rewriter *rw, Attr value);
// A number, or a splat for a shaped type, which must have a static shape.
Value *build_int(Rewriter *rw, Type type, int64_t value);
Value *build_float(Rewriter *rw, Type type, double value);
Value *build_index(Rewriter *rw, int64_t value);
Value *build_cmpi(Rewriter *rw, IntPredicate predicate, Value *left, Value *right);
Value *build_cmpf(Rewriter *rw, FloatPredicate predicate, Value *left, Value *right);
Value *build_select(Rewriter *rw, Value *condition, Value *if_true, Value *if_false);
