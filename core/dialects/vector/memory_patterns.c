// Folds and patterns of the ops that move vectors to and from memrefs and tensors.
#include "dialects/common/rewrite.h"
#include "dialects/tensor/tensor.h"
#include "dialects/vector/patterns.h"
#include "index/memref.h"

typedef struct {
  Value *base, *mask;
  Values indices;
  Type vector;
  Attr map;
  bool is_masked; // by an operand or by a vector.mask
  bool is_in_bounds;
} Transfer;

static Transfer transfer_of(const Op *op) {
  Transfer transfer = {op_value(op, "base"), op_value(op, "mask"), op_group(op, "indices"), vector_moved(op)->type,
                       op->props[0]};
  transfer.is_masked = transfer.mask || vector_is_masked(op);
  transfer.is_in_bounds = true;
  for (uint32_t i = 0; i < op->props[1]->count; i++) transfer.is_in_bounds &= attr_int(op->props[1]->items[i]);
  return transfer;
}

static bool same_place(Transfer a, Transfer b) {
  return a.vector == b.vector && a.map == b.map && values_equal(a.indices, b.indices);
}

// The dimension of the vector that runs along `dim` of the memory, or -1.
static int64_t dim_along(Transfer transfer, uint32_t dim) {
  for (uint32_t i = 0; i < transfer.map->count; i++)
    if (transfer.map->items[i]->kind == EXPR_DIM && transfer.map->items[i]->number == dim) return i;
  return -1;
}

// How many elements it covers along `dim` of the memory; the most that can be, if that is scalable.
static int64_t extent(Transfer transfer, uint32_t dim) {
  int64_t own = dim_along(transfer, dim);
  return own < 0                                           ? 1
         : is_scalable_dim(transfer.vector, (uint32_t)own) ? INT64_MAX
                                                           : type_dim(transfer.vector, (uint32_t)own);
}

static bool are_disjoint(Transfer a, Transfer b) {
  for (uint32_t i = 0; i < a.indices.count && a.vector == b.vector; i++) {
    int64_t first, second, distance;
    if (match_constant_int(a.indices.items[i], &first) && match_constant_int(b.indices.items[i], &second) &&
        checked_sub(MAX(first, second), MIN(first, second), &distance) && distance >= MAX(extent(a, i), extent(b, i)))
      return true;
  }
  return false;
}

static bool starts_at_zero(Transfer transfer) {
  for (uint32_t i = 0; i < transfer.indices.count; i++)
    if (!folded_is(folded_value(transfer.indices.items[i]), 0)) return false;
  return true;
}

static Op *writer_of(const Value *tensor) { return defined_by(tensor, &vector_transfer_write); }

FOLD(vector_read_after_write, vector_transfer_read) {
  if (!writer_of(operand(op, 0))) return false;
  Transfer read = transfer_of(op);
  Attr padding = constant_of(op_value(op, "padding"));
  int left = MOST_WRITES;
  for (Op *writer = writer_of(read.base); writer && left--; writer = writer_of(operand(writer, 1))) {
    Transfer write = transfer_of(writer);
    // Where the padding is all that was written, a mask on the read changes nothing.
    bool is_padding = padding && padding == uniform_value(folder->ctx, constant_of(operand(writer, 0)));
    bool masks_agree = read.is_masked ? is_padding && (!write.mask || write.mask == read.mask) : !write.mask;
    if (same_place(read, write) && write.is_in_bounds && masks_agree) return fold_to_value(folder, operand(writer, 0));
    if (!are_disjoint(read, write)) break;
  }
  return false;
}

FOLD(vector_write_after_read, vector_transfer_write) {
  Op *reader = defined_by(operand(op, 0), &vector_transfer_read);
  if (!reader || !op->result_count) return false;
  Transfer read = transfer_of(reader), write = transfer_of(op);
  if (!same_place(read, write) && !(read.map == write.map && starts_at_zero(read) && starts_at_zero(write)))
    return false;
  bool is_whole = write.map->count && vector_is_minor_identity(write.map) && read.is_in_bounds && write.is_in_bounds &&
                  ints_equal(type_shape(write.vector), type_shape(write.base->type)) && starts_at_zero(write);
  bool is_same = read.base != write.base ? is_whole && !read.is_masked && !write.is_masked
                 : is_whole              ? !read.mask || read.mask == write.mask
                                         : !read.mask && !write.mask && same_place(read, write);
  return is_same && fold_to_value(folder, read.base);
}

FOLD(vector_transfer_in_bounds, vector_transfer_read, vector_transfer_write) {
  Context *ctx = folder->ctx;
  Attr map = op->props[0], yes = bool_attr(ctx, true);
  Span indices = op_span(op, "indices");
  Type base = operand_type(op, indices.start - 1), vector = vector_moved(op)->type;
  Terms flags = {0};
  bool all_fit = true, changed = false;
  for (uint32_t i = 0; i < map->count; i++) {
    uint32_t dim = (uint32_t)map->items[i]->number;
    int64_t start;
    PUSH(ctx, flags, op->props[1]->items[i]);
    if (flags.items[i] == yes || map->items[i]->kind != EXPR_DIM) continue;
    bool fits = type_dim(base, dim) != DYNAMIC && !is_scalable_dim(vector, i) &&
                match_uniform_int(folder->constants[indices.start + dim], &start) &&
                start <= type_dim(base, dim) - type_dim(vector, i);
    if (fits) flags.items[i] = yes;
    all_fit &= fits;
  }
  for (uint32_t i = 0; i < map->count; i++) {
    if (all_fit) flags.items[i] = yes;
    changed |= flags.items[i] != op->props[1]->items[i];
  }
  if (changed) op->props[1] = array_attr(ctx, flags);
  return changed;
}

FOLD(vector_transfer_unmasked, vector_transfer_read, vector_transfer_write) {
  Value *mask = op_value(op, "mask");
  if (!mask || vector_mask_contents(mask) != MASK_ALL) return false;
  op_set_group(op, "mask", (Values){0});
  return true;
}

FOLD(vector_access_of_cast, vector_transfer_read, vector_transfer_write, vector_load, vector_store, vector_maskedload,
     vector_maskedstore) {
  Op *cast = defining_op(op_value(op, "base"));
  // The source of a cast may say less about the strides than a load or store requires.
  if (op_is(cast, &memref_cast) && (op_is(op, &vector_load) || op_is(op, &vector_store)) &&
      is_ranked(operand_type(cast, 0)) && !vector_can_load(folder->ctx, operand_type(cast, 0), vector_moved(op)->type))
    return false;
  return fold_memref_cast_operands(op, NULL) || (op_is(op, &vector_transfer_read) && fold_tensor_cast_operands(op));
}

PATTERN(vector_write_to_cast, "A write goes to the tensor whose type says more, and is cast afterwards.",
        vector_transfer_write) {
  return op->result_count && !vector_is_masked(op) && absorb_tensor_casts(rw, op, 1);
}

PATTERN(vector_read_rearranged, "Reading what was just written, in another order, is a broadcast and a transpose.",
        vector_transfer_read) {
  Context *ctx = rw->ctx;
  Op *writer = writer_of(operand(op, 0));
  if (!writer) return false;
  Transfer read = transfer_of(op), write = transfer_of(writer);
  if (read.is_masked || write.is_masked || !read.is_in_bounds || !write.is_in_bounds ||
      !values_equal(read.indices, write.indices) || read.vector->type != write.vector->type ||
      is_vector(read.base->type->type))
    return false;
  for (uint32_t dim = 0; dim < read.indices.count; dim++)
    if ((dim_along(read, dim) < 0) != (dim_along(write, dim) < 0)) return false;
  // The repeated dimensions go in front of those that were written.
  Ints order = {0}, inverse = ints_filled(ctx, read.map->count, 0);
  for (uint32_t i = 0, repeated = 0; i < read.map->count; i++) {
    Expr dim = read.map->items[i];
    PUSH(ctx, order,
         dim->kind == EXPR_DIM ? read.map->count - write.map->count + dim_along(write, (uint32_t)dim->number)
                               : repeated++);
    inverse.items[order.items[i]] = i;
  }
  Type spread = vector_of_dims(ctx, read.vector, inverse);
  if (write.map->count && vector_inner_type(ctx, spread, read.map->count - write.map->count) != write.vector)
    return false;
  Value *broadcast = build_cast(rw, &vector_broadcast, operand(writer, 0), spread);
  return rw_replace_op(rw, op,
                       BUILD(rw, &vector_transpose, .operands = VALUES(broadcast), .types = TERMS(read.vector),
                             .attrs = ATTRS(NAMED("permutation", i64s_attr(ctx, order)))));
}

PATTERN(vector_overwritten, "A write to a tensor is skipped if a later one covers the same elements.",
        vector_transfer_write) {
  if (!writer_of(operand(op, 1)) || vector_is_masked(op)) return false;
  Transfer last = transfer_of(op);
  int left = MOST_WRITES;
  for (Op *later = op, *earlier; left-- && (earlier = writer_of(operand(later, 1))); later = earlier) {
    Transfer write = transfer_of(earlier);
    if (same_place(last, write) && last.mask == write.mask) {
      rw_set_operand(rw, later, 1, write.base);
      return true;
    }
    if (!are_disjoint(last, write) || !has_one_use(result(earlier, 0))) break;
  }
  return false;
}

PATTERN(vector_write_into_slice, "A write that fills a tensor, of which a slice is inserted, writes into that slice.",
        tensor_insert_slice) {
  Context *ctx = rw->ctx;
  Op *extract = defined_by(operand(op, 0), &tensor_extract_slice),
     *writer = extract ? writer_of(operand(extract, 0)) : NULL;
  if (!writer || !has_one_use(result(extract, 0)) || !has_one_use(result(writer, 0))) return false;
  Slice into = op_slice(op), from = op_slice(extract);
  Transfer write = transfer_of(writer);
  if (!mixed_all_are(into.strides, 1) || !slices_equal(from, leading_slice(ctx, into.sizes)) || write.mask ||
      !starts_at_zero(write) || type_rank(operand_type(op, 0)) != write.map->count ||
      write.map->count != write.indices.count)
    return false;
  Terms flags = {0};
  for (uint32_t dim = 0; dim < write.indices.count; dim++) {
    if (extent(write, dim) != type_dim(write.base->type, dim)) return false;
    PUSH(ctx, flags, bool_attr(ctx, false));
  }
  rw->location = extract->location;
  OpState state = op_state_of(writer);
  state.operands.items[1] =
      result(build_slice_op(rw, &tensor_extract_slice, VALUES(operand(op, 1)), into, operand_type(op, 0)), 0);
  state.types.items[0] = operand_type(op, 0);
  state.attributes = (NamedAttrs){0};
  state_set_prop(&state, "in_bounds", array_attr(ctx, flags));
  rw_set_operand(rw, op, 0, result(build_state(rw, &state), 0));
  return true;
}

PATTERN(vector_no_lanes, "An access with an all-clear mask touches nothing.", vector_maskedload, vector_maskedstore,
        vector_expandload, vector_compressstore, vector_gather, vector_scatter) {
  if (vector_mask_contents(op_value(op, "mask")) != MASK_NONE) return false;
  if (!op->result_count) return rw_erase(rw, op);
  Value *same = operand(op, op_has(op, WRITES) ? 0 : op->operand_count - 1);
  return same->type == result_type(op, 0) && rw_replace_one(rw, op, same);
}

PATTERN(vector_all_lanes, "An access with an all-set mask is a plain load or store.", vector_maskedload,
        vector_maskedstore, vector_expandload, vector_compressstore) {
  if (vector_mask_contents(op_value(op, "mask")) != MASK_ALL ||
      !vector_can_load(rw->ctx, operand_type(op, 0), vector_moved(op)->type))
    return false;
  Values operands = op_operands_in(op, (Span){op->operand_count - 1, !op->result_count});
  PUSH_ALL(rw->ctx, operands, op_operands_in(op, (Span){0, op->operand_count - 2}));
  return vector_replace_by(rw, op, op->result_count ? &vector_load : &vector_store, operands);
}

static bool counts_from_zero(const Value *offsets) {
  if (type_rank(offsets->type) != 1 || scalable_mask(offsets->type)) return false;
  Attr constant = constant_of(offsets);
  if (!term_is(constant, ATTR_DENSE)) return defined_by(offsets, &vector_step);
  for (int64_t i = 0; i < type_dim(offsets->type, 0); i++)
    if (load_int(offsets->type->type, dense_element(constant, i)) != i) return false;
  return true;
}

PATTERN(vector_consecutive_offsets, "A gather or scatter at 0, 1, 2... is a masked load or store.", vector_gather,
        vector_scatter) {
  bool gathers = op_is(op, &vector_gather);
  if (!is_memref(operand_type(op, 0)) || op->result_count != gathers || vector_is_masked(op) ||
      !counts_from_zero(op_value(op, "offsets")))
    return false;
  Values operands = op_operands_in(op, (Span){0, op->operand_count - 3});
  PUSH_ALL(rw->ctx, operands, op_operands_in(op, (Span){op->operand_count - 2, 2}));
  return vector_replace_by(rw, op, gathers ? &vector_maskedload : &vector_maskedstore, operands);
}
