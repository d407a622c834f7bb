// The shape rules of elementwise ops, reductions and data movement.
#include "dialects/tosa/hooks.h"

static bool same_rank(ShapeQuery *q, uint32_t rank, uint32_t other, const char *what) {
  return rank == other || shape_error(q, "requires %s to have rank %d, but got %d", what, rank, other);
}

// As in MLIR, inference gives up on an unranked operand, and on a dynamic size that meets a static one.
bool tosa_broadcast_shapes(ShapeQuery *q) {
  bool is_mul = op_is(q->op, &tosa_mul), gives_up = false;
  int64_t *out = NULL;
  for (uint32_t i = 0; i < q->op->operand_count - is_mul; i++) {
    Ints sizes = q->in[i].sizes;
    gives_up |= !q->in[i].is_ranked;
    if (!q->in[i].is_ranked) continue;
    if (!out) out = result_like(q, i);
    if (!same_rank(q, q->out[0].sizes.count, sizes.count, "each operand")) return false;
    for (uint32_t axis = 0; axis < sizes.count; axis++) {
      if (sizes.items[axis] == 1 || sizes.items[axis] == out[axis]) continue;
      gives_up |= out[axis] != 1;
      if (out[axis] == 1) out[axis] = sizes.items[axis];
      else if (!unify_size(q, &out[axis], sizes.items[axis], "broadcast")) return false;
    }
  }
  for (uint32_t axis = 0; is_mul && axis < q->out[0].sizes.count; axis++) out[axis] = unchecked(q, out[axis]);
  if (gives_up && q->mode == SHAPES_INFER) q->out[0] = (TosaShape){0};
  return true;
}

bool tosa_same_shape(ShapeQuery *q) {
  q->out[0] = q->in[0];
  return true;
}

bool tosa_unchecked_shape(ShapeQuery *q) { return q->mode == SHAPES_VERIFY || tosa_same_shape(q); }

bool tosa_rescale_shapes(ShapeQuery *q) {
  Ints sizes = q->in[0].sizes;
  bool per_channel = tosa_int_prop(q->op, "per_channel");
  if (!q->in[0].is_ranked) return true;
  if (per_channel && !sizes.count)
    return shape_error(q, "requires input to be at least rank 1 when per_channel is true");
  int64_t channels = per_channel ? sizes.items[sizes.count - 1] : 1;
  return unify_size(q, &channels, size_in(q, 1, 0), "channel and multiplier") &&
         unify_size(q, &channels, size_in(q, 2, 0), "channel and shift") && tosa_unchecked_shape(q);
}

// The rank that an axis must lie within, as far as the input or else the result tells.
static uint32_t rank_bound(const ShapeQuery *q) {
  Type type = result_type(q->op, 0);
  return q->in[0].is_ranked ? q->in[0].sizes.count : is_ranked(type) ? type_rank(type) : UINT32_MAX;
}

// argmax drops the axis; the others keep it.
bool tosa_reduce_shapes(ShapeQuery *q) {
  bool drops = op_is(q->op, &tosa_argmax);
  int64_t axis;
  if (drops && !q->in[0].is_ranked) return true;
  if (!check_axis(q, rank_bound(q), &axis)) return false;
  if (!q->in[0].is_ranked) {
    if (q->mode == SHAPES_VERIFY && !is_verifying_unranked(q)) ranked_result(q, 0, rank_bound(q))[axis] = 1;
    return true;
  }
  int64_t *out = result_like(q, 0);
  uint32_t rank = q->out[0].sizes.count -= drops;
  if (!at_run(q, out[axis] != 0, "an axis that is not empty")) return false;
  if (drops) memmove(out + axis, out + axis + 1, (rank - axis) * sizeof *out);
  else out[axis] = 1;
  return true;
}

bool tosa_reverse_shapes(ShapeQuery *q) {
  int64_t axis;
  if (!check_axis(q, rank_bound(q), &axis)) return false;
  if (q->mode == SHAPES_VERIFY && q->in[0].is_ranked) ranked_result(q, 0, q->in[0].sizes.count);
  return tosa_unchecked_shape(q);
}

bool tosa_concat_shapes(ShapeQuery *q) {
  int64_t *out = NULL, axis = 0, total = 0;
  if (!q->op->operand_count) return shape_error(q, "expect at least one input");
  for (uint32_t i = 0; i < q->op->operand_count; i++) {
    Ints sizes = q->in[i].sizes;
    if (q->in[i].is_ranked && !out) {
      if (!check_axis(q, sizes.count, &axis)) return false;
      out = result_like(q, i);
    }
    if (q->in[i].is_ranked && !same_rank(q, q->out[0].sizes.count, sizes.count, "each operand")) return false;
    for (uint32_t j = 0; j < sizes.count; j++)
      if (j != axis && !unify_size(q, &out[j], sizes.items[j], "non-axis")) return false;
    total = static_add(total, size_in(q, i, axis));
  }
  if (out) out[axis] = total;
  return true;
}

// -1 stands for padding that is not known.
bool tosa_pad_shapes(ShapeQuery *q) {
  Ints padding = q->in[1].sizes;
  if (is_verifying_unranked(q) || (q->mode == SHAPES_VERIFY && !q->in[0].is_ranked)) return true;
  if (q->in[0].is_ranked && !same_rank(q, 2 * q->in[0].sizes.count, padding.count, "the padding")) return false;
  int64_t *out = ranked_result(q, 0, padding.count / 2);
  for (uint32_t i = 0; i < padding.count / 2; i++) {
    out[i] = size_in(q, 0, i);
    for (const int64_t *amount = padding.items + 2 * i; amount < padding.items + 2 * i + 2; amount++) {
      if (*amount != DYNAMIC && *amount < -(q->mode != SHAPES_RUN))
        return shape_error(q, "has invalid padding %D at dimension %d", *amount, i);
      out[i] = *amount < 0 ? DYNAMIC : static_add(out[i], *amount);
    }
  }
  return true;
}

// One size may be -1, for whatever is left.
bool tosa_reshape_shapes(ShapeQuery *q) {
  int64_t *out = result_like(q, 1), *rest = NULL, product = 1;
  int64_t count = q->in[0].is_ranked ? shape_size(q->in[0].sizes) : -1;
  bool is_known = true;
  for (int64_t *size = out; size < out + q->out[0].sizes.count; size++) {
    if (*size == -1 && rest) return shape_error(q, "expected at most one target dimension to be -1");
    if (*size == DYNAMIC) is_known = false;
    else if (*size < -1) return shape_error(q, "new shape has invalid tensor dimension size %D", *size);
    else if (*size == -1) *(rest = size) = DYNAMIC;
    else product = static_mul(product, *size);
  }
  if (!is_known && q->mode == SHAPES_VERIFY) q->out[0] = (TosaShape){0};
  if (count < 0 || !is_known) return true;
  Type type = result_type(q->op, 0);
  if (q->mode == SHAPES_VERIFY && has_static_shape(type) && element_count(type) != count)
    return shape_error(q, "cannot reshape %D elements into %D", count, element_count(type));
  bool fits =
      !rest ? product == count : product > 0 && (q->mode == SHAPES_RUN ? count % product == 0 : product <= count);
  if (!fits) return shape_error(q, "cannot reshape %D elements into %D", count, MAX(product, -1));
  if (rest) *rest = count / product;
  return true;
}

// A size of -1 runs to the end.
bool tosa_slice_shapes(ShapeQuery *q) {
  uint32_t rank = q->in[0].is_ranked ? q->in[0].sizes.count : q->in[2].sizes.count;
  if (q->mode == SHAPES_VERIFY && !q->in[0].is_ranked) return true;
  if (!same_rank(q, rank, q->in[1].sizes.count, "start") || !same_rank(q, rank, q->in[2].sizes.count, "size"))
    return false;
  int64_t *out = ranked_result(q, 0, rank);
  for (uint32_t i = 0; i < rank && q->mode != SHAPES_VERIFY; i++) {
    int64_t whole = size_in(q, 0, i), start = size_in(q, 1, i), size = size_in(q, 2, i);
    if (start == DYNAMIC) continue;
    if (size == -1 && start >= 0) size = size_sub(whole, start);
    bool fits = size > 0 && (!q->in[0].is_ranked || (start >= 0 && (whole == DYNAMIC || size <= whole - start)));
    if (!at_run(q, fits, "a slice inside its input")) return false;
    if (fits) out[i] = size;
  }
  return true;
}

bool tosa_tile_shapes(ShapeQuery *q) {
  Ints multiples = q->in[1].sizes;
  if (q->in[0].is_ranked && !same_rank(q, q->in[0].sizes.count, multiples.count, "'multiples'")) return false;
  int64_t *out = ranked_result(q, 0, multiples.count);
  for (uint32_t i = 0; i < multiples.count; i++) {
    int64_t times = multiples.items[i];
    if (times > 0) out[i] = unchecked(q, static_mul(size_in(q, 0, i), times));
    else if (times != DYNAMIC && (times != -1 || q->mode == SHAPES_RUN))
      return shape_error(q, "expect element of 'multiples' to be positive, got %D", times);
  }
  return true;
}

bool tosa_transpose_shapes(ShapeQuery *q) {
  Ints order = tosa_ints_prop(q->op, "perms");
  bool *seen = TEMP(op_context(q->op), bool, order.count);
  if (q->in[0].is_ranked && !same_rank(q, order.count, q->in[0].sizes.count, "the input")) return false;
  if (!q->in[0].is_ranked && q->mode == SHAPES_INFER) return true;
  int64_t *out = ranked_result(q, 0, order.count);
  for (uint32_t i = 0; i < order.count; i++) {
    int64_t axis = order.items[i];
    if (axis < 0 || axis >= order.count || seen[axis]) return shape_error(q, "expected valid permutation indices");
    seen[axis] = true;
    out[i] = size_in(q, 0, axis);
  }
  return true;
}

// [N, K, C] and [N, W] give [N, W, C].
bool tosa_gather_shapes(ShapeQuery *q) {
  int64_t *out = ranked_result(q, 0, 3);
  out[0] = size_in(q, 0, 0), out[2] = size_in(q, 0, 2);
  if (!q->in[1].is_ranked) return true;
  out[1] = size_in(q, 1, 1);
  return at_run(q, q->in[1].sizes.count == 2, "indices of rank 2") && unify_size(q, &out[0], size_in(q, 1, 0), "batch");
}

// [N, K, C], [N, W] and [N, W, C] give [N, K, C].
bool tosa_scatter_shapes(ShapeQuery *q) {
  int64_t *out = ranked_result(q, 0, 3), written = size_in(q, 1, 1);
  for (uint32_t i = 0; i < 3; i++) out[i] = size_in(q, 0, i);
  if (!unify_size(q, &out[0], size_in(q, 1, 0), "batch") || !unify_size(q, &out[0], size_in(q, 2, 0), "batch") ||
      !unify_size(q, &written, size_in(q, 2, 1), "index") || !unify_size(q, &out[2], size_in(q, 2, 2), "channel"))
    return false;
  return out[1] == DYNAMIC || written <= out[1] ||
         shape_error(q, "requires dimensions K >= W, got K=%D and W=%D", out[1], written);
}
