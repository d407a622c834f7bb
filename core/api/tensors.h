// Between the caller's tensors and the interpreter's values.
#pragma once

#include "api/call.h"
#include "run/interpreter.h"

// They last as long as the datums do. False if one is a memref that cannot be read.
MUST_USE bool publish_tensors(Interpreter *in, Datums datums, PasslabTensors *tensors);
// `type` is the one that it is meant for, or null. Reports its own errors, which start with `noun`.
Datum *adopt_tensor(Interpreter *in, const PasslabTensor *tensor, Type type, const char *noun);
