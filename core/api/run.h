// The public functions that run programs and compare them.
#pragma once

#include "passlab.h"

typedef struct PasslabTensor PasslabTensor;
typedef struct {
  const PasslabTensor *items;
  size_t count;
} PasslabTensors;

// A value. Its elements are in row-major order. An integer takes 1, 2, 4 or 8 bytes, or a multiple of 8, and so does a
// float, as its bits; a complex number is its two parts.
struct PasslabTensor {
  const char *type; // of an element, such as "f32"; or "tuple"; or, for an input, null if `data` is a literal's text
  const int64_t *shape;
  size_t rank;
  const void *data;
  size_t size;           // in bytes
  const uint8_t *poison; // a byte for each element, 1 where it is poison; null if none is
  PasslabTensors members;
};

// All zeros gives the defaults.
typedef struct {
  const char *entry;     // "main", or else the only public function
  PasslabTensors inputs; // random if there are none; so is one that is all zeros
  uint32_t seed;
  uint32_t records; // whether to record intermediate values
  uint64_t max_steps;
} PasslabRunOptions;

typedef struct {
  PasslabTensors results;
  PasslabTensors inputs;  // these may point into the options' inputs
  PasslabTensors memrefs; // what each memref argument holds afterwards
  PasslabText places;     // JSON, if values were recorded: where each one arose, and how often
  PasslabTensors values;  // the last of each, cut to its first 64 elements
} PasslabRun;

// The text is what the program printed, also after a failure. The details are a PasslabRun.
PASSLAB_API PasslabResult *passlab_run(const PasslabSource *source, const PasslabRunOptions *options);
// The text is JSON: each function that has a body, with its types.
PASSLAB_API PasslabResult *passlab_functions(const PasslabSource *source);
// The text is the value as a literal, with "..." after `most` elements.
PASSLAB_API PasslabResult *passlab_format(const PasslabTensor *value, size_t most);

// The text is the elements as doubles, of a complex number its real part.
PASSLAB_API PasslabResult *passlab_numbers(const PasslabTensor *value);

// All zeros gives the defaults.
typedef struct {
  const char *entry;        // the one function to compare
  uint32_t exhaustive_bits; // tries every input if they have no more bits than this: 16, and at most 32
  uint32_t samples;
  uint32_t seed;
  int (*progress)(void *owner, double done, double total); // gives 0 to cancel
  void *owner;
  uint64_t max_steps; // for one run
} PasslabCheckOptions;

// The values of a counterexample.
typedef struct {
  PasslabTensors inputs, before, after;
} PasslabCounterexample;

// The text is JSON: the verdicts. The details are a PasslabCounterexample, or null.
PASSLAB_API PasslabResult *passlab_check(const PasslabSource *before, const PasslabSource *after,
                                         const PasslabCheckOptions *options);
