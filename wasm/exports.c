// What the loader needs besides passlab.h: memory to put arguments in.
#include "passlab.h"

#include <stdlib.h>

PASSLAB_API void *passlab_allocate(size_t size) { return malloc(size); }
PASSLAB_API void passlab_release(void *block) { free(block); }
