// The hand-written parts of memref's op table.
#pragma once

#include "dialects/memref/memref.h"
#include "syntax/format.h"

extern const DirectiveDef memref_directives[];
bool memref_parse_dma_start(Parser *p, OpState *state);
void memref_print_dma_start(Printer *p, Op *op);
bool memref_parse_scope(Parser *p, OpState *state);
void memref_print_scope(Printer *p, Op *op);

bool memref_verify_alloc(Op *op);
bool memref_verify_realloc(Op *op);
bool memref_verify_scope(Op *op);
bool memref_verify_global(Op *op);
bool memref_verify_get_global(Op *op);
bool memref_verify_cast(Op *op);
bool memref_verify_space_cast(Op *op);
bool memref_verify_reinterpret_cast(Op *op);
bool memref_verify_subview(Op *op);
bool memref_verify_expand(Op *op);
bool memref_verify_collapse(Op *op);
bool memref_verify_transpose(Op *op);
bool memref_verify_view(Op *op);
bool memref_verify_metadata(Op *op);
bool memref_verify_distinct(Op *op);
bool memref_verify_atomic(Op *op);
bool memref_verify_generic_atomic(Op *op);
bool memref_verify_atomic_yield(Op *op);
bool memref_verify_dma_start(Op *op);
bool memref_verify_dma_wait(Op *op);
