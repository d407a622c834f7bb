#include "run/reads.h"
#include "ir/effects.h"
#include "run/machine.h"

static bool reads_elsewhere(const Interpreter *in, const Instruction *instruction, Datums written) {
  Op *op = instruction->step.op;
  uint32_t effects = op_effects(op);
  if (!effects) return true;
  if (effects != READS || op->region_count) return false;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (!is_memref(operand_type(op, i))) continue;
    if (value_block(operand(op, i)) == op->block) return false;
    for (uint32_t j = 0; j < written.count; j++)
      if (in->slots[instruction->operands[i]]->buffer == written.items[j]->buffer) return false;
  }
  return true;
}

bool region_reads_elsewhere(Interpreter *in, uint32_t region, Datums written) {
  const Body *body = in->current->bodies[region];
  for (uint32_t i = 0; i < body->count; i++)
    if (!reads_elsewhere(in, &body->instructions[i], written)) return false;
  return true;
}
