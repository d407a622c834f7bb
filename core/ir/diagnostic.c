#include "ir/diagnostic.h"
#include "ir/op.h"

static Str finish_format(Context *ctx, Text *text, const char *format, va_list arguments) {
  text_format_list(text, (TermWriter){ctx->services.write_term, ctx}, format, arguments);
  return text_finish(text);
}

bool report_list(Context *ctx, Severity severity, Location location, const char *format, va_list arguments) {
  Str message = finish_format(ctx, &(Text){.memory = &ctx->memory}, format, arguments);
  HEAP_PUSH(ctx, ctx->diagnostics, {severity, location, message});
  return false;
}

bool report(Context *ctx, Severity severity, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_list(ctx, severity, location, format, arguments);
  va_end(arguments);
  return false;
}

bool op_error(const Op *op, const char *format, ...) {
  Context *ctx = op_context(op);
  va_list arguments;
  va_start(arguments, format);
  Str message = finish_format(ctx, &(Text){.memory = &ctx->memory}, format, arguments);
  va_end(arguments);
  return report(ctx, SEVERITY_ERROR, op->location, "'%S' op %S", op->info->name, message);
}

bool limit_error(Context *ctx, Location location, const char *format, ...) {
  ctx->hit_limit = true;
  va_list arguments;
  va_start(arguments, format);
  report_list(ctx, SEVERITY_ERROR, location, format, arguments);
  va_end(arguments);
  return false;
}

Str format_str(Context *ctx, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Str text = finish_format(ctx, &(Text){.memory = &ctx->memory}, format, arguments);
  va_end(arguments);
  return text;
}
