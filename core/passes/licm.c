#include "index/affine.h"
#include "index/scf.h"
#include "ir/effects.h"
#include "passes/pass.h"

static bool is_loop(const Op *op) {
  return op_is(op, &scf_for) || op_is(op, &scf_while) || op_is(op, &scf_parallel) || op_is(op, &scf_forall) ||
         op_is(op, &affine_for) || op_is(op, &affine_parallel);
}

// `op` is directly in a loop, so what it or an op inside it uses is defined in its block, inside it, or outside the
// loop.
static bool is_invariant(Op *op) {
  for (const Op *user = op; user; user = walk_next(op, user))
    for (uint32_t i = 0; i < user->operand_count; i++)
      if (value_block(operand(user, i))->region == op->block->region) return false;
  return true;
}

// Definitions come before their uses, so one sweep finds every op that earlier ones set free.
static void hoist_invariants(Rewriter *rw, Op *loop) {
  for (uint32_t i = 0; i < loop->region_count; i++)
    FOR_EACH_BLOCK (block, &loop->regions[i])
      FOR_EACH_OP (op, block) {
        if (op_has(op, TERMINATOR) || !is_invariant(op) || !op_is_pure(op)) continue;
        rw_before(rw, loop);
        rw_move(rw, op);
        rw_done(rw, "hoist-invariant",
                "The op is pure and gives the same in every iteration, so it runs before the loop.");
      }
}

// Inner loops come first, so that an op can leave several.
static void visit(Rewriter *rw, Op *parent) {
  for (uint32_t i = 0; i < parent->region_count; i++)
    FOR_EACH_BLOCK (block, &parent->regions[i])
      FOR_EACH_OP (op, block)
        if (op->region_count) visit(rw, op);
  if (is_loop(parent)) hoist_invariants(rw, parent);
}

static bool run(Pass *pass) {
  visit(pass->rw, pass->op);
  return true;
}

PASS(licm, .name = "loop-invariant-code-motion", .title = "LoopInvariantCodeMotion",
     .summary = "Moves pure ops that do not depend on the iteration out of loops.", .run = run);
