// Which fast-math flags bear on which results.
#include "ir/effects.h"
#include "run/check/trial.h"
#include "run/functions.h"

static uint32_t own_flags(const Op *op) {
  // TOSA's specification judges float results by value, so either zero is right.
  if (str_is(op->info->dialect_name, "tosa") && op->operand_count && op->result_count)
    return is_float(element_type(result_type(op, 0))) ? LEEWAY_SIGNED_ZEROS : 0;
  Attr flags = op_is_registered(op) ? op_prop(op, "fastmath") : NULL;
  return flags ? (uint32_t)attr_int(flags) & (LEEWAY_SIGNED_ZEROS | LEEWAY_ROUNDING) : 0;
}

uint32_t fastmath_flags(const Op *root) {
  uint32_t flags = 0;
  for (const Op *op = root; (op = walk_next(root, op));) flags |= own_flags(op);
  return flags;
}

const uint8_t *result_leeways(Op *function, uint32_t everywhere) {
  uint32_t count = function_results(signature_of(function)).count;
  uint8_t *leeways = memset(TEMP(op_context(function), uint8_t, count), (int)everywhere, count);
  const Block *body = op_body(function, 0);
  if (!everywhere || body->next || !body->last || body->last->operand_count != count) return leeways;
  for (uint32_t i = 0; i < body->arguments.count; i++) argument(body, i)->mark = 0;
  FOR_EACH_OP (op, body) {
    uint32_t flags = op->region_count || op_effects(op) ? everywhere : own_flags(op);
    for (uint32_t i = 0; i < op->operand_count; i++) flags |= operand(op, i)->mark;
    for (uint32_t i = 0; i < op->result_count; i++) result(op, i)->mark = flags;
  }
  for (uint32_t i = 0; i < count; i++) leeways[i] = (uint8_t)operand(body->last, i)->mark;
  return leeways;
}
