// Replacing every op of some kinds, as MLIR's conversion passes do: an op that folds is folded instead.
#pragma once

#include "ir/rewriter.h"

typedef struct {
  bool (*is_illegal)(void *state, Op *op);
  // Replaces the op, with the rewriter at it, and names the step with rw_done. False after reporting an error.
  bool (*rewrite)(void *state, Rewriter *rw, Op *op);
  void *state;
  // The ops that a conversion says nothing about are folded too, where they can be. Null for none.
  bool (*is_unmentioned)(const Op *op);
  // An op with regions is replaced before the ops inside it fold, which then see their new parent.
  bool regions_first;
} Legalizer;

// Works through `ops` in order. Each gets its chance to fold before any is replaced, so one fold does not lead to the
// next.
MUST_USE bool legalize_ops(Rewriter *rw, Ops ops, const Legalizer *legalizer);
