// The builtin attributes. Predicates accept null.
#pragma once

#include "ir/type.h"

Attr unit_attr(Context *ctx);

// Numbers. `data` holds the value as one stored element (see element_size), so a number and a splat look alike.
// Wraps `value` to the type's width.
Attr int_attr(Context *ctx, Type type, int64_t value);
static inline Attr i64_attr(Context *ctx, int64_t value) { return int_attr(ctx, int_type(ctx, 64), value); }
static inline Attr index_attr(Context *ctx, int64_t value) { return int_attr(ctx, index_type(ctx), value); }
static inline Attr bool_attr(Context *ctx, bool value) { return int_attr(ctx, int_type(ctx, 1), value); }
Attr float_attr(Context *ctx, Type type, double value);
// An integer or float from its stored form; a complex number becomes an array of its two parts.
Attr element_attr(Context *ctx, Type element, const void *stored);
// Extended as it is stored: true is 1, and 255 : i8 is -1. Only the low 64 bits of a wider integer.
static inline int64_t attr_int(Attr attr) { return attr->number; }
double attr_double(Attr attr);

// Stored elements that are not complex. Integers past 64 bits load as their low bits.
int64_t load_int(Type element, const void *stored);
void store_int(Type element, void *stored, int64_t value);
uint128 load_float_bits(Type element, const void *stored);
// Brings an integer's or float's unused high bits into their stored form.
void normalize_element(Type element, void *stored);

Attr string_attr(Context *ctx, Str text);
Attr array_attr(Context *ctx, Terms items);
// A reference to the symbol named by the string `name`.
Attr symbol_attr(Context *ctx, Attr name);
// array<i64: ...> and the like, of an integer type of up to 64 bits. Read it with term_ints.
Attr ints_attr(Context *ctx, Type element, Ints values);
static inline Attr i64s_attr(Context *ctx, Ints values) { return ints_attr(ctx, int_type(ctx, 64), values); }
// [1, 2, 3]
Attr int_array_attr(Context *ctx, Ints values);
// The integers of array<...>, [...] or dense<...>, in TEMP memory where they must be unpacked. Empty for null.
Ints attr_ints(Context *ctx, Attr attr);
Attr strided_attr(Context *ctx, int64_t offset, Ints strides);

typedef struct {
  Str name;
  Attr value;
} NamedAttr;
typedef LIST(NamedAttr) NamedAttrs;
#define NAMED(name, value) ((NamedAttr){str(name), value})
#define ATTRS(...) LIST_OF(NamedAttrs, NamedAttr, __VA_ARGS__)

// Names are distinct. Entries with a null value are left out.
Attr dictionary_attr(Context *ctx, NamedAttrs entries);
// These three take null as the empty dictionary.
Attr dictionary_get(Attr dictionary, Str name);
NamedAttrs dictionary_entries(Context *ctx, Attr dictionary);
// A null `value` removes the entry. Gives null if nothing is left.
Attr dictionary_set(Context *ctx, Attr dictionary, Str name, Attr value);

// Dense constants, of a shaped type with a static shape. One whose elements are all equal is stored as a splat.
Attr dense_attr(Context *ctx, Type type, const void *elements);
// Takes over `elements`, a heap block with one byte to spare.
Attr dense_attr_adopting(Context *ctx, Type type, void *elements);
Attr splat_attr(Context *ctx, Type type, const void *element);
Attr dense_ints_attr(Context *ctx, Type type, Ints values);
static inline bool is_splat(Attr attr) { return term_is(attr, ATTR_DENSE) && attr->variant; }
const void *dense_element(Attr dense, int64_t index);
// Dense, sparse or held in a resource.
static inline bool is_elements(Attr attr) { return attr && attr->kind >= ATTR_DENSE && attr->kind <= ATTR_SPARSE; }

// A number, or a splat of it if `type` is shaped. Null if the shape is not static, since no such constant exists.
Attr uniform_attr(Context *ctx, Type type, const void *element);
Attr uniform_int_attr(Context *ctx, Type type, int64_t value);
Attr uniform_float_attr(Context *ctx, Type type, double value);
// The number that `attr` is or is a splat of, else null.
Attr uniform_value(Context *ctx, Attr attr);
// Whether `attr` is an integer or integer splat that fits int64_t.
bool match_uniform_int(Attr attr, int64_t *value);

// The type of an attribute that has one, else null.
Type attr_type(Attr attr);

// A blob from the file's `dialect_resources`. Its elements are packed as in the file.
typedef struct {
  const void *data; // null if the file does not hold it
  uint32_t size, alignment;
} Resource;
// Declares the resource if it is new.
Resource *resource_named(Context *ctx, Str name);
