// Where the elements of a ranked memref type lie.
#pragma once

#include "dialects/common/mixed.h"

// Element (i, j) is at offset + i * strides[0] + j * strides[1]. Any of them may be DYNAMIC.
typedef struct {
  int64_t offset;
  Ints strides; // in TEMP memory
} Layout;

// False if the layout is an affine map that no strides express.
bool strided_layout(Context *ctx, Type memref, Layout *layout);
bool memref_is_strided(Type memref);
// The element type and memory space of `like`, with a strided<...> layout.
Type strided_memref_type(Context *ctx, Type like, Ints shape, Layout layout);
// How many symbol operands an allocation of the type takes.
uint32_t layout_symbol_count(Type memref);
// Also false for a type that is not a ranked memref.
static inline bool has_custom_layout(Type type) { return term_is(type, TYPE_MEMREF) && memref_layout(type); }
