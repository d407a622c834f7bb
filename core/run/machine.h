// The interpreter's insides, shared by the files of this folder.
#pragma once

#include "kernels/kernel.h"
#include "run/interpreter.h"

typedef struct Body Body;

typedef enum {
  INSTRUCTION_GENERAL,
  INSTRUCTION_SCALAR,   // a kernel on light values, which needs no temporaries while nothing is poison
  INSTRUCTION_CONSTANT, // runs once for each frame
} InstructionKind;

typedef enum {
  NOT_LAST,
  LAST,
  LAST_IN_REGION, // of a value from just outside the region, whose last user is the region's op
} LastUse;

// A value lives in a slot of its function's frame. A light one (a scalar or rank-0 tensor) stays there after its last
// use, so that its memory serves the next time round. Any other is released at once.
typedef struct {
  Step step; // first, so that an EVAL's step leads back here
  uint8_t kind;
  bool (*evaluate)(Interpreter *in, Step *step); // null for a terminator that only hands values on
  uint32_t sources[MAX_KERNEL_OPERANDS];         // of a scalar instruction; spare ones repeat the first
  uint32_t first_result;                         // the others follow it
  uint32_t *operands;
  uint8_t *last_uses;        // a LastUse for each operand
  const KernelCall *kernels; // one for each result, once prepared
  struct Death *deaths;      // the slots to release afterwards
  Body **bodies;             // the first block of each region
  struct Jump *jumps;        // one for each successor
} Instruction;

typedef struct Jump {
  Body *target;
  Span operands;
} Jump;

typedef struct Death {
  uint32_t slot;
  struct Death *next;
} Death;

typedef enum { LANES_UNKNOWN, LANES_TOGETHER, LANES_APART } LaneMode;

// A compiled block.
struct Body {
  Block *block;
  Instruction *instructions;
  uint32_t count;
  Instruction *terminator; // null if it has none
  uint32_t first_argument; // the others follow it
  uint8_t lane_mode;
  struct ScalarLoop *scalar_loop; // once skip_scalar_trips has seen it as a loop's body
};

typedef struct Frame {
  struct Frame *next;
  Datum *slots[];
} Frame;

typedef struct {
  Body *entry;
  uint32_t slot_count;
  Death *lingering; // slots that are not light, and may still be filled when it returns
  Frame *spare;     // frames keep their constants and light values between calls
} Function;

typedef struct {
  const Op *definition; // null if it goes by a name
  Datum *value;
} Global;

enum { SIZE_CLASS_COUNT = 10 };

struct Interpreter {
  Context *ctx;
  RunSettings settings;
  Instruction *current;
  const Instruction *chooser; // the innermost op that is in run_chosen_region
  Datum **slots;
  int64_t step_budget, steps_left;
  uint32_t depth;
  uint32_t lanes;     // how many values each light slot may hold, or 0
  uint32_t successor; // the one that the last branch chose
  Datums extras;      // see extra_argument
  Stop stop;
  Text printed;

  Datums temporaries;
  LIST(Carried) carried; // the storage of the running ops' lists
  Datums stack_memrefs;
  LIST(Global *) globals;
  PointerMap globals_by_key, functions, kernels;
  LIST(Function *) all_functions;

  uint64_t live_bytes;
  void *free_blocks[SIZE_CLASS_COUNT];
  Datum *spare_scalars;
  LIST(void *) chunks;
  char *chunk_next, *chunk_end;
};

// Memory. The first lasts as long as the interpreter, and is zeroed.
void *run_lasting(Interpreter *in, uint64_t count, size_t item_size);
#define RUN_NEW(in, Item, count) ((Item *)run_lasting(in, count, sizeof(Item)))
void *take_block(Interpreter *in, uint64_t size);
void return_block(Interpreter *in, void *block, uint64_t size);

void destroy_datum(Interpreter *in, Datum *datum);
ALWAYS_INLINE Datum *retain(Datum *datum) {
  datum->references++;
  return datum;
}
// Accepts null.
ALWAYS_INLINE void release(Interpreter *in, Datum *datum) {
  if (datum && !--datum->references) destroy_datum(in, datum);
}
// Takes over the reference to `datum`, which may be null.
ALWAYS_INLINE void store_slot(Interpreter *in, uint32_t slot, Datum *datum) {
  Datum *old = in->slots[slot];
  in->slots[slot] = datum;
  release(in, old);
}
// Hands a reference over to the current op's temporaries.
Datum *as_temporary(Interpreter *in, Datum *datum);
// Whether it is a dense array that the holder of its one reference may write to.
ALWAYS_INLINE bool is_unshared(const Datum *datum) {
  return datum->references == 1 && datum->kind == DATUM_ARRAY && datum->is_dense && datum->buffer->references == 1 &&
         !datum->buffer->is_borrowed;
}

ALWAYS_INLINE bool is_last_use(const Interpreter *in, uint32_t index) {
  LastUse use = in->current->last_uses[index];
  return use == LAST || (use && in->chooser && in->chooser->step.op == op_parent(in->current->step.op));
}

// A scalar with undefined contents and one reference, which is the caller's.
Datum *allocate_scalar(Interpreter *in, Type element, uint32_t size);
// A temporary with the source's kind, element and buffer. Null `strides` are row-major. Nothing is checked.
Datum *make_view(Interpreter *in, const Datum *source, int64_t offset, Ints shape, const int64_t *strides);
// Whether the sizes are not negative, and the whole is within the limit on memory. Reports if not.
MUST_USE bool check_shape(Interpreter *in, Ints shape, uint32_t element_size);
// Whether all its elements lie inside its buffer.
bool is_in_bounds(const Datum *view);
// The buffer's mask, made all clear if there was none.
uint8_t *buffer_poison(Interpreter *in, const Datum *array);
void drop_poison(Interpreter *in, const Datum *array);
static inline bool covers_buffer(const Datum *array) {
  return array->is_dense && (uint64_t)array->count * array->size == array->buffer->size;
}

// Work on many elements counts towards the step budget too, which is tested at the next block.
ALWAYS_INLINE void charge_elements(Interpreter *in, int64_t count) { in->steps_left -= count / 16; }

COLD bool exceeds_limit(Interpreter *in, const char *format, ...);
// "[2, 3]", in TEMP memory.
Str shape_text(Interpreter *in, Ints shape);

bool is_light_type(Type type);
Function *compiled_function(Interpreter *in, Op *function);
bool evaluate_constant(Interpreter *in, Step *step);
ALWAYS_INLINE bool has_open_choice(const Interpreter *in, const KernelCall *call) {
  return in->settings.poisons_open_choices && (call->kernel == KERNEL_MAX_NUM || call->kernel == KERNEL_MIN_NUM) &&
         call->result.number_class == NUMBER_FLOAT && !call->is_total;
}
// Null if the op has no kernel for its types.
const KernelCall *op_kernels(Interpreter *in, const Op *op);
MUST_USE bool run_body(Interpreter *in, const Body *body, Datums leading, Carried *values);
// How a loop counts. `type` is null for one that has a test instead.
typedef struct {
  Type type;
  uint64_t first, stride, trips;
} Counter;
// Takes a loop's first trips, perhaps none and perhaps all, if it only computes on scalars. Gives their number.
uint64_t skip_scalar_trips(Interpreter *in, const Body *test, Body *body, Counter counter, Carried *values);
void reserve_carried(Interpreter *in, Carried *values, uint32_t count);
// Releases the lists made since there were `count`.
void release_carried_lists(Interpreter *in, uint32_t count);
// A function with no body: one of mlir-runner's helpers.
MUST_USE bool call_external(Interpreter *in, Op *function, Carried *values);
