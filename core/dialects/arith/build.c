#include "dialects/arith/arith.h"
#include "index/ub.h"

Op *arith_materialize(Rewriter *rw, Attr value, Type type) {
  if (!value) return NULL;
  if (value->def == &ub_poison_term)
    return BUILD(rw, &ub_poison, .types = TERMS(type), .attrs = ATTRS(NAMED("value", value)));
  bool is_number = value->kind == ATTR_INTEGER || value->kind == ATTR_FLOAT;
  if (value->type != type || (!is_number && !is_elements(value)) || (is_integer(type) && !is_signless(type)))
    return NULL;
  return build_constant(rw, value)->op;
}

Value *build_constant(Rewriter *rw, Attr value) {
  return result(BUILD(rw, &arith_constant, .types = TERMS(value->type), .attrs = ATTRS(NAMED("value", value))), 0);
}

Value *build_int(Rewriter *rw, Type type, int64_t value) {
  return build_constant(rw, uniform_int_attr(rw->ctx, type, value));
}
Value *build_float(Rewriter *rw, Type type, double value) {
  return build_constant(rw, uniform_float_attr(rw->ctx, type, value));
}
Value *build_index(Rewriter *rw, int64_t value) { return build_int(rw, index_type(rw->ctx), value); }

static Value *build_comparison(Rewriter *rw, const OpDef *def, int64_t predicate, Value *left, Value *right) {
  return result(
      BUILD(rw, def, .operands = VALUES(left, right), .attrs = ATTRS(NAMED("predicate", i64_attr(rw->ctx, predicate)))),
      0);
}

Value *build_cmpi(Rewriter *rw, IntPredicate predicate, Value *left, Value *right) {
  return build_comparison(rw, &arith_cmpi, predicate, left, right);
}
Value *build_cmpf(Rewriter *rw, FloatPredicate predicate, Value *left, Value *right) {
  return build_comparison(rw, &arith_cmpf, predicate, left, right);
}

Value *build_select(Rewriter *rw, Value *condition, Value *if_true, Value *if_false) {
  return result(BUILD(rw, &arith_select, .operands = VALUES(condition, if_true, if_false)), 0);
}
