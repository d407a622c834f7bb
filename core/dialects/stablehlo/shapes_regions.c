// The rules of the ops that hold regions.
#include "dialects/stablehlo/shapes.h"

static Terms argument_types(const Shapes *s, uint32_t region) {
  return types_of(s->ctx, op_body(s->op, region)->arguments);
}

static Terms returned_types(const Shapes *s, uint32_t region) {
  const Op *last = op_body(s->op, region)->last;
  return last ? op_operand_types(last) : (Terms){0};
}

static bool require_all_fit(Shapes *s, const char *what, Terms types, Terms expected) {
  if (!require_count(s, what, types.count, expected.count)) return false;
  for (uint32_t i = 0; i < types.count; i++)
    if (!require_fit(s, what, types.items[i], expected.items[i])) return false;
  return true;
}

static bool require_arguments(Shapes *s, uint32_t region, Terms expected) {
  return require_all_fit(s, "region arguments", argument_types(s, region), expected);
}

static bool require_returns(Shapes *s, uint32_t region, Terms expected) {
  return require_all_fit(s, "region results", returned_types(s, region), expected);
}

static bool require_predicate(Shapes *s, uint32_t region) {
  return require_returns(s, region, TERMS(scalar_tensor_type(s->ctx, int_type(s->ctx, 1))));
}

// Each of the first `count` operands as a scalar, `repeats` times over.
static Terms scalar_inputs(const Shapes *s, uint32_t count, uint32_t repeats) {
  Terms scalars = {0};
  for (uint32_t i = 0; i < count * repeats; i++)
    PUSH(s->ctx, scalars, scalar_tensor_type(s->ctx, input_element(s, i / repeats)));
  return scalars;
}

// To a type of the same kind that is at least as wide.
static bool is_promotable(Type from, Type to) {
  if (is_quantized(from) || is_quantized(to))
    return is_quantized(from) && is_quantized(to) && hlo_elements_fit(from, to) &&
           is_promotable(quant_storage(from), quant_storage(to));
  if (from->kind != to->kind) return false;
  return is_complex(from) ? is_promotable(from->type, to->type) : type_width(from) <= type_width(to);
}

static bool is_subsequence(Ints shape, Ints allowed) {
  uint32_t matched = 0;
  for (uint32_t i = 0; i < allowed.count && matched < shape.count; i++)
    matched += dims_compatible(shape.items[matched], allowed.items[i]);
  return matched == shape.count;
}

bool check_reducer(Shapes *s, uint32_t region, Terms inputs, Terms initial, Ints allowed, Terms *results) {
  Terms twice = {0};
  *results = returned_types(s, region);
  for (uint32_t i = 0; i < 2; i++) PUSH_ALL(s->ctx, twice, *results);
  if (!require_count(s, "region results", results->count, inputs.count) || !require_arguments(s, region, twice))
    return false;
  for (uint32_t i = 0; i < inputs.count; i++) {
    Type type = results->items[i];
    if (!term_is(type, TYPE_TENSOR) || !types_have_compatible_shapes(type, initial.items[i]) ||
        !is_subsequence(type_shape(type), allowed) || !is_promotable(element_type(initial.items[i]), type->type) ||
        !is_promotable(element_type(inputs.items[i]), type->type))
      return op_error(s->op, "cannot combine '%T' and '%T' in a region that works on '%T'", inputs.items[i],
                      initial.items[i], type);
  }
  return true;
}

bool hlo_branch_rule(Shapes *s) {
  if (!require(s, s->op->region_count, "at least one branch")) return false;
  s->results = returned_types(s, 0);
  for (uint32_t i = 0; i < s->op->region_count; i++)
    if (!require_arguments(s, i, (Terms){0}) || !require_returns(s, i, s->results)) return false;
  return true;
}

bool hlo_while_rule(Shapes *s) {
  for (uint32_t i = 0; i < s->operands.count; i++)
    if (!require(s, input_type(s, i)->kind != TYPE_TUPLE || (s->op->info->is_twin && s->operands.count == 1),
                 "operands that are not tuples"))
      return false;
  s->results = s->operands;
  return require_arguments(s, 0, s->operands) && require_arguments(s, 1, s->operands) &&
         require_returns(s, 1, s->operands) && require_predicate(s, 0);
}

bool hlo_map_rule(Shapes *s) {
  Ints shape, dims = hlo_ints(s->op, "dimensions");
  if (!common_shape(s, 0, s->operands.count, &shape) || !require_count(s, "dimensions", dims.count, shape.count))
    return false;
  for (uint32_t i = 0; i < dims.count; i++)
    if (!require(s, dims.items[i] == i, "dimensions that count up from 0")) return false;
  return require_arguments(s, 0, scalar_inputs(s, s->operands.count, 1)) &&
         require_returns(s, 0, TERMS(scalar_tensor_type(s->ctx, output_element(s)))) &&
         yield_tensor(s, shape, output_element(s));
}

bool hlo_sort_rule(Shapes *s) {
  Ints shape;
  int64_t axis = hlo_int(s->op, "dimension");
  s->results = s->operands;
  return common_shape(s, 0, s->operands.count, &shape) &&
         require_dim(s, "dimension", axis < 0 ? axis + shape.count : axis, shape.count) &&
         require_arguments(s, 0, scalar_inputs(s, s->operands.count, 2)) && require_predicate(s, 0);
}

static bool yield_reduced(Shapes *s, Ints shape, Ints allowed) {
  uint32_t count = s->operands.count / 2;
  Terms combined;
  if (!check_reducer(s, 0, SLICE(s->operands, 0, count), SLICE(s->operands, count, count), allowed, &combined))
    return false;
  for (uint32_t i = 0; i < count; i++) yield_tensor(s, shape, element_type(combined.items[i]));
  return true;
}

bool hlo_reduce_rule(Shapes *s) {
  Ints from, shape = {0};
  if (!common_shape(s, 0, s->operands.count / 2, &from)) return false;
  bool *is_reduced = TEMP(s->ctx, bool, from.count);
  if (!claim_dims(s, "dimensions", hlo_ints(s->op, "dimensions"), from.count, is_reduced)) return false;
  for (uint32_t i = 0; i < from.count; i++)
    if (!is_reduced[i]) PUSH(s->ctx, shape, from.items[i]);
  return yield_reduced(s, shape, shape);
}

// Replaces the operands' shape by that of the places of the op's window.
static bool window_places(Shapes *s, Ints *shape) {
  Ints sizes = hlo_ints(s->op, "window_dimensions");
  *shape = ints_copy(s->ctx, *shape);
  return require(s, !dynamic_count(sizes), "sizes that are in range") && slide_windows(s, sizes, *shape);
}

bool hlo_reduce_window_rule(Shapes *s) {
  Ints shape;
  return common_shape(s, 0, s->operands.count / 2, &shape) && window_places(s, &shape) &&
         yield_reduced(s, shape, hlo_ints(s->op, "window_dimensions"));
}

bool hlo_select_and_scatter_rule(Shapes *s) {
  Ints places = input_shape(s, 0);
  Terms combined;
  return require_arguments(s, 0, scalar_inputs(s, 1, 2)) && require_predicate(s, 0) && window_places(s, &places) &&
         require_fit(s, "a source", input_type(s, 1), tensor_type(s->ctx, places, input_element(s, 0), NULL)) &&
         check_reducer(s, 1, SLICE(s->operands, 1, 1), SLICE(s->operands, 2, 1), (Ints){0}, &combined) &&
         yield_tensor(s, input_shape(s, 0), element_type(combined.items[0]));
}
