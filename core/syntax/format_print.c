// Printing an op by its format.
#include "syntax/format.h"

void print_property(Printer *p, const Constraint *constraint, Attr attr) {
  constraint = constraint_spelling(constraint);
  switch (constraint ? constraint->match : MATCH_ANY) {
  case MATCH_DEF: print_dialect_term(p, constraint->def, attr); break;
  case MATCH_NUMBER: print_attr_without_type(p, attr); break;
  case MATCH_NAME: print_symbol_name(p, term_text(attr)); break;
  case MATCH_DENSE_ARRAY:
    if (!is_integer(constraint->type)) {
      print_term(p, attr);
      break;
    }
    print_text(p, "[");
    print_array_items(p, attr);
    print_text(p, "]");
    break;
  case MATCH_ARRAY:
    if (!constraint->first || !constraint->first->def) {
      print_term(p, attr);
      break;
    }
    print_text(p, "[");
    for (uint32_t i = 0; i < attr->count; i++) {
      print_separator(p, i);
      print_property(p, constraint->first, attr->items[i]);
    }
    print_text(p, "]");
    break;
  default:
    if (!constraint || constraint->kinds != 1ull << ATTR_UNIT) print_term(p, attr);
  }
}

ALWAYS_INLINE Span span_of(const Op *op, const Slot *slot) {
  if (is_whole_list(slot)) return (Span){0, slot->kind == SLOT_OPERAND ? op->operand_count : op->result_count};
  return op->info->slots[slot->kind].varying ? op_slot_span(op, slot) : (Span){slot->index, 1};
}

static Terms types_in(const Op *op, const Slot *slot) {
  if (is_whole_list(slot)) return slot->kind == SLOT_OPERAND ? op_operand_types(op) : op_result_types(op);
  return types_of(op_context(op), op_slot_values(op, slot));
}

static bool is_present(const Op *op, const Slot *slot) {
  if (slot->kind == SLOT_PROPERTY) return op->props[slot->index] && op->props[slot->index] != slot->default_value;
  Span span = span_of(op, slot);
  return slot->kind == SLOT_REGION && slot->arity == ARITY_ONE ? op_body(op, span.start) != NULL : span.count > 0;
}

static bool anchor_is_present(const Op *op, const Element *anchor) {
  if (anchor->kind == ELEMENT_MIXED) return term_ints(op->props[anchor->slots[1]->index]).count;
  if (anchor->kind != ELEMENT_CUSTOM) return is_present(op, anchor->slots[0]);
  for (uint32_t i = 0; i < anchor->directive->count; i++)
    if (is_present(op, anchor->directive->slots[i])) return true;
  return false;
}

static void print_format_region(Printer *p, const Op *op, const Region *region) {
  const Op *last = region->first ? region->first->last : NULL;
  bool is_implicit =
      op->info->def->terminator && last && !last->operand_count && !last->result_count && !last->attributes;
  print_region(p, region, is_implicit ? HIDE_TERMINATOR : 0);
}

static void print_variable(Printer *p, const Op *op, const Slot *slot) {
  if (slot->kind == SLOT_PROPERTY) {
    Attr attr = op->props[slot->index] ? op->props[slot->index] : slot->default_value;
    if (attr) print_property(p, slot->constraint, attr);
    return;
  }
  Span span = span_of(op, slot);
  for (uint32_t i = 0; i < span.count; i++) {
    if (i) print_text(p, ", ");
    if (slot->kind == SLOT_OPERAND) print_value(p, operand(op, span.start + i));
    else if (slot->kind == SLOT_REGION) print_format_region(p, op, &op->regions[span.start + i]);
    else print_successor(p, op->successors[span.start + i].block);
  }
}

static void print_group_types(Printer *p, const Op *op, const Slot *slot) {
  Span span = span_of(op, slot);
  for (uint32_t i = span.start; i < span.start + span.count; i++) {
    if (i > span.start) print_text(p, ", ");
    print_term(p, slot->kind == SLOT_OPERAND ? operand_type(op, i) : result_type(op, i));
  }
}

static void print_remaining(Printer *p, const Op *op, const Format *format, ElementKind kind) {
  const Slots *props = &op->info->slots[SLOT_PROPERTY];
  uint32_t shown = 0;
  for (uint32_t i = 0; i < props->count && format->has_props == (kind == ELEMENT_PROPS); i++)
    if (!((format->named_props >> i) & 1) && is_present(op, &props->items[i])) shown |= 1u << i;
  if (!shown && (!op->attributes || kind == ELEMENT_PROPS)) return;
  NamedAttrs entries = op_named_attrs(op, kind != ELEMENT_PROPS);
  for (uint32_t i = 0; i < entries.count; i++) {
    const Slot *slot = find_slot(op->info, SLOT_PROPERTY, entries.items[i].name);
    if (slot && !((shown >> slot->index) & 1)) entries.items[i].value = NULL;
  }
  print_text(p, kind == ELEMENT_ATTRS ? " " : kind == ELEMENT_PROPS ? " <" : " attributes ");
  print_dictionary(p, entries);
  if (kind == ELEMENT_PROPS) print_text(p, ">");
}

static void print_sequence(Printer *p, Op *op, const Format *format, const Element *element) {
  for (; element; element = element->next) {
    const Slot *const *slots = element->slots;
    switch (element->kind) {
    case ELEMENT_LITERAL: text_str(&p->out, element->text); break;
    case ELEMENT_NEWLINE: print_newline(p); break;
    case ELEMENT_VARIABLE: print_variable(p, op, slots[0]); break;
    case ELEMENT_FULL:
      print_term(p, op->props[slots[0]->index] ? op->props[slots[0]->index] : slots[0]->default_value);
      break;
    case ELEMENT_TYPE: print_group_types(p, op, slots[0]); break;
    case ELEMENT_FUNCTIONAL: print_functional(p, types_in(op, slots[0]), types_in(op, slots[1])); break;
    case ELEMENT_ARROW: print_optional_arrow_types(p, types_in(op, slots[0])); break;
    case ELEMENT_MIXED: print_mixed_list(p, op_slot_values(op, slots[0]), term_ints(op->props[slots[1]->index])); break;
    case ELEMENT_ATTRS:
    case ELEMENT_ATTRIBUTES:
    case ELEMENT_PROPS: print_remaining(p, op, format, element->kind); break;
    case ELEMENT_CUSTOM: element->directive->def->print(p, op, element->directive); break;
    case ELEMENT_GROUP:
      print_sequence(p, op, format, anchor_is_present(op, element->anchor) ? element->body : element->alternative);
      break;
    default: break;
    }
  }
}

void print_by_format(Printer *p, Op *op, const char *format) {
  const Format *compiled = format_of(op->info, format);
  print_sequence(p, op, compiled, compiled->first);
}
