// Sorting by numbers rather than by a comparator.
#pragma once

#include "dialects/stablehlo/eval.h"

typedef struct {
  uint64_t key;
  int64_t position;
} Keyed;

// A dense array of 64-bit keys that order as unsigned integers the way that the numbers do, floats in their total
// order. The elements are integers or floats.
Datum *hlo_order_keys(Interpreter *in, Datum *array, bool is_descending);
// Stable. `spare` has room for as many items.
void hlo_sort_keyed(Keyed *items, Keyed *spare, size_t count);

// Most comparators work out a key for each side in the same way, and give "less" or "greater" of the two. This is
// that last comparison, or null for any other comparator.
const Op *hlo_key_comparison(const Region *comparator);
// The order keys of all elements of `arrays` under such a comparator.
Datum *hlo_comparator_keys(Interpreter *in, const Op *comparison, Datums arrays);
