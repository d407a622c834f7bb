// An op's definition, compiled the first time that a call meets the op.
#pragma once

#include "ir/constraint.h"

typedef enum { ARITY_ONE, ARITY_OPTIONAL, ARITY_MANY } Arity;
typedef enum { SLOT_OPERAND, SLOT_RESULT, SLOT_PROPERTY, SLOT_REGION, SLOT_SUCCESSOR, SLOT_KIND_COUNT } SlotKind;
typedef enum { RELATION_NONE, RELATION_SAME, RELATION_ELEMENT, RELATION_BOOL } Relation;

// One named entry of a signature.
typedef struct Slot {
  Str name;
  uint8_t kind, arity;
  uint8_t index;     // among the slots of its kind
  uint8_t relation;  // how its type follows from that of `source`
  bool is_one_block; // a region marked with !
  Constraint *constraint;
  const struct Slot *source;
  Attr default_value;
} Slot;

typedef struct {
  Slot *items;
  uint8_t count;
  uint8_t varying; // how many are not ARITY_ONE
} Slots;

struct OpInfo {
  const OpDef *def;       // an op of an unknown dialect has an empty one, with no links
  const Dialect *dialect; // null for such an op
  Context *ctx;
  Str name, dialect_name;
  uint32_t traits;
  bool is_twin;
  bool has_relations;
  Slots slots[SLOT_KIND_COUNT];
  const Slot *segments;            // the operandSegmentSizes property, if it has one
  const Slot *const *sorted_props; // by name
  const struct Format *format;     // compiled by syntax/
};

const OpInfo *compile_op_info(Context *ctx, const OpDef *def, bool is_twin);
ALWAYS_INLINE const OpInfo *op_info(Context *ctx, const OpDef *def, bool is_twin) {
  const OpInfo *info = ctx->op_infos ? ctx->op_infos[2 * def->links->id + is_twin] : NULL;
  return info ? info : compile_op_info(ctx, def, is_twin);
}
// Null if passlab has no such op.
const OpInfo *find_op_info(Context *ctx, Str name);
// For an op that is kept in generic form. Its one property is whatever stood in `<...>`.
const OpInfo *unregistered_op_info(Context *ctx, Str name);

// Null if there is none.
const Slot *find_slot(const OpInfo *info, SlotKind kind, Str name);
const Slot *find_any_slot(const OpInfo *info, Str name);
// The type that `slot` must have, given the type of its source.
Type related_type(Context *ctx, const Slot *slot, Type source);
// Which of `total` operands, results, regions or successors belong to a slot. `segments` may be null.
Span slot_span(const OpInfo *info, const Slot *slot, uint32_t total, Attr segments);

// Stops the program over a mistake in an op table. A test compiles every row, so users never meet this.
COLD _Noreturn void table_fault(const OpInfo *info, const char *problem, Str where);
