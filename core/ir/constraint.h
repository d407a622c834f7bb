// The language in which signatures say what types and attributes an op takes.
//
//   A|B        either          A&B    both          (A)
//
// Types:
//   any  integer (any signedness)  signless  signed  unsigned  index  float  none  function  tuple
//   i1  ui8  bf16 ...               that very type
//   complex  tensor (ranked or not)  memref (ranked)  anymemref  vector (rank 0 too)  shaped
//                                   each also as tensor<A>, which constrains the element
//   like<A>                         A, or a vector or tensor of A
//   ranked  static  rank2  rank1to4 a shaped type with such a shape; `rank1to` has no upper bound
//   !tosa.shape                     a dialect's type
//
// The whole constraint of an operand or result may instead derive its type from another operand, result or typed
// property. Parser and builder then infer it; after `=` the inference runs both ways.
//   =lhs   element(source)   bool(lhs), which is i1 in the shape of lhs
//
// Attributes:
//   any  unit  bool  string  type  type<A>  dictionary  map  set  location
//   i64  f32  index ...             a number of that type; a format writes it without the type
//   integer  float  typed  positive  nonnegative
//   name                            a string that a format writes as @name
//   symbol  path                    @a, and @a or @a::@b
//   array  array<A>                 [...]; a format writes the items as A says
//   i64s  i32s  i8s  bools  f32s    array<i64: ...> and so on; a format writes it as [...]
//   size3                           an array of either kind with that many items
//   elements  elements<A>           dense, sparse or resource; A constrains the whole shaped type
//   dense  dense<A>
//   #arith.overflow                 a dialect's attribute; a format leaves out this prefix
//
// A dialect adds names of its own with NamedConstraint. They are looked up first.
#pragma once

#include "ir/dialect.h"

typedef enum {
  MATCH_ANY,
  MATCH_EITHER,
  MATCH_BOTH,
  MATCH_KINDS,
  MATCH_EXACT,
  MATCH_SIGNEDNESS,
  MATCH_LIKE,
  MATCH_STATIC,
  MATCH_RANK,
  MATCH_DEF,
  MATCH_TEST,
  MATCH_NUMBER,
  MATCH_TYPED,
  MATCH_AT_LEAST,
  MATCH_NAME,
  MATCH_FLAT_SYMBOL,
  MATCH_ARRAY,
  MATCH_DENSE_ARRAY,
  MATCH_SIZE,
  MATCH_TYPE,
} MatchKind;

typedef struct Constraint {
  MatchKind match;
  struct Constraint *first, *second; // operands; `first` alone is what stands in <>
  uint64_t kinds;                    // a bit for each TermKind
  int64_t low, high;
  Type type;
  const TermDef *def;
  bool (*test)(Term term);
  Str text;      // for messages
  Term accepted; // the last term that held, since most ops of a kind share their types
} Constraint;

// Null if the text is not a constraint. `text` must outlive the call.
Constraint *compile_constraint(Context *ctx, const Dialect *dialect, Str text, bool is_attribute);
bool constraint_check(Constraint *constraint, Term term);
ALWAYS_INLINE bool constraint_holds(Constraint *constraint, Term term) {
  return constraint->accepted == term || constraint_check(constraint, term);
}
// The part that decides how a format spells the attribute: the first operand of any `&`.
static inline const Constraint *constraint_spelling(const Constraint *constraint) {
  while (constraint && constraint->match == MATCH_BOTH) constraint = constraint->first;
  return constraint;
}
