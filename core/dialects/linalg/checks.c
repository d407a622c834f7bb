// The verifiers of structured ops.
#include "dialects/arith/arith.h"
#include "dialects/linalg/hooks.h"
#include "index/complex.h"
#include "ir/affine.h"
#include "ir/verifier.h"

bool linalg_verify_destinations(Op *op, uint32_t first_init, uint32_t count) {
  Terms tensors = {0};
  for (uint32_t i = first_init; i < first_init + count; i++) {
    Type type = operand_type(op, i);
    if (!linalg_is_container(type)) return op_error(op, "expected that operand #%d is a tensor or a memref", i);
    if (is_tensor(type)) PUSH(op_context(op), tensors, type);
  }
  return verify_same_types(op, op_result_types(op), "results", tensors, "output tensors");
}

static bool verify_maps(Op *op, Attr maps, uint32_t loop_count) {
  if (maps->count != op->operand_count)
    return op_error(op, "expected an indexing map for each of its %d operands, but got %d", op->operand_count,
                    maps->count);
  for (uint32_t i = 0; i < maps->count; i++) {
    Attr map = maps->items[i];
    Type type = operand_type(op, i);
    if (map_symbol_count(map)) return op_error(op, "unexpected symbols in indexing_map #%d", i);
    if (map_dim_count(map) != loop_count)
      return op_error(op, "expected indexing_map #%d to have %d dim(s) to match the number of loops", i, loop_count);
    if (is_shaped(type) && !is_ranked(type)) return op_error(op, "operand #%d must be ranked", i);
    if (linalg_shape(type).count != map->count)
      return op_error(op, "expected operand #%d rank (%d) to match the result rank of indexing_map (%d)", i,
                      linalg_shape(type).count, map->count);
  }
  return true;
}

// Checks the elements that the first and last iterations touch. `corners` holds the loop positions of both.
static bool verify_bounds(Op *op, uint32_t index, Attr map, const int64_t *corners) {
  uint32_t loop_count = map_dim_count(map);
  for (uint32_t dimension = 0; dimension < map->count; dimension++) {
    Expr expr = map->items[dimension];
    int64_t size = type_dim(operand_type(op, index), dimension), first = 0, last;
    if (size == DYNAMIC || !size) continue;
    if (expr->kind == EXPR_DIM) last = corners[loop_count + expr->number];
    else if (!expr_evaluate(expr, corners, loop_count, &first) ||
             !expr_evaluate(expr, corners + loop_count, loop_count, &last))
      return op_error(op, "overflows or divides by zero at expression #%d in %T", dimension, map);
    if (MIN(first, last) < 0)
      return op_error(op, "unexpected result less than 0 at expression #%d in %T", dimension, map);
    if (expr->kind == EXPR_DIM ? last != size - 1 : MAX(first, last) >= size)
      return op_error(op, "inferred input/output operand #%d has shape's dimension #%d to be %s%D, but found %D", index,
                      dimension, expr->kind == EXPR_DIM ? "" : "greater than ",
                      MAX(first, last) + (expr->kind == EXPR_DIM), size);
  }
  return true;
}

static bool verify_extents(Op *op, Attr maps, uint32_t loop_count) {
  const LoopSource *sources = linalg_loop_sources(op_context(op), maps, loop_count);
  int64_t *corners = TEMP(op_context(op), int64_t, 2 * (uint64_t)loop_count);
  bool is_static = true;
  for (uint32_t loop = 0; loop < loop_count; loop++) {
    if (!sources[loop].is_found)
      return op_error(op, "invalid indexing maps are non-invertible: no operand dimension gives the extent of d%d",
                      loop);
    int64_t extent = type_dim(operand_type(op, sources[loop].operand), sources[loop].dimension);
    if (extent == DYNAMIC) is_static = false;
    else corners[loop_count + loop] = extent - 1;
  }
  for (uint32_t i = 0; is_static && i < maps->count; i++)
    if (!verify_bounds(op, i, maps->items[i], corners)) return false;
  return true;
}

// Checks the types of the first `typed` arguments.
static bool verify_arguments(Op *op, uint32_t typed) {
  const Block *body = op_body(op, 0);
  if (!body) return op_error(op, "expects to have 1 region with 1 block");
  if (body->arguments.count != op->operand_count)
    return op_error(op, "expected as many region arguments as input and output operands");
  for (uint32_t i = 0; i < typed; i++)
    if (argument(body, i)->type != linalg_element(operand_type(op, i)))
      return op_error(op, "expected type of bb argument #%d ('%T') to match the operand's element type ('%T')", i,
                      argument(body, i)->type, linalg_element(operand_type(op, i)));
  return true;
}

bool linalg_verify_structure(Op *op) {
  uint32_t input_count = linalg_input_count(op), loop_count = linalg_loop_count(op);
  Attr maps = linalg_maps(op);
  if (!linalg_verify_destinations(op, input_count, op->operand_count - input_count)) return false;
  if (op->operand_count && !linalg_is_on_tensors(op) && !linalg_is_on_memrefs(op))
    return op_error(op, "expected to have pure tensor or buffer semantics");
  // MLIR's verifier leaves these maps on the op, where the generic form shows them. Stale ones are replaced.
  if (linalg_form(op->info)->maps == MAPS_FIXED && op_attribute(op, RECORDED_MAPS) != maps)
    op->attributes = dictionary_set(op_context(op), op->attributes, str(RECORDED_MAPS), maps);
  return verify_maps(op, maps, loop_count) && verify_extents(op, maps, loop_count) &&
         verify_arguments(op, op->operand_count);
}

static const Value *before_conversions(const Value *value) {
  while (!value->is_argument && value->op->operand_count == 1 && op_has(value->op, NO_EFFECT)) {
    // A cycle is invalid, but has not been reported yet.
    const Op *source = defining_op(operand(value->op, 0));
    if (source && (source->block != value->op->block || !op_is_before((Op *)source, value->op))) break;
    value = operand(value->op, 0);
  }
  return value;
}

static bool sums_products(const Block *body) {
  static const OpDef *const pairs[][2] = {
      {&arith_addf, &arith_mulf}, {&arith_addi, &arith_muli}, {&arith_ori, &arith_andi}, {&complex_add, &complex_mul}};
  const Op *sum = defining_op(before_conversions(operand(body->last, 0)));
  for (uint32_t kind = 0; kind < COUNT_OF(pairs); kind++) {
    if (!op_is(sum, pairs[kind][0])) continue;
    bool init_is_first = before_conversions(operand(sum, 0)) == argument(body, 2);
    const Op *product = defined_by(before_conversions(operand(sum, init_is_first)), pairs[kind][1]);
    if (!product || before_conversions(operand(sum, !init_is_first)) != argument(body, 2)) return false;
    bool is_swapped = before_conversions(operand(product, 0)) == argument(body, 1);
    return before_conversions(operand(product, is_swapped)) == argument(body, 0) &&
           before_conversions(operand(product, !is_swapped)) == argument(body, 1);
  }
  return false;
}

static bool verify_operand_counts(Op *op, uint32_t input_count) {
  return (linalg_input_count(op) == input_count && op->operand_count == input_count + 1) ||
         op_error(op, "expected op with %d input(s) and 1 output", input_count);
}

bool linalg_verify_contraction(Op *op) {
  if (!linalg_verify_structure(op) || !verify_operand_counts(op, 2)) return false;
  return sums_products(op_body(op, 0)) || op_error(op, "expected add/mul op in the body");
}

bool linalg_verify_windows(Op *op) {
  uint32_t count = linalg_window_count(linalg_form(op->info)->loops);
  for (uint32_t prop = 0; prop < 2; prop++) {
    Attr factors = op->props[prop];
    for (uint32_t i = 0; factors && i < count; i++)
      if (element_count(factors->type) != count || !load_int(factors->type->type, dense_element(factors, i)))
        return op_error(op, "expected '%s' to hold %d nonzero values", prop ? "dilations" : "strides", count);
  }
  return true;
}

bool linalg_verify_fill(Op *op) {
  if (!verify_operand_counts(op, 1)) return false;
  Type value = operand_type(op, 0), element = element_type(operand_type(op, 1));
  if (linalg_is_container(value)) return op_error(op, "expected op with scalar input");
  return value == element ||
         op_error(op, "expected fill value type ('%T') to match output element type ('%T')", value, element);
}

static bool verify_projections(Op *op, Attr maps) {
  if (maps->count != 3) return op_error(op, "expected 3 indexing maps, but got %d", maps->count);
  for (uint32_t i = 0; i < 3; i++)
    if (!map_is_projected_permutation(maps->items[i], false) ||
        map_dim_count(maps->items[i]) != map_dim_count(maps->items[0]))
      return op_error(op, "expected indexing_map #%d to be a projected permutation of the loops", i);
  return true;
}

// An input may use its default loops in any order, or some of them in their order as long as it keeps the reduction.
static bool is_transposed_or_broadcast(Attr map, Attr standard) {
  bool keeps_reduction = false, is_ordered = true;
  for (uint32_t i = 0, previous = 0; i < map->count; i++) {
    uint32_t place = 0;
    while (place < standard->count && standard->items[place] != map->items[i]) place++;
    if (place == standard->count) return false;
    keeps_reduction |= map->items[i]->number == map_dim_count(standard) - 1;
    is_ordered &= place >= previous;
    previous = place;
  }
  return map->count == standard->count || (keeps_reduction && is_ordered);
}

bool linalg_verify_matmul(Op *op) {
  Attr maps = op->props[0], standard = linalg_maps_of_loops(op_context(op), linalg_form(op->info)->loops, NULL, NULL);
  if (!maps || maps == standard) return true;
  if (!verify_projections(op, maps)) return false;
  for (uint32_t i = 0; i < 3; i++)
    if (i < 2 ? !is_transposed_or_broadcast(maps->items[i], standard->items[i])
              : !op_is(op, &linalg_matmul) && maps->items[i] != standard->items[i])
      return op_error(op, "cannot have %T in place of %T", maps->items[i], standard->items[i]);
  return true;
}

bool linalg_verify_contract(Op *op) {
  enum { IN_LEFT = 1, IN_RIGHT = 2 };
  Attr maps = op->props[0];
  if (!verify_projections(op, maps)) return false;
  uint32_t loop_count = map_dim_count(maps->items[0]);
  uint8_t *users = TEMP(op_context(op), uint8_t, loop_count);
  for (uint32_t i = 0; i < 3; i++)
    for (uint32_t j = 0; j < maps->items[i]->count; j++) users[maps->items[i]->items[j]->number] |= 1 << i;
  bool contracts = false;
  for (uint32_t loop = 0; loop < loop_count; loop++) {
    if (users[loop] <= IN_RIGHT) return op_error(op, "loop d%d is neither contracting nor parallel", loop);
    contracts |= users[loop] == (IN_LEFT | IN_RIGHT);
  }
  return contracts || op_error(op, "'indexing_maps' do not specify a contracting dimension");
}

bool linalg_are_distinct_dims(Context *ctx, Ints dims, uint32_t limit) {
  bool *is_used = TEMP(ctx, bool, limit);
  for (uint32_t i = 0; i < dims.count; i++) {
    if (dims.items[i] < 0 || dims.items[i] >= limit || is_used[dims.items[i]]) return false;
    is_used[dims.items[i]] = true;
  }
  return true;
}

static bool verify_dims(Op *op, uint32_t rank) {
  return linalg_are_distinct_dims(op_context(op), term_ints(op->props[0]), rank) ||
         op_error(op, "expected distinct dimensions below %d, but got %T", rank, op->props[0]);
}

// Each operand has exactly the sizes that its map picks from those of operand `whole`, dynamic ones included.
static bool verify_exact_shapes(Op *op, uint32_t whole) {
  Attr maps = linalg_maps(op);
  Ints sizes = type_shape(operand_type(op, whole));
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Ints wanted = {0};
    for (uint32_t j = 0; j < maps->items[i]->count; j++)
      PUSH(op_context(op), wanted, sizes.items[maps->items[i]->items[j]->number]);
    if (!ints_equal(wanted, type_shape(operand_type(op, i))))
      return op_error(op, "shape of operand #%d ('%T') does not agree with '%T'", i, operand_type(op, i),
                      operand_type(op, whole));
  }
  return true;
}

// The operands in [start, end) have `rank` dimensions.
static bool verify_ranks(Op *op, uint32_t start, uint32_t end, uint32_t rank) {
  for (uint32_t i = start; i < end; i++)
    if (type_rank(operand_type(op, i)) != rank)
      return op_error(op, "expected operand #%d to have rank %d, but got '%T'", i, rank, operand_type(op, i));
  return true;
}

bool linalg_verify_map(Op *op) {
  uint32_t init = op->operand_count - 1;
  return verify_ranks(op, 0, init, type_rank(operand_type(op, init))) && verify_exact_shapes(op, init) &&
         verify_arguments(op, init);
}

bool linalg_verify_reduce(Op *op) {
  if (!op->operand_count) return op_error(op, "expected at least one input");
  uint32_t rank = type_rank(operand_type(op, 0)), count = op->operand_count / 2;
  Ints dims = term_ints(op->props[0]);
  for (uint32_t i = 1; i < dims.count; i++)
    if (dims.items[i - 1] >= dims.items[i]) return op_error(op, "attribute 'dimensions' should be in increasing order");
  return verify_dims(op, rank) && verify_ranks(op, 0, count, rank) &&
         verify_ranks(op, count, 2 * count, rank - dims.count) && verify_exact_shapes(op, 0) &&
         verify_arguments(op, op->operand_count);
}

bool linalg_verify_transpose(Op *op) {
  uint32_t rank = term_ints(op->props[0]).count;
  return verify_dims(op, rank) && verify_ranks(op, 0, 2, rank) && verify_exact_shapes(op, 1);
}

bool linalg_verify_broadcast(Op *op) {
  uint32_t rank = type_rank(operand_type(op, 1));
  return verify_dims(op, rank) && verify_ranks(op, 0, 1, rank - term_ints(op->props[0]).count) &&
         verify_exact_shapes(op, 1);
}

static bool verify_in_body(Op *op) {
  return linalg_is_structured(op_parent(op)) || op_error(op, "expected parent op with LinalgOp interface");
}

bool linalg_verify_yield(Op *op) {
  if (!verify_in_body(op)) return false;
  Terms elements = types_of(op_context(op), linalg_inits(op_parent(op)));
  for (uint32_t i = 0; i < elements.count; i++) elements.items[i] = linalg_element(elements.items[i]);
  return verify_same_types(op, op_operand_types(op), "yielded values", elements, "elements of the enclosing op's outs");
}

bool linalg_verify_index(Op *op) {
  if (!verify_in_body(op)) return false;
  uint32_t loop_count = linalg_loop_count(op_parent(op));
  return attr_int(op->props[0]) < loop_count ||
         op_error(op, "expected dim (%D) to be lower than the number of loops (%d) of the enclosing op",
                  attr_int(op->props[0]), loop_count);
}
