// The inside of `contract`: loop nests whose three arrays have one element type.
#pragma once

#include "kernels/array.h"

typedef struct {
  Memory *memory;
  const char *lhs, *rhs;
  char *out;
  uint32_t size; // of an element
  bool is_float, adds_to_out;
  uint8_t format;                // for f32 elements, the FloatKind that each step rounds to: f32, f16 or bf16
  ContractionLoops kept, summed; // none has size 0 or 1; the kept ones are in the order of `out`
} Nest;

enum { MAX_POINTS = 256 };

// Consecutive points of some loops, as byte offsets into each array.
typedef struct {
  uint32_t count;
  ptrdiff_t lhs[MAX_POINTS], rhs[MAX_POINTS], out[MAX_POINTS];
} Points;

// Saturates.
uint64_t point_count(ContractionLoops loops);
// Lists the points from number `first` on, up to `limit` of them. False if there are none left.
bool list_points(Points *points, ContractionLoops loops, uint32_t element_size, uint64_t first, uint32_t limit);
// Whether `count` offsets are each `step` past the one before.
bool is_progression(const ptrdiff_t *offsets, uint32_t count, ptrdiff_t step);

// For f32, f64, and integers of 4 or 8 bytes. A NaN comes out as the positive quiet one.
void multiply_matrices(Nest nest);
