// Moving elements, with their poison, between arrays and memrefs.
#include "kernels/array.h"
#include "run/machine.h"

ALWAYS_INLINE void copy_run(char *to, const char *from, size_t bytes) {
  if (bytes == 4) memcpy(to, from, 4);
  else if (bytes == 8) memcpy(to, from, 8);
  else if (bytes == 2) memcpy(to, from, 2);
  else if (bytes == 1) *to = *from;
  else memmove(to, from, bytes);
}

// The mask entry of the element at `data`, or null.
static uint8_t *first_poison(const Datum *array) {
  return array->buffer->poison ? array->buffer->poison + array->offset : NULL;
}

// The same for a target, which needs a mask if it has one or is about to get poison.
static uint8_t *target_poison(Interpreter *in, const Datum *target, bool gets_poison) {
  if (gets_poison && !target->buffer->is_untracked) buffer_poison(in, target);
  return first_poison(target);
}

static bool check_move(Interpreter *in, Datum *target, Datum *source) {
  return check_access(in, target, true) && check_access(in, source, false) &&
         (source->size == target->size || unsupported(in, "it mixes '%T' and '%T'", source->element, target->element));
}

bool copy_into(Interpreter *in, Datum *target, Datum *source) {
  static const int64_t zeros[MAX_RANK];
  static const uint8_t clear = 0;
  if (!target || !source || !check_move(in, target, source)) return false;
  if (source->count != 1 && !ints_equal(source->shape, target->shape))
    return undefined_behaviour(in, "cannot copy the shape %S to %S", shape_text(in, source->shape),
                               shape_text(in, target->shape));
  if (!target->count) return true;
  if (source->buffer == target->buffer && !(source = dense_copy(in, source))) return false;
  const int64_t *strides = source->count == 1 ? zeros : source->strides.items;
  charge_elements(in, target->count);
  copy_strided(target->data, target->strides.items, source->data, strides, target->shape, target->size);

  bool gets_poison = source->buffer->poison && (is_uniform(source) ? *first_poison(source) : has_poison(in, source));
  if (!gets_poison && covers_buffer(target)) drop_poison(in, target);
  uint8_t *mask = target_poison(in, target, gets_poison);
  if (mask)
    copy_strided(mask, target->strides.items, gets_poison ? first_poison(source) : &clear,
                 gets_poison ? strides : zeros, target->shape, 1);
  return true;
}

bool position_of(Interpreter *in, const Datum *array, Ints indices, int64_t *position) {
  if (!array) return false;
  bool fits = indices.count == array->shape.count;
  uint64_t sum = 0;
  for (uint32_t i = 0; fits && i < indices.count; i++) {
    fits = (uint64_t)indices.items[i] < (uint64_t)array->shape.items[i];
    sum += (uint64_t)indices.items[i] * (uint64_t)array->strides.items[i];
  }
  *position = (int64_t)sum;
  return fits || undefined_behaviour(in, "is out of bounds: index %S in the shape %S", shape_text(in, indices),
                                     shape_text(in, array->shape));
}

Datum *load_element(Interpreter *in, Datum *source, Ints indices) {
  int64_t position;
  if (!check_access(in, source, false) || !position_of(in, source, indices, &position)) return NULL;
  Datum *value = is_vector(source->element) ? new_array(in, source->element, type_shape(source->element))
                                            : as_temporary(in, allocate_scalar(in, source->element, source->size));
  if (!value) return NULL;
  copy_run(value->data, source->data + position * source->size, source->size);
  if (source->buffer->poison && first_poison(source)[position])
    memset(buffer_poison(in, value), 1, (size_t)value->count);
  return value;
}

bool store_element(Interpreter *in, Datum *target, Ints indices, Datum *value) {
  int64_t position;
  if (!value || !check_access(in, target, true) || !position_of(in, target, indices, &position)) return false;
  if (value->count * value->size != target->size) return unsupported(in, "its value is not one '%T'", target->element);
  copy_run(target->data + position * target->size, elements(in, value), target->size);
  bool is_poison = has_poison(in, value);
  uint8_t *mask = target_poison(in, target, is_poison);
  if (mask) mask[position] = is_poison;
  return true;
}

// A null `source` writes zeros.
static void move_runs(char *target, const int64_t *to, const char *source, const int64_t *from, size_t count,
                      size_t run, size_t size) {
  for (size_t i = 0; i < count; i++) {
    int64_t to_position = to ? to[i] : (int64_t)(i * run), from_position = from ? from[i] : (int64_t)(i * run);
    if (to_position == NO_POSITION || from_position == NO_POSITION) continue;
    char *place = target + to_position * (int64_t)size;
    if (source) copy_run(place, source + from_position * (int64_t)size, run * size);
    else memset(place, 0, run * size);
  }
}

bool move_elements(Interpreter *in, Datum *target, const int64_t *to, Datum *source, const int64_t *from, int64_t count,
                   int64_t run) {
  if (!target || !source || !check_move(in, target, source)) return false;
  // With no list, positions are row-major numbers.
  if (!from && !source->is_dense && !(source = dense_copy(in, source))) return false;
  charge_elements(in, count * run);
  move_runs(target->data, to, source->data, from, (size_t)count, (size_t)run, target->size);
  uint8_t *mask = target_poison(in, target, source->buffer->poison);
  if (mask) move_runs((char *)mask, to, (char *)first_poison(source), from, (size_t)count, (size_t)run, 1);
  return true;
}

Datum *gather_elements(Interpreter *in, Datum *source, const int64_t *positions, Ints shape) {
  Datum *target = new_array_like(in, source, shape);
  if (!target) return NULL;
  memset(target->data, 0, (size_t)target->count * target->size);
  return move_elements(in, target, NULL, source, positions, target->count, 1) ? target : NULL;
}
