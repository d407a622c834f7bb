// A head start for loops that only compute on scalars. Their regions, with calls inlined, become one list of kernels
// over registers, and what no trip changes is computed once. Such a loop has no effects, so at the first fault, or at
// the end of the step budget, it just stops short: the interpreter then takes that trip itself, and reports.
#include "ir/fold.h"
#include "ir/symbol.h"
#include "run/machine.h"

enum { MOST_OPS = 4096, DEEPEST_CALL = 8 };

typedef struct {
  uint64_t bits; // a stored element
  bool varies;   // from trip to trip
} Register;
typedef LIST(Register *) Registers;

typedef struct {
  const KernelCall *kernel;
  Register *out, *in[MAX_KERNEL_OPERANDS];
} Operation;
typedef LIST(Operation) Operations;

// A value from outside the loop.
typedef struct {
  uint32_t slot;
  Register *target;
} Import;

typedef struct ScalarLoop {
  bool is_usable;
  Registers arguments, yielded; // of the first region, and of the last
  Register *condition;          // null if the loop is counted
  LIST(Import) imports;
  Operations invariant, varying;
  uint32_t test_count; // the first of `varying` give the condition
  uint32_t cost;       // of a trip, in steps
} ScalarLoop;

typedef struct {
  Interpreter *in;
  ScalarLoop *loop;
  PointerMap registers; // by value
} Planner;

static bool fits_register(Type type) { return is_light_type(type) && element_size(element_type(type)) <= 8; }

static Register *assign(Planner *p, const Value *value, Register *target) {
  map_put(&p->in->ctx->memory, &p->registers, value, target);
  return target;
}

static Register *new_register(Planner *p, const Value *value) { return assign(p, value, RUN_NEW(p->in, Register, 1)); }

static bool read_operands(Planner *p, const Instruction *instruction, Registers *sources) {
  const Op *op = instruction->step.op;
  *sources = (Registers){0};
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (!fits_register(operand_type(op, i))) return false;
    Register *source = map_get(&p->registers, operand(op, i));
    if (!source)
      HEAP_PUSH(p->in->ctx, p->loop->imports, {instruction->operands[i], source = new_register(p, operand(op, i))});
    PUSH(p->in->ctx, *sources, source);
  }
  return true;
}

static bool plan_constant(Planner *p, Value *value) {
  Attr constant = constant_of(value);
  bool is_plain = term_is(constant, ATTR_INTEGER) || term_is(constant, ATTR_FLOAT) || term_is(constant, ATTR_DENSE);
  if (!is_plain || constant->type != value->type || !fits_register(value->type)) return false;
  memcpy(&new_register(p, value)->bits, constant->data, element_size(element_type(value->type)));
  return true;
}

static bool plan_kernel(Planner *p, const Instruction *instruction, Registers sources) {
  if (!fits_register(result_type(instruction->step.op, 0))) return false;
  Operation operation = {instruction->kernels, new_register(p, result(instruction->step.op, 0))};
  for (uint32_t i = 0; i < MAX_KERNEL_OPERANDS; i++) {
    operation.in[i] = sources.items[i < sources.count ? i : 0];
    operation.out->varies |= operation.in[i]->varies;
  }
  Operations *list = operation.out->varies ? &p->loop->varying : &p->loop->invariant;
  HEAP_PUSH(p->in->ctx, *list, operation);
  return true;
}

static bool plan_body(Planner *p, const Body *body, Registers *values, uint32_t depth);

static bool plan_call(Planner *p, Op *op, Registers values, uint32_t depth) {
  Attr callee = op_is_registered(op) ? op_prop(op, "callee") : NULL;
  Op *function = term_is(callee, ATTR_SYMBOL) && depth < DEEPEST_CALL ? lookup_symbol(op, callee) : NULL;
  if (!function || !function->region_count || !op_body(function, 0) ||
      !plan_body(p, compiled_function(p->in, function)->entry, &values, depth + 1) || values.count != op->result_count)
    return false;
  for (uint32_t i = 0; i < values.count; i++) assign(p, result(op, i), values.items[i]);
  return true;
}

// Replaces the arguments in `values` with the terminator's operands.
static bool plan_body(Planner *p, const Body *body, Registers *values, uint32_t depth) {
  if (!body || !body->terminator || body->terminator->evaluate || values->count != body->block->arguments.count)
    return false;
  p->loop->cost += body->count + 1;
  for (uint32_t i = 0; i < values->count; i++) assign(p, argument(body->block, i), values->items[i]);
  for (const Instruction *next = body->instructions; p->loop->cost <= MOST_OPS && read_operands(p, next, values);
       next++) {
    if (next == body->terminator) return true;
    bool is_planned = next->kind == INSTRUCTION_CONSTANT ? plan_constant(p, result(next->step.op, 0))
                      : next->kind == INSTRUCTION_SCALAR ? plan_kernel(p, next, *values)
                                                         : plan_call(p, next->step.op, *values, depth);
    if (!is_planned) break;
  }
  return false;
}

static bool plan_loop(Planner *p, const Body *test, const Body *body) {
  ScalarLoop *loop = p->loop;
  const Block *first = (test ? test : body)->block;
  for (uint32_t i = 0; i < first->arguments.count; i++) {
    if (!fits_register(argument(first, i)->type)) return false;
    HEAP_PUSH(p->in->ctx, loop->arguments, new_register(p, argument(first, i)));
    loop->arguments.items[i]->varies = true;
  }
  Registers values = loop->arguments;
  if (test) {
    if (!plan_body(p, test, &values, 0) || !values.count) return false;
    loop->condition = values.items[0];
    loop->test_count = loop->varying.count;
    // The body gets what the test passes on besides the condition, or else the test's own arguments.
    values = values.count == body->block->arguments.count + 1 ? SLICE(values, 1, values.count - 1) : loop->arguments;
  }
  if (!plan_body(p, body, &values, 0) || values.count + !test != loop->arguments.count) return false;
  for (uint32_t i = 0; i < values.count; i++) HEAP_PUSH(p->in->ctx, loop->yielded, values.items[i]);
  return true;
}

ALWAYS_INLINE bool perform(const Operation *operations, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    const Operation *next = &operations[i];
    if (kernel_run_one(next->kernel, next->out, next->in[0], next->in[1], next->in[2])) return false;
  }
  return true;
}

static bool load_register(Register *target, const Datum *scalar) {
  if (!scalar || scalar->shape.count || scalar->buffer->poison) return false;
  memcpy(&target->bits, scalar->data, scalar->size);
  return true;
}

// The loop, with its registers ready for a trip on `values`; or null.
static const ScalarLoop *start_loop(Interpreter *in, const Body *test, Body *body, const Carried *values) {
  if (!body->scalar_loop) {
    Planner planner = {in, body->scalar_loop = RUN_NEW(in, ScalarLoop, 1)};
    planner.loop->is_usable = plan_loop(&planner, test, body);
    map_free(&in->ctx->memory, &planner.registers);
  }
  const ScalarLoop *loop = body->scalar_loop;
  bool is_ready = loop->is_usable && values->count == loop->yielded.count && in->depth + DEEPEST_CALL < MAX_RUN_DEPTH;
  for (uint32_t i = 0; is_ready && i < values->count; i++)
    is_ready = load_register(loop->arguments.items[i + !test], values->items[i]);
  for (uint32_t i = 0; is_ready && i < loop->imports.count; i++)
    is_ready = load_register(loop->imports.items[i].target, in->slots[loop->imports.items[i].slot]);
  return is_ready && perform(loop->invariant.items, 0, loop->invariant.count) ? loop : NULL;
}

uint64_t skip_scalar_trips(Interpreter *in, const Body *test, Body *body, Counter counter, Carried *values) {
  const ScalarLoop *loop = body && !in->settings.observe ? start_loop(in, test, body, values) : NULL;
  if (!loop) return 0;
  Register **carried = loop->arguments.items + (counter.type != NULL), **yielded = loop->yielded.items;
  uint32_t count = values->count, width = counter.type ? type_width(counter.type) : 0;
  uint64_t *next = TEMP(in->ctx, uint64_t, count), done = 0;
  uint64_t most = MIN(counter.trips, (uint64_t)MAX(in->steps_left, 0) / loop->cost);
  for (uint64_t value = counter.first; done < most; done++, value += counter.stride) {
    if (counter.type) loop->arguments.items[0]->bits = width == 1 ? value & 1 : (uint64_t)sign_extend(value, width);
    if (test && !(perform(loop->varying.items, 0, loop->test_count) && (loop->condition->bits & 1))) break;
    if (!perform(loop->varying.items, loop->test_count, loop->varying.count)) break;
    for (uint32_t i = 0; i < count; i++) next[i] = yielded[i]->bits;
    for (uint32_t i = 0; i < count; i++) carried[i]->bits = next[i];
  }
  in->steps_left -= (int64_t)done * loop->cost;
  for (uint32_t i = 0; done && i < count; i++) {
    Datum *old = values->items[i];
    values->items[i] = allocate_scalar(in, old->element, old->size);
    memcpy(values->items[i]->data, &carried[i]->bits, old->size);
    release(in, old);
  }
  return done;
}

void skip_scalar_while_trips(Interpreter *in, Carried *values) {
  Body **bodies = in->current->bodies;
  if (bodies[0]) skip_scalar_trips(in, bodies[0], bodies[1], (Counter){.trips = UINT64_MAX}, values);
}
