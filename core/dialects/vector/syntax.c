#include "dialects/vector/hooks.h"

// The custom form spells each iterator type as a string.
static Attr iterators_from_strings(Context *ctx, Attr names) {
  Terms iterators = {0};
  for (uint32_t i = 0; i < names->count; i++) {
    Attr name = names->items[i];
    bool is_reduction = str_is(term_text(name), "reduction");
    if (name->kind == ATTR_STRING && (is_reduction || str_is(term_text(name), "parallel")))
      name = enum_attr(ctx, &vector_iterator_type_term, is_reduction, false);
    PUSH(ctx, iterators, name);
  }
  return array_attr(ctx, iterators);
}

bool vector_parse_contract(Parser *p, OpState *state) {
  const char *start = p->at;
  Attr traits;
  if (!parse_attr(p, &traits)) return false;
  if (traits->kind != ATTR_DICTIONARY) return parse_error(p, start, "invalid kind of attribute specified");
  for (uint32_t i = 0; i < traits->count; i += 2) state_set(state, term_text(traits->items[i]), traits->items[i + 1]);
  if (!parse_by_format(p, state, " $lhs, $rhs, $acc%attrs : %type(lhs), %type(rhs) into %type(result)")) return false;
  Attr iterators = state_prop(state, "iterator_types");
  if (term_is(iterators, ATTR_ARRAY))
    state_set_prop(state, "iterator_types", iterators_from_strings(p->ctx, iterators));
  return true;
}

void vector_print_contract(Printer *p, Op *op) {
  Attr iterators = op_prop(op, "iterator_types");
  print(p, " {indexing_maps = %T, iterator_types = [", op_prop(op, "indexing_maps"));
  for (uint32_t i = 0; i < iterators->count; i++)
    print(p, i ? ", \"%s\"" : "\"%s\"", attr_int(iterators->items[i]) ? "reduction" : "parallel");
  print(p, "], kind = %T} ", op_prop(op, "kind"));
  print_values(p, op_operands(op));
  print_attrs(p, op, "indexing_maps iterator_types kind");
  print(p, " : %T, %T into %T", operand_type(op, 0), operand_type(op, 1), result_type(op, 0));
}

bool vector_parse_outerproduct(Parser *p, OpState *state) {
  const char *start = p->at;
  Operands operands = {0};
  Type left, right;
  if (!parse_operands(p, &operands) || !parse_optional_attrs(p, state) || !parse_colon_type(p, &left) ||
      !expect(p, ",") || !parse_type(p, &right))
    return false;
  if (operands.count < 2 || operands.count > 3) return parse_error(p, start, "expected 2 or 3 operands");
  if (!is_vector(left) || !type_rank(left)) return parse_error(p, start, "expected vector type for operand #1");
  Type product = left;
  if (is_vector(right) && type_rank(right))
    product = vector_type(p->ctx, INTS(type_dim(left, 0), type_dim(right, 0)), left->type,
                          is_scalable_dim(left, 0) | is_scalable_dim(right, 0) << 1);
  PUSH(p->ctx, state->types, product);
  Terms types = TERMS(left, right, product);
  return resolve_operands(p, state, operands, SLICE(types, 0, operands.count));
}

void vector_print_outerproduct(Printer *p, Op *op) {
  print_text(p, " ");
  print_values(p, op_operands(op));
  if (op->operand_count == 3) print_attrs(p, op, "");
  print(p, " : %T, %T", operand_type(op, 0), operand_type(op, 1));
}

// Null if the vector has more dimensions than the memory.
static Attr default_transfer_map(Context *ctx, Type base, Type vector) {
  uint32_t rank = type_rank(base), moved = type_rank(vector) - type_rank(base->type);
  if (moved > rank) return NULL;
  Ints dims = {0};
  for (uint32_t i = rank - moved; i < rank; i++) PUSH(ctx, dims, i);
  return projection_map(ctx, rank, dims);
}

// "%base[%i], %padding, %mask : base, vector" or "%vector, %base[%i], %mask : vector, base"
bool vector_parse_transfer(Parser *p, OpState *state) {
  Context *ctx = p->ctx;
  bool writes = state->info->def == &vector_transfer_write;
  Operand value, base, padding, mask;
  Operands indices = {0};
  Type types[2];
  if ((writes && !(parse_operand(p, &value) && expect(p, ","))) || !parse_operand(p, &base) || !expect(p, "[") ||
      !parse_operands(p, &indices) || !expect(p, "]") || (!writes && !(expect(p, ",") && parse_operand(p, &padding))))
    return false;
  bool has_mask = take(p, ",");
  if ((has_mask && !parse_operand(p, &mask)) || !parse_optional_attrs(p, state)) return false;
  const char *types_at = p->at;
  if (!parse_colon_type(p, &types[0]) || !expect(p, ",") || !parse_type(p, &types[1])) return false;
  Type memory = types[writes], vector = types[!writes];
  if (!is_ranked(memory) || is_vector(memory)) return parse_error(p, types_at, "requires memref or ranked tensor type");
  if (!is_vector(vector)) return parse_error(p, types_at, "requires vector type");
  Attr map = state_prop(state, "permutation_map");
  if (!map) map = default_transfer_map(ctx, memory, vector);
  if (!term_is(map, ATTR_AFFINE_MAP))
    return parse_error(p, types_at, "expected a custom permutation_map when rank(source) != rank(destination)");
  if (has_mask && map->count != type_rank(vector))
    return parse_error(p, types_at,
                       "expected the same rank for the masked vector and the results of the permutation map");
  state_set_prop(state, "permutation_map", map);
  if (!state_prop(state, "in_bounds")) {
    Terms flags = {0};
    while (flags.count < map->count) PUSH(ctx, flags, bool_attr(ctx, false));
    state_set_prop(state, "in_bounds", array_attr(ctx, flags));
  }
  state_set_segments(state, writes ? INTS(1, 1, indices.count, has_mask) : INTS(1, indices.count, 1, has_mask));
  if (!writes || is_tensor(memory)) PUSH(ctx, state->types, writes ? memory : vector);
  return (!writes || resolve_operand(p, state, value, vector)) && resolve_operand(p, state, base, memory) &&
         resolve_operands_as(p, state, indices, index_type(ctx)) &&
         (writes || resolve_operand(p, state, padding, memory->type)) &&
         (!has_mask || resolve_operand(p, state, mask, vector_transfer_mask_type(ctx, vector, map)));
}

void vector_print_transfer(Printer *p, Op *op) {
  static const char *const hidden[] = {"operandSegmentSizes", "operandSegmentSizes permutation_map",
                                       "operandSegmentSizes in_bounds",
                                       "operandSegmentSizes permutation_map in_bounds"};
  bool writes = op_is(op, &vector_transfer_write), any_in_bounds = false;
  Span indices = op_span(op, "indices");
  Attr in_bounds = op_prop(op, "in_bounds");
  for (uint32_t i = 0; i < in_bounds->count; i++) any_in_bounds |= attr_int(in_bounds->items[i]);
  if (writes) print(p, " %V,", operand(op, 0));
  print(p, " %V[", operand(op, writes));
  print_values(p, op_operands_in(op, indices));
  print_text(p, "]");
  for (uint32_t i = indices.start + indices.count; i < op->operand_count; i++) print(p, ", %V", operand(op, i));
  print_attrs(p, op, hidden[vector_is_minor_identity(op_prop(op, "permutation_map")) + 2 * !any_in_bounds]);
  print(p, " : %T, %T", operand_type(op, 0), writes ? operand_type(op, 1) : result_type(op, 0));
}

// "%mask, %passthru { op } : mask -> results". The yield of the one op's results is implied.
bool vector_parse_mask(Parser *p, OpState *state) {
  const char *start = p->at;
  Operands operands = {0};
  Region *body = state_add_region(state);
  Type mask;
  if (!parse_operands(p, &operands) || !parse_region(p, body, (Parameters){0})) return false;
  Op *only = body->first && body->first->first == body->first->last ? body->first->first : NULL;
  ensure_terminator(state, body);
  if (only && only->next) op_set_operands(only->next, op_results(only));
  if (!parse_optional_attrs(p, state) || !parse_colon_type(p, &mask) || !parse_optional_arrow_types(p, &state->types))
    return false;
  if (operands.count > 1 && !state->types.count)
    return parse_error(p, start, "expects a result if passthru operand is provided");
  return resolve_operands(p, state, operands, operands.count > 1 ? TERMS(mask, state->types.items[0]) : TERMS(mask));
}

void vector_print_mask(Printer *p, Op *op) {
  print_text(p, " ");
  print_values(p, op_operands(op));
  print_text(p, " { ");
  print_bare_op(p, op_body(op, 0)->first);
  print_text(p, " }");
  print_attrs(p, op, "");
  print(p, " : %T", operand_type(op, 0));
  if (op->result_count) print_text(p, " -> ");
  print_terms(p, op_result_types(op));
}
