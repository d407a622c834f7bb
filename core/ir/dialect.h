// How a dialect states its ops, types and attributes. docs/architecture.md has a worked example.
//
// The build scans for DIALECT, OP, TERM, FOLD, PATTERN and EVAL at the start of a line, and links what it finds into
// constant tables. It declares each dialect's ops and terms in "index/NAME.h".
#pragma once

#include "ir/attr.h"

typedef struct OpState OpState;
typedef struct Folder Folder;
typedef struct Directive Directive;
typedef struct Interpreter Interpreter;
typedef struct Step Step;

enum Trait {
  // Effects. An op with none of these first six may do anything.
  NO_EFFECT = 1 << 0,
  READS = 1 << 1,
  WRITES = 1 << 2,
  ALLOCATES = 1 << 3, // its results
  FREES = 1 << 4,
  RECURSIVE_EFFECTS = 1 << 5, // also does whatever its regions do
  SPECULATABLE = 1 << 6,      // never undefined or endless, provided its regions are not
  PURE = NO_EFFECT | SPECULATABLE,

  // Algebra.
  CONSTANT = 1 << 7, // its fold gives its value; with no fold, its first property is the value
  COMMUTATIVE = 1 << 8,
  IDEMPOTENT = 1 << 9,   // f(f(x)) = f(x), or f(x, x) = x
  INVOLUTION = 1 << 10,  // f(f(x)) = x
  CAST = 1 << 11,        // folds away when the types are equal
  ELEMENTWISE = 1 << 12, // a scalar op that also maps over vectors and tensors

  // Structure.
  TERMINATOR = 1 << 13,
  RETURN_LIKE = 1 << 14,   // a terminator that hands all its operands to its parent
  ISOLATED = 1 << 15,      // its regions use no value from outside
  NO_TERMINATOR = 1 << 16, // its blocks need none
  SINGLE_BLOCK = 1 << 17,  // each region has at most one
  GRAPH_REGIONS = 1 << 18, // uses may come before definitions
  NO_REGION_ARGUMENTS = 1 << 19,
  SYMBOL = 1 << 20, // named by its sym_name property, if set
  SYMBOL_TABLE = 1 << 21,
  AFFINE_SCOPE = 1 << 22,
  ALLOCATION_SCOPE = 1 << 23,
  HOLDS_CONSTANTS = 1 << 24, // constants in its regions are not hoisted out of them

  // Checks across all operands and results.
  SAME_SHAPE = 1 << 25, // compatible shapes
  SAME_ELEMENT = 1 << 26,

  EQUAL_GROUPS = 1 << 27, // its variadic groups have one size, so it needs no operandSegmentSizes
  NO_TWIN = 1 << 28,      // absent from the dialect's twin
  SEGMENTED = 1 << 29,    // has operandSegmentSizes even with one variadic group
  LANEWISE = 1 << 30,     // its EVAL also works when each scalar operand holds a block of lanes; see run/regions.h
};

// The operands that a terminator passes to the arguments of one successor.
typedef struct {
  uint32_t start, count;
} Span;

struct OpDef {
  const char *summary;

  // "OPERANDS -> RESULTS; PROPERTIES; REGIONS AND SUCCESSORS". Each part is a comma-separated list and may be empty;
  // trailing parts may be left out.
  //
  //   lhs: CONSTRAINT       one operand or result; `mask?:` is optional and `inputs*:` variadic
  //   axis: i64             a required property; see ir/constraint.h for types and attribute kinds alike
  //   axis?: i64            an optional one
  //   axis: i64 = 0         filled in when missing, so that it shows in the generic form
  //   axis?: i64 = 0        left missing, but op_prop gives the default
  //   body   cases*         regions; `body!` must hold exactly one block
  //   ^dest  ^cases*        successors
  //
  // operandSegmentSizes is added as a property when more than one operand group varies in size.
  const char *signature;

  // The custom syntax after the op's name; see syntax/format.h. With neither this nor `parse`, it has only the generic
  // form. `prints_generic` picks out the ops that the custom syntax cannot express.
  const char *format;
  bool (*parse)(Parser *parser, OpState *state);
  void (*print)(Printer *printer, Op *op);
  bool (*prints_generic)(Op *op);
  // Suggests a name, without %, for a result or for an argument of one of its blocks. Writing nothing leaves a number.
  void (*name_value)(Op *op, Value *value, Text *name);
  const char *result_name;     // a fixed name for its first result; "*" names each result as in the signature
  const char *default_dialect; // ops directly in its regions may omit this prefix

  uint32_t traits;
  uint16_t kernel;         // the scalar operation that gives it its meaning, from kernels/
  const char *parents;     // the ops it must sit directly in, as "scf.if|scf.for"
  const OpDef *terminator; // what each of its blocks ends in; added by the format engine when the text omits it
  const void *data;        // for the dialect's own use

  // Each runs once the signature and traits hold, and reports through op_error.
  bool (*verify)(Op *op);
  bool (*verify_regions)(Op *op); // after the ops inside it
  bool (*verify_symbols)(Op *op); // after all ops in the enclosing symbol table

  // Replace the traits where the answer depends on the op. `effects` gives the first six traits.
  uint32_t (*effects)(Op *op);
  bool (*is_speculatable)(Op *op);
  // Fills `state->types` where neither the text nor the signature gives them. Operands and properties are set, but
  // not verified.
  bool (*infer)(Context *ctx, OpState *state);
  Span (*successor_operands)(Op *op, uint32_t successor);
  void (*set_successor_operands)(Op *op, uint32_t successor, Values operands);

  const struct OpLinks *links;
};

// OP(arith, addi, "Adds two integers.", ...) defines `arith_addi`. Two underscores in a name stand for a dot,
// and three for a hyphen.
#define OP(dialect, name, ...)                                                                                         \
  extern const struct OpLinks links_##dialect##_##name;                                                                \
  const OpDef dialect##_##name = {.links = &links_##dialect##_##name, .summary = __VA_ARGS__}

// FOLD(name, ops...) { ... } computes an op's results without creating ops; see ir/fold.h. An op's folds are tried in
// source order. In all three macros, `arith_all` stands for every op of arith.
#define FOLD(name, ...) bool fold_##name(Folder *folder, Op *op)

// PATTERN(name, "explanation", ops...) { ... } is a canonicalization. It changes nothing unless it gives true. It
// starts with the rewriter just before `op`, at its location. An op's patterns are tried in source order, with files in
// alphabetical order and the op's own dialect first.
#define PATTERN(name, ...) bool pattern_##name(Rewriter *rw, Op *op)

// EVAL(name, ops...) { ... } gives ops their meaning at run time; see run/.
#define EVAL(name, ...) bool eval_##name(Interpreter *in, Step *step)

typedef struct {
  const char *name, *explanation;
  bool (*apply)(Rewriter *rw, Op *op);
} Pattern;

// The generated half of an op's definition. The lists end with null.
typedef struct OpLinks {
  const char *name; // without the dialect
  const Dialect *dialect;
  uint32_t id;
  bool (*const *folds)(Folder *folder, Op *op);
  const Pattern *const *patterns;
  bool (*eval)(Interpreter *in, Step *step);
} OpLinks;

// An enumeration: "a b c" numbers its cases from 0, and "a=4 b" sets a number. In a bit set, the case that is 0 and
// cases of several bits print when they match.
typedef struct {
  const char *cases;
  const char *separator; // printed between the cases of a bit set; null for a plain enumeration
} Enum;

// A dialect's type (!d.name<...>) or attribute (#d.name<...>).
struct TermDef {
  const Dialect *dialect;
  const char *name;
  bool is_type;

  // An enumeration keeps its value in `number`. It is spelt #d.name<case>, or one of these ways:
  Enum enumeration;
  bool is_bare;          // #d<name case>; a format writes only the case
  uint8_t integer_width; // if not 0, there is no such attribute: it is an integer that a format writes as the case

  // Any other term reads and writes what follows its name, brackets included. With neither, nothing follows.
  // `parse` fills in the prototype, whose kind, def and variant are set.
  bool (*parse)(Parser *parser, struct Term *prototype);
  void (*print)(Printer *printer, Term term);
  // For an attribute that is a tensor's encoding: what is wrong with it on that shape, or null.
  const char *(*encoding_fault)(Attr encoding, Ints shape);
  const char *alias; // if set, prints through aliases with this name
  const void *data;  // for the dialect's own use
};

// TERM(arith, overflow, ...) defines `arith_overflow_term`.
#define TERM(owner, mnemonic, ...)                                                                                     \
  const TermDef owner##_##mnemonic##_term = {.dialect = &owner##_dialect, .name = #mnemonic, __VA_ARGS__}

// A name for signatures to use: either an abbreviation, or a test with `text` as its description.
typedef struct {
  const char *name, *text;
  bool (*test)(Term term);
} NamedConstraint;

// A piece of syntax for formats to use as %name(arguments); see syntax/format.h.
typedef struct {
  const char *name;
  bool (*parse)(Parser *parser, OpState *state, const Directive *directive);
  void (*print)(Printer *printer, Op *op, const Directive *directive);
} DirectiveDef;

struct Dialect {
  const char *name;
  const char *summary;
  const char *twin; // a second name for the same definitions, as mhlo is for stablehlo
  bool is_partial;  // ops, types and attributes that it does not define are kept, like those of unknown dialects
  const NamedConstraint *constraints; // ends with a null name
  const DirectiveDef *directives;     // ends with a null name
  const Dialect *uses;                // its constraints and directives are visible here too
  // Builds a constant op for the result of a fold, or gives null.
  Op *(*materialize)(Rewriter *rw, Attr value, Type type);
  // Evaluates an op whose kernel does not take its types.
  bool (*evaluate_without_kernel)(Interpreter *in, Step *step);
  const struct DialectLinks *links;
};

typedef struct DialectLinks {
  const OpDef *const *ops; // sorted by name
  uint32_t op_count;
  const TermDef *const *terms; // ends with null
} DialectLinks;

#define DIALECT(mnemonic, ...)                                                                                         \
  extern const DialectLinks links_##mnemonic;                                                                          \
  const Dialect mnemonic##_dialect = {.name = #mnemonic, .links = &links_##mnemonic, .summary = __VA_ARGS__}

// Null if there is none. `is_twin` tells which of its names matched.
const Dialect *find_dialect(const Context *ctx, Str name, bool *is_twin);
const TermDef *find_term_def(const Dialect *dialect, Str name, bool is_type);
static inline const char *dialect_name(const Dialect *dialect, bool is_twin) {
  return is_twin && dialect->twin ? dialect->twin : dialect->name;
}

// Walks an enumeration's cases: `for (EnumCase c = {0}; enum_next(e, &c);)`.
typedef struct {
  Str name;
  int64_t value;
  const char *rest;
} EnumCase;
bool enum_next(const Enum *enumeration, EnumCase *current);
// Empty if no case has that value.
Str enum_case_name(const Enum *enumeration, int64_t value);
// Read it back with attr_int.
Attr enum_attr(Context *ctx, const TermDef *def, int64_t value, bool is_twin);
