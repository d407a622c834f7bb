// Creating and linking ops and blocks.
#include "ir/op.h"

OpState op_state(const OpInfo *info, Location location) {
  uint32_t count = info->slots[SLOT_PROPERTY].count;
  Attr *props = arena_take(&info->ctx->memory, &info->ctx->memory.scratch, (count + 2) * sizeof(Attr));
  props[0] = props[1] = NULL;
  if (count > 2) memset(props, 0, count * sizeof(Attr));
  return (OpState){.info = info, .location = location, .props = props};
}

void state_set(OpState *state, Str name, Attr value) {
  const Slot *slot = find_slot(state->info, SLOT_PROPERTY, name);
  if (slot) {
    state->props[slot->index] = value;
    return;
  }
  PUSH(state->info->ctx, state->attributes, {name, value});
}

Attr state_prop(const OpState *state, const char *name) {
  const Slot *slot = find_slot(state->info, SLOT_PROPERTY, str(name));
  return !slot ? NULL : state->props[slot->index] ? state->props[slot->index] : slot->default_value;
}

void state_set_segments(OpState *state, Ints sizes) {
  Context *ctx = state->info->ctx;
  state->props[state->info->segments->index] = ints_attr(ctx, int_type(ctx, 32), sizes);
}

Region *state_add_region(OpState *state) {
  Region *region = TEMP(state->info->ctx, Region, 1);
  PUSH(state->info->ctx, state->regions, region);
  return region;
}

ALWAYS_INLINE void link_use(Use *use, Value *value) {
  use->value = value;
  use->next = value->uses;
  use->link = &value->uses;
  if (use->next) use->next->link = &use->next;
  value->uses = use;
}

void use_set(Use *use, Value *value) {
  if (use->value) {
    *use->link = use->next;
    if (use->next) use->next->link = use->link;
  }
  use->value = NULL;
  if (value) link_use(use, value);
}

static void forget_dominators(const Block *block) {
  if (block && block->region) block->region->has_dominators = false;
}

void edge_set(Edge *edge, Block *block) {
  forget_dominators(edge->block);
  forget_dominators(block);
  if (edge->block) {
    *edge->link = edge->next;
    if (edge->next) edge->next->link = edge->link;
  }
  edge->block = block;
  if (!block) return;
  edge->next = block->predecessors;
  edge->link = &block->predecessors;
  if (edge->next) edge->next->link = &edge->next;
  block->predecessors = edge;
}

Op *op_create(const OpState *state) {
  Context *ctx = state->info->ctx;
  const Slots *props = &state->info->slots[SLOT_PROPERTY];
  uint64_t size = sizeof(Op) + props->count * sizeof(Attr) + (uint64_t)state->types.count * sizeof(Value) +
                  (uint64_t)state->operands.count * sizeof(Use) + state->regions.count * sizeof(Region) +
                  state->successors.count * sizeof(Edge);
  Op *op = arena_take(&ctx->memory, &ctx->memory.lasting, size);
  Value *results = (Value *)(op->props + props->count);
  Use *operands = (Use *)(results + state->types.count);
  Region *regions = (Region *)(operands + state->operands.count);
  *op = (Op){.info = state->info,
             .location = state->location,
             .results = results,
             .result_count = state->types.count,
             .operands = operands,
             .operand_count = state->operands.count,
             .regions = regions,
             .region_count = state->regions.count,
             .successors = (Edge *)(regions + state->regions.count),
             .successor_count = state->successors.count};
  for (uint32_t i = 0; i < props->count; i++) {
    bool fills_in = !state->props[i] && props->items[i].arity == ARITY_ONE;
    op->props[i] = fills_in ? props->items[i].default_value : state->props[i];
  }
  for (uint32_t i = 0; i < op->result_count; i++)
    results[i] = (Value){.type = state->types.items[i], .op = op, .index = i};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    operands[i].owner = op;
    link_use(&operands[i], state->operands.items[i]);
  }
  for (uint32_t i = 0; i < op->region_count; i++) {
    regions[i] = (Region){op, state->regions.items[i]->first, state->regions.items[i]->last};
    FOR_EACH_BLOCK (block, &regions[i]) block->region = &regions[i];
  }
  for (uint32_t i = 0; i < op->successor_count; i++) {
    op->successors[i] = (Edge){.owner = op};
    edge_set(&op->successors[i], state->successors.items[i]);
  }
  if (state->attributes.count) {
    Attr attributes = dictionary_attr(ctx, state->attributes);
    op->attributes = attributes->count ? attributes : NULL;
  }
  return op;
}

void op_set_operands(Op *op, Values operands) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (i >= operands.count || operands.count > op->operand_count) use_set(&op->operands[i], NULL);
  if (operands.count > op->operand_count) op->operands = NEW(op_context(op), Use, operands.count);
  op->operand_count = operands.count;
  for (uint32_t i = 0; i < operands.count; i++) {
    op->operands[i].owner = op;
    use_set(&op->operands[i], operands.items[i]);
  }
}

Block *block_new(Context *ctx) {
  Block *block = arena_take(&ctx->memory, &ctx->memory.lasting, sizeof *block);
  *block = (Block){0};
  return block;
}

static void *grow_lasting(Memory *memory, const void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
  *capacity = MAX(2, 2 * count);
  void *grown = arena_take(memory, &memory->lasting, (uint64_t)*capacity * item_size);
  return count ? memcpy(grown, items, count * item_size) : grown;
}

Value *block_add_argument(Context *ctx, Block *block, Type type, Location location) {
  Argument *added = arena_take(&ctx->memory, &ctx->memory.lasting, sizeof *added);
  *added = (Argument){{.type = type, .block = block, .index = block->arguments.count, .is_argument = true}, location};
  LIST_PUSH(grow_lasting, &ctx->memory, block->arguments, &added->value);
  return &added->value;
}

// Order numbers leave gaps, so that most insertions need no renumbering.
enum { ORDER_STEP = 64 };

void block_insert(Block *block, Op *before, Op *op) {
  op->block = block;
  op->next = before;
  op->prev = before ? before->prev : block->last;
  *(op->prev ? &op->prev->next : &block->first) = op;
  *(before ? &before->prev : &block->last) = op;
  uint32_t low = op->prev ? op->prev->order : 0;
  op->order = before ? low + (before->order - low) / 2 : low + ORDER_STEP;
  if (op->order <= low) block->is_ordered = false;
  else if (block->first == block->last) block->is_ordered = true;
  if (op->successor_count) forget_dominators(block);
}

bool op_is_before(Op *a, Op *b) {
  if (!a->block->is_ordered) {
    uint32_t order = 0;
    FOR_EACH_OP (op, a->block) op->order = order += ORDER_STEP;
    a->block->is_ordered = true;
  }
  return a->order < b->order;
}

void op_unlink(Op *op) {
  *(op->prev ? &op->prev->next : &op->block->first) = op->next;
  *(op->next ? &op->next->prev : &op->block->last) = op->prev;
  if (op->successor_count) forget_dominators(op->block);
  op->block = NULL;
  op->prev = op->next = NULL;
}

void region_insert(Region *region, Block *before, Block *block) {
  block->region = region;
  block->next = before;
  block->prev = before ? before->prev : region->last;
  *(block->prev ? &block->prev->next : &region->first) = block;
  *(before ? &before->prev : &region->last) = block;
  forget_dominators(block);
}

void block_unlink(Block *block) {
  forget_dominators(block);
  *(block->prev ? &block->prev->next : &block->region->first) = block->next;
  *(block->next ? &block->next->prev : &block->region->last) = block->prev;
  block->region = NULL;
  block->prev = block->next = NULL;
}
