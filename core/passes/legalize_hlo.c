// Renames MHLO to StableHLO and back. Both share their definitions, so only names and a few spellings change.
#include "dialects/stablehlo/stablehlo.h"
#include "passes/pass.h"

typedef struct {
  Rewriter *rw;
  bool to_twin;
  PointerMap renamed; // terms
} Renamer;

static Term rename_term(void *state, Term term) {
  Renamer *r = state;
  Context *ctx = r->rw->ctx;
  if (!term || (!term->def && !term->count && !term->type)) return term;
  Term renamed = map_get(&r->renamed, term);
  if (renamed) return renamed;
  renamed = term_map(ctx, term, rename_term, r);
  if (term->def && term->def->dialect == &stablehlo_dialect) {
    struct Term prototype = *renamed;
    prototype.variant = r->to_twin;
    if (term->def == &stablehlo_bounds_term || term->def == &stablehlo_type_extensions_term)
      prototype.def = r->to_twin ? &stablehlo_type_extensions_term : &stablehlo_bounds_term;
    renamed = intern(ctx, &prototype);
  }
  map_put(&ctx->memory, &r->renamed, term, renamed);
  return renamed;
}

static void rename_type(Renamer *r, Value *value) {
  Type type = rename_term(r, value->type);
  if (type != value->type) rw_set_type(r->rw, value, type);
}

// The types and attributes of any op.
static void rename_parts(Renamer *r, Op *op) {
  bool changes = false;
  for (uint32_t i = 0; i <= op->info->slots[SLOT_PROPERTY].count; i++) {
    Attr *attr = i ? &op->props[i - 1] : &op->attributes, renamed = rename_term(r, *attr);
    changes |= renamed != *attr;
    *attr = renamed;
  }
  if (changes) rw_notify(r->rw, CHANGE_MODIFIED, op);
  for (uint32_t i = 0; i < op->result_count; i++) rename_type(r, result(op, i));
  for (uint32_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op->regions[i])
      for (uint32_t j = 0; j < block->arguments.count; j++) rename_type(r, argument(block, j));
}

// What the other dialect cannot express, or null.
static const char *obstacle(const Op *op, bool to_twin) {
  if (to_twin) return NULL;
  Attr schedule = op_prop(op, "custom_call_schedule");
  if (schedule && attr_int(schedule)) return "a custom_call_schedule";
  if (op_is(op, &stablehlo_all_to_all) && !op_prop(op, "split_dimension")) return "all_to_all without dimensions";
  if (op_is(op, &stablehlo_while) && op->operand_count && operand_type(op, 0)->kind == TYPE_TUPLE)
    return "loops that carry a tuple";
  if (op_is(op, &stablehlo_dynamic_conv) && type_rank(operand_type(op, 2)) != 2) return "flat list of paddings";
  return NULL;
}

static void rename_op(Renamer *r, Op *op) {
  Context *ctx = r->rw->ctx;
  const Slots *slots = &op->info->slots[SLOT_PROPERTY];
  for (uint32_t i = 0; i < slots->count; i++) {
    Attr list = op->props[i];
    if (list && hlo_is_list_slot(&slots->items[i]))
      op->props[i] = hlo_list_attr(ctx, element_type(list->type), attr_ints(ctx, list), r->to_twin);
  }
  if (op_is(op, &stablehlo_custom_call)) op_set_attr(op, "custom_call_schedule", NULL);
  op->info = op_info(ctx, op->info->def, r->to_twin);
  rw_notify(r->rw, CHANGE_MODIFIED, op);
}

static bool legalize(Pass *pass, bool to_twin) {
  Renamer r = {pass->rw, to_twin};
  const char *source = dialect_name(&stablehlo_dialect, !to_twin), *target = dialect_name(&stablehlo_dialect, to_twin);
  for (Op *op = pass->op; op; op = walk_next(pass->op, op)) {
    Arena mark = scratch_mark(&pass->ctx->memory);
    if (str_is(op->info->dialect_name, source)) {
      if (!is_hlo_op(op) || op_has(op, NO_TWIN)) return op_error(op, "has no counterpart in %s", target);
      if (obstacle(op, to_twin))
        return op_error(op, "cannot be legalized: %s has no %s", target, obstacle(op, to_twin));
      rename_op(&r, op);
    }
    rename_parts(&r, op);
    rw_done(pass->rw, "rename-hlo", "An op and its types take their names in the other HLO dialect.");
    scratch_release(&pass->ctx->memory, mark);
  }
  map_free(&pass->ctx->memory, &r.renamed);
  return true;
}

static bool to_stablehlo(Pass *pass) { return legalize(pass, false); }
static bool to_mhlo(Pass *pass) { return legalize(pass, true); }

PASS(hlo_legalize_to_stablehlo, .name = "hlo-legalize-to-stablehlo", .title = "HloLegalizeToStablehloPass",
     .summary = "Turns MHLO into StableHLO.", .anchor = "builtin.module", .run = to_stablehlo);
PASS(stablehlo_legalize_to_hlo, .name = "stablehlo-legalize-to-hlo", .title = "StablehloLegalizeToHloPass",
     .summary = "Turns StableHLO into MHLO.", .anchor = "builtin.module", .run = to_mhlo);
