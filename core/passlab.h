// passlab: reads, verifies, transforms, runs and prints MLIR.
//
// Calls share no state, so any number may run at once on different threads. Each gives a result to release with
// passlab_free, or null if there was not even memory for that.
#ifndef PASSLAB_H
#define PASSLAB_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PASSLAB_API __attribute__((used, visibility("default")))

typedef enum {
  PASSLAB_OK,
  PASSLAB_INVALID_IR,
  PASSLAB_BAD_OPTION,
  PASSLAB_PASS_FAILED,
  PASSLAB_RUN_FAILED,
  PASSLAB_ASSERTION_FAILED,
  PASSLAB_LIMIT,
} PasslabStatus;

typedef enum { PASSLAB_ERROR, PASSLAB_WARNING, PASSLAB_REMARK, PASSLAB_NOTE } PasslabSeverity;

// Followed by a zero byte that `size` does not count.
typedef struct {
  const char *data;
  size_t size;
} PasslabText;

typedef struct {
  PasslabText text; // UTF-8
  const char *name; // for locations; null means "<stdin>"
} PasslabSource;

// A note belongs to the last diagnostic before it that is not a note.
typedef struct {
  PasslabSeverity severity;
  uint32_t line, column; // from 1, the column in bytes; 0 if it is not about a place
  PasslabText message;
} PasslabDiagnostic;

typedef struct {
  PasslabStatus status;
  PasslabText text;
  PasslabText log; // what mlir-opt writes to standard error: IR dumps, timings, and the diagnostics as text
  const PasslabDiagnostic *diagnostics;
  size_t diagnostic_count;
  const void *details; // as each function says
} PasslabResult;

PASSLAB_API void passlab_free(PasslabResult *result);

// Runs mlir-opt's `flags`, such as "--cse". The text is the resulting IR.
PASSLAB_API PasslabResult *passlab_opt(const PasslabSource *source, const char *const *flags, size_t flag_count);
// The text lists the flags and passes, for people.
PASSLAB_API PasslabResult *passlab_help(void);
// The text is JSON: each pass with its summary and options.
PASSLAB_API PasslabResult *passlab_passes(void);
// The text is JSON: each dialect with the name, summary and signature of each op.
PASSLAB_API PasslabResult *passlab_dialects(void);

#ifdef __cplusplus
}
#endif
#endif
