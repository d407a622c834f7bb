#include "support/memory.h"

#include <stdlib.h>

struct HeapBlock {
  _Alignas(16) HeapBlock *previous;
  HeapBlock *next;
  uint32_t padding; // bytes between malloc's pointer and this header
};

struct ArenaChunk {
  _Alignas(8) ArenaChunk *older;
  size_t size;
};

enum { CHUNK_SIZE = 64 << 10, BLOCK_ALIGNMENT = 16 };

static void unlink_block(Memory *memory, const HeapBlock *header) {
  if (header->previous) header->previous->next = header->next;
  else memory->blocks = header->next;
  if (header->next) header->next->previous = header->previous;
}

void *heap_resize(Memory *memory, void *block, uint64_t size) {
  HeapBlock old = block ? ((HeapBlock *)block)[-1] : (HeapBlock){0};
  char *old_start = block ? (char *)block - sizeof old - old.padding : NULL;
  bool refused = size >= INT32_MAX - 64;
  char *start = refused ? NULL : realloc(old_start, (size_t)size + sizeof old + BLOCK_ALIGNMENT);
  if (!start) {
    memory->on_exhausted(memory);
    __builtin_unreachable();
  }
  if (block) unlink_block(memory, &old);
  uint32_t padding = (uint32_t)(-(uintptr_t)start % BLOCK_ALIGNMENT);
  if (block && padding != old.padding) memmove(start + padding, start + old.padding, (size_t)size + sizeof old);
  HeapBlock *header = (HeapBlock *)(start + padding);
  *header = (HeapBlock){.next = memory->blocks, .padding = padding};
  ASAN_POISON_MEMORY_REGION((char *)(header + 1) + size, BLOCK_ALIGNMENT - padding);
  if (header->next) header->next->previous = header;
  memory->blocks = header;
  return header + 1;
}

void heap_free(Memory *memory, void *block) {
  if (!block) return;
  HeapBlock *header = (HeapBlock *)block - 1;
  unlink_block(memory, header);
  free((char *)header - header->padding);
}

void memory_free_all(Memory *memory) {
  while (memory->blocks) heap_free(memory, memory->blocks + 1);
  *memory = (Memory){.on_exhausted = memory->on_exhausted};
}

void *arena_grow(Memory *memory, Arena *arena, uint64_t size) {
  // A large lasting item gets its own block, so that the rest of the chunk is not wasted.
  if (arena == &memory->lasting && size > CHUNK_SIZE / 8) return heap_alloc(memory, size);
  ArenaChunk *chunk = memory->spare;
  if (chunk && size <= chunk->size) {
    memory->spare = NULL;
  } else {
    uint64_t room = MAX(size, CHUNK_SIZE);
    chunk = heap_alloc(memory, sizeof *chunk + room);
    chunk->size = (size_t)room;
  }
  chunk->older = arena->chunk;
  char *start = (char *)(chunk + 1);
  ASAN_POISON_MEMORY_REGION(start, chunk->size);
  *arena = (Arena){start + size, start + chunk->size, chunk};
  return start;
}

static uint64_t array_bytes(uint64_t count, size_t item_size) {
  return count > UINT32_MAX ? UINT32_MAX : count * item_size;
}

void *arena_zeroed(Memory *memory, Arena *arena, uint64_t count, size_t item_size) {
  uint64_t size = array_bytes(count, item_size);
  uint64_t *words = arena_take(memory, arena, size);
  return memset(words, 0, (size_t)size);
}

void *arena_copy(Memory *memory, Arena *arena, const void *data, size_t size) {
  void *copy = arena_take(memory, arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

void scratch_drop_chunks(Memory *memory, const ArenaChunk *keep) {
  for (ArenaChunk *chunk = memory->scratch.chunk, *older; chunk != keep; chunk = older) {
    older = chunk->older;
    // One chunk stays, so that work which straddles a chunk's end does not allocate each time.
    if (memory->spare || chunk->size > CHUNK_SIZE) heap_free(memory, chunk);
    else memory->spare = chunk;
  }
}

void *list_grow_scratch(Memory *memory, const void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
  *capacity = MAX(4, 2 * count);
  void *grown = arena_take(memory, &memory->scratch, array_bytes(*capacity, item_size));
  return count ? memcpy(grown, items, count * item_size) : grown;
}

void *list_grow_heap(Memory *memory, const void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
  *capacity = MAX(16, 2 * count);
  return heap_resize(memory, (void *)items, array_bytes(*capacity, item_size));
}

void sort_items(Memory *memory, void *items, uint32_t count, size_t item_size,
                int (*compare)(const void *a, const void *b)) {
  if (count < 2) return;
  char *left = items, *right = left + count / 2 * item_size, *end = left + count * item_size;
  sort_items(memory, left, count / 2, item_size, compare);
  sort_items(memory, right, count - count / 2, item_size, compare);
  if (compare(right - item_size, right) <= 0) return;
  Arena mark = scratch_mark(memory);
  char *saved = arena_copy(memory, &memory->scratch, left, right - left), *saved_end = saved + (right - left);
  for (char *out = left; saved < saved_end; out += item_size) {
    char **from = right < end && compare(saved, right) > 0 ? &right : &saved;
    memcpy(out, *from, item_size);
    *from += item_size;
  }
  scratch_release(memory, mark);
}
