// What --check adds around each pass.
#pragma once

#include "passes/pipeline.h"

// Start it with make_pass_checker.
typedef struct {
  PassObserver observer;
  Op *original;     // a copy of `source` from before the pass
  const Op *source; // null once the copy is out of date
  Table unchecked;  // the functions that have been warned about, by path
} PassChecker;
PassChecker make_pass_checker(void);
