// Running linalg: the ops that are not loop nests, and the choice between all of them.
#include "dialects/linalg/eval.h"
#include "dialects/common/mixed.h"

// The shape that whole tiles cover. False, after reporting, if the operands' sizes do not fit together.
static bool find_covered_shape(Interpreter *in, const Op *op, const Datum *plain, const Datum *packed, Ints *covered) {
  Context *ctx = op_context(op);
  Packing packing = linalg_packing(op);
  Ints tiles;
  if (!input_mixed(in, packing.tiles, op_span(op, "inner_tiles"), &tiles)) return false;
  *covered = ints_copy(ctx, plain->shape);
  for (uint32_t i = 0; i < tiles.count; i++) {
    if (tiles.items[i] <= 0) return undefined_behaviour(in, "has a tile of size %D", tiles.items[i]);
    int64_t *size = &covered->items[packing.tiled_dims.items[i]];
    *size = static_mul(ceil_div(*size, tiles.items[i]), tiles.items[i]);
  }
  Ints wanted = linalg_packed_shape(ctx, &packing, plain->shape, tiles);
  return ints_equal(wanted, packed->shape) ||
         undefined_behaviour(in, "needs a packed '%T', but has '%T'", with_shape(ctx, packing.packed, wanted),
                             with_shape(ctx, packing.packed, packed->shape));
}

// An array of the covered shape, seen in the packed shape.
static Datum *view_tiles(Interpreter *in, const Op *op, Datum *whole, Ints packed) {
  if (!whole) return NULL;
  Packing packing = linalg_packing(op);
  uint32_t rank = whole->shape.count;
  Ints outer = ints_copy(op_context(op), whole->strides), strides = ints_copy(op_context(op), packed);
  for (uint32_t i = 0; i < packing.tiled_dims.count; i++) {
    strides.items[rank + i] = outer.items[packing.tiled_dims.items[i]];
    outer.items[packing.tiled_dims.items[i]] *= packed.items[rank + i];
  }
  for (uint32_t i = 0; i < rank; i++) strides.items[i] = outer.items[packing.outer_order.items[i]];
  return view_strided(in, whole, whole->offset, packed, strides);
}

static Datum *view_leading(Interpreter *in, Datum *whole, Ints sizes) {
  return view_slice(in, whole, ints_filled(run_context(in), sizes.count, 0), sizes, (Ints){0});
}

static bool run_packing(Interpreter *in, const Op *op) {
  bool packs = op_is(op, &linalg_pack);
  Datum *plain = input(in, !packs), *packed = input(in, packs);
  Ints covered;
  if (plain->element != packed->element) return unsupported(in, "its operands have different element types");
  if (!find_covered_shape(in, op, plain, packed, &covered)) return false;
  if (packs && ints_equal(covered, plain->shape)) return set_result(in, 0, view_tiles(in, op, plain, packed->shape));
  Datum *whole = new_array(in, plain->element, covered);
  if (!packs)
    return copy_into(in, view_tiles(in, op, whole, packed->shape), packed) &&
           set_result(in, 0, view_leading(in, whole, plain->shape));
  Datum *padding = input_named(in, "padding_value");
  if (!padding) return undefined_behaviour(in, "has a partial tile but no padding value");
  return copy_into(in, whole, padding) && copy_into(in, view_leading(in, whole, plain->shape), plain) &&
         set_result(in, 0, view_tiles(in, op, whole, packed->shape));
}

// Reduces along `axis`, which stays with size 1. A line that holds poison gives poison.
static Datum *reduce_lines(Interpreter *in, Kernel kernel, double initial, Datum *source, int64_t axis) {
  if (!source) return NULL;
  Context *ctx = run_context(in);
  Type type = source->element, mask_type = int_type(ctx, 1);
  Ints shape = ints_copy(ctx, source->shape);
  shape.items[axis] = 1;
  Datum *totals = dense_copy(in, new_splat(in, type, shape, float_attr(ctx, type, initial)->data));
  KernelCall combine, either;
  if (!totals || !kernel_prepare(&combine, ctx, &(KernelSpec){kernel, type, {type}}) ||
      !kernel_prepare(&either, ctx, &(KernelSpec){KERNEL_OR, mask_type, {mask_type}}))
    return NULL;
  reduce_axes(&combine, totals->data, elements(in, source), source->shape, INTS(axis), false);
  const uint8_t *poison = poison_mask(in, source);
  if (poison) reduce_axes(&either, writable_poison(in, totals), poison, source->shape, INTS(axis), true);
  return totals;
}

static bool run_softmax(Interpreter *in, const Op *op) {
  Datum *source = input(in, 0), *target = input(in, 1);
  Type type = source->element;
  int64_t axis = attr_int(op->props[0]);
  if (!is_float(type)) return unsupported(in, "its elements are not floats");
  if (!ints_equal(source->shape, target->shape)) return undefined_behaviour(in, "has operands of different shapes");
  if (source->kind == DATUM_MEMREF) source = dense_copy(in, source);
  Datum *largest = reduce_lines(in, KERNEL_MAX_NUM, -__builtin_inf(), source, axis);
  Datum *powers =
      apply_kernel(in, KERNEL_EXP, type, DATUMS(apply_kernel(in, KERNEL_SUB, type, DATUMS(source, largest))));
  Datum *shares = apply_kernel(in, KERNEL_DIV, type, DATUMS(powers, reduce_lines(in, KERNEL_ADD, 0, powers, axis)));
  return op->result_count ? set_result(in, 0, shares) : copy_into(in, target, shares);
}

EVAL(linalg_op, linalg_all) {
  const Op *op = step->op;
  if (linalg_is_structured(op)) return linalg_run_structured(in, step);
  if (op_is(op, &linalg_index)) return set_result(in, 0, extra_argument(in, (uint32_t)attr_int(op->props[0])));
  if (op_is(op, &linalg_pack) || op_is(op, &linalg_unpack)) return run_packing(in, op);
  if (op_is(op, &linalg_softmax)) return run_softmax(in, op);
  return op_is(op, &linalg_yield) || linalg_run_winograd(in, op);
}
