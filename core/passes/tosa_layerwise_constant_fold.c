// Computes transposes, reciprocals and integer reductions of whole constants, and canonicalizes TOSA's ops.
#include "dialects/tosa/tosa.h"
#include "ir/packed.h"
#include "kernels/array.h"
#include "passes/greedy.h"
#include "passes/pass.h"
#include "run/constant_fold.h"

// Weights in a resource are read into a dense constant.
static Attr dense_elements(Context *ctx, Attr constant) {
  if (!term_is(constant, ATTR_DENSE_RESOURCE)) return term_is(constant, ATTR_DENSE) ? constant : NULL;
  const Resource *resource = resource_named(ctx, term_text(constant));
  Type element = element_type(constant->type);
  int64_t count = element_count(constant->type);
  if (!resource->data || count < 0 || count > resource->size || packed_size(element, count, false) != resource->size)
    return NULL;
  void *stored = heap_alloc(&ctx->memory, count * element_size(element) + 1);
  unpack_elements(element, resource->data, count, false, stored);
  return dense_attr_adopting(ctx, constant->type, stored);
}

static Attr transposed(Context *ctx, const Op *op, Attr input) {
  Type type = result_type(op, 0);
  if (!(input = dense_elements(ctx, input)) || is_splat(input))
    return input ? splat_attr(ctx, type, input->data) : NULL;
  Ints order = tosa_ints_prop(op, "perms");
  int64_t *strides = TEMP(ctx, int64_t, order.count), *reordered = TEMP(ctx, int64_t, order.count);
  row_major_strides(type_shape(input->type), strides);
  for (uint32_t i = 0; i < order.count; i++) reordered[i] = strides[order.items[i]];
  void *elements = heap_alloc(&ctx->memory, input->size + 1);
  copy_strided(elements, NULL, input->data, reordered, type_shape(type), element_size(type->type));
  return dense_attr_adopting(ctx, type, elements);
}

// `count` copies of one element, combined by repeated doubling so that a splat is never expanded.
static Attr reduced_splat(Context *ctx, const KernelCall *combine, Type type, Attr input, int64_t count) {
  void *total = arena_copy(&ctx->memory, &ctx->memory.scratch, input->data, input->size);
  for (uint32_t bit = bit_length_128(count) - 1; bit--;) {
    kernel_run_one(combine, total, total, total, NULL);
    if (count >> bit & 1) kernel_run_one(combine, total, total, input->data, NULL);
  }
  return splat_attr(ctx, type, total);
}

// Starts from the first element along the axis, and combines the others into it.
static Attr reduced(Context *ctx, const Op *op, Attr input) {
  Type type = result_type(op, 0), element = type->type;
  Ints shape = type_shape(input->type);
  int64_t axis = tosa_int_prop(op, "axis"), length = shape.items[axis];
  KernelCall combine;
  if (!is_integer(element) || !kernel_prepare(&combine, ctx, &(KernelSpec){tosa_combiner(op), element, {element}}))
    return NULL;
  if (is_splat(input)) return reduced_splat(ctx, &combine, type, input, length);
  size_t size = input->size / length, inner = shape_size(SLICE(shape, axis + 1, shape.count - axis - 1));
  size_t run = inner * element_size(element);
  char *elements = heap_alloc(&ctx->memory, size + 1);
  for (size_t at = 0; at < size; at += run) {
    const char *first = (const char *)input->data + at * length;
    memcpy(elements + at, first, run);
    reduce_axes(&combine, elements + at, first + run, INTS(length - 1, inner), INTS(0), true);
  }
  return dense_attr_adopting(ctx, type, elements);
}

static bool is_reduction(const Op *op) { return is_tosa_op(op) && str_starts_with(op->info->name, "tosa.reduce_"); }

// A constant with other users would be kept as well, so it is folded only if that costs nothing or is asked for.
static Attr computed(Context *ctx, const Op *op, bool is_aggressive) {
  Attr input = op->operand_count == 1 && op->result_count == 1 ? constant_of(operand(op, 0)) : NULL;
  if (!is_elements(input) || !has_static_shape(result_type(op, 0)) || !is_scalar_number(result_type(op, 0)->type))
    return NULL;
  bool is_sole_user = has_one_use(operand(op, 0));
  if (op_is(op, &tosa_transpose)) return is_sole_user ? transposed(ctx, op, input) : NULL;
  if (!defined_by(operand(op, 0), &tosa_const) || input->kind != ATTR_DENSE) return NULL;
  if (op_is(op, &tosa_reciprocal) && (is_sole_user || is_splat(input)))
    return compute_constant(ctx, tosa_reciprocal.kernel, result_type(op, 0), TERMS(input));
  return is_reduction(op) && (is_sole_user || is_aggressive) ? reduced(ctx, op, input) : NULL;
}

static bool rewrite(Rewriter *rw, Op *op, void *is_aggressive) {
  if (!is_tosa_op(op)) return false;
  Attr constant = computed(rw->ctx, op, *(bool *)is_aggressive);
  if (!constant) return apply_canonical_patterns(rw, op, NULL);
  rw_replace_one(rw, op, materialize_constant(rw, &tosa_dialect, constant, result_type(op, 0)));
  rw_done(rw, "fold-layer", "An op on a constant tensor is computed now.");
  return true;
}

static bool run(Pass *pass) {
  bool is_aggressive = option_bool(pass, "aggressive-reduce-constant");
  rewrite_greedily(pass->rw, pass->op, &(GreedyOptions){rewrite, &is_aggressive, GREEDY_DEFAULTS});
  return true;
}

static const PassOption options[] = {
    {"aggressive-reduce-constant", OPTION_BOOL, "false", "Reduce a constant even if other ops use it too."},
    {0},
};

PASS(tosa_layerwise_constant_fold, .name = "tosa-layerwise-constant-fold", .title = "TosaLayerwiseConstantFoldPass",
     .summary = "Computes transposes, reciprocals and integer reductions of TOSA constants.", .anchor = "func.func",
     .options = options, .run = run);
