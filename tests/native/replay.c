// Runs files through one fuzz target, with no fuzzer: replay TARGET FILE...
#include "../fuzz/targets.h"

int main(int argc, char **argv) {
  static char bytes[1 << 22];
  for (int i = 2; i < argc; i++) {
    FILE *file = fopen(argv[i], "rb");
    if (!file) return 2;
    fprintf(stderr, "%s\n", argv[i]);
    fuzz(argv[1], bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
  }
  return 0;
}
