// Evaluation of the ops that move vectors to and from memrefs and tensors.
#include "dialects/common/mixed.h"
#include "dialects/vector/eval.h"
#include "kernels/kernel.h"

static bool is_write(const Op *op) { return op_has(op, WRITES) || op_is(op, &vector_transfer_write); }

// Where `indices` lead, from the start of the buffer. Only the buffer's ends bound them.
static bool start_of(Interpreter *in, const Datum *base, Ints indices, int64_t *start) {
  *start = base->offset;
  for (uint32_t i = 0; i < indices.count; i++) {
    int64_t distance;
    if (!checked_mul(indices.items[i], base->strides.items[i], &distance) || !checked_add(*start, distance, start))
      return undefined_behaviour(in, "accesses memory out of bounds");
  }
  return true;
}

// The strides that a vector of `rank` dimensions takes through the last dimensions of `base`.
static Ints minor_strides(Interpreter *in, const Datum *base, uint32_t rank) {
  if (rank <= base->shape.count) return SLICE(base->strides, base->shape.count - rank, rank);
  Ints strides = ints_filled(run_context(in), rank - base->shape.count, 1);
  PUSH_ALL(run_context(in), strides, base->strides);
  return strides;
}

Datum *vector_window(Interpreter *in, Datum *memref, Ints indices, Ints shape) {
  int64_t start;
  return start_of(in, memref, indices, &start)
             ? view_strided(in, memref, start, shape, minor_strides(in, memref, shape.count))
             : NULL;
}

EVAL(vector_load, vector_load, vector_store) {
  Op *op = step->op;
  uint32_t stores = op_is(op, &vector_store);
  Datum *base = input(in, stores);
  Ints indices;
  if (!input_ints(in, (Span){stores + 1, base->shape.count}, &indices)) return false;
  if (is_vector(base->element))
    return stores ? store_element(in, base, indices, input(in, 0)) : set_result(in, 0, load_element(in, base, indices));
  Datum *window = vector_window(in, base, indices, stores ? input(in, 0)->shape : type_shape(result_type(op, 0)));
  return stores ? copy_into(in, window, input(in, 0)) : set_result(in, 0, dense_copy(in, window));
}

// Moves each lane that has a position, which counts as `base->offset` does. A read starts from `lanes`.
static bool move_lanes(Interpreter *in, const Op *op, Datum *base, int64_t *positions, Datum *lanes) {
  bool writes = is_write(op);
  if (!base || !lanes) return false;
  if (!check_access(in, base, writes)) return false;
  int64_t before = base->data - base->buffer->bytes;
  int64_t first = base->offset - before / base->size,
          end = base->offset + ((int64_t)base->buffer->size - before) / base->size;
  for (int64_t i = 0; i < lanes->count; i++) {
    if (positions[i] == NO_POSITION) continue;
    if (positions[i] < first || positions[i] >= end) return undefined_behaviour(in, "accesses memory out of bounds");
    positions[i] -= base->offset;
  }
  if (!writes) return move_elements(in, lanes, NULL, base, positions, lanes->count, 1) && set_result(in, 0, lanes);
  return move_elements(in, base, positions, lanes, NULL, lanes->count, 1) &&
         (!op->result_count || set_result(in, 0, base));
}

#define OUT_OF_BOUNDS INT64_MAX

static int64_t advanced(int64_t position, int64_t count, int64_t stride) {
  int64_t distance;
  bool fits =
      position != OUT_OF_BOUNDS && checked_mul(count, stride, &distance) && checked_add(position, distance, &position);
  return fits && position != NO_POSITION ? position : OUT_OF_BOUNDS;
}

// How one dimension of a vector runs through memory.
typedef struct {
  int64_t stride;
  int64_t room;    // the lanes before the end of the memory
  bool is_clipped; // those past it are left out, rather than out of bounds
} Axis;

// The position of each lane of `shape`. Those that are clipped, or that `active` leaves out, have none.
static int64_t *lane_positions(Context *ctx, int64_t start, Ints shape, const Axis *axes, const uint8_t *active) {
  int64_t *positions = TEMP(ctx, int64_t, shape_size(shape)), *at = TEMP(ctx, int64_t, shape.count), lane = 0;
  do {
    int64_t position = active && !active[lane] ? NO_POSITION : start;
    for (uint32_t i = 0; i < shape.count && position != NO_POSITION; i++)
      position = at[i] < axes[i].room ? advanced(position, at[i], axes[i].stride)
                 : axes[i].is_clipped ? NO_POSITION
                                      : OUT_OF_BOUNDS;
    positions[lane++] = position;
  } while (next_indices(at, shape));
  return positions;
}

EVAL(vector_masked_access, vector_maskedload, vector_maskedstore, vector_expandload, vector_compressstore,
     vector_gather, vector_scatter) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  bool is_scattered = op_is(op, &vector_gather) || op_is(op, &vector_scatter);
  bool is_packed = op_is(op, &vector_expandload) || op_is(op, &vector_compressstore);
  Datum *base = is_write(op) ? writable_input(in, 0) : input(in, 0), *lanes = input(in, op->operand_count - 1);
  Datum *mask = input(in, op->operand_count - 2), *outer = vector_enclosing_mask(in, op);
  if (base && base->kind == DATUM_ARRAY && !base->is_dense) base = dense_copy(in, base);
  if (outer) mask = apply_kernel(in, KERNEL_AND, mask->element, DATUMS(mask, outer));
  const uint8_t *active = vector_mask_lanes(in, mask);
  Ints indices;
  int64_t start, taken = 0;
  if (!base || !active || !input_ints(in, (Span){1, base->shape.count}, &indices) ||
      !start_of(in, base, indices, &start))
    return false;
  if (mask->count != lanes->count) return unsupported(in, "its mask and vector differ in shape");
  Ints strides = minor_strides(in, base, lanes->shape.count);
  Axis *axes = TEMP(ctx, Axis, strides.count);
  for (uint32_t i = 0; i < strides.count; i++) axes[i] = (Axis){strides.items[i], INT64_MAX};
  int64_t *positions = lane_positions(ctx, start, lanes->shape, axes, active);
  Datum *offsets = is_scattered ? input(in, op->operand_count - 3) : NULL;
  const char *stored = offsets ? elements(in, offsets) : NULL;
  const uint8_t *poison = offsets ? poison_mask(in, offsets) : NULL;
  for (int64_t i = 0; (is_scattered || is_packed) && i < lanes->count; i++) {
    if (!active[i]) continue;
    if (poison && poison[i]) return undefined_behaviour(in, "uses poison as an index");
    int64_t offset = offsets ? load_int(offsets->element, stored + i * offsets->size) : taken++;
    positions[i] = advanced(start, offset, strides.items[strides.count - 1]);
  }
  return move_lanes(in, op, base, positions, is_write(op) ? lanes : dense_copy(in, lanes));
}

Datum *vector_spread_mask(Interpreter *in, const Op *transfer, Datum *mask) {
  Ints dims = vector_mask_dims(run_context(in), op_prop(transfer, "permutation_map"));
  if (!dims.count) mask = view_reshaped(in, mask, (Ints){0});
  return view_broadcast(in, mask, type_shape(vector_moved(transfer)->type), dims);
}

// A memref of vectors as one of scalars, with more dimensions.
static Datum *scalar_view(Interpreter *in, Datum *base) {
  Context *ctx = run_context(in);
  Ints inner = type_shape(base->element), shape = ints_copy(ctx, base->shape), strides = {0};
  for (uint32_t i = 0; i < shape.count; i++) PUSH(ctx, strides, base->strides.items[i] * shape_size(inner));
  PUSH_ALL(ctx, shape, inner);
  PUSH_ALL(ctx, strides, dense_strides(ctx, inner));
  Datum *scalars = view_bytes(in, base, 0, base->element->type, INTS(0));
  return scalars ? view_strided(in, scalars, scalars->offset, shape, strides) : NULL;
}

EVAL(vector_transfer, vector_transfer_read, vector_transfer_write) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  uint32_t writes = is_write(op);
  Type vector = writes ? operand_type(op, 0) : result_type(op, 0);
  Ints shape = type_shape(vector), indices, strides = {0};
  Attr map = op->props[0], in_bounds = op->props[1];
  Datum *whole = writes ? writable_input(in, 1) : input(in, 0);
  if (!whole || !input_ints(in, (Span){writes + 1, whole->shape.count}, &indices)) return false;
  if (is_vector(whole->element) && whole->kind != DATUM_MEMREF) return unsupported(in, "its tensor holds vectors");
  Datum *base = is_vector(whole->element) ? scalar_view(in, whole) : whole;
  if (!base) return false;
  if (base->element != vector->type ||
      (base != whole && !ints_equal(type_shape(whole->element), SLICE(shape, map->count, shape.count - map->count))))
    return unsupported(in, "it changes the type of the elements");
  Datum *mask = op->operand_count > indices.count + 2 ? input(in, op->operand_count - 1) : NULL;
  Datum *outer = vector_enclosing_mask(in, op);
  if (outer && !(mask = mask ? apply_kernel(in, KERNEL_AND, mask->element, DATUMS(mask, outer)) : outer)) return false;

  Axis *axes = TEMP(ctx, Axis, shape.count);
  uint64_t moving = 0;
  bool is_whole = !mask;
  for (uint32_t i = 0; i < shape.count; i++) {
    axes[i] = (Axis){i < map->count ? 0 : base->strides.items[indices.count + i - map->count], INT64_MAX};
    if (i < map->count && map->items[i]->kind == EXPR_DIM) {
      uint32_t dim = (uint32_t)map->items[i]->number;
      axes[i] = (Axis){base->strides.items[dim], base->shape.items[dim] - MAX(indices.items[dim], 0),
                       !attr_int(in_bounds->items[i])};
      moving |= (uint64_t)(indices.items[dim] >= 0 || mask) << dim;
    }
    is_whole &= axes[i].room >= shape.items[i];
    PUSH(ctx, strides, axes[i].stride);
  }
  int64_t start;
  const uint8_t *active = mask ? vector_mask_lanes(in, vector_spread_mask(in, op, mask)) : NULL;
  if ((mask && !active) || !start_of(in, base, indices, &start)) return false;
  for (uint32_t dim = 0; dim < indices.count; dim++)
    if (!((moving >> dim) & 1) && (indices.items[dim] < 0 || indices.items[dim] >= base->shape.items[dim]))
      start = OUT_OF_BOUNDS;
  if (!is_whole || start == OUT_OF_BOUNDS) {
    Datum *lanes =
        writes ? input(in, 0) : dense_copy(in, view_broadcast(in, input(in, 1 + indices.count), shape, (Ints){0}));
    return lanes && move_lanes(in, op, base, lane_positions(ctx, start, shape, axes, active), lanes);
  }
  Datum *window = view_strided(in, base, start, shape, strides);
  if (!writes) return set_result(in, 0, dense_copy(in, window));
  return copy_into(in, window, input(in, 0)) && (!op->result_count || set_result(in, 0, whole));
}

EVAL(vector_type_cast, vector_type_cast) {
  Type type = result_type(step->op, 0);
  return set_result(in, 0, view_bytes(in, input(in, 0), 0, type, type_shape(type)));
}
