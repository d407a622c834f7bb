#include "ir/dialect.h"

const Dialect *find_dialect(const Context *ctx, Str name, bool *is_twin) {
  for (const Dialect *const *dialect = ctx->services.registry->dialects; *dialect; dialect++) {
    *is_twin = (*dialect)->twin && str_is(name, (*dialect)->twin);
    if (*is_twin || (name.size && name.data[0] == (*dialect)->name[0] && str_is(name, (*dialect)->name)))
      return *dialect;
  }
  return NULL;
}

const TermDef *find_term_def(const Dialect *dialect, Str name, bool is_type) {
  for (const TermDef *const *def = dialect->links->terms; *def; def++)
    if ((*def)->is_type == is_type && str_is(name, (*def)->name)) return *def;
  return NULL;
}

bool enum_next(const Enum *enumeration, EnumCase *current) {
  const char *start = current->rest ? current->rest : enumeration->cases, *at = start;
  if (!*at) return false;
  current->value = current->rest ? current->value + 1 : 0;
  while (*at && *at != ' ' && *at != '=') at++;
  current->name = str_between(start, at);
  if (*at == '=')
    for (current->value = 0, at++; is_digit(*at); at++) current->value = current->value * 10 + (*at - '0');
  current->rest = at + (*at == ' ');
  return true;
}

Str enum_case_name(const Enum *enumeration, int64_t value) {
  for (EnumCase current = {0}; enum_next(enumeration, &current);)
    if (current.value == value) return current.name;
  return str("");
}

Attr enum_attr(Context *ctx, const TermDef *def, int64_t value, bool is_twin) {
  if (def->integer_width) return int_attr(ctx, int_type(ctx, def->integer_width), value);
  struct Term attr = {.kind = ATTR_DIALECT, .variant = is_twin && def->dialect->twin, .def = def, .number = value};
  return intern(ctx, &attr);
}
