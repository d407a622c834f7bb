// The patterns of bufferization.dealloc.
#include "dialects/arith/arith.h"
#include "dialects/common/mixed.h"
#include "index/bufferization.h"
#include "index/memref.h"

static bool set_freed(Rewriter *rw, Op *op, Values memrefs, Values conditions) {
  if (values_equal(memrefs, op_group(op, "memrefs"))) return false;
  rw_set_group(rw, op, "memrefs", memrefs);
  rw_set_group(rw, op, "conditions", conditions);
  return true;
}

// The distinct values in order, and for each value its place among them.
static Values distinct_values(Context *ctx, Values values, Ints *places) {
  Values distinct = {0};
  PointerMap seen = {0};
  *places = ints_filled(ctx, values.count, 0);
  for (uint32_t i = 0; i < values.count; i++) {
    const int64_t *earlier = map_get(&seen, values.items[i]);
    places->items[i] = earlier ? *earlier : distinct.count;
    if (earlier) continue;
    map_put(&ctx->memory, &seen, values.items[i], &places->items[i]);
    PUSH(ctx, distinct, values.items[i]);
  }
  map_free(&ctx->memory, &seen);
  return distinct;
}

PATTERN(dealloc_repeated_buffer, "A buffer that is listed twice is freed under either condition.",
        bufferization_dealloc) {
  Ints places;
  Values memrefs = distinct_values(rw->ctx, op_group(op, "memrefs"), &places);
  Values conditions = op_group(op, "conditions"), merged = {0};
  for (uint32_t i = 0; i < places.count; i++) {
    if (places.items[i] == merged.count) PUSH(rw->ctx, merged, conditions.items[i]);
    Value **condition = &merged.items[places.items[i]];
    if (*condition != conditions.items[i]) *condition = build_binary(rw, &arith_ori, *condition, conditions.items[i]);
  }
  return set_freed(rw, op, memrefs, merged);
}

PATTERN(dealloc_repeated_retained, "A buffer that is retained twice is retained once.", bufferization_dealloc) {
  Ints places;
  Values retained = distinct_values(rw->ctx, op_group(op, "retained"), &places), results = {0};
  if (retained.count == op->result_count) return false;
  OpState state = op_state_of(op);
  state.types.count = retained.count;
  state.attributes.count = 0;
  Op *copy = build_state(rw, &state);
  op_set_group(copy, "retained", retained);
  for (uint32_t i = 0; i < places.count; i++) PUSH(rw->ctx, results, result(copy, places.items[i]));
  return rw_replace(rw, op, results);
}

PATTERN(dealloc_nothing, "With no buffer to free, no retained one gains an owner.", bufferization_dealloc) {
  if (op_span(op, "memrefs").count) return false;
  Value *no = build_int(rw, int_type(rw->ctx, 1), 0);
  Values results = op_results(op);
  for (uint32_t i = 0; i < results.count; i++) results.items[i] = no;
  return rw_replace(rw, op, results);
}

static bool is_never_freed(Value *memref, Value *condition) { return folded_is(folded_value(condition), 0); }
static bool is_unused_allocation(Value *memref, Value *condition) {
  const Op *op = defining_op(memref);
  return (op_is(op, &memref_alloc) || op_is(op, &memref_alloca)) && has_one_use(memref);
}

static bool drop_entries(Rewriter *rw, Op *op, bool (*is_dropped)(Value *memref, Value *condition)) {
  Values memrefs = op_group(op, "memrefs"), conditions = op_group(op, "conditions");
  uint32_t kept = 0;
  for (uint32_t i = 0; i < memrefs.count; i++) {
    if (is_dropped(memrefs.items[i], conditions.items[i])) continue;
    memrefs.items[kept] = memrefs.items[i];
    conditions.items[kept++] = conditions.items[i];
  }
  return set_freed(rw, op, SLICE(memrefs, 0, kept), SLICE(conditions, 0, kept));
}

PATTERN(dealloc_never, "A buffer whose condition is false is not freed.", bufferization_dealloc) {
  return drop_entries(rw, op, is_never_freed);
}

PATTERN(dealloc_of_base_buffer, "The base buffer of an allocation is that allocation.", bufferization_dealloc) {
  Values memrefs = op_group(op, "memrefs");
  for (uint32_t i = 0; i < memrefs.count; i++) {
    const Op *metadata = defined_by(memrefs.items[i], &memref_extract_strided_metadata);
    const Op *source = metadata ? defining_op(operand(metadata, 0)) : NULL;
    if (source && (op_has(source, ALLOCATES) || op_is(source, &bufferization_clone)))
      memrefs.items[i] = result(source, 0);
  }
  return set_freed(rw, op, memrefs, op_group(op, "conditions"));
}

PATTERN(dealloc_unused, "A buffer that is only allocated and freed is neither.", bufferization_dealloc) {
  return drop_entries(rw, op, is_unused_allocation);
}
