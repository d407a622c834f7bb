// Folds and patterns of vector.extract_strided_slice and vector.insert_strided_slice.
#include "dialects/vector/patterns.h"

static Ints offsets_of(const Op *op) { return attr_ints(op_context(op), op->props[0]); }

FOLD(vector_whole_slice, vector_extract_strided_slice, vector_insert_strided_slice) {
  return operand_type(op, 0) == result_type(op, 0) && fold_to_value(folder, operand(op, 0));
}

FOLD(vector_slice_of_insert, vector_extract_strided_slice) {
  Ints shape = type_shape(result_type(op, 0)), offsets = offsets_of(op);
  int left = MOST_INSERTS;
  for (Op *insert = defined_by(operand(op, 0), &vector_insert_strided_slice); insert && left--;
       insert = defined_by(operand(insert, 1), &vector_insert_strided_slice)) {
    Ints sizes = type_shape(operand_type(insert, 0)), inside = offsets_of(insert);
    if (sizes.count != shape.count) return false;
    bool misses = false, fits = true;
    for (uint32_t i = 0; i < shape.count; i++) {
      int64_t start = inside.items[i] = (i < offsets.count ? offsets.items[i] : 0) - inside.items[i];
      misses |= start >= sizes.items[i] || start + shape.items[i] <= 0;
      fits &= start >= 0 && start + shape.items[i] <= sizes.items[i];
    }
    if (misses) continue;
    if (fits) op->props[0] = int_array_attr(folder->ctx, SLICE(inside, 0, offsets.count));
    return fits && vector_set_source(op, operand(insert, 0));
  }
  return false;
}

FOLD(vector_slice_of_constant, vector_extract_strided_slice) {
  Context *ctx = folder->ctx;
  Attr whole = folder->constants[0];
  Type type = result_type(op, 0);
  if (is_splat(whole)) return fold_to_constant(folder, splat_attr(ctx, type, whole->data));
  if (!term_is(whole, ATTR_DENSE) || scalable_mask(type)) return false;
  Ints lanes = vector_block_lanes(ctx, whole->type, vector_linear_position(whole->type, offsets_of(op)),
                                  type_shape(type), (Ints){0});
  uint32_t size = element_size(type->type);
  char *bytes = TEMP(ctx, char, (uint64_t)lanes.count *size);
  for (uint32_t i = 0; i < lanes.count; i++) memcpy(bytes + i * size, dense_element(whole, lanes.items[i]), size);
  return fold_to_constant(folder, dense_attr(ctx, type, bytes));
}

PATTERN(vector_slice_of_mask, "A slice of a mask is a mask with its bounds moved.", vector_extract_strided_slice) {
  Op *mask = defining_op(operand(op, 0));
  if (op_is(mask, &vector_create_mask)) {
    Ints offsets = offsets_of(op);
    Values bounds = op_operands(mask);
    for (uint32_t i = 0; i < offsets.count; i++)
      bounds.items[i] = build_binary(rw, &arith_subi, bounds.items[i], build_index(rw, offsets.items[i]));
    return vector_replace_by(rw, op, &vector_create_mask, bounds);
  }
  if (!op_is(mask, &vector_constant_mask)) return false;
  Ints offsets = offsets_of(op), bounds = ints_copy(rw->ctx, term_ints(mask->props[0]));
  for (uint32_t i = 0; i < offsets.count; i++)
    bounds.items[i] = MAX(0, MIN(bounds.items[i] - offsets.items[i], type_dim(result_type(op, 0), i)));
  return vector_replace_by_constant_mask(rw, op, bounds);
}

PATTERN(vector_slice_of_broadcast, "A slice of a broadcast is a broadcast of a slice.", vector_extract_strided_slice) {
  Context *ctx = rw->ctx;
  Op *broadcast = defined_by(operand(op, 0), &vector_broadcast);
  if (!broadcast) return false;
  Value *source = operand(broadcast, 0);
  Type from = source->type, to = result_type(op, 0);
  if (!vector_broadcasts_to(from, to)) {
    uint32_t leading = type_rank(to) - type_rank(from);
    Ints all = offsets_of(op), offsets = SLICE(all, leading, all.count - leading), shape = {0};
    for (uint32_t i = 0; i < type_rank(from); i++) {
      PUSH(ctx, shape, type_dim(from, i) == 1 ? 1 : type_dim(to, leading + i));
      if (i < offsets.count && type_dim(from, i) == 1) offsets.items[i] = 0;
    }
    NamedAttrs attrs = ATTRS(NAMED("offsets", int_array_attr(ctx, offsets)),
                             NAMED("sizes", int_array_attr(ctx, SLICE(shape, 0, offsets.count))),
                             NAMED("strides", int_array_attr(ctx, ints_filled(ctx, offsets.count, 1))));
    source = result(BUILD(rw, &vector_extract_strided_slice, .operands = VALUES(source),
                          .types = TERMS(vector_type(ctx, shape, from->type, scalable_mask(from))), .attrs = attrs),
                    0);
  }
  return vector_replace_by(rw, op, &vector_broadcast, VALUES(source));
}

PATTERN(vector_contiguous_slice, "A slice of whole inner vectors is an extract and a shape_cast.",
        vector_extract_strided_slice) {
  Ints whole = type_shape(operand_type(op, 0)), shape = type_shape(result_type(op, 0)), offsets = offsets_of(op);
  uint32_t count = offsets.count;
  while (count && shape.items[count - 1] == whole.items[count - 1]) count--;
  if (scalable_mask(operand_type(op, 0)) || !count || count == whole.count || shape_size(SLICE(shape, 0, count)) != 1)
    return false;
  while (count + 1 < offsets.count && shape.items[count] == 1) count++;
  return vector_replace_by(rw, op, &vector_shape_cast,
                           VALUES(vector_build_extract(rw, operand(op, 0), SLICE(offsets, 0, count))));
}

PATTERN(vector_insert_unchanged, "Inserting what the vector already holds there changes nothing.",
        vector_insert_strided_slice) {
  Value *scalar = vector_splat_source(operand(op, 0)), *whole = operand(op, 1);
  Op *slice = defined_by(operand(op, 0), &vector_extract_strided_slice);
  return ((scalar && scalar == vector_splat_source(whole)) ||
          (slice && operand(slice, 0) == whole && slice->props[0] == op->props[0])) &&
         rw_replace_one(rw, op, whole);
}

PATTERN(vector_insert_constants, "A constant inserted into a constant is a constant.", vector_insert_strided_slice) {
  Attr patched = vector_patched_constant(rw->ctx, constant_of(operand(op, 1)), offsets_of(op),
                                         constant_of(operand(op, 0)), has_one_use(operand(op, 1)));
  return patched && rw_replace_one(rw, op, build_constant(rw, patched));
}
