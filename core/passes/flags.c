#include "passes/flags.h"

typedef enum { FLAG_BOOL, FLAG_SPLIT, FLAG_ELIDE, FLAG_PIPELINE } FlagKind;

typedef struct {
  const char *name;
  FlagKind kind;
  size_t field;
  const char *help; // null for flags that are accepted but not listed
} Flag;

#define FIELD(name) offsetof(Flags, name)
// clang-format off
static const Flag known_flags[] = {
  {"pass-pipeline",                      FLAG_PIPELINE, 0, "A whole pipeline: builtin.module(func.func(cse))."},
  {"p",                                  FLAG_PIPELINE},
  {"check",                              FLAG_BOOL, FIELD(checks), "Check after each pass that the program means the same."},
  {"split-input-file",                   FLAG_SPLIT, 0, "Treat the parts between '// -----' lines as separate files."},
  {"verify-diagnostics",                 FLAG_BOOL, FIELD(verifies_diagnostics), "Compare diagnostics with the expected-error comments."},
  {"mlir-print-op-generic",              FLAG_BOOL, FIELD(print.generic), "Print every op in generic form."},
  {"mlir-print-debuginfo",               FLAG_BOOL, FIELD(print.locations), "Print locations."},
  {"mlir-print-local-scope",             FLAG_BOOL, FIELD(print.local_scope), "Print no aliases."},
  {"mlir-elide-elementsattrs-if-larger", FLAG_ELIDE, 0, "Leave out constants with more elements than this."},
  {"mlir-print-ir-before-all",           FLAG_BOOL, FIELD(prints_before_all), "Log the IR before each pass."},
  {"mlir-print-ir-after-all",            FLAG_BOOL, FIELD(prints_after_all), "Log the IR after each pass."},
  {"mlir-print-ir-after-change",         FLAG_BOOL, FIELD(prints_only_changes), "Log the IR after each pass that changed it."},
  {"mlir-print-ir-module-scope",         FLAG_BOOL, FIELD(prints_module_scope), "Log the whole module, not only the op that a pass ran on."},
  {"mlir-timing",                        FLAG_BOOL, FIELD(times), "Log the time that each step took."},
  {"allow-unregistered-dialect",         FLAG_BOOL, FIELD(ignored), "Always on: unknown dialects are kept in generic form."},
  {"mlir-disable-threading",             FLAG_BOOL, FIELD(ignored)},
  {"mlir-print-op-on-diagnostic",        FLAG_BOOL, FIELD(ignored)},
  {"verify-each",                        FLAG_BOOL, FIELD(ignored)},
};
// clang-format on

#define bad_flag(ctx, ...) report(ctx, SEVERITY_ERROR, (Location){0}, __VA_ARGS__)

static bool set_pipeline(Context *ctx, Flags *flags, Str text) {
  Stage outer = {.anchor = str("builtin.module")};
  if (!append_pipeline(ctx, &outer, text)) return false;
  const Stage *root = outer.first;
  text = str_trim(text);
  if (!root || root->next || !(str_starts_with(text, "builtin.module") || str_starts_with(text, "any")))
    return bad_flag(ctx, "a pipeline is wrapped in the op that it runs on: 'builtin.module(%S)'", text);
  flags->pipeline.first = root->first;
  flags->pipeline.last = root->last;
  return true;
}

static bool set_flag(Context *ctx, Flags *flags, const Flag *flag, Str value) {
  switch (flag->kind) {
  case FLAG_PIPELINE: return set_pipeline(ctx, flags, value);
  case FLAG_SPLIT:
    if (value.size) flags->split_marker = value;
    return flags->splits_input = true;
  case FLAG_ELIDE:
    flags->print.elides = true;
    return (read_int(value, &flags->print.elide_above) && flags->print.elide_above >= 0) ||
           bad_flag(ctx, "--%s takes a count, not '%S'", flag->name, value);
  default:
    return read_bool(value, (bool *)((char *)flags + flag->field)) ||
           bad_flag(ctx, "--%s takes true or false, not '%S'", flag->name, value);
  }
}

static const Flag *find_flag(Str name, Nearest *nearest) {
  for (const Flag *flag = known_flags; flag < known_flags + COUNT_OF(known_flags); flag++) {
    if (str_is(name, flag->name)) return flag;
    if (nearest) nearest_consider(nearest, str(flag->name));
  }
  return NULL;
}

bool parse_flags(Context *ctx, const char *const *arguments, uint32_t count, Flags *flags) {
  *flags = (Flags){.pipeline.anchor = str("builtin.module"), .split_marker = str("// -----")};
  uint32_t pipelines = 0, passes = 0;
  for (uint32_t i = 0; i < count; i++) {
    Str name = str(arguments[i]), value = {0};
    if (!str_starts_with(name, "-"))
      return bad_flag(ctx, "'%S' is not a flag; flags start with a dash, as in --cse", name);
    name = str_skip(name, str_starts_with(name, "--") ? 2 : 1);
    int64_t equals = str_find(name, str("="));
    if (equals >= 0) {
      value = str_skip(name, (uint32_t)equals + 1);
      name.size = (uint32_t)equals;
    }
    const PassDef *pass = find_pass(name);
    const Flag *flag = pass ? NULL : find_flag(name, NULL);
    Nearest nearest = {.wanted = name};
    if (!pass && !flag) return find_flag(name, &nearest) || report_unknown_pass(ctx, name, "flag or pass", nearest);
    if (flag && flag->kind >= FLAG_ELIDE && equals < 0) {
      if (++i == count) return bad_flag(ctx, "--%S needs a value", name);
      value = str(arguments[i]);
    }
    passes += pass != NULL;
    pipelines += flag && flag->kind == FLAG_PIPELINE;
    if (pipelines > 1 || (pipelines && passes))
      return bad_flag(ctx, "--pass-pipeline cannot be used with other passes or pipelines");
    if (!(pass ? append_pass(ctx, &flags->pipeline, pass, value) : set_flag(ctx, flags, flag, value))) return false;
  }
  return true;
}

static void write_help_line(Text *out, const char *lead, const char *name, const char *help) {
  enum { HELP_COLUMN = 42 };
  uint32_t start = out->size;
  text_format(out, "%s%s ", lead, name);
  text_repeat(out, ' ', HELP_COLUMN - MIN(out->size - start, HELP_COLUMN));
  text_add(out, help);
}

void write_flag_help(Text *out) {
  text_add(out, "Flags:");
  for (const Flag *flag = known_flags; flag < known_flags + COUNT_OF(known_flags); flag++)
    if (flag->help) write_help_line(out, "\n  --", flag->name, flag->help);
  text_add(out, "\n\nPasses, with their options as --pass='a=1 b=2':");
  for (const PassDef *const *def = all_passes; *def; def++) {
    write_help_line(out, "\n  --", (*def)->name, (*def)->summary);
    for (const PassOption *option = (*def)->options; option && option->name; option++) {
      write_help_line(out, "\n      ", option->name, option->help);
      if (option->choices) text_format(out, " One of: %s.", option->choices);
      if (*option->initial) text_format(out, " Default: %s.", option->initial);
    }
  }
  text_char(out, '\n');
}
