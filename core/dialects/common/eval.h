// Run-time steps that the evaluators of tensor, memref and bufferization share.
#pragma once

#include "run/eval.h"

// The shape of the current op's result, whose dynamic sizes are the operands in `group`.
MUST_USE bool input_result_shape(Interpreter *in, const Op *op, const char *group, Ints *shape);
// The op's offsets, sizes and strides.
MUST_USE bool input_slice(Interpreter *in, const Op *op, Ints *offsets, Ints *sizes, Ints *strides);
// The op's slice of `whole`, less the dimensions in `dropped`.
Datum *view_op_slice(Interpreter *in, const Op *op, Datum *whole, const bool *dropped);
// As copy_into, but one element does not stand for many.
MUST_USE bool copy_same_shape(Interpreter *in, Datum *target, Datum *source);
// A memref with the layout of `type`, all poison. `symbols` gives the dynamic offset and strides, or is empty.
Datum *allocate_memref(Interpreter *in, Type type, Ints shape, Ints symbols, BufferKind kind);
// The same with the contents of `source`.
Datum *allocate_copy(Interpreter *in, Type type, Datum *source, BufferKind kind);
