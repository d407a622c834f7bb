// A region may use values from around it, but a graph in a file is closed. So constants and shape arithmetic are
// repeated in each graph that uses them, and other tensors are passed in as extra inputs.
#include "tosa_file/plan.h"
#include "index/tensor.h"

typedef struct {
  Context *ctx;
  TosaPlan *plan;
  PlannedGraph *graph;
  PointerMap numbers; // of the current graph's values and variables, plus one
  uint32_t next_number;
} Planner;

static bool is_repeated(const Op *op) { return op && (op_has(op, CONSTANT) || is_tosa_shape_op(op)); }

static Values captured_by(Context *ctx, const Op *op) {
  Values captured = {0}, pending = {0};
  PointerMap seen = {0};
  for (const Op *inner = walk_next(op, op); inner; inner = walk_next(op, inner))
    for (uint32_t i = 0; i < inner->operand_count; i++)
      if (!op_contains(op, block_parent(value_block(operand(inner, i))))) PUSH(ctx, pending, operand(inner, i));
  for (uint32_t i = 0; i < pending.count; i++) {
    Value *value = pending.items[i];
    if (map_get(&seen, value)) continue;
    map_put(&ctx->memory, &seen, value, value);
    if (is_repeated(defining_op(value))) PUSH_ALL(ctx, pending, op_operands(value->op));
    else PUSH(ctx, captured, value);
  }
  map_free(&ctx->memory, &seen);
  return captured;
}

// `key` is null for a value that nothing uses.
static void declare(Planner *p, const void *key, PlannedValue value, Numbers *list) {
  value.number = p->next_number++;
  if (key) map_put(&p->ctx->memory, &p->numbers, key, (void *)(uintptr_t)(value.number + 1));
  if (is_tosa_shape(value.type)) PUSH(p->ctx, p->graph->shapes, value);
  else PUSH(p->ctx, p->graph->tensors, value);
  PUSH(p->ctx, *list, value.number);
}

static bool add_number(Planner *p, const void *key, Numbers *list) {
  uint32_t known = (uint32_t)(uintptr_t)map_get(&p->numbers, key);
  if (known) PUSH(p->ctx, *list, known - 1);
  return known;
}

// Only the first graph has a variable's initial value.
static void add_variable(Planner *p, Op *variable, Numbers *list) {
  Attr initial = p->graph == p->plan->items[0] ? op_prop(variable, "initial_value") : NULL;
  if (!add_number(p, variable, list))
    declare(p, variable, (PlannedValue){0, tosa_variable_type(variable), initial, variable, true}, list);
}

static bool plan_op(Planner *p, Op *op, uint32_t depth);

static bool add_values(Planner *p, Values values, Numbers *list, uint32_t depth) {
  for (uint32_t i = 0; i < values.count; i++) {
    Value *value = values.items[i];
    if (add_number(p, value, list)) continue;
    if (!is_repeated(defining_op(value))) return op_error(block_parent(p->graph->block), "uses a value from outside");
    if (!plan_op(p, value->op, depth + 1)) return false;
    add_number(p, value, list);
  }
  return true;
}

// Other dialects' constants and tensor.cast are what passes leave between TOSA's ops.
static uint32_t code_of(const Op *op) {
  if (op_has(op, CONSTANT) && is_elements(constant_of(result(op, 0))) && !is_tosa_op(op))
    return tosa_operator_code(&tosa_const);
  return tosa_operator_code(op_is(op, &tensor_cast) ? &tosa_identity : op->info->def);
}

static bool check_signs(Op *op, uint32_t code) {
  for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
    Value *value = i < op->operand_count ? operand(op, i) : result(op, i - op->operand_count);
    if (is_unsigned(tosa_element(value)) && !tosa_operator_ignores_sign(code))
      return op_error(op, "computes with '%T', but a .tosa file has only signless integers", tosa_element(value));
  }
  return true;
}

static bool plan_regions(Planner *p, PlannedOperator *operator) {
  Op *op = operator->op;
  Values captured = captured_by(p->ctx, op);
  operator->first_graph = p->plan->count;
  for (uint32_t i = 0; i < op->region_count; i++) {
    PUSH(p->ctx, *p->plan, TEMP(p->ctx, PlannedGraph, 1));
    *p->plan->items[p->plan->count - 1] = (PlannedGraph){op_body(op, i), captured};
  }
  for (uint32_t i = 0; i < captured.count && op_is(op, &tosa_while_loop); i++)
    declare(p, NULL, (PlannedValue){.type = captured.items[i]->type, .op = op}, &operator->outputs);
  return add_values(p, captured, &operator->inputs, 0);
}

static bool plan_op(Planner *p, Op *op, uint32_t depth) {
  PlannedOperator operator= {op, code_of(op)};
  if (!operator.code) return op_error(op, "cannot be written to a .tosa file, which has no such operator");
  if (depth > MAX_NESTING) return limit_error(p->ctx, op->location, "shape arithmetic nests too deeply to repeat");
  if (!check_signs(op, operator.code) || !add_values(p, op_operands(op), &operator.inputs, depth)) return false;
  if (op_is(op, &tosa_variable)) add_variable(p, op, &operator.outputs);
  else if (op_is(op, &tosa_variable_write)) add_variable(p, tosa_find_variable(op), &operator.outputs);
  else if (op_is(op, &tosa_variable_read)) add_variable(p, tosa_find_variable(op), &operator.inputs);
  for (uint32_t i = 0; i < op->result_count; i++) {
    Attr data = op_has(op, CONSTANT) ? constant_of(result(op, i)) : NULL;
    declare(p, result(op, i), (PlannedValue){0, result_type(op, i), data, op}, &operator.outputs);
  }
  if (op->region_count && !plan_regions(p, &operator)) return false;
  PUSH(p->ctx, p->graph->operators, operator);
  return true;
}

static void declare_inputs(Planner *p, Values values) {
  for (uint32_t i = 0; i < values.count; i++)
    declare(p, values.items[i], (PlannedValue){.type = values.items[i]->type, .op = block_parent(p->graph->block)},
            &p->graph->inputs);
}

static bool plan_graph(Planner *p) {
  PlannedGraph *graph = p->graph;
  Op *parent = block_parent(graph->block), *last = graph->block->last;
  declare_inputs(p, graph->block->arguments);
  declare_inputs(p, graph->captured);
  if (graph == p->plan->items[0])
    FOR_EACH_OP (sibling, parent->block)
      if (op_is(sibling, &tosa_variable) && !plan_op(p, sibling, 0)) return false;
  FOR_EACH_OP (op, graph->block)
    if ((op != last || !op_has(op, RETURN_LIKE)) && !plan_op(p, op, 0)) return false;
  bool is_loop_body = op_is(parent, &tosa_while_loop) && graph->block == op_body(parent, 1);
  return add_values(p, op_operands(last), &graph->outputs, 0) &&
         (!is_loop_body || add_values(p, graph->captured, &graph->outputs, 0));
}

bool plan_tosa_file(Op *function, TosaPlan *plan) {
  Planner p = {op_context(function), plan};
  PUSH(p.ctx, *plan, TEMP(p.ctx, PlannedGraph, 1));
  plan->items[0]->block = op_body(function, 0);
  for (uint32_t i = 0; i < plan->count; i++) {
    p.graph = plan->items[i];
    if (!plan_graph(&p)) return false;
    map_free(&p.ctx->memory, &p.numbers);
    p.numbers = (PointerMap){0};
  }
  return true;
}
