// The one matrix product. Blocks of both factors are packed, whatever their layout, and multiplied a tile of the
// result at a time. Each sum runs in order and each product is rounded, so blocking does not change a bit.
#include "kernels/matmul.h"
#include "kernels/simd.h"

// A tile is TILE_ROWS by two vectors: with the two of the right factor and one of the left, that fills the registers.
enum { TILE_ROWS = 4, TILE_BYTES = 32, BLOCK_DEPTH = MAX_POINTS, BLOCK_ROW_BYTES = 1024 };

typedef struct {
  U8x16 rows[TILE_ROWS][2];
} Tile;

// `left` is [TILE_ROWS][BLOCK_DEPTH] elements and `right` is [depth][2] vectors.
typedef void TileKernel(Tile *tile, const void *left, const void *right, uint32_t depth);

#define EACH_ROW _Pragma("GCC unroll 8") for (uint32_t row = 0; row < TILE_ROWS; row++)
#define TILE_KERNEL(name, Vector, Lane)                                                                                \
  static __attribute__((noinline)) void name(Tile *tile, const void *left, const void *right, uint32_t depth) {        \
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

ALWAYS_INLINE U8x16 with_plain_nans(const Nest *nest, U8x16 sums) {
  if (!nest->is_float) return sums;
  I32x4 nans = nest->size == 4 ? (F32x4)sums != (F32x4)sums : (I32x4)((F64x2)sums != (F64x2)sums);
  return PICK(nans, nest->size == 4 ? (U8x16)SPLAT(F32x4, NAN) : (U8x16)SPLAT(F64x2, (double)NAN), sums);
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
  U8x16 left[TILE_ROWS * BLOCK_DEPTH * 8 / 16];
  U8x16 *right; // [tiles][depth][2]
} Product;

static bool is_dense_in_vectors(const ptrdiff_t *offsets, uint32_t count, uint32_t size) {
  for (uint32_t k = 0, lanes = 16 / size; k + lanes <= count; k += lanes)
    if (!is_progression(offsets + k, lanes, size)) return false;
  return true;
}

static void pack_left(Product *p, const char *lhs, uint32_t first_row, uint32_t row_count) {
  uint32_t size = p->nest.size, depth = p->depth.count, lanes = 16 / size;
  const ptrdiff_t *offsets = p->depth.lhs;
  for (uint32_t row = 0; row < row_count; row++) {
    const char *from = lhs + p->rows.lhs[first_row + row];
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

ALWAYS_INLINE F32x4 gather_four(const char *from, const ptrdiff_t offsets[4]) {
  return (F32x4){*(const float *)(from + offsets[0]), *(const float *)(from + offsets[1]),
                 *(const float *)(from + offsets[2]), *(const float *)(from + offsets[3])};
}

static F32x4 sum_four(const Nest *nest, const Points *depth, const ptrdiff_t *left, const ptrdiff_t *right,
                      F32x4 sums) {
  const char *lhs = nest->lhs, *rhs = nest->rhs;
  if (left[1] - left[0] == 4 && right[1] - right[0] == 4 && is_progression(left, 4, 4) && is_progression(right, 4, 4)) {
    lhs += left[0], rhs += right[0];
    AS_WRITTEN for (uint32_t k = 0; k < depth->count; k++) {
      sums += *(const F32x4 *)(lhs + depth->lhs[k]) * *(const F32x4 *)(rhs + depth->rhs[k]);
    }
    return sums;
  }
  AS_WRITTEN for (uint32_t k = 0; k < depth->count; k++) {
    sums += gather_four(lhs + depth->lhs[k], left) * gather_four(rhs + depth->rhs[k], right);
  }
  return sums;
}

// Where no element of a factor serves many sums, as in a depthwise convolution, packing would not pay.
static void multiply_unpacked_f32(const Nest *nest) {
  Points lanes, depth;
  for (uint64_t k = 0; list_points(&depth, nest->summed, 4, k, MAX_POINTS); k += depth.count)
    for (uint64_t i = 0; list_points(&lanes, nest->kept, 4, i, MAX_POINTS); i += lanes.count) {
      for (uint32_t spare = lanes.count; spare % 4; spare++)
        lanes.lhs[spare] = lanes.lhs[0], lanes.rhs[spare] = lanes.rhs[0], lanes.out[spare] = lanes.out[0];
      for (uint32_t first = 0; first < lanes.count; first += 4) {
        F32x4 sums = k || nest->adds_to_out ? gather_four(nest->out, lanes.out + first) : (F32x4){0};
        sums = (F32x4)with_plain_nans(nest, (U8x16)sum_four(nest, &depth, lanes.lhs + first, lanes.rhs + first, sums));
        scatter_lanes(nest->out, &sums, lanes.out + first, MIN(4, lanes.count - first), 4);
      }
    }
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
  if (is_thin && nest.is_float && nest.size == 4) return multiply_unpacked_f32(&nest);
  // Vectors run along the columns, so those should be many, and dense in the result.
  if (MIN(rows, columns) < TILE_BYTES / nest.size ? columns < rows : innermost.lhs != 0) {
    swap_strides(nest.kept);
    swap_strides(nest.summed);
    const char *lhs = nest.lhs;
    nest.lhs = nest.rhs, nest.rhs = lhs;
    roles = assign_roles(&nest);
  }
  static TileKernel *const kernels[2][2] = {{multiply_tile_i32, multiply_tile_i64},
                                            {multiply_tile_f32, multiply_tile_f64}};
  Product p = {.nest = nest, .kernel = kernels[nest.is_float][nest.size == 8], .tile_columns = TILE_BYTES / nest.size};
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
