#include "passes/inline_call.h"
#include "dialects/affine/affine.h"
#include "dialects/cf/cf.h"
#include "index/func.h"
#include "index/memref.h"
#include "index/scf.h"
#include "index/tensor.h"
#include "ir/effects.h"
#include "ir/location.h"

static bool is_in(const Op *op, const char *dialect) {
  return op_is_registered(op) && str_is(str(op->info->dialect->name), dialect);
}

static bool is_affine_body(const Op *op) {
  return op_is(op, &affine_for) || op_is(op, &affine_parallel) || op_is(op, &affine_if);
}

// Whether the op's regions may take in a function's body.
static bool takes_bodies(const Op *op) {
  if (is_in(op, "tosa")) return str_is(op->info->name, "tosa.cond_if") || str_is(op->info->name, "tosa.while_loop");
  return op_is_registered(op) && !is_in(op, "builtin") && !is_in(op, "vector");
}

static bool takes_blocks(const Op *op) { return op_is(op, &func_func) || op_is(op, &scf_execute_region); }

static bool has_branches(const Op *callee) {
  return op_body(callee, 0)->next || !op_is(op_body(callee, 0)->last, &func_return);
}

static bool may_move(const Op *op, const Op *host) {
  if (is_in(op, "affine")) return op_has(host, AFFINE_SCOPE) || is_affine_body(host);
  return op_is_registered(op) && !op_has(op, SYMBOL_TABLE) && !is_in(op, "check");
}

static bool is_affine_access(const Op *op) {
  return op_is(op, &affine_load) || op_is(op, &affine_store) || op_is(op, &affine_vector_load) ||
         op_is(op, &affine_vector_store);
}

// Whether an operand in the callee's only block is still an affine dimension once that block is at `call`.
static bool stays_affine(Op *call, Value *value) {
  if (value->is_argument) return affine_is_dim(op_context(call), operand(call, value->index), affine_scope(call));
  Op *op = value->op;
  bool is_size = op_is(op, &memref_dim) || op_is(op, &tensor_dim);
  if (!is_size || !operand(op, 0)->is_argument || !constant_of(operand(op, 1))) return op_has(op, CONSTANT);
  return value_block(operand(call, operand(op, 0)->index))->region == affine_scope(call);
}

static bool fits_affine_body(Op *call, const Block *body) {
  if (body->next) return false;
  FOR_EACH_OP (op, body) {
    bool is_access = is_affine_access(op);
    if (!is_access && (op_has(op, RECURSIVE_EFFECTS) || op_effects(op))) return false;
    for (const Op *inner = walk_next(op, op); inner; inner = walk_next(op, inner))
      if (is_in(inner, "affine")) return false;
    if (!is_access && !op_is(op, &affine_apply)) continue;
    AppliedMap applied = affine_applied_map(op);
    // Its symbols may have to become dimensions, which cannot be factors or divisors.
    for (uint32_t i = 0; i < applied.map->count; i++)
      if (!expr_is_pure(applied.map->items[i])) return false;
    for (uint32_t i = 0; is_access && i < applied.operands.count; i++)
      if (!stays_affine(call, applied.operands.items[i])) return false;
  }
  return true;
}

// Makes a dimension of each symbol that now varies with an affine loop.
static void demote_symbols(Rewriter *rw, Op *op) {
  Context *ctx = rw->ctx;
  AppliedMap applied = affine_applied_map(op);
  uint32_t first = op->operand_count - applied.operands.count, dim_count = map_dim_count(applied.map);
  Values operands = op_operands_in(op, (Span){0, first + dim_count}), symbols = {0};
  Terms replacements = {0};
  for (uint32_t i = dim_count; i < applied.operands.count; i++) {
    Value *value = applied.operands.items[i];
    bool varies = !affine_is_symbol(ctx, value, affine_scope(op)) && affine_is_dim(ctx, value, affine_scope(op));
    PUSH(ctx, replacements, varies ? expr_dim(ctx, operands.count - first) : expr_symbol(ctx, symbols.count));
    if (varies) PUSH(ctx, operands, value);
    else PUSH(ctx, symbols, value);
  }
  if (symbols.count == replacements.count) return;
  rw_set_attr(rw, op, "map",
              map_replace(ctx, applied.map, (Terms){0}, replacements, operands.count - first, symbols.count));
  PUSH_ALL(ctx, operands, symbols);
  rw_set_operands(rw, op, operands);
}

bool can_inline(Op *call, const Op *callee) {
  const Op *host = op_parent(call);
  const Block *entry = op_body(callee, 0);
  if (!entry || op_prop(call, "no_inline") || op_prop(callee, "no_inline") || op_contains(callee, call) ||
      !takes_bodies(host) || (is_affine_body(host) && !fits_affine_body(call, entry)))
    return false;
  if (has_branches(callee) && !takes_blocks(host)) return false;
  for (const Op *op = walk_next(callee, callee); op; op = walk_next(callee, op))
    if (!may_move(op, host)) return false;
  return true;
}

Ops calls_in(const Op *function) {
  Ops calls = {0};
  for (Op *op = walk_next(function, function); op;
       op = op_is(op, &func_func) ? walk_skip(function, op) : walk_next(function, op))
    if (op_is(op, &func_call)) PUSH(op_context(op), calls, op);
  return calls;
}

// What is gathered while a body settles in at a call.
typedef struct {
  Context *ctx;
  Attr site;
  PointerMap stacked; // for each stack of call sites, the same with `site` at its outer end
  Ops calls;
} Arrival;

static Attr stacked_location(Arrival *arrival, Attr location) {
  if (location->kind != LOC_CALLSITE) return callsite_loc(arrival->ctx, location, arrival->site);
  Attr stacked = map_get(&arrival->stacked, location);
  if (stacked) return stacked;
  stacked = callsite_loc(arrival->ctx, location->items[0], stacked_location(arrival, location->items[1]));
  map_put(&arrival->ctx->memory, &arrival->stacked, location, stacked);
  return stacked;
}

static void add_call_site(Arrival *arrival, Location *location) {
  // Deeper stacks keep their innermost frames, so that they cost bounded time and can still be read back.
  enum { MAX_FRAMES = 32 };
  if (arrival->site->kind == LOC_UNKNOWN) return;
  Attr own = location_attr(arrival->ctx, *location);
  if (own->depth + arrival->site->depth < MAX_FRAMES) location->attr = stacked_location(arrival, own);
}

static void adopt(Arrival *arrival, Block *block) {
  for (uint32_t i = 0; i < block->arguments.count; i++)
    add_call_site(arrival, &((Argument *)argument(block, i))->location);
  FOR_EACH_OP (op, block) {
    add_call_site(arrival, &op->location);
    if (op_is(op, &func_call)) PUSH(arrival->ctx, arrival->calls, op);
    for (uint32_t i = 0; i < op->region_count; i++)
      FOR_EACH_BLOCK (inner, &op->regions[i]) adopt(arrival, inner);
  }
}

// Ends a block at `last`, and gives the block with the ops after it. It moves the shorter part, so that inlining every
// call of a long block takes linear time.
static Block *split_after(Rewriter *rw, Op *last) {
  Block *block = last->block;
  Op *earlier = last, *later = last->next;
  while (earlier && later) earlier = earlier->prev, later = later->next;
  if (!later) return rw_split_block(rw, block, last->next);
  Block *head = rw_add_block(rw, block->region, block, (Terms){0});
  for (uint32_t i = 0; i < block->arguments.count; i++) {
    rw->location = value_location(argument(block, i));
    Value *moved = rw_add_argument(rw, head, argument(block, i)->type);
    moved->name_position = argument(block, i)->name_position;
    rw_replace_uses(rw, argument(block, i), moved);
  }
  while (block->arguments.count) rw_erase_argument(rw, block, block->arguments.count - 1);
  while (block->predecessors) rw_set_successor(rw, block->predecessors->owner, edge_index(block->predecessors), head);
  while (last->block == block) rw_move(rw, block->first);
  return block;
}

// Each return in the blocks from `entry` up to `rest` becomes a branch to `rest`, which follows the call.
static void join_blocks(Rewriter *rw, Op *call, Block *entry, Block *rest) {
  rw->location = call->location;
  for (uint32_t i = 0; i < call->result_count; i++) rw_add_argument(rw, rest, result_type(call, i));
  for (Block *block = entry; block != rest; block = block->next) {
    Op *terminator = block->last;
    if (!op_is(terminator, &func_return)) continue;
    rw_at(rw, terminator);
    build_br(rw, (Target){rest, op_operands(terminator)});
    rw_erase(rw, terminator);
  }
  rw_inline_block(rw, entry, (InsertPoint){call->block, NULL}, op_operands(call));
  rw_replace(rw, call, rest->arguments);
}

Ops inline_call(Rewriter *rw, Op *call, Op *callee, bool moves_body) {
  Context *ctx = rw->ctx;
  bool branches = has_branches(callee);
  Block *rest = branches ? split_after(rw, call) : call->block->next;
  Region *region = call->block->region;
  if (moves_body) {
    rw_move_blocks(rw, callee->regions, region, rest);
  } else {
    PointerMap mapping = {0};
    rw_clone_region(rw, callee->regions, region, rest, &mapping);
    map_free(&ctx->memory, &mapping);
  }
  Block *entry = call->block->next;
  Arrival arrival = {ctx, location_attr(ctx, call->location)};
  for (Block *block = entry; block != rest; block = block->next) adopt(&arrival, block);
  map_free(&ctx->memory, &arrival.stacked);
  if (branches) {
    join_blocks(rw, call, entry, rest);
    return arrival.calls;
  }
  Op *first = entry->first == entry->last ? call->next : entry->first, *end = call->next;
  rw_replace_with_block(rw, call, entry, op_operands(call));
  for (Op *op = first; is_affine_body(region->op) && op != end; op = op->next)
    if (is_affine_access(op) || op_is(op, &affine_apply)) demote_symbols(rw, op);
  return arrival.calls;
}
