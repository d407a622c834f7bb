// What linalg's op table refers to.
#pragma once

#include "dialects/linalg/linalg.h"
#include "syntax/format.h"

#define RECORDED_MAPS "linalg.memoized_indexing_maps"

// The cases of #linalg.elementwise_kind: unary, then binary, then ternary.
typedef enum {
  FN_EXP,
  FN_LOG,
  FN_ABS,
  FN_CEIL,
  FN_FLOOR,
  FN_NEGF,
  FN_RECIPROCAL,
  FN_ROUND,
  FN_SQRT,
  FN_RSQRT,
  FN_SQUARE,
  FN_TANH,
  FN_ERF,
  FN_ADD,
  FN_SUB,
  FN_MUL,
  FN_DIV,
  FN_DIV_UNSIGNED,
  FN_MAX,
  FN_MIN,
  FN_MAX_UNSIGNED,
  FN_MIN_UNSIGNED,
  FN_POWF,
  FN_SELECT,
  FN_COUNT
} ScalarFunction;

static inline uint32_t function_arity(ScalarFunction function) {
  return function < FN_ADD ? 1 : function < FN_SELECT ? 2 : 3;
}

// Where an op's indexing maps come from.
typedef enum {
  MAPS_STATED,    // its indexing_maps property, else `loops`
  MAPS_FIXED,     // `loops`, with its strides and dilations
  MAPS_POINTWISE, // the identity, or no results for a scalar
  MAPS_REDUCE,
  MAPS_TRANSPOSE,
  MAPS_BROADCAST,
} MapSource;

// The `data` of a structured op.
typedef struct {
  MapSource maps;
  // "mnk:mk,kn,mn" names the loops from the outermost, then the loops that index each operand. D, H and W slide a
  // window: they stand for d, h or w times a stride, plus x, y or z times a dilation. A loop that the last operand
  // lacks is a reduction.
  const char *loops;
  // The implicit body in postfix. A digit pushes that argument and `o` the init's. `c` converts to the init's element
  // type as the op's `cast` says, and `u` as unsigned. `+`, `-` and `*` do arithmetic, and `f` applies `function`.
  const char *body;
  ScalarFunction function;
} LinalgForm;

static inline const LinalgForm *linalg_form(const OpInfo *info) { return info->def->data; }

// The maps of `loops`. `strides` and `dilations` may be null.
Attr linalg_maps_of_loops(Context *ctx, const char *loops, Attr strides, Attr dilations);
uint32_t linalg_window_count(const char *loops);
Attr linalg_identity_maps(Context *ctx, uint32_t count, uint32_t rank);

// How many operands the implicit body expects.
uint32_t linalg_body_arity(const OpState *state);
// Adds the implicit region. False if the element types have no such arithmetic.
bool linalg_add_body(OpState *state);

bool linalg_parse_generic(Parser *p, OpState *state);
bool linalg_parse_named(Parser *p, OpState *state);
bool linalg_parse_with_maps(Parser *p, OpState *state);
bool linalg_parse_elementwise(Parser *p, OpState *state);
bool linalg_parse_with_payload(Parser *p, OpState *state);
bool linalg_parse_rearrangement(Parser *p, OpState *state);
void linalg_print_generic(Printer *p, Op *op);
bool linalg_lacks_implied_body(Op *op);
void linalg_print_named(Printer *p, Op *op);
void linalg_print_with_maps(Printer *p, Op *op);
void linalg_print_with_payload(Printer *p, Op *op);
void linalg_print_rearrangement(Printer *p, Op *op);
void linalg_name_value(Op *op, Value *value, Text *name);

uint32_t linalg_effects(Op *op);
bool linalg_is_speculatable(Op *op);
bool linalg_tiles_are_safe(Op *op);

bool linalg_verify_structure(Op *op);
bool linalg_verify_contraction(Op *op);
bool linalg_verify_windows(Op *op);
bool linalg_verify_fill(Op *op);
bool linalg_verify_matmul(Op *op);
bool linalg_verify_contract(Op *op);
bool linalg_verify_map(Op *op);
bool linalg_verify_reduce(Op *op);
bool linalg_verify_transpose(Op *op);
bool linalg_verify_broadcast(Op *op);
bool linalg_verify_yield(Op *op);
bool linalg_verify_index(Op *op);
// That the operands from `first_init` on, `count` of them, are containers, and that each tensor has its result.
bool linalg_verify_destinations(Op *op, uint32_t first_init, uint32_t count);
bool linalg_verify_packing(Op *op);
bool linalg_verify_softmax(Op *op);
bool linalg_verify_winograd(Op *op);
// Whether the numbers differ from each other and lie in [0, limit).
bool linalg_are_distinct_dims(Context *ctx, Ints dims, uint32_t limit);

// Casts the operands of a pack or unpack so that both know the sizes of the dimensions that are not tiled.
bool linalg_share_untiled_sizes(Rewriter *rw, Op *op);
