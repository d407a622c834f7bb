// The meaning of bufferization's ops. A tensor and a buffer never share elements here, so each conversion copies.
#include "dialects/common/eval.h"
#include "index/bufferization.h"

EVAL(bufferization_alloc_tensor, bufferization_alloc_tensor) {
  Datum *copy = input_named(in, "copy");
  Ints shape;
  if (copy) return set_result(in, 0, copy);
  return input_result_shape(in, step->op, "dynamic_sizes", &shape) &&
         set_result(in, 0, new_poison(in, result_type(step->op, 0), shape));
}

EVAL(bufferization_dealloc_tensor, bufferization_dealloc_tensor) { return true; }

EVAL(bufferization_to_tensor, bufferization_to_tensor) {
  return check_access(in, input(in, 0), false) && set_result(in, 0, dense_copy(in, input(in, 0)));
}

EVAL(bufferization_new_buffer, bufferization_to_buffer, bufferization_clone) {
  Type type = result_type(step->op, 0);
  if (input(in, 0)->element != stored_element(type)) return unsupported(in, "it changes the element type");
  return check_access(in, input(in, 0), false) && set_result(in, 0, allocate_copy(in, type, input(in, 0), BUFFER_HEAP));
}

EVAL(bufferization_materialize, bufferization_materialize_in_destination) {
  Datum *source = input(in, 0), *dest = input(in, 1);
  if (!step->op->result_count) return copy_same_shape(in, dest, source);
  if (!ints_equal(source->shape, dest->shape)) return undefined_behaviour(in, "has a destination of another shape");
  return set_result(in, 0, source);
}

static bool holds_buffer(Datums memrefs, const Datum *memref) {
  for (uint32_t i = 0; i < memrefs.count; i++)
    if (memrefs.items[i]->buffer == memref->buffer) return true;
  return false;
}

EVAL(bufferization_dealloc, bufferization_dealloc) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  Datums memrefs = inputs_in(in, op_span(op, "memrefs")), retained = inputs_in(in, op_span(op, "retained")),
         owned = {0};
  Ints conditions;
  if (!input_ints(in, op_span(op, "conditions"), &conditions)) return false;
  for (uint32_t i = 0; i < memrefs.count; i++) {
    if (!conditions.items[i] || holds_buffer(owned, memrefs.items[i])) continue;
    PUSH(ctx, owned, memrefs.items[i]);
    if (!holds_buffer(retained, memrefs.items[i]) && !free_memref(in, memrefs.items[i])) return false;
  }
  for (uint32_t i = 0; i < retained.count; i++)
    if (!set_result(in, i, new_int(in, int_type(ctx, 1), holds_buffer(owned, retained.items[i])))) return false;
  return true;
}
