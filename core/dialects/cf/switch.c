// cf.switch, whose cases each pass their own operands.
#include "dialects/cf/cf.h"
#include "syntax/format.h"

Terms switch_cases(const Op *op) {
  Terms cases = {0};
  Attr values = op_prop(op, "case_values");
  for (uint32_t i = 0; i + 1 < op->successor_count; i++)
    PUSH(op_context(op), cases, element_attr(op_context(op), values->type->type, dense_element(values, i)));
  return cases;
}

uint32_t switch_successor(const Op *op, Attr value) {
  Attr values = op_prop(op, "case_values");
  for (uint32_t i = 1; i < op->successor_count; i++)
    if (bytes_equal(dense_element(values, i - 1), value->data, value->size)) return i;
  return 0;
}

// `counts` has the number of operands for each target, the default first.
static void set_cases(OpState *state, Terms cases, Ints counts) {
  Context *ctx = state->info->ctx;
  state_set_segments(state, INTS(1, counts.items[0], state->operands.count - 1 - counts.items[0]));
  state_set_prop(state, "case_operand_segments", ints_attr(ctx, int_type(ctx, 32), SLICE(counts, 1, cases.count)));
  if (!cases.count) return;
  Text bytes = {.memory = &ctx->memory};
  for (uint32_t i = 0; i < cases.count; i++) text_str(&bytes, term_text(cases.items[i]));
  state_set_prop(state, "case_values",
                 dense_attr(ctx, vector_type(ctx, INTS(cases.count), cases.items[0]->type, 0), bytes.data));
  text_free(&bytes);
}

Op *build_switch(Rewriter *rw, Value *flag, Terms cases, Targets targets) {
  Context *ctx = rw->ctx;
  OpState state = op_state(op_info(ctx, &cf_switch, false), rw->location);
  Ints counts = {0};
  PUSH(ctx, state.operands, flag);
  for (uint32_t i = 0; i < targets.count; i++) {
    PUSH(ctx, state.successors, targets.items[i].block);
    PUSH_ALL(ctx, state.operands, targets.items[i].operands);
    PUSH(ctx, counts, targets.items[i].operands.count);
  }
  set_cases(&state, cases, counts);
  return build_state(rw, &state);
}

static bool parse_target(Parser *p, OpState *state, Ints *counts) {
  Block *block;
  Operands operands = {0};
  Terms types = {0};
  if (!expect(p, ":") || !parse_successor_with_operands(p, &block, &operands, &types)) return false;
  PUSH(p->ctx, state->successors, block);
  PUSH(p->ctx, *counts, operands.count);
  return resolve_operands(p, state, operands, types);
}

static bool parse_switch(Parser *p, OpState *state) {
  Operand flag;
  Type type;
  Terms cases = {0};
  Ints counts = {0};
  if (!parse_operand(p, &flag) || !parse_colon_type(p, &type) || !resolve_operand(p, state, flag, type)) return false;
  if (!is_integer(type)) return parse_error(p, flag.at, "expected an integer flag, but got '%T'", type);
  if (!expect(p, ",") || !expect(p, "[") || !expect(p, "default") || !parse_target(p, state, &counts)) return false;
  while (take(p, ",")) {
    Attr value;
    if (!at_number(p)) return expected(p, "integer value");
    if (!parse_attr_of_type(p, type, &value) || !parse_target(p, state, &counts)) return false;
    PUSH(p->ctx, cases, value);
  }
  set_cases(state, cases, counts);
  return expect(p, "]") && parse_optional_attrs(p, state);
}

static void print_switch(Printer *p, Op *op) {
  Terms cases = switch_cases(op);
  Type type = operand_type(op, 0);
  Ints counts = term_ints(op_prop(op, "case_operand_segments"));
  Span span = op_span(op, "defaultOperands");
  print(p, " %V : %T, [", operand(op, 0), type);
  for (uint32_t i = 0; i < op->successor_count; i++) {
    print_text(p, i ? "," : "");
    print_newline(p);
    print_text(p, i ? "  " : "  default");
    if (i && type_width(type) > 64) print_attr_without_type(p, cases.items[i - 1]);
    else if (i) text_uint(&p->out, zero_extend(attr_int(cases.items[i - 1]), type_width(type)));
    if (i) span = (Span){span.start + span.count, (uint32_t)counts.items[i - 1]};
    print_text(p, ": ");
    print_successor_with_operands(p, op->successors[i].block, op_operands_in(op, span));
  }
  if (cases.count) print_newline(p);
  print_text(p, "]");
  print_attrs(p, op, "case_values case_operand_segments operandSegmentSizes");
}

static bool verify_switch(Op *op) {
  Attr values = op_prop(op, "case_values");
  Ints counts = term_ints(op_prop(op, "case_operand_segments"));
  int64_t cases = values ? element_count(values->type) : 0, total = 0;
  if (values && values->type->type != operand_type(op, 0))
    return op_error(op, "'flag' type ('%T') should match case value type ('%T')", operand_type(op, 0),
                    values->type->type);
  if (cases != op->successor_count - 1)
    return op_error(op, "number of case values (%D) should match number of case destinations (%d)", cases,
                    op->successor_count - 1);
  for (uint32_t i = 0; i < counts.count; i++) total += counts.items[i] < 0 ? INT32_MAX : counts.items[i];
  return (counts.count == cases && total == op_span(op, "caseOperands").count) ||
         op_error(op, "'case_operand_segments' does not share out the case operands among the cases");
}

static Span target_operands(Op *op, uint32_t successor) {
  Span span = op_span(op, "defaultOperands");
  if (!op_span(op, "caseOperands").count && successor) return (Span){op->operand_count, 0};
  Ints counts = term_ints(op_prop(op, "case_operand_segments"));
  for (uint32_t i = 0; i < successor; i++) span = (Span){span.start + span.count, (uint32_t)counts.items[i]};
  return span;
}

static void set_target_operands(Op *op, uint32_t successor, Values operands) {
  Context *ctx = op_context(op);
  if (!successor) {
    op_set_group(op, "defaultOperands", operands);
    return;
  }
  Span span = target_operands(op, successor);
  uint32_t first = op_span(op, "caseOperands").start, end = span.start + span.count;
  Values all = op_operands_in(op, (Span){first, span.start - first});
  PUSH_ALL(ctx, all, operands);
  PUSH_ALL(ctx, all, op_operands_in(op, (Span){end, op->operand_count - end}));
  Ints counts = {0};
  PUSH_ALL(ctx, counts, term_ints(op_prop(op, "case_operand_segments")));
  counts.items[successor - 1] = operands.count;
  op_set_group(op, "caseOperands", all);
  op_set_attr(op, "case_operand_segments", ints_attr(ctx, int_type(ctx, 32), counts));
}

OP(cf, switch, "Jumps to the block for an integer's value, or to a default.",
   .signature = "flag: integer, defaultOperands*: any, caseOperands*: any; case_values?: dense<shaped<integer>>, "
                "case_operand_segments: i32s; ^defaultDest, ^caseDests*",
   .parse = parse_switch, .print = print_switch, .traits = PURE | TERMINATOR, .verify = verify_switch,
   .successor_operands = target_operands, .set_successor_operands = set_target_operands);
