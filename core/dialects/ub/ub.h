// What other dialects use of ub.
#pragma once

#include "index/ub.h"

// What an op folds to where its result is poison.
static inline Attr poison_attr(Context *ctx) {
  return intern(ctx, &(struct Term){.kind = ATTR_DIALECT, .def = &ub_poison_term});
}
static inline bool is_poison_attr(Attr constant) { return term_has_def(constant, &ub_poison_term); }
