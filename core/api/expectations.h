// --verify-diagnostics: comments such as `// expected-error@+1 {{text}}` say what the input should provoke.
#pragma once

#include "ir/context.h"

// Compares the diagnostics from index `first` on with the comments in [start, end) of the source. Those diagnostics are
// replaced by one error for each that was not expected and each that did not come. True if there is none.
MUST_USE bool check_expectations(Context *ctx, uint32_t first, uint32_t start, uint32_t end);
