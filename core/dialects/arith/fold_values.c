// Ops whose operands are all constants. These folds are tried after the identities.
#include "dialects/arith/hooks.h"
#include "run/constant_fold.h"

// Poison spreads, except where MLIR leaves it: through shifts, and from the left of a comparison.
static bool fold_poison(Folder *folder, const Op *op) {
  if (op_is(op, &arith_shli) || op_is(op, &arith_shrui) || op_is(op, &arith_shrsi) ||
      (op_is(op, &arith_cmpi) && is_poison(folder->constants[0])))
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (!is_poison(folder->constants[i])) continue;
    while (folder->results.count < op->result_count) fold_to_constant(folder, folder->constants[i]);
    return true;
  }
  return false;
}

FOLD(arith_on_constants, arith_addi, arith_subi, arith_muli, arith_shli, arith_shrui, arith_shrsi, arith_divui,
     arith_divsi, arith_ceildivui, arith_floordivsi, arith_remui, arith_remsi, arith_andi, arith_ori, arith_xori,
     arith_maxsi, arith_maxui, arith_minsi, arith_minui, arith_addf, arith_subf, arith_mulf, arith_divf, arith_remf,
     arith_maximumf, arith_minimumf, arith_maxnumf, arith_minnumf, arith_negf, arith_mulsi_extended,
     arith_mului_extended, arith_addui_extended, arith_extui, arith_extsi, arith_trunci, arith_uitofp, arith_sitofp,
     arith_fptoui, arith_fptosi, arith_index_cast, arith_index_castui, arith_bitcast, arith_cmpi) {
  if (!folder->constants[0] && (op->operand_count == 1 || op_is(op, &arith_cmpi) || !folder->constants[1]))
    return false;
  return fold_poison(folder, op) ||
         (folder->constants[0] && folder->constants[op->operand_count - 1] && fold_with_kernel(folder, op));
}

// MLIR leaves it when an operand is the minimum.
FOLD(ceiling_of_constants, arith_ceildivsi) {
  uint32_t width = type_width(element_type(result_type(op, 0)));
  for (uint32_t side = 0; side < 2 && width && width <= 64; side++)
    if (attr_is_int(folder->constants[side], (int64_t)(1ull << (width - 1))) && !attr_is_int(folder->constants[0], 0))
      return false;
  return fold_poison(folder, op) || fold_with_kernel(folder, op);
}

// As in MLIR, only a conversion that loses nothing is folded.
FOLD(float_conversion_of_constant, arith_extf, arith_truncf) {
  return folder->constants[0] &&
         (fold_poison(folder, op) ||
          fold_to_constant(
              folder, convert_constant_exactly(folder->ctx, KERNEL_CONVERT, result_type(op, 0), folder->constants[0])));
}
