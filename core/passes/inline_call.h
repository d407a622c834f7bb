// Replacing one func.call by the body of its callee.
#pragma once

#include "ir/rewriter.h"

// Whether the body may stand where the call does.
bool can_inline(Op *call, const Op *callee);
// Erases `call`. With `moves_body`, the callee is left without one. Gives the calls in the inlined body, in TEMP
// memory.
Ops inline_call(Rewriter *rw, Op *call, Op *callee, bool moves_body);
// The func.call ops inside `function`, but not inside other functions, in TEMP memory.
Ops calls_in(const Op *function);
