#include "api/stable_names.h"
#include "ir/symbol.h"
#include "syntax/scan.h"

typedef struct {
  Table names; // StrEntry of Name
  uint32_t numbers, arguments, blocks;
} Scope;

// Sibling regions may share one.
typedef struct {
  Str text;
  const Scope *scope;
  uint32_t suffixes;
  const Value *last_moved;
  bool is_visible; // while looking for clashes
} Name;

enum { ALONE = -1 };

// What a value is called. Neighbouring results with one name form a group, as in %r#0 and %r#1.
typedef struct Holder {
  Name *name;
  int32_t member;

  bool is_vacant;       // its value is gone, and no other has taken the name
  struct Holder *first; // of its group
} Holder;

static Scope *scope_of(StableNames *names, const Block *block) {
  const Op *op = block_parent(block);
  while (op && !op_has(op, ISOLATED) && op_parent(op)) op = op_parent(op);
  // A function that a pass builds anew keeps its scope.
  const void *key = !op ? (void *)names : symbol_name(op) ? (void *)symbol_name(op) : op;
  Scope *scope = map_get(&names->scopes, key);
  if (!scope) map_put(&names->ctx->memory, &names->scopes, key, scope = NEW(names->ctx, Scope, 1));
  return scope;
}

// `text` outlives the call.
static Name *enter_name(Context *ctx, Scope *scope, Str text) {
  StrEntry *entry = str_entry(&ctx->memory, &scope->names, text);
  if (!entry->value) *(Name *)(entry->value = NEW(ctx, Name, 1)) = (Name){text, scope};
  return entry->value;
}

static Str source_name(const Context *ctx, const Value *value) {
  const char *start = ctx->source.text.data + value->name_position - 1;
  return str_between(start, name_end(start + 1));
}

// Leaves in `suggestion` what the value was called in the source, or else what its op would call it.
static void suggest(StableNames *names, Value *value) {
  Text *text = &names->suggestion;
  Op *op = value->is_argument ? block_parent(value->block) : value->op;
  const OpDef *def = op ? op->info->def : &(OpDef){0};
  text->size = 0;
  text_char(text, '%');
  if (value->name_position) text_str(text, str_skip(source_name(names->ctx, value), 1));
  else if (def->name_value) def->name_value(op, value, text);
  else if (def->result_name && *def->result_name != '*' && !value->is_argument) text_add(text, def->result_name);
}

static Name *new_name(StableNames *names, Value *value) {
  Scope *scope = scope_of(names, value_block(value));
  Text *text = &names->suggestion;
  suggest(names, value);
  uint32_t *counter;
  if (text->size == 1 || is_digit(text->data[1])) {
    text->size = 1;
    if (value->is_argument) text_add(text, "arg");
    counter = value->is_argument ? &scope->arguments : &scope->numbers;
  } else {
    Name *taken = str_lookup(&scope->names, text_view(text));
    if (taken) text_char(text, '_');
    counter = taken ? &taken->suffixes : NULL;
  }
  for (uint32_t stem = text->size; counter;) {
    text->size = stem;
    text_uint(text, (*counter)++);
    if (!str_lookup(&scope->names, text_view(text))) break;
  }
  return enter_name(names->ctx, scope, format_str(names->ctx, "%S", text_view(text)));
}

// With `previous`, the value joins that result's group.
static Holder *hold(StableNames *names, const Value *value, Name *name, Holder *previous) {
  Holder *holder = NEW(names->ctx, Holder, 1);
  if (previous && previous->member == ALONE) previous->member = 0;
  *holder = (Holder){name, previous ? previous->member + 1 : ALONE, .first = previous ? previous->first : holder};
  map_put(&names->ctx->memory, &names->values, value, holder);
  return holder;
}

static void name_results(StableNames *names, Op *op) {
  Holder *previous = NULL;
  for (uint32_t i = 0; i < op->result_count; i++) {
    Holder *old = map_get(&names->heirs, result(op, i));
    if (old && previous && previous->name == old->name) {
      previous = hold(names, result(op, i), old->name, previous);
    } else if (old && old->is_vacant) {
      old->is_vacant = false;
      previous = hold(names, result(op, i), old->name, NULL);
    } else {
      previous = hold(names, result(op, i), new_name(names, result(op, i)), NULL);
    }
  }
}

static void read_names(StableNames *names, Block *block) {
  Context *ctx = names->ctx;
  Scope *scope = scope_of(names, block);
  stable_block_number(names, block);
  for (uint32_t i = 0; i < block->arguments.count; i++)
    if (argument(block, i)->name_position)
      hold(names, argument(block, i), enter_name(ctx, scope, source_name(ctx, argument(block, i))), NULL);
  FOR_EACH_OP (op, block) {
    Holder *previous = NULL;
    for (const Value *value = op->results; value < op->results + op->result_count && value->name_position; value++) {
      bool joins = previous && value[-1].name_position == value->name_position;
      previous = joins ? hold(names, value, previous->name, previous)
                       : hold(names, value, enter_name(ctx, scope, source_name(ctx, value)), NULL);
    }
  }
}

StableNames make_stable_names(Op *module) {
  StableNames names = {op_context(module), .suggestion = {.memory = &op_context(module)->memory}};
  for (const Op *op = module; op; op = walk_next(module, op))
    for (uint32_t i = 0; i < op->region_count; i++)
      FOR_EACH_BLOCK (block, &op->regions[i]) read_names(&names, block);
  return names;
}

static Holder *holder_of(StableNames *names, const Value *value) {
  Holder *holder = map_get(&names->values, value);
  if (holder) return holder;
  if (value->is_argument) return hold(names, value, new_name(names, argument(value->block, value->index)), NULL);
  name_results(names, value->op);
  return map_get(&names->values, value);
}

void write_stable_name(StableNames *names, const Value *value, Text *out) {
  const Holder *holder = holder_of(names, value);
  text_str(out, holder->name->text);
  if (holder->member != ALONE) text_format(out, "#%d", holder->member);
}

uint32_t stable_block_number(StableNames *names, const Block *block) {
  if (!block->prev) return 0;
  uintptr_t number = (uintptr_t)map_get(&names->numbers, block);
  if (!number)
    map_put(&names->ctx->memory, &names->numbers, block, (void *)(number = ++scope_of(names, block)->blocks));
  return (uint32_t)number;
}

void names_note_replaced(StableNames *names, const Value *old, const Value *replacement) {
  const Holder *holder = map_get(&names->values, old), *heir = holder ? holder->first : map_get(&names->heirs, old);
  if (heir && replacement && !map_get(&names->values, replacement) && !map_get(&names->heirs, replacement))
    map_put(&names->ctx->memory, &names->heirs, replacement, heir);
}

void names_note_erased(StableNames *names, const Op *op) {
  for (uint32_t i = 0; i < op->result_count; i++) {
    Holder *holder = map_get(&names->values, result(op, i));
    if (holder) holder->is_vacant = true;
  }
}

// It gets a new name when it is next printed. An op's results are named together.
static void forget(StableNames *names, const Value *value) {
  const Value *first = value->is_argument ? value : value->op->results;
  for (const Value *each = first; each < first + (value->is_argument ? 1 : value->op->result_count); each++) {
    map_put(&names->ctx->memory, &names->values, each, NULL);
    map_put(&names->ctx->memory, &names->heirs, each, NULL);
  }
}

// A value from another function keeps its name only if this one has no such name.
static bool settle_in(StableNames *names, Scope *scope, Holder *holder) {
  if (holder->name->scope == scope) return true;
  if (holder->first == holder && str_lookup(&scope->names, holder->name->text)) return false;
  holder->name = enter_name(names->ctx, scope, holder->name->text);
  return true;
}

bool names_note_moved(StableNames *names, const Op *op) {
  Holder *holder = op->result_count ? map_get(&names->values, op->results) : NULL;
  if (!holder) return false;
  const Value *other = holder->name->last_moved;
  bool clashes = other && other != op->results && value_block(other) == op->block;
  holder->name->last_moved = op->results;
  if (!clashes && settle_in(names, scope_of(names, op->block), holder)) return false;
  forget(names, op->results);
  return true;
}

typedef LIST(Name *) Names;

static void make_visible(StableNames *names, Scope *scope, const Value *value, Names *visible) {
  Holder *holder = holder_of(names, value);
  if (!settle_in(names, scope, holder) || (holder->first == holder && holder->name->is_visible)) {
    forget(names, value);
    return;
  }
  holder->name->is_visible = true;
  PUSH(names->ctx, *visible, holder->name);
}

void resolve_name_clashes(StableNames *names, const Op *root) {
  for (const Region *region = root->regions; region < root->regions + root->region_count; region++) {
    Arena mark = scratch_mark(&names->ctx->memory);
    Names visible = {0};
    FOR_EACH_BLOCK (block, region) {
      Scope *scope = scope_of(names, block);
      for (uint32_t i = 0; i < block->arguments.count; i++) make_visible(names, scope, argument(block, i), &visible);
      FOR_EACH_OP (op, block) {
        resolve_name_clashes(names, op);
        for (uint32_t i = 0; i < op->result_count; i++) make_visible(names, scope, result(op, i), &visible);
      }
    }
    while (visible.count) visible.items[--visible.count]->is_visible = false;
    scratch_release(&names->ctx->memory, mark);
  }
}
