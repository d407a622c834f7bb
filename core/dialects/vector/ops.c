#include "dialects/arith/arith.h"
#include "dialects/vector/hooks.h"
#include "index/memref.h"
#include "kernels/kernel.h"

static bool is_fixed(Type type) { return is_vector(type) && !scalable_mask(type); }
static bool is_scalable(Type type) { return scalable_mask(type); }

static const NamedConstraint constraints[] = {
    {"fixed", "a fixed-length vector", is_fixed},
    {"scalable", "a scalable vector", is_scalable},

    {"lanes", "vector&rank1to"},
    {"bits", "vector<i1>&rank1to"},
    {"offsets", "vector<integer|index>&rank1to"},
    {0},
};

DIALECT(vector, "Multidimensional SIMD values, and moving them to and from memory.", .constraints = constraints,
        .uses = &memref_dialect, .materialize = arith_materialize);

TERM(vector, kind, .enumeration = {"add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf"});
TERM(vector, iterator_type, .enumeration = {"parallel reduction"});
TERM(vector, punctuation, .enumeration = {"no_punctuation newline comma open close"});

#define PURE_ALIKE .traits = PURE | SAME_ELEMENT

// Arithmetic.
OP(vector, contract, "Sums products over the dimensions that two vectors share, onto an accumulator.",
   .signature = "lhs: lanes, rhs: lanes, acc: =result -> result: any; indexing_maps: array<map>, "
                "iterator_types: array<#vector.iterator_type>, kind: #vector.kind = add",
   .parse = vector_parse_contract, .print = vector_print_contract, .traits = PURE, .verify = vector_verify_contract);
OP(vector, reduction, "Combines the elements of a one-dimensional vector.",
   .signature =
       "vector: vector&rank0to1, acc?: =result -> result: element(vector); kind: #vector.kind, " FASTMATH_PROPERTY,
   .format = " $kind, $vector{{, $acc}}" FASTMATH_FORMAT "%attrs : %type(vector) into %type(result)", .traits = PURE,
   .verify = vector_verify_reduction);
OP(vector, multi_reduction, "Combines the elements along some dimensions, onto an accumulator.",
   .signature = "source: lanes, acc: any -> result: =acc; kind: #vector.kind, reduction_dims: i64s",
   .format = " $kind, $source, $acc%attrs $reduction_dims : %type(source) to %type(result)", PURE_ALIKE,
   .verify = vector_verify_multi_reduction);
OP(vector, outerproduct, "Multiplies each element of one vector by each of another, onto an accumulator.",
   .signature = "lhs: vector&rank1, rhs: any, acc?: =result -> result: lanes; kind: #vector.kind = add",
   .parse = vector_parse_outerproduct, .print = vector_print_outerproduct, PURE_ALIKE,
   .verify = vector_verify_outerproduct);
OP(vector, fma, "Multiplies and adds with one rounding.",
   .signature = "lhs: vector<float>, rhs: =lhs, acc: =lhs -> result: =lhs",
   .format = " $lhs, $rhs, $acc%attrs : %type(lhs)", .traits = PURE | ELEMENTWISE, .kernel = KERNEL_FMA);
OP(vector, scan, "The running totals along one dimension, and the last of them.",
   .signature = "source: lanes, initial_value: vector -> dest: =source, accumulated_value: =initial_value; "
                "kind: #vector.kind, reduction_dim: i64, inclusive: bool",
   .format = " $kind, $source, $initial_value%attrs : %type(source), %type(initial_value)", PURE_ALIKE,
   .result_name = "*", .verify = vector_verify_scan);

// Rearranging.
#define RESHAPE(from, check)                                                                                           \
  .signature = "source: " from " -> result: vector", .format = " $source%attrs : %type(source) to %type(result)",      \
  .verify = (check)
#define POSITION "[%mixed(dynamic_position, static_position)]"

OP(vector, broadcast, "Repeats a scalar or vector along new and unit dimensions.",
   RESHAPE("any", vector_verify_broadcast), PURE_ALIKE);
OP(vector, shape_cast, "The same elements in another shape.", RESHAPE("vector", vector_verify_shape_cast), PURE_ALIKE);
OP(vector, bitcast, "Reads the bits of the last dimension as elements of another type.",
   RESHAPE("vector", vector_verify_bitcast), .traits = PURE);
OP(vector, transpose, "Permutes dimensions.", .signature = "source: vector -> result: vector; permutation: i64s",
   .format = " $source, $permutation%attrs : %type(source) to %type(result)", PURE_ALIKE,
   .verify = vector_verify_transpose);
OP(vector, shuffle, "Picks rows from two vectors laid end to end.",
   .signature = "v1: fixed, v2: fixed -> result: lanes; mask: i64s",
   .format = " $v1, $v2 $mask%attrs : %type(v1), %type(v2)", PURE_ALIKE, .infer = vector_infer_shuffle,
   .verify = vector_verify_shuffle);
OP(vector, interleave, "Alternates the elements of two vectors along the last dimension.",
   .signature = "lhs: vector, rhs: =lhs -> result: lanes", .format = " $lhs, $rhs%attrs : %type(lhs) -> %type(result)",
   PURE_ALIKE, .verify = vector_verify_interleaving);
OP(vector, deinterleave, "Splits the last dimension into its even and its odd elements.",
   .signature = "source: lanes -> res1: lanes, res2: =res1", .format = " $source%attrs : %type(source) -> %type(res1)",
   PURE_ALIKE, .result_name = "*", .verify = vector_verify_interleaving);
OP(vector, extract, "The element or inner vector at a position.",
   .signature = "source: vector, dynamic_position*: index -> result: any; static_position: i64s",
   .format = " $source" POSITION "%attrs : %type(result) from %type(source)", .traits = PURE,
   .verify = vector_verify_extract);
OP(vector, insert, "A vector with the element or inner vector at a position replaced.",
   .signature = "value: any, dest: vector, dynamic_position*: index -> result: =dest; static_position: i64s",
   .format = " $value, $dest " POSITION "%attrs : %type(value) into %type(dest)", .traits = PURE,
   .verify = vector_verify_insert);
OP(vector, to_elements, "Each element as a value of its own.",
   .signature = "source: vector -> elements*: element(source)", .format = " $source%attrs : %type(source)",
   .traits = PURE, .infer = vector_infer_to_elements, .verify = vector_verify_elements);
OP(vector, from_elements, "A vector of the given elements.", .signature = "elements*: element(result) -> result: fixed",
   .format = " $elements%attrs : %type(result)", .traits = PURE, .verify = vector_verify_elements);
OP(vector, extract_strided_slice, "A rectangular part of a vector.",
   .signature = "source: lanes -> result: lanes; offsets: array<i64>, sizes: array<i64>, strides: array<i64>",
   .format = " $source%attrs : %type(source) to %type(result)", PURE_ALIKE, .verify = vector_verify_extract_slice);
OP(vector, insert_strided_slice, "A vector with a rectangular part replaced.",
   .signature = "value: lanes, dest: lanes -> result: =dest; offsets: array<i64>, strides: array<i64>",
   .format = " $value, $dest%attrs : %type(value) into %type(dest)", PURE_ALIKE, .verify = vector_verify_insert_slice);
OP(vector, scalable__extract, "A run of elements from a scalable vector.",
   .signature = "source: scalable&rank1 -> result: vector&rank1; pos: i64",
   .format = " $source[$pos]%attrs : %type(result) from %type(source)", PURE_ALIKE,
   .verify = vector_verify_scalable_part);
OP(vector, scalable__insert, "A scalable vector with a run of elements replaced.",
   .signature = "value: vector&rank1, dest: scalable&rank1 -> result: =dest; pos: i64",
   .format = " $value, $dest[$pos]%attrs : %type(value) into %type(dest)", PURE_ALIKE,
   .verify = vector_verify_scalable_part);

// Memory.
static bool is_on_tensor(Op *op) {
  return op->operand_count > 1 && !is_memref(operand_type(op, op_is(op, &vector_transfer_write)));
}
static uint32_t transfer_effects(Op *op) {
  return is_on_tensor(op) ? NO_EFFECT : op_is(op, &vector_transfer_write) ? WRITES : READS;
}

#define TRANSFER(values)                                                                                               \
  .signature = values "; permutation_map: map, in_bounds: array<bool>", .parse = vector_parse_transfer,                \
  .print = vector_print_transfer, .effects = transfer_effects, .is_speculatable = is_on_tensor,                        \
  .verify = vector_verify_transfer
#define PLACE "base: memref, indices*: index"
#define ALIGNMENT "alignment?: i64&power_of_two"
#define MASKED_LOAD(mask)                                                                                              \
  .signature = PLACE ", mask: " mask ", pass_thru: lanes -> result: =pass_thru; " ALIGNMENT,                           \
  .format =                                                                                                            \
      " $base[$indices], $mask, $pass_thru%attrs : %type(base), %type(mask), %type(pass_thru) into %type(result)",     \
  .traits = READS, .verify = vector_verify_masked_access
#define MASKED_STORE(mask)                                                                                             \
  .signature = PLACE ", mask: " mask ", value: lanes; " ALIGNMENT,                                                     \
  .format = " $base[$indices], $mask, $value%attrs : %type(base), %type(mask), %type(value)", .traits = WRITES,        \
  .verify = vector_verify_masked_access
#define SCATTERED "base: memref|tensor&ranked, indices*: index, offsets: offsets, mask: bits"

OP(vector, transfer_read, "Reads a slice that may be permuted, masked, and padded where it is out of bounds.",
   TRANSFER("base: memref|tensor&ranked, indices*: index, padding: element(base), mask?: bits -> result: vector"));
OP(vector, transfer_write, "Writes a slice that may be permuted, masked, and cut off where it is out of bounds.",
   TRANSFER("value: vector, base: memref|tensor&ranked, indices*: index, mask?: bits -> result?: =base"));
OP(vector, load, "Reads a slice of a memref.",
   .signature = PLACE " -> result: vector; nontemporal?: bool = false, " ALIGNMENT,
   .format = " $base[$indices]%attrs : %type(base), %type(result)", .traits = READS,
   .verify = vector_verify_plain_access);
OP(vector, store, "Writes a slice of a memref.",
   .signature = "value: vector, " PLACE "; nontemporal?: bool = false, " ALIGNMENT,
   .format = " $value, $base[$indices]%attrs : %type(base), %type(value)", .traits = WRITES,
   .verify = vector_verify_plain_access);
OP(vector, maskedload, "Reads the elements of a slice that a mask selects.", MASKED_LOAD("bits"));
OP(vector, maskedstore, "Writes the elements of a slice that a mask selects.", MASKED_STORE("bits"));
OP(vector, expandload, "Reads consecutive elements into the lanes that a mask selects.", MASKED_LOAD("bits&fixed"));
OP(vector, compressstore, "Writes the lanes that a mask selects to consecutive elements.", MASKED_STORE("bits&fixed"));
OP(vector, gather, "Reads each selected lane from its own offset.",
   .signature = SCATTERED ", pass_thru: lanes -> result: =pass_thru; " ALIGNMENT,
   .format = " $base[$indices] [$offsets], $mask, $pass_thru%attrs : %type(base), %type(offsets), %type(mask), "
             "%type(pass_thru) into %type(result)",
   .traits = READS, .verify = vector_verify_masked_access);
OP(vector, scatter, "Writes each selected lane to its own offset.",
   .signature = SCATTERED ", value: lanes -> result?: tensor&ranked; " ALIGNMENT,
   .format = " $base[$indices] [$offsets], $mask, $value%attrs : %type(base), %type(offsets), %type(mask), "
             "%type(value){{ -> %type(result)}}",
   .traits = WRITES, .verify = vector_verify_masked_access);
OP(vector, type_cast, "Views a memref of scalars as one of vectors.",
   .signature = "source: memref&static -> result: memref", .format = " $source%attrs : %type(source) to %type(result)",
   .traits = PURE, .verify = vector_verify_type_cast);

// Masks and the rest.
OP(vector, constant_mask, "A mask that is set below a constant bound in each dimension.",
   .signature = "-> result: vector<i1>; mask_dim_sizes: i64s", .format = " $mask_dim_sizes%attrs : %type(result)",
   .traits = PURE, .verify = vector_verify_constant_mask);
OP(vector, create_mask, "A mask that is set below a bound in each dimension.",
   .signature = "bounds*: index -> result: vector<i1>", .format = " $bounds%attrs : %type(result)", .traits = PURE,
   .verify = vector_verify_create_mask);
OP(vector, mask, "Runs one op on the lanes that a mask selects.",
   .signature = "mask: bits, passthru?: any -> outputs*: any; ; body!", .parse = vector_parse_mask,
   .print = vector_print_mask, .traits = RECURSIVE_EFFECTS | SINGLE_BLOCK | NO_REGION_ARGUMENTS,
   .terminator = &vector_yield, .verify = vector_verify_mask);
OP(vector, yield, "Ends the region of a vector.mask.", .signature = "values*: any",
   .format = "%attrs{{ $values : %type(values)}}", .traits = PURE | TERMINATOR | RETURN_LIKE);
OP(vector, step, "The vector 0, 1, 2 and so on.", .signature = "-> result: vector<index>&rank1",
   .format = "%attrs : %type(result)", .traits = PURE);
OP(vector, vscale, "The factor by which scalable dimensions grow at run time.", .signature = "-> result: index",
   .format = "%attrs", .traits = PURE, .result_name = "vscale");
OP(vector, print, "Prints a number, vector or string.",
   .signature = "source?: vector|integer|index|float; "
                "punctuation: #vector.punctuation = newline, stringLiteral?: string",
   .format = "{{ $source : %type(source)}}{{~ str $stringLiteral}}{{~ punctuation $punctuation}}%attrs",
   .traits = WRITES, .verify = vector_verify_print);
