#include "dialects/memref/memref.h"
#include "index/arith.h"

const OpDef *atomic_kind_op(AtomicKind kind) {
  static const OpDef *const ops[] = {&arith_addf,     &arith_addi,    &arith_andi,  NULL,
                                     &arith_maximumf, &arith_maxnumf, &arith_maxsi, &arith_maxui,
                                     &arith_minimumf, &arith_minnumf, &arith_minsi, &arith_minui,
                                     &arith_mulf,     &arith_muli,    &arith_ori,   &arith_xori};
  return ops[kind];
}

bool atomic_kind_is_float(AtomicKind kind) {
  return kind == ATOMIC_ADDF || kind == ATOMIC_MULF || kind == ATOMIC_MAXIMUMF || kind == ATOMIC_MAXNUMF ||
         kind == ATOMIC_MINIMUMF || kind == ATOMIC_MINNUMF;
}

Value *build_memref_load(Rewriter *rw, Value *memref, Values indices) {
  Values operands = VALUES(memref);
  PUSH_ALL(rw->ctx, operands, indices);
  return result(BUILD(rw, &memref_load, .operands = operands), 0);
}

Op *build_memref_store(Rewriter *rw, Value *value, Value *memref, Values indices) {
  Values operands = VALUES(value, memref);
  PUSH_ALL(rw->ctx, operands, indices);
  return BUILD(rw, &memref_store, .operands = operands);
}

Value *build_memref_alloc(Rewriter *rw, Type type, Values dynamic_sizes) {
  return result(BUILD(rw, &memref_alloc, .operands = dynamic_sizes, .types = TERMS(type),
                      .segments = INTS(dynamic_sizes.count, 0)),
                0);
}

Value *build_subview(Rewriter *rw, Value *source, Slice slice, Type type) {
  if (!type) type = subview_type(rw->ctx, source->type, static_slice(rw->ctx, slice), NULL);
  return result(build_slice_op(rw, &memref_subview, VALUES(source), slice, type), 0);
}
