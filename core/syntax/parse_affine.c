#include "ir/affine.h"
#include "syntax/scan.h"

// The leaves of an expression are either declared names or, in an op, values.
typedef struct {
  Parser *p;
  NamedAttrs names;
  Operands *dims, *symbols;
} Scope;

static bool parse_sum(Scope *scope, Expr *expr);

static bool find_operand(const Operands *list, Operand wanted, uint32_t *position) {
  for (*position = 0; *position < list->count; ++*position)
    if (list->items[*position].binding == wanted.binding && list->items[*position].number == wanted.number) return true;
  return false;
}

static bool parse_value_leaf(Scope *scope, bool is_symbol, Expr *expr) {
  Parser *p = scope->p;
  Operand value;
  uint32_t position;
  if (!parse_operand(p, &value)) return false;
  if (find_operand(scope->dims, value, &position)) {
    is_symbol = false;
  } else if (find_operand(scope->symbols, value, &position)) {
    is_symbol = true;
  } else {
    Operands *list = is_symbol ? scope->symbols : scope->dims;
    position = list->count;
    PUSH(p->ctx, *list, value);
  }
  *expr = is_symbol ? expr_symbol(p->ctx, position) : expr_dim(p->ctx, position);
  return true;
}

static Expr find_name(const Scope *scope, Str name) {
  for (uint32_t i = 0; i < scope->names.count; i++)
    if (str_equal(scope->names.items[i].name, name)) return scope->names.items[i].value;
  return NULL;
}

static bool parse_leaf(Scope *scope, Expr *expr) {
  Parser *p = scope->p;
  const char *start = p->at;
  int64_t value;
  if (is_digit(*start)) return parse_int(p, &value) && (*expr = expr_constant(p->ctx, value));
  if (scope->dims && at_value(p)) return parse_value_leaf(scope, false, expr);
  if (scope->dims && take(p, "symbol")) return expect(p, "(") && parse_value_leaf(scope, true, expr) && expect(p, ")");
  Str name = take_word(p);
  if (!name.size) return parse_error(p, start, "expected affine expression");
  *expr = find_name(scope, name);
  return *expr || parse_error(p, start, "use of undeclared identifier '%S'", name);
}

static bool parse_factor(Scope *scope, Expr *expr) {
  Parser *p = scope->p;
  // The one constant that is printed but is not the negation of another.
  if (*p->at == '-' && take(p, "-9223372036854775808")) return (*expr = expr_constant(p->ctx, INT64_MIN));
  bool is_negated = take_char(p, '-');
  if (!is_negated && !take_char(p, '(')) return parse_leaf(scope, expr);
  if (!enter_nesting(p) || !(is_negated ? parse_factor(scope, expr) : parse_sum(scope, expr) && expect(p, ")")))
    return false;
  p->depth--;
  if (is_negated) *expr = expr_scale(p->ctx, *expr, -1);
  return true;
}

static bool parse_product(Scope *scope, Expr *expr) {
  Parser *p = scope->p;
  if (!parse_factor(scope, expr)) return false;
  for (;;) {
    const char *start = p->at;
    TermKind kind;
    if (take_char(p, '*')) kind = EXPR_MUL;
    else if (take(p, "floordiv")) kind = EXPR_FLOORDIV;
    else if (take(p, "ceildiv")) kind = EXPR_CEILDIV;
    else if (take(p, "mod")) kind = EXPR_MOD;
    else return true;
    Expr right;
    if (!parse_factor(scope, &right)) return false;
    if (!expr_is_symbolic(right) && (kind != EXPR_MUL || !expr_is_symbolic(*expr)))
      return parse_error(p, start,
                         "non-affine expression: a factor or divisor has to be either a constant or symbolic");
    *expr = expr_binary(p->ctx, kind, *expr, right);
    if (!check_term_size(p, *expr)) return false;
  }
}

static bool parse_sum(Scope *scope, Expr *expr) {
  Parser *p = scope->p;
  if (!parse_product(scope, expr)) return false;
  while (*p->at == '+' || (*p->at == '-' && p->at[1] != '>')) {
    bool subtracts = *p->at == '-';
    Expr right;
    advance(p, p->at + 1);
    if (!parse_product(scope, &right)) return false;
    *expr = subtracts ? expr_subtract(p->ctx, *expr, right) : expr_add(p->ctx, *expr, right);
    if (!check_term_size(p, *expr)) return false;
  }
  return true;
}

bool parse_affine_expr_of_values(Parser *p, Operands *dims, Operands *symbols, Expr *expr) {
  return parse_sum(&(Scope){.p = p, .dims = dims, .symbols = symbols}, expr);
}

static bool parse_names(Scope *scope, const char *close, Expr (*make)(Context *, uint32_t), uint32_t *count) {
  Parser *p = scope->p;
  if (!at_token(p, close)) do {
      Str name = take_word(p);
      if (!name.size) return expected(p, "bare identifier");
      if (find_name(scope, name)) return parse_error(p, name.data, "redefinition of identifier '%S'", name);
      PUSH(p->ctx, scope->names, {name, make(p->ctx, (*count)++)});
    } while (take_char(p, ','));
  return expect(p, close);
}

static bool parse_comparison(Scope *scope, Expr *expr, bool *is_equality) {
  Parser *p = scope->p;
  char relation = *p->at;
  Expr right;
  if (!(take_char(p, '>') || take_char(p, '<') || take_char(p, '=')) || !take_char(p, '='))
    return parse_error(p, p->at, "expected '== affine-expr' or '>= affine-expr' at end of affine constraint");
  if (!parse_sum(scope, &right)) return false;
  *expr = relation == '<' ? expr_subtract(p->ctx, right, *expr) : expr_subtract(p->ctx, *expr, right);
  *is_equality = relation == '=';
  return true;
}

bool parse_affine_structure(Parser *p, Attr *map_or_set) {
  Context *ctx = p->ctx;
  Scope scope = {.p = p};
  uint32_t dims = 0, symbols = 0;
  if (!expect(p, "(") || !parse_names(&scope, ")", expr_dim, &dims) ||
      (take_char(p, '[') && !parse_names(&scope, "]", expr_symbol, &symbols)))
    return false;
  bool is_set = take_char(p, ':');
  if ((!is_set && !take(p, "->") && !expected(p, "'->' or ':'")) || !expect(p, "(")) return false;
  Terms results = {0};
  LIST(bool) equalities = {0};
  if (*p->at != ')') do {
      Expr expr;
      bool is_equality = false;
      if (!parse_sum(&scope, &expr) || (is_set && !parse_comparison(&scope, &expr, &is_equality))) return false;
      PUSH(ctx, results, expr);
      PUSH(ctx, equalities, is_equality);
    } while (take_char(p, ','));
  if (is_set && !results.count) {
    PUSH(ctx, results, expr_constant(ctx, 0));
    PUSH(ctx, equalities, true);
  }
  *map_or_set =
      is_set ? integer_set(ctx, dims, symbols, results, equalities.items) : affine_map(ctx, dims, symbols, results);
  return expect(p, ")");
}
