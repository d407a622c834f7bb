// Folds and patterns of vector.extract and vector.insert.
#include "dialects/vector/patterns.h"

static Ints position_of(const Op *op) { return term_ints(op->props[0]); }
static FoldedList mixed_position(const Op *op) {
  return mixed_list(op_context(op), position_of(op), op_group(op, "dynamic_position"));
}

// The verifier lets a part differ from the inner vector at its position. Such ops are left alone.
static bool is_exact(const Op *op) {
  bool inserts = op_is(op, &vector_insert);
  Type part = inserts ? operand_type(op, 0) : result_type(op, 0);
  return part == vector_inner_type(op_context(op), operand_type(op, inserts), position_of(op).count);
}

// Whether it is exact, with every index a constant inside the vector.
static bool is_static(const Op *op) {
  for (uint32_t i = 0; i < position_of(op).count; i++)
    if (position_of(op).items[i] < 0) return false;
  return is_exact(op);
}

// The op that defines the source of a static extract, if it is a `def`.
static Op *static_source(const Op *extract, const OpDef *def) {
  Op *source = defined_by(operand(extract, 0), def);
  return source && is_static(extract) ? source : NULL;
}

static void set_position(Op *op, FoldedList position) {
  op_set_group(op, "dynamic_position", mixed_dynamics(op_context(op), position));
  op->props[0] = i64s_attr(op_context(op), mixed_statics(op_context(op), position));
}

static bool retarget(Op *extract, Value *source, Ints position) {
  extract->props[0] = i64s_attr(op_context(extract), position);
  return vector_set_source(extract, source);
}

FOLD(vector_position, vector_extract, vector_insert) {
  Type whole = operand_type(op, op_is(op, &vector_insert));
  if (!position_of(op).count && operand_type(op, 0) == result_type(op, 0)) return fold_to_value(folder, operand(op, 0));
  if (ints_contain(position_of(op), POISON_INDEX) ||
      (op_is(op, &vector_extract) && is_poison_attr(folder->constants[0])))
    return fold_to_constant(folder, poison_attr(folder->ctx));
  if (!dynamic_count(position_of(op))) return false;
  FoldedList position = mixed_position(op);
  bool changed = false;
  for (uint32_t i = 0, next = op_span(op, "dynamic_position").start; i < position.count; i++) {
    int64_t index;
    if (!position.items[i].value || !match_uniform_int(folder->constants[next++], &index) || index < POISON_INDEX ||
        index >= type_dim(whole, i))
      continue;
    position.items[i] = folded_index(folder->ctx, index);
    changed = true;
  }
  if (!changed) return false;
  // The other folds may apply now. They look only at the constants before the position.
  set_position(op, position);
  Attr *constants = TEMP(folder->ctx, Attr, op->operand_count);
  memcpy(constants, folder->constants, op_span(op, "dynamic_position").start * sizeof(Attr));
  if (!fold_op(op, constants, &folder->results)) folder->results.count = 0;
  return true;
}

FOLD(vector_extract_of_constant, vector_extract) {
  Attr whole = folder->constants[0];
  Type type = result_type(op, 0);
  if (is_splat(whole)) return fold_to_constant(folder, uniform_attr(folder->ctx, type, whole->data));
  if (!term_is(whole, ATTR_DENSE) || scalable_mask(whole->type) || !is_static(op)) return false;
  const void *first = dense_element(whole, vector_linear_position(whole->type, position_of(op)));
  return fold_to_constant(folder, (is_vector(type) ? dense_attr : element_attr)(folder->ctx, type, first));
}

FOLD(vector_extract_of_extract, vector_extract) {
  Op *inner = static_source(op, &vector_extract);
  if (!inner || !is_static(inner)) return false;
  Ints position = position_of(inner);
  PUSH_ALL(folder->ctx, position, position_of(op));
  return retarget(op, operand(inner, 0), position);
}

// The position goes back through transposes and past the inserts that miss it. The dimensions that are kept ride
// along as negative numbers, and must end up last and in order.
FOLD(vector_extract_of_insert, vector_extract) {
  Context *ctx = folder->ctx;
  if (!static_source(op, &vector_insert) && !static_source(op, &vector_transpose)) return false;
  Value *source = operand(op, 0);
  uint32_t kept = type_rank(result_type(op, 0));
  Ints position = ints_copy(ctx, position_of(op));
  for (uint32_t i = 0; i < kept; i++) PUSH(ctx, position, -1 - (int64_t)i);
  Op *maker;
  bool is_inside = false;
  for (int left = MOST_INSERTS;
       !is_inside && (op_is(maker = defining_op(source), &vector_transpose) || op_is(maker, &vector_insert));) {
    if (!left--) return false;
    Ints own = term_ints(maker->props[0]);
    if (op_is(maker, &vector_transpose)) {
      Ints moved = ints_copy(ctx, position);
      for (uint32_t i = 0; i < own.count; i++) position.items[own.items[i]] = moved.items[i];
      source = operand(maker, 0);
      continue;
    }
    bool misses = false;
    for (uint32_t i = 0; i < own.count; i++)
      misses |= own.items[i] >= 0 && position.items[i] >= 0 && own.items[i] != position.items[i];
    is_inside = !misses;
    if (is_inside && !(is_static(maker) && ints_equal(own, SLICE(position, 0, own.count)))) return false;
    if (is_inside) position = SLICE(position, own.count, position.count - own.count);
    source = operand(maker, misses);
  }
  position.count -= kept;
  for (uint32_t i = 0; i < kept; i++)
    if (position.items[position.count + i] != -1 - (int64_t)i) return false;
  return is_inside && !position.count && source->type == result_type(op, 0) ? fold_to_value(folder, source)
                                                                            : retarget(op, source, position);
}

// The source of a broadcast, or of a shape_cast that only puts dimensions of size 1 in front; else null.
static Value *broadcast_source(const Value *value) {
  const Op *op = defining_op(value);
  if (op_is(op, &vector_broadcast)) return operand(op, 0);
  if (!op_is(op, &vector_shape_cast)) return NULL;
  uint32_t rank = type_rank(operand_type(op, 0)), full = type_rank(value->type);
  return rank <= full && (!rank || vector_inner_type(op_context(op), value->type, full - rank) == operand_type(op, 0))
             ? operand(op, 0)
             : NULL;
}

FOLD(vector_extract_of_broadcast, vector_extract) {
  Value *input = broadcast_source(operand(op, 0));
  Type type = result_type(op, 0);
  if (!input || !is_exact(op)) return false;
  if (input->type == type) return fold_to_value(folder, input);
  uint32_t rank = type_rank(input->type), count = rank - type_rank(type);
  if (type_rank(type) > rank || vector_inner_type(folder->ctx, input->type, count) != type) return false;
  FoldedList old = mixed_position(op), position = SLICE(old, old.count - count, count);
  for (uint32_t i = 0; i < count; i++)
    if (vector_is_unit_dim(input->type, i)) position.items[i] = folded_index(folder->ctx, 0);
  set_position(op, position);
  return vector_set_source(op, input);
}

FOLD(vector_extract_of_shuffle, vector_extract) {
  Op *shuffle = static_source(op, &vector_shuffle);
  if (!shuffle || type_rank(operand_type(shuffle, 0)) != 1 || position_of(op).count != 1) return false;
  int64_t index = term_ints(shuffle->props[0]).items[position_of(op).items[0]],
          first_size = type_dim(operand_type(shuffle, 0), 0);
  return retarget(op, operand(shuffle, index >= first_size), INTS(index >= first_size ? index - first_size : index));
}

FOLD(vector_extract_of_shape_cast, vector_extract) {
  Op *cast = static_source(op, &vector_shape_cast);
  if (!cast) return false;
  Type source = operand_type(cast, 0), part = result_type(op, 0);
  uint32_t count = type_rank(source) - type_rank(part);
  if (type_rank(part) > type_rank(source) || vector_inner_type(folder->ctx, source, count) != part ||
      element_count(source) < 0)
    return false;
  // Only the first of the indexed dimensions can grow without moving the others.
  if (((scalable_mask(source) >> 1) | (scalable_mask(result_type(cast, 0)) >> 1)) && !scalable_mask(part)) return false;
  int64_t linear = vector_linear_position(result_type(cast, 0), position_of(op)) / element_count(part);
  Ints position = ints_filled(folder->ctx, count, 0);
  for (uint32_t i = count; i--; linear /= type_dim(source, i)) position.items[i] = linear % type_dim(source, i);
  return retarget(op, operand(cast, 0), position);
}

FOLD(vector_extract_of_slice, vector_extract) {
  Op *slice = static_source(op, &vector_extract_strided_slice);
  if (!slice || vector_inner_type(folder->ctx, operand_type(slice, 0), position_of(op).count) != result_type(op, 0))
    return false;
  Ints position = ints_copy(folder->ctx, position_of(op)), offsets = attr_ints(folder->ctx, slice->props[0]);
  for (uint32_t i = 0; i < position.count && i < offsets.count; i++) position.items[i] += offsets.items[i];
  return retarget(op, operand(slice, 0), position);
}

FOLD(vector_extract_of_inserted_slice, vector_extract) {
  Context *ctx = folder->ctx;
  Ints position = position_of(op);
  int left = MOST_INSERTS;
  for (Op *insert = static_source(op, &vector_insert_strided_slice); insert && left--;
       insert = defined_by(operand(insert, 1), &vector_insert_strided_slice)) {
    Type part = operand_type(insert, 0);
    uint32_t leading = type_rank(result_type(insert, 0)) - type_rank(part);
    if (leading > position.count) return false;
    Ints offsets = attr_ints(ctx, insert->props[0]), inside = {0};
    bool misses = false;
    for (uint32_t i = 0; i < position.count; i++) {
      int64_t index = position.items[i] - offsets.items[i];
      misses |= index < 0 || index >= (i < leading ? 1 : type_dim(part, i - leading));
      if (i >= leading) PUSH(ctx, inside, index);
    }
    if (!misses)
      return vector_inner_type(ctx, part, inside.count) == result_type(op, 0) &&
             retarget(op, operand(insert, 0), inside);
  }
  return false;
}

FOLD(vector_extract_of_elements, vector_extract) {
  Op *maker = static_source(op, &vector_from_elements);
  return maker &&
         fold_to_value(folder, operand(maker, (uint32_t)vector_linear_position(operand_type(op, 0), position_of(op))));
}

PATTERN(vector_part_of_broadcast, "A part of a broadcast is a smaller broadcast.", vector_extract) {
  Value *input = broadcast_source(operand(op, 0));
  return input && is_vector(result_type(op, 0)) && vector_broadcasts_to(input->type, result_type(op, 0)) &&
         vector_replace_by(rw, op, &vector_broadcast, VALUES(input));
}

PATTERN(vector_part_of_mask, "A part of a mask is all clear, or a mask of the inner bounds.", vector_extract) {
  Op *mask = defined_by(operand(op, 0), &vector_create_mask);
  if (!mask || !is_vector(result_type(op, 0)) || !is_exact(op)) return false;
  Ints position = position_of(op);
  bool is_clear = vector_mask_contents(operand(op, 0)) == MASK_NONE, is_known = true;
  for (uint32_t i = 0; i < position.count; i++) {
    int64_t bound;
    if (!match_constant_int(operand(mask, i), &bound)) is_known = false;
    else if (position.items[i] != DYNAMIC) is_clear |= position.items[i] >= bound;
    else is_known &= bound >= type_dim(operand_type(op, 0), i) && !is_scalable_dim(operand_type(op, 0), i);
  }
  if (is_clear) return rw_replace_one(rw, op, build_int(rw, result_type(op, 0), 0));
  return is_known &&
         vector_replace_by(rw, op, &vector_create_mask,
                           op_operands_in(mask, (Span){position.count, mask->operand_count - position.count}));
}

PATTERN(vector_all_of_shape_cast, "Extracting every element of a shape_cast is a shape_cast.", vector_extract) {
  Op *cast = defined_by(operand(op, 0), &vector_shape_cast);
  return cast && is_vector(result_type(op, 0)) && vector_reshapes_to(operand_type(cast, 0), result_type(op, 0)) &&
         vector_replace_by(rw, op, &vector_shape_cast, op_operands(cast));
}

PATTERN(vector_part_of_elements, "A part of a list of elements is a shorter list.", vector_extract) {
  Op *maker = static_source(op, &vector_from_elements);
  if (!maker || !is_vector(result_type(op, 0))) return false;
  Span part = {(uint32_t)vector_linear_position(operand_type(op, 0), position_of(op)),
               (uint32_t)element_count(result_type(op, 0))};
  return vector_replace_by(rw, op, &vector_from_elements, op_operands_in(maker, part));
}

FOLD(vector_insert, vector_insert) {
  Op *earlier = defined_by(operand(op, 1), &vector_insert);
  if (earlier && earlier->props[0] == op->props[0] &&
      values_equal(op_group(earlier, "dynamic_position"), op_group(op, "dynamic_position"))) {
    use_set(&op->operands[1], operand(earlier, 1));
    return true;
  }
  return folder->constants[1] && is_static(op) &&
         fold_to_constant(folder, vector_patched_constant(folder->ctx, folder->constants[1], position_of(op),
                                                          folder->constants[0], has_one_use(result(op, 0))));
}

PATTERN(vector_insert_of_all, "Inserting every element is a broadcast.", vector_insert) {
  return is_vector(operand_type(op, 0)) && is_exact(op) &&
         vector_reshapes_to(operand_type(op, 0), result_type(op, 0)) &&
         vector_replace_by(rw, op, &vector_broadcast, VALUES(operand(op, 0)));
}

PATTERN(vector_insert_of_splat, "Inserting a splat into a splat of the same scalar is that splat.", vector_insert) {
  Value *scalar = vector_splat_source(operand(op, 0));
  return scalar && scalar == vector_splat_source(operand(op, 1)) &&
         vector_replace_by(rw, op, &vector_broadcast, VALUES(scalar));
}

PATTERN(vector_inserts_of_all, "Inserts that set every element become a list of the elements.", vector_insert) {
  enum { MOST_ELEMENTS = 1 << 16 };
  Context *ctx = rw->ctx;
  Type type = result_type(op, 0);
  int64_t count = element_count(type), covered = 0;
  if (scalable_mask(type) || count < 0 || count > MOST_ELEMENTS) return false;
  FOR_EACH_USE (use, result(op, 0))
    if (op_is(use->owner, &vector_insert) && use_index(use) == 1) return false;
  Ops chain = {0};
  for (Op *insert = op; insert; insert = defined_by(operand(insert, 1), &vector_insert)) {
    if (!is_static(insert) || (insert != op && !has_one_use(result(insert, 0)))) return false;
    PUSH(ctx, chain, insert);
    covered += element_count(operand_type(insert, 0));
  }
  if (covered < count) return false;
  bool *is_set = TEMP(ctx, bool, count);
  uint32_t needed = 0;
  for (covered = 0; covered < count; needed++) {
    if (needed == chain.count) return false;
    int64_t start = vector_linear_position(type, position_of(chain.items[needed]));
    for (int64_t i = element_count(operand_type(chain.items[needed], 0)); i--; is_set[start + i] = true)
      covered += !is_set[start + i];
  }
  Values elements = {TEMP(ctx, Value *, count), (uint32_t)count, 0};
  while (needed--) {
    Value *part = operand(chain.items[needed], 0);
    Values own = is_vector(part->type) ? vector_build_elements(rw, part) : VALUES(part);
    memcpy(elements.items + vector_linear_position(type, position_of(chain.items[needed])), own.items,
           own.count * sizeof(Value *));
  }
  return vector_replace_by(rw, op, &vector_from_elements, elements);
}
