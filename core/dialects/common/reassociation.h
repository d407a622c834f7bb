// Reassociations: how expand_shape and collapse_shape group the dimensions of the higher rank.
//
// A valid one lists consecutive dimensions, so it is held as the size of each group: [[0, 1], [2]] is {2, 1}.
#pragma once

#include "dialects/common/mixed.h"

#define REASSOCIATION_PROPERTY "reassociation: array<array<i64>>"
#define COLLAPSE_FORMAT " $src $reassociation%attrs : %type(src) into %type(result)"
#define EXPAND_FORMAT                                                                                                  \
  " $src $reassociation output_shape [%mixed(output_shape, static_output_shape)]%attrs : %type(src) into "             \
  "%type(result)"

Ints op_groups(const Op *op);
Attr reassociation_attr(Context *ctx, Ints groups);
Ints collapsed_shape(Context *ctx, Ints expanded, Ints groups);
// Finds the groups that collapse one shape into another of lower rank. False if there are none, or several.
bool find_groups(Context *ctx, Ints expanded, Ints collapsed, Ints *groups);

// `def` is the op of tensor or of memref.
Value *build_collapse(Rewriter *rw, const OpDef *def, Value *source, Ints groups, Type type);
Value *build_expand(Rewriter *rw, const OpDef *def, Value *source, Ints groups, Type type, FoldedList output_shape);

// Checks the op's reassociation against the two types, and its output_shape if it has one.
MUST_USE bool verify_reassociation(Op *op, Type expanded, Type collapsed);
