// Between MLIR text and .tosa files.
#pragma once

#include "passlab.h"

// The text is the file's graph as MLIR.
PASSLAB_API PasslabResult *passlab_from_tosa(const void *bytes, size_t size);
// The text is the bytes of a file. `entry` names the function; null picks @main, or else the only public one.
// `version` is "1.0" or "1.1"; null picks the oldest that holds the graph.
PASSLAB_API PasslabResult *passlab_to_tosa(const PasslabSource *source, const char *entry, const char *version);
