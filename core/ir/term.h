// The one interned structure behind types, attributes, affine expressions and locations.
#pragma once

#include "ir/context.h"

typedef struct TermDef TermDef;

// The comments give the fields that each kind uses. Use the accessors in type.h, attr.h and affine.h.
typedef enum {
  TYPE_INTEGER,         // number: width; variant: Signedness
  TYPE_INDEX,           //
  TYPE_FLOAT,           // number: width; variant: FloatKind
  TYPE_NONE,            //
  TYPE_COMPLEX,         // type: part
  TYPE_TUPLE,           // items
  TYPE_FUNCTION,        // items: inputs, then results; number: input count
  TYPE_VECTOR,          // type: element; data: shape; number: a bit for each scalable dimension
  TYPE_TENSOR,          // type: element; data: shape; items: encoding or null
  TYPE_MEMREF,          // type: element; data: shape; items: layout or null, memory space or null
  TYPE_UNRANKED_TENSOR, // type: element
  TYPE_UNRANKED_MEMREF, // type: element; items: null, memory space or null
  TYPE_DIALECT,         // def, and whatever it chooses; variant: twin
  TYPE_OPAQUE,          // items: dialect name; data: the rest of its text

  ATTR_UNIT,           //
  ATTR_INTEGER,        // type; data: one element; number: its low 64 bits
  ATTR_FLOAT,          // type; data: one element; number: its low 64 bits
  ATTR_STRING,         // data; type or null
  ATTR_ARRAY,          // items
  ATTR_DICTIONARY,     // items: name, value, name, value..., sorted by name
  ATTR_SYMBOL,         // items: the strings of the path
  ATTR_DENSE_ARRAY,    // type: element; data: int64_t values for integers, else elements; number: count
  ATTR_DENSE,          // type; data: elements, or one if variant (splat)
  ATTR_DENSE_STRINGS,  // type; items: strings, or one if variant (splat)
  ATTR_DENSE_RESOURCE, // type; data: the resource's name
  ATTR_SPARSE,         // type; items: indices, values
  ATTR_AFFINE_MAP,     // items: results; number: dimension count, and symbol count << 32
  ATTR_INTEGER_SET,    // as a map; data: a byte for each constraint, 1 for an equality
  ATTR_STRIDED,        // data: strides; number: offset
  ATTR_DISTINCT,       // items: referenced attribute; number: identity
  ATTR_DIALECT,        // def, and whatever it chooses; variant: twin
  ATTR_OPAQUE,         // items: dialect name; data: the rest of its text; type or null

  LOC_UNKNOWN,  //
  LOC_FILE,     // items: file name; data: line, column, end line, end column
  LOC_NAME,     // items: name, child
  LOC_CALLSITE, // items: callee, caller
  LOC_FUSED,    // items; type: metadata or null

  EXPR_ADD,
  EXPR_MUL,
  EXPR_MOD,
  EXPR_FLOORDIV,
  EXPR_CEILDIV, // items: left, right
  EXPR_CONSTANT,
  EXPR_DIM,
  EXPR_SYMBOL, // number
} TermKind;

struct Term {
  // Identity.
  uint8_t kind, variant;
  uint32_t count, size; // of items, and of data in bytes
  int64_t number;
  Term type;
  const TermDef *def;
  const Term *items; // may hold nulls
  const void *data;  // 8-byte aligned, and followed by a zero byte

  // Derived.
  bool needs_printer; // it or a part of it prints through an alias or a resource table
  uint16_t depth;
  uint32_t weight; // how many terms it is written out as, which aliases can make exponential in the text
  uint32_t hash;
  Str spelling; // its text, cached by the printer
};

// Copies what the prototype points to.
Term intern(Context *ctx, const struct Term *prototype);
// For large data: takes over `prototype->data`, a heap block with one byte to spare.
Term intern_adopting(Context *ctx, const struct Term *prototype);

// All of these accept null.
ALWAYS_INLINE bool term_is(Term term, TermKind kind) { return term && term->kind == kind; }
ALWAYS_INLINE bool term_has_def(Term term, const TermDef *def) { return term && term->def == def; }
ALWAYS_INLINE bool is_type(Term term) { return term && term->kind <= TYPE_OPAQUE; }
ALWAYS_INLINE bool is_location(Term term) { return term && term->kind >= LOC_UNKNOWN && term->kind <= LOC_FUSED; }
ALWAYS_INLINE Terms term_items(Term term) { return term ? (Terms){(Term *)term->items, term->count, 0} : (Terms){0}; }
// The data as int64_t values: a shape, strides, or a dense array of integers.
ALWAYS_INLINE Ints term_ints(Term term) { return term ? (Ints){(int64_t *)term->data, term->size / 8, 0} : (Ints){0}; }
ALWAYS_INLINE Str term_text(Term term) { return term ? (Str){term->data, term->size} : str(""); }

// Rebuilds a term with `replace` applied to its type and to each item that is not null.
Term term_map(Context *ctx, Term term, Term (*replace)(void *state, Term part), void *state);
