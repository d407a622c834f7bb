#include "dialects/affine/affine.h"
#include "dialects/arith/arith.h"
#include "dialects/linalg/linalg.h"
#include "dialects/memref/memref.h"
#include "dialects/scf/scf.h"
#include "index/tensor.h"
#include "passes/greedy.h"
#include "passes/pass.h"

// The sizes are read in the order of the operands, not of the loops.
static Folded *build_extents(Rewriter *rw, const Op *op, Attr maps, uint32_t loop_count) {
  Folded *extents = TEMP(rw->ctx, Folded, loop_count);
  for (uint32_t i = 0; i < maps->count; i++)
    for (uint32_t dimension = 0; dimension < maps->items[i]->count; dimension++) {
      Expr index = maps->items[i]->items[dimension];
      if (index->kind == EXPR_DIM && !extents[index->number].constant && !extents[index->number].value)
        extents[index->number] = build_size(rw, operand(op, i), dimension);
    }
  return extents;
}

// Gives the counters, and leaves the rewriter in the innermost loop.
static Values build_loops(Rewriter *rw, const Folded *extents, uint32_t loop_count) {
  Values bounds = {0}, counters = {0};
  for (uint32_t loop = 0; loop < loop_count; loop++) {
    PUSH(rw->ctx, bounds, build_index(rw, 0));
    PUSH(rw->ctx, bounds, folded_to_value(rw, extents[loop]));
    PUSH(rw->ctx, bounds, build_index(rw, 1));
  }
  for (uint32_t loop = 0; loop < loop_count; loop++) {
    Value **own = bounds.items + FOR_FIRST_INIT * loop;
    Block *body = op_body(build_for(rw, own[FOR_LOWER], own[FOR_UPPER], own[FOR_STEP], (Values){0}), 0);
    PUSH(rw->ctx, counters, argument(body, 0));
    rw_at_end(rw, body);
    rw_before(rw, build_yield(rw, (Values){0}));
  }
  return counters;
}

static Values build_indices(Rewriter *rw, Attr map, Values counters) {
  Values indices = {0};
  for (uint32_t i = 0; i < map->count; i++) {
    Expr index = map->items[i];
    if (index->kind == EXPR_DIM) {
      PUSH(rw->ctx, indices, counters.items[index->number]);
      continue;
    }
    AppliedMap applied = {affine_map(rw->ctx, counters.count, 0, TERMS(index)), counters};
    PUSH(rw->ctx, indices, build_affine(rw, &affine_apply, affine_canonicalize(rw->ctx, applied)));
  }
  return indices;
}

static void lower(Rewriter *rw, Op *op) {
  Context *ctx = rw->ctx;
  Attr maps = linalg_maps(op);
  Block *body = op_body(op, 0);
  uint32_t loop_count = linalg_loop_count(op), input_count = linalg_input_count(op);
  Values counters = build_loops(rw, build_extents(rw, op, maps, loop_count), loop_count), elements = op_operands(op);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (is_memref(operand_type(op, i)) && argument(body, i)->uses)
      elements.items[i] = build_memref_load(rw, operand(op, i), build_indices(rw, maps->items[i], counters));
  Values *targets = TEMP(ctx, Values, op->operand_count);
  for (uint32_t i = input_count; i < op->operand_count; i++) targets[i] = build_indices(rw, maps->items[i], counters);

  FOR_EACH_OP (inner, body)
    if (op_is(inner, &linalg_index)) rw_replace_one(rw, inner, counters.items[attr_int(inner->props[0])]);
  Op *yield = body->last;
  InsertPoint end = rw->at;
  rw_inline_block(rw, body, end, elements);
  rw->at = end;
  for (uint32_t i = input_count; i < op->operand_count; i++)
    build_memref_store(rw, operand(yield, i - input_count), operand(op, i), targets[i]);
  rw_erase(rw, yield);
  rw_erase(rw, op);
  rw_done(rw, "linalg-to-loops", "An op on memrefs becomes nested loops that load, run its body and store.");
}

// Of the patterns on dims, those that MLIR's pass has.
static bool looks_through_source(const void *state, const Pattern *pattern) {
  Str name = str(pattern->name);
  return str_is(name, "dim-of-init") || str_is(name, "dim-of-destination") || str_is(name, "dim-of-reshape");
}

static bool rewrite(Rewriter *rw, Op *op, void *state) {
  if (op_is(op, &affine_apply)) return apply_canonical_patterns(rw, op, NULL);
  if (op_is(op, &memref_dim) || op_is(op, &tensor_dim))
    return apply_canonical_patterns(rw, op, &(PatternFilter){looks_through_source});
  if (!linalg_is_structured(op) || !linalg_is_on_memrefs(op)) return false;
  lower(rw, op);
  return true;
}

static bool run(Pass *pass) {
  rewrite_greedily(pass->rw, pass->op, &(GreedyOptions){GREEDY_DEFAULTS, .rewrite = rewrite});
  return true;
}

PASS(linalg_to_loops, .name = "convert-linalg-to-loops", .title = "ConvertLinalgToLoopsPass",
     .summary = "Lowers linalg ops on memrefs to scf.for loops.", .run = run);
