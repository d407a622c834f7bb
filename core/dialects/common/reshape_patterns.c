// Folds and patterns of expand_shape and collapse_shape, for tensors and memrefs alike.
#include "dialects/arith/arith.h"
#include "dialects/common/rewrite.h"
#include "dialects/memref/memref.h"
#include "dialects/tensor/tensor.h"

static const OpDef *expand_def(const Op *op) {
  return is_tensor(result_type(op, 0)) ? &tensor_expand_shape : &memref_expand_shape;
}
static const OpDef *collapse_def(const Op *op) {
  return is_tensor(result_type(op, 0)) ? &tensor_collapse_shape : &memref_collapse_shape;
}
static bool is_expand(const Op *op) { return op_is(op, expand_def(op)); }
static Op *opposite_producer(const Op *op) {
  return defined_by(operand(op, 0), is_expand(op) ? collapse_def(op) : expand_def(op));
}

// Whether the sizes of each group follow from their product.
static bool groups_are_determined(Ints shape, Ints groups) {
  for (uint32_t i = 0, start = 0; i < groups.count; start += groups.items[i++])
    if (dynamic_count(SLICE(shape, start, groups.items[i])) > 1) return false;
  return true;
}

FOLD(redundant_reshape, tensor_expand_shape, tensor_collapse_shape, memref_expand_shape, memref_collapse_shape) {
  Type type = result_type(op, 0);
  if (operand_type(op, 0) == type) return fold_to_value(folder, operand(op, 0));
  if (fold_to_constant(folder, reshaped_constant(folder->ctx, folder->constants[0], type))) return true;
  Op *producer = opposite_producer(op);
  if (!producer || operand_type(producer, 0) != type) return false;
  bool undoes = dynamic_count(type_shape(type)) < 2 ||
                (op->props[0] == producer->props[0] &&
                 (!is_expand(op) || groups_are_determined(type_shape(type), op_groups(op))));
  return undoes && fold_to_value(folder, operand(producer, 0));
}

static bool have_identity_layouts(const Op *op, const Op *producer) {
  return !has_custom_layout(operand_type(producer, 0)) && !has_custom_layout(operand_type(op, 0)) &&
         !has_custom_layout(result_type(op, 0));
}

// Replaces `op` with one reshape of the producer's source, if the groups really relate the two types.
static bool replace_with_reshape(Rewriter *rw, Op *op, const Op *producer, Ints groups, FoldedList output_shape) {
  Value *source = operand(producer, 0);
  Type type = result_type(op, 0);
  bool expands = type_rank(source->type) < type_rank(type);
  Type wide = expands ? type : source->type, narrow = expands ? source->type : type;
  if (!ints_equal(collapsed_shape(rw->ctx, type_shape(wide), groups), type_shape(narrow))) return false;
  return rw_replace_one(rw, op,
                        expands ? build_expand(rw, expand_def(op), source, groups, type, output_shape)
                                : build_collapse(rw, collapse_def(op), source, groups, type));
}

static FoldedList output_shape_of(const Op *op) {
  return is_expand(op) ? op_mixed(op, "output_shape") : (FoldedList){0};
}

PATTERN(merge_reshapes, "Two expansions, or two collapses, become one.", tensor_expand_shape, tensor_collapse_shape,
        memref_expand_shape, memref_collapse_shape) {
  Op *producer = defined_by(operand(op, 0), op->info->def);
  if (!producer || !have_identity_layouts(op, producer)) return false;
  Ints fine = op_groups(is_expand(op) ? op : producer), coarse = op_groups(is_expand(op) ? producer : op);
  if (fine.count == coarse.count) return false;
  for (uint32_t i = 0, next = 0; i < coarse.count; i++) {
    uint32_t end = next + coarse.items[i];
    for (coarse.items[i] = 0; next < end; next++) coarse.items[i] += fine.items[next];
  }
  return replace_with_reshape(rw, op, producer, coarse, output_shape_of(op));
}

// Two shapes that both collapse to a third, by their groups: the groups that collapse `wide` to `narrow`.
static bool relate_expansions(Context *ctx, Ints wide, Ints wide_groups, Ints narrow, Ints narrow_groups,
                              Ints *groups) {
  if (!wide_groups.count) return find_groups(ctx, wide, narrow, groups);
  for (uint32_t i = 0, wide_at = 0, narrow_at = 0; i < wide_groups.count; i++) {
    Ints from = SLICE(wide, wide_at, wide_groups.items[i]), to = SLICE(narrow, narrow_at, narrow_groups.items[i]);
    Ints part = ints_filled(ctx, from.count, 1);
    if (dynamic_count(to) > 1 || (!ints_equal(from, to) && !find_groups(ctx, from, to, &part))) return false;
    PUSH_ALL(ctx, *groups, part);
    wide_at += from.count;
    narrow_at += to.count;
  }
  return true;
}

PATTERN(expand_of_collapse, "A collapse and an expansion become one reshape.", tensor_expand_shape,
        memref_expand_shape) {
  Op *producer = opposite_producer(op);
  if (!producer || !have_identity_layouts(op, producer)) return false;
  Ints from = type_shape(operand_type(producer, 0)), to = type_shape(result_type(op, 0)), groups = {0};
  if (from.count == to.count) return false;
  bool relates = from.count > to.count
                     ? relate_expansions(rw->ctx, from, op_groups(producer), to, op_groups(op), &groups)
                     : relate_expansions(rw->ctx, to, op_groups(op), from, op_groups(producer), &groups);
  return relates && replace_with_reshape(rw, op, producer, groups, output_shape_of(op));
}

// How many of the `fine` groups make up each of the `coarse` ones. False if one straddles two.
static bool nest_groups(Context *ctx, Ints fine, Ints coarse, Ints *groups) {
  for (uint32_t i = 0, next = 0; i < coarse.count; i++) {
    int64_t left = coarse.items[i], first = next;
    while (left > 0 && next < fine.count) left -= fine.items[next++];
    if (left) return false;
    PUSH(ctx, *groups, next - first);
  }
  return true;
}

static Folded build_product(Rewriter *rw, FoldedList sizes) {
  int64_t factor = 1, size;
  Value *product = NULL;
  for (const Folded *item = sizes.items; item < sizes.items + sizes.count; item++) {
    if (folded_int(*item, &size)) factor = (int64_t)((uint64_t)factor * (uint64_t)size);
    else product = product ? build_binary(rw, &arith_muli, product, item->value) : item->value;
  }
  if (!product && factor != DYNAMIC) return folded_index(rw->ctx, factor);
  if (!product) return folded_value(build_index(rw, factor));
  return folded_value(factor == 1 ? product : build_binary(rw, &arith_muli, product, build_index(rw, factor)));
}

PATTERN(collapse_of_expand, "An expansion and a collapse become one reshape.", tensor_collapse_shape,
        memref_collapse_shape) {
  Op *producer = opposite_producer(op);
  if (!producer || !have_identity_layouts(op, producer)) return false;
  Value *source = operand(producer, 0);
  Type type = result_type(op, 0);
  Ints expanding = op_groups(producer), collapsing = op_groups(op), groups = {0};
  bool collapses = expanding.count > collapsing.count;
  if (source->type == type ||
      !nest_groups(rw->ctx, collapses ? expanding : collapsing, collapses ? collapsing : expanding, &groups))
    return false;
  if (expanding.count == collapsing.count) return replace_with_cast(rw, op, source);
  FoldedList sizes = output_shape_of(producer), output_shape = {0};
  for (uint32_t i = 0, start = 0; !collapses && i < collapsing.count; start += collapsing.items[i++])
    PUSH(rw->ctx, output_shape, build_product(rw, SLICE(sizes, start, collapsing.items[i])));
  return replace_with_reshape(rw, op, producer, groups, output_shape);
}

// Gives the op another source, and the type that follows from it.
static bool retype_reshape(Rewriter *rw, Op *op, Value *source, Type type, FoldedList output_shape) {
  if (type == result_type(op, 0)) {
    rw_set_operand(rw, op, 0, source);
    return true;
  }
  return replace_with_cast(rw, op,
                           is_expand(op) ? build_expand(rw, op->info->def, source, op_groups(op), type, output_shape)
                                         : build_collapse(rw, op->info->def, source, op_groups(op), type));
}

PATTERN(collapse_of_cast, "A cast that forgets sizes moves after the collapse.", tensor_collapse_shape,
        memref_collapse_shape) {
  Value *source = more_static_source(operand(op, 0));
  if (!source) return false;
  Context *ctx = rw->ctx;
  Type old = result_type(op, 0);
  Type type = is_memref(old) ? collapsed_memref_type(ctx, source->type, op_groups(op))
                             : with_shape(ctx, old, collapsed_shape(ctx, type_shape(source->type), op_groups(op)));
  return type && (is_tensor(type) || memref_cast_is_valid(ctx, type, old)) &&
         retype_reshape(rw, op, source, type, (FoldedList){0});
}

PATTERN(expand_of_memref_cast, "A cast that forgets sizes or strides moves after the expansion.", memref_expand_shape) {
  Value *source = more_static_source(operand(op, 0));
  if (!source) return false;
  Context *ctx = rw->ctx;
  FoldedList sizes = output_shape_of(op);
  fold_mixed_constants(ctx, sizes, 0);
  Ints shape = mixed_statics(ctx, sizes);
  if (!are_sizes(shape) || !ints_equal(collapsed_shape(ctx, shape, op_groups(op)), type_shape(source->type)))
    return false;
  Type type = expanded_memref_type(ctx, source->type, shape, op_groups(op));
  return memref_cast_is_valid(ctx, type, result_type(op, 0)) && retype_reshape(rw, op, source, type, sizes);
}

PATTERN(expand_of_tensor_cast, "Constant sizes of an expansion of a cast move into its type.", tensor_expand_shape) {
  Value *source = more_static_source(operand(op, 0));
  if (!source) return false;
  Context *ctx = rw->ctx;
  Type old = result_type(op, 0);
  FoldedList sizes = output_shape_of(op);
  Ints groups = op_groups(op), shape = ints_copy(ctx, type_shape(old));
  bool changed = false;
  for (uint32_t i = 0, start = 0; i < groups.count; start += groups.items[i++])
    for (uint32_t dim = start; dim < start + groups.items[i] && type_dim(source->type, i) != DYNAMIC; dim++) {
      if (shape.items[dim] != DYNAMIC || !fold_mixed_constants(ctx, SLICE(sizes, dim, 1), 0)) continue;
      changed = folded_int(sizes.items[dim], &shape.items[dim]);
    }
  Type input = with_shape(ctx, source->type, collapsed_shape(ctx, shape, groups));
  if (!changed || !types_have_compatible_shapes(input, operand_type(op, 0))) return false;
  Value *cast = build_cast(rw, &tensor_cast, operand(op, 0), input);
  return retype_reshape(rw, op, cast, with_shape(ctx, old, shape), sizes);
}

PATTERN(reshape_of_elements, "A splat or a list of elements is made in the new shape at once.", tensor_expand_shape,
        tensor_collapse_shape) {
  Op *producer = defining_op(operand(op, 0));
  Type type = result_type(op, 0);
  if ((!op_is(producer, &tensor_splat) && !op_is(producer, &tensor_from_elements)) || !has_static_shape(type) ||
      element_count(type) != element_count(operand_type(op, 0)))
    return false;
  return rw_replace_op(rw, op, BUILD(rw, producer->info->def, .operands = op_operands(producer), .types = TERMS(type)));
}
