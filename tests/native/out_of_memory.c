// Fails each allocation in turn, in each verb. The linker sends the library's calls of realloc here.
#include "passlab.h"

#include <stdio.h>
#include <string.h>

static int allocations_left;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_realloc(void *block, size_t size);
void *__wrap_realloc(void *block, size_t size) { return --allocations_left == 0 ? NULL : __real_realloc(block, size); }
// NOLINTEND(bugprone-reserved-identifier)

static const char scalar[] =
    "func.func @main(%a: i8) -> i8 { %c = arith.constant 3 : i8 %r = scf.for %i = %c to %a step %c "
    "iter_args(%s = %a) -> i8 : i8 { %t = arith.ceildivsi %s, %c : i8 scf.yield %t : i8 } return %r : i8 }";
static const char graph[] =
    "func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> { %r = tosa.abs %a : (tensor<2xf32>) -> "
    "tensor<2xf32> return %r : tensor<2xf32> }";

static PasslabResult *call_verb(int verb) {
  static const char *const flags[] = {"--arith-expand", "--sccp", "--canonicalize", "--cse", "--convert-scf-to-cf"};
  const PasslabSource source = {{scalar, sizeof scalar - 1}};
  if (verb == 0) return passlab_opt(&source, flags, sizeof flags / sizeof *flags);
  if (verb == 1) return passlab_run(&source, &(PasslabRunOptions){0});
  if (verb == 2) return passlab_check(&source, &source, &(PasslabCheckOptions){0});
  return passlab_to_tosa(&(PasslabSource){{graph, sizeof graph - 1}}, NULL, NULL);
}

int main(void) {
  for (int verb = 0; verb < 4; verb++)
    for (int failing = 1, has_failed = 1; has_failed; failing++) {
      allocations_left = failing;
      PasslabResult *result = call_verb(verb);
      has_failed = allocations_left <= 0;
      if (result->status != (has_failed ? PASSLAB_LIMIT : PASSLAB_OK)) return 1;
      if (has_failed && !strstr(result->diagnostics[0].message.data, "memory")) return 1;
      if (!has_failed) printf("%d\n", failing - 1);
      passlab_free(result);
    }
  return 0;
}
