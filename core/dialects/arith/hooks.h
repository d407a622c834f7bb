// The hand-written parts of arith's op table.
#pragma once

#include "dialects/arith/arith.h"
#include "index/ub.h"
#include "syntax/format.h"

void arith_name_constant(Op *op, Value *value, Text *name);
void arith_name_product(Op *op, Value *value, Text *name);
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

// For folds and patterns.
static inline bool is_poison(Attr constant) { return term_has_def(constant, &ub_poison_term); }
// Whether `constant` is this integer or a splat of it, modulo 2^width.
bool attr_is_int(Attr constant, int64_t number);
// Whether every value of the float type `narrow` is one of `wide`.
bool float_fits_in(Type narrow, Type wide);
