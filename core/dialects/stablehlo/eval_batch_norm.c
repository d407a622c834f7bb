// Batch normalization, from elementwise kernels and sums.
#include "dialects/stablehlo/eval.h"

typedef struct {
  Interpreter *in;
  const Step *step;
  Type element;
  Ints shape;
  int64_t axis;
} Norm;

static Datum *compute(const Norm *n, Kernel kernel, Datum *left, Datum *right) {
  return apply_kernel(n->in, kernel, n->element, DATUMS(left, right));
}

static Datum *norm_input(const Norm *n, uint32_t index) {
  return hlo_converted(n->in, hlo_real_input(n->in, n->step, index), n->element);
}

// Combines each element with the value for its feature.
static Datum *by_feature(const Norm *n, Kernel kernel, Datum *array, Datum *features) {
  return compute(n, kernel, array, view_broadcast(n->in, features, n->shape, INTS(n->axis)));
}

static Datum *feature_sums(const Norm *n, Datum *array) {
  Context *ctx = run_context(n->in);
  Datum *sums = hlo_filled(n->in, new_float(n->in, n->element, 0), SLICE(n->shape, n->axis, 1));
  Ints others = hlo_dims_last(ctx, n->shape.count, INTS(n->axis));
  KernelCall add;
  if (!array || !sums || !kernel_prepare(&add, ctx, &(KernelSpec){KERNEL_ADD, n->element, {n->element}})) return NULL;
  reduce_axes(&add, sums->data, elements(n->in, array), n->shape, SLICE(others, 0, others.count - 1), true);
  return inherit_poison(n->in, sums, DATUMS(array));
}

static Datum *averaged(const Norm *n, Datum *sums) {
  int64_t each = input(n->in, 0)->count / MAX(n->shape.items[n->axis], 1);
  return compute(n, KERNEL_DIV, sums, new_float(n->in, n->element, (double)each));
}

static Datum *deviation_of(const Norm *n, Datum *variance) {
  Datum *epsilon = new_float(n->in, n->element, attr_double(op_prop(n->step->op, "epsilon")));
  return apply_kernel(n->in, KERNEL_SQRT, n->element, DATUMS(compute(n, KERNEL_ADD, variance, epsilon)));
}

static bool start_norm(Interpreter *in, const Step *step, Norm *n) {
  *n = (Norm){in, step, hlo_expressed_type(element_type(operand_type(step->op, 0))),
              .axis = hlo_int(step->op, "feature_index")};
  if (type_width(n->element) < 32) n->element = float_type(run_context(in), FLOAT_F32);
  return hlo_result_shape(in, step, NO_SIZES, &n->shape);
}

EVAL(hlo_batch_norm, stablehlo_batch_norm_inference, stablehlo_batch_norm_training) {
  Norm n;
  if (!start_norm(in, step, &n)) return false;
  bool trains = op_is(step->op, &stablehlo_batch_norm_training);
  Datum *array = norm_input(&n, 0), *mean = trains ? averaged(&n, feature_sums(&n, array)) : norm_input(&n, 3);
  Datum *centred = by_feature(&n, KERNEL_SUB, array, mean);
  Datum *variance =
      trains ? averaged(&n, feature_sums(&n, compute(&n, KERNEL_MUL, centred, centred))) : norm_input(&n, 4);
  Datum *normal = by_feature(&n, KERNEL_DIV, centred, deviation_of(&n, variance));
  Datum *scaled = by_feature(&n, KERNEL_MUL, normal, norm_input(&n, 1));
  return hlo_set_real_result(in, step, 0, by_feature(&n, KERNEL_ADD, scaled, norm_input(&n, 2))) &&
         (!trains || (hlo_set_real_result(in, step, 1, mean) && hlo_set_real_result(in, step, 2, variance)));
}

// With x the normalized operand and g the gradient: scale / deviation * (g - mean(g) - x * mean(g * x)).
EVAL(hlo_batch_norm_grad, stablehlo_batch_norm_grad) {
  Norm n;
  if (!start_norm(in, step, &n)) return false;
  Datum *gradient = norm_input(&n, 4), *deviation = deviation_of(&n, norm_input(&n, 3));
  Datum *normal =
      by_feature(&n, KERNEL_DIV, by_feature(&n, KERNEL_SUB, norm_input(&n, 0), norm_input(&n, 2)), deviation);
  Datum *of_offset = feature_sums(&n, gradient),
        *of_scale = feature_sums(&n, compute(&n, KERNEL_MUL, gradient, normal));
  Datum *rest = compute(&n, KERNEL_SUB, by_feature(&n, KERNEL_SUB, gradient, averaged(&n, of_offset)),
                        by_feature(&n, KERNEL_MUL, normal, averaged(&n, of_scale)));
  Datum *of_operand = by_feature(&n, KERNEL_MUL, rest, compute(&n, KERNEL_DIV, norm_input(&n, 1), deviation));
  return hlo_set_real_result(in, step, 0, of_operand) && hlo_set_real_result(in, step, 1, of_scale) &&
         hlo_set_real_result(in, step, 2, of_offset);
}
