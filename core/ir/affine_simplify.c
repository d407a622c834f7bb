// Simplifying an affine expression by flattening it into a sum of distinct terms, and building it again.
#include "ir/affine.h"

// A sum is a row of coefficients: the constant, the dimensions, the symbols, then the quotients and products that are
// not linear in those. A row may leave out zeros at its end.
typedef struct {
  Context *ctx;
  uint32_t dim_count, symbol_count;
  Terms nonlinear;
  bool failed; // on overflow, or a constant divisor below 1
} Flattener;

static uint32_t first_nonlinear(const Flattener *f) { return 1 + f->dim_count + f->symbol_count; }

static Expr term_at(const Flattener *f, uint32_t column) {
  if (column >= first_nonlinear(f)) return f->nonlinear.items[column - first_nonlinear(f)];
  return column <= f->dim_count ? expr_dim(f->ctx, column - 1) : expr_symbol(f->ctx, column - 1 - f->dim_count);
}

static uint32_t nonlinear_column(Flattener *f, Expr term) {
  uint32_t index = 0;
  while (index < f->nonlinear.count && f->nonlinear.items[index] != term) index++;
  if (index == f->nonlinear.count) PUSH(f->ctx, f->nonlinear, term);
  return first_nonlinear(f) + index;
}

static void add_product(Flattener *f, Ints *row, uint32_t column, int64_t a, int64_t b) {
  while (row->count <= column) PUSH(f->ctx, *row, 0);
  int64_t product, *sum = &row->items[column];
  if (checked_mul(a, b, &product) && checked_add(*sum, product, sum) && *sum != INT64_MIN) return;
  f->failed = true;
  *sum = 0;
}

static void add_row(Flattener *f, Ints *row, Ints other, int64_t scale) {
  for (uint32_t i = 0; i < other.count; i++) add_product(f, row, i, other.items[i], scale);
}

static Expr add_term(const Flattener *f, Expr sum, Ints row, uint32_t column) {
  Expr term = column ? expr_scale(f->ctx, term_at(f, column), row.items[column]) : expr_constant(f->ctx, row.items[0]);
  return sum ? expr_add(f->ctx, sum, term) : term;
}

// Adds the row's terms to `sum`, which may be null, with the constant last.
static Expr add_terms(const Flattener *f, Expr sum, Ints row) {
  for (uint32_t column = 1; column < row.count; column++)
    if (row.items[column]) sum = add_term(f, sum, row, column);
  return sum && !row.items[0] ? sum : add_term(f, sum, row, 0);
}

static Ints flatten(Flattener *f, Expr expr);

static void add_division(Flattener *f, Ints *row, Expr expr, int64_t scale) {
  Ints dividend = flatten(f, expr->items[0]);
  int64_t divisor = expr->items[1]->number, common = divisor;
  f->failed |= divisor < 1;
  if (f->failed) return;
  for (uint32_t i = 0; i < dividend.count; i++) common = greatest_common_divisor(common, dividend.items[i]);
  bool is_mod = expr->kind == EXPR_MOD;
  // x mod c = x - (x floordiv c) * c
  if (is_mod && common != divisor) add_row(f, row, dividend, scale);
  for (uint32_t i = 0; i < dividend.count; i++) dividend.items[i] /= common;
  if (common == divisor) {
    if (!is_mod) add_row(f, row, dividend, scale);
    return;
  }
  Expr quotient = expr_binary(f->ctx, is_mod ? EXPR_FLOORDIV : expr->kind, add_terms(f, NULL, dividend),
                              expr_constant(f->ctx, divisor / common));
  add_product(f, row, nonlinear_column(f, quotient), is_mod ? -divisor : 1, scale);
}

static void add_scaled(Flattener *f, Ints *row, Expr expr, int64_t scale) {
  if (!expr_is_binary(expr)) {
    uint32_t position = (uint32_t)expr->number + (expr->kind == EXPR_SYMBOL ? f->dim_count : 0);
    if (expr->kind == EXPR_CONSTANT) add_product(f, row, 0, expr->number, scale);
    else add_product(f, row, 1 + position, 1, scale);
    return;
  }
  Expr left = expr->items[0], right = expr->items[1];
  if (expr->kind == EXPR_ADD) {
    add_scaled(f, row, left, scale);
    add_scaled(f, row, right, scale);
  } else if (right->kind != EXPR_CONSTANT) {
    Ints first = flatten(f, left), second = flatten(f, right);
    Expr term = expr_binary(f->ctx, expr->kind, add_terms(f, NULL, first), add_terms(f, NULL, second));
    add_product(f, row, nonlinear_column(f, term), 1, scale);
  } else if (expr->kind == EXPR_MUL) {
    f->failed |= !checked_mul(scale, right->number, &scale);
    add_scaled(f, row, left, scale);
  } else {
    add_division(f, row, expr, scale);
  }
}

static Ints flatten(Flattener *f, Expr expr) {
  Ints row = {0};
  add_product(f, &row, first_nonlinear(f) - 1, 0, 0);
  add_scaled(f, &row, expr, 1);
  return row;
}

bool expr_linear_form(Context *ctx, Expr expr, uint32_t dim_count, uint32_t symbol_count, Ints *form) {
  Flattener f = {ctx, dim_count, symbol_count};
  *form = flatten(&f, expr);
  return !f.failed && !f.nonlinear.count;
}

bool expr_is_pure(Expr expr) {
  if (!expr_is_binary(expr)) return true;
  Expr right = expr->items[1];
  return (expr->kind == EXPR_ADD ? expr_is_pure(right) : right->kind == EXPR_CONSTANT) && expr_is_pure(expr->items[0]);
}

// `expr` divided by `symbol`, or null unless the symbol is a factor of each of its terms. A quotient of the same `kind`
// as the division may be looked through, as long as nothing multiplies or is added to it.
static Expr divide_out(Context *ctx, Expr expr, Expr symbol, TermKind kind) {
  if (expr == symbol) return expr_constant(ctx, 1);
  if (!expr_is_binary(expr)) return expr->kind == EXPR_CONSTANT && !expr->number ? expr : NULL;
  Expr left = expr->items[0], right = expr->items[1];
  if (expr->kind >= EXPR_FLOORDIV) {
    left = expr->kind == kind ? divide_out(ctx, left, symbol, kind) : NULL;
    return left ? expr_binary(ctx, kind, left, right) : NULL;
  }
  Expr first = divide_out(ctx, left, symbol, EXPR_MOD);
  if (expr->kind == EXPR_MUL && first) return expr_binary(ctx, EXPR_MUL, first, right);
  if (expr->kind == EXPR_MUL) first = left;
  Expr second = first ? divide_out(ctx, right, symbol, EXPR_MOD) : NULL;
  return second ? expr_binary(ctx, expr->kind, first, second) : NULL;
}

// Whether `sum` is x - x mod `modulus`; `part` is the part of it still to be searched for the second term.
static bool is_rounded_down(const Flattener *f, Expr sum, Expr part, Expr modulus) {
  if (part->kind == EXPR_ADD)
    return is_rounded_down(f, sum, part->items[0], modulus) || is_rounded_down(f, sum, part->items[1], modulus);
  Expr rest = part->kind == EXPR_MUL && part->items[1] == expr_constant(f->ctx, -1) ? part->items[0] : NULL;
  if (!term_is(rest, EXPR_MOD) || rest->items[1] != modulus) return false;
  Flattener own = {f->ctx, f->dim_count, f->symbol_count};
  Ints difference = flatten(&own, sum);
  add_scaled(&own, &difference, rest, 1);
  add_scaled(&own, &difference, rest->items[0], -1);
  return !own.failed && add_terms(&own, NULL, difference) == expr_constant(f->ctx, 0);
}

static Expr cancel_symbols(const Flattener *f, Expr expr) {
  if (!expr_is_binary(expr)) return expr;
  Expr left = cancel_symbols(f, expr->items[0]), right = cancel_symbols(f, expr->items[1]);
  bool is_division = expr->kind >= EXPR_MOD && right->kind == EXPR_SYMBOL;
  Expr quotient = is_division ? divide_out(f->ctx, left, right, expr->kind) : NULL;
  if (expr->kind == EXPR_MOD && (quotient || is_rounded_down(f, left, left, right))) return expr_constant(f->ctx, 0);
  return quotient ? quotient : expr_binary(f->ctx, expr->kind, left, right);
}

typedef struct {
  int64_t position, rank;
  uint32_t column;
} Placed;

static int compare_placed(const void *first, const void *second) {
  const Placed *a = first, *b = second;
  int64_t difference = a->position != b->position ? a->position - b->position : a->rank - b->rank;
  return (difference > 0) - (difference < 0);
}

// With symbolic factors, the simple terms go by the position of their first input: d0, d0 * s1, s0, d1...
static Expr add_terms_by_position(const Flattener *f, Ints row) {
  LIST(Placed) order = {0};
  int64_t next_early = -1, next_late = MAX(f->dim_count, f->symbol_count);
  for (uint32_t i = 0; i + 1 < row.count; i++) {
    uint32_t column = 1 + (f->dim_count + i) % (row.count - 1);
    Expr term = term_at(f, column), left = term, right = NULL;
    if (expr_is_binary(term)) left = term->items[0], right = term->items[1];
    else if (column >= first_nonlinear(f)) continue;
    if (!row.items[column] || left->kind < EXPR_DIM || (right && expr_is_binary(right))) continue;
    int64_t rank = left->kind == EXPR_SYMBOL ? next_late++ : term_is(right, EXPR_SYMBOL) ? right->number : next_early--;
    PUSH(f->ctx, order, {left->number, rank, column});
  }
  sort_items(&f->ctx->memory, order.items, order.count, sizeof(Placed), compare_placed);
  Expr sum = NULL;
  for (uint32_t i = 0; i < order.count; i++) {
    sum = add_term(f, sum, row, order.items[i].column);
    row.items[order.items[i].column] = 0;
  }
  return add_terms(f, sum, row);
}

Expr expr_simplify(Context *ctx, Expr expr, uint32_t dim_count, uint32_t symbol_count) {
  if (!expr_is_binary(expr)) return expr;
  Flattener f = {ctx, dim_count, symbol_count};
  if (!expr_is_pure(expr)) expr = cancel_symbols(&f, expr);
  Ints row = flatten(&f, expr);
  if (f.failed) return expr;
  Expr sum = add_terms(&f, NULL, row);
  return sum == expr || expr_is_pure(expr) ? sum : add_terms_by_position(&f, row);
}
