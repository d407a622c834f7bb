#include "dialects/arith/arith.h"
#include "dialects/cf/cf.h"

Target branch_target(const Op *branch, uint32_t successor) {
  return (Target){branch->successors[successor].block, edge_operands(&branch->successors[successor])};
}

Op *build_br(Rewriter *rw, Target target) {
  return BUILD(rw, &cf_br, .operands = target.operands, .successors = BLOCKS(target.block));
}

Op *build_cond_br(Rewriter *rw, Value *condition, Target if_true, Target if_false) {
  Values operands = VALUES(condition);
  PUSH_ALL(rw->ctx, operands, if_true.operands);
  PUSH_ALL(rw->ctx, operands, if_false.operands);
  return BUILD(rw, &cf_cond_br, .operands = operands, .successors = BLOCKS(if_true.block, if_false.block),
               .segments = INTS(1, if_true.operands.count, if_false.operands.count));
}

static Span all_operands(Op *op, uint32_t successor) { return (Span){0, op->operand_count}; }
static void set_all_operands(Op *op, uint32_t successor, Values operands) { op_set_operands(op, operands); }

static const char *side_name(uint32_t successor) { return successor ? "falseOperands" : "trueOperands"; }
static Span side_operands(Op *op, uint32_t successor) { return op_span(op, side_name(successor)); }
static void set_side_operands(Op *op, uint32_t successor, Values operands) {
  op_set_group(op, side_name(successor), operands);
}

static bool verify_weights(Op *op) {
  Ints weights = term_ints(op_prop(op, "branch_weights"));
  if (!weights.count) return true;
  if (weights.count != 2)
    return op_error(op, "expects number of branch weights to match number of successors: %d vs 2", weights.count);
  return weights.items[0] || weights.items[1] || op_error(op, "branch weights cannot all be zero");
}

DIALECT(cf, "Branches between blocks.", .materialize = arith_materialize);

OP(cf, assert, "Stops the program with a message unless the condition holds.",
   .signature = "condition: i1; msg: string", .format = " $condition, $msg%attrs", .traits = WRITES | LANEWISE);
OP(cf, br, "Jumps to a block.", .signature = "arguments*: any; ; ^dest",
   .format = " $dest{{($arguments : %type(arguments))}}%attrs", .traits = PURE | TERMINATOR,
   .successor_operands = all_operands, .set_successor_operands = set_all_operands);
OP(cf, cond_br, "Jumps to one of two blocks.",
   .signature = "condition: i1, trueOperands*: any, falseOperands*: any; branch_weights?: i32s; ^trueDest, ^falseDest",
   .format = " $condition{{ weights($branch_weights)}}, $trueDest{{($trueOperands : %type(trueOperands))}}, "
             "$falseDest{{($falseOperands : %type(falseOperands))}}%attrs",
   .traits = PURE | TERMINATOR, .verify = verify_weights, .successor_operands = side_operands,
   .set_successor_operands = set_side_operands);
