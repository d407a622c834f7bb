#include "dialects/arith/arith.h"
#include "dialects/memref/hooks.h"

static bool is_power_of_two(Attr attr) { return attr_int(attr) > 0 && !(attr_int(attr) & (attr_int(attr) - 1)); }
static bool is_locality(Attr attr) { return (uint64_t)attr_int(attr) <= 3; }
static bool is_not_scalar_memref(Type type) { return is_memref(type) && (!is_ranked(type) || type_rank(type)); }

static const NamedConstraint constraints[] = {
    {"strided", "a strided memref", memref_is_strided},
    {"with_dimensions", "a memref whose rank is not 0", is_not_scalar_memref},
    {"power_of_two", "a power of two", is_power_of_two},
    {"locality", "from 0 to 3", is_locality},
    {0},
};

DIALECT(memref, "Buffers: allocating, viewing, reading and writing memory.", .constraints = constraints,
        .directives = memref_directives, .materialize = arith_materialize);

TERM(memref, atomic_kind, .integer_width = 64,
     .enumeration = {"addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori"});

#define ALIGNMENT "alignment?: i64&power_of_two"
#define ALLOCATION                                                                                                     \
  .signature = "dynamicSizes*: index, symbolOperands*: index -> memref: memref; " ALIGNMENT,                           \
  .format = "($dynamicSizes){{[$symbolOperands]}}%attrs : %type(memref)", .traits = ALLOCATES,                         \
  .verify = memref_verify_alloc
#define ACCESS_PROPERTIES "nontemporal?: bool = false, " ALIGNMENT
#define CONVERSION                                                                                                     \
  .signature = "source: anymemref -> dest: anymemref", .format = " $source%attrs : %type(source) to %type(dest)"

OP(memref, alloc, "Allocates a buffer on the heap.", ALLOCATION, .result_name = "alloc");
OP(memref, alloca, "Allocates a buffer that lasts as long as the enclosing scope.", ALLOCATION,
   .result_name = "alloca");
OP(memref, realloc, "Moves a buffer to one of another size, and frees it.",
   .signature = "source: memref&rank1, dynamicResultSize?: index -> result: memref&rank1; " ALIGNMENT,
   .format = " $source{{($dynamicResultSize)}}%attrs : %type(source) to %type(result)", .traits = ALLOCATES | FREES,
   .verify = memref_verify_realloc);
OP(memref, dealloc, "Frees a buffer.", .signature = "memref: anymemref", .format = " $memref%attrs : %type(memref)",
   .traits = FREES);
OP(memref, alloca_scope, "A region whose memref.alloca buffers end with it.",
   .signature = "-> outputs*: any; ; bodyRegion!", .parse = memref_parse_scope, .print = memref_print_scope,
   .traits = RECURSIVE_EFFECTS | SINGLE_BLOCK | NO_REGION_ARGUMENTS | ALLOCATION_SCOPE,
   .terminator = &memref_alloca_scope__return, .verify = memref_verify_scope);
OP(memref, alloca_scope__return, "Gives the results of memref.alloca_scope.", .signature = "values*: any",
   .format = "%attrs{{ $values : %type(values)}}", .traits = PURE | TERMINATOR | RETURN_LIKE,
   .parents = "memref.alloca_scope");
OP(memref, global, "Defines or declares a buffer that lasts as long as the program.",
   .signature = "; sym_name: name, sym_visibility?: string, type: type<memref&static>, initial_value?: any, "
                "constant?: unit, " ALIGNMENT,
   .format = "{{ $sym_visibility}}{{ constant$constant}} $sym_name : %initializer(type, initial_value)%attrs",
   .traits = SYMBOL, .verify = memref_verify_global);
OP(memref, get_global, "The buffer of a memref.global.", .signature = "-> result: memref&static; name: symbol",
   .format = " $name : %type(result)%attrs", .traits = PURE, .verify_symbols = memref_verify_get_global);

OP(memref, load, "Reads one element.",
   .signature = "memref: memref, indices*: index -> result: element(memref); " ACCESS_PROPERTIES,
   .format = " $memref[$indices]%attrs : %type(memref)", .traits = READS | LANEWISE, .verify = verify_indexed_access);
OP(memref, store, "Writes one element.",
   .signature = "value: element(memref), memref: memref, indices*: index; " ACCESS_PROPERTIES,
   .format = " $value, $memref[$indices]%attrs : %type(memref)", .traits = WRITES, .verify = verify_indexed_access);
OP(memref, copy, "Copies the elements of one buffer into another.", .signature = "source: anymemref, target: anymemref",
   .format = " $source, $target%attrs : %type(source) to %type(target)",
   .traits = READS | WRITES | SAME_SHAPE | SAME_ELEMENT);
OP(memref, atomic_rmw, "Combines a value into an element in one step, and gives the old element.",
   .signature = "value: element(memref), memref: memref<signless|float>, indices*: index -> result: element(memref); "
                "kind: #memref.atomic_kind",
   .format = " $kind $value, $memref[$indices]%attrs : (%type(value), %type(memref)) -> %type(result)",
   .traits = READS | WRITES, .verify = memref_verify_atomic);
OP(memref, generic_atomic_rmw, "Replaces an element in one step with what a region makes of it.",
   .signature = "memref: memref<signless|float>, indices*: index -> result: element(memref); ; atomic_body!",
   .format = " $memref[$indices] : %type(memref) $atomic_body%attrs", .traits = READS | WRITES | SINGLE_BLOCK,
   .terminator = &memref_atomic_yield, .verify_regions = memref_verify_generic_atomic);
OP(memref, atomic_yield, "Gives the new element to memref.generic_atomic_rmw.", .signature = "value: any",
   .format = " $value%attrs : %type(value)", .traits = PURE | TERMINATOR | RETURN_LIKE,
   .parents = "memref.generic_atomic_rmw", .verify = memref_verify_atomic_yield);
OP(memref, prefetch, "Hints that an element will be used soon.",
   .signature = "memref: memref, indices*: index; isWrite: bool, localityHint: i32&locality, isDataCache: bool",
   .format = " $memref[$indices], %flag(isWrite), locality<$localityHint>, %flag(isDataCache)%attrs : %type(memref)",
   .traits = WRITES, .verify = verify_indexed_access);
OP(memref, dma_start, "Starts copying a run of elements between buffers.", .signature = "arguments*: any",
   .parse = memref_parse_dma_start, .print = memref_print_dma_start, .verify = memref_verify_dma_start);
OP(memref, dma_wait, "Waits for the copy that has a given tag.",
   .signature = "tagMemRef: memref, tagIndices*: index, numElements: index",
   .format = " $tagMemRef[$tagIndices], $numElements%attrs : %type(tagMemRef)", .verify = memref_verify_dma_wait);

OP(memref, dim, "The size of one dimension of a buffer.",
   .signature = "source: with_dimensions, index: index -> result: index",
   .format = "%attrs $source, $index : %type(source)", .traits = NO_EFFECT, .is_speculatable = dim_is_speculatable,
   .result_name = "dim");
OP(memref, rank, "The number of dimensions of a buffer.", .signature = "memref: anymemref -> result: index",
   .format = " $memref%attrs : %type(memref)", .traits = PURE);
OP(memref, extract_strided_metadata, "The allocation, offset, sizes and strides of a view.",
   .signature = "source: strided -> base_buffer: memref, offset: index, sizes*: index, strides*: index",
   .format = " $source : %type(source) -> %type(results)%attrs", .traits = PURE | EQUAL_GROUPS, .result_name = "*",
   .verify = memref_verify_metadata);
OP(memref, extract_aligned_pointer_as_index, "The address of a buffer's allocation.",
   .signature = "source: anymemref -> aligned_pointer: index",
   .format = " $source : %type(source) -> %type(aligned_pointer)%attrs", .traits = PURE, .result_name = "intptr");
OP(memref, assume_alignment, "The same buffer, promised to be aligned.",
   .signature = "memref: memref -> result: =memref; alignment: i32&power_of_two",
   .format = " $memref, $alignment%attrs : %type(memref)", .traits = PURE, .result_name = "assume_align");
OP(memref, distinct_objects, "The same buffers, promised not to overlap.",
   .signature = "inputs*: memref -> outputs*: =inputs", .format = " $inputs%attrs : %type(inputs)", .traits = PURE,
   .verify = memref_verify_distinct);

OP(memref, cast, "The same buffer, under a type that knows more or less of its shape and layout.", CONVERSION,
   .traits = PURE | CAST, .result_name = "cast", .verify = memref_verify_cast);
OP(memref, memory_space_cast, "The same buffer, seen from another memory space.", CONVERSION,
   .traits = PURE | CAST | SAME_ELEMENT, .result_name = "memspacecast", .verify = memref_verify_space_cast);
OP(memref, subview, "A view of the part of a buffer at given offsets, sizes and strides.",
   .signature = "source: strided, " SLICE_OPERANDS " -> result: memref; " SLICE_PROPERTIES,
   .format = " $source" SLICE_FORMAT " : %type(source) to %type(result)", .traits = PURE, .result_name = "subview",
   .verify = memref_verify_subview);
OP(memref, reinterpret_cast, "A view of a buffer's allocation with a new offset, sizes and strides.",
   .signature = "source: anymemref, " SLICE_OPERANDS " -> result: strided; " SLICE_PROPERTIES,
   .format = " $source to offset: [%mixed(offsets, static_offsets)], sizes: [%mixed(sizes, static_sizes)], strides: "
             "[%mixed(strides, static_strides)]%attrs : %type(source) to %type(result)",
   .traits = PURE, .result_name = "reinterpret_cast", .verify = memref_verify_reinterpret_cast);
OP(memref, view, "A view of a buffer of bytes as elements of another type.",
   .signature = "source: memref<i8>&rank1, byte_shift: index, sizes*: index -> result: memref",
   .format = " $source[$byte_shift][$sizes]%attrs : %type(source) to %type(result)", .traits = PURE,
   .result_name = "view", .verify = memref_verify_view);
OP(memref, reshape, "A view of a buffer in a shape that another buffer holds.",
   .signature = "source: anymemref, shape: memref<signless|index>&rank1 -> result: anymemref",
   .format = " $source($shape)%attrs : %functional", .traits = READS | SPECULATABLE, .result_name = "reshape",
   .verify = verify_reshape_by_shape);
OP(memref, expand_shape, "A view that splits dimensions into groups.",
   .signature = "src: strided, output_shape*: index -> result: strided; " REASSOCIATION_PROPERTY
                ", static_output_shape: i64s",
   .format = EXPAND_FORMAT, .traits = PURE, .result_name = "expand_shape", .verify = memref_verify_expand);
OP(memref, collapse_shape, "A view that merges groups of dimensions.",
   .signature = "src: strided -> result: strided; " REASSOCIATION_PROPERTY, .format = COLLAPSE_FORMAT, .traits = PURE,
   .result_name = "collapse_shape", .verify = memref_verify_collapse);
OP(memref, transpose, "A view with the dimensions in another order.",
   .signature = "in: strided -> result: strided; permutation: map",
   .format = " $in %bare_map(permutation)%attrs : %type(in) to %type(result)", .traits = PURE,
   .result_name = "transpose", .verify = memref_verify_transpose);
