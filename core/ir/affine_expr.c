#include "ir/affine.h"

static Expr leaf(Context *ctx, TermKind kind, int64_t number) {
  return intern(ctx, &(struct Term){.kind = kind, .variant = kind == EXPR_DIM, .number = number});
}

Expr expr_constant(Context *ctx, int64_t value) { return leaf(ctx, EXPR_CONSTANT, value); }
Expr expr_dim(Context *ctx, uint32_t position) { return leaf(ctx, EXPR_DIM, position); }
Expr expr_symbol(Context *ctx, uint32_t position) { return leaf(ctx, EXPR_SYMBOL, position); }

static Expr left_of(Expr expr) { return expr->items[0]; }
static Expr right_of(Expr expr) { return expr->items[1]; }
static bool is_constant(Expr expr) { return expr->kind == EXPR_CONSTANT; }
static bool is_by_constant(Expr expr, TermKind kind) { return expr->kind == kind && is_constant(right_of(expr)); }
static bool divides(int64_t divisor, int64_t value) { return divisor == -1 || value % divisor == 0; }
static int64_t magnitude(int64_t value) { return value < 0 && value != INT64_MIN ? -value : value; }

bool expr_apply(TermKind kind, int64_t a, int64_t b, int64_t *value) {
  if (kind == EXPR_ADD) return checked_add(a, b, value);
  if (kind == EXPR_MUL) return checked_mul(a, b, value);
  if (b == 0 || (kind == EXPR_MOD && b < 0) || (a == INT64_MIN && b == -1)) return false;
  *value = kind == EXPR_MOD ? floor_mod(a, b) : kind == EXPR_FLOORDIV ? floor_div(a, b) : ceil_div(a, b);
  return true;
}

bool expr_evaluate(Expr expr, const int64_t *inputs, uint32_t dim_count, int64_t *value) {
  if (!expr_is_binary(expr)) {
    *value = is_constant(expr) ? expr->number : inputs[expr->number + (expr->kind == EXPR_SYMBOL ? dim_count : 0)];
    return true;
  }
  int64_t a, b;
  return expr_evaluate(left_of(expr), inputs, dim_count, &a) && expr_evaluate(right_of(expr), inputs, dim_count, &b) &&
         expr_apply(expr->kind, a, b, value);
}

int64_t greatest_common_divisor(int64_t a, int64_t b) {
  while (b) {
    int64_t rest = b == -1 ? 0 : a % b;
    a = b;
    b = rest;
  }
  return magnitude(a);
}

int64_t expr_largest_divisor(Expr expr) {
  if (!expr_is_binary(expr)) return is_constant(expr) ? magnitude(expr->number) : 1;
  int64_t a = expr_largest_divisor(left_of(expr)), b = expr_largest_divisor(right_of(expr)), product;
  if (expr->kind == EXPR_MUL) return checked_mul(a, b, &product) ? product : 1;
  if (expr->kind == EXPR_FLOORDIV || expr->kind == EXPR_CEILDIV)
    return is_constant(right_of(expr)) && b && divides(b, a) ? magnitude(a / b) : 1;
  return greatest_common_divisor(a, b);
}

// Constants go last, then symbols; plain dimensions and symbols go in the order of their positions.
static bool belongs_after(Expr left, Expr right) {
  if (is_constant(left) || (expr_is_symbolic(left) && !expr_is_symbolic(right))) return true;
  return left->kind == right->kind && !expr_is_binary(left) && left->number > right->number;
}

// x - (x floordiv q) * q = x mod q
static Expr recognize_modulo(Context *ctx, Expr left, Expr right) {
  if (right->kind != EXPR_MUL) return NULL;
  Expr product = left_of(right), factor = right_of(right);
  if (is_constant(factor) && factor->number == -1 && product->kind == EXPR_MUL) {
    Expr quotient = left_of(product), divisor = right_of(product);
    if (quotient->kind != EXPR_FLOORDIV) return NULL;
    if (right_of(quotient) == divisor && left_of(quotient) == left) return expr_binary(ctx, EXPR_MOD, left, divisor);
  }
  if (product->kind != EXPR_FLOORDIV || left_of(product) != left) return NULL;
  Expr divisor = right_of(product);
  if (!is_constant(divisor) || divisor->number <= 0 || divisor != expr_scale(ctx, factor, -1)) return NULL;
  return expr_binary(ctx, EXPR_MOD, left, divisor);
}

static Expr simplify(Context *ctx, TermKind kind, Expr left, Expr right);

static Expr simplify_add(Context *ctx, Expr left, Expr right) {
  if (is_constant(right) && right->number == 0) return left;
  int64_t sum;
  bool ends_in_constant = is_by_constant(left, EXPR_ADD);
  // (x + a) + b = x + (a + b)
  if (ends_in_constant && is_constant(right))
    return checked_add(right_of(left)->number, right->number, &sum)
               ? expr_add(ctx, left_of(left), expr_constant(ctx, sum))
               : NULL;
  // x * a + x * b = x * (a + b)
  bool left_scaled = is_by_constant(left, EXPR_MUL), right_scaled = is_by_constant(right, EXPR_MUL);
  Expr base = left_scaled ? left_of(left) : left;
  if (base == (right_scaled ? left_of(right) : right) &&
      checked_add(left_scaled ? right_of(left)->number : 1, right_scaled ? right_of(right)->number : 1, &sum))
    return expr_scale(ctx, base, sum);
  // (x + a) + y = (x + y) + a
  if (ends_in_constant) return expr_add(ctx, expr_add(ctx, left_of(left), right), right_of(left));
  Expr modulo = recognize_modulo(ctx, left, right);
  if (modulo || left->kind != EXPR_ADD) return modulo;
  // A scaled quotient gets a second chance with the last term of the sum.
  bool is_scaled_quotient = right->kind == EXPR_MUL && left_of(right)->kind == EXPR_FLOORDIV;
  Expr tail = is_scaled_quotient ? simplify(ctx, EXPR_ADD, right_of(left), right) : NULL;
  return tail ? expr_add(ctx, left_of(left), tail) : NULL;
}

static Expr simplify_mul(Context *ctx, Expr left, Expr right) {
  if (is_constant(right) && (right->number == 0 || right->number == 1)) return right->number ? left : right;
  if (!is_by_constant(left, EXPR_MUL)) return NULL;
  int64_t product;
  // (x * a) * b = x * (a * b)
  if (is_constant(right))
    return checked_mul(right_of(left)->number, right->number, &product) ? expr_scale(ctx, left_of(left), product)
                                                                        : NULL;
  // (x * a) * y = (x * y) * a
  return expr_scale(ctx, expr_binary(ctx, EXPR_MUL, left_of(left), right), right_of(left)->number);
}

static Expr simplify_division(Context *ctx, TermKind kind, Expr left, Expr right) {
  int64_t divisor = right->number, quotient;
  if (divisor == 1) return left;
  // (x * (a * b)) div b = x * a
  if (is_by_constant(left, EXPR_MUL) && divides(divisor, right_of(left)->number) &&
      expr_apply(kind, right_of(left)->number, divisor, &quotient))
    return expr_scale(ctx, left_of(left), quotient);
  if (kind != EXPR_FLOORDIV || left->kind != EXPR_ADD) return NULL;
  // (x + y) floordiv b = x floordiv b + y floordiv b, if b divides either
  if (!divides(divisor, expr_largest_divisor(left_of(left))) && !divides(divisor, expr_largest_divisor(right_of(left))))
    return NULL;
  Expr first = expr_binary(ctx, kind, left_of(left), right);
  return expr_add(ctx, first, expr_binary(ctx, kind, right_of(left), right));
}

static Expr simplify_mod(Context *ctx, Expr left, Expr right) {
  int64_t modulus = right->number;
  if (divides(modulus, expr_largest_divisor(left))) return expr_constant(ctx, 0);
  // (x + y) mod b = y mod b, if b divides x
  for (int side = 0; side < 2 && left->kind == EXPR_ADD; side++)
    if (divides(modulus, expr_largest_divisor(left->items[side])))
      return expr_binary(ctx, EXPR_MOD, left->items[1 - side], right);
  // (x mod (a * b)) mod b = x mod b
  if (is_by_constant(left, EXPR_MOD) && right_of(left)->number >= 1 && divides(modulus, right_of(left)->number))
    return expr_binary(ctx, EXPR_MOD, left_of(left), right);
  return NULL;
}

static Expr simplify(Context *ctx, TermKind kind, Expr left, Expr right) {
  int64_t value;
  if (is_constant(left) && is_constant(right))
    return expr_apply(kind, left->number, right->number, &value) ? expr_constant(ctx, value) : NULL;
  if (kind <= EXPR_MUL && belongs_after(left, right)) return expr_binary(ctx, kind, right, left);
  if (kind == EXPR_ADD) return simplify_add(ctx, left, right);
  if (kind == EXPR_MUL) return expr_is_symbolic(right) ? simplify_mul(ctx, left, right) : NULL;
  if (!is_constant(right) || right->number == 0) return NULL;
  if (kind == EXPR_MOD) return right->number > 0 ? simplify_mod(ctx, left, right) : NULL;
  return simplify_division(ctx, kind, left, right);
}

Expr expr_binary(Context *ctx, TermKind kind, Expr left, Expr right) {
  Expr simpler = simplify(ctx, kind, left, right);
  if (simpler) return simpler;
  struct Term expr = {
      .kind = kind, .variant = left->variant | right->variant, .items = (Term[]){left, right}, .count = 2};
  return intern(ctx, &expr);
}

Expr expr_add(Context *ctx, Expr left, Expr right) { return expr_binary(ctx, EXPR_ADD, left, right); }
Expr expr_subtract(Context *ctx, Expr left, Expr right) { return expr_add(ctx, left, expr_scale(ctx, right, -1)); }
Expr expr_scale(Context *ctx, Expr expr, int64_t factor) {
  return expr_binary(ctx, EXPR_MUL, expr, expr_constant(ctx, factor));
}

bool expr_uses(Expr expr, Expr part) {
  return expr == part || (expr_is_binary(expr) && (expr_uses(left_of(expr), part) || expr_uses(right_of(expr), part)));
}

Expr expr_replace(Context *ctx, Expr expr, Terms dims, Terms symbols) {
  if (is_constant(expr)) return expr;
  if (!expr_is_binary(expr)) {
    Terms replacements = expr->kind == EXPR_DIM ? dims : symbols;
    return expr->number < replacements.count && replacements.items[expr->number] ? replacements.items[expr->number]
                                                                                 : expr;
  }
  Expr left = expr_replace(ctx, left_of(expr), dims, symbols), right = expr_replace(ctx, right_of(expr), dims, symbols);
  return left == left_of(expr) && right == right_of(expr) ? expr : expr_binary(ctx, expr->kind, left, right);
}
