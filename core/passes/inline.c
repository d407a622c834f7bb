// The inliner. It visits the call graph from the leaves up, one group of mutually recursive functions at a time, and
// simplifies each function before and after inlining into it. The order is MLIR's, because it shows in the output.
#include "index/func.h"
#include "ir/symbol.h"
#include "passes/inline_call.h"
#include "passes/pipeline.h"
#include "passes/symbol_uses.h"

// Each level of calls can double the program.
enum { MAX_COPIED_OPS = 1000000 };
// Moving a body up a chain of single calls one level at a time takes quadratic time. So one that has gathered this many
// levels waits until the function that calls it has moved to its final place.
enum { MAX_GATHERED_LEVELS = 64 };

typedef struct Function Function;
typedef LIST(Function *) Functions;

// A change in the number of references to a function.
typedef struct {
  Function *to;
  int32_t count;
} Reference;

struct Function {
  Op *op;
  Functions callees;          // as they were before any inlining
  LIST(Reference) references; // they add up to those that it holds
  int64_t uses;               // how many references to it all ops hold
  bool is_discardable, is_dead, calls_itself, has_inner_functions;
  const Function *called_by;           // the last function whose callees were marked
  uint32_t order, lowest, next_callee; // for the search for groups
  bool is_on_stack;
  uint32_t levels; // of calls that have been inlined into it
  uint32_t depth;  // of the regions around the deepest of those calls
  bool has_waiting_calls;
};

// A call to consider. The calls that inlining it brings in have it as their `origin`.
typedef struct Call {
  Op *op;
  Function *caller, *callee;
  const struct Call *origin;
} Call;
typedef LIST(Call *) Calls;

typedef struct {
  Pass *pass;
  Context *ctx;
  Stage simplify;
  int64_t threshold, copied_ops;
  Functions functions;
  PointerMap by_op;
  bool lets_calls_wait;
} Inliner;

static Function *resolve(const Inliner *inliner, Op *from, Attr reference) {
  Op *symbol = lookup_symbol(from, reference);
  return symbol ? map_get(&inliner->by_op, symbol) : NULL;
}

static void find_functions(Inliner *inliner, Op *parent, Function *outer, bool is_hidden) {
  if (op_has(parent, SYMBOL_TABLE)) is_hidden = table_is_hidden(parent, is_hidden);
  for (uint32_t i = 0; i < parent->region_count; i++)
    FOR_EACH_BLOCK (block, &parent->regions[i])
      FOR_EACH_OP (op, block) {
        Function *function = outer;
        if (op_is(op, &func_func) && op_body(op, 0)) {
          function = NEW(inliner->ctx, Function, 1);
          *function =
              (Function){op, .is_discardable = op_has(parent, SYMBOL_TABLE) && symbol_is_discardable(op, is_hidden)};
          if (outer) outer->has_inner_functions = true;
          HEAP_PUSH(inliner->ctx, inliner->functions, function);
          map_put(&inliner->ctx->memory, &inliner->by_op, op, function);
        }
        if (op->region_count) find_functions(inliner, op, function, is_hidden);
      }
}

static void add_reference(Context *ctx, Function *from, Reference reference) {
  reference.to->uses += reference.count;
  if (from) HEAP_PUSH(ctx, from->references, reference);
}

static void drop_references(Function *function) {
  while (function->references.count) {
    Reference reference = function->references.items[--function->references.count];
    reference.to->uses -= reference.count;
  }
}

// Counts the references in `op`, which is in a table. Those outside all functions are never dropped.
static void count_references(Inliner *inliner, Op *op) {
  Arena mark = scratch_mark(&inliner->ctx->memory);
  Function *from = map_get(&inliner->by_op, op);
  if (from) drop_references(from);
  Terms references = symbol_references(op);
  for (uint32_t i = 0; i < references.count; i++) {
    Function *to = resolve(inliner, op_has(op, SYMBOL_TABLE) ? op_parent(op) : op, references.items[i]);
    if (to) add_reference(inliner->ctx, from, (Reference){to, 1});
  }
  scratch_release(&inliner->ctx->memory, mark);
}

static void build_call_graph(Inliner *inliner) {
  Op *root = inliner->pass->op;
  find_functions(inliner, root, NULL, false);
  for (Op *op = root; (op = walk_next(root, op));)
    if (op_has(op_parent(op), SYMBOL_TABLE)) count_references(inliner, op);
  for (uint32_t i = 0; i < inliner->functions.count; i++) {
    Function *caller = inliner->functions.items[i];
    Arena mark = scratch_mark(&inliner->ctx->memory);
    Ops calls = calls_in(caller->op);
    for (uint32_t j = 0; j < calls.count; j++) {
      Function *callee = resolve(inliner, calls.items[j], calls.items[j]->props[0]);
      if (!callee || callee->called_by == caller) continue;
      callee->called_by = caller;
      caller->calls_itself |= callee == caller;
      HEAP_PUSH(inliner->ctx, caller->callees, callee);
    }
    scratch_release(&inliner->ctx->memory, mark);
  }
}

static int64_t count_ops(const Op *function) {
  int64_t count = 0;
  for (const Op *op = function; (op = walk_next(function, op));) count++;
  return count;
}

static uint32_t regions_around(const Call *call) {
  uint32_t depth = 0;
  for (const Op *op = op_parent(call->op); op != call->caller->op; op = op_parent(op)) depth++;
  return depth;
}

static bool has_one_call(const Function *function) { return function->is_discardable && function->uses == 1; }

static bool should_inline(const Inliner *inliner, const Call *call) {
  const Function *callee = call->callee;
  if (callee->calls_itself || callee->is_dead) return false;
  // A function whose group is done does not call this one.
  for (uint32_t i = 0; (callee->is_on_stack || !callee->order) && i < callee->callees.count; i++)
    if (callee->callees.items[i] == call->caller) return false;
  for (const Call *origin = call->origin; origin; origin = origin->origin)
    if (origin->callee == callee) return false;
  if (inliner->threshold < UINT32_MAX &&
      (!inliner->threshold || count_ops(callee->op) * 100 / count_ops(call->caller->op) > inliner->threshold))
    return false;
  return can_inline(call->op, callee->op);
}

static void add_calls(Inliner *inliner, Calls *calls, Ops ops, Function *caller, const Call *origin) {
  for (uint32_t i = 0; i < ops.count; i++) {
    Function *callee = resolve(inliner, ops.items[i], ops.items[i]->props[0]);
    if (!callee) continue;
    Call *call = TEMP(inliner->ctx, Call, 1);
    *call = (Call){ops.items[i], caller, callee, origin};
    PUSH(inliner->ctx, *calls, call);
  }
}

// Sets `changed` if it inlines any call.
static bool inline_calls(Inliner *inliner, Functions group, bool *changed) {
  Rewriter *rw = inliner->pass->rw;
  Calls calls = {0};
  for (uint32_t i = 0; i < group.count; i++) {
    Function *function = group.items[i];
    function->is_dead |= function->is_discardable && !function->uses;
    if (!function->is_dead) add_calls(inliner, &calls, calls_in(function->op), function, NULL);
  }
  for (uint32_t i = 0; i < calls.count; i++) {
    const Call *call = calls.items[i];
    Function *caller = call->caller, *callee = call->callee;
    if (caller->is_dead || !should_inline(inliner, call)) continue;
    if (inliner->lets_calls_wait && callee->levels >= MAX_GATHERED_LEVELS && has_one_call(caller)) {
      caller->has_waiting_calls = true;
      continue;
    }
    caller->levels = MAX(caller->levels, callee->levels + 1);
    uint32_t depth = regions_around(call) + callee->depth;
    if (depth > MAX_NESTING)
      return limit_error(inliner->ctx, call->op->location, "inlining would pass the limit of %d levels", MAX_NESTING);
    caller->depth = MAX(caller->depth, depth);
    bool is_last_use = has_one_call(callee);
    if (!is_last_use && (inliner->copied_ops += count_ops(callee->op)) > MAX_COPIED_OPS)
      return limit_error(inliner->ctx, call->op->location, "inlining would copy more than %d ops", MAX_COPIED_OPS);
    add_calls(inliner, &calls, inline_call(rw, call->op, callee->op, is_last_use), caller, call);
    add_reference(inliner->ctx, caller, (Reference){callee, -1});
    for (uint32_t j = 0; j < callee->references.count; j++)
      add_reference(inliner->ctx, caller, callee->references.items[j]);
    if (is_last_use) {
      drop_references(callee);
      callee->is_dead = true;
      rw_erase(rw, callee->op);
      callee->op = NULL;
      rw_done(rw, "inline-last-call", "The body of a private function moves to its only call, and the function goes.");
    } else {
      rw_done(rw, "inline-call", "The call is replaced by a copy of its callee's body.");
    }
    *changed = true;
  }
  return true;
}

static bool inline_into_group(Inliner *inliner, Functions group) {
  Memory *memory = &inliner->ctx->memory;
  bool changed = true;
  for (int64_t rounds = MAX(option_int(inliner->pass, "max-iterations"), 1); changed && rounds--;) {
    for (uint32_t i = 0; i < group.count; i++) {
      Function *function = group.items[i];
      if (function->is_dead || function->has_inner_functions) continue;
      if (!run_pipeline(&inliner->simplify, function->op, inliner->pass->rw, NULL)) return false;
      count_references(inliner, function->op);
    }
    Arena mark = scratch_mark(memory);
    changed = false;
    if (!inline_calls(inliner, group, &changed)) return false;
    scratch_release(memory, mark);
  }
  return true;
}

// Tarjan's search for strongly connected components, with its own stack since call chains may be long.
static bool visit_groups(Inliner *inliner) {
  Context *ctx = inliner->ctx;
  uint32_t count = inliner->functions.count, visited = 0;
  Functions path = {TEMP(ctx, Function *, count)}, open = {TEMP(ctx, Function *, count)},
            group = {TEMP(ctx, Function *, count)};
  for (uint32_t root = 0; root < count || path.count;) {
    Function *top = path.count ? path.items[path.count - 1] : NULL;
    if (!top || top->next_callee < top->callees.count) {
      Function *next = top ? top->callees.items[top->next_callee++] : inliner->functions.items[root++];
      if (next->is_on_stack) top->lowest = MIN(top->lowest, next->order);
      if (next->order) continue;
      next->order = next->lowest = ++visited;
      next->is_on_stack = true;
      path.items[path.count++] = open.items[open.count++] = next;
      continue;
    }
    if (--path.count) path.items[path.count - 1]->lowest = MIN(path.items[path.count - 1]->lowest, top->lowest);
    if (top->lowest != top->order) continue;
    group.count = 0;
    do group.items[group.count++] = open.items[--open.count];
    while (open.items[open.count] != top);
    if (!inline_into_group(inliner, group)) return false;
    while (group.count) group.items[--group.count]->is_on_stack = false;
  }
  return true;
}

// The pipeline that `op-pipelines` has for functions, else the default one.
static bool read_pipeline(Inliner *inliner) {
  Str by_op = option_text(inliner->pass, "op-pipelines"), fallback = option_text(inliner->pass, "default-pipeline");
  Stage listed = {.anchor = str("builtin.module")};
  inliner->simplify.anchor = str("func.func");
  if (by_op.size && !append_pipeline(inliner->ctx, &listed, by_op)) return false;
  for (const Stage *stage = listed.first; stage; stage = stage->next) {
    if (stage->def || !str_equal(stage->anchor, inliner->simplify.anchor)) continue;
    inliner->simplify = *stage;
    return true;
  }
  return !fallback.size || append_pipeline(inliner->ctx, &inliner->simplify, fallback);
}

static bool run(Pass *pass) {
  if (!op_has(pass->op, SYMBOL_TABLE))
    return op_error(pass->op, "was scheduled to run under the inliner, but does not define a symbol table");
  Inliner inliner = {pass, pass->ctx, .threshold = (uint32_t)option_int(pass, "inlining-threshold"),
                     .lets_calls_wait = true};
  if (!read_pipeline(&inliner)) return false;
  build_call_graph(&inliner);
  if (!visit_groups(&inliner)) return false;
  inliner.lets_calls_wait = false;
  for (uint32_t i = 0; i < inliner.functions.count; i++)
    if (inliner.functions.items[i]->has_waiting_calls && !inline_into_group(&inliner, SLICE(inliner.functions, i, 1)))
      return false;
  // Inner functions come after the ones around them, so they go first.
  for (uint32_t i = inliner.functions.count; i--;) {
    Function *function = inliner.functions.items[i];
    HEAP_FREE(pass->ctx, function->callees);
    HEAP_FREE(pass->ctx, function->references);
    if (!function->is_dead || !function->op) continue;
    rw_erase(pass->rw, function->op);
    rw_done(pass->rw, "erase-dead-function", "The function is private, and nothing refers to it.");
  }
  HEAP_FREE(pass->ctx, inliner.functions);
  map_free(&pass->ctx->memory, &inliner.by_op);
  return true;
}

static const PassOption options[] = {
    {"default-pipeline", OPTION_TEXT, "canonicalize", "The passes that simplify each function between rounds."},
    {"op-pipelines", OPTION_TEXT, "", "Other passes for some kinds of op, as in func.func(cse)."},
    {"max-iterations", OPTION_INT, "4", "The most rounds of inlining into one group of recursive functions."},
    {"inlining-threshold", OPTION_INT, "4294967295", "The largest size of a callee, as a percentage of its caller's."},
    {0},
};

PASS(inline, .name = "inline", .title = "Inliner",
     .summary = "Replaces calls with the bodies of their callees, and removes private functions left unused.",
     .options = options, .run = run);
