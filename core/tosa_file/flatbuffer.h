// FlatBuffers, as far as .tosa files use them. Tables and vectors are known by their positions; 0 is one that is
// absent.
#pragma once

#include "support/text.h"

// Reading. Whatever lies out of bounds reads as absent, and sets `is_corrupt`.
typedef struct {
  const uint8_t *bytes;
  uint32_t size;
  // Parts may be shared, so a small file can unfold without end. Each part that is read counts against this.
  uint64_t allowance;
  bool is_corrupt;
} FlatReader;

typedef struct {
  uint32_t start, count;
} FlatVector;

FlatReader flat_reader(const void *bytes, uint32_t size);
uint32_t flat_root(FlatReader *file);
// An unsigned field of `size` bytes.
uint64_t flat_number(FlatReader *file, uint32_t table, uint32_t field, uint32_t size, uint64_t initial);
uint32_t flat_table(FlatReader *file, uint32_t table, uint32_t field);
FlatVector flat_vector(FlatReader *file, uint32_t table, uint32_t field, uint32_t item_size);
// A string, or a vector of bytes.
Str flat_bytes(FlatReader *file, uint32_t table, uint32_t field);
// Bytes that are placed by their offset in the file.
Str flat_outside(FlatReader *file, uint64_t offset, uint64_t size);
uint32_t flat_table_at(FlatReader *file, FlatVector tables, uint32_t index);
Str flat_string_at(FlatReader *file, FlatVector strings, uint32_t index);
int32_t flat_int_at(const FlatReader *file, FlatVector ints, uint32_t index);

// Building, front to back, so that weights are written once, in place. Each part is added after the one that refers to
// it, and is given the position of that `reference` to fill in.
enum { FLAT_MOST_FIELDS = 7 };

typedef struct {
  Text *out;
  uint32_t layouts[1 << FLAT_MOST_FIELDS]; // the vtable for each set of fields
} FlatBuilder;

// Starts the file, and gives the reference to its root.
uint32_t flat_begin(FlatBuilder *builder, const char identifier[4]);
// `fields` has a bit for each field that is present. All take four bytes, and start as zero.
uint32_t flat_add_table(FlatBuilder *builder, uint32_t reference, uint32_t fields);
static inline uint32_t flat_field(uint32_t table, uint32_t field) { return table + 4 + 4 * field; }
void flat_set(FlatBuilder *builder, uint32_t position, uint32_t value);
// A vector of four-byte numbers or references. Gives the position of the first.
uint32_t flat_add_words(FlatBuilder *builder, uint32_t reference, uint32_t count);
// A vector of bytes, 8-aligned, for the caller to fill before adding anything else.
uint8_t *flat_add_bytes(FlatBuilder *builder, uint32_t reference, uint32_t count);
void flat_add_string(FlatBuilder *builder, uint32_t reference, Str text);
