// What each graph of a file will hold, worked out before anything is written.
#pragma once

#include "tosa_file/schema.h"

// A tensor or shape of a graph. Its name is made from `number`.
typedef struct {
  uint32_t number;
  Type type;
  Attr data;
  Op *op;           // that errors are reported at
  bool is_variable; // then `op` is the tosa.variable
} PlannedValue;

typedef LIST(uint32_t) Numbers;

typedef struct {
  Op *op;
  uint32_t code;
  uint32_t first_graph; // that of its first region; the second one's follows
  Numbers inputs, outputs;
} PlannedOperator;

typedef struct {
  Block *block;
  Values captured; // from around the block; they follow its arguments as inputs
  Numbers inputs, outputs;
  LIST(PlannedOperator) operators;
  LIST(PlannedValue) tensors, shapes;
} PlannedGraph;

typedef LIST(PlannedGraph *) TosaPlan;

// The function's graph comes first. All of it is in TEMP memory.
MUST_USE bool plan_tosa_file(Op *function, TosaPlan *plan);
