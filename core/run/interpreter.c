// An interpreter's life, the state of a run, and the ways in which it stops.
#include "run/machine.h"

Interpreter *interpreter_new(Context *ctx, RunSettings settings) {
  Interpreter *in = heap_alloc(&ctx->memory, sizeof *in);
  *in = (Interpreter){
      .ctx = ctx, .settings = settings, .stop.message.memory = &ctx->memory, .printed.memory = &ctx->memory};
  interpreter_reset(in, DEFAULT_STEP_BUDGET);
  return in;
}

void interpreter_reset(Interpreter *in, uint64_t step_budget) {
  for (uint32_t i = 0; i < in->globals.count; i++) {
    release(in, in->globals.items[i]->value);
    in->globals.items[i]->value = NULL;
  }
  in->steps_left = in->step_budget = (int64_t)MIN(step_budget, INT64_MAX / 2);
  in->printed.size = in->stop.message.size = in->stop.caller_count = 0;
  in->stop.reason = STOP_NONE;
}

void interpreter_free(Interpreter *in) {
  Context *ctx = in->ctx;
  interpreter_reset(in, 0);
  close_temporaries(in, (Temporaries){0, scratch_mark(&ctx->memory)});
  for (uint32_t i = 0; i < in->all_functions.count; i++)
    for (const Frame *frame = in->all_functions.items[i]->spare; frame; frame = frame->next)
      for (uint32_t slot = 0; slot < in->all_functions.items[i]->slot_count; slot++) release(in, frame->slots[slot]);
  for (uint32_t i = 0; i < in->chunks.count; i++) heap_free(&ctx->memory, in->chunks.items[i]);
  map_free(&ctx->memory, &in->globals_by_key);
  map_free(&ctx->memory, &in->functions);
  map_free(&ctx->memory, &in->kernels);
  void *blocks[] = {in->temporaries.items, in->carried.items,       in->stack_memrefs.items,
                    in->globals.items,     in->all_functions.items, in->chunks.items,
                    in->printed.data,      in->stop.message.data,   in};
  for (uint32_t i = 0; i < COUNT_OF(blocks); i++) heap_free(&ctx->memory, blocks[i]);
}

Context *run_context(Interpreter *in) { return in->ctx; }
Text *printed_text(Interpreter *in) { return &in->printed; }
const Stop *last_stop(const Interpreter *in) { return &in->stop; }
uint64_t steps_used(const Interpreter *in) { return (uint64_t)(in->step_budget - in->steps_left); }

static Datum *get_state(Interpreter *in, const void *key) {
  const Global *global = map_get(&in->globals_by_key, key);
  return global ? global->value : NULL;
}

static bool set_state(Interpreter *in, const void *key, const Op *definition, Datum *value) {
  if (!value) return false;
  Global *global = map_get(&in->globals_by_key, key);
  if (!global) {
    global = RUN_NEW(in, Global, 1);
    map_put(&in->ctx->memory, &in->globals_by_key, key, global);
    HEAP_PUSH(in->ctx, in->globals, global);
  }
  retain(value);
  release(in, global->value);
  *global = (Global){definition, value};
  return true;
}

Datum *get_global(Interpreter *in, Attr name) { return get_state(in, name); }
bool set_global(Interpreter *in, Attr name, Datum *value) { return set_state(in, name, NULL, value); }
Datum *get_variable(Interpreter *in, const Op *definition) { return get_state(in, definition); }
bool set_variable(Interpreter *in, const Op *definition, Datum *value) {
  return set_state(in, definition, definition, value);
}

Ops used_variables(Interpreter *in) {
  Ops definitions = {0};
  for (uint32_t i = 0; i < in->globals.count; i++) {
    const Global *global = in->globals.items[i];
    if (global->definition && global->value) PUSH(in->ctx, definitions, (Op *)global->definition);
  }
  return definitions;
}

// The first reason stands.
static void stop(Interpreter *in, StopReason reason, const char *prefix, const char *format, va_list arguments) {
  if (in->stop.reason) return;
  const Op *op = in->current ? in->current->step.op : NULL;
  in->stop.reason = reason;
  in->stop.location = op ? op->location : (Location){0};
  if (op) text_format(&in->stop.message, "'%S' op %s", op->info->name, prefix);
  else text_format(&in->stop.message, "the function %s", prefix);
  text_format_list(&in->stop.message, (TermWriter){in->ctx->services.write_term, in->ctx}, format, arguments);
}

#define STOP(reason, prefix)                                                                                           \
  va_list arguments;                                                                                                   \
  va_start(arguments, format);                                                                                         \
  stop(in, reason, prefix, format, arguments);                                                                         \
  va_end(arguments)

bool undefined_behaviour(Interpreter *in, const char *format, ...) {
  STOP(STOP_UNDEFINED, "");
  return false;
}

bool unsupported(Interpreter *in, const char *format, ...) {
  STOP(STOP_UNSUPPORTED, "cannot be run: ");
  return false;
}

bool assertion_failed(Interpreter *in, const char *format, ...) {
  STOP(STOP_ASSERTION, "");
  return false;
}

bool exceeds_limit(Interpreter *in, const char *format, ...) {
  STOP(STOP_LIMIT, "");
  return false;
}

bool spend_steps(Interpreter *in, uint64_t steps) {
  if (UNLIKELY(in->printed.size > MAX_PRINTED_BYTES))
    return exceeds_limit(in, "prints more than the limit of %d MB", MAX_PRINTED_BYTES >> 20);
  if (UNLIKELY(in->steps_left < 0 || steps > (uint64_t)in->steps_left))
    return exceeds_limit(in, "was still running at the limit of %D steps, which maxSteps (--max-steps) raises",
                         in->step_budget);
  in->steps_left -= (int64_t)steps;
  return true;
}

Status report_stop(Interpreter *in) {
  const Stop *stop = &in->stop;
  Str message = text_view(&stop->message);
  if (stop->reason == STOP_LIMIT) limit_error(in->ctx, stop->location, "%S", message);
  else
    report(in->ctx, SEVERITY_ERROR, stop->location, stop->reason == STOP_UNDEFINED ? "undefined behaviour: %S" : "%S",
           message);
  for (uint32_t i = 0; i < stop->caller_count; i++)
    report(in->ctx, SEVERITY_NOTE, stop->callers[i], "called from here");
  return stop->reason == STOP_ASSERTION ? STATUS_ASSERTION_FAILED : STATUS_RUN_FAILED;
}

Str shape_text(Interpreter *in, Ints shape) {
  Memory *memory = &in->ctx->memory;
  Text text = {.memory = memory};
  text_char(&text, '[');
  for (uint32_t i = 0; i < shape.count; i++) text_format(&text, i ? ", %D" : "%D", shape.items[i]);
  text_char(&text, ']');
  Str copy = {arena_copy(memory, &memory->scratch, text.data, text.size), text.size};
  text_free(&text);
  return copy;
}
