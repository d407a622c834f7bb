// What passes do, step by step. docs/trace.md describes the results.
#pragma once

#include "passlab.h"

// Runs `flags` as passlab_opt does. The text is JSON: an array with a step for the input and one for each pass, each
// with the edits that it made. `details` is an array of PasslabText: the IR after each step, as mlir-opt prints it.
PASSLAB_API PasslabResult *passlab_trace(const PasslabSource *source, const char *const *flags, size_t flag_count);
// The same, with the dataflow graph of each step that changed the IR.
PASSLAB_API PasslabResult *passlab_trace_dataflow(const PasslabSource *source, const char *const *flags,
                                                  size_t flag_count);
// The text is JSON: the names of the passes that, with their default options, would change the IR that `flags` leave.
PASSLAB_API PasslabResult *passlab_applicable_passes(const PasslabSource *source, const char *const *flags,
                                                     size_t flag_count);
