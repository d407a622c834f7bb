// Reductions. Whatever the layout, the work is arranged as long runs of the elementwise kernel.
#include "kernels/array.h"
#include "kernels/lanes.h"

enum { WIDE = 64, STRIP_LANES = 256, STRIP_DEPTH = 32, LONG = 512, MANY_OUTPUTS = 8 };

// An array seen as [outer][depth][inner], to be reduced over `depth`.
typedef struct {
  const KernelCall *combine;
  size_t outer, depth, inner, size;
  char *buffer; // STRIP_LANES * STRIP_DEPTH elements
  Faults faults;
} Reduction;

static void combine(Reduction *r, void *out, const void *left, const void *right, size_t count) {
  r->faults |= kernel_run(r->combine, out, &(KernelInputs){{left, right}}, count, NULL);
}

// An f32 or f64 sum in order is one long chain, so it stays in a register. Declines a NaN, whose bits need care.
static bool sum_in_register(const KernelCall *call, void *out, const void *in, size_t count) {
  bool is_double = is_format(&call->result, FLOAT_F64);
  if (call->kernel != KERNEL_ADD || call->promises || !(is_double || is_format(&call->result, FLOAT_F32))) return false;
  double sum = load_real(&call->result, out);
  float narrow_sum = (float)sum;
  if (is_double) AS_WRITTEN for (size_t i = 0; i < count; i++) sum += ((const double *)in)[i];
  else AS_WRITTEN for (size_t i = 0; i < count; i++) narrow_sum += ((const float *)in)[i];
  if (!is_double) sum = narrow_sum;
  if (!isnan(sum)) store_real(&call->result, out, sum);
  return !isnan(sum);
}

static void combine_rows(Reduction *r, char *out, const char *rows, size_t row_count, size_t length) {
  const KernelCall *call = r->combine;
  if (length == 1 && sum_in_register(call, out, rows, row_count)) return;
  for (size_t i = 0; i < row_count; i++, rows += length * r->size)
    if (length > 1) combine(r, out, out, rows, length);
    else r->faults |= kernel_run_one(call, out, out, rows, rows);
}

// Gathers the short rows of several outputs side by side.
static void reduce_in_strips(Reduction *r, char *out, const char *in) {
  size_t group = STRIP_LANES / r->inner;
  int64_t strides[] = {(int64_t)r->inner, (int64_t)(r->depth * r->inner), 1};
  for (size_t first = 0; first < r->outer; first += group) {
    size_t count = MIN(group, r->outer - first);
    for (size_t start = 0; start < r->depth; start += STRIP_DEPTH) {
      size_t rows = MIN(STRIP_DEPTH, r->depth - start);
      copy_strided(r->buffer, NULL, in + (first * r->depth + start) * r->inner * r->size, strides,
                   INTS((int64_t)rows, (int64_t)count, (int64_t)r->inner), (uint32_t)r->size);
      combine_rows(r, out + first * r->inner * r->size, r->buffer, rows, count * r->inner);
    }
  }
}

// Sums many rows at a time into as many partial results, which then fold in halves.
static void reduce_as_tree(Reduction *r, char *out, const char *in) {
  size_t ways = STRIP_LANES, row_bytes = r->inner * r->size;
  while (ways * r->inner > STRIP_LANES) ways /= 2;
  size_t rounds = r->depth / ways, left_over = r->depth % ways;
  combine(r, r->buffer, in, in + ways * row_bytes, ways * r->inner);
  combine_rows(r, r->buffer, in + 2 * ways * row_bytes, rounds - 2, ways * r->inner);
  combine(r, r->buffer, r->buffer, in + rounds * ways * row_bytes, left_over * r->inner);
  while (ways /= 2) combine(r, r->buffer, r->buffer, r->buffer + ways * row_bytes, ways * r->inner);
  combine_rows(r, out, r->buffer, 1, r->inner);
}

static bool can_reorder(const KernelCall *call, bool may_round_differently) {
  Kernel kernel = call->kernel;
  if (kernel == KERNEL_ADD || kernel == KERNEL_MUL)
    return call->result.number_class == NUMBER_INTEGER ? !call->promises : may_round_differently;
  return kernel >= KERNEL_MAX && kernel <= KERNEL_XOR;
}

static void reduce_middle(Reduction *r, char *out, const char *in, bool may_reorder) {
  bool is_tree = r->inner < WIDE && r->depth >= LONG && can_reorder(r->combine, may_reorder);
  if (!is_tree && r->inner < WIDE && r->outer > 1 && r->outer * r->inner >= MANY_OUTPUTS)
    return reduce_in_strips(r, out, in);
  for (size_t i = 0; i < r->outer; i++, out += r->inner * r->size, in += r->depth * r->inner * r->size)
    if (is_tree) reduce_as_tree(r, out, in);
    else combine_rows(r, out, in, r->depth, r->inner);
}

// A copy of the array with the reduced axes in front.
static void *with_reduced_first(Memory *memory, const void *in, Ints shape, const bool *is_reduced, uint32_t size) {
  int64_t *strides = arena_zeroed(memory, &memory->scratch, 3 * (uint64_t)shape.count, sizeof(int64_t));
  int64_t *moved_strides = strides + shape.count, *moved_shape = moved_strides + shape.count;
  row_major_strides(shape, strides);
  uint32_t count = 0;
  for (int wanted = 1; wanted >= 0; wanted--)
    for (uint32_t i = 0; i < shape.count; i++)
      if (is_reduced[i] == wanted) moved_strides[count] = strides[i], moved_shape[count++] = shape.items[i];
  void *copy = heap_alloc(memory, (uint64_t)shape_size(shape) * size);
  copy_strided(copy, NULL, in, moved_strides, (Ints){moved_shape, count, 0}, size);
  return copy;
}

Faults reduce_axes(const KernelCall *call, void *out, const void *in, Ints shape, Ints axes, bool may_reorder) {
  if (shape_size(shape) <= 0) return 0;
  Memory *memory = call->memory;
  Arena mark = scratch_mark(memory);
  bool *is_reduced = arena_zeroed(memory, &memory->scratch, shape.count, sizeof(bool)), is_scattered = false;
  for (uint32_t i = 0; i < axes.count; i++) is_reduced[axes.items[i]] = true;
  Reduction r = {call, 1, 1, 1, call->result.size};
  for (uint32_t i = 0; i < shape.count; i++) {
    is_scattered |= is_reduced[i] && shape.items[i] > 1 && r.inner > 1;
    *(is_reduced[i] ? &r.depth : r.depth > 1 ? &r.inner : &r.outer) *= (size_t)shape.items[i];
  }
  void *copy = is_scattered ? with_reduced_first(memory, in, shape, is_reduced, call->result.size) : NULL;
  if (copy || r.depth == 1) r.inner *= r.outer, r.outer = 1;
  r.buffer = arena_take(memory, &memory->scratch, MIN(STRIP_LANES * STRIP_DEPTH, (uint64_t)shape_size(shape)) * r.size);
  reduce_middle(&r, out, copy ? copy : in, may_reorder);
  if (copy) heap_free(memory, copy);
  scratch_release(memory, mark);
  return r.faults;
}
