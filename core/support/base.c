#include "support/base.h"

ALWAYS_INLINE uint64_t load_word(const uint8_t *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

// The C library's memcmp goes a byte at a time under wasm.
bool bytes_equal(const void *a, const void *b, size_t size) {
  const uint8_t *x = a, *y = b;
  for (; size >= 8; size -= 8, x += 8, y += 8)
    if (load_word(x) != load_word(y)) return false;
  for (; size; size--)
    if (*x++ != *y++) return false;
  return true;
}

uint32_t hash_bytes(const void *data, size_t size) {
  const uint8_t *bytes = data;
  uint64_t hash = size, tail = 0;
  for (; size >= 8; size -= 8, bytes += 8) {
    hash = (hash ^ load_word(bytes)) * 0x9E3779B97F4A7C15ull;
    hash ^= hash >> 32;
  }
  for (; size; size--) tail = tail << 8 | *bytes++;
  return hash_mix(0, hash * 31 + tail);
}

bool str_starts_with(Str text, const char *prefix) {
  Str wanted = str(prefix);
  return text.size >= wanted.size && bytes_equal(text.data, wanted.data, wanted.size);
}

int str_compare(Str a, Str b) {
  int order = a.size && b.size ? memcmp(a.data, b.data, MIN(a.size, b.size)) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

int64_t str_find(Str text, Str needle) {
  if (!needle.size) return 0;
  for (uint32_t at = 0; text.size - at >= needle.size; at++) {
    const char *first = memchr(text.data + at, needle.data[0], text.size - at - needle.size + 1);
    if (!first) break;
    at = (uint32_t)(first - text.data);
    if (bytes_equal(first, needle.data, needle.size)) return at;
  }
  return -1;
}

Str str_trim(Str text) {
  while (text.size && (uint8_t)text.data[0] <= ' ') text = str_skip(text, 1);
  while (text.size && (uint8_t)text.data[text.size - 1] <= ' ') text.size--;
  return text;
}

void nearest_consider(Nearest *nearest, Str candidate) {
  enum { LONGEST = 96 };
  Str wanted = nearest->wanted;
  if (wanted.size >= LONGEST) return;
  uint32_t row[LONGEST];
  for (uint32_t j = 0; j <= wanted.size; j++) row[j] = j;
  for (uint32_t i = 0; i < candidate.size; i++) {
    uint32_t diagonal = row[0]++;
    for (uint32_t j = 0; j < wanted.size; j++) {
      uint32_t replaced = diagonal + (candidate.data[i] != wanted.data[j]);
      diagonal = row[j + 1];
      row[j + 1] = MIN(replaced, MIN(row[j], diagonal) + 1);
    }
  }
  uint32_t distance = row[wanted.size];
  if (distance > 2 + wanted.size / 4 || (nearest->best.size && distance >= nearest->distance)) return;
  nearest->best = candidate;
  nearest->distance = distance;
}

const char *find_any(const char *at, const char *end, char a, char b, char c) {
  typedef char Lanes __attribute__((vector_size(16)));
  for (; end - at >= 16; at += 16) {
    Lanes lanes;
    memcpy(&lanes, at, sizeof lanes);
    Lanes hits = (Lanes)((lanes == a) | (lanes == b) | (lanes == c));
    uint64_t halves[2];
    memcpy(halves, &hits, sizeof halves);
    if (halves[0]) return at + __builtin_ctzll(halves[0]) / 8;
    if (halves[1]) return at + 8 + __builtin_ctzll(halves[1]) / 8;
  }
  while (at < end && *at != a && *at != b && *at != c) at++;
  return at;
}
