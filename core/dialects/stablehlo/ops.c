// StableHLO's ops. Each is also MHLO's op of the same name.
#include "dialects/stablehlo/hooks.h"

static Op *materialize(Rewriter *rw, Attr value, Type type) {
  return is_elements(value) && value->type == type ? hlo_build_constant(rw, value)->op : NULL;
}

static bool is_twin(Op *op) { return op->info->is_twin; }

// A call that does not say has no effect in StableHLO, and any in MHLO.
static uint32_t custom_call_effects(Op *op) {
  Attr stated = op->props[1];
  return (stated ? attr_int(stated) : op->info->is_twin) ? READS | WRITES | ALLOCATES | FREES : NO_EFFECT;
}

DIALECT(stablehlo, "The operations on tensors that JAX and XLA compile, also under their older name mhlo.",
        .twin = "mhlo", .constraints = hlo_constraints, .directives = hlo_directives, .materialize = materialize,
        .evaluate_without_kernel = hlo_evaluate_quantized);

#define PURE_OP(rule) .traits = NO_EFFECT, .is_speculatable = hlo_has_static_operands, RULE(rule)
#define FUNCTIONAL(text) .format = text "%attrs : %functional"
// MHLO has no custom syntax for these.
#define STABLEHLO_SYNTAX(text) FUNCTIONAL(text), .prints_generic = is_twin
#define WITH_REGIONS(rule, more) .traits = RECURSIVE_EFFECTS | SPECULATABLE | SINGLE_BLOCK | (more), REGION_RULE(rule)
#define RETURNS .terminator = &stablehlo_return

#define UNARY_OF(from, to, properties, rule)                                                                           \
  .signature = "operand: " from " -> result: " to "; " properties,                                                     \
  .format = " $operand%attrs : %same(operand, result)", PURE_OP(rule)
#define UNARY(kind) UNARY_OF(kind, kind, "", hlo_same_rule)
#define APPROXIMATE                                                                                                    \
  UNARY_OF("inexact", "inexact",                                                                                       \
           "result_accuracy?: #stablehlo.result_accuracy = "                                                           \
           "#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>",                              \
           hlo_same_rule)
#define BINARY_OF(kind, ...)                                                                                           \
  .signature = "lhs: " kind ", rhs: " kind " -> result: " kind,                                                        \
  .format = " $lhs, $rhs%attrs : %same(lhs, rhs, result)", .traits = NO_EFFECT,                                        \
  .is_speculatable = hlo_has_static_operands, .data = &(const HloOp){__VA_ARGS__}, .verify = hlo_verify
#define BINARY(kind) BINARY_OF(kind, hlo_same_rule)
#define COMMUTING(kind) BINARY_OF(kind, hlo_same_rule, .is_commutative = true)

// clang-format off
OP(stablehlo, add,                    "Adds; on booleans, or.",                            MEANS(ADD),          BINARY_OF("hlo", hlo_add_rule, .is_commutative = true));
OP(stablehlo, subtract,               "Subtracts.",                                        MEANS(SUB),          BINARY("numbers"));
OP(stablehlo, multiply,               "Multiplies; on booleans, and.",                     MEANS(MUL),          COMMUTING("hlo"));
OP(stablehlo, divide,                 "Divides, rounding integers towards zero.",          MEANS(DIV),          BINARY("numbers"));
OP(stablehlo, remainder,              "The remainder, with the dividend's sign.",          MEANS(REM),          BINARY("numbers"));
OP(stablehlo, power,                  "Raises to a power.",                                MEANS(POW),          BINARY("numbers"));
OP(stablehlo, maximum,                "The larger value; NaN if either is.",               MEANS(MAX),          COMMUTING("hlo"));
OP(stablehlo, minimum,                "The smaller value; NaN if either is.",              MEANS(MIN),          COMMUTING("hlo"));
OP(stablehlo, atan2,                  "The angle of the point (rhs, lhs).",                MEANS(ATAN2),        BINARY("inexact"));
OP(stablehlo, and,                    "Bitwise and.",                                      MEANS(AND),          COMMUTING("bits"));
OP(stablehlo, or,                     "Bitwise or.",                                       MEANS(OR),           COMMUTING("bits"));
OP(stablehlo, xor,                    "Bitwise exclusive or.",                             MEANS(XOR),          COMMUTING("bits"));
OP(stablehlo, shift_left,             "Shifts left.",                                      MEANS(SHL),          BINARY("ints"));
OP(stablehlo, shift_right_arithmetic, "Shifts right, filling with the top bit.",           MEANS(SHR | KERNEL_SIGNED), BINARY("ints"));
OP(stablehlo, shift_right_logical,    "Shifts right, filling with zeros.",                 MEANS(SHR | KERNEL_UNSIGNED), BINARY("ints"));
OP(stablehlo, abs,                    "The magnitude.",                                    MEANS(ABS),          UNARY_OF("signed_numbers", "signed_numbers", "", hlo_real_rule));
OP(stablehlo, negate,                 "Flips the sign.",                                   MEANS(NEG),          UNARY("numbers"));
OP(stablehlo, sign,                   "Divides by the magnitude; zero and NaN stay.",      MEANS(SIGN),         UNARY("signed_numbers"));
OP(stablehlo, not,                    "Flips every bit.",                                  MEANS(NOT),          UNARY("bits"));
OP(stablehlo, popcnt,                 "Counts the set bits.",                              MEANS(POPCOUNT),     UNARY("ints"));
OP(stablehlo, count_leading_zeros,    "Counts the zero bits above the highest set one.",   MEANS(LEADING_ZEROS), UNARY("ints"));
OP(stablehlo, ceil,                   "Rounds up to an integer.",                          MEANS(CEIL),         UNARY("floats"));
OP(stablehlo, floor,                  "Rounds down to an integer.",                        MEANS(FLOOR),        UNARY("floats"));
OP(stablehlo, round_nearest_afz,      "Rounds to an integer, ties away from zero.",        MEANS(ROUND_AWAY),   UNARY("floats"));
OP(stablehlo, round_nearest_even,     "Rounds to an integer, ties to even.",               MEANS(ROUND_EVEN),   UNARY("floats"));
OP(stablehlo, sqrt,                   "The square root.",                                  MEANS(SQRT),         APPROXIMATE);
OP(stablehlo, rsqrt,                  "One over the square root.",                         MEANS(RSQRT),        APPROXIMATE);
OP(stablehlo, cbrt,                   "The cube root.",                                    MEANS(CBRT),         APPROXIMATE);
OP(stablehlo, exponential,            "e to the power x.",                                 MEANS(EXP),          APPROXIMATE);
OP(stablehlo, exponential_minus_one,  "exp(x) - 1, accurate near zero.",                   MEANS(EXPM1),        APPROXIMATE);
OP(stablehlo, log,                    "The natural logarithm.",                            MEANS(LOG),          APPROXIMATE);
OP(stablehlo, log_plus_one,           "log(1 + x), accurate near zero.",                   MEANS(LOG1P),        APPROXIMATE);
OP(stablehlo, logistic,               "1 / (1 + exp(-x)).",                                MEANS(LOGISTIC),     APPROXIMATE);
OP(stablehlo, sine,                   "The sine.",                                         MEANS(SIN),          APPROXIMATE);
OP(stablehlo, cosine,                 "The cosine.",                                       MEANS(COS),          APPROXIMATE);
OP(stablehlo, tan,                    "The tangent.",                                      MEANS(TAN),          APPROXIMATE);
OP(stablehlo, tanh,                   "The hyperbolic tangent.",                           MEANS(TANH),         APPROXIMATE);
OP(stablehlo, real,                   "The real part.",                                    MEANS(REAL),         UNARY_OF("fields", "floats", "", hlo_real_rule));
OP(stablehlo, imag,                   "The imaginary part.",                               MEANS(IMAG),         UNARY_OF("fields", "floats", "", hlo_real_rule));
OP(stablehlo, convert,                "Converts to another element type.",                 MEANS(CONVERT),      UNARY_OF("plain", "plain", "", hlo_cast_rule));
OP(stablehlo, uniform_quantize,       "Rounds to a quantized type.",                       UNARY_OF("floats", "quantized", "", hlo_cast_rule));
OP(stablehlo, uniform_dequantize,     "The floats that a quantized tensor stands for.",    UNARY_OF("quantized", "floats", "", hlo_dequantize_rule));
// clang-format on

OP(stablehlo, is_finite, "Whether a float is neither infinite nor NaN.", MEANS(IS_FINITE),
   .signature = "x: floats -> y: preds", FUNCTIONAL(" $x"), PURE_OP(hlo_cast_rule));
OP(stablehlo, complex, "Joins real and imaginary parts.", MEANS(COMPLEX),
   .signature = "lhs: floats, rhs: floats -> result: fields",
   .format = " $lhs, $rhs%attrs : %complex_type(lhs, rhs, result)", PURE_OP(hlo_complex_rule));
OP(stablehlo, compare, "Compares element by element.", MEANS(COMPARE),
   .signature = "lhs: hlo, rhs: hlo -> result: preds; comparison_direction: #stablehlo.comparison_direction, "
                "compare_type?: #stablehlo.comparison_type",
   FUNCTIONAL("  $comparison_direction, $lhs, $rhs{{,  $compare_type}}"), PURE_OP(hlo_compare_rule));
OP(stablehlo, select, "Picks one of two values, whole or element by element.", MEANS(SELECT),
   .signature = "pred: preds, on_true: hlo, on_false: hlo -> result: hlo",
   .format = " $pred, $on_true, $on_false%attrs : %select_types(pred, on_true, on_false, result)",
   PURE_OP(hlo_select_rule));
OP(stablehlo, clamp, "Limits each element to a range.", MEANS(CLAMP_BETWEEN),
   .signature = "min: hlo, operand: hlo, max: hlo -> result: hlo",
   .format = " $min, $operand, $max%attrs : %same(min, operand, max, result)", PURE_OP(hlo_clamp_rule));
OP(stablehlo, reduce_precision, "Rounds as if to a float format with fewer bits.", MEANS(REDUCE_PRECISION),
   .signature = "operand: floats -> output: floats; exponent_bits: i32&positive, mantissa_bits: i32&nonnegative",
   .format = " $operand, format = %float_format(exponent_bits, mantissa_bits)%attrs : %same(operand, output)",
   PURE_OP(hlo_same_rule));
OP(stablehlo, bitcast_convert, "Reads the same bits as another element type.",
   .signature = "operand: hlo -> result: hlo", FUNCTIONAL(" $operand"), .traits = NO_EFFECT | LANEWISE,
   .is_speculatable = hlo_has_static_operands, RULE(hlo_bitcast_rule));

// Making and moving elements.
OP(stablehlo, constant, "A tensor of constants.", .signature = "-> output: hlo&static; value: elements",
   .parse = hlo_parse_constant, .print = hlo_print_constant, .name_value = hlo_name_constant, .traits = PURE | CONSTANT,
   RULE(hlo_constant_rule));
OP(stablehlo, iota, "Counts up from zero along one dimension.",
   .signature = "-> output: numbers&static; iota_dimension: axis",
   .format = " dim = $iota_dimension%attrs : %type(output)", .prints_generic = is_twin, PURE_OP(hlo_iota_rule));
OP(stablehlo, dynamic_iota, "iota with a computed shape.",
   .signature = "output_shape: extents&static -> result: hlo; iota_dimension: axis",
   STABLEHLO_SYNTAX(" $output_shape, dim = $iota_dimension"), .traits = NO_EFFECT, RULE(hlo_iota_rule));
OP(stablehlo, broadcast, "Repeats a tensor along new leading dimensions.",
   .signature = "operand: hlo -> result: hlo; broadcast_sizes: dims",
   STABLEHLO_SYNTAX(" $operand, sizes = %dims(broadcast_sizes)"), PURE_OP(hlo_broadcast_rule));
OP(stablehlo, broadcast_in_dim, "Places a tensor's dimensions among the result's, and repeats it along the rest.",
   .signature = "operand: hlo -> result: sized; broadcast_dimensions: dims",
   STABLEHLO_SYNTAX(" $operand, dims = %dims(broadcast_dimensions)"), PURE_OP(hlo_broadcast_in_dim_rule));
OP(stablehlo, dynamic_broadcast_in_dim, "broadcast_in_dim with a computed shape.",
   .signature = "operand: hlo, output_dimensions: extents&static -> result: hlo; broadcast_dimensions: dims, "
                "known_expanding_dimensions?: dims, known_nonexpanding_dimensions?: dims",
   STABLEHLO_SYNTAX(" $operand, $output_dimensions, dims = %dims(broadcast_dimensions)"), .traits = NO_EFFECT,
   RULE(hlo_broadcast_in_dim_rule));
OP(stablehlo, reshape, "The same elements in another shape.", .signature = "operand: hlo -> result: sized",
   FUNCTIONAL(" $operand"), PURE_OP(hlo_reshape_rule));
OP(stablehlo, dynamic_reshape, "reshape with a computed shape.",
   .signature = "operand: hlo, output_shape: extents&static -> result: hlo", FUNCTIONAL(" %operands"),
   .traits = NO_EFFECT, RULE(hlo_reshape_rule));
OP(stablehlo, transpose, "Reorders dimensions.", .signature = "operand: hlo -> result: hlo; permutation: dims",
   STABLEHLO_SYNTAX(" $operand, dims = %dims(permutation)"), PURE_OP(hlo_transpose_rule));
OP(stablehlo, reverse, "Reverses the order along some dimensions.",
   .signature = "operand: hlo -> result: hlo; dimensions: dims",
   .format = " $operand, dims = %dims(dimensions)%attrs : %same(operand, result)", .prints_generic = is_twin,
   PURE_OP(hlo_reverse_rule));
OP(stablehlo, slice, "Cuts out a range of each dimension.",
   .signature = "operand: hlo -> result: hlo; start_indices: dims, limit_indices: dims, strides: dims",
   STABLEHLO_SYNTAX(" $operand [%ranges(start_indices, limit_indices, strides)]"), PURE_OP(hlo_slice_rule));
OP(stablehlo, real_dynamic_slice, "slice with computed ranges.",
   .signature = "operand: hlo, start_indices: extents, limit_indices: =start_indices, strides: =start_indices -> "
                "result: hlo",
   FUNCTIONAL(" %operands"), .traits = NO_EFFECT, RULE(hlo_slice_rule));
OP(stablehlo, dynamic_slice, "Cuts out a block at a computed place, moved so that it fits.",
   .signature = "operand: hlo, start_indices*: ints&rank0 -> result: hlo; slice_sizes: dims",
   STABLEHLO_SYNTAX(" $operand, %leading(start_indices)sizes = %dims(slice_sizes)"), PURE_OP(hlo_dynamic_slice_rule));
OP(stablehlo, dynamic_update_slice, "Overwrites a block at a computed place, moved so that it fits.",
   .signature = "operand: hlo, update: hlo, start_indices*: ints&rank0 -> result: hlo", FUNCTIONAL(" %operands"),
   PURE_OP(hlo_update_slice_rule));
OP(stablehlo, pad, "Adds a value around and between the elements; negative amounts cut.",
   .signature = "operand: hlo, padding_value: hlo&rank0 -> result: hlo; edge_padding_low: dims, "
                "edge_padding_high: dims, interior_padding: dims",
   STABLEHLO_SYNTAX(" $operand, $padding_value, low = %dims(edge_padding_low), high = %dims(edge_padding_high), "
                    "interior = %dims(interior_padding)"),
   PURE_OP(hlo_pad_rule));
OP(stablehlo, dynamic_pad, "pad with computed amounts.",
   .signature =
       "operand: hlo, padding_value: hlo&rank0, low: extents&static, high: =low, interior: =low -> result: hlo",
   FUNCTIONAL(" %operands"), .traits = NO_EFFECT, RULE(hlo_pad_rule));
OP(stablehlo, concatenate, "Joins tensors along one dimension.",
   .signature = "inputs*: hlo -> result: hlo; dimension: axis", STABLEHLO_SYNTAX(" %leading(inputs)dim = $dimension"),
   PURE_OP(hlo_concatenate_rule));
OP(stablehlo, get_dimension_size, "The size of one dimension.",
   .signature = "operand: hlo -> result: tensor<i32>; dimension: axis", STABLEHLO_SYNTAX(" $operand, dim = $dimension"),
   PURE_OP(hlo_get_size_rule));
OP(stablehlo, set_dimension_size, "Shortens one dimension to a computed size.",
   .signature = "operand: hlo, size: tensor<i32>&rank0 -> result: hlo; dimension: axis",
   STABLEHLO_SYNTAX(" $operand, $size, dim = $dimension"), .traits = NO_EFFECT, RULE(hlo_set_size_rule));

#define SORTED "indices_are_sorted?: bool = false"
OP(stablehlo, gather, "Collects the slices that start at the given indices.",
   .signature = "operand: hlo, start_indices: ints -> result: hlo; dimension_numbers: #stablehlo.gather, "
                "slice_sizes: dims, " SORTED,
   PURE_OP(hlo_gather_rule));
OP(stablehlo, dynamic_gather, "gather with computed slice sizes.",
   .signature = "operand: hlo, start_indices: ints, slice_sizes: ints&rank1&static -> result: hlo; "
                "dimension_numbers: #stablehlo.gather, " SORTED,
   .traits = NO_EFFECT, RULE(hlo_gather_rule));
OP(stablehlo, scatter, "Combines updates into the slices that start at the given indices.",
   .signature = "inputs*: hlo, scatter_indices: ranked&tensor<integer|index>, updates*: hlo -> outputs*: hlo; "
                "scatter_dimension_numbers: #stablehlo.scatter, " SORTED ", unique_indices?: bool = false; "
                "update_computation!",
   WITH_REGIONS(hlo_scatter_rule, EQUAL_GROUPS));
OP(stablehlo, torch_index_select, "Picks entries of one dimension by index.",
   .signature = "operand: hlo, index: hlo -> result: hlo; dim: i64, batch_dims: i64", PURE_OP(yield_declared));

// Linear algebra.
#define PRECISION "precision_config?: array<#stablehlo.precision>"
#define CONVOLUTION                                                                                                    \
  " -> result: hlo; window_strides?: dims, padding?: table, lhs_dilation?: dims, rhs_dilation?: dims, "                \
  "window_reversal?: flags, dimension_numbers: #stablehlo.conv, feature_group_count: i64&positive, "                   \
  "batch_group_count: i64&positive, " PRECISION
#define BATCH_NORM(operands, results)                                                                                  \
  .signature = "operand: floats, scale: floats&rank1, " operands " -> " results "; epsilon: f32, feature_index: axis", \
  PURE_OP(hlo_batch_norm_rule)

OP(stablehlo, dot, "The product of vectors or matrices.", .signature = "lhs: hlo, rhs: hlo -> result: hlo; " PRECISION,
   STABLEHLO_SYNTAX(" $lhs, $rhs{{, precision = $precision_config}}"), PURE_OP(hlo_dot_rule));
OP(stablehlo, dot_general, "Sums products over chosen dimensions, in batches.",
   .signature = "lhs: hlo, rhs: hlo -> result: hlo; dot_dimension_numbers: #stablehlo.dot, " PRECISION
                ", algorithm?: #stablehlo.dot_algorithm",
   STABLEHLO_SYNTAX(" $lhs, $rhs, %dot(dot_dimension_numbers, precision_config, algorithm)"),
   PURE_OP(hlo_dot_general_rule));
OP(stablehlo, einsum, "A sum of products in Einstein notation.",
   .signature = "lhs: hlo, rhs: hlo -> result: hlo; einsum_config: string",
   STABLEHLO_SYNTAX(" $lhs, $rhs, config = $einsum_config"), PURE_OP(yield_declared));
OP(stablehlo, unary_einsum, "einsum with one operand.",
   .signature = "operand: hlo -> result: hlo; einsum_config: string", FUNCTIONAL(" $operand, config = $einsum_config"),
   .traits = PURE | NO_TWIN, RULE(yield_declared));
OP(stablehlo, convolution, "Slides a kernel over a tensor and sums the products.",
   .signature = "lhs: hlo, rhs: hlo" CONVOLUTION,
   FUNCTIONAL("($lhs, $rhs) dim_numbers = %conv_dims(dimension_numbers), window = "
              "{%window(window_strides, padding, lhs_dilation, rhs_dilation, window_reversal)}"),
   PURE_OP(hlo_convolution_rule));
OP(stablehlo, dynamic_conv, "convolution with computed padding.",
   .signature = "lhs: hlo, rhs: hlo, d_padding: ints&static" CONVOLUTION, .traits = NO_EFFECT,
   RULE(hlo_convolution_rule));
OP(stablehlo, fft, "The discrete Fourier transform of the last dimensions, or its inverse.",
   .signature = "operand: fields -> result: fields; fft_type: #stablehlo.fft_type, fft_length: dims",
   STABLEHLO_SYNTAX(" $operand, type =  $fft_type, length = %dims(fft_length)"), PURE_OP(hlo_fft_rule));
OP(stablehlo, cholesky, "The triangular factor of positive definite matrices.",
   .signature = "a: inexact -> result: inexact; lower?: bool = false",
   .format = " $a{{, lower = $lower}}%attrs : %same(a, result)", .prints_generic = is_twin, PURE_OP(hlo_cholesky_rule));
OP(stablehlo, triangular_solve, "Solves linear systems whose matrices are triangular.",
   .signature = "a: fields, b: fields -> result: fields; left_side: bool, lower: bool, unit_diagonal: bool, "
                "transpose_a: #stablehlo.transpose",
   PURE_OP(hlo_solve_rule));
OP(stablehlo, batch_norm_inference, "Normalizes each feature by a given mean and variance.",
   BATCH_NORM("offset: floats&rank1, mean: floats&rank1, variance: floats&rank1", "result: floats"));
OP(stablehlo, batch_norm_training, "Normalizes each feature by its own mean and variance.",
   BATCH_NORM("offset: floats&rank1", "output: floats, batch_mean: floats, batch_var: floats"), .result_name = "*");
OP(stablehlo, batch_norm_grad, "The gradients of batch_norm_training.",
   BATCH_NORM("mean: floats&rank1, variance: floats&rank1, grad_output: floats",
              "grad_operand: floats, grad_scale: floats, grad_offset: floats"),
   .result_name = "*");

// Regions.
#define REDUCTION "inputs*: hlo, init_values*: hlo -> outputs*: hlo; "
OP(stablehlo, reduce, "Combines all elements along some dimensions.", .signature = REDUCTION "dimensions: dims; body!",
   .parse = hlo_parse_reduce, .print = hlo_print_reduce, WITH_REGIONS(hlo_reduce_rule, EQUAL_GROUPS), RETURNS);
OP(stablehlo, reduce_window, "Combines the elements under each place of a sliding window.",
   .signature = REDUCTION "window_dimensions: dims, window_strides?: dims, base_dilations?: dims, "
                          "window_dilations?: dims, padding?: table; body!",
   WITH_REGIONS(hlo_reduce_window_rule, EQUAL_GROUPS), RETURNS);
OP(stablehlo, select_and_scatter, "Picks an element under each place of a window, and adds a value there.",
   .signature = "operand: hlo, source: hlo, init_value: hlo -> result: hlo; window_dimensions?: dims, "
                "window_strides?: dims, padding?: table; select!, scatter!",
   WITH_REGIONS(hlo_select_and_scatter_rule, 0));
OP(stablehlo, map, "Applies a region to each element.",
   .signature = "inputs*: hlo -> result: hlo; dimensions: dims; computation!", WITH_REGIONS(hlo_map_rule, 0), RETURNS);
OP(stablehlo, sort, "Sorts tensors together along one dimension.",
   .signature = "inputs*: hlo -> outputs*: hlo; dimension?: i64 = -1, is_stable?: bool = false; comparator!",
   WITH_REGIONS(hlo_sort_rule, 0));
OP(stablehlo, if, "Runs one of two regions.",
   .signature = "pred: preds&rank0 -> outputs*: data; ; true_branch!, false_branch!", WITH_REGIONS(hlo_branch_rule, 0),
   RETURNS);
OP(stablehlo, case, "Runs the region with a given index, or else the last.",
   .signature = "index: tensor<i32>&rank0 -> outputs*: data; ; branches*!", WITH_REGIONS(hlo_branch_rule, 0), RETURNS);
OP(stablehlo, while, "Repeats a region while a condition holds.",
   .signature = "operand*: data -> outputs*: data; ; cond!, body!", .parse = hlo_parse_while, .print = hlo_print_while,
   .prints_generic = hlo_while_changes_types, .name_value = hlo_name_loop_value,
   .traits = RECURSIVE_EFFECTS | SINGLE_BLOCK, REGION_RULE(hlo_while_rule), RETURNS);
OP(stablehlo, return, "Ends a region with its results.", .signature = "values*: any",
   .format = " $values%attrs{{ : %type(values)}}", .traits = PURE | TERMINATOR | RETURN_LIKE);

// Tuples, calls and random numbers.
OP(stablehlo, tuple, "Packs values into a tuple.", .signature = "val*: data -> result: tuple",
   .format = " $val%attrs : %tuple_type(val, result)", .traits = PURE, RULE(hlo_tuple_rule));
OP(stablehlo, get_tuple_element, "One member of a tuple.",
   .signature = "operand: tuple&data -> result: data; index: i32&nonnegative", FUNCTIONAL(" $operand[$index]"),
   .traits = PURE, RULE(hlo_member_rule));
OP(stablehlo, optimization_barrier, "Passes values on, and lets no rewrite look through.",
   .signature = "operand*: hlo|token -> result*: =operand", .format = "%attrs{{ $operand : %type(operand)||()}}",
   .traits = PURE);
OP(stablehlo, custom_call, "Calls a routine of the backend by name.",
   .signature = "inputs*: any_data -> outputs*: any_data; call_target_name: name, has_side_effect?: bool = false, "
                "backend_config?: string|dictionary, api_version?: #stablehlo.api_version = original, "
                "called_computations?: array<symbol> = [], operand_layouts?: array<layout>, "
                "result_layouts?: array<layout>, output_operand_aliases?: array<#stablehlo.output_operand_alias> = [], "
                "custom_call_schedule?: #stablehlo.custom_call_schedule = NONE",
   FUNCTIONAL(" $call_target_name($inputs)"), .effects = custom_call_effects, RULE(hlo_custom_call_rule));
OP(stablehlo, composite, "A named operation whose meaning is a function.",
   .signature = "inputs*: data -> outputs*: data; name: string, composite_attributes?: dictionary = {}, "
                "decomposition: symbol, version?: i32 = 0",
   FUNCTIONAL(" $name $inputs"), .verify_symbols = hlo_verify_composite);
OP(stablehlo, rng, "Random numbers from a uniform or normal distribution.",
   .signature = "a: reals&rank0, b: reals&rank0, shape: extents&static -> result: reals; "
                "rng_distribution: #stablehlo.rng_distribution",
   STABLEHLO_SYNTAX(" $a, $b, $shape, distribution = $rng_distribution"), RULE(hlo_rng_rule));
OP(stablehlo, rng_bit_generator, "Random bits from a state, and the next state.",
   .signature = "initial_state: reals -> output_state: reals, output: reals&static; "
                "rng_algorithm: #stablehlo.rng_algorithm",
   STABLEHLO_SYNTAX(" $initial_state, algorithm = $rng_algorithm"), .result_name = "*", PURE_OP(hlo_rng_bits_rule));

// Between devices, and to the host.
#define CHANNEL "channel_handle?: #stablehlo.channel_handle"
#define GROUPS "replica_groups: table, " CHANNEL
#define GLOBAL_GROUPS GROUPS ", use_global_device_ids?: unit"
#define TRANSFER                                                                                                       \
  "channel_handle: #stablehlo.channel_handle, is_host_transfer?: bool = false, source_target_pairs?: table"
#define RECEIVED "token: token -> outputs*: hlo&static|token; "
#define SENT "inputs*: hlo, token: token -> result: token; "
#define NULLARY(type) .signature = "-> result: " type, .format = "%attrs : %type(result)", .traits = PURE

OP(stablehlo, replica_id, "The number of this replica.", NULLARY("tensor<ui32>&rank0"));
OP(stablehlo, partition_id, "The number of this partition.", NULLARY("tensor<ui32>&rank0"));
OP(stablehlo, create_token, "A token that waits for nothing.", NULLARY("token"));
OP(stablehlo, after_all, "A token that waits for other tokens.", .signature = "inputs*: token -> result: token",
   .format = " $inputs%attrs : %same(inputs, result)", .traits = PURE);
OP(stablehlo, all_gather, "Joins the tensors of a group of devices.",
   .signature = "inputs*: hlo -> outputs*: hlo; all_gather_dim: axis, " GLOBAL_GROUPS, RULE(hlo_all_gather_rule));
OP(stablehlo, all_reduce, "Combines the tensors of a group of devices.",
   .signature = "inputs*: hlo -> outputs*: hlo; " GLOBAL_GROUPS "; computation!", .traits = SINGLE_BLOCK,
   REGION_RULE(hlo_all_reduce_rule), RETURNS);
OP(stablehlo, reduce_scatter, "all_reduce that leaves each device one part.",
   .signature = "operand: hlo -> result: hlo; scatter_dimension: axis, " GLOBAL_GROUPS "; computation!",
   REGION_RULE(hlo_reduce_scatter_rule));
OP(stablehlo, all_to_all, "Splits tensors and trades the parts among a group of devices.",
   .signature = "inputs*: hlo -> outputs*: hlo; split_dimension?: axis, concat_dimension?: axis, "
                "split_count?: i64&positive, " GROUPS,
   RULE(hlo_all_to_all_rule));
OP(stablehlo, collective_broadcast, "Sends the first device's tensor to its group.",
   .signature = "operand: hlo -> result: hlo; " GROUPS, RULE(hlo_collective_broadcast_rule));
OP(stablehlo, collective_permute, "Sends tensors between pairs of devices.",
   .signature = "operand: hlo -> result: hlo; source_target_pairs: table, " CHANNEL, RULE(hlo_permute_rule));
OP(stablehlo, cross___replica___sum, "Sums the tensors of a group of replicas.",
   .signature = "operand: hlo -> result: hlo; replica_groups: table", PURE_OP(hlo_same_rule));
OP(stablehlo, infeed, "Reads from the host's queue.",
   .signature = RECEIVED "infeed_config: string = \"\", layout?: array", RULE(hlo_transfer_rule));
OP(stablehlo, outfeed, "Writes to the host's queue.", .signature = SENT "outfeed_config: string = \"\"");
OP(stablehlo, recv, "Receives from a channel.", .signature = RECEIVED TRANSFER, RULE(hlo_transfer_rule));
OP(stablehlo, send, "Sends on a channel.", .signature = SENT TRANSFER, RULE(hlo_transfer_rule));
