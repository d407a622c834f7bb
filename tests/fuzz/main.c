// The entry for libFuzzer. The environment's FUZZ_TARGET is text, flags, tosa or passes.
#include "mutate.h"
#include "targets.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static const char *chosen_target(void) {
  const char *target = getenv("FUZZ_TARGET");
  return target ? target : "text";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { return fuzz(chosen_target(), data, size) ? 0 : -1; }

// The parser's target changes bytes one time in three, and that of the passes seldom.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  static Draft draft;
  unsigned period = strcmp(chosen_target(), "text") == 0 ? 3 : strcmp(chosen_target(), "passes") == 0 ? 20 : 1;
  if (seed % period == 0 || size >= MOST_TEXT) return LLVMFuzzerMutate(data, size, most);
  draft.size = snprintf(draft.text, MOST_TEXT, "%.*s", (int)size, (const char *)data);
  draft.seed = seed;
  mutate(&draft);
  if ((size_t)draft.size > most) return size;
  memcpy(data, draft.text, draft.size);
  return draft.size;
}
