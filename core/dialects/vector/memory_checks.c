// The checks of the vector ops that touch memory or make and apply masks.
#include "dialects/common/layout.h"
#include "dialects/common/shaped.h"
#include "dialects/vector/hooks.h"
#include "ir/verifier.h"

static bool verify_indices(Op *op, Type base) { return verify_index_count(op, base, op_span(op, "indices").count); }

// Whether the dimensions from `first` on are laid out without gaps.
static bool is_contiguous_from(Context *ctx, Type memref, uint32_t first) {
  Layout layout;
  if (!memref_layout(memref)) return true;
  if (!strided_layout(ctx, memref, &layout)) return false;
  int64_t stride = 1;
  for (uint32_t i = type_rank(memref); i-- > first; stride = static_mul(stride, type_dim(memref, i)))
    if (layout.strides.items[i] != stride) return false;
  return true;
}

// The bits in the last dimension of a vector, or in a scalar.
static uint128 minor_width(Type type) {
  Type scalar = element_type(type);
  uint32_t width = is_scalar_number(scalar) ? type_width(scalar)
                   : is_complex(scalar)     ? 2 * type_width(scalar->type)
                                            : 64;
  return (uint128)width * (type_rank(type) ? type_dim(type, type_rank(type) - 1) : 1);
}

bool vector_verify_transfer(Op *op) {
  Type base = op_value(op, "base")->type, vector = vector_moved(op)->type;
  Attr map = op_prop(op, "permutation_map");
  Value *mask = op_value(op, "mask");
  bool writes = op_is(op, &vector_transfer_write);
  if (!verify_indices(op, base)) return false;
  if (op_attribute(op, "masked")) return op_error(op, "masked attribute has been removed. Use in_bounds instead.");
  if (!is_vector(base->type) && !is_scalar_number(base->type) && base->type != vector->type)
    return op_error(op, "cannot transfer elements of type '%T'", base->type);
  if (minor_width(base->type) && minor_width(vector) % minor_width(base->type))
    return op_error(op,
                    "requires the bitwidth of the minor 1-D vector to be a multiple of that of the source's elements");
  if (map->count + type_rank(base->type) != type_rank(vector))
    return op_error(op, "requires a permutation_map with result dims of the same rank as the vector type");
  if (map_symbol_count(map) || map_dim_count(map) != type_rank(base))
    return op_error(op, "requires a permutation_map with no symbols and a dimension for each of the source's");
  uint64_t seen = 0;
  for (uint32_t i = 0; i < map->count; i++) {
    Expr dim = map->items[i];
    if (dim->kind == EXPR_CONSTANT && !dim->number && !writes) continue;
    if (dim->kind != EXPR_DIM || ((seen >> dim->number) & 1))
      return op_error(op, "requires a permutation_map of different dimensions%s", writes ? "" : " and zeros");
    seen |= 1ull << dim->number;
  }
  if (mask && (is_vector(base->type) || mask->type != vector_transfer_mask_type(op_context(op), vector, map)))
    return op_error(op, "cannot take a mask of type '%T'", mask->type);
  if (op_prop(op, "in_bounds")->count != map->count)
    return op_error(op, "expects the in_bounds attr of same rank as permutation_map results");
  return !writes || op->result_count == is_tensor(base) ||
         op_error(op, "requires a result exactly when it writes a tensor");
}

static bool verify_element_type(Op *op, Type base, Type vector) {
  return base->type == vector->type || op_error(op, "base and vector element types should match");
}

bool vector_can_load(Context *ctx, Type memref, Type vector) {
  return type_rank(memref) >= type_rank(vector) &&
         (vector_reshapes_to(vector, vector->type) || is_contiguous_from(ctx, memref, type_rank(memref) - 1));
}

bool vector_verify_plain_access(Op *op) {
  Type base = op_value(op, "base")->type, vector = vector_moved(op)->type;
  if (!vector_can_load(op_context(op), base, vector))
    return op_error(op, "requires a memref with at least the vector's rank, whose last stride is 1");
  return (base->type == vector || verify_element_type(op, base, vector)) && verify_indices(op, base);
}

bool vector_verify_masked_access(Op *op) {
  Type base = operand_type(op, 0), vector = vector_moved(op)->type;
  Ints shape = type_shape(vector), mask = type_shape(op_value(op, "mask")->type);
  const Value *offsets = op_is(op, &vector_gather) || op_is(op, &vector_scatter) ? op_value(op, "offsets") : NULL;
  if (op_is(op, &vector_expandload) || op_is(op, &vector_compressstore)) shape.count = mask.count = 1;
  if (!ints_equal(shape, mask) || (offsets && !ints_equal(shape, type_shape(offsets->type))))
    return op_error(op, "expected all its vectors to have one shape");
  return verify_element_type(op, base, vector) && verify_indices(op, base);
}

static Ints scalar_shape(Context *ctx, Type memref) {
  Ints shape = type_shape(memref);
  PUSH_ALL(ctx, shape, type_shape(memref->type));
  return shape;
}

bool vector_verify_type_cast(Op *op) {
  Context *ctx = op_context(op);
  Type from = operand_type(op, 0), to = result_type(op, 0);
  if (!is_contiguous_from(ctx, from, 0) || memref_layout(to))
    return op_error(op, "expects memrefs with identity layout");
  if (memref_space(from) != memref_space(to)) return op_error(op, "expects result in same memory space");
  return (element_type(from->type) == element_type(to->type) &&
          ints_equal(scalar_shape(ctx, from), scalar_shape(ctx, to))) ||
         op_error(op, "expects the same scalars, in the same shape, in its operand and result");
}

static bool verify_bound_count(Op *op, uint32_t count) {
  uint32_t wanted = MAX(type_rank(result_type(op, 0)), 1);
  return count == wanted || op_error(op, "must specify %d bounds", wanted);
}

bool vector_verify_constant_mask(Op *op) {
  Type mask = result_type(op, 0);
  Ints bounds = term_ints(op->props[0]);
  if (!verify_bound_count(op, bounds.count)) return false;
  for (uint32_t i = 0; i < bounds.count; i++) {
    int64_t bound = bounds.items[i], size = type_rank(mask) ? type_dim(mask, i) : 1;
    if (bound < 0 || bound > size) return op_error(op, "has a size out of bounds of vector result dimension size");
    if (is_scalable_dim(mask, i) && bound && bound != size)
      return op_error(op, "only supports 'none set' or 'all set' scalable dimensions");
    if (!bound != !bounds.items[0]) return op_error(op, "expected all mask dim sizes to be zeros if one is");
  }
  return true;
}

bool vector_verify_create_mask(Op *op) { return verify_bound_count(op, op->operand_count); }

// Null for an op that cannot be masked.
static Type expected_mask_type(Op *op) {
  Context *ctx = op_context(op);
  if (op_is(op, &vector_contract)) return vector_iteration_space(op);
  if (op_is(op, &vector_transfer_read) || op_is(op, &vector_transfer_write))
    return vector_transfer_mask_type(ctx, vector_moved(op)->type, op_prop(op, "permutation_map"));
  bool reduces = op_is(op, &vector_reduction) || op_is(op, &vector_multi_reduction);
  if (!reduces && !op_is(op, &vector_outerproduct) && !op_is(op, &vector_gather)) return NULL;
  return with_element(ctx, reduces ? operand_type(op, 0) : result_type(op, 0), int_type(ctx, 1));
}

bool vector_verify_mask(Op *op) {
  Op *masked = op_body(op, 0)->first, *yield = op_body(op, 0)->last;
  if (masked != yield && masked->next != yield) return op_error(op, "expects only one operation to mask");
  if (!op_is(yield, &vector_yield)) return op_error(op, "expects a terminator within the mask region");
  if (!verify_same_types(op, op_result_types(op), "results", op_operand_types(yield), "yielded values")) return false;
  if (masked == yield) return true;
  if (!verify_op_alone(masked)) return false;
  Type wanted = expected_mask_type(masked);
  if (!wanted) return op_error(op, "expects a maskable op within the mask region");
  if (!values_equal(op_results(masked), op_operands(yield)))
    return op_error(op, "expects the terminator to return all the results of the masked op");
  if (operand_type(op, 0) != wanted) return op_error(op, "expects a '%T' mask for the maskable operation", wanted);
  return op->operand_count == 1 ||
         (op_is(masked, &vector_transfer_read) && operand_type(op, 1) == result_type(op, 0)) ||
         op_error(op, "takes a passthru only for a transfer_read, of the type of its result");
}
