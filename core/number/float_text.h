// Exact conversion between floats and decimal text.
#pragma once

#include "number/float_format.h"
#include "support/text.h"

// Reads "digits[.digits][e[sign]digits]", rounding once to `kind`.
uint128 float_from_text(Memory *memory, FloatKind kind, bool negative, Str literal);
// The same for digits * 10^exponent.
uint128 float_from_decimal(Memory *memory, FloatKind kind, bool negative, uint64_t digits, int32_t exponent);

// Writes a float as MLIR does: in six digits if they read back to it, else in the format's full precision, else as
// hexadecimal bits. False in the last case, where the text no longer shows that it is a float.
bool float_to_text(Text *text, FloatKind kind, uint128 bits);

enum { LARGEST_POWER_OF_FIVE = 27 };
extern const uint64_t powers_of_five[LARGEST_POWER_OF_FIVE + 1];
