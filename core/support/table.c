#include "support/table.h"

static void *zeroed_slots(Memory *memory, uint32_t capacity, size_t slot_size) {
  return memset(heap_alloc(memory, (uint64_t)capacity * slot_size), 0, capacity * slot_size);
}

void table_grow(Memory *memory, Table *table) {
  Table grown = {.count = table->count, .capacity = MAX(64, table->capacity * 2)};
  grown.slots = zeroed_slots(memory, grown.capacity, sizeof(TableSlot));
  for (uint32_t i = 0; i < table->capacity; i++) {
    if (!table->slots[i].item) continue;
    TableSlot *slot = &grown.slots[table->slots[i].hash & (grown.capacity - 1)];
    while (slot->item) slot = table_next(&grown, slot);
    *slot = table->slots[i];
  }
  heap_free(memory, table->slots);
  *table = grown;
}

void table_remove(Table *table, uint32_t hash, const void *item) {
  uint32_t mask = table->capacity - 1, hole = hash & mask;
  while (table->slots[hole].item != item) hole = (hole + 1) & mask;
  // Later items of the run move up, unless that would put them before their home slot.
  for (uint32_t at = (hole + 1) & mask; table->slots[at].item; at = (at + 1) & mask) {
    if (((at - table->slots[at].hash) & mask) < ((at - hole) & mask)) continue;
    table->slots[hole] = table->slots[at];
    hole = at;
  }
  table->slots[hole].item = NULL;
  table->count--;
}

void table_free(Memory *memory, Table *table) {
  heap_free(memory, table->slots);
  *table = (Table){0};
}

ALWAYS_INLINE TableSlot *find_text(const Table *table, TableSlot *slot, uint32_t hash, Str key) {
  while (slot->item && !(slot->hash == hash && str_equal(((StrEntry *)slot->item)->key, key)))
    slot = table_next(table, slot);
  return slot;
}

StrEntry *str_entry(Memory *memory, Table *table, Str key) {
  uint32_t hash = hash_bytes(key.data, key.size);
  TableSlot *slot = find_text(table, table_first(memory, table, hash), hash, key);
  if (slot->item) return slot->item;
  StrEntry *entry = arena_take(memory, &memory->lasting, sizeof *entry);
  *entry = (StrEntry){key, NULL};
  return table_fill(table, slot, hash, entry);
}

void *str_lookup(const Table *table, Str key) {
  if (!table->count) return NULL;
  uint32_t hash = hash_bytes(key.data, key.size);
  const StrEntry *entry = find_text(table, &table->slots[hash & (table->capacity - 1)], hash, key)->item;
  return entry ? entry->value : NULL;
}

static struct PointerEntry *find_pointer(const PointerMap *map, const void *key) {
  uint32_t mask = map->capacity - 1, at = hash_pointer(0, key) & mask;
  while (map->entries[at].key && map->entries[at].key != key) at = (at + 1) & mask;
  return &map->entries[at];
}

void *map_get(const PointerMap *map, const void *key) { return map->count ? find_pointer(map, key)->value : NULL; }

void map_put(Memory *memory, PointerMap *map, const void *key, const void *value) {
  if (map->count * 2 >= map->capacity) {
    PointerMap grown = {.count = map->count, .capacity = MAX(16, map->capacity * 2)};
    grown.entries = zeroed_slots(memory, grown.capacity, sizeof *grown.entries);
    for (uint32_t i = 0; i < map->capacity; i++)
      if (map->entries[i].key) *find_pointer(&grown, map->entries[i].key) = map->entries[i];
    heap_free(memory, map->entries);
    *map = grown;
  }
  struct PointerEntry *entry = find_pointer(map, key);
  map->count += !entry->key;
  *entry = (struct PointerEntry){key, (void *)value};
}

void map_free(Memory *memory, PointerMap *map) {
  heap_free(memory, map->entries);
  *map = (PointerMap){0};
}
