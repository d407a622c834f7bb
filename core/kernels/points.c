// Walking the loops of a contraction.
#include "kernels/matmul.h"

uint64_t point_count(ContractionLoops loops) {
  int64_t count = 1;
  for (uint32_t i = 0; i < loops.count; i++)
    if (!checked_mul(count, loops.items[i].size, &count)) return INT64_MAX;
  return (uint64_t)count;
}

bool list_points(Points *points, ContractionLoops loops, uint32_t size, uint64_t first, uint32_t limit) {
  uint32_t count = (uint32_t)MIN(point_count(loops) - first, limit);
  ContractionLoop inner = loops.count ? loops.items[loops.count - 1] : (ContractionLoop){.size = 1};
  for (uint32_t done = 0; done < count;) {
    int64_t lhs = 0, rhs = 0, out = 0;
    uint64_t rest = first + done;
    uint32_t end = done + (uint32_t)MIN(count - done, (uint64_t)inner.size - rest % (uint64_t)inner.size);
    for (uint32_t i = loops.count; i-- > 0 && rest; rest /= (uint64_t)loops.items[i].size) {
      const ContractionLoop *loop = &loops.items[i];
      int64_t index = (int64_t)(rest % (uint64_t)loop->size);
      lhs += index * loop->lhs, rhs += index * loop->rhs, out += index * loop->out;
    }
    for (; done < end; done++, lhs += inner.lhs, rhs += inner.rhs, out += inner.out) {
      points->lhs[done] = (ptrdiff_t)(lhs * size);
      points->rhs[done] = (ptrdiff_t)(rhs * size);
      points->out[done] = (ptrdiff_t)(out * size);
    }
  }
  points->count = count;
  return count;
}

bool is_progression(const ptrdiff_t *offsets, uint32_t count, ptrdiff_t step) {
  for (uint32_t i = 1; i < count; i++)
    if (offsets[i] - offsets[i - 1] != step) return false;
  return true;
}
