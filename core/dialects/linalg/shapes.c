// The shapes of the ops that are not loop nests: pack, unpack, softmax and the Winograd transforms.
#include "dialects/linalg/hooks.h"
#include "ir/fold.h"

Packing linalg_packing(const Op *op) {
  bool packs = op_is(op, &linalg_pack);
  Packing packing = {operand_type(op, !packs), operand_type(op, packs), term_ints(op->props[0]),
                     term_ints(op->props[1]),  term_ints(op->props[2]), op_group(op, "inner_tiles")};
  if (!packing.outer_order.count)
    for (uint32_t dim = 0; dim < type_rank(packing.plain); dim++) PUSH(op_context(op), packing.outer_order, dim);
  return packing;
}

Ints linalg_known_tiles(Context *ctx, const Packing *packing) {
  Ints tiles = {0};
  for (uint32_t i = 0, next = 0; i < packing->tiles.count; i++) {
    int64_t size = packing->tiles.items[i], known;
    if (size == DYNAMIC && match_constant_int(packing->tile_operands.items[next++], &known)) size = known;
    PUSH(ctx, tiles, size);
  }
  return tiles;
}

Ints linalg_packed_shape(Context *ctx, const Packing *packing, Ints plain, Ints tiles) {
  Ints counts = {0}, shape = {0};
  PUSH_ALL(ctx, counts, plain);
  for (uint32_t i = 0; i < tiles.count; i++) {
    int64_t *count = &counts.items[packing->tiled_dims.items[i]];
    *count = *count == DYNAMIC || tiles.items[i] == DYNAMIC ? DYNAMIC : ceil_div(*count, tiles.items[i]);
  }
  for (uint32_t i = 0; i < plain.count; i++) PUSH(ctx, shape, counts.items[packing->outer_order.items[i]]);
  PUSH_ALL(ctx, shape, tiles);
  return shape;
}

bool linalg_needs_padding(Context *ctx, const Packing *packing) {
  Ints tiles = linalg_known_tiles(ctx, packing);
  int64_t *counts = TEMP(ctx, int64_t, packing->outer_order.count);
  for (uint32_t i = 0; i < packing->outer_order.count; i++)
    counts[packing->outer_order.items[i]] = type_dim(packing->packed, i);
  for (uint32_t i = 0; i < tiles.count; i++) {
    int64_t dim = packing->tiled_dims.items[i], size = type_dim(packing->plain, (uint32_t)dim);
    int64_t divisor = tiles.items[i] == DYNAMIC ? counts[dim] : tiles.items[i];
    if (size != DYNAMIC && divisor > 0 && size % divisor) return true;
  }
  return false;
}

bool linalg_tiles_are_safe(Op *op) {
  if (op_is(op, &linalg_pack) && op_value(op, "padding_value")) return true;
  Packing packing = linalg_packing(op);
  Ints packed = type_shape(packing.packed);
  return !dynamic_count(linalg_known_tiles(op_context(op), &packing)) &&
         !dynamic_count(SLICE(packed, packing.outer_order.count, packing.tiles.count));
}

static bool verify_shape(Op *op, Type type, Ints wanted) {
  return shapes_compatible(type_shape(type), wanted) ||
         op_error(op, "expected '%T' in place of '%T'", with_shape(op_context(op), type, wanted), type);
}

bool linalg_verify_packing(Op *op) {
  Context *ctx = op_context(op);
  Packing packing = linalg_packing(op);
  uint32_t rank = type_rank(packing.plain), count = packing.tiles.count;
  if (dynamic_count(packing.tiles) != packing.tile_operands.count)
    return op_error(op, "expected an operand for each dynamic tile size");
  Ints known = linalg_known_tiles(ctx, &packing);
  for (uint32_t i = 0; i < count; i++)
    if (!known.items[i] || (packing.tiles.items[i] < 0 && packing.tiles.items[i] != DYNAMIC))
      return op_error(op, "invalid tile factor %D", known.items[i]);
  if (!linalg_are_distinct_dims(ctx, packing.tiled_dims, rank)) return op_error(op, "invalid inner_dims_pos vector");
  if (packing.outer_order.count != rank || !linalg_are_distinct_dims(ctx, packing.outer_order, rank))
    return op_error(op, "outer_dims_perm must be a permutation or empty");
  if (count != packing.tiled_dims.count)
    return op_error(op, "tiling factors must equal the number of dimensions to tile");
  if (!verify_shape(op, packing.packed, linalg_packed_shape(ctx, &packing, type_shape(packing.plain), packing.tiles)))
    return false;
  if (!ints_equal(SLICE(type_shape(packing.packed), rank, count), packing.tiles))
    return op_error(op, "mismatch in inner tile sizes specified and shape of tiled dimension in the packed type");
  if (!op_is(op, &linalg_pack)) return true;
  const Value *padding = op_value(op, "padding_value");
  if (!padding) return !linalg_needs_padding(ctx, &packing) || op_error(op, "needs a padding_value for partial tiles");
  return padding->type == packing.plain->type ||
         op_error(op, "expected padding_value has '%T' but got: '%T'", packing.plain->type, padding->type);
}

bool linalg_verify_softmax(Op *op) {
  Type input = operand_type(op, 0), output = operand_type(op, 1);
  int64_t dimension = attr_int(op->props[0]);
  if (input->type != output->type) return op_error(op, "requires input and output to have the same element type");
  if (dimension < 0 || dimension >= type_rank(input)) return op_error(op, "incorrect dimension specified");
  return verify_shape(op, output, type_shape(input)) && linalg_verify_destinations(op, 1, 1);
}

WinogradSize linalg_winograd_size(const Op *op) {
  static const WinogradSize sizes[] = {{2, 3}, {4, 3}, {2, 5}};
  return sizes[attr_int(op->props[0])];
}

// Height and width are handled alike. An axis along which tiles have size 1 is not transformed.
bool linalg_verify_winograd(Op *op) {
  WinogradSize size = linalg_winograd_size(op);
  const int64_t *from = type_shape(operand_type(op, 0)).items, *to = type_shape(operand_type(op, 1)).items;
  int64_t tile = size.m + size.r - 1, wanted[6];
  for (uint32_t axis = 0; axis < 2; axis++) {
    if (op_is(op, &linalg_winograd_filter_transform)) {
      if ((from[1 + axis] != size.r && from[1 + axis] != 1) || (from[1] == 1 && from[2] == 1))
        return op_error(op, "expects a filter of height and width %D, or 1 for one of them", size.r);
      wanted[axis] = from[1 + axis] == 1 ? 1 : tile;
      wanted[2 + axis] = from[axis ? 0 : 3];
    } else if (op_is(op, &linalg_winograd_input_transform)) {
      int64_t extent = from[1 + axis];
      wanted[axis] = extent != DYNAMIC && to[axis] == 1 ? 1 : tile;
      wanted[2 + axis] = extent == DYNAMIC || to[axis] == 1 ? extent : MAX(extent - (size.r - 1), 0) / size.m;
      wanted[4 + axis] = from[axis ? 3 : 0];
    } else {
      wanted[axis ? 3 : 0] = from[4 + axis];
      if (from[axis] == DYNAMIC || from[2 + axis] == DYNAMIC) wanted[1 + axis] = DYNAMIC;
      else if ((from[axis] != 1 && from[axis] != tile) ||
               !checked_mul(from[2 + axis], from[axis] == 1 ? 1 : size.m, &wanted[1 + axis]))
        return op_error(op, "expects tiles of size %D or 1", tile);
    }
  }
  Type output = operand_type(op, 1);
  return verify_shape(op, output, (Ints){wanted, type_rank(output)}) && linalg_verify_destinations(op, 1, 1);
}
