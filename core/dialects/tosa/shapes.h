// Each op's rule for the shapes of its results, stated once for the verifier, the passes and the interpreter.
#pragma once

#include "dialects/common/mixed.h"
#include "dialects/tosa/tosa.h"

// The sizes of a tensor, or the contents of a !tosa.shape. Whatever is not known is DYNAMIC.
typedef struct {
  Ints sizes;
  bool is_ranked;
} TosaShape;

// A rule demands more in each mode. MLIR's verifier overlooks many contradictions, so those wait for the run.
typedef enum { SHAPES_VERIFY, SHAPES_INFER, SHAPES_RUN } ShapeMode;

typedef struct {
  Op *op;
  ShapeMode mode;
  const TosaShape *in; // one for each operand; see tosa_wants_contents
  TosaShape out[2];    // unranked until the rule says more
  const char *error;   // why the rule gave false
} ShapeQuery;

// Whether a rule takes an operand's contents rather than its sizes.
static inline bool tosa_wants_contents(const Op *op, uint32_t index) {
  return is_tosa_shape(operand_type(op, index)) || op_is(op, &tosa_slice_shape);
}
// Whether the op has a rule. Control flow, constant tensors and variables have none.
bool tosa_has_shape_rule(const Op *op);
// The rules count on the ranks that the signature gives. This checks them where `in` knows more than the types do.
bool tosa_operands_fit(const Op *op, const TosaShape *in);
bool tosa_operand_accepts(const Op *op, uint32_t index, Type type);
// Runs the op's rule on `in`; if that is null, on what the operands' types and constants tell.
MUST_USE bool tosa_apply_shape_rule(ShapeQuery *query);
// What its type, or the constant that it is, tells a rule about an operand.
TosaShape tosa_known_shape(const Op *op, uint32_t index);
// Null if the rule holds and agrees with the result types; else what the verifier says.
const char *tosa_shape_fault(Op *op);
// A tensor type with what `shape` adds to it; the type itself if they contradict each other.
Type tosa_refined_type(Context *ctx, Type type, TosaShape shape);

// For the rules.

// Sets `error`, with the formats of diagnostic.h.
COLD bool shape_error(ShapeQuery *q, const char *format, ...);
// A condition that only a run insists on.
static inline bool at_run(ShapeQuery *q, bool holds, const char *demand) {
  return holds || q->mode != SHAPES_RUN || shape_error(q, "requires %s", demand);
}
// Where MLIR's verifier looks no further.
static inline bool is_verifying_unranked(const ShapeQuery *q) {
  return q->mode == SHAPES_VERIFY && !is_ranked(result_type(q->op, 0));
}

static inline TosaShape shape_of_type(Type type) { return (TosaShape){type_shape(type), is_ranked(type)}; }
static inline int64_t size_in(const ShapeQuery *q, uint32_t operand, uint32_t axis) {
  return q->in[operand].is_ranked ? q->in[operand].sizes.items[axis] : DYNAMIC;
}
// Gives a result a rank, and returns its sizes, all DYNAMIC, to fill in.
int64_t *ranked_result(ShapeQuery *q, uint32_t index, uint32_t rank);
// The same for the first result, starting from an operand's sizes.
int64_t *result_like(ShapeQuery *q, uint32_t operand);
// A size that the verifier does not hold the result to.
static inline int64_t unchecked(const ShapeQuery *q, int64_t size) { return q->mode == SHAPES_VERIFY ? DYNAMIC : size; }
// Fails if both are known and differ; else leaves in `size` whichever is known.
MUST_USE bool unify_size(ShapeQuery *q, int64_t *size, int64_t other, const char *what);
MUST_USE bool check_axis(ShapeQuery *q, uint32_t rank, int64_t *axis);

static inline int64_t size_sub(int64_t a, int64_t b) { return static_add(a, static_mul(b, -1)); }
static inline int64_t either_size(int64_t a, int64_t b) { return a == DYNAMIC ? b : a; }
