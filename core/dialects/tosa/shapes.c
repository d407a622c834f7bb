// Runs the shape rules, and holds what they share.
#include "dialects/tosa/hooks.h"

bool shape_error(ShapeQuery *q, const char *format, ...) {
  Text text = {.memory = &op_context(q->op)->memory};
  va_list arguments;
  va_start(arguments, format);
  text_format_list(&text, (TermWriter){0}, format, arguments);
  va_end(arguments);
  q->error = text_finish(&text).data;
  return false;
}

int64_t size_add(int64_t a, int64_t b) {
  int64_t sum;
  return a != DYNAMIC && b != DYNAMIC && checked_add(a, b, &sum) ? sum : DYNAMIC;
}

int64_t size_mul(int64_t a, int64_t b) {
  int64_t product;
  return a != DYNAMIC && b != DYNAMIC && checked_mul(a, b, &product) ? product : DYNAMIC;
}

static TosaShape unknown_sizes(Context *ctx, int64_t rank) {
  if (rank > TOSA_LONGEST_SHAPE) return (TosaShape){0};
  Ints sizes = {TEMP(ctx, int64_t, rank), (uint32_t)rank};
  for (uint32_t i = 0; i < rank; i++) sizes.items[i] = DYNAMIC;
  return (TosaShape){sizes, true};
}

int64_t *ranked_result(ShapeQuery *q, uint32_t index, uint32_t rank) {
  q->out[index] = (TosaShape){{TEMP(op_context(q->op), int64_t, rank), rank}, true};
  for (uint32_t i = 0; i < rank; i++) q->out[index].sizes.items[i] = DYNAMIC;
  return q->out[index].sizes.items;
}

int64_t *result_like(ShapeQuery *q, uint32_t operand) {
  Ints sizes = q->in[operand].sizes;
  int64_t *out = ranked_result(q, 0, sizes.count);
  for (uint32_t i = 0; i < sizes.count; i++) out[i] = sizes.items[i];
  return out;
}

bool unify_size(ShapeQuery *q, int64_t *size, int64_t other, const char *what) {
  if (!dims_compatible(*size, other))
    return shape_error(q, "requires one %s size, but got %D and %D", what, *size, other);
  *size = either_size(*size, other);
  return true;
}

bool check_axis(ShapeQuery *q, uint32_t rank, int64_t *axis) {
  *axis = tosa_int_prop(q->op, "axis");
  return (*axis >= 0 && *axis < rank) || shape_error(q, "axis %D is outside the rank of the tensor", *axis);
}

static const TosaRules *rules_of(const Op *op) { return op->info->def->data; }

bool tosa_has_shape_rule(const Op *op) { return is_tosa_op(op) && rules_of(op)->shapes; }

static TosaShape known_operand(const Op *op, uint32_t index) {
  Value *value = operand(op, index);
  TosaShape known = shape_of_type(value->type);
  if (!tosa_wants_contents(op, index)) return known;
  if (tosa_constant_shape(value, &known.sizes)) return (TosaShape){known.sizes, true};
  if (is_tosa_shape(value->type)) return unknown_sizes(op_context(op), value->type->number);
  known = unknown_sizes(op_context(op), 1);
  tosa_constant_scalar(value, known.sizes.items);
  return known;
}

bool tosa_apply_shape_rule(ShapeQuery *q) {
  Op *op = q->op;
  if (!q->in) {
    TosaShape *in = TEMP(op_context(op), TosaShape, op->operand_count);
    for (uint32_t i = 0; i < op->operand_count; i++) {
      in[i] = known_operand(op, i);
      if (!in[i].is_ranked && is_tosa_shape(operand_type(op, i))) return true;
    }
    q->in = in;
  }
  if (!rules_of(op)->shapes(q)) return false;
  Ints sizes = q->out[0].sizes;
  for (uint32_t i = 0; i < sizes.count && q->mode != SHAPES_VERIFY; i++) {
    if (sizes.items[i] == DYNAMIC && q->mode == SHAPES_RUN) return shape_error(q, "gives a size that overflows");
    if (sizes.items[i] != DYNAMIC && sizes.items[i] < 0 && !is_tosa_shape_op(op))
      return shape_error(q, "gives the negative size %D", sizes.items[i]);
  }
  return true;
}

bool tosa_verify_shapes(Op *op) {
  ShapeQuery q = {op, SHAPES_VERIFY};
  if (!tosa_apply_shape_rule(&q)) return op_error(op, "%s", q.error);
  for (uint32_t i = 0; i < op->result_count; i++) {
    Type type = result_type(op, i);
    Ints sizes = q.out[i].sizes;
    if (!q.out[i].is_ranked || term_is(type, TYPE_UNRANKED_TENSOR)) continue;
    int64_t rank = is_tosa_shape(type) ? type->number : type_rank(type);
    if (rank != sizes.count) return op_error(op, "expected a result of rank %d, but got '%T'", sizes.count, type);
    for (uint32_t axis = 0; axis < type_rank(type); axis++)
      if (!dims_compatible(sizes.items[axis], type_dim(type, axis)))
        return op_error(op, "expected dimension %d of the result to have size %D, but got '%T'", axis,
                        sizes.items[axis], type);
  }
  return true;
}
