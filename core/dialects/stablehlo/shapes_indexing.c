// The rules of gather and scatter, which mirror each other.
#include "dialects/stablehlo/hooks.h"

typedef struct {
  Shapes *s;
  Attr numbers;
  Ints operand, indices;
  bool *is_dropped; // for each dimension of the operand, whether the slices leave it out
  bool *is_window;  // for each dimension of gather's result or scatter's updates
  uint32_t rank;    // of those
} Indexing;

static const char *field_name(const Indexing *x, uint32_t field) {
  return ((const Field *)x->numbers->def->data)[field].name;
}

static bool claim_field(const Indexing *x, uint32_t field, uint32_t rank, bool *taken) {
  return claim_dims(x->s, field_name(x, field), field_ints(x->numbers, field), rank, taken);
}

static bool claim_sorted_field(const Indexing *x, uint32_t field, uint32_t rank, bool *taken) {
  Ints dims = field_ints(x->numbers, field);
  for (uint32_t i = 1; i < dims.count; i++)
    if (dims.items[i] < dims.items[i - 1]) return op_error(x->s->op, "expects %s to be sorted", field_name(x, field));
  return claim_field(x, field, rank, taken);
}

static bool check_batches(const Indexing *x, int64_t vector_dim) {
  Ints own = field_ints(x->numbers, INDEXING_BATCH), paired = field_ints(x->numbers, INDEXING_INDEX_BATCH);
  bool *taken = TEMP(x->s->ctx, bool, x->indices.count + 1);
  taken[vector_dim] = true;
  if (!claim_field(x, INDEXING_INDEX_BATCH, x->indices.count, taken) ||
      !require_count(x->s, field_name(x, INDEXING_INDEX_BATCH), paired.count, own.count))
    return false;
  for (uint32_t i = 0; i < own.count; i++)
    if (!require_sizes_fit(x->s, "batching dimensions", x->operand.items[own.items[i]],
                           x->indices.items[paired.items[i]]))
      return false;
  return true;
}

static bool check_numbers(Indexing *x) {
  Shapes *s = x->s;
  uint32_t rank = x->operand.count, windows = field_ints(x->numbers, INDEXING_WINDOW).count;
  int64_t vector_dim = field_int(x->numbers, INDEXING_VECTOR_DIM);
  if (!require_dim(s, "index_vector_dim", vector_dim, x->indices.count + 1)) return false;
  bool has_vector = vector_dim < x->indices.count, *is_indexed = TEMP(s->ctx, bool, rank);
  x->rank = x->indices.count - has_vector + windows;
  x->is_dropped = TEMP(s->ctx, bool, rank);
  x->is_window = TEMP(s->ctx, bool, x->rank);
  return claim_sorted_field(x, INDEXING_WINDOW, x->rank, x->is_window) &&
         claim_sorted_field(x, INDEXING_COLLAPSED, rank, x->is_dropped) &&
         claim_sorted_field(x, INDEXING_BATCH, rank, x->is_dropped) &&
         require_count(s, field_name(x, INDEXING_WINDOW), windows,
                       rank - field_ints(x->numbers, INDEXING_COLLAPSED).count -
                           field_ints(x->numbers, INDEXING_BATCH).count) &&
         claim_field(x, INDEXING_MAP, rank, is_indexed) && claim_field(x, INDEXING_BATCH, rank, is_indexed) &&
         require_sizes_fit(s, "the length of an index and of its map", has_vector ? x->indices.items[vector_dim] : 1,
                           field_ints(x->numbers, INDEXING_MAP).count) &&
         check_batches(x, vector_dim);
}

// The shape of all slices of `sizes` together.
static Ints slices_shape(const Indexing *x, Ints sizes) {
  Ints shape = {0};
  for (uint32_t i = 0, window = 0, batch = 0; i < x->rank; i++) {
    if (x->is_window[i]) {
      while (x->is_dropped[window]) window++;
      PUSH(x->s->ctx, shape, sizes.items[window++]);
    } else {
      batch += batch == field_int(x->numbers, INDEXING_VECTOR_DIM);
      PUSH(x->s->ctx, shape, x->indices.items[batch++]);
    }
  }
  return shape;
}

bool hlo_gather_rule(Shapes *s) {
  Indexing x = {s, s->op->props[0], input_shape(s, 0), input_shape(s, 1)};
  Ints sizes = hlo_ints(s->op, "slice_sizes");
  if (!(s->operands.count > 2 ? operand_sizes(s, 2, x.operand.count, &sizes)
                              : require_count(s, "slice_sizes", sizes.count, x.operand.count) &&
                                    require(s, !dynamic_count(sizes), "sizes that are in range")) ||
      !check_numbers(&x))
    return false;
  for (uint32_t i = 0; i < sizes.count; i++) {
    int64_t size = sizes.items[i], limit = x.operand.items[i] == DYNAMIC ? INT64_MAX : x.operand.items[i];
    if (x.is_dropped[i]) limit = MIN(limit, 1);
    if (size != DYNAMIC && (size < 0 || size > limit))
      return op_error(s->op, "expects the slice size of dimension %d to be in [0, %D], but got %D", i, limit, size);
  }
  return yield_tensor(s, slices_shape(&x, sizes), input_element(s, 0));
}

bool hlo_scatter_rule(Shapes *s) {
  uint32_t count = s->operands.count / 2;
  Indexing x = {s, s->op->props[0], .indices = input_shape(s, count)};
  Ints updates;
  Terms scalars = {0}, combined;
  if (!common_shape(s, 0, count, &x.operand) || !common_shape(s, count + 1, count, &updates) || !check_numbers(&x) ||
      !require_count(s, "the updates' dimensions", updates.count, x.rank))
    return false;
  Ints largest = slices_shape(&x, x.operand);
  for (uint32_t i = 0; i < x.rank; i++)
    if (!(x.is_window[i] && updates.items[i] < largest.items[i]) &&
        !require_sizes_fit(s, "the updates and the slices that they go to", updates.items[i], largest.items[i]))
      return false;
  for (uint32_t i = 0; i < count; i++)
    PUSH(s->ctx, scalars, scalar_tensor_type(s->ctx, input_element(s, count + 1 + i)));
  if (!check_reducer(s, 0, SLICE(s->operands, 0, count), scalars, (Ints){0}, &combined)) return false;
  for (uint32_t i = 0; i < count; i++) yield_tensor(s, x.operand, element_type(combined.items[i]));
  return true;
}
