#include "dialects/memref/hooks.h"
#include "ir/affine.h"
#include "ir/effects.h"
#include "ir/symbol.h"
#include "ir/verifier.h"

static bool verify_result_is(Op *op, Type expected) {
  return result_type(op, 0) == expected ||
         op_error(op, "expected result type '%T', but got '%T'", expected, result_type(op, 0));
}

static bool verify_same_space(Op *op) {
  return memref_space(operand_type(op, 0)) == memref_space(result_type(op, 0)) ||
         op_error(op, "different memory spaces specified for source and result");
}

static bool verify_same_element(Op *op) {
  return operand_type(op, 0)->type == result_type(op, 0)->type ||
         op_error(op, "different element types specified for source and result");
}

static bool verify_identity_layouts(Op *op) {
  return (!has_custom_layout(operand_type(op, 0)) && !has_custom_layout(result_type(op, 0))) ||
         op_error(op, "requires identity layouts");
}

bool memref_verify_alloc(Op *op) {
  Type type = result_type(op, 0);
  uint32_t sizes = op_span(op, "dynamicSizes").count;
  if (op_is(op, &memref_alloca) && !enclosing_op(op, ALLOCATION_SCOPE))
    return op_error(op, "requires an ancestor op with AutomaticAllocationScope trait");
  return verify_dynamic_size_count(op, type, sizes) &&
         (op->operand_count - sizes == layout_symbol_count(type) ||
          op_error(op, "symbol operand count does not equal memref symbol count: expected %d, got %d",
                   layout_symbol_count(type), op->operand_count - sizes));
}

bool memref_verify_realloc(Op *op) {
  return verify_identity_layouts(op) && verify_same_space(op) && verify_same_element(op) &&
         verify_dynamic_size_count(op, result_type(op, 0), op->operand_count - 1);
}

static bool verify_ends_in_terminator(Op *op) {
  const OpDef *terminator = op->info->def->terminator;
  return op_is(op_body(op, 0)->last, terminator) ||
         op_error(op, "expects its region to end with 'memref.%s'", terminator->links->name);
}

bool memref_verify_scope(Op *op) {
  return verify_ends_in_terminator(op) && verify_same_types(op, op_operand_types(op_body(op, 0)->last),
                                                            "returned values", op_result_types(op), "results");
}

bool memref_verify_global(Op *op) {
  Type type = op_prop(op, "type");
  Attr value = op_prop(op, "initial_value");
  if (!value || value->kind == ATTR_UNIT) return true;
  if (!is_elements(value)) return op_error(op, "initial value should be a unit or elements attribute");
  return (value->type->type == type->type && ints_equal(type_shape(value->type), type_shape(type))) ||
         op_error(op, "initial value of type '%T' does not fit '%T'", value->type, type);
}

bool memref_verify_get_global(Op *op) {
  const Op *global = lookup_symbol(op, op->props[0]);
  if (!op_is(global, &memref_global))
    return op_error(op, "'%S' does not reference a valid global memref", term_text(op->props[0]->items[0]));
  return verify_result_is(op, op_prop(global, "type"));
}

bool memref_verify_cast(Op *op) {
  return memref_cast_is_valid(op_context(op), operand_type(op, 0), result_type(op, 0)) || incompatible_cast_error(op);
}

bool memref_verify_space_cast(Op *op) {
  Type from = operand_type(op, 0), to = result_type(op, 0);
  return (from->kind == to->kind && memref_layout(from) == memref_layout(to) &&
          ints_equal(type_shape(from), type_shape(to))) ||
         incompatible_cast_error(op);
}

static bool verify_known_entries(Op *op, Ints in_type, Ints given, const char *what) {
  for (uint32_t i = 0; i < given.count; i++)
    if (in_type.items[i] != DYNAMIC && in_type.items[i] != given.items[i])
      return op_error(op, "result type has %s %D at #%d, which the op does not give", what, in_type.items[i], i);
  return true;
}

bool memref_verify_reinterpret_cast(Op *op) {
  Type type = result_type(op, 0);
  StaticSlice slice = op_static_slice(op);
  Layout layout;
  strided_layout(op_context(op), type, &layout);
  return verify_slice_lists(op, 1, type_rank(type)) && verify_same_space(op) && verify_same_element(op) &&
         verify_known_entries(op, type_shape(type), slice.sizes, "size") &&
         verify_known_entries(op, INTS(layout.offset), slice.offsets, "offset") &&
         verify_known_entries(op, layout.strides, slice.strides, "stride");
}

// The result's type may spell its layout in any way.
static bool verify_result_layout(Op *op, Type expected) {
  Context *ctx = op_context(op);
  Type type = result_type(op, 0);
  Layout layout;
  return (strided_layout(ctx, type, &layout) && strided_memref_type(ctx, type, type_shape(type), layout) == expected) ||
         verify_result_is(op, expected);
}

bool memref_verify_subview(Op *op) {
  Context *ctx = op_context(op);
  Type source = operand_type(op, 0), type = result_type(op, 0);
  if (!verify_same_space(op) || !verify_slice(op, source, type)) return false;
  StaticSlice slice = op_static_slice(op);
  Type full = subview_type(ctx, source, slice, NULL);
  if (full == type) return true;
  const bool *dropped = subview_dropped_dims(ctx, full, slice.sizes, type);
  if (!dropped) return verify_result_is(op, full);
  Layout layout;
  strided_layout(ctx, full, &layout);
  layout.strides = without_dropped(ctx, layout.strides, dropped);
  return verify_result_layout(op, strided_memref_type(ctx, source, type_shape(type), layout));
}

static bool verify_memref_groups(Op *op, Type expanded, Type collapsed) {
  return verify_reassociation(op, expanded, collapsed) &&
         (type_rank(collapsed) || element_count(expanded) == 1 ||
          op_error(op, "rank 0 memrefs can only be extended/collapsed with/from ones"));
}

bool memref_verify_expand(Op *op) {
  Type source = operand_type(op, 0), type = result_type(op, 0);
  return verify_memref_groups(op, type, source) &&
         verify_result_is(op, expanded_memref_type(op_context(op), source, type_shape(type), op_groups(op))) &&
         verify_known_entries(op, type_shape(type), term_ints(op->props[1]), "size");
}

bool memref_verify_collapse(Op *op) {
  if (!verify_memref_groups(op, operand_type(op, 0), result_type(op, 0))) return false;
  Type expected = collapsed_memref_type(op_context(op), operand_type(op, 0), op_groups(op));
  return expected ? verify_result_is(op, expected) : op_error(op, "cannot collapse non-contiguous dims");
}

bool memref_verify_transpose(Op *op) {
  Type source = operand_type(op, 0);
  if (!map_is_permutation(op->props[0]) || map_dim_count(op->props[0]) != type_rank(source))
    return op_error(op, "expected a permutation map of same rank as the input");
  return verify_result_layout(op, transposed_memref_type(op_context(op), source, op->props[0]));
}

bool memref_verify_view(Op *op) {
  return verify_identity_layouts(op) && verify_same_space(op) &&
         verify_dynamic_size_count(op, result_type(op, 0), op->operand_count - 2);
}

bool memref_verify_metadata(Op *op) {
  Type source = operand_type(op, 0);
  if (op->result_count != 2 + 2 * type_rank(source))
    return op_error(op, "expected a size and a stride for each of %d dimensions", type_rank(source));
  return verify_result_is(op, memref_type(op_context(op), (Ints){0}, source->type, NULL, memref_space(source)));
}

bool memref_verify_distinct(Op *op) { return op->operand_count || op_error(op, "expected at least one operand"); }

bool memref_verify_atomic(Op *op) {
  AtomicKind kind = attr_int(op->props[0]);
  bool needs_float = atomic_kind_is_float(kind);
  return verify_indexed_access(op) &&
         (kind == ATOMIC_ASSIGN || needs_float == is_float(result_type(op, 0)) ||
          op_error(op, "with kind '%S' expects %s type", enum_case_name(&memref_atomic_kind_term.enumeration, kind),
                   needs_float ? "a floating-point" : "an integer"));
}

bool memref_verify_generic_atomic(Op *op) {
  if (!verify_ends_in_terminator(op) || !verify_same_types(op, types_of(op_context(op), op_body(op, 0)->arguments),
                                                           "block arguments", op_result_types(op), "results"))
    return false;
  for (Op *inner = walk_next(op, op); inner; inner = walk_next(op, inner))
    if (op_effects(inner))
      return op_error(inner, "has side effects, which the body of 'memref.generic_atomic_rmw' may not");
  return true;
}

bool memref_verify_atomic_yield(Op *op) {
  return verify_same_types(op, op_operand_types(op), "operands", op_result_types(op_parent(op)),
                           "results of the parent");
}

bool memref_verify_dma_start(Op *op) {
  uint32_t at = 0;
  for (uint32_t part = 0; part < 3; part++) {
    if (at >= op->operand_count || operand_type(op, at)->kind != TYPE_MEMREF)
      return op_error(op, "expected operand #%d to be a ranked memref", at);
    // The element count follows the target's indices.
    for (uint32_t left = type_rank(operand_type(op, at++)) + (part == 1); left--; at++)
      if (at >= op->operand_count || !is_index(operand_type(op, at)))
        return op_error(op, "expected operand #%d to be an index", at);
  }
  return at == op->operand_count ||
         (at + 2 == op->operand_count && is_index(operand_type(op, at)) && is_index(operand_type(op, at + 1))) ||
         op_error(op, "expected either no stride operands, or two indices");
}

bool memref_verify_dma_wait(Op *op) { return verify_index_count(op, operand_type(op, 0), op->operand_count - 2); }
