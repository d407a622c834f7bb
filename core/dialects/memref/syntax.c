#include "dialects/memref/hooks.h"

// "memref<2xi32> = dense<1>", where the value is optional and may be `uninitialized`.
static bool parse_initializer(Parser *p, OpState *state, const Directive *directive) {
  Attr *type = &state->props[directive->slots[0]->index], *value = &state->props[directive->slots[1]->index];
  if (!parse_type(p, type)) return false;
  if (!is_memref(*type) || !has_static_shape(*type))
    return report(p->ctx, SEVERITY_ERROR, state->location, "type should be static shaped memref, but got '%T'", *type);
  if (!take(p, "=")) return true;
  if (take(p, "uninitialized")) return (*value = unit_attr(p->ctx));
  return parse_attr_of_type(p, tensor_type(p->ctx, type_shape(*type), (*type)->type, NULL), value) &&
         (is_elements(*value) ||
          report(p->ctx, SEVERITY_ERROR, state->location, "initial value should be a unit or elements attribute"));
}

static void print_initializer(Printer *p, Op *op, const Directive *directive) {
  Attr value = op->props[directive->slots[1]->index];
  print_term(p, op->props[directive->slots[0]->index]);
  if (!value) return;
  print_text(p, " = ");
  if (value->kind == ATTR_UNIT) print_text(p, "uninitialized");
  else print_attr_without_type(p, value);
}

// The words for the false and true of memref.prefetch's two flags.
static const char *const *flag_words(const Directive *directive) {
  static const char *const words[] = {"read", "write", "instr", "data"};
  return words + (str_is(directive->slots[0]->name, "isWrite") ? 0 : 2);
}

static bool parse_flag(Parser *p, OpState *state, const Directive *directive) {
  const char *const *words = flag_words(directive);
  bool is_set = take(p, words[1]);
  state->props[directive->slots[0]->index] = bool_attr(p->ctx, is_set);
  return is_set || take(p, words[0]) || parse_error(p, p->at, "expected '%s' or '%s'", words[0], words[1]);
}

static void print_flag(Printer *p, Op *op, const Directive *directive) {
  print_text(p, flag_words(directive)[attr_int(op->props[directive->slots[0]->index])]);
}

static bool parse_bare_map(Parser *p, OpState *state, const Directive *directive) {
  return parse_affine_structure(p, &state->props[directive->slots[0]->index]);
}

static void print_bare_map(Printer *p, Op *op, const Directive *directive) {
  print_affine_structure(p, op->props[directive->slots[0]->index]);
}

const DirectiveDef memref_directives[] = {
    {"initializer", parse_initializer, print_initializer},
    {"flag", parse_flag, print_flag},
    {"bare_map", parse_bare_map, print_bare_map},
    {0},
};

bool memref_parse_scope(Parser *p, OpState *state) {
  Region *body = state_add_region(state);
  if (!parse_optional_arrow_types(p, &state->types) || !parse_region(p, body, (Parameters){0})) return false;
  ensure_terminator(state, body);
  return parse_optional_attrs(p, state);
}

void memref_print_scope(Printer *p, Op *op) {
  print_text(p, "  ");
  if (op->result_count) {
    print_text(p, "-> (");
    print_terms(p, op_result_types(op));
    print_text(p, ") ");
  }
  print_region(p, &op->regions[0], op->result_count ? 0 : HIDE_TERMINATOR);
  print_attrs(p, op, "");
}

enum { DMA_MEMREFS = 3, DMA_TARGET = 1 };

// "%source[%i], %target[%j], %count, %tag[%k]", then optionally ", %stride, %run".
bool memref_parse_dma_start(Parser *p, OpState *state) {
  Operand memrefs[DMA_MEMREFS], count;
  Operands indices[DMA_MEMREFS] = {0}, strides = {0};
  Terms types = {0};
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    if ((i && !expect(p, ",")) || !parse_operand(p, &memrefs[i]) || !expect(p, "[") ||
        !parse_operands(p, &indices[i]) || !expect(p, "]"))
      return false;
    if (i != DMA_TARGET) continue;
    if (!expect(p, ",") || !parse_operand(p, &count)) return false;
    PUSH(p->ctx, indices[i], count);
  }
  if ((take(p, ",") && !parse_operands(p, &strides)) || !parse_optional_attrs(p, state) || !expect(p, ":") ||
      !parse_types(p, &types))
    return false;
  if (types.count != DMA_MEMREFS) return report(p->ctx, SEVERITY_ERROR, state->location, "expected three types");
  for (uint32_t i = 0; i < DMA_MEMREFS; i++)
    if (!resolve_operand(p, state, memrefs[i], types.items[i]) ||
        !resolve_operands_as(p, state, indices[i], index_type(p->ctx)))
      return false;
  return resolve_operands_as(p, state, strides, index_type(p->ctx));
}

void memref_print_dma_start(Printer *p, Op *op) {
  Terms types = {0};
  uint32_t at = 0;
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    Value *memref = operand(op, at++);
    PUSH(p->ctx, types, memref->type);
    print(p, i ? ", %V[" : " %V[", memref);
    print_values(p, op_operands_in(op, (Span){at, type_rank(memref->type)}));
    print_text(p, "]");
    at += type_rank(memref->type);
    if (i == DMA_TARGET) print(p, ", %V", operand(op, at++));
  }
  while (at < op->operand_count) print(p, ", %V", operand(op, at++));
  print_attrs(p, op, "");
  print_text(p, " : ");
  print_terms(p, types);
}
