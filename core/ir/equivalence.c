#include "ir/equivalence.h"
#include "ir/rewriter.h"

bool ops_look_alike(const Op *a, const Op *b) {
  if (a->info != b->info || a->attributes != b->attributes || a->operand_count != b->operand_count ||
      a->result_count != b->result_count || a->region_count != b->region_count ||
      a->successor_count != b->successor_count)
    return false;
  for (uint32_t i = 0; i < a->info->slots[SLOT_PROPERTY].count; i++)
    if (a->props[i] != b->props[i]) return false;
  for (uint32_t i = 0; i < a->result_count; i++)
    if (result_type(a, i) != result_type(b, i)) return false;
  return true;
}

static bool operands_match(const Op *a, const Op *b, const PointerMap *pairs) {
  uint32_t same = 0;
  while (same < a->operand_count && mapped_value(pairs, operand(a, same)) == operand(b, same)) same++;
  if (same == a->operand_count) return true;
  return op_has(a, COMMUTATIVE) && a->operand_count == 2 && mapped_value(pairs, operand(a, 0)) == operand(b, 1) &&
         mapped_value(pairs, operand(a, 1)) == operand(b, 0);
}

static bool match(const Op *a, const Op *b, PointerMap *pairs);

static bool blocks_match(Memory *memory, const Block *a, const Block *b, PointerMap *pairs) {
  if (a->arguments.count != b->arguments.count) return false;
  for (uint32_t i = 0; i < a->arguments.count; i++) {
    if (argument(a, i)->type != argument(b, i)->type) return false;
    map_put(memory, pairs, argument(a, i), argument(b, i));
  }
  const Op *x = a->first, *y = b->first;
  for (; x && y && match(x, y, pairs); x = x->next, y = y->next)
    for (uint32_t i = 0; i < x->result_count; i++) map_put(memory, pairs, result(x, i), result(y, i));
  return !x && !y;
}

// Regions with branches never match.
static bool match(const Op *a, const Op *b, PointerMap *pairs) {
  if (!ops_look_alike(a, b) || a->successor_count || !operands_match(a, b, pairs)) return false;
  for (uint32_t i = 0; i < a->region_count; i++) {
    const Block *x = op_body(a, i), *y = op_body(b, i);
    if ((x || y) && (!x || !y || x->next || y->next || !blocks_match(&op_context(a)->memory, x, y, pairs)))
      return false;
  }
  return true;
}

bool ops_equivalent(const Op *a, const Op *b) {
  PointerMap pairs = {0};
  bool equivalent = match(a, b, &pairs);
  if (pairs.count) map_free(&op_context(a)->memory, &pairs);
  return equivalent;
}

static uint32_t hash_looks(const Op *op) {
  uint64_t sum = (uintptr_t)op->info + (uintptr_t)op->attributes;
  for (uint32_t i = 0; i < op->info->slots[SLOT_PROPERTY].count; i++) sum = sum * 31 + (uintptr_t)op->props[i];
  return hash_mix(0, sum * 31 + (op->result_count ? (uintptr_t)result_type(op, 0) : 0));
}

uint32_t hash_op(const Op *op) {
  uint32_t hash = hash_looks(op);
  for (uint32_t i = 0; i < op->operand_count; i++)
    hash += hash_pointer(op_has(op, COMMUTATIVE) ? 0 : i * 0x9E3779B9u, operand(op, i));
  // Without a look inside, all the loops over one range would collide.
  for (uint32_t i = 0; i < op->region_count; i++)
    for (const Op *inner = op_body(op, i) ? op_body(op, i)->first : NULL; inner; inner = inner->next) {
      hash = hash * 31 + hash_looks(inner);
      for (uint32_t j = 0; j < inner->operand_count; j++)
        if (value_block(operand(inner, j)) != inner->block) hash += hash_pointer(0, operand(inner, j));
    }
  return hash;
}
