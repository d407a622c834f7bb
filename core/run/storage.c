// The interpreter's memory: blocks recycled by size, and the lifetimes of datums.
#include "run/machine.h"

enum { SMALLEST_BLOCK = 32, LARGEST_BLOCK = SMALLEST_BLOCK << (SIZE_CLASS_COUNT - 1), CHUNK_SIZE = 64 << 10 };

// The sanitizer sees only blocks that come straight from the heap.
#ifdef __SANITIZE_ADDRESS__
enum { LARGEST_RECYCLED = 0 };
#else
enum { LARGEST_RECYCLED = LARGEST_BLOCK };
#endif

static void *carve(Interpreter *in, uint64_t size) {
  size = (size + 15) & ~15ull;
  if (size >= (uintptr_t)in->chunk_end - (uintptr_t)in->chunk_next) {
    char *chunk = heap_alloc(&in->ctx->memory, MAX(size, CHUNK_SIZE));
    HEAP_PUSH(in->ctx, in->chunks, chunk);
    if (size >= CHUNK_SIZE) return chunk;
    in->chunk_next = chunk;
    in->chunk_end = chunk + CHUNK_SIZE;
  }
  in->chunk_next += size;
  return in->chunk_next - size;
}

void *run_lasting(Interpreter *in, uint64_t count, size_t item_size) {
  return memset(carve(in, count * item_size), 0, (size_t)count * item_size);
}

ALWAYS_INLINE uint32_t size_class(uint32_t size) { return 27 - __builtin_clz((size - 1) | (SMALLEST_BLOCK - 1)); }

void *take_block(Interpreter *in, uint64_t size) {
  in->live_bytes += size;
  if (!size || size > LARGEST_RECYCLED) return heap_alloc(&in->ctx->memory, size);
  uint32_t class = size_class((uint32_t)size);
  void **block = in->free_blocks[class];
  if (!block) return carve(in, SMALLEST_BLOCK << class);
  in->free_blocks[class] = *block;
  return block;
}

void return_block(Interpreter *in, void *block, uint64_t size) {
  in->live_bytes -= size;
  if (!size || size > LARGEST_RECYCLED) return heap_free(&in->ctx->memory, block);
  void **list = &in->free_blocks[size_class((uint32_t)size)];
  *(void **)block = *list;
  *list = block;
}

uint8_t *buffer_poison(Interpreter *in, const Datum *array) {
  Buffer *buffer = array->buffer;
  size_t count = (size_t)(buffer->size / array->size);
  if (!buffer->poison) buffer->poison = memset(take_block(in, count), 0, count);
  return buffer->poison;
}

void drop_poison(Interpreter *in, const Datum *array) {
  Buffer *buffer = array->buffer;
  if (buffer->poison) return_block(in, buffer->poison, buffer->size / array->size);
  buffer->poison = NULL;
}

// The shape and strides, or the members, follow the datum in its block.
static size_t datum_bytes(uint32_t rank, uint32_t members) {
  return sizeof(Datum) + 2 * sizeof(int64_t) * rank + sizeof(Datum *) * members;
}

// Loops make and drop scalars all the time, so these are kept whole, chained through their bytes.
static bool keep_spare_scalar(Interpreter *in, Datum *datum) {
  Buffer *buffer = datum->buffer;
  if (!LARGEST_RECYCLED || datum->kind != DATUM_ARRAY || datum->shape.count || buffer->references != 1 ||
      buffer->poison || buffer->kind != BUFFER_VALUE || datum->data != (char *)buffer->small || datum->offset)
    return false;
  *(Datum **)datum->data = in->spare_scalars;
  in->spare_scalars = datum;
  return true;
}

void destroy_datum(Interpreter *in, Datum *datum) {
  if (keep_spare_scalar(in, datum)) return;
  for (uint32_t i = 0; i < datum->members.count; i++) release(in, datum->members.items[i]);
  if (datum->buffer && !--datum->buffer->references) {
    drop_poison(in, datum);
    if (!datum->buffer->is_borrowed && datum->buffer->size > sizeof datum->buffer->small)
      return_block(in, datum->buffer->bytes, datum->buffer->size);
    return_block(in, datum->buffer, sizeof(Buffer));
  }
  return_block(in, datum, datum_bytes(datum->shape.count, datum->members.count));
}

Datum *as_temporary(Interpreter *in, Datum *datum) {
  HEAP_PUSH(in->ctx, in->temporaries, datum);
  return datum;
}

Temporaries open_temporaries(Interpreter *in) {
  return (Temporaries){in->temporaries.count, scratch_mark(&in->ctx->memory)};
}

void close_temporaries(Interpreter *in, Temporaries scope) {
  while (in->temporaries.count > scope.temporaries) release(in, in->temporaries.items[--in->temporaries.count]);
  scratch_release(&in->ctx->memory, scope.scratch);
}

Datum *allocate_scalar(Interpreter *in, Type element, uint32_t size) {
  Datum *spare = in->spare_scalars;
  if (spare && size <= sizeof spare->buffer->small) {
    in->spare_scalars = *(Datum **)spare->data;
    spare->references = 1;
    spare->element = element;
    spare->buffer->size = spare->size = size;
    return spare;
  }
  Buffer *buffer = take_block(in, sizeof *buffer);
  *buffer = (Buffer){.size = size, .references = 1};
  buffer->bytes = size > sizeof buffer->small ? take_block(in, size) : (char *)buffer->small;
  Datum *scalar = take_block(in, sizeof *scalar);
  *scalar = (Datum){.references = 1,
                    .is_dense = true,
                    .size = size,
                    .element = element,
                    .count = 1,
                    .data = buffer->bytes,
                    .buffer = buffer};
  return scalar;
}

Datum *make_view(Interpreter *in, const Datum *source, int64_t offset, Ints shape, const int64_t *strides) {
  uint32_t rank = shape.count;
  Datum *view = take_block(in, datum_bytes(rank, 0));
  int64_t *own_shape = (int64_t *)(view + 1), *own_strides = own_shape + rank;
  uint64_t count = 1;
  bool is_dense = true;
  for (uint32_t i = rank; i--;) {
    own_shape[i] = shape.items[i];
    own_strides[i] = strides ? strides[i] : (int64_t)count;
    is_dense &= shape.items[i] == 1 || own_strides[i] == (int64_t)count;
    count *= (uint64_t)shape.items[i];
  }
  // Unsigned, since a memref may point anywhere until it is accessed.
  uintptr_t base = (uintptr_t)source->data - (uintptr_t)source->offset * source->size;
  *view = (Datum){.references = 1,
                  .kind = source->kind,
                  .is_dense = is_dense || !count,
                  .size = source->size,
                  .element = source->element,
                  .shape = {own_shape, rank},
                  .strides = {own_strides, rank},
                  .count = (int64_t)count,
                  .offset = offset,
                  .data = (char *)(base + (uintptr_t)offset * source->size),
                  .buffer = source->buffer};
  view->buffer->references++;
  return as_temporary(in, view);
}

Datum *new_tuple(Interpreter *in, Datums members) {
  for (uint32_t i = 0; i < members.count; i++)
    if (!members.items[i]) return NULL;
  Datum *tuple = take_block(in, datum_bytes(0, members.count));
  *tuple = (Datum){.references = 1, .kind = DATUM_TUPLE, .members = {(Datum **)(tuple + 1), members.count}};
  for (uint32_t i = 0; i < members.count; i++) tuple->members.items[i] = retain(members.items[i]);
  return as_temporary(in, tuple);
}

// The entries of a list's storage past its count are null.
void reserve_carried(Interpreter *in, Carried *values, uint32_t count) {
  if (count <= values->capacity) return;
  uint32_t capacity = MAX(count + 1, 2 * values->capacity);
  Datum **items = take_block(in, capacity * sizeof(Datum *));
  for (uint32_t i = 0; i < capacity; i++) {
    items[i] = i < values->count ? values->items[i] : NULL;
    if (items[i]) values->items[i] = NULL;
  }
  *values = (Carried){items, values->count, capacity};
  HEAP_PUSH(in->ctx, in->carried, *values);
}

void release_carried_lists(Interpreter *in, uint32_t count) {
  while (in->carried.count > count) {
    Carried list = in->carried.items[--in->carried.count];
    for (uint32_t i = 0; i < list.capacity; i++) release(in, list.items[i]);
    return_block(in, list.items, list.capacity * sizeof(Datum *));
  }
}

bool carry(Interpreter *in, Carried *values, Datum *value) {
  if (!value) return false;
  reserve_carried(in, values, values->count + 1);
  values->items[values->count++] = retain(value);
  return true;
}

// Giving the newest list's storage back lets a loop start a new list each round.
void drop_carried(Interpreter *in, Carried *values) {
  if (values->items && in->carried.items[in->carried.count - 1].items == values->items) {
    release_carried_lists(in, in->carried.count - 1);
    *values = (Carried){0};
  }
  for (; values->count; values->items[values->count] = NULL) release(in, values->items[--values->count]);
}

Datum *take_first(Interpreter *in, Carried *values) {
  if (!values->count) {
    unsupported(in, "its region gave too few values");
    return NULL;
  }
  Datum *first = values->items[0];
  values->count--;
  for (uint32_t i = 0; i < values->count; i++) values->items[i] = values->items[i + 1];
  values->items[values->count] = NULL;
  if (!values->count) drop_carried(in, values);
  return as_temporary(in, first);
}
