#include "passes/type_conversion.h"

typedef struct {
  Use *use;
  Type wanted;
} Demand;

typedef struct {
  Rewriter *rw;
  const TypeConverter *converter;
  PointerMap types; // each type's new form
  LIST(Demand) demands;
  Ops converted;
} Conversion;

static Type converted_type(void *state, Type type) {
  Conversion *conversion = state;
  Context *ctx = conversion->rw->ctx;
  Type known = map_get(&conversion->types, type);
  if (known) return known;
  bool is_compound = type->kind == TYPE_TUPLE || type->kind == TYPE_FUNCTION;
  known = is_compound ? term_map(ctx, type, converted_type, state) : conversion->converter->convert(ctx, type);
  map_put(&ctx->memory, &conversion->types, type, known);
  return known;
}

static bool retype(Conversion *conversion, Value *value, bool applies) {
  Type type = converted_type(conversion, value->type);
  if (type == value->type) return false;
  if (applies) rw_set_type(conversion->rw, value, type);
  return true;
}

// Whether any of the types that the op defines has a new form. With `applies`, they take it.
static bool retype_op(Conversion *conversion, Op *op, bool applies) {
  bool changes = false;
  for (uint32_t i = 0; i < op->result_count; i++) changes |= retype(conversion, result(op, i), applies);
  for (uint32_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op->regions[i])
      for (uint32_t j = 0; j < block->arguments.count; j++) changes |= retype(conversion, argument(block, j), applies);
  Type signature = op_has(op, SYMBOL) ? op_prop(op, "function_type") : NULL;
  if (!signature || converted_type(conversion, signature) == signature) return changes;
  if (applies) rw_set_attr(conversion->rw, op, "function_type", converted_type(conversion, signature));
  return true;
}

static void survey(Conversion *conversion, Op *op) {
  Context *ctx = conversion->rw->ctx;
  bool is_touched = retype_op(conversion, op, false);
  for (uint32_t i = 0; i < op->operand_count && !is_touched; i++)
    is_touched = retype(conversion, operand(op, i), false);
  if (!is_touched) return;
  bool converts = conversion->converter->converts(op);
  if (converts) HEAP_PUSH(ctx, conversion->converted, op);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    Type old = operand_type(op, i), new = converted_type(conversion, old);
    if (old != new)
      HEAP_PUSH(ctx, conversion->demands,
                {&op->operands[i], converts && !conversion->converter->keeps_operand(op, i) ? new : old});
  }
}

static void insert_casts(Conversion *conversion) {
  Rewriter *rw = conversion->rw;
  PointerMap casts = {0};
  for (uint32_t i = 0; i < conversion->demands.count; i++) {
    Demand demand = conversion->demands.items[i];
    Value *value = demand.use->value, *cast = map_get(&casts, value);
    if (value->type == demand.wanted) continue;
    if (!cast) {
      if (value->is_argument) rw_at_start(rw, value->block);
      else rw_after(rw, value->op);
      rw->location = value_location(value);
      cast = conversion->converter->cast(rw, value, demand.wanted, demand.use->owner);
      map_put(&rw->ctx->memory, &casts, value, cast);
    }
    rw_set_operand(rw, demand.use->owner, use_index(demand.use), cast);
  }
  map_free(&rw->ctx->memory, &casts);
}

void convert_types(Rewriter *rw, Op *root, const TypeConverter *converter) {
  Conversion conversion = {rw, converter};
  for (Op *op = root; op; op = walk_next(root, op)) survey(&conversion, op);
  for (uint32_t i = 0; i < conversion.converted.count; i++) retype_op(&conversion, conversion.converted.items[i], true);
  insert_casts(&conversion);
  for (uint32_t i = 0; i < conversion.converted.count; i++) {
    rw_at(rw, conversion.converted.items[i]);
    converter->adapt(rw, conversion.converted.items[i]);
  }
  map_free(&rw->ctx->memory, &conversion.types);
  HEAP_FREE(rw->ctx, conversion.demands);
  HEAP_FREE(rw->ctx, conversion.converted);
}
