#include "ir/location.h"
#include "syntax/scan.h"

static bool parse_position(Parser *p, uint32_t *position) {
  const char *start = p->at;
  int64_t value;
  if (!parse_int(p, &value)) return false;
  *position = (uint32_t)value;
  return value == *position || parse_error(p, start, "expected a line or column number");
}

// "file":line[:column[ to [line]:column]], from the first colon on.
static bool parse_file_range(Parser *p, Attr file, Attr *location) {
  uint32_t line, column = 0;
  if (!parse_position(p, &line) || (take_char(p, ':') && !parse_position(p, &column))) return false;
  uint32_t end_line = line, end_column = column;
  if (take(p, "to") &&
      ((*p->at != ':' && !parse_position(p, &end_line)) || !expect(p, ":") || !parse_position(p, &end_column)))
    return false;
  *location = file_loc(p->ctx, file, line, column, end_line, end_column);
  return true;
}

static bool parse_named(Parser *p, Attr *location) {
  Str text;
  if (!parse_string(p, &text)) return false;
  Attr name = string_attr(p->ctx, text), child = unknown_loc(p->ctx);
  if (take_char(p, ':')) return parse_file_range(p, name, location);
  if (take_char(p, '(') && (!parse_location(p, &child) || !expect(p, ")"))) return false;
  *location = name_loc(p->ctx, name, child);
  return true;
}

static bool parse_fused(Parser *p, Attr *location) {
  Attr metadata = NULL;
  Terms parts = {0};
  if ((take_char(p, '<') && (!parse_attr(p, &metadata) || !expect(p, ">"))) || !expect(p, "[")) return false;
  if (*p->at != ']') do {
      if (!parse_location(p, location)) return false;
      PUSH(p->ctx, parts, *location);
    } while (take_char(p, ','));
  *location = fused_loc(p->ctx, parts, metadata);
  return expect(p, "]");
}

static bool parse_any_location(Parser *p, Attr *location) {
  const char *start = p->at;
  if (*start == '"') return parse_named(p, location);
  if (*start == '#')
    return parse_extended_term(p, location) &&
           (is_location(*location) || parse_error(p, start, "expected location attribute"));
  if (take(p, "unknown")) return (*location = unknown_loc(p->ctx));
  if (take(p, "fused")) return parse_fused(p, location);
  if (!take(p, "callsite")) return expected(p, "location instance");
  Attr callee, caller;
  return expect(p, "(") && parse_location(p, &callee) && expect(p, "at") && parse_location(p, &caller) &&
         expect(p, ")") && (*location = callsite_loc(p->ctx, callee, caller));
}

bool parse_location(Parser *p, Attr *location) {
  if (!enter_nesting(p) || !parse_any_location(p, location)) return false;
  p->depth--;
  return check_term_size(p, *location);
}

// Until the file has been read, an alias that is not yet defined is an unknown location that holds its name.
static bool is_deferred(Attr location) { return term_is(location, LOC_UNKNOWN) && location->size; }

bool parse_optional_location(Parser *p, Location *location) {
  if (*p->at != 'l' || !take(p, "loc")) return true;
  if (!expect(p, "(")) return false;
  Str name = *p->at == '#' ? str_between(p->at, name_end(p->at + 1)) : (Str){0};
  if (name.size && !str_lookup(&p->aliases, name)) {
    location->attr = intern(p->ctx, &(struct Term){.kind = LOC_UNKNOWN, .data = name.data, .size = name.size});
    p->has_deferred_locations = true;
    advance(p, name.data + name.size);
  } else if (!parse_location(p, &location->attr)) {
    return false;
  }
  return expect(p, ")");
}

static bool resolve(Parser *p, Location *location) {
  if (!is_deferred(location->attr)) return true;
  Str name = term_text(location->attr);
  location->attr = str_lookup(&p->aliases, name);
  return is_location(location->attr) || report(p->ctx, SEVERITY_ERROR, (Location){location->position},
                                               "location alias '%S' was never defined as a location", name);
}

bool resolve_deferred_locations(Parser *p, Op *root) {
  for (Op *op = root; op && p->has_deferred_locations; op = walk_next(root, op)) {
    if (!resolve(p, &op->location)) return false;
    for (uint32_t i = 0; i < op->region_count; i++)
      FOR_EACH_BLOCK (block, &op->regions[i])
        for (uint32_t j = 0; j < block->arguments.count; j++)
          if (!resolve(p, &((Argument *)argument(block, j))->location)) return false;
  }
  return true;
}
