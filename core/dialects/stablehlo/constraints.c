// The kinds of types and attributes that the signatures name.
#include "dialects/stablehlo/hooks.h"

enum {
  PRED = 1,
  SINT = 2,
  UINT = 4,
  FLOAT = 8,
  COMPLEX = 16,
  QUANTIZED = 32,
  INT = SINT | UINT,
  PLAIN = PRED | INT | FLOAT | COMPLEX,
  ANY = PLAIN | QUANTIZED,
  ANY_RANK = 64,
};

static uint32_t element_class(Type element) {
  if (is_int(element, 1)) return PRED;
  if (is_integer(element)) {
    uint32_t width = type_width(element);
    if (width < 2 || width > 64 || (width & (width - 1))) return 0;
    return is_signless(element) ? SINT : is_unsigned(element) ? UINT : 0;
  }
  if (is_float(element)) return type_width(element) <= 64 && !is_float_kind(element, FLOAT_TF32) ? FLOAT : 0;
  if (is_complex(element))
    return is_float_kind(element->type, FLOAT_F32) || is_float_kind(element->type, FLOAT_F64) ? COMPLEX : 0;
  if (!is_uniform_quantized(element) || quant_axis(element) == QUANT_SUB_CHANNEL) return 0;
  return element_class(quant_storage(element)) & INT ? QUANTIZED : 0;
}

static bool is_tensor_of(Type type, uint32_t classes) {
  if (!is_tensor(type) || !(is_ranked(type) || (classes & ANY_RANK)) || !(element_class(type->type) & classes))
    return false;
  int64_t axis = is_quantized(type->type) && is_ranked(type) ? quant_axis(type->type) : QUANT_PER_TENSOR;
  return axis < 0 ||
         (axis < type_rank(type) && dims_compatible(type_dim(type, (uint32_t)axis), quant_step_count(type->type)));
}

#define TENSOR_TEST(name, classes)                                                                                     \
  static bool name(Type type) { return is_tensor_of(type, classes); }
TENSOR_TEST(is_hlo, ANY)
TENSOR_TEST(is_plain, PLAIN)
TENSOR_TEST(is_preds, PRED)
TENSOR_TEST(is_ints, INT)
TENSOR_TEST(is_bits, PRED | INT)
TENSOR_TEST(is_floats, FLOAT | QUANTIZED)
TENSOR_TEST(is_fields, FLOAT | COMPLEX)
TENSOR_TEST(is_inexact, FLOAT | COMPLEX | QUANTIZED)
TENSOR_TEST(is_reals, PRED | INT | FLOAT)
TENSOR_TEST(is_numbers, ANY & ~PRED)
TENSOR_TEST(is_signed_numbers, ANY & ~(PRED | UINT))
TENSOR_TEST(is_quantized_tensor, QUANTIZED)
TENSOR_TEST(is_any_hlo, ANY | ANY_RANK)
TENSOR_TEST(is_any_bits, PRED | INT | ANY_RANK)
TENSOR_TEST(is_any_floats, FLOAT | ANY_RANK)
TENSOR_TEST(is_any_fields, FLOAT | COMPLEX | ANY_RANK)

static bool is_extents(Type type) {
  return is_tensor(type) && type_rank(type) == 1 && (is_index(type->type) || is_ints(type));
}

static bool is_data_of(Type type, uint32_t classes) {
  if (type->kind != TYPE_TUPLE)
    return is_tensor_of(type, classes) || type->def == &stablehlo_token_term ||
           (type->kind == TYPE_MEMREF && element_class(type->type));
  for (uint32_t i = 0; i < type->count; i++)
    if (!(i && type->items[i] == type->items[i - 1]) && !is_data_of(type->items[i], classes)) return false;
  return true;
}
static bool is_data(Type type) { return is_data_of(type, ANY); }
static bool is_any_data(Type type) { return is_data_of(type, ANY | ANY_RANK); }

static bool is_sized(Type type) {
  Attr bounds = tensor_encoding(type);
  uint32_t open = dynamic_count(type_shape(type));
  if (!is_hlo(type) || !open) return is_hlo(type);
  return open == 1 && bounds && bounds->def && bounds->def->dialect == &stablehlo_dialect &&
         dynamic_count(term_ints(bounds)) + 1 == term_ints(bounds).count;
}

// A splat can claim any length, and these lists get unpacked.
static bool is_small_dense(Attr attr) {
  return attr->kind == ATTR_DENSE && (!is_splat(attr) || (uint64_t)element_count(attr->type) <= 1 << 16);
}
static bool is_list_of(Attr attr, uint32_t width) {
  if (attr->kind == ATTR_DENSE_ARRAY) return is_int(attr->type, width);
  return is_small_dense(attr) && is_int(element_type(attr->type), width) && type_rank(attr->type) <= 1;
}
static bool is_dims(Attr attr) { return is_list_of(attr, 64); }
static bool is_flags(Attr attr) { return is_list_of(attr, 1); }
static bool is_table(Attr attr) { return is_small_dense(attr) && is_int(element_type(attr->type), 64); }
static bool is_layout(Attr attr) {
  return is_small_dense(attr) && is_index(element_type(attr->type)) && type_rank(attr->type) == 1;
}

bool hlo_is_list_slot(const Slot *slot) {
  return slot->constraint->test == is_dims || slot->constraint->test == is_flags;
}

const NamedConstraint hlo_constraints[] = {
    {"hlo", "a ranked tensor of booleans or numbers", is_hlo},
    {"plain", "a ranked tensor that is not quantized", is_plain},
    {"preds", "a ranked tensor of i1", is_preds},
    {"ints", "a ranked tensor of signless or unsigned integers", is_ints},
    {"bits", "a ranked tensor of booleans or integers", is_bits},
    {"floats", "a ranked tensor of floats", is_floats},
    {"fields", "a ranked tensor of floats or complex numbers", is_fields},
    {"inexact", "a ranked tensor of floats or complex numbers", is_inexact},
    {"reals", "a ranked tensor of booleans, integers or floats", is_reals},
    {"numbers", "a ranked tensor of numbers", is_numbers},
    {"signed_numbers", "a ranked tensor of signed numbers", is_signed_numbers},
    {"quantized", "a ranked, quantized tensor", is_quantized_tensor},
    {"any_hlo", "a tensor of booleans or numbers", is_any_hlo},
    {"any_bits", "a tensor of booleans or integers", is_any_bits},
    {"any_floats", "a tensor of floats", is_any_floats},
    {"any_fields", "a tensor of floats or complex numbers", is_any_fields},
    {"sized", "a tensor whose shape is static or has one bounded dimension", is_sized},
    {"extents", "a 1-D tensor of integers or indices", is_extents},
    {"data", "a ranked tensor, token, buffer or tuple of them", is_data},
    {"any_data", "a tensor, token, buffer or tuple of them", is_any_data},
    {"token", "!stablehlo.token"},
    {"dims", "a list of i64", is_dims},
    {"flags", "a list of i1", is_flags},
    {"table", "dense i64 elements", is_table},
    {"layout", "a 1-D tensor of indices", is_layout},
    {"axis", "i64&nonnegative"},
    {0},
};
