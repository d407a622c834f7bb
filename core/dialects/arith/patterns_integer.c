#include "dialects/arith/hooks.h"
#include "run/constant_fold.h"

static Attr integer_of(const Value *value) {
  Attr constant = constant_of(value);
  return term_is(constant, ATTR_INTEGER) ? constant : NULL;
}

static bool replace_with_wrapping(Rewriter *rw, Op *op, const OpDef *def, Value *left, Value *right, int64_t flags) {
  Attr attr = enum_attr(rw->ctx, &arith_overflow_term, flags, false);
  return rw_replace_op(rw, op,
                       BUILD(rw, def, .operands = VALUES(left, right), .attrs = ATTRS(NAMED("overflowFlags", attr))));
}

static int64_t shared_flags(const Op *op, const Op *inner) {
  return attr_int(op->props[0]) & attr_int(inner->props[0]);
}

// Combines two constants, and drops each promise that doing so would itself break: the merged op computes the same
// number as the pair only if this step does not wrap.
static Value *combine(Rewriter *rw, uint16_t kernel, Attr a, Attr b, int64_t *flags) {
  for (int promise = PROMISE_NSW; promise <= PROMISE_NUW; promise++)
    if ((*flags & promise) &&
        !compute_constant_with(rw->ctx, (KernelSpec){kernel, .promises = promise}, a->type, TERMS(a, b)))
      *flags &= ~promise;
  return build_constant(rw, compute_constant(rw->ctx, kernel, a->type, TERMS(a, b)));
}

// An addition or subtraction with one constant: x + c, x - c or c - x.
typedef struct {
  Value *variable;
  Attr constant;
  bool subtracts_constant, subtracts_variable;
} Offset;

static bool match_offset(const Op *op, uint32_t constant_side, Offset *offset) {
  bool subtracts = op_is(op, &arith_subi);
  if (!subtracts && (!op_is(op, &arith_addi) || constant_side == 0)) return false;
  *offset = (Offset){operand(op, 1 - constant_side), integer_of(operand(op, constant_side)),
                     subtracts && constant_side == 1, subtracts && constant_side == 0};
  return offset->constant;
}

static bool merge_offsets(Rewriter *rw, Op *op, Offset outer, Offset inner) {
  int64_t flags = shared_flags(op, outer.variable->op);
  bool subtracts_first = inner.subtracts_constant != outer.subtracts_variable,
       subtracts_second = outer.subtracts_constant;
  Attr first = inner.constant, second = outer.constant;
  Value *constant = subtracts_first == subtracts_second ? combine(rw, KERNEL_ADD, first, second, &flags)
                    : subtracts_first                   ? combine(rw, KERNEL_SUB, second, first, &flags)
                                                        : combine(rw, KERNEL_SUB, first, second, &flags);
  if (inner.subtracts_variable != outer.subtracts_variable)
    return replace_with_wrapping(rw, op, &arith_subi, constant, inner.variable, flags);
  return replace_with_wrapping(rw, op, subtracts_first && subtracts_second ? &arith_subi : &arith_addi, inner.variable,
                               constant, flags);
}

// (x + a) - b = x + (a - b), in all its sign variants
PATTERN(merge_constant_offsets, "Two constants that are added or subtracted in turn become one.", arith_addi,
        arith_subi) {
  Offset outer, inner;
  if (!match_offset(op, 1, &outer) && !match_offset(op, 0, &outer)) return false;
  const Op *earlier = defining_op(outer.variable);
  return (match_offset(earlier, 1, &inner) || match_offset(earlier, 0, &inner)) && merge_offsets(rw, op, outer, inner);
}

// x + y * -1 = x - y
PATTERN(add_negated, "Adding a value times -1 is subtracting it.", arith_addi) {
  for (uint32_t side = 2; side--;) {
    const Op *product = defined_by(operand(op, side), &arith_muli);
    if (product && is_constant_int(operand(product, 1), -1))
      return replace_with_wrapping(rw, op, &arith_subi, operand(op, 1 - side), operand(product, 0), 0);
  }
  return false;
}

// (a - b) - a = 0 - b
PATTERN(subtract_own_minuend, "Subtracting a from a - b leaves -b.", arith_subi) {
  const Op *inner = defined_by(operand(op, 0), &arith_subi);
  Attr zero = inner && operand(inner, 0) == operand(op, 1) ? uniform_int_attr(rw->ctx, result_type(op, 0), 0) : NULL;
  if (!zero) return false;
  int64_t flags = shared_flags(op, inner);
  return replace_with_wrapping(rw, op, &arith_subi, build_constant(rw, zero), operand(inner, 1), flags);
}

// (x * a) * b = x * (a * b)
PATTERN(merge_constant_factors, "Two constant factors become one.", arith_muli) {
  const Op *inner = defined_by(operand(op, 0), &arith_muli);
  Attr first = inner ? integer_of(operand(inner, 1)) : NULL, second = integer_of(operand(op, 1));
  if (!first || !second) return false;
  int64_t flags = shared_flags(op, inner);
  Value *factor = combine(rw, KERNEL_MUL, first, second, &flags);
  return replace_with_wrapping(rw, op, &arith_muli, operand(inner, 0), factor, flags);
}

// The high half of x * 1 is x's sign. In i1, 1 is -1.
PATTERN(wide_product_by_one, "The signed product with 1 is the value, with its sign as the high half.",
        arith_mulsi_extended) {
  Value *value = operand(op, 0);
  Type element = element_type(value->type);
  if (!result(op, 1)->uses || !is_integer(element) || type_width(element) < 2 || !is_constant_int(operand(op, 1), 1))
    return false;
  Value *is_negative = build_cmpi(rw, CMPI_SLT, value, build_int(rw, value->type, 0));
  return rw_replace(rw, op, VALUES(value, build_cast(rw, &arith_extsi, is_negative, value->type)));
}

PATTERN(unused_high_half, "With its second result unused, it is a plain addition or multiplication.",
        arith_addui_extended, arith_mulsi_extended, arith_mului_extended) {
  if (result(op, 1)->uses) return false;
  const OpDef *plain = op_is(op, &arith_addui_extended) ? &arith_addi : &arith_muli;
  return rw_replace(rw, op, VALUES(build_binary(rw, plain, operand(op, 0), operand(op, 1)), NULL));
}

// !(a < b) = a >= b
PATTERN(negate_comparison, "The negation of a comparison is the opposite comparison.", arith_xori) {
  const Op *test = defined_by(operand(op, 0), &arith_cmpi);
  if (!test || !attr_is_int(integer_of(operand(op, 1)), 1)) return false;
  return rw_replace_one(
      rw, op, build_cmpi(rw, negated_predicate(attr_int(test->props[0])), operand(test, 0), operand(test, 1)));
}

// ext(a) & ext(b) = ext(a & b); ext(a) == ext(b) is a == b
PATTERN(work_before_extending, "Where both operands are extended alike, the op can work on the narrow values.",
        arith_andi, arith_ori, arith_xori, arith_cmpi) {
  const Op *left = defining_op(operand(op, 0)), *right = defining_op(operand(op, 1));
  if (!(op_is(left, &arith_extui) || op_is(left, &arith_extsi)) || !op_is(right, left->info->def) ||
      operand_type(left, 0) != operand_type(right, 0))
    return false;
  if (op_is(op, &arith_cmpi))
    return attr_int(op->props[0]) <= CMPI_NE &&
           rw_replace_one(rw, op, build_cmpi(rw, attr_int(op->props[0]), operand(left, 0), operand(right, 0)));
  Value *narrow = build_binary(rw, op->info->def, operand(left, 0), operand(right, 0));
  return rw_replace_one(rw, op, build_cast(rw, left->info->def, narrow, result_type(op, 0)));
}
