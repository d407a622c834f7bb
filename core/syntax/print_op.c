// Ops, regions and blocks.
#include "ir/location.h"
#include "syntax/format.h"
#include "syntax/print_state.h"

static void print_location(Printer *p, Location location, bool allows_alias) {
  if (!p->options.locations) return;
  Attr attr = location_attr(p->ctx, location);
  use_term(p, attr, allows_alias);
  print_text(p, " ");
  uint32_t start = p->out.size;
  print_text(p, "loc(");
  if (allows_alias && print_alias(p, attr)) {
    print_text(p, ")");
    return;
  }
  p->out.size = start;
  print_term_itself(p, attr, SHOW_TYPE);
}

void print_optional_location(Printer *p, Location location) { print_location(p, location, true); }

void print_argument_location(Printer *p, const Value *value) { print_location(p, value_location(value), false); }

void print_parameter(Printer *p, const Value *value, Attr attributes) {
  print_value(p, value);
  print_text(p, ": ");
  print_term(p, value->type);
  if (attributes && attributes->count) print(p, " %T", attributes);
  print_argument_location(p, value);
}

void print_parameters(Printer *p, Values values) {
  print_text(p, "(");
  for (uint32_t i = 0; i < values.count; i++) {
    print_separator(p, i);
    print_parameter(p, values.items[i], NULL);
  }
  print_text(p, ")");
}

static uint32_t block_number(const Printer *p, const Block *block) {
  if (p->options.block_number) return p->options.block_number(p->options.state, block);
  uint32_t number = 0;
  // Marks are set only for the regions being printed, and an op may be printed alone.
  if (p->numbered_region == block->region) return block->mark;
  for (; block->prev; block = block->prev) number++;
  return number;
}

void print_successor(Printer *p, const Block *block) { print(p, "^bb%d", block_number(p, block)); }

void print_successor_with_operands(Printer *p, const Block *block, Values operands) {
  print_successor(p, block);
  if (!operands.count) return;
  print_text(p, "(");
  print_values(p, operands);
  print_text(p, " : ");
  print_types_of(p, operands);
  print_text(p, ")");
}

static int compare_numbers(const void *a, const void *b) {
  return *(const int64_t *)a < *(const int64_t *)b ? -1 : *(const int64_t *)a > *(const int64_t *)b;
}

static void print_block_header(Printer *p, const Block *block) {
  print_newline(p);
  print_successor(p, block);
  if (block->arguments.count) print_parameters(p, block->arguments);
  print_text(p, ":");
  if (p->options.block_number) return;
  Ints sources = {0};
  for (const Edge *edge = block->predecessors; edge; edge = edge->next) PUSH(p->ctx, sources, edge->owner->block->mark);
  sort_items(&p->ctx->memory, sources.items, sources.count, sizeof(int64_t), compare_numbers);
  if (sources.count) print(p, sources.count == 1 ? "  // pred: " : "  // %d preds: ", sources.count);
  else if (block->prev) print_text(p, "  // no predecessors");
  for (uint32_t i = 0; i < sources.count; i++) print(p, i ? ", ^bb%D" : "^bb%D", sources.items[i]);
}

void print_region(Printer *p, const Region *region, uint32_t flags) {
  const char *outer_dialect = p->default_dialect;
  const Region *outer_region = p->numbered_region;
  p->default_dialect = region->op->info->def->default_dialect;
  p->numbered_region = region;
  uint32_t number = 0;
  if (!p->options.block_number)
    FOR_EACH_BLOCK (block, region) block->mark = number++;
  print_text(p, "{");
  FOR_EACH_BLOCK (block, region) {
    if (block->prev || ((flags & SHOW_EMPTY_BLOCK) && !block->first) ||
        (!(flags & HIDE_ARGUMENTS) && block->arguments.count))
      print_block_header(p, block);
    p->indent += 2;
    bool hides_last = (flags & HIDE_TERMINATOR) && !block->prev && block->last && op_has(block->last, TERMINATOR);
    if (p->options.write_body) p->options.write_body(p->options.state, block, p->indent, hides_last, &p->out);
    for (Op *op = block->first; op && !p->options.write_body && (op->next || !hides_last); op = op->next) {
      print_newline(p);
      print_op(p, op);
    }
    p->indent -= 2;
  }
  print_newline(p);
  print_text(p, "}");
  p->default_dialect = outer_dialect;
  p->numbered_region = outer_region;
}

static bool is_listed(const char *list, Str name) {
  for (const char *start = list, *end = list; end && *end; start = end + 1) {
    for (end = start; *end && *end != ' ';) end++;
    if (str_equal(str_between(start, end), name)) return true;
  }
  return false;
}

static void print_attrs_after(Printer *p, const Op *op, const char *hidden, const char *prefix) {
  NamedAttrs entries = op_named_attrs(op, true);
  bool any_shown = false;
  for (uint32_t i = 0; i < entries.count; i++) {
    if (is_listed(hidden, entries.items[i].name)) entries.items[i].value = NULL;
    else any_shown = true;
  }
  if (!any_shown) return;
  print_text(p, prefix);
  print_dictionary(p, entries);
}

void print_attrs(Printer *p, const Op *op, const char *hidden) { print_attrs_after(p, op, hidden, " "); }
void print_keyword_attrs(Printer *p, const Op *op, const char *hidden) {
  print_attrs_after(p, op, hidden, " attributes ");
}

// MLIR numbers the aliases of a generic op in this order, after those of its regions. It skips the properties of an
// unknown op.
static void use_generic_terms(Printer *p, const Op *op) {
  if (!p->aliases || p->aliases->is_final) return;
  for (uint32_t i = 0; i < op->operand_count; i++) use_term(p, operand_type(op, i), false);
  for (uint32_t i = 0; i < op->result_count; i++) use_term(p, result_type(op, i), false);
  NamedAttrs entries = op_named_attrs(op, true);
  for (uint32_t i = 0; i < entries.count; i++) use_term(p, entries.items[i].value, false);
}

static void print_generic_props(Printer *p, const Op *op) {
  NamedAttrs props = op_named_attrs(op, false);
  if (op_is_registered(op) ? !props.count : !op->props[0]) return;
  if (p->aliases) p->aliases->only_looks_up = true;
  print_text(p, " <");
  if (props.count) print_dictionary(p, props);
  else print_term(p, op->props[0]);
  print_text(p, ">");
  if (p->aliases) p->aliases->only_looks_up = false;
}

void print_generic_body(Printer *p, Op *op) {
  if (!op->region_count) use_generic_terms(p, op);
  print_text(p, "(");
  print_values(p, op_operands(op));
  print_text(p, ")");
  for (uint32_t i = 0; i < op->successor_count; i++) {
    print_text(p, i ? ", " : "[");
    print_successor(p, op->successors[i].block);
  }
  if (op->successor_count) print_text(p, "]");
  print_generic_props(p, op);
  for (uint32_t i = 0; i < op->region_count; i++) {
    print_text(p, i ? ", " : " (");
    print_region(p, &op->regions[i], SHOW_EMPTY_BLOCK);
  }
  if (op->region_count) {
    print_text(p, ")");
    use_generic_terms(p, op);
  }
  if (op->attributes) print(p, " %T", op->attributes);
  print_text(p, " : ");
  print_functional(p, op_operand_types(op), op_result_types(op));
}

static Str short_name(const Printer *p, const OpInfo *info) {
  if (!p->default_dialect || *p->default_dialect != *info->name.data || !str_is(info->dialect_name, p->default_dialect))
    return info->name;
  Str rest = str_skip(info->name, info->dialect_name.size + 1);
  return str_find(rest, str(".")) < 0 ? rest : info->name;
}

void print_bare_op(Printer *p, Op *op) {
  const OpDef *def = op->info->def;
  if (p->options.locations) use_term(p, location_attr(p->ctx, op->location), true);
  if (p->options.generic || (!def->format && !def->print) || (def->prints_generic && def->prints_generic(op))) {
    print_string(p, op->info->name);
    print_generic_body(p, op);
  } else {
    text_str(&p->out, short_name(p, op->info));
    if (def->print) def->print(p, op);
    else print_by_format(p, op, def->format);
  }
}

void print_op(Printer *p, Op *op) {
  Arena mark = scratch_mark(&p->ctx->memory);
  print_result_names(p, op);
  print_bare_op(p, op);
  print_optional_location(p, op->location);
  scratch_release(&p->ctx->memory, mark);
}
