// Loops whose iterations must run one by one, such as a search for the place of a maximum. A body of nothing but
// kernels runs here as a list of calls, on elements where they lie.
#include "dialects/linalg/eval.h"
#include "run/constant_fold.h"

// Slots point at values: the body's arguments come first, then the loop positions, then everything else.
typedef struct {
  KernelCall kernel;
  void *result;
  uint32_t operands[MAX_KERNEL_OPERANDS];
} ScalarCall;

struct ScalarBody {
  LIST(ScalarCall) calls;
  LIST(char *) slots;
  uint32_t *yielded;
};

typedef struct {
  Context *ctx;
  const Block *block;
  ScalarBody *body;
  PointerMap slots; // 1 + the slot of each value
} Compiler;

static void bind(Compiler *compiler, const Value *value, uint32_t slot) {
  map_put(&compiler->ctx->memory, &compiler->slots, value, (void *)(uintptr_t)(slot + 1));
}

static void add_slot(Compiler *compiler, const Value *value, const void *data) {
  bind(compiler, value, compiler->body->slots.count);
  HEAP_PUSH(compiler->ctx, compiler->body->slots, (char *)data);
}

// False for a value from outside the body that is not a constant number.
static bool find_slot_of(Compiler *compiler, const Value *value, uint32_t *slot) {
  Attr constant = constant_of(value);
  if (!map_get(&compiler->slots, value) && (term_is(constant, ATTR_INTEGER) || term_is(constant, ATTR_FLOAT)))
    add_slot(compiler, value, constant->data);
  *slot = (uint32_t)(uintptr_t)map_get(&compiler->slots, value) - 1;
  return *slot != UINT32_MAX;
}

static bool compile_op(Compiler *compiler, const Op *op) {
  if (op_is(op, &linalg_index))
    bind(compiler, result(op, 0), compiler->block->arguments.count + (uint32_t)attr_int(op->props[0]));
  if (op_is(op, &linalg_index) || op_has(op, CONSTANT)) return true;
  for (uint32_t i = 0; i < op->result_count; i++) {
    ScalarCall call = {0};
    uint32_t size = element_size(result_type(op, i));
    if (!size || !prepare_op_kernel(&call.kernel, op, i)) return false;
    for (uint32_t j = 0; j < call.kernel.arity; j++)
      if (!find_slot_of(compiler, operand(op, j), &call.operands[j])) return false;
    call.result = NEW(compiler->ctx, char, size);
    add_slot(compiler, result(op, i), call.result);
    HEAP_PUSH(compiler->ctx, compiler->body->calls, call);
  }
  return op->result_count;
}

static bool compile(Compiler *compiler, uint32_t loop_count) {
  const Block *block = compiler->block;
  ScalarBody *body = compiler->body;
  for (uint32_t i = 0; i < block->arguments.count; i++) {
    if (!element_size(argument(block, i)->type)) return false;
    add_slot(compiler, argument(block, i), NULL);
  }
  for (uint32_t loop = 0; loop < loop_count; loop++) HEAP_PUSH(compiler->ctx, body->slots, NULL);
  for (const Op *op = block->first; op != block->last; op = op->next)
    if (!compile_op(compiler, op)) return false;
  body->yielded = NEW(compiler->ctx, uint32_t, block->last->operand_count);
  // An argument that is yielded after the first might have been overwritten by then.
  for (uint32_t i = 0; i < block->last->operand_count; i++)
    if (!find_slot_of(compiler, operand(block->last, i), &body->yielded[i]) ||
        (i && body->yielded[i] < block->arguments.count))
      return false;
  return true;
}

ScalarBody *linalg_compile_scalars(Context *ctx, const Block *block, uint32_t loop_count) {
  Compiler compiler = {ctx, block, NEW(ctx, ScalarBody, 1)};
  bool is_compiled = compile(&compiler, loop_count);
  map_free(&ctx->memory, &compiler.slots);
  return is_compiled ? compiler.body : NULL;
}

static bool run_iteration(const ScalarBody *body, Datums views, uint32_t first_init) {
  char *const *slots = body->slots.items;
  for (const ScalarCall *call = body->calls.items; call < body->calls.items + body->calls.count; call++)
    if (kernel_run_one(&call->kernel, call->result, slots[call->operands[0]], slots[call->operands[1]],
                       slots[call->operands[2]]))
      return false;
  for (uint32_t i = first_init; i < views.count; i++) {
    const char *value = slots[body->yielded[i - first_init]];
    if (views.items[i]->size == 4) memmove(slots[i], value, 4);
    else memmove(slots[i], value, views.items[i]->size);
  }
  return true;
}

bool linalg_run_scalars(ScalarBody *body, Datums views, uint32_t first_init, Ints extents, int64_t *point) {
  char **slots = body->slots.items;
  for (uint32_t i = 0; i < views.count; i++) slots[i] = views.items[i]->data;
  for (uint32_t loop = 0; loop < extents.count; loop++) slots[views.count + loop] = (char *)&point[loop];
  for (bool is_wrapped = false; !is_wrapped;) {
    if (!run_iteration(body, views, first_init)) return false;
    is_wrapped = true;
    for (uint32_t loop = extents.count; is_wrapped && loop--;) {
      is_wrapped = point[loop] == extents.items[loop] - 1;
      int64_t distance = is_wrapped ? -point[loop] : 1;
      point[loop] += distance;
      for (uint32_t i = 0; i < views.count; i++)
        slots[i] += distance * views.items[i]->strides.items[loop] * views.items[i]->size;
    }
  }
  return true;
}
