// The rules of elementwise ops, constants, tuples and random numbers.
#include "dialects/stablehlo/shapes.h"

static bool yield_elementwise(Shapes *s, Type element) {
  Ints shape;
  return require_same_elements(s, 0, s->operands.count) && common_shape(s, 0, s->operands.count, &shape) &&
         yield_tensor(s, shape, element);
}

bool hlo_same_rule(Shapes *s) {
  Type type = input_type(s, 0);
  if (type == input_type(s, s->operands.count - 1)) return yield_type(s, type);
  return yield_elementwise(s, element_type(type));
}

bool hlo_add_rule(Shapes *s) {
  bool quantizes = is_quantized(output_element(s));
  return require(s, is_quantized(input_element(s, 0)) == quantizes && is_quantized(input_element(s, 1)) == quantizes,
                 "all of its types or none to be quantized") &&
         hlo_same_rule(s);
}

bool hlo_cast_rule(Shapes *s) { return yield_elementwise(s, output_element(s)); }
bool hlo_compare_rule(Shapes *s) { return yield_elementwise(s, int_type(s->ctx, 1)); }
bool hlo_dequantize_rule(Shapes *s) { return yield_elementwise(s, hlo_expressed_type(input_element(s, 0))); }
bool hlo_complex_rule(Shapes *s) { return yield_elementwise(s, complex_type(s->ctx, input_element(s, 0))); }

bool hlo_real_rule(Shapes *s) {
  Type element = input_element(s, 0);
  return yield_elementwise(s, is_complex(element) ? element->type : element);
}

static bool require_scalar_or_shape(Shapes *s, uint32_t index, Ints shape) {
  return !type_rank(input_type(s, index)) || shapes_compatible(input_shape(s, index), shape) ||
         op_error(s->op, "requires operand #%d to be a scalar or to have the result's shape", index);
}

bool hlo_clamp_rule(Shapes *s) {
  return require_same_elements(s, 0, 3) && require_scalar_or_shape(s, 0, input_shape(s, 1)) &&
         require_scalar_or_shape(s, 2, input_shape(s, 1)) && yield_type(s, input_type(s, 1));
}

bool hlo_select_rule(Shapes *s) {
  Ints shape;
  return require_same_elements(s, 1, 2) && common_shape(s, 1, 2, &shape) &&
         require_scalar_or_shape(s, 0, input_shape(s, 1)) && yield_tensor(s, shape, input_element(s, 1));
}

static int64_t bit_width(Type element) {

  return is_complex(element) ? 2 * type_width(element->type) : type_width(stored_type(element));
}

// The narrower elements have one more dimension, along which they make up a wide one.
bool hlo_bitcast_rule(Shapes *s) {
  Type from = input_element(s, 0), to = output_element(s);
  int64_t from_width = bit_width(from), to_width = bit_width(to);
  Ints shape = ints_copy(s->ctx, input_shape(s, 0));
  if (!require(s, is_complex(from) == is_complex(to), "both types or neither to be complex") ||
      !require(s, MAX(from_width, to_width) % MIN(from_width, to_width) == 0, "one width to divide the other"))
    return false;
  if (from_width > to_width) PUSH(s->ctx, shape, from_width / to_width);
  if (from_width < to_width &&
      !require(s, shape.count && dims_compatible(shape.items[--shape.count], to_width / from_width),
               "the operand's last dimension to make up one result element"))
    return false;
  return yield_tensor(s, shape, to);
}

bool hlo_constant_rule(Shapes *s) {
  Type type = s->op->props[0]->type, element = output_element(s);
  bool holds_storage = is_quantized(element) && is_integer(element_type(type)) &&
                       type_width(element_type(type)) == type_width(quant_storage(element));
  return holds_storage ? yield_tensor(s, type_shape(type), element) : yield_type(s, type);
}

bool hlo_tuple_rule(Shapes *s) { return yield_type(s, tuple_type(s->ctx, s->operands)); }

bool hlo_member_rule(Shapes *s) {
  Type tuple = input_type(s, 0);
  int64_t index = hlo_int(s->op, "index");
  return require_dim(s, "index", index, tuple->count) && yield_type(s, tuple->items[index]);
}

bool hlo_rng_rule(Shapes *s) {
  enum { NORMAL = 2 };
  Ints shape;
  return require_same_elements(s, 0, 2) &&
         require(s, hlo_int(s->op, "rng_distribution") != NORMAL || is_float(input_element(s, 0)),
                 "floats for a normal distribution") &&
         operand_sizes(s, 2, output_shape(s).count, &shape) && yield_tensor(s, shape, input_element(s, 0));
}

bool hlo_rng_bits_rule(Shapes *s) {
  return yield_tensor(s, input_shape(s, 0), output_element(s)) && yield_type(s, result_type(s->op, 1));
}
