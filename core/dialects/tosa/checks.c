// What TOSA's ops require of their element types, attributes and regions. Sizes are the shape rules' business.
#include "dialects/tosa/hooks.h"
#include "ir/verifier.h"

bool tosa_verify(Op *op) {
  const TosaRules *rules = op->info->def->data;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (is_tosa_shape(operand_type(op, i)) && !is_tosa_shape_op(defining_op(operand(op, i))))
      return op_error(op, "shape operand is not compile time resolvable");
  if (rules->check && !rules->check(op)) return false;
  const char *fault = rules->shapes ? tosa_shape_fault(op) : NULL;
  return !fault || op_error(op, "%s", fault);
}

static Type operand_element(const Op *op, uint32_t index) { return tosa_element(operand(op, index)); }
static Type result_element(const Op *op) { return tosa_element(result(op, 0)); }

static bool same_elements(Op *op, Type a, Type b) {
  return a == b || op_error(op, "requires the same element type, but got '%T' and '%T'", a, b);
}

static bool gives_elements_of(Op *op, uint32_t index) {
  return same_elements(op, element_type(operand_type(op, index)), element_type(result_type(op, 0)));
}

// Only i8 has zero points other than 0, and in rescale unsigned i16.
static bool check_zero_point(Op *op, uint32_t index, Type element, bool is_unsigned_16) {
  int64_t value;
  Type given = operand_element(op, index);
  // rescale's flags say what is unsigned.
  if (op_is(op, &tosa_rescale) ? !is_integer(given) || type_width(given) != type_width(element) : given != element)
    return op_error(op, "requires the zero point of '%T' to have that type, but got '%T'", element, given);
  if (!tosa_constant_scalar(operand(op, index), &value) || !value) return true;
  if (is_integer(element) && type_width(element) == 8) return true;
  if (is_unsigned_16) return (uint16_t)value == 32768 || op_error(op, "zero point of unsigned i16 must be 0 or 32768");
  return op_error(op, "zero point must be zero for non-int8 integer types");
}

static bool check_zero_points(Op *op, uint32_t first, Type element, Type other) {
  return check_zero_point(op, first, element, false) && check_zero_point(op, first + 1, other, false);
}

static bool at_least(Op *op, const char *name, int64_t least) {
  Ints values = tosa_ints_prop(op, name);
  for (uint32_t i = 0; i < values.count; i++)
    if (values.items[i] < least)
      return op_error(op, "expect all %s values to be >= %D, got %D", name, least, values.items[i]);
  return true;
}

static bool is_fp8(Type type) { return is_float_kind(type, FLOAT_F8E5M2) || is_float_kind(type, FLOAT_F8E4M3FN); }

static bool check_accumulator(Op *op, bool is_pool) {
  Type input = operand_element(op, 0), accumulator = op_prop(op, "acc_type");
  bool is_half = is_float_kind(accumulator, FLOAT_F16), is_single = is_float_kind(accumulator, FLOAT_F32), fits = true;
  if (is_integer(input) && (is_pool || type_width(input) == 8)) fits = is_int(accumulator, 32);
  else if (is_integer(input) && type_width(input) == 16) fits = is_int(accumulator, 48);
  else if (is_fp8(input)) fits = is_pool || is_half;
  else if (is_float_kind(input, FLOAT_F16)) fits = is_half || is_single;
  else if (is_float_kind(input, FLOAT_BF16) || is_float_kind(input, FLOAT_F32)) fits = is_single;
  return fits || op_error(op, "cannot accumulate '%T' in '%T'", input, accumulator);
}

static bool check_window(Op *op) {
  if (!at_least(op, "kernel", 1) || !at_least(op, "stride", 1) || !at_least(op, "pad", 0)) return false;
  Ints kernel = tosa_ints_prop(op, "kernel"), pad = tosa_ints_prop(op, "pad");
  for (uint32_t i = 0; i < pad.count; i++)
    if (pad.items[i] >= kernel.items[i / 2])
      return op_error(op, "expected padding %D to be less than the kernel size %D", pad.items[i], kernel.items[i / 2]);
  return true;
}

bool tosa_check_pool(Op *op) { return tosa_check_moved(op) && check_window(op); }

bool tosa_check_average(Op *op) {
  return check_window(op) && check_accumulator(op, true) &&
         check_zero_points(op, 1, operand_element(op, 0), result_element(op));
}

bool tosa_check_convolution(Op *op) {
  Type input = operand_element(op, 0), weight = operand_element(op, 1), bias = operand_element(op, 2);
  if (is_float(bias) && is_float(result_element(op)) && !same_elements(op, bias, result_element(op))) return false;
  if ((is_fp8(input) || is_fp8(weight) || is_float(input) != is_float(weight)) && !same_elements(op, input, weight))
    return false;
  return check_zero_points(op, 3, input, weight) && check_accumulator(op, false) && at_least(op, "pad", 0) &&
         at_least(op, "stride", 1) && at_least(op, "dilation", 1);
}

bool tosa_check_matmul(Op *op) {
  Type a = element_type(operand_type(op, 0)), b = element_type(operand_type(op, 1));
  if (is_uniform_quantized(a) != is_uniform_quantized(b) ||
      (is_uniform_quantized(a) && type_width(quant_storage(a)) != type_width(quant_storage(b))))
    return op_error(op, "expect operands to be both not quantized, or quantized to one width, got '%T' and '%T'", a, b);
  return check_zero_points(op, 2, stored_type(a), stored_type(b));
}

bool tosa_check_scaled_matmul(Op *op) { return same_elements(op, operand_element(op, 0), operand_element(op, 2)); }

bool tosa_check_argmax(Op *op) {
  return is_integer(element_type(result_type(op, 0))) || op_error(op, "result tensor is not of integer type");
}

bool tosa_check_clamp(Op *op) {
  Attr low = op_prop(op, "min_val"), high = op_prop(op, "max_val");
  Type element = operand_element(op, 0);
  if (low->type != element || high->type != element)
    return op_error(op, "min/max attributes types are incompatible with input/output element types");
  bool is_ordered = is_float(element)        ? attr_double(low) <= attr_double(high)
                    : stores_signed(element) ? attr_int(low) <= attr_int(high)
                                             : (uint64_t)attr_int(low) <= (uint64_t)attr_int(high);
  return is_ordered || op_error(op, "expected min_val <= max_val, got min_val=%T, max_val=%T", low, high);
}

bool tosa_check_mul(Op *op) {
  Type input = element_type(operand_type(op, 0)), output = element_type(result_type(op, 0));
  int64_t shift;
  if (!tosa_check_compare(op)) return false;
  if (is_integer(input) && is_integer(output))
    return type_width(input) <= type_width(output) || op_error(op, "invalid data type size for operands or result");
  return same_elements(op, input, output) && (!tosa_constant_scalar(operand(op, 2), &shift) || !shift ||
                                              op_error(op, "require shift to be 0 for float type"));
}

bool tosa_check_negate(Op *op) {
  return same_elements(op, operand_element(op, 0), result_element(op)) &&
         check_zero_points(op, 1, operand_element(op, 0), result_element(op));
}

bool tosa_check_select(Op *op) { return gives_elements_of(op, 1) && gives_elements_of(op, 2); }

bool tosa_check_compare(Op *op) {
  return same_elements(op, element_type(operand_type(op, 0)), element_type(operand_type(op, 1)));
}

// The elements of the result come from the first operand, and for pad and scatter from the third too.
bool tosa_check_moved(Op *op) {
  return gives_elements_of(op, 0) && (!(op_is(op, &tosa_pad) || op_is(op, &tosa_scatter)) || gives_elements_of(op, 2));
}

bool tosa_check_rescale(Op *op) {
  Type input = operand_element(op, 0), output = result_element(op);
  uint32_t width = tosa_int_prop(op, "scale32") ? 32 : 16;
  if (!is_integer(input) || !is_integer(output))
    return op_error(op, "expect input and output to have integer element types, got '%T' and '%T'", input, output);
  return check_zero_point(op, 3, input, type_width(input) == 16 && tosa_int_prop(op, "input_unsigned")) &&
         check_zero_point(op, 4, output, type_width(output) == 16 && tosa_int_prop(op, "output_unsigned")) &&
         (is_int(operand_element(op, 1), width) ||
          op_error(op, "expect i%d element type for multiplier, got '%T'", width, operand_element(op, 1)));
}

bool tosa_check_const(Op *op) {
  Type given = op->props[0]->type, type = result_type(op, 0);
  if (!is_tensor(given) || !is_ranked(type) || !ints_equal(type_shape(given), type_shape(type)))
    return op_error(op, "failed to verify that all of {values, output} have same shape");
  return given->type == type->type || same_elements(op, given->type, result_element(op));
}

static bool check_alike(Op *op, Type a, Type b, const char *what, const char *other) {
  return (is_shaped(a) && element_type(a) == element_type(b) && types_have_compatible_shapes(a, b)) ||
         op_error(op, "require same element type and shape for %s (%T) and %s (%T)", what, a, other, b);
}

static bool check_lists(Op *op, Values a, Values b, const char *what, const char *other) {
  if (a.count != b.count)
    return op_error(op, "require same number of values in %s (%d) and %s (%d)", what, a.count, other, b.count);
  for (uint32_t i = 0; i < a.count; i++)
    if (!check_alike(op, a.items[i]->type, b.items[i]->type, what, other)) return false;
  return true;
}

static bool check_condition(Op *op, Type type) {
  bool is_single = is_tensor(type) && is_int(type->type, 1);
  for (uint32_t i = 0; i < type_rank(type); i++) is_single &= dims_compatible(type_dim(type, i), 1);
  return is_single || op_error(op, "requires the condition to be a tensor of one i1, but got '%T'", type);
}

static bool check_graphs(Op *op, Values inputs) {
  for (uint32_t i = 0; i < op->region_count; i++) {
    if (!op_is(op_body(op, i)->last, &tosa_yield)) return op_error(op, "expects regions to end with 'tosa.yield'");
    if (!check_lists(op, op_body(op, i)->arguments, inputs, "a region's arguments", "'input_list'")) return false;
  }
  return true;
}

static Values yielded(const Op *op, uint32_t region) { return op_operands(op_body(op, region)->last); }

bool tosa_check_if(Op *op) {
  return check_graphs(op, op_group(op, "input_list")) &&
         check_lists(op, yielded(op, 0), op_results(op), "'then_graph' results", "'output_list'") &&
         check_lists(op, yielded(op, 1), op_results(op), "'else_graph' results", "'output_list'") &&
         check_condition(op, operand_type(op, 0));
}

bool tosa_check_while(Op *op) {
  Values inputs = op_operands(op);
  return check_lists(op, inputs, op_results(op), "'input_list'", "'output_list'") && check_graphs(op, inputs) &&
         check_lists(op, yielded(op, 1), inputs, "'body_graph' results", "'input_list'") &&
         (yielded(op, 0).count == 1 || op_error(op, "require 'cond_graph' only have one result")) &&
         check_condition(op, yielded(op, 0).items[0]->type);
}

bool tosa_check_variable(Op *op) {
  Attr shape = op_prop(op, "var_shape"), initial = op_prop(op, "initial_value");
  bool is_valid = element_count(shape->type) <= TOSA_LONGEST_SHAPE;
  Ints sizes = is_valid ? attr_ints(op_context(op), shape) : (Ints){0};
  for (uint32_t i = 0; i < sizes.count; i++) is_valid &= sizes.items[i] >= -1;
  if (!is_valid) return op_error(op, "has an invalid shape");
  return !initial || check_alike(op, attr_type(initial), tosa_variable_type(op), "the initial value", "the variable");
}

bool tosa_check_access(Op *op) {
  Op *variable = tosa_find_variable(op);
  if (!variable) return op_error(op, "'%S' has not been declared by 'tosa.variable'", term_text(op_prop(op, "name")));
  Type type = op->result_count ? result_type(op, 0) : operand_type(op, 0);
  return verify_op_alone(variable) && check_alike(op, type, tosa_variable_type(variable), "the value", "the variable");
}
