// Carries known shapes forward through TOSA ops, by the same rules that verify them.
#include "dialects/tosa/shapes.h"
#include "index/tensor.h"
#include "passes/pass.h"

typedef struct {
  Value *value;
  Type original;
} Retyped;

// Types are set unobserved at first, so that a guess about a loop can be taken back.
typedef struct {
  Context *ctx;
  LIST(Retyped) changes;
  uint32_t guessing; // how many loops around the current op are being guessed at
} Inference;

static void refine(Inference *inference, Value *value, TosaShape shape) {
  Type type = tosa_refined_type(inference->ctx, value->type, shape);
  if (type != value->type) HEAP_PUSH(inference->ctx, inference->changes, {value, value->type});
  value->type = type;
}

static void take_back(Inference *inference, uint32_t kept) {
  while (inference->changes.count > kept) {
    Retyped change = inference->changes.items[--inference->changes.count];
    change.value->type = change.original;
  }
}

// What is true of a value that has either type.
static Type either_type(Context *ctx, Type a, Type b) {
  if (!is_ranked(a) || !is_ranked(b) || type_rank(a) != type_rank(b)) return unranked_tensor_type(ctx, element_type(a));
  Ints sizes = {0};
  for (uint32_t i = 0; i < type_rank(a); i++)
    PUSH(ctx, sizes, type_dim(a, i) == type_dim(b, i) ? type_dim(a, i) : DYNAMIC);
  return with_shape(ctx, a, sizes);
}

static void infer_block(Inference *inference, Block *block);

// Gives the types that the region then yields.
static Terms infer_region(Inference *inference, Op *op, uint32_t region, Terms arguments) {
  Block *block = op_body(op, region);
  for (uint32_t i = 0; i < arguments.count; i++)
    refine(inference, argument(block, i), shape_of_type(arguments.items[i]));
  infer_block(inference, block);
  return op_operand_types(block->last);
}

static void infer_if(Inference *inference, Op *op) {
  Terms inputs = types_of(inference->ctx, op_group(op, "input_list"));
  Terms then = infer_region(inference, op, 0, inputs), otherwise = infer_region(inference, op, 1, inputs);
  for (uint32_t i = 0; i < op->result_count; i++)
    refine(inference, result(op, i), shape_of_type(either_type(inference->ctx, then.items[i], otherwise.items[i])));
}

// The carried types start as the inputs', and lose what the body does not keep. Guessing costs a factor for each level
// of loops, so very deep ones keep their types.
static void infer_while(Inference *inference, Op *op) {
  enum { DEEPEST_GUESS = 6 };
  bool guesses = inference->guessing++ < DEEPEST_GUESS;
  Terms carried = guesses ? op_operand_types(op) : (Terms){0};
  for (bool has_changed = guesses; has_changed;) {
    uint32_t kept = inference->changes.count;
    Terms yielded = infer_region(inference, op, 1, carried);
    take_back(inference, kept);
    has_changed = false;
    for (uint32_t i = 0; i < carried.count; i++) {
      Type widened = either_type(inference->ctx, carried.items[i], yielded.items[i]);
      has_changed |= widened != carried.items[i];
      carried.items[i] = widened;
    }
  }
  infer_region(inference, op, 0, carried);
  infer_region(inference, op, 1, carried);
  inference->guessing--;
  for (uint32_t i = 0; i < carried.count; i++) refine(inference, result(op, i), shape_of_type(carried.items[i]));
}

// A refined operand may have a rank that its user cannot take. The verifier says so after the pass.
static bool has_valid_operands(const Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!tosa_operand_accepts(op, i, operand_type(op, i))) return false;
  return true;
}

static void infer_block(Inference *inference, Block *block) {
  FOR_EACH_OP (op, block) {
    Arena mark = scratch_mark(&inference->ctx->memory);
    ShapeQuery query = {op, SHAPES_INFER};
    if (op_is(op, &tosa_cond_if)) infer_if(inference, op);
    else if (op_is(op, &tosa_while_loop)) infer_while(inference, op);
    else if (tosa_has_shape_rule(op) && has_valid_operands(op) && tosa_apply_shape_rule(&query))
      for (uint32_t i = 0; i < op->result_count; i++) refine(inference, result(op, i), query.out[i]);
    scratch_release(&inference->ctx->memory, mark);
  }
}

// Whether an op stays valid when the type of an operand becomes more exact.
static bool takes_any_shape(const Op *user) {
  return is_tosa_op(user) || op_is(user, &tensor_dim) || op_is(user, &tensor_rank) || op_is(user, &tensor_extract);
}

// Other users see the original type, through a cast.
static void publish(Rewriter *rw, Retyped change) {
  Value *value = change.value, *cast = NULL;
  rw_notify(rw, value->is_argument ? CHANGE_BLOCKS : CHANGE_MODIFIED,
            value->is_argument ? block_parent(value->block) : value->op);
  if (value->is_argument) rw_at_start(rw, value->block);
  else rw_after(rw, value->op);
  rw->location = value_location(value);
  FOR_EACH_USE (use, value) {
    if (takes_any_shape(use->owner)) continue;
    if (!cast) cast = build_cast(rw, &tensor_cast, value, change.original);
    rw_set_operand(rw, use->owner, use_index(use), cast);
  }
}

static bool run(Pass *pass) {
  Inference inference = {pass->ctx};
  FOR_EACH_BLOCK (block, &pass->op->regions[0]) infer_block(&inference, block);
  for (uint32_t i = 0; i < inference.changes.count; i++) publish(pass->rw, inference.changes.items[i]);
  rw_done(pass->rw, "infer-shapes", "Each result takes the shape that follows from its op's operands.");
  HEAP_FREE(pass->ctx, inference.changes);
  return true;
}

PASS(tosa_infer_shapes, .name = "tosa-infer-shapes", .title = "TosaInferShapesPass",
     .summary = "Works out the shapes of TOSA results from their operands.", .anchor = "func.func", .run = run);
