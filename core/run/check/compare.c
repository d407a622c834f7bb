// Comparing what two runs gave: results, printed text and memory.
#include "ir/symbol.h"
#include "run/check/trial.h"
#include "run/literal.h"

// Two arrays of one shape and element type, in row-major order.
typedef struct {
  Type element;
  uint32_t size;
  int64_t count;
  const char *data[2];
  const uint8_t *poison[2];
} Pair;

static Pair pair_of(Interpreter *in, Datum *before, Datum *after) {
  return (Pair){before->element,
                before->size,
                before->count,
                {elements(in, before), elements(in, after)},
                {poison_mask(in, before), poison_mask(in, after)}};
}

static double magnitude(double value) { return value < 0 ? -value : value; }
static bool is_finite(double value) { return value - value == 0; }
static double float_at(Type type, const char *stored) {
  return float_to_double(type->variant, load_float_bits(type, stored));
}

// `tolerance` is negative if there is none.
static bool floats_agree(Type type, const char *before, const char *after, bool ignores_zero_sign, double tolerance) {
  double a = float_at(type, before), b = float_at(type, after);
  if (a != a && b != b) return true;
  // The sign of a zero also becomes the sign of an infinity.
  if (ignores_zero_sign && magnitude(a) == magnitude(b) && (a == 0 || !is_finite(a))) return true;
  return tolerance >= 0 && (!is_finite(a) || magnitude(a - b) <= tolerance * MAX(magnitude(a), 1));
}

static bool elements_agree(const Pair *pair, int64_t index, bool ignores_zero_sign, double tolerance) {
  if (pair->poison[BEFORE] && pair->poison[BEFORE][index]) return true;
  if (pair->poison[AFTER] && pair->poison[AFTER][index]) return false;
  const char *a = pair->data[BEFORE] + index * pair->size, *b = pair->data[AFTER] + index * pair->size;
  Type part = number_part(pair->element);
  for (uint32_t at = 0, size = element_size(part); at < pair->size; at += size)
    if (!bytes_equal(a + at, b + at, size) &&
        !(is_float(part) && floats_agree(part, a + at, b + at, ignores_zero_sign, tolerance)))
      return false;
  return true;
}

static int64_t find_difference(const Pair *pair, bool ignores_zero_sign, double tolerance) {
  if (!pair->poison[AFTER] && bytes_equal(pair->data[BEFORE], pair->data[AFTER], (size_t)pair->count * pair->size))
    return pair->count;
  int64_t index = 0;
  while (index < pair->count && elements_agree(pair, index, ignores_zero_sign, tolerance)) index++;
  return index;
}

int64_t first_difference(Interpreter *in, Datum *before, Datum *after) {
  Pair pair = pair_of(in, before, after);
  return find_difference(&pair, false, -1);
}

// Where rounding may change, only moderate inputs say anything: with others, cancellation or overflow can give any
// result at all.
static bool are_moderate(Interpreter *in, Datums values) {
  for (uint32_t i = 0; i < values.count; i++) {
    Datum *value = values.items[i];
    if (!are_moderate(in, value->members)) return false;
    Type part = value->element ? number_part(value->element) : NULL;
    const char *data = is_float(part) ? elements(in, value) : NULL;
    for (int64_t at = 0; data && at < value->count * value->size; at += element_size(part)) {
      double size = magnitude(float_at(part, data + at));
      if (!(size <= 4) || (size < 1. / 8 && value->count == 1)) return false;
    }
  }
  return true;
}

static void write_place(Text *text, Ints shape, int64_t index) {
  for (uint32_t i = 0; i < shape.count; i++)
    text_format(text, i ? ", %D" : " at [%D",
                index / shape_size(SLICE(shape, i + 1, shape.count - i - 1)) % shape.items[i]);
  text_add(text, shape.count ? "]" : "");
}

static TrialResult differs(Trial *trial, Text *text) {
  trial->reason = temporary_text(text);
  return TRIAL_DIFFERS;
}

static TrialResult differing_element(Trial *trial, Text *what, const Pair *pair, Ints shape, int64_t index) {
  write_place(what, shape, index);
  for (uint32_t version = BEFORE; version <= AFTER; version++) {
    text_add(what, version ? " before, and " : " is ");
    if (pair->poison[version] && pair->poison[version][index]) text_add(what, "poison");
    else write_element(what, pair->element, pair->data[version] + index * pair->size);
  }
  text_add(what, " after");
  return differs(trial, what);
}

// i1 is compared as its i8 form, and integers that differ only in signedness by their bits.
static Datum *in_common_type(Interpreter *in, Datum *value, Type other, bool is_original) {
  Type own = value->element;
  if (own == other || !is_integer_or_index(own) || !is_integer_or_index(other)) return value;
  bool converts = (is_int(own, 1) && type_width(other) == 8) || (is_original && type_width(own) == type_width(other));
  return converts ? apply_kernel(in, KERNEL_CONVERT | KERNEL_UNSIGNED, other, DATUMS(value)) : value;
}

// What is being compared, put in words only if it differs.
typedef struct {
  const char *noun;
  uint32_t number;
  Attr name;
  uint32_t leeway;
} Subject;

static Text describe(Trial *trial, Subject subject) {
  Text text = {.memory = &trial->ctx->memory};
  if (subject.name) text_format(&text, "%s @%S", subject.noun, term_text(subject.name));
  else text_format(&text, "%s %d", subject.noun, subject.number);
  return text;
}

static TrialResult compare_arrays(Trial *trial, Subject subject, Datum *before, Datum *after) {
  Pair pair = pair_of(trial->in, before, after);
  trial->work += pair.count / 16;
  int64_t index = find_difference(&pair, false, -1);
  if (index == pair.count) return TRIAL_SAME;
  bool ignores_zero_sign = subject.leeway & LEEWAY_SIGNED_ZEROS;
  if (ignores_zero_sign && (index = find_difference(&pair, true, -1)) == pair.count) return TRIAL_SAME;
  if (subject.leeway & LEEWAY_ROUNDING) {
    Type part = number_part(pair.element);
    if (!is_float(part) || !are_moderate(trial->in, trial->inputs)) return TRIAL_TOLERATED;
    double tolerance = 1. / (1 << MIN(float_formats[part->variant].precision / 2 - 1, 10));
    if ((index = find_difference(&pair, ignores_zero_sign, tolerance)) == pair.count) return TRIAL_TOLERATED;
  }
  Text what = describe(trial, subject);
  return differing_element(trial, &what, &pair, before->shape, index);
}

static TrialResult compare_values(Trial *trial, Subject subject, Datum *before, Datum *after) {
  if (before->kind == DATUM_MEMREF && before->buffer->is_freed) return TRIAL_SAME;
  if (after->kind == DATUM_MEMREF && after->buffer->is_freed) {
    Text what = describe(trial, subject);
    text_add(&what, " is freed only by the new version");
    return differs(trial, &what);
  }
  if (before->element && after->element) {
    before = in_common_type(trial->in, before, after->element, true);
    after = before ? in_common_type(trial->in, after, before->element, false) : NULL;
    if (!after) return TRIAL_UNFINISHED;
    if (before->element == after->element && ints_equal(before->shape, after->shape))
      return compare_arrays(trial, subject, before, after);
  } else if (before->kind == after->kind && before->members.count == after->members.count &&
             (!before->function || symbol_name(before->function) == symbol_name(after->function))) {
    TrialResult worst = TRIAL_SAME;
    for (uint32_t i = 0; i < before->members.count && worst != TRIAL_DIFFERS; i++) {
      TrialResult member = compare_values(trial, subject, before->members.items[i], after->members.items[i]);
      worst = MAX(worst, member);
    }
    return worst;
  }
  Text what = describe(trial, subject);
  text_add(&what, " has another shape or type");
  return differs(trial, &what);
}

// Steps over the sign of a NaN, and of a zero where that is free.
static uint32_t skip_free_sign(Str text, uint32_t at, bool ignores_zero_sign) {
  Str rest = str_skip(text, at);
  bool is_zero = str_starts_with(rest, "-0") && !str_starts_with(rest, "-0.");
  return at + (str_starts_with(rest, "-nan") || (ignores_zero_sign && is_zero));
}

static TrialResult compare_printed(Trial *trial) {
  Str a = trial->outcomes[BEFORE].printed, b = trial->outcomes[AFTER].printed;
  uint32_t leeway = trial->checker->fastmath, line = 1;
  for (uint32_t i = 0, j = 0; i < a.size || j < b.size; line += a.data[i++] == '\n', j++) {
    i = skip_free_sign(a, i, leeway & LEEWAY_SIGNED_ZEROS);
    j = skip_free_sign(b, j, leeway & LEEWAY_SIGNED_ZEROS);
    if (i < a.size && j < b.size && a.data[i] == b.data[j]) continue;
    if (leeway & LEEWAY_ROUNDING) return TRIAL_TOLERATED;
    Text what = {.memory = &trial->ctx->memory};
    text_format(&what, "line %d of the printed text differs", line);
    return differs(trial, &what);
  }
  return TRIAL_SAME;
}

// A global that a version never touched holds its initial value. Null if the version has no such global.
static Datum *final_global(Trial *trial, uint32_t version, Attr name) {
  const Op *global = !name ? NULL : lookup_symbol(trial->functions[version], symbol_attr(trial->ctx, name));
  if (!global) return NULL;
  const Outcome *outcome = &trial->outcomes[version];
  for (uint32_t i = 0; i < outcome->globals.count; i++)
    if (outcome->variables.items[i] == global) return outcome->globals.items[i];
  Attr initial = op_is_registered(global) ? op_prop(global, "initial_value") : NULL;
  return term_is(initial, ATTR_DENSE) ? new_constant(trial->in, initial) : NULL;
}

typedef struct {
  Subject subject;
  Datum *values[2];
} Comparison;
typedef LIST(Comparison) Comparisons;

static Comparisons list_comparisons(Trial *trial) {
  const Outcome *before = &trial->outcomes[BEFORE], *after = &trial->outcomes[AFTER];
  uint32_t everywhere = trial->checker->fastmath;
  Comparisons list = {0};
  if (before->stop) return list;
  for (uint32_t i = 0; i < before->results.count; i++)
    PUSH(trial->ctx, list,
         {{"result", i, NULL, trial->leeways[i]}, {before->results.items[i], after->results.items[i]}});
  for (uint32_t i = 0; i < before->arguments.count; i++)
    if (before->arguments.items[i]->kind == DATUM_MEMREF)
      PUSH(trial->ctx, list,
           {{"the memory of input", i, NULL, everywhere}, {before->arguments.items[i], after->arguments.items[i]}});
  for (uint32_t version = BEFORE; version <= AFTER; version++)
    for (uint32_t i = 0; i < trial->outcomes[version].globals.count; i++) {
      Attr name = symbol_name(trial->outcomes[version].variables.items[i]);
      Datum *a = final_global(trial, BEFORE, name), *b = final_global(trial, AFTER, name);
      if (a && b) PUSH(trial->ctx, list, {{"the global", 0, name, everywhere}, {a, b}});
    }
  return list;
}

TrialResult compare_outcomes(Trial *trial) {
  Comparisons list = list_comparisons(trial);
  TrialResult worst = TRIAL_SAME;
  for (uint32_t i = 0; i <= list.count && worst != TRIAL_DIFFERS; i++) {
    const Comparison *next = i < list.count ? &list.items[i] : NULL;
    TrialResult result =
        next ? compare_values(trial, next->subject, next->values[BEFORE], next->values[AFTER]) : compare_printed(trial);
    worst = MAX(worst, result);
  }
  return worst;
}
