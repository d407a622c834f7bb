// Sparse conditional constant propagation: assumes that code is dead and values are constant until shown otherwise.
#include "dialects/affine/affine.h"
#include "dialects/cf/cf.h"
#include "dialects/scf/scf.h"
#include "index/func.h"
#include "index/memref.h"
#include "ir/symbol.h"
#include "passes/propagation.h"

// A value's mark is the place of its fact. A block's mark says whether it can run.
typedef struct {
  Fact *returned;
  Ops callers;
  bool has_unknown_callers;
} Function;

typedef struct {
  Context *ctx;
  Facts facts;
  Ops queue;
  PointerMap functions;
  PointerMap readers; // for a value, the Ops that folded to it without having it as an operand
} Solver;

static const Fact varies = {.is_reached = true};

static Fact *fact_of(const Solver *solver, const Value *value) { return &solver->facts.items[value->mark]; }

static void enqueue(Solver *solver, Op *op) {
  if (op->queued || !op->block->mark) return;
  op->queued = 1;
  HEAP_PUSH(solver->ctx, solver->queue, op);
}

static void enqueue_all(Solver *solver, const Ops *ops) {
  for (uint32_t i = 0; ops && i < ops->count; i++) enqueue(solver, ops->items[i]);
}

static bool join(Fact *fact, Fact other) {
  if (!other.is_reached || (fact->is_reached && (!fact->constant || fact->constant == other.constant))) return false;
  *fact = fact->is_reached ? varies : other;
  return true;
}

static void learn(Solver *solver, const Value *value, Fact fact) {
  if (!join(fact_of(solver, value), fact)) return;
  FOR_EACH_USE (use, value) enqueue(solver, use->owner);
  enqueue_all(solver, map_get(&solver->readers, value));
}

static void results_vary(Solver *solver, const Op *op) {
  for (uint32_t i = 0; i < op->result_count; i++) learn(solver, result(op, i), varies);
}

// `values` go to the block's last arguments. Any before them, such as a counter, vary.
static void enter(Solver *solver, Block *block, Values values) {
  if (!block) return;
  if (!block->mark) {
    block->mark = true;
    FOR_EACH_OP (op, block) enqueue(solver, op);
  }
  uint32_t first = block->arguments.count - values.count;
  for (uint32_t i = 0; i < block->arguments.count; i++)
    learn(solver, argument(block, i), i < first ? varies : *fact_of(solver, values.items[i - first]));
}

static void leave(Solver *solver, const Op *op, Values values) {
  for (uint32_t i = 0; i < op->result_count; i++) learn(solver, result(op, i), *fact_of(solver, values.items[i]));
}

static Function *function_of(Solver *solver, const Op *op) {
  Function *function = map_get(&solver->functions, op);
  if (function) return function;
  function = NEW(solver->ctx, Function, 1);
  function->returned = NEW(solver->ctx, Fact, function_results(op_prop(op, "function_type")).count);
  map_put(&solver->ctx->memory, &solver->functions, op, function);
  return function;
}

static void visit_call(Solver *solver, Op *op, const Op *root) {
  const Op *callee = lookup_symbol(op, op->props[0]);
  if (!op_is(callee, &func_func) || !op_body(callee, 0) || callee == root || !op_contains(root, callee)) {
    results_vary(solver, op);
    return;
  }
  Function *function = function_of(solver, callee);
  if (op->result_count && !map_get(&solver->functions, op)) {
    map_put(&solver->ctx->memory, &solver->functions, op, function);
    HEAP_PUSH(solver->ctx, function->callers, op);
  }
  enter(solver, op_body(callee, 0), op_operands(op));
  for (uint32_t i = 0; i < op->result_count; i++) learn(solver, result(op, i), function->returned[i]);
}

static void visit_return(Solver *solver, const Op *op) {
  Function *function = function_of(solver, op_parent(op));
  bool changed = false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    changed |= join(&function->returned[i], *fact_of(solver, operand(op, i)));
  if (changed) enqueue_all(solver, &function->callers);
}

// Which region or successor a constant selector picks, or -1 for any.
static int64_t chosen_way(const Solver *solver, const Op *op) {
  Attr selector = op->operand_count ? fact_of(solver, operand(op, 0))->constant : NULL;
  if (!term_is(selector, ATTR_INTEGER)) return -1;
  if (op_is(op, &scf_if) || op_is(op, &cf_cond_br) || op_is(op, &scf_condition)) return !attr_int(selector);
  if (op_is(op, &cf_switch)) return switch_successor(op, selector);
  return op_is(op, &scf_index_switch) ? (int64_t)index_switch_region(op, attr_int(selector)) : -1;
}

static bool picks_a_region(const Op *op) {
  return op_is(op, &scf_if) || op_is(op, &scf_index_switch) || op_is(op, &scf_execute_region) ||
         op_is(op, &affine_if) || op_is(op, &memref_alloca_scope);
}

// 0, 1, 2 for more, or -1 if unknown. MLIR looks at this only for affine loops.
static int64_t few_trips(const Op *loop) {
  int64_t lower, upper, span;
  if (!op_is(loop, &affine_for) || !affine_constant_bound(loop, false, &lower) ||
      !affine_constant_bound(loop, true, &upper) || !checked_sub(upper, lower, &span))
    return -1;
  return span <= 0 ? 0 : span <= attr_int(op_prop(loop, "step")) ? 1 : 2;
}

// From the loop itself, or from the end of its body.
static void visit_counted_loop(Solver *solver, const Op *loop, const Op *from) {
  Values carried = op_operands_in(from, (Span){from->operand_count - loop->result_count, loop->result_count});
  int64_t trips = few_trips(loop);
  if (trips != (from != loop)) enter(solver, op_body(loop, 0), carried);
  if (from != loop || trips <= 0) leave(solver, loop, carried);
}

static void visit_terminator(Solver *solver, Op *op) {
  const Op *parent = op_parent(op);
  int64_t way = chosen_way(solver, op);
  if (op_is(op, &func_return)) {
    visit_return(solver, op);
  } else if (op_is(op, &scf_condition)) {
    if (way != 1) enter(solver, op_body(parent, 1), op_group(op, "values"));
    if (way != 0) leave(solver, parent, op_group(op, "values"));
  } else if (op_is(parent, &scf_while)) {
    enter(solver, op_body(parent, 0), op_operands(op));
  } else if (op_is(parent, &scf_for) || op_is(parent, &affine_for)) {
    visit_counted_loop(solver, parent, op);
  } else if (picks_a_region(parent) && op_has(op, RETURN_LIKE)) {
    leave(solver, parent, op_operands(op));
  } else if (picks_a_region(parent)) {
    results_vary(solver, parent);
  }
}

static void visit_regions(Solver *solver, Op *op) {
  if (op_is(op, &scf_for) || op_is(op, &affine_for)) {
    visit_counted_loop(solver, op, op);
  } else if (op_is(op, &scf_while)) {
    enter(solver, op_body(op, 0), op_operands(op));
  } else if (!op_is(op, &func_func) || function_of(solver, op)->has_unknown_callers ||
             !str_is(symbol_visibility(op), "private")) {
    int64_t way = chosen_way(solver, op);
    for (uint32_t i = 0; i < op->region_count; i++)
      if (way < 0 || way == i) enter(solver, op_body(op, i), (Values){0});
    if (!picks_a_region(op)) results_vary(solver, op);
  }
}

static void visit_fold(Solver *solver, Op *op) {
  Context *ctx = solver->ctx;
  Attr *constants = TEMP(ctx, Attr, op->operand_count);
  for (uint32_t i = 0; i < op->operand_count; i++) constants[i] = fact_of(solver, operand(op, i))->constant;
  FoldedList folded;
  if (!fold_without_changing(op, constants, &folded)) {
    results_vary(solver, op);
    return;
  }
  for (uint32_t i = 0; i < folded.count; i++) {
    const Value *same = folded.items[i].value;
    if (same && (fact_of(solver, same)->constant || !fact_of(solver, same)->is_reached)) {
      if (!map_get(&solver->readers, same)) map_put(&ctx->memory, &solver->readers, same, NEW(ctx, Ops, 1));
      HEAP_PUSH(ctx, *(Ops *)map_get(&solver->readers, same), op);
    }
    learn(solver, result(op, i), same ? *fact_of(solver, same) : (Fact){folded.items[i].constant, op->info, true});
  }
}

static void visit(Solver *solver, Op *op, const Op *root) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!fact_of(solver, operand(op, i))->is_reached) return;
  int64_t way = op->successor_count ? chosen_way(solver, op) : -1;
  for (uint32_t i = 0; i < op->successor_count; i++)
    if (way < 0 || way == i)
      enter(solver, op->successors[i].block,
            op->info->def->successor_operands ? edge_operands(&op->successors[i]) : (Values){0});
  if (!op->next && !op->successor_count) visit_terminator(solver, op);
  if (op->region_count) visit_regions(solver, op);
  else if (op_is(op, &func_call)) visit_call(solver, op, root);
  else if (op->result_count) visit_fold(solver, op);
}

// A function that is named other than by a call may be called from anywhere.
static void find_references(Solver *solver, Op *user, Attr attr) {
  const Op *named = term_is(attr, ATTR_SYMBOL) ? lookup_symbol(user, attr) : NULL;
  if (op_is(named, &func_func)) function_of(solver, named)->has_unknown_callers = true;
  for (uint32_t i = 0; attr && !is_type(attr) && i < attr->count; i++) find_references(solver, user, attr->items[i]);
}

static void add_fact(Solver *solver, Value *value) {
  value->mark = solver->facts.count;
  HEAP_PUSH(solver->ctx, solver->facts, {0});
}

static void prepare(Solver *solver, Op *root) {
  bool has_hidden_uses = false;
  for (Op *op = root; op; op = walk_next(root, op)) {
    for (uint32_t i = 0; i < op->result_count; i++) add_fact(solver, result(op, i));
    for (uint32_t i = 0; i < op->region_count; i++)
      FOR_EACH_BLOCK (block, &op->regions[i]) {
        block->mark = false;
        for (uint32_t j = 0; j < block->arguments.count; j++) add_fact(solver, argument(block, j));
      }
    // An unknown op with one region may be a symbol table, whose uses cannot be resolved.
    has_hidden_uses |= !op_is_registered(op) && op->region_count == 1;
    if (op_has(op, CONSTANT) && !op_is(op, &func_constant)) continue;
    if (op->attributes) find_references(solver, op, op->attributes);
    for (uint32_t i = op_is(op, &func_call); i < op->info->slots[SLOT_PROPERTY].count; i++)
      find_references(solver, op, op->props[i]);
  }
  for (Op *op = root; op && has_hidden_uses; op = walk_next(root, op))
    if (op_is(op, &func_func)) function_of(solver, op)->has_unknown_callers = true;
}

static bool run(Pass *pass) {
  Context *ctx = pass->ctx;
  Solver solver = {ctx};
  prepare(&solver, pass->op);
  for (uint32_t i = 0; i < pass->op->region_count; i++) enter(&solver, op_body(pass->op, i), (Values){0});
  for (uint32_t next = 0; next < solver.queue.count; next++) {
    Arena mark = scratch_mark(&ctx->memory);
    solver.queue.items[next]->queued = 0;
    visit(&solver, solver.queue.items[next], pass->op);
    scratch_release(&ctx->memory, mark);
  }
  HEAP_FREE(ctx, solver.queue);
  map_free(&ctx->memory, &solver.functions);
  map_free(&ctx->memory, &solver.readers);
  replace_known_values(pass->rw, pass->op, solver.facts);
  HEAP_FREE(ctx, solver.facts);
  return true;
}

PASS(sccp, .name = "sccp", .title = "SCCP", .summary = "Finds the values that are constant on every path that can run.",
     .run = run);
