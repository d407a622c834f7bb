// Recognizing the structured ops that have a faster way to run than their loops and body spell out.
#include "dialects/arith/arith.h"
#include "dialects/linalg/eval.h"
#include "ir/affine.h"
#include "run/constant_fold.h"

static const int64_t **linear_forms(Context *ctx, Attr map) {
  const int64_t **forms = NEW(ctx, const int64_t *, map->count);
  for (uint32_t dim = 0; dim < map->count; dim++) {
    Ints form;
    if (expr_linear_form(ctx, map->items[dim], map_dim_count(map), 0, &form))
      forms[dim] = arena_copy(&ctx->memory, &ctx->memory.lasting, form.items, form.count * sizeof(int64_t));
  }
  return forms;
}

// A loop is independent if each init has a dimension that it alone indexes, and indexes no other in a nonlinear way.
static void find_carried_loops(Context *ctx, LoopPlan *plan, uint32_t init) {
  Attr map = plan->maps->items[init];
  for (uint32_t loop = 0; loop < plan->loop_count; loop++) {
    Expr counter = expr_dim(ctx, loop);
    bool is_alone = false;
    for (uint32_t dim = 0; dim < map->count; dim++) {
      is_alone |= map->items[dim] == counter;
      plan->is_carried[loop] |= !plan->forms[init][dim] && expr_uses(map->items[dim], counter);
    }
    plan->is_carried[loop] |= !is_alone;
    plan->has_carried_loop |= plan->is_carried[loop];
  }
}

// The operand that `value` is an element of, or NO_OPERAND.
static uint32_t operand_of(const Block *body, const Value *value) {
  return value->is_argument && value->block == body ? value->index : NO_OPERAND;
}

// The op in `body` that defines `value` by that kernel and cannot give poison, else null.
static const Op *kernel_op(const Block *body, const Value *value, Kernel kernel) {
  const Op *op = defining_op(value);
  if (!op || op->block != body || op->result_count != 1 || !op_is_registered(op) ||
      (op->info->def->kernel & ~KERNEL_MODIFIERS) != kernel)
    return NULL;
  KernelSpec spec = op_kernel_spec(op, 0);
  return spec.promises || spec.rounding ? NULL : op;
}

// The input that `value` is, perhaps converted; else NO_OPERAND.
static uint32_t converted_input(const Block *body, const Value *value, bool *is_unsigned) {
  const Op *conversion = kernel_op(body, value, KERNEL_CONVERT);
  *is_unsigned = conversion && (conversion->info->def->kernel & KERNEL_UNSIGNED);
  if (conversion) {
    Type from = operand_type(conversion, 0);
    if ((is_float(from) && !is_float(value->type)) || (is_int(from, 1) && !*is_unsigned)) return NO_OPERAND;
    value = operand(conversion, 0);
  }
  uint32_t index = operand_of(body, value);
  return index < body->arguments.count - 1 ? index : NO_OPERAND;
}

static bool match_factor(const LoopPlan *plan, const Block *body, const Value *value, FactorPlan *factor) {
  const Op *shift = is_integer(value->type) ? kernel_op(body, value, KERNEL_SUB) : NULL;
  factor->zero_point = NO_OPERAND;
  if (shift) {
    factor->zero_point = converted_input(body, operand(shift, 1), &factor->is_unsigned);
    if (factor->zero_point == NO_OPERAND || factor->is_unsigned || plan->maps->items[factor->zero_point]->count ||
        type_width(argument(body, factor->zero_point)->type) > 64)
      return false;
    value = operand(shift, 0);
  }
  factor->operand = converted_input(body, value, &factor->is_unsigned);
  for (uint32_t dim = 0; factor->operand != NO_OPERAND && dim < plan->maps->items[factor->operand]->count; dim++)
    if (!plan->forms[factor->operand][dim]) return false;
  return factor->operand != NO_OPERAND;
}

static FactorPlan *match_sum_of_products(Context *ctx, const LoopPlan *plan, const Block *body) {
  if (body->last->operand_count != 1) return NULL;
  const Value *init = argument(body, plan->input_count);
  bool is_bool = is_int(init->type, 1);
  const Op *sum = kernel_op(body, operand(body->last, 0), is_bool ? KERNEL_OR : KERNEL_ADD);
  if (!sum || is_vector(init->type)) return NULL;
  bool init_is_first = operand(sum, 0) == init;
  const Op *product = kernel_op(body, operand(sum, init_is_first), is_bool ? KERNEL_AND : KERNEL_MUL);
  FactorPlan *factors = NEW(ctx, FactorPlan, 2);
  bool matches = product && operand(sum, !init_is_first) == init &&
                 match_factor(plan, body, operand(product, 0), &factors[0]) &&
                 match_factor(plan, body, operand(product, 1), &factors[1]);
  return matches ? factors : NULL;
}

static bool match_accumulation(Context *ctx, const Block *body, const Value *init, const Value *yielded,
                               Accumulation *accumulation) {
  const Op *op = defining_op(yielded);
  Type type = init->type;
  if (!op || !has_one_use(init) || init->uses->owner != op || !has_one_use(yielded) || op->operand_count != 2 ||
      op->result_count != 1 || !is_scalar_number(type) || (is_float(type) && type->variant > FLOAT_BF16) ||
      !op_has(op, COMMUTATIVE) || !prepare_op_kernel(&accumulation->combine, op, 0))
    return false;
  accumulation->term = operand_of(body, operand(op, operand(op, 0) == init));
  switch (op->info->def->kernel & ~KERNEL_MODIFIERS) {
  case KERNEL_ADD:
  case KERNEL_XOR:
    accumulation->identity = is_float(type) ? float_attr(ctx, type, -0.0) : int_attr(ctx, type, 0);
    break;
  case KERNEL_MUL: accumulation->identity = is_float(type) ? float_attr(ctx, type, 1) : int_attr(ctx, type, 1); break;
  case KERNEL_MAX:
  case KERNEL_MIN:
  case KERNEL_MAX_NUM:
  case KERNEL_MIN_NUM:
  case KERNEL_AND:
  case KERNEL_OR: break;
  default: return false;
  }
  return true;
}

static Accumulation *match_accumulations(Context *ctx, const LoopPlan *plan, const Block *body) {
  Accumulation *accumulations = NEW(ctx, Accumulation, body->last->operand_count);
  for (uint32_t i = 0; i < body->last->operand_count; i++)
    if (!match_accumulation(ctx, body, argument(body, plan->input_count + i), operand(body->last, i),
                            &accumulations[i]))
      return NULL;
  return accumulations;
}

LoopPlan *linalg_plan_loops(Op *op) {
  Context *ctx = op_context(op);
  const Block *body = op_body(op, 0);
  uint32_t loop_count = linalg_loop_count(op);
  LoopPlan *plan = NEW(ctx, LoopPlan, 1);
  *plan = (LoopPlan){.maps = linalg_maps(op),
                     .loop_count = loop_count,
                     .input_count = linalg_input_count(op),
                     .forms = NEW(ctx, const int64_t **, op->operand_count),
                     .is_carried = NEW(ctx, bool, loop_count),
                     .is_indexed = NEW(ctx, bool, loop_count),
                     .is_effect_free = region_is_effect_free(op->regions),
                     .only_moves = body->first == body->last,
                     .overwrites = true};
  bool inits_are_projections = true, is_linear = true;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    plan->forms[i] = linear_forms(ctx, plan->maps->items[i]);
    for (uint32_t dim = 0; dim < plan->maps->items[i]->count; dim++) is_linear &= plan->forms[i][dim] != NULL;
    if (i < plan->input_count) continue;
    find_carried_loops(ctx, plan, i);
    inits_are_projections &= map_is_projected_permutation(plan->maps->items[i], true);
    plan->overwrites &= map_is_permutation(plan->maps->items[i]);
    plan->only_moves &= operand_of(body, operand(body->last, i - plan->input_count)) != NO_OPERAND;
  }
  FOR_EACH_OP (inner, body)
    if (op_is(inner, &linalg_index)) plan->has_index = plan->is_indexed[attr_int(inner->props[0])] = true;
  if (plan->has_carried_loop && plan->is_effect_free && inits_are_projections) {
    plan->factors = match_sum_of_products(ctx, plan, body);
    plan->accumulations = match_accumulations(ctx, plan, body);
  }
  if (is_linear && plan->is_effect_free) plan->scalars = linalg_compile_scalars(ctx, body, loop_count);
  return plan;
}
