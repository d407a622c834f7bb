// Kernels on run-time values: broadcasting, splats, poison, and reusing an operand's memory.
#include "run/constant_fold.h"
#include "run/machine.h"

enum { CHUNK = 4096 }; // lanes for each run of a kernel, which bounds the list of their faults

// The operands of one application, brought to the result's shape.
typedef struct {
  Ints shape;
  uint32_t count;
  Datum *values[MAX_KERNEL_OPERANDS]; // each has that shape, or is uniform
  uint32_t splats;
  bool has_masks;
} Operands;

const KernelCall *op_kernels(Interpreter *in, const Op *op) {
  KernelCall *calls = RUN_NEW(in, KernelCall, op->result_count);
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!prepare_op_kernel(&calls[i], op, i)) return NULL;
  return calls;
}

static bool common_shape(Interpreter *in, Datums values, bool stretches, Ints *shape) {
  *shape = (Ints){0};
  for (uint32_t i = 0; i < values.count; i++) {
    Ints a = *shape, b = values.items[i]->shape;
    if (a.count < b.count) a = b, b = *shape;
    *shape = a;
    if (!b.count || ints_equal(a, b)) continue;
    shape->items = arena_copy(&in->ctx->memory, &in->ctx->memory.scratch, a.items, a.count * sizeof(int64_t));
    for (uint32_t d = 0; d < b.count; d++) {
      int64_t *size = &shape->items[a.count - b.count + d];
      if (!stretches || (*size != b.items[d] && *size != 1 && b.items[d] != 1))
        return undefined_behaviour(in, "has operands of the shapes %S and %S", shape_text(in, a), shape_text(in, b));
      if (*size == 1) *size = b.items[d];
    }
  }
  return true;
}

static bool gather_operands(Interpreter *in, Datums values, uint32_t arity, bool stretches, Operands *operands) {
  if (values.count < arity) return unsupported(in, "it has too few operands");
  values.count = arity;
  for (uint32_t i = 0; i < arity; i++)
    if (!check_access(in, values.items[i], false)) return false;
  *operands = (Operands){.count = arity};
  if (!common_shape(in, values, stretches, &operands->shape)) return false;
  for (uint32_t i = 0; i < arity; i++) {
    Datum *value = values.items[i];
    if (is_uniform(value)) operands->splats |= 1u << i;
    else if (!ints_equal(value->shape, operands->shape)) value = view_broadcast(in, value, operands->shape, (Ints){0});
    if (!value) return false;
    operands->values[i] = value;
    operands->has_masks |= value->buffer->poison != NULL;
  }
  return true;
}

static bool divides_integers(const KernelCall *call) {
  return call->kernel >= KERNEL_DIV && call->kernel <= KERNEL_FLOOR_DIV && !call->is_total &&
         call->result.number_class == NUMBER_INTEGER;
}

// A lane is poison if one of its operands is, except for the operand that a select passes over.
static bool spread_poison(Interpreter *in, const KernelCall *call, const Operands *operands, const KernelInputs *inputs,
                          Datum *out) {
  const uint8_t *conditions = inputs->data[0];
  for (uint32_t i = 0; i < operands->count; i++) {
    Datum *value = operands->values[i];
    if (!value->buffer->poison) continue;
    size_t step = !(operands->splats >> i & 1), condition_step = !(operands->splats & 1);
    const uint8_t *from = step ? poison_mask(in, value) : value->buffer->poison + value->offset;
    if (!from || (!step && !*from)) continue;
    if (i == 1 && divides_integers(call)) return undefined_behaviour(in, "divides by poison");
    uint8_t *to = writable_poison(in, out);
    bool is_choice = i && call->kernel == KERNEL_SELECT;
    for (size_t lane = 0; lane < (size_t)out->count; lane++)
      to[lane] |= from[lane * step] & (!is_choice || conditions[lane * condition_step] == (i == 1));
  }
  return true;
}

static void poison_opposite_zeros(Interpreter *in, const KernelInputs *inputs, Datum *out) {
  Type type = out->element;
  for (size_t lane = 0; lane < (size_t)out->count; lane++) {
    uint128 a = load_float_bits(type, (const char *)inputs->data[0] + (inputs->splats & 1 ? 0 : lane * out->size));
    uint128 b = load_float_bits(type, (const char *)inputs->data[1] + (inputs->splats & 2 ? 0 : lane * out->size));
    if ((a ^ b) == (uint128)1 << (type_width(type) - 1) && float_unpack(type->variant, a).category == CLASS_ZERO &&
        float_unpack(type->variant, b).category == CLASS_ZERO)
      writable_poison(in, out)[lane] = 1;
  }
}

static bool run_chunks(Interpreter *in, const KernelCall *call, KernelInputs inputs, Datum *out) {
  if (!kernel_can_fault(call)) return !kernel_run(call, out->data, &inputs, (size_t)out->count, NULL);
  Faults lane_faults[CHUNK];
  for (size_t done = 0; done < (size_t)out->count; done += CHUNK) {
    size_t count = MIN(CHUNK, (size_t)out->count - done);
    Faults faults = kernel_run(call, out->data + done * out->size, &inputs, count, lane_faults);
    if (faults & FAULT_UNDEFINED) return undefined_behaviour(in, "has no result: %s", kernel_undefined_reason(call));
    uint8_t *mask = faults ? writable_poison(in, out) + done : NULL;
    for (size_t lane = 0; mask && lane < count; lane++) mask[lane] |= lane_faults[lane] & FAULT_POISON;
    for (uint32_t i = 0; i < call->arity; i++)
      if (!(inputs.splats >> i & 1)) inputs.data[i] = (const char *)inputs.data[i] + count * call->operands[i].size;
  }
  return true;
}

static bool can_hold(const Datum *spare, Type element, Ints shape) {
  return spare && is_unshared(spare) && spare->element == element && !spare->buffer->poison &&
         ints_equal(spare->shape, shape);
}

// `spare` is null, or a value that nothing needs any more.
static Datum *apply(Interpreter *in, const KernelCall *call, Type type, const Operands *operands, Datum *spare) {
  Type element = stored_element(type);
  bool is_splat = operands->splats == (1u << operands->count) - 1;
  Ints shape = is_splat ? (Ints){0} : operands->shape;
  Datum *out = can_hold(spare, element, shape) && !operands->has_masks ? spare : NULL;
  KernelInputs inputs = {.splats = operands->splats};
  for (uint32_t i = 0; i < operands->count; i++) {
    Datum *value = operands->values[i];
    if (value->size != call->operands[i].size) {
      unsupported(in, "its kernel does not take '%T'", value->element);
      return NULL;
    }
    if (!(operands->splats >> i & 1) && !value->is_dense) {
      if (!(value = dense_copy(in, value))) return NULL;
      if (!out && can_hold(value, element, shape)) out = value;
    }
    inputs.data[i] = value->data;
  }
  if (!out && !(out = new_array(in, element, shape))) return NULL;
  charge_elements(in, out->count);
  if (has_open_choice(in, call)) poison_opposite_zeros(in, &inputs, out);
  if ((operands->has_masks && !spread_poison(in, call, operands, &inputs, out)) || !run_chunks(in, call, inputs, out))
    return NULL;
  return is_splat && operands->shape.count ? view_broadcast(in, out, operands->shape, (Ints){0}) : out;
}

static bool lacks_kernel(Interpreter *in) { return unsupported(in, "it has no meaning for these types"); }

Datum *apply_op(Interpreter *in, Op *op, Datums values) {
  const KernelCall *call = map_get(&in->kernels, op);
  if (!call && (call = op_kernels(in, op))) map_put(&in->ctx->memory, &in->kernels, op, call);
  Operands operands;
  if (!(call || lacks_kernel(in)) || !gather_operands(in, values, call->arity, true, &operands)) return NULL;
  return apply(in, call, result_type(op, 0), &operands, NULL);
}

Datum *apply_kernel_spec(Interpreter *in, KernelSpec spec, Datums values) {
  Operands operands;
  if (!gather_operands(in, values, kernel_arity(spec.kernel), true, &operands)) return NULL;
  spec.result = stored_element(spec.result);
  for (uint32_t i = 0; i < operands.count; i++) spec.operands[i] = values.items[i]->element;
  KernelCall call;
  return kernel_prepare(&call, in->ctx, &spec) || lacks_kernel(in) ? apply(in, &call, spec.result, &operands, NULL)
                                                                   : NULL;
}

Datum *apply_kernel(Interpreter *in, uint32_t kernel, Type element, Datums values) {
  return apply_kernel_spec(in, (KernelSpec){(uint16_t)kernel, element}, values);
}

// The value of the last time round, which lanes leave behind, or else an operand at its last use.
static Datum *spare_value(Interpreter *in, const Instruction *instruction, const Operands *operands) {
  const Op *op = instruction->step.op;
  if (op->result_count != 1) return NULL;
  Type element = stored_element(result_type(op, 0));
  for (uint32_t i = 0; i < operands->count; i++)
    if (is_last_use(in, i) && can_hold(input(in, i), element, operands->shape)) return input(in, i);
  return in->slots[instruction->first_result];
}

// A select with one condition for all needs no kernel, and takes values of any type.
static Datum *whole_choice(Interpreter *in) {
  Datum *condition = input(in, 0), *a = input(in, 1), *b = input(in, 2);
  if (condition->shape.count || has_poison(in, condition)) return NULL;
  bool keeps_shape = op_has(in->current->step.op, ELEMENTWISE) || ints_equal(a->shape, b->shape);
  return !keeps_shape ? NULL : *condition->data ? a : b;
}

bool evaluate_kernel_op(Interpreter *in, Step *step) {
  Instruction *instruction = (Instruction *)step;
  const Op *op = step->op;
  if ((op->info->def->kernel & ~KERNEL_MODIFIERS) == KERNEL_SELECT) {
    Datum *choice = whole_choice(in);
    if (choice) return set_result(in, 0, choice);
    if (input(in, 1)->kind != DATUM_ARRAY) return undefined_behaviour(in, "uses poison as a condition");
  }
  if (!instruction->kernels && !(instruction->kernels = op_kernels(in, op))) {
    const Dialect *dialect = op->info->dialect;
    return dialect->evaluate_without_kernel ? dialect->evaluate_without_kernel(in, step) : lacks_kernel(in);
  }
  if (is_memref(result_type(op, 0))) return lacks_kernel(in);
  Operands operands;
  if (!gather_operands(in, all_inputs(in), instruction->kernels->arity, !op_has(op, ELEMENTWISE | SAME_SHAPE),
                       &operands))
    return false;
  Datum *spare = spare_value(in, instruction, &operands);
  for (uint32_t i = 0; i < op->result_count; i++)
    if (!set_result(in, i, apply(in, &instruction->kernels[i], result_type(op, i), &operands, spare))) return false;
  return true;
}
