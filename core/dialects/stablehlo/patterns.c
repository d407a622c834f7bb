// StableHLO keeps programs as they are written, so it has this one canonicalization.
#include "dialects/stablehlo/stablehlo.h"
#include "ir/fold.h"

PATTERN(hlo_case_of_constant, "A case with a constant index becomes the branch that it picks.", stablehlo_case) {
  int64_t index;
  if (!match_constant_int(operand(op, 0), &index) || index < 0 || index >= op->region_count) return false;
  Block *branch = op_body(op, (uint32_t)index);
  Values results = op_operands(branch->last);
  if (!terms_equal(types_of(rw->ctx, results), op_result_types(op))) return false;
  rw_erase(rw, branch->last);
  rw_inline_block(rw, branch, rw->at, (Values){0});
  return rw_replace(rw, op, results);
}
