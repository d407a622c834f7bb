#include "ir/location.h"

Attr unknown_loc(Context *ctx) {
  if (!ctx->unknown_location) ctx->unknown_location = intern(ctx, &(struct Term){.kind = LOC_UNKNOWN});
  return ctx->unknown_location;
}

Attr file_loc(Context *ctx, Attr file, uint32_t line, uint32_t column, uint32_t end_line, uint32_t end_column) {
  int64_t range[] = {line, column, end_line, end_column};
  return intern(ctx, &(struct Term){.kind = LOC_FILE, .items = &file, .count = 1, .data = range, .size = sizeof range});
}

Attr name_loc(Context *ctx, Attr name, Attr child) {
  return intern(ctx, &(struct Term){.kind = LOC_NAME, .items = (Term[]){name, child}, .count = 2});
}

Attr callsite_loc(Context *ctx, Attr callee, Attr caller) {
  return intern(ctx, &(struct Term){.kind = LOC_CALLSITE, .items = (Term[]){callee, caller}, .count = 2});
}

Attr fused_loc(Context *ctx, Terms locations, Attr metadata) {
  Terms kept = {0};
  PointerMap seen = {0};
  for (uint32_t i = 0; i < locations.count; i++) {
    Attr location = locations.items[i];
    if (location->kind == LOC_UNKNOWN) continue;
    Terms parts = location->kind == LOC_FUSED && location->type == metadata ? term_items(location) : TERMS(location);
    for (uint32_t j = 0; j < parts.count; j++) {
      if (map_get(&seen, parts.items[j])) continue;
      map_put(&ctx->memory, &seen, parts.items[j], parts.items[j]);
      PUSH(ctx, kept, parts.items[j]);
    }
  }
  map_free(&ctx->memory, &seen);
  if (!kept.count) PUSH(ctx, kept, unknown_loc(ctx));
  if (kept.count == 1 && !metadata) return kept.items[0];
  return intern(ctx, &(struct Term){.kind = LOC_FUSED, .items = kept.items, .count = kept.count, .type = metadata});
}

Attr location_attr(Context *ctx, Location location) {
  if (location.attr) return location.attr;
  if (!location.position) return unknown_loc(ctx);
  LineColumn at = source_locate(&ctx->memory, &ctx->source, location.position - 1);
  return file_loc(ctx, string_attr(ctx, ctx->source.name), at.line, at.column, at.line, at.column);
}
