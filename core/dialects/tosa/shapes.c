// Runs the shape rules, and holds what they share.
#include "dialects/tosa/hooks.h"

bool shape_error(ShapeQuery *q, const char *format, ...) {
  Context *ctx = op_context(q->op);
  Text text = {.memory = &ctx->memory};
  va_list arguments;
  va_start(arguments, format);
  text_format_list(&text, (TermWriter){ctx->services.write_term, ctx}, format, arguments);
  va_end(arguments);
  q->error = text_finish(&text).data;
  return false;
}

static TosaShape unknown_sizes(Context *ctx, int64_t rank) {
  return rank > TOSA_LONGEST_SHAPE ? (TosaShape){0} : (TosaShape){ints_filled(ctx, rank, DYNAMIC), true};
}

int64_t *ranked_result(ShapeQuery *q, uint32_t index, uint32_t rank) {
  q->out[index] = (TosaShape){ints_filled(op_context(q->op), rank, DYNAMIC), true};
  return q->out[index].sizes.items;
}

int64_t *result_like(ShapeQuery *q, uint32_t operand) {
  q->out[0] = (TosaShape){ints_copy(op_context(q->op), q->in[operand].sizes), true};
  return q->out[0].sizes.items;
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

TosaShape tosa_known_shape(const Op *op, uint32_t index) {
  Value *value = operand(op, index);
  TosaShape known = shape_of_type(value->type);
  if (!tosa_wants_contents(op, index)) return known;
  if (tosa_constant_shape(value, &known.sizes)) return (TosaShape){known.sizes, true};
  if (is_tosa_shape(value->type)) return unknown_sizes(op_context(op), value->type->number);
  known = unknown_sizes(op_context(op), 1);
  tosa_constant_scalar(value, known.sizes.items);
  return known;
}

// No op with a rule has more than its last group of operands variadic.
bool tosa_operand_accepts(const Op *op, uint32_t index, Type type) {
  const Slots *slots = &op->info->slots[SLOT_OPERAND];
  return constraint_holds(slots->items[MIN(index, slots->count - 1u)].constraint, type);
}

bool tosa_operands_fit(const Op *op, const TosaShape *in) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Type type = operand_type(op, i);
    if (!term_is(type, TYPE_UNRANKED_TENSOR) || !in[i].is_ranked || tosa_wants_contents(op, i)) continue;
    if (!tosa_operand_accepts(op, i, tensor_type(op_context(op), in[i].sizes, element_type(type), NULL))) return false;
  }
  return true;
}

bool tosa_apply_shape_rule(ShapeQuery *q) {
  Op *op = q->op;
  if (!q->in) {
    TosaShape *in = TEMP(op_context(op), TosaShape, op->operand_count);
    for (uint32_t i = 0; i < op->operand_count; i++) in[i] = tosa_known_shape(op, i);
    q->in = in;
  }
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!q->in[i].is_ranked && is_tosa_shape(operand_type(op, i))) return true;
  if (!rules_of(op)->shapes(q)) return false;
  Ints sizes = q->out[0].sizes;
  for (uint32_t i = 0; i < sizes.count && q->mode != SHAPES_VERIFY; i++) {
    if (sizes.items[i] == DYNAMIC && q->mode == SHAPES_RUN) return shape_error(q, "gives a size that overflows");
    if (sizes.items[i] != DYNAMIC && sizes.items[i] < 0 && !is_tosa_shape_op(op))
      return shape_error(q, "gives the negative size %D", sizes.items[i]);
  }
  return true;
}

static bool agrees_with_result(ShapeQuery *q, TosaShape shape, Type type) {
  if (!shape.is_ranked || term_is(type, TYPE_UNRANKED_TENSOR)) return true;
  if (shape.sizes.count != (is_tosa_shape(type) ? type->number : type_rank(type)))
    return shape_error(q, "expected a result of rank %d, but got '%T'", shape.sizes.count, type);
  for (uint32_t axis = 0; axis < type_rank(type); axis++)
    if (!dims_compatible(shape.sizes.items[axis], type_dim(type, axis)))
      return shape_error(q, "expected dimension %d of the result to have size %D, but got '%T'", axis,
                         shape.sizes.items[axis], type);
  return true;
}

const char *tosa_shape_fault(Op *op) {
  ShapeQuery q = {op, SHAPES_VERIFY};
  bool holds = tosa_apply_shape_rule(&q);
  for (uint32_t i = 0; holds && i < op->result_count; i++) holds = agrees_with_result(&q, q.out[i], result_type(op, i));
  return q.error;
}

Type tosa_refined_type(Context *ctx, Type type, TosaShape shape) {
  if (!is_tensor(type) || !shape.is_ranked || shape.sizes.count > MAX_RANK || has_static_shape(type) ||
      (is_ranked(type) && !shapes_compatible(type_shape(type), shape.sizes)))
    return type;
  Ints refined = {0};
  for (uint32_t i = 0; i < shape.sizes.count; i++) {
    int64_t size = shape.sizes.items[i] ? shape.sizes.items[i] : DYNAMIC; // no TOSA type may have a size of 0
    PUSH(ctx, refined, is_ranked(type) ? either_size(type_dim(type, i), size) : size);
  }
  return tensor_type(ctx, refined, element_type(type), tensor_encoding(type));
}
