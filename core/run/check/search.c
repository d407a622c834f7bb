// Looking for an input on which two functions differ: among all of them, or among samples.
#include "run/check/trial.h"
#include "run/functions.h"

enum {
  BATCH = 2048,     // inputs that run together, where the functions allow it
  TAME_SAMPLES = 4, // come first, and show how many steps a run takes
  FEWEST_SAMPLES = 12,
  MOST_SAMPLES = 16 * BATCH,
  MOST_INPUT_ELEMENTS = 1 << 24,
  FUNCTIONS_AT_FULL_WORK = 16,

  // In steps, each some ten nanoseconds. These bind only where the options say nothing.
  SAMPLING_WORK = 3 * 1000 * 1000,
  EXHAUSTIVE_WORK = 100 * 1000 * 1000,
  FIRST_RUN_STEPS = 50 * 1000 * 1000,
  EXHAUSTIVE_RUN_STEPS = 1000 * 1000,
  SAMPLED_RUN_STEPS = 20 * 1000,
  PROGRESS_WORK = 4 * 1000 * 1000,
};

typedef struct {
  Trial trial;
  Finding finding;
  bool has_batches;
  bool is_conclusive; // no input was passed over for a limit, or only nearly agreed
  uint64_t longest_run, next_progress;
  Text skip_reason;
} Search;

static bool is_settled(const Search *s) {
  return s->finding.verdict >= VERDICT_NOT_RUNNABLE || s->trial.checker->is_cancelled;
}

static void report_progress(Search *s, uint64_t done, uint64_t total) {
  const CheckOptions *options = &s->trial.checker->options;
  if (!options->progress || s->trial.work < s->next_progress) return;
  s->next_progress = s->trial.work + PROGRESS_WORK;
  s->trial.checker->is_cancelled = !options->progress(options->owner, (double)done, (double)total);
}

static void set_run_budget(Search *s, uint64_t least) {
  uint64_t asked = s->trial.checker->options.max_steps;
  s->trial.step_budget = asked ? asked : MAX(least, 8 * s->longest_run);
}

// Closes the scope, unless the finding needs what is in it.
static void judge(Search *s, Datums inputs, Temporaries scope) {
  Trial *trial = &s->trial;
  TrialResult result = TRIAL_NOT_RUNNABLE;
  if (last_stop(trial->in)->reason)
    trial->reason = format_str(trial->ctx, "no inputs can be made: %S", text_view(&last_stop(trial->in)->message));
  else result = try_inputs(trial, inputs);
  s->finding.tried += result != TRIAL_NOT_RUNNABLE;
  s->is_conclusive &= result != TRIAL_TOLERATED && result != TRIAL_UNFINISHED;
  if (result == TRIAL_UNDEFINED || result == TRIAL_UNFINISHED) {
    if (!s->finding.skipped++) text_str(&s->skip_reason, trial->reason);
  } else if (s->finding.tried <= TAME_SAMPLES) {
    s->longest_run = MAX(s->longest_run, trial->outcomes[BEFORE].steps);
  }
  if (result < TRIAL_NOT_RUNNABLE) return close_temporaries(trial->in, scope);
  if (result == TRIAL_DIFFERS) shrink_inputs(trial, inputs);
  s->finding = (Finding){result == TRIAL_DIFFERS ? VERDICT_DIFFERS : VERDICT_NOT_RUNNABLE,
                         s->finding.tried,
                         s->finding.skipped,
                         trial->reason,
                         inputs,
                         {trial->outcomes[BEFORE], trial->outcomes[AFTER]}};
}

// From the first lane that is in doubt, the lanes run one by one.
static void judge_batch(Search *s, Datums batch, uint32_t lanes, Temporaries batch_scope) {
  Interpreter *in = s->trial.in;
  uint32_t lane = agreeing_lanes(&s->trial, batch, lanes);
  for (s->finding.tried += lane; lane < lanes && !is_settled(s); lane++) {
    Temporaries scope = open_temporaries(in);
    Datums inputs = {0};
    for (uint32_t i = 0; i < batch.count; i++) PUSH(s->trial.ctx, inputs, load_element(in, batch.items[i], INTS(lane)));
    judge(s, inputs, scope);
  }
  if (!is_settled(s)) close_temporaries(in, batch_scope);
}

static Datums new_batch(Search *s, uint32_t lanes) {
  Datums batch = {0};
  for (uint32_t i = 0; i < s->trial.types.count; i++)
    PUSH(s->trial.ctx, batch, new_array(s->trial.in, s->trial.types.items[i], INTS(lanes)));
  return batch;
}

// Each lane gets the bits of its number from `shift` up, as numbered_value would give them.
static void number_lanes(Datum *lanes, uint32_t first, uint32_t shift) {
  Type element = lanes->element;
  uint32_t width = type_width(element), count = (uint32_t)lanes->count, size = lanes->size;
  char *data = lanes->data;
  if (width == 32) {
    for (uint32_t lane = 0; lane < count; lane++) ((uint32_t *)data)[lane] = first + lane;
    return;
  }
  bool is_signed = !is_float(element) && stores_signed(element);
  for (uint32_t lane = 0; lane < count; lane++) {
    uint64_t bits = (uint64_t)(first + lane) >> shift;
    uint32_t stored = (uint32_t)(is_signed ? (uint64_t)sign_extend(bits, width) : zero_extend(bits, width));
    if (size == 1) data[lane] = (char)stored;
    else if (size == 2) ((uint16_t *)data)[lane] = (uint16_t)stored;
    else ((uint32_t *)data)[lane] = stored;
  }
}

static void try_numbered(Search *s, uint64_t number, uint32_t lanes) {
  Temporaries scope = open_temporaries(s->trial.in);
  Terms types = s->trial.types;
  Datums inputs = lanes > 1 ? new_batch(s, lanes) : (Datums){0};
  for (uint32_t i = 0, shift = 0; i < types.count; shift += type_bit_count(types.items[i++])) {
    if (lanes > 1) number_lanes(inputs.items[i], (uint32_t)number, shift);
    else PUSH(s->trial.ctx, inputs, numbered_value(s->trial.in, types.items[i], &number));
  }
  if (lanes > 1) judge_batch(s, inputs, lanes, scope);
  else judge(s, inputs, scope);
}

// False if it gave up.
static bool try_all(Search *s, uint32_t bits) {
  const CheckOptions *options = &s->trial.checker->options;
  uint64_t total = 1ull << bits, number = 0;
  uint32_t lanes = s->has_batches ? (uint32_t)MIN(total, BATCH) : 1;
  for (; number < total && !is_settled(s); number += lanes) {
    if (s->trial.work > EXHAUSTIVE_WORK && !options->exhaustive_bits && !options->max_steps) break;
    set_run_budget(s, !bits ? DEFAULT_STEP_BUDGET : number ? EXHAUSTIVE_RUN_STEPS : FIRST_RUN_STEPS);
    try_numbered(s, number, lanes);
    if (number + lanes < total) report_progress(s, number + lanes, total);
  }
  return number == total;
}

static void try_sampled_batch(Search *s, Sampler *sampler, uint32_t lanes) {
  Temporaries scope = open_temporaries(s->trial.in);
  Datums batch = new_batch(s, lanes);
  for (uint32_t lane = 0; lane < lanes; lane++) {
    sampler->is_tame = lane % 8 == 7;
    for (uint32_t i = 0; i < batch.count; i++)
      sample_element(sampler, batch.items[i]->element, batch.items[i]->data + lane * batch.items[i]->size);
  }
  s->trial.work += 4 * lanes * batch.count;
  judge_batch(s, batch, lanes, scope);
}

// One NaN or huge index spoils all that a large input could show, so many inputs are tame in part or whole.
static void try_sample(Search *s, Sampler *sampler, uint64_t number) {
  Temporaries scope = open_temporaries(s->trial.in);
  bool is_tame = number < TAME_SAMPLES || !sampler_below(sampler, 6), is_mixed = sampler_below(sampler, 2);
  sampler->narrowing = number % 4;
  sampler->size = number < 2 ? 4 - (int64_t)number : sampler_below(sampler, 2) ? DYNAMIC : sampler_below(sampler, 6);
  Datums inputs = {0};
  for (uint32_t i = 0; i < s->trial.types.count; i++) {
    sampler->is_tame = is_tame || (is_mixed && sampler_below(sampler, 2));
    PUSH(s->trial.ctx, inputs, sample_value(s->trial.in, sampler, s->trial.types.items[i]));
    s->trial.work += inputs.items[i] ? 4 * inputs.items[i]->count : 0;
  }
  judge(s, inputs, scope);
}

static void try_samples(Search *s) {
  const Checker *checker = s->trial.checker;
  Sampler sampler = {.state = checker->options.seed, .constants = checker->constants};
  collect_sizes(s->trial.ctx, &sampler, s->trial.types);
  collect_sizes(s->trial.ctx, &sampler, function_results(signature_of(s->trial.functions[BEFORE])));
  uint64_t total = checker->options.samples ? checker->options.samples : MOST_SAMPLES, start = s->trial.work;
  uint64_t share = SAMPLING_WORK / MAX(1, checker->function_count / FUNCTIONS_AT_FULL_WORK);
  for (uint64_t number = 0; number < total && !is_settled(s);) {
    bool has_enough = number >= FEWEST_SAMPLES && s->finding.tried > s->finding.skipped;
    if (!checker->options.samples && s->trial.work - start > (has_enough ? share : EXHAUSTIVE_WORK)) break;
    set_run_budget(s, number < TAME_SAMPLES && s->trial.work - start < FIRST_RUN_STEPS ? FIRST_RUN_STEPS
                                                                                       : SAMPLED_RUN_STEPS);
    uint32_t lanes = s->has_batches ? (uint32_t)MIN(total - number, BATCH) : 1;
    if (lanes > 1) try_sampled_batch(s, &sampler, lanes);
    else try_sample(s, &sampler, number);
    number += lanes;
    report_progress(s, number, total);
  }
}

static bool can_run_batches(const Trial *trial) {
  for (uint32_t i = 0; i < trial->types.count; i++)
    if (!is_scalar_number(element_type(trial->types.items[i]))) return false;
  return trial->types.count && signature_of(trial->functions[BEFORE]) == signature_of(trial->functions[AFTER]) &&
         function_is_lanewise(trial->in, trial->functions[BEFORE]) &&
         function_is_lanewise(trial->in, trial->functions[AFTER]);
}

static void survey(Checker *checker) {
  if (checker->is_surveyed) return;
  Sampler sampler = {0};
  collect_constants(&sampler, checker->roots[BEFORE]);
  collect_constants(&sampler, checker->roots[AFTER]);
  checker->constants = sampler.constants;
  checker->fastmath = fastmath_flags(checker->roots[BEFORE]);
  checker->is_surveyed = true;
}

static Finding not_runnable(Str reason) { return (Finding){VERDICT_NOT_RUNNABLE, .reason = reason}; }

static bool has_huge_inputs(Type function) {
  Terms inputs = function_inputs(function);
  int64_t total = 0;
  for (uint32_t i = 0; i < inputs.count; i++) total += MIN(element_count(inputs.items[i]), MOST_INPUT_ELEMENTS + 1);
  return total > MOST_INPUT_ELEMENTS;
}

Finding check_function(Checker *checker, Op *before, Op *after) {
  Context *ctx = run_context(checker->in);
  if (!after) return not_runnable(str("the new version has no such function"));
  Type old = signature_of(before), new = signature_of(after);
  if (old->count != new->count || function_inputs(old).count != function_inputs(new).count)
    return not_runnable(format_str(ctx, "its type changed from '%T' to '%T'", old, new));
  if (!checker->options.samples && has_huge_inputs(old))
    return not_runnable(
        format_str(ctx, "its inputs have more than %d elements; ask for a number of samples to try it anyway",
                   MOST_INPUT_ELEMENTS));
  survey(checker);
  interpreter_reset(checker->in, DEFAULT_STEP_BUDGET);
  Search s = {
      .trial =
          {checker, checker->in, ctx, {before, after}, function_inputs(old), result_leeways(before, checker->fastmath)},
      .is_conclusive = true,
      .skip_reason.memory = &ctx->memory};
  s.has_batches = can_run_batches(&s.trial);

  uint64_t bits = 0;
  for (uint32_t i = 0; i < s.trial.types.count; i++) bits += type_bit_count(s.trial.types.items[i]);
  uint32_t most_bits = checker->options.exhaustive_bits ? checker->options.exhaustive_bits : DEFAULT_EXHAUSTIVE_BITS;
  bool tried_all = bits <= MIN(most_bits, MAX_EXHAUSTIVE_BITS) && try_all(&s, (uint32_t)bits);
  if (!tried_all) try_samples(&s);

  Finding *finding = &s.finding;
  if (finding->verdict < VERDICT_NOT_RUNNABLE && finding->tried && finding->tried == finding->skipped) {
    finding->verdict = VERDICT_NOT_RUNNABLE;
    finding->reason = format_str(ctx, "no input that was tried runs to the end: %S", text_view(&s.skip_reason));
  }
  if (finding->verdict == VERDICT_EQUIVALENT && !(tried_all && s.is_conclusive))
    finding->verdict = VERDICT_NO_DIFFERENCE_FOUND;
  text_free(&s.skip_reason);
  return *finding;
}

// A pass may specialize a private function for its callers, so it is judged through them.
Ops functions_to_check(const Op *root) {
  Ops all = defined_functions(root), public = {0};
  for (uint32_t i = 0; i < all.count; i++)
    if (is_public(all.items[i])) PUSH(op_context(root), public, all.items[i]);
  return public.count ? public : all;
}

void index_functions(Table *by_path, Ops functions) {
  for (uint32_t i = functions.count; i--;)
    str_entry(&op_context(functions.items[i])->memory, by_path, function_path(functions.items[i]))->value =
        functions.items[i];
}

Op *counterpart(const Table *by_path, const Op *function) { return str_lookup(by_path, function_path(function)); }
