#include "ir/fold.h"

bool fold_to_constant(Folder *folder, Attr constant) {
  if (constant) PUSH(folder->ctx, folder->results, {.constant = constant});
  return constant;
}

bool fold_to_value(Folder *folder, Value *value) {
  if (value) PUSH(folder->ctx, folder->results, {.value = value});
  return value;
}

Attr constant_of(const Value *value) {
  Op *op = defining_op(value);
  if (!op || !op_has(op, CONSTANT)) return NULL;
  bool (*const *folds)(Folder *, Op *) = op->info->def->links->folds;
  if (!folds) return op->props[0];
  Folded only = {0};
  Folder folder = {.ctx = op_context(op), .results = {&only, 0, 1}};
  return folds[0](&folder, op) ? only.constant : NULL;
}

bool match_constant_int(const Value *value, int64_t *number) { return match_uniform_int(constant_of(value), number); }

// Constants move to the right, keeping their order.
static bool sort_commutative(Op *op, const Attr *constants) {
  bool is_sorted = true;
  for (uint32_t i = 1; i < op->operand_count; i++) is_sorted &= !constants[i - 1] || constants[i];
  if (is_sorted) return false;
  Values sorted = {0};
  for (int want_constant = 0; want_constant < 2; want_constant++)
    for (uint32_t i = 0; i < op->operand_count; i++)
      if ((constants[i] != NULL) == want_constant) PUSH(op_context(op), sorted, operand(op, i));
  op_set_operands(op, sorted);
  return true;
}

static bool fold_traits(Folder *folder, Op *op) {
  if (op_has(op, COMMUTATIVE) && sort_commutative(op, folder->constants)) return true;
  if (!op_has(op, IDEMPOTENT | INVOLUTION | CAST) || !op->operand_count) return false;
  Op *inner = op->operand_count == 1 ? defined_by(operand(op, 0), op->info->def) : NULL;
  if (op_has(op, IDEMPOTENT) && (inner || (op->operand_count == 2 && operand(op, 0) == operand(op, 1))))
    return fold_to_value(folder, operand(op, 0));
  if (op_has(op, INVOLUTION) && inner) return fold_to_value(folder, operand(inner, 0));
  if (!op_has(op, CAST) || !terms_equal(op_operand_types(op), op_result_types(op))) return false;
  for (uint32_t i = 0; i < op->operand_count; i++) fold_to_value(folder, operand(op, i));
  return true;
}

// A fold whose result has another type would make invalid IR, and one that gives the op's own result would loop.
static bool results_fit(const Op *op, FoldedList results) {
  for (uint32_t i = 0; i < results.count; i++) {
    const Value *value = results.items[i].value;
    if (value && (value->type != result_type(op, i) || defining_op(value) == op)) return false;
  }
  return true;
}

bool fold_op(Op *op, const Attr *constants, FoldedList *results) {
  if (!op_is_registered(op)) return false;
  Context *ctx = op_context(op);
  bool (*const *folds)(Folder *, Op *) = op->info->def->links->folds;
  if (!folds && !op_has(op, CONSTANT | COMMUTATIVE | IDEMPOTENT | INVOLUTION | CAST)) return false;
  if (!constants) {
    Attr *found = arena_take(&ctx->memory, &ctx->memory.scratch, (uint64_t)op->operand_count * sizeof(Attr));
    for (uint32_t i = 0; i < op->operand_count; i++) found[i] = constant_of(operand(op, i));
    constants = found;
  }
  Folder folder = {.ctx = ctx, .constants = constants};
  uint32_t operand_count = op->operand_count;
  bool folded = !folds && op_has(op, CONSTANT) && fold_to_constant(&folder, op->props[0]);
  for (; folds && *folds && !folded; folds++) {
    folded = (*folds)(&folder, op) && results_fit(op, folder.results);
    if (!folded) folder.results.count = 0;
  }
  if (!folder.results.count && op->operand_count == operand_count && fold_traits(&folder, op)) {
    if (results_fit(op, folder.results)) folded = true;
    else folder.results.count = 0;
  }
  *results = folder.results;
  return folded;
}

bool fold_without_changing(Op *op, const Attr *constants, FoldedList *results) {
  if (op_has(op, CONSTANT)) return fold_op(op, constants, results);
  OpState before = op_state_of(op);
  Attr attributes = op->attributes;
  if (!fold_op(op, constants, results)) return false;
  if (!values_equal(before.operands, op_operands(op))) op_set_operands(op, before.operands);
  for (uint32_t i = 0; i < op->info->slots[SLOT_PROPERTY].count; i++) op->props[i] = before.props[i];
  for (uint32_t i = 0; i < op->result_count; i++) op->results[i].type = before.types.items[i];
  op->attributes = attributes;
  return results->count;
}

Value *materialize_constant(Rewriter *rw, const Dialect *dialect, Attr constant, Type type) {
  Op *op = dialect && dialect->materialize ? dialect->materialize(rw, constant, type) : NULL;
  return op ? result(op, 0) : NULL;
}

bool materialize_folded(Rewriter *rw, const Op *op, FoldedList folded, Values *values) {
  *values = (Values){0};
  for (uint32_t i = 0; i < folded.count; i++) {
    Value *value = folded.items[i].value;
    if (!value) value = materialize_constant(rw, op->info->dialect, folded.items[i].constant, result_type(op, i));
    if (value) {
      PUSH(rw->ctx, *values, value);
      continue;
    }
    while (i--)
      if (folded.items[i].constant) rw_erase(rw, values->items[i]->op);
    return false;
  }
  return true;
}

Value *fold_new_op(Rewriter *rw, Op *op) {
  enum { MOST_IN_PLACE_FOLDS = 64 };
  FoldedList folded = {0};
  Values values;
  for (int round = 0; round < MOST_IN_PLACE_FOLDS && !folded.count; round++)
    if (op_has(op, CONSTANT) || !fold_op(op, NULL, &folded)) break;
  if (!folded.count || !materialize_folded(rw, op, folded, &values)) return result(op, 0);
  rw_erase(rw, op);
  return values.items[0];
}
