// The kernels could fold every op in every type. These fold just where mlir-opt does, so that the text is the same.
#include "index/math.h"
#include "index/ub.h"
#include "run/constant_fold.h"

static bool fold_poison(Folder *folder, Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (term_has_def(folder->constants[i], &ub_poison_term)) return fold_to_constant(folder, folder->constants[i]);
  return false;
}

// Whether `offset` plus some element of a float constant has its sign bit set.
static bool has_negative_element(Attr constant, double offset) {
  if (!term_is(constant, ATTR_FLOAT) && !term_is(constant, ATTR_DENSE)) return false;
  Type element = element_type(constant->type);
  for (uint32_t at = 0; at < constant->size; at += element_size(element)) {
    double value = float_to_double(element->variant, load_float_bits(element, (const char *)constant->data + at));
    if (__builtin_signbit(offset ? value + offset : value)) return true;
  }
  return false;
}

static bool fold_f32_or_f64(Folder *folder, Op *op) {
  uint32_t width = type_width(element_type(result_type(op, 0)));
  return fold_poison(folder, op) || ((width == 32 || width == 64) && fold_with_kernel(folder, op));
}

FOLD(math_in_any_type, math_absf, math_floor, math_ceil, math_copysign, math_absi, math_ctlz, math_cttz, math_ctpop,
     math_ipowi) {
  return fold_poison(folder, op) || fold_with_kernel(folder, op);
}

FOLD(math_in_host_types, math_trunc, math_round, math_roundeven, math_exp, math_exp2, math_expm1, math_sin, math_cos,
     math_tan, math_asin, math_acos, math_atan, math_sinh, math_cosh, math_tanh, math_asinh, math_acosh, math_atanh,
     math_erf, math_erfc, math_atan2, math_powf) {
  return fold_f32_or_f64(folder, op);
}

FOLD(math_within_domain, math_sqrt, math_log, math_log2, math_log10, math_log1p) {
  return !has_negative_element(folder->constants[0], op_is(op, &math_log1p)) && fold_f32_or_f64(folder, op);
}

FOLD(math_classify, math_isnan, math_isinf, math_isfinite, math_isnormal) {
  return (term_is(folder->constants[0], ATTR_FLOAT) || is_splat(folder->constants[0])) && fold_with_kernel(folder, op);
}
