#include "dialects/affine/hooks.h"
#include "dialects/memref/memref.h"
#include "ir/verifier.h"

static bool verify_input_count(Op *op, AppliedMap applied) {
  return applied.operands.count == map_input_count(applied.map) ||
         op_error(op, "has %d operands for a map or set of %d dimensions and symbols", applied.operands.count,
                  map_input_count(applied.map));
}

static bool verify_identifiers(Op *op, Values operands, uint32_t dim_count) {
  const Region *scope = operands.count ? affine_scope(op) : NULL;
  for (uint32_t i = 0; i < operands.count; i++)
    if (!(i < dim_count ? affine_is_dim : affine_is_symbol)(op_context(op), operands.items[i], scope))
      return op_error(op, "operand cannot be used as a %s", i < dim_count ? "dimension id" : "symbol");
  return true;
}

static bool verify_inputs(Op *op, AppliedMap applied) {
  return verify_input_count(op, applied) && verify_identifiers(op, applied.operands, map_dim_count(applied.map));
}

bool affine_verify_apply(Op *op) {
  Context *ctx = op_context(op);
  AppliedMap applied = affine_applied_map(op);
  if (!verify_input_count(op, applied)) return false;
  if (applied.map->count != 1) return op_error(op, "mapping must produce one value");
  for (uint32_t i = map_dim_count(applied.map); i < op->operand_count; i++) {
    const Region *scope = affine_scope(op);
    if (!affine_is_symbol(ctx, operand(op, i), scope) && affine_is_dim(ctx, operand(op, i), scope))
      return op_error(op, "dimensional operand cannot be used as a symbol");
  }
  return true;
}

static bool verify_has_results(Op *op, Attr map) {
  return map->count || op_error(op, "expects a map with at least one result");
}

bool affine_verify_extremum(Op *op) {
  return verify_input_count(op, affine_applied_map(op)) && verify_has_results(op, op->props[0]);
}

bool affine_verify_for(Op *op) {
  Context *ctx = op_context(op);
  Terms arguments = types_of(ctx, op_body(op, 0)->arguments), results = op_result_types(op);
  if (!arguments.count || !is_index(arguments.items[0]))
    return op_error(op, "expected body to have a single index argument for the induction variable");
  if (attr_int(op_prop(op, "step")) <= 0) return op_error(op, "expected step to be a positive integer");
  for (int is_upper = 0; is_upper < 2; is_upper++)
    if (!verify_inputs(op, affine_bound(op, is_upper)) || !verify_has_results(op, op->props[is_upper])) return false;
  return verify_same_types(op, types_of(ctx, op_group(op, "inits")), "loop-carried values", results, "results") &&
         verify_same_types(op, SLICE(arguments, 1, arguments.count - 1), "carried arguments", results, "results");
}

bool affine_verify_if(Op *op) {
  return verify_inputs(op, affine_applied_map(op)) &&
         (!op->result_count || op_body(op, 1) || op_error(op, "must have an else region if it has results"));
}

static bool verify_groups(Op *op, Attr groups, Attr map) {
  uint32_t loop_count = op_body(op, 0)->arguments.count;
  if (element_count(groups->type) != loop_count || op_prop(op, "steps")->count != loop_count)
    return op_error(op, "expects a lower bound, an upper bound and a step for each of its %d arguments", loop_count);
  Ints sizes = attr_ints(op_context(op), groups);
  int64_t total = 0;
  for (uint32_t i = 0; i < sizes.count; i++) {
    if (sizes.items[i] <= 0) return op_error(op, "expected each bound to have at least one result");
    total += sizes.items[i];
  }
  return total == map->count || op_error(op, "expected a bounds map to have %D results", total);
}

static bool reduction_fits(AtomicKind kind, Type type) {
  if (kind == ATOMIC_MAXNUMF || kind == ATOMIC_MINNUMF || kind == ATOMIC_XORI) return false;
  if (kind == ATOMIC_MAXS || kind == ATOMIC_MINS) return is_integer(type) && type->variant == SIGNED;
  if (kind == ATOMIC_MAXU || kind == ATOMIC_MINU) return is_unsigned(type);
  return kind == ATOMIC_ASSIGN || (atomic_kind_is_float(kind) ? is_float(type) : is_integer(type));
}

bool affine_verify_parallel(Op *op) {
  Attr lower = op_prop(op, "lowerBoundsMap"), upper = op_prop(op, "upperBoundsMap");
  Attr reductions = op_prop(op, "reductions");
  if (!verify_groups(op, op_prop(op, "lowerBoundsGroups"), lower) ||
      !verify_groups(op, op_prop(op, "upperBoundsGroups"), upper))
    return false;
  if (dynamic_count(attr_ints(op_context(op), op_prop(op, "steps")))) return op_error(op, "has a step out of range");
  if (reductions->count != op->result_count) return op_error(op, "a reduction must be specified for each output");
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!reduction_fits(attr_int(reductions->items[i]), result_type(op, i)))
      return op_error(op, "result type cannot match reduction attribute");
  for (uint32_t i = 0; i < op_body(op, 0)->arguments.count; i++)
    if (!is_index(argument(op_body(op, 0), i)->type)) return op_error(op, "expects arguments of type index");
  if (op->operand_count != map_input_count(lower) + map_input_count(upper))
    return op_error(op, "expects an operand for each input of its bounds");
  return verify_inputs(op, affine_bound(op, false)) && verify_inputs(op, affine_bound(op, true));
}

bool affine_verify_yield(Op *op) {
  return verify_same_types(op, op_operand_types(op), "operands", op_result_types(op_parent(op)),
                           "results of its parent");
}

static bool verify_subscript_count(Op *op, Attr map, Type memref) {
  return map->count == type_rank(memref) || op_error(op, "affine map num results must equal memref rank");
}

bool affine_verify_access(Op *op) {
  AppliedMap applied = affine_applied_map(op);
  Type memref = op_value(op, "memref")->type;
  if (!verify_subscript_count(op, applied.map, memref)) return false;
  if (op_is(op, &affine_prefetch))
    return verify_input_count(op, applied) && verify_identifiers(op, applied.operands, applied.operands.count);
  Type accessed = op->result_count ? result_type(op, 0) : operand_type(op, 0);
  bool is_scalar = op_is(op, &affine_load) || op_is(op, &affine_store);
  return verify_inputs(op, applied) && (is_scalar || accessed->type == memref->type ||
                                        op_error(op, "requires memref and vector types of the same elemental type"));
}

const char *const *affine_dma_maps(const OpDef *def) {
  static const char *const names[] = {"src_map", "dst_map", "tag_map", NULL};
  return def == &affine_dma_start ? names : names + 2;
}

bool affine_verify_dma(Op *op) {
  uint32_t next = 0;
  for (const char *const *name = affine_dma_maps(op->info->def); *name; name++) {
    Attr map = op_attribute(op, *name);
    if (!term_is(map, ATTR_AFFINE_MAP)) return op_error(op, "requires attribute '%s'", *name);
    uint32_t count = map_input_count(map);
    if (next + count >= op->operand_count) return op_error(op, "incorrect number of operands");
    if (!term_is(operand_type(op, next), TYPE_MEMREF)) return op_error(op, "expected operand #%d to be a memref", next);
    if (!verify_identifiers(op, op_operands_in(op, (Span){next + 1, count}), count)) return false;
    next += 1 + count;
  }
  uint32_t rest = op->operand_count - next;
  if (rest != 1 && (rest != 3 || op_is(op, &affine_dma_wait))) return op_error(op, "incorrect number of operands");
  for (; next < op->operand_count; next++)
    if (!is_index(operand_type(op, next))) return op_error(op, "expected operand #%d to be an index", next);
  return true;
}

// The outermost size may be left out, since it bounds a digit but scales none.
static bool verify_basis(Op *op, uint32_t digit_count) {
  Ints basis = term_ints(op->props[0]);
  if (digit_count != basis.count && digit_count != basis.count + 1)
    return op_error(op, "should have an index for each basis element and up to one extra index");
  return dynamic_count(basis) == op_span(op, "dynamic_basis").count ||
         op_error(op, "mismatch between dynamic and static basis");
}

bool affine_verify_delinearize(Op *op) {
  Ints basis = term_ints(op->props[0]);
  for (uint32_t i = 0; i < basis.count; i++)
    if (basis.items[i] <= 0 && basis.items[i] != DYNAMIC)
      return op_error(op, "no basis element may be statically non-positive");
  return verify_basis(op, op->result_count);
}

bool affine_verify_linearize(Op *op) { return verify_basis(op, op_span(op, "digits").count); }
