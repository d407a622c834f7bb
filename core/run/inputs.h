// Making up the inputs of a function.
#pragma once

#include "run/interpreter.h"

// A seeded source of values. Start it as `{.state = seed}`.
typedef struct {
  uint64_t state;
  Terms constants;   // numbers from the program; see collect_constants
  Ints sizes;        // for dynamic dimensions to take; see collect_sizes
  bool is_tame;      // gives small ordinary numbers only, as suit indices, trip counts and long sums
  uint8_t narrowing; // halves the range of tame integers, 0 to 7, this many times
  int64_t size;      // of every dynamic dimension; DYNAMIC to choose each on its own

  Type last_type; // of the last element, which the next may repeat
  uint128 last_bits;
} Sampler;

uint32_t sampler_below(Sampler *sampler, uint32_t bound);
// Both add to lists in TEMP memory.
void collect_constants(Sampler *sampler, const Op *root);
void collect_sizes(Context *ctx, Sampler *sampler, Terms types);

void sample_element(Sampler *sampler, Type element, void *stored);
// Arrays stand for memrefs. Null, after reporting, if the type has no such values.
Datum *sample_value(Interpreter *in, Sampler *sampler, Type type);

// How many bits tell the values of a type apart, saturating; so very many if its shape is not static.
uint32_t type_bit_count(Type type);
// The value that the low bits of `number` stand for. They are shifted out.
Datum *numbered_value(Interpreter *in, Type type, uint64_t *number);

// `value` as an argument of `type`: a memref is a fresh copy in the type's layout,
// and i1 becomes i8. Null if it does not fit.
Datum *as_argument(Interpreter *in, Datum *value, Type type);
