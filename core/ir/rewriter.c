// The half of the rewriter that changes existing IR. Notifications come in MLIR's order, which its worklist depends on.
#include "ir/rewriter.h"
#include "ir/dominance.h"
#include "ir/symbol.h"

static void broadcast(Rewriter *rw, const Change *change) {
  for (Listener *listener = rw->listeners; listener; listener = listener->next) listener->notify(listener, change);
}

void rw_notify(Rewriter *rw, ChangeKind kind, Op *op) {
  rw->changes++;
  if (rw->listeners && op) broadcast(rw, &(Change){.kind = kind, .op = op});
}

void rw_done(Rewriter *rw, const char *name, const char *explanation) {
  if (rw->changes == rw->changes_done) return;
  rw->changes_done = rw->changes;
  if (rw->listeners) broadcast(rw, &(Change){.kind = CHANGE_REWRITE_DONE, .name = name, .explanation = explanation});
}

// MLIR's rewriter tells its worklist nothing about blocks, so these are kept apart from CHANGE_MODIFIED.
static void blocks_changed(Rewriter *rw, const Region *region) {
  rw_notify(rw, CHANGE_BLOCKS, region ? region->op : NULL);
}

void rw_at(Rewriter *rw, Op *op) {
  rw_before(rw, op);
  rw->location = op->location;
  rw->is_twin = op->info->is_twin;
}

void rw_replace_uses_except(Rewriter *rw, Value *from, Value *to, const Op *kept_user) {
  if (from == to) return;
  FOR_EACH_USE (use, from) {
    if (use->owner == kept_user) continue;
    use_set(use, to);
    rw_notify(rw, CHANGE_MODIFIED, use->owner);
  }
}

void rw_replace_uses(Rewriter *rw, Value *from, Value *to) { rw_replace_uses_except(rw, from, to, NULL); }

void rw_replace_uses_in(Rewriter *rw, Value *from, Value *to, const Region *region) {
  FOR_EACH_USE (use, from)
    if (region_contains(region, use->owner->block->region)) rw_set_operand(rw, use->owner, use_index(use), to);
}

void rw_replace_results(Rewriter *rw, Op *op, Values values) {
  if (rw->listeners) broadcast(rw, &(Change){.kind = CHANGE_REPLACED, .op = op, .values = values});
  for (uint32_t i = 0; i < op->result_count; i++) rw_replace_uses(rw, result(op, i), values.items[i]);
}

bool rw_replace(Rewriter *rw, Op *op, Values values) {
  rw_replace_results(rw, op, values);
  return rw_erase(rw, op);
}

bool rw_replace_one(Rewriter *rw, Op *op, Value *value) { return rw_replace(rw, op, VALUES(value)); }
bool rw_replace_op(Rewriter *rw, Op *op, const Op *replacement) { return rw_replace(rw, op, op_results(replacement)); }

// Code that is being erased may still be used by other such code, in a cycle or in an unreachable block.
static void drop_uses(Value *value) {
  while (value->uses) use_set(value->uses, NULL);
}

static void erase_region(Rewriter *rw, Region *region) {
  if (region->first != region->last) {
    Blocks order = blocks_postorder(rw->ctx, region);
    for (uint32_t i = 0; i < order.count; i++) rw_erase_block(rw, order.items[i]);
  }
  while (region->first) rw_erase_block(rw, region->first);
}

bool rw_erase(Rewriter *rw, Op *op) {
  for (uint32_t i = op->region_count; i--;) erase_region(rw, &op->regions[i]);
  rw_notify(rw, CHANGE_ERASED, op);
  for (uint32_t i = 0; i < op->result_count; i++) drop_uses(result(op, i));
  for (uint32_t i = 0; i < op->operand_count; i++) use_set(&op->operands[i], NULL);
  for (uint32_t i = 0; i < op->successor_count; i++) edge_set(&op->successors[i], NULL);
  if (rw->at.before == op) rw->at.before = op->next;
  if (op->block) op_unlink(op);
  return true;
}

void rw_erase_block(Rewriter *rw, Block *block) {
  while (block->last) rw_erase(rw, block->last);
  for (uint32_t i = 0; i < block->arguments.count; i++) drop_uses(argument(block, i));
  while (block->predecessors) edge_set(block->predecessors, NULL);
  const Region *region = block->region;
  block_unlink(block);
  blocks_changed(rw, region);
}

static void move_to(Rewriter *rw, Op *op, InsertPoint to) {
  if (to.before == op) return;
  op_unlink(op);
  block_insert(to.block, to.before, op);
  if (op_has(op, SYMBOL)) index_symbol(op);
  rw_notify(rw, CHANGE_MOVED, op);
}

void rw_move(Rewriter *rw, Op *op) { move_to(rw, op, rw->at); }

void rw_set_operand(Rewriter *rw, Op *op, uint32_t index, Value *value) {
  use_set(&op->operands[index], value);
  rw_notify(rw, CHANGE_MODIFIED, op);
}

void rw_set_operands(Rewriter *rw, Op *op, Values operands) {
  op_set_operands(op, operands);
  rw_notify(rw, CHANGE_MODIFIED, op);
}

static void resize_segment(Op *op, uint32_t group, int64_t change) {
  if (!op->info->segments || !change) return;
  Attr *segments = &op->props[op->info->segments->index];
  Ints sizes = {0};
  PUSH_ALL(op_context(op), sizes, term_ints(*segments));
  sizes.items[group] += change;
  *segments = ints_attr(op_context(op), (*segments)->type, sizes);
}

// Operands outside the span keep their places in their values' use lists, as far as they keep their slots.
static void splice_operands(Op *op, Span span, Values replacement) {
  if (replacement.count == span.count) {
    for (uint32_t i = 0; i < span.count; i++) use_set(&op->operands[span.start + i], replacement.items[i]);
    return;
  }
  Values old = op_operands(op), changed = SLICE(old, 0, span.start);
  PUSH_ALL(op_context(op), changed, replacement);
  PUSH_ALL(op_context(op), changed, SLICE(old, span.start + span.count, old.count - span.start - span.count));
  op_set_operands(op, changed);
}

void op_set_group(Op *op, const char *name, Values operands) {
  Span span = op_span(op, name);
  splice_operands(op, span, operands);
  resize_segment(op, find_slot(op->info, SLOT_OPERAND, str(name))->index, (int64_t)operands.count - span.count);
}

void rw_set_group(Rewriter *rw, Op *op, const char *name, Values operands) {
  op_set_group(op, name, operands);
  rw_notify(rw, CHANGE_MODIFIED, op);
}

void op_set_attr(Op *op, const char *name, Attr value) {
  const Slot *slot = find_slot(op->info, SLOT_PROPERTY, str(name));
  if (slot) op->props[slot->index] = value;
  else op->attributes = dictionary_set(op_context(op), op->attributes, str(name), value);
  if (op_has(op, SYMBOL)) index_symbol(op);
}

void rw_set_attr(Rewriter *rw, Op *op, const char *name, Attr value) {
  op_set_attr(op, name, value);
  rw_notify(rw, CHANGE_MODIFIED, op);
}

void rw_set_type(Rewriter *rw, Value *value, Type type) {
  value->type = type;
  if (value->is_argument) blocks_changed(rw, value->block->region);
  else rw_notify(rw, CHANGE_MODIFIED, value->op);
}

void rw_set_successor(Rewriter *rw, Op *op, uint32_t index, Block *block) {
  edge_set(&op->successors[index], block);
  rw_notify(rw, CHANGE_MODIFIED, op);
}

Block *rw_add_block(Rewriter *rw, Region *region, Block *before, Terms argument_types) {
  Block *block = block_new(rw->ctx);
  region_insert(region, before, block);
  for (uint32_t i = 0; i < argument_types.count; i++)
    block_add_argument(rw->ctx, block, argument_types.items[i], rw->location);
  rw_at_end(rw, block);
  blocks_changed(rw, region);
  return block;
}

Value *rw_add_argument(Rewriter *rw, Block *block, Type type) {
  Value *added = block_add_argument(rw->ctx, block, type, rw->location);
  blocks_changed(rw, block->region);
  return added;
}

void rw_erase_argument(Rewriter *rw, Block *block, uint32_t index) {
  drop_uses(argument(block, index));
  block->arguments.count--;
  for (uint32_t i = index; i < block->arguments.count; i++) {
    block->arguments.items[i] = argument(block, i + 1);
    argument(block, i)->index = i;
  }
  blocks_changed(rw, block->region);
}

void rw_inline_block(Rewriter *rw, Block *source, InsertPoint to, Values values) {
  for (uint32_t i = 0; i < values.count; i++) rw_replace_uses(rw, argument(source, i), values.items[i]);
  while (source->first) move_to(rw, source->first, to);
  if (rw->at.block == source) rw->at = rw->at.before ? (InsertPoint){to.block, rw->at.before} : to;
  rw_erase_block(rw, source);
}

bool rw_replace_with_block(Rewriter *rw, Op *op, Block *block, Values values) {
  Op *terminator = block->last;
  rw_inline_block(rw, block, (InsertPoint){op->block, op}, values);
  rw_replace(rw, op, op_operands(terminator));
  return rw_erase(rw, terminator);
}

void rw_move_blocks(Rewriter *rw, Region *from, Region *to, Block *before) {
  FOR_EACH_BLOCK (block, from) {
    block_unlink(block);
    region_insert(to, before, block);
  }
  blocks_changed(rw, from);
  blocks_changed(rw, to);
}

Block *rw_split_block(Rewriter *rw, Block *block, Op *first) {
  Block *rest = block_new(rw->ctx);
  region_insert(block->region, block->next, rest);
  blocks_changed(rw, block->region);
  for (Op *moved = NULL; first && moved != first;) {
    moved = block->last;
    move_to(rw, moved, (InsertPoint){rest, rest->first});
  }
  if (rw->at.before && rw->at.before->block == rest) rw->at.block = rest;
  return rest;
}
