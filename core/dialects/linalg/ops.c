#include "dialects/arith/arith.h"
#include "dialects/linalg/hooks.h"

static const NamedConstraint constraints[] = {
    {"ranked_tensor", "tensor&ranked"},
    {"container", "memref|tensor&ranked"},
    {0},
};

DIALECT(linalg, "Loop nests over tensors and memrefs, stated by their indexing maps and a scalar body.",
        .constraints = constraints, .materialize = arith_materialize);

TERM(linalg, iterator_type, .enumeration = {"parallel reduction"});
TERM(linalg, type_fn, .enumeration = {"cast_signed cast_unsigned"});
TERM(linalg, winograd_size, .enumeration = {"F_2_3 F_4_3 F_2_5"}, .integer_width = 32);

#define UNARY_FUNCTIONS "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf"
#define BINARY_FUNCTIONS "add sub mul div div_unsigned max_signed min_signed max_unsigned min_unsigned powf"
TERM(linalg, unary_fn, .enumeration = {UNARY_FUNCTIONS});
TERM(linalg, binary_fn, .enumeration = {BINARY_FUNCTIONS});
TERM(linalg, ternary_fn, .enumeration = {"select"});
TERM(linalg, elementwise_kind, .enumeration = {UNARY_FUNCTIONS " " BINARY_FUNCTIONS " select"});

// `form` is the parenthesized contents of a LinalgForm.
#define FORM(...)                                                                                                      \
  .data = &(const LinalgForm) { __VA_ARGS__ }
#define STRUCTURED(form, more_traits, check)                                                                           \
  FORM form, .traits = SINGLE_BLOCK | RECURSIVE_EFFECTS | (more_traits), .terminator = &linalg_yield,                  \
             .effects = linalg_effects, .is_speculatable = linalg_is_speculatable, .verify_regions = (check)
#define LOOP_NEST(form) STRUCTURED(form, 0, linalg_verify_structure)
#define SUM_OF_PRODUCTS(maps, loops) STRUCTURED((maps, loops, PRODUCT), 0, linalg_verify_contraction)
#define INS_AND_OUTS(properties)                                                                                       \
  .signature = "inputs*: any, outputs*: shaped -> result_tensors*: ranked_tensor; " properties "; region"
#define IMPLIED_BODY(properties) INS_AND_OUTS(properties), .prints_generic = linalg_lacks_implied_body
#define NAMED_OP(properties) IMPLIED_BODY(properties), .parse = linalg_parse_named, .print = linalg_print_named
#define WITH_MAPS(properties) IMPLIED_BODY(properties), .parse = linalg_parse_with_maps, .print = linalg_print_with_maps
#define CAST_PROPERTY "cast?: #linalg.type_fn"

#define PRODUCT "o0c1c*+"
#define SHIFTED_PRODUCT "o0c2c-1c3c-*+"
#define POINTWISE(...) NAMED_OP(""), LOOP_NEST((MAPS_POINTWISE, NULL, __VA_ARGS__))
#define FIXED(...) NAMED_OP(""), LOOP_NEST((MAPS_FIXED, __VA_ARGS__))
#define CONTRACTION(loops) NAMED_OP(""), SUM_OF_PRODUCTS(MAPS_FIXED, loops)
#define MATMUL(loops)                                                                                                  \
  WITH_MAPS("indexing_maps?: array<map>, " CAST_PROPERTY), SUM_OF_PRODUCTS(MAPS_STATED, loops),                        \
      .verify = linalg_verify_matmul
#define WINDOWED(...)                                                                                                  \
  NAMED_OP("strides?: dense<shaped<i64>&rank1>, dilations?: dense<shaped<i64>&rank1>"),                                \
      LOOP_NEST((MAPS_FIXED, __VA_ARGS__)), .verify = linalg_verify_windows

// The layouts of pooling. Its second operand gives only the window's shape.
#define NWC "nwcz:nWc,z,nwc"
#define NCW "ncwz:ncW,z,ncw"
#define NHWC "nhwcyz:nHWc,yz,nhwc"
#define NCHW "nchwyz:ncHW,yz,nchw"
#define NDHWC "ndhwcxyz:nDHWc,xyz,ndhwc"

// clang-format off
OP(linalg, exp,          "e to the power of each element.",                POINTWISE("0f", FN_EXP));
OP(linalg, log,          "The natural logarithm of each element.",         POINTWISE("0f", FN_LOG));
OP(linalg, abs,          "The magnitude of each element.",                 POINTWISE("0f", FN_ABS));
OP(linalg, ceil,         "Rounds each element up.",                        POINTWISE("0f", FN_CEIL));
OP(linalg, floor,        "Rounds each element down.",                      POINTWISE("0f", FN_FLOOR));
OP(linalg, negf,         "Negates each element.",                          POINTWISE("0f", FN_NEGF));
OP(linalg, reciprocal,   "One over each element.",                         POINTWISE("0f", FN_RECIPROCAL));
OP(linalg, round,        "Rounds each element, with ties away from zero.", POINTWISE("0f", FN_ROUND));
OP(linalg, sqrt,         "The square root of each element.",               POINTWISE("0f", FN_SQRT));
OP(linalg, rsqrt,        "One over the square root of each element.",      POINTWISE("0f", FN_RSQRT));
OP(linalg, square,       "Each element times itself.",                     POINTWISE("0f", FN_SQUARE));
OP(linalg, tanh,         "The hyperbolic tangent of each element.",        POINTWISE("0f", FN_TANH));
OP(linalg, erf,          "The error function of each element.",            POINTWISE("0f", FN_ERF));
OP(linalg, add,          "Adds elements.",                                 POINTWISE("01f", FN_ADD));
OP(linalg, sub,          "Subtracts elements.",                            POINTWISE("01f", FN_SUB));
OP(linalg, mul,          "Multiplies elements.",                           POINTWISE("01f", FN_MUL));
OP(linalg, div,          "Divides elements.",                              POINTWISE("01f", FN_DIV));
OP(linalg, div_unsigned, "Divides elements as unsigned integers.",         POINTWISE("01f", FN_DIV_UNSIGNED));
OP(linalg, max,          "The larger of each pair of elements.",           POINTWISE("01f", FN_MAX));
OP(linalg, min,          "The smaller of each pair of elements.",          POINTWISE("01f", FN_MIN));
OP(linalg, powf,         "Raises elements to powers.",                     POINTWISE("01f", FN_POWF));
OP(linalg, select,       "Picks each element from one of two operands.",   POINTWISE("012f", FN_SELECT));

OP(linalg, matmul,                 "A matrix product.",                                   MATMUL("mnk:mk,kn,mn"));
OP(linalg, batch_matmul,           "A batch of matrix products.",                         MATMUL("bmnk:bmk,bkn,bmn"));
OP(linalg, batch_reduce_matmul,    "The sum of a batch of matrix products.",              MATMUL("bmnk:bmk,bkn,mn"));
OP(linalg, dot,                    "The inner product of two vectors.",                   CONTRACTION("k:k,k,"));
OP(linalg, matvec,                 "A matrix times a vector.",                            CONTRACTION("mk:mk,k,m"));
OP(linalg, vecmat,                 "A vector times a matrix.",                            CONTRACTION("nk:k,kn,n"));
OP(linalg, batch_matvec,           "A batch of matrix-vector products.",                  CONTRACTION("bmk:bmk,bk,bm"));
OP(linalg, batch_vecmat,           "A batch of vector-matrix products.",                  CONTRACTION("bnk:bk,bkn,bn"));
OP(linalg, mmt4d,                  "A product of tiled matrices, the second transposed.", CONTRACTION("mnkijl:mkil,nkjl,mnij"));
OP(linalg, batch_mmt4d,            "A batch of products of tiled matrices.",              CONTRACTION("bmnkijl:bmkil,bnkjl,bmnij"));
OP(linalg, quantized_matmul,       "A matrix product with zero points.",                  FIXED("mnk:mk,kn,,,mn", SHIFTED_PRODUCT));
OP(linalg, quantized_batch_matmul, "A batch of matrix products with zero points.",        FIXED("bmnk:bmk,bkn,,,bmn", SHIFTED_PRODUCT));

OP(linalg, conv_1d,                       "A 1-D convolution without channels.",           FIXED("wz:W,z,w", PRODUCT));
OP(linalg, conv_2d,                       "A 2-D convolution without channels.",           FIXED("hwyz:HW,yz,hw", PRODUCT));
OP(linalg, conv_3d,                       "A 3-D convolution without channels.",           FIXED("dhwxyz:DHW,xyz,dhw", PRODUCT));
OP(linalg, conv_1d_nwc_wcf,               "A 1-D convolution.",                            WINDOWED("nwfzc:nWc,zcf,nwf", PRODUCT));
OP(linalg, conv_1d_ncw_fcw,               "A 1-D convolution.",                            WINDOWED("nfwcz:ncW,fcz,nfw", PRODUCT));
OP(linalg, conv_2d_nhwc_hwcf,             "A 2-D convolution.",                            WINDOWED("nhwfyzc:nHWc,yzcf,nhwf", PRODUCT));
OP(linalg, conv_2d_nhwc_hwcf_q,           "A 2-D convolution with zero points.",           WINDOWED("nhwfyzc:nHWc,yzcf,,,nhwf", SHIFTED_PRODUCT));
OP(linalg, conv_2d_nhwc_fhwc,             "A 2-D convolution.",                            WINDOWED("nhwfyzc:nHWc,fyzc,nhwf", PRODUCT));
OP(linalg, conv_2d_nhwc_fhwc_q,           "A 2-D convolution with zero points.",           WINDOWED("nhwfyzc:nHWc,fyzc,,,nhwf", SHIFTED_PRODUCT));
OP(linalg, conv_2d_nchw_fchw,             "A 2-D convolution.",                            WINDOWED("nfhwcyz:ncHW,fcyz,nfhw", PRODUCT));
OP(linalg, conv_2d_nchw_fchw_q,           "A 2-D convolution with zero points.",           WINDOWED("nfhwcyz:ncHW,fcyz,,,nfhw", SHIFTED_PRODUCT));
OP(linalg, conv_2d_ngchw_fgchw,           "A grouped 2-D convolution.",                    WINDOWED("ngfhwcyz:ngcHW,fgcyz,ngfhw", PRODUCT));
OP(linalg, conv_2d_ngchw_gfchw,           "A grouped 2-D convolution.",                    WINDOWED("ngfhwcyz:ngcHW,gfcyz,ngfhw", PRODUCT));
OP(linalg, conv_2d_ngchw_gfchw_q,         "A grouped 2-D convolution with zero points.",   WINDOWED("ngfhwcyz:ngcHW,gfcyz,,,ngfhw", SHIFTED_PRODUCT));
OP(linalg, conv_2d_nhwgc_gfhwc,           "A grouped 2-D convolution.",                    WINDOWED("nhwgfyzc:nHWgc,gfyzc,nhwgf", PRODUCT));
OP(linalg, conv_2d_nhwgc_gfhwc_q,         "A grouped 2-D convolution with zero points.",   WINDOWED("nhwgfyzc:nHWgc,gfyzc,,,nhwgf", SHIFTED_PRODUCT));
OP(linalg, conv_3d_ndhwc_dhwcf,           "A 3-D convolution.",                            WINDOWED("ndhwfxyzc:nDHWc,xyzcf,ndhwf", PRODUCT));
OP(linalg, conv_3d_ndhwc_dhwcf_q,         "A 3-D convolution with zero points.",           WINDOWED("ndhwfxyzc:nDHWc,xyzcf,,,ndhwf", SHIFTED_PRODUCT));
OP(linalg, conv_3d_ncdhw_fcdhw,           "A 3-D convolution.",                            WINDOWED("nfdhwcxyz:ncDHW,fcxyz,nfdhw", PRODUCT));
OP(linalg, depthwise_conv_1d_nwc_wc,      "A depthwise 1-D convolution.",                  WINDOWED("nwcz:nWc,zc,nwc", PRODUCT));
OP(linalg, depthwise_conv_1d_ncw_cw,      "A depthwise 1-D convolution.",                  WINDOWED("nwcz:ncW,cz,ncw", PRODUCT));
OP(linalg, depthwise_conv_1d_nwc_wcm,     "A depthwise 1-D convolution.",                  WINDOWED("nwcmz:nWc,zcm,nwcm", PRODUCT));
OP(linalg, depthwise_conv_2d_nhwc_hwc,    "A depthwise 2-D convolution.",                  WINDOWED("nhwcyz:nHWc,yzc,nhwc", PRODUCT));
OP(linalg, depthwise_conv_2d_nhwc_hwc_q,  "A depthwise 2-D convolution with zero points.", WINDOWED("nhwcyz:nHWc,yzc,,,nhwc", SHIFTED_PRODUCT));
OP(linalg, depthwise_conv_2d_nchw_chw,    "A depthwise 2-D convolution.",                  WINDOWED("nhwcyz:ncHW,cyz,nchw", PRODUCT));
OP(linalg, depthwise_conv_2d_nhwc_hwcm,   "A depthwise 2-D convolution.",                  WINDOWED("nhwcmyz:nHWc,yzcm,nhwcm", PRODUCT));
OP(linalg, depthwise_conv_2d_nhwc_hwcm_q, "A depthwise 2-D convolution with zero points.", WINDOWED("nhwcmyz:nHWc,yzcm,,,nhwcm", SHIFTED_PRODUCT));
OP(linalg, depthwise_conv_3d_ndhwc_dhwc,  "A depthwise 3-D convolution.",                  WINDOWED("ndhwxyzc:nDHWc,xyzc,ndhwc", PRODUCT));
OP(linalg, depthwise_conv_3d_ncdhw_cdhw,  "A depthwise 3-D convolution.",                  WINDOWED("ndhwxyzc:ncDHW,cxyz,ncdhw", PRODUCT));
OP(linalg, depthwise_conv_3d_ndhwc_dhwcm, "A depthwise 3-D convolution.",                  WINDOWED("ndhwmxyzc:nDHWc,xyzcm,ndhwcm", PRODUCT));

OP(linalg, pooling_nwc_sum,           "The sum of each 1-D window.",              WINDOWED(NWC, "o0cf", FN_ADD));
OP(linalg, pooling_nwc_max,           "The maximum of each 1-D window.",          WINDOWED(NWC, "o0cf", FN_MAX));
OP(linalg, pooling_nwc_min,           "The minimum of each 1-D window.",          WINDOWED(NWC, "o0cf", FN_MIN));
OP(linalg, pooling_nwc_max_unsigned,  "The unsigned maximum of each 1-D window.", WINDOWED(NWC, "o0uf", FN_MAX_UNSIGNED));
OP(linalg, pooling_nwc_min_unsigned,  "The unsigned minimum of each 1-D window.", WINDOWED(NWC, "o0uf", FN_MIN_UNSIGNED));
OP(linalg, pooling_ncw_sum,           "The sum of each 1-D window.",              WINDOWED(NCW, "o0cf", FN_ADD));
OP(linalg, pooling_ncw_max,           "The maximum of each 1-D window.",          WINDOWED(NCW, "o0cf", FN_MAX));
OP(linalg, pooling_nhwc_sum,          "The sum of each 2-D window.",              WINDOWED(NHWC, "o0cf", FN_ADD));
OP(linalg, pooling_nhwc_max,          "The maximum of each 2-D window.",          WINDOWED(NHWC, "o0cf", FN_MAX));
OP(linalg, pooling_nhwc_min,          "The minimum of each 2-D window.",          WINDOWED(NHWC, "o0cf", FN_MIN));
OP(linalg, pooling_nhwc_max_unsigned, "The unsigned maximum of each 2-D window.", WINDOWED(NHWC, "o0uf", FN_MAX_UNSIGNED));
OP(linalg, pooling_nhwc_min_unsigned, "The unsigned minimum of each 2-D window.", WINDOWED(NHWC, "o0uf", FN_MIN_UNSIGNED));
OP(linalg, pooling_nchw_sum,          "The sum of each 2-D window.",              WINDOWED(NCHW, "o0cf", FN_ADD));
OP(linalg, pooling_nchw_max,          "The maximum of each 2-D window.",          WINDOWED(NCHW, "o0cf", FN_MAX));
OP(linalg, pooling_ndhwc_sum,         "The sum of each 3-D window.",              WINDOWED(NDHWC, "o0cf", FN_ADD));
OP(linalg, pooling_ndhwc_max,         "The maximum of each 3-D window.",          WINDOWED(NDHWC, "o0cf", FN_MAX));
OP(linalg, pooling_ndhwc_min,         "The minimum of each 3-D window.",          WINDOWED(NDHWC, "o0cf", FN_MIN));
// clang-format on

OP(linalg, generic, "Any loop nest: it states its maps, its kinds of loop and its body.",
   INS_AND_OUTS("indexing_maps: array<map>, iterator_types: array<#linalg.iterator_type>, doc?: string, "
                "library_call?: string"),
   LOOP_NEST((MAPS_STATED)), .parse = linalg_parse_generic, .print = linalg_print_generic,
   .name_value = linalg_name_value);
OP(linalg, copy, "Copies elements, converting their type.", NAMED_OP(CAST_PROPERTY),
   LOOP_NEST((MAPS_POINTWISE, NULL, "0c")));
OP(linalg, fill, "Sets every element to one value.", POINTWISE("0"), .verify = linalg_verify_fill);
OP(linalg, fill_rng_2d, "Fills a matrix with pseudo-random numbers between two bounds, from a seed.",
   FIXED("mn:,,,mn"));
OP(linalg, contract, "A sum of products, with the loops that its maps state.",
   WITH_MAPS("indexing_maps: array<map>, " CAST_PROPERTY), SUM_OF_PRODUCTS(MAPS_STATED, NULL),
   .verify = linalg_verify_contract);
OP(linalg, elementwise, "Applies a named function to elements, which its maps may transpose or broadcast.",
   INS_AND_OUTS("kind: #linalg.elementwise_kind, indexing_maps?: array<map>"), LOOP_NEST((MAPS_STATED)),
   .prints_generic = linalg_lacks_implied_body, .parse = linalg_parse_elementwise, .print = linalg_print_with_maps);

#define WITH_PAYLOAD(maps, traits, name, check)                                                                        \
  STRUCTURED((maps), traits, linalg_verify_structure), .parse = linalg_parse_with_payload,                             \
                                                       .print = linalg_print_with_payload, .result_name = (name),      \
                                                       .name_value = linalg_name_value, .verify = (check)
#define REARRANGEMENT(maps, property, name, check)                                                                     \
  .signature = "input: container, init: container -> result*: tensor; " property ": i64s; region!",                    \
  LOOP_NEST((maps, NULL, "0")), .parse = linalg_parse_rearrangement, .print = linalg_print_rearrangement,              \
  .result_name = (name), .verify = (check)

OP(linalg, map, "Applies its body to the elements of operands of one shape.",
   .signature = "inputs*: container, init: container -> result*: tensor;; mapper!",
   WITH_PAYLOAD(MAPS_POINTWISE, 0, "mapped", linalg_verify_map));
OP(linalg, reduce, "Combines elements along some dimensions with its body.",
   .signature = "inputs*: container, inits*: container -> results*: tensor; dimensions: i64s; combiner!",
   WITH_PAYLOAD(MAPS_REDUCE, EQUAL_GROUPS, "reduced", linalg_verify_reduce));
OP(linalg, transpose, "Reorders dimensions.",
   REARRANGEMENT(MAPS_TRANSPOSE, "permutation", "transposed", linalg_verify_transpose));
OP(linalg, broadcast, "Repeats its input along new dimensions.",
   REARRANGEMENT(MAPS_BROADCAST, "dimensions", "broadcasted", linalg_verify_broadcast));

OP(linalg, yield, "Ends a body, giving the new element of each init.", .signature = "values*: any",
   .format = "{{ $values}}%attrs{{ : %type(values)}}", .traits = PURE | TERMINATOR | RETURN_LIKE,
   .verify = linalg_verify_yield);
OP(linalg, index, "The position in one loop of the enclosing op.",
   .signature = "-> result: index; dim: i64&nonnegative", .format = " $dim%attrs : %type(result)",
   .traits = PURE | LANEWISE, .verify = linalg_verify_index);

#define TILE_PROPERTIES "outer_dims_perm?: i64s = array<i64>, inner_dims_pos: i64s, static_inner_tiles: i64s"
#define TILING(padding)                                                                                                \
  .format = " $source" padding "{{ outer_dims_perm = $outer_dims_perm}} inner_dims_pos = $inner_dims_pos "             \
            "inner_tiles = [%mixed(inner_tiles, static_inner_tiles)] into $dest%attrs : %type(source) -> %type(dest)", \
  .traits = NO_EFFECT, .is_speculatable = linalg_tiles_are_safe, .verify = linalg_verify_packing

OP(linalg, pack, "Cuts dimensions into tiles, which become the innermost dimensions.",
   .signature = "source: ranked_tensor, dest: ranked_tensor, padding_value?: any, inner_tiles*: index -> "
                "result: =dest; " TILE_PROPERTIES,
   TILING("{{ padding_value($padding_value : %type(padding_value))}}"), .result_name = "pack");
OP(linalg, unpack, "Joins tiles back into whole dimensions, dropping any padding.",
   .signature = "source: ranked_tensor, dest: ranked_tensor, inner_tiles*: index -> result: =dest; " TILE_PROPERTIES,
   TILING(""), .result_name = "unpack");

OP(linalg, softmax, "Exponentials that sum to one along a dimension.",
   .signature = "input: shaped, output: shaped -> result*: ranked_tensor; dimension: i64",
   .format = "%attrs dimension($dimension) ins($input : %type(input)) outs($output : %type(output))"
             "{{ -> %type(result)}}",
   .effects = linalg_effects, .verify = linalg_verify_softmax);

#define WINOGRAD(from, to)                                                                                             \
  .signature = "input: tensor&" from ", output: tensor&" to " -> result: tensor&" to "; fmr: #linalg.winograd_size",   \
  .format = "%attrs fmr($fmr) ins($input : %type(input)) outs($output : %type(output)) -> %type(result)",              \
  .traits = SAME_ELEMENT, .verify = linalg_verify_winograd

OP(linalg, winograd_filter_transform, "Takes a filter to the domain of Winograd's convolution.",
   WINOGRAD("rank4", "rank4"));
OP(linalg, winograd_input_transform, "Takes the tiles of an image to the domain of Winograd's convolution.",
   WINOGRAD("rank4", "rank6"));
OP(linalg, winograd_output_transform, "Brings tiles back from the domain of Winograd's convolution.",
   WINOGRAD("rank6", "rank4"));
