// The hand-written parts of arith's op table.
#pragma once

#include "dialects/arith/arith.h"
#include "syntax/format.h"

void arith_name_constant(Op *op, Value *value, Text *name);
bool arith_parse_select(Parser *p, OpState *state);
void arith_print_select(Printer *p, Op *op);

bool arith_verify_constant(Op *op);
bool arith_verify_select(Op *op);
bool arith_verify_extension(Op *op);
bool arith_verify_truncation(Op *op);
bool arith_verify_cast(Op *op);
bool arith_verify_index_cast(Op *op);
bool arith_verify_bitcast(Op *op);

bool arith_unsigned_division_is_safe(Op *op);
bool arith_signed_division_is_safe(Op *op);
