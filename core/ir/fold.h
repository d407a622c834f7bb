// Folding: finding an op's results among constants and existing values, without creating ops.
#pragma once

#include "ir/rewriter.h"

// One of the two is set.
typedef struct {
  Attr constant;
  Value *value;
} Folded;
typedef LIST(Folded) FoldedList;

// A FOLD gives false, or true after setting one result for each of the op's. Setting none means that it changed the op
// in place, with op_set_attr, op_set_group or use_set.
struct Folder {
  Context *ctx;
  const Attr *constants; // for each operand, its constant value or null
  FoldedList results;
};

// Each sets the next result and gives true; or gives false if it is passed null, so that
// `return fold_to_constant(folder, uniform_int_attr(...))` declines where no such constant exists.
bool fold_to_constant(Folder *folder, Attr constant);
bool fold_to_value(Folder *folder, Value *value);

// The value of a constant op's result, else null.
Attr constant_of(const Value *value);
// Whether `value` is a constant integer or integer splat, extended as attr_int does.
bool match_constant_int(const Value *value, int64_t *number);

// Runs the op's folds, then those of its traits. `constants` may be null to take them from the operands. On true,
// `results` (in TEMP memory) is empty if the op changed in place.
MUST_USE bool fold_op(Op *op, const Attr *constants, FoldedList *results);
// The same for analyses: a change in place is undone, and counts as no fold. The op has no regions.
MUST_USE bool fold_without_changing(Op *op, const Attr *constants, FoldedList *results);
// Builds `constant` with the dialect's constant op. Null if it has none for that value and type.
Value *materialize_constant(Rewriter *rw, const Dialect *dialect, Attr constant, Type type);
// Builds the constants among `folded` at the insertion point. False, with nothing built, if one cannot be.
MUST_USE bool materialize_folded(Rewriter *rw, const Op *op, FoldedList folded, Values *values);
// The result of a just-built op with one result; or, if the op folds, what it folds to, with the op erased.
Value *fold_new_op(Rewriter *rw, Op *op);
