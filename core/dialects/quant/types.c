// The syntax of the quantized types.
#include "dialects/quant/quant.h"
#include "number/float_largest.h"
#include "number/float_text.h"
#include "syntax/format.h"

typedef LIST(QuantStep) Steps;

// The whole range of a storage type.
static QuantData full_range(Type storage) {
  int64_t span = 1ll << type_width(storage);
  return is_unsigned(storage) ? (QuantData){0, span - 1} : (QuantData){-span / 2, span / 2 - 1};
}

static bool parse_real(Parser *p, double *value) {
  const char *at = p->at;
  Attr number;
  if (!at_number(p)) return parse_error(p, at, "expected floating point literal");
  if (!parse_attr_of_type(p, float_type(p->ctx, FLOAT_F64), &number)) return false;
  *value = attr_double(number);
  return true;
}

static bool parse_expressed(Parser *p, struct Term *type) {
  const char *at = p->at;
  Term *items = TEMP(p->ctx, Term, 3); // with room for those of a sub-channel type
  type->items = items, type->count = 1;
  if (*at != '!') items[0] = scalar_type_named(p->ctx, take_word(p));
  else if (!parse_type(p, items)) return false;
  return is_float(items[0]) || parse_error(p, at, "expecting float expressed type");
}

// "<i8" or "<u4<0:7>"
static bool parse_storage(Parser *p, struct Term *type, QuantData *range) {
  if (!expect(p, "<")) return false;
  const char *at = p->at;
  Str word = take_word(p);
  bool is_short_unsigned = word.size > 1 && word.data[0] == 'u' && is_digit(word.data[1]);
  Type storage = scalar_type_named(p->ctx, is_short_unsigned ? format_str(p->ctx, "ui%S", str_skip(word, 1)) : word);
  if (!is_integer(storage) || type_width(storage) < 1 || type_width(storage) > 32)
    return parse_error(p, at, "illegal storage type: expected an integer of 1 to 32 bits");
  type->type = integer_type(p->ctx, type_width(storage), is_unsigned(storage) ? UNSIGNED : SIGNLESS);
  type->number = QUANT_PER_TENSOR;
  QuantData full = *range = full_range(storage);
  if (!take(p, "<")) return true;
  if (!parse_int(p, &range->min) || !expect(p, ":") || !parse_int(p, &range->max) || !expect(p, ">")) return false;
  return (full.min <= range->min && range->min < range->max && range->max <= full.max) ||
         parse_error(p, at, "illegal storage min and storage max: (%D:%D)", range->min, range->max);
}

static void set_data(Context *ctx, struct Term *type, const QuantData *range, Steps steps) {
  type->size = sizeof(QuantData) + steps.count * sizeof(QuantStep);
  QuantData *data = (QuantData *)TEMP(ctx, char, type->size);
  *data = *range;
  for (uint32_t i = 0; i < steps.count; i++) data->steps[i] = steps.items[i];
  type->data = data;
}

// "0.5" or "0.5:-3"
static bool parse_step(Parser *p, Type expressed, Steps *steps) {
  const char *at = p->at;
  QuantStep step = {0};
  if (!parse_real(p, &step.scale)) return false;
  if (step.scale <= 0 || step.scale < float_to_double(expressed->variant, 1) ||
      step.scale > float_largest(expressed->variant))
    return parse_error(p, at, "scale out of expressed type range");
  if (take(p, ":") && !parse_int(p, &step.zero_point)) return false;
  PUSH(p->ctx, *steps, step);
  return true;
}

// Steps in nested braces, whose sizes go to `shape`. `rank` is set by the first step.
static bool parse_steps(Parser *p, Type expressed, Steps *steps, Ints *shape, uint32_t depth) {
  enum { DEEPEST = 64 };
  const char *at = p->at;
  bool is_first = !steps->count;
  if (depth == DEEPEST) return parse_error(p, at, "scales are nested too deeply");
  if (!expect(p, "{")) return false;
  if (is_first) PUSH(p->ctx, *shape, 0);
  bool is_nested = is_first ? at_token(p, "{") : depth + 1 < shape->count;
  int64_t size = 0;
  do {
    if (!(is_nested ? parse_steps(p, expressed, steps, shape, depth + 1) : parse_step(p, expressed, steps)))
      return false;
    size++;
  } while (take(p, ","));
  if (is_first) shape->items[depth] = size;
  return (shape->items[depth] == size || parse_error(p, at, "scales must form a rectangular tensor")) && expect(p, "}");
}

// "0:1, 1:2}"
static bool parse_blocks(Parser *p, Ints *blocks) {
  while (!take(p, "}")) {
    const char *at = p->at;
    int64_t axis, size;
    if ((blocks->count && !expect(p, ",")) || !parse_int(p, &axis) || !expect(p, ":") || !parse_int(p, &size))
      return false;
    if (axis < 0 || axis > INT32_MAX || size <= 0)
      return parse_error(p, at, "illegal quantized dimension or block size");
    PUSH(p->ctx, *blocks, axis);
    PUSH(p->ctx, *blocks, size);
  }
  return true;
}

// A sub-channel type keeps its scales in the expressed type, and its zero points in the storage type.
static void narrow_steps(const struct Term *type, Steps steps) {
  Type storage = quant_storage(type);
  FloatKind format = quant_expressed(type)->variant;
  for (QuantStep *step = steps.items; step < steps.items + steps.count; step++) {
    step->scale = float_to_double(format, float_from_double(format, step->scale));
    step->zero_point = is_unsigned(storage) ? (int64_t)zero_extend(step->zero_point, type_width(storage))
                                            : sign_extend(step->zero_point, type_width(storage));
  }
}

static bool parse_uniform(Parser *p, struct Term *type) {
  const char *at = p->at;
  QuantData range;
  Steps steps = {0};
  Ints blocks = {0}, shape = {0};
  if (!parse_storage(p, type, &range) || !expect(p, ":") || !parse_expressed(p, type)) return false;
  if (take(p, ":")) {
    bool has_blocks = take(p, "{");
    if (!(has_blocks ? parse_blocks(p, &blocks) : parse_int(p, &type->number))) return false;
    if (has_blocks) type->number = QUANT_SUB_CHANNEL;
    else if (type->number < 0 || type->number > INT32_MAX)
      return parse_error(p, at, "illegal quantized dimension: %D", type->number);
  }
  if (!expect(p, ",") || !(type->number == QUANT_PER_TENSOR ? parse_step(p, quant_expressed(type), &steps)
                                                            : parse_steps(p, quant_expressed(type), &steps, &shape, 0)))
    return false;
  if (type->number == QUANT_SUB_CHANNEL) {
    Term *items = (Term *)type->items;
    items[type->count++] = i64s_attr(p->ctx, blocks);
    items[type->count++] = i64s_attr(p->ctx, shape);
    narrow_steps(type, steps);
  }
  set_data(p->ctx, type, &range, steps);
  return expect(p, ">");
}

static bool parse_any(Parser *p, struct Term *type) {
  QuantData range;
  if (!parse_storage(p, type, &range) || (take(p, ":") && !parse_expressed(p, type))) return false;
  set_data(p->ctx, type, &range, (Steps){0});
  return expect(p, ">");
}

static bool parse_calibrated(Parser *p, struct Term *type) {
  const char *at = p->at;
  double *range = TEMP(p->ctx, double, 2);
  type->data = range, type->size = 2 * sizeof(double), type->number = QUANT_PER_TENSOR;
  return expect(p, "<") && parse_expressed(p, type) && expect(p, "<") && parse_real(p, &range[0]) && expect(p, ":") &&
         parse_real(p, &range[1]) && expect(p, ">") && expect(p, ">") &&
         (!(range[1] <= range[0]) || parse_error(p, at, "illegal min and max"));
}

static void print_real(Printer *p, FloatKind format, double value) {
  float_to_text(&p->out, format, float_from_double(format, value));
}

// Prints the steps from `step` on that fill `shape`, and gives the one after them.
static const QuantStep *print_steps(Printer *p, Type type, const QuantStep *step, Ints shape) {
  bool is_sub_channel = quant_axis(type) == QUANT_SUB_CHANNEL;
  if (!shape.count) {
    // A large whole number may print as its bits, which are read as those of an f64.
    print_real(p, is_sub_channel && step->scale < 1e6 ? quant_expressed(type)->variant : FLOAT_F64, step->scale);
    if (step->zero_point) print(p, ":%D", step->zero_point);
    return step + 1;
  }
  for (int64_t i = 0; i < shape.items[0]; i++) {
    print_text(p, !i ? "{" : is_sub_channel ? ", " : ",");
    step = print_steps(p, type, step, SLICE(shape, 1, shape.count - 1));
  }
  print_text(p, "}");
  return step;
}

static void print_stored(Printer *p, Term type) {
  Type storage = quant_storage(type);
  const QuantData *data = quant_data(type), full = full_range(storage);
  print(p, "<%s%d", is_unsigned(storage) ? "u" : "i", type_width(storage));
  if (data->min != full.min || data->max != full.max) print(p, "<%D:%D>", data->min, data->max);
  if (quant_expressed(type)) print(p, ":%T", quant_expressed(type));
  if (type->number == QUANT_SUB_CHANNEL) {
    Ints blocks = term_ints(type->items[1]);
    print_text(p, ":{");
    for (uint32_t i = 0; i < blocks.count; i += 2)
      print(p, i ? ", %D:%D" : "%D:%D", blocks.items[i], blocks.items[i + 1]);
    print_text(p, "}, ");
    print_steps(p, type, data->steps, term_ints(type->items[2]));
  } else if (is_uniform_quantized(type)) {
    print(p, type->number < 0 ? ", " : ":%D, ", type->number);
    print_steps(p, type, data->steps, type->number < 0 ? (Ints){0} : INTS(quant_step_count(type)));
  }
  print_text(p, ">");
}

static void print_calibrated(Printer *p, Term type) {
  const double *range = type->data;
  print(p, "<%T<", quant_expressed(type));
  print_real(p, FLOAT_F64, range[0]);
  print_text(p, ":");
  print_real(p, FLOAT_F64, range[1]);
  print_text(p, ">>");
}

TERM(quant, uniform, .is_type = true, .parse = parse_uniform, .print = print_stored);
TERM(quant, any, .is_type = true, .parse = parse_any, .print = print_stored);
TERM(quant, calibrated, .is_type = true, .parse = parse_calibrated, .print = print_calibrated);
