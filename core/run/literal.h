// Run-time values as people type and read them: 1.5, true, -inf, [[1, 2], [3, 4]], and (1, 2) for a complex number or
// a tuple.
#pragma once

#include "run/interpreter.h"

void write_element(Text *out, Type element, const void *stored);
// Writes "..." after `most` elements of an array.
void write_datum(Text *out, const Datum *datum, int64_t most);
// In parentheses.
void write_datums(Text *out, Datums datums, int64_t most);

// One number fills a static shape, and a hexadecimal one gives a float's bits. The shape may not fit the type. Null if
// the text is not such a value, with what was expected in `problem`.
Datum *read_literal(Interpreter *in, Str text, Type type, const char **problem);
