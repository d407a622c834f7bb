// Recording the values that a run computes, to show beside the source.
#pragma once

#include "run/interpreter.h"

typedef struct {
  Context *ctx;
  PointerMap by_value;
  LIST(struct Record *) records;
} Recorder;

// For RunSettings.observe, with a Recorder as the observer.
void record_value(void *recorder, Interpreter *in, const Value *value, Datum *datum, uint32_t lanes);
// As JSON, in the order in which the values first arose.
void write_records(const Recorder *recorder, Text *out);
// In the same order, in TEMP memory. A large one is cut to a list of its first elements.
Datums recorded_values(const Recorder *recorder);
