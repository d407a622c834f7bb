#include "run/constant_fold.h"

// The number of an enumeration's case or a flag, or 0 if the op has no such property.
static int64_t property_number(const Op *op, const char *name) {
  Attr value = op_prop(op, name);
  return value ? value->number : 0;
}

static Str property_case(const Op *op, const char *name) {
  Attr value = op_prop(op, name);
  return value && value->def ? enum_case_name(&value->def->enumeration, value->number) : str("");
}

// The orders for which an HLO direction such as "GE" holds.
static uint8_t direction_orders(Str direction) {
  if (str_is(direction, "NE")) return ORDER_LESS | ORDER_GREATER | ORDER_UNORDERED;
  if (direction.size != 2 || str_is(direction, "EQ")) return ORDER_EQUAL;
  return (direction.data[0] == 'L' ? ORDER_LESS : ORDER_GREATER) | (direction.data[1] == 'E' ? ORDER_EQUAL : 0);
}

static void read_comparison(const Op *op, KernelSpec *spec) {
  enum { L = ORDER_LESS, E = ORDER_EQUAL, G = ORDER_GREATER, U = ORDER_UNORDERED, FIRST_UNSIGNED = 6 };
  static const uint8_t integer_orders[] = {E, L | G, L, L | E, G, G | E, L, L | E, G, G | E};
  static const uint8_t float_orders[] = {0,     E,     G,         G | E, L,         L | E,     L | G, L | E | G,
                                         U | E, U | G, U | G | E, U | L, U | L | E, U | L | G, U,     U | L | E | G};
  Str direction = property_case(op, "comparison_direction");
  uint64_t predicate = (uint64_t)(property_number(op, "predicate") | property_number(op, "pred"));
  if (direction.size) {
    bool is_total = str_is(property_case(op, "compare_type"), "TOTALORDER");
    spec->orders = direction_orders(direction) | (is_total ? ORDER_TOTAL : 0);
  } else if (is_float(spec->operands[0])) {
    spec->orders = float_orders[predicate % COUNT_OF(float_orders)];
  } else {
    spec->orders = integer_orders[predicate % COUNT_OF(integer_orders)];
    spec->kernel = KERNEL_COMPARE | (predicate < FIRST_UNSIGNED ? KERNEL_SIGNED : KERNEL_UNSIGNED);
  }
}

static uint8_t read_promises(const Op *op) {
  enum { FASTMATH_NNAN = 2, FASTMATH_NINF = 4 };
  int64_t fastmath = property_number(op, "fastmath");
  return (uint8_t)property_number(op, "overflowFlags") | (op_prop(op, "isExact") ? PROMISE_EXACT : 0) |
         (fastmath & FASTMATH_NNAN ? PROMISE_NNAN : 0) | (fastmath & FASTMATH_NINF ? PROMISE_NINF : 0);
}

// The kernel that the op's table row stands for, given its properties and which result is wanted.
static Kernel chosen_kernel(const Op *op, Kernel kernel, uint32_t result_index) {
  bool is_first_of_two = op->result_count == 2 && result_index == 0;
  switch (kernel) {
  case KERNEL_MUL_HIGH: return is_first_of_two ? KERNEL_MUL : kernel;
  case KERNEL_ADD_CARRY: return is_first_of_two ? KERNEL_ADD : kernel;
  case KERNEL_SINCOS: return is_first_of_two ? KERNEL_SIN : kernel;
  case KERNEL_MAX: return str_is(property_case(op, "nan_mode"), "IGNORE") ? KERNEL_MAX_NUM : kernel;
  case KERNEL_MIN: return str_is(property_case(op, "nan_mode"), "IGNORE") ? KERNEL_MIN_NUM : kernel;
  case KERNEL_SHR: return property_number(op, "round") ? KERNEL_SHR_ROUND : kernel;
  default: return kernel;
  }
}

KernelSpec op_kernel_spec(const Op *op, uint32_t result_index) {
  uint16_t stated = op->info->def->kernel;
  Kernel kernel = chosen_kernel(op, stated & ~KERNEL_MODIFIERS, result_index);
  if (!kernel || result_index >= op->result_count || op->operand_count < kernel_arity(kernel)) return (KernelSpec){0};
  KernelSpec spec = {.kernel = kernel | (stated & KERNEL_MODIFIERS),
                     .result = element_type(result_type(op, result_index)),
                     .promises = read_promises(op)};
  for (uint32_t i = 0; i < kernel_arity(kernel); i++) spec.operands[i] = element_type(operand_type(op, i));
  if (kernel == KERNEL_COMPARE) read_comparison(op, &spec);
  if (kernel == KERNEL_CONVERT || kernel == KERNEL_SCALE_DOWN)
    spec.rounding = (uint8_t)property_number(op, "roundingmode");
  if (kernel == KERNEL_REDUCE_PRECISION) {
    spec.exponent_bits = (int32_t)property_number(op, "exponent_bits");
    spec.mantissa_bits = (int32_t)property_number(op, "mantissa_bits");
  }
  return spec;
}

bool prepare_op_kernel(KernelCall *call, const Op *op, uint32_t result_index) {
  KernelSpec spec = op_kernel_spec(op, result_index);
  return kernel_prepare(call, op_context(op), &spec);
}

// A constant as a kernel's operand.
typedef struct {
  Type element;
  const void *data; // null if it is not a constant of numbers
  bool is_uniform;
} Elements;

static bool is_number_attr(Attr attr) { return term_is(attr, ATTR_INTEGER) || term_is(attr, ATTR_FLOAT); }

static Elements elements_of(Context *ctx, Attr attr) {
  if (is_number_attr(attr)) return (Elements){attr->type, attr->data, true};
  if (term_is(attr, ATTR_DENSE)) return (Elements){attr->type->type, attr->data, is_splat(attr)};
  if (!term_is(attr, ATTR_ARRAY) || attr->count != 2) return (Elements){0};
  Attr real = attr->items[0], imaginary = attr->items[1];
  if (!is_number_attr(real) || !is_number_attr(imaginary) || real->type != imaginary->type) return (Elements){0};
  char *pair = TEMP(ctx, char, 2 * real->size);
  memcpy(pair, real->data, real->size);
  memcpy(pair + real->size, imaginary->data, real->size);
  return (Elements){complex_type(ctx, real->type), pair, true};
}

Attr compute_constant_with(Context *ctx, KernelSpec spec, Type type, Terms operands) {
  uint32_t arity = kernel_arity(spec.kernel);
  if (operands.count < arity) return NULL;
  KernelInputs in = {0};
  for (uint32_t i = 0; i < arity; i++) {
    Elements elements = elements_of(ctx, operands.items[i]);
    if (!elements.data) return NULL;
    if (!elements.is_uniform && !ints_equal(type_shape(operands.items[i]->type), type_shape(type))) return NULL;
    spec.operands[i] = elements.element;
    in.data[i] = elements.data;
    in.splats |= (uint32_t)elements.is_uniform << i;
  }
  spec.result = element_type(type);
  KernelCall call;
  int64_t count = element_count(type);
  if ((is_shaped(type) && !has_static_shape(type)) || is_memref(type) || !kernel_prepare(&call, ctx, &spec))
    return NULL;
  if (in.splats == (1u << arity) - 1) {
    char *element = TEMP(ctx, char, call.result.size);
    if (kernel_run_one(&call, element, in.data[0], in.data[1], in.data[2])) return NULL;
    return is_shaped(type) ? splat_attr(ctx, type, element) : element_attr(ctx, type, element);
  }
  if (!is_shaped(type)) return NULL;
  void *out = heap_alloc(&ctx->memory, (uint64_t)count * call.result.size + 1);
  if (!kernel_run(&call, out, &in, (size_t)count, NULL)) return dense_attr_adopting(ctx, type, out);
  heap_free(&ctx->memory, out);
  return NULL;
}

Attr convert_constant_exactly(Context *ctx, uint16_t kernel, Type type, Attr value) {
  return compute_constant_with(ctx, (KernelSpec){.kernel = kernel, .promises = PROMISE_EXACT}, type, TERMS(value));
}

bool fold_with_kernel(Folder *folder, Op *op) {
  Terms operands = {(Term *)folder->constants, MIN(op->operand_count, kernel_arity(op->info->def->kernel)), 0};
  for (uint32_t i = 0; i < operands.count; i++)
    if (!operands.items[i]) return false;
  Attr values[2];
  if (op->result_count > COUNT_OF(values)) return false;
  for (uint32_t i = 0; i < op->result_count; i++) {
    KernelSpec spec = op_kernel_spec(op, i);
    spec.promises = 0;
    values[i] = compute_constant_with(folder->ctx, spec, result_type(op, i), operands);
    if (!values[i]) return false;
  }
  for (uint32_t i = 0; i < op->result_count; i++) fold_to_constant(folder, values[i]);
  return op->result_count > 0;
}
