// Ops, values, blocks and regions. Passes read these freely, but change them only through the rewriter.
#pragma once

#include "ir/diagnostic.h"
#include "ir/op_info.h"

// One operand. A value's uses are linked newest first, as in MLIR, whose rewrite order depends on it.
typedef struct Use {
  Value *value;
  Op *owner;
  struct Use *next, **link;
} Use;

struct Value {
  Type type;
  Use *uses;
  union {
    Op *op;       // of a result
    Block *block; // of an argument
  };
  uint32_t index : 31;
  uint32_t is_argument : 1;
  uint32_t mark;          // scratch for one algorithm at a time; printing overwrites it
  uint32_t name_position; // 1 + the offset of its name in the source, or 0
};

typedef struct {
  Value value;
  Location location;
} Argument;

// One successor of a terminator, linked into the target's list of predecessors.
typedef struct Edge {
  Block *block;
  Op *owner;
  struct Edge *next, **link;
} Edge;

struct Block {
  Region *region;
  Block *prev, *next;
  Op *first, *last;
  Values arguments;
  Edge *predecessors;
  uint32_t mark;   // as in Value
  bool is_ordered; // the `order` of its ops is up to date
  uint32_t dominance_enter, dominance_exit;
  Block *dominator;
};

struct Region {
  Op *op;
  Block *first, *last;
  bool has_dominators; // the dominance fields of its blocks are up to date
  bool has_symbols;    // its ops are in the index of symbols
};

struct Op {
  const OpInfo *info;
  Block *block;
  Op *prev, *next;
  Use *operands;
  Value *results;
  Region *regions;
  Edge *successors;
  uint32_t operand_count, result_count, region_count, successor_count;
  Attr attributes; // the dictionary of discardable attributes, or null
  Location location;
  uint32_t order;
  uint32_t queued; // 1 + its place in the rewrite driver's worklist, or 0
  Attr props[];    // in the order of the signature; null where missing
};

// An op before it exists, as the parser and the builder gather it.
struct OpState {
  const OpInfo *info;
  Location location;
  Values operands;
  Terms types; // of the results
  Attr *props;
  NamedAttrs attributes;
  LIST(Region *) regions;
  Blocks successors;
  struct ParsedSlots *parsed; // the format engine's part, for directives
};

// Lists and `props` are in TEMP memory.
OpState op_state(const OpInfo *info, Location location);
// Sets the property of that name, or else a discardable attribute.
void state_set(OpState *state, Str name, Attr value);
static inline void state_set_prop(OpState *state, const char *name, Attr value) { state_set(state, str(name), value); }
Attr state_prop(const OpState *state, const char *name);
void state_set_segments(OpState *state, Ints sizes);
Region *state_add_region(OpState *state);
// Makes an op that is in no block, filling in default properties and taking over the regions' blocks.
Op *op_create(const OpState *state);

// Each allows erasing the current item.
#define FOR_EACH_OP(name, in_block)                                                                                    \
  for (Op *name = (in_block)->first, *name##_next; name && (name##_next = name->next, true); name = name##_next)
#define FOR_EACH_BLOCK(name, in_region)                                                                                \
  for (Block *name = (in_region)->first, *name##_next; name && (name##_next = name->next, true); name = name##_next)
#define FOR_EACH_USE(name, of_value)                                                                                   \
  for (Use *name = (of_value)->uses, *name##_next; name && (name##_next = name->next, true); name = name##_next)

ALWAYS_INLINE Context *op_context(const Op *op) { return op->info->ctx; }
// Accepts null.
ALWAYS_INLINE bool op_is(const Op *op, const OpDef *def) { return op && op->info->def == def; }
// Whether it has any of the traits.
ALWAYS_INLINE bool op_has(const Op *op, uint32_t traits) { return op->info->traits & traits; }
ALWAYS_INLINE bool op_is_registered(const Op *op) { return op->info->dialect; }
ALWAYS_INLINE Value *operand(const Op *op, uint32_t index) { return op->operands[index].value; }
ALWAYS_INLINE Value *result(const Op *op, uint32_t index) { return &op->results[index]; }
ALWAYS_INLINE Type operand_type(const Op *op, uint32_t index) { return operand(op, index)->type; }
ALWAYS_INLINE Type result_type(const Op *op, uint32_t index) { return op->results[index].type; }
ALWAYS_INLINE Value *argument(const Block *block, uint32_t index) { return block->arguments.items[index]; }
// The first block of a region, or null.
ALWAYS_INLINE Block *op_body(const Op *op, uint32_t region) { return op->regions[region].first; }
ALWAYS_INLINE Op *block_parent(const Block *block) { return block && block->region ? block->region->op : NULL; }
ALWAYS_INLINE Op *op_parent(const Op *op) { return block_parent(op->block); }
ALWAYS_INLINE uint32_t use_index(const Use *use) { return (uint32_t)(use - use->owner->operands); }

// Null for a block argument.
ALWAYS_INLINE Op *defining_op(const Value *value) { return value->is_argument ? NULL : value->op; }
// The defining op if it is a `def`, else null.
ALWAYS_INLINE Op *defined_by(const Value *value, const OpDef *def) {
  return op_is(defining_op(value), def) ? value->op : NULL;
}
ALWAYS_INLINE Block *value_block(const Value *value) { return value->is_argument ? value->block : value->op->block; }
ALWAYS_INLINE bool has_one_use(const Value *value) { return value->uses && !value->uses->next; }
Location value_location(const Value *value);
bool op_is_unused(const Op *op);

// Lists in TEMP memory.
Values op_operands(const Op *op);
Values op_operands_in(const Op *op, Span span);
Values op_results(const Op *op);
Terms types_of(Context *ctx, Values values);
Terms op_operand_types(const Op *op);
Terms op_result_types(const Op *op);

// By the names in the signature. Operand groups are sound only once the op's signature has been verified.
Span op_slot_span(const Op *op, const Slot *slot);
Span op_span(const Op *op, const char *name);
Values op_slot_values(const Op *op, const Slot *slot);
// A group of operands or results.
Values op_group(const Op *op, const char *name);
// A single or optional operand or result; null if absent.
Value *op_value(const Op *op, const char *name);
// The property, else its default, else null. Also null if the op has no such property.
Attr op_prop(const Op *op, const char *name);
// A discardable attribute, or null.
static inline Attr op_attribute(const Op *op, const char *name) { return dictionary_get(op->attributes, str(name)); }
// The properties that are set, by name; with `discardable`, merged with the other attributes.
NamedAttrs op_named_attrs(const Op *op, bool discardable);

// What a branch passes along an edge. The branch has `successor_operands`.
static inline uint32_t edge_index(const Edge *edge) { return (uint32_t)(edge - edge->owner->successors); }
static inline Span edge_span(const Edge *edge) {
  return edge->owner->info->def->successor_operands(edge->owner, edge_index(edge));
}
static inline uint32_t forwarded_operand(const Edge *edge, uint32_t argument) {
  return edge_span(edge).start + argument;
}
static inline Values edge_operands(const Edge *edge) { return op_operands_in(edge->owner, edge_span(edge)); }
static inline void edge_set_operands(const Edge *edge, Values operands) {
  edge->owner->info->def->set_successor_operands(edge->owner, edge_index(edge), operands);
}

// Whether `inner` is `outer` or lies inside it.
bool op_contains(const Op *outer, const Op *inner);
bool region_contains(const Region *outer, const Region *inner);
static inline bool is_defined_inside(const Value *value, const Op *op) {
  return op_contains(op, block_parent(value_block(value)));
}
// The op in `block` that is or holds `op`, or null.
Op *ancestor_in_block(const Block *block, Op *op);
// The nearest op around `op` with any of the traits, or null.
Op *enclosing_op(const Op *op, uint32_t traits);
// Both are in one block.
bool op_is_before(Op *a, Op *b);
// The source of the only edge into `block`, or null.
Block *single_predecessor(const Block *block);

// The ops inside `root`, not itself, in TEMP memory: parents first, or else last.
Ops ops_preorder(const Op *root);
Ops ops_postorder(const Op *root);
// The op after `op` in a parents-first walk inside `root`, or null. Start with `op` = `root`.
Op *walk_next(const Op *root, const Op *op);
// The same, skipping the ops inside `op`.
Op *walk_skip(const Op *root, const Op *op);

// Unobserved changes, for the parser and the rewriter.
Block *block_new(Context *ctx);
Value *block_add_argument(Context *ctx, Block *block, Type type, Location location);
// `before` is null for the end.
void block_insert(Block *block, Op *before, Op *op);
void op_unlink(Op *op);
void region_insert(Region *region, Block *before, Block *block);
void block_unlink(Block *block);
// Null drops the use or edge.
void use_set(Use *use, Value *value);
void edge_set(Edge *edge, Block *block);
void op_set_operands(Op *op, Values operands);
