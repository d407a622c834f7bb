// What other dialects and the passes use of scf.
#pragma once

#include "index/scf.h"
#include "ir/fold.h"

// scf.for: the operands are the bounds, the step, then the initial values. The body's arguments are the counter, then
// the carried values. scf.while: regions 0 and 1 are "before" and "after". scf.index_switch: region 0 is the default.
enum { FOR_LOWER, FOR_UPPER, FOR_STEP, FOR_FIRST_INIT };

// These leave the bodies empty, for the caller to fill and end with a terminator, and the rewriter where it was.
Op *build_for(Rewriter *rw, Value *lower, Value *upper, Value *step, Values inits);
Op *build_if(Rewriter *rw, Value *condition, Terms types, bool has_else);
Op *build_while(Rewriter *rw, Values inits, Terms types);
Op *build_index_switch(Rewriter *rw, Value *index, Ints cases, Terms types);
// The terminator is an scf.reduce.
Op *build_parallel(Rewriter *rw, Values lowers, Values uppers, Values steps, Values inits);
Op *build_yield(Rewriter *rw, Values values);

static inline uint32_t index_switch_region(const Op *op, int64_t index) {
  Ints cases = term_ints(op->props[0]);
  while (cases.count && cases.items[cases.count - 1] != index) cases.count--;
  return cases.count;
}

// The bounds and steps of an scf.forall or scf.parallel: each a value or, for a forall, an index attribute.
typedef struct {
  FoldedList lowers, uppers, steps;
} LoopBounds;
LoopBounds parallel_loop_bounds(const Op *op);

// How often a loop runs, where that is known. A count past INT64_MAX reads as INT64_MAX.
bool loop_trip_count(Folded lower, Folded upper, Folded step, bool is_unsigned, int64_t *count);
static inline bool for_trip_count(const Op *op, int64_t *count) {
  return loop_trip_count((Folded){.value = operand(op, FOR_LOWER)}, (Folded){.value = operand(op, FOR_UPPER)},
                         (Folded){.value = operand(op, FOR_STEP)}, op->props[0], count);
}

// How values flow through an scf.for, while, if, index_switch or execute_region: along each channel, any one of the
// senders' operand lists arrives at any one of the receivers, position by position.
typedef struct {
  Op *op;
  uint32_t first; // operand
} Sender;
typedef struct {
  Block *block;   // null for the op's results
  uint32_t first; // argument
} Receiver;
typedef struct {
  LIST(Sender) senders;
  Receiver receivers[2];
  uint32_t receiver_count, width;
} Channel;
typedef struct {
  Channel channels[2];
  uint32_t count; // 0 for any other op
} ValueFlow;

ValueFlow scf_value_flow(Op *op);
static inline Value *sent_value(Sender sender, uint32_t position) {
  return operand(sender.op, sender.first + position);
}
static inline Value *received_value(const Op *op, Receiver receiver, uint32_t position) {
  return receiver.block ? argument(receiver.block, receiver.first + position) : result(op, position);
}
