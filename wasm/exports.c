// What the loader needs besides passlab.h: memory to put arguments in.
#include "passlab.h"

PASSLAB_API void *passlab_allocate(size_t size) { return __builtin_malloc(size); }
PASSLAB_API void passlab_release(void *block) { __builtin_free(block); }

// Emscripten grows memory by just what is missing, and each growth costs the host a garbage collection. Pages that are
// never touched cost nothing, so take an eighth more.
void emscripten_notify_memory_growth(size_t memory) {
  size_t pages = __builtin_wasm_memory_size(0) / 8;
  __builtin_wasm_memory_grow(0, pages < 2048 ? pages : 2048);
}
