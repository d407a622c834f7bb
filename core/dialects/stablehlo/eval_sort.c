// Sorting. A comparator that compares keys gets a radix sort. Any other gets a stable merge sort that keeps many merges
// going side by side, so that it runs on blocks of lanes.
// A long merge is first cut into pieces of equal output, by binary search.
#include "dialects/stablehlo/sort_keys.h"

enum { LANES = 512, SHORTEST_PIECE = 32 };

// Merges [left, left_end) and [right, right_end) of one order into the next, from `out` on.
typedef struct {
  int32_t left, left_end, right, right_end, out;
} Merge;

typedef struct {
  Interpreter *in;
  const Block *comparator;
  Datums arrays;
  int64_t *order, *next_order; // positions in the arrays
  Merge merges[LANES + 1];
  uint32_t count;
  int64_t firsts[LANES + 1], seconds[LANES + 1];
  bool precedes[LANES + 1];
} Sorter;

// Sets `precedes` to whether each of `firsts` must come before its partner in `seconds`.
static bool compare_lanes(Sorter *s, uint32_t count) {
  Interpreter *in = s->in;
  Temporaries scope = open_temporaries(in);
  Datums arguments = {0}, verdict;
  for (uint32_t i = 0; i < 2 * s->arrays.count; i++) {
    Datum *array = s->arrays.items[i / 2];
    Datum *lanes = argument(s->comparator, i)->uses
                       ? gather_elements(in, array, i % 2 ? s->seconds : s->firsts, INTS(count))
                       : new_splat(in, array->element, (Ints){0}, NULL);
    if (!lanes) return false;
    PUSH(run_context(in), arguments, lanes);
  }
  if (!run_lanes(in, 0, arguments, count, &verdict)) return false;
  if (has_poison(in, verdict.items[0])) return undefined_behaviour(in, "sorts by poison");
  memcpy(s->precedes, elements(in, verdict.items[0]), count);
  close_temporaries(in, scope);
  return true;
}

// Runs the pending merges to their ends.
static bool finish_merges(Sorter *s) {
  for (;;) {
    uint32_t active = 0;
    for (uint32_t i = 0; i < s->count; i++) {
      Merge m = s->merges[i];
      if (m.left < m.left_end && m.right < m.right_end) {
        s->firsts[active] = s->order[m.right];
        s->seconds[active] = s->order[m.left];
        s->merges[active++] = m;
        continue;
      }
      while (m.left < m.left_end) s->next_order[m.out++] = s->order[m.left++];
      while (m.right < m.right_end) s->next_order[m.out++] = s->order[m.right++];
    }
    s->count = active;
    if (!active) return true;
    if (!compare_lanes(s, active)) return false;
    for (uint32_t i = 0; i < active; i++) {
      Merge *m = &s->merges[i];
      s->next_order[m->out++] = s->precedes[i] ? s->firsts[i] : s->seconds[i];
      m->right += s->precedes[i];
      m->left += !s->precedes[i];
    }
  }
}

// Each pending merge is whole but for `out`, where its piece starts. Finds how much of the left run lies before that.
static bool search_cuts(Sorter *s, int32_t *low) {
  int32_t high[LANES + 1];
  for (uint32_t i = 0; i < s->count; i++) {
    Merge m = s->merges[i];
    low[i] = MAX(m.left, m.out - (m.right_end - m.right));
    high[i] = MIN(m.left_end, m.out);
  }
  for (;;) {
    uint32_t active = 0;
    for (uint32_t i = 0; i < s->count; i++) {
      if (low[i] == high[i]) continue;
      int32_t middle = low[i] + (high[i] - low[i]) / 2;
      s->firsts[active] = s->order[s->merges[i].right + (s->merges[i].out - middle) - 1];
      s->seconds[active++] = s->order[middle];
    }
    if (!active) return true;
    if (!compare_lanes(s, active)) return false;
    for (uint32_t i = 0, lane = 0; i < s->count; i++) {
      if (low[i] == high[i]) continue;
      int32_t middle = low[i] + (high[i] - low[i]) / 2;
      if (s->precedes[lane++]) high[i] = middle;
      else low[i] = middle + 1;
    }
  }
}

static bool run_pending(Sorter *s) {
  int32_t cuts[LANES + 1];
  if (!search_cuts(s, cuts)) return false;
  for (uint32_t i = 1; i < s->count; i++) {
    Merge *before = &s->merges[i - 1], *m = &s->merges[i];
    if (m->out == m->left) continue;
    // A comparator that is no order, such as < with NaNs, must still give a permutation.
    int32_t cut = MAX(before->left, MIN(cuts[i], before->left + (m->out - before->out)));
    before->left_end = m->left = cut;
    before->right_end = m->right += m->out - cut;
  }
  return finish_merges(s);
}

// Merges the sorted runs of `width` in each row into runs of twice that.
static bool merge_runs(Sorter *s, int32_t total, int32_t length, int32_t width) {
  int32_t piece = MAX(SHORTEST_PIECE, MIN(total / LANES, 2 * width) + 1);
  for (int32_t row = 0; row < total; row += length)
    for (int32_t start = row; start < row + length; start += 2 * width) {
      int32_t middle = MIN(start + width, row + length), end = MIN(middle + width, row + length);
      if (s->count + (uint32_t)ceil_div(end - start, piece) > LANES && !run_pending(s)) return false;
      for (int32_t out = start; out < end; out += piece)
        s->merges[s->count++] = (Merge){start, middle, middle, end, out};
    }
  return run_pending(s);
}

// Both sorts give the position that each element of the result comes from.
static Datum *order_by_merging(Interpreter *in, const Region *comparator, Datums arrays, int32_t length) {
  Datum *order = hlo_positions(in, arrays.items[0]->shape), *spare = dense_copy(in, order);
  Sorter *s = TEMP(run_context(in), Sorter, 1);
  if (!spare) return NULL;
  s->in = in;
  s->comparator = comparator->first;
  s->arrays = arrays;
  for (int32_t width = 1; width < length; width *= 2) {
    s->order = (int64_t *)order->data;
    s->next_order = (int64_t *)spare->data;
    if (!merge_runs(s, (int32_t)order->count, length, width)) return NULL;
    Datum *merged = spare;
    spare = order;
    order = merged;
  }
  return order;
}

static Datum *order_by_keys(Interpreter *in, Datum *keys, size_t length) {
  if (!keys || (has_poison(in, keys) && !undefined_behaviour(in, "sorts by poison"))) return NULL;
  Keyed *items = TEMP(run_context(in), Keyed, 2 * (uint64_t)length);
  int64_t *cells = (int64_t *)keys->data;
  for (size_t first = 0; first < (size_t)keys->count; first += length) {
    for (size_t i = 0; i < length; i++) items[i] = (Keyed){cells[first + i], first + i};
    hlo_sort_keyed(items, items + length, length);
    for (size_t i = 0; i < length; i++) cells[first + i] = items[i].position;
  }
  return keys;
}

EVAL(hlo_sort, stablehlo_sort) {
  Context *ctx = run_context(in);
  const Op *op = step->op;
  Ints shape;
  if (!hlo_result_shape(in, step, NO_SIZES, &shape)) return false;
  int64_t axis = floor_mod(hlo_int(op, "dimension"), shape.count), length = shape.items[axis];
  if (!input(in, 0)->count || length == 1) return set_results(in, all_inputs(in));
  Ints axis_last = hlo_dims_last(ctx, shape.count, INTS(axis));
  Datums arrays = all_inputs(in);
  for (uint32_t i = 0; i < arrays.count; i++)
    if (!(arrays.items[i] = hlo_dense(in, view_transposed(in, arrays.items[i], axis_last)))) return false;
  const Op *comparison = hlo_key_comparison(op->regions);
  Datum *order = comparison ? order_by_keys(in, hlo_comparator_keys(in, comparison, arrays), (size_t)length)
                            : order_by_merging(in, op->regions, arrays, (int32_t)length);
  for (uint32_t i = 0; i < arrays.count; i++)
    if (!order ||
        !set_result(in, i,
                    hlo_untransposed(in, gather_elements(in, arrays.items[i], (int64_t *)order->data, order->shape),
                                     axis_last)))
      return false;
  return true;
}
