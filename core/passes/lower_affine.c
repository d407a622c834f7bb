// Affine loops, conditions and accesses become those of scf, memref and vector, with arith for their indices.
#include "dialects/affine/affine.h"
#include "dialects/arith/arith.h"
#include "dialects/common/identity.h"
#include "dialects/memref/memref.h"
#include "dialects/scf/scf.h"
#include "dialects/vector/vector.h"
#include "passes/legalize.h"
#include "passes/pass.h"

static Value *build_extremum(Rewriter *rw, AppliedMap applied, Span results, bool is_max) {
  applied.map = affine_map(rw->ctx, map_dim_count(applied.map), map_symbol_count(applied.map),
                           SLICE(term_items(applied.map), results.start, results.count));
  Values values = affine_expand_map(rw, applied);
  Value *best = values.items[0];
  for (uint32_t i = 1; i < values.count; i++)
    best = build_binary(rw, is_max ? &arith_maxsi : &arith_minsi, best, values.items[i]);
  return best;
}

static Value *build_whole_extremum(Rewriter *rw, AppliedMap applied, bool is_max) {
  return build_extremum(rw, applied, (Span){0, applied.map->count}, is_max);
}

// Gives `target` the regions of `op`, each ending in a `terminator` with the same operands.
static Op *take_regions(Rewriter *rw, Op *op, Op *target, const OpDef *terminator) {
  for (uint32_t i = 0; i < op->region_count && op_body(op, i); i++) {
    Op *yield = op_body(op, i)->last;
    rw_erase_block(rw, op_body(target, i));
    rw_move_blocks(rw, &op->regions[i], &target->regions[i], NULL);
    rw_at(rw, yield);
    BUILD(rw, terminator, .operands = op_operands(yield),
          .regions = terminator == &scf_reduce ? yield->operand_count : 0);
    rw_erase(rw, yield);
  }
  return target;
}

static Op *lower_for(Rewriter *rw, Op *op) {
  Value *lower = build_whole_extremum(rw, affine_bound(op, false), true);
  Value *upper = build_whole_extremum(rw, affine_bound(op, true), false);
  Op *loop = build_for(rw, lower, upper, build_index(rw, attr_int(op_prop(op, "step"))), op_group(op, "inits"));
  return take_regions(rw, op, loop, &scf_yield);
}

static Op *lower_if(Rewriter *rw, Op *op) {
  Attr set = op->props[0];
  Value *zero = build_index(rw, 0), *all = NULL;
  for (uint32_t i = 0; i < set->count; i++) {
    Value *value = affine_expand_expr(rw, set->items[i], op_operands(op), map_dim_count(set));
    Value *holds = build_cmpi(rw, set_is_equality(set, i) ? CMPI_EQ : CMPI_SGE, value, zero);
    all = all ? build_binary(rw, &arith_andi, all, holds) : holds;
  }
  return take_regions(rw, op, build_if(rw, all, op_result_types(op), op_body(op, 1)), &scf_yield);
}

static const OpDef *combiner_of(const Op *parallel, uint32_t index) {
  return atomic_kind_op(attr_int(op_prop(parallel, "reductions")->items[index]));
}

static Op *lower_parallel(Rewriter *rw, Op *op) {
  Context *ctx = rw->ctx;
  Ints sizes = attr_ints(ctx, op_prop(op, "steps"));
  Values bounds[2] = {0}, steps = {0}, inits = {0};
  Span groups[2] = {0};
  for (uint32_t i = 0; i < sizes.count; i++)
    for (int is_upper = 0; is_upper < 2; is_upper++) {
      Span *group = &groups[is_upper];
      *group = (Span){group->start + group->count, (uint32_t)affine_bound_groups(op, is_upper).items[i]};
      PUSH(ctx, bounds[is_upper], build_extremum(rw, affine_bound(op, is_upper), *group, !is_upper));
    }
  for (uint32_t i = 0; i < sizes.count; i++) PUSH(ctx, steps, build_index(rw, sizes.items[i]));
  for (uint32_t i = 0; i < op->result_count; i++)
    PUSH(ctx, inits, build_constant(rw, reduction_identity(ctx, combiner_of(op, i), result_type(op, i))));
  Op *loop = take_regions(rw, op, build_parallel(rw, bounds[0], bounds[1], steps, inits), &scf_reduce);
  rw->location = op->location;
  for (uint32_t i = 0; i < op->result_count; i++) {
    Block *body =
        rw_add_block(rw, &op_body(loop, 0)->last->regions[i], NULL, TERMS(result_type(op, i), result_type(op, i)));
    Value *combined = build_binary(rw, combiner_of(op, i), argument(body, 0), argument(body, 1));
    BUILD(rw, &scf_reduce__return, .operands = VALUES(combined));
  }
  return loop;
}

static bool is_dma(const Op *op) { return op_is(op, &affine_dma_start) || op_is(op, &affine_dma_wait); }

static Op *lower_dma(Rewriter *rw, Op *op) {
  Values operands = {0}, last = {0};
  uint32_t next = 0;
  for (const char *const *name = affine_dma_maps(op->info->def); *name; name++) {
    Attr map = op_attribute(op, *name);
    PUSH_ALL(rw->ctx, operands, last);
    last = op_operands_in(op, (Span){next, 1});
    PUSH_ALL(rw->ctx, last,
             affine_expand_map(rw, (AppliedMap){map, op_operands_in(op, (Span){next + 1, map_input_count(map)})}));
    next += 1 + map_input_count(map);
  }
  // memref.dma_start has the number of elements before the tag.
  bool starts = op_is(op, &affine_dma_start);
  if (starts) PUSH(rw->ctx, operands, operand(op, next++));
  PUSH_ALL(rw->ctx, operands, last);
  PUSH_ALL(rw->ctx, operands, op_operands_in(op, (Span){next, op->operand_count - next}));
  return BUILD(rw, starts ? &memref_dma_start : &memref_dma_wait, .operands = operands);
}

static Op *lower_access(Rewriter *rw, Op *op) {
  static const OpDef *const targets[][2] = {{&affine_load, &memref_load},
                                            {&affine_store, &memref_store},
                                            {&affine_vector_load, &vector_load},
                                            {&affine_vector_store, &vector_store},
                                            {&affine_prefetch, &memref_prefetch}};
  uint32_t row = 0;
  while (!op_is(op, targets[row][0])) row++;
  Values operands = op_operands_in(op, (Span){0, op_span(op, "indices").start});
  PUSH_ALL(rw->ctx, operands, affine_expand_map(rw, affine_applied_map(op)));
  NamedAttrs hints = op_is(op, &affine_prefetch) ? op_named_attrs(op, false) : (NamedAttrs){0};
  for (uint32_t i = 0; i < hints.count; i++)
    if (hints.items[i].value->kind == ATTR_AFFINE_MAP) hints.items[i].value = NULL;
  return BUILD(rw, targets[row][1], .operands = operands, .types = op_result_types(op), .attrs = hints);
}

// Gives what replaces the op's results.
static Values lower(Rewriter *rw, Op *op) {
  if (op_is(op, &affine_delinearize_index) || op_is(op, &affine_linearize_index)) return affine_expand_digits(rw, op);
  if (op_is(op, &affine_apply) || op_is(op, &affine_min) || op_is(op, &affine_max)) {
    Values value = {0};
    PUSH(rw->ctx, value, build_whole_extremum(rw, affine_applied_map(op), op_is(op, &affine_max)));
    return value;
  }
  if (op_is(op, &affine_for)) return op_results(lower_for(rw, op));
  if (op_is(op, &affine_if)) return op_results(lower_if(rw, op));
  if (op_is(op, &affine_parallel)) return op_results(lower_parallel(rw, op));
  return op_results(is_dma(op) ? lower_dma(rw, op) : lower_access(rw, op));
}

// MLIR's verifier does not compare a transfer's subscripts with its memrefs.
static bool dma_subscripts_fit(const Op *op) {
  uint32_t next = 0;
  for (const char *const *name = affine_dma_maps(op->info->def); *name; name++) {
    Attr map = op_attribute(op, *name);
    if (map->count != type_rank(operand_type(op, next))) return false;
    next += 1 + map_input_count(map);
  }
  return true;
}

// Reports what has no counterpart in the other dialects.
static bool check_lowerable(Op *op) {
  NamedAttrs attrs = op_named_attrs(op, !op->info->slots[SLOT_PROPERTY].count);
  for (uint32_t i = 0; i < attrs.count; i++) {
    Attr map = attrs.items[i].value;
    if ((term_is(map, ATTR_AFFINE_MAP) || term_is(map, ATTR_INTEGER_SET)) && !affine_is_expandable(map))
      return op_error(op, "cannot be lowered: it divides by a constant that is not positive");
  }
  if ((op_is(op, &affine_vector_load) || op_is(op, &affine_vector_store)) &&
      !vector_can_load(op_context(op), op_value(op, "memref")->type, vector_moved(op)->type))
    return op_error(op, "cannot be lowered: its memref's rank is too low, or its last stride is not 1");
  if (is_dma(op) && !dma_subscripts_fit(op))
    return op_error(op, "cannot be lowered: it needs a subscript for each dimension");
  if (!op_is(op, &affine_parallel)) return true;
  Ints steps = attr_ints(op_context(op), op_prop(op, "steps"));
  int64_t least = steps.count;
  for (uint32_t i = 0; i < steps.count; i++) least = MIN(least, steps.items[i]);
  if (least <= 0) return op_error(op, "cannot be lowered: it needs at least one loop, and positive steps");
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!combiner_of(op, i) || !(is_signless(result_type(op, i)) || is_float(result_type(op, i))))
      return op_error(op, "cannot be lowered: arith has no op for reduction #%d", i);
  return true;
}

static bool is_affine(void *state, Op *op) { return op->info->dialect == &affine_dialect && !op_is(op, &affine_yield); }

static bool convert(void *state, Rewriter *rw, Op *op) {
  if (!check_lowerable(op)) return false;
  rw_replace(rw, op, lower(rw, op));
  rw_done(rw, "lower_affine", "An affine op becomes plain arithmetic, loops and memory accesses.");
  return true;
}

static bool is_unmentioned(const Op *op) {
  const Dialect *dialect = op->info->dialect;
  return dialect != &arith_dialect && dialect != &memref_dialect && dialect != &scf_dialect &&
         dialect != &vector_dialect;
}

static bool run(Pass *pass) {
  Legalizer legalizer = {is_affine, convert, .is_unmentioned = is_unmentioned, .regions_first = true};
  return legalize_ops(pass->rw, ops_preorder(pass->op), &legalizer);
}

PASS(lower_affine, .name = "lower-affine", .title = "LowerAffinePass",
     .summary = "Turns affine ops into those of arith, scf, memref and vector.", .run = run);
