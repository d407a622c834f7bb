// Assertions: the check ops, and the custom calls that stand for them.
#include "dialects/stablehlo/eval.h"
#include "index/check.h"

#include <math.h>

typedef struct {
  double tolerance;
  bool counts_ulps;
  uint64_t fewest_ulps, most_ulps;
} Closeness;

// How many steps from one float to the next lead from a to b.
static uint64_t ulps_between(FloatKind kind, uint64_t a, uint64_t b) {
  uint64_t sign =
      float_unpack(kind, a).negative != float_unpack(kind, b).negative ? 1ull << (float_formats[kind].width - 1) : 0;
  return sign ? (a & ~sign) + (b & ~sign) : MAX(a, b) - MIN(a, b);
}

// Two NaNs agree, and so do the two zeros.
static bool parts_agree(Type part, const char *left, const char *right, Closeness closeness) {
  if (!is_float(part)) return bytes_equal(left, right, element_size(part));
  uint128 a = load_float_bits(part, left), b = load_float_bits(part, right);
  if (a == b && !closeness.fewest_ulps) return true;
  double x = float_to_double(part->variant, a), y = float_to_double(part->variant, b);
  bool is_same = x == y || (isnan(x) && isnan(y));
  if (!closeness.counts_ulps) return is_same || fabs(x - y) <= closeness.tolerance;
  uint64_t ulps = is_same                      ? 0
                  : isfinite(x) && isfinite(y) ? ulps_between(part->variant, (uint64_t)a, (uint64_t)b)
                                               : UINT64_MAX;
  return ulps >= closeness.fewest_ulps && ulps <= closeness.most_ulps;
}

// Gives the first element that differs, or the count if none does.
static bool find_difference(Interpreter *in, Datum **actual, Datum **expected, Closeness closeness, int64_t *index) {
  if (!(*actual = hlo_dense(in, *actual)) || !(*expected = hlo_dense(in, *expected))) return false;
  const Datum *a = *actual, *b = *expected;
  if (a->element != b->element || !ints_equal(a->shape, b->shape))
    return assertion_failed(in, "compares tensors of different types or shapes");
  if (has_poison(in, *actual) || has_poison(in, *expected)) return undefined_behaviour(in, "compares poison");
  Type part = is_complex(a->element) ? a->element->type : a->element;
  size_t at = 0, size = (size_t)a->count * a->size, part_size = element_size(part);
  while (at < size && parts_agree(part, a->data + at, b->data + at, closeness)) at += part_size;
  *index = at / a->size;
  return true;
}

static bool expect_agreement(Interpreter *in, Datum *actual, Datum *expected, Closeness closeness) {
  Context *ctx = run_context(in);
  int64_t index;
  return find_difference(in, &actual, &expected, closeness, &index) &&
         (index == actual->count ||
          assertion_failed(in, "found %T at element %D, but expected %T",
                           element_attr(ctx, actual->element, actual->data + index * actual->size), index,
                           element_attr(ctx, actual->element, expected->data + index * actual->size)));
}

EVAL(check_expect, check_expect_eq, check_expect_eq_const, check_expect_almost_eq, check_expect_almost_eq_const,
     check_expect_close) {
  const Op *op = step->op;
  Attr tolerance = op_prop(op, "tolerance"), value = op_prop(op, "value");
  Closeness closeness = {tolerance ? attr_double(tolerance) : 0, op_is(op, &check_expect_close)};
  if (closeness.counts_ulps) {
    closeness.fewest_ulps = (uint64_t)hlo_int(op, "min_ulp_difference");
    closeness.most_ulps = (uint64_t)hlo_int(op, "max_ulp_difference");
  }
  return expect_agreement(in, input(in, 0), value ? new_constant(in, value) : input(in, 1), closeness);
}

static bool has_tensor_operands(const Op *op, uint32_t count) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!is_tensor(operand_type(op, i))) return false;
  return op->operand_count == count;
}

// These only tell a compiler where to keep a tensor.
static bool is_annotation(const Op *op, Str target) {
  return (str_is(target, "Sharding") || str_is(target, "LayoutConstraint") ||
          str_is(target, "annotate_device_placement")) &&
         terms_equal(op_operand_types(op), op_result_types(op));
}

EVAL(hlo_custom_call, stablehlo_custom_call) {
  static const struct {
    const char *target;
    Closeness closeness;
  } assertions[] = {
      {"check.expect_eq"},
      {"check.expect_almost_eq", {.tolerance = 0.001}},
      {"check.expect_close", {.counts_ulps = true, .most_ulps = 3}},
  };
  const Op *op = step->op;
  Str target = term_text(op->props[0]);
  for (uint32_t i = 0; i < COUNT_OF(assertions); i++)
    if (str_is(target, assertions[i].target) && has_tensor_operands(op, 2) && !op->result_count)
      return expect_agreement(in, input(in, 0), input(in, 1), assertions[i].closeness);
  Type truth = scalar_tensor_type(run_context(in), int_type(run_context(in), 1));
  int64_t found;
  if (str_is(target, "check.eq") && has_tensor_operands(op, 2) && terms_equal(op_result_types(op), TERMS(truth))) {
    Datum *actual = input(in, 0), *expected = input(in, 1);
    return find_difference(in, &actual, &expected, (Closeness){.tolerance = 0.0001}, &found) &&
           set_result(in, 0, new_int(in, truth, found == actual->count));
  }
  if (str_is(target, "shape_assertion") && op->operand_count && operand_type(op, 0) == truth && !op->result_count)
    return input_int(in, 0, &found) &&
           (found || assertion_failed(in, "%S", term_text(op_attribute(op, "error_message"))));
  return is_annotation(op, target) ? set_results(in, all_inputs(in))
                                   : unsupported(in, "passlab has no routine '%S'", target);
}
