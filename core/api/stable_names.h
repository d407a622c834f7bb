// Names that stay put while passes run: values keep their source names, and a new value takes over the name of the
// one that it replaces. Text printed with them still parses.
#pragma once

#include "ir/op.h"

typedef struct {
  Context *ctx;
  PointerMap scopes;  // by the symbol name of an isolated op, or else by the op
  PointerMap values;  // Holder *
  PointerMap heirs;   // a value with no name yet -> the Holder that it replaces
  PointerMap numbers; // of blocks
  Text suggestion;
} StableNames;

// Reads the names of a module that was just parsed.
StableNames make_stable_names(Op *module);

// These name what has no name yet. The value or block is inside the module.
void write_stable_name(StableNames *names, const Value *value, Text *out);
uint32_t stable_block_number(StableNames *names, const Block *block);

// Told of changes to the IR.
void names_note_replaced(StableNames *names, const Value *old, const Value *replacement);
void names_note_erased(StableNames *names, const Op *op);
// True if the op's results lose their names, which plainly clash in its new block.
bool names_note_moved(StableNames *names, const Op *op);
// Renames each value whose name an earlier one in its scope has. Between two calls, moved regions may leave such pairs.
void resolve_name_clashes(StableNames *names, const Op *root);
