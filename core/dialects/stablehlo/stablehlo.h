// What passes need to read and build StableHLO. Every builder makes MHLO instead while `rw->is_twin` is set.
#pragma once

#include "index/stablehlo.h"
#include "ir/rewriter.h"

typedef enum { HLO_EQ, HLO_NE, HLO_GE, HLO_GT, HLO_LE, HLO_LT } HloDirection;
typedef enum { HLO_NO_TYPE, HLO_FLOAT, HLO_TOTAL_ORDER, HLO_SIGNED, HLO_UNSIGNED } HloComparisonType;
typedef enum { HLO_FFT, HLO_IFFT, HLO_RFFT, HLO_IRFFT } HloFft;

static inline bool is_hlo_op(const Op *op) { return op && op->info->dialect == &stablehlo_dialect; }
static inline HloDirection hlo_direction(const Op *compare) {
  return (HloDirection)attr_int(op_prop(compare, "comparison_direction"));
}
static inline HloComparisonType hlo_comparison_type(const Op *compare) {
  Attr type = op_prop(compare, "compare_type");
  return type ? (HloComparisonType)attr_int(type) : HLO_NO_TYPE;
}
// An integer property, and a list of integers in either spelling; the list is empty if the property is missing.
static inline int64_t hlo_int(const Op *op, const char *name) { return attr_int(op_prop(op, name)); }
static inline Ints hlo_ints(const Op *op, const char *name) { return attr_ints(op_context(op), op_prop(op, name)); }
// A list of i64 or i1 as StableHLO spells it, array<...>, or as MHLO does, dense<...>.
Attr hlo_list_attr(Context *ctx, Type element, Ints values, bool is_twin);
// Whether the property is such a list.
bool hlo_is_list_slot(const Slot *slot);
static inline Type scalar_tensor_type(Context *ctx, Type element) { return tensor_type(ctx, (Ints){0}, element, NULL); }

// The fields of the attributes that are records, in the order of their items.
enum { DOT_LHS_BATCH, DOT_RHS_BATCH, DOT_LHS_CONTRACTING, DOT_RHS_CONTRACTING, DOT_LHS_RAGGED, DOT_RHS_GROUP };
// Gather and scatter. Window dimensions are those of gather's result and of scatter's updates.
enum { INDEXING_WINDOW, INDEXING_COLLAPSED, INDEXING_BATCH, INDEXING_INDEX_BATCH, INDEXING_MAP, INDEXING_VECTOR_DIM };
enum {
  ALGORITHM_LHS,
  ALGORITHM_RHS,
  ALGORITHM_ACCUMULATION,
  ALGORITHM_LHS_COUNT,
  ALGORITHM_RHS_COUNT,
  ALGORITHM_OPERATIONS,
  ALGORITHM_IMPRECISE
};
static inline Ints field_ints(Attr record, uint32_t field) { return term_ints(record->items[field]); }
static inline int64_t field_int(Attr record, uint32_t field) { return attr_int(record->items[field]); }

// Where one tensor of a convolution keeps its dimensions.
typedef struct {
  int64_t outer;   // the batch, or the kernel's output feature
  int64_t feature; // for the kernel, its input feature
  Ints spatial;
} ConvLayout;
typedef enum { CONV_INPUT, CONV_KERNEL, CONV_OUTPUT } ConvSide;
ConvLayout hlo_conv_layout(Attr dimension_numbers, ConvSide side);

// `value` is dense.
Value *hlo_build_constant(Rewriter *rw, Attr value);
// Gives `input` itself if it has that element type already.
Value *hlo_build_convert(Rewriter *rw, Value *input, Type element);
Value *hlo_build_tuple(Rewriter *rw, Values members);
Value *hlo_build_member(Rewriter *rw, Value *tuple, uint32_t index);
