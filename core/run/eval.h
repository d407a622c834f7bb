// All that an EVAL needs. An op with a `.kernel` or the CONSTANT trait needs no EVAL.
//
//   EVAL(tensor_insert, tensor_insert) {
//     Ints indices;
//     Datum *target = writable_input(in, 1);
//     return input_ints(in, op_span(step->op, "indices"), &indices) &&
//            store_element(in, target, indices, input(in, 0)) && set_result(in, 0, target);
//   }
//
// The op has verified, and each operand has the element type, rank and static sizes of its type. Dynamic sizes are the
// evaluator's to check. TEMP memory and temporary datums are released when it returns.
#pragma once

#include "kernels/kernel.h"
#include "run/regions.h"
#include "run/views.h"

// One op of a compiled function.
struct Step {
  Op *op;
  void *prepared; // null at first; for the EVAL to keep what it works out from the op, in NEW memory, with no datums
};

Context *run_context(Interpreter *in);

// Operands. They are not to be written, unless they are memrefs.
Datum *input(Interpreter *in, uint32_t index);
// By its name in the signature; null if it is absent.
Datum *input_named(Interpreter *in, const char *name);
// In TEMP memory.
Datums inputs_in(Interpreter *in, Span span);
Datums all_inputs(Interpreter *in);
// Scalar operands as indices, sizes or conditions; see read_int_value.
MUST_USE bool input_int(Interpreter *in, uint32_t index, int64_t *value);
MUST_USE bool input_ints(Interpreter *in, Span span, Ints *values);
// `fixed`, with each DYNAMIC replaced by the next operand of `span`: a shape, or mixed offsets, sizes or strides.
MUST_USE bool input_mixed(Interpreter *in, Ints fixed, Span span, Ints *values);
// A dense array with an operand's contents, to change and give as a result: the operand itself if nothing else can see
// it any more, else a copy. A memref is given as it is. Call it before making views of the operand.
Datum *writable_input(Interpreter *in, uint32_t index);

// Every result must be set. A shape that contradicts the result's type is undefined behaviour, reported here.
MUST_USE bool set_result(Interpreter *in, uint32_t index, Datum *value);
MUST_USE bool set_results(Interpreter *in, Datums values);

// For a branch: the successor to go to. Its operands are handed on afterwards.
void take_successor(Interpreter *in, uint32_t index);

// Each stops the run with an error at the current op, and gives false. Formats are those of ir/diagnostic.h.
COLD bool undefined_behaviour(Interpreter *in, const char *format, ...); // "divides by zero"
COLD bool unsupported(Interpreter *in, const char *format, ...);         // "cannot be run: " is put in front
COLD bool assertion_failed(Interpreter *in, const char *format, ...);
// Each op costs one step. Charge for loops whose length memory does not bound. False past the budget.
MUST_USE bool spend_steps(Interpreter *in, uint64_t steps);

// Evaluates an op by its kernel on any arrays of its element types: the current op, or one from sole_kernel_op.
// Operands of rank 0 and dimensions of size 1 broadcast. Gives the first result.
Datum *apply_op(Interpreter *in, Op *op, Datums operands);
// The same for a kernel with no flags, giving elements of type `element`.
Datum *apply_kernel(Interpreter *in, uint32_t kernel, Type element, Datums operands);
// The same with flags. The spec's operand types are filled in.
Datum *apply_kernel_spec(Interpreter *in, KernelSpec spec, Datums operands);
// What an op with a kernel and no EVAL does, for an EVAL that handles only some cases itself.
MUST_USE bool evaluate_kernel_op(Interpreter *in, Step *step);

// A long loop releases its temporaries and TEMP memory as it goes: open a scope, and close it after each round.
typedef struct {
  uint32_t temporaries;
  Arena scratch;
} Temporaries;
Temporaries open_temporaries(Interpreter *in);
void close_temporaries(Interpreter *in, Temporaries scope);

// State that lasts for the run, by the string that names it. Null until it is set.
Datum *get_global(Interpreter *in, Attr name);
MUST_USE bool set_global(Interpreter *in, Attr name, Datum *value);
// The same for the contents of a global that an op defines, which a check compares after the run.
Datum *get_variable(Interpreter *in, const Op *definition);
MUST_USE bool set_variable(Interpreter *in, const Op *definition, Datum *value);

// What the program has printed, to add to.
Text *printed_text(Interpreter *in);
// Prints one stored integer, float or complex number as mlir-runner's vector.print does. Poison is undefined behaviour
// to print, which the caller checks.
void print_element(Interpreter *in, Type element, const void *stored);
