// What other dialects and the passes use of cf.
#pragma once

#include "index/cf.h"
#include "ir/rewriter.h"

// A block with the values passed to it.
typedef struct {
  Block *block;
  Values operands;
} Target;
typedef LIST(Target) Targets;

Target branch_target(const Op *branch, uint32_t successor);

Op *build_br(Rewriter *rw, Target target);
Op *build_cond_br(Rewriter *rw, Value *condition, Target if_true, Target if_false);
// The first target is the default; each other has an integer attribute of the flag's type in `cases`.
Op *build_switch(Rewriter *rw, Value *flag, Terms cases, Targets targets);
// The integer attribute of each case, in TEMP memory.
Terms switch_cases(const Op *op);
// The successor that a switch takes for an integer attribute; 0 is the default.
uint32_t switch_successor(const Op *op, Attr value);
