// Making and reading TOSA's constants, variables and properties.
#include "dialects/tosa/hooks.h"
#include "ir/symbol.h"
#include "kernels/kernel.h"

static Attr index_elements(Context *ctx, Ints values) {
  return dense_ints_attr(ctx, tensor_type(ctx, INTS(values.count), index_type(ctx), NULL), values);
}

Op *tosa_materialize(Rewriter *rw, Attr value, Type type) {
  if (!is_elements(value)) return NULL;
  if (!is_tosa_shape(type) && !(is_ranked(type) && ints_equal(type_shape(type), type_shape(value->type)))) return NULL;
  return BUILD(rw, is_tosa_shape(type) ? &tosa_const_shape : &tosa_const, .types = TERMS(type),
               .attrs = ATTRS(NAMED("values", value)));
}

Value *tosa_build_shape(Rewriter *rw, Ints sizes) {
  return result(tosa_materialize(rw, index_elements(rw->ctx, sizes), tosa_shape_type(rw->ctx, sizes.count)), 0);
}

// The op may not have been verified yet. A shape of rank 0 may be written with one element, which means nothing.
bool tosa_constant_shape(const Value *shape, Ints *sizes) {
  Op *constant = defined_by(shape, &tosa_const_shape);
  Attr values = constant ? constant->props[0] : NULL;
  if (!term_is(values, ATTR_DENSE) || !is_index(element_type(values->type)) || !is_tosa_shape(shape->type))
    return false;
  int64_t rank = shape->type->number;
  if (rank > TOSA_LONGEST_SHAPE || (rank && rank != element_count(values->type))) return false;
  *sizes = rank ? attr_ints(op_context(constant), values) : (Ints){0};
  return true;
}

bool tosa_constant_scalar(const Value *tensor, int64_t *value) {
  Op *constant = defining_op(tensor);
  Attr values = constant && op_has(constant, CONSTANT) ? constant_of(tensor) : NULL;
  if (!term_is(values, ATTR_DENSE) || element_count(values->type) < 1) return false;
  Type element = element_type(values->type);
  if (is_float(element)) *value = -(float_to_double(element->variant, load_float_bits(element, values->data)) != 0);
  else if (is_integer(element)) *value = load_int(element, values->data);
  return is_float(element) || is_integer(element);
}

// A variable's shape has -1 for a dynamic size.
static Ints replace_sizes(Context *ctx, Ints sizes, int64_t from, int64_t to) {
  Ints replaced = {0};
  for (uint32_t i = 0; i < sizes.count; i++) PUSH(ctx, replaced, sizes.items[i] == from ? to : sizes.items[i]);
  return replaced;
}

Type tosa_variable_type(const Op *variable) {
  Context *ctx = op_context(variable);
  Ints shape = replace_sizes(ctx, attr_ints(ctx, op_prop(variable, "var_shape")), -1, DYNAMIC);
  return tensor_type(ctx, shape, op_prop(variable, "type"), NULL);
}

void tosa_set_variable_type(OpState *variable, Type type) {
  Context *ctx = variable->info->ctx;
  state_set_prop(variable, "var_shape", index_elements(ctx, replace_sizes(ctx, type_shape(type), DYNAMIC, -1)));
  state_set_prop(variable, "type", element_type(type));
}

Op *tosa_find_variable(Op *access) {
  Op *variable = lookup_symbol(access, symbol_attr(op_context(access), op_prop(access, "name")));
  return op_is(variable, &tosa_variable) ? variable : NULL;
}

uint16_t tosa_combiner(const Op *op) {
  Attr nan_mode = op_prop(op, "nan_mode");
  bool ignores_nan = nan_mode && attr_int(nan_mode) == TOSA_IGNORE && is_float(tosa_element(operand(op, 0)));
  if (op_is(op, &tosa_reduce_min)) return ignores_nan ? KERNEL_MIN_NUM : KERNEL_MIN;
  if (nan_mode) return ignores_nan ? KERNEL_MAX_NUM : KERNEL_MAX;
  if (op_is(op, &tosa_reduce_all)) return KERNEL_AND;
  if (op_is(op, &tosa_reduce_any)) return KERNEL_OR;
  return op_is(op, &tosa_reduce_product) ? KERNEL_MUL : KERNEL_ADD;
}
