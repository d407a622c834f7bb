#include "dialects/arith/arith.h"
#include "dialects/scf/scf.h"
#include "dialects/stablehlo/stablehlo.h"
#include "dialects/tensor/tensor.h"
#include "ir/effects.h"
#include "passes/counted_loop.h"
#include "passes/pass.h"

static void erase_if_dead(Rewriter *rw, const Value *value) {
  Op *op = defining_op(value);
  if (!op || !op->block || !op_is_dead(op)) return;
  Values operands = op_operands(op);
  rw_erase(rw, op);
  for (uint32_t i = 0; i < operands.count; i++)
    if (defining_op(operands.items[i]) && op_has(operands.items[i]->op, CONSTANT)) erase_if_dead(rw, operands.items[i]);
}

static void unpack(Rewriter *rw, Value *value, Values *leaves) {
  if (value->type->kind != TYPE_TUPLE) {
    PUSH(rw->ctx, *leaves, value);
    return;
  }
  const Op *packing = defined_by(value, &stablehlo_tuple);
  for (uint32_t i = 0; i < value->type->count; i++)
    unpack(rw, packing ? operand(packing, i) : hlo_build_member(rw, value, i), leaves);
}

static Values unpack_operands(Rewriter *rw, Op *op) {
  Values leaves = {0};
  rw_before(rw, op);
  for (uint32_t i = 0; i < op->operand_count; i++) unpack(rw, operand(op, i), &leaves);
  return leaves;
}

static void leaf_types(Context *ctx, Terms types, Terms *leaves) {
  for (uint32_t i = 0; i < types.count; i++) {
    if (types.items[i]->kind == TYPE_TUPLE) leaf_types(ctx, term_items(types.items[i]), leaves);
    else PUSH(ctx, *leaves, types.items[i]);
  }
}

static Value *pack(Rewriter *rw, Type type, Value ***next_leaf) {
  if (type->kind != TYPE_TUPLE) return *(*next_leaf)++;
  Values members = {0};
  for (uint32_t i = 0; i < type->count; i++) PUSH(rw->ctx, members, pack(rw, type->items[i], next_leaf));
  return hlo_build_tuple(rw, members);
}

// Users that only take a member of a tuple get that member directly.
static void replace_with_packed(Rewriter *rw, Value *old, Value *packed) {
  const Op *packing = defined_by(packed, &stablehlo_tuple);
  FOR_EACH_USE (use, old) {
    Op *user = use->owner;
    if (!packing || !op_is(user, &stablehlo_get_tuple_element)) continue;
    Value *member = operand(packing, (uint32_t)hlo_int(user, "index"));
    if (member->type != result_type(user, 0)) continue;
    replace_with_packed(rw, result(user, 0), member);
    rw_erase(rw, user);
  }
  rw_replace_uses(rw, old, packed);
}

static void replace_with_leaves(Rewriter *rw, Values old, Values leaves) {
  for (uint32_t i = 0; i < old.count; i++) {
    Value *packed = pack(rw, old.items[i]->type, &leaves.items);
    replace_with_packed(rw, old.items[i], packed);
    if (defined_by(packed, &stablehlo_tuple)) erase_if_dead(rw, packed);
  }
}

static void set_unpacked_operands(Rewriter *rw, Op *op) {
  Values old = op_operands(op);
  rw_set_operands(rw, op, unpack_operands(rw, op));
  for (uint32_t i = 0; i < old.count; i++)
    if (defined_by(old.items[i], &stablehlo_tuple)) erase_if_dead(rw, old.items[i]);
}

// The same loop, carrying the members of its tuples one by one.
static Op *without_tuples(Rewriter *rw, Op *op) {
  Context *ctx = rw->ctx;
  bool has_tuple = false;
  for (uint32_t i = 0; i < op->operand_count; i++) has_tuple |= operand_type(op, i)->kind == TYPE_TUPLE;
  if (!has_tuple) return op;
  Terms types = {0};
  leaf_types(ctx, op_result_types(op), &types);
  for (uint32_t i = 0; i < op->region_count; i++) {
    Block *block = op_body(op, i);
    Values old = {0};
    Terms leaves = {0};
    PUSH_ALL(ctx, old, block->arguments);
    leaf_types(ctx, types_of(ctx, old), &leaves);
    for (uint32_t j = 0; j < leaves.count; j++) rw_add_argument(rw, block, leaves.items[j]);
    rw_at_start(rw, block);
    replace_with_leaves(rw, old, SLICE(block->arguments, old.count, leaves.count));
    while (old.count) rw_erase_argument(rw, block, --old.count);
  }
  set_unpacked_operands(rw, op_body(op, 1)->last);
  set_unpacked_operands(rw, op);
  Op *flat = rw_rebuild(rw, op, op_operands(op), types);
  replace_with_leaves(rw, op_results(op), op_results(flat));
  rw_erase(rw, op);
  rw_done(rw, "unpack-loop-tuple", "The loop carries the members of its tuple one by one.");
  return flat;
}

// HLO lets a value's shape be more or less exact from one place to the next; scf does not.
static Values cast_all(Rewriter *rw, Values values, Terms types) {
  Values cast = {0};
  for (uint32_t i = 0; i < values.count; i++) PUSH(rw->ctx, cast, cast_shaped(rw, values.items[i], types.items[i]));
  return cast;
}

// Moves the ops of an HLO block to the end of `to`, and gives what it returned.
static Values move_body(Rewriter *rw, Block *from, Block *to, Values arguments) {
  Op *terminator = from->last;
  rw_at_end(rw, to);
  rw_inline_block(rw, from, rw->at, cast_all(rw, arguments, types_of(rw->ctx, from->arguments)));
  Values returned = op_operands(terminator);
  rw_erase(rw, terminator);
  return returned;
}

static Value *scalar_of(Rewriter *rw, Value *tensor) {

  if (!is_ranked(tensor->type)) tensor = cast_shaped(rw, tensor, scalar_tensor_type(rw->ctx, tensor->type->type));
  return build_tensor_extract(rw, tensor, (Values){0});
}

// arith takes only signless integers.
static Value *index_of(Rewriter *rw, Value *tensor) {
  int64_t number;
  if (match_constant_int(tensor, &number)) return build_index(rw, number);
  if (!is_signless(tensor->type->type)) tensor = hlo_build_convert(rw, tensor, int_type(rw->ctx, 64));
  return build_cast(rw, &arith_index_cast, scalar_of(rw, tensor), index_type(rw->ctx));
}

static Value *tensor_of(Rewriter *rw, Value *index, Type element) {
  Type signless = is_signless(element) ? element : int_type(rw->ctx, 64);
  Value *scalar = build_cast(rw, &arith_index_cast, index, signless);
  return hlo_build_convert(rw, build_cast(rw, &tensor_from_elements, scalar, scalar_tensor_type(rw->ctx, signless)),
                           element);
}

static Values all_but(Context *ctx, Values values, uint32_t left_out) {
  Values kept = {0};
  for (uint32_t i = 0; i < values.count; i++)
    if (i != left_out) PUSH(ctx, kept, values.items[i]);
  return kept;
}

// `values` with `added` at `place`, in place of the one there if `replaces`.
static Values with_value(Context *ctx, Values values, uint32_t place, Value *added, bool replaces) {
  Values all = SLICE(values, 0, place);
  PUSH(ctx, all, added);
  PUSH_ALL(ctx, all, SLICE(values, place + replaces, values.count - place - replaces));
  return all;
}

// The counter's final value is not the limit, so where it is used the loop also carries the counter.
static void while_to_for(Rewriter *rw, Op *op, CountedLoop counted) {
  Context *ctx = rw->ctx;
  uint32_t place = counted.counter;
  bool carries_counter = result(op, place)->uses;
  uint32_t left_out = carries_counter ? op->result_count : place;
  Value *start = operand(op, place), *lower = index_of(rw, start);
  Value *upper = counted.limit ? index_of(rw, counted.limit) : build_index(rw, counted.fixed_limit),
        *step = build_index(rw, counted.step);
  Values inits = all_but(ctx, cast_all(rw, op_operands(op), op_result_types(op)), left_out);
  Op *loop = build_for(rw, lower, upper, step, inits);
  Type element = start->type->type;
  if (is_unsigned(element) && type_width(element) == 64) rw_set_attr(rw, loop, "unsignedCmp", unit_attr(ctx));
  Block *body = op_body(loop, 0);
  rw_at_end(rw, body);
  Values arguments = with_value(ctx, SLICE(body->arguments, 1, inits.count), place,
                                tensor_of(rw, argument(body, 0), element), carries_counter);
  Values next = move_body(rw, op_body(op, 1), body, arguments);
  build_yield(rw, cast_all(rw, all_but(ctx, next, left_out), op_result_types(loop)));
  erase_if_dead(rw, next.items[place]);
  rw_replace(rw, op, carries_counter ? op_results(loop) : with_value(ctx, op_results(loop), place, NULL, false));
  rw_done(rw, "while-to-for",
          "The counter rises by a fixed step to a fixed limit and cannot wrap, so this is a counted loop.");
}

static void while_to_while(Rewriter *rw, Op *op) {
  Terms types = op_result_types(op);
  Op *loop = build_while(rw, cast_all(rw, op_operands(op), types), types);
  Block *before = op_body(loop, 0), *after = op_body(loop, 1);
  Values operands = VALUES(scalar_of(rw, move_body(rw, op_body(op, 0), before, before->arguments).items[0]));
  PUSH_ALL(rw->ctx, operands, before->arguments);
  BUILD(rw, &scf_condition, .operands = operands);
  build_yield(rw, cast_all(rw, move_body(rw, op_body(op, 1), after, after->arguments), types));
  rw_replace_op(rw, op, loop);
  rw_done(rw, "while-to-while", "The loop is not provably a counted one, so it keeps its own condition.");
}

// A case takes its last branch for any index out of range, which makes that the default.
static void branch_to_scf(Rewriter *rw, Op *op) {
  Terms types = op_result_types(op);
  bool is_case = op_is(op, &stablehlo_case);
  Ints cases = {0};
  while (cases.count + 1 < op->region_count) PUSH(rw->ctx, cases, cases.count);
  Op *choice = is_case ? build_index_switch(rw, index_of(rw, operand(op, 0)), cases, types)
                       : build_if(rw, scalar_of(rw, operand(op, 0)), types, true);
  for (uint32_t i = 0; i < op->region_count; i++)
    build_yield(
        rw, cast_all(rw, move_body(rw, op_body(op, i), op_body(choice, (i + is_case) % op->region_count), (Values){0}),
                     types));
  rw_replace_op(rw, op, choice);
  rw_done(rw, "branch-to-scf", "The selector is taken out of its tensor, and the branches become scf regions.");
}

static void lower(Rewriter *rw, Op *op) {
  CountedLoop counted;
  if (op_is(op, &stablehlo_while)) op = without_tuples(rw, op);
  rw_at(rw, op);
  if (!op_is(op, &stablehlo_while)) branch_to_scf(rw, op);
  else if (match_counted_loop(op, &counted)) while_to_for(rw, op, counted);
  else while_to_while(rw, op);
}

static void lower_inside(Rewriter *rw, Op *parent) {
  for (uint32_t i = 0; i < parent->region_count; i++)
    FOR_EACH_BLOCK (block, &parent->regions[i])
      for (Op *op = block->last, *earlier; op; op = earlier) {
        earlier = op->prev;
        if (!op->region_count) continue;
        lower_inside(rw, op);
        if (!op_is(op, &stablehlo_while) && !op_is(op, &stablehlo_if) && !op_is(op, &stablehlo_case)) continue;
        // Lowering may erase the tuples before the op, but never an op with regions.
        while (earlier && !earlier->region_count) earlier = earlier->prev;
        Arena mark = scratch_mark(&rw->ctx->memory);
        rw_at(rw, op);
        lower(rw, op);
        scratch_release(&rw->ctx->memory, mark);
      }
}

static bool run(Pass *pass) {
  lower_inside(pass->rw, pass->op);
  return true;
}

PASS(hlo_control_flow_to_scf, .name = "mhlo-control-flow-to-scf", .title = "LegalizeControlFlowToScfPass",
     .summary = "Turns HLO's while, if and case into scf; a counted while becomes scf.for.", .run = run);
