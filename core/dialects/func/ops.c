#include "dialects/func/func.h"
#include "ir/fold.h"
#include "ir/symbol.h"
#include "ir/verifier.h"

static bool verify_attribute_list(Op *op, const char *name, const char *noun, uint32_t count) {
  Attr list = op_prop(op, name);
  if (list && list->count != count)
    return op_error(op, "expects %d %s attribute dictionaries, but got %d", count, noun, list->count);
  for (uint32_t i = 0; list && i < count; i++)
    for (uint32_t j = 0; j < list->items[i]->count; j += 2)
      if (str_find(term_text(list->items[i]->items[j]), str(".")) < 0)
        return op_error(op, "%ss may only have dialect attributes", noun);
  return true;
}

static bool verify_function(Op *op) {
  Type type = func_type(op);
  const Block *entry = op_body(op, 0);
  if (!entry && str_is(symbol_visibility(op), "public"))
    return op_error(op, "symbol declaration cannot have public visibility");
  return verify_attribute_list(op, "arg_attrs", "argument", function_inputs(type).count) &&
         verify_attribute_list(op, "res_attrs", "result", function_results(type).count) &&
         (!entry || verify_same_types(op, types_of(op_context(op), entry->arguments), "entry block arguments",
                                      function_inputs(type), "inputs of the function's signature"));
}

static bool verify_return(Op *op) {
  return verify_same_types(op, op_operand_types(op), "operands", function_results(func_type(op_parent(op))),
                           "results of the enclosing function");
}

static bool verify_call_type(Op *op, Type callee, uint32_t first_argument) {
  Terms operands = op_operand_types(op);
  return verify_same_types(op, SLICE(operands, first_argument, operands.count - first_argument), "operands",
                           function_inputs(callee), "inputs of the callee") &&
         verify_same_types(op, op_result_types(op), "results", function_results(callee), "results of the callee");
}

static const Op *referenced_function(Op *op) {
  const Op *function = lookup_symbol(op, op->props[0]);
  if (op_is(function, &func_func)) return function;
  op_error(op, "'%S' does not reference a valid function", term_text(op->props[0]->items[0]));
  return NULL;
}

static bool verify_callee(Op *op) {
  const Op *callee = referenced_function(op);
  return callee && verify_call_type(op, func_type(callee), 0);
}

static bool verify_indirect_call(Op *op) { return verify_call_type(op, operand_type(op, 0), 1); }

static bool verify_reference(Op *op) {
  const Op *function = referenced_function(op);
  return function &&
         (func_type(function) == result_type(op, 0) || op_error(op, "reference to function with mismatched type"));
}

static bool parse_indirect_call(Parser *p, OpState *state) {
  Operand callee;
  Operands arguments = {0};
  Type type;
  if (!parse_operand(p, &callee) || !expect(p, "(") || !parse_operands(p, &arguments) || !expect(p, ")") ||
      !parse_optional_attrs(p, state) || !expect(p, ":") || !parse_function_type(p, &type))
    return false;
  state->types = function_results(type);
  return resolve_operand(p, state, callee, type) && resolve_operands(p, state, arguments, function_inputs(type));
}

static Op *materialize(Rewriter *rw, Attr value, Type type) {
  if (value->kind != ATTR_SYMBOL || type->kind != TYPE_FUNCTION) return NULL;
  return BUILD(rw, &func_constant, .types = TERMS(type), .attrs = ATTRS(NAMED("value", value)));
}

DIALECT(func, "Functions and calls.", .materialize = materialize);

#define CALL_ATTRIBUTES "arg_attrs?: array<dictionary>, res_attrs?: array<dictionary>"

OP(func, func, "Defines or declares a function.",
   .signature = "; sym_name: name, function_type: type<function>, sym_visibility?: string, " CALL_ATTRIBUTES
                ", no_inline?: unit; body",
   .parse = parse_function, .print = print_function, .default_dialect = "func",
   .traits = ISOLATED | SYMBOL | AFFINE_SCOPE | ALLOCATION_SCOPE, .verify = verify_function);
OP(func, return, "Returns from a function.", .signature = "values*: any",
   .format = "%attrs{{ $values : %type(values)}}", .traits = PURE | TERMINATOR | RETURN_LIKE, .parents = "func.func",
   .verify = verify_return);
OP(func, call, "Calls a function by name.",
   .signature = "arguments*: any -> outputs*: any; callee: symbol, " CALL_ATTRIBUTES ", no_inline?: unit",
   .format = " $callee($arguments)%attrs : %functional", .verify_symbols = verify_callee);
OP(func, call_indirect, "Calls a function value.",
   .signature = "callee: function, arguments*: any -> outputs*: any; " CALL_ATTRIBUTES,
   .format = " $callee($arguments)%attrs : %type(callee)", .parse = parse_indirect_call,
   .verify = verify_indirect_call);
OP(func, constant, "A function as a value.", .signature = "-> result: any; value: symbol",
   .format = "%attrs $value : %type(result)", .traits = PURE | CONSTANT, .result_name = "f",
   .verify_symbols = verify_reference);

PATTERN(call_known_function, "An indirect call of a known function becomes a direct call.", func_call_indirect) {
  Attr callee = constant_of(operand(op, 0));
  if (!term_is(callee, ATTR_SYMBOL)) return false;
  return rw_replace_op(rw, op,
                       BUILD(rw, &func_call, .operands = op_group(op, "arguments"), .types = op_result_types(op),
                             .attrs = ATTRS(NAMED("callee", callee))));
}
