// The target's index may have 32 or 64 bits, so a constant is folded only where both give the same answer.
#include "dialects/arith/arith.h"
#include "index/index.h"
#include "run/constant_fold.h"

static Attr on_32_bits(Context *ctx, Attr constant) {
  if (!term_is(constant, ATTR_INTEGER)) return NULL;
  return is_index(constant->type) ? int_attr(ctx, int_type(ctx, 32), attr_int(constant)) : constant;
}

// What `op` gives for these operands on every target, or null.
static Attr portable_result(Op *op, Attr left, Attr right) {
  Context *ctx = op_context(op);
  if (!left || !right) return NULL;
  KernelSpec spec = op_kernel_spec(op, 0);
  Attr wide = compute_constant_with(ctx, spec, result_type(op, 0), TERMS(left, right));
  Attr expected = on_32_bits(ctx, wide);
  if (!expected) return NULL;
  Attr narrow = compute_constant_with(ctx, spec, expected->type, TERMS(on_32_bits(ctx, left), on_32_bits(ctx, right)));
  return narrow == expected ? wide : NULL;
}

FOLD(index_constants, index_add, index_sub, index_mul, index_divs, index_divu, index_ceildivs, index_ceildivu,
     index_floordivs, index_rems, index_remu, index_maxs, index_maxu, index_mins, index_minu, index_shl, index_shrs,
     index_shru, index_and, index_or, index_xor, index_casts, index_castu, index_cmp) {
  return fold_to_constant(folder, portable_result(op, folder->constants[0], folder->constants[op->operand_count - 1]));
}

static bool is_number(Attr constant, int64_t number) {
  return term_is(constant, ATTR_INTEGER) && attr_int(constant) == number;
}

FOLD(index_identity, index_add, index_sub, index_mul) {
  bool is_product = op_is(op, &index_mul);
  if (is_number(folder->constants[1], is_product)) return fold_to_value(folder, operand(op, 0));
  return is_product && is_number(folder->constants[1], 0) && fold_to_constant(folder, folder->constants[1]);
}

// The orders that max(x, bound) or min(x, bound) can have to `other`, when all have `width` bits.
static uint8_t possible_orders(uint16_t kernel, uint32_t width, int64_t bound, int64_t other, bool compares_signed) {
  // Flipping the sign bit turns signed order into unsigned.
  uint64_t all = zero_extend(UINT64_MAX, width), sign = all ^ (all >> 1);
  uint64_t own_flip = kernel & KERNEL_SIGNED ? sign : 0, flip = compares_signed ? sign : 0;
  uint64_t limit = ((uint64_t)bound & all) ^ own_flip, value = ((uint64_t)other & all) ^ flip;
  bool is_maximum = (kernel & ~KERNEL_MODIFIERS) == KERNEL_MAX;
  uint64_t low = (is_maximum ? limit : 0) ^ own_flip ^ flip, high = (is_maximum ? all : limit) ^ own_flip ^ flip;
  if (own_flip != flip && ((low ^ high) & sign)) low = 0, high = all;
  return (low < value ? ORDER_LESS : 0) | (low <= value && value <= high ? ORDER_EQUAL : 0) |
         (high > value ? ORDER_GREATER : 0);
}

// cmp(x, x), and cmp(max(x, a), b) where the bound decides it.
FOLD(index_known_order, index_cmp) {
  KernelSpec spec = op_kernel_spec(op, 0);
  uint8_t possible = operand(op, 0) == operand(op, 1) ? ORDER_EQUAL : 0;
  Op *extreme = defining_op(operand(op, 0));
  int64_t bound, other;
  if ((op_is(extreme, &index_maxs) || op_is(extreme, &index_maxu) || op_is(extreme, &index_mins) ||
       op_is(extreme, &index_minu)) &&
      match_constant_int(operand(extreme, 1), &bound) && match_uniform_int(folder->constants[1], &other)) {
    uint16_t kernel = extreme->info->def->kernel;
    bool is_equality = attr_int(op->props[0]) <= CMPI_NE;
    for (uint32_t width = 32; width <= 64; width *= 2)
      possible |= possible_orders(kernel, width, bound, other, (is_equality ? kernel : spec.kernel) & KERNEL_SIGNED);
  }
  uint8_t holding = possible & spec.orders;
  return possible && (!holding || holding == possible) && fold_to_constant(folder, bool_attr(folder->ctx, holding));
}

PATTERN(index_merge_constants, "Combines the constants of (x op a) op b into x op (a op b).", index_add, index_mul,
        index_maxs, index_maxu, index_mins, index_minu, index_and, index_or, index_xor) {
  Op *inner = defined_by(operand(op, 0), op->info->def);
  Attr merged = inner ? portable_result(op, constant_of(operand(op, 1)), constant_of(operand(inner, 1))) : NULL;
  if (!merged) return false;
  Value *constant = materialize_constant(rw, &index_dialect, merged, merged->type);
  return rw_replace_one(rw, op, build_binary(rw, op->info->def, operand(inner, 0), constant));
}

// Only for equality: a difference may wrap, so its sign does not order its operands.
PATTERN(index_compare_difference, "x - y is zero just when x equals y.", index_cmp) {
  bool is_zero_first = !is_constant_int(operand(op, 1), 0);
  Op *difference = defined_by(operand(op, is_zero_first), &index_sub);
  if (!difference || !is_constant_int(operand(op, !is_zero_first), 0) || attr_int(op->props[0]) > CMPI_NE) return false;
  Values operands = VALUES(operand(difference, is_zero_first), operand(difference, !is_zero_first));
  return rw_replace_op(rw, op,
                       BUILD(rw, &index_cmp, .operands = operands, .attrs = ATTRS(NAMED("pred", op->props[0]))));
}
