// Parsing an op by its format.
#include "syntax/format.h"
#include "syntax/scan.h"

// What the text has said about one operand or result group. Each list starts in the storage beside it.
typedef struct ParsedSlots {
  Operands operands;
  Terms types;
  Operand first_operand;
  Type first_type;
} Group;

// The operand groups, all operands, the result groups, all results.
ALWAYS_INLINE Group *group_of(const OpState *state, const Slot *slot) {
  return state->parsed + slot->index + (slot->kind == SLOT_RESULT ? state->info->slots[SLOT_OPERAND].count + 1 : 0);
}

Operands *parsed_operands(OpState *state, const Slot *slot) { return &group_of(state, slot)->operands; }
Terms *parsed_types(OpState *state, const Slot *slot) { return &group_of(state, slot)->types; }

static bool parse_list_property(Parser *p, const Constraint *constraint, Attr *attr) {
  Terms items = {0};
  Ints values = {0};
  if (!expect(p, "[")) return false;
  if (*p->at != ']') do {
      uint64_t stored;
      if (constraint->match == MATCH_ARRAY) {
        if (!parse_property(p, constraint->first, attr)) return false;
        PUSH(p->ctx, items, *attr);
      } else {
        if (!parse_scalar(p, constraint->type, &stored)) return false;
        PUSH(p->ctx, values, load_int(constraint->type, &stored));
      }
    } while (take_char(p, ','));
  *attr = constraint->match == MATCH_ARRAY ? array_attr(p->ctx, items) : ints_attr(p->ctx, constraint->type, values);
  return expect(p, "]");
}

bool parse_property(Parser *p, const Constraint *constraint, Attr *attr) {
  constraint = constraint_spelling(constraint);
  Str text;
  switch (constraint ? constraint->match : MATCH_ANY) {
  case MATCH_DEF: return parse_dialect_term(p, constraint->def, attr);
  case MATCH_NUMBER: return parse_attr_of_type(p, constraint->type, attr);
  case MATCH_NAME: return parse_symbol_name(p, attr);
  case MATCH_TYPE: return parse_type(p, attr);
  case MATCH_DENSE_ARRAY:
    return is_integer(constraint->type) ? parse_list_property(p, constraint, attr) : parse_attr(p, attr);
  case MATCH_ARRAY: return *p->at == '[' ? parse_list_property(p, constraint, attr) : parse_attr(p, attr);
  case MATCH_KINDS:
    if (constraint->kinds == 1ull << ATTR_UNIT) return (*attr = unit_attr(p->ctx));
    if (constraint->kinds == 1ull << ATTR_STRING) return parse_string(p, &text) && (*attr = string_attr(p->ctx, text));
    return parse_attr(p, attr);
  default: return parse_attr(p, attr);
  }
}

static bool at_property(const Parser *p, const Constraint *constraint) {
  constraint = constraint_spelling(constraint);
  switch (constraint->match) {
  case MATCH_DEF:
    if (!constraint->def->is_bare && !constraint->def->integer_width) return *p->at == '<' || *p->at == '#';
    for (EnumCase option = {0}; enum_next(&constraint->def->enumeration, &option);)
      if (str_equal(option.name, peek_word(p))) return true;
    return false;
  case MATCH_NAME:
  case MATCH_FLAT_SYMBOL: return *p->at == '@';
  case MATCH_DENSE_ARRAY:
  case MATCH_ARRAY: return *p->at == '[';
  default: return constraint->kinds == 1ull << ATTR_STRING ? *p->at == '"' : *p->at && !strchr(":,{})]>%^", *p->at);
  }
}

// Whether the values here are the next op's results, as after a bare `vector.print`.
static bool at_result_names(const Parser *p) {
  const char *at = p->at;
  while (*at == '%' || (*at == ':' && is_digit(at[1])))
    for (at = name_end(at + 1); *at == ' ' || *at == ',';) at++;
  return *at == '=';
}

static bool at_sequence(const Parser *p, const Element *element) {
  while (element->kind == ELEMENT_NEWLINE || (element->kind == ELEMENT_LITERAL && !*element->tokens))
    element = element->next;
  if (element->kind == ELEMENT_LITERAL) return *p->at == *element->tokens && at_token(p, element->tokens);
  if (element->kind == ELEMENT_TYPE) return at_type(p);
  const Slot *slot = element->slots[0];
  if (slot->kind == SLOT_PROPERTY) return at_property(p, slot->constraint);
  return slot->kind == SLOT_OPERAND ? at_value(p) && !at_result_names(p)
                                    : at_token(p, slot->kind == SLOT_REGION ? "{" : "^");
}

static bool parse_regions(Parser *p, OpState *state, const Slot *slot) {
  if (slot->arity != ARITY_ONE && !at_token(p, "{")) return true;
  do {
    Region *region = slot->arity == ARITY_ONE ? parsed_region(state, slot) : state_add_region(state);
    if (!parse_region(p, region, (Parameters){0})) return false;
    if (state->info->traits & SINGLE_BLOCK) ensure_terminator(state, region);
  } while (slot->arity == ARITY_MANY && take_char(p, ','));
  return true;
}

static bool parse_variable(Parser *p, OpState *state, const Slot *slot) {
  if (slot->kind == SLOT_PROPERTY) return parse_property(p, slot->constraint, &state->props[slot->index]);
  if (slot->kind == SLOT_REGION) return parse_regions(p, state, slot);
  if (slot->kind == SLOT_SUCCESSOR) {
    do {
      Block *block;
      if (!parse_successor(p, &block)) return false;
      PUSH(p->ctx, state->successors, block);
    } while (slot->arity == ARITY_MANY && take_char(p, ','));
    return true;
  }
  Group *group = group_of(state, slot);
  if (slot->arity == ARITY_MANY) return parse_operands(p, &group->operands);
  if (slot->arity == ARITY_OPTIONAL && !at_value(p)) return true;
  group->operands.count = 1;
  return parse_operand(p, &group->first_operand);
}

static bool parse_group_types(Parser *p, Group *group, const Slot *slot) {
  if (slot->arity != ARITY_ONE && !at_type(p)) return true;
  if (slot->arity == ARITY_MANY) return parse_types(p, &group->types);
  group->types.count = 1;
  const char *start = p->at;
  if (!parse_type(p, &group->first_type)) return false;
  // MLIR refuses a type of the wrong kind at once, before a later use of the value can be blamed.
  const Constraint *wanted = constraint_spelling(slot->constraint);
  uint64_t kinds = !wanted ? 0 : wanted->match == MATCH_EXACT ? 1ull << wanted->type->kind : wanted->kinds;
  return !kinds || ((kinds >> group->first_type->kind) & 1) ||
         parse_error(p, start, "invalid kind of type specified: expected %S, but got '%T'", slot->constraint->text,
                     group->first_type);
}

static bool parse_sequence(Parser *p, OpState *state, const Element *element);

// Leaves `*first` on the last group of the run.
static bool parse_groups_in_any_order(Parser *p, OpState *state, const Element **first) {
  uint64_t seen = 0;
  for (const Element *group = *first, *start = group; group && group->in_any_order;) {
    uint64_t bit = 1;
    for (const Element *earlier = start; earlier != group; earlier = earlier->next) bit <<= 1;
    *first = group;
    if ((seen & bit) || !at_sequence(p, group->body)) {
      group = group->next;
      continue;
    }
    if (!parse_sequence(p, state, group->body)) return false;
    seen |= bit;
    group = start;
  }
  return true;
}

static bool parse_rare_element(Parser *p, OpState *state, const Element *element) {
  const Slot *const *slots = element->slots;
  Ints constants = {0};
  switch (element->kind) {
  case ELEMENT_FULL: return parse_attr(p, &state->props[slots[0]->index]);
  case ELEMENT_FUNCTIONAL: return parse_functional(p, parsed_types(state, slots[0]), parsed_types(state, slots[1]));
  case ELEMENT_ARROW: return parse_optional_arrow_types(p, parsed_types(state, slots[0]));
  case ELEMENT_MIXED:
    return parse_mixed_list(p, parsed_operands(state, slots[0]), &constants) &&
           (state->props[slots[1]->index] = i64s_attr(p->ctx, constants));
  case ELEMENT_ATTRIBUTES: return parse_optional_keyword_attrs(p, state);
  case ELEMENT_PROPS: return parse_optional_props(p, state);
  case ELEMENT_CUSTOM: return element->directive->def->parse(p, state, element->directive);
  default: return true;
  }
}

static bool parse_literal(Parser *p, const char *tokens) {
  while (*tokens) {
    bool is_punctuation = !tokens[1] && !char_is(*tokens, CHAR_WORD) && *tokens != '{';
    if (!(is_punctuation && take_char(p, *tokens)) && !expect(p, tokens)) return false;
    while (*tokens++) {
    }
  }
  return true;
}

static bool parse_sequence(Parser *p, OpState *state, const Element *element) {
  for (bool parsed; element; element = element->next) {
    switch (element->kind) {
    case ELEMENT_LITERAL: parsed = parse_literal(p, element->tokens); break;
    case ELEMENT_VARIABLE: parsed = parse_variable(p, state, element->slots[0]); break;
    case ELEMENT_TYPE: parsed = parse_group_types(p, group_of(state, element->slots[0]), element->slots[0]); break;
    case ELEMENT_ATTRS: parsed = *p->at != '{' || parse_optional_attrs(p, state); break;
    case ELEMENT_GROUP:
      parsed = element->in_any_order
                   ? parse_groups_in_any_order(p, state, &element)
                   : parse_sequence(p, state, at_sequence(p, element->body) ? element->body : element->alternative);
      break;
    default: parsed = parse_rare_element(p, state, element);
    }
    if (!parsed) return false;
  }
  return true;
}

// Shares out a list written for all operands or results among the groups.
static bool share_out(Parser *p, OpState *state, SlotKind kind, Group *groups) {
  const Slots *slots = &state->info->slots[kind];
  const Group *whole = groups + slots->count;
  uint32_t total = MAX(whole->operands.count, whole->types.count), written = 0, fixed = slots->count - slots->varying;
  if (!total) return true;
  for (uint32_t i = 0; i < slots->count; i++) written += groups[i].operands.count;
  bool fits = written ? written == total
                      : total >= fixed && (slots->varying ? (total - fixed) % slots->varying == 0 : total == fixed);
  if (!fits || (whole->operands.count && whole->types.count && whole->operands.count != whole->types.count))
    return report(p->ctx, SEVERITY_ERROR, state->location, "'%S' op has the wrong number of %s or of their types",
                  state->info->name, kind == SLOT_OPERAND ? "operands" : "results");
  for (uint32_t i = 0, start = 0; i < slots->count; i++) {
    uint32_t count = written ? groups[i].operands.count : slot_span(state->info, &slots->items[i], total, NULL).count;
    if (whole->operands.count) groups[i].operands = SLICE(whole->operands, start, count);
    if (whole->types.count) groups[i].types = SLICE(whole->types, start, count);
    start += count;
  }
  return true;
}

// The one type of a group that the text gave none, or null.
static Type implied_type(const OpState *state, const Slot *slot, uint32_t depth) {
  if (slot->kind == SLOT_PROPERTY) return attr_type(state->props[slot->index]);
  const Group *group = group_of(state, slot);
  if (group->types.count || depth > 3) return group->types.count ? group->types.items[0] : NULL;
  if (slot->relation) {
    Type source = implied_type(state, slot->source, depth + 1);
    return source && slot->relation != RELATION_SAME ? related_type(state->info->ctx, slot, source) : source;
  }
  if (slot->constraint->match == MATCH_EXACT) return slot->constraint->type;
  for (SlotKind kind = SLOT_RESULT + 1; kind--;) {
    const Slots *others = &state->info->slots[kind];
    for (const Slot *other = others->items; other < others->items + others->count; other++)
      if (other->source == slot && other->relation == RELATION_SAME && group_of(state, other)->types.count)
        return group_of(state, other)->types.items[0];
  }
  return NULL;
}

static bool mirrors_group(const Slot *slot) {
  return slot->relation == RELATION_SAME && slot->source->arity != ARITY_ONE && slot->source->kind != SLOT_PROPERTY;
}

static bool resolve_groups(Parser *p, OpState *state) {
  const Slots *slots = &state->info->slots[SLOT_OPERAND];
  Ints sizes = {0};
  for (const Slot *slot = slots->items; slot < slots->items + slots->count; slot++) {
    const Group *group = group_of(state, slot);
    if (state->info->segments) PUSH(p->ctx, sizes, group->operands.count);
    if (!group->operands.count && !group->types.count) continue;
    Terms types = group->types.count || !mirrors_group(slot) ? group->types : group_of(state, slot->source)->types;
    Type type = types.count ? NULL : implied_type(state, slot, 0);
    if (!(type ? resolve_operands_as(p, state, group->operands, type)
               : resolve_operands(p, state, group->operands, types)))
      return false;
  }
  if (state->info->segments) state_set_segments(state, sizes);
  return true;
}

static bool gather_result_types(Parser *p, OpState *state) {
  const Slots *slots = &state->info->slots[SLOT_RESULT];
  bool is_complete = true;
  for (const Slot *slot = slots->items; slot < slots->items + slots->count; slot++) {
    Terms types = group_of(state, slot)->types;
    if (!types.count && mirrors_group(slot)) types = group_of(state, slot->source)->types;
    Type implied = types.count || slot->arity != ARITY_ONE ? NULL : implied_type(state, slot, 0);
    is_complete &= types.count || implied || (slot->arity != ARITY_ONE && !state->info->def->infer);
    if (implied) PUSH(p->ctx, state->types, implied);
    PUSH_ALL(p->ctx, state->types, types);
  }
  if (is_complete) return true;
  state->types.count = 0;
  return (state->info->def->infer && state->info->def->infer(p->ctx, state)) ||
         report(p->ctx, SEVERITY_ERROR, state->location, "'%S' op failed to infer its result types", state->info->name);
}

bool parse_by_format(Parser *p, OpState *state, const char *format) {
  const Slots *slots = state->info->slots;
  uint32_t operand_groups = slots[SLOT_OPERAND].count + 1, count = operand_groups + slots[SLOT_RESULT].count + 1;
  Group *groups = state->parsed = arena_take(&p->ctx->memory, &p->ctx->memory.scratch, count * sizeof(Group));
  for (Group *group = groups; group < groups + count; group++) {
    group->operands = (Operands){&group->first_operand, 0, 1};
    group->types = (Terms){&group->first_type, 0, 1};
  }
  while (state->regions.count + slots[SLOT_REGION].varying < slots[SLOT_REGION].count) state_add_region(state);
  return parse_sequence(p, state, format_of(state->info, format)->first) && share_out(p, state, SLOT_OPERAND, groups) &&
         share_out(p, state, SLOT_RESULT, groups + operand_groups) && resolve_groups(p, state) &&
         gather_result_types(p, state);
}
