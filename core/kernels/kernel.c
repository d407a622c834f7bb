// Choosing a kernel's functions, and driving them over arrays.
#include "kernels/array.h"
#include "kernels/lanes.h"

enum { PROMISES_ON_SPECIALS = PROMISE_NNAN | PROMISE_NINF, TABLE_SIZE = 1 << 16 };

uint32_t kernel_arity(uint16_t kernel) {
  kernel &= ~KERNEL_MODIFIERS;
  return kernel >= KERNEL_SELECT ? 3 : kernel >= KERNEL_ADD ? 2 : kernel != KERNEL_NONE;
}

const char *kernel_undefined_reason(const KernelCall *call) {
  if (call->kernel == KERNEL_POW) return "zero to a negative power";
  return call->result.is_signed && call->kernel != KERNEL_REM ? "division by zero or signed division overflow"
                                                              : "division by zero";
}

// A bit for each of the promises that a float or complex element breaks.
static uint8_t broken_promises(const NumberType *type, const char *stored) {
  if (type->number_class == NUMBER_INTEGER) return 0;
  NumberType part = part_type(type);
  uint8_t broken = 0;
  for (uint32_t offset = 0; offset < type->size; offset += part.size) {
    if (!is_extended(&part) && isfinite(load_real(&part, stored + offset))) continue;
    FloatClass category = load_parts(&part, stored + offset).category;
    broken |= category == CLASS_NAN ? PROMISE_NNAN : category == CLASS_INFINITE ? PROMISE_NINF : 0;
  }
  return broken;
}

static Faults run_checking_specials(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  const void *in[] = {a, b, c};
  uint8_t broken = 0;
  for (uint32_t i = 0; i < call->arity; i++) broken |= broken_promises(&call->operands[i], in[i]);
  Faults faults = call->meaning(call, out, a, b, c);
  return faults | ((broken | broken_promises(&call->result, out)) & call->promises ? FAULT_POISON : 0);
}

static bool same_number(const NumberType *a, const NumberType *b) {
  return a->number_class == b->number_class && a->format == b->format && a->width == b->width;
}

// For the kernels that compute within one type.
static bool has_matching_types(const KernelCall *call) {
  const NumberType *type = &call->operands[0];
  bool has_integer_power = call->kernel == KERNEL_POW && type->number_class != NUMBER_INTEGER &&
                           call->operands[1].number_class == NUMBER_INTEGER;
  for (uint32_t i = 1; i < call->arity; i++)
    if (!same_number(type, &call->operands[i]) && !has_integer_power) return false;
  if (is_test_kernel(call->kernel)) return call->result.number_class == NUMBER_INTEGER && call->result.width == 1;
  NumberType expected = call->kernel == KERNEL_ABS || call->kernel == KERNEL_ANGLE ? part_type(type) : *type;
  return same_number(&expected, &call->result);
}

static bool choose_kernel(KernelCall *call) {
  if (choose_move_kernel(call)) return true;
  for (uint32_t i = 0; i < MAX_KERNEL_OPERANDS; i++)
    if (call->operands[i].format == FLOAT_KIND_COUNT) return false;
  if (call->result.format == FLOAT_KIND_COUNT) return false;
  if (choose_conversion_kernel(call)) return true;
  if (!has_matching_types(call)) return false;
  switch (call->operands[0].number_class) {
  case NUMBER_INTEGER: return choose_integer_kernel(call);
  case NUMBER_FLOAT: return choose_float_kernel(call);
  default: return choose_complex_kernel(call);
  }
}

static void spell_out_comparison(KernelCall *call) {
  switch (call->kernel) {
  case KERNEL_EQUAL: call->orders = ORDER_EQUAL; break;
  case KERNEL_NOT_EQUAL: call->orders = ORDER_LESS | ORDER_GREATER | ORDER_UNORDERED; break;
  case KERNEL_GREATER: call->orders = ORDER_GREATER; break;
  case KERNEL_GREATER_EQUAL: call->orders = ORDER_GREATER | ORDER_EQUAL; break;
  default: return;
  }
  call->kernel = KERNEL_COMPARE;
}

bool kernel_prepare(KernelCall *call, Context *ctx, const KernelSpec *spec) {
  *call = (KernelCall){.memory = ctx ? &ctx->memory : NULL,
                       .result = number_type(spec->result, spec->kernel),
                       .kernel = spec->kernel & ~KERNEL_MODIFIERS,
                       .arity = (uint8_t)kernel_arity(spec->kernel),
                       .orders = spec->orders,
                       .promises = spec->promises,
                       .rounding = spec->rounding,
                       .is_total = spec->kernel & KERNEL_TOTAL,
                       .exponent_bits = spec->exponent_bits,
                       .mantissa_bits = spec->mantissa_bits};
  uint32_t smallest = call->result.size;
  for (uint32_t i = 0; i < MAX_KERNEL_OPERANDS; i++) {
    if (i < call->arity && spec->operands[i]) call->operands[i] = number_type(spec->operands[i], spec->kernel);
    else call->operands[i] = i ? call->operands[i - 1] : call->result;
    smallest = MIN(smallest, call->operands[i].size);
  }
  spell_out_comparison(call);
  if (!smallest || !call->arity || call->kernel >= KERNEL_COUNT || !choose_kernel(call)) return false;
  call->granule = (uint8_t)MAX(call->granule, 16 / MIN(smallest, 16));
  call->run_one = call->promises & PROMISES_ON_SPECIALS ? run_checking_specials : call->meaning;
  return true;
}

// One call of kernel_run.
typedef struct {
  const KernelCall *call;
  char *out;
  const char *in[MAX_KERNEL_OPERANDS];
  uint32_t steps[MAX_KERNEL_OPERANDS]; // in bytes; 0 for a splat
  size_t count;
  Faults faults, *lane_faults;
} Run;

static COLD void note_faults(Run *run, size_t lane, Faults faults) {
  if (run->lane_faults && !run->faults) memset(run->lane_faults, 0, run->count);
  if (run->lane_faults) run->lane_faults[lane] |= faults;
  run->faults |= faults;
}

static void run_lane_by_lane(Run *run, size_t start, size_t end) {
  const KernelCall *call = run->call;
  for (size_t i = start; i < end; i++) {
    Faults faults = call->run_one(call, run->out + i * call->result.size, run->in[0] + i * run->steps[0],
                                  run->in[1] + i * run->steps[1], run->in[2] + i * run->steps[2]);
    if (UNLIKELY(faults)) note_faults(run, i, faults);
  }
}

// May say yes wrongly, but never no.
static bool may_hold_specials(const NumberType *type, const void *stored, uint32_t count) {
  if (type->number_class == NUMBER_INTEGER) return false;
  const FloatFormat *format = &float_formats[type->format];
  if (format->specials != SPECIALS_IEEE || type->size > 8 || type->number_class == NUMBER_COMPLEX) return true;
  // Adding one to a full exponent carries into the sign.
  uint64_t ones = UINT64_MAX / zero_extend(UINT64_MAX, 8 * type->size);
  uint64_t units = ones << (format->precision - 1), signs = ones << (format->width - 1);
  uint32_t vectors = count * type->size / 16;
  U64x2 carries = {0};
  AS_WRITTEN for (uint32_t i = 0; i < vectors; i++) carries |= (((const U64x2 *)stored)[i] & ~signs) + units;
  return ANY(carries & signs) || vectors * 16 != count * type->size;
}

typedef struct {
  _Alignas(16) U8x16 lanes[MAX_KERNEL_OPERANDS + 1][BLOCK_BYTES / 16]; // widened or repeated operands, and the result
  U8x16 padded[MAX_KERNEL_OPERANDS + 1][16]; // the same as stored, where fewer than a granule are left
} Buffers;

static bool is_widened(const KernelCall *call, uint32_t index) { return (call->widened >> index) & 1; }

static void repeat_splat(const KernelCall *call, uint32_t index, const void *element, uint32_t count,
                         Buffers *buffers) {
  uint32_t size = call->operands[index].size;
  if (is_widened(call, index)) {
    store_word(buffers->padded[index], size, load_word(element, size));
    widen_lanes(&call->operands[index], buffers->lanes[index], buffers->padded[index], 1);
    element = memcpy(buffers->padded[index], buffers->lanes[index], 4);
    size = 4;
  }
  fill_elements(buffers->lanes[index], element, size, (count + call->granule - 1) & -(uint32_t)call->granule);
}

// Faster than a call of memcpy, for less than a granule.
static void copy_few(void *to, const void *from, uint32_t size) {
  const char *source = from;
  for (char *target = to; size;) {
    uint32_t step = size >= 8 ? 8 : size >= 4 ? 4 : 1;
    if (step == 8) memcpy(target, source, 8);
    else if (step == 4) memcpy(target, source, 4);
    else *target = *source;
    target += step, source += step, size -= step;
  }
}

// `count` is a multiple of the granule, or less than one. False if the lane kernel declines.
static bool run_block(const Run *run, size_t start, uint32_t count, uint32_t splats, Buffers *buffers) {
  const KernelCall *call = run->call;
  bool is_padded = count < call->granule;
  const void *in[MAX_KERNEL_OPERANDS];
  for (uint32_t i = 0; i < call->arity; i++) {
    in[i] = buffers->lanes[i];
    if (!run->steps[i]) continue;
    const void *stored = run->in[i] + start * run->steps[i];
    if (is_padded) {
      copy_few(buffers->padded[i], stored, count * run->steps[i]);
      stored = buffers->padded[i];
    }
    if (is_widened(call, i)) widen_lanes(&call->operands[i], buffers->lanes[i], stored, count);
    else in[i] = stored;
  }
  char *out = run->out + start * call->result.size;
  void *stored = is_padded ? (void *)buffers->padded[MAX_KERNEL_OPERANDS] : out;
  bool narrows = call->widened & WIDENED_RESULT;
  Lanes lanes = {narrows ? buffers->lanes[MAX_KERNEL_OPERANDS] : stored,
                 in[0],
                 in[call->arity > 1],
                 in[call->arity - 1],
                 count,
                 splats};
  if (!call->compute(call, &lanes)) return false;
  if (narrows) narrow_lanes(&call->result, stored, lanes.out, count);
  if (is_padded) copy_few(out, stored, count * call->result.size);
  return true;
}

static void run_block_checking_specials(Run *run, size_t start, uint32_t count, uint32_t splats, Buffers *buffers) {
  const KernelCall *call = run->call;
  bool is_plain = true;
  for (uint32_t i = 0; i < call->arity && is_plain; i++)
    is_plain = run->steps[i] ? !may_hold_specials(&call->operands[i], run->in[i] + start * run->steps[i], count)
                             : !broken_promises(&call->operands[i], run->in[i]);
  if (!is_plain || !run_block(run, start, count, splats, buffers)) return run_lane_by_lane(run, start, start + count);
  if (!may_hold_specials(&call->result, run->out + start * call->result.size, count)) return;
  for (size_t i = start; i < start + count; i++)
    if (broken_promises(&call->result, run->out + i * call->result.size) & call->promises)
      note_faults(run, i, FAULT_POISON);
}

static void run_in_blocks(Run *run, uint32_t splats, bool checks_specials) {
  const KernelCall *call = run->call;
  Buffers buffers;
  uint32_t block = BLOCK_BYTES / MAX(4, MAX(call->result.size, MAX(call->operands[0].size, call->operands[1].size)));
  for (uint32_t i = 0; i < call->arity; i++)
    if (!run->steps[i]) repeat_splat(call, i, run->in[i], (uint32_t)MIN(run->count, block), &buffers);
  for (size_t start = 0; start < run->count;) {
    uint32_t count = (uint32_t)MIN(run->count - start, block);
    if (count > call->granule) count &= -(uint32_t)call->granule;
    if (checks_specials) run_block_checking_specials(run, start, count, splats, &buffers);
    else if (!run_block(run, start, count, splats, &buffers)) run_lane_by_lane(run, start, start + count);
    start += count;
  }
}

// A transcendental function of a 16-bit float, on many more lanes than there are such floats.
static bool is_worth_a_table(const KernelCall *call, const KernelInputs *in, size_t count) {
  bool is_costly =
      call->kernel >= KERNEL_CBRT && call->kernel <= KERNEL_BESSEL_I1E && call->kernel != KERNEL_RECIPROCAL;
  return count >= 4 * TABLE_SIZE && is_costly && call->result.number_class == NUMBER_FLOAT && call->result.size == 2 &&
         !call->promises && !(in->splats & 1) && call->memory;
}

static void run_by_table(const KernelCall *call, uint16_t *out, const uint16_t *in, size_t count) {
  uint16_t *table = heap_alloc(call->memory, TABLE_SIZE * sizeof(uint16_t));
  for (uint32_t bits = 0; bits < TABLE_SIZE; bits++) table[bits] = (uint16_t)bits;
  kernel_run(call, table, &(KernelInputs){{table}}, TABLE_SIZE, NULL);
  AS_WRITTEN for (size_t left = count / 4; left; left--, in += 4, out += 4) {
    uint16_t a = table[in[0]], b = table[in[1]], c = table[in[2]], d = table[in[3]];
    out[0] = a, out[1] = b, out[2] = c, out[3] = d;
  }
  for (size_t i = 0; i < count % 4; i++) out[i] = table[in[i]];
  heap_free(call->memory, table);
}

Faults kernel_run(const KernelCall *call, void *out, const KernelInputs *in, size_t count, Faults *lane_faults) {
  Run run = {.call = call, .out = out, .count = count, .lane_faults = lane_faults};
  for (uint32_t i = 0; i < MAX_KERNEL_OPERANDS; i++) {
    run.in[i] = in->data[i < call->arity ? i : 0];
    run.steps[i] = i >= call->arity || ((in->splats >> i) & 1) ? 0 : call->operands[i].size;
  }
  if (UNLIKELY(is_worth_a_table(call, in, count))) run_by_table(call, out, in->data[0], count);
  else if (call->compute && count > 2) run_in_blocks(&run, in->splats, call->promises & PROMISES_ON_SPECIALS);
  else run_lane_by_lane(&run, 0, count);
  return run.faults;
}

void convert_elements(Context *ctx, Type to, void *out, Type from, const void *in, size_t count) {
  KernelCall call;
  if (kernel_prepare(&call, ctx, &(KernelSpec){KERNEL_CONVERT | KERNEL_TOTAL, to, {from}}))
    kernel_run(&call, out, &(KernelInputs){{in}}, count, NULL);
}
