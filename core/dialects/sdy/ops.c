// The part of Shardy that JAX emits.
#include "dialects/sdy/sdy.h"
#include "syntax/format.h"

static bool verify_sharding(Op *op) {
  uint32_t rank = type_rank(operand_type(op, 0)), described = sdy_sharding_rank(op->props[0]);
  return described == rank || op_error(op, "has a sharding of %d dimensions for a tensor of rank %d", described, rank);
}

static bool verify_manual_computation(Op *op) {
  const Block *body = op_body(op, 0);
  return (body->arguments.count == op->operand_count && body->last->operand_count == op->result_count) ||
         op_error(op, "requires its region to take and give as many values as it does");
}

static bool parse_shardings(Parser *p, OpState *state, const Directive *directive) {
  return sdy_parse_shardings(p, &state->props[directive->slots[0]->index]);
}

static void print_shardings(Printer *p, Op *op, const Directive *directive) {
  Str text = term_text(op->props[directive->slots[0]->index]);
  print(p, "%S", (Str){text.data + 1, text.size - 2});
}

// "(%a: type) {...}"
static bool parse_body(Parser *p, OpState *state, const Directive *directive) {
  Parameters parameters = {0};
  return parse_parameters(p, WITH_TYPE, &parameters) &&
         parse_region(p, parsed_region(state, directive->slots[0]), parameters);
}

static void print_body(Printer *p, Op *op, const Directive *directive) {
  print_parameters(p, op_body(op, 0)->arguments);
  print_text(p, " ");
  print_region(p, op->regions, HIDE_ARGUMENTS);
}

static const DirectiveDef directives[] = {
    {"shardings", parse_shardings, print_shardings}, {"body", parse_body, print_body}, {0}};

DIALECT(sdy, "How tensors are spread over a mesh of devices.", .is_partial = true, .directives = directives);

#define SHARDED                                                                                                        \
  .signature = "input: any -> result: =input; sharding: #sdy.sharding",                                                \
  .format = " $input $sharding%attrs : %type(input)", .verify = verify_sharding

OP(sdy, mesh, "Names a mesh of devices.", .signature = "; sym_name: name, mesh: #sdy.mesh",
   .format = " $sym_name = $mesh%attrs", .traits = SYMBOL, .parents = "builtin.module");
OP(sdy, sharding_constraint, "Asks for a sharding of a tensor.", SHARDED);
OP(sdy, reshard, "Moves a tensor to another sharding.", SHARDED, .traits = PURE);
OP(sdy, sharding_group, "Asks that tensors of one group be sharded alike.", .signature = "input: tensor; group_id: i64",
   .format = " $input group_id=$group_id%attrs : %type(input)");
OP(sdy, manual_computation, "Runs a region on each device's own part of the operands.",
   .signature = "tensors*: any -> outputs*: any; in_shardings: #sdy.sharding_per_value, "
                "out_shardings: #sdy.sharding_per_value, manual_axes: #sdy.manual_axes; body!",
   .format = "($tensors) in_shardings=%shardings(in_shardings) out_shardings=%shardings(out_shardings) "
             "manual_axes=$manual_axes %body(body)%attrs : %functional",
   .traits = RECURSIVE_EFFECTS | ISOLATED | SINGLE_BLOCK, .terminator = &sdy_return,
   .verify_regions = verify_manual_computation);
OP(sdy, return, "Ends a region with its results.", .signature = "values*: any",
   .format = "%attrs{{ $values : %type(values)}}", .traits = PURE | TERMINATOR | RETURN_LIKE);
