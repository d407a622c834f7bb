#include "dialects/stablehlo/sort_keys.h"
#include "run/constant_fold.h"

Datum *hlo_order_keys(Interpreter *in, Datum *array, bool is_descending) {
  Context *ctx = run_context(in);
  if (!array) return NULL;
  bool are_floats = is_float(array->element), are_wide = array->size == 8;
  Type wide = are_floats ? float_type(ctx, are_wide ? FLOAT_F64 : FLOAT_F32) : int_type(ctx, 64);
  uint64_t sign = are_floats || stores_signed(array->element) ? 1ull << 63 : 0, flip = is_descending ? UINT64_MAX : 0;
  Datum *numbers = hlo_converted(in, array, wide), *keys = new_array(in, int_type(ctx, 64), array->shape);
  if (!numbers || !keys) return NULL;
  const void *data = elements(in, numbers);
  for (size_t i = 0; i < (size_t)keys->count; i++) {
    uint64_t bits = numbers->size == 8 ? ((const uint64_t *)data)[i] : (uint64_t)((const int32_t *)data)[i];
    // A negative float falls as its magnitude grows.

    if (are_floats) bits ^= (uint64_t)((int64_t)bits >> 63) >> (are_wide ? 1 : 33);
    ((uint64_t *)keys->data)[i] = bits ^ sign ^ flip;
  }
  return inherit_poison(in, keys, DATUMS(array));
}

static void sort_by_insertion(Keyed *items, size_t count) {
  for (size_t i = 1; i < count; i++) {
    Keyed item = items[i];
    size_t at = i;
    for (; at && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

// A radix sort on the distance from the lowest key, which has only as many bytes as the keys' range.
void hlo_sort_keyed(Keyed *items, Keyed *spare, size_t count) {
  enum { FEW = 48 };
  if (count <= FEW) {
    sort_by_insertion(items, count);
    return;
  }
  uint64_t lowest = UINT64_MAX, highest = 0;
  for (size_t i = 0; i < count; i++) {
    lowest = MIN(lowest, items[i].key);
    highest = MAX(highest, items[i].key);
  }
  Keyed *from = items, *to = spare;
  for (uint32_t shift = 0; shift < 64 && (highest - lowest) >> shift; shift += 8) {
    uint32_t places[257] = {0};
    for (size_t i = 0; i < count; i++) places[1 + (uint8_t)((from[i].key - lowest) >> shift)]++;
    for (uint32_t digit = 1; digit < 256; digit++) places[digit] += places[digit - 1];
    for (size_t i = 0; i < count; i++) to[places[(uint8_t)((from[i].key - lowest) >> shift)]++] = from[i];
    Keyed *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != items) memcpy(items, from, count * sizeof(Keyed));
}

// Whether `right` is computed from the second of each pair of arguments as `left` is from the first.
static bool mirrors(const Block *body, const Value *left, const Value *right, int *budget) {
  if (--*budget < 0 || type_rank(left->type) || left->type != right->type) return false;
  if (constant_of(left)) return constant_of(left) == constant_of(right);
  if (value_block(left) != body || value_block(right) != body || left->is_argument != right->is_argument) return false;
  if (left->is_argument) return left->index % 2 == 0 && right->index == left->index + 1;
  const Op *op = left->op, *other = right->op;
  KernelCall call;
  if (op->info != other->info || !is_hlo_op(op) || !prepare_op_kernel(&call, op, 0) ||
      !bytes_equal(op->props, other->props, op->info->slots[SLOT_PROPERTY].count * sizeof(Attr)))
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!mirrors(body, operand(op, i), operand(other, i), budget)) return false;
  return true;
}

const Op *hlo_key_comparison(const Region *comparator) {
  const Op *last = defined_by(operand(comparator->first->last, 0), &stablehlo_compare);
  if (!last || (hlo_direction(last) != HLO_LT && hlo_direction(last) != HLO_GT)) return NULL;
  Type element = element_type(operand_type(last, 0));
  bool is_signed = is_integer(element) && stores_signed(element);
  int budget = 64;
  return is_scalar_number(element) && hlo_comparison_type(last) != (is_signed ? HLO_UNSIGNED : HLO_SIGNED) &&
                 region_is_effect_free(comparator) &&
                 mirrors(comparator->first, operand(last, 0), operand(last, 1), &budget)
             ? last
             : NULL;
}

static Datum *compute_key(Interpreter *in, const Value *value, Datums arrays, PointerMap *known) {
  if (value->is_argument) return arrays.items[value->index / 2];
  if (constant_of(value)) return new_constant(in, constant_of(value));
  Datum *key = map_get(known, value);
  if (key) return key;
  Datum *operands[MAX_KERNEL_OPERANDS];
  for (uint32_t i = 0; i < value->op->operand_count; i++)
    operands[i] = compute_key(in, operand(value->op, i), arrays, known);
  key = apply_op(in, value->op, (Datums){operands, value->op->operand_count});
  map_put(&run_context(in)->memory, known, value, key);
  return key;
}

Datum *hlo_comparator_keys(Interpreter *in, const Op *comparison, Datums arrays) {
  PointerMap known = {0};
  Datum *key = compute_key(in, operand(comparison, 0), arrays, &known);
  map_free(&run_context(in)->memory, &known);
  // Adding +0 turns -0 into +0, so that the two tie.
  if (key && is_float(key->element) && hlo_comparison_type(comparison) != HLO_TOTAL_ORDER)
    key = apply_kernel(in, KERNEL_ADD, key->element, DATUMS(key, new_float(in, key->element, 0)));
  return hlo_order_keys(in, view_broadcast(in, key, arrays.items[0]->shape, (Ints){0}),
                        hlo_direction(comparison) == HLO_GT);
}
