#include "dialects/linalg/linalg.h"
#include "dialects/tensor/tensor.h"
#include "ir/affine.h"
#include "passes/legalize.h"
#include "passes/pass.h"

// Whether it is a scalar op that is applied to ranked tensors, and perhaps some scalars.
static bool maps_over_tensors(void *state, Op *op) {
  if (!op_has(op, ELEMENTWISE) || !(str_is(op->info->dialect_name, "arith") || str_is(op->info->dialect_name, "math")))
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (operand_type(op, i)->kind == TYPE_UNRANKED_TENSOR) return false;
  return result_type(op, 0)->kind == TYPE_TENSOR;
}

// The body never reads its init, so any tensor of the right type will do.
static Value *destination(Rewriter *rw, const Op *op, Type type) {
  Value *model = NULL;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (operand_type(op, i) == type) return operand(op, i);
    if (!model && is_tensor(operand_type(op, i))) model = operand(op, i);
  }
  return cast_shaped(rw, build_tensor_empty(rw, build_sizes(rw, model), type->type, tensor_encoding(type)), type);
}

static bool convert(void *state, Rewriter *rw, Op *op) {
  Context *ctx = rw->ctx;
  uint32_t rank = type_rank(result_type(op, 0));
  Values inits = {0};
  Terms maps = {0}, elements = {0};
  for (uint32_t i = 0; i < op->result_count; i++) PUSH(ctx, inits, destination(rw, op, result_type(op, i)));
  for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
    Type type = i < op->operand_count ? operand_type(op, i) : result_type(op, i - op->operand_count);
    PUSH(ctx, maps, is_tensor(type) ? identity_map(ctx, rank) : affine_map(ctx, rank, 0, (Terms){0}));
    PUSH(ctx, elements, linalg_element(type));
  }
  Op *generic =
      linalg_build_generic(rw, op_operands(op), inits, array_attr(ctx, maps), linalg_parallel_iterators(ctx, rank));
  Block *body = rw_add_block(rw, generic->regions, NULL, elements);
  OpState scalar = op_state_of(op);
  scalar.operands = SLICE(body->arguments, 0, op->operand_count);
  scalar.types = SLICE(elements, op->operand_count, op->result_count);
  BUILD(rw, &linalg_yield, .operands = op_results(build_state(rw, &scalar)));
  rw_replace_op(rw, op, generic);
  rw_done(rw, "elementwise-to-generic", "An op on whole tensors becomes a linalg.generic around its scalar form.");
  return true;
}

static bool run(Pass *pass) {
  return legalize_ops(pass->rw, ops_preorder(pass->op), &(Legalizer){maps_over_tensors, convert});
}

PASS(elementwise_to_linalg, .name = "convert-elementwise-to-linalg", .title = "ConvertElementwiseToLinalgPass",
     .summary = "Rewrites arith and math ops on tensors as linalg.generic.", .run = run);
