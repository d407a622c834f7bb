// Run-time values as text.
#include "ir/symbol.h"
#include "number/float_text.h"
#include "number/wide.h"
#include "run/literal.h"
#include "run/machine.h"

enum { PRINTED_DIGITS = 6, DOUBLE_DIGITS = 17, DOUBLE_LIMBS = 84 };

// The exact decimal digits of a finite number. Gives the power of ten of the first.
static int32_t exact_digits(Text *digits, FloatParts parts) {
  for (; !(parts.significand & 1); parts.exponent++) parts.significand >>= 1;
  uint32_t count = 3 + (parts.exponent < 0 ? -parts.exponent * 7 / 3 : parts.exponent) / 32;
  Limb value[DOUBLE_LIMBS] = {(Limb)parts.significand, (Limb)(parts.significand >> 32)};
  if (parts.exponent > 0) wide_shift_left(value, count, parts.exponent);
  for (int32_t i = parts.exponent; i < 0; i++) wide_multiply_add(value, count, 5, 0);
  wide_to_text(digits, value, count, false);
  return (int32_t)digits->size - 1 + MIN(parts.exponent, 0);
}

// To nearest, ties to even, with no zeros at the end. Gives 1 if that carried into a new digit.
static int32_t round_digits(Text *digits, uint32_t precision) {
  char *data = digits->data;
  bool rounds_up = false;
  if (digits->size > precision) {
    bool is_above_half = data[precision - 1] & 1;
    for (uint32_t i = precision + 1; i < digits->size; i++) is_above_half |= data[i] != '0';
    rounds_up = data[precision] > '5' || (data[precision] == '5' && is_above_half);
    digits->size = precision;
  }
  while (digits->size && data[digits->size - 1] == (rounds_up ? '9' : '0')) digits->size--;
  if (!digits->size) return text_char(digits, '1'), 1;
  data[digits->size - 1] += rounds_up;
  return 0;
}

// As C's %.*g, except that a low precision alone does not bring in an exponent.
static void write_double(Text *out, double value, uint32_t precision) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  FloatParts parts = float_unpack(FLOAT_F64, bits);
  if (parts.negative) text_char(out, '-');
  if (parts.category != CLASS_FINITE)
    return text_add(out, parts.category == CLASS_ZERO ? "0" : parts.category == CLASS_NAN ? "nan" : "inf");
  Text digits = {.memory = out->memory};
  int32_t power = exact_digits(&digits, parts);
  power += round_digits(&digits, precision);
  bool is_scientific = power < -4 || power >= (int32_t)MAX(precision, PRINTED_DIGITS);
  int32_t last_whole = is_scientific ? 0 : power, count = (int32_t)digits.size;
  for (int32_t i = MIN(last_whole, 0); i < MAX(count, last_whole + 1); i++) {
    if (i == last_whole + 1) text_char(out, '.');
    text_char(out, i >= 0 && i < count ? digits.data[i] : '0');
  }
  int32_t magnitude = power < 0 ? -power : power;
  if (is_scientific) text_format(out, "e%c%s%d", power < 0 ? '-' : '+', magnitude < 10 ? "0" : "", magnitude);
  text_free(&digits);
}

// The fewest digits that read back to the same value.
static void write_shortest(Text *out, FloatKind kind, uint128 bits) {
  FloatParts parts = float_unpack(kind, bits);
  if (parts.category == CLASS_NAN) return text_add(out, "nan");
  if (parts.category == CLASS_FINITE && float_formats[kind].width > 64) return (void)float_to_text(out, kind, bits);
  double value = float_to_double(kind, bits);
  // A whole number of a narrow type is not cut to its leading digits: bf16 has 256, and nothing at 260.
  uint32_t precision = 1;
  for (double rest = value < 0 ? -value : value; rest >= 10 && rest < 1e6; rest /= 10) precision++;
  for (uint32_t start = out->size;; out->size = start) {
    write_double(out, value, precision);
    Str digits = str_skip(text_view(out), start + parts.negative);
    if (parts.category != CLASS_FINITE || precision++ == DOUBLE_DIGITS ||
        float_from_text(out->memory, kind, parts.negative, digits) == bits)
      return;
  }
}

static void write_number(Text *out, Type element, const char *stored, bool as_runner) {
  if (is_complex(element)) {
    for (uint32_t i = 0; i < 2; i++) {
      text_add(out, !i ? "(" : as_runner ? "," : ", ");
      write_number(out, element->type, stored + i * element_size(element->type), as_runner);
    }
    text_char(out, ')');
  } else if (is_float(element)) {
    uint128 bits = load_float_bits(element, stored);
    if (as_runner) write_double(out, float_to_double(element->variant, bits), PRINTED_DIGITS);
    else write_shortest(out, element->variant, bits);
  } else if (is_int(element, 1) && !as_runner) {
    text_add(out, *stored ? "true" : "false");
  } else if (type_width(element) > 64) {
    wide_to_text(out, (const Limb *)stored, element_size(element) / sizeof(Limb), stores_signed(element));
  } else if (stores_signed(element) && !(is_index(element) && as_runner)) {
    text_int(out, load_int(element, stored));
  } else {
    text_uint(out, (uint64_t)load_int(element, stored));
  }
}

void print_element(Interpreter *in, Type element, const void *stored) {
  write_number(printed_text(in), element, stored, true);
}

void write_element(Text *out, Type element, const void *stored) {
  if (!is_vector(element)) return write_number(out, element, stored, false);
  for (int64_t i = 0; i < element_count(element); i++) {
    text_add(out, i ? ", " : "[");
    write_number(out, element->type, (const char *)stored + i * element_size(element->type), false);
  }
  text_char(out, ']');
}

// `left` counts down the elements that may still be written.
static void write_nested(Text *out, const Datum *array, int64_t position, uint32_t dimension, int64_t *left) {
  if (dimension == array->shape.count) {
    const uint8_t *mask = array->buffer->poison;
    if (mask && mask[array->offset + position]) text_add(out, "poison");
    else write_element(out, array->element, array->data + position * array->size);
    --*left;
    return;
  }
  text_char(out, '[');
  for (int64_t i = 0; array->count && i < array->shape.items[dimension]; i++) {
    if (i) text_add(out, ", ");
    if (*left <= 0) {
      text_add(out, "...");
      break;
    }
    write_nested(out, array, position + i * array->strides.items[dimension], dimension + 1, left);
  }
  text_char(out, ']');
}

void write_datum(Text *out, const Datum *datum, int64_t most) {
  if (datum->kind == DATUM_FUNCTION) return text_format(out, "@%S", term_text(symbol_name(datum->function)));
  if (datum->kind == DATUM_TUPLE) return write_datums(out, datum->members, most);
  if (datum->buffer->is_freed) return text_add(out, "freed");
  if (!is_in_bounds(datum)) return text_add(out, "out of bounds");
  write_nested(out, datum, 0, 0, &most);
}

void write_datums(Text *out, Datums datums, int64_t most) {
  text_char(out, '(');
  for (uint32_t i = 0; i < datums.count; i++) {
    if (i) text_add(out, ", ");
    write_datum(out, datums.items[i], most);
  }
  text_char(out, ')');
}
