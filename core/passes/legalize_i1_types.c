// Ranked tensors of i1 become tensors of i8 that hold 0 or 1.
#include "dialects/arith/arith.h"
#include "dialects/stablehlo/stablehlo.h"
#include "index/builtin.h"
#include "index/cf.h"
#include "index/func.h"
#include "index/scf.h"
#include "index/tensor.h"
#include "index/tosa.h"
#include "passes/pass.h"
#include "passes/type_conversion.h"

static Type widen(Context *ctx, Type type) {
  return type->kind == TYPE_TENSOR && is_int(type->type, 1) ? with_element(ctx, type, int_type(ctx, 8)) : type;
}

// Ops that only move elements, or that keep 0 and 1 among 0 and 1 and agree there with their i1 meaning. `adapt` turns
// the first three into such ops.
static const OpDef *const indifferent_ops[] = {
    &stablehlo_add,
    &stablehlo_not,
    &stablehlo_convert,
    &stablehlo_and,
    &stablehlo_or,
    &stablehlo_xor,
    &stablehlo_multiply,
    &stablehlo_maximum,
    &stablehlo_minimum,
    &stablehlo_select,
    &stablehlo_broadcast,
    &stablehlo_broadcast_in_dim,
    &stablehlo_dynamic_broadcast_in_dim,
    &stablehlo_reshape,
    &stablehlo_dynamic_reshape,
    &stablehlo_transpose,
    &stablehlo_reverse,
    &stablehlo_slice,
    &stablehlo_dynamic_slice,
    &stablehlo_real_dynamic_slice,
    &stablehlo_dynamic_update_slice,
    &stablehlo_pad,
    &stablehlo_dynamic_pad,
    &stablehlo_concatenate,
    &stablehlo_gather,
    &stablehlo_get_dimension_size,
    &stablehlo_tuple,
    &stablehlo_get_tuple_element,
    &stablehlo_optimization_barrier,
    &stablehlo_if,
    &stablehlo_case,
    &stablehlo_while,
    &stablehlo_composite,
    &arith_andi,
    &arith_ori,
    &arith_xori,
    &arith_select,
    &tensor_cast,
    &tensor_collapse_shape,
    &tensor_expand_shape,
    &tensor_reshape,
    &tensor_concat,
    &tensor_extract_slice,
    &tensor_insert_slice,
    &tensor_empty,
    &tensor_dim,
    &tensor_rank,
    &scf_for,
    &scf_if,
    &scf_while,
    &scf_index_switch,
    &scf_execute_region,
    &builtin_unrealized_conversion_cast,
};

static bool is_ranked_or_other(Type type) { return type->kind != TYPE_UNRANKED_TENSOR; }

// An unranked tensor stays i1, so an op that mixes one with ranked ones must too.
static bool has_unranked(const Op *op) {
  bool all_ranked = true;
  for (uint32_t i = 0; i < op->operand_count; i++) all_ranked &= is_ranked_or_other(operand_type(op, i));
  for (uint32_t i = 0; i < op->result_count; i++) all_ranked &= is_ranked_or_other(result_type(op, i));
  return !all_ranked;
}

static bool converts(const Op *op) {
  const Dialect *dialect = op->info->dialect;
  // An unknown op at a block's end stands for the terminator, whose types its parent may fix.
  if (!dialect && !op->next && !op_has(op_parent(op), NO_TERMINATOR)) return converts(op_parent(op));
  if (!dialect || dialect == &func_dialect || dialect == &cf_dialect) return true;
  if (op_has(op, CONSTANT)) return is_elements(op->props[0]);
  if (op_has(op, TERMINATOR)) return converts(op_parent(op));
  if (op_is(op, &stablehlo_convert) && is_int(element_type(result_type(op, 0)), 1)) return false;
  for (uint32_t i = 0; i < COUNT_OF(indifferent_ops); i++)
    if (op_is(op, indifferent_ops[i]))
      return dialect == &scf_dialect ||
             (!has_unranked(op) && (!op_is(op, &stablehlo_not) || has_static_shape(result_type(op, 0))));
  return false;
}

// Conditions are i1 by definition.
static bool keeps_operand(const Op *op, uint32_t index) {
  if (op_is(op, &stablehlo_return))
    return op_is(op_parent(op), &stablehlo_while) && op->block == op_body(op_parent(op), 0);
  return index == 0 && (op_is(op, &stablehlo_select) || op_is(op, &arith_select) || op_is(op, &stablehlo_if));
}

static Value *cast(Rewriter *rw, Value *value, Type type, const Op *user) {
  if (value->type == type) return value;
  const Op *neighbour = is_hlo_op(user) || value->is_argument ? user : value->op;
  if (!is_hlo_op(neighbour) && value->is_argument) neighbour = block_parent(value->block);
  rw->is_twin = neighbour->info->is_twin;
  if (type->kind == TYPE_FUNCTION) return build_cast(rw, &builtin_unrealized_conversion_cast, value, type);
  if (type->kind == TYPE_TUPLE) {
    Values members = {0};
    for (uint32_t i = 0; i < type->count; i++)
      PUSH(rw->ctx, members, cast(rw, hlo_build_member(rw, value, i), type->items[i], user));
    return hlo_build_tuple(rw, members);
  }
  if (is_hlo_op(neighbour)) return hlo_build_convert(rw, value, type->type);
  return build_cast(rw, is_int(type->type, 1) ? &arith_trunci : &arith_extui, value, type);
}

// Both types store an element in one byte, so only the type changes.
static Term widen_constant(void *ctx, Term part) {
  if (is_type(part)) return widen(ctx, part);
  return is_elements(part) ? term_map(ctx, part, widen_constant, ctx) : part;
}

static void adapt(Rewriter *rw, Op *op) {
  if (op_has(op, CONSTANT) && is_elements(op->props[0])) {
    rw_set_attr(rw, op, op_is(op, &tosa_const) ? "values" : "value", widen_constant(rw->ctx, op->props[0]));
  } else if (op_is(op, &stablehlo_add)) {
    rw_replace_op(rw, op, BUILD(rw, &stablehlo_or, .operands = op_operands(op), .types = op_result_types(op)));
  } else if (op_is(op, &stablehlo_not)) {
    Value *ones = hlo_build_constant(rw, uniform_int_attr(rw->ctx, result_type(op, 0), 1));
    rw_replace_op(rw, op,
                  BUILD(rw, &stablehlo_xor, .operands = VALUES(operand(op, 0), ones), .types = op_result_types(op)));
  } else if (op_is(op, &stablehlo_convert) && operand_type(op, 0) == result_type(op, 0)) {
    rw_replace_one(rw, op, operand(op, 0));
  }
}

static bool run(Pass *pass) {
  if (!op_is(pass->op, &builtin_module))
    return op_error(
        pass->op,
        "cannot have its i1 tensors changed alone, since its callers must change too; run the pass on the module");
  convert_types(pass->rw, pass->op, &(TypeConverter){widen, converts, keeps_operand, cast, adapt});
  return true;
}

PASS(legalize_i1_types, .name = "tf-jitrt-legalize-i1-types", .alias = "legalize-i1-types",
     .title = "JitRtLegalizeI1Types", .summary = "Turns ranked tensors of i1 into tensors of i8 that hold 0 or 1.",
     .run = run);
