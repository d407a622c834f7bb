#include "dialects/linalg/linalg.h"
#include "passes/greedy.h"
#include "passes/pass.h"

static bool generalize(Rewriter *rw, Op *op, void *state) {
  if (!linalg_is_structured(op) || op_is(op, &linalg_generic)) return false;
  Op *generic = linalg_build_generic(rw, linalg_inputs(op), linalg_inits(op), linalg_maps(op), linalg_iterators(op));
  rw_move_blocks(rw, op->regions, generic->regions, NULL);
  rw_replace_op(rw, op, generic);
  rw_done(rw, "generalize-named-op", "A named op becomes a linalg.generic that spells out its maps, loops and body.");
  return true;
}

static bool run(Pass *pass) {
  rewrite_greedily(pass->rw, pass->op, &(GreedyOptions){GREEDY_DEFAULTS, .rewrite = generalize});
  return true;
}

PASS(linalg_generalize, .name = "linalg-generalize-named-ops", .title = "LinalgGeneralizeNamedOpsPass",
     .summary = "Rewrites named linalg ops as linalg.generic.", .run = run);
