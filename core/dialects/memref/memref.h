// What other dialects and the passes use of memref. Dims and casts are in dialects/common/shaped.h.
#pragma once

#include "dialects/common/layout.h"
#include "dialects/common/reassociation.h"
#include "dialects/common/shaped.h"
#include "dialects/common/slice.h"
#include "index/memref.h"

// The cases of #memref.atomic_kind, which affine.parallel uses for its reductions too.
typedef enum {
  ATOMIC_ADDF,
  ATOMIC_ADDI,
  ATOMIC_ANDI,
  ATOMIC_ASSIGN,
  ATOMIC_MAXIMUMF,
  ATOMIC_MAXNUMF,
  ATOMIC_MAXS,
  ATOMIC_MAXU,
  ATOMIC_MINIMUMF,
  ATOMIC_MINNUMF,
  ATOMIC_MINS,
  ATOMIC_MINU,
  ATOMIC_MULF,
  ATOMIC_MULI,
  ATOMIC_ORI,
  ATOMIC_XORI,
} AtomicKind;
// The arith op that combines two values; null for ATOMIC_ASSIGN.
const OpDef *atomic_kind_op(AtomicKind kind);
bool atomic_kind_is_float(AtomicKind kind);

Value *build_memref_load(Rewriter *rw, Value *memref, Values indices);
Op *build_memref_store(Rewriter *rw, Value *value, Value *memref, Values indices);
// Of a type whose layout has no symbols.
Value *build_memref_alloc(Rewriter *rw, Type type, Values dynamic_sizes);
// With a null `type` no dimension is dropped.
Value *build_subview(Rewriter *rw, Value *source, Slice slice, Type type);

// The types of views of a strided memref.
// `dropped` is null, or has a flag for each dimension.
Type subview_type(Context *ctx, Type source, StaticSlice slice, const bool *dropped);
Type expanded_memref_type(Context *ctx, Type source, Ints shape, Ints groups);
// Null if a group is known not to be contiguous.
Type collapsed_memref_type(Context *ctx, Type source, Ints groups);
Type transposed_memref_type(Context *ctx, Type source, Attr permutation);
// Which dimensions of size 1 a subview of `full`'s strides drops to give `reduced`; null if none fit.
bool *subview_dropped_dims(Context *ctx, Type full, Ints sizes, Type reduced);
// The same for a verified memref.subview.
bool *subview_op_dropped_dims(Context *ctx, const Op *subview);
bool memref_cast_is_valid(Context *ctx, Type from, Type to);
