// What each fuzzer does with an input. A broken promise aborts; the sanitizers catch the rest.
#pragma once

#include "passlab.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(int holds, const char *promise, const PasslabResult *result) {
  if (holds) return;
  fprintf(stderr, "broken promise: %s\n%s\n", promise, result->log.data);
  abort();
}

static PasslabResult *opt_with(PasslabText text, const char *flag) {
  return passlab_opt(&(PasslabSource){text}, &flag, flag != NULL);
}

// What is accepted prints, in both forms, as text that is accepted too.
static void fuzz_text(PasslabText input) {
  for (int is_generic = 0, is_valid = 1; is_generic < 2 && is_valid; is_generic++) {
    PasslabResult *first = opt_with(input, is_generic ? "--mlir-print-op-generic" : NULL);
    is_valid = first->status == PASSLAB_OK;
    require(is_valid || first->diagnostic_count, "a failure has a message", first);
    PasslabResult *second = is_valid ? opt_with(first->text, NULL) : NULL;
    require(!second || second->status != PASSLAB_INVALID_IR, "printed text reads back", second);
    passlab_free(first);
    passlab_free(second);
  }
}

// One flag a line.
static void fuzz_flags(PasslabText input) {
  static const char program[] = "func.func @f(%a: f32) -> f32 { %b = arith.maximumf %a, %a : f32 return %b : f32 }";
  const char *flags[16];
  size_t count = 0;
  char *lines = strdup(input.data), *rest = lines;
  while (rest && count < sizeof flags / sizeof *flags) flags[count++] = strsep(&rest, "\n");
  passlab_free(passlab_opt(&(PasslabSource){{program, sizeof program - 1}}, flags, count));
  free(lines);
}

static void fuzz_tosa(PasslabText input) {
  PasslabResult *read = passlab_from_tosa(input.data, input.size);
  PasslabResult *again = read->status == PASSLAB_OK ? opt_with(read->text, NULL) : NULL;
  require(!again || again->status != PASSLAB_INVALID_IR, "a file that is read gives valid IR", again);
  passlab_free(read);
  passlab_free(again);
}

// The input's size picks a pass to run besides the canonicalizer.
static void fuzz_passes(PasslabText input) {
  static const char *const passes[] = {"--cse",
                                       "--sccp",
                                       "--inline",
                                       "--symbol-dce",
                                       "--loop-invariant-code-motion",
                                       "--lower-affine",
                                       "--convert-scf-to-cf",
                                       "--arith-expand=include-bf16 include-f8e8m0 include-f4e2m1",
                                       "--arith-emulate-unsupported-floats=source-types=bf16,f16",
                                       "--convert-elementwise-to-linalg",
                                       "--linalg-generalize-named-ops",
                                       "--convert-linalg-to-loops",
                                       "--tosa-infer-shapes",
                                       "--tosa-layerwise-constant-fold",
                                       "--tosa-fold-shapes",
                                       "--mhlo-control-flow-to-scf",
                                       "--legalize-i1-types",
                                       "--stablehlo-legalize-to-hlo",
                                       "--canonicalize=region-simplify=aggressive top-down=false"};
  const char *const chosen[] = {"--canonicalize", passes[input.size % (sizeof passes / sizeof *passes)]};
  for (int i = 0; i < 2; i++) {
    PasslabResult *result = opt_with(input, chosen[i]);
    int is_invalid = result->status == PASSLAB_INVALID_IR;
    for (size_t d = 0; d < result->diagnostic_count; d++)
      require(strncmp(result->diagnostics[d].message.data, "after the pass", 14), "no pass emits invalid IR", result);
    passlab_free(result);
    if (is_invalid) return;
  }
  passlab_free(passlab_run(&(PasslabSource){input}, &(PasslabRunOptions){.max_steps = 2000}));
}

static void fuzz(const char *target, const void *bytes, size_t size) {
  char *text = calloc(size + 1, 1);
  PasslabText input = {size ? memcpy(text, bytes, size) : text, size};
  if (strcmp(target, "flags") == 0) fuzz_flags(input);
  else if (strcmp(target, "tosa") == 0) fuzz_tosa(input);
  else if (strcmp(target, "passes") == 0) fuzz_passes(input);
  else fuzz_text(input);
  free(text);
}
