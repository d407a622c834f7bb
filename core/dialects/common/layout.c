#include "dialects/common/layout.h"
#include "ir/affine.h"

// Adds `factor` times `expr` to the layout. With a null layout it only checks the form of `expr`.
static bool add_terms(Expr expr, int64_t factor, Layout *layout) {
  if (expr->kind == EXPR_ADD)
    return add_terms(expr->items[0], factor, layout) && add_terms(expr->items[1], factor, layout);
  if (expr->kind == EXPR_MUL) {
    bool scale_is_right = expr_is_symbolic(expr->items[1]);
    Expr scale = expr->items[scale_is_right];
    return add_terms(expr->items[!scale_is_right],
                     static_mul(factor, scale->kind == EXPR_CONSTANT ? scale->number : DYNAMIC), layout);
  }
  if (expr_is_binary(expr)) return false;
  if (!layout) return true;
  if (expr->kind == EXPR_DIM) {
    int64_t *stride = &layout->strides.items[expr->number];
    *stride = static_add(*stride, factor);
  } else {
    int64_t term = static_mul(factor, expr->kind == EXPR_CONSTANT ? expr->number : DYNAMIC);
    layout->offset = static_add(layout->offset, term);
  }
  return true;
}

bool memref_is_strided(Type memref) {
  if (!term_is(memref, TYPE_MEMREF)) return false;
  Attr map = memref_layout(memref);
  return !map || map->kind == ATTR_STRIDED ||
         (map->kind == ATTR_AFFINE_MAP && map->count == 1 && add_terms(map->items[0], 1, NULL));
}

bool strided_layout(Context *ctx, Type memref, Layout *layout) {
  if (!memref_is_strided(memref)) return false;
  Attr attr = memref_layout(memref);
  Ints shape = type_shape(memref);
  if (term_is(attr, ATTR_STRIDED)) {
    *layout = (Layout){attr->number, ints_copy(ctx, term_ints(attr))};
    return true;
  }
  *layout = (Layout){0, ints_filled(ctx, shape.count, 0)};
  if (attr) return add_terms(attr->items[0], 1, layout);
  int64_t stride = 1;
  for (uint32_t i = shape.count; i--;) {
    layout->strides.items[i] = stride;
    stride = shape.items[i] ? static_mul(stride, shape.items[i]) : DYNAMIC;
  }
  return true;
}

Type strided_memref_type(Context *ctx, Type like, Ints shape, Layout layout) {
  return memref_type(ctx, shape, like->type, strided_attr(ctx, layout.offset, layout.strides), memref_space(like));
}

uint32_t layout_symbol_count(Type memref) {
  Attr attr = memref_layout(memref);
  if (term_is(attr, ATTR_STRIDED)) return dynamic_count(term_ints(attr)) + (attr->number == DYNAMIC);
  return term_is(attr, ATTR_AFFINE_MAP) ? map_symbol_count(attr) : 0;
}
