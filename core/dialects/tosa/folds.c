// TOSA's folds. As in MLIR, arithmetic folds only on splats; --tosa-layerwise-constant-fold does more.
#include "dialects/tosa/shapes.h"
#include "run/constant_fold.h"

// An operand stands for the result only if the types agree.
static bool fold_to_same(Folder *folder, const Op *op, Value *value) {
  return value->type == result_type(op, 0) && fold_to_value(folder, value);
}

// The result as a splat of a number, or of another splat's element.
static bool fold_to_splat(Folder *folder, const Op *op, Attr value) {
  Type type = result_type(op, 0);
  return value && element_type(value->type) == element_type(type) &&
         fold_to_constant(folder, uniform_attr(folder->ctx, type, value->data));
}

static Attr splat_value(Folder *folder, uint32_t index) { return uniform_value(folder->ctx, folder->constants[index]); }

static bool is_int_splat(Folder *folder, uint32_t index, int64_t wanted) {
  int64_t value;
  return match_uniform_int(folder->constants[index], &value) && value == wanted;
}

static bool is_float_splat(Folder *folder, uint32_t index, double wanted) {
  Attr value = splat_value(folder, index);
  return term_is(value, ATTR_FLOAT) && type_width(value->type) <= 64 && attr_double(value) == wanted;
}

// Whether the result has the sizes of operand `kept` however its dynamic ones turn out: `other` cannot stretch it.
static bool keeps_sizes(const Op *op, uint32_t kept, uint32_t other) {
  Type type = operand_type(op, kept), other_type = operand_type(op, other);
  if (has_static_shape(result_type(op, 0))) return true;
  if (!is_ranked(other_type) || (is_ranked(type) && type_rank(type) != type_rank(other_type))) return false;
  for (uint32_t i = 0; i < type_rank(other_type); i++)
    if (type_dim(other_type, i) != 1 && (!is_ranked(type) || type_dim(type, i) == DYNAMIC)) return false;
  return true;
}

static bool fold_to_operand(Folder *folder, const Op *op, uint32_t kept) {
  return is_ranked(result_type(op, 0)) && keeps_sizes(op, kept, !kept) && fold_to_same(folder, op, operand(op, kept));
}

static bool fold_splats(Folder *folder, const Op *op, uint16_t kernel) {
  Type element = element_type(result_type(op, 0));
  Terms values = TERMS(splat_value(folder, 0), op->operand_count > 1 ? splat_value(folder, 1) : NULL);
  values.count = kernel_arity(kernel);
  return is_scalar_number(element) && fold_to_splat(folder, op, compute_constant(folder->ctx, kernel, element, values));
}

// The specification lets a sum that is zero have either sign.
FOLD(tosa_add_zero, tosa_add, tosa_sub) {
  for (uint32_t zero = 2; zero-- > op_is(op, &tosa_sub);)
    if ((is_int_splat(folder, zero, 0) || is_float_splat(folder, zero, 0)) && fold_to_operand(folder, op, !zero))
      return true;
  return false;
}

FOLD(tosa_divide_trivially, tosa_intdiv) {
  if (operand_type(op, 0) != operand_type(op, 1)) return false;
  if (is_int_splat(folder, 0, 0)) return fold_to_splat(folder, op, splat_value(folder, 0));
  return is_int_splat(folder, 1, 1) && fold_to_operand(folder, op, 0);
}

FOLD(tosa_equal_to_itself, tosa_equal) {
  return operand(op, 0) == operand(op, 1) && is_integer(element_type(operand_type(op, 0))) &&
         fold_to_splat(folder, op, bool_attr(folder->ctx, true));
}

FOLD(tosa_cast_to_same, tosa_cast) { return fold_to_same(folder, op, operand(op, 0)); }

FOLD(tosa_splats, tosa_add, tosa_sub, tosa_intdiv, tosa_equal, tosa_greater, tosa_greater_equal, tosa_cast,
     tosa_reciprocal) {
  return fold_splats(folder, op, op->info->def->kernel);
}

// A float times 0 may be NaN, so that stays.
FOLD(tosa_mul, tosa_mul) {
  Type element = element_type(result_type(op, 0));
  int64_t shift = 0, a, b;
  if (is_int(element, 32) && (!tosa_constant_scalar(operand(op, 2), &shift) || shift < 0 || shift > 63)) return false;
  for (uint32_t i = 0; i < 2; i++) {
    if (operand_type(op, !i) != result_type(op, 0)) continue;
    if (is_int_splat(folder, i, 0) && fold_to_splat(folder, op, splat_value(folder, i))) return true;
    if ((is_int_splat(folder, i, 1ull << shift) || is_float_splat(folder, i, 1)) && fold_to_operand(folder, op, !i))
      return true;
  }
  if (!is_integer(element) || type_width(element) > 64) return fold_splats(folder, op, KERNEL_MUL);
  return match_uniform_int(folder->constants[0], &a) && match_uniform_int(folder->constants[1], &b) &&
         fold_to_splat(folder, op, int_attr(folder->ctx, element, tosa_scale(a, b, shift, false)));
}

FOLD(tosa_abs_twice, tosa_abs) {
  return defined_by(operand(op, 0), &tosa_abs) && fold_to_same(folder, op, operand(op, 0));
}

static bool has_no_zero_points(const Op *negate) {
  int64_t from, to;
  return tosa_constant_scalar(operand(negate, 1), &from) && tosa_constant_scalar(operand(negate, 2), &to) && !from &&
         !to;
}

// Narrow integers saturate, so that their minimum does not come back.
FOLD(tosa_negate_twice, tosa_negate) {
  Op *inner = defined_by(operand(op, 0), &tosa_negate);
  Type element = tosa_element(result(op, 0));
  return inner && (is_float(element) || type_width(element) > 16) && has_no_zero_points(op) &&
         has_no_zero_points(inner) && fold_to_same(folder, op, operand(inner, 0));
}

// Only where nothing broadcasts.
FOLD(tosa_select, tosa_select) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!has_static_shape(operand_type(op, i)) ||
        !ints_equal(type_shape(operand_type(op, i)), type_shape(operand_type(op, 0))))
      return false;
  return (operand(op, 1) == operand(op, 2) || splat_value(folder, 0)) &&
         fold_to_same(folder, op, operand(op, is_int_splat(folder, 0, 0) ? 2 : 1));
}

static bool has_unit_axis(const Op *op) {
  return is_ranked(operand_type(op, 0)) && type_dim(operand_type(op, 0), tosa_int_prop(op, "axis")) == 1;
}

FOLD(tosa_argmax_of_one, tosa_argmax) {
  return has_static_shape(operand_type(op, 0)) && has_unit_axis(op) &&
         fold_to_constant(folder, uniform_int_attr(folder->ctx, result_type(op, 0), 0));
}

FOLD(tosa_moved_splat, tosa_reverse, tosa_transpose) { return fold_to_splat(folder, op, splat_value(folder, 0)); }

FOLD(tosa_unit_axis, tosa_reduce_all, tosa_reduce_any, tosa_reduce_max, tosa_reduce_min, tosa_reduce_product,
     tosa_reduce_sum, tosa_reverse) {
  return has_unit_axis(op) && fold_to_same(folder, op, operand(op, 0));
}

static bool is_uniform_shape(const Value *shape, int64_t wanted) {
  Ints sizes;
  if (!tosa_constant_shape(shape, &sizes)) return false;
  for (uint32_t i = 0; i < sizes.count; i++)
    if (sizes.items[i] != wanted) return false;
  return true;
}

FOLD(tosa_pad_nothing, tosa_pad) {
  return is_uniform_shape(operand(op, 1), 0) && fold_to_same(folder, op, operand(op, 0));
}
FOLD(tosa_tile_once, tosa_tile) {
  return is_uniform_shape(operand(op, 1), 1) && fold_to_same(folder, op, operand(op, 0));
}

// Bilinear sampling scales integers, and lets a float's infinite neighbour make it NaN.
FOLD(tosa_resize_alike, tosa_resize) {
  Ints scale;
  if (tosa_int_prop(op, "mode") == TOSA_BILINEAR &&
      (is_float(tosa_element(result(op, 0))) || !is_uniform_shape(operand(op, 1), 1)))
    return false;
  return tosa_constant_shape(operand(op, 1), &scale) && scale.items[0] == scale.items[1] &&
         scale.items[2] == scale.items[3] && is_uniform_shape(operand(op, 2), 0) &&
         is_uniform_shape(operand(op, 3), 0) && fold_to_same(folder, op, operand(op, 0));
}

FOLD(tosa_transpose_nothing, tosa_transpose) {
  Ints order = tosa_ints_prop(op, "perms");
  for (uint32_t i = 0; i < order.count; i++)
    if (order.items[i] != i) return false;
  return fold_to_same(folder, op, operand(op, 0));
}

// A constant with other users is not copied.
FOLD(tosa_reshape, tosa_reshape) {
  Type type = result_type(op, 0);
  Attr constant = folder->constants[0];
  Op *inner = defined_by(operand(op, 0), &tosa_reshape);
  if (!is_ranked(type) || !is_ranked(operand_type(op, 0))) return false;
  if (dynamic_count(type_shape(type)) < 2 && fold_to_same(folder, op, operand(op, 0))) return true;
  if (inner) {
    use_set(&op->operands[0], operand(inner, 0));
    if (!tosa_shape_fault(op)) return true;
    use_set(&op->operands[0], result(inner, 0));
  }
  if (is_splat(constant)) return fold_to_splat(folder, op, constant);
  return term_is(constant, ATTR_DENSE) && element_type(constant->type) == element_type(type) &&
         element_count(type) == element_count(constant->type) && has_one_use(operand(op, 0)) && folder->constants[1] &&
         fold_to_constant(folder, dense_attr(folder->ctx, type, constant->data));
}

FOLD(tosa_slice, tosa_slice) {
  Type whole = operand_type(op, 0);
  Attr constant = folder->constants[0];
  Ints start;
  if (!is_ranked(whole)) return false;
  if (has_static_shape(whole) && fold_to_same(folder, op, operand(op, 0))) return true;
  if (is_splat(constant)) return fold_to_splat(folder, op, constant);
  if (!term_is(constant, ATTR_DENSE) || element_count(result_type(op, 0)) != 1 ||
      !tosa_constant_shape(operand(op, 1), &start))
    return false;
  int64_t position = 0;
  for (uint32_t i = 0; i < start.count; i++) {
    if (start.items[i] < 0 || start.items[i] >= type_dim(whole, i)) return false;
    position = position * type_dim(whole, i) + start.items[i];
  }
  return fold_to_splat(folder, op,
                       element_attr(folder->ctx, element_type(constant->type), dense_element(constant, position)));
}

// Takes in the operands of concats along the same axis. The bound keeps concat(x, x) from doubling without end.
FOLD(tosa_concat_concats, tosa_concat) {
  enum { MOST_OPERANDS = 1024 };
  Values parts = {0};
  bool has_merged = false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Op *inner = defined_by(operand(op, i), &tosa_concat);
    bool merges = inner && inner != op && inner->props[0] == op->props[0] &&
                  parts.count + inner->operand_count + op->operand_count - i <= MOST_OPERANDS;
    PUSH_ALL(folder->ctx, parts, merges ? op_operands(inner) : VALUES(operand(op, i)));
    has_merged |= merges;
  }
  if (has_merged) op_set_operands(op, parts);
  return has_merged;
}
