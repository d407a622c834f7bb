// The checks that span ops: block structure, isolation, dominance and symbol tables.
#include "ir/verifier.h"
#include "ir/dominance.h"
#include "ir/symbol.h"

// The state for one isolated op. Faults of scope are noticed during the one walk, but reported after all others.
typedef struct {
  Context *ctx;
  Op *root;
  const Use *escaping, *undominated;
  Ops *symbol_users; // of the enclosing symbol table
} Scope;

static bool verify_isolated(Op *root, Ops *symbol_users);
static bool verify_tree(Scope *scope, Op *op);

static void check_scope_slowly(Scope *scope, const Use *use) {
  Op *user = use->owner;
  const Block *home = value_block(use->value);
  if (op_has(scope->root, ISOLATED) && !(home && op_contains(scope->root, block_parent(home)))) {
    if (!scope->escaping) scope->escaping = use;
  } else if (!scope->undominated && !value_dominates(use->value, user) && block_is_reachable(scope->ctx, user->block)) {
    scope->undominated = use;
  }
}

static void check_operands(Scope *scope, Op *op) {
  for (const Use *use = op->operands; use < op->operands + op->operand_count; use++) {
    const Value *value = use->value;
    bool is_local = value_block(value) == op->block && (value->is_argument || op_is_before(value->op, op));
    if (!is_local) check_scope_slowly(scope, use);
  }
}

static bool may_lack_terminator(const Block *block) {
  const Op *parent = block_parent(block);
  return !block->prev && !block->next && (!op_is_registered(parent) || op_has(parent, NO_TERMINATOR));
}

static bool verify_successors(Op *op) {
  for (uint32_t i = 0; i < op->successor_count; i++) {
    const Block *target = op->successors[i].block;
    if (target->region != op->block->region) return op_error(op, "branching to block of a different region");
    if (!op->info->def->successor_operands) continue;
    Terms passed = types_of(op_context(op), op_operands_in(op, op->info->def->successor_operands(op, i)));
    if (!verify_same_types(op, passed, "operands for a successor", types_of(op_context(op), target->arguments),
                           "arguments of its block"))
      return false;
  }
  return true;
}

static bool is_deferred(const Op *op) { return op->region_count && op_has(op, ISOLATED); }

static bool verify_block(Scope *scope, Block *block, bool *has_deferred) {
  Context *ctx = scope->ctx;
  if (!block->first)
    return may_lack_terminator(block) ||
           report(ctx, SEVERITY_ERROR, block_parent(block)->location, "empty block: expect at least a terminator");
  FOR_EACH_OP (op, block) {
    if (op->successor_count && op->next)
      return report(ctx, SEVERITY_ERROR, op->location,
                    "operation with block successors must terminate its parent block");
    check_operands(scope, op);
    if (op->info->def->verify_symbols && scope->symbol_users) HEAP_PUSH(ctx, *scope->symbol_users, op);
    if (is_deferred(op)) *has_deferred = true;
    else if (!verify_tree(scope, op)) return false;
  }
  const Op *last = block->last;
  return op_has(last, TERMINATOR) || !op_is_registered(last) || may_lack_terminator(block) ||
         report(ctx, SEVERITY_ERROR, last->location, "block with no terminator, has '%S' last", last->info->name);
}

static bool verify_terminators(Op *op) {
  const OpDef *wanted = op->info->def->terminator;
  for (uint32_t i = 0; i < op->region_count; i++) {
    const Block *body = op_body(op, i);
    if (body && body->last && !op_is(body->last, wanted))
      return op_error(op, "expects regions to end with '%S', found '%S'",
                      op_info(op_context(op), wanted, op->info->is_twin)->name, body->last->info->name);
  }
  return true;
}

static bool verify_regions(Scope *scope, Op *op) {
  bool has_deferred = false;
  for (uint32_t i = 0; i < op->region_count; i++) {
    const Region *region = &op->regions[i];
    if (op_has(op, GRAPH_REGIONS) && region->first != region->last)
      return op_error(op, "expects graph region #%d to have 0 or 1 blocks", i);
    if (region->first && region->first->predecessors)
      return report(scope->ctx, SEVERITY_ERROR, op->location, "entry block of region may not have predecessors");
    FOR_EACH_BLOCK (block, region)
      if (!verify_block(scope, block, &has_deferred)) return false;
  }
  bool holds = true;
  for (uint32_t i = 0; has_deferred && i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op->regions[i])
      FOR_EACH_OP (inner, block)
        if (is_deferred(inner)) holds &= verify_isolated(inner, scope->symbol_users);
  return holds && (!op->info->def->terminator || verify_terminators(op));
}

static bool verify_symbol_table(Op *table, Ops users) {
  Context *ctx = op_context(table);
  Op *repeated = index_symbols(table);
  if (repeated) {
    report(ctx, SEVERITY_ERROR, repeated->location, "redefinition of symbol named '%S'",
           term_text(symbol_name(repeated)));
    const Op *first = symbol_in_table(table, symbol_name(repeated));
    return report(ctx, SEVERITY_NOTE, first->location, "see existing symbol definition here");
  }
  for (uint32_t i = 0; i < users.count; i++)
    if (!users.items[i]->info->def->verify_symbols(users.items[i])) return false;
  return true;
}

static bool verify_contents(Scope *scope, Op *op) {
  if (!op_has(op, SYMBOL_TABLE)) return verify_regions(scope, op);
  Ops users = {0}, *outer = scope->symbol_users;
  scope->symbol_users = &users;
  bool holds = verify_regions(scope, op) && verify_symbol_table(op, users);
  scope->symbol_users = outer;
  HEAP_FREE(scope->ctx, users);
  return holds;
}

static bool verify_tree(Scope *scope, Op *op) {
  Arena mark = scratch_mark(&scope->ctx->memory);
  const OpDef *def = op->info->def;
  bool holds = verify_op_alone(op) && (!op->successor_count || verify_successors(op)) &&
               (!op->region_count || verify_contents(scope, op)) && (!def->verify_regions || def->verify_regions(op));
  scratch_release(&scope->ctx->memory, mark);
  return holds;
}

static bool verify_isolated(Op *root, Ops *symbol_users) {
  Context *ctx = op_context(root);
  Scope scope = {.ctx = ctx, .root = root, .symbol_users = symbol_users};
  if (!verify_tree(&scope, root)) return false;
  if (scope.escaping) {
    op_error(scope.escaping->owner, "using value defined outside the region");
    return report(ctx, SEVERITY_NOTE, root->location, "required by region isolation constraints");
  }
  const Use *use = scope.undominated;
  if (!use) return true;
  report(ctx, SEVERITY_ERROR, use->owner->location, "operand #%d does not dominate this use", use_index(use));
  return report(ctx, SEVERITY_NOTE, value_location(use->value), "operand defined here");
}

bool verify(Op *op) { return verify_isolated(op, NULL); }
