#include "dialects/arith/arith.h"
#include "dialects/tensor/tensor.h"
#include "syntax/format.h"

static bool verify_cast(Op *op) {
  Type from = operand_type(op, 0), to = result_type(op, 0);
  bool elements_fit = op_is(op, &tensor_cast) ? from->type == to->type : type_width(from->type) == type_width(to->type);
  return (elements_fit && types_have_compatible_shapes(from, to)) || incompatible_cast_error(op);
}

static bool verify_concat(Op *op) {
  Type type = result_type(op, 0);
  int64_t axis = attr_int(op->props[0]);
  if (!op->operand_count) return op_error(op, "requires at least one input");
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (type_rank(operand_type(op, i)) != type_rank(type) || operand_type(op, i)->type != type->type)
      return op_error(op, "inputs and result must have the same rank and element type");
  if ((uint64_t)axis >= type_rank(type)) return op_error(op, "concatenation dim must be less than the tensor rank");
  Ints shape = concat_shape(op);
  for (uint32_t i = 0; i < op->operand_count; i++)
    for (uint32_t d = 0; d < shape.count; d++)
      if (d != axis && !dims_compatible(shape.items[d], type_dim(operand_type(op, i), d)))
        return op_error(op, "static concatenation size mismatch along non-concatenated dimension %d", d);
  return shapes_compatible(shape, type_shape(type)) ||
         op_error(op, "result type '%T' does not match inferred shape '%T'", type,
                  with_shape(op_context(op), type, shape));
}

static bool verify_dynamic_sizes(Op *op) {
  return verify_dynamic_size_count(op, result_type(op, 0), op->operand_count - op_is(op, &tensor_splat));
}

static bool verify_from_elements(Op *op) {
  int64_t count = element_count(result_type(op, 0));
  return count == op->operand_count || op_error(op, "expected %D operands, but found %d", count, op->operand_count);
}

#define FROM_ELEMENTS_FORMAT " $elements%attrs : %type(result)"

// The type says how many operands to expect, so a wrong count is a fault of the text.
static bool parse_from_elements(Parser *p, OpState *state) {
  if (!parse_by_format(p, state, FROM_ELEMENTS_FORMAT)) return false;
  int64_t count = element_count(state->types.items[0]);
  return count < 0 || count == state->operands.count ||
         report(p->ctx, SEVERITY_ERROR, state->location, "expected %D operands, but found %d", count,
                state->operands.count);
}

static bool verify_extract_slice(Op *op) { return verify_slice(op, operand_type(op, 0), result_type(op, 0)); }
static bool verify_insert_slice(Op *op) { return verify_slice(op, operand_type(op, 1), operand_type(op, 0)); }
static bool verify_expand(Op *op) { return verify_reassociation(op, result_type(op, 0), operand_type(op, 0)); }
static bool verify_collapse(Op *op) { return verify_reassociation(op, operand_type(op, 0), result_type(op, 0)); }

// `pieces` is what gathering from `whole` gives, with or without the gathered dimensions.
static bool verify_pieces(Op *op, Type whole, Type indices, Type pieces) {
  Context *ctx = op_context(op);
  Ints dims = term_ints(op->props[0]), batch = type_shape(indices);
  if (!dims.count || !batch.count || batch.items[--batch.count] != dims.count)
    return op_error(op, "needs at least one dimension, and as many as the last size of the indices");
  for (uint32_t i = 0; i < dims.count; i++)
    if (dims.items[i] >= type_rank(whole) || dims.items[i] <= (i ? dims.items[i - 1] : -1))
      return op_error(op, "dimensions must be strictly increasing, from 0 to below the rank");
  Ints full = ints_copy(ctx, batch), reduced = ints_copy(ctx, batch);
  for (uint32_t d = 0; d < type_rank(whole); d++) {
    bool is_indexed = ints_contain(dims, d);
    PUSH(ctx, full, is_indexed ? 1 : type_dim(whole, d));
    if (!is_indexed) PUSH(ctx, reduced, type_dim(whole, d));
  }
  return pieces == with_shape(ctx, whole, full) || pieces == with_shape(ctx, whole, reduced) ||
         op_error(op, "type mismatch: expected '%T' or its rank-reduced variant, but got '%T'",
                  with_shape(ctx, whole, full), pieces);
}

static bool verify_gather(Op *op) {
  return verify_pieces(op, operand_type(op, 0), operand_type(op, 1), result_type(op, 0));
}

static bool verify_scatter(Op *op) {
  return verify_pieces(op, operand_type(op, 1), operand_type(op, 2), operand_type(op, 0)) &&
         (op->props[1] || op_error(op, "requires 'unique' attribute to be set"));
}

static bool verify_pad(Op *op) {
  Type source = operand_type(op, 0), type = result_type(op, 0);
  if (!verify_mixed(op, "low", type_rank(source)) || !verify_mixed(op, "high", type_rank(source))) return false;
  Ints shape = padded_shape(op_context(op), source, term_ints(op->props[0]), term_ints(op->props[1]));
  bool fits = shape.count == type_rank(type);
  for (uint32_t i = 0; fits && i < shape.count; i++)
    fits = shape.items[i] == DYNAMIC || shape.items[i] == type_dim(type, i);
  return fits || op_error(op, "specified type '%T' does not match the inferred type '%T'", type,
                          with_shape(op_context(op), source, shape));
}

// The body gives the element at the indices in its arguments.
static bool verify_element_body(Op *op) {
  const Block *body = op_body(op, 0);
  Type type = result_type(op, 0);
  bool takes_indices = body->arguments.count == type_rank(type);
  for (uint32_t i = 0; i < body->arguments.count; i++) takes_indices &= is_index(argument(body, i)->type);
  if (!takes_indices) return op_error(op, "expected the block to have %d index arguments", type_rank(type));
  return (op_is(body->last, &tensor_yield) && operand_type(body->last, 0) == type->type) ||
         op_error(op, "body must end with a 'tensor.yield' of the element type");
}

static bool is_not_scalar_tensor(Type type) { return is_tensor(type) && (!is_ranked(type) || type_rank(type)); }

static const NamedConstraint constraints[] = {
    {"ranked_tensor", "tensor&ranked"},
    {"with_dimensions", "a tensor whose rank is not 0", is_not_scalar_tensor},
    {0},
};

DIALECT(tensor, "Making, slicing and reshaping tensors.", .constraints = constraints, .materialize = arith_materialize);

#define CAST_FORMAT " $source%attrs : %type(source) to %type(dest)"
#define INSERT_SLICE_FORMAT " $source into $dest" SLICE_FORMAT " : %type(source) into %type(dest)"
#define ELEMENT_BODY .terminator = &tensor_yield, .verify_regions = verify_element_body

OP(tensor, empty, "A tensor of a given shape whose elements are not defined.",
   .signature = "dynamicSizes*: index -> result: ranked_tensor", .format = "($dynamicSizes)%attrs : %type(result)",
   .traits = PURE, .verify = verify_dynamic_sizes);
OP(tensor, splat, "A tensor that holds one value everywhere.",
   .signature = "input: element(aggregate), dynamicSizes*: index -> aggregate: ranked_tensor",
   .format = " $input{{[$dynamicSizes]}}%attrs : %type(aggregate)", .traits = PURE, .result_name = "splat",
   .verify = verify_dynamic_sizes);
OP(tensor, from_elements, "A tensor of the given scalars, in row-major order.",
   .signature = "elements*: element(result) -> result: tensor&static", .format = FROM_ELEMENTS_FORMAT,
   .parse = parse_from_elements, .traits = PURE, .result_name = "from_elements", .verify = verify_from_elements);
OP(tensor, generate, "A tensor whose elements a region computes from their indices.",
   .signature = "dynamicExtents*: index -> result: ranked_tensor; ; body!",
   .format = " $dynamicExtents $body%attrs : %type(result)", .traits = RECURSIVE_EFFECTS | SINGLE_BLOCK,
   .result_name = "generated", .verify = verify_dynamic_sizes, ELEMENT_BODY);
OP(tensor, yield, "Gives an element to tensor.generate or tensor.pad.", .signature = "value: any",
   .format = " $value%attrs : %type(value)", .traits = PURE | TERMINATOR | RETURN_LIKE,
   .parents = "tensor.generate|tensor.pad");

OP(tensor, dim, "The size of one dimension of a tensor.",
   .signature = "source: with_dimensions, index: index -> result: index",
   .format = "%attrs $source, $index : %type(source)", .traits = NO_EFFECT, .is_speculatable = dim_is_speculatable,
   .result_name = "dim");
OP(tensor, rank, "The number of dimensions of a tensor.", .signature = "tensor: tensor -> result: index",
   .format = " $tensor%attrs : %type(tensor)", .traits = PURE, .result_name = "rank");

OP(tensor, extract, "Reads one element.",
   .signature = "tensor: ranked_tensor, indices*: index -> result: element(tensor)",
   .format = " $tensor[$indices]%attrs : %type(tensor)", .traits = PURE | LANEWISE, .result_name = "extracted",
   .verify = verify_indexed_access);
OP(tensor, insert, "A tensor with one element replaced.",
   .signature = "scalar: element(dest), dest: ranked_tensor, indices*: index -> result: =dest",
   .format = " $scalar into $dest[$indices]%attrs : %type(dest)", .traits = PURE, .result_name = "inserted",
   .verify = verify_indexed_access);
OP(tensor, extract_slice, "The part of a tensor at given offsets, sizes and strides.",
   .signature = "source: ranked_tensor, " SLICE_OPERANDS " -> result: ranked_tensor; " SLICE_PROPERTIES,
   .format = " $source" SLICE_FORMAT " : %type(source) to %type(result)", .traits = PURE,
   .result_name = "extracted_slice", .verify = verify_extract_slice);
OP(tensor, insert_slice, "A tensor with a slice replaced.",
   .signature = "source: ranked_tensor, dest: ranked_tensor, " SLICE_OPERANDS " -> result: =dest; " SLICE_PROPERTIES,
   .format = INSERT_SLICE_FORMAT, .traits = PURE, .result_name = "inserted_slice", .verify = verify_insert_slice);
OP(tensor, parallel_insert_slice, "One iteration's slice of a result of scf.forall.",
   .signature = "source: ranked_tensor, dest: ranked_tensor, " SLICE_OPERANDS "; " SLICE_PROPERTIES,
   .format = INSERT_SLICE_FORMAT, .parents = "scf.forall.in_parallel", .verify = verify_insert_slice);
OP(tensor, gather, "Reads the elements or slices at a tensor of coordinates.",
   .signature = "source: ranked_tensor, indices: tensor<signless|index>&ranked -> result: ranked_tensor; "
                "gather_dims: i64s, unique?: unit",
   .format = " $source[$indices] gather_dims($gather_dims){{ unique$unique}}%attrs : %functional", .traits = PURE,
   .result_name = "gather", .verify = verify_gather);
OP(tensor, scatter, "A tensor with the elements or slices at a tensor of coordinates replaced.",
   .signature = "source: ranked_tensor, dest: ranked_tensor, indices: tensor<signless|index>&ranked -> "
                "result: ranked_tensor; scatter_dims: i64s, unique?: unit",
   .format = " $source into $dest[$indices] scatter_dims($scatter_dims){{ unique$unique}}%attrs : %functional",
   .traits = PURE, .result_name = "scatter", .verify = verify_scatter);

OP(tensor, cast, "The same tensor, under a type that knows more or less of its shape.",
   .signature = "source: tensor -> dest: tensor", .format = CAST_FORMAT, .traits = PURE | CAST, .result_name = "cast",
   .verify = verify_cast);
OP(tensor, bitcast, "The same bits, as elements of another type of that width.",
   .signature = "source: tensor<integer|float> -> dest: tensor<integer|float>", .format = CAST_FORMAT,
   .traits = PURE | CAST, .verify = verify_cast);
OP(tensor, reshape, "The same elements, in a shape that another tensor holds.",
   .signature = "source: tensor, shape: tensor<signless|index>&rank1 -> result: tensor",
   .format = " $source($shape)%attrs : %functional", .traits = PURE, .result_name = "reshape",
   .verify = verify_reshape_by_shape);
OP(tensor, expand_shape, "Splits dimensions of a tensor into groups.",
   .signature = "src: ranked_tensor, output_shape*: index -> result: ranked_tensor; " REASSOCIATION_PROPERTY
                ", static_output_shape: i64s",
   .format = EXPAND_FORMAT, .traits = PURE, .result_name = "expanded", .verify = verify_expand);
OP(tensor, collapse_shape, "Merges groups of dimensions of a tensor.",
   .signature = "src: ranked_tensor -> result: ranked_tensor; " REASSOCIATION_PROPERTY, .format = COLLAPSE_FORMAT,
   .traits = PURE, .result_name = "collapsed", .verify = verify_collapse);
OP(tensor, concat, "Joins tensors along one dimension.",
   .signature = "inputs*: ranked_tensor -> result: ranked_tensor; dim: i64",
   .format = " dim($dim) $inputs%attrs : %functional", .traits = PURE, .result_name = "concat",
   .verify = verify_concat);
OP(tensor, pad, "Surrounds a tensor with elements that a region computes.",
   .signature = "source: ranked_tensor, low*: index, high*: index -> result: ranked_tensor; static_low: i64s, "
                "static_high: i64s, nofold?: unit; region!",
   .format = " $source{{ nofold$nofold}} low[%mixed(low, static_low)] high[%mixed(high, static_high)] $region%attrs : "
             "%type(source) to %type(result)",
   .traits = PURE | SINGLE_BLOCK, .result_name = "padded", .verify = verify_pad, ELEMENT_BODY);
