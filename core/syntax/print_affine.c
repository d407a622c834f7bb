#include "ir/affine.h"
#include "syntax/printer.h"

typedef struct {
  Printer *p;
  Values dims, symbols;
} Leaves;

static bool is_negative_constant(Expr expr) {
  return expr->kind == EXPR_CONSTANT && expr->number < 0 && expr->number != INT64_MIN;
}

static void print_leaf(const Leaves *leaves, Expr expr) {
  if (expr->kind == EXPR_CONSTANT) text_int(&leaves->p->out, expr->number);
  else if (!leaves->dims.count && !leaves->symbols.count)
    print(leaves->p, expr->kind == EXPR_DIM ? "d%D" : "s%D", expr->number);
  else if (expr->kind == EXPR_DIM) print_value(leaves->p, leaves->dims.items[expr->number]);
  else print(leaves->p, "symbol(%V)", leaves->symbols.items[expr->number]);
}

static void print_expr(const Leaves *leaves, Expr expr, bool parenthesized);

// Adding something negative prints as a subtraction.
static void print_addend(const Leaves *leaves, Expr addend) {
  Printer *p = leaves->p;
  if (is_negative_constant(addend)) {
    print(p, " - %D", -addend->number);
  } else if (addend->kind == EXPR_MUL && is_negative_constant(addend->items[1])) {
    int64_t factor = -addend->items[1]->number;
    print_text(p, " - ");
    print_expr(leaves, addend->items[0], factor != 1 || addend->items[0]->kind == EXPR_ADD);
    if (factor != 1) print(p, " * %D", factor);
  } else {
    print_text(p, " + ");
    print_expr(leaves, addend, false);
  }
}

static void print_expr(const Leaves *leaves, Expr expr, bool parenthesized) {
  static const char *const operators[] = {" + ", " * ", " mod ", " floordiv ", " ceildiv "};
  Printer *p = leaves->p;
  if (!expr_is_binary(expr)) {
    print_leaf(leaves, expr);
    return;
  }
  Expr left = expr->items[0], right = expr->items[1];
  bool is_negation = expr->kind == EXPR_MUL && right->kind == EXPR_CONSTANT && right->number == -1;
  if (parenthesized) print_text(p, "(");
  if (is_negation) print_text(p, "-");
  print_expr(leaves, left, expr->kind != EXPR_ADD);
  if (expr->kind == EXPR_ADD) {
    print_addend(leaves, right);
  } else if (!is_negation) {
    print_text(p, operators[expr->kind - EXPR_ADD]);
    print_expr(leaves, right, true);
  }
  if (parenthesized) print_text(p, ")");
}

void print_affine_expr(Printer *p, Expr expr, Values dims, Values symbols) {
  print_expr(&(Leaves){p, dims, symbols}, expr, false);
}

void print_affine_structure(Printer *p, Attr map_or_set) {
  bool is_set = map_or_set->kind == ATTR_INTEGER_SET;
  print_text(p, "(");
  for (uint32_t i = 0; i < map_dim_count(map_or_set); i++) print(p, i ? ", d%d" : "d%d", i);
  print_text(p, ")");
  for (uint32_t i = 0; i < map_symbol_count(map_or_set); i++) print(p, i ? ", s%d" : "[s%d", i);
  if (map_symbol_count(map_or_set)) print_text(p, "]");
  print_text(p, is_set ? " : (" : " -> (");
  for (uint32_t i = 0; i < map_or_set->count; i++) {
    print_separator(p, i);
    print_expr(&(Leaves){p}, map_or_set->items[i], false);
    if (is_set) print_text(p, set_is_equality(map_or_set, i) ? " == 0" : " >= 0");
  }
  print_text(p, ")");
}
