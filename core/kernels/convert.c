// Conversions between any two number types.
#include "kernels/lanes.h"
#include "number/wide.h"

// More than any format's precision, by the two bits that float_pack asks for.
enum { KEPT_BITS = 120 };

static bool is_truth_value(const KernelCall *call) {
  return call->is_total && call->result.number_class == NUMBER_INTEGER && call->result.width == 1;
}

static FloatParts integer_parts(const KernelCall *call, const NumberType *type, const void *stored) {
  uint32_t count = MAX(limb_count(type) + 1, 4);
  Limb *limbs = load_limbs(call->memory, type, stored, count, type->is_signed);
  FloatParts parts = {.negative = limbs[count - 1] >> 31};
  if (parts.negative) wide_negate(limbs, count);
  uint32_t length = wide_bit_length(limbs, count), dropped = length - MIN(length, KEPT_BITS);
  bool is_inexact = false;
  for (uint32_t bit = 0; bit < dropped && !is_inexact; bit++) is_inexact = wide_bit(limbs, bit);
  wide_shift_right(limbs, count, dropped);
  limbs[0] |= is_inexact;
  memcpy(&parts.significand, limbs, sizeof parts.significand);
  parts.exponent = (int32_t)dropped;
  parts.category = length ? CLASS_FINITE : CLASS_ZERO;
  return parts;
}

double load_integer_as_real(const KernelCall *call, const NumberType *type, const void *stored) {
  if (type->width <= 64)
    return type->is_signed ? (double)(int64_t)load_integer(type, stored) : (double)load_integer(type, stored);
  Arena mark = scratch_mark(call->memory);
  NumberType f64 = float_number_type(FLOAT_F64);
  double value;
  store_parts(&f64, &value, integer_parts(call, type, stored), ROUND_NEAREST_EVEN);
  scratch_release(call->memory, mark);
  return value;
}

static Faults store_float_as_integer(const KernelCall *call, void *out, FloatParts value) {
  const NumberType *type = &call->result;
  value = round_to_integer(value, call->kernel == KERNEL_CONVERT_NEAREST ? KERNEL_ROUND_EVEN : KERNEL_TRUNC);
  uint32_t count = limb_count(type) + 4;
  Limb *limbs = arena_zeroed(call->memory, &call->memory->scratch, count, sizeof(Limb));
  bool fits = value.category == CLASS_ZERO;
  if (value.category == CLASS_FINITE && bit_length_128(value.significand) + (uint32_t)value.exponent <= type->width) {
    memcpy(limbs, &value.significand, sizeof value.significand);
    wide_shift_left(limbs, count, (uint32_t)value.exponent);
    if (value.negative) wide_negate(limbs, count);
    fits = limbs_fit(limbs, count, type->width, type->is_signed);
  }
  if (!fits && value.category != CLASS_NAN && type->width) {
    memset(limbs, value.negative ? 0 : 0xFF, count * sizeof(Limb));
    limbs[(type->width - 1) / 32] ^= (Limb)type->is_signed << ((type->width - 1) % 32);
  }
  store_limbs(type, out, limbs);
  return fits || call->is_total ? 0 : FAULT_POISON;
}

static Faults resize_integer(const KernelCall *call, void *out, const void *in) {
  const NumberType *from = &call->operands[0], *to = &call->result;
  uint32_t count = MAX(limb_count(from), limb_count(to)) + 1;
  bool is_broken = false;
  for (int is_signed = 0; is_signed < 2; is_signed++)
    if (call->promises & (is_signed ? PROMISE_NSW : PROMISE_NUW))
      is_broken |= !limbs_fit(load_limbs(call->memory, from, in, count, is_signed), count, to->width, is_signed);
  store_limbs(to, out, load_limbs(call->memory, from, in, count, from->is_signed));
  return is_broken ? FAULT_POISON : 0;
}

// The real or the imaginary part of any number.
static FloatParts load_component(const KernelCall *call, const char *stored, uint32_t index) {
  NumberType part = part_type(&call->operands[0]);
  if (index * part.size == call->operands[0].size) return (FloatParts){0};
  return part.number_class == NUMBER_INTEGER ? integer_parts(call, &part, stored)
                                             : load_parts(&part, stored + index * part.size);
}

static Faults convert_exactly(const KernelCall *call, char *out, const void *in) {
  FloatParts real = load_component(call, in, 0), imaginary = load_component(call, in, 1);
  if (is_truth_value(call)) {
    store_integer(&call->result, out, real.category != CLASS_ZERO);
    return 0;
  }
  if (call->result.number_class == NUMBER_INTEGER)
    return call->operands[0].number_class == NUMBER_INTEGER ? resize_integer(call, out, in)
                                                            : store_float_as_integer(call, out, real);
  NumberType part = part_type(&call->result);
  bool is_inexact = store_parts(&part, out, real, call->rounding);
  if (part.size < call->result.size) is_inexact |= store_parts(&part, out + part.size, imaginary, call->rounding);
  return is_inexact && (call->promises & PROMISE_EXACT) ? FAULT_POISON : 0;
}

// The meaning of every conversion. The others here are shortcuts.
static Faults run_conversion(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  Arena mark = scratch_mark(call->memory);
  Faults faults = convert_exactly(call, out, a);
  scratch_release(call->memory, mark);
  return faults;
}

static Faults run_integer_to_integer(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  uint64_t value = load_integer(call->operands, a);
  store_integer(&call->result, out, is_truth_value(call) ? value != 0 : value);
  return 0;
}

static Faults run_integer_to_float(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  double value = load_integer_as_real(call, call->operands, a);
  if (fabs(value) >= 0x1p53) return run_conversion(call, out, a, b, c);
  store_real(&call->result, out, value);
  return 0;
}

static Faults run_from_float(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  const NumberType *to = &call->result;
  double value = load_real(call->operands, a);
  if (to->number_class == NUMBER_FLOAT && !isnan(value)) {
    store_real(to, out, value);
    return 0;
  }
  if (!(fabs(value) < 0x1p62) || is_truth_value(call)) return run_conversion(call, out, a, b, c);
  int64_t whole = (int64_t)(call->kernel == KERNEL_CONVERT_NEAREST ? rint(value) : value);
  if (extend((uint64_t)whole, to->width, to->is_signed) != (uint64_t)whole || (whole < 0 && !to->is_signed))
    return run_conversion(call, out, a, b, c);
  store_integer(to, out, (uint64_t)whole);
  return 0;
}

// Between types that have the same 32-bit lanes.
static bool relabel_lanes(const KernelCall *call, const Lanes *lanes) {
  if (call->result.width < 32) narrow_lanes(&call->result, lanes->out, lanes->a, lanes->count);
  else widen_lanes(call->operands, lanes->out, lanes->a, lanes->count);
  if (call->result.width < 32 || call->result.number_class != NUMBER_FLOAT) return true;
  F32x4 *out = lanes->out;
  FOR_EACH_VECTOR(i, lanes, 4) out[i] = repair_f32(out[i], out[i], out[i]);
  return true;
}

static bool lengthen_lanes(const KernelCall *call, const Lanes *lanes) {
  const U32x4 *a = lanes->a;
  U32x4 *out = lanes->out;
  uint32_t sign_mask = call->operands[0].is_signed ? UINT32_MAX : 0;
  if (call->result.number_class == NUMBER_FLOAT) {
    I32x4 nans = {0};
    FOR_EACH_VECTOR(i, lanes, 4) {
      F32x4 x = (F32x4)a[i];
      nans |= NAN_LANES(x);
      out[2 * i] = (U32x4)promote_low(x), out[2 * i + 1] = (U32x4)promote_high(x);
    }
    return !ANY(nans); // the result is larger than the operand, so it has not replaced it
  }
  FOR_EACH_VECTOR(i, lanes, 4) {
    U32x4 low = a[i], high = (U32x4)((I32x4)low >> 31) & sign_mask;
    out[2 * i] = zip_low_32(low, high), out[2 * i + 1] = zip_high_32(low, high);
  }
  return true;
}

static bool shorten_lanes(const KernelCall *call, const Lanes *lanes) {
  const U32x4 *a = lanes->a;
  U32x4 *out = lanes->out;
  I32x4 nans = {0};
  if (call->result.number_class == NUMBER_INTEGER) {
    FOR_EACH_VECTOR(i, lanes, 4) out[i] = even_32(a[2 * i], a[2 * i + 1]);
    return true;
  }
  FOR_EACH_VECTOR(i, lanes, 4) {
    F32x4 rounded = demote((F64x2)a[2 * i], (F64x2)a[2 * i + 1]);
    nans |= NAN_LANES(rounded);
    out[i] = (U32x4)rounded;
  }
  return !ANY(nans);
}

// Declines integers that f32 may not hold, unless it is what they round to.
static bool integer_to_float_lanes(const KernelCall *call, const Lanes *lanes) {
  const U32x4 *a = lanes->a;
  F32x4 *out = lanes->out;
  if (call->result.width < 32) {
    uint32_t offset = call->operands[0].is_signed ? 1 << 24 : 0;
    U32x4 seen = {0};
    FOR_EACH_VECTOR(i, lanes, 4) seen |= a[i] + offset;
    if (ANY(seen >> (offset ? 25 : 24))) return false;
  } else if (!call->operands[0].is_signed) {
    FOR_EACH_VECTOR(i, lanes, 4) out[i] = __builtin_convertvector(a[i], F32x4);
    return true;
  }
  FOR_EACH_VECTOR(i, lanes, 4) out[i] = __builtin_convertvector((I32x4)a[i], F32x4);
  return true;
}

static bool float_to_integer_lanes(const KernelCall *call, const Lanes *lanes) {
  const F32x4 *a = lanes->a;
  I32x4 *out = lanes->out, outside = {0};
  uint32_t value_bits = call->result.width - call->result.is_signed;
  // Bounds that f32 holds. They are the type's own unless it is wider than f32's precision.
  float high = (float)(((1u << MIN(value_bits, 24)) - 1) << (MIN(value_bits, 31) - MIN(value_bits, 24)));
  float low = call->result.is_signed ? -(float)(1u << value_bits) : 0;
  if (!call->is_total || value_bits > 24) {
    FOR_EACH_VECTOR(i, lanes, 4) outside |= ~((a[i] >= low) & (a[i] <= high));
    if (ANY(outside)) return false;
  }
  bool rounds = call->kernel == KERNEL_CONVERT_NEAREST;
  FOR_EACH_VECTOR(i, lanes, 4) {
    F32x4 x = (F32x4)((I32x4)a[i] & ~NAN_LANES(a[i]));
    x = lesser_f32(greater_f32(x, SPLAT(F32x4, low)), SPLAT(F32x4, high));
    out[i] = __builtin_convertvector(rounds ? LANEWISE_F32(nearest, rint, x) : x, I32x4);
  }
  return true;
}

static bool truth_lanes(const KernelCall *call, const Lanes *lanes) {
  const I32x4 *a = lanes->a;
  I32x4 masks[BLOCK_LANES / 4];
  int32_t value_bits = call->operands[0].number_class == NUMBER_FLOAT ? INT32_MAX : -1;
  FOR_EACH_VECTOR(i, lanes, 4) masks[i] = (a[i] & value_bits) == 0;
  store_masks(lanes->out, masks, lanes->count, true);
  return true;
}

// Between an integer and a float, where one or both take 8 bytes. Declines all but the values that f64 holds exactly
// and that are in range. `done` keeps it from writing before it knows.
static bool through_f64_lanes(const KernelCall *call, const Lanes *lanes) {
  const NumberType from = call->operands[0], to = call->result;
  const void *in = lanes->a;
  uint32_t count = lanes->count, in_size = MAX(from.size, 4), out_size = MAX(to.size, 4);
  _Alignas(16) U8x16 done[BLOCK_BYTES / 16];
  if (to.number_class == NUMBER_FLOAT) {
    AS_WRITTEN for (uint32_t i = 0; i < count; i++) {
      int64_t whole = in_size == 8 ? ((const int64_t *)in)[i] : ((const int32_t *)in)[i];
      if ((whole < 0 && !from.is_signed) || ((uint64_t)whole + (1ull << 53)) >> 54) return false;
      store_word((char *)done + i * out_size, out_size,
                 out_size == 8 ? ((U64x2)(F64x2){(double)whole})[0] : ((U32x4)(F32x4){(float)whole})[0]);
    }
  } else {
    double high = (double)zero_extend(UINT64_MAX, MIN(to.width - to.is_signed, 53)), low = to.is_signed ? -high - 1 : 0;
    bool rounds = call->kernel == KERNEL_CONVERT_NEAREST, clamps = call->is_total && to.width <= 53;
    AS_WRITTEN for (uint32_t i = 0; i < count; i++) {
      double value = in_size == 8 ? ((const double *)in)[i] : ((const float *)in)[i];
      if (UNLIKELY(!(value >= low && value <= high))) {
        if (!clamps) return false;
        value = value < low ? low : value > high ? high : 0;
      }
      store_word((char *)done + i * out_size, out_size, (uint64_t)(int64_t)(rounds ? rint(value) : value));
    }
  }
  memcpy(lanes->out, done, count * out_size);
  return true;
}

static bool has_lanes_32(const NumberType *type) {
  return type->number_class == NUMBER_INTEGER ? type->width && type->width <= 32 : fits_f32(type);
}

static void choose_conversion_lanes(KernelCall *call) {
  const NumberType *from = &call->operands[0], *to = &call->result;
  bool is_alike = from->number_class == to->number_class;
  if (!is_alike && MAX(from->width, to->width) == 64) {
    const NumberType *other = from->width == 64 ? to : from;
    bool rounds_twice = to->number_class == NUMBER_FLOAT && to->width < 32;
    if ((other->width == 64 || has_lanes_32(other)) && !rounds_twice && !is_truth_value(call))
      compute_widened(call, through_f64_lanes, false);
  } else if (!has_lanes_32(from)) {
    bool rounds_once = to->number_class == NUMBER_INTEGER || to->width == 32;
    if (!is_alike || from->width != 64 || !has_lanes_32(to) || !rounds_once || is_truth_value(call)) return;
    call->compute = shorten_lanes;
    call->widened = to->width < 32 ? WIDENED_RESULT : 0;
  } else if (!has_lanes_32(to)) {
    if (is_alike && to->width == 64) compute_widened(call, lengthen_lanes, false);
  } else if (is_truth_value(call)) {
    compute_widened(call, truth_lanes, true);
  } else if (is_alike) {
    call->compute = relabel_lanes;
    call->widened = from->width < 32 && to->width < 32;
  } else {
    compute_widened(call, to->number_class == NUMBER_FLOAT ? integer_to_float_lanes : float_to_integer_lanes, false);
  }
}

// The scale becomes a power of two, and the product or quotient is taken in the wider of the other two types.
static Faults run_scaling(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  bool is_up = call->kernel == KERNEL_SCALE_UP;
  NumberType power_type = float_number_type(FLOAT_F8E8M0FNU);
  KernelCall scale = {.result = is_up ? call->result : call->operands[0], .arity = 2};
  scale.kernel = is_up ? KERNEL_MUL : KERNEL_DIV;
  scale.operands[0] = scale.operands[1] = scale.result;
  uint64_t value[2], power[2];
  store_parts(&power_type, power, load_parts(&call->operands[1], b), ROUND_NEAREST_EVEN);
  store_parts(&scale.result, power, load_parts(&power_type, power), ROUND_NEAREST_EVEN);
  store_parts(&scale.result, value, load_parts(&call->operands[0], a), ROUND_NEAREST_EVEN);
  if (choose_float_kernel(&scale)) scale.meaning(&scale, value, value, power, power);
  store_parts(&call->result, out, load_parts(&scale.result, value), call->rounding);
  return 0;
}

bool choose_conversion_kernel(KernelCall *call) {
  const NumberType *from = &call->operands[0], *to = &call->result;
  if (call->kernel == KERNEL_SCALE_UP || call->kernel == KERNEL_SCALE_DOWN) {
    call->meaning = run_scaling;
    return from->number_class == NUMBER_FLOAT && call->operands[1].number_class == NUMBER_FLOAT &&
           to->number_class == NUMBER_FLOAT;
  }
  if (call->kernel != KERNEL_CONVERT && call->kernel != KERNEL_CONVERT_NEAREST) return false;
  call->meaning = run_conversion;
  if (call->rounding != ROUND_NEAREST_EVEN || (call->promises & (PROMISE_NSW | PROMISE_NUW | PROMISE_EXACT)) ||
      is_extended(from) || is_extended(to) || from->number_class == NUMBER_COMPLEX ||
      to->number_class == NUMBER_COMPLEX)
    return true;
  if (from->number_class == NUMBER_FLOAT) call->meaning = run_from_float;
  else call->meaning = to->number_class == NUMBER_FLOAT ? run_integer_to_float : run_integer_to_integer;
  choose_conversion_lanes(call);
  return true;
}
