// The one way that passes change IR. Listeners see every change, which drives the worklist and the trace.
#pragma once

#include "ir/op.h"

typedef enum {
  CHANGE_INSERTED,     // a new op
  CHANGE_MOVED,        // an op that was somewhere else
  CHANGE_MODIFIED,     // its operands, attributes, result types or successors
  CHANGE_BLOCKS,       // its regions gained or lost blocks, or their arguments changed
  CHANGE_REPLACED,     // its results are about to be replaced by `values`
  CHANGE_ERASED,       // about to go, operands still set; the ops inside it have gone already
  CHANGE_REWRITE_DONE, // the changes since the last such event make up one rewrite, called `name`
} ChangeKind;

typedef struct {
  ChangeKind kind;
  Op *op;
  Values values;
  const char *name, *explanation;
} Change;

typedef struct Listener {
  void (*notify)(struct Listener *listener, const Change *change);
  struct Listener *next;
} Listener;

// New ops go before `before`, or at the end of `block` if that is null.
typedef struct {
  Block *block;
  Op *before;
} InsertPoint;

struct Rewriter {
  Context *ctx;
  InsertPoint at;
  Location location; // of new ops
  bool is_twin;      // new ops take their dialect's twin name, where they have one
  Listener *listeners;
  uint64_t changes;      // counts every change
  uint64_t changes_done; // its value when the last rewrite ended
};

// Inserts before `op` from now on, and takes over its location and its choice of twin.
void rw_at(Rewriter *rw, Op *op);
// These keep the location.
static inline void rw_before(Rewriter *rw, Op *op) { rw->at = (InsertPoint){op->block, op}; }
static inline void rw_after(Rewriter *rw, Op *op) { rw->at = (InsertPoint){op->block, op->next}; }
static inline void rw_at_start(Rewriter *rw, Block *block) { rw->at = (InsertPoint){block, block->first}; }
static inline void rw_at_end(Rewriter *rw, Block *block) { rw->at = (InsertPoint){block, NULL}; }

// Ends one step of the trace. Does nothing if nothing has changed since the last. Both strings are constants.
void rw_done(Rewriter *rw, const char *name, const char *explanation);
void rw_notify(Rewriter *rw, ChangeKind kind, Op *op);

// What an op is built from. Anything may be left out.
typedef struct {
  Values operands;
  Terms types;      // inferred from the signature or the `infer` hook if empty
  NamedAttrs attrs; // properties and discardable attributes alike; null values are skipped
  Ints segments;    // the size of each operand group, if the op has operandSegmentSizes
  Blocks successors;
  uint32_t regions; // how many empty regions, if more than the signature's single ones
} OpParts;

Op *build_op(Rewriter *rw, const OpDef *def, const OpParts *parts);
// BUILD(rw, &arith_extui, .operands = VALUES(x), .types = TERMS(wide))
#define BUILD(rw, def, ...) build_op(rw, def, &(OpParts){__VA_ARGS__})
// The result of an op of one or two operands whose type is inferred, and of an op that converts to `type`.
Value *build_unary(Rewriter *rw, const OpDef *def, Value *input);
Value *build_binary(Rewriter *rw, const OpDef *def, Value *left, Value *right);
Value *build_cast(Rewriter *rw, const OpDef *def, Value *input, Type type);
// Creates and inserts an op from a state, such as one from op_state_of.
Op *build_state(Rewriter *rw, const OpState *state);
// Everything about `op` but the contents of its regions, to change and build again.
OpState op_state_of(const Op *op);
// A twin of `op` with other operands and result types, which takes over its regions. `op` is left to be replaced.
Op *rw_rebuild(Rewriter *rw, Op *op, Values operands, Terms types);
// Inserts a deep copy. Values and blocks found in `mapping` are replaced, and the copy's are added to it.
Op *rw_clone(Rewriter *rw, const Op *op, PointerMap *mapping);
void rw_clone_region(Rewriter *rw, const Region *from, Region *to, Block *before, PointerMap *mapping);
// A deep copy that is in no block and that no listener sees.
Op *op_clone(const Op *op, PointerMap *mapping);
// What `value` maps to, else itself.
Value *mapped_value(const PointerMap *mapping, Value *value);

void rw_replace_uses(Rewriter *rw, Value *from, Value *to);
void rw_replace_uses_except(Rewriter *rw, Value *from, Value *to, const Op *kept_user);
// Replaces only the uses inside `region`.
void rw_replace_uses_in(Rewriter *rw, Value *from, Value *to, const Region *region);
void rw_replace_results(Rewriter *rw, Op *op, Values values);
// These erase `op`, and give true so that a pattern can end with them. An unused result's value may be null.
bool rw_replace(Rewriter *rw, Op *op, Values values);
bool rw_replace_one(Rewriter *rw, Op *op, Value *value);
bool rw_replace_op(Rewriter *rw, Op *op, const Op *replacement);
bool rw_erase(Rewriter *rw, Op *op);
// Moves `op` to the insertion point.
void rw_move(Rewriter *rw, Op *op);

void rw_set_operand(Rewriter *rw, Op *op, uint32_t index, Value *value);
void rw_set_operands(Rewriter *rw, Op *op, Values operands);
// Replaces one named operand group, keeping operandSegmentSizes right.
void rw_set_group(Rewriter *rw, Op *op, const char *name, Values operands);
// Sets the property of that name, or else a discardable attribute. Null removes it.
void rw_set_attr(Rewriter *rw, Op *op, const char *name, Attr value);
void rw_set_type(Rewriter *rw, Value *value, Type type);
void rw_set_successor(Rewriter *rw, Op *op, uint32_t index, Block *block);
// The same changes unobserved, for folds that work in place.
void op_set_group(Op *op, const char *name, Values operands);
void op_set_attr(Op *op, const char *name, Attr value);

// Adds a block before `before` (null for the end), and inserts at its end from now on.
Block *rw_add_block(Rewriter *rw, Region *region, Block *before, Terms argument_types);
Value *rw_add_argument(Rewriter *rw, Block *block, Type type);
// The argument is unused.
void rw_erase_argument(Rewriter *rw, Block *block, uint32_t index);
void rw_erase_block(Rewriter *rw, Block *block);
// Moves the ops of `source` to `to`, with `values` for its arguments, and erases it.
void rw_inline_block(Rewriter *rw, Block *source, InsertPoint to, Values values);
// Replaces `op` by the ops of `block`, with `values` for its arguments and its terminator's operands for the results.
bool rw_replace_with_block(Rewriter *rw, Op *op, Block *block, Values values);
// Moves all blocks of `from` into `to`, before `before` (null for the end).
void rw_move_blocks(Rewriter *rw, Region *from, Region *to, Block *before);
// Moves the ops from `first` on (none if null) to a new block after `block`.
Block *rw_split_block(Rewriter *rw, Block *block, Op *first);
