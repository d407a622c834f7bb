#include "ir/location.h"
#include "passes/pass.h"

static bool run(Pass *pass) {
  for (Op *op = pass->op; op; op = walk_next(pass->op, op)) {
    forget_location(pass->ctx, &op->location);
    for (uint32_t i = 0; i < op->region_count; i++)
      FOR_EACH_BLOCK (block, &op->regions[i])
        for (uint32_t j = 0; j < block->arguments.count; j++)
          forget_location(pass->ctx, &((Argument *)argument(block, j))->location);
  }
  rw_notify(pass->rw, CHANGE_MODIFIED, pass->op);
  rw_done(pass->rw, "strip-locations", "Every op and block argument gets the unknown location.");
  return true;
}

PASS(strip_debuginfo, .name = "strip-debuginfo", .title = "StripDebugInfo",
     .summary = "Replaces every source location with the unknown one.", .run = run);
