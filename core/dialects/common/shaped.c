#include "dialects/common/shaped.h"
#include "dialects/arith/arith.h"
#include "dialects/common/layout.h"
#include "index/memref.h"
#include "index/tensor.h"

// Whether each entry of `to` is that of `from`, wherever `from` has one.
static bool keeps_static_entries(Ints from, Ints to) {
  if (from.count != to.count) return false;
  for (uint32_t i = 0; i < from.count; i++)
    if (from.items[i] != DYNAMIC && from.items[i] != to.items[i]) return false;
  return true;
}

bool keeps_static_sizes(Type from, Type to) {
  return term_is(from, TYPE_TENSOR) && term_is(to, TYPE_TENSOR) && from->type == to->type &&
         tensor_encoding(from) == tensor_encoding(to) && keeps_static_entries(type_shape(from), type_shape(to));
}

static bool keeps_static_layout(Context *ctx, Type from, Type to) {
  Layout known, kept;
  return strided_layout(ctx, from, &known) && strided_layout(ctx, to, &kept) &&
         keeps_static_entries(type_shape(from), type_shape(to)) && keeps_static_entries(known.strides, kept.strides) &&
         (known.offset == DYNAMIC || known.offset == kept.offset);
}

Value *more_static_source(const Value *value) {
  Op *cast = defining_op(value);
  bool forgets =
      op_is(cast, &tensor_cast)
          ? keeps_static_sizes(value->type, operand_type(cast, 0))
          : op_is(cast, &memref_cast) && keeps_static_layout(op_context(cast), value->type, operand_type(cast, 0));
  return forgets ? operand(cast, 0) : NULL;
}

bool fold_tensor_cast_operands(Op *op) {
  bool changed = false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Value *source = is_tensor(operand_type(op, i)) ? more_static_source(operand(op, i)) : NULL;
    if (!source) continue;
    use_set(&op->operands[i], source);
    changed = true;
  }
  return changed;
}

bool fold_memref_cast_operands(Op *op, const Value *kept) {
  bool changed = false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Op *cast = defined_by(operand(op, i), &memref_cast);
    if (!cast || operand(op, i) == kept || !is_ranked(operand_type(cast, 0))) continue;
    use_set(&op->operands[i], operand(cast, 0));
    changed = true;
  }
  return changed;
}

Value *cast_shaped(Rewriter *rw, Value *value, Type type) {
  return value->type == type ? value : build_cast(rw, is_tensor(type) ? &tensor_cast : &memref_cast, value, type);
}

Value *build_dim(Rewriter *rw, Value *shaped, int64_t dimension) {
  return build_binary(rw, is_tensor(shaped->type) ? &tensor_dim : &memref_dim, shaped, build_index(rw, dimension));
}

Value *build_folded_dim(Rewriter *rw, Value *shaped, int64_t dimension) {
  return fold_new_op(rw, build_dim(rw, shaped, dimension)->op);
}

Folded build_size(Rewriter *rw, Value *shaped, int64_t dimension) {
  int64_t size = is_ranked(shaped->type) ? type_dim(shaped->type, dimension) : DYNAMIC;
  return size == DYNAMIC ? folded_value(build_folded_dim(rw, shaped, dimension)) : folded_index(rw->ctx, size);
}

FoldedList build_sizes(Rewriter *rw, Value *shaped) {
  FoldedList sizes = {0};
  for (uint32_t i = 0; i < type_rank(shaped->type); i++) PUSH(rw->ctx, sizes, build_size(rw, shaped, i));
  return sizes;
}

Attr reshaped_constant(Context *ctx, Attr constant, Type type) {
  if (!term_is(constant, ATTR_DENSE) || !has_static_shape(type) || type->type != constant->type->type) return NULL;
  if (is_splat(constant)) return splat_attr(ctx, type, constant->data);
  return element_count(type) == element_count(constant->type) ? dense_attr(ctx, type, constant->data) : NULL;
}

bool are_sizes(Ints shape) {
  for (uint32_t i = 0; i < shape.count; i++)
    if (shape.items[i] < 0 && shape.items[i] != DYNAMIC) return false;
  return true;
}

bool dim_is_speculatable(Op *op) {
  int64_t dimension;
  return match_constant_int(operand(op, 1), &dimension) && (uint64_t)dimension < type_rank(operand_type(op, 0));
}

bool verify_index_count(Op *op, Type type, uint32_t count) {
  return count == type_rank(type) ||
         op_error(op, "incorrect number of indices for '%T': expected %d, but got %d", type, type_rank(type), count);
}

bool verify_dynamic_size_count(Op *op, Type type, uint32_t count) {
  uint32_t needed = dynamic_count(type_shape(type));
  return count == needed || op_error(op, "incorrect number of dynamic sizes, has %d, expected %d", count, needed);
}

bool verify_indexed_access(Op *op) {
  uint32_t start = op->info->slots[SLOT_OPERAND].count - 1;
  return verify_index_count(op, operand_type(op, start - 1), op->operand_count - start);
}

bool verify_reshape_by_shape(Op *op) {
  Type source = operand_type(op, 0), type = result_type(op, 0);
  if (source->type != type->type) return op_error(op, "element types of source and result should be the same");
  if (has_custom_layout(source) || has_custom_layout(type)) return op_error(op, "requires identity layouts");
  if (!is_ranked(type)) return true;
  if (is_tensor(type) && has_static_shape(source) && has_static_shape(type) &&
      element_count(source) != element_count(type))
    return op_error(op, "source and result should have the same number of elements");
  return type_dim(operand_type(op, 1), 0) == type_rank(type) ||
         op_error(op, "length of shape operand differs from the result's rank");
}

bool incompatible_cast_error(Op *op) {
  return op_error(op, "operand type '%T' and result type '%T' are cast incompatible", operand_type(op, 0),
                  result_type(op, 0));
}
