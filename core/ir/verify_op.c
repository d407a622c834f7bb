// The checks that follow from one op's signature and traits.
#include "ir/symbol.h"
#include "ir/verifier.h"

static const char *const slot_nouns[] = {"operand", "result", "attribute", "region", "successor"};

static bool verify_segments(Op *op) {
  const Slots *slots = &op->info->slots[SLOT_OPERAND];
  Attr segments = op->props[op->info->segments->index];
  if (!segments || !constraint_holds(op->info->segments->constraint, segments))
    return op_error(op, "requires dense i32 array attribute 'operandSegmentSizes'");
  Ints sizes = term_ints(segments);
  if (sizes.count != slots->count)
    return op_error(op, "'operandSegmentSizes' must have %d elements, but got %d", slots->count, sizes.count);
  int64_t total = 0;
  for (uint32_t i = 0; i < sizes.count; i++) {
    Arity arity = slots->items[i].arity;
    if (sizes.items[i] < (arity == ARITY_ONE) || (arity != ARITY_MANY && sizes.items[i] > 1))
      return op_error(op, "operand group '%S' cannot have %D values", slots->items[i].name, sizes.items[i]);
    total += sizes.items[i];
  }
  return total == op->operand_count ||
         op_error(op,
                  "operand count (%d) does not match with the total size (%D) specified in attribute "
                  "'operandSegmentSizes'",
                  op->operand_count, total);
}

static bool verify_count(Op *op, SlotKind kind, uint32_t count) {
  const Slots *slots = &op->info->slots[kind];
  uint32_t fixed = slots->count - slots->varying;
  if (!slots->varying)
    return count == fixed || op_error(op, "expected %d %ss, but found %d", fixed, slot_nouns[kind], count);
  if (count < fixed) return op_error(op, "expected %d or more %ss, but found %d", fixed, slot_nouns[kind], count);
  if (kind == SLOT_OPERAND && op->info->segments) return verify_segments(op);
  if ((count - fixed) % slots->varying) return op_error(op, "has %s groups of unequal size", slot_nouns[kind]);
  for (uint32_t i = 0; i < slots->count && count - fixed > slots->varying; i++)
    if (slots->items[i].arity == ARITY_OPTIONAL)
      return op_error(op, "%s group '%S' requires 0 or 1 element", slot_nouns[kind], slots->items[i].name);
  return true;
}

static bool verify_properties(Op *op) {
  const Slots *slots = &op->info->slots[SLOT_PROPERTY];
  for (uint32_t i = 0; i < slots->count; i++) {
    const Slot *slot = &slots->items[i];
    if (!op->props[i] && slot->arity == ARITY_ONE) return op_error(op, "requires attribute '%S'", slot->name);
    if (op->props[i] && !constraint_holds(slot->constraint, op->props[i]))
      return op_error(op, "attribute '%S' failed to satisfy constraint: %S", slot->name, slot->constraint->text);
  }
  return true;
}

ALWAYS_INLINE Type type_at(const Op *op, SlotKind kind, uint32_t index) {
  return kind == SLOT_OPERAND ? operand_type(op, index) : result_type(op, index);
}

ALWAYS_INLINE Span span_of(const Op *op, const Slot *slot) {
  return op->info->slots[slot->kind].varying ? op_slot_span(op, slot) : (Span){slot->index, 1};
}

// Between two groups the relation holds pairwise; a single source stands for a whole group.
static bool verify_relation(Op *op, const Slot *slot, Span span) {
  const Slot *source = slot->source;
  Span from = source->kind == SLOT_PROPERTY ? (Span){0, 1} : span_of(op, source);
  bool is_pairwise = source->arity == ARITY_MANY;
  if (is_pairwise && from.count != span.count)
    return op_error(op, "requires as many values in '%S' as in '%S'", slot->name, source->name);
  for (uint32_t i = 0; i < span.count && from.count; i++) {
    Type given = source->kind == SLOT_PROPERTY ? attr_type(op->props[source->index])
                                               : type_at(op, source->kind, from.start + (is_pairwise ? i : 0));
    Type wanted = given ? related_type(op_context(op), slot, given) : none_type(op_context(op));
    Type actual = type_at(op, slot->kind, span.start + i);
    if (actual != wanted)
      return op_error(op, "requires '%S' to have type '%T' to match '%S', but got '%T'", slot->name, wanted,
                      source->name, actual);
  }
  return true;
}

ALWAYS_INLINE bool verify_types(Op *op, SlotKind kind) {
  const Slots *slots = &op->info->slots[kind];
  for (const Slot *slot = slots->items; slot < slots->items + slots->count; slot++) {
    Span span = span_of(op, slot);
    if (slot->relation && !verify_relation(op, slot, span)) return false;
    for (uint32_t i = span.start; slot->constraint && i < span.start + span.count; i++)
      if (!constraint_holds(slot->constraint, type_at(op, kind, i)))
        return op_error(op, "%s #%d must be %S, but got '%T'", slot_nouns[kind], i, slot->constraint->text,
                        type_at(op, kind, i));
  }
  return true;
}

static bool verify_region_shapes(Op *op) {
  const Slots *slots = &op->info->slots[SLOT_REGION];
  for (const Slot *slot = slots->items; slot < slots->items + slots->count; slot++) {
    Span span = span_of(op, slot);
    for (uint32_t i = span.start; i < span.start + span.count; i++) {
      const Block *body = op_body(op, i);
      if (slot->is_one_block && (!body || body->next))
        return op_error(op, "region #%d ('%S') failed to verify constraint: region with 1 blocks", i, slot->name);
      if (!body) continue;
      if (op_has(op, SINGLE_BLOCK) && body->next) return op_error(op, "expects region #%d to have 0 or 1 blocks", i);
      if (op_has(op, SINGLE_BLOCK) && !op_has(op, NO_TERMINATOR) && !body->first)
        return op_error(op, "expects a non-empty block");
      if (op_has(op, NO_REGION_ARGUMENTS) && body->arguments.count)
        return op_error(op, "region #%d should have no arguments", i);
    }
  }
  return true;
}

static Type value_type_at(const Op *op, uint32_t index) {
  return index < op->operand_count ? operand_type(op, index) : result_type(op, index - op->operand_count);
}

static bool verify_elementwise(Op *op) {
  Type shaped = NULL;
  for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
    Type type = value_type_at(op, i);
    bool is_mapped = is_vector(type) || is_tensor(type), is_result = i >= op->operand_count;
    if (is_result && is_mapped && !shaped)
      return op_error(op, "if a result is non-scalar, then at least one operand must be non-scalar");
    if (is_result && !is_mapped && shaped)
      return op_error(op, "if an operand is non-scalar, then all results must be non-scalar");
    if (!is_mapped) continue;
    if (shaped && (shaped->kind != type->kind || !types_have_compatible_shapes(shaped, type) ||
                   scalable_mask(shaped) != scalable_mask(type)))
      return op_error(op, "all non-scalar operands/results must have the same shape and base type");
    shaped = type;
  }
  return true;
}

static bool verify_alike(Op *op) {
  uint32_t count = op->operand_count + op->result_count;
  for (uint32_t i = 1; i < count; i++) {
    Type type = value_type_at(op, i);
    if (op_has(op, SAME_ELEMENT) && element_type(type) != element_type(value_type_at(op, 0)))
      return op_error(op, "requires the same element type for all operands and results");
    // Compatibility is not transitive, so each pair counts until a static shape has been compared with all.
    for (uint32_t j = 0; op_has(op, SAME_SHAPE) && j < i; j++) {
      Type other = value_type_at(op, j);
      if (!types_have_compatible_shapes(type, other) || scalable_mask(type) != scalable_mask(other))
        return op_error(op, "requires the same shape for all operands and results");
      if (other == type || has_static_shape(other)) break;
    }
  }
  return true;
}

static bool verify_parent(Op *op) {
  const Op *parent = op_parent(op);
  const char *parents = op->info->def->parents;
  if (parent && op_is_registered(parent)) {
    Str dialect = str(parent->info->dialect->name),
        name = str_skip(parent->info->name, parent->info->dialect_name.size);
    for (const char *start = parents, *end = start; *end; start = end + 1) {
      for (end = start; *end && *end != '|';) end++;
      if ((uint32_t)(end - start) == dialect.size + name.size && bytes_equal(start, dialect.data, dialect.size) &&
          bytes_equal(start + dialect.size, name.data, name.size))
        return true;
    }
  }
  return op_error(op, "expects parent op '%s'", parents);
}

static bool verify_symbol(Op *op) {
  if (!symbol_name(op)) return true;
  Str visibility = symbol_visibility(op);
  if (!str_is(visibility, "public") && !str_is(visibility, "private") && !str_is(visibility, "nested"))
    return op_error(op, "visibility expected to be one of [\"public\", \"private\", \"nested\"], but got \"%S\"",
                    visibility);
  const Op *parent = op_parent(op);
  return !parent || !op_is_registered(parent) || op_has(parent, SYMBOL_TABLE) ||
         op_error(op, "symbol's parent must have the SymbolTable trait");
}

ALWAYS_INLINE bool count_holds(Op *op, SlotKind kind, uint32_t count) {
  const Slots *slots = &op->info->slots[kind];
  return (!slots->varying && slots->count == count) || verify_count(op, kind, count);
}

bool verify_op_alone(Op *op) {
  const OpDef *def = op->info->def;
  if (!op_is_registered(op)) return true;
  return count_holds(op, SLOT_REGION, op->region_count) && count_holds(op, SLOT_RESULT, op->result_count) &&
         count_holds(op, SLOT_SUCCESSOR, op->successor_count) && count_holds(op, SLOT_OPERAND, op->operand_count) &&
         (!def->parents || verify_parent(op)) && (!op->region_count || verify_region_shapes(op)) &&
         verify_properties(op) && verify_types(op, SLOT_OPERAND) && verify_types(op, SLOT_RESULT) &&
         (!op_has(op, ELEMENTWISE) || verify_elementwise(op)) &&
         (!op_has(op, SAME_SHAPE | SAME_ELEMENT) || verify_alike(op)) && (!op_has(op, SYMBOL) || verify_symbol(op)) &&
         (!op_has(op, TERMINATOR) || !op->next || op_error(op, "must be the last operation in the parent block")) &&
         (!def->verify || def->verify(op));
}

bool verify_same_types(Op *op, Terms types, const char *what, Terms others, const char *other) {
  if (types.count != others.count) return op_error(op, "has %d %s, but %d %s", types.count, what, others.count, other);
  for (uint32_t i = 0; i < types.count; i++)
    if (types.items[i] != others.items[i])
      return op_error(op, "type mismatch at #%d between %s ('%T') and %s ('%T')", i, what, types.items[i], other,
                      others.items[i]);
  return true;
}
