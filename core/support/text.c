#include "support/text.h"

void text_grow(Text *text, uint64_t extra) {
  uint64_t capacity = MAX(text->size + extra + 128, text->capacity + text->capacity / 2);
  text->data = heap_resize(text->memory, text->data, capacity);
  text->capacity = (uint32_t)capacity;
}

void text_str(Text *text, Str piece) {
  char *out = text_reserve(text, piece.size);
  const char *in = piece.data;
  uint32_t size = piece.size;
  text->size += size;
  // Most pieces are short, and under wasm a memcpy of unknown size calls out to the host.
  if (size > 64) {
    memcpy(out, in, size);
  } else if (size >= 8) {
    for (uint32_t at = 0; at + 8 < size; at += 8) memcpy(out + at, in + at, 8);
    memcpy(out + size - 8, in + size - 8, 8);
  } else if (size >= 4) {
    memcpy(out, in, 4);
    memcpy(out + size - 4, in + size - 4, 4);
  } else if (size) {
    out[0] = in[0];
    out[size / 2] = in[size / 2];
    out[size - 1] = in[size - 1];
  }
}

void text_repeat(Text *text, char c, uint32_t count) {
  char *out = text_reserve(text, (uint64_t)count + 8);
  uint64_t word = (uint8_t)c * 0x0101010101010101ull;
  memcpy(out, &word, 8);
  if (count > 8) memset(out + 8, c, count - 8);
  text->size += count;
}

void text_uint(Text *text, uint64_t value) {
  uint32_t length = 1;
  for (uint64_t bound = 10; length < 20 && value >= bound; bound *= 10) length++;
  char *out = text_reserve(text, length) + length;
  text->size += length;
  for (; value > UINT32_MAX; value /= 10) *--out = (char)('0' + value % 10);
  uint32_t rest = (uint32_t)value;
  do *--out = (char)('0' + rest % 10);
  while (rest /= 10);
}

void text_int(Text *text, int64_t value) {
  if (value < 0) text_char(text, '-');
  text_uint(text, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void text_hex(Text *text, const void *bytes, size_t size) {
  typedef int8_t Lanes __attribute__((vector_size(16)));
  char *out = text_reserve(text, 2 * (uint64_t)size);
  const uint8_t *in = bytes;
  text->size += (uint32_t)(2 * size);
  for (; size >= 8; size -= 8, in += 8, out += 16) {
    Lanes lanes = {0};
    memcpy(&lanes, in, 8);
    lanes = __builtin_shufflevector(lanes >> 4, lanes, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23) & 15;
    lanes += '0' + ((Lanes)(lanes > 9) & ('A' - '0' - 10));
    memcpy(out, &lanes, sizeof lanes);
  }
  for (size_t i = 0; i < 2 * size; i++) out[i] = "0123456789ABCDEF"[in[i / 2] >> (i % 2 ? 0 : 4) & 15];
}

void text_json(Text *text, Str value) {
  text_char(text, '"');
  for (uint32_t i = 0; i < value.size; i++) {
    char c = value.data[i];
    if (c == '\n') {
      text_add(text, "\\n");
    } else if ((uint8_t)c < ' ') {
      text_add(text, "\\u00");
      text_hex(text, &c, 1);
    } else {
      if (c == '"' || c == '\\') text_char(text, '\\');
      text_char(text, c);
    }
  }
  text_char(text, '"');
}

void text_format_list(Text *text, TermWriter terms, const char *format, va_list arguments) {
  for (const char *at = format; *at; at++) {
    if (*at != '%' || !at[1]) {
      text_char(text, *at);
      continue;
    }
    switch (*++at) {
    case 'd': text_int(text, va_arg(arguments, int)); break;
    case 'D': text_int(text, va_arg(arguments, int64_t)); break;
    case 'c': text_char(text, (char)va_arg(arguments, int)); break;
    case 's': text_add(text, va_arg(arguments, const char *)); break;
    case 'S': text_str(text, va_arg(arguments, Str)); break;
    case 'J': text_json(text, va_arg(arguments, Str)); break;
    case 'T': terms.write(terms.owner, text, va_arg(arguments, const void *)); break;
    case 'V': terms.write_value(terms.owner, va_arg(arguments, const void *)); break;
    default: text_char(text, *at);
    }
  }
}

void text_format(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_format_list(text, (TermWriter){0}, format, arguments);
  va_end(arguments);
}

Str text_finish(Text *text) {
  text_char(text, '\0');
  Str kept = {arena_copy(text->memory, &text->memory->lasting, text->data, text->size), text->size - 1};
  text_free(text);
  return kept;
}

void text_free(Text *text) {
  heap_free(text->memory, text->data);
  *text = (Text){.memory = text->memory};
}
