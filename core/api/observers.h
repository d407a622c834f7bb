// What flags add around each pass: dumps of the IR, and timing.
#pragma once

#include "api/call.h"
#include "passes/flags.h"

typedef struct {
  PassObserver observer;
  Call *call;
  const Flags *flags;
} Dumper;
Dumper make_dumper(Call *call, const Flags *flags);

typedef struct {
  PassObserver observer;
  Context *ctx;
  double since;
  LIST(struct Timing {
    const char *name;
    double seconds;
  })
  steps;
} Timer;
Timer make_timer(Context *ctx);
// Charges the time since the last lap to `name`.
void timer_lap(Timer *timer, const char *name);
void write_timings(const Timer *timer, Text *out);
