// The meaning of memref's ops. Those that tensor has too are in dialects/common/eval.c.
#include "dialects/common/eval.h"
#include "dialects/memref/memref.h"
#include "ir/symbol.h"

EVAL(memref_allocate, memref_alloc, memref_alloca) {
  Op *op = step->op;
  Ints shape, symbols;
  return input_result_shape(in, op, "dynamicSizes", &shape) &&
         input_ints(in, op_span(op, "symbolOperands"), &symbols) &&
         set_result(in, 0,
                    allocate_memref(in, result_type(op, 0), shape, symbols,
                                    op_is(op, &memref_alloc) ? BUFFER_HEAP : BUFFER_STACK));
}

EVAL(memref_realloc, memref_realloc) {
  Datum *old = input(in, 0);
  Ints shape;
  if (!input_result_shape(in, step->op, "dynamicResultSize", &shape)) return false;
  Datum *moved = new_memref(in, result_type(step->op, 0), shape, BUFFER_HEAP);
  Ints kept = INTS(MIN(shape.items[0], old->shape.items[0]));
  return moved &&
         copy_into(in, view_slice(in, moved, INTS(0), kept, (Ints){0}),
                   view_slice(in, old, INTS(0), kept, (Ints){0})) &&
         free_memref(in, old) && set_result(in, 0, moved);
}

EVAL(memref_dealloc, memref_dealloc) { return free_memref(in, input(in, 0)); }

EVAL(memref_alloca_scope, memref_alloca_scope) {
  Carried values = {0};
  return run_region(in, 0, (Datums){0}, &values) && give_results(in, &values);
}

EVAL(memref_get_global, memref_get_global) {
  if (!step->prepared) step->prepared = lookup_symbol(step->op, step->op->props[0]);
  const Op *global = step->prepared;
  Datum *memref = get_variable(in, global);
  if (memref) return set_result(in, 0, memref);
  Type type = result_type(step->op, 0);
  Attr value = op_prop(global, "initial_value");
  if (!value) return unsupported(in, "the global %T has no definition", step->op->props[0]);
  memref = value->kind == ATTR_UNIT ? allocate_memref(in, type, type_shape(type), (Ints){0}, BUFFER_STATIC)
                                    : allocate_copy(in, type, new_constant(in, value), BUFFER_STATIC);
  if (memref && op_prop(global, "constant")) memref->buffer->kind = BUFFER_CONSTANT;
  return set_variable(in, global, memref) && set_result(in, 0, memref);
}

EVAL(memref_copy, memref_copy) { return copy_same_shape(in, input(in, 1), input(in, 0)); }

// A transfer is complete as soon as it has started.
EVAL(memref_nothing, memref_prefetch, memref_dma_wait) { return true; }

// The element that the memref operand at `*at` and the indices after it name, counted from its buffer's start.
static bool input_address(Interpreter *in, uint32_t *at, Datum **memref, int64_t *address) {
  Ints indices;
  *memref = input(in, *at);
  Span span = {*at + 1, (*memref)->shape.count};
  *at = span.start + span.count;
  if (!input_ints(in, span, &indices) || !position_of(in, *memref, indices, address)) return false;
  *address += (*memref)->offset;
  return true;
}

EVAL(memref_dma_start, memref_dma_start) {
  Datum *source, *target;
  int64_t from, to, count;
  uint32_t at = 0;
  if (!input_address(in, &at, &source, &from) || !input_address(in, &at, &target, &to) || !input_int(in, at, &count))
    return false;
  if (at + 2 + input(in, at + 1)->shape.count != step->op->operand_count) return unsupported(in, "it is strided");
  if (source->element != target->element) return unsupported(in, "its element types differ");
  return copy_into(in, view_strided(in, target, to, INTS(count), INTS(1)),
                   view_strided(in, source, from, INTS(count), INTS(1)));
}

EVAL(memref_atomic_rmw, memref_atomic_rmw) {
  const OpDef *combine = atomic_kind_op(attr_int(step->op->props[0]));
  Ints indices;
  if (!input_ints(in, op_span(step->op, "indices"), &indices)) return false;
  Datum *old = load_element(in, input(in, 1), indices), *value = input(in, 0);
  if (old && combine) value = apply_kernel(in, combine->kernel, old->element, DATUMS(old, value));
  return old && store_element(in, input(in, 1), indices, value) && set_result(in, 0, old);
}

EVAL(memref_generic_atomic_rmw, memref_generic_atomic_rmw) {
  Ints indices;
  Carried values = {0};
  if (!input_ints(in, op_span(step->op, "indices"), &indices)) return false;
  if (indices.count != input(in, 0)->shape.count) return unsupported(in, "it needs an index for each dimension");
  Datum *memref = input(in, 0), *old = load_element(in, memref, indices);
  return old && run_region(in, 0, DATUMS(old), &values) &&
         store_element(in, memref, indices, take_first(in, &values)) && set_result(in, 0, old);
}

EVAL(memref_cast, memref_cast) {
  Datum *memref = input(in, 0);
  Type type = result_type(step->op, 0);
  Layout layout;
  if (memref->count && type_rank(type) == memref->shape.count && strided_layout(run_context(in), type, &layout))
    for (uint32_t i = 0; i < layout.strides.count; i++)
      if (memref->shape.items[i] > 1 && !dims_compatible(layout.strides.items[i], memref->strides.items[i]))
        return undefined_behaviour(in, "claims a stride of %D in dimension %d, where it is %D", layout.strides.items[i],
                                   i, memref->strides.items[i]);
  return set_result(in, 0, memref);
}

EVAL(memref_subview, memref_subview) {
  Context *ctx = run_context(in);
  Datum *source = input(in, 0);
  if (!step->prepared)
    step->prepared =
        arena_copy(&ctx->memory, &ctx->memory.lasting, subview_op_dropped_dims(ctx, step->op), source->shape.count);
  return set_result(in, 0, view_op_slice(in, step->op, source, step->prepared));
}

EVAL(memref_reinterpret_cast, memref_reinterpret_cast) {
  Ints offsets, sizes, strides;
  return input_slice(in, step->op, &offsets, &sizes, &strides) &&
         set_result(in, 0, view_strided(in, input(in, 0), offsets.items[0], sizes, strides));
}

EVAL(memref_metadata, memref_extract_strided_metadata) {
  Datum *memref = input(in, 0);
  uint32_t rank = memref->shape.count;
  Layout layout;
  strided_layout(run_context(in), operand_type(step->op, 0), &layout);
  bool is_set = set_result(in, 0, view_strided(in, memref, 0, (Ints){0}, (Ints){0})) &&
                set_result(in, 1, new_index(in, memref->offset));
  for (uint32_t i = 0; is_set && i < rank; i++) {
    // A dimension of size 1 may have any stride, so the type's comes first.
    int64_t stride = layout.strides.items[i] == DYNAMIC ? memref->strides.items[i] : layout.strides.items[i];
    is_set = set_result(in, 2 + i, new_index(in, memref->shape.items[i])) &&
             set_result(in, 2 + rank + i, new_index(in, stride));
  }
  return is_set;
}

// Allocations have no real addresses, so each gets a well-aligned number of its own.
EVAL(memref_pointer, memref_extract_aligned_pointer_as_index) {
  Datum *memref = input(in, 0);
  uint64_t start = (uint64_t)(uint32_t)(uintptr_t)memref->buffer << 28;
  uint64_t shift =
      (uintptr_t)memref->data - (uintptr_t)memref->offset * memref->size - (uintptr_t)memref->buffer->bytes;
  return set_result(in, 0, new_index(in, (int64_t)(start + shift)));
}

EVAL(memref_view, memref_view) {
  Ints shape;
  int64_t shift;
  return input_int(in, 1, &shift) && input_result_shape(in, step->op, "sizes", &shape) &&
         set_result(in, 0, view_bytes(in, input(in, 0), shift, result_type(step->op, 0), shape));
}

EVAL(memref_transpose, memref_transpose) {
  Terms dims = term_items(step->op->props[0]);
  Ints permutation = ints_filled(run_context(in), dims.count, 0);
  for (uint32_t i = 0; i < dims.count; i++) permutation.items[i] = dims.items[i]->number;
  return set_result(in, 0, view_transposed(in, input(in, 0), permutation));
}
