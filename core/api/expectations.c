#include "api/expectations.h"
#include "ir/diagnostic.h"

#include <regex.h>

static const char *const severities[] = {"error", "warning", "remark", "note"};

typedef struct {
  Severity severity;
  Location comment;
  int64_t line; // 0 for a diagnostic with no place
  Str text;
  bool is_pattern, is_met;
} Expectation;
typedef LIST(Expectation) Expectations;

static bool skip(Str *rest, const char *prefix) {
  bool found = str_starts_with(*rest, prefix);
  if (found) *rest = str_trim(str_skip(*rest, (uint32_t)strlen(prefix)));
  return found;
}

static bool has_expectation(Context *ctx, int64_t line) {
  return str_find(source_line(&ctx->memory, &ctx->source, (uint32_t)line), str("expected-")) >= 0;
}

static int64_t read_target(Context *ctx, Str *rest, int64_t line) {
  if (skip(rest, "@unknown")) return 0;
  bool is_named = str_starts_with(*rest, "@above") || str_starts_with(*rest, "@below");
  int64_t step = skip(rest, "@above") || skip(rest, "@-") ? -1 : skip(rest, "@below") || skip(rest, "@+");
  int64_t distance = is_named;
  while (is_named && has_expectation(ctx, line + step * distance)) distance++;
  for (; !is_named && rest->size && is_digit(*rest->data); *rest = str_skip(*rest, 1))
    distance = MIN(distance * 10 + (*rest->data - '0'), INT32_MAX);
  *rest = str_trim(*rest);
  return line + step * distance;
}

static void read_line(Context *ctx, uint32_t line, Expectations *expectations) {
  Str rest = source_line(&ctx->memory, &ctx->source, line);
  int64_t at = str_find(rest, str("expected-"));
  if (at < 0) return;
  Expectation expectation = {.comment = {(uint32_t)(rest.data + at - ctx->source.text.data) + 1}};
  rest = str_trim(str_skip(rest, (uint32_t)at + 9));
  while (!skip(&rest, severities[expectation.severity]))
    if (expectation.severity++ == SEVERITY_NOTE) return;
  expectation.is_pattern = skip(&rest, "-re");
  expectation.line = read_target(ctx, &rest, line);
  if (!str_starts_with(rest, "{{") || rest.size < 4 || !str_is(str_skip(rest, rest.size - 2), "}}")) return;
  expectation.text = (Str){rest.data + 2, rest.size - 4};
  PUSH(ctx, *expectations, expectation);
}

// In a pattern, only the parts inside {{...}} are regular expressions.
static bool matches_pattern(Context *ctx, Str pattern, const char *message) {
  Text expression = {.memory = &ctx->memory};
  bool is_inside = false;
  for (uint32_t i = 0; i < pattern.size; i++) {
    if (str_starts_with(str_skip(pattern, i), is_inside ? "}}" : "{{")) {
      text_char(&expression, is_inside ? ')' : '(');
      is_inside = !is_inside;
      i++;
      continue;
    }
    if (!is_inside && strchr("()^$|*+?.[]\\{}", pattern.data[i])) text_char(&expression, '\\');
    text_char(&expression, pattern.data[i]);
  }
  regex_t compiled;
  if (regcomp(&compiled, text_finish(&expression).data, REG_EXTENDED | REG_NOSUB) != 0) return false;
  bool matches = regexec(&compiled, message, 0, NULL, 0) == 0;
  regfree(&compiled);
  return matches;
}

static bool meet(Context *ctx, const Diagnostic *diagnostic, Expectations expectations) {
  uint32_t position = diagnostic->location.position;
  uint32_t line = position ? source_locate(&ctx->memory, &ctx->source, position - 1).line : 0;
  for (Expectation *item = expectations.items; expectations.count--; item++)
    if (item->line == line && item->severity == diagnostic->severity &&
        (item->is_pattern ? matches_pattern(ctx, item->text, diagnostic->message.data)
                          : str_find(diagnostic->message, item->text) >= 0))
      return item->is_met = true;
  return false;
}

bool check_expectations(Context *ctx, uint32_t first, uint32_t start, uint32_t end) {
  Expectations expectations = {0};
  uint32_t last_line = source_locate(&ctx->memory, &ctx->source, end).line;
  for (uint32_t line = source_locate(&ctx->memory, &ctx->source, start).line; line <= last_line; line++)
    read_line(ctx, line, &expectations);
  uint32_t count = ctx->diagnostics.count;
  ctx->diagnostics.count = first;
  for (uint32_t i = first; i < count; i++) {
    Diagnostic diagnostic = ctx->diagnostics.items[i];
    if (!meet(ctx, &diagnostic, expectations))
      report(ctx, SEVERITY_ERROR, diagnostic.location, "unexpected %s: %S", severities[diagnostic.severity],
             diagnostic.message);
  }
  for (const Expectation *item = expectations.items; expectations.count--; item++)
    if (!item->is_met)
      report(ctx, SEVERITY_ERROR, item->comment, "expected %s \"%S\" was not produced", severities[item->severity],
             item->text);
  return ctx->diagnostics.count == first;
}
