// Whether the memrefs that a structured op writes share memory with its other operands.
#include "dialects/linalg/eval.h"

// The first and last byte that a view can touch.
static void byte_range(const Datum *view, int64_t range[2]) {
  range[0] = range[1] = view->offset;
  for (uint32_t dim = 0; dim < view->shape.count; dim++)
    range[view->strides.items[dim] > 0] += view->strides.items[dim] * (view->shape.items[dim] - 1);
  range[0] *= view->size;
  range[1] = (range[1] + 1) * view->size - 1;
}

static bool may_overlap(const Datum *a, const Datum *b) {
  if (a->buffer != b->buffer) return false;
  int64_t first[2], second[2];
  byte_range(a, first);
  byte_range(b, second);
  return first[0] <= second[1] && second[0] <= first[1];
}

// Whether the dimensions nest, so that no element of a memref has two sets of indices.
static bool is_injective(const Datum *view) {
  for (uint32_t dim = 0; !view->is_dense && dim < view->shape.count; dim++) {
    int64_t stride = __builtin_llabs(view->strides.items[dim]), reach = 0;
    for (uint32_t other = 0; other < view->shape.count; other++) {
      int64_t smaller = __builtin_llabs(view->strides.items[other]);
      if (other != dim && smaller <= stride) reach += smaller * (view->shape.items[other] - 1);
    }
    if (view->shape.items[dim] > 1 && reach >= stride) return false;
  }
  return true;
}

Sharing linalg_find_sharing(const LoopPlan *plan, Datums operands) {
  Sharing sharing = SHARES_NOTHING;
  for (uint32_t init = plan->input_count; init < operands.count; init++) {
    const Datum *target = operands.items[init];
    if (!is_injective(target)) return SHARES_ANYHOW;
    for (uint32_t i = 0; i < init; i++) {
      const Datum *other = operands.items[i];
      if (!may_overlap(target, other)) continue;
      if (other->data != target->data || other->size != target->size || !ints_equal(other->strides, target->strides) ||
          plan->maps->items[i] != plan->maps->items[init])
        return SHARES_ANYHOW;
      sharing = SHARES_IN_PLACE;
    }
  }
  return sharing;
}
