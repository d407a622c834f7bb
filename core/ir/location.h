// Source locations, as the attributes that print in `loc(...)`.
#pragma once

#include "ir/attr.h"

Attr unknown_loc(Context *ctx);
Attr file_loc(Context *ctx, Attr file, uint32_t line, uint32_t column, uint32_t end_line, uint32_t end_column);
Attr name_loc(Context *ctx, Attr name, Attr child);
Attr callsite_loc(Context *ctx, Attr callee, Attr caller);
// Flattens nested fusions and drops repeats and unknowns. `metadata` may be null.
Attr fused_loc(Context *ctx, Terms locations, Attr metadata);

// Prints as unknown from now on, but still points into the source.
static inline void forget_location(Context *ctx, Location *location) { location->attr = unknown_loc(ctx); }

Attr location_attr(Context *ctx, Location location);
