#include "dialects/arith/arith.h"
#include "dialects/scf/hooks.h"

// With any other step the counter might wrap and never stop.
static bool for_is_speculatable(Op *op) {
  int64_t step;
  return match_constant_int(operand(op, FOR_STEP), &step) && step == 1;
}

DIALECT(scf, "Structured control flow: loops and conditionals that hold regions.", .materialize = arith_materialize);

#define SYNTAX(name) .parse = scf_parse_##name, .print = scf_print_##name
#define STRUCTURED (RECURSIVE_EFFECTS | SINGLE_BLOCK)
#define BOUNDS "lowers*: index, uppers*: index, steps*: index, "

OP(scf, for, "A counted loop that carries values from one iteration to the next.",
   .signature = "lower: signless|index, upper: =lower, step: =lower, inits*: any -> finals*: any; unsignedCmp?: unit; body!",
   SYNTAX(for), .traits = STRUCTURED | ALLOCATION_SCOPE, .terminator = &scf_yield, .verify = scf_verify_for,
   .verify_regions = scf_verify_for_body, .is_speculatable = for_is_speculatable);
OP(scf, if, "Runs one of two regions.", .signature = "condition: i1 -> values*: any; ; then!, else", SYNTAX(if),
   .traits = STRUCTURED | SPECULATABLE | NO_REGION_ARGUMENTS, .terminator = &scf_yield, .verify = scf_verify_if,
   .verify_regions = scf_verify_yields);
OP(scf, while, "A general loop: the first region decides whether the second runs.",
   .signature = "inits*: any -> finals*: any; ; before!, after!", SYNTAX(while), .traits = STRUCTURED,
   .verify = scf_verify_while);
OP(scf, index_switch, "Runs the region for an index's value, or a default.",
   .signature = "index: index -> values*: any; cases: i64s; default!, regions*!", SYNTAX(index_switch),
   .traits = STRUCTURED | NO_REGION_ARGUMENTS, .terminator = &scf_yield, .verify = scf_verify_index_switch);
OP(scf, execute_region, "Runs a region, which may have many blocks, once.",
   .signature = "-> values*: any; no_inline?: unit; body",
   .format = "%arrow(values){{ no_inline$no_inline}} $body%attrs", .traits = RECURSIVE_EFFECTS | NO_REGION_ARGUMENTS,
   .verify = scf_verify_execute_region, .verify_regions = scf_verify_yields);
OP(scf, parallel, "Nested loops whose iterations may run in any order, with reductions.",
   .signature = BOUNDS "inits*: any -> finals*: any; ; body!", SYNTAX(parallel),
   .traits = STRUCTURED | ALLOCATION_SCOPE, .terminator = &scf_reduce, .verify = scf_verify_parallel);
OP(scf, forall, "Nested loops whose iterations are threads that write parts of shared tensors.",
   .signature = BOUNDS "inits*: tensor&ranked -> finals*: any; staticLowerBound: i64s, staticUpperBound: i64s, "
                       "staticStep: i64s, mapping?: array; body!",
   SYNTAX(forall), .traits = STRUCTURED | ALLOCATION_SCOPE, .terminator = &scf_forall__in_parallel,
   .verify = scf_verify_forall);

OP(scf, yield, "Ends a region and hands values to its op.", .signature = "values*: any",
   .format = "%attrs{{ $values : %type(values)}}", .traits = PURE | TERMINATOR | RETURN_LIKE,
   .parents = "scf.for|scf.if|scf.while|scf.index_switch|scf.execute_region");
OP(scf, condition, "Continues a while loop with these values, or leaves it with them.",
   .signature = "condition: i1, values*: any", .format = "($condition)%attrs{{ $values : %type(values)}}",
   .traits = PURE | TERMINATOR, .parents = "scf.while");
OP(scf, reduce, "Ends a parallel loop's body, with a region for each reduction.",
   .signature = "values*: any; ; reductions*!", .format = "{{($values : %type(values))}} $reductions%attrs",
   .traits = RECURSIVE_EFFECTS | TERMINATOR, .parents = "scf.parallel", .verify_regions = scf_verify_reduce);
OP(scf, reduce__return, "Gives the result of one reduction step.", .signature = "value: any",
   .format = " $value%attrs : %type(value)", .traits = PURE | TERMINATOR, .parents = "scf.reduce",
   .verify = scf_verify_reduce_return);
OP(scf, forall__in_parallel, "Ends a forall's body with the writes to its shared tensors.", .signature = "; ; body!",
   .format = " $body%attrs", .traits = PURE | TERMINATOR | NO_TERMINATOR | SINGLE_BLOCK | GRAPH_REGIONS,
   .parents = "scf.forall", .verify = scf_verify_in_parallel);
