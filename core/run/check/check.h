// Whether two versions of a function do the same, found by running both on the same inputs.
#pragma once

#include "run/inputs.h"

// From best to worst.
typedef enum { VERDICT_EQUIVALENT, VERDICT_NO_DIFFERENCE_FOUND, VERDICT_NOT_RUNNABLE, VERDICT_DIFFERS } Verdict;

enum { DEFAULT_EXHAUSTIVE_BITS = 16, MAX_EXHAUSTIVE_BITS = 32 };

// Zeros give the defaults, under which a check also limits its work.
typedef struct {
  uint32_t exhaustive_bits, samples, seed;
  uint64_t max_steps;
  int (*progress)(void *owner, double done, double total);
  void *owner;
} CheckOptions;

// What the text of a program brings into the context. Both versions share one context, and may share this too.
typedef struct {
  Source source;
  Table resources;
} Origin;

// What one version did with one input.
typedef struct {
  StopReason stop;
  Location location; // of the stop
  Str message, printed;
  Datums arguments, results;
  Ops variables;
  Datums globals; // the contents of each variable
  uint64_t steps;
} Outcome;

enum { BEFORE, AFTER };

// Its datums are temporaries of the checker's interpreter, and its text is in TEMP memory or lasts longer.
typedef struct {
  Verdict verdict;
  uint64_t tried, skipped;
  Str reason; // why it is not runnable, or how it differs
  Datums inputs;
  Outcome outcomes[2];
} Finding;

// Compares the functions of one pair of programs.
typedef struct {
  Interpreter *in;
  CheckOptions options;
  Op *roots[2];
  Origin *origins[2];      // null for the context's own
  uint32_t function_count; // that are to be checked, which share the work; may be left 0
  bool is_cancelled;

  bool is_surveyed; // the rest is filled in
  Terms constants;
  uint32_t fastmath; // every flag in the original
} Checker;

Interpreter *checking_interpreter(Context *ctx);
Finding check_function(Checker *checker, Op *before, Op *after);
// Why it stopped, after the line and column.
Str describe_stop(const Checker *checker, uint32_t version, const Outcome *outcome);

// The functions of a program that the outside can call: the public ones, or all if there are none.
Ops functions_to_check(const Op *root);
// Finds the same function in the other version. The table is filled from that version's functions.
void index_functions(Table *by_path, Ops functions);
Op *counterpart(const Table *by_path, const Op *function);
