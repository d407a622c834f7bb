// All memory of one library call. It is freed whole, so no error path has anything to clean up.
//
// Allocation never returns null: when memory runs out, `on_exhausted` leaves the call.
#pragma once

#include "support/base.h"

// Under AddressSanitizer, a gap follows each item of an arena, and only live items may be touched.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { ARENA_GAP = 32 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { ARENA_GAP = 0 };
#endif

typedef struct HeapBlock HeapBlock;
typedef struct ArenaChunk ArenaChunk;

typedef struct {
  char *next, *end;
  ArenaChunk *chunk;
} Arena;

typedef struct Memory {
  Arena lasting; // lives as long as the call
  Arena scratch; // lives until the enclosing scratch_release
  ArenaChunk *spare;
  HeapBlock *blocks;
  void (*on_exhausted)(struct Memory *memory); // does not return
} Memory;

// Blocks that can grow and be freed early. Contents start undefined; 16-byte aligned.
void *heap_resize(Memory *memory, void *block, uint64_t size);
static inline void *heap_alloc(Memory *memory, uint64_t size) { return heap_resize(memory, NULL, size); }
void heap_free(Memory *memory, void *block);
void memory_free_all(Memory *memory);

void *arena_grow(Memory *memory, Arena *arena, uint64_t size);

// Contents start undefined; 8-byte aligned.
ALWAYS_INLINE void *arena_take(Memory *memory, Arena *arena, uint64_t size) {
  uint64_t room = (size + ARENA_GAP + 7) & ~7ull;
  void *start = arena->next;
  if (UNLIKELY(room >= (uintptr_t)arena->end - (uintptr_t)arena->next)) start = arena_grow(memory, arena, room);
  else arena->next += room;
  ASAN_UNPOISON_MEMORY_REGION(start, size);
  return start;
}

void *arena_zeroed(Memory *memory, Arena *arena, uint64_t count, size_t item_size);
void *arena_copy(Memory *memory, Arena *arena, const void *data, size_t size);

ALWAYS_INLINE Arena scratch_mark(const Memory *memory) { return memory->scratch; }
void scratch_drop_chunks(Memory *memory, const ArenaChunk *keep);
ALWAYS_INLINE void scratch_release(Memory *memory, Arena mark) {
  ASAN_POISON_MEMORY_REGION(mark.next,
                            (uintptr_t)(memory->scratch.chunk == mark.chunk ? memory->scratch.next : mark.end) -
                                (uintptr_t)mark.next);
  if (UNLIKELY(memory->scratch.chunk != mark.chunk)) scratch_drop_chunks(memory, mark.chunk);
  memory->scratch = mark;
}

// A growable array. All zeros is empty. With capacity 0 it is a view, which the first push copies.
#define LIST(Item)                                                                                                     \
  struct {                                                                                                             \
    Item *items;                                                                                                       \
    uint32_t count, capacity;                                                                                          \
  }

void *list_grow_scratch(Memory *memory, const void *items, uint32_t count, uint32_t *capacity, size_t item_size);
void *list_grow_heap(Memory *memory, const void *items, uint32_t count, uint32_t *capacity, size_t item_size);

typedef LIST(char) AnyList;

// Not forced in line: code that is built for size calls it.
static inline void *list_append(void *(*grow)(Memory *, const void *, uint32_t, uint32_t *, size_t), Memory *memory,
                                AnyList *list, size_t item_size) {
  if (UNLIKELY(list->count >= list->capacity))
    list->items = grow(memory, list->items, list->count, &list->capacity, item_size);
  return list->items + item_size * list->count++;
}

#define LIST_PUSH(grow, memory, list, ...)                                                                             \
  do {                                                                                                                 \
    __typeof__(*(list).items) pushed_item = __VA_ARGS__;                                                               \
    *(__typeof__((list).items))list_append(grow, memory, (AnyList *)&(list), sizeof pushed_item) = pushed_item;        \
  } while (0)

// A stable sort. `compare` gets pointers to two items.
void sort_items(Memory *memory, void *items, uint32_t count, size_t item_size,
                int (*compare)(const void *a, const void *b));
