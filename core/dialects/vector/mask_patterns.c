// Folds and patterns of masks, and of the ops that reduce and count.
#include "dialects/vector/patterns.h"

FOLD(vector_constant_mask, vector_constant_mask) {
  MaskContents contents = vector_mask_contents(result(op, 0));
  return contents && fold_to_constant(folder, uniform_int_attr(folder->ctx, result_type(op, 0), contents == MASK_ALL));
}

static bool is_vscale_multiple(const Value *value, int64_t *factor) {
  const Op *product = defined_by(value, &arith_muli);
  for (uint32_t side = 0; product && side < 2; side++)
    if (defined_by(operand(product, side), &vector_vscale)) return match_constant_int(operand(product, !side), factor);
  *factor = 1;
  return defined_by(value, &vector_vscale);
}

PATTERN(vector_constant_bounds, "A mask with constant bounds is a constant_mask.", vector_create_mask) {
  Type type = result_type(op, 0);
  Ints bounds = {0};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    int64_t bound, size = type_rank(type) ? type_dim(type, i) : 1;
    if (match_constant_int(operand(op, i), &bound) ? is_scalable_dim(type, i) && bound >= 0
                                                   : !is_vscale_multiple(operand(op, i), &bound) || bound < size)
      return false;
    PUSH(rw->ctx, bounds, MAX(0, MIN(bound, size)));
  }
  return vector_replace_by_constant_mask(rw, op, bounds);
}

FOLD(vector_empty_mask, vector_mask) {
  Op *yield = op_body(op, 0)->first;
  if (yield->next || op->operand_count > 1) return false;
  for (uint32_t i = 0; i < yield->operand_count; i++) fold_to_value(folder, operand(yield, i));
  return yield->operand_count;
}

PATTERN(vector_needless_mask, "A mask goes if it is all set, and is a select if it masks no op.", vector_mask) {
  Op *masked = op_body(op, 0)->first, *yield = op_body(op, 0)->last;
  if (vector_mask_contents(operand(op, 0)) == MASK_ALL) {
    if (masked != yield) rw_move(rw, masked);
    return rw_replace(rw, op, op_operands(yield));
  }
  if (masked != yield || op->operand_count != 2 || op->result_count != 1) return false;
  Type type = result_type(op, 0);
  return operand_type(op, 1) == type && with_element(rw->ctx, type, int_type(rw->ctx, 1)) == operand_type(op, 0) &&
         rw_replace_one(rw, op, build_select(rw, operand(op, 0), operand(yield, 0), operand(op, 1)));
}

// The one element of each reduced group.
static Value *drop_reduced_dims(Rewriter *rw, Value *source, Type like) {
  if (!is_vector(like)) return vector_build_extract(rw, source, ints_filled(rw->ctx, type_rank(source->type), 0));
  return build_cast(rw, &vector_shape_cast, source, with_element(rw->ctx, like, source->type->type));
}

PATTERN(vector_reduce_one, "Reducing one element only combines it with the accumulator.", vector_reduction,
        vector_multi_reduction) {
  Type source = operand_type(op, 0), type = result_type(op, 0);
  const OpDef *combiner = vector_combiner(attr_int(op->props[0]), source->type);
  Op *root = vector_is_masked(op) ? op_parent(op) : op;
  Value *total = op->operand_count == 2 ? operand(op, 1) : NULL;
  if (!combiner || !vector_reshapes_to(source, type) || (root != op && !total)) return false;
  if (total && is_integer(source->type) && !is_signless(source->type)) return false;
  rw_before(rw, root);
  Value *mask = root != op ? drop_reduced_dims(rw, operand(root, 0), type) : NULL;
  Value *value = drop_reduced_dims(rw, operand(op, 0), type);
  if (total) {
    Attr fastmath = is_float(source->type) ? op_prop(op, "fastmath") : NULL;
    value = fold_new_op(
        rw, BUILD(rw, combiner, .operands = op_is(op, &vector_reduction) ? VALUES(value, total) : VALUES(total, value),
                  .attrs = ATTRS(NAMED("fastmath", fastmath))));
  }
  return rw_replace_one(rw, root, mask ? build_select(rw, mask, value, total) : value);
}

PATTERN(vector_add_to_contraction, "Adding to a contraction onto zero makes the addend its accumulator.", arith_addi,
        arith_addf) {
  for (uint32_t side = 0; side < 2; side++) {
    Op *contraction = defined_by(operand(op, side), &vector_contract);
    if (!contraction || attr_int(op_prop(contraction, "kind")) != COMBINE_ADD) continue;
    Type type = result_type(op, 0);
    if (constant_of(operand(contraction, 2)) !=
        uniform_attr(rw->ctx, type, TEMP(rw->ctx, char, element_size(element_type(type)))))
      continue;
    OpState state = op_state_of(contraction);
    state.operands.items[2] = operand(op, !side);
    return rw_replace_op(rw, op, build_state(rw, &state));
  }
  return false;
}

PATTERN(vector_compare_steps, "Every step is below a constant that is past the last.", vector_step) {
  if (scalable_mask(result_type(op, 0))) return false;
  FOR_EACH_USE (use, result(op, 0)) {
    Op *comparison = use->owner;
    int64_t limit;
    if (!op_is(comparison, &arith_cmpi) || use_index(use) || !match_constant_int(operand(comparison, 1), &limit))
      continue;
    IntPredicate predicate = attr_int(comparison->props[0]);
    bool is_signed = predicate >= CMPI_SLT && predicate <= CMPI_SGE;
    if (is_signed || limit < type_dim(result_type(op, 0), 0) - (predicate == CMPI_ULE || predicate == CMPI_UGT))
      continue;
    rw_at(rw, comparison);
    bool holds = predicate == CMPI_NE || predicate == CMPI_ULT || predicate == CMPI_ULE;
    return rw_replace_one(rw, comparison, build_int(rw, result_type(comparison, 0), holds));
  }
  return false;
}
