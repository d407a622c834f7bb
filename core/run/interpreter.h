// Starting and ending runs, for the library's verbs. Evaluators need only run/eval.h.
#pragma once

#include "run/eval.h"

enum {
  DEFAULT_STEP_BUDGET = 250 * 1000 * 1000,
  MAX_RUN_DEPTH = 1100,          // of calls and regions together: about half of what Node's stack holds
  MAX_LIVE_BYTES = 2000u << 20,  // of all values at once
  MAX_PRINTED_BYTES = 256 << 20, //
};

typedef enum { STOP_NONE, STOP_UNDEFINED, STOP_UNSUPPORTED, STOP_ASSERTION, STOP_LIMIT } StopReason;

// Why a run ended early.
typedef struct {
  StopReason reason;
  Location location;
  Text message;
  Location callers[4]; // the innermost calls that led there
  uint32_t caller_count;
} Stop;

typedef struct {
  double (*clock)(void); // in seconds; without one, time stands still
  // Told of each value that an op or a block gives. `lanes` is 0, or says that `datum` holds that many of them.
  void (*observe)(void *observer, Interpreter *in, const Value *value, Datum *datum, uint32_t lanes);
  void *observer;
  // Makes poison where an op may give either of two values, as arith.maxnumf may of +0 and -0.
  bool poisons_open_choices;
} RunSettings;

// The IR must not change while the interpreter lives.
Interpreter *interpreter_new(Context *ctx, RunSettings settings);
void interpreter_free(Interpreter *in);
// Forgets the globals, the printed text and the last stop, and sets the step budget. Call it before each run.
void interpreter_reset(Interpreter *in, uint64_t step_budget);

// `results` are temporaries. The arguments are of the function's types; only memrefs among them are changed.
MUST_USE bool run_function(Interpreter *in, Op *function, Datums arguments, Datums *results);
// Whether the function takes and gives scalars, and can run on a whole block of them at once.
bool function_is_lanewise(Interpreter *in, Op *function);
// Runs such a function on arguments of shape [lanes]. Each result has that shape, or rank 0 if it is the same in all.
// With 0 lanes it is run_function.
MUST_USE bool run_function_on_lanes(Interpreter *in, Op *function, Datums arguments, uint32_t lanes, Datums *results);

const Stop *last_stop(const Interpreter *in);
uint64_t steps_used(const Interpreter *in);
// Reports the last stop as an error, and gives the status that goes with it.
Status report_stop(Interpreter *in);
// The definitions of the variables that the run has set, in TEMP memory.
Ops used_variables(Interpreter *in);

// An array whose elements stay the caller's, and outlive it.
Datum *array_borrowing(Interpreter *in, Type element, Ints shape, const void *elements);
// Whether a datum has the kind, element type, rank and static sizes of a type.
bool datum_fits(const Datum *datum, Type type);
// The bytes that one element of this stored type takes; 0 if it cannot be held.
uint32_t stored_size(Type element);
