// The rules of the ops that give a !tosa.shape. Each works out the shape's contents, so it is also the op's meaning.
#include "dialects/tosa/hooks.h"

bool tosa_const_shape_value(ShapeQuery *q) {
  Type values = q->op->props[0]->type;
  int64_t rank = result_type(q->op, 0)->number, count = element_count(values);
  if (type_rank(values) != 1) return shape_error(q, "expect elements in attribute values with rank 1");
  if (count != rank && (rank || count != 1))
    return shape_error(q, "expect number of elements in attribute values (%D) to be equal to the rank (%D)", count,
                       rank);
  return true;
}

bool tosa_dim_value(ShapeQuery *q) {
  int64_t *out = ranked_result(q, 0, 1), axis;
  if (!q->in[0].is_ranked) return true;
  if (!check_axis(q, q->in[0].sizes.count, &axis)) return false;
  *out = size_in(q, 0, axis);
  return true;
}

// DYNAMIC where the operation is not defined.
static int64_t compute_size(const OpDef *def, int64_t a, int64_t b) {
  if (a == DYNAMIC || b == DYNAMIC) return DYNAMIC;
  if (def == &tosa_add_shape) return static_add(a, b);
  if (def == &tosa_sub_shape) return size_sub(a, b);
  if (def == &tosa_mul_shape) return static_mul(a, b);
  if (def == &tosa_max_shape) return MAX(a, b);
  if (def == &tosa_min_shape) return MIN(a, b);
  if (def == &tosa_exp2_shape) return a >= 0 && a < 63 ? 1ll << a : DYNAMIC;
  if (a < 0 || b <= 0) return DYNAMIC;
  if (def == &tosa_log2_ceil_shape) return bit_length_128(a - 1);
  if (def == &tosa_log2_floor_shape) return bit_length_128(a) - 1;
  return def == &tosa_mod_shape ? a % b : def == &tosa_div_ceil_shape ? ceil_div(a, b) : a / b;
}

bool tosa_arithmetic_value(ShapeQuery *q) {
  Ints a = q->in[0].sizes, b = q->in[q->op->operand_count - 1].sizes;
  if (a.count != b.count) return shape_error(q, "operands don't have matching ranks");
  int64_t *out = ranked_result(q, 0, a.count);
  for (uint32_t i = 0; i < a.count; i++) {
    out[i] = compute_size(q->op->info->def, a.items[i], b.items[i]);
    if (out[i] == DYNAMIC && q->mode == SHAPES_RUN)
      return shape_error(q, q->op->operand_count == 1 ? "is not defined for %D" : "is not defined for %D and %D",
                         a.items[i], b.items[i]);
  }
  return true;
}

bool tosa_concat_value(ShapeQuery *q) {
  q->out[0].is_ranked = true;
  for (uint32_t i = 0; i < q->op->operand_count; i++) PUSH_ALL(op_context(q->op), q->out[0].sizes, q->in[i].sizes);
  return true;
}

bool tosa_slice_value(ShapeQuery *q) {
  Ints sizes = q->in[0].sizes;
  if (!at_run(q, q->in[1].sizes.count == 1 && q->in[2].sizes.count == 1, "one start and one size")) return false;
  int64_t start = size_in(q, 1, 0), size = size_in(q, 2, 0);
  if (start != DYNAMIC && start < 0) return shape_error(q, "expected non-negative start index, got %D", start);
  if (size != DYNAMIC && size <= 0) return shape_error(q, "expected positive size, got %D", size);
  if (size != DYNAMIC && size != result_type(q->op, 0)->number)
    return shape_error(q, "expected the size %D to be the rank of the result", size);
  if (static_add(start, size) == DYNAMIC) return true;
  if (start + size > sizes.count) return shape_error(q, "expected start + size to be at most the rank %d", sizes.count);
  q->out[0] = (TosaShape){SLICE(sizes, start, size), true};
  return true;
}
