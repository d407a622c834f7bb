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

// What passes do, step by step. docs/trace.md describes the results.

// Runs `flags` as passlab_opt does. The text is JSON: an array with a step for the input and one for each pass, each
// with the edits that it made. `details` is an array of PasslabText: the IR after each step, as mlir-opt prints it.
PASSLAB_API PasslabResult *passlab_trace(const PasslabSource *source, const char *const *flags, size_t flag_count);
// The same, with the dataflow graph of each step that changed the IR.
PASSLAB_API PasslabResult *passlab_trace_dataflow(const PasslabSource *source, const char *const *flags,
                                                  size_t flag_count);
// The text is JSON: the names of the passes that, with their default options, would change the IR that `flags` leave.
PASSLAB_API PasslabResult *passlab_applicable_passes(const PasslabSource *source, const char *const *flags,
                                                     size_t flag_count);

// The public functions that run programs and compare them.

typedef struct PasslabTensor PasslabTensor;
typedef struct {
  const PasslabTensor *items;
  size_t count;
} PasslabTensors;

// A value. Its elements are in row-major order. An integer takes 1, 2, 4 or 8 bytes, or a multiple of 8, and so does a
// float, as its bits; a complex number is its two parts.
struct PasslabTensor {
  const char *type; // of an element, such as "f32"; or "tuple"; or, for an input, null if `data` is a literal's text
  const int64_t *shape;
  size_t rank;
  const void *data;
  size_t size;           // in bytes
  const uint8_t *poison; // a byte for each element, 1 where it is poison; null if none is
  PasslabTensors members;
};

// All zeros gives the defaults.
typedef struct {
  const char *entry;     // "main", or else the only public function
  PasslabTensors inputs; // random if there are none; so is one that is all zeros
  uint32_t seed;
  uint32_t records; // whether to record intermediate values
  uint64_t max_steps;
} PasslabRunOptions;

typedef struct {
  PasslabTensors results;
  PasslabTensors inputs;  // these may point into the options' inputs
  PasslabTensors memrefs; // what each memref argument holds afterwards
  PasslabText places;     // JSON, if values were recorded: where each one arose, and how often
  PasslabTensors values;  // the last of each, cut to its first 64 elements
} PasslabRun;

// The text is what the program printed, also after a failure. The details are a PasslabRun.
PASSLAB_API PasslabResult *passlab_run(const PasslabSource *source, const PasslabRunOptions *options);
// The text is JSON: each function that has a body, with its types.
PASSLAB_API PasslabResult *passlab_functions(const PasslabSource *source);
// The text is the value as a literal, with "..." after `most` elements.
PASSLAB_API PasslabResult *passlab_format(const PasslabTensor *value, size_t most);

// The text is the elements as doubles, of a complex number its real part.
PASSLAB_API PasslabResult *passlab_numbers(const PasslabTensor *value);

// All zeros gives the defaults.
typedef struct {
  const char *entry;        // the one function to compare
  uint32_t exhaustive_bits; // tries every input if they have no more bits than this: 16, and at most 32
  uint32_t samples;
  uint32_t seed;
  int (*progress)(void *owner, double done, double total); // gives 0 to cancel
  void *owner;
  uint64_t max_steps; // for one run
} PasslabCheckOptions;

// The values of a counterexample.
typedef struct {
  PasslabTensors inputs, before, after;
} PasslabCounterexample;

// The text is JSON: the verdicts. The details are a PasslabCounterexample, or null.
PASSLAB_API PasslabResult *passlab_check(const PasslabSource *before, const PasslabSource *after,
                                         const PasslabCheckOptions *options);

// Between MLIR text and .tosa files.

// The text is the file's graph as MLIR.
PASSLAB_API PasslabResult *passlab_from_tosa(const void *bytes, size_t size);
// The text is the bytes of a file. `entry` names the function; null picks @main, or else the only public one.
// `version` is "1.0" or "1.1"; null picks the oldest that holds the graph.
PASSLAB_API PasslabResult *passlab_to_tosa(const PasslabSource *source, const char *entry, const char *version);

// The bf16 kernels, on arrays of bit patterns. Results round to nearest even. `out` may be an operand of its own type.

// A NaN keeps its sign and the top of its payload. Narrowing makes it quiet.
PASSLAB_API void passlab_bf16_from_f32(uint16_t *out, const float *in, size_t count);
PASSLAB_API void passlab_bf16_to_f32(float *out, const uint16_t *in, size_t count);

PASSLAB_API void passlab_bf16_add(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
PASSLAB_API void passlab_bf16_sub(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
PASSLAB_API void passlab_bf16_mul(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
PASSLAB_API void passlab_bf16_div(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
// As arith.minimumf and arith.maximumf: NaN if either operand is, and -0 is below +0.
PASSLAB_API void passlab_bf16_min(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
PASSLAB_API void passlab_bf16_max(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count);
// Gives 1 where the operands stand in one of `orders`, a sum of 1 (less), 2 (equal), 4 (greater) and 8 (unordered).
PASSLAB_API void passlab_bf16_compare(uint8_t *out, const uint16_t *a, const uint16_t *b, size_t count,
                                      unsigned orders);
// Takes from `a` where the condition is not 0.
PASSLAB_API void passlab_bf16_select(uint16_t *out, const uint8_t *condition, const uint16_t *a, const uint16_t *b,
                                     size_t count);

#ifdef __cplusplus
}
#endif
#endif
