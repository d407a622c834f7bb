// The frame around every public function: a fresh context, recovery from exhausted memory, and the result.
#pragma once

#include "ir/op.h"
#include "passlab.h"

typedef struct {
  PasslabResult result; // first, so that passlab_free finds the call
  Context ctx;
  Text text, log;
  uint32_t logged; // diagnostics already written to the log
  void *recovery;
  PasslabDiagnostic last_words; // needs no memory, for when there is none
} Call;

// `source` may be null. `body` writes `text`, `log` and `result.details`, reports diagnostics, and gives the status; a
// limit_error turns any failure into STATUS_LIMIT.
PasslabResult *run_call(const PasslabSource *source, Status (*body)(Call *call, const void *arguments),
                        const void *arguments);

// Makes `source` the text that locations refer to. False past the size limit.
MUST_USE bool set_source(Context *ctx, const PasslabSource *source);
// Parses and verifies the whole source. Null after an error.
Op *read_source(Context *ctx);
// Writes the diagnostics so far to the log, so that what follows them stays in order.
void log_diagnostics(Call *call);
// From an arbitrary start.
double seconds_now(void);
