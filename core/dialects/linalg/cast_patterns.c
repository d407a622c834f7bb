// Moving static sizes through linalg ops: out of the casts around them, and from one operand to the others.
//
// Sizes that contradict each other are undefined at run time but invalid in types, so each rewrite is tried out first.
#include "dialects/common/rewrite.h"
#include "dialects/linalg/hooks.h"
#include "dialects/tensor/tensor.h"
#include "index/memref.h"
#include "ir/affine.h"

static uint32_t first_init(const Op *op) { return linalg_is_structured(op) ? linalg_input_count(op) : 1; }
static bool is_packing(const Op *op) { return op_is(op, &linalg_pack) || op_is(op, &linalg_unpack); }

Value *linalg_tied_init(const Value *value) {
  const Op *op = defining_op(value);
  if (!op || op->info->dialect != &linalg_dialect || op_is(op, &linalg_index)) return NULL;
  return operand(op, first_init(op) + value->index);
}

PATTERN(dim_of_init, "A result has the sizes of the init that it starts from.", tensor_dim) {
  Value *init = linalg_tied_init(operand(op, 0));
  if (!init) return false;
  // A chain is passed in long strides. It may be a cycle, in a region without dominance.
  for (uint32_t left = 1000; left-- && linalg_tied_init(init);) init = linalg_tied_init(init);
  if (init == operand(op, 0)) return false;
  rw_set_operand(rw, op, 0, init);
  return true;
}

static void set_result_types(OpState *state, const Op *op) {
  for (uint32_t i = 0; i < state->types.count; i++)
    state->types.items[i] = state->operands.items[first_init(op) + i]->type;
}

// Whether a copy of `op`, with the changes in `state`, would be valid once its operands are cast to `types`.
static bool would_verify(const Op *op, OpState state, Terms types) {
  Context *ctx = op_context(op);
  Values actual = state.operands;
  state.operands = (Values){0};
  for (uint32_t i = 0; i < types.count; i++) {
    Value *stand_in = TEMP(ctx, Value, 1);
    *stand_in = (Value){.type = types.items[i], .is_argument = true};
    PUSH(ctx, state.operands, actual.items[i]->type == types.items[i] ? actual.items[i] : stand_in);
  }
  state.types = op_result_types(op);
  set_result_types(&state, op);
  Op *trial = op_create(&state);
  if (op->region_count) trial->regions->first = op_body(op, 0);
  uint32_t reported = ctx->diagnostics.count;
  bool is_valid = linalg_is_structured(op) ? linalg_verify_structure(trial) : op->info->def->verify(trial);
  ctx->diagnostics.count = reported;
  for (uint32_t i = 0; i < trial->operand_count; i++) use_set(&trial->operands[i], NULL);
  return is_valid;
}

// Builds that copy, which takes over the body.
static Op *rebuild(Rewriter *rw, Op *op, OpState state, Terms types) {
  for (uint32_t i = 0; i < types.count; i++)
    state.operands.items[i] = cast_shaped(rw, state.operands.items[i], types.items[i]);
  set_result_types(&state, op);
  Op *copy = build_state(rw, &state);
  if (op->region_count) rw_move_blocks(rw, op->regions, copy->regions, NULL);
  return copy;
}

static bool replace_with_casts(Rewriter *rw, Op *op, const Op *copy) {
  Values results = op_results(copy);
  for (uint32_t i = 0; i < results.count; i++) results.items[i] = cast_shaped(rw, results.items[i], result_type(op, i));
  return rw_replace(rw, op, results);
}

// Gives each dynamic dimension the size that another operand has along the same loop. False if there is none to give.
static bool share_sizes(const Op *op, Terms types) {
  Context *ctx = op_context(op);
  uint32_t dynamic = 0;
  for (uint32_t i = 0; i < types.count; i++) dynamic += dynamic_count(linalg_shape(types.items[i]));
  if (!dynamic) return false;
  Attr maps = linalg_maps(op);
  Ints extents = ints_filled(ctx, linalg_loop_count(op), DYNAMIC);
  for (uint32_t i = 0; i < types.count; i++) {
    if (!map_is_projected_permutation(maps->items[i], false)) return false;
    for (uint32_t dim = 0; dim < maps->items[i]->count; dim++) {
      int64_t *extent = &extents.items[maps->items[i]->items[dim]->number];
      if (*extent == DYNAMIC) *extent = type_dim(types.items[i], dim);
    }
  }
  bool changed = false;
  for (uint32_t i = 0; i < types.count; i++) {
    if (!is_tensor(types.items[i])) continue;
    Ints shape = ints_copy(ctx, type_shape(types.items[i]));
    for (uint32_t dim = 0; dim < shape.count; dim++)
      if (shape.items[dim] == DYNAMIC) shape.items[dim] = extents.items[maps->items[i]->items[dim]->number];
    changed |= !ints_equal(shape, type_shape(types.items[i]));
    types.items[i] = with_shape(ctx, types.items[i], shape);
  }
  return changed;
}

// linalg.map, reduce, transpose and broadcast are valid only if their operands know the same sizes, so
// their `types` share them at once. False if the op would not be valid.
static bool settle_types(const Op *op, OpState state, Terms types) {
  if (linalg_is_structured(op) && !op->info->segments) {
    share_sizes(op, types);
    Attr maps = linalg_maps(op);
    const LoopSource *sources = linalg_loop_sources(op_context(op), maps, linalg_loop_count(op));
    for (uint32_t i = 0; i < types.count; i++)
      for (uint32_t dim = 0; dim < maps->items[i]->count; dim++) {
        LoopSource source = sources[maps->items[i]->items[dim]->number];
        if (type_dim(types.items[i], dim) != type_dim(types.items[source.operand], source.dimension)) return false;
      }
  }
  return would_verify(op, state, types);
}

PATTERN(erase_empty_loops, "An op on a memref with no elements does nothing.", linalg_all) {
  for (uint32_t i = 0; linalg_is_structured(op) && i < op->operand_count; i++)
    if (is_memref(operand_type(op, i)) && ints_contain(type_shape(operand_type(op, i)), 0)) return rw_erase(rw, op);
  return false;
}

PATTERN(absorb_result_cast, "A cast that adds sizes to a result moves to the init.", tensor_cast) {
  Value *source = operand(op, 0);
  Op *producer = defining_op(source);
  if (!linalg_is_structured(producer) || producer->block != op->block ||
      !keeps_static_sizes(source->type, result_type(op, 0)))
    return false;
  Terms types = op_operand_types(producer);
  OpState state = op_state_of(producer);
  uint32_t init = first_init(producer) + source->index;
  types.items[init] = result_type(op, 0);
  if (!settle_types(producer, state, types)) return false;
  rw_at(rw, producer);
  state.operands.items[init] = cast_shaped(rw, operand(producer, init), types.items[init]);
  Op *copy = rebuild(rw, producer, state, types);
  return replace_with_casts(rw, producer, copy) &&
         rw_replace_one(rw, op, cast_shaped(rw, result(copy, source->index), result_type(op, 0)));
}

// A tile size that the packed type now knows becomes a constant.
static void fix_tile_sizes(const Op *op, OpState *state) {
  Context *ctx = op_context(op);
  bool packs = op_is(op, &linalg_pack);
  Ints packed = type_shape(state->operands.items[packs]->type);
  FoldedList tiles = op_mixed(op, "inner_tiles");
  state->operands.count -= mixed_dynamics(ctx, tiles).count;
  for (uint32_t i = 0; i < tiles.count; i++) {
    int64_t size = packed.items[packed.count - tiles.count + i];
    if (size != DYNAMIC) tiles.items[i] = folded_index(ctx, size);
  }
  Values dynamic = mixed_dynamics(ctx, tiles);
  if (packs) state_set_segments(state, INTS(1, 1, state->operands.count - 2, dynamic.count));
  PUSH_ALL(ctx, state->operands, dynamic);
  state_set_prop(state, "static_inner_tiles", i64s_attr(ctx, mixed_statics(ctx, tiles)));
}

// In place of each operand, the source of its cast if `source_of` gives one. False if it gives none.
static bool skip_casts(const Op *op, Value *(*source_of)(const Value *value), OpState *state) {
  bool found = false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Value *source = source_of(operand(op, i));
    if (!source) continue;
    if (!found) *state = op_state_of(op);
    state->operands.items[i] = source;
    found = true;
  }
  return found;
}

static Value *tensor_before_cast(const Value *value) {
  return is_tensor(value->type) ? more_static_source(value) : NULL;
}

PATTERN(absorb_operand_casts, "The op uses the sources of casts that only forget sizes.", linalg_all) {
  OpState state;
  if (op_is(op, &linalg_yield) || !skip_casts(op, tensor_before_cast, &state)) return false;
  if (is_packing(op)) fix_tile_sizes(op, &state);
  Terms types = types_of(rw->ctx, state.operands);
  return settle_types(op, state, types) && replace_with_casts(rw, op, rebuild(rw, op, state, types));
}

PATTERN(share_static_sizes, "Sizes that one operand knows are cast onto the others.", linalg_all) {
  if (!linalg_is_structured(op)) return false;
  Terms types = op_operand_types(op);
  return share_sizes(op, types) && would_verify(op, op_state_of(op), types) &&
         replace_with_casts(rw, op, rebuild(rw, op, op_state_of(op), types));
}

static Value *memref_before_cast(const Value *value) {
  const Op *cast = defined_by(value, &memref_cast);
  return cast && is_ranked(operand_type(cast, 0)) ? operand(cast, 0) : NULL;
}

FOLD(absorb_memref_casts, linalg_all) {
  OpState state;
  bool folds = op_is(op, &linalg_softmax) || (linalg_is_structured(op) && op->info->segments);
  return folds && skip_casts(op, memref_before_cast, &state) &&
         would_verify(op, state, types_of(folder->ctx, state.operands)) && fold_memref_cast_operands(op, NULL);
}

bool linalg_share_untiled_sizes(Rewriter *rw, Op *op) {
  Packing packing = linalg_packing(op);
  Ints plain = ints_copy(rw->ctx, type_shape(packing.plain)), packed = ints_copy(rw->ctx, type_shape(packing.packed));
  bool changed = false, packs = op_is(op, &linalg_pack);
  for (uint32_t i = 0; i < plain.count; i++) {
    int64_t dim = packing.outer_order.items[i];
    if (ints_contain(packing.tiled_dims, dim) || plain.items[dim] == packed.items[i]) continue;
    plain.items[dim] = packed.items[i] = MAX(plain.items[dim], packed.items[i]);
    changed = true;
  }
  if (!changed) return false;
  Terms types = op_operand_types(op);
  types.items[!packs] = with_shape(rw->ctx, packing.plain, plain);
  types.items[packs] = with_shape(rw->ctx, packing.packed, packed);
  OpState state = op_state_of(op);
  if (!packs) state.attributes.count = 0;
  return would_verify(op, state, types) && replace_with_casts(rw, op, rebuild(rw, op, state, types));
}
