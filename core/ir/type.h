// The builtin types. Predicates accept null.
#pragma once

#include "ir/term.h"
#include "number/float_format.h"

// A size, stride or offset that is known only at run time.
#define DYNAMIC INT64_MIN

typedef enum { SIGNLESS, SIGNED, UNSIGNED } Signedness;

Type integer_type(Context *ctx, uint32_t width, Signedness signedness);
static inline Type int_type(Context *ctx, uint32_t width) { return integer_type(ctx, width, SIGNLESS); }
Type index_type(Context *ctx);
Type float_type(Context *ctx, FloatKind kind);
Type none_type(Context *ctx);
Type complex_type(Context *ctx, Type part);
Type tuple_type(Context *ctx, Terms members);
Type function_type(Context *ctx, Terms inputs, Terms results);
Type vector_type(Context *ctx, Ints shape, Type element, uint64_t scalable_mask);
Type tensor_type(Context *ctx, Ints shape, Type element, Attr encoding);
Type unranked_tensor_type(Context *ctx, Type element);
// An identity layout and memory space 0 are stored as null.
Type memref_type(Context *ctx, Ints shape, Type element, Attr layout, Attr space);
Type unranked_memref_type(Context *ctx, Type element, Attr space);
// A one-word scalar type such as "i32" or "bf16", or null.
Type scalar_type_named(Context *ctx, Str name);

static inline bool is_integer(Type type) { return term_is(type, TYPE_INTEGER); }
static inline bool is_signless(Type type) { return is_integer(type) && type->variant == SIGNLESS; }
static inline bool is_unsigned(Type type) { return is_integer(type) && type->variant == UNSIGNED; }
static inline bool is_int(Type type, uint32_t width) { return is_signless(type) && type->number == width; }
static inline bool is_index(Type type) { return term_is(type, TYPE_INDEX); }
static inline bool is_integer_or_index(Type type) { return is_integer(type) || is_index(type); }
static inline bool is_float(Type type) { return term_is(type, TYPE_FLOAT); }
static inline bool is_float_kind(Type type, FloatKind kind) { return is_float(type) && type->variant == kind; }
static inline bool is_complex(Type type) { return term_is(type, TYPE_COMPLEX); }
// An integer, index or float.
static inline bool is_scalar_number(Type type) { return type && type->kind <= TYPE_FLOAT; }
static inline bool is_vector(Type type) { return term_is(type, TYPE_VECTOR); }
static inline bool is_tensor(Type type) { return term_is(type, TYPE_TENSOR) || term_is(type, TYPE_UNRANKED_TENSOR); }
static inline bool is_memref(Type type) { return term_is(type, TYPE_MEMREF) || term_is(type, TYPE_UNRANKED_MEMREF); }
static inline bool is_ranked(Type type) { return type && type->kind >= TYPE_VECTOR && type->kind <= TYPE_MEMREF; }
static inline bool is_shaped(Type type) {
  return type && type->kind >= TYPE_VECTOR && type->kind <= TYPE_UNRANKED_MEMREF;
}

// The type itself if it is not shaped.
static inline Type element_type(Type type) { return is_shaped(type) ? type->type : type; }
// Empty unless the type is ranked.
static inline Ints type_shape(Type type) { return is_ranked(type) ? term_ints(type) : (Ints){0}; }
static inline uint32_t type_rank(Type type) { return type_shape(type).count; }
static inline int64_t type_dim(Type type, uint32_t dimension) { return term_ints(type).items[dimension]; }
static inline uint64_t scalable_mask(Type type) { return is_vector(type) ? (uint64_t)type->number : 0; }
static inline Attr tensor_encoding(Type type) { return term_is(type, TYPE_TENSOR) ? type->items[0] : NULL; }
static inline Attr memref_layout(Type type) { return type->items[0]; }
static inline Attr memref_space(Type type) { return type->items[1]; }
static inline Terms function_inputs(Type type) { return (Terms){(Term *)type->items, (uint32_t)type->number, 0}; }
static inline Terms function_results(Type type) {
  return (Terms){(Term *)type->items + type->number, type->count - (uint32_t)type->number, 0};
}
// The width of an integer or float; 64 for index.
static inline uint32_t type_width(Type type) { return is_index(type) ? 64 : (uint32_t)type->number; }

uint32_t dynamic_count(Ints shape);
static inline bool has_static_shape(Type type) { return is_ranked(type) && !dynamic_count(type_shape(type)); }
// The product of a shape; -1 if a size is dynamic or the product overflows.
int64_t shape_size(Ints shape);
// 1 for a type that is not shaped; -1 if not known.
int64_t element_count(Type type);

// The same container around another element; `element` itself if `type` is not shaped.
Type with_element(Context *ctx, Type type, Type element);
// The same kind of container, ranked, with another shape.
Type with_shape(Context *ctx, Type type, Ints shape);

// Shapes are compatible if they could be equal at run time. A shaped type is not compatible with a scalar.
static inline bool dims_compatible(int64_t a, int64_t b) { return a == b || a == DYNAMIC || b == DYNAMIC; }
bool shapes_compatible(Ints a, Ints b);
bool types_have_compatible_shapes(Type a, Type b);

// How one element is stored, in constants and at run time. An integer takes 1, 2, 4 or 8 bytes, or a multiple of 8,
// extended by its sign unless it is unsigned or i1. A float takes as many, as its bits. A complex number is its two
// parts. Gives 0 for any other type.
uint32_t element_size(Type element);
// Whether the stored form of an integer or index is sign-extended.
static inline bool stores_signed(Type element) { return !is_unsigned(element) && !is_int(element, 1); }
