// Making arrays and memrefs, and reading them.
#include "ir/packed.h"
#include "kernels/array.h"
#include "run/machine.h"

Type stored_element(Type type) {
  Type element = element_type(type);
  return element->kind == TYPE_DIALECT && element->type ? element->type : element;
}

uint32_t stored_size(Type element) {
  if (!is_vector(element)) return element_size(element);
  int64_t bytes, count = element_count(element);
  return count > 0 && checked_mul(count, element_size(element->type), &bytes) && bytes <= MAX_TENSOR_BYTES ? bytes : 0;
}

bool datum_fits(const Datum *datum, Type type) {
  if (type->kind == TYPE_TUPLE) {
    bool fits = datum->kind == DATUM_TUPLE && datum->members.count == type->count;
    for (uint32_t i = 0; fits && i < type->count; i++) fits = datum_fits(datum->members.items[i], type->items[i]);
    return fits;
  }
  if (type->kind == TYPE_FUNCTION) return datum->kind == DATUM_FUNCTION;
  if (type->kind >= TYPE_DIALECT) return true;
  if (datum->kind != (is_memref(type) ? DATUM_MEMREF : DATUM_ARRAY) || datum->element != stored_element(type))
    return false;
  return is_shaped(type) && !is_ranked(type) ? true : shapes_compatible(datum->shape, type_shape(type));
}

bool check_shape(Interpreter *in, Ints shape, uint32_t element_size) {
  if (shape.count > MAX_RANK) return exceeds_limit(in, "needs a rank past the limit of %d", MAX_RANK);
  int64_t bytes = element_size;
  bool fits = true, is_empty = false;
  for (uint32_t i = 0; i < shape.count; i++) {
    if (shape.items[i] < 0)
      return undefined_behaviour(in, "has a negative size in the shape %S", shape_text(in, shape));
    is_empty |= !shape.items[i];
    fits = fits && checked_mul(bytes, MAX(shape.items[i], 1), &bytes);
  }
  if (!fits || (!is_empty && bytes > MAX_TENSOR_BYTES))
    return exceeds_limit(in, "needs a value of shape %S, past the limit of %d MB", shape_text(in, shape),
                         MAX_TENSOR_BYTES >> 20);
  // A small budget must stop a run before it works through a large value.
  return is_empty || bytes / 256 <= in->step_budget || spend_steps(in, UINT64_MAX);
}

// `borrowed` holds the elements, or is null for new ones.
static Datum *array_over(Interpreter *in, Type element, uint32_t size, Ints shape, const void *borrowed) {
  Buffer *buffer = take_block(in, sizeof *buffer);
  *buffer = (Buffer){.size = (uint64_t)shape_size(shape) * size, .is_borrowed = borrowed};
  if (borrowed) buffer->bytes = (char *)borrowed;
  else buffer->bytes = buffer->size > sizeof buffer->small ? take_block(in, buffer->size) : (char *)buffer->small;
  Datum whole = {.size = size, .element = element, .data = buffer->bytes, .buffer = buffer};
  return make_view(in, &whole, 0, shape, NULL);
}

static Datum *checked_array(Interpreter *in, Type element, Ints shape, const void *borrowed) {
  uint32_t size = stored_size(element);
  if (!size) {
    unsupported(in, "values of type '%T' have no run-time form", element);
    return NULL;
  }
  if (!shape.count && !borrowed) return as_temporary(in, allocate_scalar(in, element, size));
  if (!check_shape(in, shape, size)) return NULL;
  if (!borrowed && in->live_bytes + (uint64_t)shape_size(shape) * size > MAX_LIVE_BYTES) {
    exceeds_limit(in, "needs more than the limit of %d MB for all values together", MAX_LIVE_BYTES >> 20);
    return NULL;
  }
  charge_elements(in, borrowed ? 0 : shape_size(shape));
  return array_over(in, element, size, shape, borrowed);
}

Datum *new_array(Interpreter *in, Type element, Ints shape) {
  return checked_array(in, stored_element(element), shape, NULL);
}

Datum *array_borrowing(Interpreter *in, Type element, Ints shape, const void *elements) {
  return checked_array(in, stored_element(element), shape, elements);
}

Datum *new_array_like(Interpreter *in, const Datum *model, Ints shape) {
  return model ? checked_array(in, model->element, shape, NULL) : NULL;
}

static Datum *repeated(Interpreter *in, Datum *scalar, Ints shape) {
  return shape.count ? view_broadcast(in, scalar, shape, (Ints){0}) : scalar;
}

Datum *new_splat(Interpreter *in, Type element, Ints shape, const void *stored) {
  Datum *scalar = new_array(in, element, (Ints){0});
  if (!scalar) return NULL;
  if (stored) memcpy(scalar->data, stored, scalar->size);
  else memset(scalar->data, 0, scalar->size);
  return repeated(in, scalar, shape);
}

Datum *new_poison(Interpreter *in, Type element, Ints shape) {
  Datum *array = new_splat(in, element, shape, NULL);
  if (array) *buffer_poison(in, array) = 1;
  return array;
}

Datum *new_int(Interpreter *in, Type element, int64_t value) {
  Datum *scalar = new_array(in, element, (Ints){0});
  if (scalar) store_int(scalar->element, scalar->data, value);
  return scalar;
}

Datum *new_index(Interpreter *in, int64_t value) { return new_int(in, index_type(in->ctx), value); }

Datum *new_float(Interpreter *in, Type element, double value) {
  uint128 bits = float_from_double(stored_element(element)->variant, value);
  return new_splat(in, element, (Ints){0}, &bits);
}

Datum *new_ints(Interpreter *in, Type element, Ints values) {
  Datum *array = new_array(in, element, INTS(values.count));
  for (uint32_t i = 0; array && i < values.count; i++)
    store_int(array->element, array->data + i * array->size, values.items[i]);
  return array;
}

static Datum *resource_constant(Interpreter *in, Attr value) {
  const Resource *blob = resource_named(in->ctx, term_text(value));
  Type element = stored_element(value->type);
  int64_t count = element_count(value->type);
  if (!blob->data || count < 0 || !element_size(element) || blob->size != packed_size(element, count, false)) {
    unsupported(in, "the file does not hold the data of resource '%S'", term_text(value));
    return NULL;
  }
  if (is_packed_as_stored(element)) return checked_array(in, element, type_shape(value->type), blob->data);
  Datum *array = new_array(in, element, type_shape(value->type));
  if (array) unpack_elements(element, blob->data, count, false, array->data);
  return array;
}

static Datum *sparse_constant(Interpreter *in, Attr value) {
  Ints shape = type_shape(value->type);
  Attr indices = value->items[0], values = value->items[1];
  Datum *array = dense_copy(in, new_splat(in, value->type, shape, NULL));
  // Backwards, since the first of two values for one element counts.
  for (int64_t i = type_rank(indices->type) ? type_dim(indices->type, 0) : 0; array && i--;) {
    int64_t at[MAX_RANK], position;
    for (uint32_t d = 0; d < shape.count; d++)
      at[d] = load_int(indices->type->type, dense_element(indices, i * shape.count + d));
    if (!position_of(in, array, (Ints){at, shape.count}, &position)) return NULL;
    memcpy(array->data + position * array->size, dense_element(values, i), array->size);
  }
  return array;
}

Datum *new_constant(Interpreter *in, Attr value) {
  switch (value ? value->kind : ATTR_UNIT) {
  case ATTR_INTEGER:
  case ATTR_FLOAT: return new_splat(in, value->type, (Ints){0}, value->data);
  case ATTR_DENSE:
    if (is_splat(value)) return new_splat(in, value->type, type_shape(value->type), value->data);
    return array_borrowing(in, value->type, type_shape(value->type), value->data);
  case ATTR_DENSE_RESOURCE: return resource_constant(in, value);
  case ATTR_SPARSE:
    if (value->items[1]->kind == ATTR_DENSE) return sparse_constant(in, value);
  }
  unsupported(in, "its value is not made of numbers");
  return NULL;
}

static void copy_elements(Interpreter *in, Datum *dense, const Datum *source) {
  charge_elements(in, source->count);
  copy_strided(dense->data, NULL, source->data, source->strides.items, source->shape, source->size);
}

const void *elements(Interpreter *in, Datum *array) {
  if (array->is_dense) return array->data;
  Datum *copy = array_over(in, array->element, array->size, array->shape, NULL);
  copy_elements(in, copy, array);
  return copy->data;
}

bool is_uniform(const Datum *array) {
  for (uint32_t i = 0; i < array->shape.count; i++)
    if (array->strides.items[i] && array->shape.items[i] != 1) return false;
  return array->count > 0;
}

const uint8_t *poison_mask(Interpreter *in, Datum *array) {
  if (!array->buffer || !array->buffer->poison || array->buffer->is_untracked || !array->count) return NULL;
  const uint8_t *mask = array->buffer->poison + array->offset;
  if (!array->is_dense) {
    if (is_uniform(array) && !*mask) return NULL;
    uint8_t *copy = (uint8_t *)array_over(in, int_type(in->ctx, 1), 1, array->shape, NULL)->data;
    copy_strided(copy, NULL, mask, array->strides.items, array->shape, 1);
    mask = copy;
  }
  if (memchr(mask, 1, (size_t)array->count)) return mask;
  if (covers_buffer(array)) drop_poison(in, array);
  return NULL;
}

static bool check_defined(Interpreter *in, Datum *array) {
  return array && check_access(in, array, false) &&
         (!has_poison(in, array) || undefined_behaviour(in, "uses poison as a condition, index or size"));
}

bool read_int_value(Interpreter *in, Datum *scalar, int64_t *value) {
  if (!check_defined(in, scalar)) return false;
  if (!scalar->count) return undefined_behaviour(in, "needs a value, but its operand is empty");
  *value = load_int(scalar->element, scalar->data);
  return true;
}

bool read_int_values(Interpreter *in, Datum *array, Ints *values) {
  if (!check_defined(in, array)) return false;
  const char *data = elements(in, array);
  *values = (Ints){TEMP(in->ctx, int64_t, array->count), (uint32_t)array->count};
  for (uint32_t i = 0; i < values->count; i++) values->items[i] = load_int(array->element, data + i * array->size);
  return true;
}

Datum *dense_copy(Interpreter *in, Datum *array) {
  Datum *copy = array && check_access(in, array, false) ? new_array_like(in, array, array->shape) : NULL;
  return copy_into(in, copy, array) ? copy : NULL;
}

uint8_t *writable_poison(Interpreter *in, Datum *array) {
  if (!array->buffer->is_untracked) return buffer_poison(in, array) + array->offset;
  return TEMP(in->ctx, uint8_t, array->count);
}

Datum *inherit_poison(Interpreter *in, Datum *target, Datums sources) {
  for (uint32_t i = 0; target && i < sources.count; i++)
    if (sources.items[i] && has_poison(in, sources.items[i]))
      memset(writable_poison(in, target), 1, (size_t)target->count);
  return target;
}

Datum *memref_holding(Interpreter *in, Datum *array, BufferKind kind) {
  Datum *memref = dense_copy(in, array);
  if (!memref) return NULL;
  memref->kind = DATUM_MEMREF;
  memref->buffer->kind = kind;
  if (kind == BUFFER_STACK) HEAP_PUSH(in->ctx, in->stack_memrefs, retain(memref));
  return memref;
}

Datum *new_memref(Interpreter *in, Type element, Ints shape, BufferKind kind) {
  return memref_holding(in, new_poison(in, element, shape), kind);
}

bool free_memref(Interpreter *in, Datum *memref) {
  if (!memref) return false;
  if (memref->buffer->is_freed) return undefined_behaviour(in, "frees memory that was already freed");
  if (memref->buffer->kind != BUFFER_HEAP) return undefined_behaviour(in, "frees memory that is not from the heap");
  memref->buffer->is_freed = true;
  return true;
}

bool is_in_bounds(const Datum *view) {
  if (!view->count) return true;
  int64_t low = view->offset, high = low;
  for (uint32_t i = 0; i < view->shape.count; i++) {
    int64_t reach, *end = view->strides.items[i] < 0 ? &low : &high;
    if (!checked_mul(view->strides.items[i], view->shape.items[i] - 1, &reach) || !checked_add(*end, reach, end))
      return false;
  }
  if (low < -MAX_TENSOR_BYTES || high > MAX_TENSOR_BYTES) return false;
  // Offsets count from the buffer's start, except after view_bytes.
  int64_t base =
      (intptr_t)((uintptr_t)view->data - (uintptr_t)view->offset * view->size - (uintptr_t)view->buffer->bytes);
  return base + low * view->size >= 0 && base + (high + 1) * view->size <= (int64_t)view->buffer->size;
}

bool check_access(Interpreter *in, Datum *memref, bool writes) {
  if (!memref) return false;
  if (memref->kind == DATUM_ARRAY) return true;
  if (memref->kind != DATUM_MEMREF) return unsupported(in, "an operand has no elements");
  if (memref->buffer->is_freed) return undefined_behaviour(in, "uses memory after it was freed");
  if (writes && memref->buffer->kind == BUFFER_CONSTANT) return undefined_behaviour(in, "writes to constant memory");
  if (!memref->is_inside) memref->is_inside = is_in_bounds(memref);
  return memref->is_inside || undefined_behaviour(in, "uses a memref that reaches outside its allocation");
}
