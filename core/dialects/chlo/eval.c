// The ops of CHLO that are more than a kernel.
#include "dialects/chlo/chlo.h"
#include "dialects/stablehlo/sort_keys.h"

EVAL(chlo_broadcasting, chlo_broadcast_add, chlo_broadcast_subtract, chlo_broadcast_multiply, chlo_broadcast_divide,
     chlo_broadcast_remainder, chlo_broadcast_power, chlo_broadcast_maximum, chlo_broadcast_minimum,
     chlo_broadcast_atan2, chlo_broadcast_and, chlo_broadcast_or, chlo_broadcast_xor, chlo_broadcast_shift_left,
     chlo_broadcast_shift_right_arithmetic, chlo_broadcast_shift_right_logical, chlo_broadcast_next_after,
     chlo_broadcast_polygamma, chlo_broadcast_zeta, chlo_broadcast_complex, chlo_broadcast_compare) {
  Datums operands = all_inputs(in);
  bool is_right_lower = operands.items[1]->shape.count < operands.items[0]->shape.count;
  Datum **lower = &operands.items[is_right_lower];
  uint32_t rank = operands.items[!is_right_lower]->shape.count;
  if (!step->op->props[0] || !(*lower)->shape.count || (*lower)->shape.count == rank)
    return evaluate_kernel_op(in, step);
  Ints from = (*lower)->shape, dims = chlo_placement(step->op, from.count, rank),
       shape = ints_filled(run_context(in), rank, 1);
  if (!chlo_placement_is_valid(dims, from.count, rank))
    return undefined_behaviour(in, "has invalid broadcast_dimensions");
  for (uint32_t i = 0; i < dims.count; i++) shape.items[dims.items[i]] = from.items[i];
  *lower = view_broadcast(in, *lower, shape, dims);
  return set_result(in, 0, apply_op(in, step->op, operands));
}

EVAL(chlo_constant_like, chlo_constant_like) {
  const void *element = chlo_repeated_element(step->op);
  if (!element) return unsupported(in, "its value is not a number");
  return set_result(in, 0, new_splat(in, result_type(step->op, 0), input(in, 0)->shape, element));
}

// Leaves the k lowest keys first in `best`. Whenever its `room` is used up, all but those are dropped.
static void find_lowest(const uint64_t *keys, uint32_t length, uint32_t k, Keyed *best, uint32_t room) {
  uint64_t ceiling = UINT64_MAX;
  uint32_t count = 0;
  for (uint32_t i = 0; i < length; i++) {
    if (keys[i] > ceiling) continue;
    best[count++] = (Keyed){keys[i], i};
    if (count < room) continue;
    hlo_sort_keyed(best, best + room, count);
    count = k;
    ceiling = best[k - 1].key;
  }
  hlo_sort_keyed(best, best + room, count);
}

EVAL(chlo_top_k, chlo_top_k) {
  Context *ctx = run_context(in);
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  if (is_complex(input(in, 0)->element)) return unsupported(in, "complex numbers have no order");
  Datum *array = hlo_dense(in, input(in, 0)), *keys = hlo_order_keys(in, array, true);
  Datum *indices = new_array(in, int_type(ctx, 32), shape), *positions = hlo_positions(in, shape);
  if (!keys || !indices || !positions) return false;
  uint32_t k = (uint32_t)shape.items[shape.count - 1], length = (uint32_t)array->shape.items[shape.count - 1],
           room = 2 * k + 4;
  Keyed *best = TEMP(ctx, Keyed, indices->count ? 2 * (uint64_t)room : 0);
  for (int64_t out = 0, first = 0; out < indices->count; first += length) {
    find_lowest((uint64_t *)keys->data + first, length, k, best, room);
    for (uint32_t i = 0; i < k; i++, out++) {
      ((int32_t *)indices->data)[out] = (int32_t)best[i].position;
      ((int64_t *)positions->data)[out] = first + best[i].position;
    }
  }
  Datum *values = gather_elements(in, array, (int64_t *)positions->data, shape);
  return set_result(in, 0, inherit_poison(in, values, DATUMS(array))) &&
         set_result(in, 1, inherit_poison(in, indices, DATUMS(array)));
}

// The loops that the leading dimensions of group_sizes follow: the batch, then those of the ragged dimension's own
// kind that come before it.
static Ints grouping_loops(Context *ctx, const DotProduct *dot, Attr numbers, RaggedMode mode) {
  Ints batch = field_ints(numbers, DOT_LHS_BATCH), loops = {0};
  int64_t ragged = dot->lhs_loops.items[field_ints(numbers, DOT_LHS_RAGGED).items[0]];
  for (uint32_t i = 0; i < batch.count; i++) PUSH(ctx, loops, dot->lhs_loops.items[batch.items[i]]);
  for (int64_t loop = mode == RAGGED_ROWS ? batch.count : dot->out->shape.count; loop < ragged; loop++)
    PUSH(ctx, loops, loop);
  return loops;
}

// Limits a loop to `size` steps from `first`.
static void narrow_loop(const DotProduct *dot, Products *products, int64_t index, int64_t first, int64_t size) {
  ContractionLoop *loop = &dot->loops.items[index];
  products->lhs.data = (const char *)products->lhs.data + first * loop->lhs * dot->lhs->size;
  products->rhs.data = (const char *)products->rhs.data + first * loop->rhs * dot->rhs->size;
  products->out = (char *)products->out + first * loop->out * dot->out->size;
  loop->size = size;
}

static bool multiply_groups(Interpreter *in, const DotProduct *dot, Attr numbers, RaggedMode mode) {
  Context *ctx = run_context(in);
  Datum *table = input(in, 2);
  Ints leading = SLICE(table->shape, 0, table->shape.count - 1), sizes;
  Ints fixed = leading.count ? grouping_loops(ctx, dot, numbers, mode) : leading,
       index = ints_filled(ctx, leading.count, 0);
  bool fits = fixed.count == leading.count;
  for (uint32_t i = 0; fits && i < fixed.count; i++) fits = dot->loops.items[fixed.items[i]].size == leading.items[i];
  if (!fits) return undefined_behaviour(in, "has operands whose sizes do not fit");
  if (!hlo_read_indices(in, table, &sizes)) return false;
  int64_t ragged = dot->lhs_loops.items[field_ints(numbers, DOT_LHS_RAGGED).items[0]],
          length = dot->loops.items[ragged].size;
  int64_t groups = table->shape.items[leading.count], start = 0;
  for (uint32_t next = 0; next < sizes.count; next++) {
    int64_t group = next % groups, size = MAX(0, MIN(sizes.items[next], length - start));
    Products products = hlo_products(dot);
    products.adds_to_out = true;
    for (uint32_t i = 0; i < fixed.count; i++) narrow_loop(dot, &products, fixed.items[i], index.items[i], 1);
    narrow_loop(dot, &products, mode == RAGGED_ROWS ? dot->loops.count - 1 : 0, group, 1);
    narrow_loop(dot, &products, ragged, start, size);
    if (size && !hlo_contract(in, &products, dot->loops)) return false;
    start = group + 1 < groups ? start + size : 0;
    if (group + 1 == groups) next_indices(index.items, leading);
  }
  return true;
}

EVAL(chlo_ragged_dot, chlo_ragged_dot) {
  Context *ctx = run_context(in);
  Attr numbers = step->op->props[0];
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  RaggedMode mode = chlo_ragged_mode(numbers);
  DotProduct dot = {input(in, 0), input(in, 1), dense_copy(in, new_splat(in, result_type(step->op, 0), shape, NULL))};
  if (!dot.out || !dot.out->count) return set_result(in, 0, dot.out);
  hlo_number_loops(ctx, &dot, numbers, mode == RAGGED_CONTRACTING, field_ints(numbers, DOT_RHS_GROUP));
  Products products = hlo_products(&dot);
  if (!hlo_measure_loops(in, &dot)) return false;
  if (!(mode == RAGGED_BATCH ? hlo_contract(in, &products, dot.loops) : multiply_groups(in, &dot, numbers, mode)))
    return false;
  return set_result(in, 0, inherit_poison(in, dot.out, DATUMS(dot.lhs, dot.rhs)));
}
