// Integers of any width, as `count` 32-bit limbs with the least significant first. Arithmetic wraps.
#pragma once

#include "support/text.h"

typedef uint32_t Limb;

bool wide_is_zero(const Limb *value, uint32_t count);
// The position of the highest set bit, plus one.
uint32_t wide_bit_length(const Limb *value, uint32_t count);
static inline bool wide_bit(const Limb *value, uint32_t bit) { return (value[bit / 32] >> (bit % 32)) & 1; }
int wide_compare_unsigned(const Limb *a, const Limb *b, uint32_t count);
// Fills the bits from `width` up with zeros, or with the sign.
void wide_extend(Limb *value, uint32_t count, uint32_t width, bool is_signed);

// These change `value` in place.
void wide_negate(Limb *value, uint32_t count);
void wide_add(Limb *value, const Limb *other, uint32_t count);
void wide_subtract(Limb *value, const Limb *other, uint32_t count);
void wide_shift_left(Limb *value, uint32_t count, uint32_t bits);
void wide_shift_right(Limb *value, uint32_t count, uint32_t bits);
// value = value * factor + addend. Gives the limb that did not fit.
Limb wide_multiply_add(Limb *value, uint32_t count, Limb factor, Limb addend);
// Gives the remainder.
Limb wide_divide_small(Limb *value, uint32_t count, Limb divisor);

// The outputs overlap no input.
void wide_multiply(Limb *product, const Limb *a, const Limb *b, uint32_t count);
void wide_divide(Limb *quotient, Limb *remainder, const Limb *a, const Limb *b, uint32_t count);

// Reads decimal digits, or hexadecimal ones after "0x". False if the number does not fit.
MUST_USE bool wide_from_text(Limb *value, uint32_t count, Str digits);
void wide_to_text(Text *text, const Limb *value, uint32_t count, bool is_signed);
