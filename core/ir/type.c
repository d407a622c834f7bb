#include "ir/type.h"
#include "ir/affine.h"

_Static_assert((int)CACHED_FLOAT_KINDS == (int)FLOAT_KIND_COUNT, "the context caches every float type");

Type integer_type(Context *ctx, uint32_t width, Signedness signedness) {
  bool is_cached = signedness == SIGNLESS && width < CACHED_INTEGER_WIDTHS;
  if (is_cached && ctx->integer_types[width]) return ctx->integer_types[width];
  Type type = intern(ctx, &(struct Term){.kind = TYPE_INTEGER, .variant = signedness, .number = width});
  if (is_cached) ctx->integer_types[width] = type;
  return type;
}

Type index_type(Context *ctx) {
  if (!ctx->index_type) ctx->index_type = intern(ctx, &(struct Term){.kind = TYPE_INDEX});
  return ctx->index_type;
}

Type float_type(Context *ctx, FloatKind kind) {
  Type *cached = &ctx->float_types[kind];
  if (!*cached)
    *cached = intern(ctx, &(struct Term){.kind = TYPE_FLOAT, .variant = kind, .number = float_formats[kind].width});
  return *cached;
}

Type none_type(Context *ctx) { return intern(ctx, &(struct Term){.kind = TYPE_NONE}); }

Type complex_type(Context *ctx, Type part) { return intern(ctx, &(struct Term){.kind = TYPE_COMPLEX, .type = part}); }

Type tuple_type(Context *ctx, Terms members) {
  return intern(ctx, &(struct Term){.kind = TYPE_TUPLE, .items = members.items, .count = members.count});
}

Type function_type(Context *ctx, Terms inputs, Terms results) {
  Terms all = SLICE(inputs, 0, inputs.count);
  PUSH_ALL(ctx, all, results);
  struct Term type = {.kind = TYPE_FUNCTION, .items = all.items, .count = all.count, .number = inputs.count};
  return intern(ctx, &type);
}

static Type shaped_type(Context *ctx, TermKind kind, Ints shape, Type element, Terms parts, uint64_t mask) {
  struct Term type = {.kind = kind,
                      .type = element,
                      .data = shape.items,
                      .size = shape.count * 8,
                      .items = parts.items,
                      .count = parts.count,
                      .number = (int64_t)mask};
  return intern(ctx, &type);
}

Type vector_type(Context *ctx, Ints shape, Type element, uint64_t scalable_mask) {
  return shaped_type(ctx, TYPE_VECTOR, shape, element, (Terms){0}, scalable_mask);
}

Type tensor_type(Context *ctx, Ints shape, Type element, Attr encoding) {
  return shaped_type(ctx, TYPE_TENSOR, shape, element, TERMS(encoding), 0);
}

Type unranked_tensor_type(Context *ctx, Type element) {
  return shaped_type(ctx, TYPE_UNRANKED_TENSOR, (Ints){0}, element, (Terms){0}, 0);
}

static Attr unless_default_space(Attr space) { return term_is(space, ATTR_INTEGER) && !space->number ? NULL : space; }

Type memref_type(Context *ctx, Ints shape, Type element, Attr layout, Attr space) {
  if (term_is(layout, ATTR_AFFINE_MAP) && map_is_identity(layout)) layout = NULL;
  return shaped_type(ctx, TYPE_MEMREF, shape, element, TERMS(layout, unless_default_space(space)), 0);
}

Type unranked_memref_type(Context *ctx, Type element, Attr space) {
  return shaped_type(ctx, TYPE_UNRANKED_MEMREF, (Ints){0}, element, TERMS(NULL, unless_default_space(space)), 0);
}

static Type integer_type_named(Context *ctx, Str digits, Signedness signedness) {
  uint32_t width = 0;
  for (uint32_t i = 0; i < digits.size; i++) {
    if (!is_digit(digits.data[i]) || width > MAX_INTEGER_WIDTH) return NULL;
    width = width * 10 + (digits.data[i] - '0');
  }
  return digits.size && width <= MAX_INTEGER_WIDTH ? integer_type(ctx, width, signedness) : NULL;
}

Type scalar_type_named(Context *ctx, Str name) {
  if (name.size < 2) return NULL;
  char first = name.data[0], second = name.data[1];
  if (first == 'i' && second != 'n') return integer_type_named(ctx, str_skip(name, 1), SIGNLESS);
  if (first == 'i') return str_is(name, "index") ? index_type(ctx) : NULL;
  if ((first == 's' || first == 'u') && second == 'i')
    return integer_type_named(ctx, str_skip(name, 2), first == 's' ? SIGNED : UNSIGNED);
  if (first != 'f' && second != 'f') return NULL;
  for (FloatKind kind = 0; kind < FLOAT_KIND_COUNT; kind++)
    if (float_formats[kind].name[1] == second && str_is(name, float_formats[kind].name)) return float_type(ctx, kind);
  return NULL;
}

uint32_t dynamic_count(Ints shape) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < shape.count; i++) count += shape.items[i] == DYNAMIC;
  return count;
}

int64_t shape_size(Ints shape) {
  int64_t size = 1;
  bool fits = true, is_empty = false;
  for (uint32_t i = 0; i < shape.count; i++) {
    if (shape.items[i] < 0) return -1;
    is_empty |= shape.items[i] == 0;
    // Small factors skip the overflow check, which is a library call under wasm.
    if ((size | shape.items[i]) >> 31 == 0) size *= shape.items[i];
    else fits &= checked_mul(size, shape.items[i], &size);
  }
  return is_empty ? 0 : fits ? size : -1;
}

int64_t element_count(Type type) { return is_shaped(type) && !is_ranked(type) ? -1 : shape_size(type_shape(type)); }

Type with_element(Context *ctx, Type type, Type element) {
  if (!is_shaped(type)) return element;
  if (type->type == element) return type;
  struct Term changed = *type;
  changed.type = element;
  return intern(ctx, &changed);
}

Type with_shape(Context *ctx, Type type, Ints shape) {
  if (is_vector(type)) return vector_type(ctx, shape, type->type, zero_extend(scalable_mask(type), shape.count));
  if (is_memref(type)) return memref_type(ctx, shape, type->type, NULL, memref_space(type));
  return tensor_type(ctx, shape, type->type, tensor_encoding(type));
}

bool shapes_compatible(Ints a, Ints b) {
  if (a.count != b.count) return false;
  for (uint32_t i = 0; i < a.count; i++)
    if (!dims_compatible(a.items[i], b.items[i])) return false;
  return true;
}

bool types_have_compatible_shapes(Type a, Type b) {
  if (is_shaped(a) != is_shaped(b)) return false;
  return a == b || !is_ranked(a) || !is_ranked(b) || shapes_compatible(type_shape(a), type_shape(b));
}

uint32_t element_size(Type element) {
  if (is_complex(element)) return 2 * element_size(element->type);
  if (!is_scalar_number(element)) return 0;
  uint32_t width = type_width(element);
  return width <= 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : (width + 63) / 64 * 8;
}
