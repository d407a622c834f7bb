// The hooks of affine's op table.
#pragma once

#include "dialects/affine/affine.h"
#include "syntax/format.h"

extern const DirectiveDef affine_directives[];
bool affine_parse_for(Parser *p, OpState *state);
void affine_print_for(Printer *p, Op *op);
bool affine_parse_if(Parser *p, OpState *state);
void affine_print_if(Printer *p, Op *op);
bool affine_parse_parallel(Parser *p, OpState *state);
void affine_print_parallel(Printer *p, Op *op);
bool affine_parse_dma(Parser *p, OpState *state);
void affine_print_dma(Printer *p, Op *op);

bool affine_verify_apply(Op *op);
bool affine_verify_extremum(Op *op);
bool affine_verify_for(Op *op);
bool affine_verify_if(Op *op);
bool affine_verify_parallel(Op *op);
bool affine_verify_yield(Op *op);
bool affine_verify_access(Op *op);
bool affine_verify_dma(Op *op);
bool affine_verify_delinearize(Op *op);
bool affine_verify_linearize(Op *op);
