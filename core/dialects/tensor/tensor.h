// What other dialects and the passes use of tensor. Dims and casts are in dialects/common/shaped.h.
#pragma once

#include "dialects/common/reassociation.h"
#include "dialects/common/shaped.h"
#include "dialects/common/slice.h"
#include "index/tensor.h"

// Each value among the sizes makes a dynamic dimension. `encoding` may be null.
Value *build_tensor_empty(Rewriter *rw, FoldedList sizes, Type element, Attr encoding);
Value *build_tensor_extract(Rewriter *rw, Value *tensor, Values indices);
// With a null `type` no dimension is dropped.
Value *build_extract_slice(Rewriter *rw, Value *source, Slice slice, Type type);
Value *build_insert_slice(Rewriter *rw, Value *source, Value *dest, Slice slice);

// The shape of `source` after padding, DYNAMIC wherever a term is.
Ints padded_shape(Context *ctx, Type source, Ints low, Ints high);
// What a tensor.pad pads with, if that is a constant or is defined outside it, else null.
Value *pad_constant_value(const Op *pad);
// The most static shape that the inputs of a valid tensor.concat give.
Ints concat_shape(const Op *concat);
