// The operands, indexing maps, loops and effects of structured ops.
#include "dialects/linalg/hooks.h"
#include "ir/affine.h"

enum { MAX_NAMED_LOOPS = 9, MAX_NAMED_OPERANDS = 5 };

uint32_t linalg_input_count(const Op *op) {
  if (op->info->segments) return (uint32_t)term_ints(op->props[op->info->segments->index]).items[0];
  return op_has(op, EQUAL_GROUPS) ? op->operand_count / 2 : op->operand_count - 1;
}

Values linalg_inputs(const Op *op) { return op_operands_in(op, (Span){0, linalg_input_count(op)}); }

Values linalg_inits(const Op *op) {
  uint32_t first = linalg_input_count(op);
  return op_operands_in(op, (Span){first, op->operand_count - first});
}

enum { HAS_TENSOR = 1, HAS_MEMREF = 2 };

static uint32_t containers_of(const Op *op) {
  uint32_t found = 0;
  for (uint32_t i = 0; i < op->operand_count; i++)
    found |= is_tensor(operand_type(op, i)) ? HAS_TENSOR : is_memref(operand_type(op, i)) ? HAS_MEMREF : 0;
  return found;
}

bool linalg_is_on_tensors(const Op *op) { return containers_of(op) == HAS_TENSOR; }
bool linalg_is_on_memrefs(const Op *op) { return containers_of(op) == HAS_MEMREF; }

static bool is_window(char letter) { return letter >= 'A' && letter <= 'Z'; }

uint32_t linalg_window_count(const char *loops) {
  uint32_t count = 0;
  for (; *loops; loops++) count += is_window(*loops);
  return count;
}

static uint32_t position_of(const char *loops, char letter) {
  uint32_t position = 0;
  while (loops[position] != letter) position++;
  return position;
}

static Expr scaled_loop(Context *ctx, const char *loops, char letter, Attr factors, uint32_t window) {
  Expr loop = expr_dim(ctx, position_of(loops, letter));
  return factors ? expr_scale(ctx, loop, load_int(factors->type->type, dense_element(factors, window))) : loop;
}

Attr linalg_maps_of_loops(Context *ctx, const char *loops, Attr strides, Attr dilations) {
  Term maps[MAX_NAMED_OPERANDS], results[MAX_NAMED_LOOPS];
  uint32_t loop_count = position_of(loops, ':'), map_count = 0, rank = 0, window = 0;
  for (const char *at = loops + loop_count + 1;; at++) {
    if (is_window(*at)) {
      char offset = "xyz"[position_of("DHW", *at)];
      results[rank++] = expr_add(ctx, scaled_loop(ctx, loops, (char)(*at - 'A' + 'a'), strides, window),
                                 scaled_loop(ctx, loops, offset, dilations, window));
      window++;
    } else if (is_letter(*at)) {
      results[rank++] = expr_dim(ctx, position_of(loops, *at));
    } else {
      maps[map_count++] = affine_map(ctx, loop_count, 0, (Terms){results, rank});
      rank = 0;
      if (!*at) return array_attr(ctx, (Terms){maps, map_count});
    }
  }
}

static Terms repeated(Context *ctx, Term term, uint32_t count) {
  Terms terms = {TEMP(ctx, Term, count), count};
  for (uint32_t i = 0; i < count; i++) terms.items[i] = term;
  return terms;
}

Attr linalg_identity_maps(Context *ctx, uint32_t count, uint32_t rank) {
  return array_attr(ctx, repeated(ctx, identity_map(ctx, rank), count));
}

static Attr map_without(Context *ctx, uint32_t rank, Ints dropped) {
  bool *is_dropped = TEMP(ctx, bool, rank);
  for (uint32_t i = 0; i < dropped.count; i++) is_dropped[dropped.items[i]] = true;
  Ints kept = {0};
  for (uint32_t dim = 0; dim < rank; dim++)
    if (!is_dropped[dim]) PUSH(ctx, kept, dim);
  return projection_map(ctx, rank, kept);
}

// For an op whose loops are the dimensions of one operand.
static uint32_t operand_rank_as_loops(const Op *op) {
  uint32_t index = op_is(op, &linalg_reduce) ? 0 : linalg_input_count(op);
  return index < op->operand_count ? linalg_shape(operand_type(op, index)).count : 0;
}

Attr linalg_maps(const Op *op) {
  Context *ctx = op_context(op);
  const LinalgForm *form = linalg_form(op->info);
  if (form->maps == MAPS_STATED) {
    Attr stated = op->props[op_is(op, &linalg_elementwise) ? 1 : 0];
    if (stated) return stated;
    return form->loops ? linalg_maps_of_loops(ctx, form->loops, NULL, NULL) : array_attr(ctx, (Terms){0});
  }
  if (form->maps == MAPS_FIXED)
    return linalg_maps_of_loops(ctx, form->loops, op_prop(op, "strides"), op_prop(op, "dilations"));
  uint32_t rank = operand_rank_as_loops(op), input_count = linalg_input_count(op);
  Terms maps = repeated(ctx, identity_map(ctx, rank), op->operand_count);
  if (form->maps == MAPS_TRANSPOSE)
    maps.items[0] = map_inverse_permutation(ctx, projection_map(ctx, rank, term_ints(op->props[0])));
  if (form->maps == MAPS_BROADCAST) maps.items[0] = map_without(ctx, rank, term_ints(op->props[0]));
  for (uint32_t i = 0; i < maps.count; i++) {
    if (form->maps == MAPS_REDUCE && i >= input_count) maps.items[i] = map_without(ctx, rank, term_ints(op->props[0]));
    if (!linalg_shape(operand_type(op, i)).count) maps.items[i] = affine_map(ctx, rank, 0, (Terms){0});
  }
  return array_attr(ctx, maps);
}

uint32_t linalg_loop_count(const Op *op) {
  const LinalgForm *form = linalg_form(op->info);
  if (op_is(op, &linalg_generic)) return op->props[1]->count;
  if (form->loops) return position_of(form->loops, ':');
  return op_is(op, &linalg_contract) ? map_dim_count(op->props[0]->items[0]) : operand_rank_as_loops(op);
}

Attr linalg_parallel_iterators(Context *ctx, uint32_t count) {
  return array_attr(ctx, repeated(ctx, enum_attr(ctx, &linalg_iterator_type_term, ITERATOR_PARALLEL, false), count));
}

Attr linalg_iterators(const Op *op) {
  Context *ctx = op_context(op);
  if (op_is(op, &linalg_generic)) return op->props[1];
  const char *loops = linalg_form(op->info)->loops;
  if (!loops && !op_is(op, &linalg_contract) && !op_is(op, &linalg_reduce))
    return linalg_parallel_iterators(ctx, linalg_loop_count(op));
  Attr maps = loops ? linalg_maps_of_loops(ctx, loops, NULL, NULL) : linalg_maps(op);
  Attr written = maps->items[maps->count - 1];
  Terms iterators =
      repeated(ctx, enum_attr(ctx, &linalg_iterator_type_term, ITERATOR_REDUCTION, false), map_dim_count(written));
  for (uint32_t i = 0; i < written->count; i++)
    iterators.items[written->items[i]->number] = enum_attr(ctx, &linalg_iterator_type_term, ITERATOR_PARALLEL, false);
  return array_attr(ctx, iterators);
}

LoopSource *linalg_loop_sources(Context *ctx, Attr maps, uint32_t loop_count) {
  LoopSource *sources = TEMP(ctx, LoopSource, loop_count);
  for (uint32_t i = 0; i < maps->count; i++)
    for (uint32_t dimension = 0; dimension < maps->items[i]->count; dimension++) {
      Expr index = maps->items[i]->items[dimension];
      if (index->kind == EXPR_DIM && !sources[index->number].is_found)
        sources[index->number] = (LoopSource){i, dimension, true};
    }
  return sources;
}

uint32_t linalg_effects(Op *op) {
  if (!(containers_of(op) & HAS_MEMREF)) return RECURSIVE_EFFECTS;
  bool writes = linalg_input_count(op) < op->operand_count && is_memref(operand_type(op, op->operand_count - 1));
  return RECURSIVE_EFFECTS | READS | (writes ? WRITES : 0);
}

bool linalg_is_speculatable(Op *op) { return linalg_is_on_tensors(op); }

Op *linalg_build_generic(Rewriter *rw, Values inputs, Values inits, Attr maps, Attr iterators) {
  Values operands = SLICE(inputs, 0, inputs.count);
  Terms types = {0};
  PUSH_ALL(rw->ctx, operands, inits);
  for (uint32_t i = 0; i < inits.count; i++)
    if (is_tensor(inits.items[i]->type)) PUSH(rw->ctx, types, inits.items[i]->type);
  return BUILD(rw, &linalg_generic, .operands = operands, .types = types, .segments = INTS(inputs.count, inits.count),
               .attrs = ATTRS(NAMED("indexing_maps", maps), NAMED("iterator_types", iterators)));
}
