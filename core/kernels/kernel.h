// The meaning of every scalar operation, in every element type, for the folder, the interpreter and the checker.
//
// A kernel maps arrays of stored elements (see element_size) to one such array. Prepare it once, then run it often:
//
//   KernelCall add;
//   if (!kernel_prepare(&add, ctx, &(KernelSpec){KERNEL_ADD, f32, {f32, f32}})) ...
//   Faults faults = kernel_run(&add, sum, &(KernelInputs){{a, b}}, count, NULL);
#pragma once

#include "ir/type.h"

// clang-format off
typedef enum {
  KERNEL_NONE,

  // One operand.
  KERNEL_COPY, KERNEL_NEG, KERNEL_SIGN, KERNEL_SQUARE,
  KERNEL_ABS, // real for a complex number; the most negative integer wraps
  KERNEL_NOT, KERNEL_POPCOUNT, KERNEL_LEADING_ZEROS, KERNEL_TRAILING_ZEROS,
  KERNEL_FLOOR, KERNEL_CEIL, KERNEL_TRUNC, KERNEL_ROUND_EVEN, KERNEL_ROUND_AWAY,
  KERNEL_SQRT, KERNEL_RSQRT, KERNEL_CBRT, KERNEL_RECIPROCAL,
  KERNEL_EXP, KERNEL_EXP2, KERNEL_EXPM1, KERNEL_LOG, KERNEL_LOG2, KERNEL_LOG10, KERNEL_LOG1P, KERNEL_LOGISTIC,
  KERNEL_SIN, KERNEL_COS, KERNEL_TAN, KERNEL_ASIN, KERNEL_ACOS, KERNEL_ATAN,
  KERNEL_SINH, KERNEL_COSH, KERNEL_TANH, KERNEL_ASINH, KERNEL_ACOSH, KERNEL_ATANH,
  KERNEL_ERF, KERNEL_ERFC, KERNEL_ERF_INV, KERNEL_LGAMMA, KERNEL_DIGAMMA, KERNEL_BESSEL_I1E,
  KERNEL_SINCOS,           // the cosine, as the second result of an op whose first is the sine
  KERNEL_REDUCE_PRECISION, // to the spec's exponent_bits and mantissa_bits
  KERNEL_IS_NAN, KERNEL_IS_INF, KERNEL_IS_POS_INF, KERNEL_IS_NEG_INF, KERNEL_IS_FINITE, KERNEL_IS_NORMAL,
  KERNEL_REAL, KERNEL_IMAG, KERNEL_CONJ, KERNEL_ANGLE, // the first three take a float too
  KERNEL_CONVERT,         // any number to any other; a float becomes an integer by truncation, poison if out of range
  KERNEL_CONVERT_NEAREST, // the same, but a float becomes the nearest integer, ties to even
  KERNEL_BITCAST,         // between types of one width

  // Two operands.
  KERNEL_ADD, KERNEL_SUB, KERNEL_MUL,
  KERNEL_DIV, KERNEL_REM, // towards zero; with the dividend's sign
  KERNEL_CEIL_DIV, KERNEL_FLOOR_DIV,
  KERNEL_MAX, KERNEL_MIN,         // NaN if either is; +0 is above -0; complex numbers by real, then imaginary part
  KERNEL_MAX_NUM, KERNEL_MIN_NUM, // the other operand if one is NaN
  KERNEL_AND, KERNEL_OR, KERNEL_XOR,
  KERNEL_SHL, KERNEL_SHR, // the second fills with the sign if the operands are signed
  KERNEL_SHR_ROUND,       // adds the last bit that was shifted out
  KERNEL_MUL_HIGH,        // the product's upper half, as the second result of an op whose first is the lower
  KERNEL_ADD_CARRY,       // an i1, as the second result of an op whose first is the unsigned sum
  KERNEL_POW,             // of two integers, floats or complex numbers, or one of the last two and an integer
  KERNEL_ATAN2, KERNEL_COPYSIGN, KERNEL_NEXT_AFTER, KERNEL_POLYGAMMA, KERNEL_ZETA,
  KERNEL_COMPLEX,                       // from its parts
  KERNEL_SCALE_UP, KERNEL_SCALE_DOWN,   // arith.scaling_extf and arith.scaling_truncf
  KERNEL_COMPARE,                       // true for the spec's `orders`
  KERNEL_EQUAL, KERNEL_NOT_EQUAL, KERNEL_GREATER, KERNEL_GREATER_EQUAL, // a NaN is only "not equal"

  // Three operands.
  KERNEL_SELECT,        // condition, if true, if false
  KERNEL_FMA,           // a * b + c, rounded once
  KERNEL_CLAMP,         // value, low, high
  KERNEL_CLAMP_BETWEEN, // low, value, high
  KERNEL_COUNT,

  // A kernel may have these added, also in OpDef.kernel. With neither of the first two, integers are signed unless
  // their type is unsigned or i1.
  KERNEL_SIGNED = 1 << 8,
  KERNEL_UNSIGNED = 1 << 9,
  // HLO's rules, under which nothing is poison or undefined. x / 0 is all ones, x % 0 is x, the minimum over -1 is
  // itself, and an oversized shift moves every bit out. A float converts to the nearest integer in range, and NaN to
  // 0. i1 is a truth value: any nonzero number converts to true, and adding is "or".
  KERNEL_TOTAL = 1 << 10,
  KERNEL_MODIFIERS = 0xFF00,
} Kernel;
// clang-format on

// How the operands of a comparison can relate. With ORDER_TOTAL, floats rank from -NaN to +NaN, and -0 is below +0.
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4, ORDER_UNORDERED = 8, ORDER_TOTAL = 16 };

// A lane that breaks a promise is poison. The first two have the values of arith's overflow flags.
// PROMISE_EXACT is for divisions, right shifts and conversions to a float.
enum { PROMISE_NSW = 1, PROMISE_NUW = 2, PROMISE_EXACT = 4, PROMISE_NNAN = 8, PROMISE_NINF = 16 };

enum { MAX_KERNEL_OPERANDS = 3 };

typedef struct {
  uint16_t kernel;
  Type result, operands[MAX_KERNEL_OPERANDS]; // element types; those that are left out are the same as the one before
  uint8_t orders, promises;
  uint8_t rounding; // a Rounding, for conversions to a float
  int32_t exponent_bits, mantissa_bits;
} KernelSpec;

// What went wrong in a lane, or in any lane of a run. Such a lane holds some valid element.
typedef uint8_t Faults;
enum { FAULT_POISON = 1, FAULT_UNDEFINED = 2 };

typedef struct {
  const void *data[MAX_KERNEL_OPERANDS];
  uint32_t splats; // a bit for each operand that is one element standing for all
} KernelInputs;

typedef enum { NUMBER_INTEGER, NUMBER_FLOAT, NUMBER_COMPLEX } NumberClass;

// An element type as the kernels see it.
typedef struct {
  uint8_t number_class;
  uint8_t format;        // the FloatKind of a float, or of a complex number's parts
  bool is_signed;        // an integer is read as signed
  bool is_stored_signed; // see stores_signed
  uint32_t width, size;  // in bits, of one part; in bytes, of the whole
} NumberType;

typedef struct KernelCall KernelCall;
typedef struct Lanes Lanes;
typedef Faults ElementKernel(const KernelCall *call, void *out, const void *a, const void *b, const void *c);
typedef bool LaneKernel(const KernelCall *call, const Lanes *lanes);

// Plain data, which may be copied. Only `arity` and the types' `size` are of use outside kernels/.
struct KernelCall {
  ElementKernel *run_one;
  ElementKernel *meaning; // the same, unless it has promises about NaN and infinity to check
  LaneKernel *compute;    // a faster way to the same bits, or null
  Memory *memory;
  NumberType result, operands[MAX_KERNEL_OPERANDS];
  uint8_t kernel, arity, orders, promises, rounding;
  bool is_total;
  uint8_t widened; // a bit for each operand, and then the result, that `compute` sees as i32 or f32, not as stored
  uint8_t granule; // `compute` may touch a whole multiple of this many lanes
  int32_t exponent_bits, mantissa_bits;
};

uint32_t kernel_arity(uint16_t kernel);

// False if the kernel has no meaning for these types. `ctx` may be null for float arithmetic, comparison and select.
MUST_USE bool kernel_prepare(KernelCall *call, Context *ctx, const KernelSpec *spec);

// Computes `count` lanes. `out` may be the very array of an operand that is no splat and whose elements are as large.
// If the result is not 0, `lane_faults` (which may be null) holds each lane's faults; otherwise it is untouched.
// Poison in the operands is the caller's business.
Faults kernel_run(const KernelCall *call, void *out, const KernelInputs *in, size_t count, Faults *lane_faults);

// One lane, at the price of little more than a call. Operands past the arity are ignored.
ALWAYS_INLINE Faults kernel_run_one(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  return call->run_one(call, out, a, b, c);
}

// If not, pass kernel_run a whole array and no `lane_faults`: some kernels are faster for seeing all of it.
static inline bool kernel_can_fault(const KernelCall *call) {
  return call->promises || call->result.number_class == NUMBER_INTEGER;
}

// What FAULT_UNDEFINED means for this call, such as "division by zero or overflow".
const char *kernel_undefined_reason(const KernelCall *call);

// KERNEL_CONVERT | KERNEL_TOTAL in one step. Both types are numbers.
void convert_elements(Context *ctx, Type to, void *out, Type from, const void *in, size_t count);
