// Which values may stand for the dimensions and symbols of a map.
#include "dialects/affine/affine.h"
#include "index/memref.h"
#include "index/tensor.h"
#include "ir/effects.h"

const Region *affine_scope(const Op *op) {
  for (const Op *parent; (parent = op_parent(op)); op = parent)
    if (op_has(parent, AFFINE_SCOPE)) return op->block->region;
  return NULL;
}

Op *affine_loop_of(const Value *value) {
  Op *loop = value->is_argument ? block_parent(value->block) : NULL;
  return op_is(loop, &affine_parallel) || (op_is(loop, &affine_for) && value->index == 0) ? loop : NULL;
}

AppliedMap affine_applied_map(const Op *op) {
  return (AppliedMap){op_prop(op, op_is(op, &affine_if) ? "condition" : "map"), op_group(op, "indices")};
}

AppliedMap affine_bound(const Op *loop, bool is_upper) {
  if (op_is(loop, &affine_for))
    return (AppliedMap){loop->props[is_upper], op_group(loop, is_upper ? "upper" : "lower")};
  Attr lower = op_prop(loop, "lowerBoundsMap"), map = is_upper ? op_prop(loop, "upperBoundsMap") : lower;
  return (AppliedMap){map, op_operands_in(loop, (Span){is_upper ? map_input_count(lower) : 0, map_input_count(map)})};
}

Ints affine_bound_groups(const Op *loop, bool is_upper) {
  return attr_ints(op_context(loop), op_prop(loop, is_upper ? "upperBoundsGroups" : "lowerBoundsGroups"));
}

bool affine_constant_bound(const Op *loop, bool is_upper, int64_t *value) {
  Attr map = loop->props[is_upper];
  if (map->count != 1 || map->items[0]->kind != EXPR_CONSTANT) return false;
  *value = map->items[0]->number;
  return true;
}

static bool is_top_level(const Value *value) {
  const Op *parent = block_parent(value_block(value));
  return parent && op_has(parent, AFFINE_SCOPE);
}

static bool is_at_or_above(const Value *value, const Region *scope) {
  for (const Region *home = value_block(value)->region; scope;
       scope = scope->op->block ? scope->op->block->region : NULL) {
    if (scope == home) return true;
    if (!scope->op || op_has(scope->op, ISOLATED)) break;
  }
  return false;
}

// The values that have yet to prove valid. The ops behind them may be unverified, and may even form a cycle.
typedef struct {
  Value *value;
  bool as_dim;
} Claim;
typedef struct {
  Context *ctx;
  const Region *scope;
  LIST(Claim) pending;
} Proof;

// The size of a new or sliced memref is as fixed as the operand that gave it.
static bool size_holds(Proof *proof, const Op *dim) {
  int64_t index;
  if (is_top_level(operand(dim, 0))) return true;
  const Op *maker = defining_op(operand(dim, 0));
  for (int casts = 0; casts < MAX_NESTING && op_is(maker, &memref_cast); casts++)
    maker = maker->operand_count && is_ranked(operand_type(maker, 0)) ? defining_op(operand(maker, 0)) : NULL;
  bool is_subview = op_is(maker, &memref_subview), is_view = op_is(maker, &memref_view);
  if (!(is_subview || is_view || op_is(maker, &memref_alloc)) || !match_constant_int(operand(dim, 1), &index))
    return false;
  Ints shape = type_shape(result_type(maker, 0));
  if (index < 0 || index >= shape.count) return false;
  if (shape.items[index] != DYNAMIC) return true;
  uint32_t first = is_view      ? 2
                   : is_subview ? 1 + dynamic_count(attr_ints(proof->ctx, op_prop(maker, "static_offsets")))
                                : 0;
  uint32_t position = first + dynamic_count(SLICE(shape, 0, (uint32_t)index));
  if (position >= maker->operand_count) return false;
  PUSH(proof->ctx, proof->pending, {operand(maker, position), false});
  return true;
}

// Whether the claim holds, provided that those it adds do.
static bool claim_holds(Proof *proof, Claim claim) {
  Value *value = claim.value;
  if (!is_index(value->type)) return false;
  if (is_at_or_above(value, proof->scope)) return true;
  Op *op = defining_op(value);
  if (!op) return claim.as_dim && affine_loop_of(value);
  if (op_has(op, CONSTANT)) return true;
  bool keeps_dims =
      op_is(op, &affine_apply) || op_is(op, &affine_linearize_index) || op_is(op, &affine_delinearize_index);
  if (!keeps_dims && op->operand_count == 2 && (op_is(op, &memref_dim) || op_is(op, &tensor_dim)))
    return size_holds(proof, op);
  if (!keeps_dims && !op_is_pure(op)) return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    PUSH(proof->ctx, proof->pending, {operand(op, i), claim.as_dim && keeps_dims});
  return true;
}

static bool is_valid(Context *ctx, Claim claim, const Region *scope) {
  enum { STEPS_WITHOUT_MEMORY = 32 };
  Claim first_claims[8];
  Proof proof = {ctx, scope, {first_claims, 0, COUNT_OF(first_claims)}};
  PointerMap seen = {0};
  bool holds = claim_holds(&proof, claim);
  for (uint32_t steps = 0; holds && proof.pending.count; steps++) {
    claim = proof.pending.items[--proof.pending.count];
    const char *key = (const char *)claim.value + claim.as_dim;
    if (steps > STEPS_WITHOUT_MEMORY) {
      if (map_get(&seen, key)) continue;
      map_put(&ctx->memory, &seen, key, key);
    }
    holds = claim_holds(&proof, claim);
  }
  if (seen.count) map_free(&ctx->memory, &seen);
  return holds;
}

bool affine_is_symbol(Context *ctx, Value *value, const Region *scope) {
  return is_valid(ctx, (Claim){value, false}, scope);
}
bool affine_is_dim(Context *ctx, Value *value, const Region *scope) {
  return is_valid(ctx, (Claim){value, true}, scope);
}
