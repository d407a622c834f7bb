// The inside of the elementwise kernels.
//
// Each family of element types has one ElementKernel, which is the meaning of its operations, faults included. A
// LaneKernel gives the same bits for a block of lanes at once. It cannot fault: where a lane might, it gives false
// before writing anything, and the block goes lane by lane.
#pragma once

#include "ir/attr.h"
#include "kernels/kernel.h"
#include "kernels/simd.h"

enum { BLOCK_BYTES = 4096, BLOCK_LANES = BLOCK_BYTES / 4, WIDENED_RESULT = 1 << MAX_KERNEL_OPERANDS };

struct Lanes {
  void *out;
  const void *a, *b, *c;
  uint32_t count;  // the arrays go on to the next multiple of the call's granule
  uint32_t splats; // these operands have one value in every lane
};

// Runs the statement that follows for each vector `i` of a block whose lanes take `lane_size` bytes.
#define FOR_EACH_VECTOR(i, lanes, lane_size)                                                                           \
  AS_WRITTEN for (uint32_t i = 0, i##_end = ((lanes)->count * (lane_size) + 15) / 16; i < i##_end; i++)

// Each family sets `meaning`, and perhaps `compute` and `widened`; or gives false if it has no such operation.
bool choose_move_kernel(KernelCall *call);
bool choose_conversion_kernel(KernelCall *call);
bool choose_integer_kernel(KernelCall *call);
bool choose_float_kernel(KernelCall *call);
bool choose_complex_kernel(KernelCall *call);
// These set only the last two.
void choose_integer_lanes(KernelCall *call);
void choose_float_lanes(KernelCall *call);
// Its granule is 16.
LaneKernel *bf16_lanes(Kernel kernel);
LaneKernel *approximated_lanes(Kernel kernel);
LaneKernel power_lanes;

ElementKernel run_wide_integer, run_float_bits, run_extended_float;
// For the functions whose meaning on the formats that `fits_f32` is their approximated_lanes.
ElementKernel run_approximated;
bool is_float_bits_kernel(const KernelCall *call);
bool is_extended_float_kernel(Kernel kernel);
// `kernel` is one of KERNEL_FLOOR to KERNEL_ROUND_AWAY. The result has no negative exponent unless it is zero.
FloatParts round_to_integer(FloatParts value, Kernel kernel);

// The operation on f64, or on a narrower format before rounding.
double real_function(const KernelCall *call, double a, double b, double c);
// The same for a kernel that is just a function of one f64; else null.
typedef double RealFunction(double x);
RealFunction *unary_function(Kernel kernel);
double inverse_erf(double x);
double digamma(double x);
double polygamma(double order, double x);
double hurwitz_zeta(double s, double q);
double scaled_bessel_i1(double x);

NumberType number_type(Type element, uint16_t modifiers);
NumberType float_number_type(FloatKind format);

// Widens the stored elements of an integer of up to 32 bits to i32, or of a format that `fits_f32` to f32; and back,
// wrapping or rounding to nearest even. The arrays go on to a whole vector of stored elements.
void widen_lanes(const NumberType *type, void *out, const void *stored, uint32_t count);
void narrow_lanes(const NumberType *type, void *stored, const void *in, uint32_t count);
// Sets `compute` to a kernel that works on such lanes for all operands, and for the result unless that is an i1 test.
void compute_widened(KernelCall *call, LaneKernel *compute, bool is_test);

static inline bool is_format(const NumberType *type, FloatKind format) {
  return type->number_class == NUMBER_FLOAT && type->format == format;
}
static inline bool is_extended(const NumberType *type) { return type->width > 64; }
// Whether computing in f32 and rounding again gives the correctly rounded sum, product, quotient and root.
static inline bool fits_f32(const NumberType *type) {
  return type->number_class == NUMBER_FLOAT && type->width <= 32 && type->format != FLOAT_TF32 &&
         type->format != FLOAT_F8E8M0FNU;
}
static inline bool is_test_kernel(Kernel kernel) {
  return kernel == KERNEL_COMPARE || kernel == KERNEL_ADD_CARRY ||
         (kernel >= KERNEL_IS_NAN && kernel <= KERNEL_IS_NORMAL);
}
static inline NumberType part_type(const NumberType *type) {
  return type->number_class == NUMBER_COMPLEX ? float_number_type(type->format) : *type;
}

// An element of up to 8 bytes.
ALWAYS_INLINE uint64_t load_word(const void *stored, uint32_t size) {
  if (size == 8) return *(const uint64_t *)stored;
  if (size == 4) return *(const uint32_t *)stored;
  return size == 1 ? *(const uint8_t *)stored : *(const uint16_t *)stored;
}
ALWAYS_INLINE void store_word(void *stored, uint32_t size, uint64_t word) {
  if (size == 8) *(uint64_t *)stored = word;
  else if (size == 4) *(uint32_t *)stored = (uint32_t)word;
  else if (size == 1) *(uint8_t *)stored = (uint8_t)word;
  else *(uint16_t *)stored = (uint16_t)word;
}

// Integers of up to 64 bits, extended as the kernel reads them.
ALWAYS_INLINE uint64_t extend(uint64_t value, uint32_t width, bool is_signed) {
  return is_signed ? (uint64_t)sign_extend(value, width) : zero_extend(value, width);
}
ALWAYS_INLINE uint64_t load_integer(const NumberType *type, const void *stored) {
  return extend(load_word(stored, type->size), type->width, type->is_signed);
}
ALWAYS_INLINE void store_integer(const NumberType *type, void *stored, uint64_t value) {
  store_word(stored, type->size, extend(value, type->width, type->is_stored_signed));
}

// Integers of any width, as `count` limbs in scratch memory. `count` is at least limb_count(type).
static inline uint32_t limb_count(const NumberType *type) { return (type->size + 7) / 8 * 2; }
uint32_t *load_limbs(Memory *memory, const NumberType *type, const void *stored, uint32_t count, bool is_signed);
// Wraps `limbs` in place.
void store_limbs(const NumberType *type, void *stored, uint32_t *limbs);
double load_integer_as_real(const KernelCall *call, const NumberType *type, const void *stored);
// Whether a signed number lies in the range of a type.
bool limbs_fit(const uint32_t *limbs, uint32_t count, uint32_t width, bool is_signed);

// Floats. A double keeps a NaN's payload, but not whether it signals.
uint128 load_bits(const NumberType *type, const void *stored);
void store_bits(const NumberType *type, void *stored, uint128 bits);
FloatParts load_parts(const NumberType *type, const void *stored);
// Gives whether that lost anything.
bool store_parts(const NumberType *type, void *stored, FloatParts parts, Rounding rounding);
double load_real(const NumberType *type, const void *stored);
void store_real(const NumberType *type, void *stored, double value);
// MLIR's NaN for an operation: that of the first operand that is one, made quiet, or else the positive one.
void store_nan(const KernelCall *call, void *out, const void *a, const void *b, const void *c);

// The same rule for f32 lanes. Wasm leaves the sign and payload of a computed NaN to the host.
ALWAYS_INLINE F32x4 repair_f32(F32x4 computed, F32x4 a, F32x4 b) {
  if (!UNLIKELY(ANY(NAN_LANES(computed)))) return computed;
  U32x4 source = (U32x4)PICK(NAN_LANES(a), a, (U32x4)b & (U32x4)NAN_LANES(b));
  return (F32x4)PICK(NAN_LANES(computed), source | 0x7FC00000, computed);
}

// Comparisons in lanes. `<` and `==` on two of the operands' orders, perhaps negated, give every predicate but two.
typedef struct {
  enum { TEST_LESS, TEST_AT_MOST, TEST_EQUAL, TEST_APART, TEST_ORDERED, TEST_NEVER } test;
  bool swaps, negates;
} Comparison;
Comparison plan_comparison(uint8_t orders, bool can_be_unordered);
// Turns a block of 32-bit masks into i1 elements.
void store_masks(void *out, const I32x4 *masks, uint32_t count, bool negates);
