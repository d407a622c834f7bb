// The folds and patterns of linalg.pack and linalg.unpack.
#include "dialects/common/rewrite.h"
#include "dialects/linalg/hooks.h"
#include "dialects/tensor/tensor.h"

FOLD(pack_splat, linalg_pack) {
  Attr source = folder->constants[0];
  if (!is_splat(source) ||
      (op_value(op, "padding_value") && folder->constants[2] != uniform_value(folder->ctx, source)))
    return false;
  return fold_to_constant(folder, reshaped_constant(folder->ctx, source, result_type(op, 0)));
}

FOLD(unpack_splat, linalg_unpack) {
  return is_splat(folder->constants[0]) &&
         fold_to_constant(folder, reshaped_constant(folder->ctx, folder->constants[0], result_type(op, 0)));
}

PATTERN(cancel_packing, "A pack and an unpack with the same tiles cancel.", linalg_pack, linalg_unpack) {
  bool packs = op_is(op, &linalg_pack);
  Op *source = defined_by(operand(op, 0), packs ? &linalg_unpack : &linalg_pack);
  if (!source || operand_type(source, 0) != result_type(op, 0) || op_value(packs ? op : source, "padding_value"))
    return false;
  Packing first = linalg_packing(source), second = linalg_packing(op);
  return ints_equal(first.tiled_dims, second.tiled_dims) && ints_equal(first.outer_order, second.outer_order) &&
         mixed_equal(op_mixed(source, "inner_tiles"), op_mixed(op, "inner_tiles")) &&
         rw_replace_one(rw, op, operand(source, 0));
}

PATTERN(drop_needless_padding, "Every tile is full, so the padding value is never used.", linalg_pack) {
  if (!op_value(op, "padding_value")) return false;
  Packing packing = linalg_packing(op);
  for (uint32_t i = 0; i < packing.tiles.count; i++)
    if (type_dim(packing.plain, (uint32_t)packing.tiled_dims.items[i]) == DYNAMIC) return false;
  if (packing.tile_operands.count || linalg_needs_padding(rw->ctx, &packing)) return false;
  rw_set_group(rw, op, "padding_value", (Values){0});
  return true;
}

// MLIR leaves such an unpack alone unless the two cancel.
static bool unpacks_a_pack(const Op *op) {
  return op_is(op, &linalg_unpack) && defined_by(operand(op, 0), &linalg_pack);
}

PATTERN(unpack_into_init, "An unpack overwrites its destination, so what computed that is skipped.", linalg_unpack) {
  Value *init = linalg_tied_init(operand(op, 1));
  if (!init) init = tied_destination(operand(op, 1));
  if (!init || init->type != result_type(op, 0) || unpacks_a_pack(op)) return false;
  rw_set_operand(rw, op, 1, init);
  return true;
}

PATTERN(unpack_into_slice, "A slice that only cuts into the last tiles moves to the destination.", linalg_unpack) {
  Op *user = has_one_use(result(op, 0)) ? result(op, 0)->uses->owner : NULL;
  if (!op_is(user, &tensor_extract_slice) || !has_static_shape(result_type(user, 0)) || unpacks_a_pack(op))
    return false;
  Type type = result_type(user, 0);
  Packing packing = linalg_packing(op);
  Slice slice = op_slice(user);
  if (type_rank(type) != type_rank(packing.plain) || packing.tile_operands.count || !mixed_all_are(slice.offsets, 0) ||
      !mixed_all_are(slice.strides, 1) ||
      !ints_equal(linalg_packed_shape(rw->ctx, &packing, type_shape(type), packing.tiles), type_shape(packing.packed)))
    return false;
  Value *destination = build_extract_slice(rw, operand(op, 1), leading_slice(rw->ctx, slice.sizes), type);
  rw_set_operand(rw, op, 1, destination);
  rw_set_type(rw, result(op, 0), type);
  return rw_replace_one(rw, user, result(op, 0));
}

PATTERN(share_untiled_sizes, "A dimension that is not tiled has one size on both sides.", linalg_pack, linalg_unpack) {
  return !unpacks_a_pack(op) && linalg_share_untiled_sizes(rw, op);
}
