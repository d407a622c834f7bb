#include "run/functions.h"
#include "ir/symbol.h"

bool is_defined_function(const Op *op) {
  return op_has(op, SYMBOL) && op->region_count && op_body(op, 0) && term_is(signature_of(op), TYPE_FUNCTION);
}

Ops defined_functions(const Op *root) {
  Ops functions = {0};
  for (Op *op = walk_next(root, root); op; op = op_has(op, SYMBOL_TABLE) ? walk_next(root, op) : walk_skip(root, op))
    if (is_defined_function(op)) PUSH(op_context(root), functions, op);
  return functions;
}

Str function_path(const Op *function) {
  Str path = term_text(symbol_name(function));
  for (const Op *module = op_parent(function); module && op_parent(module); module = op_parent(module))
    if (symbol_name(module)) path = format_str(op_context(function), "%S::%S", term_text(symbol_name(module)), path);
  return path;
}

bool is_public(const Op *function) { return str_is(symbol_visibility(function), "public"); }

Op *function_named(Context *ctx, Ops functions, Str name) {
  if (str_starts_with(name, "@")) name = str_skip(name, 1);
  Op *by_name = NULL;
  for (uint32_t i = 0; i < functions.count; i++) {
    if (str_equal(function_path(functions.items[i]), name)) return functions.items[i];
    if (!by_name && str_equal(term_text(symbol_name(functions.items[i])), name)) by_name = functions.items[i];
  }
  if (by_name) return by_name;
  enum { MOST_LISTED = 8 };
  Text others = {.memory = &ctx->memory};
  for (uint32_t i = 0; i < MIN(functions.count, MOST_LISTED); i++)
    text_format(&others, "%s@%S", i ? ", " : "; the program has ", function_path(functions.items[i]));
  report(ctx, SEVERITY_ERROR, (Location){0}, "there is no function @%S with a body%S%s", name, text_finish(&others),
         functions.count > MOST_LISTED ? ", ..." : "");
  return NULL;
}
