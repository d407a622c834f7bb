// Ops that only move elements around leave a filled tensor filled.
#include "dialects/affine/affine.h"
#include "dialects/common/rewrite.h"
#include "dialects/linalg/linalg.h"
#include "dialects/tensor/tensor.h"

// What a linalg.fill put in `tensor`, or null.
static Value *filler(const Value *tensor) {
  const Op *fill = defined_by(tensor, &linalg_fill);
  return fill ? operand(fill, 0) : NULL;
}

static Op *build_fill(Rewriter *rw, Value *value, Value *init) {
  return linalg_build_named(rw, &linalg_fill, VALUES(value), init, (NamedAttrs){0});
}

PATTERN(extract_from_fill, "Every element of a filled tensor is the fill value.", tensor_extract) {
  Value *value = filler(operand(op, 0));
  return value && rw_replace_one(rw, op, value);
}

PATTERN(rearrange_fill, "Reshaping or joining tensors filled with one value moves to their inits.",
        tensor_collapse_shape, tensor_expand_shape, tensor_concat) {
  uint32_t count = op_is(op, &tensor_concat) ? op->operand_count : 1;
  Value *value = filler(operand(op, 0));
  if (!value) return false;
  OpState state = op_state_of(op);
  state.attributes.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    Value *other = filler(operand(op, i));
    if (!other || (other != value && (!constant_of(value) || constant_of(value) != constant_of(other)))) return false;
    state.operands.items[i] = linalg_tied_init(operand(op, i));
  }
  return rw_replace_op(rw, op, build_fill(rw, value, result(build_state(rw, &state), 0)));
}

PATTERN(move_fill, "Copying, transposing or packing a filled tensor fills the destination instead.", linalg_copy,
        linalg_transpose, linalg_pack) {
  Value *value = filler(operand(op, 0)), *destination = operand(op, 1);
  if (!value || value->type != element_type(destination->type)) return false;
  if (op_is(op, &linalg_pack)) {
    Value *padding = op_value(op, "padding_value");
    if (!has_one_use(destination) || (padding && !folded_equal(folded_value(padding), folded_value(value))))
      return false;
  }
  return rw_replace_op(rw, op, build_fill(rw, value, destination));
}

PATTERN(copy_over_fill, "A copy overwrites its destination, so filling that first is needless.", linalg_copy) {
  if (!filler(operand(op, 1))) return false;
  Attr cast = op->props[0] && attr_int(op->props[0]) ? op->props[0] : NULL;
  return rw_replace_op(rw, op,
                       linalg_build_named(rw, &linalg_copy, VALUES(operand(op, 0)), linalg_tied_init(operand(op, 1)),
                                          ATTRS(NAMED("cast", cast))));
}

// The sum of the terms, with the first one scaled.
static Folded build_sum(Rewriter *rw, FoldedList terms, int64_t scale) {
  Expr sum = expr_constant(rw->ctx, 0);
  for (uint32_t i = 0; i < terms.count; i++)
    sum = expr_add(rw->ctx, sum, expr_scale(rw->ctx, expr_symbol(rw->ctx, i), i ? 1 : scale));
  return build_folded_affine(rw, &affine_apply, affine_map(rw->ctx, 0, terms.count, TERMS(sum)), terms);
}

PATTERN(pad_fill, "Padding a filled tensor with the same value fills a larger one.", tensor_pad) {
  Value *value = filler(operand(op, 0));
  if (!value || value != pad_constant_value(op)) return false;
  Type type = result_type(op, 0);
  FoldedList low = op_mixed(op, "low"), high = op_mixed(op, "high"), sizes = {0};
  for (uint32_t dim = 0; dim < low.count; dim++) {
    Folded size = folded_index(rw->ctx, type_dim(type, dim));
    if (type_dim(type, dim) == DYNAMIC)
      size = build_sum(
          rw, FOLDEDS(folded_value(build_folded_dim(rw, operand(op, 0), dim)), low.items[dim], high.items[dim]), 1);
    // A negative size is undefined at run time, and cannot be put in a type.
    if (size.constant && attr_int(size.constant) < 0) size = folded_value(folded_to_value(rw, size));
    PUSH(rw->ctx, sizes, size);
  }
  Value *empty = build_tensor_empty(rw, sizes, type->type, tensor_encoding(type));
  rw->location = operand(op, 0)->op->location;
  return replace_with_cast(rw, op, result(build_fill(rw, value, empty), 0));
}

static bool keeps_rank(const Op *insert) {
  return type_rank(operand_type(insert, 0)) == type_rank(result_type(insert, 0));
}

// False unless the slice has known bounds along the dimension.
static bool slice_range(StaticSlice slice, uint32_t dim, int64_t *first, int64_t *last) {
  *first = slice.offsets.items[dim];
  *last = static_add(*first, static_mul(static_add(slice.sizes.items[dim], -1), slice.strides.items[dim]));
  return *last != DYNAMIC && slice.strides.items[dim] > 0;
}

static bool are_disjoint(StaticSlice a, StaticSlice b) {
  for (uint32_t dim = 0; dim < a.sizes.count; dim++) {
    int64_t a_first, a_last, b_first, b_last;
    if (slice_range(a, dim, &a_first, &a_last) && slice_range(b, dim, &b_first, &b_last) &&
        (a_last < b_first || b_last < a_first))
      return true;
  }
  return false;
}

// Of the inserts to look past, so that the time stays linear.
enum { LONGEST_CHAIN = 256 };

PATTERN(insert_unpadded, "Padding is not inserted where the destination is filled with that value already.",
        tensor_insert_slice) {
  const Op *pad = defined_by(operand(op, 0), &tensor_pad);
  if (!pad || !keeps_rank(op)) return false;
  const Value *base = operand(op, 1);
  uint32_t depth = 0;
  for (const Op *earlier; (earlier = defined_by(base, &tensor_insert_slice)); base = operand(earlier, 1))
    if (++depth > LONGEST_CHAIN || !keeps_rank(earlier) || !are_disjoint(op_static_slice(earlier), op_static_slice(op)))
      return false;
  if (!filler(base) || filler(base) != pad_constant_value(pad)) return false;

  Slice slice = op_slice(op);
  FoldedList low = op_mixed(pad, "low"), high = op_mixed(pad, "high");
  Ints strides = op_static_slice(op).strides;
  for (uint32_t dim = 0; dim < low.count; dim++) {
    int64_t amount;
    // A dynamic stride counts as negative: either could move the offset below 0.
    if ((strides.items[dim] < 0 && !folded_is(low.items[dim], 0)) ||
        (folded_int(low.items[dim], &amount) && amount < 0) || (folded_int(high.items[dim], &amount) && amount < 0))
      return false;
  }
  for (uint32_t dim = 0; dim < low.count; dim++)
    slice.offsets.items[dim] = build_sum(rw, FOLDEDS(low.items[dim], slice.offsets.items[dim]),
                                         strides.items[dim] == DYNAMIC ? 1 : strides.items[dim]);
  slice.sizes = build_sizes(rw, operand(pad, 0));
  return rw_replace_one(rw, op, build_insert_slice(rw, operand(pad, 0), operand(op, 1), slice));
}
