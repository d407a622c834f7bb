// Blocks of narrow elements to and from 32-bit lanes.
#include "kernels/bf16.h"
#include "kernels/lanes.h"

// Puts elements of 1 or 2 bytes in the low bits of lanes.
static void spread(U32x4 *out, const void *stored, uint32_t size, uint32_t count) {
  const U8x16 *in = stored;
  const U16x8 zero = {0};
  AS_WRITTEN for (uint32_t left = (count * size + 15) / 16; left; left--) {
    U8x16 bytes = *in++;
    U16x8 low = size == 2 ? (U16x8)bytes : zip_low_8(bytes, (U8x16)zero), high = zip_high_8(bytes, (U8x16)zero);
    *out++ = zip_low_16(low, zero);
    *out++ = zip_high_16(low, zero);
    if (size == 2) continue;
    *out++ = zip_low_16(high, zero);
    *out++ = zip_high_16(high, zero);
  }
}

// The reverse, dropping the other bits.
static void gather(void *stored, const U32x4 *in, uint32_t size, uint32_t count) {
  U8x16 *out = stored;
  AS_WRITTEN for (uint32_t left = (count * size + 15) / 16; left; left--, in += 4 / size) {
    I16x8 low = upper_halves(in[0] << 16, in[1] << 16);
    if (size == 2) *out++ = (U8x16)low;
    else *out++ = (U8x16)pack_16((I16x8)((U16x8)low << 8) >> 8, upper_halves(in[2] << 24, in[3] << 24) >> 8);
  }
}

static void extend_lanes(U32x4 *out, const U32x4 *in, uint32_t count, uint32_t width, bool is_signed) {
  uint32_t mask = (uint32_t)zero_extend(UINT64_MAX, width), sign = is_signed ? mask ^ (mask >> 1) : 0;
  AS_WRITTEN for (uint32_t i = 0; i < (count + 3) / 4; i++) out[i] = ((in[i] & mask) ^ sign) - sign;
}

// Where a format of up to 16 bits keeps things.
typedef struct {
  uint32_t sign, fraction_bits;
  uint32_t rebias; // from its exponent to f32's, in place
  int32_t largest; // the bits of the largest finite value
  float subnormal_unit;
} Layout;

static Layout layout_of(const FloatFormat *format) {
  uint32_t sign = 1u << (format->width - 1), fraction_bits = format->precision - 1u;
  uint32_t reserved =
      format->specials == SPECIALS_IEEE ? 1u << fraction_bits : format->specials == SPECIALS_NAN_ALL_ONES;
  uint32_t rebias = (uint32_t)(127 - format->bias) << 23;
  F32x4 unit = (F32x4)(U32x4){rebias + (1 << 23) - (fraction_bits << 23)};
  return (Layout){sign, fraction_bits, rebias, (int32_t)(sign - 1 - reserved), unit[0]};
}

static void decode_floats(const FloatFormat *format, U32x4 *lanes, uint32_t count) {
  Layout layout = layout_of(format);
  uint32_t kept_payload = format->specials == SPECIALS_IEEE ? UINT32_MAX : 0;
  uint32_t special = kept_payload ? 0x7F800000 : 0x7FC00000;
  uint32_t nan_for_zero = format->specials == SPECIALS_NAN_FOR_ZERO ? layout.sign : UINT32_MAX;
  uint32_t sign_shift = 32 - format->width;
  AS_WRITTEN for (uint32_t i = 0; i < (count + 3) / 4; i++) {
    U32x4 bits = lanes[i];
    I32x4 magnitude = (I32x4)(bits & (layout.sign - 1));
    U32x4 aligned = (U32x4)magnitude << (23 - layout.fraction_bits);
    F32x4 subnormal = __builtin_convertvector(magnitude, F32x4) * layout.subnormal_unit;
    U32x4 value = PICK(magnitude < 1 << layout.fraction_bits, (U32x4)subnormal, aligned + layout.rebias);
    value = PICK(magnitude > layout.largest, (aligned & kept_payload) | special, value);
    lanes[i] = PICK(bits == nan_for_zero, SPLAT(U32x4, 0x7FC00000), value | (bits & layout.sign) << sign_shift);
  }
}

static void encode_floats(const FloatFormat *format, U32x4 *out, const U32x4 *in, uint32_t count) {
  Layout layout = layout_of(format);
  uint32_t dropped = 23 - layout.fraction_bits, sign_shift = 32 - format->width;
  bool is_ieee = format->specials == SPECIALS_IEEE, has_nan = format->specials != SPECIALS_NONE;
  int32_t overflow = layout.largest + has_nan;
  uint32_t nan = has_nan ? (uint32_t)overflow | (is_ieee ? 1u << (layout.fraction_bits - 1) : 0) : 0;
  uint32_t kept_payload = is_ieee ? (1u << layout.fraction_bits) - 1 : 0;
  int32_t unsigned_zero = format->specials == SPECIALS_NAN_FOR_ZERO ? 0 : -1;
  F32x4 rounder = SPLAT(F32x4, layout.subnormal_unit * 0x1p23f); // adding it leaves a subnormal in the low bits
  AS_WRITTEN for (uint32_t i = 0; i < (count + 3) / 4; i++) {
    U32x4 bits = in[i], magnitude = bits & 0x7FFFFFFF, kept = magnitude >> dropped;
    U32x4 normal = (magnitude - layout.rebias + ((1u << (dropped - 1)) - 1) + (kept & 1)) >> dropped;
    U32x4 subnormal = (U32x4)((F32x4)magnitude + rounder) - (U32x4)rounder;
    I32x4 code = (I32x4)PICK((I32x4)magnitude < (int32_t)(layout.rebias + (1 << 23)), subnormal, normal);
    code = PICK(code > overflow, SPLAT(I32x4, overflow), code);
    code = (I32x4)PICK((I32x4)magnitude > 0x7F800000, (kept & kept_payload) | nan, code);
    out[i] = (U32x4)code | ((bits >> sign_shift) & layout.sign & (U32x4)(code != unsigned_zero));
  }
}

void widen_lanes(const NumberType *type, void *out, const void *stored, uint32_t count) {
  if (is_format(type, FLOAT_BF16)) return bf16_to_f32(out, stored, (count + 7) & ~7u);
  if (type->size < 4) spread(out, stored, type->size, count);
  if (type->number_class == NUMBER_FLOAT) decode_floats(&float_formats[type->format], out, count);
  else if (type->is_signed || type->width != 8 * type->size)
    extend_lanes(out, type->size < 4 ? out : stored, count, type->width, type->is_signed);
}

void narrow_lanes(const NumberType *type, void *stored, const void *in, uint32_t count) {
  if (is_format(type, FLOAT_BF16)) return bf16_from_f32(stored, in, (count + 7) & ~7u);
  if (type->size == 4) return extend_lanes(stored, in, count, type->width, type->is_stored_signed);
  U32x4 codes[BLOCK_LANES / 4];
  if (type->number_class == NUMBER_FLOAT) encode_floats(&float_formats[type->format], codes, in, count);
  else if (type->width == 8 * type->size) return gather(stored, in, type->size, count);
  else extend_lanes(codes, in, count, type->width, type->is_stored_signed);
  gather(stored, codes, type->size, count);
}

void compute_widened(KernelCall *call, LaneKernel *compute, bool is_test) {
  call->compute = compute;
  for (uint32_t i = 0; i < call->arity; i++) call->widened |= (call->operands[i].width < 32) << i;
  if (!is_test && call->result.width < 32) call->widened |= WIDENED_RESULT;
}

Comparison plan_comparison(uint8_t orders, bool can_be_unordered) {
  enum { ORDERED = ORDER_LESS | ORDER_EQUAL | ORDER_GREATER };
  static const uint8_t tests[] = {TEST_NEVER, TEST_LESS,  TEST_EQUAL,   TEST_AT_MOST,
                                  TEST_LESS,  TEST_APART, TEST_AT_MOST, TEST_ORDERED};
  bool negates = can_be_unordered ? orders & ORDER_UNORDERED : __builtin_popcount(orders & ORDERED) > 1;
  orders = (negates ? ~orders : orders) & ORDERED;
  return (Comparison){tests[orders], (orders & (ORDER_LESS | ORDER_GREATER)) == ORDER_GREATER, negates};
}

void store_masks(void *out, const I32x4 *masks, uint32_t count, bool negates) {
  I8x16 *to = out;
  AS_WRITTEN for (uint32_t left = (count + 15) / 16; left; left--, masks += 4) {
    *to++ = (pack_16(pack_32(masks[0], masks[1]), pack_32(masks[2], masks[3])) & 1) ^ (int8_t)negates;
  }
}
