#include "api/expectations.h"
#include "api/observers.h"
#include "api/pass_checker.h"
#include "ir/verifier.h"
#include "syntax/parser.h"

typedef struct {
  const char *const *items;
  size_t count;
} Arguments;

static void add_observer(PassObserver **list, PassObserver *observer) {
  observer->next = *list;
  *list = observer;
}

static Status transform(Call *call, const Flags *flags, Timer *timer, uint32_t start, uint32_t end) {
  Context *ctx = &call->ctx;
  Op *module = parse_module(ctx, start, end);
  if (!module || !verify(module)) return STATUS_INVALID_IR;
  timer_lap(timer, "Parser");
  Dumper dumper = make_dumper(call, flags);
  PassObserver *observers = NULL;
  add_observer(&observers, &dumper.observer);
  PassChecker checker = make_pass_checker();
  if (flags->checks) add_observer(&observers, &checker.observer);
  if (flags->times) add_observer(&observers, &timer->observer);
  if (!run_pipeline(&flags->pipeline, module, &(Rewriter){.ctx = ctx}, observers)) return STATUS_PASS_FAILED;
  // The output is usually about as long as the input.
  text_reserve(&call->text, (end - start) + (end - start) / 8);
  print_ir(module, &flags->print, &call->text);
  if (!flags->print.local_scope) text_char(&call->text, '\n');
  timer_lap(timer, "Output");
  return STATUS_OK;
}

static Status process_part(Call *call, const Flags *flags, Timer *timer, uint32_t start, uint32_t end) {
  Context *ctx = &call->ctx;
  uint32_t first = ctx->diagnostics.count;
  Status status = transform(call, flags, timer, start, end);
  if (!flags->verifies_diagnostics) return status;
  return check_expectations(ctx, MAX(first, call->logged), start, end) ? STATUS_OK : STATUS_INVALID_IR;
}

// The marker is not one when more dashes or slashes follow, as in the banner of an IR dump.
static uint32_t part_end(Str text, uint32_t start, Str marker) {
  for (int64_t found; (found = str_find(str_skip(text, start), marker)) >= 0;) {
    start += (uint32_t)found + marker.size;
    if (text.data[start] != '-' && text.data[start] != '/') return start - marker.size;
  }
  return text.size;
}

static Status process_parts(Call *call, const Flags *flags, Timer *timer) {
  Context *ctx = &call->ctx;
  Str text = ctx->source.text;
  source_line(&ctx->memory, &ctx->source, 1);
  // The parser wants a zero byte after each part.
  char *copy = arena_copy(&ctx->memory, &ctx->memory.lasting, text.data, text.size + 1);
  ctx->source.text.data = copy;
  Status overall = STATUS_OK;
  for (uint32_t start = 0, end = 0; end < text.size || !start; start = end + flags->split_marker.size) {
    end = part_end(text, start, flags->split_marker);
    if (start) text_format(&call->text, "%S\n", flags->split_marker);
    copy[end] = '\0';
    Status status = process_part(call, flags, timer, start, end);
    copy[end] = text.data[end];
    if (!overall) overall = status;
    table_free(&ctx->memory, &ctx->resources);
    ctx->external_resources.count = 0;
  }
  return overall;
}

static Status opt(Call *call, const void *data) {
  const Arguments *arguments = data;
  Flags flags;
  if (!parse_flags(&call->ctx, arguments->items, (uint32_t)arguments->count, &flags)) return STATUS_BAD_OPTION;
  Timer timer = make_timer(&call->ctx);
  Status status = flags.splits_input ? process_parts(call, &flags, &timer)
                                     : process_part(call, &flags, &timer, 0, call->ctx.source.text.size);
  log_diagnostics(call);
  if (flags.times) write_timings(&timer, &call->log);
  return status;
}

PasslabResult *passlab_opt(const PasslabSource *source, const char *const *flags, size_t flag_count) {
  return run_call(source, opt, &(Arguments){flags, flag_count});
}
