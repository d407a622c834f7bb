// The text being read, and lines and columns in it, which are computed only when asked for.
#pragma once

#include "support/memory.h"

typedef struct {
  Str name;
  Str text;
  LIST(uint32_t) line_starts;
} Source;

// Both count from 1; columns count bytes, as in MLIR.
typedef struct {
  uint32_t line, column;
} LineColumn;

LineColumn source_locate(Memory *memory, Source *source, uint32_t offset);
// The text of a line, without its end.
Str source_line(Memory *memory, Source *source, uint32_t line);
