// Hash tables. All zeros is an empty table; storage is on the call's heap.
#pragma once

#include "support/memory.h"

// A set of items that the caller hashes and compares:
//
//   for (TableSlot *slot = table_first(memory, table, hash);; slot = table_next(table, slot)) {
//     if (!slot->item) return table_fill(table, slot, hash, new_item);
//     if (slot->hash == hash && same(slot->item, key)) return slot->item;
//   }
typedef struct {
  uint32_t hash;
  void *item;
} TableSlot;

typedef struct {
  TableSlot *slots;
  uint32_t count, capacity;
} Table;

void table_grow(Memory *memory, Table *table);

ALWAYS_INLINE TableSlot *table_first(Memory *memory, Table *table, uint32_t hash) {
  if (UNLIKELY(table->count * 2 >= table->capacity)) table_grow(memory, table);
  return &table->slots[hash & (table->capacity - 1)];
}
ALWAYS_INLINE TableSlot *table_next(const Table *table, TableSlot *slot) {
  return slot + 1 == table->slots + table->capacity ? table->slots : slot + 1;
}
ALWAYS_INLINE void *table_fill(Table *table, TableSlot *slot, uint32_t hash, void *item) {
  table->count++;
  *slot = (TableSlot){hash, item};
  return item;
}
void table_remove(Table *table, uint32_t hash, const void *item);
void table_free(Memory *memory, Table *table);

// A map from text to pointers. The key's bytes must outlive the map.
typedef struct {
  Str key;
  void *value;
} StrEntry;
// The entry for `key`, added with a null value if it is new. Entries never move.
StrEntry *str_entry(Memory *memory, Table *table, Str key);
void *str_lookup(const Table *table, Str key);

// A map from non-null pointers to pointers.
typedef struct {
  struct PointerEntry {
    const void *key;
    void *value;
  } * entries;
  uint32_t count, capacity;
} PointerMap;

// Null if absent.
void *map_get(const PointerMap *map, const void *key);
void map_put(Memory *memory, PointerMap *map, const void *key, const void *value);
void map_free(Memory *memory, PointerMap *map);
