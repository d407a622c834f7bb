// The functions of a program.
#pragma once

#include "ir/op.h"

bool is_defined_function(const Op *op);
// Those with a body in `root`, or in the modules inside it, in TEMP memory.
Ops defined_functions(const Op *root);
// Its name; after those of the named modules between it and the outermost, as "inner::f".
Str function_path(const Op *function);
static inline Type signature_of(const Op *function) { return op_prop(function, "function_type"); }
bool is_public(const Op *function);
// The one with this path, or else with this name, which may start with @. Null, after an error, if there is none.
Op *function_named(Context *ctx, Ops functions, Str name);
