// From ops to kernels, and constant folding through them.
#pragma once

#include "ir/fold.h"
#include "kernels/kernel.h"

// The kernel of one of `op`'s results: its OpDef.kernel on its element types, with what these properties say:
//   predicate, pred                        as arith.cmpi, arith.cmpf and index.cmp number them
//   comparison_direction, compare_type     enumerations with HLO's case names
//   overflowFlags, isExact, fastmath, roundingmode, exponent_bits, mantissa_bits
//   nan_mode (IGNORE), round               as in TOSA
// The kernel's operands are the op's first ones.
KernelSpec op_kernel_spec(const Op *op, uint32_t result_index);
// The same, prepared. False if the op has no kernel, or none for its types.
MUST_USE bool prepare_op_kernel(KernelCall *call, const Op *op, uint32_t result_index);

// Runs a kernel on constants: numbers, [real, imaginary] pairs, splats and dense elements. One element stands for all,
// and splats give a splat. The spec's types are filled in from `type`, the whole result's, and from the operands.
// Null if an operand is null or no such constant, if shapes differ or are not static, or if a lane is poison or
// undefined.
Attr compute_constant_with(Context *ctx, KernelSpec spec, Type type, Terms operands);
static inline Attr compute_constant(Context *ctx, uint16_t kernel, Type type, Terms operands) {
  return compute_constant_with(ctx, (KernelSpec){.kernel = kernel}, type, operands);
}
// A conversion (`kernel` is KERNEL_CONVERT and its modifiers) to a float type; null unless it loses nothing.
Attr convert_constant_exactly(Context *ctx, uint16_t kernel, Type type, Attr value);

// The body of a FOLD: all of `op`'s results from its constant operands. It ignores the op's promises (nsw, exact,
// nnan...), as MLIR does, since any value may stand for poison.
bool fold_with_kernel(Folder *folder, Op *op);
