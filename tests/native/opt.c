// `passlab opt` over the native library, for the sanitizers and for profiling: opt FILE [FLAGS...]
#include "passlab.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  FILE *file = argc < 2 || strcmp(argv[1], "-") == 0 ? stdin : fopen(argv[1], "rb");
  char *text = NULL;
  size_t capacity = 0;
  if (!file) return 2;
  ssize_t size = getdelim(&text, &capacity, '\0', file);
  PasslabSource source = {{size > 0 ? text : "", size > 0 ? (size_t)size : 0}};
  PasslabResult *result = passlab_opt(&source, (const char *const *)argv + 2, argc > 2 ? argc - 2 : 0);
  fwrite(result->log.data, 1, result->log.size, stderr);
  fwrite(result->text.data, 1, result->text.size, stdout);
  int status = result->status != PASSLAB_OK;
  passlab_free(result);
  free(text);
  fclose(file);
  return status;
}
