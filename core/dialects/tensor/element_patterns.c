// Folds and patterns of the ops that make tensors from elements, and read or write single ones.
#include "dialects/arith/arith.h"
#include "dialects/common/rewrite.h"
#include "dialects/tensor/tensor.h"
#include "ir/effects.h"

// Writes a constant number, or a complex pair, as a stored element. False for any other constant.
static bool store_constant(Attr constant, Type element, char *stored) {
  if (is_complex(element))
    return term_is(constant, ATTR_ARRAY) && constant->count == 2 &&
           store_constant(constant->items[0], element->type, stored) &&
           store_constant(constant->items[1], element->type, stored + element_size(element->type));
  if ((!term_is(constant, ATTR_INTEGER) && !term_is(constant, ATTR_FLOAT)) || constant->type != element) return false;
  memcpy(stored, constant->data, element_size(element));
  return true;
}

FOLD(constant_elements, tensor_from_elements) {
  Type type = result_type(op, 0);
  uint64_t size = element_size(type->type);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!folder->constants[i]) return false;
  char *elements = TEMP(folder->ctx, char, size * op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!store_constant(folder->constants[i], type->type, elements + i * size)) return false;
  return size && fold_to_constant(folder, dense_attr(folder->ctx, type, elements));
}

FOLD(constant_splat, tensor_splat) {
  Attr value = folder->constants[0];
  return (term_is(value, ATTR_INTEGER) || term_is(value, ATTR_FLOAT)) &&
         fold_to_constant(folder, uniform_attr(folder->ctx, result_type(op, 0), value->data));
}

FOLD(splat_source, tensor_extract_slice, tensor_gather, tensor_reshape) {
  Attr source = folder->constants[0];
  return is_splat(source) && fold_to_constant(folder, reshaped_constant(folder->ctx, source, result_type(op, 0)));
}

FOLD(insert_into_splat, tensor_insert) {
  Attr dest = folder->constants[1];
  return is_splat(dest) && element_attr(folder->ctx, dest->type->type, dest->data) == folder->constants[0] &&
         fold_to_constant(folder, dest);
}

// The value that a sparse constant lists at `indices`, else zero.
static Attr sparse_element(Context *ctx, Attr sparse, Ints indices) {
  Attr places = sparse->items[0], values = sparse->items[1];
  if (values->kind != ATTR_DENSE) return NULL;
  Type element = sparse->type->type;
  for (int64_t entry = 0; entry < element_count(values->type); entry++) {
    uint32_t same = 0;
    while (same < indices.count &&
           load_int(places->type->type, dense_element(places, entry * indices.count + same)) == indices.items[same])
      same++;
    if (same == indices.count) return element_attr(ctx, element, dense_element(values, entry));
  }
  return element_attr(ctx, element, TEMP(ctx, char, element_size(element)));
}

FOLD(known_element, tensor_extract) {
  Context *ctx = folder->ctx;
  Attr source = folder->constants[0];
  Type type = operand_type(op, 0);
  if (is_splat(source)) return fold_to_constant(folder, element_attr(ctx, type->type, source->data));
  Ints indices = {0};
  int64_t position = 0;
  bool is_inside = true;
  for (uint32_t i = 1; i < op->operand_count; i++) {
    if (!term_is(folder->constants[i], ATTR_INTEGER)) return false;
    int64_t index = attr_int(folder->constants[i]);
    is_inside &= index >= 0 && index < type_dim(type, i - 1);
    position = static_add(static_mul(position, type_dim(type, i - 1)), index);
    PUSH(ctx, indices, index);
  }
  Op *producer = defining_op(operand(op, 0));
  if (op_is(producer, &tensor_from_elements))
    return position >= 0 && position < producer->operand_count && fold_to_value(folder, operand(producer, position));
  if (term_is(source, ATTR_DENSE))
    return is_inside && fold_to_constant(folder, element_attr(ctx, type->type, dense_element(source, position)));
  if (term_is(source, ATTR_SPARSE)) return is_inside && fold_to_constant(folder, sparse_element(ctx, source, indices));
  if (!op_is(producer, &tensor_insert)) return false;
  for (uint32_t i = 0; i < indices.count; i++)
    if (!folded_is(folded_value(operand(producer, 2 + i)), indices.items[i])) return false;
  return fold_to_value(folder, operand(producer, 0));
}

PATTERN(extract_of_cast, "An element is read from the source of a cast.", tensor_extract) {
  Op *cast = defined_by(operand(op, 0), &tensor_cast);
  return cast && is_ranked(operand_type(cast, 0)) &&
         rw_replace_one(rw, op, build_tensor_extract(rw, operand(cast, 0), op_group(op, "indices")));
}

PATTERN(extract_of_index_cast, "Only the element that is read is converted.", tensor_extract) {
  Op *cast = defined_by(operand(op, 0), &arith_index_cast);
  if (!cast || type_rank(operand_type(cast, 0)) != type_rank(operand_type(op, 0)) || !is_ranked(operand_type(cast, 0)))
    return false;
  Value *element = build_tensor_extract(rw, operand(cast, 0), op_group(op, "indices"));
  return rw_replace_one(rw, op, build_cast(rw, &arith_index_cast, element, result_type(op, 0)));
}

PATTERN(extract_of_generate, "Only the element that is read is computed.", tensor_extract) {
  Op *generate = defined_by(operand(op, 0), &tensor_generate);
  // A body that reads memory could see other contents at the extract.
  if (!generate || op_effects(generate) || op_contains(generate, op)) return false;
  Block *body = op_body(generate, 0);
  PointerMap mapping = {0};
  for (uint32_t i = 0; i < body->arguments.count; i++)
    map_put(&rw->ctx->memory, &mapping, argument(body, i), operand(op, 1 + i));
  for (Op *inner = body->first; inner != body->last; inner = inner->next) rw_clone(rw, inner, &mapping);
  Value *element = mapped_value(&mapping, operand(body->last, 0));
  map_free(&rw->ctx->memory, &mapping);
  return rw_replace_one(rw, op, element);
}

PATTERN(insert_into_cast, "A cast that forgets sizes moves after the insertion.", tensor_insert) {
  return absorb_tensor_casts(rw, op, 1);
}
