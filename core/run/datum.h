// Run-time values. Every scalar, vector, tensor and memref is a strided view of a reference-counted buffer: a scalar
// has rank 0, a splat has all strides 0, and slices, transposes and broadcasts copy nothing.
//
// A datum that a function here gives is a temporary: it lasts until the current op ends, or for as long as a result, a
// tuple or a global holds it. Evaluators never count references.
//
// Functions that give a datum give null after reporting an error, and all that take an Interpreter pass a null on as
// failure, so calls nest: `return set_result(in, 0, view_transposed(in, input(in, 0), permutation))`.
#pragma once

#include "ir/op.h"

typedef struct Datum Datum;
typedef LIST(Datum *) Datums;
#define DATUMS(...) LIST_OF(Datums, Datum *, __VA_ARGS__)

typedef enum {
  BUFFER_VALUE,    // of tensors, vectors and scalars
  BUFFER_HEAP,     // memref.alloc, or an argument from the caller
  BUFFER_STACK,    // memref.alloca; freed when its allocation scope ends
  BUFFER_STATIC,   // a global
  BUFFER_CONSTANT, // must not be written
} BufferKind;

typedef struct Buffer {
  char *bytes;
  uint8_t *poison; // a byte for each element, 1 where it is poison; null if none is
  uint64_t size;   // in bytes
  uint32_t references;
  uint8_t kind;
  bool is_freed;     // by the program; the bytes stay until nothing refers to them
  bool is_borrowed;  // `bytes` belong to something else
  bool is_untracked; // seen through elements of several sizes, so it records no poison
  uint64_t small[2]; // holds the bytes if they fit
} Buffer;

typedef enum {
  DATUM_ARRAY,    // a scalar, vector or tensor; a !tosa.shape is a rank-1 array of index
  DATUM_MEMREF,   // its elements are shared, and may change
  DATUM_TUPLE,    // a token is an empty one
  DATUM_FUNCTION, //
} DatumKind;

struct Datum {
  uint32_t references;
  uint8_t kind;
  bool is_dense;       // its elements lie side by side in row-major order
  bool is_inside;      // it is known to lie inside its buffer
  uint32_t size;       // of an element, in bytes
  Type element;        // see stored_element
  Ints shape, strides; // strides count elements
  int64_t count;       // of elements
  int64_t offset;      // of the first element in the buffer, in elements
  char *data;          // the first element, stored as type.h says; walk it by `strides`, or call `elements`
  Buffer *buffer;
  Datums members; // of a tuple
  Op *function;
};

// What the elements of a scalar or shaped type are stored as. A dialect's type is stored as the `type` of its term, as
// a quantized type is by its storage integer. The elements of memref<4xvector<8xf32>> are vectors.
Type stored_element(Type type);

// Making arrays. `element` goes through stored_element, so a result's whole type may be passed. They fail on a negative
// size and past the memory limit.

// Dense, for the caller to fill through `data`.
MUST_USE Datum *new_array(Interpreter *in, Type element, Ints shape);
// The same, with the elements of `model`, which may be vectors.
MUST_USE Datum *new_array_like(Interpreter *in, const Datum *model, Ints shape);
// Every element is poison. Takes no memory.
Datum *new_poison(Interpreter *in, Type element, Ints shape);
// Every element is the one at `stored`, or has all bits 0 if that is null. Takes no memory.
Datum *new_splat(Interpreter *in, Type element, Ints shape, const void *stored);
// Scalars, which are also rank-0 tensors. The value is wrapped or rounded to the type.
Datum *new_int(Interpreter *in, Type element, int64_t value);
Datum *new_index(Interpreter *in, int64_t value);
Datum *new_float(Interpreter *in, Type element, double value);
// A rank-1 array of integers.
Datum *new_ints(Interpreter *in, Type element, Ints values);
// From a number or a dense, sparse or resource constant, sharing its bytes.
Datum *new_constant(Interpreter *in, Attr value);
Datum *new_tuple(Interpreter *in, Datums members);

// Reading. The elements of a memref are read only after check_access.

// The elements in row-major order: in place if the array is dense, else in a temporary copy. Never fails. Whatever
// stands in a poison element is harmless to compute with.
const void *elements(Interpreter *in, Datum *array);
// Their poison, a byte each in the same order, or null if none is poison.
const uint8_t *poison_mask(Interpreter *in, Datum *array);
static inline bool has_poison(Interpreter *in, Datum *array) { return poison_mask(in, array); }
// Whether it is known to repeat the one element at `data`.
bool is_uniform(const Datum *array);
// The first element as an index, size or condition, extended as load_int does. Poison is undefined behaviour here.
MUST_USE bool read_int_value(Interpreter *in, Datum *scalar, int64_t *value);
// The same for all elements, in TEMP memory.
MUST_USE bool read_int_values(Interpreter *in, Datum *array, Ints *values);

// Writing, to what new_array, dense_copy or writable_input gave, to a memref, or to a view of these.

// A dense array of its own, with the same elements and poison. Of a memref, a tensor with its present contents.
Datum *dense_copy(Interpreter *in, Datum *array);
// The mask of a dense array, to write to. It is made, all clear, if there was none.
uint8_t *writable_poison(Interpreter *in, Datum *array);
// For an op that computes without following poison: makes all of `target`, which is dense, poison if any element of any
// source is. Gives `target`.
Datum *inherit_poison(Interpreter *in, Datum *target, Datums sources);

// Memrefs.

// Dense and all poison. For another layout, allocate rank 1 and take view_strided.
MUST_USE Datum *new_memref(Interpreter *in, Type element, Ints shape, BufferKind kind);
// A dense memref of its own that starts with the contents of `array`.
MUST_USE Datum *memref_holding(Interpreter *in, Datum *array, BufferKind kind);
// Undefined behaviour unless its buffer is a live BUFFER_HEAP.
MUST_USE bool free_memref(Interpreter *in, Datum *memref);
// Undefined behaviour if it was freed, reaches outside its buffer, or is constant and to be written. True for a tensor.
// The functions in views.h that move elements call this themselves.
MUST_USE bool check_access(Interpreter *in, Datum *memref, bool writes);
