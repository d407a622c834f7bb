// The rules of the ops that reach other devices, the host or other code.
#include "dialects/func/func.h"
#include "dialects/stablehlo/hooks.h"
#include "ir/symbol.h"
#include "ir/verifier.h"

enum { CHANNEL_ID, CHANNEL_TYPE };

static int compare_ids(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static bool require_distinct_ids(Shapes *s, Ints ids, bool leaves_no_gap) {
  sort_items(&s->ctx->memory, ids.items, ids.count, sizeof(int64_t), compare_ids);
  for (uint32_t i = 0; i < ids.count; i++) {
    if (ids.items[i] < 0 || (i && ids.items[i] == ids.items[i - 1]))
      return op_error(s->op, "has the negative or repeated device %D", ids.items[i]);
    if (leaves_no_gap && ids.items[i] != i) return op_error(s->op, "leaves device %d out of replica_groups", i);
  }
  return true;
}

// With `is_ragged`, -1 fills up the shorter groups.
static bool check_groups(Shapes *s, bool is_ragged, bool covers_all) {
  Attr groups = op_prop(s->op, "replica_groups"), channel = op_prop(s->op, "channel_handle");
  Ints listed = attr_ints(s->ctx, groups), ids = {0};
  for (uint32_t i = 0; i < listed.count; i++)
    if (!is_ragged || listed.items[i] != -1) PUSH(s->ctx, ids, listed.items[i]);
  int64_t lowest_channel = op_is(s->op, &stablehlo_all_gather) ? 0 : 1;
  return require(s, type_rank(groups->type) == 2, "replica_groups of rank 2") &&
         require(s,
                 !op_prop(s->op, "use_global_device_ids") ||
                     (listed.count && (channel ? field_int(channel, CHANNEL_ID) : 0) >= lowest_channel),
                 "groups and a channel for use_global_device_ids") &&
         require_distinct_ids(s, ids, covers_all);
}

// The result has the operand's shape but for one dimension, where one size is a multiple of the other.
static bool yield_resized(Shapes *s, uint32_t index, const char *name, bool grows, Type element) {
  Ints shape = ints_copy(s->ctx, input_shape(s, index)), declared = type_shape(result_type(s->op, index));
  int64_t axis = hlo_int(s->op, name);
  if (!require_dim(s, name, axis, MIN(shape.count, declared.count))) return false;
  int64_t part = grows ? shape.items[axis] : declared.items[axis];
  int64_t whole = grows ? declared.items[axis] : shape.items[axis];
  if (declared.items[axis] != DYNAMIC || !s->contents) shape.items[axis] = declared.items[axis];
  return require(s, part && (whole || grows) && (part == DYNAMIC || whole == DYNAMIC || whole % part == 0),
                 "a dimension that splits into equal parts that are not empty") &&
         yield_tensor(s, shape, element);
}

bool hlo_all_gather_rule(Shapes *s) {
  if (!require_count(s, "results", s->op->result_count, s->operands.count) || !check_groups(s, false, true))
    return false;
  for (uint32_t i = 0; i < s->operands.count; i++)
    if (!yield_resized(s, i, "all_gather_dim", true, input_element(s, i))) return false;
  return true;
}

static Type combined_element(Shapes *s, uint32_t index) {
  Terms scalar = TERMS(scalar_tensor_type(s->ctx, input_element(s, index))), combined;
  return check_reducer(s, 0, scalar, scalar, (Ints){0}, &combined) ? element_type(combined.items[0]) : NULL;
}

bool hlo_all_reduce_rule(Shapes *s) {
  for (uint32_t i = 0; i < s->operands.count; i++) {
    Type element = combined_element(s, i);
    if (!element) return false;
    yield_tensor(s, input_shape(s, i), element);
  }
  return check_groups(s, true, true);
}

bool hlo_reduce_scatter_rule(Shapes *s) {
  Type element = combined_element(s, 0);
  return element && check_groups(s, false, true) && yield_resized(s, 0, "scatter_dimension", false, element);
}

bool hlo_all_to_all_rule(Shapes *s) {
  Attr *props = s->op->props;
  // MHLO also has a form that trades whole operands.
  if (s->op->info->is_twin && !props[0] && !props[1] && !props[2]) return yield_declared(s);
  if (!require(s, props[0] && props[1] && props[2], "split_dimension, concat_dimension and split_count") ||
      !check_groups(s, false, true))
    return false;
  int64_t split = attr_int(props[0]), joined = attr_int(props[1]), parts = attr_int(props[2]);
  Type groups = op_prop(s->op, "replica_groups")->type;
  if (type_dim(groups, 0) && !require_sizes_fit(s, "split_count and the size of a group", parts, type_dim(groups, 1)))
    return false;
  for (uint32_t i = 0; i < s->operands.count; i++) {
    Ints shape = ints_copy(s->ctx, input_shape(s, i));
    if (!require_dim(s, "split_dimension", split, shape.count) ||
        !require_dim(s, "concat_dimension", joined, shape.count))
      return false;
    int64_t *cut = &shape.items[split], *grown = &shape.items[joined];
    if (!require(s, *cut == DYNAMIC || *cut % parts == 0, "a dimension that split_count divides")) return false;
    if (*cut != DYNAMIC) *cut /= parts;
    if (!require(s, *grown == DYNAMIC || checked_mul(*grown, parts, grown), "sizes that are in range")) return false;
    yield_tensor(s, shape, input_element(s, i));
  }
  return true;
}

bool hlo_collective_broadcast_rule(Shapes *s) { return check_groups(s, false, false) && hlo_same_rule(s); }

bool hlo_permute_rule(Shapes *s) {
  Attr pairs = s->op->props[0];
  Ints listed = attr_ints(s->ctx, pairs), ends[2] = {0};
  for (uint32_t i = 0; i < listed.count; i++) PUSH(s->ctx, ends[i % 2], listed.items[i]);
  return require(s, type_rank(pairs->type) == 2 && type_dim(pairs->type, 1) == 2, "source_target_pairs of shape Nx2") &&
         require_distinct_ids(s, ends[0], false) && require_distinct_ids(s, ends[1], false) && hlo_same_rule(s);
}

static bool check_infeed_layout(Shapes *s, Attr layouts) {
  if (!require_count(s, "layouts", layouts->count, s->op->result_count - 1)) return false;
  for (uint32_t i = 0; i < layouts->count; i++) {
    Attr layout = layouts->items[i];
    bool is_valid = layout->kind == ATTR_ARRAY;
    for (uint32_t j = 0; is_valid && j < layout->count; j++) is_valid = layout->items[j]->kind == ATTR_INTEGER;
    if (!require(s, is_valid, "each layout to be an array of integers")) return false;
  }
  return true;
}

bool hlo_transfer_rule(Shapes *s) {
  enum { DEVICE_TO_DEVICE = 1, DEVICE_TO_HOST, HOST_TO_DEVICE };
  Op *op = s->op;
  bool ends_in_token = op->result_count;
  for (uint32_t i = 0; i < op->result_count; i++)
    ends_in_token &= is_tensor(result_type(op, i)) == (i + 1 < op->result_count);
  if (!require(s, ends_in_token, "results that are tensors and then one token")) return false;
  Attr channel = op_prop(op, "channel_handle"), layouts = op_prop(op, "layout");
  if (channel) {
    int64_t type = field_int(channel, CHANNEL_TYPE),
            with_host = op_is(op, &stablehlo_send) ? DEVICE_TO_HOST : HOST_TO_DEVICE;
    if (!require(s, type == (hlo_int(op, "is_host_transfer") ? with_host : DEVICE_TO_DEVICE) || op->info->is_twin,
                 "a channel type that agrees with is_host_transfer"))
      return false;
  }
  return (!layouts || check_infeed_layout(s, layouts)) && yield_declared(s);
}

static bool check_layouts(Shapes *s, const char *name, Terms types) {
  Attr layouts = op_prop(s->op, name);
  if (!require(s, layouts, "operand_layouts and result_layouts together") ||
      !require_count(s, name, layouts->count, types.count))
    return false;
  for (uint32_t i = 0; i < types.count; i++) {
    Type type = types.items[i];
    Ints layout = attr_ints(s->ctx, layouts->items[i]);
    if (term_is(type, TYPE_UNRANKED_TENSOR)) continue;
    if (!require(s, type->kind != TYPE_TUPLE, "no tuples beside layouts") ||
        !require_count(s, "a layout's dimensions", layout.count, type_rank(type)) ||
        !claim_dims(s, name, layout, layout.count, NULL))
      return false;
  }
  return true;
}

static Type follow_path(Type type, Ints path) {
  for (uint32_t i = 0; i < path.count; i++) {
    if (type->kind != TYPE_TUPLE || path.items[i] < 0 || path.items[i] >= type->count) return NULL;
    type = type->items[path.items[i]];
  }
  return type;
}

static bool check_alias(Shapes *s, Attr alias, Type outputs) {
  enum { OUTPUT_PATH, OPERAND, OPERAND_PATH };
  if (!require_dim(s, "operand_index", field_int(alias, OPERAND), s->operands.count)) return false;
  Type input = follow_path(operand_type(s->op, (uint32_t)field_int(alias, OPERAND)), field_ints(alias, OPERAND_PATH));
  return require(s, input && input == follow_path(outputs, field_ints(alias, OUTPUT_PATH)),
                 "each alias to name an operand and a result of one type");
}

bool hlo_custom_call_rule(Shapes *s) {
  enum { TYPED_FFI = 4 };
  Op *op = s->op;
  Terms results = op_result_types(op), aliases = term_items(op_prop(op, "output_operand_aliases"));
  Type outputs = results.count == 1 ? results.items[0] : tuple_type(s->ctx, results);
  if ((op_prop(op, "operand_layouts") || op_prop(op, "result_layouts")) &&
      (!check_layouts(s, "operand_layouts", s->operands) ||
       !check_layouts(s, "result_layouts", outputs->kind == TYPE_TUPLE ? term_items(outputs) : results)))
    return false;
  for (uint32_t i = 0; i < aliases.count; i++)
    if (!check_alias(s, aliases.items[i], outputs)) return false;
  Attr config = op_prop(op, "backend_config");
  return require(s, !config || (config->kind == ATTR_DICTIONARY) == (hlo_int(op, "api_version") == TYPED_FFI),
                 "backend_config to be a dictionary for api_version 4, and a string otherwise") &&
         yield_declared(s);
}

static bool is_namespaced(Str name) {
  bool has_dot = false;
  for (uint32_t i = 0; i < name.size; i++) {
    char c = name.data[i];
    if (c == '.' ? i + 1 == name.size || name.data[i + 1] == '.'
                 : !is_letter(c) && !is_digit(c) && c != '_' && c != '$')
      return false;
    has_dot |= c == '.';
  }
  return has_dot && is_letter(name.data[0]);
}

bool hlo_verify_composite(Op *op) {
  Attr reference = op_prop(op, "decomposition");
  const Op *function = lookup_symbol(op, reference);
  if (!is_namespaced(term_text(op_prop(op, "name")))) return op_error(op, "requires a name such as \"dialect.op\"");
  if (!op_is(function, &func_func)) return op_error(op, "'%T' does not reference a valid function", reference);
  return verify_same_types(op, op_operand_types(op), "operands", function_inputs(func_type(function)),
                           "inputs of the callee") &&
         verify_same_types(op, op_result_types(op), "results", function_results(func_type(function)),
                           "results of the callee");
}
