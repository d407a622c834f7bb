// What the evaluators of StableHLO and CHLO share.
#pragma once

#include "dialects/stablehlo/shapes.h"
#include "kernels/array.h"
#include "run/eval.h"

#define NO_SIZES UINT32_MAX

// Checks the actual operands by the op's shape rule where their types leave anything open, and gives the shape of its
// first result. The operands from `first_size` on hold sizes.
MUST_USE bool hlo_result_shape(Interpreter *in, const Step *step, uint32_t first_size, Ints *shape);
// A list for each dimension, from operand `index` if the op has that many, else from the property.
MUST_USE bool hlo_list_input(Interpreter *in, const Step *step, const char *name, uint32_t index, Ints *list);
// Start indices, with those of ui64 that int64_t cannot hold brought down to its largest value.
MUST_USE bool hlo_read_indices(Interpreter *in, Datum *array, Ints *indices);

// Both give the array itself if it is so already.
Datum *hlo_converted(Interpreter *in, Datum *array, Type element);
Datum *hlo_dense(Interpreter *in, Datum *array);
// A dense array of `shape` that repeats a scalar.
static inline Datum *hlo_filled(Interpreter *in, Datum *scalar, Ints shape) {
  return dense_copy(in, view_broadcast(in, scalar, shape, (Ints){0}));
}
// 0, 1, 2... in row-major order, as i64.
Datum *hlo_positions(Interpreter *in, Ints shape);
// `array` at the offsets `low`, with `steps` between its elements, in an array of `shape` that is otherwise `filler`.
Datum *hlo_padded(Interpreter *in, Datum *array, Datum *filler, Ints low, Ints steps, Ints shape);
// The dimensions below `rank` that are not in `dims`, followed by those that are.
Ints hlo_dims_last(Context *ctx, uint32_t rank, Ints dims);
// Undoes view_transposed.
Datum *hlo_untransposed(Interpreter *in, Datum *array, Ints permutation);

// The floats that an array of `element` stands for, and back. Both leave other types alone.
Datum *hlo_dequantized(Interpreter *in, Datum *array, Type element);
Datum *hlo_quantized(Interpreter *in, Datum *array, Type element);
static inline Datum *hlo_real_input(Interpreter *in, const Step *step, uint32_t index) {
  return hlo_dequantized(in, input(in, index), element_type(operand_type(step->op, index)));
}
static inline bool hlo_set_real_result(Interpreter *in, const Step *step, uint32_t index, Datum *value) {
  return set_result(in, index, hlo_quantized(in, value, element_type(result_type(step->op, index))));
}

// Where the slices of a gather or scatter lie: `count` runs of `run` adjacent elements.
typedef struct {
  const int64_t *starts;
  int64_t count, run;
} Runs;
// Combines `updates`, in row-major order, into the dense `targets`, by a region of the current op.
MUST_USE bool hlo_scatter_runs(Interpreter *in, const Step *step, uint32_t region, Datums targets, Datums updates,
                               Runs runs);

// A sum of products. Each dimension of each array follows one loop.
typedef struct {
  Datum *lhs, *rhs, *out;
  Ints lhs_loops, rhs_loops;
  ContractionLoops loops;
} DotProduct;
// Numbers the loops as dot_general does: the result's dimensions from `first_loop` on, then those that are summed over.
// A dimension in `rhs_group` gets the last loop.
void hlo_number_loops(Context *ctx, DotProduct *dot, Attr numbers, uint32_t first_loop, Ints rhs_group);
// Fills `loops` from the arrays. The first loops are the dimensions of `out`.
MUST_USE bool hlo_measure_loops(Interpreter *in, DotProduct *dot);
// `contract`, within the step budget.
MUST_USE bool hlo_contract(Interpreter *in, const Products *products, ContractionLoops loops);
static inline Products hlo_products(const DotProduct *dot) {
  return (Products){
      {dot->lhs->element, dot->lhs->data}, {dot->rhs->element, dot->rhs->data}, dot->out->element, dot->out->data};
}
