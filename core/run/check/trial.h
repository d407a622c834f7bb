// One pair of functions under test, shared by the files of this folder.
#pragma once

#include "run/check/check.h"

// arith's fast-math flags, except those that only make poison.
enum { LEEWAY_SIGNED_ZEROS = 8, LEEWAY_ROUNDING = 1 | 16 | 32 | 64 };

typedef enum {
  TRIAL_SAME,
  TRIAL_TOLERATED,  // they differ only as fast-math flags allow
  TRIAL_UNDEFINED,  // the original is
  TRIAL_UNFINISHED, // a version hit a limit
  TRIAL_NOT_RUNNABLE,
  TRIAL_DIFFERS,
} TrialResult;

typedef struct {
  Checker *checker;
  Interpreter *in;
  Context *ctx;
  Op *functions[2];
  Terms types;            // of the original's inputs
  const uint8_t *leeways; // the flags that bear on each result
  uint64_t step_budget;   // for one run of the original
  uint64_t work;          // steps so far

  // The last trial, valid until its temporaries are closed.
  Datums inputs;
  Outcome outcomes[2];
  Str reason;
} Trial;

TrialResult try_inputs(Trial *trial, Datums inputs);
// Runs both versions on a block of lanes. Gives how many lanes at the start surely agree.
uint32_t agreeing_lanes(Trial *trial, Datums inputs, uint32_t lanes);
// Both versions have run, and the original to its end or to a false assertion.
TrialResult compare_outcomes(Trial *trial);
// The first element of two arrays with one count that differs, flags aside; their count if none does.
int64_t first_difference(Interpreter *in, Datum *before, Datum *after);
// Simplifies the inputs, on which the versions differ, and leaves the last trial at the simplest.
void shrink_inputs(Trial *trial, Datums inputs);

static inline Type number_part(Type element) {
  while (is_complex(element) || is_vector(element)) element = element->type;
  return element;
}

uint32_t fastmath_flags(const Op *root);
// In TEMP memory. `everywhere` is assumed of whatever comes from memory, calls and regions.
const uint8_t *result_leeways(Op *function, uint32_t everywhere);
Str temporary_text(Text *text);
