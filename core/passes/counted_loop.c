#include "passes/counted_loop.h"
#include "dialects/stablehlo/stablehlo.h"
#include "index/func.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/symbol.h"

enum { DEEPEST_CALL = 8, LONGEST_TRACE = 256 };

// The calls that led to a value inside a function, innermost first.
typedef struct Frame {
  const Op *call;
  const struct Frame *caller;
  uint32_t depth;
} Frame;

typedef struct {
  Value *value;
  const Frame *frame;
} Traced;

static const Block *callee_body(Op *call) {
  const Op *callee = lookup_symbol(call, call->props[0]);
  const Block *body = op_is(callee, &func_func) ? op_body(callee, 0) : NULL;
  return body && !body->next && op_is(body->last, &func_return) ? body : NULL;
}

// Follows a value into and out of calls, and through ops that change nothing, to where it is computed.
static Traced trace(Traced at) {
  for (uint32_t steps = 0; steps < LONGEST_TRACE; steps++) {
    Op *op = defining_op(at.value);
    const Block *body = op_is(op, &func_call) && (!at.frame || at.frame->depth < DEEPEST_CALL) ? callee_body(op) : NULL;
    if (!op && at.frame) {
      at = (Traced){operand(at.frame->call, at.value->index), at.frame->caller};
    } else if (body) {
      Frame *frame = TEMP(op_context(op), Frame, 1);
      *frame = (Frame){op, at.frame, at.frame ? at.frame->depth + 1 : 0};
      at = (Traced){operand(body->last, at.value->index), frame};
    } else if ((op_is(op, &stablehlo_convert) || op_is(op, &stablehlo_reshape)) &&
               operand_type(op, 0) == at.value->type) {
      at.value = operand(op, 0);
    } else {
      break;
    }
  }
  return at;
}

static Traced trace_operand(Traced at, uint32_t index) {
  return trace((Traced){operand(at.value->op, index), at.frame});
}

static bool is_argument_of(Traced at, const Block *block) {
  return !at.frame && at.value->is_argument && at.value->block == block;
}

static Traced next_value(const Op *loop, uint32_t index) {
  return trace((Traced){operand(op_body(loop, 1)->last, index)});
}

// A value that is the same in every iteration: a constant, or one from outside. Otherwise its `value` is null.
static Traced invariant(const Op *loop, Traced at) {
  if (is_argument_of(at, op_body(loop, 0)) || is_argument_of(at, op_body(loop, 1))) {
    Traced next = next_value(loop, at.value->index);
    bool is_kept = is_argument_of(next, op_body(loop, 1)) && next.value->index == at.value->index;
    return (Traced){is_kept ? operand(loop, at.value->index) : NULL};
  }
  return constant_of(at.value) || (!at.frame && !is_defined_inside(at.value, loop)) ? at : (Traced){0};
}

static bool match_number(Traced at, int64_t *number) { return at.value && match_constant_int(trace(at).value, number); }

// The budget ends the search through recursive or very large callees.
static bool has_no_effect(const Block *block, uint32_t *budget) {
  FOR_EACH_OP (op, block) {
    if (!*budget) return false;
    --*budget;
    const Block *body = op_is(op, &func_call) ? callee_body(op) : NULL;
    if (body ? !has_no_effect(body, budget) : op_effects(op) != 0) return false;
  }
  return true;
}

static bool match_step(const Op *loop, CountedLoop *counted) {
  Traced sum = next_value(loop, counted->counter);
  for (uint32_t side = 0; side < 2 && defined_by(sum.value, &stablehlo_add); side++) {
    Traced counter = trace_operand(sum, side);
    if (is_argument_of(counter, op_body(loop, 1)) && counter.value->index == counted->counter)
      return match_number(invariant(loop, trace_operand(sum, 1 - side)), &counted->step) && counted->step > 0;
  }
  return false;
}

// How far `number` is below the largest value of the type.
static uint64_t headroom(Type element, int64_t number) {
  return zero_extend(UINT64_MAX, type_width(element) - !is_unsigned(element)) - (uint64_t)number;
}

// The last value inside the loop, plus the step, must still fit.
static bool cannot_wrap(const Op *loop, Type element, const CountedLoop *counted) {
  uint64_t overshoot = (uint64_t)counted->step - 1;
  if (counted->limit) return overshoot == 0;
  int64_t start;
  if (match_number((Traced){operand(loop, counted->counter)}, &start)) {
    if (headroom(element, start) <= headroom(element, counted->fixed_limit)) return true;
    overshoot -= ((uint64_t)counted->fixed_limit - (uint64_t)start - 1) % (uint64_t)counted->step;
  }
  return overshoot <= headroom(element, counted->fixed_limit);
}

bool match_counted_loop(Op *loop, CountedLoop *counted) {
  const Block *condition = op_body(loop, 0);
  Traced test = trace((Traced){operand(condition->last, 0)});
  const Op *compare = defined_by(test.value, &stablehlo_compare);
  uint32_t budget = LONGEST_TRACE;
  if (!compare || hlo_direction(compare) <= HLO_NE || !has_no_effect(condition, &budget)) return false;
  HloDirection direction = hlo_direction(compare);
  uint32_t side = direction == HLO_GT || direction == HLO_GE;
  Traced counter = trace_operand(test, side), limit = invariant(loop, trace_operand(test, 1 - side));
  if (!is_argument_of(counter, condition) || !limit.value) return false;
  *counted = (CountedLoop){.counter = counter.value->index};
  Type type = counter.value->type, element = element_type(type);
  if (!is_ranked(type) || type_rank(type) || !is_integer(element) || type_width(element) < 2 ||
      type_width(element) > 64 || operand_type(loop, counted->counter) != type || limit.value->type != type ||
      hlo_comparison_type(compare) == (is_unsigned(element) ? HLO_SIGNED : HLO_UNSIGNED) || !match_step(loop, counted))
    return false;
  if (!match_number(limit, &counted->fixed_limit)) {
    if (limit.frame || is_defined_inside(limit.value, loop)) return false;
    counted->limit = limit.value;
  }
  if (direction == HLO_LE || direction == HLO_GE) {
    if (counted->limit || !headroom(element, counted->fixed_limit)) return false;
    counted->fixed_limit = (int64_t)((uint64_t)counted->fixed_limit + 1);
  }
  return cannot_wrap(loop, element, counted);
}
