// Descriptions of the passes and dialects, made from their tables.
#include "api/call.h"
#include "passes/flags.h"
#include "syntax/format.h"

static Str or_empty(const char *text) { return str(text ? text : ""); }

static Status help(Call *call, const void *unused) {
  write_flag_help(&call->text);
  return STATUS_OK;
}

static void write_option(Text *out, const PassOption *option) {
  static const char *const kinds[] = {"boolean", "integer", "text", "choice"};
  text_format(out, "{\"name\":%J,\"type\":%J,\"default\":%J,\"summary\":%J,\"choices\":[", str(option->name),
              str(kinds[option->kind]), str(option->initial), str(option->help));
  for (EnumCase choice = {0}; option->choices && enum_next(&(Enum){option->choices}, &choice);)
    text_format(out, choice.value ? ",%J" : "%J", choice.name);
  text_add(out, "]}");
}

static Status passes(Call *call, const void *unused) {
  Text *out = &call->text;
  for (const PassDef *const *at = all_passes; *at; at++) {
    const PassDef *def = *at;
    text_format(out, "%c{\"name\":%J,\"summary\":%J,", at == all_passes ? '[' : ',', str(def->name), str(def->summary));
    if (def->alias) text_format(out, "\"alias\":%J,", str(def->alias));
    text_add(out, "\"options\":[");
    for (const PassOption *option = def->options; option && option->name; option++) {
      if (option != def->options) text_char(out, ',');
      write_option(out, option);
    }
    text_add(out, "]}");
  }
  text_char(out, ']');
  return STATUS_OK;
}

// Compiling each row also proves that the tables are well formed.
static void write_op(Call *call, const OpDef *def) {
  const OpInfo *info = op_info(&call->ctx, def, false);
  if (def->format) format_of(info, def->format);
  text_format(&call->text, "{\"name\":%J,\"summary\":%J,\"signature\":%J,\"hasTwin\":%s}", info->name,
              str(def->summary), or_empty(def->signature),
              info->dialect->twin && !(def->traits & NO_TWIN) ? "true" : "false");
}

static Status dialects(Call *call, const void *unused) {
  Text *out = &call->text;
  const Dialect *const *all = call->ctx.services.registry->dialects;
  for (const Dialect *const *at = all; *at; at++) {
    const Dialect *dialect = *at;
    text_format(out, "%c{\"name\":%J,\"summary\":%J,", at == all ? '[' : ',', str(dialect->name),
                str(dialect->summary));
    if (dialect->twin) text_format(out, "\"twin\":%J,", str(dialect->twin));
    text_add(out, "\"ops\":[");
    for (uint32_t i = 0; i < dialect->links->op_count; i++) {
      if (i) text_char(out, ',');
      write_op(call, dialect->links->ops[i]);
    }
    text_add(out, "]}");
  }
  text_char(out, ']');
  return STATUS_OK;
}

PasslabResult *passlab_help(void) { return run_call(NULL, help, NULL); }
PasslabResult *passlab_passes(void) { return run_call(NULL, passes, NULL); }
PasslabResult *passlab_dialects(void) { return run_call(NULL, dialects, NULL); }
