// The interpreter's loop: instructions, blocks, regions and calls.
#include "ir/symbol.h"
#include "run/machine.h"

static void observe(Interpreter *in, const Value *value, uint32_t slot) {
  Temporaries scope = open_temporaries(in);
  in->settings.observe(in->settings.observer, in, value, in->slots[slot], is_light_type(value->type) ? in->lanes : 0);
  close_temporaries(in, scope);
}

ALWAYS_INLINE void release_dead(Interpreter *in, const Death *death) {
  for (; death; death = death->next) store_slot(in, death->slot, NULL);
}

static bool run_general(Interpreter *in, Instruction *instruction) {
  const Op *op = instruction->step.op;
  Temporaries scope = {in->temporaries.count, scratch_mark(&in->ctx->memory)};
  uint32_t lists = in->carried.count;
  in->current = instruction;
  bool ok = instruction->evaluate(in, &instruction->step);
  for (uint32_t i = 0; ok && i < op->result_count; i++) {
    if (!in->slots[instruction->first_result + i]) ok = unsupported(in, "it gave no result");
    else if (UNLIKELY(in->settings.observe)) observe(in, result(op, i), instruction->first_result + i);
  }
  if (UNLIKELY(!ok) && !in->stop.reason) unsupported(in, "its operands are not of a kind that it takes");
  if (in->carried.count > lists) release_carried_lists(in, lists);
  if (in->temporaries.count > scope.temporaries) close_temporaries(in, scope);
  else scratch_release(&in->ctx->memory, scope.scratch);
  return ok;
}

ALWAYS_INLINE bool is_reusable_scalar(const Datum *old) {
  return old && old->references == 1 && !old->shape.count && old->buffer->references == 1 && !old->buffer->poison &&
         !old->buffer->is_borrowed;
}

// False if the general path has to do it: for lanes, poison or a fault.
ALWAYS_INLINE bool run_scalar(Interpreter *in, Datum **slots, const Instruction *instruction) {
  const Datum *a = slots[instruction->sources[0]], *b = slots[instruction->sources[1]],
              *c = slots[instruction->sources[2]];
  if ((a->shape.count | b->shape.count | c->shape.count) ||
      ((uintptr_t)a->buffer->poison | (uintptr_t)b->buffer->poison | (uintptr_t)c->buffer->poison))
    return false;
  Datum *out = slots[instruction->first_result];
  if (!is_reusable_scalar(out)) {
    Type element = out ? out->element : element_type(result_type(instruction->step.op, 0));
    out = allocate_scalar(in, element, instruction->kernels->result.size);
    store_slot(in, instruction->first_result, out);
  }
  return !kernel_run_one(instruction->kernels, out->data, a->data, b->data, c->data);
}

// Runs all but the handing on of the terminator's operands.
static bool run_instructions(Interpreter *in, const Body *body) {
  Datum **slots = in->slots;
  for (Instruction *next = body->instructions, *end = next + body->count; next != end; next++) {
    if (next->kind == INSTRUCTION_SCALAR && run_scalar(in, slots, next)) continue;
    if (next->kind == INSTRUCTION_CONSTANT && slots[next->first_result]) continue;
    if (next->evaluate && !run_general(in, next)) return false;
    if (next->deaths && next != body->terminator) release_dead(in, next->deaths);
  }
  return true;
}

static bool bind_arguments(Interpreter *in, const Body *body, Datums leading, Carried *values) {
  uint32_t slot = body->first_argument, count = body->block->arguments.count;
  if (UNLIKELY(leading.count + values->count != count))
    return unsupported(in, "its region takes %d values, but got %d", count, leading.count + values->count);
  for (uint32_t i = 0; i < leading.count; i++) {
    if (!leading.items[i]) return false;
    store_slot(in, slot++, retain(leading.items[i]));
  }
  for (uint32_t i = 0; i < values->count; i++) {
    store_slot(in, slot++, values->items[i]);
    values->items[i] = NULL;
  }
  values->count = 0;
  for (uint32_t i = 0; UNLIKELY(in->settings.observe) && i < count; i++)
    observe(in, argument(body->block, i), body->first_argument + i);
  return true;
}

static bool run_blocks(Interpreter *in, const Body *body, Datums leading, Carried *values) {
  for (;; leading.count = 0) {
    in->steps_left -= body->count + 1;
    if ((UNLIKELY(in->steps_left < 0 || in->printed.size > MAX_PRINTED_BYTES) && !spend_steps(in, 0)) ||
        !bind_arguments(in, body, leading, values) || !run_instructions(in, body))
      return false;
    Instruction *last = body->terminator;
    if (!last) return true;
    Op *op = last->step.op;
    Span span = op->successor_count ? last->jumps[in->successor].operands : (Span){0, op->operand_count};
    if (span.count > values->capacity) reserve_carried(in, values, span.count);
    for (uint32_t i = 0; i < span.count; i++) values->items[i] = retain(in->slots[last->operands[span.start + i]]);
    values->count = span.count;
    release_dead(in, last->deaths);
    if (!op->successor_count) return true;
    in->current = last;
    body = last->jumps[in->successor].target;
  }
}

bool run_body(Interpreter *in, const Body *body, Datums leading, Carried *values) {
  if (!body) {
    drop_carried(in, values);
    return true;
  }
  if (in->depth >= MAX_RUN_DEPTH)
    return exceeds_limit(in, "nests calls and regions past the limit of %d", MAX_RUN_DEPTH);
  Instruction *owner = in->current;
  uint32_t allocas = in->stack_memrefs.count;
  in->depth++;
  bool ok = run_blocks(in, body, leading, values);
  in->depth--;
  in->current = owner;
  while (in->stack_memrefs.count > allocas && op_has(block_parent(body->block), ALLOCATION_SCOPE)) {
    Datum *memref = in->stack_memrefs.items[--in->stack_memrefs.count];
    memref->buffer->is_freed = true;
    release(in, memref);
  }
  return ok;
}

bool run_region(Interpreter *in, uint32_t region, Datums leading, Carried *values) {
  return run_body(in, in->current->bodies[region], leading, values);
}

bool run_chosen_region(Interpreter *in, uint32_t region) {
  Carried values = {0};
  const Instruction *outer = in->chooser;
  in->chooser = in->current;
  bool ok = run_region(in, region, (Datums){0}, &values);
  in->chooser = outer;
  return ok && give_results(in, &values);
}

bool run_terminator_region(Interpreter *in, uint32_t region, Datums leading, Carried *values) {
  return run_body(in, in->current->bodies[0]->terminator->bodies[region], leading, values);
}

bool run_loop(Interpreter *in, uint32_t region, Type counter, int64_t first, int64_t stride, uint64_t trips,
              Carried *values) {
  enum { FEW_TRIPS = 4 };
  Body *body = in->current->bodies[region];
  uint64_t skipped =
      trips > FEW_TRIPS ? skip_scalar_trips(in, NULL, body, (Counter){counter, first, stride, trips}, values) : 0;
  uint64_t value = first + skipped * stride;
  trips -= skipped;
  for (uint32_t size = element_size(counter); trips--; value += stride) {
    Datum *scalar = in->slots[body->first_argument];
    scalar = is_reusable_scalar(scalar) ? retain(scalar) : allocate_scalar(in, counter, size);
    if (is_index(counter)) *(uint64_t *)scalar->data = value;
    else store_int(counter, scalar->data, (int64_t)value);
    bool ok = run_body(in, body, DATUMS(scalar), values);
    release(in, scalar);
    if (!ok) return false;
  }
  return true;
}

bool call_function(Interpreter *in, Op *op, Carried *values) {
  if (!op || !op->region_count) return unsupported(in, "it calls something that is not a function");
  if (!op_body(op, 0)) return call_external(in, op, values);
  Function *function = compiled_function(in, op);
  Frame *frame = function->spare;
  if (frame) function->spare = frame->next;
  else frame = run_lasting(in, 1, sizeof(Frame) + function->slot_count * sizeof(Datum *));
  Datum **caller = in->slots;
  in->slots = frame->slots;
  bool ok = run_body(in, function->entry, (Datums){0}, values);
  release_dead(in, function->lingering);
  for (uint32_t slot = 0; !ok && slot < function->slot_count; slot++) store_slot(in, slot, NULL);
  in->slots = caller;
  frame->next = function->spare;
  function->spare = frame;
  if (!ok && in->current && in->stop.caller_count < COUNT_OF(in->stop.callers))
    in->stop.callers[in->stop.caller_count++] = in->current->step.op->location;
  return ok;
}

bool run_function(Interpreter *in, Op *function, Datums arguments, Datums *results) {
  uint32_t lists = in->carried.count;
  Carried values = {0};
  bool ok = true;
  for (uint32_t i = 0; ok && i < arguments.count; i++) ok = carry(in, &values, arguments.items[i]);
  ok = ok && call_function(in, function, &values);
  *results = (Datums){TEMP(in->ctx, Datum *, values.count), ok ? values.count : 0};
  for (uint32_t i = 0; i < results->count; i++) results->items[i] = as_temporary(in, retain(values.items[i]));
  release_carried_lists(in, lists);
  return ok;
}
