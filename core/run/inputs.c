#include "run/inputs.h"

enum { MOST_CONSTANTS = 512, MOST_FROM_ONE_ATTRIBUTE = 8, MANY_BITS = 1 << 20 };

// SplitMix64.
static uint64_t next_bits(Sampler *sampler) {
  uint64_t bits = sampler->state += 0x9E3779B97F4A7C15ull;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ull;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBull;
  return bits ^ (bits >> 31);
}

uint32_t sampler_below(Sampler *sampler, uint32_t bound) {
  return (uint32_t)((next_bits(sampler) >> 32) * bound >> 32);
}

static void add_constant(Context *ctx, Sampler *sampler, Attr number) {
  for (uint32_t i = 0; i < sampler->constants.count; i++)
    if (sampler->constants.items[i] == number) return;
  PUSH(ctx, sampler->constants, number);
}

static void collect_from(Context *ctx, Sampler *sampler, Attr attr) {
  if (term_is(attr, ATTR_INTEGER) || term_is(attr, ATTR_FLOAT)) add_constant(ctx, sampler, attr);
  if (term_is(attr, ATTR_DENSE) && is_scalar_number(attr->type->type))
    for (int64_t i = 0; i < MIN(element_count(attr->type), MOST_FROM_ONE_ATTRIBUTE); i++)
      add_constant(ctx, sampler, element_attr(ctx, attr->type->type, dense_element(attr, i)));
  if (term_is(attr, ATTR_DENSE_ARRAY) && is_int(attr->type, 64))
    for (int64_t i = 0; i < MIN(attr->number, MOST_FROM_ONE_ATTRIBUTE); i++)
      add_constant(ctx, sampler, i64_attr(ctx, term_ints(attr).items[i]));
}

void collect_constants(Sampler *sampler, const Op *root) {
  uint32_t most = sampler->constants.count + MOST_CONSTANTS;
  for (const Op *op = root; (op = walk_next(root, op)) && sampler->constants.count < most;)
    for (uint32_t i = 0; i < op->info->slots[SLOT_PROPERTY].count; i++)
      collect_from(op_context(op), sampler, op->props[i]);
}

void collect_sizes(Context *ctx, Sampler *sampler, Terms types) {
  for (uint32_t i = 0; i < types.count; i++)
    for (uint32_t d = 0; d < type_rank(types.items[i]); d++)
      if ((uint64_t)type_dim(types.items[i], d) <= 64) PUSH(ctx, sampler->sizes, type_dim(types.items[i], d));
}

static uint128 random_bits(Sampler *sampler) {
  uint128 high = next_bits(sampler);
  return high << 64 | next_bits(sampler);
}

// Half the time the value itself, else its neighbour.
static uint128 nudged(Sampler *sampler, uint128 bits) {
  static const int8_t nudges[] = {0, 0, 1, -1};
  return bits + (uint128)(__int128)nudges[sampler_below(sampler, 4)];
}

static uint128 integer_bits(Sampler *sampler, uint32_t width, Attr constant) {
  if (constant) {
    double real = constant->kind == ATTR_FLOAT ? attr_double(constant) : 0;
    uint128 value = (uint128)(__int128)(constant->kind == ATTR_INTEGER ? attr_int(constant)
                                        : real > -9e18 && real < 9e18  ? (int64_t)real
                                                                       : 0);
    return nudged(sampler, sampler_below(sampler, 4) ? value : -value);
  }
  uint32_t shift = sampler_below(sampler, width);
  switch (sampler_below(sampler, 7)) {
  case 0: return nudged(sampler, 0);
  case 1: return nudged(sampler, (uint128)1 << (width - 1));
  case 2: return nudged(sampler, sampler_below(sampler, 2) ? (uint128)1 << shift : -((uint128)1 << shift));
  case 3: return (uint128)sampler_below(sampler, 33) - 16;
  case 4: return nudged(sampler, shift);
  case 5: return random_bits(sampler) >> (127 - shift);
  default: return random_bits(sampler);
  }
}

static uint128 float_bits(Sampler *sampler, FloatKind kind, Attr constant) {
  static const double edges[] = {0, 0, 1, 0.5, 2, __builtin_inf(), __builtin_inf(), __builtin_nan("")};
  const FloatFormat *format = &float_formats[kind];
  double sign = sampler_below(sampler, constant ? 4 : 2) ? 1 : -1;
  if (constant) {
    double value = constant->kind == ATTR_FLOAT ? attr_double(constant) : (double)attr_int(constant);
    return nudged(sampler, float_from_double(kind, sign * value));
  }
  uint32_t shift = sampler_below(sampler, format->precision);
  switch (sampler_below(sampler, 7)) {
  case 0:
  case 1: return nudged(sampler, float_from_double(kind, sign * edges[sampler_below(sampler, COUNT_OF(edges))]));
  case 2: return float_from_double(kind, sign * sampler_below(sampler, 33) / 2);
  // Powers of two, where integer types end; and few digits, as in the ties of rounding.
  case 3: return nudged(sampler, float_from_double(kind, sign * (double)(1ull << sampler_below(sampler, 64))));
  case 4: return nudged(sampler, (random_bits(sampler) | 1) << shift);
  case 5:
    return float_from_double(kind, sign * (double)(next_bits(sampler) >> 11) / (double)(1ull << (44 + shift % 12)));
  default: return random_bits(sampler);
  }
}

static uint128 number_bits(Sampler *sampler, Type type) {
  uint32_t width = MIN(type_width(type), 128);
  if (width <= 1) return next_bits(sampler) >> 63;
  if (sampler->is_tame && !is_float(type)) return sampler_below(sampler, 8 >> sampler->narrowing);
  if (sampler->is_tame)
    return float_from_double(type->variant, sampler_below(sampler, 1 << 24) / (double)(1 << 23) - 1);
  uint32_t choice = sampler_below(sampler, 16);
  if (choice < 2 && sampler->last_type == type) return nudged(sampler, sampler->last_bits);
  Terms constants = sampler->constants;
  Attr constant = choice >= 11 && constants.count ? constants.items[sampler_below(sampler, constants.count)] : NULL;
  return is_float(type) ? float_bits(sampler, type->variant, constant) : integer_bits(sampler, width, constant);
}

static void store_bits(Type type, char *stored, uint128 bits) {
  uint32_t size = element_size(type);
  if (size > sizeof bits) memset(stored, bits >> 127 ? 0xFF : 0, size);
  memcpy(stored, &bits, MIN(size, sizeof bits));
  normalize_element(type, stored);
}

void sample_element(Sampler *sampler, Type element, void *stored) {
  if (is_complex(element) || is_vector(element)) {
    for (uint32_t at = 0; at < stored_size(element); at += element_size(element->type))
      sample_element(sampler, element->type, (char *)stored + at);
    return;
  }
  sampler->last_bits = number_bits(sampler, element);
  sampler->last_type = element;
  store_bits(element, stored, sampler->last_bits);
}

static int64_t sample_size(Sampler *sampler) {
  if (sampler->size != DYNAMIC) return sampler->size;
  if (sampler->sizes.count && sampler_below(sampler, 2))
    return sampler->sizes.items[sampler_below(sampler, sampler->sizes.count)];
  return 1 + sampler_below(sampler, 3);
}

// The one type of a dialect that holds no numbers, and that functions take, is a token.
static bool is_token(Type type) { return type->kind == TYPE_DIALECT && !strcmp(type->def->name, "token"); }

Datum *sample_value(Interpreter *in, Sampler *sampler, Type type) {
  Context *ctx = run_context(in);
  if (type->kind == TYPE_TUPLE || is_token(type)) {
    Datums members = {0};
    for (uint32_t i = 0; i < type->count; i++) PUSH(ctx, members, sample_value(in, sampler, type->items[i]));
    return new_tuple(in, members);
  }
  Ints shape = {0};
  if (is_shaped(type) && !is_ranked(type)) PUSH(ctx, shape, sample_size(sampler));
  for (uint32_t i = 0; i < type_rank(type); i++)
    PUSH(ctx, shape, type_dim(type, i) == DYNAMIC ? sample_size(sampler) : type_dim(type, i));
  Datum *array = new_array(in, type, shape);
  for (int64_t i = 0; array && i < array->count; i++)
    sample_element(sampler, array->element, array->data + i * array->size);
  return array;
}

uint32_t type_bit_count(Type type) {
  uint64_t bits = 0;
  if (type->kind == TYPE_TUPLE) {
    for (uint32_t i = 0; i < type->count; i++) bits += type_bit_count(type->items[i]);
  } else if (is_scalar_number(type)) {
    bits = type_width(type);
  } else {
    int64_t count = is_complex(type) ? 2 : has_static_shape(type) ? element_count(type) : -1;
    bits = count < 0 || is_vector(type->type) ? MANY_BITS
                                              : MIN(count, MANY_BITS) * type_bit_count(stored_element(type->type));
  }
  return (uint32_t)MIN(bits, MANY_BITS);
}

Datum *numbered_value(Interpreter *in, Type type, uint64_t *number) {
  Datums members = {0};
  if (type->kind == TYPE_TUPLE) {
    for (uint32_t i = 0; i < type->count; i++)
      PUSH(run_context(in), members, numbered_value(in, type->items[i], number));
    return new_tuple(in, members);
  }
  Datum *array = new_array(in, type, type_shape(type));
  if (!array) return NULL;
  Type part = is_complex(array->element) ? array->element->type : array->element;
  for (int64_t at = 0; at < array->count * array->size; at += element_size(part), *number >>= type_width(part))
    store_bits(part, array->data + at, *number);
  return array;
}

// Strides and an offset that the layout leaves open are those of a dense array.
static Datum *laid_out(Interpreter *in, Datum *value, Attr layout) {
  if (!term_is(layout, ATTR_STRIDED) || term_ints(layout).count != value->shape.count)
    return memref_holding(in, value, BUFFER_HEAP);
  Ints strides = dense_strides(run_context(in), value->shape);
  int64_t offset = layout->number == DYNAMIC ? 0 : layout->number, extent = 1, end;
  for (uint32_t i = strides.count; i--;) {
    int64_t fixed = term_ints(layout).items[i], reach;
    strides.items[i] = fixed == DYNAMIC ? extent : fixed;
    if (!checked_mul(MAX(strides.items[i], 0), MAX(value->shape.items[i] - 1, 0), &reach) ||
        !checked_add(extent, reach, &extent))
      return NULL;
  }
  Datum *zero = new_array_like(in, value, (Ints){0});
  if (!zero || !checked_add(offset, extent, &end)) return NULL;
  memset(zero->data, 0, zero->size);
  Datum *whole = memref_holding(in, view_broadcast(in, zero, INTS(end), (Ints){0}), BUFFER_HEAP);
  Datum *memref = view_strided(in, whole, offset, value->shape, strides);
  return copy_into(in, memref, value) ? memref : NULL;
}

Datum *as_argument(Interpreter *in, Datum *value, Type type) {
  if (!value) return NULL;
  if (value->kind == DATUM_TUPLE) {
    if (type->kind != TYPE_TUPLE || type->count != value->members.count) return is_token(type) ? value : NULL;
    Datums members = {0};
    for (uint32_t i = 0; i < type->count; i++)
      PUSH(run_context(in), members, as_argument(in, value->members.items[i], type->items[i]));
    return new_tuple(in, members);
  }
  if (is_int(value->element, 1) && is_int(stored_element(type), 8))
    value = apply_kernel(in, KERNEL_CONVERT | KERNEL_UNSIGNED, type, DATUMS(value));
  if (value && is_memref(type)) value = laid_out(in, value, memref_layout(type));
  return value && datum_fits(value, type) ? value : NULL;
}
