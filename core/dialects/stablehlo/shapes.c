// Running shape rules, and the checks that they share.
#include "dialects/stablehlo/hooks.h"
#include "ir/fold.h"

bool hlo_elements_fit(Type a, Type b) {
  if (a == b) return true;
  return hlo_expressed_type(a) == hlo_expressed_type(b) &&
         (!is_quantized(a) || !is_quantized(b) || quant_storage(a) == quant_storage(b));
}

// A size must not pass the bound that the other type gives it.
static bool within_bounds(Type type, Type bounded) {
  Attr encoding = tensor_encoding(bounded);
  if (!encoding || !encoding->def || encoding->def->dialect != &stablehlo_dialect) return true;
  Ints shape = type_shape(type), bounds = term_ints(encoding);
  for (uint32_t i = 0; i < MIN(shape.count, bounds.count); i++)
    if (bounds.items[i] != DYNAMIC && shape.items[i] > bounds.items[i]) return false;
  return true;
}

bool hlo_types_fit(Type a, Type b) {
  if (a == b) return true;
  if (is_tensor(a) && is_tensor(b))
    return hlo_elements_fit(a->type, b->type) && types_have_compatible_shapes(a, b) && within_bounds(a, b) &&
           within_bounds(b, a);
  if (a->kind != TYPE_TUPLE || b->kind != TYPE_TUPLE || a->count != b->count) return false;
  for (uint32_t i = 0; i < a->count; i++)
    if (!hlo_types_fit(a->items[i], b->items[i])) return false;
  return true;
}

bool hlo_infer(Shapes *s) {
  Op *op = s->op;
  if (!hlo_op(op)->rule(s) || !require_count(s, "results", op->result_count, s->results.count)) return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!require_fit(s, "a result", result_type(op, i), s->results.items[i])) return false;
  return true;
}

static bool verify_list_spelling(Op *op) {
  const Slots *props = &op->info->slots[SLOT_PROPERTY];
  for (uint32_t i = 0; i < props->count; i++)
    if (op->props[i] && (op->props[i]->kind == ATTR_DENSE) != op->info->is_twin && hlo_is_list_slot(&props->items[i]))
      return op_error(op, "attribute '%S' must be written as %s", props->items[i].name,
                      op->info->is_twin ? "dense<...>" : "array<...>");
  return true;
}

bool hlo_verify(Op *op) {
  Type few[4], yielded[4];
  Shapes shapes = {op_context(op), op, {few, 0, COUNT_OF(few)}, .results = {yielded, 0, COUNT_OF(yielded)}};
  for (uint32_t i = 0; i < op->operand_count; i++) PUSH(shapes.ctx, shapes.operands, operand_type(op, i));
  return verify_list_spelling(op) && hlo_infer(&shapes);
}

// Sizes that turn out not to match are undefined behaviour.
bool hlo_has_static_operands(Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!has_static_shape(operand_type(op, i))) return false;
  return true;
}

bool operand_sizes(Shapes *s, uint32_t index, uint32_t count, Ints *sizes) {
  int64_t given = element_count(input_type(s, index));
  if (given >= 0 && given != count)
    return op_error(s->op, "expects operand #%d to hold %d values, but it holds %D", index, count, given);
  Attr constant = constant_of(operand(s->op, index));
  if (s->contents || term_is(constant, ATTR_DENSE)) {
    *sizes = s->contents ? s->contents[index] : attr_ints(s->ctx, constant);
    return require(s, !dynamic_count(*sizes), "sizes that are in range");
  }
  *sizes = ints_filled(s->ctx, count, DYNAMIC);
  return true;
}

bool yield_type(Shapes *s, Type type) {
  PUSH(s->ctx, s->results, type);
  return true;
}

bool yield_tensor(Shapes *s, Ints shape, Type element) {
  Type declared = s->results.count < s->op->result_count ? result_type(s->op, s->results.count) : NULL;
  if (term_is(declared, TYPE_TENSOR) && declared->type == element && ints_equal(type_shape(declared), shape))
    return yield_type(s, declared);
  for (uint32_t i = 0; i < shape.count; i++)
    if (shape.items[i] < 0 && shape.items[i] != DYNAMIC)
      return op_error(s->op, "would give dimension %d the negative size %D", i, shape.items[i]);
  return yield_type(s, tensor_type(s->ctx, shape, element, NULL));
}

bool yield_declared(Shapes *s) {
  s->results = op_result_types(s->op);
  return true;
}

bool require(Shapes *s, bool holds, const char *what) { return holds || op_error(s->op, "requires %s", what); }

bool require_count(Shapes *s, const char *name, uint32_t count, int64_t expected) {
  return count == expected || op_error(s->op, "expects the number of %s to be %D, but got %d", name, expected, count);
}

bool require_dim(Shapes *s, const char *name, int64_t dimension, uint32_t rank) {
  return (dimension >= 0 && dimension < rank) ||
         op_error(s->op, "expects %s to be in the range [0, %d), but got %D", name, rank, dimension);
}

bool require_fit(Shapes *s, const char *what, Type type, Type expected) {
  return hlo_types_fit(type, expected) ||
         op_error(s->op, "expects %s of type '%T', but got '%T'", what, expected, type);
}

bool require_sizes_fit(Shapes *s, const char *what, int64_t a, int64_t b) {
  return dims_compatible(a, b) || op_error(s->op, "expects %s to match, but got %D and %D", what, a, b);
}

bool require_same_elements(Shapes *s, uint32_t first, uint32_t count) {
  for (uint32_t i = first + 1; i < first + count; i++)
    if (!hlo_elements_fit(input_element(s, i), input_element(s, first)))
      return op_error(s->op, "requires operands of one element type, but got '%T' and '%T'", input_type(s, first),
                      input_type(s, i));
  return true;
}

bool common_shape(Shapes *s, uint32_t first, uint32_t count, Ints *shape) {
  if (!require(s, count, "at least one input")) return false;
  Type known = input_type(s, first);
  for (uint32_t i = first + 1; i < first + count; i++) {
    Type other = input_type(s, i);
    if (other == known) continue;
    if (!types_have_compatible_shapes(known, other) || !within_bounds(known, other) || !within_bounds(other, known))
      return op_error(s->op, "requires operands of one shape, but got '%T' and '%T'", known, other);
    Ints merged = ints_copy(s->ctx, type_shape(is_ranked(known) ? known : other));
    for (uint32_t d = 0; d < type_rank(other); d++) merged.items[d] = MAX(merged.items[d], type_dim(other, d));
    if (is_ranked(other)) known = tensor_type(s->ctx, merged, known->type, NULL);
  }
  *shape = is_ranked(known) ? type_shape(known) : output_shape(s);
  return true;
}

bool claim_dims(Shapes *s, const char *name, Ints dims, uint32_t rank, bool *taken) {
  if (!taken && dims.count) taken = TEMP(s->ctx, bool, rank);
  for (uint32_t i = 0; i < dims.count; i++) {
    if (!require_dim(s, name, dims.items[i], rank)) return false;
    if (taken[dims.items[i]]) return op_error(s->op, "uses dimension %D again in %s", dims.items[i], name);
    taken[dims.items[i]] = true;
  }
  return true;
}
