#include "dialects/arith/arith.h"
#include "index/vector.h"
#include "passes/legalize.h"
#include "passes/pass.h"

typedef struct {
  Context *ctx;
  uint32_t sources; // a bit for each FloatKind
  Type target;
  PointerMap widened; // each value's one extension
} Emulator;

static bool is_emulated(const Emulator *emulator, Type type) {
  return is_float(element_type(type)) && ((emulator->sources >> element_type(type)->variant) & 1);
}

// Ops that only move or convert bits need no arithmetic on the type.
static bool computes(const Op *op) {
  static const OpDef *const movers[] = {&arith_bitcast, &arith_extf,         &arith_truncf,        &arith_constant,
                                        &arith_select,  &arith_scaling_extf, &arith_scaling_truncf};
  static const OpDef *const vector_arithmetic[] = {&vector_contract, &vector_reduction,    &vector_multi_reduction,
                                                   &vector_fma,      &vector_outerproduct, &vector_scan};
  bool is_arith = op->info->dialect == &arith_dialect;
  for (uint32_t i = 0; i < (is_arith ? COUNT_OF(movers) : COUNT_OF(vector_arithmetic)); i++)
    if (op_is(op, is_arith ? movers[i] : vector_arithmetic[i])) return !is_arith;
  return is_arith;
}

static bool needs_emulation(void *state, Op *op) {
  bool has_source = op->result_count && is_emulated(state, result_type(op, 0));
  for (uint32_t i = 0; i < op->operand_count; i++) has_source |= is_emulated(state, operand_type(op, i));
  return has_source && computes(op);
}

// With `contract`, canonicalization may later drop a rounding between two emulated ops.
static Value *convert(Rewriter *rw, const OpDef *def, Value *value, Type type) {
  Attr contract = enum_attr(rw->ctx, &arith_fastmath_term, FAST_CONTRACT, false);
  return result(
      BUILD(rw, def, .operands = VALUES(value), .types = TERMS(type), .attrs = ATTRS(NAMED("fastmath", contract))), 0);
}

static Value *widen(Emulator *emulator, Rewriter *rw, Value *value) {
  Value *wide = map_get(&emulator->widened, value);
  if (wide) return wide;
  if (value->is_argument) rw_at_start(rw, value->block);
  else rw_after(rw, value->op);
  wide = convert(rw, &arith_extf, value, with_element(rw->ctx, value->type, emulator->target));
  map_put(&rw->ctx->memory, &emulator->widened, value, wide);
  return wide;
}

static bool emulate(void *state, Rewriter *rw, Op *op) {
  Emulator *emulator = state;
  OpState wide = op_state_of(op);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (is_emulated(emulator, operand_type(op, i))) wide.operands.items[i] = widen(emulator, rw, operand(op, i));
  for (uint32_t i = 0; i < op->result_count; i++)
    if (is_emulated(emulator, result_type(op, i)))
      wide.types.items[i] = with_element(rw->ctx, result_type(op, i), emulator->target);
  rw_at(rw, op);
  Values results = op_results(build_state(rw, &wide));
  for (uint32_t i = 0; i < results.count; i++)
    if (results.items[i]->type != result_type(op, i))
      results.items[i] = convert(rw, &arith_truncf, results.items[i], result_type(op, i));
  rw_replace(rw, op, results);
  rw_done(rw, "emulate-float", "The op works in the wider type, between an extension and a rounding.");
  return true;
}

static Type float_named(Pass *pass, Str name) {
  Type type = scalar_type_named(pass->ctx, name);
  if (!is_float(type)) report(pass->ctx, SEVERITY_ERROR, pass->op->location, "'%S' is not a floating-point type", name);
  return is_float(type) ? type : NULL;
}

static bool run(Pass *pass) {
  Emulator emulator = {pass->ctx, .target = float_named(pass, option_text(pass, "target-type"))};
  Strs names = option_list(pass, "source-types");
  if (!emulator.target) return false;
  if (!names.count)
    report(pass->ctx, SEVERITY_WARNING, (Location){0}, "no source types specified, float emulation will do nothing");
  for (uint32_t i = 0; i < names.count; i++) {
    Type source = float_named(pass, names.items[i]);
    if (!source) return false;
    if (type_width(source) >= type_width(emulator.target))
      return report(pass->ctx, SEVERITY_ERROR, pass->op->location,
                    "the target type '%T' must be wider than the source type '%T'", emulator.target, source);
    emulator.sources |= 1u << source->variant;
  }
  bool succeeded = legalize_ops(pass->rw, ops_preorder(pass->op), &(Legalizer){needs_emulation, emulate, &emulator});
  map_free(&pass->ctx->memory, &emulator.widened);
  return succeeded;
}

static const PassOption options[] = {
    {"source-types", OPTION_TEXT, "", "The float types that the hardware cannot compute in, such as bf16,f16."},
    {"target-type", OPTION_TEXT, "f32", "The type to compute in."},
    {0},
};

PASS(arith_emulate_floats, .name = "arith-emulate-unsupported-floats", .title = "ArithEmulateUnsupportedFloats",
     .summary = "Computes in a wider float type, rounding back after each op.", .options = options, .run = run);
