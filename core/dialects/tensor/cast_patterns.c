// Folds and patterns of the ops that change only the type or shape of tensors, or join them.
#include "dialects/common/rewrite.h"
#include "dialects/tensor/tensor.h"

PATTERN(merge_bitcasts, "Two bitcasts become one.", tensor_bitcast) {
  Op *inner = defined_by(operand(op, 0), &tensor_bitcast);
  return inner && types_have_compatible_shapes(operand_type(inner, 0), result_type(op, 0)) &&
         rw_replace_one(rw, op, build_cast(rw, &tensor_bitcast, operand(inner, 0), result_type(op, 0)));
}

static int64_t size_if_ranked(Type type, uint32_t dim) { return is_ranked(type) ? type_dim(type, dim) : DYNAMIC; }

PATTERN(merge_casts, "Two casts become one, where the type between them checks nothing more.", tensor_cast) {
  Op *inner = defined_by(operand(op, 0), &tensor_cast);
  if (!inner) return false;
  Type from = operand_type(inner, 0), between = operand_type(op, 0), to = result_type(op, 0);
  if (!types_have_compatible_shapes(from, to) || (is_ranked(between) && !is_ranked(from) && !is_ranked(to)))
    return false;
  for (uint32_t i = 0; i < type_rank(between); i++)
    if (type_dim(between, i) != DYNAMIC && size_if_ranked(from, i) == DYNAMIC && size_if_ranked(to, i) == DYNAMIC)
      return false;
  return rw_replace_one(rw, op, build_cast(rw, &tensor_cast, operand(inner, 0), to));
}

PATTERN(cast_of_empty, "An empty tensor takes the sizes that a cast of it knows.", tensor_cast) {
  Op *producer = defined_by(operand(op, 0), &tensor_empty);
  Type type = result_type(op, 0);
  if (!producer || !keeps_static_sizes(operand_type(op, 0), type)) return false;
  FoldedList sizes = allocated_sizes(producer, "dynamicSizes");
  for (uint32_t i = 0; i < sizes.count; i++)
    if (type_dim(type, i) != DYNAMIC) sizes.items[i] = folded_index(rw->ctx, type_dim(type, i));
  return rw_replace_one(rw, op, build_tensor_empty(rw, sizes, type->type, tensor_encoding(type)));
}

static bool is_size_of(Value *size, const Value *tensor, uint32_t dimension) {
  const Op *dim = defined_by(size, &tensor_dim);
  return dim ? operand(dim, 0) == tensor && folded_is(folded_value(operand(dim, 1)), dimension)
             : folded_is(folded_value(size), type_dim(tensor->type, dimension));
}

FOLD(reshape_by_shape, tensor_reshape) {
  Value *source = operand(op, 0);
  Type type = result_type(op, 0);
  Op *inner = defined_by(source, &tensor_reshape);
  if (inner && (!has_static_shape(operand_type(inner, 0)) || !has_static_shape(type) ||
                element_count(operand_type(inner, 0)) == element_count(type))) {
    use_set(&op->operands[0], operand(inner, 0));
    return true;
  }
  if (source->type != type || !is_ranked(type)) return false;
  if (type_rank(type) <= 1) return fold_to_value(folder, source);
  const Op *shape = defined_by(operand(op, 1), &tensor_from_elements);
  for (uint32_t i = 0; shape && i < shape->operand_count; i++)
    if (!is_size_of(operand(shape, i), source, i)) return false;
  return shape && fold_to_value(folder, source);
}

FOLD(concat_of_one, tensor_concat) { return op->operand_count == 1 && fold_to_value(folder, operand(op, 0)); }

PATTERN(concat_to_cast, "Joining one tensor only changes its type.", tensor_concat) {
  return op->operand_count == 1 && replace_with_cast(rw, op, operand(op, 0));
}

PATTERN(refine_concat_inputs, "Each input is cast to the sizes that the others reveal.", tensor_concat) {
  Ints shape = concat_shape(op);
  int64_t axis = attr_int(op->props[0]);
  bool changed = false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Type type = operand_type(op, i);
    shape.items[axis] = type_dim(type, axis);
    if (ints_equal(shape, type_shape(type))) continue;
    rw_set_operand(rw, op, i, cast_shaped(rw, operand(op, i), with_shape(rw->ctx, type, shape)));
    changed = true;
  }
  return changed;
}

PATTERN(refine_concat_result, "The result takes the sizes that the inputs give, and a cast restores its type.",
        tensor_concat) {
  Type inferred = with_shape(rw->ctx, result_type(op, 0), concat_shape(op));
  return !keeps_static_sizes(inferred, result_type(op, 0)) &&
         replace_with_cast(rw, op, result(rebuild_as(rw, op, inferred), 0));
}
