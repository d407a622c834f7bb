#include "run/check/check.h"
#include "api/tensors.h"
#include "run/functions.h"

typedef struct {
  const PasslabSource *sources[2];
  const PasslabCheckOptions *options;
} Arguments;

// The findings so far.
typedef struct {
  Finding worst;
  Str worst_name;
  uint64_t tried, skipped;
  Text functions;
} Tally;

static void write_verdict(Text *out, const Finding *finding, uint64_t tried, uint64_t skipped, Str reason) {
  static const char *const names[] = {"equivalent", "no-difference-found", "not-runnable", "differs"};
  text_format(out, "\"verdict\":\"%s\",\"tried\":%D,\"skipped\":%D", names[finding->verdict], (int64_t)tried,
              (int64_t)skipped);
  if (reason.size) text_format(out, ",\"reason\":%J", reason);
}

static void tally_function(Checker *checker, Tally *tally, Op *before, Op *after) {
  Finding finding = check_function(checker, before, after);
  text_format(&tally->functions, "%s{\"name\":%J,", tally->functions.size ? "," : "", function_path(before));
  write_verdict(&tally->functions, &finding, finding.tried, finding.skipped, finding.reason);
  text_char(&tally->functions, '}');
  tally->tried += finding.tried;
  tally->skipped += finding.skipped;
  if (finding.verdict <= tally->worst.verdict) return;
  tally->worst = finding;
  tally->worst_name = function_path(before);
}

static void write_counterexample(Call *call, Checker *checker, const Tally *tally) {
  const Finding *finding = &tally->worst;
  PasslabCounterexample *values = NEW(&call->ctx, PasslabCounterexample, 1);
  call->result.details = values;
  if (!publish_tensors(checker->in, finding->inputs, &values->inputs)) values->inputs.count = 0;
  text_format(&call->text, ",\"counterexample\":{\"function\":%J,\"difference\":%J", tally->worst_name,
              finding->reason);
  for (uint32_t version = BEFORE; version <= AFTER; version++) {
    const Outcome *outcome = &finding->outcomes[version];
    PasslabTensors *results = version ? &values->after : &values->before;
    if (!publish_tensors(checker->in, outcome->results, results)) results->count = 0;
    text_format(&call->text, ",\"%s\":{\"printed\":%J", version ? "after" : "before", outcome->printed);
    if (outcome->stop) text_format(&call->text, ",\"error\":%J", describe_stop(checker, version, outcome));
    text_char(&call->text, '}');
  }
  text_char(&call->text, '}');
}

static void write_tally(Call *call, Checker *checker, Tally *tally) {
  Str reason = tally->worst.reason;
  if (reason.size && tally->worst_name.size) reason = format_str(&call->ctx, "@%S: %S", tally->worst_name, reason);
  if (checker->is_cancelled) tally->worst.verdict = MAX(tally->worst.verdict, VERDICT_NO_DIFFERENCE_FOUND);
  text_char(&call->text, '{');
  write_verdict(&call->text, &tally->worst, tally->tried, tally->skipped, reason);
  if (tally->worst.verdict == VERDICT_DIFFERS) write_counterexample(call, checker, tally);
  text_format(&call->text, ",\"functions\":[%S]%s}", text_view(&tally->functions),
              checker->is_cancelled ? ",\"cancelled\":true" : "");
}

static Status compare_programs(Call *call, Checker *checker, const char *entry) {
  Context *ctx = &call->ctx;
  Ops olds = defined_functions(checker->roots[BEFORE]), news = defined_functions(checker->roots[AFTER]);
  Op *named = entry ? function_named(ctx, olds, str(entry)) : NULL;
  if (entry && !named) return STATUS_BAD_OPTION;
  Ops chosen = named ? (Ops){&named, 1} : functions_to_check(checker->roots[BEFORE]);
  checker->function_count = chosen.count;
  Table by_path = {0};
  index_functions(&by_path, news);
  Tally tally = {.functions.memory = &ctx->memory};
  if (!chosen.count)
    tally.worst = (Finding){VERDICT_NOT_RUNNABLE, .reason = str("the original has no function with a body")};
  for (uint32_t i = 0; i < chosen.count && !checker->is_cancelled; i++) {
    // Two lone functions are versions of each other, whatever their names.
    bool are_lone = olds.count == 1 && news.count == 1;
    tally_function(checker, &tally, chosen.items[i], are_lone ? news.items[0] : counterpart(&by_path, chosen.items[i]));
  }
  write_tally(call, checker, &tally);
  return STATUS_OK;
}

static Status check(Call *call, const void *data) {
  const Arguments *arguments = data;
  const PasslabCheckOptions *options = arguments->options;
  Context *ctx = &call->ctx;
  Origin origins[2];
  Checker checker = {checking_interpreter(ctx),
                     {options->exhaustive_bits, options->samples, options->seed, options->max_steps, options->progress,
                      options->owner},
                     .origins = {&origins[BEFORE], &origins[AFTER]}};
  for (uint32_t version = BEFORE; version <= AFTER; version++) {
    if (!set_source(ctx, arguments->sources[version]) || !(checker.roots[version] = read_source(ctx)))
      return STATUS_INVALID_IR;
    origins[version] = (Origin){ctx->source, ctx->resources};
    ctx->resources = (Table){0};
    // Warnings would be placed in the wrong text from here on.
    ctx->diagnostics.count = 0;
  }
  return compare_programs(call, &checker, options->entry);
}

PasslabResult *passlab_check(const PasslabSource *before, const PasslabSource *after,
                             const PasslabCheckOptions *options) {
  return run_call(NULL, check, &(Arguments){{before, after}, options ? options : &(PasslabCheckOptions){0}});
}
