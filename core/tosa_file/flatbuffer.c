#include "tosa_file/flatbuffer.h"

FlatReader flat_reader(const void *bytes, uint32_t size) { return (FlatReader){bytes, size, 8ull * size + (16 << 20)}; }

static bool holds(FlatReader *file, uint64_t start, uint64_t size) {
  file->is_corrupt |= start > file->size || size > file->size - start || size > file->allowance;
  if (!file->is_corrupt) file->allowance -= size;
  return !file->is_corrupt;
}

static uint64_t load(FlatReader *file, uint64_t position, uint32_t size) {
  uint64_t value = 0;
  if (holds(file, position, size)) memcpy(&value, file->bytes + position, size);
  return value;
}

// Where the reference at `position` points. Tables and vectors both start with four bytes.
static uint32_t follow(FlatReader *file, uint32_t position) {
  uint64_t distance = load(file, position, 4);
  file->is_corrupt |= distance < 4;
  return holds(file, position + distance, 4) ? position + (uint32_t)distance : 0;
}

static uint32_t field_position(FlatReader *file, uint32_t table, uint32_t field) {
  if (!table) return 0;
  uint64_t layout = table - (int64_t)(int32_t)load(file, table, 4), entry = 4 + 2 * field;
  uint32_t offset = entry + 2 <= load(file, layout, 2) ? (uint32_t)load(file, layout + entry, 2) : 0;
  return offset ? table + offset : 0;
}

static FlatVector vector_at(FlatReader *file, uint32_t position, uint32_t item_size) {
  uint64_t count = position ? load(file, position, 4) : 0;
  return count && holds(file, position + 4, count * item_size) ? (FlatVector){position + 4, (uint32_t)count}
                                                               : (FlatVector){0};
}

static Str bytes_of(const FlatReader *file, FlatVector vector) {
  return (Str){(const char *)file->bytes + vector.start, vector.count};
}

uint32_t flat_root(FlatReader *file) { return follow(file, 0); }

uint64_t flat_number(FlatReader *file, uint32_t table, uint32_t field, uint32_t size, uint64_t initial) {
  uint32_t position = field_position(file, table, field);
  return position ? load(file, position, size) : initial;
}

uint32_t flat_table(FlatReader *file, uint32_t table, uint32_t field) {
  uint32_t position = field_position(file, table, field);
  return position ? follow(file, position) : 0;
}

FlatVector flat_vector(FlatReader *file, uint32_t table, uint32_t field, uint32_t item_size) {
  return vector_at(file, flat_table(file, table, field), item_size);
}

Str flat_bytes(FlatReader *file, uint32_t table, uint32_t field) {
  return bytes_of(file, flat_vector(file, table, field, 1));
}

Str flat_outside(FlatReader *file, uint64_t offset, uint64_t size) {
  return bytes_of(file, holds(file, offset, size) ? (FlatVector){(uint32_t)offset, (uint32_t)size} : (FlatVector){0});
}

uint32_t flat_table_at(FlatReader *file, FlatVector tables, uint32_t index) {
  return index < tables.count ? follow(file, tables.start + 4 * index) : 0;
}

Str flat_string_at(FlatReader *file, FlatVector strings, uint32_t index) {
  return bytes_of(file, vector_at(file, flat_table_at(file, strings, index), 1));
}

int32_t flat_int_at(const FlatReader *file, FlatVector ints, uint32_t index) {
  int32_t value;
  memcpy(&value, file->bytes + ints.start + 4 * index, sizeof value);
  return value;
}

// Pads until the position after `header` bytes is aligned, then adds the header, zeroed, and points `reference` at it.
static uint32_t add_part(FlatBuilder *builder, uint32_t reference, uint32_t header, uint32_t alignment) {
  Text *out = builder->out;
  text_repeat(out, 0, -(out->size + header) % alignment);
  uint32_t position = out->size;
  text_repeat(out, 0, header);
  flat_set(builder, reference, position - reference);
  return position;
}

uint32_t flat_begin(FlatBuilder *builder, const char identifier[4]) {
  text_repeat(builder->out, 0, 4);
  text_str(builder->out, (Str){identifier, 4});
  return 0;
}

void flat_set(FlatBuilder *builder, uint32_t position, uint32_t value) {
  memcpy(builder->out->data + position, &value, sizeof value);
}

uint32_t flat_add_table(FlatBuilder *builder, uint32_t reference, uint32_t fields) {
  uint32_t count = fields ? 32 - __builtin_clz(fields) : 0, size = flat_field(0, count);
  if (!builder->layouts[fields]) {
    uint16_t layout[2 + FLAT_MOST_FIELDS] = {4 + 2 * count, size};
    for (uint32_t i = 0; i < count; i++) layout[2 + i] = fields >> i & 1 ? flat_field(0, i) : 0;
    text_repeat(builder->out, 0, builder->out->size % 2);
    builder->layouts[fields] = builder->out->size;
    text_str(builder->out, (Str){(const char *)layout, layout[0]});
  }
  uint32_t table = add_part(builder, reference, size, 4);
  flat_set(builder, table, table - builder->layouts[fields]);
  return table;
}

uint32_t flat_add_words(FlatBuilder *builder, uint32_t reference, uint32_t count) {
  uint32_t vector = add_part(builder, reference, 4 + 4 * count, 4);
  flat_set(builder, vector, count);
  return vector + 4;
}

uint8_t *flat_add_bytes(FlatBuilder *builder, uint32_t reference, uint32_t count) {
  flat_set(builder, add_part(builder, reference, 4, 8), count);
  uint8_t *bytes = (uint8_t *)text_reserve(builder->out, count);
  builder->out->size += count;
  return bytes;
}

void flat_add_string(FlatBuilder *builder, uint32_t reference, Str text) {
  flat_set(builder, add_part(builder, reference, 4, 4), text.size);
  text_str(builder->out, text);
  text_char(builder->out, 0);
}
