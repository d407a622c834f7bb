// The current op's operands and results.
#include "ir/fold.h"
#include "run/machine.h"

Datum *input(Interpreter *in, uint32_t index) { return in->slots[in->current->operands[index]]; }

Datum *input_named(Interpreter *in, const char *name) {
  Span span = op_span(in->current->step.op, name);
  return span.count ? input(in, span.start) : NULL;
}

Datums inputs_in(Interpreter *in, Span span) {
  Datums values = {TEMP(in->ctx, Datum *, span.count), span.count};
  for (uint32_t i = 0; i < span.count; i++) values.items[i] = input(in, span.start + i);
  return values;
}

Datums all_inputs(Interpreter *in) { return inputs_in(in, (Span){0, in->current->step.op->operand_count}); }

bool input_int(Interpreter *in, uint32_t index, int64_t *value) {
  Datum *scalar = input(in, index);
  if (scalar->kind != DATUM_ARRAY || scalar->shape.count || scalar->buffer->poison)
    return read_int_value(in, scalar, value);
  if (is_index(scalar->element)) memcpy(value, scalar->data, sizeof *value);
  else *value = load_int(scalar->element, scalar->data);
  return true;
}

bool input_ints(Interpreter *in, Span span, Ints *values) {
  Memory *memory = &in->ctx->memory;
  *values = (Ints){arena_take(memory, &memory->scratch, span.count * sizeof(int64_t)), span.count};
  for (uint32_t i = 0; i < span.count; i++)
    if (!input_int(in, span.start + i, &values->items[i])) return false;
  return true;
}

bool input_mixed(Interpreter *in, Ints fixed, Span span, Ints *values) {
  if (dynamic_count(fixed) != span.count) return unsupported(in, "it lacks an operand for a dynamic value");
  *values = (Ints){TEMP(in->ctx, int64_t, fixed.count), fixed.count};
  for (uint32_t i = 0; i < fixed.count; i++) {
    values->items[i] = fixed.items[i];
    if (fixed.items[i] == DYNAMIC && !input_int(in, span.start++, &values->items[i])) return false;
  }
  return true;
}

Datum *writable_input(Interpreter *in, uint32_t index) {
  Datum *value = input(in, index);
  bool is_free = is_last_use(in, index) && is_unshared(value);
  return is_free || value->kind == DATUM_MEMREF ? value : dense_copy(in, value);
}

Carried take_inputs(Interpreter *in, Span span) {
  Carried values = {0};
  reserve_carried(in, &values, span.count);
  for (uint32_t i = span.start; i < span.start + span.count; i++) {
    values.items[values.count++] = retain(input(in, i));
    if (is_last_use(in, i)) store_slot(in, in->current->operands[i], NULL);
  }
  return values;
}

// A small view would keep its whole buffer alive and shared, and so make each later update copy all of it.
static bool pins_buffer(const Datum *value) {
  return value->kind == DATUM_ARRAY && !value->buffer->is_borrowed &&
         (uint64_t)value->count * value->size * 2 <= value->buffer->size && value->buffer->size;
}

bool set_result(Interpreter *in, uint32_t index, Datum *value) {
  if (!value || (pins_buffer(value) && !(value = dense_copy(in, value)))) return false;
  Type type = result_type(in->current->step.op, index);
  bool is_plain_scalar = value->element == (term_is(type, TYPE_TENSOR) && !type_rank(type) ? type->type : type) &&
                         value->kind == DATUM_ARRAY && !value->shape.count;
  if (!is_plain_scalar && !(in->lanes && is_light_type(type)) && !datum_fits(value, type)) {
    if (value->element && value->element != stored_element(type))
      return unsupported(in, "it gave elements of type '%T' for '%T'", value->element, type);
    return undefined_behaviour(in, "gives the shape %S, which does not fit '%T'", shape_text(in, value->shape), type);
  }
  store_slot(in, in->current->first_result + index, retain(value));
  return true;
}

bool set_results(Interpreter *in, Datums values) {
  uint32_t count = in->current->step.op->result_count;
  if (values.count != count) return unsupported(in, "it gave %d of its %d results", values.count, count);
  for (uint32_t i = 0; i < count; i++)
    if (!set_result(in, i, values.items[i])) return false;
  return true;
}

bool give_results(Interpreter *in, Carried *values) {
  bool ok = set_results(in, carried_view(*values));
  drop_carried(in, values);
  return ok;
}

void take_successor(Interpreter *in, uint32_t index) { in->successor = index; }

bool evaluate_constant(Interpreter *in, Step *step) {
  Attr value = constant_of(result(step->op, 0));
  Type type = result_type(step->op, 0);
  // A complex number is a pair.
  if (term_is(value, ATTR_ARRAY) && is_complex(type) && value->count == 2) {
    Datum *number = new_array(in, type, (Ints){0});
    for (uint32_t i = 0; number && i < 2; i++)
      memcpy(number->data + i * number->size / 2, value->items[i]->data, number->size / 2);
    return set_result(in, 0, number);
  }
  Datum *constant = new_constant(in, value);
  // The value of a quantized constant may differ from the storage type in signedness.
  if (constant && is_shaped(type) && constant->element != stored_element(type))
    constant = apply_kernel(in, KERNEL_CONVERT | KERNEL_TOTAL, type, DATUMS(constant));
  return set_result(in, 0, constant);
}
