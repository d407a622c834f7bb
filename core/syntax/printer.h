// Writing MLIR text, byte for byte as mlir-opt does. Only verified IR can be printed in custom form.
#pragma once

#include "ir/op.h"

typedef struct {
  bool generic;
  bool locations;
  bool local_scope; // no aliases and no resource trailer
  bool elides;      // constants of more than `elide_above` elements print as dense_resource<__elided__>
  int64_t elide_above;
  bool never_hex; // large constants print in decimal too

  // For views that are not mlir-opt's text; set all three or none, with `local_scope`. Nothing is numbered, marked or
  // walked first, so any op prints alone at the cost of its own text. `write_name` writes all of "%x#1", and
  // `write_body` stands in for the ops of a block.
  void (*write_name)(void *state, const Value *value, Text *out);
  uint32_t (*block_number)(void *state, const Block *block);
  void (*write_body)(void *state, const Block *block, uint32_t indent, bool hides_terminator, Text *out);
  void *state;
} PrintOptions;

// Appends `op` and a line end, with the aliases and resources that it needs.
void print_ir(Op *op, const PrintOptions *options, Text *out);
// Appends a type or attribute with no aliases. `ctx` is the Context.
void write_term(void *ctx, Text *out, const void *term);

struct Printer {
  Context *ctx;
  Text out;
  uint32_t indent;

  // For syntax/ alone.
  PrintOptions options;
  const char *default_dialect;
  struct Aliases *aliases;
  const Region *numbered_region; // the marks of its blocks are their numbers
  LIST(Str) names;
  Terms resources, distinct_attrs;
  PointerMap listed; // each one's place in those two
};

// For the printers of dialects.
// Formats with %V (a value), %T (a type or attribute), %d, %D (int64_t), %s and %S (Str).
void print(Printer *p, const char *format, ...);
ALWAYS_INLINE void print_text(Printer *p, const char *text) { text_add(&p->out, text); }
// ", " unless `index` is 0.
void print_separator(Printer *p, uint32_t index);
// A line end and the indentation; add 2 to `indent` for a level.
void print_newline(Printer *p);
void print_string(Printer *p, Str text);
void print_word_or_string(Printer *p, Str text);
void print_symbol_name(Printer *p, Str name);
// "1, ?, 3", and the same in [].
void print_ints(Printer *p, Ints values);
void print_bracketed_ints(Printer *p, Ints values);
// "2x?x"
void print_dimensions(Printer *p, Ints shape);
void print_enum(Printer *p, const Enum *enumeration, int64_t value);

void print_term(Printer *p, Term term);
void print_terms(Printer *p, Terms terms);
void print_attr_without_type(Printer *p, Attr attr);
// What follows "#dialect.name".
void print_dialect_term(Printer *p, const TermDef *def, Term term);
// The items of an array<...>, with commas.
void print_array_items(Printer *p, Attr array);
// "(a, b) -> c"
void print_functional(Printer *p, Terms inputs, Terms results);
// " -> c" or " -> (c, d)"; the second prints nothing for no types.
void print_arrow_types(Printer *p, Terms types);
void print_optional_arrow_types(Printer *p, Terms types);
// "{a = 1, b}", leaving out entries with a null value.
void print_dictionary(Printer *p, NamedAttrs entries);
// "(d0)[s0] -> (...)" or "(d0) : (...)", never through an alias.
void print_affine_structure(Printer *p, Attr map_or_set);
// With values for its dimensions and symbols: "%i + symbol(%n)". With both lists empty, d0 and s0.
void print_affine_expr(Printer *p, Expr expr, Values dims, Values symbols);

void print_value(Printer *p, const Value *value);
void print_values(Printer *p, Values values);
void print_types_of(Printer *p, Values values);
void print_mixed_list(Printer *p, Values values, Ints constants);
// "%a: type {attributes} loc(...)". `attributes` may be null.
void print_parameter(Printer *p, const Value *value, Attr attributes);
// `(%a: i32, %b: f32)`
void print_parameters(Printer *p, Values values);
// " loc(...)" if locations are being printed.
void print_optional_location(Printer *p, Location location);
// The same for an argument that an op names in its own syntax.
void print_argument_location(Printer *p, const Value *value);
void print_successor(Printer *p, const Block *block);
void print_successor_with_operands(Printer *p, const Block *block, Values operands);

enum { HIDE_ARGUMENTS = 1, HIDE_TERMINATOR = 2, SHOW_EMPTY_BLOCK = 4 };
void print_region(Printer *p, const Region *region, uint32_t flags);
// One op at the current position, with its results and location.
void print_op(Printer *p, Op *op);
// The same without them.
void print_bare_op(Printer *p, Op *op);
// " {...}" of the op's properties and discardable attributes, less the space-separated names in `hidden`, if any
// remain.
void print_attrs(Printer *p, const Op *op, const char *hidden);
// The same as " attributes {...}".
void print_keyword_attrs(Printer *p, const Op *op, const char *hidden);
// All that follows the name in the generic form.
void print_generic_body(Printer *p, Op *op);
