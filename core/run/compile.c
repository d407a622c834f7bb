// Compiles a function to instructions over numbered slots, and finds where each value is last used.
#include "run/machine.h"

typedef struct {
  const Value *value;
  uint32_t depth;          // of its block
  Instruction *last_user;  // in its block; it may use the value only inside its regions
  uint8_t *last_use;       // null unless that instruction uses it exactly once, as an operand
  Instruction *inner_user; // the same two for the first block of a region of that instruction
  uint8_t *inner_use;
  bool leaves_block; // another block of the region uses it
} Lifetime;

// An operand marked LAST_IN_REGION before it is known whether `owner` is the value's last user.
typedef struct {
  Instruction *user;
  uint32_t index;
  const Instruction *owner;
} InnerUse;

typedef struct {
  Interpreter *in;
  LIST(InnerUse) inner_uses;
  LIST(Lifetime) lifetimes; // by slot
  LIST(Instruction *) path; // the instruction being compiled, at each depth
  LIST(Body *) bodies;      // by the marks of blocks
} Compiler;

bool is_light_type(Type type) {
  if (term_is(type, TYPE_TENSOR) && !type_rank(type)) type = type->type;
  return is_scalar_number(type) || is_complex(type);
}

static bool has_runnable_regions(const Op *op) { return op_is_registered(op) && !op_has(op, SYMBOL_TABLE); }

static void number_value(Compiler *c, Value *value, uint32_t depth) {
  value->mark = c->lifetimes.count;
  HEAP_PUSH(c->in->ctx, c->lifetimes, (Lifetime){value, depth});
}

// Ahead of compiling, since a block may use values and blocks that stand later in the text.
static void number_region(Compiler *c, const Region *region, uint32_t depth) {
  FOR_EACH_BLOCK (block, region) {
    Body *body = RUN_NEW(c->in, Body, 1);
    *body = (Body){.block = block, .first_argument = c->lifetimes.count};
    block->mark = c->bodies.count;
    HEAP_PUSH(c->in->ctx, c->bodies, body);
    for (uint32_t i = 0; i < block->arguments.count; i++) number_value(c, argument(block, i), depth);
    FOR_EACH_OP (op, block) {
      body->count++;
      for (uint32_t i = 0; i < op->result_count; i++) number_value(c, result(op, i), depth);
      for (uint32_t i = 0; i < op->region_count && has_runnable_regions(op); i++)
        number_region(c, &op->regions[i], depth + 1);
    }
  }
}

static void note_use(Compiler *c, Instruction *user, uint32_t index) {
  const Value *value = operand(user->step.op, index);
  Lifetime *lifetime = &c->lifetimes.items[value->mark];
  Instruction *outer = c->path.items[lifetime->depth];
  user->operands[index] = value->mark;
  lifetime->leaves_block |= outer->step.op->block != value_block(value);
  lifetime->last_use = outer == user && lifetime->last_user != user ? &user->last_uses[index] : NULL;
  lifetime->last_user = outer;

  Instruction *inner = outer == user ? NULL : c->path.items[lifetime->depth + 1];
  if (inner && lifetime->inner_use && lifetime->inner_user->step.op->block == inner->step.op->block)
    *lifetime->inner_use = NOT_LAST;
  bool is_candidate = inner == user && lifetime->inner_user != user && !user->step.op->block->region->first->next;
  lifetime->inner_use = is_candidate ? &user->last_uses[index] : NULL;
  lifetime->inner_user = inner;
  if (is_candidate) HEAP_PUSH(c->in->ctx, c->inner_uses, (InnerUse){user, index, outer});
  if (is_candidate) *lifetime->inner_use = LAST_IN_REGION;
}

static bool cannot_evaluate(Interpreter *in, Step *step) {
  return unsupported(in, op_is_registered(step->op) ? "passlab cannot evaluate it" : "passlab does not know it");
}

static bool do_nothing(Interpreter *in, Step *step) { return true; }

static bool is_scalar_op(const Op *op) {
  bool is_scalar = op->result_count == 1 && is_light_type(result_type(op, 0)) && op->operand_count &&
                   op->operand_count == kernel_arity(op->info->def->kernel);
  for (uint32_t i = 0; is_scalar && i < op->operand_count; i++) is_scalar = is_light_type(operand_type(op, i));
  return is_scalar;
}

static void choose_evaluator(Interpreter *in, Instruction *instruction) {
  const Op *op = instruction->step.op;
  const OpDef *def = op->info->def;
  if (!op_is_registered(op)) instruction->evaluate = cannot_evaluate;
  else if (def->links->eval) instruction->evaluate = def->links->eval;
  else if (op_has(op, CONSTANT)) instruction->evaluate = evaluate_constant;
  else if (def->kernel) instruction->evaluate = evaluate_kernel_op;
  else if (op_has(op, SYMBOL) && !op->result_count) instruction->evaluate = do_nothing;
  else if (!op_has(op, TERMINATOR) || op->successor_count) instruction->evaluate = cannot_evaluate;

  // An observer sees only what takes the general path.
  if (in->settings.observe) return;
  if (op_has(op, CONSTANT) && op->result_count == 1) instruction->kind = INSTRUCTION_CONSTANT;
  if (instruction->evaluate != evaluate_kernel_op || !is_scalar_op(op) ||
      !(instruction->kernels = op_kernels(in, op)) || has_open_choice(in, instruction->kernels))
    return;
  instruction->kind = INSTRUCTION_SCALAR;
  for (uint32_t i = 0; i < MAX_KERNEL_OPERANDS; i++)
    instruction->sources[i] = instruction->operands[i < op->operand_count ? i : 0];
}

static Body *compile_region(Compiler *c, const Region *region);

static void compile_op(Compiler *c, Op *op, Instruction *instruction) {
  Interpreter *in = c->in;
  *instruction = (Instruction){.step = {op},
                               .first_result = op->result_count ? result(op, 0)->mark : 0,
                               .operands = RUN_NEW(in, uint32_t, op->operand_count),
                               .last_uses = RUN_NEW(in, uint8_t, op->operand_count),
                               .bodies = RUN_NEW(in, Body *, op->region_count),
                               .jumps = RUN_NEW(in, Jump, op->successor_count)};
  HEAP_PUSH(in->ctx, c->path, instruction);
  for (uint32_t i = 0; i < op->operand_count; i++) note_use(c, instruction, i);
  for (uint32_t i = 0; i < op->result_count; i++) c->lifetimes.items[result(op, i)->mark].last_user = instruction;
  for (uint32_t i = 0; i < op->successor_count && op->info->def->successor_operands; i++)
    instruction->jumps[i] = (Jump){c->bodies.items[op->successors[i].block->mark], edge_span(&op->successors[i])};
  for (uint32_t i = 0; i < op->region_count && has_runnable_regions(op); i++)
    instruction->bodies[i] = compile_region(c, &op->regions[i]);
  c->path.count--;
  choose_evaluator(in, instruction);
}

static Body *compile_region(Compiler *c, const Region *region) {
  FOR_EACH_BLOCK (block, region) {
    Body *body = c->bodies.items[block->mark];
    Instruction *next = body->instructions = RUN_NEW(c->in, Instruction, body->count);
    FOR_EACH_OP (op, block) compile_op(c, op, next++);
    if (block->last && op_has(block->last, TERMINATOR)) body->terminator = next - 1;
  }
  return region->first ? c->bodies.items[region->first->mark] : NULL;
}

static void add_death(Interpreter *in, Death **list, uint32_t slot) {
  Death *death = RUN_NEW(in, Death, 1);
  *death = (Death){slot, *list};
  *list = death;
}

static bool stays_in_slot(const Value *value) {
  return is_light_type(value->type) || (!value->is_argument && op_has(value->op, CONSTANT));
}

static void plan_releases(const Compiler *c, Function *function) {
  for (uint32_t i = 0; i < c->inner_uses.count; i++) {
    InnerUse use = c->inner_uses.items[i];
    const Lifetime *lifetime = &c->lifetimes.items[use.user->operands[use.index]];
    if (lifetime->last_user != use.owner || lifetime->leaves_block || stays_in_slot(lifetime->value))
      use.user->last_uses[use.index] = NOT_LAST;
  }
  for (uint32_t slot = 0; slot < c->lifetimes.count; slot++) {
    const Lifetime *lifetime = &c->lifetimes.items[slot];
    if (stays_in_slot(lifetime->value)) continue;
    if (lifetime->leaves_block || !lifetime->last_user) {
      add_death(c->in, &function->lingering, slot);
      continue;
    }
    add_death(c->in, &lifetime->last_user->deaths, slot);
    if (lifetime->last_use) *lifetime->last_use = LAST;
  }
}

Function *compiled_function(Interpreter *in, Op *op) {
  Function *function = map_get(&in->functions, op);
  if (function) return function;
  Compiler c = {in};
  function = RUN_NEW(in, Function, 1);
  number_region(&c, &op->regions[0], 0);
  function->entry = compile_region(&c, &op->regions[0]);
  function->slot_count = c.lifetimes.count;
  plan_releases(&c, function);
  HEAP_FREE(in->ctx, c.lifetimes);
  HEAP_FREE(in->ctx, c.path);
  HEAP_FREE(in->ctx, c.inner_uses);
  HEAP_FREE(in->ctx, c.bodies);
  map_put(&in->ctx->memory, &in->functions, op, function);
  HEAP_PUSH(in->ctx, in->all_functions, function);
  return function;
}
