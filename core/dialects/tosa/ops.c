#include "dialects/tosa/hooks.h"
#include "kernels/kernel.h"

static bool has_empty_axis(Type type) {
  Ints shape = type_shape(type);
  for (uint32_t i = 0; i < shape.count; i++)
    if (!shape.items[i]) return true;
  return false;
}

static bool is_number(Type type) {
  if (!is_quantized(type))
    return is_signless(type) || is_unsigned(type) || is_float(type) || term_has_def(type, &tosa_mxint8_term);
  uint32_t width = quant_storage(type) ? type_width(quant_storage(type)) : 0;
  return width == 4 || width == 8 || width == 16 || width == 32;
}

static bool is_data(Type type) { return is_tensor(type) && is_number(type->type) && !has_empty_axis(type); }
static bool is_unranked(Type type) { return term_is(type, TYPE_UNRANKED_TENSOR); }
static bool is_single(Type type) { return is_unranked(type) || (type_rank(type) == 1 && type_dim(type, 0) == 1); }
static bool is_pair(Type type) { return is_tosa_shape(type) && type->number == 2; }
static bool is_quadruple(Type type) { return is_tosa_shape(type) && type->number == 4; }

static const NamedConstraint constraints[] = {
    {"data", "a tensor of numbers with no size of 0", is_data},
    {"unranked", "unranked", is_unranked},
    {"single", "a tensor of shape [1]", is_single},
    {"shape2", "!tosa.shape<2>", is_pair},
    {"shape4", "!tosa.shape<4>", is_quadruple},
    {"shape", "!tosa.shape"},
    {"truths", "data&tensor<i1>"},
    {"reals", "data&tensor<float>"},
    {"words", "data&tensor<i32|i64>"},
    {"axes", "data&(rank1to|unranked)"},
    {"data1", "data&(rank1|unranked)"},
    {"data3", "data&(rank3|unranked)"},
    {"data4", "data&(rank4|unranked)"},
    {"data5", "data&(rank5|unranked)"},
    {"positions", "data&(unranked|(rank2&tensor<i32|i64>))"},
    {"zero_point", "single&tensor<signless|unsigned|float>"},
    {"blocks", "tensor<f8E4M3FN|f8E5M2|f4E2M1FN|f6E2M3FN|f6E3M2FN|!tosa.mxint8>"},
    {"scales", "tensor<f8E8M0FNU>"},
    {"ints", "like<signless|unsigned>"},
    {0},
};

DIALECT(tosa, "Arm's Tensor Operator Set Architecture: whole-tensor operators for neural networks.",
        .constraints = constraints, .directives = tosa_directives, .materialize = tosa_materialize);

#define RULES(shapes, check)                                                                                           \
  .verify = tosa_verify, .data = &(const TosaRules) { shapes, check }
#define PLAIN .format = " %operands%attrs : %functional"
#define WITH_ENUMS .format = " %operands%bare_enums : %functional"
#define NAN_MODE "nan_mode: #tosa.nan_mode = PROPAGATE"
#define LOCAL_BOUND "local_bound?: bool = false"
#define ACCUMULATOR "acc_type: type<i32|i48|f16|f32>"
#define BLOCK_SIZE "block_size: #tosa.block_size"
#define WINDOW "kernel: i64s&size2, stride: i64s&size2, pad: i64s&size4, "

#define CONVOLUTION(kind, geometry)                                                                                    \
  .signature = "input: " kind ", weight: " kind ", bias: data1, input_zp: zero_point, weight_zp: zero_point "          \
               "-> output: " kind "; " geometry ", " ACCUMULATOR ", " LOCAL_BOUND,                                     \
  PLAIN, .traits = PURE, RULES(tosa_convolution_shapes, tosa_check_convolution)
#define PLANAR "pad: i64s&size4, stride: i64s&size2, dilation: i64s&size2"
#define UNARY(input, kind, meaning)                                                                                    \
  .signature = input ": " kind " -> output: " kind, PLAIN, .traits = PURE | SAME_ELEMENT, .kernel = (meaning),         \
  RULES(tosa_same_shape, NULL)
#define BINARY_WITH(kind, properties, meaning, more_traits)                                                            \
  .signature = "input1: " kind ", input2: " kind " -> output: " kind "; " properties,                                  \
  .traits = PURE | SAME_ELEMENT | (more_traits), .kernel = (meaning), RULES(tosa_broadcast_shapes, NULL)
#define BINARY(kind, meaning, more_traits) BINARY_WITH(kind, "", meaning, more_traits), PLAIN
#define EXTREME(meaning) BINARY_WITH("data", NAN_MODE, meaning, COMMUTATIVE), WITH_ENUMS
#define COMPARISON(meaning, more_traits)                                                                               \
  .signature = "input1: data, input2: data -> output: truths", PLAIN, .traits = PURE | (more_traits),                  \
  .kernel = (meaning), RULES(tosa_broadcast_shapes, tosa_check_compare)
#define REDUCTION(properties)                                                                                          \
  .signature = "input: axes -> output: axes; axis: i32" properties, .traits = PURE | SAME_ELEMENT,                     \
  RULES(tosa_reduce_shapes, NULL)
#define MOVEMENT(operands, shapes) .signature = (operands), PLAIN, .traits = PURE, RULES(shapes, tosa_check_moved)
#define SHAPE_OP(operands, value) .signature = operands " -> output: shape", PLAIN, .traits = PURE, RULES(value, NULL)
#define SHAPE_UNARY SHAPE_OP("input: shape", tosa_arithmetic_value)
#define SHAPE_BINARY SHAPE_OP("input1: shape, input2: shape", tosa_arithmetic_value)

// clang-format off
OP(tosa, conv2d,           "Convolves an NHWC image with OHWI weights, and adds a bias.",   CONVOLUTION("data4", PLANAR));
OP(tosa, depthwise_conv2d, "Convolves each channel of an image on its own, by HWCM weights.", CONVOLUTION("data4", PLANAR));
OP(tosa, conv3d,           "Convolves an NDHWC volume with ODHWI weights, and adds a bias.",
   CONVOLUTION("data5", "pad: i64s&size6, stride: i64s&size3, dilation: i64s&size3"));
OP(tosa, transpose_conv2d, "Spreads each pixel over a window, as the gradient of a convolution does.",
   CONVOLUTION("data4", "out_pad: i64s&size4, stride: i64s&size2"));

OP(tosa, erf,         "The error function.",                       UNARY("input", "data", KERNEL_ERF));
OP(tosa, sigmoid,     "1 / (1 + exp(-x)).",                        UNARY("input", "data", KERNEL_LOGISTIC));
OP(tosa, tanh,        "The hyperbolic tangent.",                   UNARY("input", "data", KERNEL_TANH));
OP(tosa, abs,         "The absolute value.",                       UNARY("input1", "data", KERNEL_ABS));
OP(tosa, bitwise_not, "Flips every bit.",                          UNARY("input1", "data", KERNEL_NOT));
OP(tosa, ceil,        "Rounds up.",                                UNARY("input1", "data", KERNEL_CEIL));
OP(tosa, clz,         "Counts the zeros above the highest set bit.", UNARY("input1", "data", KERNEL_LEADING_ZEROS));
OP(tosa, cos,         "The cosine.",                               UNARY("input1", "reals", KERNEL_COS));
OP(tosa, exp,         "Raises e to a power.",                      UNARY("input1", "data", KERNEL_EXP));
OP(tosa, floor,       "Rounds down.",                              UNARY("input1", "data", KERNEL_FLOOR));
OP(tosa, log,         "The natural logarithm.",                    UNARY("input1", "data", KERNEL_LOG));
OP(tosa, logical_not, "Swaps true and false.",                     UNARY("input1", "truths", KERNEL_NOT));
OP(tosa, reciprocal,  "1 / x.",                                    UNARY("input1", "data", KERNEL_RECIPROCAL));
OP(tosa, rsqrt,       "1 / sqrt(x).",                              UNARY("input1", "data", KERNEL_RSQRT));
OP(tosa, sin,         "The sine.",                                 UNARY("input1", "reals", KERNEL_SIN));

OP(tosa, add,                 "Adds; sizes of 1 broadcast, as in all of TOSA's binary ops.", BINARY("data", KERNEL_ADD, COMMUTATIVE));
OP(tosa, sub,                 "Subtracts.",                               BINARY("data", KERNEL_SUB, 0));
OP(tosa, intdiv,              "Divides integers, rounding towards zero.", BINARY("words", KERNEL_DIV, 0));
OP(tosa, pow,                 "Raises to a power.",                       BINARY("data", KERNEL_POW, 0));
OP(tosa, bitwise_and,         "Bitwise and.",                             BINARY("data", KERNEL_AND, COMMUTATIVE));
OP(tosa, bitwise_or,          "Bitwise or.",                              BINARY("data", KERNEL_OR, COMMUTATIVE));
OP(tosa, bitwise_xor,         "Bitwise exclusive or.",                    BINARY("data", KERNEL_XOR, COMMUTATIVE));
OP(tosa, logical_and,         "True where both are.",                     BINARY("truths", KERNEL_AND, COMMUTATIVE));
OP(tosa, logical_or,          "True where either is.",                    BINARY("truths", KERNEL_OR, COMMUTATIVE));
OP(tosa, logical_xor,         "True where exactly one is.",               BINARY("truths", KERNEL_XOR, COMMUTATIVE));
OP(tosa, logical_left_shift,  "Shifts left.",                             BINARY("data", KERNEL_SHL, 0));
OP(tosa, logical_right_shift, "Shifts right, filling with zeros.",        BINARY("data", KERNEL_SHR | KERNEL_UNSIGNED, 0));
OP(tosa, maximum,             "The larger of two numbers.",               EXTREME(KERNEL_MAX));
OP(tosa, minimum,             "The smaller of two numbers.",              EXTREME(KERNEL_MIN));
OP(tosa, equal,               "Whether two numbers are equal.",           COMPARISON(KERNEL_EQUAL, COMMUTATIVE));
OP(tosa, greater,             "Whether the first number is larger.",      COMPARISON(KERNEL_GREATER, 0));
OP(tosa, greater_equal,       "Whether the first number is at least the second.", COMPARISON(KERNEL_GREATER_EQUAL, 0));

OP(tosa, reduce_all,     "Whether all along an axis are true.",         REDUCTION(""), PLAIN);
OP(tosa, reduce_any,     "Whether any along an axis is true.",          REDUCTION(""), PLAIN);
OP(tosa, reduce_max,     "The largest along an axis.",                  REDUCTION(", " NAN_MODE), WITH_ENUMS);
OP(tosa, reduce_min,     "The smallest along an axis.",                 REDUCTION(", " NAN_MODE), WITH_ENUMS);
OP(tosa, reduce_product, "The product along an axis.",                  REDUCTION(""), PLAIN);
OP(tosa, reduce_sum,     "The sum along an axis, which keeps size 1.",  REDUCTION(""), PLAIN);

OP(tosa, pad,       "Surrounds a tensor with a value.",         MOVEMENT("input1: axes, padding: shape, pad_const: data&single -> output: axes", tosa_pad_shapes));
OP(tosa, reshape,   "The same elements in another shape.",      MOVEMENT("input1: data, shape: shape -> output: data", tosa_reshape_shapes));
OP(tosa, reverse,   "Reverses one axis.",                       MOVEMENT("input1: axes -> output: axes; axis: i32", tosa_reverse_shapes));
OP(tosa, slice,     "Cuts a box out of a tensor.",              MOVEMENT("input1: axes, start: shape, size: shape -> output: axes", tosa_slice_shapes));
OP(tosa, tile,      "Repeats a tensor along each axis.",        MOVEMENT("input1: axes, multiples: shape -> output: axes", tosa_tile_shapes));
OP(tosa, gather,    "Picks rows by index, batch by batch.",     MOVEMENT("values: data3, indices: positions -> output: data3", tosa_gather_shapes));
OP(tosa, scatter,   "Replaces rows by index, batch by batch.",  MOVEMENT("values_in: data3, indices: positions, input: data3 -> values_out: data3", tosa_scatter_shapes));

OP(tosa, add_shape,        "Adds two shapes, size by size.",                 SHAPE_BINARY);
OP(tosa, sub_shape,        "Subtracts shapes.",                              SHAPE_BINARY);
OP(tosa, mul_shape,        "Multiplies shapes.",                             SHAPE_BINARY);
OP(tosa, div_ceil_shape,   "Divides shapes, rounding up.",                   SHAPE_BINARY);
OP(tosa, div_floor_shape,  "Divides shapes, rounding down.",                 SHAPE_BINARY);
OP(tosa, mod_shape,        "The remainders of dividing shapes.",             SHAPE_BINARY);
OP(tosa, max_shape,        "The larger of each pair of sizes.",              SHAPE_BINARY);
OP(tosa, min_shape,        "The smaller of each pair of sizes.",             SHAPE_BINARY);
OP(tosa, exp2_shape,       "Raises 2 to each size.",                         SHAPE_UNARY);
OP(tosa, log2_ceil_shape,  "The base-2 logarithm of each size, rounded up.", SHAPE_UNARY);
OP(tosa, log2_floor_shape, "The same, rounded down.",                        SHAPE_UNARY);
OP(tosa, concat_shape,     "Joins shapes end to end.",                       SHAPE_OP("input*: shape", tosa_concat_value));
OP(tosa, slice_shape,      "Takes a run of sizes from a shape.",
   SHAPE_OP("input: shape, start: single&tensor<i32>, size: single&tensor<i32>", tosa_slice_value));
// clang-format on

OP(tosa, const_shape, "A constant shape.", .signature = "-> output: shape; values: dense<tensor<index>>", PLAIN,
   .traits = PURE | CONSTANT, RULES(tosa_const_shape_value, NULL));
OP(tosa, dim, "One size of a tensor, as a shape.", .signature = "input1: axes -> output: shape; axis: i32", PLAIN,
   .traits = PURE, RULES(tosa_dim_value, NULL));

OP(tosa, argmax, "The first position of the largest element along an axis.",
   .signature = "input: axes -> output: data; axis: i32, " NAN_MODE, WITH_ENUMS, .traits = PURE,
   RULES(tosa_reduce_shapes, tosa_check_argmax));
OP(tosa, avg_pool2d, "The mean of each window of an image, not counting padding.",
   .signature = "input: data4, input_zp: zero_point, output_zp: zero_point -> output: data4; " WINDOW ACCUMULATOR,
   PLAIN, .traits = PURE, RULES(tosa_pool_shapes, tosa_check_average));
OP(tosa, max_pool2d, "The largest element in each window of an image.",
   .signature = "input: data4 -> output: data4; " WINDOW NAN_MODE, WITH_ENUMS, .traits = PURE,
   RULES(tosa_pool_shapes, tosa_check_pool));
OP(tosa, fft2d, "The two-dimensional Fourier transform of complex images.",
   .signature = "input_real: data3, input_imag: data3 -> output_real: data3&reals, output_imag: data3; "
                "inverse: bool, " LOCAL_BOUND,
   PLAIN, .traits = PURE | SAME_ELEMENT | SAME_SHAPE, .result_name = "*", RULES(tosa_fft_shapes, NULL));
OP(tosa, rfft2d, "The same of real images, without the mirrored half.",
   .signature = "input_real: data3 -> output_real: data3&reals, output_imag: data3; " LOCAL_BOUND, PLAIN,
   .traits = PURE | SAME_ELEMENT, .result_name = "*", RULES(tosa_fft_shapes, NULL));
OP(tosa, matmul, "Multiplies batches of matrices.",
   .signature = "a: data3, b: data3, a_zp: zero_point, b_zp: zero_point -> output: data3", PLAIN, .traits = PURE,
   RULES(tosa_matmul_shapes, tosa_check_matmul));
OP(tosa, matmul_t_block_scaled, "Multiplies block-scaled matrices, the second one transposed.",
   .signature = "a_data: data3&blocks, a_scale: data3&scales, b_data: data3&blocks, b_scale: data3&scales "
                "-> output_data: data3; " BLOCK_SIZE,
   WITH_ENUMS, .traits = PURE, RULES(tosa_scaled_matmul_shapes, tosa_check_scaled_matmul));

OP(tosa, clamp, "Keeps numbers between two bounds.",
   .signature = "input: data -> output: data; min_val: integer|float, max_val: integer|float, " NAN_MODE, WITH_ENUMS,
   .traits = PURE | SAME_ELEMENT, RULES(tosa_same_shape, tosa_check_clamp));
OP(tosa, arithmetic_right_shift, "Shifts right, filling with the sign, and rounds if asked.",
   BINARY_WITH("data", "round: bool", KERNEL_SHR | KERNEL_SIGNED, 0), PLAIN);
OP(tosa, mul, "Multiplies; a product of i32 is then shifted right, with rounding.",
   .signature = "input1: data, input2: data, shift: single&tensor<i8> -> output: data", PLAIN, .traits = PURE,
   RULES(tosa_broadcast_shapes, tosa_check_mul));
OP(tosa, table, "Looks i8 up in a table, or interpolates i16 in one.",
   .signature = "input1: data, table: data1 -> output: data", PLAIN, .traits = PURE, RULES(tosa_same_shape, NULL));
OP(tosa, negate, "Negates around the zero points.",
   .signature = "input1: data, input1_zp: zero_point, output_zp: zero_point -> output: data", PLAIN, .traits = PURE,
   RULES(tosa_same_shape, tosa_check_negate));
OP(tosa, select, "Picks from one of two tensors, element by element.",
   .signature = "input1: truths, input2: data, input3: data -> output: data", PLAIN, .traits = PURE,
   .kernel = KERNEL_SELECT, RULES(tosa_broadcast_shapes, tosa_check_select));

OP(tosa, concat, "Joins tensors along an axis.", .signature = "input1*: axes -> output: axes; axis: i32", PLAIN,
   .traits = PURE | SAME_ELEMENT, RULES(tosa_concat_shapes, NULL));
OP(tosa, transpose, "Reorders the axes.", .signature = "input1: axes -> output: axes; perms: i32s", PLAIN,
   .traits = PURE | SAME_ELEMENT, RULES(tosa_transpose_shapes, NULL));
OP(tosa, resize, "Scales an image, by nearest neighbour or bilinear sampling.",
   .signature = "input: data4, scale: shape4, offset: shape2, border: shape2 -> output: data4; mode: #tosa.resize_mode",
   WITH_ENUMS, .traits = PURE, RULES(tosa_resize_shapes, NULL));

OP(tosa, cast, "Converts to another element type; floats round to the nearest integer in range.",
   .signature = "input: data -> output: data", PLAIN, .traits = PURE, .kernel = KERNEL_CONVERT_NEAREST | KERNEL_TOTAL,
   RULES(tosa_same_shape, NULL));
OP(tosa, cast_from_block_scaled, "Multiplies each block of narrow numbers by its scale.",
   .signature = "input_data: axes&blocks, input_scale: axes&scales -> output_data: axes; " BLOCK_SIZE, WITH_ENUMS,
   .traits = PURE, RULES(tosa_block_cast_shapes, NULL));
OP(tosa, cast_to_block_scaled, "Splits each block into narrow numbers and one power-of-two scale.",
   .signature = "input_data: axes -> output_data: axes&blocks, output_scale: axes&scales; " BLOCK_SIZE, WITH_ENUMS,
   .traits = PURE, .result_name = "*", RULES(tosa_block_cast_shapes, NULL));
OP(tosa, rescale, "Moves integers to another quantization: multiplies, shifts, rounds and clips.",
   .signature = "input: data, multiplier: rank1&tensor<i16|i32>, shift: rank1&tensor<i8>, input_zp: zero_point, "
                "output_zp: zero_point -> output: data; scale32: bool, rounding_mode: #tosa.rounding_mode, "
                "per_channel: bool, input_unsigned: bool, output_unsigned: bool",
   WITH_ENUMS, .traits = PURE, RULES(tosa_rescale_shapes, tosa_check_rescale));
OP(tosa, apply_scale, "The multiply, round and shift at the heart of rescale.",
   .signature = "value: ints, multiplier: ints, shift: like<i8> -> output: ints; rounding_mode: #tosa.rounding_mode",
   WITH_ENUMS, .traits = PURE | ELEMENTWISE, RULES(NULL, NULL));

OP(tosa, const, "A constant tensor.", .signature = "-> output: data; values: elements", .traits = PURE | CONSTANT,
   RULES(NULL, tosa_check_const));
OP(tosa, identity, "Gives its operand.", .signature = "input1: data -> output: data", PLAIN, .traits = PURE,
   RULES(tosa_unchecked_shape, NULL));
OP(tosa, custom, "An operator that only some implementation knows.",
   .signature = "input_list*: data -> output_list*: data; operator_name: string, domain_name: string, "
                "implementation_attrs: string",
   PLAIN, RULES(NULL, NULL));

OP(tosa, cond_if, "Runs one of two regions on its inputs.",
   .signature = "condition: truths, input_list*: data -> output_list*: data;; then_graph!, else_graph!",
   .parse = tosa_parse_if, .print = tosa_print_if, .traits = RECURSIVE_EFFECTS | SINGLE_BLOCK,
   .terminator = &tosa_yield, RULES(NULL, tosa_check_if));
OP(tosa, while_loop, "Runs its body for as long as its first region gives true.",
   .signature = "input_list*: data -> output_list*: data;; cond_graph!, body_graph!", .parse = tosa_parse_while,
   .print = tosa_print_while, .prints_generic = tosa_while_prints_generic, .traits = RECURSIVE_EFFECTS | SINGLE_BLOCK,
   .terminator = &tosa_yield, RULES(NULL, tosa_check_while));
OP(tosa, yield, "Ends a region with its results.", .signature = "inputs*: data ->",
   .format = " $inputs%attrs : %type(inputs)", .traits = PURE | TERMINATOR | RETURN_LIKE, RULES(NULL, NULL));

OP(tosa, variable, "Declares a tensor that keeps its value between reads and writes.",
   .signature = "->; sym_name: name, var_shape: dense<tensor<index>>, type: type, initial_value?: any",
   .format = " $sym_name%attrs %contents(var_shape, type, initial_value)", .traits = SYMBOL,
   RULES(NULL, tosa_check_variable));
OP(tosa, variable_read, "The value of a variable.", .signature = "-> output1: data; name: name",
   .format = " $name%attrs : %type(output1)", RULES(NULL, tosa_check_access));
OP(tosa, variable_write, "Sets a variable.", .signature = "input1: data ->; name: name",
   .format = " $name%attrs, $input1 : %type(input1)", RULES(NULL, tosa_check_access));
