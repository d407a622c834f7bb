// 128-bit vectors: wasm SIMD where the compiler's vector extensions fall short, and those extensions elsewhere.
#pragma once

#include "support/base.h"

#include <math.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

// These may point at any element.
#define VECTOR_OF(Lane) Lane __attribute__((vector_size(16), aligned(1), may_alias))
typedef VECTOR_OF(uint8_t) U8x16;
typedef VECTOR_OF(int8_t) I8x16;
typedef VECTOR_OF(uint16_t) U16x8;
typedef VECTOR_OF(int16_t) I16x8;
typedef VECTOR_OF(uint32_t) U32x4;
typedef VECTOR_OF(int32_t) I32x4;
typedef VECTOR_OF(uint64_t) U64x2;
typedef VECTOR_OF(int64_t) I64x2;
typedef VECTOR_OF(float) F32x4;
typedef VECTOR_OF(double) F64x2;

#define SHUFFLE __builtin_shufflevector
#define SPLAT(Vector, value) ((value) - (Vector){0})
// The lanes of `a` where `mask` is all ones, and of `b` where it is zero.
#define PICK(mask, a, b) ((__typeof__(a))pick_bits((U32x4)(mask), (U32x4)(a), (U32x4)(b)))
#define ANY(mask) any_bit((U64x2)(mask))

#define NAN_LANES(vector) ((vector) != (vector))

ALWAYS_INLINE U32x4 pick_bits(U32x4 mask, U32x4 a, U32x4 b) { return (a & mask) | (b & ~mask); }

#ifdef __wasm_simd128__

ALWAYS_INLINE bool any_bit(U64x2 mask) { return wasm_v128_any_true((v128_t)mask); }
ALWAYS_INLINE F64x2 promote_low(F32x4 v) { return (F64x2)wasm_f64x2_promote_low_f32x4((v128_t)v); }
ALWAYS_INLINE F32x4 demote_low(F64x2 v) { return (F32x4)wasm_f32x4_demote_f64x2_zero((v128_t)v); }
// These two take lanes that fit the narrower type, as masks do.
ALWAYS_INLINE I16x8 pack_32(I32x4 a, I32x4 b) { return (I16x8)wasm_i16x8_narrow_i32x4((v128_t)a, (v128_t)b); }
ALWAYS_INLINE I8x16 pack_16(I16x8 a, I16x8 b) { return (I8x16)wasm_i8x16_narrow_i16x8((v128_t)a, (v128_t)b); }
ALWAYS_INLINE I16x8 larger_16(I16x8 a, I16x8 b) { return (I16x8)wasm_i16x8_max((v128_t)a, (v128_t)b); }
// a - b, or 0 if that is negative. Neither is negative.
ALWAYS_INLINE I16x8 excess_16(I16x8 a, I16x8 b) { return (I16x8)wasm_u16x8_sub_sat((v128_t)a, (v128_t)b); }
// b < a ? b : a, and a < b ? b : a.
ALWAYS_INLINE F32x4 lesser_f32(F32x4 a, F32x4 b) { return (F32x4)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
ALWAYS_INLINE F32x4 greater_f32(F32x4 a, F32x4 b) { return (F32x4)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }
ALWAYS_INLINE F64x2 lesser_f64(F64x2 a, F64x2 b) { return (F64x2)wasm_f64x2_pmin((v128_t)a, (v128_t)b); }
#define LANEWISE_F32(wasm_name, c_name, v) ((F32x4)wasm_f32x4_##wasm_name((v128_t)(v)))
#define LANEWISE_F64(wasm_name, c_name, v) ((F64x2)wasm_f64x2_##wasm_name((v128_t)(v)))

#else

ALWAYS_INLINE bool any_bit(U64x2 mask) { return mask[0] | mask[1]; }
ALWAYS_INLINE F64x2 promote_low(F32x4 v) { return (F64x2){v[0], v[1]}; }
ALWAYS_INLINE F32x4 demote_low(F64x2 v) { return (F32x4){(float)v[0], (float)v[1]}; }
ALWAYS_INLINE I16x8 pack_32(I32x4 a, I32x4 b) { return SHUFFLE((I16x8)a, (I16x8)b, 0, 2, 4, 6, 8, 10, 12, 14); }
ALWAYS_INLINE I8x16 pack_16(I16x8 a, I16x8 b) {
  return SHUFFLE((I8x16)a, (I8x16)b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}
ALWAYS_INLINE I16x8 larger_16(I16x8 a, I16x8 b) { return PICK(a < b, b, a); }
ALWAYS_INLINE I16x8 excess_16(I16x8 a, I16x8 b) { return larger_16(a, b) - b; }
ALWAYS_INLINE F32x4 lesser_f32(F32x4 a, F32x4 b) { return PICK(b < a, b, a); }
ALWAYS_INLINE F32x4 greater_f32(F32x4 a, F32x4 b) { return PICK(a < b, b, a); }
ALWAYS_INLINE F64x2 lesser_f64(F64x2 a, F64x2 b) { return PICK(b < a, b, a); }
#define LANEWISE_F32(wasm_name, c_name, v)                                                                             \
  ((F32x4){c_name##f((v)[0]), c_name##f((v)[1]), c_name##f((v)[2]), c_name##f((v)[3])})
#define LANEWISE_F64(wasm_name, c_name, v) ((F64x2){c_name((v)[0]), c_name((v)[1])})

#endif

ALWAYS_INLINE F64x2 promote_high(F32x4 v) { return promote_low(SHUFFLE(v, v, 2, 3, 2, 3)); }
ALWAYS_INLINE F32x4 demote(F64x2 low, F64x2 high) { return SHUFFLE(demote_low(low), demote_low(high), 0, 1, 4, 5); }

// The lanes of one half of `a`, each followed by that of `b`.
ALWAYS_INLINE U16x8 zip_low_8(U8x16 a, U8x16 b) {
  return (U16x8)SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
ALWAYS_INLINE U16x8 zip_high_8(U8x16 a, U8x16 b) {
  return (U16x8)SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
ALWAYS_INLINE U32x4 zip_low_16(U16x8 a, U16x8 b) { return (U32x4)SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11); }
ALWAYS_INLINE U32x4 zip_high_16(U16x8 a, U16x8 b) { return (U32x4)SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15); }
ALWAYS_INLINE U32x4 zip_low_32(U32x4 a, U32x4 b) { return SHUFFLE(a, b, 0, 4, 1, 5); }
ALWAYS_INLINE U32x4 zip_high_32(U32x4 a, U32x4 b) { return SHUFFLE(a, b, 2, 6, 3, 7); }
ALWAYS_INLINE U32x4 even_32(U32x4 a, U32x4 b) { return SHUFFLE(a, b, 0, 2, 4, 6); }
ALWAYS_INLINE U32x4 odd_32(U32x4 a, U32x4 b) { return SHUFFLE(a, b, 1, 3, 5, 7); }

// The upper halves of the lanes.
ALWAYS_INLINE I16x8 upper_halves(U32x4 a, U32x4 b) { return pack_32((I32x4)a >> 16, (I32x4)b >> 16); }

// With +0 above -0. If either lane is NaN, so is the result.
ALWAYS_INLINE F32x4 minimum_f32(F32x4 a, F32x4 b) { return (F32x4)((U32x4)lesser_f32(a, b) | (U32x4)lesser_f32(b, a)); }
ALWAYS_INLINE F64x2 minimum_f64(F64x2 a, F64x2 b) { return (F64x2)((U32x4)lesser_f64(a, b) | (U32x4)lesser_f64(b, a)); }
ALWAYS_INLINE F32x4 maximum_f32(F32x4 a, F32x4 b) { return -minimum_f32(-a, -b); }
ALWAYS_INLINE F64x2 maximum_f64(F64x2 a, F64x2 b) { return -minimum_f64(-a, -b); }

// Keeps the compiler from making more copies of a loop than its source has.
#ifdef __clang__
#define AS_WRITTEN _Pragma("clang loop vectorize(disable) interleave(disable) unroll(disable)")
#else
#define AS_WRITTEN
#endif
