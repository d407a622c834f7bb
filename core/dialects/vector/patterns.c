#include "dialects/vector/patterns.h"

MaskContents vector_mask_contents(const Value *mask) {
  const Op *op = defining_op(mask);
  int64_t number;
  if (match_constant_int(mask, &number)) return number ? MASK_ALL : MASK_NONE;
  if (op_is(op, &vector_constant_mask)) {
    Ints bounds = term_ints(op->props[0]);
    if (!bounds.items[0]) return MASK_NONE;
    return !type_rank(mask->type) || ints_equal(bounds, type_shape(mask->type)) ? MASK_ALL : MASK_UNKNOWN;
  }
  for (uint32_t i = 0; op_is(op, &vector_create_mask) && i < op->operand_count; i++)
    if (match_constant_int(operand(op, i), &number) && number <= 0) return MASK_NONE;
  return MASK_UNKNOWN;
}

Value *vector_splat_source(const Value *value) {
  const Op *broadcast = defined_by(value, &vector_broadcast);
  return broadcast && !is_vector(operand_type(broadcast, 0)) ? operand(broadcast, 0) : NULL;
}

bool vector_keeps_order(const Op *transpose) {
  Ints permutation = term_ints(transpose->props[0]);
  int64_t latest = 0;
  for (uint32_t i = 0; i < permutation.count; i++) {
    uint32_t dim = (uint32_t)permutation.items[i];
    if (vector_is_unit_dim(operand_type(transpose, 0), dim)) continue;
    if (dim < latest) return false;
    latest = dim;
  }
  return true;
}

int64_t vector_linear_position(Type type, Ints position) {
  uint64_t linear = 0;
  for (uint32_t i = 0; i < type_rank(type); i++)
    linear = linear * type_dim(type, i) + (i < position.count ? position.items[i] : 0);
  return (int64_t)linear;
}

Ints vector_block_lanes(Context *ctx, Type whole, int64_t start, Ints shape, Ints dims) {
  Ints sizes = type_shape(whole), lanes = ints_filled(ctx, 1, start);
  for (uint32_t i = shape.count; i--;) {
    int64_t dim = dims.count ? dims.items[i] : sizes.count - shape.count + i;
    int64_t stride = dim < 0 ? 0 : shape_size(SLICE(sizes, dim + 1, sizes.count - (uint32_t)dim - 1));
    uint32_t inner = lanes.count;
    for (int64_t step = 1; step < shape.items[i]; step++)
      for (uint32_t lane = 0; lane < inner; lane++) PUSH(ctx, lanes, lanes.items[lane] + step * stride);
  }
  return lanes;
}

static const void *element_of(Attr constant, int64_t index) {
  return constant->kind == ATTR_DENSE ? dense_element(constant, index) : constant->data;
}

Attr vector_patched_constant(Context *ctx, Attr whole, Ints position, Attr part, bool is_only_use) {
  enum { MOST_COPIED = 256, MOST_EXPANDED = 1 << 16 };
  if (!term_is(whole, ATTR_DENSE) || !part || !(part->kind == ATTR_DENSE || part->type == whole->type->type))
    return NULL;
  Type type = whole->type;
  int64_t count = element_count(type), size = element_size(type->type);
  if (scalable_mask(type) || count < 0 ||
      count > (!is_only_use      ? MOST_COPIED
               : is_splat(whole) ? MOST_EXPANDED
                                 : INT32_MAX))
    return NULL;
  char *bytes = TEMP(ctx, char, count *size);
  for (int64_t i = 0; i < count; i++) memcpy(bytes + i * size, dense_element(whole, i), size);
  Ints lanes = vector_block_lanes(ctx, type, vector_linear_position(type, position), type_shape(part->type), (Ints){0});
  for (uint32_t i = 0; i < lanes.count; i++) memcpy(bytes + lanes.items[i] * size, element_of(part, i), size);
  return dense_attr(ctx, type, bytes);
}

Value *vector_build_extract(Rewriter *rw, Value *source, Ints position) {
  return result(BUILD(rw, &vector_extract, .operands = VALUES(source),
                      .types = TERMS(vector_inner_type(rw->ctx, source->type, position.count)),
                      .attrs = ATTRS(NAMED("static_position", i64s_attr(rw->ctx, position)))),
                0);
}

Values vector_build_elements(Rewriter *rw, Value *source) {
  Terms types = {0};
  for (int64_t left = element_count(source->type); left > 0; left--) PUSH(rw->ctx, types, source->type->type);
  return op_results(BUILD(rw, &vector_to_elements, .operands = VALUES(source), .types = types));
}

bool vector_replace_by(Rewriter *rw, Op *op, const OpDef *def, Values operands) {
  return rw_replace_op(rw, op, BUILD(rw, def, .operands = operands, .types = op_result_types(op)));
}

bool vector_replace_by_constant_mask(Rewriter *rw, Op *op, Ints bounds) {
  if (ints_contain(bounds, 0)) bounds = ints_filled(rw->ctx, bounds.count, 0);
  return rw_replace_op(rw, op,
                       BUILD(rw, &vector_constant_mask, .types = op_result_types(op),
                             .attrs = ATTRS(NAMED("mask_dim_sizes", i64s_attr(rw->ctx, bounds)))));
}

bool vector_replace_by_lanes(Rewriter *rw, Op *op, Values elements, Ints lanes) {
  Values picked = {0};
  for (uint32_t i = 0; i < lanes.count; i++) PUSH(rw->ctx, picked, elements.items[lanes.items[i]]);
  return op_is(op, &vector_to_elements) ? rw_replace(rw, op, picked)
                                        : vector_replace_by(rw, op, &vector_from_elements, picked);
}

bool vector_set_source(Op *op, Value *source) {
  use_set(&op->operands[0], source);
  return true;
}
