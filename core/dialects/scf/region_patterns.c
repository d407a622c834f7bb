#include "dialects/cf/cf.h"
#include "dialects/scf/scf.h"
#include "index/func.h"

PATTERN(inline_single_block, "A region of one block that runs once is replaced by its ops.", scf_execute_region) {
  Block *body = op_body(op, 0);
  return !op->props[0] && !body->next && op_is(body->last, &scf_yield) &&
         rw_replace_with_block(rw, op, body, (Values){0});
}

PATTERN(inline_blocks, "The blocks of a region that runs once join those around it.", scf_execute_region) {
  if (op->props[0] || !(op_is(op_parent(op), &func_func) || op_is(op_parent(op), &scf_execute_region))) return false;
  Block *before = op->block, *after = rw_split_block(rw, before, op);
  rw_at_end(rw, before);
  build_br(rw, (Target){op_body(op, 0)});
  FOR_EACH_BLOCK (block, op->regions) {
    Op *yield = block->last;
    if (!op_is(yield, &scf_yield)) continue;
    rw_at(rw, yield);
    build_br(rw, (Target){after, op_operands(yield)});
    rw_erase(rw, yield);
  }
  rw_move_blocks(rw, op->regions, after->region, after);
  rw->location = op->location;
  for (uint32_t i = 0; i < op->result_count; i++) rw_add_argument(rw, after, result_type(op, i));
  return rw_replace(rw, op, after->arguments);
}
