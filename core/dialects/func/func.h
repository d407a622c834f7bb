#pragma once

#include "index/func.h"
#include "syntax/format.h"

static inline Type func_type(const Op *function) { return op_prop(function, "function_type"); }

bool parse_function(Parser *p, OpState *state);
void print_function(Printer *p, Op *op);
