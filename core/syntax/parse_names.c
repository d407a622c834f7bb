// The names of values and blocks: their scopes, and uses that come before definitions.
#include "syntax/scan.h"

typedef struct ForwardUse {
  Value placeholder;
  Operand first;
  struct ForwardUse *next;
  Value *definition; // once it is known
} ForwardUse;

// MLIR allows no shadowing, so each name has one binding for the whole file.
struct Binding {
  Str name;
  Value *values; // null while not in scope
  uint32_t count;
  ForwardUse *forward_uses;
};

typedef struct Label {
  StrEntry *entry;
  struct Label *shadowed, *next_in_scope;
  const RegionScope *scope;
  Block *block;
  bool is_defined;
  const char *first_use;
} Label;

bool parse_value_name(Parser *p, Operand *name) {
  const char *start = p->at, *end = start + 1;
  if (*start != '%') return expected(p, "SSA operand");
  uint32_t hash = 0;
  if (is_digit(*end))
    for (; is_digit(*end); end++) hash = hash * 10 + (uint8_t)*end;
  else
    for (; char_is(*end, CHAR_NAME); end++) hash = hash * 31 + (uint8_t)*end;
  if (end == start + 1) return parse_error(p, start, "invalid SSA name");
  // Names that count up land near each other, which keeps a large function's lookups in cache.
  hash = (hash_mix(0, hash >> 3) & ~7u) | (hash & 7);
  Str text = str_between(start, end);
  TableSlot *slot = table_first(&p->ctx->memory, &p->values, hash);
  while (slot->item && !(slot->hash == hash && str_equal(((Binding *)slot->item)->name, text)))
    slot = table_next(&p->values, slot);
  if (!slot->item) {
    Binding *binding = arena_take(&p->ctx->memory, &p->ctx->memory.lasting, sizeof *binding);
    *binding = (Binding){.name = text};
    table_fill(&p->values, slot, hash, binding);
  }
  *name = (Operand){slot->item, start, 0};
  advance(p, end);
  return true;
}

bool parse_operand(Parser *p, Operand *operand) {
  if (!parse_value_name(p, operand)) return false;
  if (*p->at != '#' || !is_digit(p->at[1])) return true;
  int64_t number;
  p->at++;
  if (!parse_int(p, &number)) return false;
  operand->number = (uint32_t)MIN(number, UINT32_MAX);
  return true;
}

bool parse_operands(Parser *p, Operands *operands) {
  if (!at_value(p)) return true;
  do {
    Operand operand;
    if (!parse_operand(p, &operand)) return false;
    PUSH(p->ctx, *operands, operand);
  } while (take_char(p, ','));
  return true;
}

bool parse_mixed_list(Parser *p, Operands *operands, Ints *constants) {
  if (*p->at == ']' || *p->at == ')') return true;
  do {
    int64_t constant = DYNAMIC;
    Operand operand;
    if (!at_value(p) && !at_number(p)) return parse_error(p, p->at, "expected SSA value or integer");
    if (at_value(p)) {
      if (!parse_operand(p, &operand)) return false;
      PUSH(p->ctx, *operands, operand);
    } else if (!parse_int(p, &constant)) {
      return false;
    }
    PUSH(p->ctx, *constants, constant);
  } while (take_char(p, ','));
  return true;
}

static Value *forward_value(Parser *p, Operand operand, Type type) {
  Binding *binding = operand.binding;
  for (ForwardUse *use = binding->forward_uses; use; use = use->next)
    if (use->first.number == operand.number) return &use->placeholder;
  ForwardUse *use = NEW(p->ctx, ForwardUse, 1);
  *use = (ForwardUse){
      {.type = type, .name_position = location_at(p, operand.at).position}, operand, binding->forward_uses};
  binding->forward_uses = use;
  HEAP_PUSH(p->ctx, p->forward_uses, use);
  return &use->placeholder;
}

bool resolve_operand(Parser *p, OpState *state, Operand operand, Type type) {
  const Binding *binding = operand.binding;
  if (binding->values && operand.number >= binding->count)
    return parse_error(p, operand.at, "reference to invalid result number");
  Value *value = binding->values ? &binding->values[operand.number] : forward_value(p, operand, type);
  if (value->type != type) {
    parse_error(p, operand.at, "use of value '%S' expects different type than prior uses: '%T' vs '%T'", binding->name,
                type, value->type);
    return report(p->ctx, SEVERITY_NOTE, (Location){value->name_position}, "prior use here");
  }
  PUSH(p->ctx, state->operands, value);
  return true;
}

bool resolve_operands(Parser *p, OpState *state, Operands operands, Terms types) {
  if (operands.count != types.count)
    return report(p->ctx, SEVERITY_ERROR, operands.count ? location_at(p, operands.items[0].at) : state->location,
                  "number of operands and types do not match: got %d operands and %d types", operands.count,
                  types.count);
  for (uint32_t i = 0; i < operands.count; i++)
    if (!resolve_operand(p, state, operands.items[i], types.items[i])) return false;
  return true;
}

bool resolve_operands_as(Parser *p, OpState *state, Operands operands, Type type) {
  for (uint32_t i = 0; i < operands.count; i++)
    if (!resolve_operand(p, state, operands.items[i], type)) return false;
  return true;
}

static bool resolve_forward_uses(Parser *p, Operand name) {
  Binding *binding = name.binding;
  for (ForwardUse *use = binding->forward_uses; use; use = use->next) {
    if (use->first.number >= binding->count) continue;
    Value *value = &binding->values[use->first.number];
    if (value->type != use->placeholder.type) {
      parse_error(p, name.at, "definition of SSA value '%S#%d' has type '%T'", binding->name, use->first.number,
                  value->type);
      return report(p->ctx, SEVERITY_NOTE, location_at(p, use->first.at), "previously used here with type '%T'",
                    use->placeholder.type);
    }
    while (use->placeholder.uses) use_set(use->placeholder.uses, value);
    use->definition = value;
  }
  binding->forward_uses = NULL;
  return true;
}

bool define_values(Parser *p, Operand name, Value *values, uint32_t count) {
  Binding *binding = name.binding;
  if (binding->values) {
    parse_error(p, name.at, "redefinition of SSA value '%S'", binding->name);
    return report(p->ctx, SEVERITY_NOTE, (Location){binding->values->name_position}, "previously defined here");
  }
  for (uint32_t i = 0; i < count; i++) values[i].name_position = (uint32_t)(name.at - p->ctx->source.text.data) + 1;
  binding->values = values;
  binding->count = count;
  HEAP_PUSH(p->ctx, p->defined, binding);
  return !binding->forward_uses || resolve_forward_uses(p, name);
}

void resolve_operands_defined_inside(Op *op) {
  for (Use *use = op->operands; use < op->operands + op->operand_count; use++) {
    const ForwardUse *forward = use->value->is_argument || use->value->op ? NULL : (ForwardUse *)use->value;
    if (forward && forward->definition) use_set(use, forward->definition);
  }
}

bool check_all_values_defined(Parser *p) {
  bool all_defined = true;
  for (uint32_t i = 0; i < p->forward_uses.count; i++) {
    const ForwardUse *use = p->forward_uses.items[i];
    if (!use->definition)
      all_defined = parse_error(p, use->first.at, "use of undeclared SSA value name '%S'", use->first.binding->name);
  }
  return all_defined;
}

void open_scope(Parser *p, RegionScope *scope) {
  *scope = (RegionScope){.outer = p->scope, .first_defined = p->defined.count};
  p->scope = scope;
}

bool close_scope(Parser *p) {
  const Label *undefined = NULL;
  while (p->defined.count > p->scope->first_defined) p->defined.items[--p->defined.count]->values = NULL;
  for (const Label *label = p->scope->labels; label; label = label->next_in_scope) {
    label->entry->value = label->shadowed;
    if (!label->is_defined) undefined = label;
  }
  p->scope = p->scope->outer;
  return !undefined ||
         parse_error(p, undefined->first_use, "reference to an undefined block '%S'", undefined->entry->key);
}

static Label *take_label(Parser *p, Block *block) {
  Str name = *p->at == '^' ? str_between(p->at, name_end(p->at + 1)) : (Str){0};
  if (name.size < 2) return NULL;
  advance(p, name.data + name.size);
  StrEntry *entry = str_entry(&p->ctx->memory, &p->labels, name);
  Label *label = entry->value;
  if (label && label->scope == p->scope) return label;
  label = NEW(p->ctx, Label, 1);
  *label =
      (Label){entry, entry->value, p->scope->labels, p->scope, block ? block : block_new(p->ctx), false, name.data};
  entry->value = p->scope->labels = label;
  return label;
}

bool parse_successor(Parser *p, Block **block) {
  const Label *label = take_label(p, NULL);
  if (!label) return expected(p, "block name");
  *block = label->block;
  return true;
}

bool parse_successor_with_operands(Parser *p, Block **block, Operands *operands, Terms *types) {
  return parse_successor(p, block) &&
         (!take_char(p, '(') || take_char(p, ')') ||
          (parse_operands(p, operands) && expect(p, ":") && parse_types(p, types) && expect(p, ")")));
}

bool parse_label(Parser *p, Block **block) {
  const char *start = p->at;
  Label *label = take_label(p, *block);
  if (!label) return expected(p, "block name");
  if (label->is_defined) return parse_error(p, start, "redefinition of block '%S'", label->entry->key);
  label->is_defined = true;
  *block = label->block;
  return true;
}
