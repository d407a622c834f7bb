#include "dialects/quant/quant.h"
#include "ir/fold.h"

static bool accepts_quantized(Term term) { return is_quantized(term); }

static const NamedConstraint constraints[] = {
    {"quantized", "a quantized type", accepts_quantized},
    {"quantized_values", "quantized|tensor<quantized>"},
    {"real_values", "float|tensor<float>"},
    {"stored_values", "quantized|signless|tensor<quantized|signless>"},
    {0},
};

DIALECT(quant, "Integers that stand for real numbers, and casts to and from them.", .constraints = constraints);

// Whether a tensor has the axes that its element type gives scales for.
static bool verify_axes(Op *op, Type container) {
  Type type = element_type(container);
  int64_t axis = quant_axis(type);
  Ints shape = type_shape(container);
  if (axis == QUANT_PER_TENSOR) return true;
  if (!is_tensor(container)) return op_error(op, "scalar types may not use per-axis or sub-channel quantization");
  if (axis >= 0) {
    if (!is_ranked(container)) return true;
    if (axis >= shape.count) return op_error(op, "quantized dimension must be less than tensor rank");
    return dims_compatible(shape.items[axis], quant_step_count(type)) ||
           op_error(op, "quantized dimension size does not match number of scales");
  }
  if (!is_ranked(container)) return op_error(op, "tensor containing the sub-channel quantized type must be ranked");
  Ints blocks = term_ints(type->items[1]), scales = term_ints(type->items[2]);
  Ints wanted = {TEMP(op_context(op), int64_t, shape.count), shape.count};
  for (uint32_t i = 0; i < shape.count; i++) {
    if (!shape.items[i])
      return op_error(op, "tensor dimension size of zero is not allowed with sub-channel quantization");
    wanted.items[i] = 1;
  }
  for (uint32_t i = 0; i < blocks.count; i += 2) {
    if (blocks.items[i] >= shape.count) return op_error(op, "quantized dimension must be less than tensor rank");
    int64_t size = shape.items[blocks.items[i]], block = blocks.items[i + 1];
    if (size != DYNAMIC && size % block)
      return op_error(op, "tensor dimension size %D must be divisible by the block size %D", size, block);
    wanted.items[blocks.items[i]] = size == DYNAMIC ? DYNAMIC : size / block;
  }
  return shapes_compatible(wanted, scales) || op_error(op, "the scales must have one entry for each block");
}

static bool verify_cast(Op *op) {
  Type from = operand_type(op, 0), to = result_type(op, 0);
  if (is_tensor(from) != is_tensor(to) || is_ranked(from) != is_ranked(to) ||
      !ints_equal(type_shape(from), type_shape(to)))
    return op_error(op, "failed to verify that input and result are both scalars or both tensors with matching shape");
  bool from_quantized = is_quantized(element_type(from));
  if (from_quantized == is_quantized(element_type(to)))
    return op_error(op, "failed to verify that input must be integer and result must be quantized, or vice versa");
  Type container = from_quantized ? from : to, quantized = element_type(container);
  Type plain = element_type(from_quantized ? to : from), storage = quant_storage(quantized);
  if (is_float(plain) && plain != quant_expressed(quantized))
    return op_error(op, "expressed type in quantized type expected to match float type");
  if (!is_float(plain) && (!storage || type_width(storage) != type_width(plain)))
    return op_error(op, "storage type in quantized type expected to match integer type");
  return verify_axes(op, container);
}

#define QUANT_CAST(from, to)                                                                                           \
  .signature = "input: " from " -> result: " to, .format = " $input%attrs : %type(input) to %type(result)",            \
  .traits = PURE, .verify = verify_cast

OP(quant, qcast, "Rounds real numbers to a quantized type.", QUANT_CAST("real_values", "quantized_values"));
OP(quant, dcast, "The real numbers that quantized values stand for.", QUANT_CAST("quantized_values", "real_values"));
OP(quant, scast, "Converts between a quantized type and its stored integers.",
   QUANT_CAST("stored_values", "stored_values"));

// dcast(qcast(x)) rounds x, so it stays; the other two round trips change nothing.
FOLD(quant_round_trip, quant_qcast, quant_scast) {
  Op *inverse = defined_by(operand(op, 0), op_is(op, &quant_qcast) ? &quant_dcast : &quant_scast);
  return inverse && operand_type(inverse, 0) == result_type(op, 0) && fold_to_value(folder, operand(inverse, 0));
}
