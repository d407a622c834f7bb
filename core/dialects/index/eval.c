#include "run/eval.h"
#include "index/index.h"

EVAL(index_width, index_sizeof) { return set_result(in, 0, new_index(in, type_width(result_type(step->op, 0)))); }
