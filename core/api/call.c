#include "api/call.h"
#include "ir/verifier.h"
#include "syntax/parser.h"
#include "syntax/printer.h"

#include <stdlib.h>

extern const Registry all_dialects;

static const char out_of_memory[] = "ran out of memory";

// A fault in an op table leaves the same way, with its message as the last diagnostic.
static const char *reason_for_leaving(const Context *ctx) {
  const Diagnostic *last = ctx->diagnostics.count ? &ctx->diagnostics.items[ctx->diagnostics.count - 1] : NULL;
  return last && str_starts_with(last->message, "internal error") ? last->message.data : out_of_memory;
}

#ifdef __wasm__
// Throws. The loader then drops this instance, with all its memory, for a new one.
__attribute__((import_module("passlab"), import_name("abandon"))) _Noreturn void host_abandon(const char *reason);

__attribute__((import_module("passlab"), import_name("now"))) double host_now(void);

double seconds_now(void) { return host_now() / 1000; }
static void leave_call(Memory *memory) { host_abandon(reason_for_leaving((Context *)memory)); }
#else
#include <setjmp.h>
#include <time.h>

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void leave_call(Memory *memory) {
  const Call *call = (Call *)((char *)memory - offsetof(Call, ctx));
  longjmp(*(jmp_buf *)call->recovery, 1);
}
#endif

bool set_source(Context *ctx, const PasslabSource *source) {
  if (source->text.size > MAX_INPUT_BYTES)
    return limit_error(ctx, (Location){0}, "the input is larger than the limit of %d MB", MAX_INPUT_BYTES >> 20);
  ctx->source =
      (Source){str(source->name ? source->name : "<stdin>"), {source->text.data, (uint32_t)source->text.size}};
  return true;
}

Op *read_source(Context *ctx) {
  Op *module = parse_module(ctx, 0, ctx->source.text.size);
  return module && verify(module) ? module : NULL;
}

static LineColumn place_of(Context *ctx, const Diagnostic *diagnostic) {
  uint32_t position = diagnostic->location.position;
  return position ? source_locate(&ctx->memory, &ctx->source, position - 1) : (LineColumn){0};
}

// A long line is cut to a window around the column.
static void log_excerpt(Call *call, LineColumn at) {
  enum { WINDOW = 160 };
  Str line = source_line(&call->ctx.memory, &call->ctx.source, at.line);
  uint32_t column = MIN(at.column - 1, line.size), start = column > WINDOW ? column - WINDOW / 2 : 0,
           end = MIN(line.size, start + 2 * WINDOW);
  text_add(&call->log, start ? "..." : "");
  for (uint32_t i = start; i < end; i++) text_char(&call->log, (uint8_t)line.data[i] < ' ' ? ' ' : line.data[i]);
  text_add(&call->log, end < line.size ? "...\n" : "\n");
  text_repeat(&call->log, ' ', column - start + (start ? 3 : 0));
  text_add(&call->log, "^\n");
}

void log_diagnostics(Call *call) {
  static const char *const severities[] = {"error", "warning", "remark", "note"};
  Context *ctx = &call->ctx;
  for (; call->logged < ctx->diagnostics.count; call->logged++) {
    const Diagnostic *diagnostic = &ctx->diagnostics.items[call->logged];
    LineColumn at = place_of(ctx, diagnostic);
    if (at.line) text_format(&call->log, "%S:%d:%d: ", ctx->source.name, at.line, at.column);
    text_format(&call->log, "%s: %S\n", severities[diagnostic->severity], diagnostic->message);
    if (at.line) log_excerpt(call, at);
  }
}

static PasslabText publish(Text *text) {
  *text_reserve(text, 1) = '\0';
  return (PasslabText){text->data, text->size};
}

static void finish(Call *call, Status status) {
  Context *ctx = &call->ctx;
  log_diagnostics(call);
  PasslabDiagnostic *published = NEW(ctx, PasslabDiagnostic, ctx->diagnostics.count);
  for (uint32_t i = 0; i < ctx->diagnostics.count; i++) {
    const Diagnostic *diagnostic = &ctx->diagnostics.items[i];
    LineColumn at = place_of(ctx, diagnostic);
    published[i] = (PasslabDiagnostic){(PasslabSeverity)diagnostic->severity,
                                       at.line,
                                       at.column,
                                       {diagnostic->message.data, diagnostic->message.size}};
  }
  call->result = (PasslabResult){(PasslabStatus)(status && ctx->hit_limit ? STATUS_LIMIT : status),
                                 publish(&call->text),
                                 publish(&call->log),
                                 published,
                                 ctx->diagnostics.count,
                                 call->result.details};
}

PasslabResult *run_call(const PasslabSource *source, Status (*body)(Call *call, const void *arguments),
                        const void *arguments) {
  Call *call = calloc(1, sizeof *call);
  if (!call) return NULL;
  call->ctx.memory.on_exhausted = leave_call;
  call->ctx.services = (Services){&all_dialects, write_term, parse_attr_text};
  call->text.memory = call->log.memory = &call->ctx.memory;
#ifndef __wasm__
  jmp_buf recovery;
  call->recovery = &recovery;
  if (setjmp(recovery)) {
    PasslabText reason = {reason_for_leaving(&call->ctx), strlen(reason_for_leaving(&call->ctx))};
    call->last_words = (PasslabDiagnostic){PASSLAB_ERROR, .message = reason};
    call->result = (PasslabResult){PASSLAB_LIMIT, {"", 0}, reason, &call->last_words, 1};
    return &call->result;
  }
#endif
  finish(call, !source || set_source(&call->ctx, source) ? body(call, arguments) : STATUS_LIMIT);
  return &call->result;
}

void passlab_free(PasslabResult *result) {
  if (result) memory_free_all(&((Call *)result)->ctx.memory);
  free(result);
}
