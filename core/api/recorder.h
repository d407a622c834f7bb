// Turns what the rewriter does into small edits of a tree of text, written as JSON. Each op has a number and its own
// text, with a hole for the ops of each block, so an edit costs the size of one op at most:
//
//   ["place", op, block, after, line]     the op now follows `after` (-1: comes first); it came from that source line
//   ["text", op, head, tail, middle]      its text keeps `head` and `tail` characters, with `middle` between them
//   ["replace", op, by]                   another op takes over its work, and so its source lines
//   ["erase", op]
//   ["rewrite", name, explanation]        the edits since the last of these make up one rewrite
//
// A hole is "\0block,indent,hides_terminator\0". The module is op 0.
#pragma once

#include "api/stable_names.h"
#include "ir/rewriter.h"
#include "syntax/printer.h"

typedef struct {
  Listener listener;
  Context *ctx;
  Op *module;
  Text *out;
  PrintOptions print;
  StableNames names;
  PointerMap nodes, block_ids;
  LIST(struct Node *) stale;
  Text printed;
  uint64_t allowance;
  double seconds; // spent in here, so not in the pass
} Recorder;

// Each edit is followed by a comma. The recorder must not move afterwards.
void start_recorder(Recorder *recorder, Op *module, const PrintOptions *print, Text *out);
// Brings the text of every op up to date, and gives their number, less the module.
uint32_t record_everything(Recorder *recorder);
uint32_t recorded_id(Recorder *recorder, Op *op);
