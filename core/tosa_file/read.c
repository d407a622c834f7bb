// From a .tosa file to IR.
#include "dialects/func/func.h"
#include "index/builtin.h"
#include "ir/verifier.h"
#include "tosa_file/schema.h"
#include "tosa_file/tosa_file.h"

enum { DEEPEST_GRAPH = MAX_NESTING / 4 };

typedef struct {
  Context *ctx;
  FlatReader file;
  Rewriter rw;
  Table graphs;    // the table of each block, by its region's name and its own
  Table variables; // Op *, by name
  Op *function;
  uint32_t depth;
} Reader;

typedef struct {
  uint32_t table, next_input;
  FlatVector inputs, outputs;
  const struct Named *last_input;
  enum { WAITING, STARTED, BUILT } state;
} Operator;

// A tensor or shape that a block declares.
typedef struct Named {
  Str name, data;
  Type type;
  Op *variable;
  Operator *producer;
  Value *value;
} Named;

typedef struct {
  Str name;
  Table names; // Named *
} Graph;

// Once the file is known to be damaged, any other complaint would mislead.
COLD static bool refuse(Reader *r, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_list(r->ctx, SEVERITY_ERROR, (Location){0},
              r->file.is_corrupt ? "the .tosa file is truncated or corrupt" : format, arguments);
  va_end(arguments);
  return false;
}

static Ints read_ints(Reader *r, uint32_t table, uint32_t field) {
  FlatVector vector = flat_vector(&r->file, table, field, 4);
  Ints values = {TEMP(r->ctx, int64_t, vector.count), vector.count};
  for (uint32_t i = 0; i < vector.count; i++) values.items[i] = flat_int_at(&r->file, vector, i);
  return values;
}

static Attr read_data(Reader *r, const Named *named) {
  Type type = named->type;
  if (is_tosa_shape(type)) type = tensor_type(r->ctx, INTS(type->number), index_type(r->ctx), NULL);
  // A shape of rank 0 is sometimes written with one size.
  Attr data = tosa_decode_data(r->ctx, type, element_count(type) ? named->data : str(""));
  if (!data) refuse(r, "'%S' has %d bytes of data, which do not fit its type %T", named->name, named->data.size, type);
  return data;
}

static bool read_tensor_type(Reader *r, uint32_t tensor, Named *named) {
  uint32_t code = (uint32_t)flat_number(&r->file, tensor, TENSOR_TYPE, 4, 0);
  Ints shape = read_ints(r, tensor, TENSOR_SHAPE);
  if (shape.count > MAX_RANK) return refuse(r, "'%S' has more than %d dimensions", named->name, MAX_RANK);
  // Files from before blocks had a list of shapes hold them as tensors.
  if (code == SHAPE_TYPE_CODE && shape.count <= 1 && (!shape.count || shape.items[0] >= 0))
    return (named->type = tosa_shape_type(r->ctx, shape.count ? (uint32_t)shape.items[0] : 0));
  Type element = tosa_element_type(r->ctx, code);
  if (!element) return refuse(r, "'%S' has the unknown element type %d", named->name, code);
  for (uint32_t i = 0; i < shape.count; i++) {
    if (shape.items[i] < -1) return refuse(r, "'%S' has the size %D", named->name, shape.items[i]);
    if (shape.items[i] <= 0) shape.items[i] = DYNAMIC;
  }
  named->type = flat_number(&r->file, tensor, TENSOR_IS_UNRANKED, 1, 0) ? unranked_tensor_type(r->ctx, element)
                                                                        : tensor_type(r->ctx, shape, element, NULL);
  return true;
}

// Blocks share a variable by its name.
static bool declare_variable(Reader *r, Str name, Named *named) {
  if (!name.size || !term_is(named->type, TYPE_TENSOR))
    return refuse(r, "the variable '%S' needs a name and a ranked type", named->name);
  StrEntry *entry = str_entry(&r->ctx->memory, &r->variables, name);
  if (!entry->value) {
    OpState state = op_state(op_info(r->ctx, &tosa_variable, false), (Location){0});
    state_set_prop(&state, "sym_name", string_attr(r->ctx, name));
    tosa_set_variable_type(&state, named->type);
    block_insert(r->function->block, r->function, entry->value = op_create(&state));
  }
  named->variable = entry->value;
  if (!named->data.size) return true;
  Attr initial = read_data(r, named);
  op_set_attr(named->variable, "initial_value", initial);
  return initial;
}

static bool read_tensor(Reader *r, uint32_t tensor, Named *named) {
  FlatReader *file = &r->file;
  uint64_t offset = flat_number(file, tensor, TENSOR_OFFSET, 8, 0), size = flat_number(file, tensor, TENSOR_SIZE, 8, 0);
  named->data = offset > 1 ? flat_outside(file, offset, size) : flat_bytes(file, tensor, TENSOR_DATA);
  if (!read_tensor_type(r, tensor, named)) return false;
  if (!flat_number(file, tensor, TENSOR_IS_VARIABLE, 1, 0)) return true;
  Str name = flat_bytes(file, tensor, TENSOR_VARIABLE_NAME);
  return declare_variable(r, name.size ? name : named->name, named);
}

static bool read_shape(Reader *r, uint32_t shape, Named *named) {
  uint32_t rank = (uint32_t)flat_number(&r->file, shape, SHAPE_RANK, 4, 0);
  named->data = flat_bytes(&r->file, shape, SHAPE_DATA);
  named->type = tosa_shape_type(r->ctx, rank);
  return rank <= TOSA_LONGEST_SHAPE || refuse(r, "the shape '%S' is too long", named->name);
}

static bool declare_all(Reader *r, Graph *graph, FlatVector tables, bool (*read)(Reader *, uint32_t, Named *)) {
  Named *named = TEMP(r->ctx, Named, tables.count);
  for (uint32_t i = 0; i < tables.count; i++, named++) {
    uint32_t table = flat_table_at(&r->file, tables, i);
    named->name = flat_bytes(&r->file, table, TENSOR_NAME);
    StrEntry *entry = str_entry(&r->ctx->memory, &graph->names, named->name);
    if (entry->value) return refuse(r, "'%S' is declared twice in '%S'", named->name, graph->name);
    if (!read(r, table, entry->value = named)) return false;
  }
  return true;
}

static Named *find_named(Reader *r, const Graph *graph, FlatVector names, uint32_t index) {
  Str name = flat_string_at(&r->file, names, index);
  Named *named = str_lookup(&graph->names, name);
  if (!named) refuse(r, "the name '%S' is undefined in '%S'", name, graph->name);
  return named;
}

static Value *build_constant(Reader *r, const Named *named) {
  Attr data = read_data(r, named);
  return data ? materialize_constant(&r->rw, &tosa_dialect, data, named->type) : NULL;
}

// A variable is read anew at each use. Data that no operator gives is a constant.
static Value *value_of(Reader *r, const Graph *graph, Named *named) {
  if (named->variable)
    return result(BUILD(&r->rw, &tosa_variable_read, .types = TERMS(named->type),
                        .attrs = ATTRS(NAMED("name", op_prop(named->variable, "sym_name")))),
                  0);
  if (!named->value && named->data.size) named->value = build_constant(r, named);
  else if (!named->value) refuse(r, "nothing in '%S' gives '%S' a value", graph->name, named->name);
  return named->value;
}

static bool read_values(Reader *r, const Graph *graph, FlatVector names, Values *values) {
  for (uint32_t i = 0; i < names.count; i++) {
    Named *named = find_named(r, graph, names, i);
    Value *value = named ? value_of(r, graph, named) : NULL;
    if (!value) return false;
    PUSH(r->ctx, *values, value);
  }
  return true;
}

static void assign(Reader *r, Named *named, Value *value) {
  named->value = value;
  if (named->variable)
    BUILD(&r->rw, &tosa_variable_write, .operands = VALUES(value),
          .attrs = ATTRS(NAMED("name", op_prop(named->variable, "sym_name"))));
}

static bool read_graph(Reader *r, Str name, Region *region, const OpDef *terminator);

// What a field leaves unset, the verifier asks for.
static bool read_field(Reader *r, uint32_t table, uint32_t index, const TosaField *field, OpState *state) {
  Context *ctx = r->ctx;
  bool is_bool = field->kind == FIELD_BOOL || field->kind == FIELD_OPTIONAL_BOOL;
  uint32_t number = field->kind <= FIELD_TYPE ? (uint32_t)flat_number(&r->file, table, index, is_bool ? 1 : 4, 0) : 0;
  Str bytes = field->kind >= FIELD_ELEMENT ? flat_bytes(&r->file, table, index) : str("");
  Attr value = NULL;
  switch (field->kind) {
  case FIELD_INT: value = int_attr(ctx, int_type(ctx, 32), number); break;
  case FIELD_BOOL: value = bool_attr(ctx, number); break;
  case FIELD_OPTIONAL_BOOL: value = number ? bool_attr(ctx, true) : NULL; break;
  case FIELD_TYPE: value = tosa_element_type(ctx, number); break;
  case FIELD_I64S: value = i64s_attr(ctx, read_ints(r, table, index)); break;
  case FIELD_I32S: value = ints_attr(ctx, int_type(ctx, 32), read_ints(r, table, index)); break;
  case FIELD_STRING: value = string_attr(ctx, bytes); break;
  case FIELD_GRAPH: return read_graph(r, bytes, state_add_region(state), &tosa_yield);
  case FIELD_ELEMENT:
    if (state->types.count && is_scalar_number(element_type(state->types.items[0])))
      value = tosa_decode_data(ctx, tensor_type(ctx, (Ints){0}, element_type(state->types.items[0]), NULL), bytes);
    if (value) value = uniform_value(ctx, value);
    break;
  case FIELD_ENUM: {
    const TermDef *def = find_slot(state->info, SLOT_PROPERTY, str(field->property))->constraint->def;
    if (number && !enum_case_name(&def->enumeration, number).size)
      return refuse(r, "'%S' has the unknown %s %d", state->info->name, field->property, number);
    value = number ? enum_attr(ctx, def, number, false) : NULL;
  }
  }
  state_set_prop(state, field->property, value);
  return true;
}

static bool read_attributes(Reader *r, uint32_t operator, uint32_t code, OpState *state) {
  uint32_t kind = (uint32_t)flat_number(&r->file, operator, OPERATOR_ATTRIBUTE_KIND, 1, 0);
  uint32_t table = kind ? flat_table(&r->file, operator, OPERATOR_ATTRIBUTE) : 0;
  const TosaField *field;
  for (uint32_t i = 0; (field = tosa_field(tosa_operator(code), i)); i++) {
    if (kind && kind != code) return refuse(r, "'%S' has the attributes of another operator", state->info->name);
    if (!read_field(r, table, i, field, state)) return false;
  }
  return true;
}

// Reads and writes are copies from and to a variable's tensor. Older files write them as IDENTITY.
static bool is_variable_access(const OpDef *def, const Named *input, const Named *output) {
  return (input->variable && (def == &tosa_variable_read || def == &tosa_identity)) ||
         (output->variable && (def == &tosa_variable_write || def == &tosa_identity));
}

static bool build_operator(Reader *r, const Graph *graph, const Operator *operator) {
  uint32_t code = (uint32_t)flat_number(&r->file, operator->table, OPERATOR_CODE, 4, 0);
  if (tosa_missing_operator(code).size)
    return refuse(r, "MLIR 22 has no op for the operator %S", tosa_missing_operator(code));
  if (!tosa_operator(code)) return refuse(r, "'%S' has the unknown operator %d", graph->name, code);
  const OpDef *def = tosa_operator(code)->def;
  if (def == &tosa_variable) return true;
  OpState state = op_state(op_info(r->ctx, def, false), (Location){0});
  Named **outputs = TEMP(r->ctx, Named *, operator->outputs.count);
  for (uint32_t i = 0; i < operator->outputs.count; i++) {
    if (!(outputs[i] = find_named(r, graph, operator->outputs, i))) return false;
    PUSH(r->ctx, state.types, outputs[i]->type);
  }
  if (!read_values(r, graph, operator->inputs, &state.operands)) return false;
  if (state.operands.count == 1 && state.types.count == 1 &&
      is_variable_access(def, operator->last_input, outputs[0])) {
    assign(r, outputs[0], state.operands.items[0]);
    return true;
  }
  if (state.info->traits & CONSTANT && state.types.count && !(state.props[0] = read_data(r, outputs[0]))) return false;
  if (!read_attributes(r, operator->table, code, &state)) return false;
  if (r->file.is_corrupt) return refuse(r, "");
  Op *op = build_state(&r->rw, &state);
  if (!verify_op_alone(op))
    return report(r->ctx, SEVERITY_NOTE, (Location){0}, "in the operator of '%S' that gives '%S'", graph->name,
                  op->result_count ? outputs[0]->name : str("nothing"));
  for (uint32_t i = 0; i < op->result_count; i++) assign(r, outputs[i], result(op, i));
  return true;
}

static bool note_producer(Reader *r, const Graph *graph, Operator *operator) {
  operator->inputs = flat_vector(&r->file, operator->table, OPERATOR_INPUTS, 4);
  operator->outputs = flat_vector(&r->file, operator->table, OPERATOR_OUTPUTS, 4);
  for (uint32_t i = 0; i < operator->outputs.count; i++) {
    Named *named = find_named(r, graph, operator->outputs, i);
    if (!named) return false;
    if (named->variable) continue;
    if (named->producer || named->value) return refuse(r, "'%S' is given twice in '%S'", named->name, graph->name);
    named->producer = operator;
  }
  return true;
}

// In the file's order, except that an operator is moved up to just before the first one that needs it.
static bool build_operators(Reader *r, const Graph *graph, FlatVector tables) {
  Operator *operators = TEMP(r->ctx, Operator, tables.count), **stack = TEMP(r->ctx, Operator *, tables.count);
  for (uint32_t i = 0; i < tables.count; i++) {
    operators[i].table = flat_table_at(&r->file, tables, i);
    if (!note_producer(r, graph, &operators[i])) return false;
  }
  for (uint32_t first = 0, depth = 0; first < tables.count; first++) {
    if (operators[first].state == WAITING) stack[depth++] = &operators[first];
    while (depth) {
      Operator *top = stack[depth - 1];
      top->state = STARTED;
      if (top->next_input == top->inputs.count) {
        Arena mark = scratch_mark(&r->ctx->memory);
        if (!build_operator(r, graph, top)) return false;
        scratch_release(&r->ctx->memory, mark);
        top->state = BUILT, depth--;
        continue;
      }
      const Named *input = top->last_input = find_named(r, graph, top->inputs, top->next_input++);
      if (!input) return false;
      if (!input->producer || input->producer->state == BUILT) continue;
      if (input->producer->state == STARTED)
        return refuse(r, "'%S' has a cycle through '%S'", graph->name, input->name);
      stack[depth++] = input->producer;
    }
  }
  return true;
}

static bool read_block(Reader *r, Graph *graph, uint32_t table, const OpDef *terminator) {
  FlatReader *file = &r->file;
  if (!declare_all(r, graph, flat_vector(file, table, BLOCK_TENSORS, 4), read_tensor) ||
      !declare_all(r, graph, flat_vector(file, table, BLOCK_SHAPES, 4), read_shape))
    return false;
  FlatVector inputs = flat_vector(file, table, BLOCK_INPUTS, 4);
  for (uint32_t i = 0; i < inputs.count; i++) {
    Named *named = find_named(r, graph, inputs, i);
    if (!named) return false;
    if (named->value) return refuse(r, "'%S' is given twice in '%S'", named->name, graph->name);
    assign(r, named, rw_add_argument(&r->rw, r->rw.at.block, named->type));
  }
  Values outputs = {0};
  if (!build_operators(r, graph, flat_vector(file, table, BLOCK_OPERATORS, 4)) ||
      !read_values(r, graph, flat_vector(file, table, BLOCK_OUTPUTS, 4), &outputs))
    return false;
  BUILD(&r->rw, terminator, .operands = outputs);
  return true;
}

typedef struct {
  uint32_t table;
  bool is_open;
} GraphEntry;

static bool read_graph(Reader *r, Str name, Region *region, const OpDef *terminator) {
  GraphEntry *entry = str_lookup(&r->graphs, name);
  if (!entry) return refuse(r, "the graph '%S' is undefined", name);
  if (entry->is_open) return refuse(r, "the graph '%S' is in a cycle: it contains itself", name);
  if (r->depth == DEEPEST_GRAPH) return limit_error(r->ctx, (Location){0}, "graphs nest more than %d deep", r->depth);
  InsertPoint outer = r->rw.at;
  Graph graph = {name};
  region_insert(region, NULL, block_new(r->ctx));
  rw_at_end(&r->rw, region->first);
  entry->is_open = true, r->depth++;
  bool is_read = read_block(r, &graph, entry->table, terminator);
  entry->is_open = false, r->depth--;
  table_free(&r->ctx->memory, &graph.names);
  r->rw.at = outer;
  return is_read;
}

static void name_graph(Reader *r, Str name, uint32_t block) {
  StrEntry *entry = str_entry(&r->ctx->memory, &r->graphs, name);
  if (entry->value) return;
  entry->value = NEW(r->ctx, GraphEntry, 1);
  ((GraphEntry *)entry->value)->table = block;
}

// Gives the name of the entry graph: "main", or else the first.
static Str index_graphs(Reader *r, FlatVector regions) {
  FlatReader *file = &r->file;
  for (uint32_t by_block = 0; by_block < 2; by_block++) {
    for (uint32_t i = 0; i < regions.count; i++) {
      uint32_t region = flat_table_at(file, regions, i);
      FlatVector blocks = flat_vector(file, region, REGION_BLOCKS, 4);
      for (uint32_t j = 0; j < (by_block ? blocks.count : MIN(blocks.count, 1)); j++) {
        uint32_t block = flat_table_at(file, blocks, j);
        name_graph(r, by_block ? flat_bytes(file, block, BLOCK_NAME) : flat_bytes(file, region, REGION_NAME), block);
      }
    }
  }
  return !regions.count || str_lookup(&r->graphs, str("main"))
             ? str("main")
             : flat_bytes(file, flat_table_at(file, regions, 0), REGION_NAME);
}

static bool check_version(Reader *r, uint32_t root) {
  uint32_t version = flat_table(&r->file, root, GRAPH_VERSION);
  int32_t parts[3];
  for (uint32_t i = 0; i < 3; i++) parts[i] = (int32_t)flat_number(&r->file, version, VERSION_MAJOR + i, 4, -1);
  if (!version) return refuse(r, "the .tosa file has no version");
  return (parts[0] == 1 && (parts[1] == 0 || parts[1] == 1)) ||
         refuse(r, "the file is of TOSA version %d.%d.%d; passlab reads 1.0 and 1.1", parts[0], parts[1], parts[2]);
}

Op *read_tosa_file(Context *ctx, const void *bytes, uint32_t size) {
  Reader r = {ctx, flat_reader(bytes, size), {ctx}};
  if (size < 8 || !bytes_equal((const char *)bytes + 4, "TOSA", 4)) {
    refuse(&r, "this is not a .tosa file: it lacks the identifier TOSA");
    return NULL;
  }
  uint32_t root = flat_root(&r.file);
  if (!check_version(&r, root)) return NULL;
  OpState state = op_state(op_info(ctx, &builtin_module, false), (Location){0});
  region_insert(state_add_region(&state), NULL, block_new(ctx));
  Op *module = op_create(&state);
  rw_at_end(&r.rw, op_body(module, 0));
  r.function = BUILD(&r.rw, &func_func, .attrs = ATTRS(NAMED("sym_name", string_attr(ctx, str("main")))));
  Str entry = index_graphs(&r, flat_vector(&r.file, root, GRAPH_REGIONS_FIELD, 4));
  if (!read_graph(&r, entry, &r.function->regions[0], &func_return) || (r.file.is_corrupt && !refuse(&r, "")))
    return NULL;
  const Block *body = op_body(r.function, 0);
  op_set_attr(r.function, "function_type",
              function_type(ctx, types_of(ctx, body->arguments), op_operand_types(body->last)));
  return verify(module) ? module : NULL;
}
