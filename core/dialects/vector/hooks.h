// The hooks of vector's op table.
#pragma once

#include "dialects/vector/vector.h"
#include "syntax/format.h"

bool vector_parse_contract(Parser *p, OpState *state);
void vector_print_contract(Printer *p, Op *op);
void vector_print_outerproduct(Printer *p, Op *op);
bool vector_parse_outerproduct(Parser *p, OpState *state);
bool vector_parse_transfer(Parser *p, OpState *state);
void vector_print_transfer(Printer *p, Op *op);
bool vector_parse_mask(Parser *p, OpState *state);
void vector_print_mask(Printer *p, Op *op);

bool vector_infer_shuffle(Context *ctx, OpState *state);
bool vector_infer_to_elements(Context *ctx, OpState *state);

// In checks.c.
bool vector_verify_contract(Op *op);
bool vector_verify_reduction(Op *op);
bool vector_verify_multi_reduction(Op *op);
bool vector_verify_outerproduct(Op *op);
bool vector_verify_scan(Op *op);
bool vector_verify_broadcast(Op *op);
bool vector_verify_shuffle(Op *op);
bool vector_verify_interleaving(Op *op);
bool vector_verify_extract(Op *op);
bool vector_verify_insert(Op *op);
bool vector_verify_elements(Op *op);
bool vector_verify_scalable_part(Op *op);
bool vector_verify_extract_slice(Op *op);
bool vector_verify_insert_slice(Op *op);
bool vector_verify_shape_cast(Op *op);
bool vector_verify_bitcast(Op *op);
bool vector_verify_transpose(Op *op);
bool vector_verify_print(Op *op);

// In memory_checks.c.
bool vector_verify_transfer(Op *op);
bool vector_verify_plain_access(Op *op);
bool vector_verify_masked_access(Op *op);
bool vector_verify_type_cast(Op *op);
bool vector_verify_constant_mask(Op *op);
bool vector_verify_create_mask(Op *op);
bool vector_verify_mask(Op *op);
