// The one matrix product. Blocks of both factors are packed, whatever their layout, and multiplied a tile of the
// result at a time. Each sum runs in order and each product is rounded, so blocking does not change a bit.
#include "kernels/matmul.h"
#include "kernels/bf16.h"

// A tile is TILE_ROWS by two vectors: with the two of the right factor and one of the left, that fills the registers.
enum { TILE_ROWS = 5, TILE_BYTES = 32, BLOCK_DEPTH = MAX_POINTS, BLOCK_ROW_BYTES = 1024 };

typedef struct {
  _Alignas(16) U8x16 rows[TILE_ROWS][2];
} Tile;

// `left` is [TILE_ROWS][BLOCK_DEPTH] elements and `right` is [depth][2] vectors.
typedef void TileKernel(Tile *tile, const void *left, const void *right, uint32_t depth);

ALWAYS_INLINE F32x4 as_bf16(F32x4 x) { return (F32x4)(bf16_round(x) & 0xFFFF0000); }

// Adding 2^13 times the leading power of two pushes out the bits that f16 lacks. Scaling up makes an overflow infinite.
ALWAYS_INLINE F32x4 as_f16(F32x4 x) {
  F32x4 power = greater_f32((F32x4)((U32x4)x & 0x7F800000), SPLAT(F32x4, 0x1p-14f));
  F32x4 rounder = lesser_f32(power, SPLAT(F32x4, 0x1p16f)) * 0x1p13f, size = (F32x4)((U32x4)x & 0x7FFFFFFF);
  return (F32x4)((U32x4)(((size + rounder) - rounder) * 0x1p112f * 0x1p-112f) | ((U32x4)x & 0x80000000));
}

#define EACH_ROW _Pragma("GCC unroll 8") for (uint32_t row = 0; row < TILE_ROWS; row++)
#define TILE_KERNEL(name, Vector, Lane)                                                                                \
  static void name(Tile *tile, const void *left, const void *right, uint32_t depth) {                                  \
    Vector low[TILE_ROWS], high[TILE_ROWS];                                                                            \
    EACH_ROW low[row] = (Vector)tile->rows[row][0], high[row] = (Vector)tile->rows[row][1];                            \
    const Lane *a = left;                                                                                              \
    AS_WRITTEN for (const Vector *b = right, *end = b + 2 * depth; b != end; a++, b += 2) {                            \
      EACH_ROW low[row] += a[row * BLOCK_DEPTH] * b[0], high[row] += a[row * BLOCK_DEPTH] * b[1];                      \
    }                                                                                                                  \
    EACH_ROW tile->rows[row][0] = (U8x16)low[row], tile->rows[row][1] = (U8x16)high[row];                              \
  }
TILE_KERNEL(multiply_tile_f32, F32x4, float)
TILE_KERNEL(multiply_tile_f64, F64x2, double)
TILE_KERNEL(multiply_tile_i32, U32x4, uint32_t)
TILE_KERNEL(multiply_tile_i64, U64x2, uint64_t)

// Rounding takes so long that the sums may as well stay in memory.
#define ROUNDING_TILE_KERNEL(name, rounded)                                                                            \
  static void name(Tile *tile, const void *left, const void *right, uint32_t depth) {                                  \
    const float *a = left;                                                                                             \
    AS_WRITTEN for (const F32x4 *b = right, *end = b + 2 * depth; b != end; a++, b += 2) {                             \
      F32x4 low = b[0], high = b[1];                                                                                   \
      AS_WRITTEN for (uint32_t row = 0; row < TILE_ROWS; row++) {                                                      \
        F32x4 *sums = (F32x4 *)tile->rows[row], factor = SPLAT(F32x4, a[row * BLOCK_DEPTH]);                           \
        sums[0] = rounded(sums[0] + rounded(factor * low)), sums[1] = rounded(sums[1] + rounded(factor * high));       \
      }                                                                                                                \
    }                                                                                                                  \
  }
ROUNDING_TILE_KERNEL(multiply_tile_bf16, as_bf16)
ROUNDING_TILE_KERNEL(multiply_tile_f16, as_f16)

static TileKernel *tile_kernel(const Nest *nest) {
  if (nest->format != FLOAT_F32) return nest->format == FLOAT_BF16 ? multiply_tile_bf16 : multiply_tile_f16;
  if (nest->size == 8) return nest->is_float ? multiply_tile_f64 : multiply_tile_i64;
  return nest->is_float ? multiply_tile_f32 : multiply_tile_i32;
}

ALWAYS_INLINE U8x16 with_plain_nans(const Nest *nest, U8x16 sums) {
  if (!nest->is_float) return sums;
  if (nest->size == 4) return PICK(NAN_LANES((F32x4)sums), (U8x16)SPLAT(U32x4, 0x7FC00000), sums);
  return PICK(NAN_LANES((F64x2)sums), (U8x16)SPLAT(U64x2, 0x7FF8000000000000), sums);
}

ALWAYS_INLINE void move_lane(char *to, const char *from, uint32_t size) {
  if (size == 4) memcpy(to, from, 4);
  else memcpy(to, from, 8);
}

static void gather_lanes(void *to, const char *from, const ptrdiff_t *offsets, uint32_t count, uint32_t size) {
  AS_WRITTEN for (uint32_t i = 0; i < count; i++) move_lane((char *)to + i * size, from + offsets[i], size);
}

static void scatter_lanes(char *to, const void *from, const ptrdiff_t *offsets, uint32_t count, uint32_t size) {
  AS_WRITTEN for (uint32_t i = 0; i < count; i++) move_lane(to + offsets[i], (const char *)from + i * size, size);
}

// One block of the product, and its packed factors.
typedef struct {
  Nest nest;
  TileKernel *kernel;
  uint32_t tile_columns;
  Points rows, columns, depth;
  bool is_left_dense; // along the depth, within each vector
  bool is_out_dense[BLOCK_ROW_BYTES / TILE_BYTES];
  _Alignas(16) U8x16 left[TILE_ROWS * BLOCK_DEPTH * 8 / 16];
  U8x16 *right; // [tiles][depth][2]
} Product;

static bool is_dense_in_vectors(const ptrdiff_t *offsets, uint32_t count, uint32_t size) {
  for (uint32_t k = 0, lanes = 16 / size; k + lanes <= count; k += lanes)
    if (!is_progression(offsets + k, lanes, size)) return false;
  return true;
}

// A tile that is short of rows repeats its last.
static void pack_left(Product *p, const char *lhs, uint32_t first_row, uint32_t row_count) {
  uint32_t size = p->nest.size, depth = p->depth.count, lanes = 16 / size;
  const ptrdiff_t *offsets = p->depth.lhs;
  AS_WRITTEN for (uint32_t row = 0; row < TILE_ROWS; row++) {
    const char *from = lhs + p->rows.lhs[first_row + MIN(row, row_count - 1)];
    U8x16 *to = p->left + row * BLOCK_DEPTH * size / 16;
    uint32_t k = 0;
    if (p->is_left_dense) AS_WRITTEN for (; k + lanes <= depth; k += lanes) *to++ = *(const U8x16 *)(from + offsets[k]);
    if (k < depth) gather_lanes(to, from, offsets + k, depth - k, size);
  }
}

static void pack_right(Product *p, const char *rhs) {
  uint32_t size = p->nest.size, depth = p->depth.count;
  U8x16 *to = p->right;
  for (uint32_t first = 0; first < p->columns.count; first += p->tile_columns) {
    uint32_t count = MIN(p->tile_columns, p->columns.count - first);
    const ptrdiff_t *offsets = p->columns.rhs + first;
    bool is_dense = count == p->tile_columns && is_progression(offsets, count, size);
    AS_WRITTEN for (uint32_t k = 0; k < depth; k++, to += 2) {
      const char *from = rhs + p->depth.rhs[k];
      if (is_dense) {
        to[0] = *(const U8x16 *)(from + offsets[0]), to[1] = *(const U8x16 *)(from + offsets[0] + 16);
      } else {
        to[0] = to[1] = (U8x16){0};
        gather_lanes(to, from, offsets, count, size);
      }
    }
    p->is_out_dense[first / p->tile_columns] =
        count == p->tile_columns && is_progression(p->columns.out + first, count, size);
  }
}

static void multiply_rows(Product *p, char *out, const ptrdiff_t *row_offsets, uint32_t row_count, bool adds) {
  uint32_t size = p->nest.size;
  for (uint32_t first = 0, index = 0; first < p->columns.count; first += p->tile_columns, index++) {
    uint32_t count = MIN(p->tile_columns, p->columns.count - first);
    const ptrdiff_t *offsets = p->columns.out + first;
    bool is_dense = p->is_out_dense[index];
    Tile tile;
    EACH_ROW tile.rows[row][0] = tile.rows[row][1] = (U8x16){0};
    AS_WRITTEN for (uint32_t row = 0; adds && row < row_count; row++) {
      const U8x16 *from = (const U8x16 *)(out + row_offsets[row] + offsets[0]);
      if (is_dense) tile.rows[row][0] = from[0], tile.rows[row][1] = from[1];
      else gather_lanes(tile.rows[row], out + row_offsets[row], offsets, count, size);
    }
    p->kernel(&tile, p->left, p->right + 2 * index * p->depth.count, p->depth.count);
    AS_WRITTEN for (uint32_t row = 0; row < row_count; row++) {
      U8x16 *to = is_dense ? (U8x16 *)(out + row_offsets[row] + offsets[0]) : tile.rows[row];
      to[0] = with_plain_nans(&p->nest, tile.rows[row][0]), to[1] = with_plain_nans(&p->nest, tile.rows[row][1]);
      if (!is_dense) scatter_lanes(out + row_offsets[row], to, offsets, count, size);
    }
  }
}

static void multiply_blocks(Product *p, ContractionLoops rows, ContractionLoops columns, const char *lhs,
                            const char *rhs, char *out) {
  uint32_t size = p->nest.size;
  for (uint64_t j = 0; list_points(&p->columns, columns, size, j, BLOCK_ROW_BYTES / size); j += p->columns.count) {
    for (uint64_t k = 0; list_points(&p->depth, p->nest.summed, size, k, BLOCK_DEPTH); k += p->depth.count) {
      p->is_left_dense = is_dense_in_vectors(p->depth.lhs, p->depth.count, size);
      pack_right(p, rhs);
      for (uint64_t i = 0; list_points(&p->rows, rows, size, i, MAX_POINTS / TILE_ROWS * TILE_ROWS); i += p->rows.count)
        for (uint32_t row = 0; row < p->rows.count; row += TILE_ROWS) {
          uint32_t count = MIN(TILE_ROWS, p->rows.count - row);
          pack_left(p, lhs, row, count);
          multiply_rows(p, out, p->rows.out + row, count, k || p->nest.adds_to_out);
        }
    }
  }
}

ALWAYS_INLINE U32x4 add_product(bool is_float, U32x4 sums, U32x4 a, U32x4 b) {
  if (is_float) return (U32x4)((F32x4)sums + (F32x4)a * (F32x4)b);
  return sums + a * b;
}

// Each point of `lanes` starts eight elements that are dense in all three arrays.
ALWAYS_INLINE void sum_dense(const Nest *nest, const Points *lanes, const Points *depth, bool adds, bool is_float) {
  AS_WRITTEN for (uint32_t i = 0; i < lanes->count; i++) {
    const char *lhs = nest->lhs + lanes->lhs[i], *rhs = nest->rhs + lanes->rhs[i];
    U32x4 *out = (U32x4 *)(nest->out + lanes->out[i]), low = {0}, high = {0};
    if (adds) low = out[0], high = out[1];
    AS_WRITTEN for (uint32_t k = 0; k < depth->count; k++) {
      const U32x4 *a = (const U32x4 *)(lhs + depth->lhs[k]), *b = (const U32x4 *)(rhs + depth->rhs[k]);
      low = add_product(is_float, low, a[0], b[0]), high = add_product(is_float, high, a[1], b[1]);
    }
    out[0] = (U32x4)with_plain_nans(nest, (U8x16)low), out[1] = (U32x4)with_plain_nans(nest, (U8x16)high);
  }
}

static void sum_scattered(const Nest *nest, const Points *lanes, const Points *depth, bool adds) {
  AS_WRITTEN for (uint32_t i = 0; i < lanes->count; i++) {
    const char *lhs = nest->lhs + lanes->lhs[i], *rhs = nest->rhs + lanes->rhs[i];
    uint32_t *out = (uint32_t *)(nest->out + lanes->out[i]);
    U32x4 sum = {adds ? *out : 0};
    AS_WRITTEN for (uint32_t k = 0; k < depth->count; k++) {
      sum = add_product(nest->is_float, sum, SPLAT(U32x4, *(const uint32_t *)(lhs + depth->lhs[k])),
                        SPLAT(U32x4, *(const uint32_t *)(rhs + depth->rhs[k])));
    }
    *out = ((U32x4)with_plain_nans(nest, (U8x16)sum))[0];
  }
}

static void sum_unpacked(const Nest *nest, bool is_dense) {
  Points lanes, depth;
  for (uint64_t k = 0; list_points(&depth, nest->summed, 4, k, MAX_POINTS); k += depth.count)
    for (uint64_t i = 0; list_points(&lanes, nest->kept, 4, i, MAX_POINTS); i += lanes.count) {
      bool adds = k || nest->adds_to_out;
      if (!is_dense) sum_scattered(nest, &lanes, &depth, adds);
      else if (nest->is_float) sum_dense(nest, &lanes, &depth, adds, true);
      else sum_dense(nest, &lanes, &depth, adds, false);
    }
}

// For 4-byte elements, where none serves many sums, so that packing would not pay: as in a depthwise convolution.
static void multiply_unpacked(Nest nest) {
  ContractionLoop *inner = nest.kept.count ? &nest.kept.items[nest.kept.count - 1] : NULL;
  if (inner && inner->lhs == 1 && inner->rhs == 1 && inner->out == 1) {
    int64_t size = inner->size, done = size / 8 * 8;
    *inner = (ContractionLoop){size / 8, 8, 8, 8};
    sum_unpacked(&nest, true);
    *inner = (ContractionLoop){size - done, 1, 1, 1};
    nest.lhs += 4 * done, nest.rhs += 4 * done, nest.out += 4 * done;
  }
  sum_unpacked(&nest, false);
}

static void swap_strides(ContractionLoops loops) {
  for (ContractionLoop *loop = loops.items; loop && loop < loops.items + loops.count; loop++)
    *loop = (ContractionLoop){loop->size, loop->rhs, loop->lhs, loop->out};
}

typedef struct {
  ContractionLoops batches, rows, columns;
} Roles;

static Roles assign_roles(const Nest *nest) {
  Roles roles = {0};
  for (uint32_t i = 0; i < nest->kept.count; i++) {
    ContractionLoop loop = nest->kept.items[i];
    ContractionLoops *role = !loop.lhs ? &roles.columns : !loop.rhs ? &roles.rows : &roles.batches;
    LIST_PUSH(list_grow_scratch, nest->memory, *role, loop);
  }
  return roles;
}

void multiply_matrices(Nest nest) {
  Roles roles = assign_roles(&nest);
  uint64_t rows = point_count(roles.rows), columns = point_count(roles.columns);
  ContractionLoop innermost = nest.kept.count ? nest.kept.items[nest.kept.count - 1] : (ContractionLoop){0};
  bool is_thin = MIN(rows, columns) == 1 && (MAX(rows, columns) < 4 || (innermost.lhs && innermost.rhs));
  if (is_thin && nest.size == 4 && nest.format == FLOAT_F32) return multiply_unpacked(nest);
  // Vectors run along the columns, so those should be many, and dense in the result.
  if (MIN(rows, columns) < TILE_BYTES / nest.size ? columns < rows : innermost.lhs != 0) {
    swap_strides(nest.kept);
    swap_strides(nest.summed);
    const char *lhs = nest.lhs;
    nest.lhs = nest.rhs, nest.rhs = lhs;
    roles = assign_roles(&nest);
  }
  Product p; // too large to clear for every small product
  p.nest = nest, p.kernel = tile_kernel(&nest), p.tile_columns = TILE_BYTES / nest.size;
  uint64_t row_bytes = MIN(point_count(roles.columns), MAX_POINTS) * nest.size + TILE_BYTES;
  char *packed = heap_alloc(nest.memory, MIN(point_count(nest.summed), BLOCK_DEPTH) * row_bytes + TILE_BYTES);
  p.right = (U8x16 *)(packed + (-(uintptr_t)packed & (TILE_BYTES - 1)));
  Points batch;
  for (uint64_t first = 0; list_points(&batch, roles.batches, nest.size, first, MAX_POINTS); first += batch.count)
    for (uint32_t i = 0; i < batch.count; i++)
      multiply_blocks(&p, roles.rows, roles.columns, nest.lhs + batch.lhs[i], nest.rhs + batch.rhs[i],
                      nest.out + batch.out[i]);
  heap_free(nest.memory, packed);
}
