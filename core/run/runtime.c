// The functions that mlir-runner's libraries give to programs.
#include "ir/symbol.h"
#include "run/machine.h"

static void print_nested(Interpreter *in, const Datum *array, const char *data, uint32_t dimension) {
  Text *out = &in->printed;
  // C++ streams print a byte as a character.
  if (dimension == array->shape.count)
    return is_int(array->element, 8) ? text_char(out, *data) : print_element(in, array->element, data);
  text_char(out, '[');
  for (int64_t i = 0; i < array->shape.items[dimension] && out->size <= MAX_PRINTED_BYTES; i++) {
    if (i) text_add(out, dimension + 1 < array->shape.count ? ", \n" : ", ");
    if (i) text_repeat(out, ' ', dimension + 1);
    print_nested(in, array, data + i * array->strides.items[dimension] * array->size, dimension + 1);
  }
  text_char(out, ']');
}

static bool check_printable(Interpreter *in, Datum *value) {
  return check_access(in, value, false) && (!is_vector(value->element) || unsupported(in, "it prints vectors")) &&
         (!has_poison(in, value) || undefined_behaviour(in, "prints poison"));
}

// Addresses are all 0, so that the text is the same in every run.
static bool print_memref(Interpreter *in, Datum *value, bool is_unranked, bool shows_data) {
  if (value->kind == DATUM_ARRAY) value = dense_copy(in, value);
  if (!value || !(shows_data ? check_printable(in, value) : check_access(in, value, false))) return false;
  Text *out = &in->printed;
  uint32_t rank = value->shape.count;
  text_format(out, "%sMemref base@ = 0x0 rank = %d offset = %D sizes = %S strides = %S", is_unranked ? "Unranked " : "",
              rank, value->offset, shape_text(in, value->shape), shape_text(in, value->strides));
  if (shows_data) {
    text_add(out, rank ? " data = \n" : " data = \n[");
    print_nested(in, value, value->data, 0);
    text_add(out, rank ? "" : "]");
  }
  text_char(out, '\n');
  return spend_steps(in, shows_data ? value->count : 0);
}

static bool is_one_of(Str name, const char *names) {
  Enum list = {names};
  for (EnumCase c = {0}; enum_next(&list, &c);)
    if (str_equal(c.name, name)) return true;
  return false;
}

static bool print_punctuation(Interpreter *in, Str name) {
  static const char *const marks[][2] = {
      {"printNewline", "\n"}, {"printOpen", "( "}, {"printClose", " )"}, {"printComma", ", "}};
  for (uint32_t i = 0; i < COUNT_OF(marks); i++)
    if (str_is(name, marks[i][0])) return text_add(&in->printed, marks[i][1]), true;
  return false;
}

static bool print_scalar(Interpreter *in, Str name, Datum *value) {
  if (!check_printable(in, value)) return false;
  if (str_is(name, "printU64")) text_uint(&in->printed, (uint64_t)load_int(value->element, value->data));
  else print_element(in, value->element, value->data);
  return true;
}

bool call_external(Interpreter *in, Op *function, Carried *values) {
  Str name = term_text(symbol_name(function));
  Type type = op_prop(function, "function_type");
  Terms inputs = function_inputs(type), results = function_results(type);
  if (str_starts_with(name, "_mlir_ciface_")) name = str_skip(name, sizeof "_mlir_ciface_" - 1);
  if (!inputs.count && results.count == 1) {
    double now = in->settings.clock ? in->settings.clock() : 0;
    if (str_is(name, "rtclock") && is_float(results.items[0]))
      return carry(in, values, new_float(in, results.items[0], now));
    if (str_is(name, "nanoTime") && is_integer(results.items[0]))
      return carry(in, values, new_int(in, results.items[0], (int64_t)(now * 1e9)));
  }
  if (!inputs.count && !results.count && print_punctuation(in, name)) return true;
  if (inputs.count == 1 && !results.count) {
    Type operand = inputs.items[0];
    if (is_shaped(operand) && str_starts_with(name, "printMemref"))
      return print_memref(in, take_first(in, values), !is_ranked(operand), !str_starts_with(name, "printMemrefShape"));
    if (is_scalar_number(operand) && is_one_of(name, "printF16 printBF16 printF32 printF64 printI64 printU64"))
      return print_scalar(in, name, take_first(in, values));
    // It goes to standard error, which is not part of what a program prints.
    if (str_is(name, "printFlops")) return take_first(in, values);
  }
  return unsupported(in, "the external function '%S' has no body", name);
}
