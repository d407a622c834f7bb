// Views of arrays and memrefs, and moving elements between them. All of it carries poison along and checks bounds,
// which are undefined behaviour to break. A view of a memref is a memref.
#pragma once

#include "run/datum.h"

// Empty `steps` are all 1. Steps may be 0 or negative, so this also repeats and reverses.
Datum *view_slice(Interpreter *in, Datum *source, Ints offsets, Ints sizes, Ints steps);
// Dimension i of the result is dimension permutation[i] of the source.
Datum *view_transposed(Interpreter *in, Datum *source, Ints permutation);
// Dimension i of the source becomes dimension dims[i] of `shape`, and has that size or 1. Empty `dims` align the last
// dimensions.
Datum *view_broadcast(Interpreter *in, Datum *source, Ints shape, Ints dims);
// The same elements in row-major order. Where strides cannot express that, an array is copied and a memref fails.
Datum *view_reshaped(Interpreter *in, Datum *source, Ints shape);
// Any layout over the source's buffer. `offset` counts from the buffer's start, so add `source->offset` to be relative.
// An array's view must stay inside the buffer; a memref's is checked when it is accessed.
Datum *view_strided(Interpreter *in, Datum *source, int64_t offset, Ints shape, Ints strides);
// The bytes of the source, from `byte_offset`, as dense elements of another type. The bits are not normalized.
Datum *view_bytes(Interpreter *in, Datum *source, int64_t byte_offset, Type element, Ints shape);

// Writes `source`, which has the same shape or is one element to repeat. They may overlap. Pad, concatenate and insert
// are each a copy into a view_slice.
MUST_USE bool copy_into(Interpreter *in, Datum *target, Datum *source);

// One element, as a scalar; or as a vector, where the elements are vectors.
Datum *load_element(Interpreter *in, Datum *source, Ints indices);
MUST_USE bool store_element(Interpreter *in, Datum *target, Ints indices, Datum *value);

// A position is a distance from `data` in elements: the sum of index * stride, which for a dense array is the row-major
// number. The caller keeps positions in bounds.
#define NO_POSITION INT64_MIN
// False, after reporting, if an index is out of bounds.
MUST_USE bool position_of(Interpreter *in, const Datum *array, Ints indices, int64_t *position);
// Moves `count` runs of `run` adjacent elements, in order, from source positions `from` to target positions `to`. A
// null list stands for 0, run, 2 * run... A pair with NO_POSITION on either side is skipped.
MUST_USE bool move_elements(Interpreter *in, Datum *target, const int64_t *to, Datum *source, const int64_t *from,
                            int64_t count, int64_t run);
// A new array of `shape` that holds the source's element at each position.
Datum *gather_elements(Interpreter *in, Datum *source, const int64_t *positions, Ints shape);

// The strides of a dense array, in TEMP memory.
Ints dense_strides(Context *ctx, Ints shape);
// Steps `indices` through `shape` in row-major order. False once they wrap round to all zeros.
bool next_indices(int64_t *indices, Ints shape);
