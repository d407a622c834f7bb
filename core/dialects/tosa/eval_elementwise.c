// The elementwise ops that are more than one kernel.
#include "dialects/tosa/eval.h"

EVAL(tosa_clamp, tosa_clamp) {
  Datum *value = input(in, 0), *low = new_constant(in, op_prop(step->op, "min_val"));
  Datum *high = new_constant(in, op_prop(step->op, "max_val"));
  Type element = value->element;
  if (!is_float(element) || tosa_int_prop(step->op, "nan_mode") == TOSA_PROPAGATE)
    return set_result(in, 0, apply_kernel(in, KERNEL_CLAMP, element, DATUMS(value, low, high)));
  value = apply_kernel(in, KERNEL_MAX_NUM, element, DATUMS(value, low));
  return set_result(in, 0, apply_kernel(in, KERNEL_MIN_NUM, element, DATUMS(value, high)));
}

// Narrow integers saturate. For wider ones the specification leaves overflow open.
EVAL(tosa_negate, tosa_negate) {
  Type element = input(in, 0)->element, wide = int_type(run_context(in), 32);
  int64_t from, to;
  if (!tosa_read_zero_point(in, 1, &from) || !tosa_read_zero_point(in, 2, &to)) return false;
  if (is_float(element) || type_width(element) > 16)
    return set_result(in, 0, apply_kernel(in, KERNEL_NEG, element, DATUMS(input(in, 0))));
  TosaRange range = tosa_range(type_width(element), is_unsigned(element));
  Datum *value =
      apply_kernel(in, KERNEL_SUB, wide, DATUMS(new_int(in, wide, from + to), tosa_converted(in, input(in, 0), wide)));
  return tosa_give(
      in, step->op,
      apply_kernel(in, KERNEL_CLAMP, wide, DATUMS(value, new_int(in, wide, range.low), new_int(in, wide, range.high))));
}

// An integer op that is computed element by element, on operands that are broadcast to its result.
typedef struct {
  Interpreter *in;
  Datum *result;
  bool has_failed;
} Mapping;

static Mapping start_mapping(Interpreter *in, uint32_t width, Ints shape) {
  Datum *result = new_array(in, int_type(run_context(in), width), shape);
  return (Mapping){in, result, !result};
}

// The operand's elements as integers of `width` bits. Its poison goes to the result.
static const void *mapped_operand(Mapping *m, Datum *operand, uint32_t width, uint32_t signedness) {
  Type wide = int_type(run_context(m->in), width);
  if (m->has_failed) return NULL;
  if (operand->element != wide) operand = apply_kernel(m->in, KERNEL_CONVERT | signedness, wide, DATUMS(operand));
  operand = view_broadcast(m->in, operand, m->result->shape, (Ints){0});
  if ((m->has_failed = !operand)) return NULL;
  const uint8_t *poison = poison_mask(m->in, operand);
  uint8_t *spread = poison ? writable_poison(m->in, m->result) : NULL;
  for (size_t i = 0; poison && i < (size_t)operand->count; i++) spread[i] |= poison[i];
  return elements(m->in, operand);
}

static bool check_shift(Interpreter *in, int64_t shift) {
  return (shift >= 0 && shift < 64) || undefined_behaviour(in, "shifts by %D, which is not from 0 to 63", shift);
}

EVAL(tosa_mul, tosa_mul) {
  Type element = stored_element(result_type(step->op, 0));
  int64_t shift = 0;
  Ints sizes;
  if (!is_float(element) && (!tosa_read_zero_point(in, 2, &shift) || !check_shift(in, shift))) return false;
  if (!shift)
    return set_result(
        in, 0,
        apply_kernel(in, KERNEL_MUL, element,
                     DATUMS(tosa_converted(in, input(in, 0), element), tosa_converted(in, input(in, 1), element))));
  if (!tosa_expect_integers(in, element, 32) || !tosa_result_sizes(in, step->op, &sizes)) return false;
  Mapping m = start_mapping(in, 32, sizes);
  const int32_t *a = mapped_operand(&m, input(in, 0), 32, 0), *b = mapped_operand(&m, input(in, 1), 32, 0);
  if (m.has_failed) return false;
  int32_t *out = (int32_t *)m.result->data;
  for (size_t i = 0, count = m.result->count; i < count; i++) out[i] = (int32_t)tosa_scale(a[i], b[i], shift, false);
  return tosa_give(in, step->op, m.result);
}

// i8 picks one of 256 entries. Of i16, the top 9 bits pick among 513, and the rest interpolate to the next.
EVAL(tosa_table, tosa_table) {
  Datum *value = input(in, 0);
  Ints table;
  if (!tosa_expect_integers(in, value->element, 16) || !tosa_expect_integers(in, input(in, 1)->element, 32) ||
      !read_int_values(in, input(in, 1), &table))
    return false;
  bool interpolates = type_width(value->element) > 8;
  uint32_t size = interpolates ? 513 : 256;
  if (table.count != size)
    return undefined_behaviour(in, "requires a table of %d entries, but got %d", size, table.count);
  Mapping m = start_mapping(in, 32, value->shape);
  const int32_t *keys = mapped_operand(&m, value, 32, KERNEL_SIGNED);
  if (m.has_failed) return false;
  int32_t *out = (int32_t *)m.result->data;
  for (size_t i = 0, count = value->count; i < count; i++) {
    const int64_t *entry = table.items + (interpolates ? (keys[i] >> 7) + 256 : keys[i] + 128);
    out[i] = (int32_t)(interpolates ? entry[0] * 128 + (entry[1] - entry[0]) * (keys[i] & 127) : *entry);
  }
  return tosa_give(in, step->op, m.result);
}

static bool rounds_twice(const Op *op) { return tosa_int_prop(op, "rounding_mode") == TOSA_DOUBLE_ROUND; }

// In a block of lanes, an operand has rank 0 or the shape of the block.
EVAL(tosa_apply_scale, tosa_apply_scale) {
  Ints shape = {0};
  for (uint32_t i = 0; i < 3; i++)
    if (input(in, i)->shape.count) shape = input(in, i)->shape;
  Mapping m = start_mapping(in, 64, shape);
  const int64_t *values = mapped_operand(&m, input(in, 0), 64, KERNEL_SIGNED);
  const int32_t *multipliers = mapped_operand(&m, input(in, 1), 32, KERNEL_SIGNED);
  const int8_t *shifts = mapped_operand(&m, input(in, 2), 8, 0);
  if (m.has_failed) return false;
  int64_t *out = (int64_t *)m.result->data;
  bool twice = rounds_twice(step->op);
  for (size_t i = 0, count = m.result->count; i < count; i++) {
    if (!check_shift(in, shifts[i])) return false;
    out[i] = tosa_scale(values[i], multipliers[i], shifts[i], twice);
  }
  return tosa_give(in, step->op, m.result);
}

// rescale's flags, not its types, say which integers are unsigned.
static bool read_flagged_zero_point(Interpreter *in, uint32_t index, bool is_unsigned, int64_t *value) {
  uint32_t width = type_width(input(in, index)->element);
  if (!tosa_read_zero_point(in, index, value)) return false;
  *value = is_unsigned ? (int64_t)zero_extend(*value, width) : sign_extend(*value, width);
  return true;
}

EVAL(tosa_rescale, tosa_rescale) {
  Op *op = step->op;
  Type from = input(in, 0)->element, to = stored_element(result_type(op, 0));
  bool from_unsigned = tosa_int_prop(op, "input_unsigned"), to_unsigned = tosa_int_prop(op, "output_unsigned");
  Ints sizes, multipliers, shifts;
  int64_t from_zero, to_zero;
  if (!tosa_expect_integers(in, from, 48) || !tosa_expect_integers(in, to, 32) || !tosa_result_sizes(in, op, &sizes) ||
      !read_int_values(in, input(in, 1), &multipliers) || !read_int_values(in, input(in, 2), &shifts) ||
      !read_flagged_zero_point(in, 3, from_unsigned, &from_zero) ||
      !read_flagged_zero_point(in, 4, to_unsigned, &to_zero))
    return false;
  for (uint32_t c = 0; c < shifts.count; c++)
    if (!check_shift(in, shifts.items[c])) return false;
  bool is_wide = type_width(from) + from_unsigned > 32, twice = rounds_twice(op) && tosa_int_prop(op, "scale32");
  Mapping m = start_mapping(in, 32, sizes);
  const void *values =
      mapped_operand(&m, input(in, 0), is_wide ? 64 : 32, from_unsigned ? KERNEL_UNSIGNED : KERNEL_SIGNED);
  if (m.has_failed) return false;
  int32_t *out = (int32_t *)m.result->data;
  TosaRange range = tosa_range(type_width(to), to_unsigned);
  range.low -= to_zero, range.high -= to_zero;
  for (size_t i = 0, c = 0, count = m.result->count; i < count; i++, c = c + 1 == shifts.count ? 0 : c + 1) {
    int64_t value = (is_wide ? ((const int64_t *)values)[i] : ((const int32_t *)values)[i]) - from_zero;
    out[i] = (int32_t)(tosa_clip(tosa_scale(value, multipliers.items[c], shifts.items[c], twice), range) + to_zero);
  }
  return tosa_give(in, op, m.result);
}
