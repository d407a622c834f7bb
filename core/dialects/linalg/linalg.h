// What the passes and the other files of linalg use of it.
//
// A structured op is a nest of loops around a scalar body. Its operands are inputs and then inits, and an indexing map
// for each says which element an iteration touches. Named ops differ from linalg.generic only in what they leave
// unsaid.
#pragma once

#include "index/linalg.h"
#include "ir/rewriter.h"

enum { ITERATOR_PARALLEL, ITERATOR_REDUCTION };

// Accepts null.
static inline bool linalg_is_structured(const Op *op) {
  return op && op->info->dialect == &linalg_dialect && op->info->def->data;
}

// These take a verified structured op.
uint32_t linalg_input_count(const Op *op);
Values linalg_inputs(const Op *op);
Values linalg_inits(const Op *op);
// An array with a map for each operand.
Attr linalg_maps(const Op *op);
uint32_t linalg_loop_count(const Op *op);
// An array with a #linalg.iterator_type for each loop.
Attr linalg_iterators(const Op *op);

// Whether some operand is a tensor and none is a memref, and the reverse.
bool linalg_is_on_tensors(const Op *op);
bool linalg_is_on_memrefs(const Op *op);

// To a structured op, a vector is one element and not a container.
static inline bool linalg_is_container(Type type) { return is_tensor(type) || is_memref(type); }
static inline Type linalg_element(Type type) { return linalg_is_container(type) ? type->type : type; }
static inline Ints linalg_shape(Type type) { return is_vector(type) ? (Ints){0} : type_shape(type); }

// The operand dimension that gives a loop its extent: the first that the loop alone indexes.
typedef struct {
  uint32_t operand, dimension;
  bool is_found;
} LoopSource;
// One for each loop, in TEMP memory.
LoopSource *linalg_loop_sources(Context *ctx, Attr maps, uint32_t loop_count);

// A linalg.generic whose region is still empty. It has a result for each init that is a tensor.
Op *linalg_build_generic(Rewriter *rw, Values inputs, Values inits, Attr maps, Attr iterators);
Attr linalg_parallel_iterators(Context *ctx, uint32_t count);
// A named op with its implicit body. `attrs` holds its properties.
Op *linalg_build_named(Rewriter *rw, const OpDef *def, Values inputs, Value *init, NamedAttrs attrs);

// What linalg.pack and linalg.unpack share.
typedef struct {
  Type plain, packed;
  Ints outer_order; // for each outer dimension of `packed`, its dimension in `plain`
  Ints tiled_dims;
  Ints tiles; // DYNAMIC where an operand gives the size
  Values tile_operands;
} Packing;
Packing linalg_packing(const Op *op);
// The tile sizes, with those that constant operands give filled in.
Ints linalg_known_tiles(Context *ctx, const Packing *packing);
// The packed shape that a plain one calls for.
Ints linalg_packed_shape(Context *ctx, const Packing *packing, Ints plain, Ints tiles);
// Whether the types show that some tile is not full.
bool linalg_needs_padding(Context *ctx, const Packing *packing);

// Winograd's F(m, r) makes m outputs at a time with a filter of size r.
typedef struct {
  int64_t m, r;
} WinogradSize;
WinogradSize linalg_winograd_size(const Op *op);

// The init or destination that a result of a linalg op starts from; null for any other value.
Value *linalg_tied_init(const Value *value);
