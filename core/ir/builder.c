// The half of the rewriter that makes new ops.
#include "ir/rewriter.h"
#include "ir/symbol.h"

static Type type_in_state(const OpState *state, const Slot *slot, uint32_t depth);

// The type of a result whose signature fixes it, directly or through `=` from either side.
static Type inferred_type(const OpState *state, const Slot *slot, uint32_t depth) {
  if (depth > 3) return NULL;
  if (slot->relation) {
    Type source = type_in_state(state, slot->source, depth + 1);
    return source ? related_type(state->info->ctx, slot, source) : NULL;
  }
  if (slot->constraint->match == MATCH_EXACT) return slot->constraint->type;
  const Slots *operands = &state->info->slots[SLOT_OPERAND];
  for (const Slot *other = operands->items; other < operands->items + operands->count; other++)
    if (other->relation == RELATION_SAME && other->source == slot) return type_in_state(state, other, depth + 1);
  return NULL;
}

static Type type_in_state(const OpState *state, const Slot *slot, uint32_t depth) {
  if (slot->kind == SLOT_RESULT) return inferred_type(state, slot, depth);
  if (slot->kind == SLOT_PROPERTY) return attr_type(state->props[slot->index]);
  const OpInfo *info = state->info;
  Span span = slot_span(info, slot, state->operands.count, info->segments ? state->props[info->segments->index] : NULL);
  return span.count ? state->operands.items[span.start]->type : NULL;
}

static void infer_results(OpState *state) {
  const OpInfo *info = state->info;
  const Slots *results = &info->slots[SLOT_RESULT];
  if (info->def->infer && info->def->infer(info->ctx, state)) return;
  for (const Slot *slot = results->items; slot < results->items + results->count; slot++) {
    if (slot->arity != ARITY_ONE) continue;
    Type type = inferred_type(state, slot, 0);
    if (!type) table_fault(info, "built without a type for", slot->name);
    PUSH(info->ctx, state->types, type);
  }
}

static Op *insert(Rewriter *rw, Op *op) {
  block_insert(rw->at.block, rw->at.before, op);
  if (op_has(op, SYMBOL)) index_symbol(op);
  rw_notify(rw, CHANGE_INSERTED, op);
  return op;
}

Op *build_state(Rewriter *rw, const OpState *state) { return insert(rw, op_create(state)); }

Op *build_op(Rewriter *rw, const OpDef *def, const OpParts *parts) {
  Arena mark = scratch_mark(&rw->ctx->memory);
  OpState state = op_state(op_info(rw->ctx, def, rw->is_twin), rw->location);
  state.operands = parts->operands;
  state.types = SLICE(parts->types, 0, parts->types.count);
  state.successors = parts->successors;
  for (uint32_t i = 0; i < parts->attrs.count; i++)
    if (parts->attrs.items[i].value) state_set(&state, parts->attrs.items[i].name, parts->attrs.items[i].value);
  if (parts->segments.count) state_set_segments(&state, parts->segments);
  const Slots *regions = &state.info->slots[SLOT_REGION];
  while (state.regions.count < MAX(parts->regions, (uint32_t)(regions->count - regions->varying)))
    state_add_region(&state);
  if (!state.types.count) infer_results(&state);
  Op *op = op_create(&state);
  scratch_release(&rw->ctx->memory, mark);
  return insert(rw, op);
}

Value *build_unary(Rewriter *rw, const OpDef *def, Value *input) {
  return result(BUILD(rw, def, .operands = VALUES(input)), 0);
}

Value *build_binary(Rewriter *rw, const OpDef *def, Value *left, Value *right) {
  return result(BUILD(rw, def, .operands = VALUES(left, right)), 0);
}

Value *build_cast(Rewriter *rw, const OpDef *def, Value *input, Type type) {
  return result(BUILD(rw, def, .operands = VALUES(input), .types = TERMS(type)), 0);
}

OpState op_state_of(const Op *op) {
  Context *ctx = op_context(op);
  OpState state = op_state(op->info, op->location);
  state.operands = op_operands(op);
  state.types = op_result_types(op);
  for (uint32_t i = 0; i < op->info->slots[SLOT_PROPERTY].count; i++) state.props[i] = op->props[i];
  state.attributes = dictionary_entries(ctx, op->attributes);
  for (uint32_t i = 0; i < op->region_count; i++) state_add_region(&state);
  for (uint32_t i = 0; i < op->successor_count; i++) PUSH(ctx, state.successors, op->successors[i].block);
  return state;
}

Op *rw_rebuild(Rewriter *rw, Op *op, Values operands, Terms types) {
  OpState state = op_state_of(op);
  state.operands = operands;
  state.types = types;
  Op *rebuilt = build_state(rw, &state);
  for (uint32_t i = 0; i < op->region_count; i++) rw_move_blocks(rw, &op->regions[i], &rebuilt->regions[i], NULL);
  return rebuilt;
}

Value *mapped_value(const PointerMap *mapping, Value *value) {
  Value *mapped = map_get(mapping, value);
  return mapped ? mapped : value;
}

static void copy_blocks(Context *ctx, const Region *from, Region *to, Block *before, PointerMap *mapping);

// The copy still uses the original's operands and successors, which may be defined further on.
static Op *copy_op(const Op *op, PointerMap *mapping) {
  Context *ctx = op_context(op);
  Arena mark = scratch_mark(&ctx->memory);
  OpState state = op_state_of(op);
  state.attributes.count = 0;
  Op *copy = op_create(&state);
  scratch_release(&ctx->memory, mark);
  copy->attributes = op->attributes;
  for (uint32_t i = 0; i < op->result_count; i++) {
    map_put(&ctx->memory, mapping, result(op, i), result(copy, i));
    copy->results[i].name_position = op->results[i].name_position;
  }
  for (uint32_t i = 0; i < op->region_count; i++) copy_blocks(ctx, &op->regions[i], &copy->regions[i], NULL, mapping);
  return copy;
}

// As in MLIR, an argument that is already mapped is left out of the copy.
static void copy_blocks(Context *ctx, const Region *from, Region *to, Block *before, PointerMap *mapping) {
  FOR_EACH_BLOCK (block, from) {
    Block *copy = block_new(ctx);
    region_insert(to, before, copy);
    bool is_recopied = map_get(mapping, block);
    map_put(&ctx->memory, mapping, block, copy);
    for (uint32_t i = 0; i < block->arguments.count; i++) {
      const Value *original = argument(block, i);
      if (!is_recopied && map_get(mapping, original)) continue;
      Value *added = block_add_argument(ctx, copy, original->type, value_location(original));
      added->name_position = original->name_position;
      map_put(&ctx->memory, mapping, original, added);
    }
    FOR_EACH_OP (op, block) block_insert(copy, NULL, copy_op(op, mapping));
  }
}

static void remap_tree(Op *root, const PointerMap *mapping) {
  for (Op *op = root; op; op = walk_next(root, op)) {
    for (uint32_t i = 0; i < op->operand_count; i++) use_set(&op->operands[i], mapped_value(mapping, operand(op, i)));
    for (uint32_t i = 0; i < op->successor_count; i++) {
      Block *mapped = map_get(mapping, op->successors[i].block);
      if (mapped) edge_set(&op->successors[i], mapped);
    }
  }
}

Op *op_clone(const Op *op, PointerMap *mapping) {
  Op *copy = copy_op(op, mapping);
  remap_tree(copy, mapping);
  return copy;
}

static void announce_contents(Rewriter *rw, const Op *root) {
  for (Op *op = walk_next(root, root); op; op = walk_next(root, op)) rw_notify(rw, CHANGE_INSERTED, op);
}

Op *rw_clone(Rewriter *rw, const Op *op, PointerMap *mapping) {
  Op *copy = insert(rw, op_clone(op, mapping));
  announce_contents(rw, copy);
  return copy;
}

void rw_clone_region(Rewriter *rw, const Region *from, Region *to, Block *before, PointerMap *mapping) {
  if (!from->first) return;
  copy_blocks(rw->ctx, from, to, before, mapping);
  for (Block *block = map_get(mapping, from->first); block != before; block = block->next)
    FOR_EACH_OP (op, block) {
      remap_tree(op, mapping);
      rw_notify(rw, CHANGE_INSERTED, op);
      announce_contents(rw, op);
    }
}
