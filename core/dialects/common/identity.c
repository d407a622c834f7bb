#include "dialects/common/identity.h"

#include "index/arith.h"

Attr reduction_identity(Context *ctx, const OpDef *combiner, Type element) {
  if (is_float(element)) {
    bool takes_max = combiner == &arith_maximumf || combiner == &arith_maxnumf;
    double value = combiner == &arith_mulf;
    if (combiner == &arith_maximumf || combiner == &arith_minimumf) value = __builtin_inf();
    if (combiner == &arith_maxnumf || combiner == &arith_minnumf) value = __builtin_nan("");
    return float_attr(ctx, element, takes_max ? -value : value);
  }
  bool sets_all = combiner == &arith_andi || combiner == &arith_minui || combiner == &arith_minsi;
  Attr plain = int_attr(ctx, element, sets_all ? -1 : combiner == &arith_muli);
  if ((combiner != &arith_minsi && combiner != &arith_maxsi) || !type_width(element)) return plain;
  // The largest and the smallest signed numbers are -1 and 0 with the sign bit flipped.
  uint8_t *stored = arena_copy(&ctx->memory, &ctx->memory.scratch, plain->data, plain->size);
  uint32_t sign = type_width(element) - 1;
  stored[sign / 8] ^= 1 << (sign % 8);
  normalize_element(element, stored);
  return element_attr(ctx, element, stored);
}
