// Quantized types: integers that stand for real numbers, as (stored - zero_point) * scale.
#pragma once

#include "index/quant.h"
#include "ir/op.h"

typedef struct {
  double scale;
  int64_t zero_point;
} QuantStep;

// The data of !quant.uniform, and of !quant.any, which has no steps.
typedef struct {
  int64_t min, max; // of the stored values
  QuantStep steps[];
} QuantData;

// The term's `type` is the storage type. Its items are the expressed type and, for a sub-channel type, the pairs of
// axis and block size and then the shape of its steps. Its `number` is the quantized axis, or one of these.
enum { QUANT_PER_TENSOR = -1, QUANT_SUB_CHANNEL = -2 };

static inline bool is_quantized(Type type) {
  return term_is(type, TYPE_DIALECT) && type->def->dialect == &quant_dialect;
}
static inline bool is_uniform_quantized(Type type) { return term_has_def(type, &quant_uniform_term); }
// iN if signed and uiN if not; null for !quant.calibrated.
static inline Type quant_storage(Type type) { return type->type; }
// A float type; null for a !quant.any that names none.
static inline Type quant_expressed(Type type) { return type->count ? type->items[0] : NULL; }
static inline int64_t quant_axis(Type type) { return type->number; }
static inline const QuantData *quant_data(Type type) { return type->data; }
static inline uint32_t quant_step_count(Type type) { return (type->size - sizeof(QuantData)) / sizeof(QuantStep); }
// The storage type of a quantized type that has one; any other type as it is.
static inline Type stored_type(Type element) {
  return is_quantized(element) && quant_storage(element) ? quant_storage(element) : element;
}
