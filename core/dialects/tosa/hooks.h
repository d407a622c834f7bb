// The functions that TOSA's op table names.
#pragma once

#include "dialects/tosa/shapes.h"
#include "syntax/format.h"

// An op's `data`. Either may be null.
typedef struct {
  bool (*shapes)(ShapeQuery *query);
  bool (*check)(Op *op); // all that is not about sizes
} TosaRules;

// build.c
Op *tosa_materialize(Rewriter *rw, Attr value, Type type);

// syntax.c
extern const DirectiveDef tosa_directives[];
bool tosa_parse_if(Parser *p, OpState *state);
void tosa_print_if(Printer *p, Op *op);
bool tosa_parse_while(Parser *p, OpState *state);
bool tosa_while_prints_generic(Op *op);
void tosa_print_while(Printer *p, Op *op);

// checks.c
bool tosa_verify(Op *op);
bool tosa_check_argmax(Op *op), tosa_check_average(Op *op), tosa_check_pool(Op *op), tosa_check_convolution(Op *op),
    tosa_check_matmul(Op *op), tosa_check_scaled_matmul(Op *op), tosa_check_clamp(Op *op), tosa_check_mul(Op *op),
    tosa_check_negate(Op *op), tosa_check_select(Op *op), tosa_check_compare(Op *op), tosa_check_moved(Op *op),
    tosa_check_rescale(Op *op), tosa_check_const(Op *op), tosa_check_if(Op *op), tosa_check_while(Op *op),
    tosa_check_access(Op *op), tosa_check_variable(Op *op);

// shapes_layout.c
bool tosa_broadcast_shapes(ShapeQuery *q), tosa_same_shape(ShapeQuery *q), tosa_unchecked_shape(ShapeQuery *q),
    tosa_reduce_shapes(ShapeQuery *q), tosa_concat_shapes(ShapeQuery *q), tosa_pad_shapes(ShapeQuery *q),
    tosa_reshape_shapes(ShapeQuery *q), tosa_reverse_shapes(ShapeQuery *q), tosa_slice_shapes(ShapeQuery *q),
    tosa_tile_shapes(ShapeQuery *q), tosa_transpose_shapes(ShapeQuery *q), tosa_gather_shapes(ShapeQuery *q),
    tosa_scatter_shapes(ShapeQuery *q), tosa_rescale_shapes(ShapeQuery *q);

// shapes_tensor.c
bool tosa_pool_shapes(ShapeQuery *q), tosa_convolution_shapes(ShapeQuery *q), tosa_matmul_shapes(ShapeQuery *q),
    tosa_scaled_matmul_shapes(ShapeQuery *q), tosa_block_cast_shapes(ShapeQuery *q), tosa_fft_shapes(ShapeQuery *q),
    tosa_resize_shapes(ShapeQuery *q);

// shapes_values.c
bool tosa_const_shape_value(ShapeQuery *q), tosa_dim_value(ShapeQuery *q), tosa_arithmetic_value(ShapeQuery *q),
    tosa_concat_value(ShapeQuery *q), tosa_slice_value(ShapeQuery *q);
