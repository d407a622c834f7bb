// Folds and patterns of the ops that allocate, read and write memory.
#include "dialects/common/rewrite.h"
#include "dialects/memref/memref.h"

FOLD(access_through_cast, memref_load, memref_dealloc, memref_prefetch, memref_dma_start, memref_dma_wait) {
  return fold_memref_cast_operands(op, NULL);
}

FOLD(store_through_cast, memref_store, memref_atomic_rmw) { return fold_memref_cast_operands(op, operand(op, 0)); }

FOLD(copy_through_cast, memref_copy) {
  for (uint32_t i = 0; i < 2; i++) {
    Value *source = more_static_source(operand(op, i));
    if (!source || !types_have_compatible_shapes(source->type, operand_type(op, !i))) continue;
    use_set(&op->operands[i], source);
    return true;
  }
  return false;
}

PATTERN(copy_of_nothing, "A copy of no elements, or of a buffer onto itself, does nothing.", memref_copy) {
  return (operand(op, 0) == operand(op, 1) || ints_contain(type_shape(operand_type(op, 0)), 0) ||
          ints_contain(type_shape(operand_type(op, 1)), 0)) &&
         rw_erase(rw, op);
}

PATTERN(unread_allocation, "A buffer that is only written and freed is removed, with those ops.", memref_alloc,
        memref_alloca, memref_realloc) {
  Value *buffer = result(op, 0);
  FOR_EACH_USE (use, buffer)
    if (op_is(use->owner, &memref_store) ? !use_index(use) : !op_is(use->owner, &memref_dealloc)) return false;
  while (buffer->uses) rw_erase(rw, buffer->uses->owner);
  return rw_erase(rw, op);
}

// Whether nothing but the terminator runs after it in its region.
static bool ends_region(const Op *op) { return op->next && !op->next->next && !op->block->prev && !op->block->next; }

static bool may_use_stack(const Op *scope) {
  for (Op *op = walk_next(scope, scope); op;
       op = op_has(op, ALLOCATION_SCOPE) ? walk_skip(scope, op) : walk_next(scope, op)) {
    bool has_known_effects =
        op->info->def->effects || op_has(op, NO_EFFECT | READS | WRITES | ALLOCATES | FREES | RECURSIVE_EFFECTS);
    if (op_is(op, &memref_alloca) || !has_known_effects) return true;
  }
  return false;
}

PATTERN(inline_alloca_scope, "A scope that allocates nothing, or ends where the enclosing one does, is dissolved.",
        memref_alloca_scope) {
  if (!(op_has(op_parent(op), ALLOCATION_SCOPE) && ends_region(op)) && may_use_stack(op)) return false;
  Op *terminator = op_body(op, 0)->last;
  Values results = op_operands(terminator);
  rw_inline_block(rw, op_body(op, 0), rw->at, (Values){0});
  return rw_replace(rw, op, results) && rw_erase(rw, terminator);
}

static bool uses_values_of(const Op *op, const Region *region) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (region_contains(region, value_block(operand(op, i))->region)) return true;
  return false;
}

PATTERN(hoist_allocas, "Stack buffers move out to the enclosing scope where that ends with this one.",
        memref_alloca_scope) {
  const Op *scope = enclosing_op(op, ALLOCATION_SCOPE);
  if (!scope || op_parent(op) == scope || !ends_region(op)) return false;
  Op *outermost = op;
  const Region *region = NULL;
  while (op_parent(outermost) != scope) {
    region = outermost->block->region;
    outermost = region->op;
    if (!ends_region(outermost) || op_has(outermost, ISOLATED)) return false;
  }
  Ops allocas = {0};
  for (Op *inner = walk_next(op, op); inner; inner = walk_next(op, inner))
    if (op_is(inner, &memref_alloca) && !uses_values_of(inner, region)) PUSH(rw->ctx, allocas, inner);
  rw_before(rw, outermost);
  for (uint32_t i = 0; i < allocas.count; i++) {
    OpState state = op_state_of(allocas.items[i]);
    rw_replace_op(rw, allocas.items[i], build_state(rw, &state));
  }
  return allocas.count;
}
