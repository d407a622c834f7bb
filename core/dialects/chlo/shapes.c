// The shape rules of CHLO.
#include "dialects/chlo/chlo.h"
#include "index/complex.h"

Ints chlo_placement(const Op *op, uint32_t operand_rank, uint32_t rank) {
  Attr given = op_prop(op, "broadcast_dimensions");
  Ints dims = {0};
  if (given && operand_rank < rank) return term_ints(given);
  for (uint32_t i = rank - operand_rank; i < rank; i++) PUSH(op_context(op), dims, i);
  return dims;
}

bool chlo_placement_is_valid(Ints dims, uint32_t operand_rank, uint32_t rank) {
  for (uint32_t i = 0; i < dims.count; i++)
    if ((uint64_t)dims.items[i] >= rank || ints_contain(SLICE(dims, 0, i), dims.items[i])) return false;
  return dims.count == operand_rank;
}

static bool broadcast_into(const Shapes *s, Ints from, Ints shape) {
  Ints dims = chlo_placement(s->op, from.count, shape.count);
  if (!chlo_placement_is_valid(dims, from.count, shape.count)) return false;
  for (uint32_t i = 0; i < from.count; i++) {

    int64_t *size = &shape.items[dims.items[i]];
    if (from.items[i] == 1) continue;
    if (*size != 1 && !dims_compatible(*size, from.items[i])) return false;
    *size = *size == 1 ? from.items[i] : MAX(*size, from.items[i]);
  }
  return true;
}

bool chlo_broadcast_rule(Shapes *s) {
  uint32_t count = s->operands.count;
  Type element = input_element(s, count - 1);
  if (op_is(s->op, &chlo_broadcast_compare)) element = int_type(s->ctx, 1);
  if (op_is(s->op, &chlo_broadcast_complex)) element = complex_type(s->ctx, element);
  if (!require_same_elements(s, count - 2, 2)) return false;
  Ints shape = {0};
  for (uint32_t i = 0; i < count; i++) {
    if (!is_ranked(input_type(s, i))) return yield_type(s, unranked_tensor_type(s->ctx, element));
    while (shape.count < input_shape(s, i).count) PUSH(s->ctx, shape, 1);
  }
  // Shapes that do not broadcast are valid IR, and an error only when it runs.
  for (uint32_t i = 0; i < count; i++)
    if (!broadcast_into(s, input_shape(s, i), shape))
      return require(s, !s->contents, "shapes that broadcast") && yield_type(s, unranked_tensor_type(s->ctx, element));
  return yield_tensor(s, shape, element);
}

bool chlo_constant_like_rule(Shapes *s) {
  Type element = attr_type(s->op->props[0]);
  return require(s, element && element_size(element), "a value that is a number") &&
         yield_type(s, with_element(s->ctx, input_type(s, 0), element));
}

const void *chlo_repeated_element(const Op *op) {
  Attr value = op->props[0];
  if (value->type != element_type(result_type(op, 0))) return NULL;
  if (value->kind == ATTR_INTEGER || value->kind == ATTR_FLOAT) return value->data;
  if (value->def != &complex_number_term) return NULL;
  uint32_t size = value->items[0]->size;
  char *parts = TEMP(op_context(op), char, 2 * (uint64_t)size);
  for (size_t i = 0; i < 2; i++) memcpy(parts + i * size, value->items[i]->data, size);
  return parts;
}

bool chlo_top_k_rule(Shapes *s) {
  Ints shape = ints_copy(s->ctx, input_shape(s, 0));
  int64_t k = hlo_int(s->op, "k");
  if (!is_ranked(input_type(s, 0))) return yield_declared(s);
  if (!require(s,
               shape.count && k >= 0 && (shape.items[shape.count - 1] == DYNAMIC || shape.items[shape.count - 1] >= k),
               "a last dimension of at least k elements"))
    return false;
  shape.items[shape.count - 1] = k;
  return yield_tensor(s, shape, input_element(s, 0)) && yield_tensor(s, shape, int_type(s->ctx, 32));
}

RaggedMode chlo_ragged_mode(Attr numbers) {
  int64_t ragged = field_ints(numbers, DOT_LHS_RAGGED).items[0];
  if (ints_contain(field_ints(numbers, DOT_LHS_BATCH), ragged)) return RAGGED_BATCH;
  return ints_contain(field_ints(numbers, DOT_LHS_CONTRACTING), ragged) ? RAGGED_CONTRACTING : RAGGED_ROWS;
}

bool chlo_ragged_dot_rule(Shapes *s) {
  Attr numbers = s->op->props[0];
  Ints ragged = field_ints(numbers, DOT_LHS_RAGGED), group = field_ints(numbers, DOT_RHS_GROUP);
  Ints sizes = input_shape(s, 2), product, shape = {0};
  if (!is_ranked(input_type(s, 0)) || !is_ranked(input_type(s, 1))) return yield_declared(s);
  if (!require_count(s, "lhs_ragged_dimensions", ragged.count, 1) ||
      !require_dim(s, "lhs_ragged_dimensions", ragged.items[0], input_shape(s, 0).count) ||
      !require(s, sizes.count, "group_sizes of rank 1 or more") || !dot_shape(s, numbers, group, &product))
    return false;
  RaggedMode mode = chlo_ragged_mode(numbers);
  int64_t groups = sizes.items[sizes.count - 1];
  if (!require_count(s, "rhs_group_dimensions", group.count, mode == RAGGED_ROWS) ||
      (group.count && !require_sizes_fit(s, "the numbers of groups", groups, input_shape(s, 1).items[group.items[0]])))
    return false;
  if (mode == RAGGED_CONTRACTING) PUSH(s->ctx, shape, groups);
  PUSH_ALL(s->ctx, shape, product);
  return yield_tensor(s, shape, output_element(s));
}
