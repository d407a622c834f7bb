// What the files of the parser share beyond parser.h.
#pragma once

#include "syntax/parser.h"

enum { CHAR_WORD = 1, CHAR_NAME = 2, CHAR_SKIPPED = 4 }; // in `a.b`; in `%a-b`; may start a space or comment
extern const uint8_t char_classes[256];
ALWAYS_INLINE bool char_is(char c, uint8_t class) { return char_classes[(uint8_t)c] & class; }

// advance_to, with the common cases of no space and one space in line.
ALWAYS_INLINE void advance(Parser *p, const char *to) {
  const char *next = to + (*to == ' ');
  if (char_is(*next, CHAR_SKIPPED)) {
    advance_to(p, to);
    return;
  }
  p->previous_end = to;
  p->at = next;
}

ALWAYS_INLINE bool take_char(Parser *p, char c) {
  if (*p->at != c) return false;
  advance(p, p->at + 1);
  return true;
}

// The end of the name after a %, ^, # or !.
const char *name_end(const char *start);
// The closing quote of the string that opens at `quote`, or null.
const char *string_end(const char *quote);
// Just past the bracket that closes the one at `open`, or null.
const char *brackets_end(const Parser *p, const char *open);

// Each successful enter_nesting is paired with a `p->depth--`.
MUST_USE bool enter_nesting(Parser *p);
// For terms built from aliases, which can be deeper and larger than any one line is.
MUST_USE bool check_term_size(Parser *p, Term term);

typedef struct {
  const char *at;
  Str digits; // without the sign
  bool negative, is_float, is_hex;
  bool fits;      // `value` holds all of its digits
  uint64_t value; // for a float, its digits, to be scaled by 10^exponent
  int32_t exponent;
} Number;
MUST_USE bool scan_number(Parser *p, Number *number);
// Converts to the stored form of an integer, index or float.
MUST_USE bool store_number(Parser *p, const Number *number, Type type, void *stored);
MUST_USE bool check_constant_width(Parser *p, const char *at, Type type);
// A number, or true or false for i1.
MUST_USE bool parse_scalar(Parser *p, Type type, void *stored);
// Decodes "0x..." into a heap block with one byte to spare.
MUST_USE bool parse_hex_string(Parser *p, uint8_t **bytes, uint32_t *size);

// These start after their keyword. `type` is null unless the text leaves it out.
MUST_USE bool parse_dense(Parser *p, Type type, Attr *attr);
MUST_USE bool parse_sparse(Parser *p, Type type, Attr *attr);
MUST_USE bool parse_dense_resource(Parser *p, Type type, Attr *attr);
MUST_USE bool parse_dense_array(Parser *p, Attr *attr);

// A file repeats its types and maps, so their text is looked up before it is parsed. The spelling is "word<...>", or
// empty if no bracket follows or it is too long to be worth keeping. remember_term gives true.
Str bracketed_spelling(const Parser *p, Str word);
bool take_known_term(Parser *p, Str spelling, Term *term);
bool remember_term(Parser *p, Str spelling, Term term);

// Starts at # or !.
MUST_USE bool parse_extended_term(Parser *p, Term *term);
// What stands inside loc(...).
MUST_USE bool parse_location(Parser *p, Attr *location);
// Replaces the aliases that were used before their definitions.
MUST_USE bool resolve_deferred_locations(Parser *p, Op *root);

// Values and blocks in scope.
typedef struct RegionScope {
  struct RegionScope *outer;
  uint32_t first_defined;
  struct Label *labels;
} RegionScope;
void open_scope(Parser *p, RegionScope *scope);
MUST_USE bool close_scope(Parser *p);
// A name with no `#`.
MUST_USE bool parse_value_name(Parser *p, Operand *name);
MUST_USE bool define_values(Parser *p, Operand name, Value *values, uint32_t count);
// Reads `^name` at the head of a block. `block` is the block to use, or null for a new one; it is set either way.
MUST_USE bool parse_label(Parser *p, Block **block);
// For an operand that was read before the op's own regions defined it. The verifier refuses it.
void resolve_operands_defined_inside(Op *op);
MUST_USE bool check_all_values_defined(Parser *p);

// Messages for text that is not MLIR, or no longer is. The first gives null if it sees no such cause at `at`.
const char *explain_stray_text(const Parser *p, const char *at);
COLD bool report_unknown_op(Parser *p, const char *at, Str name);
