#include "syntax/format.h"
#include "syntax/scan.h"

typedef struct {
  const OpInfo *info;
  Format *format;
  const char *at;
} Compiler;

static bool skip(Compiler *compiler, const char *text) {
  size_t size = strlen(text);
  if (*compiler->at != *text || strncmp(compiler->at, text, size) != 0) return false;
  compiler->at += size;
  return true;
}

static bool is_name_char(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

static Str read_name(Compiler *compiler) {
  const char *start = compiler->at;
  while (is_name_char(*compiler->at)) compiler->at++;
  return str_between(start, compiler->at);
}

static const Slot *slot_named(Compiler *compiler, Str name) {
  const Slot *slot = find_any_slot(compiler->info, name);
  if (slot && slot->kind == SLOT_PROPERTY) compiler->format->named_props |= 1u << slot->index;
  if (slot) return slot;
  if (str_is(name, "operands")) return &compiler->format->all_operands;
  if (str_is(name, "results")) return &compiler->format->all_results;
  table_fault(compiler->info, "the format has the unknown name", name);
}

static void read_arguments(Compiler *compiler, Directive *directive) {
  if (!skip(compiler, "(")) return;
  while (!skip(compiler, ")")) {
    if (directive->count == MAX_DIRECTIVE_ARGUMENTS)
      table_fault(compiler->info, "too many arguments at", str(compiler->at));
    bool is_type = directive->is_type[directive->count] = skip(compiler, "type(");
    directive->slots[directive->count++] = slot_named(compiler, read_name(compiler));
    if (is_type) skip(compiler, ")");
    skip(compiler, ", ");
  }
}

static const DirectiveDef *find_directive(const Dialect *dialect, Str name) {
  for (; dialect; dialect = dialect->uses)
    for (const DirectiveDef *def = dialect->directives; def && def->name; def++)
      if (str_is(name, def->name)) return def;
  return NULL;
}

static void read_directive(Compiler *compiler, Element *element) {
  static const char *const names[] = {[ELEMENT_FULL] = "full",         [ELEMENT_TYPE] = "type",
                                      [ELEMENT_OPERANDS] = "operands", [ELEMENT_FUNCTIONAL] = "functional",
                                      [ELEMENT_ARROW] = "arrow",       [ELEMENT_MIXED] = "mixed",
                                      [ELEMENT_ATTRS] = "attrs",       [ELEMENT_ATTRIBUTES] = "attributes",
                                      [ELEMENT_PROPS] = "props",       [ELEMENT_HIDE] = "hide"};
  Str name = read_name(compiler);
  for (element->kind = ELEMENT_FULL; element->kind < ELEMENT_CUSTOM && !str_is(name, names[element->kind]);)
    element->kind++;
  Directive directive = {.slots = {&compiler->format->all_operands, &compiler->format->all_results}};
  bool takes_arguments =
      element->kind != ELEMENT_OPERANDS && (element->kind < ELEMENT_ATTRS || element->kind > ELEMENT_PROPS);
  if (takes_arguments) read_arguments(compiler, &directive);
  element->slots[0] = directive.slots[0];
  element->slots[1] = directive.slots[1];
  compiler->format->has_props |= element->kind == ELEMENT_PROPS;
  if (element->kind == ELEMENT_OPERANDS) element->kind = ELEMENT_VARIABLE;
  if (element->kind != ELEMENT_CUSTOM) return;
  directive.def = find_directive(compiler->info->dialect, name);
  if (!directive.def) table_fault(compiler->info, "the format has the unknown directive", name);
  Memory *memory = &compiler->info->ctx->memory;
  element->directive = arena_copy(memory, &memory->lasting, &directive, sizeof directive);
}

// In "{{{" and "}}}" the inner brace, next to the group's contents, is a literal.
static bool at_group_end(const char *at) {
  return (at[0] == '}' && at[1] == '}' && at[2] != '}') || (at[0] == '|' && at[1] == '|');
}

static void read_literal(Compiler *compiler, Element *element) {
  const char *start = compiler->at, *at = start;
  while (*at && !strchr("$%\n", *at) && !(at[0] == '{' && at[1] == '{') && !at_group_end(at)) at++;
  compiler->at = at;
  element->text = str_between(start, at);
  char *out = NEW(compiler->info->ctx, char, 2 * (uint64_t)element->text.size + 1);
  element->tokens = out;
  for (at = start; at < compiler->at; at++) {
    if (*at == ' ') continue;
    *out++ = *at;
    bool continues =
        at + 1 < compiler->at && ((is_name_char(at[0]) && is_name_char(at[1])) || (at[0] == '-' && at[1] == '>'));
    out += !continues;
  }
}

static Element *read_sequence(Compiler *compiler, Element *group) {
  Element *first = NULL, **link = &first;
  while (*compiler->at && !at_group_end(compiler->at)) {
    Element *element = *link = NEW(compiler->info->ctx, Element, 1);
    link = &element->next;
    if (skip(compiler, "{{")) {
      element->kind = ELEMENT_GROUP;
      element->in_any_order = skip(compiler, "~");
      element->body = read_sequence(compiler, element);
      if (skip(compiler, "||")) element->alternative = read_sequence(compiler, NULL);
      if (!skip(compiler, "}}") || !element->anchor)
        table_fault(compiler->info, "bad group in", str(compiler->format->text));
    } else if (skip(compiler, "\n")) {
      element->kind = ELEMENT_NEWLINE;
    } else if (*compiler->at == '$' || *compiler->at == '%') {
      element->kind = ELEMENT_VARIABLE;
      if (*compiler->at++ == '%') read_directive(compiler, element);
      else element->slots[0] = slot_named(compiler, read_name(compiler));
      if (group && (skip(compiler, "^") || !group->anchor)) group->anchor = element;
    } else {
      read_literal(compiler, element);
    }
  }
  return first;
}

const Format *compile_format(const OpInfo *info, const char *text) {
  for (const Format *known = info->format; known; known = known->next)
    if (known->text == text) return known;
  Format *format = NEW(info->ctx, Format, 1);
  // The whole lists take the place after the last real slot.
  *format =
      (Format){.text = text,
               .next = info->format,
               .all_operands = {.kind = SLOT_OPERAND, .arity = ARITY_MANY, .index = info->slots[SLOT_OPERAND].count},
               .all_results = {.kind = SLOT_RESULT, .arity = ARITY_MANY, .index = info->slots[SLOT_RESULT].count}};
  if (info->segments) format->named_props = 1u << info->segments->index;
  Compiler compiler = {info, format, text};
  format->first = read_sequence(&compiler, NULL);
  if (*compiler.at) table_fault(info, "the format goes wrong at", str(compiler.at));
  return ((OpInfo *)info)->format = format;
}
