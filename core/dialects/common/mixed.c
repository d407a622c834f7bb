#include "dialects/common/mixed.h"
#include "dialects/arith/arith.h"

Folded as_folded(Value *value) {
  Attr constant = constant_of(value);
  return term_is(constant, ATTR_INTEGER) ? (Folded){.constant = constant} : folded_value(value);
}

bool folded_int(Folded folded, int64_t *number) {
  Attr constant = folded.value ? constant_of(folded.value) : folded.constant;
  if (!term_is(constant, ATTR_INTEGER)) return false;
  *number = attr_int(constant);
  return true;
}

bool folded_is(Folded folded, int64_t number) {
  int64_t actual;
  return folded_int(folded, &actual) && actual == number;
}

bool folded_equal(Folded a, Folded b) {
  int64_t number;
  return folded_int(a, &number) ? folded_is(b, number) : a.value && a.value == b.value;
}

bool mixed_equal(FoldedList a, FoldedList b) {
  if (a.count != b.count) return false;
  for (uint32_t i = 0; i < a.count; i++)
    if (!folded_equal(a.items[i], b.items[i])) return false;
  return true;
}

bool mixed_all_are(FoldedList list, int64_t number) {
  for (uint32_t i = 0; i < list.count; i++)
    if (!folded_is(list.items[i], number)) return false;
  return true;
}

FoldedList mixed_list(Context *ctx, Ints statics, Values dynamics) {
  FoldedList list = {TEMP(ctx, Folded, statics.count), statics.count, statics.count};
  for (uint32_t i = 0, next = 0; i < statics.count; i++)
    list.items[i] =
        statics.items[i] == DYNAMIC ? folded_value(dynamics.items[next++]) : folded_index(ctx, statics.items[i]);
  return list;
}

static const Slot *static_half(const Op *op, const char *name) {
  enum { PREFIX = sizeof "static_" - 1 };
  const Slot *slot = op->info->slots[SLOT_PROPERTY].items;
  while (slot->name.size < PREFIX || !str_is(str_skip(slot->name, PREFIX), name)) slot++;
  return slot;
}

FoldedList op_mixed(const Op *op, const char *name) {
  return mixed_list(op_context(op), term_ints(op->props[static_half(op, name)->index]), op_group(op, name));
}

void op_set_mixed(Op *op, const char *name, FoldedList list) {
  Context *ctx = op_context(op);
  op->props[static_half(op, name)->index] = i64s_attr(ctx, mixed_statics(ctx, list));
  op_set_group(op, name, mixed_dynamics(ctx, list));
}

Ints mixed_statics(Context *ctx, FoldedList list) {
  Ints statics = ints_filled(ctx, list.count, DYNAMIC);
  for (uint32_t i = 0; i < list.count; i++)
    if (list.items[i].constant) statics.items[i] = attr_int(list.items[i].constant);
  return statics;
}

Values mixed_dynamics(Context *ctx, FoldedList list) {
  Values dynamics = {0};
  for (uint32_t i = 0; i < list.count; i++)
    if (list.items[i].value) PUSH(ctx, dynamics, list.items[i].value);
  return dynamics;
}

bool fold_mixed_constants(Context *ctx, FoldedList list, int64_t least) {
  bool changed = false;
  for (uint32_t i = 0; i < list.count; i++) {
    int64_t number;
    if (!list.items[i].value || !folded_int(list.items[i], &number) || number < least || number == DYNAMIC) continue;
    list.items[i] = folded_index(ctx, number);
    changed = true;
  }
  return changed;
}

Value *folded_to_value(Rewriter *rw, Folded folded) {
  return folded.value ? folded.value : build_index(rw, attr_int(folded.constant));
}

Values mixed_to_values(Rewriter *rw, FoldedList list) {
  Values values = {0};
  for (uint32_t i = 0; i < list.count; i++) PUSH(rw->ctx, values, folded_to_value(rw, list.items[i]));
  return values;
}

bool verify_mixed(Op *op, const char *name, uint32_t count) {
  Ints statics = term_ints(op->props[static_half(op, name)->index]);
  if (statics.count != count) return op_error(op, "expected %d %s values, got %d", count, name, statics.count);
  return dynamic_count(statics) == op_span(op, name).count ||
         op_error(op, "expected %d dynamic %s values", dynamic_count(statics), name);
}

int64_t static_add(int64_t a, int64_t b) {
  int64_t sum;
  return a != DYNAMIC && b != DYNAMIC && checked_add(a, b, &sum) ? sum : DYNAMIC;
}

int64_t static_mul(int64_t a, int64_t b) {
  int64_t product;
  if (!a || !b) return 0;
  return a != DYNAMIC && b != DYNAMIC && checked_mul(a, b, &product) ? product : DYNAMIC;
}

Ints ints_filled(Context *ctx, uint32_t count, int64_t value) {
  Ints filled = {TEMP(ctx, int64_t, count), count, count};
  for (uint32_t i = 0; i < count; i++) filled.items[i] = value;
  return filled;
}

Ints ints_copy(Context *ctx, Ints values) {
  Ints copy = ints_filled(ctx, values.count, 0);
  for (uint32_t i = 0; i < values.count; i++) copy.items[i] = values.items[i];
  return copy;
}

bool ints_contain(Ints values, int64_t value) {
  for (uint32_t i = 0; i < values.count; i++)
    if (values.items[i] == value) return true;
  return false;
}
