#include "run/eval.h"
#include "index/ub.h"

EVAL(ub_poison, ub_poison) {
  Type type = result_type(step->op, 0);
  if (is_shaped(type) && (is_memref(type) || !has_static_shape(type)))
    return unsupported(in, "poison of type '%T' has no run-time form", type);
  return set_result(in, 0, new_poison(in, type, type_shape(type)));
}

EVAL(ub_unreachable, ub_unreachable) { return undefined_behaviour(in, "was reached"); }
