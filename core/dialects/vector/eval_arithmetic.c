// Evaluation of vector's reductions and products, and of vector.mask.
#include "dialects/common/identity.h"
#include "dialects/common/mixed.h"
#include "dialects/vector/eval.h"
#include "kernels/kernel.h"

// Masks do not nest, so one global carries the mask to the op inside. No symbol can have this name.
static Attr mask_name(Interpreter *in) { return unit_attr(run_context(in)); }

Datum *vector_enclosing_mask(Interpreter *in, const Op *op) {
  return op_is(op_parent(op), &vector_mask) ? get_global(in, mask_name(in)) : NULL;
}

const uint8_t *vector_mask_lanes(Interpreter *in, Datum *mask) {
  if (mask && has_poison(in, mask)) undefined_behaviour(in, "uses poison as a mask");
  else if (mask) return elements(in, mask);
  return NULL;
}

static Datum *select_lanes(Interpreter *in, Datum *mask, Datum *chosen, Datum *other) {
  return mask && chosen ? apply_kernel(in, KERNEL_SELECT, chosen->element, DATUMS(mask, chosen, other)) : NULL;
}

EVAL(vector_mask, vector_mask) {
  Op *masked = op_body(step->op, 0)->first;
  Datum *mask = input(in, 0);
  Carried values = {0};
  if (!set_global(in, mask_name(in), mask) || !run_region(in, 0, (Datums){0}, &values)) return false;
  if (step->op->operand_count == 1 || values.count != 1) return give_results(in, &values);
  if (op_is(masked, &vector_transfer_read)) mask = vector_spread_mask(in, masked, mask);
  if (mask && !ints_equal(mask->shape, values.items[0]->shape)) return give_results(in, &values);
  return set_result(in, 0, select_lanes(in, mask, values.items[0], input(in, 1)));
}

static const OpDef *combiner_of(const Op *op) {
  return vector_combiner(attr_int(op_prop(op, "kind")), element_type(result_type(op, 0)));
}

// Combines the elements of `source` that `mask` selects onto `total`, whose dimensions are those listed in `kept`.
static Datum *reduce(Interpreter *in, const Op *op, Datum *source, Ints kept, Datum *mask, Datum *total) {
  Context *ctx = run_context(in);
  const OpDef *combiner = combiner_of(op);
  KernelCall call;
  if (!source || !(total = dense_copy(in, total))) return NULL;
  if (!combiner || !kernel_prepare(&call, ctx, &(KernelSpec){combiner->kernel, total->element, {total->element}})) {
    unsupported(in, "its kind does not suit '%T'", total->element);
    return NULL;
  }
  if (kept.count) {
    Ints order = {0};
    for (uint32_t dim = 0; dim < source->shape.count; dim++)
      if (!ints_contain(kept, dim)) PUSH(ctx, order, dim);
    PUSH_ALL(ctx, order, kept);
    if (!(source = view_transposed(in, source, order)) || (mask && !(mask = view_transposed(in, mask, order))))
      return NULL;
  }
  const uint8_t *active = vector_mask_lanes(in, mask), *poison = poison_mask(in, source);
  const char *next = elements(in, source);
  if ((mask && !active) || !spend_steps(in, source->count / 16)) return NULL;
  if (!active && !poison && total->count > 1) {
    for (int64_t i = 0; i < source->count; i += total->count)
      kernel_run(&call, total->data, &(KernelInputs){{total->data, next + i * source->size}}, total->count, NULL);
    return total;
  }
  for (int64_t i = 0, lane = 0; i < source->count; i++, lane = lane + 1 == total->count ? 0 : lane + 1) {
    if (active && !active[i]) continue;
    char *sum = total->data + lane * total->size;
    kernel_run_one(&call, sum, sum, next + i * source->size, NULL);
    if (poison && poison[i]) writable_poison(in, total)[lane] = 1;
  }
  return total;
}

EVAL(vector_reduction, vector_reduction, vector_multi_reduction) {
  Op *op = step->op;
  if (op->operand_count == 1 && !step->prepared)
    step->prepared = (void *)reduction_identity(run_context(in), combiner_of(op), result_type(op, 0));
  Datum *start = op->operand_count == 2 ? input(in, 1) : new_constant(in, step->prepared);
  Ints kept = op_is(op, &vector_reduction) ? (Ints){0} : vector_kept_dims(op);
  return set_result(in, 0, reduce(in, op, input(in, 0), kept, vector_enclosing_mask(in, op), start));
}

static Ints map_dims(Context *ctx, Attr map) {
  Ints dims = {0};
  for (uint32_t i = 0; i < map->count; i++) PUSH(ctx, dims, map->items[i]->number);
  return dims;
}

// The operands take the accumulator's type before they are multiplied.
EVAL(vector_contract, vector_contract) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  Type element = input(in, 2)->element;
  Attr maps = op_prop(op, "indexing_maps");
  Ints space = type_shape(vector_iteration_space(op)), kept = map_dims(ctx, maps->items[2]);
  Datum *factors[2];
  for (uint32_t side = 0; side < 2; side++) {
    Datum *factor = input(in, side);
    if (factor->element != element) factor = apply_kernel(in, KERNEL_CONVERT | KERNEL_SIGNED, element, DATUMS(factor));
    if (!(factors[side] = view_broadcast(in, factor, space, map_dims(ctx, maps->items[side])))) return false;
  }
  Datum *products = apply_kernel(in, KERNEL_MUL, element, DATUMS(factors[0], factors[1]));
  return set_result(in, 0, reduce(in, op, products, kept, vector_enclosing_mask(in, op), input(in, 2)));
}

EVAL(vector_outerproduct, vector_outerproduct) {
  Op *op = step->op;
  Type element = input(in, 0)->element;
  Ints shape = type_shape(result_type(op, 0));
  Datum *left = view_broadcast(in, input(in, 0), shape, INTS(0)),
        *right = view_broadcast(in, input(in, 1), shape, (Ints){0});
  Datum *start = op->operand_count == 3 ? input(in, 2) : NULL, *mask = vector_enclosing_mask(in, op), *total;
  if (!left || !right) return false;
  if (start && is_float(element) && attr_int(op->props[0]) == COMBINE_ADD) {
    total = apply_kernel(in, KERNEL_FMA, element, DATUMS(left, right, start));
  } else {
    total = apply_kernel(in, KERNEL_MUL, element, DATUMS(left, right));
    if (start && total) total = apply_kernel(in, combiner_of(op)->kernel, element, DATUMS(total, start));
  }
  return set_result(in, 0, mask && start ? select_lanes(in, mask, total, start) : total);
}

static Datum *layer_of(Interpreter *in, Datum *vector, uint32_t dim, int64_t index) {
  if (!vector) return NULL;
  Ints shape = {0}, strides = {0};
  for (uint32_t i = 0; i < vector->shape.count; i++) {
    if (i == dim) continue;
    PUSH(run_context(in), shape, vector->shape.items[i]);
    PUSH(run_context(in), strides, vector->strides.items[i]);
  }
  return view_strided(in, vector, vector->offset + index * vector->strides.items[dim], shape, strides);
}

// An inclusive scan starts from the first layer, and an exclusive one from the initial value.
EVAL(vector_scan, vector_scan) {
  Op *op = step->op;
  Datum *source = input(in, 0), *totals = new_array(in, source->element, source->shape);
  uint32_t dim = (uint32_t)attr_int(op_prop(op, "reduction_dim"));
  int64_t is_inclusive = attr_int(op_prop(op, "inclusive")), count = source->shape.items[dim];
  if (!copy_into(in, layer_of(in, totals, dim, 0), is_inclusive ? layer_of(in, source, dim, 0) : input(in, 1)))
    return false;
  for (int64_t i = 1; i < count; i++) {
    Temporaries scope = open_temporaries(in);
    Datums sides = DATUMS(layer_of(in, totals, dim, i - 1), layer_of(in, source, dim, i - 1 + is_inclusive));
    if (!copy_into(in, layer_of(in, totals, dim, i), apply_kernel(in, combiner_of(op)->kernel, source->element, sides)))
      return false;
    close_temporaries(in, scope);
  }
  return set_result(in, 0, totals) && set_result(in, 1, layer_of(in, totals, dim, count - 1));
}
