// Folds and patterns of the ops that repeat, reshape and reorder elements.
#include "dialects/vector/patterns.h"

static bool has_same_type(const Op *op) { return operand_type(op, 0) == result_type(op, 0); }

// Poison and splats stay what they are under any rearrangement.
static bool fold_uniform(Folder *folder, const Op *op) {
  Attr constant = folder->constants[0];
  if (is_poison_attr(constant)) return fold_to_constant(folder, constant);
  return (is_splat(constant) || term_is(constant, ATTR_INTEGER) || term_is(constant, ATTR_FLOAT)) &&
         fold_to_constant(folder, splat_attr(folder->ctx, result_type(op, 0), constant->data));
}

static bool replace_by_broadcast(Rewriter *rw, Op *op, Value *source) {
  return vector_replace_by(rw, op, &vector_broadcast, VALUES(source));
}

FOLD(vector_broadcast, vector_broadcast) {
  if (has_same_type(op)) return fold_to_value(folder, operand(op, 0));
  Op *cast = defined_by(operand(op, 0), &vector_shape_cast);
  if (fold_uniform(folder, op)) return true;
  if (!cast || !vector_broadcasts_to(operand_type(cast, 0), result_type(op, 0))) return false;
  // The cast must only add or drop leading dimensions.
  Ints from = type_shape(operand_type(cast, 0)), to = type_shape(operand_type(op, 0));
  uint32_t shared = MIN(from.count, to.count);
  return ints_equal(SLICE(from, from.count - shared, shared), SLICE(to, to.count - shared, shared)) &&
         vector_set_source(op, operand(cast, 0));
}

PATTERN(vector_broadcast_twice, "Two broadcasts are one.", vector_broadcast) {
  Op *inner = defined_by(operand(op, 0), &vector_broadcast);
  return inner && replace_by_broadcast(rw, op, operand(inner, 0));
}

FOLD(vector_shape_cast, vector_shape_cast) {
  if (has_same_type(op)) return fold_to_value(folder, operand(op, 0));
  Op *inner = defining_op(operand(op, 0));
  if (op_is(inner, &vector_shape_cast) || (op_is(inner, &vector_transpose) && vector_keeps_order(inner)))
    return vector_set_source(op, operand(inner, 0));
  if (op_is(inner, &vector_broadcast)) return fold_to_value(folder, operand(inner, 0));
  Attr constant = folder->constants[0];
  if (!term_is(constant, ATTR_DENSE) || is_splat(constant)) return fold_uniform(folder, op);
  return fold_to_constant(folder, dense_attr(folder->ctx, result_type(op, 0), constant->data));
}

PATTERN(vector_trim_mask, "Dropping a mask's last dimensions of size 1 drops their bounds.", vector_shape_cast) {
  Op *mask = defining_op(operand(op, 0));
  bool is_constant = op_is(mask, &vector_constant_mask);
  if (!is_constant && !op_is(mask, &vector_create_mask)) return false;
  Type from = operand_type(op, 0), to = result_type(op, 0);
  uint32_t rank = type_rank(from);
  for (; rank > 1 && vector_is_unit_dim(from, rank - 1); rank--)
    if (is_constant ? term_ints(mask->props[0]).items[rank - 1] != 1
                    : !folded_is(folded_value(operand(mask, rank - 1)), 1))
      return false;
  if (!rank || to != vector_type(rw->ctx, SLICE(type_shape(from), 0, rank), from->type, scalable_mask(from)))
    return false;
  return is_constant ? vector_replace_by_constant_mask(rw, op, SLICE(term_ints(mask->props[0]), 0, rank))
                     : vector_replace_by(rw, op, &vector_create_mask, op_operands_in(mask, (Span){0, rank}));
}

// Whether broadcasting `source` to either type puts its elements at the same row-major positions.
static bool broadcasts_alike(Type source, Type first, Type second) {
  Ints a = type_shape(first), b = type_shape(second);
  for (uint32_t inner = 0, rank = type_rank(source); inner < rank; inner++)
    if (!vector_is_unit_dim(source, rank - 1 - inner) &&
        shape_size(SLICE(a, a.count - inner, inner)) != shape_size(SLICE(b, b.count - inner, inner)))
      return false;
  return true;
}

PATTERN(vector_reshape_broadcast, "A shape_cast of a broadcast is one or the other.", vector_shape_cast) {
  Op *broadcast = defined_by(operand(op, 0), &vector_broadcast);
  if (!broadcast) return false;
  Type from = operand_type(broadcast, 0), to = result_type(op, 0);
  if (is_vector(from) && vector_reshapes_to(from, to))
    return vector_replace_by(rw, op, &vector_shape_cast, op_operands(broadcast));
  return vector_broadcasts_to(from, to) && broadcasts_alike(from, operand_type(op, 0), to) &&
         replace_by_broadcast(rw, op, operand(broadcast, 0));
}

FOLD(vector_bitcast, vector_bitcast) {
  Context *ctx = folder->ctx;
  if (has_same_type(op)) return fold_to_value(folder, operand(op, 0));
  Op *inner = defined_by(operand(op, 0), &vector_bitcast);
  if (inner)
    return operand_type(inner, 0) == result_type(op, 0) ? fold_to_value(folder, operand(inner, 0))
                                                        : vector_set_source(op, operand(inner, 0));
  Type from = operand_type(op, 0)->type, to = result_type(op, 0)->type;
  uint32_t narrow = type_width(from), wide = type_width(to);
  bool packs = (is_float_kind(from, FLOAT_F16) && is_float_kind(to, FLOAT_F32)) || (is_integer(from) && is_integer(to));
  if (!is_splat(folder->constants[0]) || !packs || !narrow || narrow >= wide || wide % narrow ||
      wide > MAX_CONSTANT_WIDTH)
    return false;
  const uint8_t *part = folder->constants[0]->data;
  uint8_t *stored = TEMP(ctx, uint8_t, element_size(to));
  for (uint32_t bit = 0; bit < wide; bit++)
    stored[bit / 8] |= ((part[bit % narrow / 8] >> (bit % narrow % 8)) & 1) << (bit % 8);
  normalize_element(to, stored);
  return fold_to_constant(folder, splat_attr(ctx, result_type(op, 0), stored));
}

FOLD(vector_transpose, vector_transpose) {
  return fold_uniform(folder, op) ||
         (has_same_type(op) && vector_keeps_order(op) && fold_to_value(folder, operand(op, 0)));
}

static Ints permuted(const Op *transpose, Ints values) {
  Ints order = term_ints(transpose->props[0]), moved = {0};
  for (uint32_t i = 0; i < order.count; i++) PUSH(op_context(transpose), moved, values.items[order.items[i]]);
  return moved;
}

PATTERN(vector_transpose_mask, "Transposing a mask permutes its bounds.", vector_transpose) {
  Op *mask = defining_op(operand(op, 0));
  Ints order = term_ints(op->props[0]);
  if (op_is(mask, &vector_constant_mask))
    return vector_replace_by_constant_mask(rw, op, permuted(op, term_ints(mask->props[0])));
  if (!op_is(mask, &vector_create_mask)) return false;
  Values bounds = {0};
  for (uint32_t i = 0; i < order.count; i++) PUSH(rw->ctx, bounds, operand(mask, (uint32_t)order.items[i]));
  return vector_replace_by(rw, op, &vector_create_mask, bounds);
}

PATTERN(vector_transpose_reshaped, "A transpose that keeps the order of elements joins a shape_cast.",
        vector_transpose) {
  Op *cast = defined_by(operand(op, 0), &vector_shape_cast);
  return cast && vector_keeps_order(op) && vector_replace_by(rw, op, &vector_shape_cast, op_operands(cast));
}

PATTERN(vector_transpose_twice, "Two transposes are one.", vector_transpose) {
  Op *inner = defined_by(operand(op, 0), &vector_transpose);
  return inner &&
         rw_replace_op(
             rw, op,
             BUILD(rw, &vector_transpose, .operands = op_operands(inner), .types = op_result_types(op),
                   .attrs = ATTRS(NAMED("permutation", i64s_attr(rw->ctx, permuted(op, term_ints(inner->props[0])))))));
}

PATTERN(vector_transpose_elements, "Transposing a list of elements reorders the list.", vector_transpose) {
  Op *maker = defined_by(operand(op, 0), &vector_from_elements);
  return maker && vector_replace_by_lanes(rw, op, op_operands(maker),
                                          vector_block_lanes(rw->ctx, operand_type(op, 0), 0,
                                                             type_shape(result_type(op, 0)), term_ints(op->props[0])));
}

PATTERN(vector_transpose_broadcast, "Permuting only the repeated dimensions of a broadcast is a broadcast.",
        vector_transpose) {
  Op *broadcast = defined_by(operand(op, 0), &vector_broadcast);
  if (!broadcast || !vector_broadcasts_to(operand_type(broadcast, 0), result_type(op, 0))) return false;
  Type source = operand_type(broadcast, 0);
  Ints order = term_ints(op->props[0]);
  // Each of the source's own dimensions must stay where it is, with no other crossing it.
  int64_t latest = -1;
  for (uint32_t i = 0, leading = order.count - type_rank(source); i < order.count;
       latest = MAX(latest, order.items[i]), i++)
    if (i >= leading && !vector_is_unit_dim(source, i - leading) && (order.items[i] != i || latest > i)) return false;
  return replace_by_broadcast(rw, op, operand(broadcast, 0));
}

static bool counts_up(Ints mask, int64_t first, int64_t count) {
  for (uint32_t i = 0; i < mask.count; i++)
    if (mask.items[i] != first + i) return false;
  return mask.count == count;
}

FOLD(vector_shuffle, vector_shuffle) {
  Context *ctx = folder->ctx;
  Ints mask = term_ints(op->props[0]);
  Type first = operand_type(op, 0);
  if (!type_rank(first)) return false;
  int64_t split = type_dim(first, 0);
  for (uint32_t side = 0; side < 2; side++)
    if (counts_up(mask, side * split, type_dim(operand_type(op, side), 0)))
      return fold_to_value(folder, operand(op, side));
  const Attr *sides = folder->constants;
  for (uint32_t side = 0; side < 2; side++)
    if (!is_poison_attr(sides[side]) && !term_is(sides[side], ATTR_DENSE)) return false;
  // Any element may stand for poison.
  Attr filler = sides[is_poison_attr(sides[0])];
  if (is_poison_attr(filler)) return fold_to_constant(folder, filler);
  if (type_rank(first) != 1) return false;
  uint32_t size = element_size(first->type);
  char *bytes = TEMP(ctx, char, (uint64_t)mask.count *size);
  for (uint32_t i = 0; i < mask.count; i++) {
    int64_t index = mask.items[i];
    Attr side = sides[index >= split];
    bool is_poison = index == POISON_INDEX || is_poison_attr(side);
    memcpy(bytes + i * size, is_poison ? filler->data : dense_element(side, index >= split ? index - split : index),
           size);
  }
  return fold_to_constant(folder, dense_attr(ctx, result_type(op, 0), bytes));
}

PATTERN(vector_shuffle_of_one, "A shuffle that can pick only one value is a broadcast of it.", vector_shuffle) {
  Ints mask = term_ints(op->props[0]);
  Value *scalar = vector_splat_source(operand(op, 0));
  if (scalar && scalar == vector_splat_source(operand(op, 1))) return replace_by_broadcast(rw, op, scalar);
  return !type_rank(operand_type(op, 0)) && mask.count == 1 &&
         replace_by_broadcast(rw, op, operand(op, mask.items[0] != 0));
}

PATTERN(vector_alternating_shuffle, "A shuffle that alternates between its vectors is an interleave.", vector_shuffle) {
  Ints mask = term_ints(op->props[0]);
  Type half = operand_type(op, 0);
  if (type_rank(half) > 1 || half != operand_type(op, 1) || mask.count % 2 || mask.count / 2 != element_count(half))
    return false;
  for (uint32_t i = 0; i < mask.count; i++)
    if (mask.items[i] != i / 2 + i % 2 * (mask.count / 2)) return false;
  return vector_replace_by(rw, op, &vector_interleave, op_operands(op));
}

FOLD(vector_to_elements, vector_to_elements) {
  Op *maker = defining_op(operand(op, 0));
  Value *scalar = vector_splat_source(operand(op, 0));

  if (!scalar && !op_is(maker, &vector_from_elements)) return false;
  for (uint32_t i = 0; i < op->result_count; i++) fold_to_value(folder, scalar ? scalar : operand(maker, i));
  return true;
}

PATTERN(vector_elements_of_broadcast, "The elements of a broadcast are those of its source, repeated.",
        vector_to_elements) {
  Op *broadcast = defined_by(operand(op, 0), &vector_broadcast);
  if (!broadcast || !is_vector(operand_type(broadcast, 0))) return false;
  Type source = operand_type(broadcast, 0);
  Ints shape = type_shape(operand_type(op, 0)), dims = ints_filled(rw->ctx, shape.count - type_rank(source), -1);
  for (uint32_t i = 0; i < type_rank(source); i++) PUSH(rw->ctx, dims, type_dim(source, i) == 1 ? -1 : (int64_t)i);
  return vector_replace_by_lanes(rw, op, vector_build_elements(rw, operand(broadcast, 0)),
                                 vector_block_lanes(rw->ctx, source, 0, shape, dims));
}

FOLD(vector_from_elements, vector_from_elements) {
  Type type = result_type(op, 0);
  Op *split = defined_by(operand(op, 0), &vector_to_elements);
  if (split && operand_type(split, 0) == type && values_equal(op_results(split), op_operands(op)))
    return fold_to_value(folder, operand(split, 0));
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!folder->constants[i] || folder->constants[i]->type != type->type) return false;
  uint32_t size = element_size(type->type);
  char *bytes = TEMP(folder->ctx, char, (uint64_t)op->operand_count *size);
  for (uint32_t i = 0; i < op->operand_count; i++) memcpy(bytes + i * size, folder->constants[i]->data, size);
  return size && fold_to_constant(folder, dense_attr(folder->ctx, type, bytes));
}

PATTERN(vector_equal_elements, "A list of one repeated element is a broadcast.", vector_from_elements) {
  for (uint32_t i = 1; i < op->operand_count; i++)
    if (operand(op, i) != operand(op, 0)) return false;
  return replace_by_broadcast(rw, op, operand(op, 0));
}

PATTERN(vector_elements_in_order, "The elements of an inner vector, in order, are that vector reshaped.",
        vector_from_elements) {
  Op *first = defined_by(operand(op, 0), &vector_extract);
  if (!first || scalable_mask(operand_type(first, 0))) return false;
  Value *source = operand(first, 0);
  Ints position = term_ints(first->props[0]);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Op *extract = defined_by(operand(op, i), &vector_extract);
    Ints own = extract ? term_ints(extract->props[0]) : (Ints){0};
    if (!extract || operand(extract, 0) != source || dynamic_count(own) || ints_contain(own, POISON_INDEX) ||
        vector_linear_position(source->type, own) != vector_linear_position(source->type, position) + i)
      return false;
  }
  int64_t count = 1;
  while (position.count && !position.items[position.count - 1] && count < op->operand_count && count != DYNAMIC)
    count = static_mul(count, type_dim(source->type, --position.count));
  return count == op->operand_count &&
         vector_replace_by(rw, op, &vector_shape_cast,
                           VALUES(fold_new_op(rw, vector_build_extract(rw, source, position)->op)));
}
