#include "passes/greedy.h"
#include "passes/pass.h"

typedef struct {
  Strs enabled, disabled;
} PatternNames;

static bool is_named(Strs names, const Pattern *pattern) {
  for (uint32_t i = 0; i < names.count; i++)
    if (str_is(names.items[i], pattern->name)) return true;
  return false;
}

static bool allows(const void *state, const Pattern *pattern) {
  const PatternNames *names = state;
  return (!names->enabled.count || is_named(names->enabled, pattern)) && !is_named(names->disabled, pattern);
}

static bool run(Pass *pass) {
  PatternNames names = {option_list(pass, "enable-patterns"), option_list(pass, "disable-patterns")};
  PatternFilter filter = {allows, &names};
  Str level = option_text(pass, "region-simplify");
  GreedyOptions options = {
      .rewrite = apply_canonical_patterns,
      .state = names.enabled.count || names.disabled.count ? &filter : NULL,
      .top_down = option_bool(pass, "top-down"),
      .simplification = str_is(level, "normal")     ? SIMPLIFY_NORMAL
                        : str_is(level, "disabled") ? SIMPLIFY_NOTHING
                                                    : SIMPLIFY_AGGRESSIVE,
      .max_iterations = option_int(pass, "max-iterations"),
      .max_rewrites = option_int(pass, "max-num-rewrites"),
  };
  return rewrite_greedily(pass->rw, pass->op, &options) || !option_bool(pass, "test-convergence") ||
         op_error(pass->op, "did not reach a fixed point in %D iterations", options.max_iterations);
}

static const PassOption options[] = {
    {"top-down", OPTION_BOOL, "true", "Start from the first op rather than the last."},
    {"region-simplify", OPTION_CHOICE, "normal", "How far to simplify control flow.", "disabled normal aggressive"},
    {"max-iterations", OPTION_INT, "10", "The most sweeps over the IR, or -1 for no limit."},
    {"max-num-rewrites", OPTION_INT, "-1", "The most rewrites in a sweep, or -1 for no limit."},
    {"test-convergence", OPTION_BOOL, "false", "Fail if the last sweep still changed something."},
    {"disable-patterns", OPTION_TEXT, "", "Patterns to leave out, by their names in the trace."},
    {"enable-patterns", OPTION_TEXT, "", "The only patterns to use."},
    {0},
};

PASS(canonicalize, .name = "canonicalize", .title = "Canonicalizer",
     .summary = "Folds constants and rewrites ops to their simplest forms.", .options = options, .run = run);
