// Ops, regions and blocks.
#include "syntax/format.h"
#include "syntax/scan.h"

bool parse_parameter(Parser *p, uint32_t parts, Parameter *parameter) {
  *parameter = (Parameter){.location = location_at(p, p->at)};
  if (!parse_value_name(p, &parameter->name) || ((parts & WITH_TYPE) && !parse_colon_type(p, &parameter->type)))
    return false;
  if ((parts & WITH_ATTRIBUTES) && *p->at == '{' && !parse_attr(p, &parameter->attributes)) return false;
  return parse_optional_location(p, &parameter->location);
}

// `operands` is null unless each parameter is assigned one.
static bool parse_parameter_list(Parser *p, uint32_t parts, Parameters *parameters, Operands *operands) {
  if (!expect(p, "(")) return false;
  if (*p->at != ')') do {
      Parameter parameter;
      Operand operand;
      if (!parse_parameter(p, parts, &parameter)) return false;
      PUSH(p->ctx, *parameters, parameter);
      if (!operands) continue;
      if (!expect(p, "=") || !parse_operand(p, &operand)) return false;
      PUSH(p->ctx, *operands, operand);
    } while (take_char(p, ','));
  return expect(p, ")");
}

bool parse_parameters(Parser *p, uint32_t parts, Parameters *parameters) {
  return parse_parameter_list(p, parts, parameters, NULL);
}
bool parse_assignments(Parser *p, Parameters *parameters, Operands *operands) {
  return parse_parameter_list(p, 0, parameters, operands);
}

static bool define_parameters(Parser *p, Block *block, Parameters parameters) {
  for (const Parameter *item = parameters.items; parameters.count--; item++)
    if (!define_values(p, item->name, block_add_argument(p->ctx, block, item->type, item->location), 1)) return false;
  return true;
}

static bool parse_block_header(Parser *p, Block **block) {
  Parameters parameters = {0};
  return parse_label(p, block) && (*p->at != '(' || parse_parameters(p, WITH_TYPE, &parameters)) &&
         define_parameters(p, *block, parameters) && (take_char(p, ':') || expected(p, "':' after block name"));
}

static bool parse_blocks(Parser *p, Region *region, Parameters parameters) {
  Block *block = block_new(p->ctx);
  if (parameters.count && *p->at == '^')
    return parse_error(p, p->at, "invalid block name in region with named arguments");
  if (!define_parameters(p, block, parameters)) return false;
  do {
    if (*p->at == '^' && !parse_block_header(p, &block)) return false;
    region_insert(region, NULL, block);
    while (*p->at != '^' && *p->at != '}')
      if (!parse_op(p, block)) return false;
    block = NULL;
  } while (*p->at != '}');
  return true;
}

bool parse_region(Parser *p, Region *region, Parameters parameters) {
  if (!take(p, "{")) return expected(p, "'{' to begin a region");
  if (!parameters.count && take_char(p, '}')) return true;
  RegionScope scope;
  open_scope(p, &scope);
  if (!enter_nesting(p) || !parse_blocks(p, region, parameters) || !close_scope(p)) return false;
  p->depth--;
  return expect(p, "}");
}

void ensure_terminator(const OpState *state, Region *region) {
  Context *ctx = state->info->ctx;
  if (!region->first) region_insert(region, NULL, block_new(ctx));
  const OpDef *def = state->info->def->terminator;
  if (!def || (region->last->last && op_has(region->last->last, TERMINATOR))) return;
  OpState terminator = op_state(op_info(ctx, def, state->info->is_twin), state->location);
  const Slots *regions = &terminator.info->slots[SLOT_REGION];
  for (uint32_t i = regions->varying; i < regions->count; i++)
    ensure_terminator(&terminator, state_add_region(&terminator));
  block_insert(region->last, NULL, op_create(&terminator));
}

// Old files spell the property this way.
static Str current_name(Str name) { return str_is(name, "operand_segment_sizes") ? str("operandSegmentSizes") : name; }

bool parse_optional_attrs(Parser *p, OpState *state) {
  if (*p->at != '{' || !at_token(p, "{")) return true;
  const char *start = p->at;
  NamedAttrs entries = {0};
  if (!parse_dictionary(p, &entries)) return false;
  uint32_t earlier = state->attributes.count;
  for (const NamedAttr *entry = entries.items; entries.count--; entry++) {
    for (uint32_t i = 0; i < earlier; i++)
      if (str_equal(state->attributes.items[i].name, entry->name))
        return parse_error(p, start, "attribute '%S' occurs more than once in the attribute list", entry->name);
    if (!state->info->dialect) PUSH(p->ctx, state->attributes, *entry);
    else state_set(state, state->info->segments ? current_name(entry->name) : entry->name, entry->value);
  }
  return true;
}

bool parse_optional_keyword_attrs(Parser *p, OpState *state) {
  return !take(p, "attributes") ||
         (*p->at == '{' ? parse_optional_attrs(p, state) : expected(p, "'{' in attribute dictionary"));
}

bool parse_optional_props(Parser *p, OpState *state) {
  if (!take_char(p, '<')) return true;
  if (!state->info->dialect) return parse_attr(p, &state->props[0]) && expect(p, ">");
  NamedAttrs entries = {0};
  Attr aliased;
  if (*p->at == '{') {
    if (!parse_dictionary(p, &entries)) return false;
  } else {
    if (!parse_attr(p, &aliased)) return false;
    if (aliased->kind != ATTR_DICTIONARY) return parse_error(p, p->at, "expected a dictionary of properties");
    entries = dictionary_entries(p->ctx, aliased);
  }
  // As in MLIR, an entry that names no property is dropped.
  for (const NamedAttr *entry = entries.items; entries.count--; entry++) {
    const Slot *slot = find_slot(state->info, SLOT_PROPERTY, current_name(entry->name));
    if (slot) state->props[slot->index] = entry->value;
  }
  return expect(p, ">");
}

bool parse_generic_body(Parser *p, OpState *state) {
  Operands operands = {0};
  Terms operand_types = {0};
  if (!expect(p, "(") || !parse_operands(p, &operands) || !expect(p, ")")) return false;
  if (take_char(p, '[')) {
    do {
      Block *successor;
      if (!parse_successor(p, &successor)) return false;
      PUSH(p->ctx, state->successors, successor);
    } while (take_char(p, ','));
    if (!expect(p, "]")) return false;
  }
  if (!parse_optional_props(p, state)) return false;
  if (take_char(p, '(')) {
    do
      if (!parse_region(p, state_add_region(state), (Parameters){0})) return false;
    while (take_char(p, ','));
    if (!expect(p, ")")) return false;
  }
  if (!parse_optional_attrs(p, state) || (!take_char(p, ':') && !expected(p, "':' followed by operation type")))
    return false;
  const char *type_at = p->at;
  if (*type_at == '!') {
    Type type;
    if (!parse_type(p, &type)) return false;
    if (type->kind != TYPE_FUNCTION) return parse_error(p, type_at, "expected function type");
    operand_types = function_inputs(type);
    state->types = function_results(type);
  } else if (!parse_functional(p, &operand_types, &state->types)) {
    return false;
  }
  if (operand_types.count != operands.count)
    return parse_error(p, type_at, "expected %d operand types but had %d", operands.count, operand_types.count);
  return resolve_operands(p, state, operands, operand_types);
}

static const OpInfo *parse_generic_name(Parser *p) {
  const char *start = p->at;
  Str name;
  if (!parse_string(p, &name)) return NULL;
  const OpInfo *info = str_lookup(&p->ctx->op_infos_by_name, name);
  if (info || (info = find_op_info(p->ctx, name))) return info;
  int64_t dot = str_find(name, str("."));
  bool is_twin;
  const Dialect *dialect = dot > 0 ? find_dialect(p->ctx, (Str){name.data, (uint32_t)dot}, &is_twin) : NULL;
  if (!name.size) parse_error(p, start, "empty operation name is invalid");
  else if (dialect && !dialect->is_partial && !is_twin) report_unknown_op(p, start, name);
  else return unregistered_op_info(p->ctx, name);
  return NULL;
}

static const OpInfo *find_unprefixed(Parser *p, const char *dialect, Str name) {
  char full[64];
  size_t length = strlen(dialect);
  if (length + 1 + name.size > sizeof full) return NULL;
  for (size_t i = 0; i < length; i++) full[i] = dialect[i];
  full[length] = '.';
  for (size_t i = 0; i < name.size; i++) full[length + 1 + i] = name.data[i];
  return find_op_info(p->ctx, str_between(full, full + length + 1 + name.size));
}

static const OpInfo *parse_custom_name(Parser *p) {
  Str name = peek_word(p);
  if (!name.size) {
    expected(p, "operation name in quotes");
    return NULL;
  }
  const OpInfo *info = find_op_info(p->ctx, name);
  if (!info) info = find_unprefixed(p, p->default_dialect, name);
  if (!info) report_unknown_op(p, p->at, name);
  else if (info->def->format || info->def->parse) advance(p, name.data + name.size);
  else parse_error(p, p->at, "'%S' has no custom assembly form; write it in generic form", name);
  return p->at == name.data ? NULL : info;
}

typedef struct {
  Operand name;
  uint32_t count;
} ResultGroup;
typedef LIST(ResultGroup) ResultGroups;

static bool parse_result_names(Parser *p, ResultGroups *groups, uint64_t *total) {
  if (!at_value(p)) return true;
  do {
    Operand name;
    int64_t count = 1;
    if (!parse_value_name(p, &name) || (take_char(p, ':') && !parse_int(p, &count))) return false;
    if (count < 1 || count > INT32_MAX)
      return parse_error(p, name.at, "expected named operation to have at least 1 result");
    PUSH(p->ctx, *groups, {name, (uint32_t)count});
    *total += count;
  } while (take_char(p, ','));
  return take_char(p, '=') || expected(p, "'=' after SSA name");
}

static bool parse_op_body(Parser *p, OpState *state, bool is_generic) {
  const OpDef *def = state->info->def;
  const char *outer_dialect = p->default_dialect;
  bool outer_twin = p->is_twin;
  p->is_twin = state->info->is_twin;
  if (!is_generic && def->default_dialect) p->default_dialect = def->default_dialect;
  bool parsed = is_generic   ? parse_generic_body(p, state)
                : def->parse ? def->parse(p, state)
                             : parse_by_format(p, state, def->format);
  p->default_dialect = outer_dialect;
  p->is_twin = outer_twin;
  return parsed;
}

bool parse_op(Parser *p, Block *block) {
  Arena mark = scratch_mark(&p->ctx->memory);
  const char *start = p->at;
  ResultGroup first_group;
  ResultGroups groups = {&first_group, 0, 1};
  uint64_t named = 0;
  if (!parse_result_names(p, &groups, &named)) return false;
  Location location = {(uint32_t)(p->at - p->ctx->source.text.data) + 1};
  bool is_generic = *p->at == '"';
  const OpInfo *info = is_generic ? parse_generic_name(p) : parse_custom_name(p);
  if (!info) return false;
  OpState state = op_state(info, location);
  if (!parse_op_body(p, &state, is_generic) || (*p->at == 'l' && !parse_optional_location(p, &state.location)))
    return false;
  Op *op = op_create(&state);
  block_insert(block, NULL, op);
  if (op->region_count && op->operand_count) resolve_operands_defined_inside(op);
  if (named && !op->result_count) return parse_error(p, start, "cannot name an operation with no results");
  if (named && named != op->result_count)
    return parse_error(p, start, "operation defines %d results but was provided %D to bind", op->result_count,
                       (int64_t)named);
  Value *values = op->results;
  for (uint32_t i = 0; i < groups.count; values += groups.items[i++].count)
    if (!define_values(p, groups.items[i].name, values, groups.items[i].count)) return false;
  scratch_release(&p->ctx->memory, mark);
  return true;
}
