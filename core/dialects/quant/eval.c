#include "run/eval.h"
#include "dialects/quant/quant.h"
#include "kernels/kernel.h"

// The scales or the zero points of a type, as `element`, laid out to broadcast against the blocks of an array.
static Datum *steps_of(Interpreter *in, Type type, bool wants_scales, Type element, Ints layout) {
  Datum *steps = new_array(in, float_type(run_context(in), FLOAT_F64), INTS(quant_step_count(type)));
  const QuantStep *step = quant_data(type)->steps;
  for (size_t i = 0; steps && i < quant_step_count(type); i++)
    ((double *)steps->data)[i] = wants_scales ? step[i].scale : (double)step[i].zero_point;
  return view_reshaped(in, apply_kernel(in, KERNEL_CONVERT, element, DATUMS(steps)), layout);
}

// Splits each axis of `shape` into the steps along it and the elements that share one. Gives both arrays' new shapes.
static bool split_axes(Interpreter *in, Type type, Ints shape, Ints *blocks, Ints *layout) {
  Context *ctx = run_context(in);
  Ints counts = quant_axis(type) == QUANT_SUB_CHANNEL ? term_ints(type->items[2]) : (Ints){0};
  for (uint32_t i = 0; i < shape.count; i++) {
    int64_t count = i < counts.count ? counts.items[i] : i == quant_axis(type) ? quant_step_count(type) : 1;
    PUSH_ALL(ctx, *blocks, INTS(count, counts.count || count == 1 ? shape.items[i] / count : 1));
    PUSH_ALL(ctx, *layout, INTS(count, 1));
  }
  return (shape_size(*blocks) == shape_size(shape) && shape_size(*layout) == quant_step_count(type)) ||
         undefined_behaviour(in, "has a shape that does not match the scales of '%T'", type);
}

// qcast rounds to the nearest step, ties to even.
EVAL(quant_convert, quant_qcast, quant_dcast) {
  bool quantizes = op_is(step->op, &quant_qcast);
  Type type = element_type(quantizes ? result_type(step->op, 0) : operand_type(step->op, 0));
  if (!is_uniform_quantized(type)) return unsupported(in, "'%T' has no scale", type);
  Type real = quant_expressed(type), storage = quant_storage(type);
  Ints shape = input(in, 0)->shape, blocks = {0}, layout = {0};
  if (!split_axes(in, type, shape, &blocks, &layout)) return false;
  Datum *scales = steps_of(in, type, true, real, layout), *zeros = steps_of(in, type, false, real, layout);
  Datum *x = view_reshaped(in, input(in, 0), blocks);
  if (quantizes) {
    x = apply_kernel(in, KERNEL_ADD, real, DATUMS(apply_kernel(in, KERNEL_DIV, real, DATUMS(x, scales)), zeros));
    x = apply_kernel(in, KERNEL_CONVERT_NEAREST | KERNEL_TOTAL, storage, DATUMS(x));
    x = apply_kernel(
        in, KERNEL_CLAMP, storage,
        DATUMS(x, new_int(in, storage, quant_data(type)->min), new_int(in, storage, quant_data(type)->max)));
  } else {
    x = apply_kernel(in, KERNEL_SUB, real, DATUMS(apply_kernel(in, KERNEL_CONVERT, real, DATUMS(x)), zeros));
    x = apply_kernel(in, KERNEL_MUL, real, DATUMS(x, scales));
  }
  return set_result(in, 0, view_reshaped(in, x, shape));
}

EVAL(quant_scast, quant_scast) {
  return set_result(in, 0,
                    apply_kernel(in, KERNEL_BITCAST, stored_element(result_type(step->op, 0)), DATUMS(input(in, 0))));
}
