#include "dialects/affine/hooks.h"
#include "dialects/arith/arith.h"
#include "index/memref.h"

DIALECT(affine, "Loops, conditions and memory accesses whose indices are affine expressions.",
        .directives = affine_directives, .uses = &memref_dialect, .materialize = arith_materialize);

// With a larger step the counter could overflow and never reach the bound.
static bool has_fixed_end(Op *op) { return attr_int(op_prop(op, "step")) == 1; }

#define OF_MAP(check)                                                                                                  \
  .signature = "indices*: index -> result: index; map: map", .format = " %applied(indices, map)%attrs",                \
  .traits = PURE | LANEWISE, .verify = (check)
#define ACCESS "memref: memref, indices*: index"
#define SUBSCRIPTED "$memref[%subscripts(indices, map)]"
#define STRUCTURED .terminator = &affine_yield, .traits = RECURSIVE_EFFECTS | SINGLE_BLOCK

OP(affine, apply, "The value of an affine expression.", OF_MAP(affine_verify_apply));
OP(affine, min, "The smallest of several affine expressions.", OF_MAP(affine_verify_extremum));
OP(affine, max, "The largest of several affine expressions.", OF_MAP(affine_verify_extremum));

OP(affine, for, "A counted loop with affine bounds, which may carry values.",
   .signature = "lower*: index, upper*: index, inits*: any -> outputs*: any; "
                "lowerBoundMap: map, upperBoundMap: map, step: index; body!",
   .parse = affine_parse_for, .print = affine_print_for, STRUCTURED | ALLOCATION_SCOPE,
   .is_speculatable = has_fixed_end, .verify_regions = affine_verify_for);
OP(affine, if, "Runs one of two regions, by whether its operands lie in an integer set.",
   .signature = "indices*: index -> outputs*: any; condition: set; then!, else", .parse = affine_parse_if,
   .print = affine_print_if, STRUCTURED | SPECULATABLE | NO_REGION_ARGUMENTS, .verify = affine_verify_if);
OP(affine, parallel, "A loop nest whose iterations may run in any order, and may be reduced.",
   .signature = "indices*: index -> outputs*: any; reductions: array<#memref.atomic_kind>, lowerBoundsMap: map, "
                "lowerBoundsGroups: dense<shaped<i32>>, upperBoundsMap: map, upperBoundsGroups: dense<shaped<i32>>, "
                "steps: array<i64>; body!",
   .parse = affine_parse_parallel, .print = affine_print_parallel, STRUCTURED | SPECULATABLE | ALLOCATION_SCOPE,
   .verify = affine_verify_parallel);
OP(affine, yield, "Ends the body of an affine loop or condition.", .signature = "values*: any",
   .format = "%attrs{{ $values : %type(values)}}", .traits = PURE | TERMINATOR | RETURN_LIKE,
   .parents = "affine.for|affine.if|affine.parallel", .verify = affine_verify_yield);

OP(affine, load, "Reads the element at affine indices.", .signature = ACCESS " -> result: element(memref); map: map",
   .format = " " SUBSCRIPTED "%attrs : %type(memref)", .traits = READS, .verify = affine_verify_access);
OP(affine, store, "Writes the element at affine indices.", .signature = "value: element(memref), " ACCESS "; map: map",
   .format = " $value, " SUBSCRIPTED "%attrs : %type(memref)", .traits = WRITES, .verify = affine_verify_access);
OP(affine, vector_load, "Reads a vector that starts at affine indices.",
   .signature = ACCESS " -> result: vector&rank1to; map: map",
   .format = " " SUBSCRIPTED "%attrs : %type(memref), %type(result)", .traits = READS, .verify = affine_verify_access);
OP(affine, vector_store, "Writes a vector that starts at affine indices.",
   .signature = "value: vector&rank1to, " ACCESS "; map: map",
   .format = " $value, " SUBSCRIPTED "%attrs : %type(memref), %type(value)", .traits = WRITES,
   .verify = affine_verify_access);
OP(affine, prefetch, "Hints that an element will soon be read or written.",
   .signature = ACCESS "; isWrite: bool, localityHint: i32&locality, isDataCache: bool, map: map",
   .format = " " SUBSCRIPTED ", %flag(isWrite), locality<$localityHint>, %flag(isDataCache)%attrs : "
             "%type(memref)",
   .verify = affine_verify_access);

#define DMA                                                                                                            \
  .signature = "inputs*: any", .parse = affine_parse_dma, .print = affine_print_dma, .verify = affine_verify_dma
OP(affine, dma_start, "Starts to copy elements from one memref to another.", DMA);
OP(affine, dma_wait, "Waits for the copy that a tag stands for.", DMA);

OP(affine, delinearize_index, "Splits an index into its digits in a mixed radix.",
   .signature = "linear: index, dynamic_basis*: index -> digits*: index; static_basis: i64s",
   .format = " $linear into (%mixed(dynamic_basis, static_basis))%attrs : %type(digits)", .traits = PURE | LANEWISE,
   .verify = affine_verify_delinearize);
OP(affine, linearize_index, "Joins the digits of a mixed radix into one index.",
   .signature = "digits*: index, dynamic_basis*: index -> linear: index; static_basis: i64s, "
                "disjoint: unit|bool = false",
   .format = "%disjoint(disjoint) [$digits] by (%mixed(dynamic_basis, static_basis))%attrs : %type(linear)",
   .traits = PURE | LANEWISE, .verify = affine_verify_linearize);
