#include "dialects/common/reassociation.h"

Ints op_groups(const Op *op) {
  Terms lists = term_items(op->props[0]);
  Ints groups = ints_filled(op_context(op), lists.count, 0);
  for (uint32_t i = 0; i < lists.count; i++) groups.items[i] = lists.items[i]->count;
  return groups;
}

Attr reassociation_attr(Context *ctx, Ints groups) {
  Terms lists = {0};
  for (uint32_t i = 0, next = 0; i < groups.count; i++) {
    Ints dims = {0};
    while (dims.count < groups.items[i]) PUSH(ctx, dims, next++);
    PUSH(ctx, lists, int_array_attr(ctx, dims));
  }
  return array_attr(ctx, lists);
}

Ints collapsed_shape(Context *ctx, Ints expanded, Ints groups) {
  Ints shape = ints_filled(ctx, groups.count, 0);
  for (uint32_t i = 0, start = 0; i < groups.count; start += groups.items[i++]) {
    int64_t size = shape_size(SLICE(expanded, start, groups.items[i]));
    shape.items[i] = size < 0 ? DYNAMIC : size;
  }
  return shape;
}

// The end of the first run of static sizes from `*start` on whose product is `size`, or 0. With `may_skip` the run may
// begin later, and `*start` moves to it.
static uint32_t find_run(Ints expanded, uint32_t *start, int64_t size, bool may_skip) {
  for (; *start < expanded.count; ++*start) {
    int64_t product = 1;
    for (uint32_t end = *start; end < expanded.count && expanded.items[end] != DYNAMIC; end++)
      if ((product = static_mul(product, expanded.items[end])) == size) return end + 1;
    if (!may_skip) break;
  }
  return 0;
}

// Matches from the left, each group as short as it can be. A dynamic group takes what the next static one skips.
static bool match_groups(Context *ctx, Ints expanded, Ints collapsed, Ints *groups) {
  *groups = ints_filled(ctx, collapsed.count, 0);
  uint32_t at = 0;
  for (uint32_t i = 0; i < collapsed.count; i++) {
    uint32_t start = at, end = at;
    if (collapsed.items[i] == DYNAMIC) {
      while (end < expanded.count && expanded.items[end] != DYNAMIC) end++;
      if (end++ == expanded.count) return false;
    } else {
      end = find_run(expanded, &start, collapsed.items[i], i && collapsed.items[i - 1] == DYNAMIC);
      if (!end) return false;
      if (i) groups->items[i - 1] += start - at;
    }
    groups->items[i] = end - start;
    at = end;
  }
  groups->items[collapsed.count - 1] += expanded.count - at;
  return ints_equal(collapsed_shape(ctx, expanded, *groups), collapsed);
}

static Ints reversed(Context *ctx, Ints values) {
  Ints copy = ints_filled(ctx, values.count, 0);
  for (uint32_t i = 0; i < values.count; i++) copy.items[i] = values.items[values.count - 1 - i];
  return copy;
}

bool find_groups(Context *ctx, Ints expanded, Ints collapsed, Ints *groups) {
  *groups = (Ints){0};
  if (expanded.count <= collapsed.count) return false;
  if (!collapsed.count) {
    for (uint32_t i = 0; i < expanded.count; i++)
      if (expanded.items[i] != 1 && expanded.items[i] != DYNAMIC) return false;
    return true;
  }
  // The answer is the only one if matching from the right agrees, but for where sizes of 1 go.
  Ints backwards;
  if (!match_groups(ctx, expanded, collapsed, groups) ||
      !match_groups(ctx, reversed(ctx, expanded), reversed(ctx, collapsed), &backwards))
    return false;
  int64_t end = 0, other_end = 0;
  for (uint32_t i = 0; i < collapsed.count; i++) {
    end += groups->items[i];
    other_end += backwards.items[collapsed.count - 1 - i];
    for (int64_t dim = MIN(end, other_end); dim < MAX(end, other_end); dim++)
      if (expanded.items[dim] != 1) return false;
  }
  return true;
}

Value *build_collapse(Rewriter *rw, const OpDef *def, Value *source, Ints groups, Type type) {
  return result(BUILD(rw, def, .operands = VALUES(source), .types = TERMS(type),
                      .attrs = ATTRS(NAMED("reassociation", reassociation_attr(rw->ctx, groups)))),
                0);
}

Value *build_expand(Rewriter *rw, const OpDef *def, Value *source, Ints groups, Type type, FoldedList output_shape) {
  Context *ctx = rw->ctx;
  Values operands = VALUES(source);
  PUSH_ALL(ctx, operands, mixed_dynamics(ctx, output_shape));
  return result(BUILD(rw, def, .operands = operands, .types = TERMS(type),
                      .attrs = ATTRS(NAMED("reassociation", reassociation_attr(ctx, groups)),
                                     NAMED("static_output_shape", i64s_attr(ctx, mixed_statics(ctx, output_shape))))),
                0);
}

bool verify_reassociation(Op *op, Type expanded, Type collapsed) {
  Context *ctx = op_context(op);
  Terms lists = term_items(op->props[0]);
  uint32_t next = 0, rank = type_rank(expanded);
  if (op_prop(op, "static_output_shape") && !verify_mixed(op, "output_shape", rank)) return false;
  if (lists.count != type_rank(collapsed))
    return op_error(op, "expected collapsed rank (%d) to equal the number of reassociation groups (%d)",
                    type_rank(collapsed), lists.count);
  for (uint32_t i = 0; i < lists.count; i++) {
    Terms dims = term_items(lists.items[i]);
    bool is_valid = dims.count;
    for (uint32_t j = 0; j < dims.count; j++) is_valid &= attr_int(dims.items[j]) == next++;
    if (!is_valid) return op_error(op, "expected reassociation group #%d to be valid and contiguous", i);
  }
  if (lists.count && next != rank)
    return op_error(op, "expected the reassociation to list %d dimensions, but it lists %d", rank, next);
  Ints shape = collapsed_shape(ctx, type_shape(expanded), op_groups(op));
  return (ints_equal(shape, type_shape(collapsed)) && expanded->type == collapsed->type) ||
         op_error(op, "expected the collapsed type to have the shape and element of '%T', but got '%T'",
                  tensor_type(ctx, shape, expanded->type, NULL), collapsed);
}
