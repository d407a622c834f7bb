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

// A pass runs on each input that holds the text which suits it. The others take turns, by the input's size.
static int fuzz_passes(PasslabText input) {
  static const struct {
    const char *flag, *suits;
  } passes[] = {{"--canonicalize", ""},
                {"--canonicalize=region-simplify=aggressive top-down=false"},
                {"--cse"},
                {"--sccp"},
                {"--symbol-dce"},
                {"--arith-expand=include-bf16 include-f8e8m0 include-f4e2m1"},
                {"--arith-emulate-unsupported-floats=source-types=bf16,f16"},
                {"--convert-elementwise-to-linalg"},
                {"--stablehlo-legalize-to-hlo"},
                {"--inline", "call"},
                {"--loop-invariant-code-motion", ".for"},
                {"--lower-affine", "affine."},
                {"--convert-scf-to-cf", "scf."},
                {"--linalg-generalize-named-ops", "linalg."},
                {"--convert-linalg-to-loops", "linalg."},
                {"--tosa-infer-shapes", "tosa."},
                {"--tosa-layerwise-constant-fold", "tosa.const"},
                {"--tosa-fold-shapes", "tosa.shape"},
                {"--mhlo-control-flow-to-scf", "hlo.return"},
                {"--legalize-i1-types", "i1>"}};
  for (size_t i = 0; i < sizeof passes / sizeof *passes; i++) {
    if (passes[i].suits ? !strstr(input.data, passes[i].suits) : (input.size + i) % 4) continue;
    PasslabResult *result = opt_with(input, passes[i].flag);
    int is_invalid = result->status == PASSLAB_INVALID_IR;
    // Shape inference leaves it to the verifier to report a program whose shapes contradict each other.
    for (size_t d = 0; d < result->diagnostic_count && !strstr(passes[i].flag, "infer"); d++)
      require(strncmp(result->diagnostics[d].message.data, "after the pass", 14), "no pass emits invalid IR", result);
    passlab_free(result);
    if (is_invalid) return i > 0;
  }
  if (strstr(input.data, "tosa.")) {
    PasslabResult *file = passlab_to_tosa(&(PasslabSource){input}, NULL, NULL);
    if (file->status == PASSLAB_OK) fuzz_tosa(file->text);
    passlab_free(file);
  }
  passlab_free(passlab_run(&(PasslabSource){input}, &(PasslabRunOptions){.max_steps = 2000}));
  return 1;
}

// Gives whether the input is worth changing further: for the passes, only a valid program is.
static int fuzz(const char *target, const void *bytes, size_t size) {
  char *text = calloc(size + 1, 1);
  PasslabText input = {size ? memcpy(text, bytes, size) : text, size};
  int is_useful = 1;
  if (strcmp(target, "flags") == 0) fuzz_flags(input);
  else if (strcmp(target, "tosa") == 0) fuzz_tosa(input);
  else if (strcmp(target, "passes") == 0) is_useful = fuzz_passes(input);
  else fuzz_text(input);
  free(text);
  return is_useful;
}
