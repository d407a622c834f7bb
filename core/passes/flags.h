// mlir-opt's command line.
#pragma once

#include "passes/pipeline.h"
#include "syntax/printer.h"

typedef struct {
  Stage pipeline; // anchored on builtin.module
  PrintOptions print;
  bool splits_input;
  Str split_marker;
  bool verifies_diagnostics;
  bool prints_before_all, prints_after_all, prints_only_changes, prints_module_scope;
  bool times;
  bool checks;  // that each pass keeps the meaning
  bool ignored; // set by the flags that passlab has no use for
} Flags;

// Reports its own errors.
MUST_USE bool parse_flags(Context *ctx, const char *const *arguments, uint32_t count, Flags *flags);
// A line for each flag, then each pass and its options.
void write_flag_help(Text *out);
