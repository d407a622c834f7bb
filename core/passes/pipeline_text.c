// Reading pipelines and the options of passes.
#include "passes/pipeline.h"

#define bad_option(ctx, ...) report(ctx, SEVERITY_ERROR, (Location){0}, __VA_ARGS__)

const PassDef *find_pass(Str name) {
  for (const PassDef *const *def = all_passes; *def; def++)
    if (str_is(name, (*def)->name) || ((*def)->alias && str_is(name, (*def)->alias))) return *def;
  return NULL;
}

bool read_bool(Str text, bool *value) {
  *value = !text.size || str_is(text, "1") || str_is(text, "true") || str_is(text, "True") || str_is(text, "TRUE");
  return *value || str_is(text, "0") || str_is(text, "false") || str_is(text, "False") || str_is(text, "FALSE");
}

bool read_int(Str text, int64_t *value) {
  bool negative = str_starts_with(text, "-");
  *value = 0;
  for (uint32_t i = negative; i < text.size; i++)
    if (!is_digit(text.data[i]) || !checked_mul(*value, 10, value) || !checked_add(*value, text.data[i] - '0', value))
      return false;
  if (negative) *value = -*value;
  return text.size > negative;
}

// Cuts `rest` at the first of `stops` outside brackets and quotes, and gives the text before it.
static Str cut_at(Str *rest, const char *stops) {
  uint32_t at = 0, depth = 0;
  for (char quote = 0; at < rest->size; at++) {
    char c = rest->data[at];
    if (quote) quote = c == quote ? 0 : quote;
    else if (!depth && c && strchr(stops, c)) break;
    else if (c == '"' || c == '\'') quote = c;
    else if (c == '{' || c == '(') depth++;
    else if (c == '}' || c == ')') depth -= depth > 0;
  }
  Str before = str_trim((Str){rest->data, at});
  *rest = str_skip(*rest, at);
  return before;
}

static bool skip_char(Str *rest, char c) {
  *rest = str_trim(*rest);
  if (!rest->size || *rest->data != c) return false;
  *rest = str_skip(*rest, 1);
  return true;
}

static Str unwrap(Str text) {
  if (text.size < 2) return text;
  char first = text.data[0], last = text.data[text.size - 1];
  bool is_wrapped = first == '{' ? last == '}' : (first == '"' || first == '\'') && last == first;
  return is_wrapped ? (Str){text.data + 1, text.size - 2} : text;
}

static bool is_valid(const PassOption *option, Str value) {
  bool flag;
  int64_t number;
  if (option->kind == OPTION_BOOL) return read_bool(value, &flag);
  if (option->kind == OPTION_INT) return read_int(value, &number);
  for (EnumCase choice = {0}; option->kind == OPTION_CHOICE && enum_next(&(Enum){option->choices}, &choice);)
    if (str_equal(choice.name, value)) return true;
  return option->kind == OPTION_TEXT;
}

static bool set_option(Context *ctx, Stage *stage, Str entry) {
  Str name = cut_at(&entry, "="), value = skip_char(&entry, '=') ? unwrap(entry) : entry;
  Nearest nearest = {.wanted = name};
  for (const PassOption *option = stage->def->options; option && option->name; option++) {
    nearest_consider(&nearest, str(option->name));
    if (!str_is(name, option->name)) continue;
    stage->values[option - stage->def->options] = value;
    const char *wanted = option->kind == OPTION_BOOL  ? "true or false"
                         : option->kind == OPTION_INT ? "an integer"
                                                      : "one of: ";
    return is_valid(option, value) ||
           bad_option(ctx, "option '%S' of '%s' cannot be '%S'; it takes %s%s", name, stage->def->name, value, wanted,
                      option->choices ? option->choices : "");
  }
  return bad_option(
      ctx, nearest.best.size ? "pass '%s' has no option '%S'; did you mean '%S'?" : "pass '%s' has no option '%S'",
      stage->def->name, name, nearest.best);
}

static Stage *append_stage(Context *ctx, Stage *pipeline) {
  Stage *stage = NEW(ctx, Stage, 1);
  *(pipeline->last ? &pipeline->last->next : &pipeline->first) = stage;
  return pipeline->last = stage;
}

// Neighbours with one anchor merge, so that each op goes through all of their passes before the next op starts.
static Stage *nested_stage(Context *ctx, Stage *pipeline, Str anchor) {
  if (pipeline->last && !pipeline->last->def && str_equal(pipeline->last->anchor, anchor)) return pipeline->last;
  Stage *stage = append_stage(ctx, pipeline);
  stage->anchor = anchor;
  return stage;
}

bool append_pass(Context *ctx, Stage *pipeline, const PassDef *def, Str options) {
  if (def->anchor && !str_is(pipeline->anchor, def->anchor) && !str_is(pipeline->anchor, "any")) {
    if (!str_is(pipeline->anchor, "builtin.module"))
      return bad_option(ctx, "pass '%s' runs on '%s', not on '%S'", def->name, def->anchor, pipeline->anchor);
    pipeline = nested_stage(ctx, pipeline, str(def->anchor));
  }
  Stage *stage = append_stage(ctx, pipeline);
  uint32_t count = 0;
  while (def->options && def->options[count].name) count++;
  *stage = (Stage){.def = def, .values = NEW(ctx, Str, count)};
  for (uint32_t i = 0; i < count; i++) stage->values[i] = str(def->options[i].initial);
  while ((options = str_trim(options)).size)
    if (!set_option(ctx, stage, cut_at(&options, " \t\r\n"))) return false;
  return true;
}

static bool append_stages(Context *ctx, Stage *pipeline, Str *rest, uint32_t depth) {
  if (depth > MAX_NESTING)
    return limit_error(ctx, (Location){0}, "the pipeline nests deeper than the limit of %d levels", MAX_NESTING);
  do {
    Str name = cut_at(rest, ",(){"), options = {0};
    if (!name.size) continue;
    if (skip_char(rest, '(')) {
      if (!append_stages(ctx, nested_stage(ctx, pipeline, name), rest, depth + 1)) return false;
      if (!skip_char(rest, ')')) return bad_option(ctx, "the pipeline lacks the ')' of '%S('", name);
      continue;
    }
    if (skip_char(rest, '{')) {
      options = cut_at(rest, "}");
      if (!skip_char(rest, '}')) return bad_option(ctx, "the pipeline lacks the '}' of '%S{'", name);
    }
    const PassDef *def = find_pass(name);
    if (!(def ? append_pass(ctx, pipeline, def, options)
              : report_unknown_pass(ctx, name, "pass", (Nearest){.wanted = name})))
      return false;
  } while (skip_char(rest, ','));
  return true;
}

bool append_pipeline(Context *ctx, Stage *pipeline, Str text) {
  return append_stages(ctx, pipeline, &text, 0) &&
         (!text.size || bad_option(ctx, "the pipeline goes wrong at '%S'", text));
}

Str option_text(const Pass *pass, const char *name) {
  const PassOption *option = pass->def->options;
  while (strcmp(option->name, name) != 0) option++;
  return pass->values[option - pass->def->options];
}

bool option_bool(const Pass *pass, const char *name) {
  bool value;
  return read_bool(option_text(pass, name), &value) && value;
}

int64_t option_int(const Pass *pass, const char *name) {
  int64_t value;
  return read_int(option_text(pass, name), &value) ? value : 0;
}

Strs option_list(const Pass *pass, const char *name) {
  Strs items = {0};
  for (Str rest = option_text(pass, name); rest.size; skip_char(&rest, ','))
    PUSH(pass->ctx, items, unwrap(cut_at(&rest, ",")));
  return items;
}
