// Conversions that no kernel makes: between widths bit for bit, and to and from quantized types.
#include "dialects/stablehlo/eval.h"
#include "dialects/stablehlo/hooks.h"
#include "run/constant_fold.h"

Datum *hlo_converted(Interpreter *in, Datum *array, Type element) {
  if (!array || array->element == stored_element(element)) return array;
  return apply_kernel(in, KERNEL_CONVERT | KERNEL_TOTAL, stored_element(element), DATUMS(array));
}

// For elements that do not fill their bytes. The first narrow element is the lowest part of a wide one.
static void repack_bits(Datum *out, const Datum *array, const char *bytes) {
  uint32_t from = type_width(array->element), to = type_width(out->element), narrow = MIN(from, to);
  memset(out->data, 0, (size_t)out->count * out->size);
  for (uint64_t bit = 0; bit < (uint64_t)array->count * from; bit += narrow) {
    uint64_t source = 0, target = 0;
    char *stored = out->data + bit / to * out->size;
    memcpy(&source, bytes + bit / from * array->size, array->size);
    memcpy(&target, stored, out->size);
    target |= zero_extend(source >> bit % from, narrow) << bit % to;
    memcpy(stored, &target, out->size);
    if ((bit + narrow) % to == 0) normalize_element(out->element, stored);
  }
}

static uint32_t part_width(Type element) { return type_width(is_complex(element) ? element->type : element); }

EVAL(hlo_bitcast, stablehlo_bitcast_convert) {
  Datum *array = input(in, 0);
  Type element = stored_element(result_type(step->op, 0));
  if (element == array->element) return set_result(in, 0, array);
  if (part_width(element) == part_width(array->element))
    return set_result(in, 0, apply_kernel(in, KERNEL_BITCAST, element, DATUMS(array)));
  Ints shape = ints_copy(run_context(in), array->shape);
  uint32_t from = part_width(array->element), to = part_width(element);
  if (from > to) PUSH(run_context(in), shape, from / to);
  else if (!shape.count || shape.items[--shape.count] != to / from)
    return undefined_behaviour(in, "has operands whose sizes do not fit");
  Datum *out = new_array(in, element, shape);
  const char *bytes = out ? elements(in, array) : NULL;
  if (!bytes) return out && set_result(in, 0, out);
  if (MIN(from, to) >= 8) memcpy(out->data, bytes, (size_t)out->count * out->size);
  else repack_bits(out, array, bytes);
  return set_result(in, 0, inherit_poison(in, out, DATUMS(array)));
}

// The scales or zero points of a quantized type as floats, placed so that they broadcast against `shape`.
static Datum *quant_steps(Interpreter *in, Type element, Ints shape, bool are_scales) {
  Datum *steps = new_array(in, float_type(run_context(in), FLOAT_F64), INTS(quant_step_count(element)));
  for (int64_t i = 0; steps && i < steps->count; i++) {
    QuantStep step = quant_data(element)->steps[i];
    ((double *)steps->data)[i] = are_scales ? step.scale : (double)step.zero_point;
  }
  if (quant_axis(element) < 0) return view_reshaped(in, steps, (Ints){0});
  return view_broadcast(in, steps, shape, INTS(quant_axis(element)));
}

static Datum *compute(Interpreter *in, Kernel kernel, Type element, Datum *left, Datum *right) {
  return apply_kernel(in, kernel | KERNEL_TOTAL, element,
                      DATUMS(hlo_converted(in, left, element), hlo_converted(in, right, element)));
}

Datum *hlo_dequantized(Interpreter *in, Datum *array, Type element) {
  if (!array || !is_quantized(element)) return array;
  Datum *centred = compute(in, KERNEL_SUB, float_type(run_context(in), FLOAT_F64), array,
                           quant_steps(in, element, array->shape, false));
  return compute(in, KERNEL_MUL, quant_expressed(element), centred, quant_steps(in, element, array->shape, true));
}

Datum *hlo_quantized(Interpreter *in, Datum *array, Type element) {
  if (!array || !is_quantized(element)) return hlo_converted(in, array, element);
  Type real = quant_expressed(element), wide = float_type(run_context(in), FLOAT_F64);
  Datum *scaled = compute(in, KERNEL_DIV, real, array, quant_steps(in, element, array->shape, true));
  Datum *shifted = compute(in, KERNEL_ADD, real, scaled, quant_steps(in, element, array->shape, false));
  Datum *floored = compute(in, KERNEL_MAX, wide, shifted, new_float(in, wide, (double)quant_data(element)->min));
  Datum *clamped = compute(in, KERNEL_MIN, wide, floored, new_float(in, wide, (double)quant_data(element)->max));
  return apply_kernel(in, KERNEL_CONVERT_NEAREST | KERNEL_TOTAL, quant_storage(element), DATUMS(clamped));
}

EVAL(hlo_requantize, stablehlo_uniform_quantize, stablehlo_uniform_dequantize) {
  return hlo_set_real_result(in, step, 0, hlo_real_input(in, step, 0));
}

// An elementwise op on quantized tensors computes on the floats that they stand for.
bool hlo_evaluate_quantized(Interpreter *in, Step *step) {
  KernelSpec spec = op_kernel_spec(step->op, 0);
  Datums operands = {0};
  spec.result = hlo_expressed_type(spec.result);
  for (uint32_t i = 0; i < step->op->operand_count; i++) PUSH(run_context(in), operands, hlo_real_input(in, step, i));
  return hlo_set_real_result(in, step, 0, apply_kernel_spec(in, spec, operands));
}
