#include "dialects/stablehlo/stablehlo.h"

Attr hlo_list_attr(Context *ctx, Type element, Ints values, bool is_twin) {
  if (!is_twin) return ints_attr(ctx, element, values);
  return dense_ints_attr(ctx, tensor_type(ctx, INTS(values.count), element, NULL), values);
}

static Value *build_value(Rewriter *rw, const OpDef *def, Values operands, Type type, NamedAttrs attrs) {
  return result(BUILD(rw, def, .operands = operands, .types = TERMS(type), .attrs = attrs), 0);
}

Value *hlo_build_constant(Rewriter *rw, Attr value) {
  return build_value(rw, &stablehlo_constant, (Values){0}, value->type, ATTRS(NAMED("value", value)));
}

Value *hlo_build_convert(Rewriter *rw, Value *input, Type element) {
  if (element_type(input->type) == element) return input;
  return build_cast(rw, &stablehlo_convert, input, with_element(rw->ctx, input->type, element));
}

Value *hlo_build_tuple(Rewriter *rw, Values members) {
  return build_value(rw, &stablehlo_tuple, members, tuple_type(rw->ctx, types_of(rw->ctx, members)), (NamedAttrs){0});
}

Value *hlo_build_member(Rewriter *rw, Value *tuple, uint32_t index) {
  return build_value(rw, &stablehlo_get_tuple_element, VALUES(tuple), tuple->type->items[index],
                     ATTRS(NAMED("index", int_attr(rw->ctx, int_type(rw->ctx, 32), index))));
}
