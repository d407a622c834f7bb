// Small definitions that every file uses: string slices, hashing and checked arithmetic.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MUST_USE __attribute__((warn_unused_result))
#define COLD __attribute__((cold, noinline))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef unsigned __int128 uint128;

// Bytes that something else owns. Not terminated.
typedef struct {
  const char *data;
  uint32_t size;
} Str;

ALWAYS_INLINE Str str(const char *text) { return (Str){text, (uint32_t)strlen(text)}; }
ALWAYS_INLINE Str str_between(const char *start, const char *end) { return (Str){start, (uint32_t)(end - start)}; }
ALWAYS_INLINE Str str_skip(Str text, uint32_t count) { return (Str){text.data + count, text.size - count}; }

bool bytes_equal(const void *a, const void *b, size_t size);
ALWAYS_INLINE bool str_equal(Str a, Str b) { return a.size == b.size && bytes_equal(a.data, b.data, a.size); }
ALWAYS_INLINE bool str_is(Str a, const char *b) { return str_equal(a, str(b)); }
bool str_starts_with(Str text, const char *prefix);
int str_compare(Str a, Str b);
// The first position of `needle`, or -1.
int64_t str_find(Str text, Str needle);
Str str_trim(Str text);
// The first of three characters in [at, end), or `end`.
const char *find_any(const char *at, const char *end, char a, char b, char c);

// Keeps the candidate that is the fewest edits away from `wanted`, if any is close enough to suggest.
typedef struct {
  Str wanted, best;
  uint32_t distance;
} Nearest;
void nearest_consider(Nearest *nearest, Str candidate);

ALWAYS_INLINE uint32_t hash_mix(uint32_t hash, uint64_t value) {
  return (uint32_t)(((value ^ (value >> 29)) + hash) * 0x9E3779B97F4A7C15ull >> 32);
}
ALWAYS_INLINE uint32_t hash_pointer(uint32_t hash, const void *pointer) { return hash_mix(hash, (uintptr_t)pointer); }
uint32_t hash_bytes(const void *data, size_t size);

ALWAYS_INLINE bool is_digit(char c) { return c >= '0' && c <= '9'; }
ALWAYS_INLINE bool is_letter(char c) { return (unsigned)((c | 32) - 'a') < 26; }
// The value of a hexadecimal digit, or -1.
ALWAYS_INLINE int hex_value(char c) {
  if (is_digit(c)) return c - '0';
  return (unsigned)((c | 32) - 'a') < 6 ? (c | 32) - 'a' + 10 : -1;
}

// Each is false when the exact result does not fit.
ALWAYS_INLINE bool checked_add(int64_t a, int64_t b, int64_t *sum) { return !__builtin_add_overflow(a, b, sum); }
ALWAYS_INLINE bool checked_sub(int64_t a, int64_t b, int64_t *rest) { return !__builtin_sub_overflow(a, b, rest); }
ALWAYS_INLINE bool checked_mul(int64_t a, int64_t b, int64_t *result) { return !__builtin_mul_overflow(a, b, result); }

// The divisor is not 0, and not -1 when `a` is the minimum.
ALWAYS_INLINE int64_t floor_div(int64_t a, int64_t b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }
ALWAYS_INLINE int64_t ceil_div(int64_t a, int64_t b) { return a / b + (a % b != 0 && (a < 0) == (b < 0)); }
ALWAYS_INLINE int64_t floor_mod(int64_t a, int64_t b) { return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0); }

// The low `width` bits of `value`, widened. Widths of 64 and more leave it as it is.
ALWAYS_INLINE uint64_t zero_extend(uint64_t value, uint32_t width) {
  return width >= 64 ? value : value & ((1ull << width) - 1);
}
ALWAYS_INLINE int64_t sign_extend(uint64_t value, uint32_t width) {
  if (width >= 64 || width == 0) return (int64_t)zero_extend(value, width);
  return (int64_t)(value << (64 - width)) >> (64 - width);
}
