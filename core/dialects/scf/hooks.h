// The hand-written parts of scf's op table.
#pragma once

#include "dialects/scf/scf.h"
#include "syntax/format.h"

#define SCF_HOOKS(name)                                                                                                \
  bool scf_parse_##name(Parser *p, OpState *state);                                                                    \
  void scf_print_##name(Printer *p, Op *op);                                                                           \
  bool scf_verify_##name(Op *op)

SCF_HOOKS(for);
SCF_HOOKS(if);
SCF_HOOKS(while);
SCF_HOOKS(index_switch);
SCF_HOOKS(parallel);
SCF_HOOKS(forall);

bool scf_verify_for_body(Op *op);
bool scf_verify_yields(Op *op);
bool scf_verify_execute_region(Op *op);
bool scf_verify_reduce(Op *op);
bool scf_verify_reduce_return(Op *op);
bool scf_verify_in_parallel(Op *op);
