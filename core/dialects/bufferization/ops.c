#include "dialects/common/shaped.h"
#include "index/bufferization.h"

static bool verify_alloc_tensor(Op *op) {
  const Value *copy = op_value(op, "copy");
  uint32_t sizes = op_span(op, "dynamic_sizes").count;
  if (!copy) return verify_dynamic_size_count(op, result_type(op, 0), sizes);
  return !sizes || op_error(op, "dynamic sizes not needed when copying a tensor");
}

static bool verify_conversion(Op *op) {
  Type from = operand_type(op, 0), to = result_type(op, 0);
  return (from->type == to->type && is_ranked(from) == is_ranked(to) && ints_equal(type_shape(from), type_shape(to))) ||
         op_error(op, "requires the tensor and the buffer to have the same shape and element type");
}

static bool verify_materialize(Op *op) {
  Type source = operand_type(op, 0), dest = operand_type(op, 1);
  bool is_restrict = op->props[0], is_writable = op->props[1];
  if (is_tensor(dest) ? op->result_count != 1 || result_type(op, 0) != dest : op->result_count)
    return op_error(op, "has a result, of the destination's type, if and only if that is a tensor");
  if (is_restrict && !is_memref(dest)) return op_error(op, "'restrict' is valid only for memref destinations");
  if (is_writable != is_memref(dest))
    return op_error(op, "'writable' must be specified if and only if the destination is of memref type");
  return (is_ranked(source) == is_ranked(dest) && types_have_compatible_shapes(source, dest)) ||
         op_error(op, "source/destination shapes are incompatible");
}

static bool verify_dealloc(Op *op) {
  if (op_span(op, "memrefs").count != op_span(op, "conditions").count)
    return op_error(op, "must have the same number of conditions as memrefs to deallocate");
  return op_span(op, "retained").count == op->result_count ||
         op_error(op, "must have the same number of updated conditions (results) as retained operands");
}

static bool infer_dealloc(Context *ctx, OpState *state) {
  for (int64_t left = term_ints(state_prop(state, "operandSegmentSizes")).items[2]; left--;)
    PUSH(ctx, state->types, int_type(ctx, 1));
  return true;
}

// A clone writes only its own result, which does not count while nothing uses that.
static uint32_t clone_effects(Op *op) { return READS | ALLOCATES | (op_is_unused(op) ? 0 : WRITES); }
static uint32_t materialize_effects(Op *op) { return op->result_count ? NO_EFFECT : READS | WRITES; }

DIALECT(bufferization, "The boundary between tensors and buffers.");

#define ACCESS_PROPERTIES "restrict?: unit, writable?: unit"
#define ACCESS_FORMAT "{{ restrict$restrict}}{{ writable$writable}}"

OP(bufferization, alloc_tensor, "A tensor that will get a buffer of its own.",
   .signature = "dynamic_sizes*: index, copy?: =result, size_hint?: index -> result: tensor; memory_space?: any",
   .format = "($dynamic_sizes){{ copy($copy)}}{{ size_hint=$size_hint}}%attrs : %type(result)",
   .verify = verify_alloc_tensor);
OP(bufferization, dealloc_tensor, "Frees the storage of a tensor.", .signature = "tensor: tensor",
   .format = " $tensor%attrs : %type(tensor)");
OP(bufferization, to_tensor, "A tensor with the contents of a buffer.",
   .signature = "buffer: anymemref -> result: tensor; " ACCESS_PROPERTIES,
   .format = " $buffer" ACCESS_FORMAT "%attrs : %type(buffer) to %type(result)", .traits = READS,
   .verify = verify_conversion);
OP(bufferization, to_buffer, "A buffer with the contents of a tensor.",
   .signature = "tensor: tensor -> buffer: anymemref; read_only?: unit",
   .format = " $tensor{{ read_only$read_only}}%attrs : %type(tensor) to %type(buffer)", .traits = PURE,
   .verify = verify_conversion);
OP(bufferization, materialize_in_destination, "Puts a tensor's contents into a given tensor or buffer.",
   .signature = "source: tensor, dest: tensor|anymemref -> result?: tensor; " ACCESS_PROPERTIES,
   .format = " $source in" ACCESS_FORMAT " $dest%attrs : %functional", .traits = SAME_ELEMENT,
   .effects = materialize_effects, .verify = verify_materialize);
OP(bufferization, clone, "A new buffer with the contents of another.",
   .signature = "input: anymemref -> output: anymemref", .format = " $input%attrs : %type(input) to %type(output)",
   .effects = clone_effects);
OP(bufferization, dealloc, "Frees each buffer whose condition holds, unless a retained buffer shares its allocation.",
   .signature = "memrefs*: anymemref, conditions*: i1, retained*: anymemref -> updatedConditions*: i1",
   .format = "{{ ($memrefs : %type(memrefs)) if ($conditions)}}{{ retain ($retained : %type(retained))}}%attrs",
   .infer = infer_dealloc, .verify = verify_dealloc);
