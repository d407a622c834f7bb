// Running both versions on one input.
#include "run/check/trial.h"
#include "run/functions.h"

// The new version may take far more steps, as when a matmul has become loops.
enum { NEW_VERSION_STEPS = 50 * 1000 * 1000, NEW_VERSION_FACTOR = 64, STEPS_FOR_SETUP = 50 };

Interpreter *checking_interpreter(Context *ctx) {
  return interpreter_new(ctx, (RunSettings){.poisons_open_choices = true});
}

static Str temporary_copy(Memory *memory, Str text) {
  return text.size ? (Str){arena_copy(memory, &memory->scratch, text.data, text.size), text.size} : str("");
}

Str temporary_text(Text *text) {
  Str copy = temporary_copy(text->memory, text_view(text));
  text_free(text);
  return copy;
}

Str describe_stop(const Checker *checker, uint32_t version, const Outcome *outcome) {
  Context *ctx = run_context(checker->in);
  if (!outcome->location.position) return outcome->message;
  Source *source = checker->origins[version] ? &checker->origins[version]->source : &ctx->source;
  LineColumn at = source_locate(&ctx->memory, source, outcome->location.position - 1);
  Text text = {.memory = &ctx->memory};
  text_format(&text, "%S:%d:%d: %S", source->name, at.line, at.column, outcome->message);
  return temporary_text(&text);
}

static void swap_resources(Context *ctx, Origin *origin) {
  if (!origin) return;
  Table own = ctx->resources;
  ctx->resources = origin->resources;
  origin->resources = own;
}

static bool make_arguments(Trial *trial, uint32_t version, Datums inputs, bool are_lanes, Datums *arguments) {
  Terms types = function_inputs(signature_of(trial->functions[version]));
  for (uint32_t i = 0; i < inputs.count; i++) {
    Datum *value = are_lanes ? inputs.items[i] : as_argument(trial->in, inputs.items[i], types.items[i]);
    if (!value)
      return unsupported(trial->in, "its input %d, a '%T', does not take every '%T'", i, types.items[i],
                         trial->types.items[i]);
    PUSH(trial->ctx, *arguments, value);
  }
  return true;
}

static Outcome run_version(Trial *trial, uint32_t version, Datums inputs, uint32_t lanes, uint64_t budget) {
  Interpreter *in = trial->in;
  Op *function = trial->functions[version];
  Outcome outcome = {0};
  interpreter_reset(in, budget);
  swap_resources(trial->ctx, trial->checker->origins[version]);
  bool ok = make_arguments(trial, version, inputs, lanes, &outcome.arguments) &&
            run_function_on_lanes(in, function, outcome.arguments, lanes, &outcome.results);
  for (uint32_t i = 0; ok && i < outcome.results.count; i++)
    ok = outcome.results.items[i]->kind != DATUM_MEMREF || check_access(in, outcome.results.items[i], false);
  swap_resources(trial->ctx, trial->checker->origins[version]);

  const Stop *stop = last_stop(in);
  if (!ok) outcome.results.count = 0;
  outcome.stop = stop->reason;
  outcome.location = stop->location;
  outcome.message = temporary_copy(&trial->ctx->memory, text_view(&stop->message));
  outcome.printed = temporary_copy(&trial->ctx->memory, text_view(printed_text(in)));
  outcome.steps = steps_used(in);
  outcome.variables = used_variables(in);
  for (uint32_t i = 0; i < outcome.variables.count; i++)
    PUSH(trial->ctx, outcome.globals, get_variable(in, outcome.variables.items[i]));
  if (outcome.globals.count) outcome.globals = new_tuple(in, outcome.globals)->members;
  trial->work += outcome.steps + STEPS_FOR_SETUP;
  interpreter_reset(in, DEFAULT_STEP_BUDGET);
  return outcome;
}

// No lowering takes more than the square of the original's work, so past that it is taken to be endless.
static bool is_endless(const Trial *trial, uint64_t budget) {
  uint64_t work = trial->outcomes[BEFORE].steps + STEPS_FOR_SETUP;
  for (uint32_t i = 0; i < trial->inputs.count; i++) work += trial->inputs.items[i]->count;
  return work < budget / work / 16;
}

static TrialResult stopped(Trial *trial, uint32_t version, const char *summary, TrialResult result) {
  Text text = {.memory = &trial->ctx->memory};
  text_format(&text, "%s%S", summary, describe_stop(trial->checker, version, &trial->outcomes[version]));
  trial->reason = temporary_text(&text);
  return result;
}

TrialResult try_inputs(Trial *trial, Datums inputs) {
  trial->inputs = inputs;
  const Outcome *before = &trial->outcomes[BEFORE], *after = &trial->outcomes[AFTER];
  trial->outcomes[BEFORE] = run_version(trial, BEFORE, inputs, 0, trial->step_budget);
  if (before->stop == STOP_UNDEFINED) return stopped(trial, BEFORE, "", TRIAL_UNDEFINED);
  if (before->stop == STOP_LIMIT) return stopped(trial, BEFORE, "", TRIAL_UNFINISHED);
  if (before->stop == STOP_UNSUPPORTED) return stopped(trial, BEFORE, "", TRIAL_NOT_RUNNABLE);

  uint64_t budget = trial->checker->options.max_steps;
  if (!budget) budget = MAX(NEW_VERSION_STEPS, before->steps * NEW_VERSION_FACTOR);
  trial->outcomes[AFTER] = run_version(trial, AFTER, inputs, 0, budget);
  if (after->stop == STOP_UNSUPPORTED) return stopped(trial, AFTER, "", TRIAL_NOT_RUNNABLE);
  if (after->stop == STOP_UNDEFINED) return stopped(trial, AFTER, "only the new version is undefined: ", TRIAL_DIFFERS);
  if (after->stop == STOP_LIMIT && !is_endless(trial, budget)) return stopped(trial, AFTER, "", TRIAL_UNFINISHED);
  if (after->stop == STOP_LIMIT) return stopped(trial, AFTER, "only the original finishes: ", TRIAL_DIFFERS);
  if (after->stop != before->stop)
    return stopped(trial, after->stop ? AFTER : BEFORE, "an assertion fails in only one version: ", TRIAL_DIFFERS);
  return compare_outcomes(trial);
}

uint32_t agreeing_lanes(Trial *trial, Datums inputs, uint32_t lanes) {
  Outcome before = run_version(trial, BEFORE, inputs, lanes, DEFAULT_STEP_BUDGET);
  if (before.stop) return 0;
  Outcome after = run_version(trial, AFTER, inputs, lanes, DEFAULT_STEP_BUDGET);
  if (after.stop) return 0;
  int64_t agreeing = lanes;
  for (uint32_t i = 0; i < before.results.count; i++) {
    Datum *a = view_broadcast(trial->in, before.results.items[i], INTS(lanes), (Ints){0});
    Datum *b = view_broadcast(trial->in, after.results.items[i], INTS(lanes), (Ints){0});
    int64_t first = a && b ? first_difference(trial->in, a, b) : 0;
    agreeing = MIN(agreeing, first);
  }
  return (uint32_t)agreeing;
}
