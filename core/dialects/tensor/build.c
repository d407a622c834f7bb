#include "dialects/tensor/tensor.h"

Value *build_tensor_empty(Rewriter *rw, FoldedList sizes, Type element, Attr encoding) {
  Type type = tensor_type(rw->ctx, mixed_statics(rw->ctx, sizes), element, encoding);
  return result(BUILD(rw, &tensor_empty, .operands = mixed_dynamics(rw->ctx, sizes), .types = TERMS(type)), 0);
}

Value *build_tensor_extract(Rewriter *rw, Value *tensor, Values indices) {
  Values operands = VALUES(tensor);
  PUSH_ALL(rw->ctx, operands, indices);
  return result(BUILD(rw, &tensor_extract, .operands = operands), 0);
}

Value *build_extract_slice(Rewriter *rw, Value *source, Slice slice, Type type) {
  if (!type) type = with_shape(rw->ctx, source->type, mixed_statics(rw->ctx, slice.sizes));
  return result(build_slice_op(rw, &tensor_extract_slice, VALUES(source), slice, type), 0);
}

Value *build_insert_slice(Rewriter *rw, Value *source, Value *dest, Slice slice) {
  return result(build_slice_op(rw, &tensor_insert_slice, VALUES(source, dest), slice, dest->type), 0);
}

Ints padded_shape(Context *ctx, Type source, Ints low, Ints high) {
  Ints shape = ints_copy(ctx, type_shape(source));
  for (uint32_t i = 0; i < shape.count; i++)
    shape.items[i] = static_add(shape.items[i], static_add(low.items[i], high.items[i]));
  return shape;
}

Value *pad_constant_value(const Op *pad) {
  const Block *body = op_body(pad, 0);
  Value *value = operand(body->last, 0);
  return constant_of(value) || value_block(value) != body ? value : NULL;
}

Ints concat_shape(const Op *concat) {
  Ints shape = ints_copy(op_context(concat), type_shape(operand_type(concat, 0)));
  for (uint32_t i = 1; i < concat->operand_count; i++)
    for (uint32_t d = 0; d < shape.count; d++) {
      int64_t size = type_dim(operand_type(concat, i), d);
      if (d == attr_int(concat->props[0])) shape.items[d] = static_add(shape.items[d], size);
      else if (shape.items[d] == DYNAMIC) shape.items[d] = size;
    }
  return shape;
}
