// Affine expressions, maps and integer sets.
#pragma once

#include "ir/attr.h"

Expr expr_constant(Context *ctx, int64_t value);
Expr expr_dim(Context *ctx, uint32_t position);
Expr expr_symbol(Context *ctx, uint32_t position);
// Applies the local simplifications that MLIR applies whenever it builds an expression, since they show in its text.
Expr expr_binary(Context *ctx, TermKind kind, Expr left, Expr right);
Expr expr_add(Context *ctx, Expr left, Expr right);
Expr expr_subtract(Context *ctx, Expr left, Expr right);
Expr expr_scale(Context *ctx, Expr expr, int64_t factor);

static inline bool expr_is_binary(Expr expr) { return expr->kind <= EXPR_CEILDIV; }
// Whether it uses no dimension.
static inline bool expr_is_symbolic(Expr expr) { return !expr->variant; }
int64_t greatest_common_divisor(int64_t a, int64_t b);
int64_t expr_largest_divisor(Expr expr);
// Whether `part`, usually a dimension or symbol, occurs in it.
bool expr_uses(Expr expr, Expr part);
// Positions past the end of a list, and null items, stay as they are.
Expr expr_replace(Context *ctx, Expr expr, Terms dims, Terms symbols);
// One operator on numbers. False on overflow, a zero divisor or a modulus below 1.
MUST_USE bool expr_apply(TermKind kind, int64_t a, int64_t b, int64_t *value);
// The same for a whole expression. `inputs` holds the dimensions, then the symbols.
MUST_USE bool expr_evaluate(Expr expr, const int64_t *inputs, uint32_t dim_count, int64_t *value);

Attr affine_map(Context *ctx, uint32_t dim_count, uint32_t symbol_count, Terms results);
Attr identity_map(Context *ctx, uint32_t rank);
// The map whose results are the given dimensions.
Attr projection_map(Context *ctx, uint32_t dim_count, Ints dims);
// Each constraint is `== 0` where `is_equality` says so, else `>= 0`.
Attr integer_set(Context *ctx, uint32_t dim_count, uint32_t symbol_count, Terms constraints, const bool *is_equality);

// These also take sets. The results or constraints are term_items.
static inline uint32_t map_dim_count(Attr map) { return (uint32_t)map->number; }
static inline uint32_t map_symbol_count(Attr map) { return (uint32_t)(map->number >> 32); }
static inline uint32_t map_input_count(Attr map) { return map_dim_count(map) + map_symbol_count(map); }
static inline bool set_is_equality(Attr set, uint32_t index) { return ((const bool *)set->data)[index]; }

bool map_is_identity(Attr map);
// Whether each result is a different dimension, or the constant 0 where `allow_zeros`.
bool map_is_projected_permutation(Attr map, bool allow_zeros);
bool map_is_permutation(Attr map);
// x -> outer(inner(x)). The symbols of `outer` come first.
Attr map_compose(Context *ctx, Attr outer, Attr inner);
// Maps back from the results that are plain dimensions, taking the first of each. Null if a dimension is missing.
Attr map_inverse_permutation(Context *ctx, Attr map);
// The map or set `like` with other inputs and expressions. A set keeps its number of constraints.
Attr map_with(Context *ctx, Attr like, uint32_t dim_count, uint32_t symbol_count, Terms exprs);
// expr_replace on each expression of a map or set, which gets the given numbers of inputs.
Attr map_replace(Context *ctx, Attr map, Terms dims, Terms symbols, uint32_t dim_count, uint32_t symbol_count);

// Whether it multiplies and divides only by constants.
bool expr_is_pure(Expr expr);
// Writes it as a sum: the constant, then a coefficient for each dimension and symbol, in TEMP memory. False if it needs
// a division or is not pure.
bool expr_linear_form(Context *ctx, Expr expr, uint32_t dim_count, uint32_t symbol_count, Ints *form);
// Collects like terms, in the order that MLIR gives them.
Expr expr_simplify(Context *ctx, Expr expr, uint32_t dim_count, uint32_t symbol_count);
// The same for each expression of a map or set.
Attr map_simplify(Context *ctx, Attr map);
