// A growing text buffer on the call's heap. Start one as `Text text = {.memory = memory}`.
#pragma once

#include "support/memory.h"

#include <stdarg.h>

typedef struct {
  Memory *memory;
  char *data;
  uint32_t size, capacity;
} Text;

void text_grow(Text *text, uint64_t extra);

// Room for `extra` more bytes. The caller writes them and adds to `size`.
ALWAYS_INLINE char *text_reserve(Text *text, uint64_t extra) {
  if (UNLIKELY(extra >= text->capacity - text->size)) text_grow(text, extra);
  return text->data + text->size;
}
ALWAYS_INLINE void text_char(Text *text, char c) {
  *text_reserve(text, 1) = c;
  text->size++;
}
void text_str(Text *text, Str piece);
ALWAYS_INLINE void text_add(Text *text, const char *piece) { text_str(text, str(piece)); }
void text_repeat(Text *text, char c, uint32_t count);
void text_uint(Text *text, uint64_t value);
void text_int(Text *text, int64_t value);
// Two upper-case digits a byte, in memory order.
void text_hex(Text *text, const void *bytes, size_t size);
// A JSON string, with its quotes.
void text_json(Text *text, Str value);

// Writes the argument of a %T, and of a %V.
typedef struct {
  void (*write)(void *owner, Text *text, const void *term);
  void *owner;
  void (*write_value)(void *owner, const void *value);
} TermWriter;

// Formats with %d (int or uint32_t), %D (int64_t), %c, %s, %S (Str), %J (Str, as a JSON string), %T (a term) and %%.
void text_format_list(Text *text, TermWriter terms, const char *format, va_list arguments);
// The same, without %T.
void text_format(Text *text, const char *format, ...);

static inline Str text_view(const Text *text) { return (Str){text->data ? text->data : "", text->size}; }
// Moves the contents, with a terminating zero, to lasting memory and frees the buffer.
Str text_finish(Text *text);
void text_free(Text *text);
