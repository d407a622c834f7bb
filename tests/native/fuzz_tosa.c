// Reads damaged copies of the .tosa file on standard input: fuzz_tosa SEED ROUNDS
// Whatever still reads must be valid IR that can be written again.
#include "passlab.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void damage(unsigned char *bytes, size_t size) {
  static const int32_t words[] = {0, 1, 2, 4, 8, -1, -4, 255, 65536, INT32_MAX, INT32_MIN};
  size_t at = (size_t)rand() % (size - 4) & ~3u, other = (size_t)rand() % (size - 4) & ~3u;
  switch (rand() % 4) {
  case 0: bytes[at + rand() % 4] ^= 1 << rand() % 8; break;
  case 1: bytes[at] = (unsigned char)(rand() % 100); break;
  case 2: memcpy(bytes + at, &words[rand() % (sizeof words / sizeof *words)], 4); break;
  default: memmove(bytes + at, bytes + other, 4);
  }
}

int main(int argc, char **argv) {
  static unsigned char original[1 << 20];
  size_t whole = fread(original, 1, sizeof original, stdin);
  if (argc != 3 || whole < 16) return 2;
  srand((unsigned)atoi(argv[1]));
  int rounds = atoi(argv[2]), read = 0;
  for (int round = 0; round < rounds; round++) {
    size_t size = rand() % 16 ? whole : 8 + (size_t)rand() % (whole - 8);
    unsigned char *bytes = memcpy(malloc(size), original, size);
    for (int count = 1 + rand() % 3; count--;) damage(bytes, size);
    PasslabResult *text = passlab_from_tosa(bytes, size);
    if (text->status == PASSLAB_OK) {
      PasslabResult *file = passlab_to_tosa(&(PasslabSource){text->text}, NULL, NULL);
      if (file->status != PASSLAB_OK) return fprintf(stderr, "round %d: %s", round, file->log.data), 1;
      passlab_free(file);
      read++;
    }
    passlab_free(text);
    free(bytes);
  }
  printf("%d read, %d refused\n", read, rounds - read);
  return 0;
}
