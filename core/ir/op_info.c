#include "ir/op_info.h"
#include "ir/diagnostic.h"

void table_fault(const OpInfo *info, const char *problem, Str where) {
  Context *ctx = info->ctx;
  report(ctx, SEVERITY_ERROR, (Location){0}, "internal error in the definition of '%S': %s '%S'", info->name, problem,
         where);
  ctx->memory.on_exhausted(&ctx->memory);
  __builtin_unreachable();
}

// Cuts `rest` at the first `separator` outside brackets, and gives the trimmed text before it.
static Str cut(Str *rest, const char *separator) {
  int depth = 0;
  uint32_t at = 0;
  for (; at < rest->size; at++) {
    char c = rest->data[at];
    if (depth == 0 && c == separator[0] && str_starts_with(str_skip(*rest, at), separator)) break;
    if (c == '<' || c == '(' || c == '[') depth++;
    else if ((c == '>' && rest->data[at - 1] != '-') || c == ')' || c == ']') depth--;
  }
  Str before = str_trim((Str){rest->data, at});
  *rest = str_trim(str_skip(*rest, MIN(rest->size, at + (uint32_t)strlen(separator))));
  return before;
}

static bool take_suffix(Str *text, char suffix) {
  bool found = text->size && text->data[text->size - 1] == suffix;
  text->size -= found;
  return found;
}

static Relation take_relation(Str *text) {
  static const char *const prefixes[] = {
      [RELATION_SAME] = "=", [RELATION_ELEMENT] = "element(", [RELATION_BOOL] = "bool("};
  for (Relation relation = RELATION_SAME; relation <= RELATION_BOOL; relation++) {
    if (!str_starts_with(*text, prefixes[relation])) continue;
    *text = str_skip(*text, (uint32_t)strlen(prefixes[relation]));
    take_suffix(text, ')');
    return relation;
  }
  return RELATION_NONE;
}

enum { MAX_SLOTS = 32 };

// Slots are collected first, since a relation may name a later one.
typedef struct {
  OpInfo *info;
  Slot slots[MAX_SLOTS];
  Str sources[MAX_SLOTS];
  uint32_t count;
} Collector;

static void collect_slot(Collector *collector, SlotKind kind, Str entry) {
  OpInfo *info = collector->info;
  if (collector->count == MAX_SLOTS) table_fault(info, "too many entries at", entry);
  Slot *slot = &collector->slots[collector->count];
  *slot = (Slot){.name = cut(&entry, ":"), .kind = kind};
  if (str_starts_with(slot->name, "^")) *slot = (Slot){.name = str_skip(slot->name, 1), .kind = SLOT_SUCCESSOR};
  slot->is_one_block = take_suffix(&slot->name, '!');
  slot->arity = take_suffix(&slot->name, '?') ? ARITY_OPTIONAL : take_suffix(&slot->name, '*') ? ARITY_MANY : ARITY_ONE;
  slot->index = info->slots[slot->kind].count++;
  info->slots[slot->kind].varying += slot->arity != ARITY_ONE;
  if (kind <= SLOT_RESULT) slot->relation = take_relation(&entry);
  collector->sources[collector->count++] = entry;
  if (kind > SLOT_PROPERTY || slot->relation) return;
  Str constraint = cut(&entry, "=");
  slot->constraint = compile_constraint(info->ctx, info->dialect, constraint, kind == SLOT_PROPERTY);
  if (!slot->constraint) table_fault(info, "unknown constraint", constraint);
  if (!entry.size) return;
  const Constraint *spelling = constraint_spelling(slot->constraint);
  if (spelling->match == MATCH_DEF && spelling->def->enumeration.cases) {
    for (EnumCase option = {0}; enum_next(&spelling->def->enumeration, &option);)
      if (str_equal(option.name, entry))
        slot->default_value = enum_attr(info->ctx, spelling->def, option.value, info->is_twin);
  } else {
    Str text = entry;
    if (spelling->match == MATCH_NUMBER && !is_letter(entry.data[0]))
      text = format_str(info->ctx, "%S : %T", entry, spelling->type);
    slot->default_value = info->ctx->services.read_attr(info->ctx, text);
  }
  if (!slot->default_value) table_fault(info, "bad default", entry);
}

static void collect_slots(Collector *collector, SlotKind kind, Str list) {
  while (list.size) collect_slot(collector, kind, cut(&list, ","));
}

static int compare_slots(const void *a, const void *b) {
  return str_compare((*(const Slot *const *)a)->name, (*(const Slot *const *)b)->name);
}

static void compile_signature(OpInfo *info, Str signature) {
  Context *ctx = info->ctx;
  Collector collector;
  collector.info = info;
  collector.count = 0;
  Str values = cut(&signature, ";");
  collect_slots(&collector, SLOT_OPERAND, cut(&values, "->"));
  collect_slots(&collector, SLOT_RESULT, values);
  collect_slots(&collector, SLOT_PROPERTY, cut(&signature, ";"));
  bool has_segments =
      (info->slots[SLOT_OPERAND].varying > 1 && !(info->traits & EQUAL_GROUPS)) || (info->traits & SEGMENTED);
  if (has_segments) collect_slot(&collector, SLOT_PROPERTY, str("operandSegmentSizes: i32s"));
  collect_slots(&collector, SLOT_REGION, signature);

  for (SlotKind kind = 0; kind < SLOT_KIND_COUNT; kind++)
    info->slots[kind].items = NEW(ctx, Slot, info->slots[kind].count);
  for (const Slot *slot = collector.slots; slot < collector.slots + collector.count; slot++)
    info->slots[slot->kind].items[slot->index] = *slot;
  for (uint32_t i = 0; i < collector.count; i++) {
    Slot *slot = &info->slots[collector.slots[i].kind].items[collector.slots[i].index];
    if (!slot->relation) continue;
    slot->source = find_any_slot(info, collector.sources[i]);
    if (!slot->source) table_fault(info, "unknown name", collector.sources[i]);
    info->has_relations = true;
  }

  Slots props = info->slots[SLOT_PROPERTY];
  const Slot **sorted = NEW(ctx, const Slot *, props.count);
  for (uint32_t i = 0; i < props.count; i++) sorted[i] = &props.items[i];
  sort_items(&ctx->memory, sorted, props.count, sizeof(Slot *), compare_slots);
  info->sorted_props = sorted;
  if (has_segments) info->segments = &props.items[props.count - 1];
}

const OpInfo *compile_op_info(Context *ctx, const OpDef *def, bool is_twin) {
  if (!ctx->op_infos) ctx->op_infos = NEW(ctx, const OpInfo *, 2 * (uint64_t)ctx->services.registry->op_count);
  const Dialect *dialect = def->links->dialect;
  const OpInfo **cached = &ctx->op_infos[2 * def->links->id + is_twin];
  if (is_twin && (!dialect->twin || (def->traits & NO_TWIN))) return (*cached = op_info(ctx, def, false));
  OpInfo *info = NEW(ctx, OpInfo, 1);
  *info = (OpInfo){.def = def, .dialect = dialect, .ctx = ctx, .traits = def->traits, .is_twin = is_twin};
  info->dialect_name = str(dialect_name(dialect, is_twin));
  info->name = format_str(ctx, "%S.%s", info->dialect_name, def->links->name);
  compile_signature(info, str(def->signature ? def->signature : ""));
  return (*cached = info);
}

static Str prefix_of(Str name) {
  int64_t dot = str_find(name, str("."));
  return (Str){name.data, dot < 0 ? name.size : (uint32_t)dot};
}

static const OpDef *find_op_def(const Dialect *dialect, Str name) {
  for (uint32_t low = 0, high = dialect->links->op_count; low < high;) {
    const OpDef *middle = dialect->links->ops[(low + high) / 2];
    int order = str_compare(name, str(middle->links->name));
    if (order == 0) return middle;
    if (order < 0) high = (low + high) / 2;
    else low = (low + high) / 2 + 1;
  }
  return NULL;
}

const OpInfo *find_op_info(Context *ctx, Str name) {
  const OpInfo *info = str_lookup(&ctx->op_infos_by_name, name);
  if (info) return info->dialect ? info : NULL;
  Str prefix = prefix_of(name);
  bool is_twin;
  const Dialect *dialect = prefix.size < name.size ? find_dialect(ctx, prefix, &is_twin) : NULL;
  const OpDef *def = dialect ? find_op_def(dialect, str_skip(name, prefix.size + 1)) : NULL;
  if (!def || (is_twin && (def->traits & NO_TWIN))) return NULL;
  info = op_info(ctx, def, is_twin);
  str_entry(&ctx->memory, &ctx->op_infos_by_name, info->name)->value = (void *)info;
  return info;
}

const OpInfo *unregistered_op_info(Context *ctx, Str name) {
  static const OpDef unknown = {.summary = ""};
  const OpInfo *known = str_lookup(&ctx->op_infos_by_name, name);
  if (known) return known;
  OpInfo *info = NEW(ctx, OpInfo, 1);
  *info = (OpInfo){.def = &unknown, .ctx = ctx, .name = term_text(string_attr(ctx, name))};
  info->dialect_name = prefix_of(info->name);
  compile_signature(info, str("; ?: any"));
  str_entry(&ctx->memory, &ctx->op_infos_by_name, info->name)->value = info;
  return info;
}

const Slot *find_slot(const OpInfo *info, SlotKind kind, Str name) {
  const Slots *slots = &info->slots[kind];
  for (uint32_t i = 0; i < slots->count; i++)
    if (str_equal(slots->items[i].name, name)) return &slots->items[i];
  return NULL;
}

const Slot *find_any_slot(const OpInfo *info, Str name) {
  const Slot *slot = NULL;
  for (SlotKind kind = 0; kind < SLOT_KIND_COUNT && !slot; kind++) slot = find_slot(info, kind, name);
  return slot;
}

Type related_type(Context *ctx, const Slot *slot, Type source) {
  if (slot->relation == RELATION_ELEMENT) return is_complex(source) ? source->type : element_type(source);
  return slot->relation == RELATION_BOOL ? with_element(ctx, source, int_type(ctx, 1)) : source;
}

Span slot_span(const OpInfo *info, const Slot *slot, uint32_t total, Attr segments) {
  const Slots *slots = &info->slots[slot->kind];
  if (!slots->varying) return (Span){slot->index, 1};
  bool is_segmented = segments && slot->kind == SLOT_OPERAND;
  uint32_t share = (total - (slots->count - slots->varying)) / slots->varying;
  Span span = {0};
  for (uint32_t i = 0; i <= slot->index; i++) {
    span.start += span.count;
    span.count = is_segmented ? (uint32_t)term_ints(segments).items[i] : slots->items[i].arity == ARITY_ONE ? 1 : share;
  }
  return span;
}
