// Pass pipelines: reading them from text, and running them.
#pragma once

#include "passes/pass.h"

// Either a pass with its options, or stages that run on each op named `anchor` directly inside the current one.
typedef struct Stage {
  struct Stage *next;
  const PassDef *def;
  Str *values;
  Str anchor; // "any" for every isolated op
  struct Stage *first, *last;
} Stage;

// Null if there is none.
const PassDef *find_pass(Str name);
// These report their own errors. `options` is "a=1 b=2".
MUST_USE bool append_pass(Context *ctx, Stage *pipeline, const PassDef *def, Str options);
// Appends "cse,func.func(canonicalize{top-down=false})".
MUST_USE bool append_pipeline(Context *ctx, Stage *pipeline, Str text);
// Says why `name` is not a pass: misspelt, or one of MLIR's that passlab lacks. Also suggests from `nearest`.
COLD bool report_unknown_pass(Context *ctx, Str name, const char *noun, Nearest nearest);
// Whether a flag's or option's value is a boolean or an integer.
MUST_USE bool read_bool(Str text, bool *value);
MUST_USE bool read_int(Str text, int64_t *value);

// Told of each run of a pass. Either function may be null. `after` runs once the IR has verified, and stops the
// pipeline by reporting an error and giving false.
typedef struct PassObserver {
  void (*before)(struct PassObserver *observer, const Pass *pass);
  bool (*after)(struct PassObserver *observer, const Pass *pass, bool changed);
  struct PassObserver *next;
} PassObserver;

MUST_USE bool run_pipeline(const Stage *pipeline, Op *op, Rewriter *rw, PassObserver *observers);
