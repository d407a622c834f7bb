// Names for values, chosen as MLIR chooses them.
#include "syntax/print_state.h"
#include "syntax/scan.h"

// A value's mark is a number, shifted left by two, and one of these.
enum {
  MARK_NUMBERED, // %7
  MARK_ARGUMENT, // %arg7
  MARK_NAMED,    // the number is a place in the printer's list of names
  MARK_FOLLOWER, // shares the name of the result with that index
  MARK_KIND = 3,
};

typedef struct {
  uint32_t value, argument, conflict;
} Counters;

typedef struct {
  Printer *p;
  Counters next;
  Table known; // StrEntry by name; its value is a NameUse
  LIST(struct NameUse *) in_scope;
  Text suggestion;
} Namer;

typedef struct NameUse {
  uint32_t place;
  bool is_taken;
} NameUse;

static NameUse *find_name(Namer *namer) {
  Context *ctx = namer->p->ctx;
  Str name = text_view(&namer->suggestion);
  NameUse *use = str_lookup(&namer->known, name);
  if (use) return use;
  name.data = arena_copy(&ctx->memory, &ctx->memory.lasting, name.data, name.size);
  use = str_entry(&ctx->memory, &namer->known, name)->value = NEW(ctx, NameUse, 1);
  use->place = namer->p->names.count;
  HEAP_PUSH(ctx, namer->p->names, name);
  return use;
}

// Names `value` as its op suggests, if it does.
static bool take_suggestion(Namer *namer, Op *op, Value *value) {
  Text *name = &namer->suggestion;
  const OpDef *def = op->info->def;
  name->size = 0;
  text_char(name, '%');
  if (def->name_value) {
    def->name_value(op, value, name);
  } else if (*def->result_name == '*') {
    const Slots *slots = &op->info->slots[SLOT_RESULT];
    for (const Slot *slot = slots->items; slot < slots->items + slots->count; slot++) {
      Span span = op_slot_span(op, slot);
      if (span.count && span.start == value->index) text_str(name, slot->name);
    }
  } else if (value->index == 0) {
    text_add(name, def->result_name);
  }
  if (name->size == 1) return false;
  NameUse *use = find_name(namer);
  for (uint32_t stem = name->size; use->is_taken; use = find_name(namer)) {
    name->size = stem;
    text_char(name, '_');
    text_uint(name, namer->next.conflict++);
  }
  use->is_taken = true;
  HEAP_PUSH(namer->p->ctx, namer->in_scope, use);
  value->mark = use->place << 2 | MARK_NAMED;
  return true;
}

static void name_results(Namer *namer, Op *op) {
  const OpDef *def = op->info->def;
  bool suggests = !namer->p->options.generic && (def->name_value || def->result_name);
  for (uint32_t i = 0, head = 0; i < op->result_count; i++) {
    Value *value = result(op, i);
    if (suggests && take_suggestion(namer, op, value)) head = i;
    else value->mark = i ? head << 2 | MARK_FOLLOWER : namer->next.value++ << 2 | MARK_NUMBERED;
  }
}

static void name_region(Namer *namer, const Region *region) {
  uint32_t outer_names = namer->in_scope.count, block_number = 0;
  bool suggests = !namer->p->options.generic && region->op->info->def->name_value;
  Arena mark = scratch_mark(&namer->p->ctx->memory);
  Ops parents = {0};
  FOR_EACH_BLOCK (block, region) {
    block->mark = block_number++;
    for (uint32_t i = 0; i < block->arguments.count; i++) {
      Value *value = argument(block, i);
      if (suggests && take_suggestion(namer, region->op, value)) continue;
      value->mark =
          block->prev ? namer->next.value++ << 2 | MARK_NUMBERED : namer->next.argument++ << 2 | MARK_ARGUMENT;
    }
    FOR_EACH_OP (op, block) {
      name_results(namer, op);
      if (op->region_count) PUSH(namer->p->ctx, parents, op);
    }
  }
  // Sibling regions reuse numbers. In generic form they do not, and the last region is numbered first.
  Counters after = namer->next;
  while (parents.count) {
    const Op *op = parents.items[--parents.count];
    for (uint32_t i = op->region_count; i--;) {
      if (!namer->p->options.generic) namer->next = after;
      name_region(namer, &op->regions[i]);
    }
  }
  while (namer->in_scope.count > outer_names) namer->in_scope.items[--namer->in_scope.count]->is_taken = false;
  scratch_release(&namer->p->ctx->memory, mark);
}

void name_values(Printer *p, Op *root) {
  Namer namer = {.p = p, .suggestion = {.memory = &p->ctx->memory}};
  name_results(&namer, root);
  Counters after = namer.next;
  for (uint32_t i = root->region_count; i--;) {
    if (!p->options.generic) namer.next = after;
    name_region(&namer, &root->regions[i]);
  }
  table_free(&p->ctx->memory, &namer.known);
  HEAP_FREE(p->ctx, namer.in_scope);
  text_free(&namer.suggestion);
}

ALWAYS_INLINE void print_own_name(Printer *p, const Value *value) {
  uint32_t kind = value->mark & MARK_KIND, number = value->mark >> 2;
  if (kind == MARK_NAMED) {
    text_str(&p->out, p->names.items[number]);
    return;
  }
  memcpy(text_reserve(&p->out, 4), "%arg", 4);
  p->out.size += kind == MARK_ARGUMENT ? 4 : 1;
  text_uint(&p->out, number);
}

ALWAYS_INLINE bool is_follower(const Value *value) { return (value->mark & MARK_KIND) == MARK_FOLLOWER; }

void print_value(Printer *p, const Value *value) {
  if (UNLIKELY(p->options.write_name)) {
    p->options.write_name(p->options.state, value, &p->out);
    return;
  }
  const Value *head = is_follower(value) ? result(value->op, value->mark >> 2) : value;
  print_own_name(p, head);
  if (head == value && (value->is_argument || value->index + 1u == value->op->result_count || !is_follower(value + 1)))
    return;
  text_char(&p->out, '#');
  text_uint(&p->out, value->index - head->index);
}

// With `write_name`, a group is a run of results whose names differ only after '#'.
static uint32_t print_given_group(Printer *p, const Op *op, uint32_t first) {
  uint32_t start = p->out.size, end = first + 1;
  print_value(p, result(op, first));
  int64_t stem = str_find(str_skip(text_view(&p->out), start), str("#"));
  if (stem < 0) return end;
  for (; end < op->result_count; end++) {
    p->out.size = start + (uint32_t)stem + 1;
    print_value(p, result(op, end));
    Str head = {p->out.data + start, (uint32_t)stem + 1}, name = str_skip(text_view(&p->out), start + head.size);
    if (name.size < head.size || !bytes_equal(name.data, head.data, head.size)) break;
  }
  p->out.size = start + (uint32_t)stem;
  return end;
}

void print_result_names(Printer *p, const Op *op) {
  for (uint32_t first = 0, end; first < op->result_count; first = end) {
    if (first) print_text(p, ", ");
    if (p->options.write_name) {
      end = print_given_group(p, op, first);
    } else {
      print_own_name(p, result(op, first));
      for (end = first + 1; end < op->result_count && is_follower(result(op, end));) end++;
    }
    if (end - first > 1) print(p, ":%d", end - first);
  }
  if (op->result_count) print_text(p, " = ");
}
