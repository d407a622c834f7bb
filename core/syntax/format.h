// Declarative op syntax: one string drives both the parser and the printer.
//
// A format is written as the op prints, from just after its name, spaces included. The parser ignores the spaces.
//
//   " $lhs, $rhs{{ overflow$overflowFlags}}%attrs : %type(result)"
//
//   $name                 an operand group, property, region or successor of the signature. A property is spelt as its
//                         constraint says (see ir/constraint.h); a unit property prints nothing.
//   %full(name)           a property in its whole, general spelling
//   %type(name)           the types of an operand or result group, or of `operands` or `results`
//   %operands             all operands
//   %functional(a, b)     "(types of a) -> types of b"; with no arguments, of operands and results
//   %arrow(name)          " -> type" or " -> (types)", or nothing for no types
//   %mixed(values, ints)  "%a, 4, %b": an i64s property whose DYNAMIC entries stand for the operands of a group
//   %attrs                " {...}": discardable attributes, and properties that the format does not name and that
//                         differ from their defaults. Prints nothing if there are none.
//   %attributes           the same, as " attributes {...}"
//   %props                " <{...}>": those properties on their own, leaving %attrs the rest
//   %hide(a, b)           keeps properties out of %attrs
//   %name(a, type(b))     a DirectiveDef of the dialect. Properties that it names stay out of %attrs.
//   {{ ... }}             printed if its anchor is present, parsed if its first token is. The anchor is the first
//                         variable or directive, or the one followed by ^. A property at its default is absent.
//   {{ ... || ... }}      the same with an alternative
//   {{~ ... }}            a run of such groups may be written in any order
//   \n                    a new line at the op's indentation
//
// Types that the format leaves out come from the signature's relations and exact types, or from `infer`.
// A region's implicit terminator is added when parsing, and left out when it has no operands.
#pragma once

#include "syntax/parser.h"
#include "syntax/printer.h"

enum { MAX_DIRECTIVE_ARGUMENTS = 10 };

struct Directive {
  const DirectiveDef *def;
  uint32_t count;
  const Slot *slots[MAX_DIRECTIVE_ARGUMENTS];
  bool is_type[MAX_DIRECTIVE_ARGUMENTS]; // written as type(name)
};

// Where a directive's parser puts what it reads; properties go in `state->props[slot->index]`. Its printer reads
// op_slot_values, `op->props[slot->index]` and `op->regions[slot->index]`.
Operands *parsed_operands(OpState *state, const Slot *slot);
Terms *parsed_types(OpState *state, const Slot *slot);
static inline Region *parsed_region(OpState *state, const Slot *slot) { return state->regions.items[slot->index]; }

// An op's own `parse` and `print` may call these too, with any constant format, for the cases that one fits.
MUST_USE bool parse_by_format(Parser *p, OpState *state, const char *format);
void print_by_format(Printer *p, Op *op, const char *format);

// A property as `$name` spells it.
MUST_USE bool parse_property(Parser *p, const Constraint *constraint, Attr *attr);
void print_property(Printer *p, const Constraint *constraint, Attr attr);

// The compiled form, for syntax/ alone.
typedef enum {
  ELEMENT_LITERAL,
  ELEMENT_NEWLINE,
  ELEMENT_VARIABLE,
  ELEMENT_FULL,
  ELEMENT_TYPE,
  ELEMENT_OPERANDS,
  ELEMENT_FUNCTIONAL,
  ELEMENT_ARROW,
  ELEMENT_MIXED,
  ELEMENT_ATTRS,
  ELEMENT_ATTRIBUTES,
  ELEMENT_PROPS,
  ELEMENT_HIDE,
  ELEMENT_CUSTOM,
  ELEMENT_GROUP,
} ElementKind;

typedef struct Element {
  ElementKind kind;
  struct Element *next;
  Str text;           // of a literal, as printed
  const char *tokens; // of a literal: each ends in a zero byte, and an empty one ends them
  const Slot *slots[2];
  const Directive *directive;
  struct Element *body, *alternative, *anchor;
  bool in_any_order;
} Element;

typedef struct Format {
  const char *text;
  const struct Format *next; // of the same op
  Element *first;
  uint32_t named_props; // a bit for each property that stays out of %attrs
  bool has_props;       // it has %props
  Slot all_operands, all_results;
} Format;

const Format *compile_format(const OpInfo *info, const char *text);
ALWAYS_INLINE const Format *format_of(const OpInfo *info, const char *text) {
  return info->format && info->format->text == text ? info->format : compile_format(info, text);
}
// Whether a slot stands for all operands or all results.
static inline bool is_whole_list(const Slot *slot) { return !slot->name.size; }
