// Type arithmetic for the vector ops.
#include "dialects/arith/arith.h"
#include "dialects/vector/vector.h"

const OpDef *vector_combiner(CombiningKind kind, Type element) {
  static const OpDef *const combiners[][2] = {
      [COMBINE_ADD] = {&arith_addi, &arith_addf},
      [COMBINE_MUL] = {&arith_muli, &arith_mulf},
      [COMBINE_MINUI] = {&arith_minui},
      [COMBINE_MINSI] = {&arith_minsi},
      [COMBINE_MINNUMF] = {NULL, &arith_minnumf},
      [COMBINE_MAXUI] = {&arith_maxui},
      [COMBINE_MAXSI] = {&arith_maxsi},
      [COMBINE_MAXNUMF] = {NULL, &arith_maxnumf},
      [COMBINE_AND] = {&arith_andi},
      [COMBINE_OR] = {&arith_ori},
      [COMBINE_XOR] = {&arith_xori},
      [COMBINE_MINIMUMF] = {NULL, &arith_minimumf},
      [COMBINE_MAXIMUMF] = {NULL, &arith_maximumf},
  };
  return is_scalar_number(element) ? combiners[kind][is_float(element)] : NULL;
}

Type vector_of_dims(Context *ctx, Type type, Ints dims) {
  Ints shape = {0};
  uint64_t scalable = 0;
  for (uint32_t i = 0; i < dims.count; i++) {
    PUSH(ctx, shape, type_dim(type, (uint32_t)dims.items[i]));
    scalable |= (uint64_t)is_scalable_dim(type, (uint32_t)dims.items[i]) << i;
  }
  return vector_type(ctx, shape, type->type, scalable);
}

Type vector_inner_type(Context *ctx, Type type, uint32_t count) {
  Ints shape = type_shape(type);
  if (count >= shape.count) return element_type(type);
  return vector_type(ctx, SLICE(shape, count, shape.count - count), type->type, scalable_mask(type) >> count);
}

Ints vector_kept_dims(const Op *reduction) {
  Ints reduced = term_ints(op_prop(reduction, "reduction_dims")), kept = {0};
  for (uint32_t dim = 0; dim < type_rank(operand_type(reduction, 0)); dim++) {
    bool is_reduced = false;
    for (uint32_t i = 0; i < reduced.count; i++) is_reduced |= reduced.items[i] == dim;
    if (!is_reduced) PUSH(op_context(reduction), kept, dim);
  }
  return kept;
}

bool vector_broadcasts_to(Type from, Type to) {
  if (!is_vector(from)) return from == to->type;
  if (type_rank(from) > type_rank(to)) return false;
  for (uint32_t i = 0, j = type_rank(to) - type_rank(from); i < type_rank(from); i++, j++) {
    if (!vector_is_unit_dim(from, i) &&
        (type_dim(from, i) != type_dim(to, j) || is_scalable_dim(from, i) != is_scalable_dim(to, j)))
      return false;
  }
  return true;
}

bool vector_reshapes_to(Type from, Type to) {
  return element_count(from) == element_count(to) &&
         __builtin_popcountll(scalable_mask(from)) == __builtin_popcountll(scalable_mask(to));
}

Type vector_iteration_space(const Op *contraction) {
  Context *ctx = op_context(contraction);
  uint32_t loop_count = op_prop(contraction, "iterator_types")->count;
  Ints sizes = {TEMP(ctx, int64_t, loop_count), loop_count, 0};
  uint64_t scalable = 0;
  for (uint32_t side = 0; side < 2; side++) {
    Attr map = op_prop(contraction, "indexing_maps")->items[side];
    for (uint32_t i = 0; i < map->count; i++) {
      sizes.items[map->items[i]->number] = type_dim(operand_type(contraction, side), i);
      scalable |= (uint64_t)is_scalable_dim(operand_type(contraction, side), i) << map->items[i]->number;
    }
  }
  return vector_type(ctx, sizes, int_type(ctx, 1), scalable);
}

bool vector_is_minor_identity(Attr map) {
  if (map->count > map_dim_count(map) || map_symbol_count(map)) return false;
  for (uint32_t i = 0; i < map->count; i++)
    if (map->items[i]->kind != EXPR_DIM || map->items[i]->number != map_dim_count(map) - map->count + i) return false;
  return true;
}

Ints vector_mask_dims(Context *ctx, Attr map) {
  Ints dims = {0};
  for (uint32_t dim = 0; dim < MIN(map_dim_count(map), MAX_RANK); dim++)
    for (uint32_t i = 0; i < map->count; i++) {
      if (map->items[i]->kind != EXPR_DIM || map->items[i]->number != dim) continue;
      PUSH(ctx, dims, i);
      break;
    }
  return dims;
}

Type vector_transfer_mask_type(Context *ctx, Type vector, Attr map) {
  Ints dims = vector_mask_dims(ctx, map);
  Type bit = int_type(ctx, 1);
  return dims.count ? with_element(ctx, vector_of_dims(ctx, vector, dims), bit) : vector_type(ctx, INTS(1), bit, 0);
}
