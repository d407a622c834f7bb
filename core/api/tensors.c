#include "api/tensors.h"
#include "ir/symbol.h"
#include "run/literal.h"

static bool publish_tensor(Interpreter *in, Datum *datum, PasslabTensor *tensor) {
  Context *ctx = run_context(in);
  if (datum->kind == DATUM_FUNCTION)
    return unsupported(in, "it gives the function @%S", term_text(symbol_name(datum->function)));
  if (datum->kind == DATUM_TUPLE) {
    tensor->type = "tuple";
    return publish_tensors(in, datum->members, &tensor->members);
  }
  if (!check_access(in, datum, false)) return false;
  if (is_vector(datum->element)) {
    Ints shape = datum->shape;
    PUSH_ALL(ctx, shape, type_shape(datum->element));
    if (!(datum = view_bytes(in, dense_copy(in, datum), 0, datum->element, shape))) return false;
  }
  *tensor = (PasslabTensor){
      format_str(ctx, "%T", datum->element).data, datum->shape.items,    datum->shape.count, elements(in, datum),
      (size_t)datum->count * datum->size,         poison_mask(in, datum)};
  return true;
}

bool publish_tensors(Interpreter *in, Datums datums, PasslabTensors *tensors) {
  PasslabTensor *items = NEW(run_context(in), PasslabTensor, datums.count);
  *tensors = (PasslabTensors){items, datums.count};
  for (uint32_t i = 0; i < datums.count; i++)
    if (!publish_tensor(in, datums.items[i], &items[i])) return false;
  return true;
}

static Datum *refuse(Interpreter *in, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_list(run_context(in), SEVERITY_ERROR, (Location){0}, format, arguments);
  va_end(arguments);
  return NULL;
}

static Type element_named(Context *ctx, Str name) {
  if (!str_starts_with(name, "complex<") || name.data[name.size - 1] != '>') return scalar_type_named(ctx, name);
  Type part = scalar_type_named(ctx, str_between(name.data + sizeof "complex<" - 1, name.data + name.size - 1));
  return part ? complex_type(ctx, part) : NULL;
}

// Typed arrays and .npy files cannot tell these apart.
static bool is_stored_alike(Type a, Type b) {
  return is_integer_or_index(a) && is_integer_or_index(b) && type_width(a) == type_width(b);
}

static void normalize_all(Type part, char *data, size_t bytes) {
  uint32_t size = element_size(part);
  if (size > 1) {
    for (size_t at = 0; at < bytes; at += size) normalize_element(part, data + at);
    return;
  }
  uint8_t mask = (uint8_t)zero_extend(0xFF, type_width(part)),
          sign = !is_float(part) && stores_signed(part) ? mask / 2 + 1 : 0;
  for (size_t at = 0; at < bytes; at++) data[at] = (char)(((data[at] & mask) ^ sign) - sign);
}

static Datum *adopt_array(Interpreter *in, const PasslabTensor *tensor, Type type, const char *noun) {
  Type element = element_named(run_context(in), str(tensor->type));
  if (!element || !element_size(element)) return refuse(in, "%s has the unknown type '%s'", noun, tensor->type);
  if (type && is_stored_alike(element, stored_element(type))) element = stored_element(type);
  Ints shape = {(int64_t *)tensor->shape, (uint32_t)tensor->rank};
  int64_t bytes;
  bool is_shape = tensor->rank <= MAX_RANK;
  for (uint32_t i = 0; is_shape && i < shape.count; i++) is_shape = shape.items[i] >= 0;
  if (!is_shape || !checked_mul(shape_size(shape), element_size(element), &bytes) || bytes != (int64_t)tensor->size)
    return refuse(in, "%s has %D bytes of data, which is not what its shape and type need", noun,
                  (int64_t)tensor->size);

  Datum *array = array_borrowing(in, element, shape, tensor->data);
  Type part = is_complex(element) ? element->type : element;
  uint32_t size = element_size(part);
  if (type_width(part) == 8 * size && !tensor->poison) return array;
  if (!(array = dense_copy(in, array))) return NULL;
  normalize_all(part, array->data, (size_t)bytes);
  uint8_t *mask = tensor->poison ? writable_poison(in, array) : NULL;
  for (int64_t i = 0; mask && i < array->count; i++) mask[i] = tensor->poison[i] != 0;
  return array;
}

Datum *adopt_tensor(Interpreter *in, const PasslabTensor *tensor, Type type, const char *noun) {
  if (!tensor->type) {
    if (!type || !tensor->data) return refuse(in, "%s is not a tensor", noun);
    const char *problem;
    Datum *value = read_literal(in, (Str){tensor->data, (uint32_t)tensor->size}, type, &problem);
    return problem ? refuse(in, "%s is not a '%T': expected %s", noun, type, problem) : value;
  }
  if (strcmp(tensor->type, "tuple") != 0) return adopt_array(in, tensor, type, noun);
  Datums members = {0};
  for (uint32_t i = 0; i < tensor->members.count; i++) {
    Type member = term_is(type, TYPE_TUPLE) && i < type->count ? type->items[i] : NULL;
    PUSH(run_context(in), members, adopt_tensor(in, &tensor->members.items[i], member, noun));
  }
  return new_tuple(in, members);
}

typedef struct {
  const PasslabTensor *value;
  size_t most; // 0 for numbers rather than a literal
} ViewArguments;

static Status view_tensor(Call *call, const void *data) {
  const ViewArguments *arguments = data;
  Interpreter *in = interpreter_new(&call->ctx, (RunSettings){0});
  Datum *value = adopt_tensor(in, arguments->value, NULL, "the value");
  if (!arguments->most)
    value = apply_kernel(in, KERNEL_CONVERT | KERNEL_TOTAL, float_type(&call->ctx, FLOAT_F64), DATUMS(value));
  if (!value) return last_stop(in)->reason ? report_stop(in) : STATUS_BAD_OPTION;
  if (arguments->most) write_datum(&call->text, value, (int64_t)MIN(arguments->most, INT32_MAX));
  else text_str(&call->text, (Str){elements(in, value), (uint32_t)value->count * value->size});
  return STATUS_OK;
}

PasslabResult *passlab_format(const PasslabTensor *value, size_t most) {
  return run_call(NULL, view_tensor, &(ViewArguments){value, most ? most : SIZE_MAX});
}

PasslabResult *passlab_numbers(const PasslabTensor *value) {
  return run_call(NULL, view_tensor, &(ViewArguments){value});
}
