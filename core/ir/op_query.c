// Reading ops: their parts by name, and their place in the tree.
#include "ir/op.h"

Location value_location(const Value *value) {
  return value->is_argument ? ((const Argument *)value)->location : value->op->location;
}

bool op_is_unused(const Op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    if (op->results[i].uses) return false;
  return true;
}

static void *take_pointers(Context *ctx, uint32_t count) {
  return arena_take(&ctx->memory, &ctx->memory.scratch, (uint64_t)count * sizeof(void *));
}

Values op_operands_in(const Op *op, Span span) {
  Values values = {take_pointers(op_context(op), span.count), span.count, 0};
  for (uint32_t i = 0; i < span.count; i++) values.items[i] = operand(op, span.start + i);
  return values;
}

static Values results_in(const Op *op, Span span) {
  Values values = {take_pointers(op_context(op), span.count), span.count, 0};
  for (uint32_t i = 0; i < span.count; i++) values.items[i] = result(op, span.start + i);
  return values;
}

Values op_operands(const Op *op) { return op_operands_in(op, (Span){0, op->operand_count}); }
Values op_results(const Op *op) { return results_in(op, (Span){0, op->result_count}); }

Terms types_of(Context *ctx, Values values) {
  Terms types = {take_pointers(ctx, values.count), values.count, 0};
  for (uint32_t i = 0; i < values.count; i++) types.items[i] = values.items[i]->type;
  return types;
}

Terms op_operand_types(const Op *op) { return types_of(op_context(op), op_operands(op)); }
Terms op_result_types(const Op *op) { return types_of(op_context(op), op_results(op)); }

Span op_slot_span(const Op *op, const Slot *slot) {
  const OpInfo *info = op->info;
  uint32_t totals[] = {op->operand_count, op->result_count, 0, op->region_count, op->successor_count};
  return slot_span(info, slot, totals[slot->kind], info->segments ? op->props[info->segments->index] : NULL);
}

static const Slot *required_slot(const Op *op, const char *name) {
  const Slot *slot = find_any_slot(op->info, str(name));
  if (!slot) table_fault(op->info, "unknown name", str(name));
  return slot;
}

Span op_span(const Op *op, const char *name) { return op_slot_span(op, required_slot(op, name)); }

Values op_slot_values(const Op *op, const Slot *slot) {
  Span span = op_slot_span(op, slot);
  return slot->kind == SLOT_OPERAND ? op_operands_in(op, span) : results_in(op, span);
}

Values op_group(const Op *op, const char *name) { return op_slot_values(op, required_slot(op, name)); }

Value *op_value(const Op *op, const char *name) {
  const Slot *slot = required_slot(op, name);
  Span span = op_slot_span(op, slot);
  return !span.count ? NULL : slot->kind == SLOT_OPERAND ? operand(op, span.start) : result(op, span.start);
}

Attr op_prop(const Op *op, const char *name) {
  const Slot *slot = find_slot(op->info, SLOT_PROPERTY, str(name));
  return !slot ? NULL : op->props[slot->index] ? op->props[slot->index] : slot->default_value;
}

NamedAttrs op_named_attrs(const Op *op, bool discardable) {
  Context *ctx = op_context(op);
  NamedAttrs merged = {0}, others = dictionary_entries(ctx, discardable ? op->attributes : NULL);
  uint32_t next = 0, prop_count = op_is_registered(op) ? op->info->slots[SLOT_PROPERTY].count : 0;
  for (uint32_t i = 0; i < prop_count; i++) {
    const Slot *slot = op->info->sorted_props[i];
    if (!op->props[slot->index]) continue;
    while (next < others.count && str_compare(others.items[next].name, slot->name) < 0)
      PUSH(ctx, merged, others.items[next++]);
    PUSH(ctx, merged, {slot->name, op->props[slot->index]});
  }
  while (next < others.count) PUSH(ctx, merged, others.items[next++]);
  return merged;
}

bool op_contains(const Op *outer, const Op *inner) {
  while (inner && inner != outer) inner = op_parent(inner);
  return inner;
}

bool region_contains(const Region *outer, const Region *inner) {
  while (inner && inner != outer) inner = inner->op && inner->op->block ? inner->op->block->region : NULL;
  return inner;
}

Op *ancestor_in_block(const Block *block, Op *op) {
  while (op && op->block != block) op = op_parent(op);
  return op;
}

Op *enclosing_op(const Op *op, uint32_t traits) {
  Op *parent = op_parent(op);
  while (parent && !op_has(parent, traits)) parent = op_parent(parent);
  return parent;
}

Block *single_predecessor(const Block *block) {
  return block->predecessors && !block->predecessors->next ? block->predecessors->owner->block : NULL;
}

// The first op from `block` on, going into the later regions of `op` from `region` on.
static Op *first_op_from(const Op *op, const Region *region, const Block *block) {
  for (;; block = region->first) {
    for (; block; block = block->next)
      if (block->first) return block->first;
    if (++region == op->regions + op->region_count) return NULL;
  }
}

Op *walk_skip(const Op *root, const Op *op) {
  for (; op != root; op = op_parent(op)) {
    Op *next = op->next ? op->next : first_op_from(op_parent(op), op->block->region, op->block->next);
    if (next) return next;
  }
  return NULL;
}

Op *walk_next(const Op *root, const Op *op) {
  Op *inner = op->region_count ? first_op_from(op, op->regions, op->regions->first) : NULL;
  return inner ? inner : walk_skip(root, op);
}

Ops ops_preorder(const Op *root) {
  Ops ops = {0};
  for (Op *op = walk_next(root, root); op; op = walk_next(root, op)) PUSH(op_context(root), ops, op);
  return ops;
}

static void collect_postorder(const Op *root, Ops *ops) {
  for (uint32_t i = 0; i < root->region_count; i++)
    FOR_EACH_BLOCK (block, &root->regions[i])
      FOR_EACH_OP (op, block) {
        collect_postorder(op, ops);
        PUSH(op_context(root), *ops, op);
      }
}

Ops ops_postorder(const Op *root) {
  Ops ops = {0};
  collect_postorder(root, &ops);
  return ops;
}
