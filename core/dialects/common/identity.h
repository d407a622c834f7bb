// The values that reductions start from.
#pragma once

#include "ir/dialect.h"

// The number x for which `combiner`, a binary op of arith, gives y from x and y.
Attr reduction_identity(Context *ctx, const OpDef *combiner, Type element);
