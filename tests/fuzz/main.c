// The entry for libFuzzer. The environment's FUZZ_TARGET is text, flags, tosa or passes.
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *target = getenv("FUZZ_TARGET");
  fuzz(target ? target : "text", data, size);
  return 0;
}
