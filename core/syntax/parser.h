// Reading MLIR text. There are no tokens: `at` always rests on the first character of the next one.
//
// Functions that give bool report their own errors, so a parser is usually one chain of &&.
#pragma once

#include "ir/op.h"

typedef struct Binding Binding;

struct Parser {
  Context *ctx;
  const char *at;
  const char *previous_end; // of the last token, where MLIR reports a missing one
  const char *end;          // points at a zero byte
  uint32_t depth;
  bool is_twin; // the op, type or attribute being read goes by its dialect's twin name

  // For syntax/ alone.
  const char *default_dialect;
  Table values, labels, aliases, known_terms, distinct_attrs;
  LIST(Binding *) defined;
  LIST(struct ForwardUse *) forward_uses;
  struct RegionScope *scope;
  bool has_deferred_locations;
};

// Reads [start, end) of the context's source, which a zero byte must follow, into a module. Null after an error.
Op *parse_module(Context *ctx, uint32_t start, uint32_t end);
// Reads one attribute or type from text of our own. Null after an error.
Attr parse_attr_text(Context *ctx, Str text);

// Errors. Formats are those of diagnostic.h.
COLD bool parse_error(Parser *p, const char *at, const char *format, ...);
// "expected WHAT", at the end of the previous token.
COLD bool expected(Parser *p, const char *what);
Location location_at(const Parser *p, const char *at);

// Tokens: punctuation such as "(" or "->", or a whole keyword.
bool at_token(const Parser *p, const char *token);
bool take(Parser *p, const char *token);
MUST_USE bool expect(Parser *p, const char *token);
// Moves to `to` and on past spaces and comments.
void advance_to(Parser *p, const char *to);
// A bare identifier such as `a.b_c`, or empty if none comes next.
Str peek_word(const Parser *p);
Str take_word(Parser *p);
static inline bool at_value(const Parser *p) { return *p->at == '%'; }
static inline bool at_number(const Parser *p) { return is_digit(*p->at) || (*p->at == '-' && p->at[1] != '>'); }
MUST_USE bool parse_int(Parser *p, int64_t *value);
// "1, 2, 3", up to but not including a closing bracket; may be empty. `?` reads as DYNAMIC.
MUST_USE bool parse_ints(Parser *p, Ints *values);
MUST_USE bool parse_bracketed_ints(Parser *p, Ints *values);
MUST_USE bool parse_string(Parser *p, Str *text);
MUST_USE bool parse_word_or_string(Parser *p, Str *text);
// `@name`, as a string attribute.
MUST_USE bool parse_symbol_name(Parser *p, Attr *name);
// A case of an enumeration, or the comma-separated cases of a bit set.
MUST_USE bool parse_enum(Parser *p, const Enum *enumeration, int64_t *value);

// Types.
MUST_USE bool parse_type(Parser *p, Type *type);
static inline MUST_USE bool parse_colon_type(Parser *p, Type *type) { return expect(p, ":") && parse_type(p, type); }
bool at_type(const Parser *p);
// One or more, separated by commas. All list parsers append.
MUST_USE bool parse_types(Parser *p, Terms *types);
MUST_USE bool parse_function_type(Parser *p, Type *type);
// The same, without interning the type.
MUST_USE bool parse_functional(Parser *p, Terms *inputs, Terms *results);
// "-> a" or "-> (a, b)", if there is an arrow.
MUST_USE bool parse_optional_arrow_types(Parser *p, Terms *types);
// "2x?x", each size with its x.
MUST_USE bool parse_dimensions(Parser *p, Ints *shape);

// Attributes.
MUST_USE bool parse_attr(Parser *p, Attr *attr);
// For a number, string or dense constant whose type the text leaves out.
MUST_USE bool parse_attr_of_type(Parser *p, Type type, Attr *attr);
// What follows "#dialect.name" for `def`; the whole form and aliases are accepted too.
MUST_USE bool parse_dialect_term(Parser *p, const TermDef *def, Term *term);
MUST_USE bool parse_dictionary(Parser *p, NamedAttrs *entries);
// "(d0)[s0] -> (...)" or "(d0) : (...)", without the wrapping keyword.
MUST_USE bool parse_affine_structure(Parser *p, Attr *map_or_set);

// A use of a value whose type is not yet known.
typedef struct {
  Binding *binding;
  const char *at;
  uint32_t number; // after #
} Operand;
typedef LIST(Operand) Operands;

MUST_USE bool parse_operand(Parser *p, Operand *operand);
// None or more, separated by commas.
MUST_USE bool parse_operands(Parser *p, Operands *operands);
// These append to the state's operands, so call them in the signature's order.
MUST_USE bool resolve_operand(Parser *p, OpState *state, Operand operand, Type type);
MUST_USE bool resolve_operands(Parser *p, OpState *state, Operands operands, Terms types);
MUST_USE bool resolve_operands_as(Parser *p, OpState *state, Operands operands, Type type);
// "%a, 4, %b", up to a closing bracket: each value is DYNAMIC in `constants`.
MUST_USE bool parse_mixed_list(Parser *p, Operands *operands, Ints *constants);
// An expression over values, "%i + symbol(%n) * 2". New values are appended to `dims` or `symbols`.
MUST_USE bool parse_affine_expr_of_values(Parser *p, Operands *dims, Operands *symbols, Expr *expr);

// An argument of a region's entry block, declared before the region.
typedef struct {
  Operand name;
  Type type;
  Attr attributes;
  Location location;
} Parameter;
typedef LIST(Parameter) Parameters;

enum { WITH_TYPE = 1, WITH_ATTRIBUTES = 2 };
// "%name[: type][{attributes}][loc(...)]", as `parts` allows.
MUST_USE bool parse_parameter(Parser *p, uint32_t parts, Parameter *parameter);
// "(%a, %b)"
MUST_USE bool parse_parameters(Parser *p, uint32_t parts, Parameters *parameters);
// "(%a = %x, %b = %y)"
MUST_USE bool parse_assignments(Parser *p, Parameters *parameters, Operands *operands);
// Leaves `location` as it is if no loc(...) comes next.
MUST_USE bool parse_optional_location(Parser *p, Location *location);

// `parameters` have their types by now. `region` comes from state_add_region.
MUST_USE bool parse_region(Parser *p, Region *region, Parameters parameters);
// Adds the block and the op's `terminator`, as far as they are missing.
void ensure_terminator(const OpState *state, Region *region);
// One op, appended to `block`.
MUST_USE bool parse_op(Parser *p, Block *block);
MUST_USE bool parse_successor(Parser *p, Block **block);
// "^bb(%a : i32)"
MUST_USE bool parse_successor_with_operands(Parser *p, Block **block, Operands *operands, Terms *types);

// "{...}" if it comes next. Entries that name a property set it.
MUST_USE bool parse_optional_attrs(Parser *p, OpState *state);
// "attributes {...}" if it comes next.
MUST_USE bool parse_optional_keyword_attrs(Parser *p, OpState *state);
// "<{...}>" if it comes next.
MUST_USE bool parse_optional_props(Parser *p, OpState *state);
// All that follows the name in the generic form.
MUST_USE bool parse_generic_body(Parser *p, OpState *state);
