// What the current op's regions read, for an op that would rather run them out of order.
#pragma once

#include "run/datum.h"

// Whether the only effects of a region of one block are reads of memrefs from outside it, none of which shares a buffer
// with any of `written`.
bool region_reads_elsewhere(Interpreter *in, uint32_t region, Datums written);
