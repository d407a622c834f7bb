// Making a counterexample small: as many zeros as can be, and then short numbers.
#include "run/check/trial.h"

enum { SHRINK_WORK = 5 * 1000 * 1000, MOST_SINGLE_ELEMENTS = 64 };

typedef struct {
  Trial *trial;
  Datums inputs;
  uint64_t work_limit;
} Shrinker;

// Sets `count` numbers to `bits`, and keeps that if the versions still differ.
static bool try_bits(Shrinker *s, Type part, char *stored, size_t count, uint128 bits) {
  Trial *trial = s->trial;
  if (trial->work > s->work_limit) return false;
  Temporaries scope = open_temporaries(trial->in);
  Memory *memory = &trial->ctx->memory;
  size_t size = element_size(part);
  const void *old = arena_copy(memory, &memory->scratch, stored, count * size);
  memset(stored, 0, count * size);
  for (size_t i = 0; i < count; i++) {
    memcpy(stored + i * size, &bits, MIN(size, sizeof bits));
    normalize_element(part, stored + i * size);
  }
  trial->work += count;
  bool is_kept = bytes_equal(old, stored, count * size) || try_inputs(trial, s->inputs) == TRIAL_DIFFERS;
  if (!is_kept) memcpy(stored, old, count * size);
  close_temporaries(trial->in, scope);
  return is_kept;
}

static uint128 bits_of(Type part, int64_t value) {
  return is_float(part) ? float_from_double(part->variant, (double)value) : (uint128)(__int128)value;
}

// Bisects towards the number nearest to zero that still differs.
static void shrink_integer(Shrinker *s, Type part, char *stored) {
  __int128 good = load_int(part, stored), bad = 0;
  if (!stores_signed(part)) good = (uint64_t)good;
  for (__int128 middle; (middle = (good + bad) / 2) != good && middle != bad;)
    *(try_bits(s, part, stored, 1, (uint128)middle) ? &good : &bad) = middle;
}

// Clears as many of the last digits as can go.
static void shrink_float(Shrinker *s, Type part, char *stored) {
  uint128 bits = load_float_bits(part, stored);
  for (uint32_t cleared = float_formats[part->variant].precision; cleared-- > 1;)
    if (try_bits(s, part, stored, 1, bits >> cleared << cleared)) return;
}

static void shrink_number(Shrinker *s, Type part, char *stored) {
  static const int8_t simplest[] = {1, -1, 2, -2, 3};
  for (uint32_t i = 0; i < COUNT_OF(simplest); i++)
    if ((simplest[i] > 0 || !is_unsigned(part)) && try_bits(s, part, stored, 1, bits_of(part, simplest[i]))) return;
  if (is_float(part)) shrink_float(s, part, stored);
  else if (type_width(part) <= 64) shrink_integer(s, part, stored);
}

static void shrink_run(Shrinker *s, Type part, char *stored, size_t count, uint32_t *singles) {
  if (!count || s->trial->work > s->work_limit || try_bits(s, part, stored, count, 0)) return;
  if (count == 1) {
    if (++*singles <= MOST_SINGLE_ELEMENTS) shrink_number(s, part, stored);
    return;
  }
  if (try_bits(s, part, stored, count, bits_of(part, 1))) return;
  shrink_run(s, part, stored, count / 2, singles);
  shrink_run(s, part, stored + count / 2 * element_size(part), count - count / 2, singles);
}

static void shrink_values(Shrinker *s, Datums values) {
  for (uint32_t i = 0; i < values.count; i++) {
    Datum *value = values.items[i];
    shrink_values(s, value->members);
    if (!value->element) continue;
    Type part = number_part(value->element);
    uint32_t singles = 0;
    shrink_run(s, part, value->data, (size_t)value->count * value->size / element_size(part), &singles);
  }
}

void shrink_inputs(Trial *trial, Datums inputs) {
  // Each try of an endless version takes the whole budget.
  if (trial->outcomes[AFTER].stop == STOP_LIMIT) return;
  Shrinker shrinker = {trial, inputs, trial->work + SHRINK_WORK};
  // Twice, since one input may get simpler once another has.
  shrink_values(&shrinker, inputs);
  shrink_values(&shrinker, inputs);
  try_inputs(trial, inputs);
}
