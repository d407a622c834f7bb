#include "dialects/arith/hooks.h"
#include "index/vector.h"
#include "ir/fold.h"
#include "number/wide.h"

// %true, %c4, %c4_i32 or %cst
void arith_name_constant(Op *op, Value *value, Text *name) {
  Attr attr = op->props[0];
  Type type = value->type;
  if (attr->kind != ATTR_INTEGER) {
    text_add(name, "cst");
  } else if (is_int(type, 1)) {
    text_add(name, attr_int(attr) ? "true" : "false");
  } else {
    text_char(name, 'c');
    if (type_width(type) > 64) wide_to_text(name, attr->data, attr->size / 4, true);
    else text_int(name, attr_int(attr));
    if (is_index(type)) return;
    text_add(name, "_i");
    text_uint(name, type_width(type));
  }
}

// %c4_vscale
void arith_name_product(Op *op, Value *value, Text *name) {
  int64_t factor;
  for (uint32_t side = 0; side < 2 && is_index(value->type); side++)
    if (defined_by(operand(op, side), &vector_vscale) && match_constant_int(operand(op, 1 - side), &factor))
      text_format(name, "c%D_vscale", factor);
}

// The condition's type is written, first, only when it is shaped.
bool arith_parse_select(Parser *p, OpState *state) {
  Operands operands = {0};
  Type condition = int_type(p->ctx, 1), type;
  if (!parse_operands(p, &operands) || !parse_optional_attrs(p, state) || !parse_colon_type(p, &type)) return false;
  if (take(p, ",")) {
    condition = type;
    if (!parse_type(p, &type)) return false;
  }
  PUSH(p->ctx, state->types, type);
  return resolve_operands(p, state, operands, TERMS(condition, type, type));
}

void arith_print_select(Printer *p, Op *op) {
  print_by_format(p, op,
                  is_shaped(operand_type(op, 0)) ? " %operands%attrs : %type(condition), %type(result)"
                                                 : " %operands%attrs : %type(result)");
}
