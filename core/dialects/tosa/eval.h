// What TOSA's evaluators share. Nulls pass through these as through the interpreter's own functions.
#pragma once

#include "dialects/tosa/shapes.h"
#include "kernels/array.h"
#include "run/eval.h"

// Runs the op's shape rule on the operands at hand. Breaking it is undefined behaviour.
MUST_USE bool tosa_run_shapes(Interpreter *in, Op *op, ShapeQuery *query);
// The same, for the sizes of the first result.
MUST_USE bool tosa_result_sizes(Interpreter *in, Op *op, Ints *sizes);

// The operand at `index`, as one signed integer; a float's must be 0.
MUST_USE bool tosa_read_zero_point(Interpreter *in, uint32_t index, int64_t *value);
// As tosa.cast does; the array itself if it has such elements.
Datum *tosa_converted(Interpreter *in, Datum *array, Type element);
// Converts the array to the first result's elements, and makes it that result.
MUST_USE bool tosa_give(Interpreter *in, Op *op, Datum *array);
// Reports unless the operand's elements are integers of up to `widest` bits.
MUST_USE bool tosa_expect_integers(Interpreter *in, Type element, uint32_t widest);

// Counts `terms` multiplications or additions for each of `count` results against the step budget.
static inline MUST_USE bool tosa_spend(Interpreter *in, int64_t count, int64_t terms) {
  enum { TERMS_PER_STEP = 1024 };
  return spend_steps(in, either_size(static_mul(count, terms), INT64_MAX) / TERMS_PER_STEP);
}

static inline Type tosa_i64(Interpreter *in) { return int_type(run_context(in), 64); }
static inline Type tosa_float(Interpreter *in, FloatKind kind) { return float_type(run_context(in), kind); }

// The range of a signed or an unsigned integer of up to 63 bits.
typedef struct {
  int64_t low, high;
} TosaRange;
static inline TosaRange tosa_range(uint32_t width, bool is_unsigned) {
  int64_t half = width ? 1ll << (width - 1) : 0;
  return is_unsigned ? (TosaRange){0, half - 1 + half} : (TosaRange){-half, half - 1};
}
ALWAYS_INLINE int64_t tosa_clip(int64_t value, TosaRange range) { return MAX(range.low, MIN(value, range.high)); }
