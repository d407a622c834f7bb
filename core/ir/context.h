// Everything that one library call owns: memory, interned terms, compiled op definitions and diagnostics.
#pragma once

#include "support/bounds.h"
#include "support/source.h"
#include "support/table.h"
#include "support/text.h"

typedef struct Context Context;
typedef struct Op Op;
typedef struct Block Block;
typedef struct Region Region;
typedef struct Value Value;
typedef struct OpDef OpDef;
typedef struct OpInfo OpInfo;
typedef struct Dialect Dialect;
typedef struct Parser Parser;
typedef struct Printer Printer;
typedef struct Rewriter Rewriter;

// Types, attributes, affine expressions and locations are all interned terms, compared with ==. A type is also the
// attribute that holds that type.
typedef const struct Term *Term;
typedef Term Type, Attr, Expr;

typedef LIST(Term) Terms;
typedef LIST(Value *) Values;
typedef LIST(Op *) Ops;
typedef LIST(Block *) Blocks;
typedef LIST(int64_t) Ints;

// Where an op or block argument came from. All zeros is the unknown location.
typedef struct {
  uint32_t position; // 1 + its offset in the source text, kept even when `attr` says something else
  Attr attr;         // the location that prints, if it is not simply `position`
} Location;

// These mirror PasslabStatus.
typedef enum {
  STATUS_OK,
  STATUS_INVALID_IR,
  STATUS_BAD_OPTION,
  STATUS_PASS_FAILED,
  STATUS_RUN_FAILED,
  STATUS_ASSERTION_FAILED,
  STATUS_LIMIT,
} Status;

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_REMARK, SEVERITY_NOTE } Severity;

// A note belongs to the last diagnostic before it that is not a note.
typedef struct {
  Severity severity;
  Location location;
  Str message;
} Diagnostic;

// The dialects, in the build's generated index.
typedef struct {
  const Dialect *const *dialects; // ends with null
  uint32_t op_count;
} Registry;

// What ir/ needs from the folders below it.
typedef struct {
  const Registry *registry;
  void (*write_term)(void *ctx, Text *text, const void *term);
  Attr (*read_attr)(Context *ctx, Str text);
} Services;

enum { CACHED_INTEGER_WIDTHS = 65, CACHED_FLOAT_KINDS = 18 };

struct Context {
  Memory memory;
  Services services;
  Source source;
  LIST(Diagnostic) diagnostics;
  bool hit_limit; // a diagnostic came from limit_error

  Table terms;
  Type integer_types[CACHED_INTEGER_WIDTHS], float_types[CACHED_FLOAT_KINDS], index_type;
  Attr unknown_location;
  Table op_infos_by_name;
  const OpInfo **op_infos; // by 2 * id + twin
  Table constraints;       // compiled, by their text
  Table symbols;
  Table resources;          // Resource *, by name
  Terms external_resources; // from the file's trailer: [section, owner, key, value] arrays
  uint32_t distinct_count;
};

// Zeroed arrays. NEW lasts for the call. TEMP lasts until the engine that called you (parser, printer, verifier,
// rewrite driver) finishes with the current op, or else until the pass ends.
#define NEW(ctx, Item, count) ((Item *)arena_zeroed(&(ctx)->memory, &(ctx)->memory.lasting, count, sizeof(Item)))
#define TEMP(ctx, Item, count) ((Item *)arena_zeroed(&(ctx)->memory, &(ctx)->memory.scratch, count, sizeof(Item)))

// A list grows either always with PUSH, in TEMP's memory, or always with HEAP_PUSH, until HEAP_FREE or the call's end.
#define PUSH(ctx, list, ...) LIST_PUSH(list_grow_scratch, &(ctx)->memory, list, __VA_ARGS__)
#define HEAP_PUSH(ctx, list, ...) LIST_PUSH(list_grow_heap, &(ctx)->memory, list, __VA_ARGS__)
#define HEAP_FREE(ctx, list) heap_free(&(ctx)->memory, (void *)(list).items)
#define PUSH_ALL(ctx, list, ...)                                                                                       \
  do {                                                                                                                 \
    __typeof__(list) appended = __VA_ARGS__;                                                                           \
    for (uint32_t next = 0; next < appended.count; next++) PUSH(ctx, list, appended.items[next]);                      \
  } while (0)

// Lists written in place, valid until the enclosing block ends.
#define LIST_OF(List, Item, ...) ((List){(Item[]){__VA_ARGS__}, sizeof((Item[]){__VA_ARGS__}) / sizeof(Item), 0})
#define VALUES(...) LIST_OF(Values, Value *, __VA_ARGS__)
#define TERMS(...) LIST_OF(Terms, Term, __VA_ARGS__)
#define BLOCKS(...) LIST_OF(Blocks, Block *, __VA_ARGS__)
#define INTS(...) LIST_OF(Ints, int64_t, __VA_ARGS__)
// A view of `length` items of a list.
#define SLICE(list, start, length) ((__typeof__(list)){(list).count ? (list).items + (start) : NULL, (length), 0})

static inline bool ints_equal(Ints a, Ints b) {
  return a.count == b.count && bytes_equal(a.items, b.items, a.count * sizeof(int64_t));
}
static inline bool terms_equal(Terms a, Terms b) {
  return a.count == b.count && bytes_equal(a.items, b.items, a.count * sizeof(Term));
}
static inline bool values_equal(Values a, Values b) {
  return a.count == b.count && bytes_equal(a.items, b.items, a.count * sizeof(Value *));
}
