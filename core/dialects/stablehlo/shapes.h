// Shape rules. Each op has one: it checks the operands and attributes, and says what the results must be.
//
// The verifier runs a rule on the declared types. Where those leave sizes open, the interpreter runs it again on the
// actual ones, so evaluation never meets shapes that do not fit.
#pragma once

#include "dialects/common/mixed.h"
#include "dialects/quant/quant.h"
#include "dialects/stablehlo/stablehlo.h"

typedef struct {
  Context *ctx;
  Op *op;
  Terms operands;
  const Ints *contents; // at run time, the values of the operands that hold sizes; else null
  Terms results;        // what the rule yields
} Shapes;

typedef bool ShapeRule(Shapes *s);

// The `data` of an op.
typedef struct {
  ShapeRule *rule;
  bool is_commutative; // not the trait, since HLO keeps the order of operands
} HloOp;
#define RULE(name) .data = &(const HloOp){name}, .verify = hlo_verify
#define REGION_RULE(name) .data = &(const HloOp){name}, .verify_regions = hlo_verify
static inline const HloOp *hlo_op(const Op *op) { return op->info->def->data; }

// Runs the op's rule, and compares what it yields with the declared results.
MUST_USE bool hlo_infer(Shapes *s);
bool hlo_verify(Op *op);

// Equal but for dynamic sizes, encodings and the parameters of quantization.
bool hlo_types_fit(Type a, Type b);
bool hlo_elements_fit(Type a, Type b);
// The float type that a quantized element stands for; any other type itself.
static inline Type hlo_expressed_type(Type element) {
  return is_uniform_quantized(element) ? quant_expressed(element) : element;
}

// For rules. All that report give false, and all that yield give true.
static inline Type input_type(const Shapes *s, uint32_t index) { return s->operands.items[index]; }
static inline Ints input_shape(const Shapes *s, uint32_t index) { return type_shape(input_type(s, index)); }
static inline Type input_element(const Shapes *s, uint32_t index) { return element_type(input_type(s, index)); }
static inline Type output_element(const Shapes *s) { return element_type(result_type(s->op, 0)); }
static inline Ints output_shape(const Shapes *s) { return type_shape(result_type(s->op, 0)); }

// The values of an operand that holds sizes, or all DYNAMIC if they are not known. Checks that there are `count`.
MUST_USE bool operand_sizes(Shapes *s, uint32_t index, uint32_t count, Ints *sizes);
bool yield_type(Shapes *s, Type type);
bool yield_tensor(Shapes *s, Ints shape, Type element);
bool yield_declared(Shapes *s);
// Reports that the op requires `what`, unless `holds`.
MUST_USE bool require(Shapes *s, bool holds, const char *what);
MUST_USE bool require_count(Shapes *s, const char *name, uint32_t count, int64_t expected);
MUST_USE bool require_dim(Shapes *s, const char *name, int64_t dimension, uint32_t rank);
MUST_USE bool require_fit(Shapes *s, const char *what, Type type, Type expected);
MUST_USE bool require_sizes_fit(Shapes *s, const char *what, int64_t a, int64_t b);
// The operands from `first` on, `count` of them, have one element type.
MUST_USE bool require_same_elements(Shapes *s, uint32_t first, uint32_t count);
// The same for their shapes; gives the most that is known of it.
MUST_USE bool common_shape(Shapes *s, uint32_t first, uint32_t count, Ints *shape);
// Marks `dims` in `taken`, which has `rank` entries or is null. Each must be in range and not yet marked.
MUST_USE bool claim_dims(Shapes *s, const char *name, Ints dims, uint32_t rank, bool *taken);
// Checks a region that combines values of the `inputs`' element types, and gives its result types. Its arguments may
// have some of the dimensions in `allowed`.
MUST_USE bool check_reducer(Shapes *s, uint32_t region, Terms inputs, Terms initial, Ints allowed, Terms *results);

// One dimension of a window that slides over a dilated and padded tensor.
typedef struct {
  int64_t size, stride, low, high, base_dilation, dilation;
  bool is_reversed;
} Window;
// Reads the window attributes of a convolution, reduce_window or select_and_scatter. `padding` holds pairs.
Window *hlo_windows(const Op *op, Ints sizes, Ints padding);
// Checks those attributes, and replaces each size in `shape` by the number of places that the window takes.
MUST_USE bool slide_windows(Shapes *s, Ints sizes, Ints shape);

// The sizes of a dot product's result: its batch, then what is left of each side. `rhs_group` is left out too.
MUST_USE bool dot_shape(Shapes *s, Attr numbers, Ints rhs_group, Ints *shape);

ShapeRule hlo_same_rule, hlo_add_rule, hlo_cast_rule, hlo_real_rule, hlo_complex_rule, hlo_compare_rule,
    hlo_dequantize_rule, hlo_clamp_rule, hlo_select_rule, hlo_bitcast_rule, hlo_constant_rule, hlo_tuple_rule,
    hlo_member_rule, hlo_rng_rule, hlo_rng_bits_rule;
ShapeRule hlo_iota_rule, hlo_broadcast_rule, hlo_broadcast_in_dim_rule, hlo_reshape_rule, hlo_transpose_rule,
    hlo_reverse_rule, hlo_slice_rule, hlo_dynamic_slice_rule, hlo_update_slice_rule, hlo_pad_rule, hlo_concatenate_rule,
    hlo_get_size_rule, hlo_set_size_rule;
ShapeRule hlo_gather_rule, hlo_scatter_rule;
ShapeRule hlo_dot_rule, hlo_dot_general_rule, hlo_convolution_rule, hlo_fft_rule, hlo_cholesky_rule, hlo_solve_rule,
    hlo_batch_norm_rule;
ShapeRule hlo_branch_rule, hlo_while_rule, hlo_map_rule, hlo_sort_rule, hlo_reduce_rule, hlo_reduce_window_rule,
    hlo_select_and_scatter_rule;
ShapeRule hlo_all_gather_rule, hlo_all_reduce_rule, hlo_all_to_all_rule, hlo_reduce_scatter_rule,
    hlo_collective_broadcast_rule, hlo_permute_rule, hlo_transfer_rule, hlo_custom_call_rule;
