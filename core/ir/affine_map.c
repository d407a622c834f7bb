#include "ir/affine.h"

static int64_t pack_counts(uint32_t dim_count, uint32_t symbol_count) {
  return dim_count | (int64_t)symbol_count << 32;
}

Attr affine_map(Context *ctx, uint32_t dim_count, uint32_t symbol_count, Terms results) {
  struct Term map = {.kind = ATTR_AFFINE_MAP,
                     .number = pack_counts(dim_count, symbol_count),
                     .items = results.items,
                     .count = results.count};
  return intern(ctx, &map);
}

Attr integer_set(Context *ctx, uint32_t dim_count, uint32_t symbol_count, Terms constraints, const bool *is_equality) {
  struct Term set = {.kind = ATTR_INTEGER_SET,
                     .number = pack_counts(dim_count, symbol_count),
                     .items = constraints.items,
                     .count = constraints.count,
                     .data = is_equality,
                     .size = constraints.count};
  return intern(ctx, &set);
}

Attr projection_map(Context *ctx, uint32_t dim_count, Ints dims) {
  Terms results = {0};
  for (uint32_t i = 0; i < dims.count; i++) PUSH(ctx, results, expr_dim(ctx, (uint32_t)dims.items[i]));
  return affine_map(ctx, dim_count, 0, results);
}

Attr identity_map(Context *ctx, uint32_t rank) {
  Ints dims = {0};
  for (uint32_t i = 0; i < rank; i++) PUSH(ctx, dims, i);
  return projection_map(ctx, rank, dims);
}

bool map_is_identity(Attr map) {
  if (map->count != map_dim_count(map)) return false;
  for (uint32_t i = 0; i < map->count; i++)
    if (map->items[i]->kind != EXPR_DIM || map->items[i]->number != i) return false;
  return true;
}

bool map_is_projected_permutation(Attr map, bool allow_zeros) {
  if (map_symbol_count(map) || map->count > map_dim_count(map)) return false;
  for (uint32_t i = 0; i < map->count; i++) {
    Expr result = map->items[i];
    if (allow_zeros && result->kind == EXPR_CONSTANT && result->number == 0) continue;
    if (result->kind != EXPR_DIM) return false;
    for (uint32_t j = 0; j < i; j++)
      if (map->items[j] == result) return false;
  }
  return true;
}

bool map_is_permutation(Attr map) {
  return map->count == map_dim_count(map) && map_is_projected_permutation(map, false);
}

Attr map_compose(Context *ctx, Attr outer, Attr inner) {
  Terms shifted = {0}, inputs = {0}, results = {0};
  uint32_t outer_symbols = map_symbol_count(outer);
  for (uint32_t i = 0; i < map_symbol_count(inner); i++) PUSH(ctx, shifted, expr_symbol(ctx, outer_symbols + i));
  for (uint32_t i = 0; i < inner->count; i++)
    PUSH(ctx, inputs, expr_replace(ctx, inner->items[i], (Terms){0}, shifted));
  for (uint32_t i = 0; i < outer->count; i++)
    PUSH(ctx, results, expr_replace(ctx, outer->items[i], inputs, (Terms){0}));
  return affine_map(ctx, map_dim_count(inner), outer_symbols + shifted.count, results);
}

Attr map_inverse_permutation(Context *ctx, Attr map) {
  Terms results = {TEMP(ctx, Expr, map_dim_count(map)), map_dim_count(map), 0};
  for (uint32_t i = map->count; i--;)
    if (map->items[i]->kind == EXPR_DIM) results.items[map->items[i]->number] = expr_dim(ctx, i);
  for (uint32_t i = 0; i < results.count; i++)
    if (!results.items[i]) return NULL;
  return affine_map(ctx, map->count, 0, results);
}

Attr map_with(Context *ctx, Attr like, uint32_t dim_count, uint32_t symbol_count, Terms exprs) {
  return like->kind == ATTR_INTEGER_SET ? integer_set(ctx, dim_count, symbol_count, exprs, like->data)
                                        : affine_map(ctx, dim_count, symbol_count, exprs);
}

Attr map_replace(Context *ctx, Attr map, Terms dims, Terms symbols, uint32_t dim_count, uint32_t symbol_count) {
  Terms exprs = {0};
  for (uint32_t i = 0; i < map->count; i++) PUSH(ctx, exprs, expr_replace(ctx, map->items[i], dims, symbols));
  return map_with(ctx, map, dim_count, symbol_count, exprs);
}

Attr map_simplify(Context *ctx, Attr map) {
  Terms exprs = {0};
  for (uint32_t i = 0; i < map->count; i++)
    PUSH(ctx, exprs, expr_simplify(ctx, map->items[i], map_dim_count(map), map_symbol_count(map)));
  return terms_equal(exprs, term_items(map)) ? map
                                             : map_with(ctx, map, map_dim_count(map), map_symbol_count(map), exprs);
}
