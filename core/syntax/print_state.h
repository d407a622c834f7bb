// What the files of the printer share beyond printer.h.
#pragma once

#include "syntax/printer.h"

// Gives every value and block inside `root` its name or number.
void name_values(Printer *p, Op *root);
// "%0:2, %x = ", or nothing.
void print_result_names(Printer *p, const Op *op);

// Aliases are chosen while printing, in order of first use. Where MLIR's order turns out to differ from that guess, the
// text is printed once more.
typedef struct Aliases {
  PointerMap by_term;
  LIST(struct Alias *) in_order;
  Table counts;
  bool is_final;
  bool only_looks_up; // printing does not count as a use
  bool must_reprint;
} Aliases;

// Counts as a use of the term and of its parts. A deferrable alias may be defined after the IR.
void use_term(Printer *p, Term term, bool is_deferrable);
// False if the term has no alias.
bool print_alias(Printer *p, Term term);
// Fixes the names. True if the text printed so far has the right ones.
bool finish_aliases(Printer *p);
void print_alias_definitions(Printer *p, bool deferred);
void free_aliases(Printer *p);

typedef enum { SHOW_TYPE, HIDE_DEFAULT_TYPE, HIDE_TYPE } TypeSuffix;
// Never through its own alias.
void print_term_itself(Printer *p, Term term, TypeSuffix suffix);
// False for a float that printed as bits.
bool print_scalar(Printer *p, Type type, const void *stored);
// Dense, sparse and resource constants, without their type.
void print_elements(Printer *p, Attr attr);
// Its place in `list`, which it joins if it is new.
uint32_t list_once(Printer *p, Terms *list, Term term);
