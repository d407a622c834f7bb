// From IR to a .tosa file.
#include "dialects/func/func.h"
#include "ir/symbol.h"
#include "tosa_file/plan.h"
#include "tosa_file/tosa_file.h"

#define BIT(field) (1u << (field))
#define FIRST_FIELDS(count) (BIT(count) - 1)

typedef struct {
  Context *ctx;
  FlatBuilder file;
  Text name; // scratch
  TosaVersion version;
} Writer;

static bool need_1_1(Writer *w, const Op *op) {
  if (w->version == TOSA_VERSION_1_0)
    return op_error(op, is_tosa_shape_op(op) ? "needs TOSA 1.1; --tosa-fold-shapes removes arithmetic on known shapes"
                                             : "needs TOSA 1.1");
  w->version = TOSA_VERSION_1_1;
  return true;
}

static void write_name(Writer *w, uint32_t reference, const char *format, uint32_t number) {
  w->name.size = 0;
  text_format(&w->name, format, number);
  flat_add_string(&w->file, reference, text_view(&w->name));
}

static void write_value_name(Writer *w, uint32_t reference, uint32_t number) {
  write_name(w, reference, "v%d", number);
}
static void write_graph_name(Writer *w, uint32_t reference, uint32_t index) {
  write_name(w, reference, index ? "graph%d" : "main", index);
}

static void write_names(Writer *w, uint32_t reference, Numbers numbers) {
  uint32_t first = flat_add_words(&w->file, reference, numbers.count);
  for (uint32_t i = 0; i < numbers.count; i++) write_value_name(w, first + 4 * i, numbers.items[i]);
}

static bool write_ints(Writer *w, uint32_t reference, Ints values, const Op *op) {
  uint32_t first = flat_add_words(&w->file, reference, values.count);
  for (uint32_t i = 0; i < values.count; i++) {
    int64_t value = values.items[i] == DYNAMIC ? -1 : values.items[i];
    if (value != (int32_t)value) return op_error(op, "has the size %D, but a .tosa file holds only 32 bits", value);
    flat_set(&w->file, first + 4 * i, (uint32_t)value);
  }
  return true;
}

static bool write_element_type(Writer *w, uint32_t position, Type element, const Op *op) {
  uint32_t code = tosa_type_code(w->ctx, element);
  if (!code) return op_error(op, "has the element type '%T', which a .tosa file cannot hold", element);
  flat_set(&w->file, position, code);
  return code <= LAST_TYPE_OF_1_0 || need_1_1(w, op);
}

// Padded to a multiple of 8, as Arm's tools do.
static bool write_data(Writer *w, uint32_t reference, Attr data, const Op *op) {
  int64_t count = element_count(data->type);
  uint64_t size =
      count >= 0 && count <= 2ll * MAX_TENSOR_BYTES ? tosa_data_size(element_type(data->type), count) : UINT64_MAX;
  if (size > MAX_TENSOR_BYTES || size + w->file.out->size > MAX_TENSOR_BYTES)
    return limit_error(w->ctx, op->location, "the .tosa file would pass the limit of %d MB", MAX_TENSOR_BYTES >> 20);
  uint32_t padding = -size % 8;
  uint8_t *bytes = flat_add_bytes(&w->file, reference, (uint32_t)size + padding);
  memset(bytes + size, 0, padding);
  return tosa_encode_data(w->ctx, data, bytes) || op_error(op, "has a constant that is sparse, elided or malformed");
}

static bool write_tensor(Writer *w, uint32_t reference, const PlannedValue *tensor) {
  Type type = tensor->type;
  bool is_empty = !shape_size(type_shape(type));
  if (!is_tensor(type) || is_empty)
    return op_error(tensor->op, "has a value of type '%T', which a .tosa file cannot hold", type);
  uint32_t fields = BIT(TENSOR_NAME) | BIT(TENSOR_SHAPE) | BIT(TENSOR_TYPE) | (tensor->data ? BIT(TENSOR_DATA) : 0) |
                    (tensor->is_variable ? BIT(TENSOR_IS_VARIABLE) | BIT(TENSOR_VARIABLE_NAME) : 0) |
                    (is_ranked(type) ? 0 : BIT(TENSOR_IS_UNRANKED));
  uint32_t table = flat_add_table(&w->file, reference, fields);
  write_value_name(w, flat_field(table, TENSOR_NAME), tensor->number);
  if (!is_ranked(type)) flat_set(&w->file, flat_field(table, TENSOR_IS_UNRANKED), true);
  if (tensor->is_variable) {
    flat_set(&w->file, flat_field(table, TENSOR_IS_VARIABLE), true);
    flat_add_string(&w->file, flat_field(table, TENSOR_VARIABLE_NAME), term_text(symbol_name(tensor->op)));
  }
  if (tensor->data && !ints_equal(type_shape(type), type_shape(tensor->data->type)))
    return op_error(tensor->op, "has a value that does not have its very shape");
  return write_element_type(w, flat_field(table, TENSOR_TYPE), element_type(type), tensor->op) &&
         write_ints(w, flat_field(table, TENSOR_SHAPE), type_shape(type), tensor->op) &&
         (!tensor->data || write_data(w, flat_field(table, TENSOR_DATA), tensor->data, tensor->op));
}

static bool write_shape(Writer *w, uint32_t reference, const PlannedValue *shape) {
  bool has_data = shape->data && shape->type->number;
  uint32_t table = flat_add_table(&w->file, reference, FIRST_FIELDS(SHAPE_DATA + has_data));
  write_value_name(w, flat_field(table, SHAPE_NAME), shape->number);
  flat_set(&w->file, flat_field(table, SHAPE_RANK), (uint32_t)shape->type->number);
  return !has_data || write_data(w, flat_field(table, SHAPE_DATA), shape->data, shape->op);
}

static bool write_attributes(Writer *w, uint32_t reference, const PlannedOperator *operator) {
  const TosaOperator *row = tosa_operator(operator->code);
  uint32_t count = 0;
  while (tosa_field(row, count)) count++;
  uint32_t table = flat_add_table(&w->file, reference, FIRST_FIELDS(count));
  for (uint32_t i = 0; i < count; i++) {
    const TosaField *field = tosa_field(row, i);
    Attr value = op_prop(operator->op, field->property);
    uint32_t position = flat_field(table, i);
    bool is_written = true;
    switch (field->kind) {
    case FIELD_TYPE: is_written = write_element_type(w, position, value, operator->op); break;
    case FIELD_I64S:
    case FIELD_I32S: is_written = write_ints(w, position, term_ints(value), operator->op); break;
    case FIELD_ELEMENT: is_written = write_data(w, position, value, operator->op); break;
    case FIELD_STRING: flat_add_string(&w->file, position, term_text(value)); break;
    case FIELD_GRAPH: write_graph_name(w, position, operator->first_graph + i); break;
    default: flat_set(&w->file, position, (uint32_t)attr_int(value));
    }
    if (!is_written) return false;
  }
  return true;
}

static bool write_operator(Writer *w, uint32_t reference, const PlannedOperator *operator) {
  uint32_t table = flat_add_table(&w->file, reference, FIRST_FIELDS(OPERATOR_OUTPUTS + 1));
  flat_set(&w->file, flat_field(table, OPERATOR_CODE), operator->code);
  flat_set(&w->file, flat_field(table, OPERATOR_ATTRIBUTE_KIND), operator->code);
  write_names(w, flat_field(table, OPERATOR_INPUTS), operator->inputs);
  write_names(w, flat_field(table, OPERATOR_OUTPUTS), operator->outputs);
  return (operator->code <= LAST_OPERATOR_OF_1_0 || need_1_1(w, operator->op)) &&
         write_attributes(w, flat_field(table, OPERATOR_ATTRIBUTE), operator);
}

static bool write_region(Writer *w, uint32_t reference, const PlannedGraph *graph, uint32_t index) {
  FlatBuilder *file = &w->file;
  uint32_t region = flat_add_table(file, reference, FIRST_FIELDS(REGION_BLOCKS + 1));
  write_graph_name(w, flat_field(region, REGION_NAME), index);
  uint32_t blocks = flat_add_words(file, flat_field(region, REGION_BLOCKS), 1);
  uint32_t block = flat_add_table(file, blocks, FIRST_FIELDS(BLOCK_SHAPES + 1));
  write_graph_name(w, flat_field(block, BLOCK_NAME), index);
  write_names(w, flat_field(block, BLOCK_INPUTS), graph->inputs);
  write_names(w, flat_field(block, BLOCK_OUTPUTS), graph->outputs);
  uint32_t operators = flat_add_words(file, flat_field(block, BLOCK_OPERATORS), graph->operators.count);
  uint32_t tensors = flat_add_words(file, flat_field(block, BLOCK_TENSORS), graph->tensors.count);
  uint32_t shapes = flat_add_words(file, flat_field(block, BLOCK_SHAPES), graph->shapes.count);
  for (uint32_t i = 0; i < graph->shapes.count; i++)
    if (!write_shape(w, shapes + 4 * i, &graph->shapes.items[i])) return false;
  for (uint32_t i = 0; i < graph->tensors.count; i++)
    if (!write_tensor(w, tensors + 4 * i, &graph->tensors.items[i])) return false;
  for (uint32_t i = 0; i < graph->operators.count; i++)
    if (!write_operator(w, operators + 4 * i, &graph->operators.items[i])) return false;
  return true;
}

static Op *find_entry(Op *module, Str name) {
  Context *ctx = op_context(module);
  Op *named = symbol_in_table(module, string_attr(ctx, name.size ? name : str("main"))), *only = NULL;
  uint32_t count = 0;
  FOR_EACH_OP (op, op_body(module, 0))
    if (op_is(op, &func_func) && str_is(symbol_visibility(op), "public")) only = op, count++;
  if (op_is(named, &func_func) && op_body(named, 0)) return named;
  if (!name.size && count == 1) return only;
  report(ctx, SEVERITY_ERROR, (Location){0},
         name.size ? "there is no function @%S with a body"
                   : "a .tosa file holds one function: call it @main, or name it as the entry",
         name);
  return NULL;
}

bool write_tosa_file(Op *module, Str entry, TosaVersion version, Text *out) {
  Context *ctx = op_context(module);
  Writer w = {ctx, {out}, {&ctx->memory}, version};
  Op *function = find_entry(module, entry);
  TosaPlan plan = {0};
  if (!function || !plan_tosa_file(function, &plan)) return false;
  uint32_t root = flat_add_table(&w.file, flat_begin(&w.file, "TOSA"), FIRST_FIELDS(GRAPH_REGIONS_FIELD + 1));
  uint32_t stated = flat_add_table(&w.file, flat_field(root, GRAPH_VERSION), FIRST_FIELDS(VERSION_DRAFT + 1));
  uint32_t regions = flat_add_words(&w.file, flat_field(root, GRAPH_REGIONS_FIELD), plan.count);
  for (uint32_t i = 0; i < plan.count; i++)
    if (!write_region(&w, regions + 4 * i, plan.items[i], i)) return false;
  flat_set(&w.file, flat_field(stated, VERSION_MAJOR), 1);
  flat_set(&w.file, flat_field(stated, VERSION_MINOR), w.version == TOSA_VERSION_1_1);
  flat_set(&w.file, flat_field(stated, VERSION_DRAFT), w.version == TOSA_VERSION_1_1);
  return true;
}
