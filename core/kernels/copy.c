// Strided copies.
#include "kernels/array.h"
#include "kernels/simd.h"

// An array has fewer than 2^64 elements, so it has no more axes than this that are longer than 1.
enum { MAX_AXES = 64 };
// A transpose goes in strips this many elements wide, which keeps the lines that it reads in the cache.
enum { STRIP = 16 };
// From here on, a call of memcpy is worth its price.
enum { LONG_RUN_BYTES = 512 };

// Strides here count bytes.
typedef struct {
  size_t size;
  ptrdiff_t to, from;
} Axis;

void row_major_strides(Ints shape, int64_t *strides) {
  uint64_t stride = 1;
  for (uint32_t i = shape.count; i-- > 0; stride *= (uint64_t)shape.items[i]) strides[i] = (int64_t)stride;
}

ALWAYS_INLINE void copy_each_of_size(char *to, const char *from, const Axis *axis, uint32_t size) {
  ptrdiff_t target = 0, source = 0, to_step = axis->to, from_step = axis->from;
  AS_WRITTEN for (size_t left = axis->size; left; left--, target += to_step, source += from_step) {
    memcpy(to + target, from + source, size);
  }
}

static void copy_each(char *to, const char *from, const Axis *axis, uint32_t size) {
  switch (size) {
  case 1: return copy_each_of_size(to, from, axis, 1);
  case 2: return copy_each_of_size(to, from, axis, 2);
  case 4: return copy_each_of_size(to, from, axis, 4);
  case 8: return copy_each_of_size(to, from, axis, 8);
  default: return copy_each_of_size(to, from, axis, size);
  }
}

// `count` is at least 16 bytes. The last vector may overlap the one before.
static void copy_bytes(char *to, const char *from, size_t count) {
  if (count >= LONG_RUN_BYTES) return (void)memcpy(to, from, count);
  AS_WRITTEN for (size_t at = 0; at < count; at += 16) {
    size_t start = MIN(at, count - 16);
    *(U8x16 *)(to + start) = *(const U8x16 *)(from + start);
  }
}

void fill_elements(void *to, const void *element, uint32_t size, size_t count) {
  size_t bytes = count * size;
  if (bytes < 16 || size > 16 || (size & (size - 1))) return copy_each(to, element, &(Axis){count, size, 0}, size);
  uint64_t word = 0;
  if (size == 1) word = *(const uint8_t *)element * 0x0101010101010101u;
  else if (size == 2) word = *(const uint16_t *)memcpy(&word, element, 2) * 0x0001000100010001u;
  else if (size == 4) word = *(const uint32_t *)memcpy(&word, element, 4) * 0x0000000100000001u;
  else memcpy(&word, element, 8);
  U64x2 pattern = {word, word};
  if (size == 16) pattern = *(const U64x2 *)element;
  U64x2 *at = to, *last = (U64x2 *)((char *)to + bytes - 16);
  AS_WRITTEN for (size_t left = bytes / 64; left; left--, at += 4) at[0] = at[1] = at[2] = at[3] = pattern;
  AS_WRITTEN for (size_t left = bytes % 64 / 16; left; left--) *at++ = pattern;
  *last = pattern;
}

static void copy_row(char *to, const char *from, const Axis *axis, uint32_t size) {
  bool is_dense = axis->to == (ptrdiff_t)size && axis->size * size >= 16;
  if (is_dense && axis->from == axis->to) copy_bytes(to, from, axis->size * size);
  else if (is_dense && !axis->from) fill_elements(to, from, size, axis->size);
  else copy_each(to, from, axis, size);
}

// Four rows of 4-byte elements that are dense in the target, from as many columns that are dense in the source.
static void transpose_four(char *to, ptrdiff_t to_step, const char *from, ptrdiff_t from_step, size_t count) {
  AS_WRITTEN for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i += 4) {
    const char *source = from + i * from_step;
    U32x4 a = *(const U32x4 *)source, b = *(const U32x4 *)(source + from_step);
    U32x4 c = *(const U32x4 *)(source + 2 * from_step), d = *(const U32x4 *)(source + 3 * from_step);
    U32x4 low_ac = zip_low_32(a, c), low_bd = zip_low_32(b, d), high_ac = zip_high_32(a, c),
          high_bd = zip_high_32(b, d);
    *(U32x4 *)(to + 4 * i) = zip_low_32(low_ac, low_bd);
    *(U32x4 *)(to + 4 * i + to_step) = zip_high_32(low_ac, low_bd);
    *(U32x4 *)(to + 4 * i + 2 * to_step) = zip_low_32(high_ac, high_bd);
    *(U32x4 *)(to + 4 * i + 3 * to_step) = zip_high_32(high_ac, high_bd);
  }
}

static void copy_rows(char *to, const char *from, const Axis *rows, const Axis *row, uint32_t size) {
  ptrdiff_t i = 0, count = (ptrdiff_t)rows->size;
  if (size == 4 && row->to == 4 && rows->from == 4 && row->size % 4 == 0)
    for (; i + 4 <= count; i += 4) transpose_four(to + i * rows->to, rows->to, from + 4 * i, row->from, row->size);
  for (; i < count; i++) copy_row(to + i * rows->to, from + i * rows->from, row, size);
}

static bool is_scattered(const Axis *axis, uint32_t size) { return axis->from > 4 * (ptrdiff_t)size; }

// `axes` runs from the innermost to the one at `level`.
static void copy_axes(char *to, const char *from, const Axis *axes, uint32_t level, uint32_t size) {
  const Axis *axis = &axes[level];
  if (level > 1) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)axis->size; i++)
      copy_axes(to + i * axis->to, from + i * axis->from, axes, level - 1, size);
  } else if (is_scattered(axes, size) && !is_scattered(axis, size)) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)axes->size; i += STRIP) {
      Axis strip = {MIN(STRIP, axes->size - (size_t)i), axes->to, axes->from};
      copy_rows(to + i * axes->to, from + i * axes->from, axis, &strip, size);
    }
  } else {
    copy_rows(to, from, axis, axes, size);
  }
}

static void swap_axes(Axis *a, Axis *b) {
  Axis first = *a;
  *a = *b;
  *b = first;
}

void copy_strided(void *to, const int64_t *to_strides, const void *from, const int64_t *from_strides, Ints shape,
                  uint32_t size) {
  for (uint32_t i = 0; i < shape.count; i++)
    if (shape.items[i] <= 0) return;
  Axis axes[MAX_AXES];
  uint32_t count = 0;
  uint64_t dense = 1;
  for (uint32_t i = shape.count; i-- > 0 && count < MAX_AXES; dense *= (uint64_t)shape.items[i]) {
    if (shape.items[i] == 1) continue;
    Axis axis = {(size_t)shape.items[i], (ptrdiff_t)((to_strides ? (uint64_t)to_strides[i] : dense) * size),
                 (ptrdiff_t)((from_strides ? (uint64_t)from_strides[i] : dense) * size)};
    Axis *inner = count ? &axes[count - 1] : NULL;
    if (inner && axis.to == inner->to * (int64_t)inner->size && axis.from == inner->from * (int64_t)inner->size)
      inner->size *= axis.size;
    else axes[count++] = axis;
  }
  while (count < 2) axes[count++] = (Axis){1, size, size};
  // Where the target's elements are distinct, any order will do: so pair the rows with the source's dense axis.
  for (uint32_t i = 2; i < count && !to_strides; i++)
    if (axes[i].from == (ptrdiff_t)size && is_scattered(axes, size)) swap_axes(&axes[1], &axes[i]);
  if (axes[0].size < 4 && axes[1].size > 16 && !to_strides) swap_axes(&axes[0], &axes[1]);
  copy_axes(to, from, axes, count - 1, size);
}
