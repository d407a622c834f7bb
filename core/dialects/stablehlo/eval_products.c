// Dot products and convolutions, on the kernels of kernels/array.h.
#include "dialects/stablehlo/eval.h"

void hlo_number_loops(Context *ctx, DotProduct *dot, Attr numbers, uint32_t first_loop, Ints rhs_group) {
  Ints sides[] = {dot->lhs_loops = ints_filled(ctx, dot->lhs->shape.count, -1),
                  dot->rhs_loops = ints_filled(ctx, dot->rhs->shape.count, -1)};
  int64_t summed = dot->out->shape.count, next = first_loop + field_ints(numbers, DOT_LHS_BATCH).count;
  for (uint32_t i = 0; i < rhs_group.count; i++)
    sides[1].items[rhs_group.items[i]] = summed + field_ints(numbers, DOT_LHS_CONTRACTING).count;
  for (uint32_t side = 0; side < 2; side++) {
    Ints batch = field_ints(numbers, DOT_LHS_BATCH + side),
         contracting = field_ints(numbers, DOT_LHS_CONTRACTING + side);
    for (uint32_t i = 0; i < batch.count; i++) sides[side].items[batch.items[i]] = first_loop + i;
    for (uint32_t i = 0; i < contracting.count; i++) sides[side].items[contracting.items[i]] = summed + i;
    for (uint32_t i = 0; i < sides[side].count; i++)
      if (sides[side].items[i] < 0) sides[side].items[i] = next++;
  }
}

static bool add_factor(Context *ctx, DotProduct *dot, const Datum *factor, Ints loops, bool is_left) {
  for (uint32_t i = 0; i < loops.count; i++) {
    while (dot->loops.count <= loops.items[i]) PUSH(ctx, dot->loops, {DYNAMIC});
    ContractionLoop *loop = &dot->loops.items[loops.items[i]];
    if (!dims_compatible(loop->size, factor->shape.items[i])) return false;
    loop->size = factor->shape.items[i];
    *(is_left ? &loop->lhs : &loop->rhs) += factor->strides.items[i];
  }
  return true;
}

bool hlo_measure_loops(Interpreter *in, DotProduct *dot) {
  Context *ctx = run_context(in);
  Ints shape = dot->out->shape, strides = dense_strides(ctx, shape);
  for (uint32_t i = 0; i < shape.count; i++) PUSH(ctx, dot->loops, {shape.items[i], .out = strides.items[i]});
  return (add_factor(ctx, dot, dot->lhs, dot->lhs_loops, true) &&
          add_factor(ctx, dot, dot->rhs, dot->rhs_loops, false)) ||
         undefined_behaviour(in, "has operands whose sizes do not fit");
}

// The step budget counts a thousand or so multiplications as one op.
static bool charge_products(Interpreter *in, double count) {
  return spend_steps(in, (uint64_t)MIN(count / 1024, 0x1p62));
}

bool hlo_contract(Interpreter *in, const Products *products, ContractionLoops loops) {
  double count = 1;
  for (uint32_t i = 0; i < loops.count; i++) count = loops.items[i].size ? count * (double)loops.items[i].size : 0;
  if (!charge_products(in, count)) return false;
  contract(run_context(in), products, loops);
  return true;
}

static bool start_product(Interpreter *in, const Step *step, Ints shape, DotProduct *dot) {
  Type element = hlo_expressed_type(element_type(result_type(step->op, 0)));
  *dot = (DotProduct){hlo_real_input(in, step, 0),
                      step->op->operand_count > 1
                          ? hlo_real_input(in, step, 1)
                          : hlo_converted(in, new_int(in, int_type(run_context(in), 8), 1), element),
                      new_array(in, element, shape)};
  return dot->lhs && dot->rhs && dot->out;
}

static bool give_product(Interpreter *in, const Step *step, const DotProduct *dot) {
  return hlo_set_real_result(in, step, 0, inherit_poison(in, dot->out, DATUMS(dot->lhs, dot->rhs)));
}

static bool multiply_out(Interpreter *in, const Step *step, DotProduct *dot, Type accumulator) {
  if (!hlo_measure_loops(in, dot)) return false;
  Products products = hlo_products(dot);
  products.accumulator = accumulator;
  return (!dot->out->count || hlo_contract(in, &products, dot->loops)) && give_product(in, step, dot);
}

EVAL(hlo_dot, stablehlo_dot) {
  DotProduct dot;
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape) || !start_product(in, step, shape, &dot)) return false;
  int64_t left[] = {0, shape.count}, right[] = {shape.count, (int64_t)shape.count - 1};
  dot.lhs_loops = (Ints){left + 2 - dot.lhs->shape.count, dot.lhs->shape.count};
  dot.rhs_loops = (Ints){right, dot.rhs->shape.count};
  return multiply_out(in, step, &dot, NULL);
}

EVAL(hlo_dot_general, stablehlo_dot_general) {
  DotProduct dot;
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape) || !start_product(in, step, shape, &dot)) return false;
  Attr algorithm = op_prop(step->op, "algorithm");
  // An algorithm of several operations splits each factor into parts, and so keeps about all of its precision.
  if (algorithm && field_int(algorithm, ALGORITHM_OPERATIONS) == 1 &&
      (!(dot.lhs = hlo_converted(in, dot.lhs, algorithm->items[ALGORITHM_LHS])) ||
       !(dot.rhs = hlo_converted(in, dot.rhs, algorithm->items[ALGORITHM_RHS]))))
    return false;
  hlo_number_loops(run_context(in), &dot, step->op->props[0], 0, (Ints){0});
  return multiply_out(in, step, &dot, algorithm ? algorithm->items[ALGORITHM_ACCUMULATION] : NULL);
}

// The loop of each letter up to the next separator. New letters join `letters`.
static Ints einsum_loops(Context *ctx, const char **at, Ints *letters) {
  Ints loops = {0};
  for (; is_letter(**at); ++*at) {
    uint32_t loop = 0;
    while (loop < letters->count && letters->items[loop] != **at) loop++;
    if (loop == letters->count) PUSH(ctx, *letters, **at);
    PUSH(ctx, loops, loop);
  }
  return loops;
}

EVAL(hlo_einsum, stablehlo_einsum, stablehlo_unary_einsum) {
  Context *ctx = run_context(in);
  Str config = term_text(step->op->props[0]);
  int64_t arrow = str_find(config, str("->"));
  if (arrow < 0) return unsupported(in, "its einsum_config has no arrow");
  const char *output = config.data + arrow + 2, *at = config.data;
  Ints letters = {0}, sides[2] = {0};
  uint32_t rank = einsum_loops(ctx, &output, &letters).count;
  Ints shape = ints_filled(ctx, letters.count, DYNAMIC);
  bool is_valid = !*output && rank == letters.count;
  for (uint32_t side = 0; side < step->op->operand_count && is_valid; side++) {
    at += side && *at == ',';
    sides[side] = einsum_loops(ctx, &at, &letters);
    is_valid = sides[side].count == input(in, side)->shape.count;
    for (uint32_t i = 0; is_valid && i < sides[side].count; i++)
      if (sides[side].items[i] < rank) shape.items[sides[side].items[i]] = input(in, side)->shape.items[i];
  }
  if (!is_valid || *at != '-' || dynamic_count(shape))
    return unsupported(in, "its einsum_config does not name each dimension by a letter");
  DotProduct dot;
  if (!start_product(in, step, shape, &dot)) return false;
  dot.lhs_loops = sides[0];
  dot.rhs_loops = sides[1];
  return multiply_out(in, step, &dot, NULL);
}

EVAL(hlo_convolution, stablehlo_convolution, stablehlo_dynamic_conv) {
  Context *ctx = run_context(in);
  const Op *op = step->op;
  DotProduct dot;
  Ints shape, padding, sizes = {0};
  if (!hlo_result_shape(in, step, 2, &shape) || !hlo_list_input(in, step, "padding", 2, &padding) ||
      !start_product(in, step, shape, &dot))
    return false;
  Attr numbers = op_prop(op, "dimension_numbers");
  ConvLayout image = hlo_conv_layout(numbers, CONV_INPUT), kernel = hlo_conv_layout(numbers, CONV_KERNEL),
             output = hlo_conv_layout(numbers, CONV_OUTPUT);
  const int64_t *image_strides = dot.lhs->strides.items, *kernel_strides = dot.rhs->strides.items,
                *out_strides = dot.out->strides.items;
  for (uint32_t i = 0; i < kernel.spatial.count; i++) PUSH(ctx, sizes, dot.rhs->shape.items[kernel.spatial.items[i]]);
  const Window *windows = hlo_windows(op, sizes, padding);
  SpatialAxis *axes = TEMP(ctx, SpatialAxis, sizes.count);
  for (uint32_t i = 0; i < sizes.count; i++)
    axes[i] = (SpatialAxis){.input_size = dot.lhs->shape.items[image.spatial.items[i]],
                            .window_size = windows[i].size,
                            .out_size = shape.items[output.spatial.items[i]],
                            .input_stride = image_strides[image.spatial.items[i]],
                            .window_stride = kernel_strides[kernel.spatial.items[i]],
                            .out_stride = out_strides[output.spatial.items[i]],
                            .step = windows[i].stride,
                            .input_dilation = windows[i].base_dilation,
                            .window_dilation = windows[i].dilation,
                            .low_padding = windows[i].low,
                            .is_reversed = windows[i].is_reversed};
  Convolution convolution = {.batch = shape.items[output.outer],
                             .in_features = dot.rhs->shape.items[kernel.feature],
                             .out_features = shape.items[output.feature],
                             .feature_groups = hlo_int(op, "feature_group_count"),
                             .batch_groups = hlo_int(op, "batch_group_count"),
                             .input_batch_stride = image_strides[image.outer],
                             .input_feature_stride = image_strides[image.feature],
                             .weight_in_stride = kernel_strides[kernel.feature],
                             .weight_out_stride = kernel_strides[kernel.outer],
                             .out_batch_stride = out_strides[output.outer],
                             .out_feature_stride = out_strides[output.feature],
                             .axes = axes,
                             .axis_count = sizes.count};
  Products products = hlo_products(&dot);
  if (!charge_products(in, (double)dot.out->count * (double)dot.rhs->count / (double)MAX(convolution.out_features, 1)))
    return false;
  if (dot.out->count) convolve(ctx, &products, &convolution);
  return give_product(in, step, &dot);
}
