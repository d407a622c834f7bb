// Reporting. Formats are those of text_format_list: %d, %D (int64_t), %s, %S (Str), %T (a type or attribute).
// Every function that reports an error gives false, so that reporting and failing take one statement.
#pragma once

#include "ir/context.h"

COLD bool report_list(Context *ctx, Severity severity, Location location, const char *format, va_list arguments);
COLD bool report(Context *ctx, Severity severity, Location location, const char *format, ...);
// Prefixes the message with "'dialect.name' op ".
COLD bool op_error(const Op *op, const char *format, ...);
// An error that makes the call fail with the code `limit`.
COLD bool limit_error(Context *ctx, Location location, const char *format, ...);
// Formats into lasting memory, with a terminating zero.
Str format_str(Context *ctx, const char *format, ...);
