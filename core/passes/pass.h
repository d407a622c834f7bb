// What a pass is. The build scans for PASS at the start of a line and lists what it finds.
#pragma once

#include "ir/rewriter.h"

typedef struct Pass Pass;

typedef enum { OPTION_BOOL, OPTION_INT, OPTION_TEXT, OPTION_CHOICE } OptionKind;

typedef struct {
  const char *name;
  OptionKind kind;
  const char *initial; // its default, as it would be typed
  const char *help;
  const char *choices; // separated by spaces
} PassOption;

typedef struct {
  const char *name;  // of its flag
  const char *alias; // a second name, or null
  const char *title; // in the banner of --mlir-print-ir-after-all
  const char *summary;
  const char *anchor;        // the op that it runs on, such as "func.func"; null for any
  const PassOption *options; // ends with a null name
  // Reports an error before giving false. The pipeline verifies the IR afterwards.
  bool (*run)(Pass *pass);
} PassDef;

// PASS(symbol_dce, .name = "symbol-dce", ...) defines `symbol_dce_pass`.
#define PASS(identifier, ...) const PassDef identifier##_pass = {__VA_ARGS__}

// Sorted by identifier; ends with null.
extern const PassDef *const all_passes[];

// One run of a pass on one op.
struct Pass {
  const PassDef *def;
  const Str *values; // of its options, in order
  Context *ctx;
  Rewriter *rw;
  Op *op;
};

Str option_text(const Pass *pass, const char *name);
bool option_bool(const Pass *pass, const char *name);
int64_t option_int(const Pass *pass, const char *name);
// The items of a comma-separated option, in TEMP memory.
typedef LIST(Str) Strs;
Strs option_list(const Pass *pass, const char *name);
