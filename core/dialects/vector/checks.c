// The checks of the vector ops that work on values alone.
#include "dialects/vector/hooks.h"

static bool verify_result_type(Op *op, Type wanted) {
  return result_type(op, 0) == wanted || op_error(op, "expected result type to be '%T'", wanted);
}

static bool verify_kind(Op *op) {
  Attr kind = op_prop(op, "kind");
  Type element = element_type(result_type(op, 0));
  return vector_combiner(attr_int(kind), element) || op_error(op, "cannot combine '%T' with %T", element, kind);
}

static bool verify_indexing_maps(Op *op, Attr maps, uint32_t loop_count) {
  if (maps->count != 3) return op_error(op, "expected an indexing map for each vector operand");
  if (loop_count > MAX_RANK) return op_error(op, "has more than %d iterators", MAX_RANK);
  for (uint32_t i = 0; i < 3; i++) {
    Attr map = maps->items[i];
    uint32_t rank = is_vector(operand_type(op, i)) ? type_rank(operand_type(op, i)) : 0;
    if (map_dim_count(map) != loop_count || map->count != rank || !map_is_projected_permutation(map, false))
      return op_error(op, "expected indexing map %d to pick %d different ones of %d dimensions", i, rank, loop_count);
  }
  return true;
}

bool vector_verify_contract(Op *op) {
  Context *ctx = op_context(op);
  Attr maps = op_prop(op, "indexing_maps"), iterators = op_prop(op, "iterator_types");
  Type element = operand_type(op, 0)->type, sum = result_type(op, 0);
  if (element != operand_type(op, 1)->type) return op_error(op, "requires the same element type for lhs and rhs");
  if (is_integer(element) && !is_signless(element)) return op_error(op, "only supports signless integer types");
  if (!verify_indexing_maps(op, maps, iterators->count)) return false;
  Type space = vector_iteration_space(op);
  uint64_t used[2] = {0}, reduced = 0;
  for (uint32_t side = 0; side < 2; side++)
    for (uint32_t i = 0; i < maps->items[side]->count; i++) {
      uint32_t loop = (uint32_t)maps->items[side]->items[i]->number;
      if (type_dim(space, loop) != type_dim(operand_type(op, side), i))
        return op_error(op, "lhs and rhs disagree on the size of dimension d%d", loop);
      used[side] |= 1ull << loop;
      reduced |= (uint64_t)attr_int(iterators->items[loop]) << loop;
    }
  uint64_t contracted = used[0] & used[1] & reduced, all = used[0] | used[1];
  if (!contracted) return op_error(op, "expected at least one contracting dimension pair");
  if ((uint32_t)__builtin_popcountll(all) != iterators->count)
    return op_error(op, "expected all dimensions to be either a LHS or a RHS dimension");
  Ints shape = {0};
  for (uint32_t i = 0; i < maps->items[2]->count; i++)
    PUSH(ctx, shape, type_dim(space, (uint32_t)maps->items[2]->items[i]->number));
  if (sum != operand_type(op, 2) || is_vector(sum) == (contracted == all) || !ints_equal(type_shape(sum), shape))
    return op_error(op, "invalid accumulator/result vector shape");
  return verify_kind(op) && (is_vector(sum) || !is_shaped(sum) || op_error(op, "cannot accumulate in '%T'", sum));
}

bool vector_verify_reduction(Op *op) { return verify_kind(op); }

bool vector_verify_multi_reduction(Op *op) {
  Type source = operand_type(op, 0);
  Ints kept = vector_kept_dims(op);
  return verify_result_type(op, kept.count ? vector_of_dims(op_context(op), source, kept) : source->type);
}

bool vector_verify_outerproduct(Op *op) {
  Type left = operand_type(op, 0), right = operand_type(op, 1);
  if (is_shaped(right) && (!is_vector(right) || type_rank(right) != 1))
    return op_error(op, "expected 1-d vector for operand #2");
  if (!ints_equal(type_shape(result_type(op, 0)),
                  is_vector(right) ? INTS(type_dim(left, 0), type_dim(right, 0)) : type_shape(left)))
    return op_error(op, "expected the result's dimensions to match those of the operands");
  if (is_vector(right) && scalable_mask(left) && !scalable_mask(right))
    return op_error(op, "expected either both or only #2 operand dim to be scalable");
  if (scalable_mask(result_type(op, 0)) != (scalable_mask(left) | scalable_mask(right) << 1))
    return op_error(op, "expected the result to be scalable where the operands are");
  return verify_kind(op);
}

bool vector_verify_scan(Op *op) {
  Ints shape = type_shape(operand_type(op, 0)), rest = {0};
  int64_t dim = attr_int(op_prop(op, "reduction_dim"));
  if (dim < 0 || dim >= shape.count)
    return op_error(op, "reduction dimension %D has to be less than %d", dim, shape.count);
  for (uint32_t i = 0; i < shape.count; i++)
    if (i != dim) PUSH(op_context(op), rest, shape.items[i]);
  return (ints_equal(rest, type_shape(operand_type(op, 1))) ||
          op_error(op, "incompatible input/initial value shapes")) &&
         verify_kind(op);
}

bool vector_verify_broadcast(Op *op) {
  return vector_broadcasts_to(operand_type(op, 0), result_type(op, 0)) ||
         op_error(op, "cannot broadcast '%T' to '%T'", operand_type(op, 0), result_type(op, 0));
}

static Type shuffled_type(Context *ctx, Type source, Attr mask) {
  Ints shape = {0};
  PUSH(ctx, shape, term_ints(mask).count);
  for (uint32_t i = 1; i < type_rank(source); i++) PUSH(ctx, shape, type_dim(source, i));
  return vector_type(ctx, shape, source->type, 0);
}

bool vector_infer_shuffle(Context *ctx, OpState *state) {
  Type source = state->operands.items[0]->type;
  if (!is_vector(source) || !term_is(state->props[0], ATTR_DENSE_ARRAY)) return false;
  PUSH(ctx, state->types, shuffled_type(ctx, source, state->props[0]));
  return true;
}

static bool is_position(int64_t index, int64_t size) { return index >= POISON_INDEX && index < size; }

bool vector_verify_shuffle(Op *op) {
  Context *ctx = op_context(op);
  Type first = operand_type(op, 0), second = operand_type(op, 1);
  Ints mask = term_ints(op->props[0]);
  if (type_rank(first) != type_rank(second) || vector_inner_type(ctx, first, 1) != vector_inner_type(ctx, second, 1))
    return op_error(op, "operands may differ only in their first dimension");
  if (!mask.count) return op_error(op, "invalid mask length");
  int64_t rows = 2;
  if (type_rank(first) && !checked_add(type_dim(first, 0), type_dim(second, 0), &rows)) rows = INT64_MAX;
  for (uint32_t i = 0; i < mask.count; i++)
    if (!is_position(mask.items[i], rows)) return op_error(op, "mask index #%d out of range", i + 1);
  return verify_result_type(op, shuffled_type(ctx, first, op->props[0]));
}

bool vector_verify_interleaving(Op *op) {
  bool joins = op_is(op, &vector_interleave);
  Type half = joins ? operand_type(op, 0) : result_type(op, 0),
       whole = joins ? result_type(op, 0) : operand_type(op, 0);
  Ints halves = type_rank(half) ? type_shape(half) : INTS(1), shape = type_shape(whole);
  uint32_t last = shape.count - 1;
  return (halves.count == shape.count && ints_equal(SLICE(halves, 0, last), SLICE(shape, 0, last)) &&
          shape.items[last] % 2 == 0 && shape.items[last] / 2 == halves.items[last] &&
          scalable_mask(half) == scalable_mask(whole)) ||
         op_error(op, "requires '%T' to be '%T' with its last dimension doubled", whole, half);
}

static bool verify_position(Op *op, Type whole, Type part) {
  Ints position = term_ints(op->props[0]);
  if (element_type(part) != whole->type || (is_shaped(part) && !is_vector(part)))
    return op_error(op, "requires the same element type for all operands and results");
  if (is_vector(part) && !type_rank(part)) return op_error(op, "expected a scalar instead of a 0-d vector");
  if (dynamic_count(position) != op_span(op, "dynamic_position").count)
    return op_error(op, "mismatch between dynamic and static positions");
  if (position.count > type_rank(whole))
    return op_error(op, "expected position attribute of rank no greater than vector rank");
  for (uint32_t i = 0; i < position.count; i++)
    if (position.items[i] != DYNAMIC && !is_position(position.items[i], type_dim(whole, i)))
      return op_error(op, "expected position #%d to be within the vector's dimension, or poison (-1)", i + 1);
  return true;
}

// A vector of one element may stand in for the element, and the other way round.
bool vector_verify_extract(Op *op) {
  Type part = result_type(op, 0),
       inner = vector_inner_type(op_context(op), operand_type(op, 0), term_ints(op->props[0]).count);
  return verify_position(op, operand_type(op, 0), part) &&
         ((is_vector(part) != is_vector(inner) && ints_equal(type_shape(is_vector(part) ? part : inner), INTS(1))) ||
          verify_result_type(op, inner));
}

bool vector_verify_insert(Op *op) {
  Type part = operand_type(op, 0), whole = operand_type(op, 1);
  return verify_position(op, whole, part) &&
         (term_ints(op->props[0]).count + type_rank(part) == type_rank(whole) ||
          op_error(op, "expected position attribute rank + source rank to match dest vector rank"));
}

bool vector_infer_to_elements(Context *ctx, OpState *state) {
  enum { MOST_RESULTS = 1 << 20 };
  Type source = state->operands.items[0]->type;
  int64_t count = element_count(source);
  if (!is_vector(source) || count < 0 || count > MOST_RESULTS) return false;
  while (count--) PUSH(ctx, state->types, source->type);
  return true;
}

bool vector_verify_elements(Op *op) {
  bool splits = op_is(op, &vector_to_elements);
  Type whole = splits ? operand_type(op, 0) : result_type(op, 0);
  return element_count(whole) == (splits ? op->result_count : op->operand_count) ||
         op_error(op, "requires a value for each element of '%T'", whole);
}

bool vector_verify_scalable_part(Op *op) {
  Type part = op->operand_count == 2 ? operand_type(op, 0) : result_type(op, 0);
  return attr_int(op->props[0]) % type_dim(part, 0) == 0 ||
         op_error(op, "requires a position that is a multiple of the length of '%T'", part);
}

// `part` lies along the last dimensions of `whole`. Dimensions past the offsets are taken whole.
static bool verify_part(Op *op, Type whole, Type part, uint32_t stride_count) {
  Ints offsets = attr_ints(op_context(op), op_prop(op, "offsets")),
       strides = attr_ints(op_context(op), op_prop(op, "strides"));
  if (strides.count != stride_count) return op_error(op, "expected %d strides", stride_count);
  for (uint32_t i = 0; i < strides.count; i++)
    if (strides.items[i] != 1) return op_error(op, "expected strides to be 1");
  uint32_t leading = type_rank(whole) - type_rank(part);
  for (uint32_t i = 0; i < offsets.count; i++) {
    int64_t size = i < leading ? 1 : type_dim(part, i - leading);
    if (offsets.items[i] < 0 || offsets.items[i] > type_dim(whole, i) - size)
      return op_error(op, "expected the slice to lie within dimension %d", i);
    if (i >= leading && (is_scalable_dim(whole, i) != is_scalable_dim(part, i - leading) ||
                         (is_scalable_dim(whole, i) && size != type_dim(whole, i))))
      return op_error(op, "expected scalable dimension %d to be taken whole", i);
  }
  return true;
}

bool vector_verify_extract_slice(Op *op) {
  Context *ctx = op_context(op);
  Type whole = operand_type(op, 0);
  Ints shape = attr_ints(ctx, op_prop(op, "sizes"));
  uint32_t count = shape.count;
  if (op_prop(op, "offsets")->count != count || count > type_rank(whole))
    return op_error(op, "expected as many offsets as sizes, and no more than the vector's rank");
  while (shape.count < type_rank(whole)) PUSH(ctx, shape, type_dim(whole, shape.count));
  return verify_result_type(op, vector_type(ctx, shape, whole->type, scalable_mask(whole))) &&
         verify_part(op, whole, result_type(op, 0), count);
}

bool vector_verify_insert_slice(Op *op) {
  Type part = operand_type(op, 0), whole = operand_type(op, 1);
  if (op_prop(op, "offsets")->count != type_rank(whole))
    return op_error(op, "expected offsets of same size as destination vector rank");
  if (type_rank(part) > type_rank(whole))
    return op_error(op, "expected source rank to be no greater than destination rank");
  return verify_part(op, whole, part, type_rank(part));
}

bool vector_verify_shape_cast(Op *op) {
  return vector_reshapes_to(operand_type(op, 0), result_type(op, 0)) ||
         op_error(op, "has different numbers of elements or of scalable dimensions at source and result");
}

bool vector_verify_bitcast(Op *op) {
  Type from = operand_type(op, 0), to = result_type(op, 0);
  uint32_t rank = type_rank(from), leading = rank ? rank - 1 : 0;
  if (rank != type_rank(to) || !ints_equal(SLICE(type_shape(from), 0, leading), SLICE(type_shape(to), 0, leading)))
    return op_error(op, "source and result may differ only in their last dimension");
  return (uint128)(rank ? type_dim(from, leading) : 1) * type_width(from->type) ==
             (uint128)(rank ? type_dim(to, leading) : 1) * type_width(to->type) ||
         op_error(op, "source/result bitwidth of the minor 1-D vectors must be equal");
}

bool vector_verify_transpose(Op *op) {
  Type source = operand_type(op, 0);
  Ints permutation = term_ints(op->props[0]);
  uint64_t seen = 0;
  for (uint32_t i = 0; i < permutation.count; i++)
    if ((uint64_t)permutation.items[i] < type_rank(source)) seen |= 1ull << permutation.items[i];
  if (permutation.count != type_rank(source) || (uint32_t)__builtin_popcountll(seen) != permutation.count)
    return op_error(op, "expected a permutation of %d dimensions", type_rank(source));
  Type wanted = vector_of_dims(op_context(op), source, permutation);
  return ints_equal(type_shape(wanted), type_shape(result_type(op, 0))) || verify_result_type(op, wanted);
}

bool vector_verify_print(Op *op) {
  const Slot *punctuation = op->info->slots[SLOT_PROPERTY].items;
  return !op_prop(op, "stringLiteral") || (!op->operand_count && op->props[0] == punctuation->default_value) ||
         op_error(op, "takes no source or punctuation when it prints a string");
}
