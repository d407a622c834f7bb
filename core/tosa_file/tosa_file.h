// .tosa files: TOSA graphs as FlatBuffers. docs/tosa.md gives the conventions.
#pragma once

#include "ir/op.h"

// A verified module with the function @main and any variables. Null after an error.
Op *read_tosa_file(Context *ctx, const void *bytes, uint32_t size);

typedef enum { TOSA_OLDEST_THAT_FITS, TOSA_VERSION_1_0, TOSA_VERSION_1_1 } TosaVersion;

// Writes the function named `entry` of a verified module to `out`, which is empty. An empty `entry` picks @main, or
// else the only public function.
MUST_USE bool write_tosa_file(Op *module, Str entry, TosaVersion version, Text *out);
