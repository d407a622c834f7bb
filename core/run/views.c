// Views: other shapes and layouts over the same buffer.
#include "kernels/array.h"
#include "run/machine.h"

static Datum *mismatch(Interpreter *in, const char *verb, Ints from, Ints to) {
  undefined_behaviour(in, "cannot %s the shape %S to %S", verb, shape_text(in, from), shape_text(in, to));
  return NULL;
}

// Wraps, since only a dimension of one element or none can overflow, and there the result is never used.
static int64_t wrapping_product(int64_t a, int64_t b) { return (int64_t)((uint64_t)a * (uint64_t)b); }

static bool slice_fits(int64_t offset, int64_t size, int64_t step, int64_t bound) {
  int64_t last;
  if (size <= 0 || offset < 0) return !size && offset >= 0 && offset <= bound;
  return offset < bound && checked_mul(size - 1, step, &last) && checked_add(last, offset, &last) && last >= 0 &&
         last < bound;
}

Datum *view_slice(Interpreter *in, Datum *source, Ints offsets, Ints sizes, Ints steps) {
  if (!source) return NULL;
  uint32_t rank = source->shape.count;
  if (offsets.count != rank || sizes.count != rank || (steps.count && steps.count != rank))
    return mismatch(in, "slice", source->shape, sizes);
  int64_t strides[MAX_RANK];
  uint64_t offset = source->offset;
  for (uint32_t i = 0; i < rank; i++) {
    int64_t step = steps.count ? steps.items[i] : 1;
    if (!slice_fits(offsets.items[i], sizes.items[i], step, source->shape.items[i])) {
      undefined_behaviour(in, "is out of bounds: a slice of sizes %S at %S in the shape %S", shape_text(in, sizes),
                          shape_text(in, offsets), shape_text(in, source->shape));
      return NULL;
    }
    offset += wrapping_product(offsets.items[i], source->strides.items[i]);
    strides[i] = wrapping_product(step, source->strides.items[i]);
  }
  return check_shape(in, sizes, source->size) ? make_view(in, source, (int64_t)offset, sizes, strides) : NULL;
}

Datum *view_transposed(Interpreter *in, Datum *source, Ints permutation) {
  if (!source) return NULL;
  if (permutation.count != source->shape.count) return mismatch(in, "permute", source->shape, permutation);
  int64_t shape[MAX_RANK], strides[MAX_RANK];
  for (uint32_t i = 0; i < permutation.count; i++) {
    shape[i] = source->shape.items[permutation.items[i]];
    strides[i] = source->strides.items[permutation.items[i]];
  }
  return make_view(in, source, source->offset, (Ints){shape, permutation.count}, strides);
}

Datum *view_broadcast(Interpreter *in, Datum *source, Ints shape, Ints dims) {
  if (!source || !check_shape(in, shape, source->size)) return NULL;
  uint32_t rank = source->shape.count;
  if (rank > shape.count || (dims.count && dims.count != rank)) return mismatch(in, "broadcast", source->shape, shape);
  int64_t strides[MAX_RANK];
  memset(strides, 0, shape.count * sizeof *strides);
  for (uint32_t i = 0; i < rank; i++) {
    uint64_t to = dims.count ? (uint64_t)dims.items[i] : shape.count - rank + i;
    if (to >= shape.count || (source->shape.items[i] != 1 && source->shape.items[i] != shape.items[to]))
      return mismatch(in, "broadcast", source->shape, shape);
    if (source->shape.items[i] == shape.items[to]) strides[to] = source->strides.items[i];
  }
  return make_view(in, source, source->offset, shape, strides);
}

// Walks both shapes from the innermost dimension, cutting each run of evenly spaced elements into new dimensions.
static bool reshaped_strides(const Datum *source, Ints shape, int64_t *strides) {
  uint32_t next = source->shape.count;
  int64_t left = 1, stride = 1; // of the current run
  for (uint32_t i = shape.count; i--;) {
    while (left % shape.items[i]) {
      next--;
      if (source->shape.items[next] == 1) continue;
      if (left == 1) stride = source->strides.items[next];
      else if (source->strides.items[next] != wrapping_product(stride, left)) return false;
      left *= source->shape.items[next];
    }
    strides[i] = stride;
    left /= shape.items[i];
    stride = wrapping_product(stride, shape.items[i]);
  }
  return true;
}

Datum *view_reshaped(Interpreter *in, Datum *source, Ints shape) {
  if (!source || !check_shape(in, shape, source->size)) return NULL;
  if (shape_size(shape) != source->count) return mismatch(in, "reshape", source->shape, shape);
  if (source->is_dense) return make_view(in, source, source->offset, shape, NULL);
  int64_t strides[MAX_RANK];
  if (reshaped_strides(source, shape, strides)) return make_view(in, source, source->offset, shape, strides);
  if (source->kind == DATUM_ARRAY) return view_reshaped(in, dense_copy(in, source), shape);
  undefined_behaviour(in, "joins dimensions of a memref that are not contiguous");
  return NULL;
}

static Datum *checked_view(Interpreter *in, Datum *view) {
  return view->kind == DATUM_MEMREF || is_in_bounds(view) || undefined_behaviour(in, "is out of bounds") ? view : NULL;
}

Datum *view_strided(Interpreter *in, Datum *source, int64_t offset, Ints shape, Ints strides) {
  if (!source || !check_shape(in, shape, source->size)) return NULL;
  if (strides.count != shape.count) return mismatch(in, "lay out", shape, strides);
  return checked_view(in, make_view(in, source, offset, shape, strides.items));
}

// An array is copied, so that the source keeps its mask. An element is poison if any of its bytes was.
static Datum *copy_bytes(Interpreter *in, Datum *source, int64_t byte_offset, Datum *target) {
  memcpy(target->data, (const char *)elements(in, source) + byte_offset, (size_t)target->count * target->size);
  const uint8_t *from = poison_mask(in, source);
  uint8_t *to = from ? writable_poison(in, target) : NULL;
  for (int64_t byte = 0; to && byte < target->count * target->size; byte++)
    to[byte / target->size] |= from[(byte_offset + byte) / source->size];
  return target;
}

Datum *view_bytes(Interpreter *in, Datum *source, int64_t byte_offset, Type element, Ints shape) {
  Datum *model = source ? new_array(in, element, source->kind == DATUM_ARRAY ? shape : (Ints){0}) : NULL;
  if (!model || !check_shape(in, shape, model->size)) return NULL;
  int64_t room = source->count * source->size;
  if (byte_offset < 0 || byte_offset > room || shape_size(shape) * model->size > room - byte_offset) {
    undefined_behaviour(in, "is out of bounds: the shape %S from byte %D of %D", shape_text(in, shape), byte_offset,
                        room);
    return NULL;
  }
  if (source->kind == DATUM_ARRAY) return copy_bytes(in, source, byte_offset, model);
  if (!check_access(in, source, false)) return NULL;
  drop_poison(in, source);
  source->buffer->is_untracked = true;
  Datum whole = {.kind = DATUM_MEMREF,
                 .size = model->size,
                 .element = model->element,
                 .data = source->data + byte_offset,
                 .buffer = source->buffer};
  return make_view(in, &whole, 0, shape, NULL);
}

Ints dense_strides(Context *ctx, Ints shape) {
  Ints strides = {TEMP(ctx, int64_t, shape.count), shape.count};
  row_major_strides(shape, strides.items);
  return strides;
}

bool next_indices(int64_t *indices, Ints shape) {
  for (uint32_t i = shape.count; i--; indices[i] = 0)
    if (++indices[i] < shape.items[i]) return true;
  return false;
}
