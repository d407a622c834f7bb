#include "ir/effects.h"

enum { MEMORY_EFFECTS = READS | WRITES | ALLOCATES | FREES };

// Stops early once it has found an effect in `enough`.
static uint32_t gather_effects(Op *op, uint32_t enough) {
  uint32_t own = op->info->def->effects ? op->info->def->effects(op) : op->info->traits;
  if (!(own & (NO_EFFECT | MEMORY_EFFECTS | RECURSIVE_EFFECTS))) return UNKNOWN_EFFECTS;
  uint32_t effects = own & MEMORY_EFFECTS;
  for (uint32_t i = 0; (own & RECURSIVE_EFFECTS) && i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op->regions[i])
      for (Op *inner = block->first; inner && !(effects & enough); inner = inner->next)
        effects |= gather_effects(inner, enough);
  return effects;
}

uint32_t op_effects(Op *op) { return gather_effects(op, UNKNOWN_EFFECTS); }

bool op_would_be_dead(Op *op) {
  enum { OBSERVABLE = WRITES | FREES | UNKNOWN_EFFECTS };
  return !op_has(op, TERMINATOR | SYMBOL) && !(gather_effects(op, OBSERVABLE) & OBSERVABLE);
}

bool op_is_speculatable(Op *op) {
  const OpDef *def = op->info->def;
  if (def->is_speculatable ? !def->is_speculatable(op) : !op_has(op, SPECULATABLE)) return false;
  for (uint32_t i = 0; op_has(op, RECURSIVE_EFFECTS) && i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op->regions[i])
      FOR_EACH_OP (inner, block)
        if (!op_is_speculatable(inner)) return false;
  return true;
}
